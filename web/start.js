// The form that begins a game.

import {presetTitle} from "./address.js";
import {byId, capital, control, make} from "./dom.js";

/** @import {Calls} from "./messages.js" */

const form = /** @type {HTMLFormElement} */ (byId("start"));
const MOST_RANDOM_DEAL = 1000000;

/** @type {Calls["Describe"][1]["presets"]} */
let presets = [];

// Shows the fields that apply. Those that do not are disabled, and so stay out of the address.
function arrange() {
  const from = String(new FormData(form).get("from"));
  const hasText = from === "text" || control("layout").value !== "";
  byId("any-game").hidden = control("any-game").disabled = !hasText;
  if (!hasText && !control("game").value) control("game").value = presets[0].name;
  const preset = presets.find(({name}) => name === control("game").value);
  byId("about").textContent = preset ? `${capital(preset.description)}.` : "";
  const family = preset?.rules.game ?? "GAME_GOLF";
  for (const part of form.querySelectorAll("fieldset")) {
    const {from: sources = from, game = family} = part.dataset;
    part.hidden = part.disabled = !sources.includes(from) || game !== family;
  }
  const players = Number(control("players").value);
  byId("starter").hidden = players === 1;
  form.querySelectorAll("#first option").forEach((option, i) => {
    option.toggleAttribute("disabled", i >= players);
  });
  if (Number(control("first").value) > players) control("first").value = "";
  byId("begin").textContent = {table: "Enter the cards", text: "Open"}[from] ?? "Deal";
}

function randomDeal() {
  control("deal").value = String(1 + Math.floor(Math.random() * MOST_RANDOM_DEAL));
}

/**
 * A FileReader tells UTF-16 by its mark, which File.text() does not.
 * @param {string} id The field that takes the file's text.
 */
function openFile(id) {
  const file = control(`${id}-file`).files?.[0];
  if (!file) return;
  const reader = new FileReader();
  reader.onload = () => {
    control(id).value = String(reader.result);
    control(id).dispatchEvent(new Event("change", {bubbles: true}));
  };
  reader.onerror = () => (byId("start-error").textContent = `${file.name} cannot be read.`);
  reader.readAsText(file);
}

/**
 * @param {typeof presets} offered
 * @param {(source: Record<string, string>) => void} begin
 */
export function prepareStart(offered, begin) {
  presets = offered;
  byId("game").append(...presets.map(({name}) => make("option", {value: name}, presetTitle(name))));
  byId("random").onclick = randomDeal;
  for (const id of ["text", "layout"]) byId(`${id}-file`).onchange = () => openFile(id);
  form.onchange = (event) => {
    // A deal or a layout says its own game, unless the player then names one.
    const {name, value} = /** @type {HTMLInputElement} */ (event.target);
    if (name === "layout" || (name === "from" && value === "text")) control("game").value = "";
    byId("start-error").textContent = "";
    arrange();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
    const source = Object.fromEntries(fields.filter(([, value]) => value !== ""));
    begin(source.deal ? {...source, deal: source.deal.trim()} : source);
  };
  randomDeal();
  arrange();
}
