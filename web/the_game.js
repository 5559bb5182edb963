// The Game on the play page. A move is "42-3" for a card on a pile, or END_TURN.
//
// The players at this screen are player 1 and any whose cards the instance gives. The others sit at
// a real table, and their cards are entered as they play them.

import {plural} from "./dom.js";
import {Entries, HIDDEN_PLACE, isEntry, misfit} from "./game.js";
import {UNSEEN} from "./scene.js";
import {handName, PILE_MARKS, theGameDeal, theGameDrawing} from "./the_game_drawing.js";

/** @import {Game, Hooks, Want} from "./game.js" */
/** @import {Instance, Move, TheGameCards} from "./messages.js" */
/** @import {Card, Shown} from "./scene.js" */

export const END_TURN = "e";

/** @type {(name: string) => number} */
const valueOf = (name) => Number(name) || 0;

/** @param {{lowest: number, highest: number}} range */
function cardsByTens({lowest, highest}) {
  /** @type {string[][]} */
  const tens = [];
  for (let value = lowest; value <= highest; ++value) {
    if (value === lowest || value % 10 === 0) tens.push([]);
    tens[tens.length - 1].push(String(value));
  }
  return tens.map((names) => ({label: `${names[0]}–${names.at(-1)}`, names}));
}

/** @implements {Game} */
export class TheGame {
  /** @type {{turn: number, card: number, pile: number}[]} */
  #moves = [];
  /** @type {number[]} */
  moveIndexes = [];
  /** @type {{player: number, indexes: number[]}[]} */
  #turns = [];
  #instance;
  #events;
  #rules;
  #table;
  #start;
  #cards;
  #gone;
  #present;
  #player;
  #played;

  /**
   * @param {Instance} instance
   * @param {string[]} events
   */
  constructor(instance, events) {
    this.#instance = instance;
    this.#events = events;
    this.#rules = instance.theGameRules ?? {};
    const {piles, hands, deck} = this.#table = theGameDeal(instance);
    this.#start = {hands: hands.map((hand) => [...hand]), deck: [...deck]};
    this.#cards = [...hands.flat(), ...deck, ...piles.flatMap((pile) => pile.cards)];
    this.#present = hands.map((hand, h) => h === 0 || hand.some((card) => card.name !== UNSEEN));
    this.choices = cardsByTens(this.#rules.cards ?? {lowest: 1, highest: 0});
    const names = new Set(this.choices.flatMap((group) => group.names));
    const listed = new Set(this.#cards.map((card) => card.name));
    this.#gone = listed.has(UNSEEN) ? instance.theGame?.gone ?? [] :
      [...names].filter((name) => !listed.has(name)).map(Number);
    this.entries = new Entries(this.#cards, events, names);

    this.#player = (this.#rules.firstPlayer || 1) - 1;
    this.#played = instance.theGame?.played ?? 0;
    this.cardsLeft = hands.flat().length + deck.length;
    this.#beginTurn();
    events.forEach((event, index) => {
      if (isEntry(event)) return;
      this.moveIndexes.push(index);
      this.#turns[this.#turns.length - 1].indexes.push(index);
      if (event === END_TURN) this.#endTurn();
      else this.#play(event);
    });
  }

  get #hand() {
    return this.#table.hands[this.#player];
  }

  get #anyoneMayStart() {
    return this.#rules.firstPlayer === 0 && this.#moves.length === 0;
  }

  #beginTurn() {
    while (this.cardsLeft > 0 && this.#hand.length + this.#played === 0) {
      this.#player = (this.#player + 1) % this.#table.hands.length;
    }
    this.#turns.push({player: this.#player, indexes: []});
  }

  /** @param {string} event */
  #play(event) {
    const [name, pile] = event.split("-");
    /** @type {(card: Card) => boolean} */
    const isIt = (card) => card.name === name;
    if (this.#anyoneMayStart) {
      this.#player = Math.max(0, this.#table.hands.findIndex((hand) => hand.some(isIt)));
      this.#turns[0].player = this.#player;
    }
    const cards = this.#table.piles[Number(pile) - 1]?.cards;
    if (!cards || !valueOf(name) || !this.#hand.some(isIt)) throw misfit(event);
    cards.push(...this.#hand.splice(this.#hand.findIndex(isIt), 1));
    this.#moves.push({turn: this.#turns.length, card: Number(name), pile: Number(pile)});
    ++this.#played;
    --this.cardsLeft;
  }

  #endTurn() {
    if (this.#owed > 0 || this.cardsLeft === 0) throw misfit(END_TURN);
    const {hands, deck, handSize} = this.#table;
    this.#hand.push(...deck.splice(0, handSize - this.#hand.length));
    this.#played = 0;
    this.#player = (this.#player + 1) % hands.length;
    this.#beginTurn();
  }

  // Verify sees the end of a turn only with the next card, so this one rule is counted here too.
  get #owed() {
    const {play = 1, endgameMinimum = 1} = this.#rules;
    const minimum = this.#table.deck.length > 0 ? play : endgameMinimum;
    return Math.max(0, Math.min(minimum - this.#played, this.#hand.length));
  }

  get mayEndTurn() {
    return this.#owed === 0 && this.cardsLeft > 0 && !this.forced;
  }

  get prompt() {
    if (this.forced) return `Tap the pile on which ${this.forced.name} goes.`;
    const who = this.#table.hands.length > 1 ? `Player ${this.#player + 1}: tap` : "Tap";
    const owed = this.#owed > 0 ? `${plural(this.#owed, "card")} to play.` : "The turn may end.";
    return `${who} a card, then a pile. ${owed}`;
  }

  /** @returns {Want[]} */
  get wanted() {
    const {hands} = this.#table;
    return hands.flatMap((hand, h) => {
      const unknown = hand.filter((card) => this.#present[h] && card.name === UNSEEN);
      const whose = h === 0 ? "your hand" : `the hand of player ${h + 1}`;
      const question = `Enter ${plural(unknown.length, "more card")} of ${whose}.`;
      return unknown.map((card) => ({card, question}));
    });
  }

  get offered() {
    if (this.#present[this.#player] || this.forced || this.#hand.length === 0) return undefined;
    const next = this.mayEndTurn ? " next? Or end the turn." : "?";
    const question = `Which card does player ${this.#player + 1} play${next}`;
    return {card: this.#hand[0], question};
  }

  /** @returns {Card | undefined} */
  get forced() {
    if (this.#present[this.#player]) return undefined;
    return this.#hand.find((card) => card.name !== UNSEEN);
  }

  // The hand that the screen shows.
  get #viewer() {
    const first = this.wanted[0]?.card;
    if (first) return this.#table.hands.findIndex((hand) => hand.includes(first));
    return this.#present[this.#player] ? this.#player : 0;
  }

  /** @type {Game["whereIs"]} */
  whereIs(name, but) {
    /** @type {(card: Card) => boolean} */
    const isIt = (card) => card.name === name && card !== but;
    const pile = this.#table.piles.findIndex(({cards}) => cards.some(isIt));
    if (pile >= 0) return `on pile ${pile + 1}`;
    if (this.#gone.includes(Number(name))) return "on a pile";
    if (this.#table.hands[this.#viewer].some(isIt)) return "in the hand";
    return this.#cards.some(isIt) ? HIDDEN_PLACE : undefined;
  }

  /** @param {Move} move */
  eventOf({theGame}) {
    return theGame ? `${theGame.card}-${theGame.pile}` : END_TURN;
  }

  /** @type {Game["eventOfDigit"]} */
  eventOfDigit(digit, held) {
    return held && this.#table.piles[digit - 1] ? `${held.name}-${digit}` : undefined;
  }

  /** @param {Move} move */
  abbreviate({theGame}) {
    return theGame ? `${theGame.card}→${theGame.pile}` : "end turn";
  }

  /** @param {Move} move */
  describe({theGame}) {
    if (!theGame) return "end the turn";
    const mark = PILE_MARKS[this.#table.piles[theGame.pile - 1].kind] ?? "";
    return `${theGame.card} on pile ${theGame.pile} ${mark}`.trim();
  }

  /**
   * The table as it stands, in which the mover is player 1.
   * @param {(card: Card) => string} hiddenName For each card that the mover does not see.
   * @returns {Instance}
   */
  #now(hiddenName) {
    const {piles, hands, deck} = this.#table;
    /** @type {(cards: Card[]) => number[]} */
    const hide = (cards) => cards.map((card) => valueOf(hiddenName(card)));
    /** @type {(cards: Card[]) => number[]} */
    const show = (cards) => cards.map((card) => valueOf(card.name));
    const others = [...hands.slice(this.#player + 1), ...hands.slice(0, this.#player)];
    const theGame = {
      tops: piles.map(({cards}) => show(cards).at(-1) ?? 0),
      hands: [show(this.#hand), ...others.map(hide)].map((cards) => ({cards})),
      deck: hide(deck),
      played: this.#played,
      gone: [...this.#gone, ...piles.flatMap(({cards}) => show(cards.slice(0, -1)))],
    };
    return {...this.#instance, theGame, theGameRules: {...this.#rules, firstPlayer: undefined}};
  }

  /** @param {(card: Card) => string} nameOf */
  #atStart(nameOf) {
    /** @type {(cards: Card[]) => number[]} */
    const values = (cards) => cards.map((card) => valueOf(nameOf(card)));
    const {hands, deck} = this.#start;
    const given = this.#instance.theGame;
    /** @type {TheGameCards} */
    const theGame = given?.hands ?
      {...given, hands: hands.map((hand) => ({cards: values(hand)})), deck: values(deck)} :
      {deck: values([...hands.flat(), ...deck])};
    return {...this.#instance, theGame};
  }

  #standIns() {
    const used = new Set([...this.#cards.map(({name}) => name), ...this.#gone.map(String)]);
    const names = this.choices.flatMap((group) => group.names);
    return this.entries.standIns(names.filter((name) => !used.has(name)));
  }

  seen() {
    return this.#present[this.#player] ? {instance: this.#now(() => UNSEEN)} : undefined;
  }

  known() {
    const turnEnded = this.#turns.length > 1 && this.#played === 0;
    const instance = this.#atStart((card) => card.name);
    return {instance, played: {theGame: this.#moves}, turnEnded};
  }

  filled() {
    return {instance: this.#atStart(this.#standIns()), playOrder: {theGame: this.#moves}};
  }

  // Each turn is reviewed alone, so that those of absent players can be left out. Advise wants to
  // know the hand that comes next, and has it from stand-ins, which judge no move.
  reviews() {
    return this.#turns.flatMap(({player, indexes}, t) => {
      if (!this.#present[player] || indexes.length === 0) return [];
      const events = this.#events.filter((event, i) => i < indexes[0] || isEntry(event));
      const before = new TheGame(this.#instance, events);
      before.#player = player;
      const standIn = before.#standIns();
      const late = new Set(before.#table.deck.slice(this.#table.handSize));
      const moves = this.#moves.filter(({turn}) => turn === t + 1);
      const position = {
        instance: before.#now((card) => late.has(card) ? UNSEEN : standIn(card)),
        played: {theGame: moves.map((move) => ({...move, turn: 1}))},
        turnEnded: moves.length < indexes.length,
      };
      return [{position, indexes}];
    });
  }

  /** @param {Hooks} hooks */
  drawing({showsAll, held, mover, entry, hold}) {
    const {piles, hands, deck, handSize} = this.#table;
    const viewer = this.#viewer;
    /** @type {(card: Card) => Shown} */
    const hide = (card) => showsAll ? card : {key: card.key, name: UNSEEN};
    /** @type {(card: Card, moves: boolean) => Shown} */
    const inHand = (card, moves) => {
      const events = piles.map((_, p) => `${card.name}-${p + 1}`);
      const dress = moves ? mover(events, () => hold(card)) : {};
      const mark = card === this.forced ? "asked" : "held";
      const look = `${dress.look ?? ""} ${card === held ? mark : ""}`;
      return {...card, ...dress, look, title: `${card.name} in the hand`, ...entry(card)};
    };
    /** @type {(a: Card, b: Card) => number} */
    const ascending = (a, b) => (valueOf(a.name) || Infinity) - (valueOf(b.name) || Infinity) || 0;
    const shownHands = hands.map((hand, h) => {
      const active = h === this.#player;
      const name = h === 0 && this.#present[1] === false ? "You" : handName(h, hands.length);
      const open = h === viewer || showsAll;
      const moves = active || (showsAll && this.#anyoneMayStart);
      const cards = (open || !this.#present[h] ? [...hand].sort(ascending) : hand).map(
          (card) => open || card === this.forced ? inHand(card, moves) : hide(card));
      return {name: open ? name : `${name}: ${hand.length}`, active, stacked: !open, cards};
    });
    return theGameDrawing({
      piles: piles.map((pile, p) => ({
        ...pile,
        title: `Pile ${p + 1} ${PILE_MARKS[pile.kind] ?? ""} ${pile.cards.at(-1)?.name ?? "empty"}`,
        ...(held ? mover([`${held.name}-${p + 1}`]) : {}),
      })),
      hands: showsAll ? shownHands : [...shownHands.slice(viewer), ...shownHands.slice(0, viewer)],
      handSize,
      deck: deck.map(hide),
    });
  }
}
