import assert from "node:assert/strict";
import {ask, DESK, PHONE, playing, startUi, winOf} from "./support.js";

const GOLF = {preset: "golf", deal: "2"};

playing("the address brings the same position back", DESK, async (player) => {
  await player.open("#game=golf&deal=2");
  for (let move = 0; move < 6; ++move) await player.press("follow");
  await player.press("undo");
  const state = async () => [await player.faces(), await player.text("#counsel")];
  const [before, address] = [await state(), new URL(player.page.url()).hash];
  await player.photograph("desk");
  await player.page.reload();
  await player.sees("#headline", "to win");
  assert.deepEqual(await state(), before);

  await player.click("#new");
  await player.press("begin");
  await player.page.goBack();
  await player.page.goBack();
  await player.sees("#title", "Golf, deal 2");
  await player.settled();
  assert.deepEqual(await state(), before);
  assert.equal(new URL(player.page.url()).hash, address);
  await player.press("redo");
});

playing("bad input is refused with its cause", PHONE, async (player) => {
  for (const [hash, cause] of [
    ["#game=gulf&deal=2", "gulf"],
    ["#game=golf&deal=0", "deal"],
    ["#game=golf&deal=2&moves=9", '"9" does not fit'],
    ["#game=golf&deal=2&moves=d&undone=x", '"x" does not fit'],
    ["#game=golf&deal=2&moves=1_1_1", /move \d would be illegal/i],
    ["#game=the-game&deal=1&moves=e", '"e" does not fit'],
    ["#from=table&game=golf&moves=0~7H_1~7H", /7♥.? is entered twice/],
    ["#from=table&game=golf&stock=17", /stock/i],
  ]) {
    await player.open(hash);
    await player.sees("#start-error", cause);
  }
  const text = "Talon: 7H\nFoundations: 5H\n: 7H 6S";
  await player.page.getByLabel("Open a deal").check();
  await player.page.fill("#text", text);
  await player.click("#begin");
  await player.sees("#start-error", "7H appears twice");
  assert.equal(await player.page.inputValue("#text"), text);
});

playing("a game is won by keyboard alone", DESK, async (player) => {
  const {keyboard} = player.page;
  await player.open();
  await player.page.focus("#deal");
  await keyboard.press("Control+A");
  await player.type(2);
  const [first, ...rest] = await winOf(GOLF);
  const focused = () => player.page.evaluate(() => document.activeElement.ariaLabel);
  do await keyboard.press("ArrowRight");
  while (!(await focused()).endsWith(first.place ? `column ${first.place}` : "Draw"));
  for (const key of ["Enter", "u", "r"]) await player.does(() => keyboard.press(key));
  for (const {place = "d"} of rest) await player.does(() => keyboard.press(String(place)));
  assert.equal(await player.text("#headline"), "Won!");
});

playing("play goes on while the server thinks", PHONE, async (player) => {
  const held = [];
  await player.page.route("**/Advise", (route) => held.push(route));
  await player.open();
  await player.page.fill("#deal", "2");
  await player.click("#begin");
  await player.sees("#headline", "Thinking");
  await player.tap("Draw");
  await player.sees("#felt .label", "Stock: 15");
  await player.page.unroute("**/Advise");
  await player.does(() => player.tap("Draw"));
  assert.ok(held[0].request().failure(), "the first call was cancelled");
});

playing("the page says when the server is gone, and goes on after", PHONE, async (player, t) => {
  let ui = await startUi();
  t.after(() => ui.stop());
  await player.open("#game=golf&deal=2", ui.url);
  await ui.stop();
  await player.tap("Draw");
  await player.sees("#gone:visible", "The server does not answer");
  await player.photograph("gone");
  ui = await startUi(new URL(ui.url).port);
  await player.page.locator("#gone").waitFor({state: "hidden"});
  await player.sees("#headline", "to win");
  await player.sees("#felt .label", "Stock: 15");
});

playing("every preset fits a phone", PHONE, async (player) => {
  for (const {name} of (await ask("Describe", {})).presets) {
    await player.open(`#game=${name}&deal=1`);
    await player.sees("#headline", "to win");
    await player.fits();
    await player.photograph(name);
  }
});
