// Playing by keyboard.

import {byId, control} from "./dom.js";
import {DRAW} from "./golf_game.js";

/** @import {Session} from "./session.js" */
/** @import {Act} from "./view.js" */

/** @type {Record<string, string>} */
const BUTTONS = {u: "undo", r: "redo", e: "end", a: "follow"};
/** @type {Record<string, number>} */
const STEPS = {ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1};

/** @param {number} step */
function focusNeighbour(step) {
  const buttons = /** @type {HTMLElement[]} */ ([...byId("felt").querySelectorAll("[role]")]);
  buttons.sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x);
  const at = buttons.findIndex((button) => button === document.activeElement);
  buttons.at((at < 0 && step < 0 ? -1 : at + step) % buttons.length)?.focus();
}

/**
 * @param {KeyboardEvent} event
 * @param {Session} session
 * @param {Act} act
 */
export function takeKey(event, session, act) {
  const target = /** @type {HTMLElement} */ (event.target);
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  // Elsewhere, up and down scroll the page, and all arrows choose among radio buttons.
  const steers =
      byId("felt").contains(target) || (/Left|Right/.test(key) && !target.matches("input"));
  // No card's name begins with U, R or E, so those keys work between typed cards.
  if (target === byId("typed") && control("typed").value !== "") return;
  if (session.want && /^\w$/.test(key) && !"ure".includes(key)) return byId("typed").focus();
  if (BUTTONS[key]) {
    if (!byId(BUTTONS[key]).hidden) byId(BUTTONS[key]).click();
  } else if (target === byId("typed")) {
    return;
  } else if (key === DRAW && session.deal.instance.golf) {
    act((now) => now.move(DRAW));
  } else if (/^\d$/.test(key)) {
    act((now) => {
      const move = now.game.eventOfDigit(Number(key) || 10, now.held);
      return move && now.move(move);
    });
  } else if (STEPS[key] && steers) {
    focusNeighbour(STEPS[key]);
  } else if ((key === "Enter" || key === " ") && target.role === "button") {
    target.click();
  } else {
    return;
  }
  event.preventDefault();
}
