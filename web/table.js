// The one way to draw a table. It keeps an element for each key of a scene, so a card that moves
// glides to its new place.
//
// A self-contained page puts table.css in its style, and drawing.js before its own code in a
// script of type "module". That is this file and those that it imports, joined by CMakeLists.txt.

import {golfDeal, golfDrawing} from "./golf_drawing.js";
import {NOT_EMOJI, Scene} from "./scene.js";
import {handName, theGameDeal, theGameDrawing} from "./the_game_drawing.js";

/** @import {Instance} from "./messages.js" */
/** @import {Drawing, Item} from "./scene.js" */

export class Table {
  /** @type {Map<string | number, {element: HTMLElement, drawn: string}>} */
  #shown = new Map();
  /** @type {Drawing | undefined} */
  #drawing;
  #cloth = document.createElement("div");
  #felt;
  #sizes;

  /**
   * @param {HTMLElement} felt It is filled, and its width decides the size of the cards.
   * @param {{smallest: number, comfortable: number, largest: number}} sizes Of a card, in pixels.
   */
  constructor(felt, sizes = {smallest: 28, comfortable: 38, largest: 64}) {
    this.#felt = felt;
    this.#sizes = sizes;
    felt.classList.add("felt");
    felt.replaceChildren(this.#cloth);
    let width = 0;
    new ResizeObserver(() => {
      if (width !== (width = felt.clientWidth)) requestAnimationFrame(() => this.draw());
    }).observe(felt);
  }

  /** @param {Drawing} [drawing] */
  draw(drawing = this.#drawing) {
    this.#drawing = drawing;
    if (!drawing) return;
    const {smallest, comfortable, largest} = this.#sizes;
    const padding = parseFloat(getComputedStyle(this.#felt).paddingLeft);
    const pixels = this.#felt.clientWidth - 2 * padding;
    const wanted = Math.min(largest, Math.max(comfortable, pixels / drawing.bestWidth));
    const unit = Math.max(smallest, Math.min(wanted, pixels / drawing.leastWidth));
    const scene = new Scene(Math.max(drawing.leastWidth, pixels / unit));
    drawing.fill(scene);
    this.#cloth.style.cssText =
        `--unit:${unit}px;width:${scene.width * unit}px;height:${scene.height * unit}px`;
    const before = this.#shown;
    this.#shown = new Map();
    for (const item of scene.items) {
      const element =
          before.get(item.key)?.element ?? this.#cloth.appendChild(document.createElement("div"));
      const drawn = unit + JSON.stringify({...item, tap: Boolean(item.tap)});
      if (before.get(item.key)?.drawn !== drawn) paint(element, item, unit);
      element.onclick = item.tap ?? null;
      before.delete(item.key);
      this.#shown.set(item.key, {element, drawn});
    }
    before.forEach(({element}) => element.remove());
  }
}

/** @type {(element: HTMLElement, item: Item, unit: number) => void} */
function paint(element, {text, face = "", look = "", badge, title, tap, x, y, z}, unit) {
  const letters = Math.max(text.replace(NOT_EMOJI, "").trim().length / 3.4, face.length / 2.2);
  Object.assign(element, {className: look, textContent: text});
  element.style.cssText = `transform:translate(${x * unit}px,${y * unit}px);z-index:${z};` +
      `--shrink:${1 / Math.max(1, letters)}`;
  const attributes = {
    "data-face": face,
    "data-badge": badge,
    "aria-label": tap && title,
    "role": tap && "button",
    "tabindex": tap && "0",
  };
  for (const [name, value] of Object.entries(attributes)) {
    if (value) element.setAttribute(name, value);
    else element.removeAttribute(name);
  }
}

/**
 * A small board of a deal before any move, with every card that it gives. Those that lie face down
 * are tinted.
 * @param {HTMLElement} felt
 * @param {Instance} instance With its cards and all its rules, as a response has it.
 */
export function drawInstance(felt, instance) {
  const table = new Table(felt, {smallest: 20, comfortable: 24, largest: 36});
  if (instance.golf) {
    table.draw(golfDrawing(golfDeal(instance), [], (card, covered) => (
      {...card, look: covered && card.faceDown ? "down" : ""})));
    return;
  }
  const {piles, hands, deck, handSize} = theGameDeal(instance);
  const named = hands.map((cards, h) => ({name: handName(h, hands.length), cards}));
  table.draw(theGameDrawing({piles, hands: named, handSize, deck}));
}
