// Golf and its relatives on the play page. A move is the number of a column or slot, or DRAW.

import {ABSENT, Entries, HIDDEN_PLACE, isEntry, misfit} from "./game.js";
import {golfDeal, golfDrawing, tableauOf} from "./golf_drawing.js";
import {lettering, UNSEEN, WILD} from "./scene.js";

/** @import {Game, Hooks, Want} from "./game.js" */
/** @import {Instance, Move} from "./messages.js" */
/** @import {Card} from "./scene.js" */

export const DRAW = "d";

/** @param {number} ranks */
function suitedCards(ranks) {
  return Array.from({length: ranks}, (_, r) => {
    const rank = "A23456789TJQK"[r] ?? String(r + 1);
    return {label: rank.replace("T", "10"), names: [..."SHDC"].map((suit) => rank + suit)};
  });
}

/** @implements {Game} */
export class GolfGame {
  /** @type {{card: Card, place: number}[]} */
  #moves = [];
  /** @type {number[]} */
  moveIndexes = [];
  #instance;
  #deal;
  #cards;
  #tableau;

  /**
   * @param {Instance} instance
   * @param {string[]} events
   */
  constructor(instance, events) {
    this.#instance = instance;
    const deal = this.#deal = golfDeal(instance);
    const {ranks = 13, wilds = 0} = instance.golfRules ?? {};
    this.choices = [...suitedCards(ranks), ...(wilds > 0 ? [{label: "Wild", names: [WILD]}] : [])];

    // Beside known cards, an unseen one lies face down. A blank layout says which do.
    const dealt = tableauOf(deal, new Set()).map(({card}) => card);
    if (dealt.some((card) => card.name !== UNSEEN)) {
      for (const card of dealt) card.faceDown ||= card.name === UNSEEN;
    }
    this.#cards = [...dealt, ...(deal.foundation ? [deal.foundation] : []), ...deal.stock];
    const names = new Set([ABSENT, ...this.choices.flatMap((group) => group.names)]);
    this.entries = new Entries(this.#cards, events, names);
    this.#removeAbsent();

    const piles = deal.slots.length > 0 ? deal.slots.map(({card}) => [card]) :
      deal.columns.map(({cards}) => [...cards]);
    const stock = [...deal.stock].reverse();
    events.forEach((event, index) => {
      if (isEntry(event)) return;
      const place = event === DRAW ? 0 : Number(event);
      const card = (event === DRAW ? stock : piles[place - 1])?.pop();
      if (!card) throw misfit(event);
      this.#moves.push({card, place});
      this.moveIndexes.push(index);
    });
    this.#tableau = tableauOf(deal, new Set(this.#played));
    this.cardsLeft = this.#tableau.length;
    this.prompt = `Tap a card one rank up or down${stock.length > 0 ? ", or the stock" : ""}.`;
  }

  // Where a card is absent, so are those that would cover it.
  #removeAbsent() {
    const {columns, slots} = this.#deal;
    /** @param {Card} card */
    const forget = (card) => {
      this.entries.cards.delete(card);
      this.#cards.splice(this.#cards.indexOf(card), 1);
    };
    for (const {cards} of columns) {
      const first = cards.findIndex((card) => card.name === ABSENT);
      if (first >= 0) cards.splice(first).forEach(forget);
    }
    const absent = slots.filter(({card}) => card?.name === ABSENT);
    for (const slot of absent) {
      if (!slot.card) continue;
      forget(slot.card);
      slot.card = undefined;
      absent.push(...slot.coveredBy.map((number) => slots[number - 1]));
    }
  }

  get #played() {
    return this.#moves.map(({card}) => card);
  }

  get #placeNoun() {
    return this.#deal.slots.length > 0 ? "slot" : "column";
  }

  get #hidden() {
    const played = new Set(this.#played);
    return new Set([
      ...this.#deal.stock.filter((card) => !played.has(card)),
      ...this.#tableau.filter(({card, covered}) => covered && card.faceDown).map(({card}) => card),
    ]);
  }

  /** @returns {Want[]} */
  get wanted() {
    const hidden = this.#hidden;
    const places = new Map(this.#tableau.map(({card, place}) => [card, place]));
    const begun = this.#moves.length > 0;
    return this.entries.unknown.filter((card) => !hidden.has(card)).map((card) => {
      const place = places.get(card);
      const drawn = this.#played.includes(card);
      if (drawn) return {card, question: "Which card was drawn?"};
      if (!place) return {card, question: "Which card starts the foundation?"};
      const where = this.#deal.slots.length > 0 ? "in the marked place" : `in column ${place}`;
      const question = `Which card ${begun ? "turned up" : "lies"} ${where}?`;
      return {card, question, mayBeAbsent: !begun && this.cardsLeft > 1};
    });
  }

  /** @param {string} name */
  #copiesOf(name) {
    const {decks = 1, wilds = 0} = this.#instance.golfRules ?? {};
    const gone = this.#instance.golf?.gone ?? [];
    return (name === WILD ? wilds : decks) - gone.filter((other) => other === name).length;
  }

  /** @type {Game["whereIs"]} */
  whereIs(name, but) {
    const same = this.#cards.filter((card) => card.name === name && card !== but);
    if (same.length < this.#copiesOf(name)) return undefined;
    const hidden = this.#hidden;
    if (same.some((card) => hidden.has(card))) return HIDDEN_PLACE;
    const place = this.#tableau.find(({card}) => same.includes(card))?.place;
    if (!place) return "on the foundation";
    return this.#deal.slots.length > 0 ? "on the table" : `in column ${place}`;
  }

  /** @type {Game["eventOf"]} */
  eventOf({golf}) {
    return String(golf?.place ?? DRAW);
  }

  /** @type {Game["eventOfDigit"]} */
  eventOfDigit(digit) {
    return this.#deal.columns[digit - 1] && this.#tableau.some(({place}) => place === digit) ?
      String(digit) : undefined;
  }

  /** @param {Move} move */
  abbreviate({golf}) {
    return golf?.place ? lettering(golf.card).text : "draw";
  }

  /** @param {Move} move */
  describe(move) {
    const place = move.golf?.place;
    const from = place && this.#placeNoun === "column" ? ` from column ${place}` : "";
    return this.abbreviate(move) + from;
  }

  /** @param {(card: Card) => string} nameOf */
  #position(nameOf) {
    const {columns, slots, foundation, stock} = this.#deal;
    const golf = {
      columns: columns.map(({cards}) => ({
        cards: cards.map(nameOf),
        faceDown: cards.flatMap((card, i) => card.faceDown ? [i + 1] : []),
      })),
      slots: slots.map(({card, coveredBy}) => (
        {card: card && nameOf(card), coveredBy, faceDown: card?.faceDown})),
      foundation: foundation && nameOf(foundation),
      stock: stock.map(nameOf),
      gone: this.#instance.golf?.gone,
    };
    const played = {golf: this.#moves.map(({card, place}) => ({card: nameOf(card), place}))};
    return {instance: {...this.#instance, golf}, played};
  }

  seen() {
    const hidden = this.#hidden;
    return this.#position((card) => hidden.has(card) ? UNSEEN : card.name);
  }

  known() {
    return this.#position((card) => card.name);
  }

  filled() {
    /** @type {Map<string, number>} */
    const used = new Map();
    for (const {name} of this.#cards) used.set(name, (used.get(name) ?? 0) + 1);
    const needed = used.get(UNSEEN) ?? 0;
    const spare = this.choices.flatMap(({names}) => names).flatMap((name) => {
      const copies = Math.min(needed, this.#copiesOf(name) - (used.get(name) ?? 0));
      return Array(Math.max(0, copies)).fill(name);
    });
    const {instance, played} = this.#position(this.entries.standIns(spare));
    return {instance, playOrder: played};
  }

  reviews() {
    return [{position: this.seen(), indexes: this.moveIndexes}];
  }

  /** @param {Hooks} hooks */
  drawing({showsAll, mover, entry}) {
    const hidden = this.#hidden;
    const places = new Map(this.#tableau.map(({card, place}) => [card, place]));
    const drawnNext = this.#deal.stock.find((card) => hidden.has(card));
    return golfDrawing(this.#deal, this.#played, (card, covered) => {
      const shown = {key: card.key, name: hidden.has(card) && !showsAll ? UNSEEN : card.name};
      if (card === drawnNext) return {...shown, title: "Draw", ...mover([DRAW])};
      if (hidden.has(card)) return {...shown, look: showsAll && covered ? "down" : ""};
      const place = places.get(card);
      const title = `${lettering(card.name).text} ${
        place ? `in ${this.#placeNoun} ${place}` : "on the foundation"}`;
      const buried = !place && card !== (this.#moves.at(-1)?.card ?? this.#deal.foundation);
      if (buried) return shown;
      const move = place && !covered ? mover([String(place)]) : {};
      return {...shown, title, ...move, ...entry(card)};
    });
  }
}
