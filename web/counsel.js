// Asks the server about a game, and puts its answers into words.

import {capital, plural} from "./dom.js";
import {call} from "./service.js";
import {END_TURN} from "./the_game.js";

/** @import {Game} from "./game.js" */
/** @import {Chance, Move, PlayOrder} from "./messages.js" */

/**
 * @typedef {object} Option A legal move.
 * @property {string} event
 * @property {string} text
 * @property {string} worth Its chance or its verdict.
 * @property {string} badge The same, in the room that a card has.
 * @property {number} share From 0 to 1, for a bar.
 */

/**
 * @typedef {object} Costly A move that cost chance, or the win.
 * @property {number} index Its place among the events.
 * @property {string} text
 */

/**
 * @typedef {object} Counsel
 * @property {string} headline
 * @property {string} detail
 * @property {Option[]} options The best first.
 * @property {Option} [recommended]
 * @property {string} [line]
 * @property {string[]} [notes]
 * @property {Costly} [losing]
 */

const MOST_MISTAKES = 5;

/**
 * Only a certainty is written as 0% or 100%.
 * @type {(share?: number, digits?: number) => string}
 */
function percent(share = 0, digits = 0) {
  const step = 10 ** -digits;
  if (share > 0 && 100 * share < step) return `<${step}%`;
  if (share < 1 && 100 * share > 100 - step) return `>${100 - step}%`;
  return `${(100 * share).toFixed(share % 1 === 0 ? 0 : digits)}%`;
}

/** @type {(chance: Chance) => string} */
const chanceText = ({value, exact}) =>
  exact ? percent(value, 1) : percent(value).replace(/^(?=\d)/, "about ");

/** @type {(game: Game, move: Move) => {event: string, text: string}} */
const named = (game, move) => ({event: game.eventOf(move), text: capital(game.describe(move))});

/**
 * The server numbers only the moves of cards, and gives the end of a turn the number before it.
 * @type {(events: string[], indexes: number[], number: number, move: Move) => number}
 */
function indexOf(events, indexes, number, move) {
  const cards = indexes.filter((index) => events[index] !== END_TURN);
  if (!move.endTurn) return cards[number - 1];
  return indexes[indexes.indexOf(cards[number - 1]) + 1];
}

/** @type {(order?: PlayOrder) => Move[]} */
function movesOf({golf = [], theGame = []} = {}) {
  return [
    ...golf.map((move) => ({golf: move})),
    ...theGame.flatMap((move, i) => {
      const begins = i > 0 && move.turn !== theGame[i - 1].turn;
      return begins ? [{endTurn: true}, {theGame: move}] : [{theGame: move}];
    }),
  ];
}

/**
 * Chances by what the player to move can see; nothing while an absent player moves.
 * @type {(game: Game, options: object, signal: AbortSignal) => Promise<Counsel | undefined>}
 */
export async function advise(game, options, signal) {
  const position = game.seen();
  if (!position) return undefined;
  const {chance, noChance, moves = [], line = [], estimatesFor, rules} =
      await call("Advise", {...position, options}, signal);
  const judged = moves.map(({move, chance, cardsLeft}) => ({
    ...named(game, move),
    worth: cardsLeft === undefined ? chanceText(chance) : `leaves ${cardsLeft.toFixed(1)} cards`,
    badge: percent(chance.value),
    share: chance.value ?? 0,
  }));
  const basis = chance.exact ? "Exact, for the best possible play." :
    `An estimate, from ${percent(chance.low)} to ${percent(chance.high)}, for ${estimatesFor}.`;
  return {
    headline: noChance ? "No chance to win" : `${capital(chanceText(chance))} to win`,
    detail: noChance ? "Proved, however any hidden cards lie. The advice is for the fewest cards " +
        "left." : basis,
    options: judged,
    recommended: judged[0],
    notes: rules.notes,
    line: line.length > 1 ? `Plan: ${line.map((move) => game.abbreviate(move)).join(", ")}` : "",
  };
}

/** @type {Record<string, {worth: string, badge: string, share: number, rank: number}>} */
const VERDICTS = {
  VERDICT_WINNABLE: {worth: "can win", badge: "✓", share: 1, rank: 0},
  VERDICT_UNDECIDED: {worth: "undecided", badge: "?", share: 0, rank: 1},
  VERDICT_UNWINNABLE: {worth: "loses", badge: "✕", share: 0, rank: 2},
};

/**
 * The verdict for a player who knows every card.
 * @type {(game: Game, events: string[], options: object, signal: AbortSignal) => Promise<Counsel>}
 */
export async function analyze(game, events, options, signal) {
  const {result, moves = [], recommended, losingMove, lostFromStart} =
      await call("Analyze", {...game.known(), options}, signal);
  const best = recommended && game.eventOf(recommended);
  const judged = moves.map(({move, verdict}) => ({...named(game, move), ...VERDICTS[verdict]}));
  judged.sort((a, b) => Number(b.event === best) - Number(a.event === best) || a.rank - b.rank);
  const common = {options: judged, recommended: best ? judged[0] : undefined};
  if (result.verdict === "VERDICT_WINNABLE") {
    const line = movesOf(result.playOrder);
    if (recommended?.endTurn) line.unshift(recommended);
    return {
      ...common,
      headline: "Winnable",
      detail: "For a player who knows every card.",
      line: `Winning line: ${line.map((move) => game.abbreviate(move)).join(", ")}`,
    };
  }
  if (result.verdict !== "VERDICT_UNWINNABLE") {
    const limit = result.limit?.replace("LIMIT_", "").toLowerCase();
    return {...common, headline: "Undecided", detail: `The server reached its ${limit} limit.`};
  }
  let losing;
  if (losingMove) {
    const {number = 0, move, instead} = losingMove;
    const index = indexOf(events, game.moveIndexes, number, move);
    const text = `Move ${game.moveIndexes.indexOf(index) + 1} lost it: ${game.describe(move)}. ` +
        `This would have won: ${game.describe(instead)}.`;
    losing = {index, text};
  }
  const detail = lostFromStart ? "Proved: the deal was lost before any move." :
    "Proved: no play wins from here.";
  return {...common, headline: "Unwinnable", detail, losing};
}

/**
 * The moves that cost the most chance, each judged by what could be seen at the time.
 * @type {(game: Game, events: string[], signal: AbortSignal) =>
 *     Promise<{summary: string, costly: Costly[]}>}
 */
export async function review(game, events, signal) {
  const found = [];
  let whole = true;
  for (const {position, indexes} of game.reviews()) {
    const {mistakes = [], reviewLimit} =
        await call("Advise", {...position, withReview: true}, signal);
    whole &&= !reviewLimit;
    for (const {number = 0, played, better} of mistakes) {
      const index = indexOf(events, indexes, number, played.move);
      found.push({
        index,
        cost: (better.chance.value ?? 0) - (played.chance.value ?? 0),
        text: `Move ${game.moveIndexes.indexOf(index) + 1}: ${game.describe(played.move)} ` +
            `(${chanceText(played.chance)}). Better: ${game.describe(better.move)} ` +
            `(${chanceText(better.chance)}).`,
      });
    }
  }
  const costly = found.sort((a, b) => b.cost - a.cost).slice(0, MOST_MISTAKES);
  const summary = costly.length === 0 ? "No move clearly cost any chance." :
    `The ${costly.length > 1 ? plural(costly.length, "move") : "move"} that cost the most, by ` +
        "what could be seen at the time:";
  return {summary: (whole ? "" : "The server could not review every move. ") + summary, costly};
}
