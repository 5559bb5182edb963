// Where the cards of The Game lie.

import {allBacks, CARD_HEIGHT, fitting, GAP, LABEL, ON_TOP, OVERLAP, PITCH} from "./scene.js";
import {STACK_WIDTH, UNSEEN, widthOf} from "./scene.js";

/** @import {Instance} from "./messages.js" */
/** @import {Card, Drawing, Dress, Scene, Shown} from "./scene.js" */

/** @typedef {Dress & {kind: string, cards: Shown[]}} Pile */
/** @typedef {{name: string, active?: boolean, stacked?: boolean, cards: Shown[]}} Hand */

/** @type {Record<string, string>} */
export const PILE_MARKS = {PILE_KIND_ASCENDING: "↑", PILE_KIND_DESCENDING: "↓"};
const PILE_CARDS_SHOWN = 3;

/** @type {(player: number, players: number) => string} */
export const handName = (player, players) => players > 1 ? `Player ${player + 1}` : "Hand";

/**
 * The cards of an instance of The Game, each with a key of its own, and with the hands dealt.
 * @param {Instance} instance
 * @returns {{piles: Pile[], hands: Card[][], deck: Card[], handSize: number}}
 */
export function theGameDeal({theGame = {}, theGameRules = {}}) {
  let key = 0;
  /** @type {(values?: number[]) => Card[]} */
  const cardsOf = (values = []) =>
    values.map((value) => ({key: key++, name: String(value || UNSEEN)}));
  const {hand = 1, players = 1, piles = []} = theGameRules;
  const {tops = []} = theGame;
  const held = theGame.hands?.map(({cards}) => cardsOf(cards));
  const deck = cardsOf(theGame.deck);
  const hands = held ?? Array.from({length: players}, () => deck.splice(0, hand));
  return {
    piles: piles.map(({kind}, p) => ({kind, cards: tops[p] ? cardsOf([tops[p]]) : []})),
    hands,
    deck,
    handSize: Math.max(1, Math.min(hand, hands.flat().length + deck.length)),
  };
}

/**
 * The Game. Hands lie side by side where they fit, and a long one takes several rows.
 * @param {{piles: Pile[], hands: Hand[], handSize: number, deck: Shown[]}} table
 * @returns {Drawing}
 */
export function theGameDrawing({piles, hands, handSize, deck}) {
  const openHands = hands.filter((hand) => !hand.stacked).length;

  /** @param {Scene} scene */
  const drawPiles = (scene) => {
    const pitch = 1.85;
    const across = Math.min(piles.length, fitting(scene.width - 0.4, pitch));
    const rowHeight = LABEL + (PILE_CARDS_SHOWN - 1) * OVERLAP + CARD_HEIGHT;
    piles.forEach(({kind, cards, ...dress}, p) => {
      const x = (scene.width - widthOf(across, pitch)) / 2 + (p % across) * pitch;
      const top = Math.floor(p / across) * (rowHeight + GAP);
      scene.label(`pile ${p}`, `Pile ${p + 1} ${PILE_MARKS[kind] ?? ""}`, x, top);
      scene.space(`pile space ${p}`, x, top + LABEL, cards.length > 0 ? {} : dress);
      scene.height = top + rowHeight;
      cards.slice(-PILE_CARDS_SHOWN).forEach((card, i, shown) => {
        const covered = i < shown.length - 1;
        const y = top + LABEL + i * OVERLAP;
        if (covered) scene.card(card, x, y, ON_TOP + i, "waiting");
        else scene.card({...card, ...dress}, x, y, ON_TOP + i);
      });
    });
  };

  /** @param {Scene} scene */
  const drawHands = (scene) => {
    const across = Math.min(handSize, fitting(scene.width));
    const abreast =
        Math.min(openHands, fitting(scene.width + 1 - widthOf(across), widthOf(across) + PITCH));
    const rowHeight = CARD_HEIGHT + 0.12;
    let [x, top] = [Infinity, 0];
    /** @type {(width: number) => void} */
    const makeRoom = (width) => {
      if (x + width > scene.width + 0.01) [x, top] = [0, scene.height + GAP];
    };
    hands.forEach((hand, h) => {
      const width = hand.stacked ? STACK_WIDTH : widthOf(across);
      makeRoom(width);
      if (!hand.stacked && x === 0) x = (scene.width + PITCH - abreast * (width + PITCH)) / 2;
      scene.label(`hand ${h}`, hand.name, x, top, hand.active && hands.length > 1 ? "active" : "");
      const rows = hand.stacked ? 1 : Math.ceil(handSize / across);
      scene.height = Math.max(scene.height, top + LABEL + (rows - 1) * rowHeight + CARD_HEIGHT);
      if (hand.stacked) {
        scene.stack(hand.cards, x, top + LABEL);
        x += width + 0.1;
        return;
      }
      hand.cards.forEach((card, i) => {
        const y = top + LABEL + Math.floor(i / across) * rowHeight;
        scene.card(card, x + (i % across) * PITCH, y, 1000);
      });
      x += openHands === 1 ? Infinity : width + PITCH;
    });
    makeRoom(deck.length === 0 || allBacks(deck) ? STACK_WIDTH : scene.width);
    scene.label("deck", `Deck: ${deck.length}`, x, top);
    scene.space("deck space", x, top + LABEL);
    scene.fan(deck, x, top + LABEL);
  };

  return {
    leastWidth: widthOf(Math.min(8, Math.max(4, handSize))),
    bestWidth: widthOf(Math.max(openHands > 1 ? 2 * handSize + 1 : 8, handSize, piles.length)),
    fill(scene) {
      drawPiles(scene);
      drawHands(scene);
    },
  };
}
