// Logs what the page of levels shows, at first and once it is to be printed.
addEventListener("load", () => {
  const page = frames[0].document;
  const count = (selector) => page.querySelectorAll(selector).length;
  const lines = [
    `elements in the title: ${count("h1 *")}`,
    `fits: ${page.documentElement.scrollWidth <= page.documentElement.clientWidth}`,
    `first: ${count("#level-1 .card")} cards, ${count("#level-1 .down")} face down`,
    `last: ${count("#level-60 .card")} cards; ${page.querySelector("#level-60").innerText.trim()}`,
  ];
  frames[0].dispatchEvent(new Event("beforeprint"));
  lines.push(`printed: ${count("#level-60 .card")} cards`);
  document.getElementById("log").textContent = lines.join("\n") + "\n";
});
