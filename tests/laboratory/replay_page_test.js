// Uses each replay page as a person would, and logs what the page then shows.
const log = (...words) => (document.getElementById("log").textContent += words.join(" ") + "\n");
const wait = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

async function use(name, page) {
  const text = (selector) => page.querySelector(selector).textContent.replaceAll("\uFE0E", "");
  const click = (selector) => page.querySelector(selector).click();
  const press = (key) => page.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  const report = (what) => log(name, what + ":", text("#caption"), "|", text("#left"));
  const cards = (selector) => [...page.querySelectorAll(selector)].map((card) => card.textContent);

  log(name, "title:", text("h1"), "| elements:", page.querySelectorAll("h1 *, .summary *").length);
  log(name, "fits:", page.documentElement.scrollWidth <= page.documentElement.clientWidth);
  report("opens");
  log(name, "face up:", cards(".card:not(.waiting)").join(" ").replaceAll("\uFE0E", ""));
  press("ArrowRight");
  click("#next");
  report("two on");
  log(name, "then face up:", cards(".card:not(.waiting)").sort().join(" ").replaceAll("\uFE0E", ""));
  press("ArrowLeft");
  report("one back");
  press("End");
  report("end");
  click("#first");
  click("#play");
  await wait(1000);
  press(" ");
  await wait(5000);
  report("paused");
  click("#play");
  await wait(60000);
  report("played");
  log(name, "button:", text("#play"));
}

addEventListener("load", async () => {
  for (const frame of document.querySelectorAll("iframe")) {
    await use(frame.name, frame.contentDocument).catch((error) => log(frame.name, error));
  }
});
