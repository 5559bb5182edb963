// One game as it is played: its events, what is in the player's hand, and what the server has said.

import {advise, analyze, review} from "./counsel.js";
import {capital} from "./dom.js";
import {ABSENT, entryOf} from "./game.js";
import {GolfGame} from "./golf_game.js";
import {cardNamed} from "./picker.js";
import {lettering, UNSEEN} from "./scene.js";
import {call, Refusal} from "./service.js";
import {END_TURN, TheGame} from "./the_game.js";

/** @import {Address, Deal} from "./address.js" */
/** @import {Counsel} from "./counsel.js" */
/** @import {Game, Want} from "./game.js" */
/** @import {Card} from "./scene.js" */

/**
 * @typedef {object} Page
 * @property {object} options For the calls that a player waits for after each move.
 * @property {() => void} changed
 * @property {(error: unknown) => void} failed Of work that no tap waits for.
 */

export class Session {
  /** @type {Counsel | undefined} */
  counsel;
  thinking = false;
  /** @type {Awaited<ReturnType<typeof review>> | undefined} */
  reviewed;
  /** @type {Card | undefined} */
  held;
  correcting = false;
  /** @type {Card | undefined} The card that the player has tapped to enter. */
  target;
  #thought = new AbortController();
  #reviewing = new AbortController();
  #reviewedAt = 0;
  #page;

  /**
   * @param {Deal} deal
   * @param {Address} address
   * @param {Page} page
   */
  constructor(deal, address, page) {
    this.deal = deal;
    this.address = address;
    this.#page = page;
    this.game = this.#gameAfter(this.events);
  }

  get events() {
    return this.address.events.slice(0, this.address.at);
  }

  get knowsAll() {
    return this.game.entries.unknown.length === 0;
  }

  get mode() {
    return this.address.mode === "known" && !this.knowsAll ? "advice" : this.address.mode;
  }

  get over() {
    return this.game.cardsLeft === 0 || this.counsel?.options.length === 0;
  }

  /** @returns {Want | undefined} */
  get want() {
    const {wanted, offered} = this.game;
    if (!this.target) return this.correcting ? undefined : wanted[0] ?? offered;
    const question = `Which card is it, in place of ${lettering(this.target.name).text}?`;
    return wanted.find(({card}) => card === this.target) ?? {card: this.target, question};
  }

  /** @type {(events: string[]) => Game} */
  #gameAfter(events) {
    const {instance} = this.deal;
    return instance.golf ? new GolfGame(instance, events) : new TheGame(instance, events);
  }

  // Throws unless all the events of an address could have happened.
  async checkAddress() {
    const events = [...this.address.events];
    let game = this.#gameAfter(events);
    for (const card of game.entries.cards) {
      if (card.name === UNSEEN || !game.whereIs(card.name, card)) continue;
      throw new Refusal(`${lettering(card.name).text} is entered twice`);
    }
    // A stand-in for a card in sight could make a legal move look illegal.
    while (game.wanted.length > 0 && events.pop()) game = this.#gameAfter(events);
    await this.#check(game);
  }

  /**
   * Throws if the server finds an illegal move.
   * @param {Game} game
   * @param {boolean} [last] Only the last move is in doubt.
   */
  async #check(game, last) {
    if (game.moveIndexes.length === 0) return;
    const {outcome, illegalMove, reason = ""} = await call("Verify", game.filled());
    if (outcome !== "OUTCOME_ILLEGAL") return;
    throw new Refusal(last ? capital(reason) : `Move ${illegalMove} would be illegal: ${reason}`);
  }

  /** @param {string} event */
  async move(event) {
    if (this.over || this.game.wanted.length > 0) return;
    if (event === END_TURN && !this.game.mayEndTurn) return;
    const game = this.#gameAfter([...this.events, event]);
    const legal = event === END_TURN || this.counsel?.options.some((move) => move.event === event);
    if (!legal) await this.#check(game, true);
    this.#append(event);
  }

  /** @param {string} typed */
  async enter(typed) {
    const card = this.want?.card;
    if (!card) throw new Refusal(`No more cards are needed, so "${typed}" was not entered`);
    const isCard = typed !== UNSEEN && typed !== ABSENT;
    const name = isCard ? cardNamed(this.game, typed) : typed;
    if (!name) throw new Refusal(`"${typed}" is not a card of this game`);
    const place = isCard && this.game.whereIs(name, card);
    if (place) {
      throw new Refusal(`${lettering(name).text} is already ${place}, and cannot be entered ` +
          "twice. If that one is wrong, tap it to correct it, or undo");
    }
    // A new card changes no earlier move, but a corrected one may.
    const event = entryOf(card, name);
    const game = this.#gameAfter([...this.events, event]);
    const corrects = this.events.some((earlier) => earlier.startsWith(entryOf(card, UNSEEN)));
    if (corrects && game.wanted.length === 0) await this.#check(game);
    this.#append(event);
  }

  /** @param {string} event */
  #append(event) {
    if (this.address.events[this.address.at] !== event) {
      this.address.events = [...this.events, event];
      this.#reviewing.abort();
      this.reviewed = undefined;
    }
    this.goTo(this.address.at + 1);
  }

  /** @param {number} at */
  goTo(at) {
    if (at < 0 || at > this.address.events.length) return;
    this.game = this.#gameAfter(this.address.events.slice(0, at));
    this.address.at = at;
    this.target = undefined;
    this.correcting = false;
    this.held = this.game.forced;
    this.think();
  }

  // It is not awaited, so play goes on meanwhile, and the next move cancels it.
  async think() {
    this.#thought.abort();
    const {signal} = this.#thought = new AbortController();
    const {game} = this;
    const {options, changed, failed} = this.#page;
    this.counsel = undefined;
    this.thinking = game.cardsLeft > 0 && game.wanted.length === 0;
    changed();
    try {
      if (this.thinking) {
        this.counsel = await (this.mode === "known" ? analyze(game, this.events, options, signal) :
          advise(game, options, signal));
      }
    } catch (error) {
      if (signal.aborted) return;
      failed(error);
    }
    if (signal.aborted) return;
    this.thinking = false;
    changed();
    const reviewed = this.reviewed && this.#reviewedAt === this.address.at;
    if (this.over && !reviewed && game.moveIndexes.length > 0) this.review();
  }

  async review() {
    this.#reviewing.abort();
    const {signal} = this.#reviewing = new AbortController();
    this.#reviewedAt = this.address.at;
    this.reviewed = {summary: "Reviewing the moves…", costly: []};
    this.#page.changed();
    try {
      this.reviewed = await review(this.game, this.events, signal);
    } catch (error) {
      if (signal.aborted) return;
      this.reviewed = undefined;
      this.#page.failed(error);
    }
    this.#page.changed();
  }

  close() {
    this.#thought.abort();
    this.#reviewing.abort();
  }
}
