// The page's own account of a game, without a browser, against the server's under odd rules.

import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import {test} from "node:test";
import {GolfGame} from "../../web/golf_game.js";
import {END_TURN, TheGame} from "../../web/the_game.js";
import {ask, cardsOf} from "./support.js";

const example = (name) =>
  ({text: readFileSync(new URL(`../../examples/${name}`, import.meta.url), "utf8")});
const small = (rules) => ({
  preset: "the-game",
  deal: "5",
  theGameRules: {cards: {lowest: 2, highest: 17}, hand: 3, jump: 3, ...rules},
});
const INSTANCES = {
  "drawing only when stuck": {preset: "golf-iwamoto", deal: "1", golfRules: {columns: 3, rows: 3}},
  "face-down columns": {deal: "1", layout: {...example("layouts/stairs.txt"), stock: 4}},
  "wild cards in peaks": {preset: "tripeaks", deal: "1", layout: {stock: 6}, golfRules: {wilds: 3}},
  "an exact play number": example("small-game.txt"),
  "transition graphs": example("transition-graphs.json"),
  "a position in mid-turn": example("position.txt"),
  "a strict endgame": small({players: 2, endgameMinimum: 2}),
  "a third player who starts": small({players: 4, firstPlayer: 3}),
  "any player who starts": small({players: 3, firstPlayer: 0}),
  "a player who is dealt nothing": small({players: 5, hand: 4}),
};
const options = {workLimit: "2000"};

for (const [name, given] of Object.entries(INSTANCES)) {
  test(name, async () => {
    const instance = await cardsOf(given);
    const events = [];
    for (let seed = 1; ; seed = seed * 48271 % 2147483647) {
      const game = instance.golf ? new GolfGame(instance, events) : new TheGame(instance, events);
      assert.equal((await ask("Verify", game.filled())).cardsLeft ?? 0, game.cardsLeft);
      if (game.cardsLeft === 0) break;

      // What the page lets Advise see is just what Advise would see of the whole deal.
      const [seen, whole] = await Promise.all([game.seen(), game.known()].map(async (position) => {
        const {moves = []} = await ask("Advise", {...position, options});
        return moves.map(({move, chance}) => [game.eventOf(move), chance.exact && chance.value]);
      }));
      assert.deepEqual(Object.fromEntries(seen), Object.fromEntries(whole), events.join("_"));
      assert.equal(Boolean(game.mayEndTurn), seen.some(([event]) => event === END_TURN));
      if (seen.length === 0) break;
      events.push(seen[seed % Math.min(3, seen.length)][0]);
    }
    assert.ok(events.length > 0);
    const game = instance.golf ? new GolfGame(instance, events) : new TheGame(instance, events);
    const reviews = game.reviews();
    assert.deepEqual(reviews.flatMap(({indexes}) => indexes), [...events.keys()]);
    for (const {position} of reviews) await ask("Advise", {...position, options, withReview: true});
  });
}
