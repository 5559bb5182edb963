import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import {fileURLToPath} from "node:url";
import {ask, cardsOf, DESK, PHONE, playing, winOf, written} from "./support.js";

const GOLF = {preset: "golf", deal: "2"};
const PEAKS = {preset: "tripeaks", deal: "1"};

playing("columns are won by tapping on a phone", PHONE, async (player) => {
  await player.open();
  await player.photograph("start");
  await player.begin("Play a deal", {game: "golf", deal: "2"});
  assert.equal(await player.text("#title"), "Golf, deal 2");
  await player.fits();
  await player.photograph("columns");
  await player.page.getByLabel("No help").check();
  await player.sees("#headline", "35 cards left");
  assert.equal(await player.page.locator("[data-badge], .options li").count(), 0);
  for (const move of await winOf(GOLF)) await player.playGolf(move);
  assert.equal(await player.text("#headline"), "Won!");
  await player.press("undo");
  assert.equal(await player.text("#headline"), "1 card left");
});

playing("advice is the server's, and has no hidden card", PHONE, async (player) => {
  await player.open("#game=tripeaks&deal=1");
  const {golf} = await cardsOf(PEAKS);
  const inSight = [golf.foundation, ...golf.slots.slice(18).map((slot) => slot.card)].sort();
  assert.deepEqual(await player.faces(), inSight.map(written).sort());
  const asked = player.requests.findLast((request) => request.url().endsWith("Advise"));
  assert.deepEqual(asked.postData().match(/\b\w[CDHS]\b/g).sort(), inSight);

  const {moves} = await ask("Advise", {instance: PEAKS});
  assert.deepEqual(await player.texts(".options span:last-child"),
      moves.map(({chance}) => `about ${Math.round(100 * chance.value)}%`));
  assert.equal(await player.text("#felt .best"), written(moves[0].move.golf.card));
  await player.fits();
  await player.photograph("peaks");
});

playing("peaks are won by the winning line of known cards", DESK, async (player) => {
  await player.open("#game=tripeaks&deal=1");
  await player.does(() => player.page.getByLabel("Known cards").check());
  assert.equal(await player.page.locator("#felt .back").count(), 0);
  assert.match(await player.text("#line"), /^Winning line: /);
  await player.photograph("known");
  while (await player.text("#headline") === "Winnable") await player.press("follow");
  assert.equal(await player.text("#headline"), "Won!");
});

playing("a lost game is reviewed", PHONE, async (player) => {
  const text = "Talon: 9C\nFoundations: 5H\n: 7S 6S\n: 8D";
  await player.begin("Open a deal", {text, game: "golf"});
  assert.equal(await player.text("#headline"), "100% to win");
  await player.does(() => player.tap("Draw"));
  await player.playGolf({card: "8D", place: 2});
  assert.equal(await player.text("#headline"), "Game over, with 2 cards left");
  await player.sees("#costly", "Move 1: draw");
  assert.match(await player.text("#costly"), /Better: 6♠ from column 1 \(100%\)/);
  await player.photograph("review");
  await player.does(() => player.click("#costly button"));
  assert.equal(await player.text("#headline"), "100% to win");

  await player.press("redo");
  await player.does(() => player.page.getByLabel("Known cards").check());
  assert.equal(await player.text("#headline"), "Unwinnable");
  assert.match(await player.text("#losing"), /Move 1 lost it: draw.*won: 6♠ from column 1/);
});

playing("an own layout with wild cards is opened from a file and won", PHONE, async (player) => {
  const slots = [
    {card: "9C", coveredBy: [2, 3], faceDown: true, x: 1, y: 0},
    {card: "JK", coveredBy: [4], x: 0.4, y: 0.5},
    {card: "3D", coveredBy: [4], x: 1.6, y: 0.5},
    {card: "2S", x: 1, y: 1},
    {card: "TH", x: 4, y: 0.25},
  ];
  const level = {golf: {slots, foundation: "KH", stock: ["AS"]}};
  await player.open();
  await player.page.getByLabel("Open a deal").check();
  const buffer = Buffer.from("\uFEFF" + JSON.stringify(level), "utf16le");
  await player.page.setInputFiles("#text-file", {name: "a.json", mimeType: "text/plain", buffer});
  await player.page.waitForFunction(() => document.getElementById("text").value);
  await player.press("begin");
  assert.deepEqual(await player.faces(), ["10♥", "2♠", "3♦", "JK", "K♥"]);
  const [two, ten] = await Promise.all(["2♠", "10♥"].map(
      (text) => player.page.locator("#felt .card", {hasText: text}).boundingBox()));
  assert.ok(Math.abs(ten.x - two.x - 3 * two.width) < 1);
  assert.ok(Math.abs(two.y - ten.y - 0.75 * two.height) < 1);
  await player.photograph("layout");
  for (const move of await winOf(level)) await player.playGolf(move);
  assert.equal(await player.text("#headline"), "Won!");
});

playing("a layout is dealt by number, or filled by hand", PHONE, async (player) => {
  const file = fileURLToPath(new URL("../../examples/layouts/diamond.json", import.meta.url));
  const choose = async (from, field) => {
    await player.open();
    await player.page.getByLabel(from).check();
    await player.page.setInputFiles(`#${field}-file`, file);
    await player.page.waitForFunction((id) => document.getElementById(id).value, field);
  };
  await choose("Play a deal", "layout");
  await player.page.fill("#deal", "3");
  await player.page.fill("[name=stock]", "14");
  await player.press("begin");
  const {golf} = await cardsOf({deal: "3", layout: {text: readFileSync(file, "utf8"), stock: 14}});
  const exposed = golf.slots.filter((slot) => !slot.coveredBy).map((slot) => slot.card);
  assert.deepEqual(await player.faces(), [golf.foundation, ...exposed].map(written).sort());
  await player.sees("#felt .label", "Stock: 14");
  await player.photograph("diamond");

  await choose("Copy a game", "layout");
  await player.press("begin");
  assert.equal(await player.page.locator("#felt .blank").count(), exposed.length + 1);
  const [asked, dock] = await Promise.all(
      ["#felt .asked", "#dock"].map((part) => player.page.locator(part).boundingBox()));
  assert.ok(asked.y + asked.height <= dock.y, "the picker does not hide the card it asks for");
  await choose("Open a deal", "text");
  await player.click("#begin");
  await player.sees("#start-error", "Your own layout");
});

playing("columns are copied card by card", PHONE, async (player) => {
  const {golf} = await cardsOf(GOLF);
  const [first, second, ...rest] = golf.columns.flatMap((column) => column.cards);
  await player.begin("Copy a game", {game: "golf"});
  assert.equal(await player.text("#question"), "Which card lies in column 1?");
  await player.does(() => player.pick(first));
  await player.pick(first);
  await player.sees("#error", "is already in column 1, and cannot be entered twice");
  await player.fits();
  await player.photograph("twice");
  await player.page.keyboard.type("1x ");
  await player.sees("#error", '"1x" is not a card of this game');

  // A slip is found only when its card comes up, and is corrected then.
  await player.does(() => player.pick(rest[0]));
  await player.pick(rest[0]);
  await player.sees("#error", "twice");
  await player.tap(written(rest[0]));
  await player.sees("#question", "in place of");
  await player.does(() => player.pick(second));
  for (const card of [...rest, golf.foundation]) await player.type(card.toLowerCase());

  const {chance} = await ask("Advise", {instance: GOLF});
  assert.equal(await player.text("#headline"), `About ${Math.round(100 * chance.value)}% to win`);
  assert.ok(await player.page.getByLabel("Known cards").isDisabled());
  await player.does(() => player.tap("Draw"));
  assert.equal(await player.text("#question"), "Which card was drawn?");
  await player.does(() => player.pick(golf.stock[0]));
  assert.ok(await player.page.locator("#picker").isHidden());
});

playing("peaks are copied as their cards turn up, and won", PHONE, async (player) => {
  const {golf} = await cardsOf(PEAKS);
  await player.begin("Copy a game", {game: "tripeaks"});
  await player.photograph("copy");
  const stock = [...golf.stock];
  const enterWhatShows = async () => {
    while (await player.page.locator("#picker").isVisible()) {
      const title = await player.page.locator("#felt .asked").getAttribute("aria-label");
      const drawn = await player.text("#question") === "Which card was drawn?";
      const slot = golf.slots[title.match(/\d+$/)?.[0] - 1];
      await player.type(slot?.card ?? (drawn ? stock.shift() : golf.foundation));
    }
  };
  for (const move of await winOf(PEAKS)) {
    await enterWhatShows();
    await player.playGolf(move);
  }
  assert.equal(await player.text("#headline"), "Won!");
});

playing("a game is copied halfway through", PHONE, async (player) => {
  await player.begin("Copy a game", {game: "golf", stock: "0"});
  for (const card of ["4h", "3s"]) await player.type(card);
  for (let column = 1; column <= 7; ++column) await player.press("absent");
  await player.type("2c");
  assert.deepEqual(await player.faces(), ["2♣", "3♠", "4♥"]);
  assert.equal(await player.text("#headline"), "100% to win");

  await player.playGolf({card: "3S", place: 1});
  await player.click("#correct");
  await player.tap("3♠");
  await player.pick("9S");
  await player.sees("#error", "Move 1 would be illegal");
});
