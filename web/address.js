// The page's address holds the whole game after its "#": the fields of the form that began it, the
// events, and how far they are played. The server keeps nothing.

import {UNSEEN} from "./scene.js";
import {call, Refusal} from "./service.js";

/** @import {Instance} from "./messages.js" */

/**
 * @typedef {object} Address
 * @property {Record<string, string>} source The fields of the form.
 * @property {string[]} events With those that have been undone.
 * @property {number} at How many of them count.
 * @property {string} mode "advice", "known" or "plain".
 */

/**
 * @typedef {object} Deal
 * @property {Instance} instance With its cards and all its rules.
 * @property {string} title
 * @property {string[]} notes
 */

/** @type {(hash: string) => Address} */
export function readAddress(hash) {
  const {moves = "", undone = "", mode = "", ...source} =
      Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const [done, rest] = [moves, undone].map((list) => list.split("_").filter(Boolean));
  return {source, events: [...done, ...rest], at: done.length,
    mode: ["known", "plain"].includes(mode) ? mode : "advice"};
}

/** @type {(address: Address) => string} */
export function writeAddress({source, events, at, mode}) {
  const fields = {
    ...source,
    mode: mode === "advice" ? "" : mode,
    moves: events.slice(0, at).join("_"),
    undone: events.slice(at).join("_"),
  };
  const stated = Object.entries(fields).filter(([, value]) => value !== "");
  return `#${String(new URLSearchParams(stated)).replaceAll("%7E", "~")}`;
}

/** @type {(preset: string) => string} */
export function presetTitle(preset) {
  const words = preset.replace("tripeaks", "TriPeaks").split("-");
  return words.map((word) => /^(in|a)$/.test(word) ? word : word[0].toUpperCase() + word.slice(1))
      .join(" ");
}

/** @type {(source: Record<string, string>, field: string) => number | undefined} */
function countIn(source, field) {
  if (!source[field]) return undefined;
  if (!/^\d{1,9}$/.test(source[field])) throw new Refusal(`${field}: give a whole number`);
  return Number(source[field]);
}

/**
 * The shape of a deal, with every card unseen.
 * @type {(instance: Instance) => Instance}
 */
function blank(instance) {
  const {golf, theGame} = instance;
  if (!golf) return {...instance, theGame: {deck: theGame?.deck?.map(() => 0)}};
  const {columns, slots, foundation, stock} = golf;
  return {...instance, golf: {
    columns: columns?.map((column) => ({...column, cards: column.cards?.map(() => UNSEEN)})),
    slots: slots?.map((slot) => ({...slot, card: slot.card && UNSEEN})),
    foundation: foundation && UNSEEN,
    stock: stock?.map(() => UNSEEN),
  }};
}

/**
 * Has the server deal or read the cards.
 * @type {(source: Record<string, string>) => Promise<Deal>}
 */
export async function loadDeal(source) {
  const {game: preset, from, deal, text, layout, tableau, stockTop, stockAt} = source;
  const [players, firstPlayer, wilds, stock] =
      ["players", "first", "wilds", "stock"].map((field) => countIn(source, field));
  const cards = from === "text" ? {text: text ?? "", order: {tableau, stockTop, stockAt}} :
    {deal: from === "table" ? "1" : deal ?? ""};
  const asked = {
    preset,
    ...cards,
    layout: layout || stock !== undefined ? {text: layout, stock} : undefined,
    theGameRules: players || firstPlayer ? {players, firstPlayer} : undefined,
    golfRules: wilds === undefined ? undefined : {wilds},
  };
  const {instance, rules} = await call("Verify", {instance: asked, withInstance: true});
  if (instance.golf?.slots?.every((slot) => !slot.card)) {
    throw new Refusal("there is no card in this deal. To have a layout filled, choose \"Play a " +
        "deal\" or \"Copy a game\", and then \"Your own layout\"");
  }
  const which = {text: "your deal", table: "copied"}[from] ?? `deal ${deal}`;
  return {
    instance: from === "table" ? blank(instance) : instance,
    title: `${layout ? "Your layout" : presetTitle(instance.preset ?? "")}, ${which}`,
    notes: rules.notes ?? [],
  };
}
