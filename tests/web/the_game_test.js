import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import {ask, cardsOf, DESK, PHONE, playing, winOf} from "./support.js";

const SOLO = {preset: "the-game", deal: "1"};
const THREE = {...SOLO, theGameRules: {players: 3}};
const numbers = (cards) => cards.map(String).sort();
const headlineOf = ({chance}) => `About ${Math.round(100 * chance.value)}% to win`;

playing("one player wins by tapping on a phone", PHONE, async (player) => {
  await player.begin("Play a deal", {game: "the-game", deal: "1"});
  assert.equal(await player.text("#headline"), headlineOf(await ask("Advise", {instance: SOLO})));
  assert.ok(await player.page.locator("#end").isDisabled());
  await player.fits();
  let turn = 1;
  for (const move of await winOf(SOLO)) {
    if (move.turn > turn) await player.press("end");
    turn = move.turn;
    await player.playTheGame(move);
    if (turn === 6) await player.photograph("solo");
  }
  assert.equal(await player.text("#headline"), "Won!");
  await player.sees("#costly", /Move \d+: .* Better: /);
});

playing("five players share a phone, and each sees one hand", PHONE, async (player) => {
  await player.begin("Play a deal", {game: "the-game", deal: "1", players: "5"});
  const {deck} = (await cardsOf(SOLO)).theGame;
  assert.deepEqual(await player.faces(), numbers(deck.slice(0, 6)));
  await player.playTheGame({card: deck[0], pile: 1});
  await player.playTheGame({card: deck[1], pile: 3});
  await player.press("end");
  assert.deepEqual(await player.faces(), numbers([deck[0], deck[1], ...deck.slice(6, 12)]));
  const asked = player.requests.findLast((request) => request.url().endsWith("Advise"));
  const {hands, deck: rest} = asked.postDataJSON().instance.theGame;
  assert.deepEqual([...hands.flatMap((hand) => hand.cards), ...rest].filter(Boolean),
      deck.slice(6, 12));
  await player.fits();
  await player.photograph("five");

  while (!/^(Won|Game over)/.test(await player.text("#headline"))) await player.press("follow");
  await player.sees("#summary", "No move clearly cost any chance");
});

playing("a game of three at a real table is copied by one of them", PHONE, async (player) => {
  const moves = (await winOf(THREE)).filter(({turn}) => turn <= 6);
  const deck = [...(await cardsOf(THREE)).theGame.deck];
  await player.begin("Copy a game", {game: "the-game", players: "3"});
  await player.click('#groups button:text-is("40–49")');
  await player.photograph("numbers");
  for (const card of deck.splice(0, 18).slice(0, 6)) await player.type(card);
  for (let turn = 1; turn <= 6; ++turn) {
    const ofTurn = moves.filter((move) => move.turn === turn);
    const mine = turn % 3 === 1;
    if (turn === 2) {
      assert.equal(await player.text("#question"), "Which card does player 2 play?");
      await player.page.keyboard.type(`${moves[0].card}\n`);
      await player.sees("#error", `${moves[0].card} is already on pile ${moves[0].pile}`);
    }
    for (const move of ofTurn) {
      if (!mine) await player.type(move.card);
      if (turn === 5) await player.photograph("table");
      await (mine ? player.playTheGame(move) : player.does(() => player.tap(`Pile ${move.pile} `)));
    }
    await player.press("end");
    for (const card of deck.splice(0, ofTurn.length)) if (mine) await player.type(card);
  }
  const whole = await ask("Advise", {instance: THREE, played: {theGame: moves}, turnEnded: true});
  assert.equal(await player.text("#headline"), headlineOf(whole));
  await player.click("#ask-review");
  await player.sees("#summary", "cost");
});

playing("a pasted position is played with known cards", DESK, async (player) => {
  const text = readFileSync(new URL("../../examples/position.txt", import.meta.url), "utf8");
  await player.begin("Open a deal", {text});
  await player.tap("25 in the hand");
  await player.tap("Pile 1 ");
  await player.sees("#error", /25.*62/);
  await player.photograph("position");
  await player.does(() => player.page.getByLabel("Known cards").check());
  const {result} = await ask("Solve", {instance: {text}});
  assert.equal(`VERDICT_${(await player.text("#headline")).toUpperCase()}`, result.verdict);
});
