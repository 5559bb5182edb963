// What the two games have in common on the play page.
//
// A game is an instance and a list of events, which are short words because they go into the
// address. "12~7H" enters a card that the instance leaves unseen, by its key, and a later entry
// corrects an earlier one. Any other event is a move. The page only moves cards about; whether a
// move is legal is for the server to say.

import {UNSEEN} from "./scene.js";
import {Refusal} from "./service.js";

/** @import {Instance, Move, PlayOrder, Position} from "./messages.js" */
/** @import {Card, Drawing, Dress} from "./scene.js" */

/**
 * @typedef {object} Want A card that the player is asked to enter.
 * @property {Card} card
 * @property {string} question
 * @property {boolean} [mayBeAbsent] The place may be empty, in a game that is copied halfway.
 */

/**
 * @typedef {object} Hooks How the page marks the table, and what a tap does.
 * @property {boolean} showsAll
 * @property {Card} [held] The Game: the card that is about to go on a pile.
 * @property {(events: string[], tap?: () => void) => Dress} mover For a card or pile by which one
 *     of these moves is made. Without `tap`, a tap makes the first.
 * @property {(card: Card) => Dress} entry For a card that the player sees.
 * @property {(card: Card) => void} hold
 */

/**
 * @typedef {object} Game
 * @property {Entries} entries
 * @property {number[]} moveIndexes Where the moves are among the events.
 * @property {number} cardsLeft
 * @property {Want[]} wanted The cards in sight that are still to be entered.
 * @property {Want} [offered] The card that another player may play next.
 * @property {Card} [forced] A card that another player has shown, and must now put down.
 * @property {string} prompt What to do next.
 * @property {boolean} [mayEndTurn] Unset in a game without turns.
 * @property {{label: string, names: string[]}[]} choices The deck, grouped for the picker.
 * @property {(name: string, but?: Card) => string | undefined} whereIs Says where the card is, if
 *     the deck has no other like it.
 * @property {(move: Move) => string} eventOf
 * @property {(move: Move) => string} describe
 * @property {(move: Move) => string} abbreviate
 * @property {(digit: number, held?: Card) => string | undefined} eventOfDigit
 * @property {() => Position | undefined} seen For Advise, with no card that the mover cannot see.
 * @property {() => Position} known For Analyze.
 * @property {() => {instance: Instance, playOrder: PlayOrder}} filled For Verify, with stand-ins.
 * @property {() => {position: Position, indexes: number[]}[]} reviews The stretches of play to
 *     review, each with the places of its moves among the events.
 * @property {(hooks: Hooks) => Drawing} drawing
 */

export const ABSENT = "none";
export const HIDDEN_PLACE = "among the hidden cards";

/** @type {(card: Card, name: string) => string} */
export const entryOf = (card, name) => `${card.key}~${name === UNSEEN ? "" : name}`;

/** @type {(event: string) => boolean} */
export const isEntry = (event) => event.includes("~");

/** @type {(event: string) => Refusal} */
export const misfit = (event) => new Refusal(`"${event}" does not fit this deal`);

/** The cards that an instance leaves unseen. */
export class Entries {
  /**
   * Writes the entries among the events into the cards.
   * @param {Card[]} cards
   * @param {string[]} events
   * @param {Set<string>} names What may be entered.
   */
  constructor(cards, events, names) {
    /** @type {Map<string, Card>} */
    const open = new Map();
    for (const card of cards) if (card.name === UNSEEN) open.set(String(card.key), card);
    for (const event of events.filter(isEntry)) {
      const [key, name] = event.split("~");
      const card = open.get(key);
      if (!card || (name && !names.has(name))) throw misfit(event);
      card.name = name || UNSEEN;
    }
    this.cards = new Set(open.values());
  }

  get unknown() {
    return [...this.cards].filter((card) => card.name === UNSEEN);
  }

  get any() {
    return this.unknown.length < this.cards.size;
  }

  /**
   * Names each card, and an unknown one by a spare card. No move's legality depends on which.
   * @param {string[]} spare
   * @returns {(card: Card) => string}
   */
  standIns(spare) {
    const given = new Map(this.unknown.map((card, i) => [card, spare[i]]));
    return (card) => given.get(card) ?? card.name;
  }
}
