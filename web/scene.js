// A table at one moment, as cards, spaces and labels at places measured in card widths.

/**
 * @typedef {object} Card
 * @property {string | number} key Names its element.
 * @property {string} name As in the API: "7H", "JK", "42", or "??" for a back.
 * @property {boolean} [faceDown] The player does not see it while it is covered.
 */

/**
 * @typedef {object} Dress What a page adds to a card or a space.
 * @property {string} [look] Classes of table.css.
 * @property {string} [badge]
 * @property {string} [title] What to call it aloud.
 * @property {() => void} [tap] Makes it a button.
 */

/** @typedef {Card & Dress} Shown */
/** @typedef {{x: number, y: number, z: number}} Place */
/** @typedef {Dress & Place & {key: string | number, text: string, face?: string}} Item */

/**
 * @typedef {object} Drawing Makes a scene of any width.
 * @property {number} leastWidth
 * @property {number} bestWidth
 * @property {(scene: Scene) => void} fill
 */

export const UNSEEN = "??";
export const WILD = "JK";
/** @type {Record<string, string>} */
const SUITS = {C: "♣", D: "♦", H: "♥", S: "♠"};
export const NOT_EMOJI = "\uFE0E";

export const CARD_HEIGHT = 1.35;
export const PITCH = 1.14;  // From one card to the next beside it.
export const OVERLAP = 0.44;  // How much of a covered card shows.
export const LABEL = 0.42;
export const GAP = 0.25;
export const STACK_WIDTH = 1.6;
export const ON_TOP = 100000;

/** @type {(count: number, pitch?: number) => number} */
export const widthOf = (count, pitch = PITCH) => (count - 1) * pitch + 1;
/** @type {(width: number, pitch?: number) => number} */
export const fitting = (width, pitch = PITCH) =>
  Math.max(1, Math.floor((width - 1) / pitch + 1.001));
/** @type {(cards: Card[]) => boolean} */
export const allBacks = (cards) => cards.length > 0 && cards.every((card) => card.name === UNSEEN);

/**
 * How a card is written in its corner, on its face, and where only its edge shows.
 * @param {string} name
 */
export function lettering(name) {
  if (name === UNSEEN) return {text: "", face: "", narrow: "", look: "back"};
  if (name === WILD) return {text: "JK", face: "★", narrow: "JK\n★", look: "wild"};
  const suit = name.slice(-1);
  if (!SUITS[suit]) return {text: name, face: name, narrow: name, look: ""};
  const rank = name.slice(0, -1).replace("T", "10");
  const face = SUITS[suit] + NOT_EMOJI;
  const look = "DH".includes(suit) ? "red" : "";
  return {text: rank + face, face, narrow: `${rank}\n${face}`, look};
}

export class Scene {
  /** @type {Item[]} */
  items = [];
  height = 0;

  /** @param {number} width */
  constructor(width) {
    this.width = width;
  }

  /** @type {(key: string, text: string, x: number, y: number, look?: string) => void} */
  label(key, text, x, y, look = "") {
    this.items.push({key, text, x, y, z: 0, look: `label ${look}`});
  }

  /** @type {(key: string, x: number, y: number, dress?: Dress) => void} */
  space(key, x, y, dress = {}) {
    this.items.push({...dress, key, text: "", x, y, z: 0, look: `space ${dress.look ?? ""}`});
    this.height = Math.max(this.height, y + CARD_HEIGHT);
  }

  /** @type {(card: Shown, x: number, y: number, z: number, look?: string) => void} */
  card(card, x, y, z, look = "") {
    const letters = lettering(card.name);
    const text = look.includes("fanned") ? letters.narrow : letters.text;
    look = `card ${letters.look} ${look} ${card.look ?? ""}`;
    this.items.push({...card, text, face: letters.face, x, y, z, look});
    this.height = Math.max(this.height, y + CARD_HEIGHT);
  }

  /**
   * A tight stack with the first card on top.
   * @type {(cards: Shown[], x: number, y: number) => void}
   */
  stack(cards, x, y) {
    const pitch = 0.07;
    const shown = cards.slice(0, fitting(STACK_WIDTH, pitch));
    shown.forEach((card, i) => this.card(card, x + i * pitch, y, shown.length - i));
  }

  /**
   * As many of the cards as fit on one line, the first at the left. Backs make a stack.
   * @type {(cards: Shown[], x: number, y: number) => void}
   */
  fan(cards, x, y) {
    if (allBacks(cards)) return this.stack(cards, x, y);
    if (cards[0]?.tap) {
      this.card(cards[0], x, y, 1);
      [cards, x] = [cards.slice(1), x + PITCH];
    }
    const ranks = cards.slice(0, 200).map((card) => lettering(card.name).narrow.split("\n")[0]);
    const pitch = Math.min(PITCH, 0.12 + 0.22 * Math.max(2, ...ranks.map((rank) => rank.length)));
    cards.slice(0, fitting(this.width - x, pitch)).forEach((card, i) => {
      this.card(card, x + i * pitch, y, 1 + i, "waiting fanned");
    });
  }
}
