// Where the cards of Golf lie.

import {CARD_HEIGHT, fitting, GAP, LABEL, ON_TOP, OVERLAP, PITCH, widthOf} from "./scene.js";

/** @import {Instance} from "./messages.js" */
/** @import {Card, Drawing, Place, Scene, Shown} from "./scene.js" */

/** @typedef {{cards: Card[], rows: number}} Column */
/** @typedef {Place & {card?: Card, coveredBy: number[]}} Slot */
/** @typedef {{columns: Column[], slots: Slot[], foundation?: Card, stock: Card[]}} GolfDeal */

/**
 * Exposed slots make the bottom row. Any other lies in the row above all that cover it, and as near
 * their middle as its neighbours allow.
 * @param {Slot[]} slots
 */
function arrangeSlots(slots) {
  const waiting = slots.map((slot) => slot.coveredBy.length);
  const covers = slots.map(() => /** @type {number[]} */ ([]));
  slots.forEach((slot, s) => slot.coveredBy.forEach((number) => covers[number - 1].push(s)));
  const rows = [];
  for (let row = [...slots.keys()].filter((s) => waiting[s] === 0); row.length > 0;) {
    for (const slot of row.map((s) => slots[s])) {
      for (const number of slot.coveredBy) slot.x += slots[number - 1].x / slot.coveredBy.length;
    }
    row.sort((a, b) => slots[a].x - slots[b].x || a - b);
    for (let i = 1; i < row.length; ++i) {
      slots[row[i]].x = Math.max(slots[row[i]].x, slots[row[i - 1]].x + 1.06);
    }
    rows.push(row);
    row = row.flatMap((s) => covers[s].filter((lower) => --waiting[lower] === 0));
  }
  rows.reverse().forEach((row, z) => row.forEach((s) => Object.assign(slots[s], {y: z * 0.62, z})));
}

/**
 * The cards of an instance of Golf, each with a key of its own, and its slots with their places.
 * @param {Instance} instance
 * @returns {GolfDeal}
 */
export function golfDeal({preset, golf = {}}) {
  let key = 0;
  const {columns = [], slots = [], foundation, stock = []} = golf;
  const usuallyDown = preset === "tripeaks" && !columns.some((column) => column.faceDown?.length);
  const deal = {
    columns: columns.map(({cards = [], faceDown}) => {
      const down = new Set(faceDown);
      const column =
          cards.map((name, i) => ({key: key++, name, faceDown: usuallyDown || down.has(i + 1)}));
      return {cards: column, rows: column.length};
    }),
    slots: slots.map(({card: name, coveredBy = [], faceDown = usuallyDown}) => (
      {card: name ? {key: key++, name, faceDown} : undefined, coveredBy, x: 0, y: 0, z: 0})),
    foundation: foundation ? {key: key++, name: foundation} : undefined,
    stock: stock.map((name) => ({key: key++, name})),
  };
  arrangeSlots(deal.slots);
  if (slots[0]?.x === undefined) return deal;
  const left = slots.reduce((least, {x = 0}) => Math.min(least, x), Infinity);
  const top = slots.reduce((least, {y = 0}) => Math.min(least, y), Infinity);
  slots.forEach(({x = 0, y = 0}, s) => {
    Object.assign(deal.slots[s], {x: x - left, y: (y - top) * CARD_HEIGHT});
  });
  return deal;
}

/**
 * The cards that are still in the tableau.
 * @param {GolfDeal} deal
 * @param {Set<Card | undefined>} played
 * @returns {{card: Card, place: number, covered: boolean}[]}
 */
export function tableauOf({columns, slots}, played) {
  /** @type {(card?: Card) => card is Card} */
  const present = (card) => card !== undefined && !played.has(card);
  return [
    ...columns.flatMap((column, c) => column.cards.filter(present).map(
        (card, i, rest) => ({card, place: c + 1, covered: i < rest.length - 1}))),
    ...slots.flatMap(({card, coveredBy}, s) => present(card) ?
      [{card, place: s + 1, covered: coveredBy.some((number) => present(slots[number - 1].card))}] :
      []),
  ];
}

/**
 * Golf after some cards have gone to the foundation.
 * @param {GolfDeal} deal
 * @param {Card[]} played
 * @param {(card: Card, covered: boolean) => Shown} dress
 * @returns {Drawing}
 */
export function golfDrawing(deal, played, dress) {
  const {columns, slots} = deal;
  const gone = new Set(played);
  const slotsWidth = slots.reduce((most, slot) => Math.max(most, slot.x + 1), 0);

  /**
   * Draws the columns' spaces, and returns where each begins.
   * @type {(scene: Scene, top: number) => Place[]}
   */
  const columnPlaces = (scene, top) => {
    const across = Math.ceil(columns.length / Math.ceil(columns.length / fitting(scene.width)));
    return columns.map(({rows}, c) => {
      if (c > 0 && c % across === 0) top = scene.height + GAP;
      const x = (scene.width - widthOf(across)) / 2 + (c % across) * PITCH;
      scene.label(`column ${c}`, String(c + 1), x + 0.06, top);
      scene.space(`column space ${c}`, x, top + LABEL);
      scene.height = Math.max(scene.height, top + LABEL + (rows - 1) * OVERLAP + CARD_HEIGHT);
      return {x, y: top + LABEL, z: 0};
    });
  };
  /** @type {typeof columnPlaces} */
  const slotPlaces = (scene, top) => slots.map(({x, y, z}) => {
    scene.height = Math.max(scene.height, top + y + CARD_HEIGHT);
    return {x: x + (scene.width - slotsWidth) / 2, y: top + y, z};
  });

  return {
    leastWidth: Math.max(slotsWidth, widthOf(5)),
    bestWidth: Math.max(slotsWidth, widthOf(Math.max(7, columns.length))),
    fill(scene) {
      const stock = deal.stock.filter((card) => !gone.has(card));
      const stockX = 2.3;
      scene.label("foundation", "Foundation", 0, 0);
      scene.space("foundation space", 0, LABEL);
      [deal.foundation, ...played].slice(-4).forEach((card, i) => {
        if (card) scene.card(dress(card, false), 0, LABEL, ON_TOP + i);
      });
      if (deal.stock.length > 0) scene.label("stock", `Stock: ${stock.length}`, stockX, 0);
      scene.fan(stock.slice(0, 200).map((card) => dress(card, false)), stockX, LABEL);
      const places = (slots.length > 0 ? slotPlaces : columnPlaces)(scene, scene.height + GAP);
      for (const {card, place, covered} of tableauOf(deal, gone)) {
        const at = places[place - 1];
        scene.card(dress(card, covered), at.x, at.y, ++at.z, covered ? "waiting" : "");
        at.y += OVERLAP;
      }
    },
  };
}
