// Logs what the report shows.
addEventListener("load", () => {
  const page = document.querySelector("iframe").contentDocument;
  const all = (selector) => [...page.querySelectorAll(selector)];
  const outside = (mark) => {
    const box = mark.getBBox();
    const view = mark.ownerSVGElement.viewBox.baseVal;
    return box.x < 0 || box.y < 0 || box.x + box.width > view.width || box.y + box.height > view.height;
  };
  document.getElementById("log").textContent = [
    `figures: ${all("figure:has(svg)").map((figure) => figure.id).join(" ")}`,
    `marks outside their plot: ${all("path, polyline").filter(outside).length}`,
    `elements made from text: ${all("b, i, u, large").length}`,
    `rows: ${all("tr").length}`,
    `fits: ${page.documentElement.scrollWidth <= page.documentElement.clientWidth}\n`,
  ].join("\n");
});
