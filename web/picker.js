// The card picker: a tap on a rank or a ten, and one on the card. A card may also be typed.

import {byId, control, make} from "./dom.js";
import {ABSENT, HIDDEN_PLACE} from "./game.js";
import {lettering, UNSEEN} from "./scene.js";

/** @import {Game, Want} from "./game.js" */

/** @type {{game: Game, want: Want} | undefined} */
let asked;
let group = -1;
/** @type {(typed: string) => void} */
let enter;

/**
 * The name of a card as a person types it, if the deck has it.
 * @type {(game: Game, typed: string) => string | undefined}
 */
export function cardNamed(game, typed) {
  const name = typed.toUpperCase().replace(/^10(?=\D)/, "T");
  return game.choices.some(({names}) => names.includes(name)) ? name : undefined;
}

function showChoices() {
  if (!asked) return;
  const {game, want} = asked;
  /** @type {(name: string) => boolean} */
  const isUsed = (name) => ![undefined, HIDDEN_PLACE].includes(game.whereIs(name, want.card));
  const cards = (game.choices[group]?.names ?? []).map((name) => {
    const {text, look} = lettering(name);
    const className = `${look} ${isUsed(name) ? "used" : ""}`;
    return make("button", {type: "button", className, onclick: () => choose(name)}, text);
  });
  const first = game.choices[0].label.includes("–") ? "its range" : "its rank";
  byId("cards").replaceChildren(...cards.length > 0 ? cards : [`First tap ${first} above.`]);
  [...byId("groups").children].forEach((button, g) => {
    button.ariaPressed = String(g === group);
    button.classList.toggle("used", game.choices[g].names.every(isUsed));
  });
}

/** @param {string} name */
function choose(name) {
  if (byId("cards").contains(document.activeElement)) {
    /** @type {HTMLElement} */ (byId("groups").children[group]).focus();
  }
  group = -1;
  showChoices();
  enter(name);
}

/** @type {(game: Game, want?: Want) => void} */
export function showPicker(game, want) {
  const labels = game.choices.map(({label}) => label);
  if (byId("groups").textContent !== labels.join("")) {
    group = -1;
    byId("groups").replaceChildren(...labels.map((label, g) => {
      const onclick = () => {
        group = g;
        showChoices();
      };
      return make("button", {type: "button", onclick}, label);
    }));
  }
  asked = want && {game, want};
  byId("picker").hidden = !want;
  if (!want) return;
  const numbers = game.mayEndTurn !== undefined;
  byId("picker").classList.toggle("numbers", numbers);
  byId("question").textContent = want.question;
  byId("absent").hidden = !want.mayBeAbsent;
  byId("clear").hidden = want.card.name === UNSEEN;
  control("typed").placeholder = `or type it: ${numbers ? "42" : "7h"}`;
  showChoices();
}

/** @param {(typed: string) => void} onEntry Takes a name, UNSEEN, ABSENT, or whatever was typed. */
export function preparePicker(onEntry) {
  enter = onEntry;
  const input = control("typed");
  // A word is whole after a separator, and a card with a suit as soon as it is one.
  const takeWords = () => {
    const words = input.value.split(/[\s,;]+/);
    const last = words[words.length - 1];
    const whole = asked && /\D$/.test(last) && cardNamed(asked.game, last);
    input.value = whole ? "" : words.pop() ?? "";
    words.filter(Boolean).forEach(enter);
  };
  input.oninput = takeWords;
  byId("picker").onsubmit = (event) => {
    event.preventDefault();
    input.value += " ";
    takeWords();
  };
  byId("absent").onclick = () => enter(ABSENT);
  byId("clear").onclick = () => enter(UNSEEN);
}
