// Each game describes the table after any number of moves as a scene: cards, spaces and labels at
// places measured in card widths. One renderer shows scenes, and keeps an element for each key, so
// a card that moves glides to its new place.
"use strict";

const CARD_HEIGHT = 1.35;
const PITCH = 1.14;    // From one card to the next beside it.
const OVERLAP = 0.44;  // How much of a covered card shows.
const LABEL = 0.42;
const GAP = 0.25;
const SMALLEST_CARD = 28;  // Pixels.
const COMFORTABLE_CARD = 38;
const LARGEST_CARD = 64;
const SUITS = {
  C: "♣",
  D: "♦",
  H: "♥",
  S: "♠"
};

const byId = (id) => document.getElementById(id);
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const widthOf = (count, pitch = PITCH) => (count - 1) * pitch + 1;
const fitting = (width, pitch = PITCH) => Math.max(1, Math.floor((width - 1) / pitch + 1.001));

class Scene {
  items = [];
  height = 0;

  label(key, text, x, y, look = "") {
    this.items.push({key, text, x, y, z: 0, look: `label ${look}`});
  }

  space(key, x, y) {
    this.items.push({key, text: "", x, y, z: 0, look: "space"});
    this.height = Math.max(this.height, y + CARD_HEIGHT);
  }

  card(card, x, y, z, look, step) {
    if (card.playedAt === step) look += " moved";
    if (card.playedAt === step + 1) look += " next";
    const text = look.includes("fanned") ? card.narrow : card.text;
    const face = card.face;
    this.items.push({key: card.key, text, face, x, y, z, look: `card ${card.look} ${look}`});
    this.height = Math.max(this.height, y + CARD_HEIGHT);
  }

  // As many of the cards as fit on one line, the first at the left.
  fan(cards, x, y, width, step) {
    const longest =
        Math.max(1, ...cards.slice(0, 200).map((card) => card.narrow.split("\n")[0].length));
    const pitch = Math.min(PITCH, 0.12 + 0.22 * Math.max(2, longest));
    cards.slice(0, fitting(width, pitch)).forEach((card, i) => {
      this.card(card, x + i * pitch, y, 1 + i, "waiting fanned", step);
    });
  }
}

// ---- Golf

function golfCard(name, key) {
  const rank = name.slice(0, -1).replace("T", "10");
  const face = SUITS[name.at(-1)] + "\uFE0E";  // Not the emoji.
  const look = "DH".includes(name.at(-1)) ? "red" : "";
  return {key, text: rank + face, narrow: `${rank}\n${face}`, face, look, playedAt: Infinity};
}

// Exposed slots make the bottom row. Any other lies in the row above all that cover it, and as near
// their middle as its neighbours allow.
function arrangeSlots(slots) {
  const places = slots.map((slot) => ({waiting: slot.coveredBy.length, covers: [], x: 0}));
  slots.forEach((slot, s) => slot.coveredBy.forEach((number) => places[number - 1].covers.push(s)));
  const rows = [];
  for (let row = [...slots.keys()].filter((s) => places[s].waiting === 0); row.length > 0;) {
    for (const s of row) {
      for (const number of slots[s].coveredBy) {
        places[s].x += places[number - 1].x / slots[s].coveredBy.length;
      }
    }
    row.sort((a, b) => places[a].x - places[b].x || a - b);
    row.forEach((s, i) => {
      if (i > 0) places[s].x = Math.max(places[s].x, places[row[i - 1]].x + 1.06);
    });
    rows.push(row);
    row = row.flatMap((s) => places[s].covers.filter((lower) => --places[lower].waiting === 0));
  }
  rows.reverse().forEach((row, depth) => row.forEach((s) => (places[s].row = depth)));
  return places;
}

class Golf {
  constructor(deal) {
    this.cards = [];
    const card = (name) =>
        name && this.cards[this.cards.push(golfCard(name, this.cards.length)) - 1];
    this.columns = deal.columns.map((column) => column.map(card));
    this.slots = deal.slots.map((slot) => ({card: card(slot.card), coveredBy: slot.coveredBy}));
    this.tableau = [...this.cards];
    this.stock = deal.stock.map(card);
    this.foundation = card(deal.foundation);
    this.places = arrangeSlots(this.slots);
    this.slotsWidth = this.places.reduce((most, place) => Math.max(most, place.x + 1), 0);
    this.leastWidth = Math.max(this.slotsWidth, widthOf(5));
    this.bestWidth = Math.max(this.slotsWidth, widthOf(Math.max(7, this.columns.length)));

    const piles = [[...this.stock].reverse()];
    for (const column of this.columns) piles.push([...column]);
    for (const slot of this.slots) piles.push([slot.card]);
    const place = this.slots.length > 0 ? "slot" : "column";
    this.moves = deal.moves.map((from, i) => {
      const moved = piles[from].pop();
      moved.playedAt = i + 1;
      const caption = from ? `${moved.text} from ${place} ${from}` : `draw ${moved.text}`;
      return {card: moved, text: moved.text, caption, look: from ? "" : "draw", startsGroup: !from};
    });
  }

  cardsLeft(step) {
    return this.tableau.filter((card) => card.playedAt > step).length;
  }

  scene(step, width) {
    const scene = new Scene();
    const stock = this.stock.filter((card) => card.playedAt > step);
    const stockX = 1.9;
    scene.label("foundation", "Foundation", 0, 0);
    scene.space("foundation space", 0, LABEL);
    const played =
        [this.foundation, ...this.moves.slice(Math.max(0, step - 3), step).map((m) => m.card)];
    played.forEach((card, i) => card && scene.card(card, 0, LABEL, 100000 + i, "", step));
    if (this.stock.length > 0) scene.label("stock", `Stock: ${stock.length}`, stockX + 0.2, 0);
    scene.fan(stock, stockX + 0.2, LABEL, width - stockX - 0.2, step);
    const top = scene.height + GAP;
    if (this.slots.length > 0) {
      this.drawSlots(scene, step, (width - this.slotsWidth) / 2, top);
    } else {
      this.drawColumns(scene, step, width, top);
    }
    return scene;
  }

  drawSlots(scene, step, left, top) {
    const present = (slot) => slot.card && slot.card.playedAt > step;
    this.slots.forEach((slot, s) => {
      const {x, row} = this.places[s];
      const y = top + row * 0.62;
      scene.height = Math.max(scene.height, y + CARD_HEIGHT);
      const covered = slot.coveredBy.some((number) => present(this.slots[number - 1]));
      if (present(slot))
        scene.card(slot.card, left + x, y, 1 + row, covered ? "waiting" : "", step);
    });
  }

  drawColumns(scene, step, width, top) {
    const count = this.columns.length;
    const across = Math.ceil(count / Math.ceil(count / fitting(width)));
    const left = (width - widthOf(across)) / 2;
    this.columns.forEach((column, c) => {
      if (c > 0 && c % across === 0) top = scene.height + GAP;
      const x = left + (c % across) * PITCH;
      const y = top + LABEL;
      scene.label(`column ${c}`, c + 1, x + 0.06, top);
      scene.space(`column space ${c}`, x, y);
      scene.height = Math.max(scene.height, y + (column.length - 1) * OVERLAP + CARD_HEIGHT);
      column.filter((card) => card.playedAt > step).forEach((card, i, rest) => {
        scene.card(card, x, y + i * OVERLAP, 1 + i, i < rest.length - 1 ? "waiting" : "", step);
      });
    });
  }
}

// ---- The Game

const PILE_MARKS = {
  up: "↑",
  down: "↓",
  graph: ""
};
const PILE_CARDS_SHOWN = 3;

/**
 * A card of The Game.
 * @param {number} value Its number, which also names its element.
 * @param {number} playedAt The move that puts it on a pile; -1 if it lies there from the start.
 * @returns {object}
 */
function numberCard(value, playedAt) {
  const text = String(value);
  return {key: value, value, text, narrow: text, face: text, look: "", playedAt};
}

class TheGame {
  constructor(deal) {
    this.cards = deal.deck.map((value, i) => {
      const [drawnAt, player] = deal.draws[i] ?? [Infinity, 0];
      return {...numberCard(value, Infinity), drawnAt, player};
    });
    this.piles = deal.piles.map(
        (kind, p) => ({kind, cards: deal.tops[p] ? [numberCard(deal.tops[p], -1)] : []}));
    this.players = deal.players;
    this.handSize = Math.max(1, deal.hand);
    this.leastWidth = widthOf(Math.min(8, Math.max(4, this.handSize)));
    this.bestWidth = widthOf(
        Math.max(this.players > 1 ? 2 * this.handSize + 1 : 8, this.handSize, this.piles.length));

    const byValue = new Map(this.cards.map((card) => [card.value, card]));
    this.moves = deal.moves.map(([turn, value, number], i) => {
      const card = byValue.get(value);
      const pile = this.piles[number - 1];
      const advance = value - pile.cards.at(-1)?.value;
      const jump = pile.kind === "up" ? advance < 0 : pile.kind === "down" && advance > 0;
      card.playedAt = i + 1;
      pile.cards.push(card);
      const who = this.players > 1 ? `, player ${card.player + 1}` : "";
      const caption = `${value} ${jump ? "jumps back " : ""}on pile ${number} (turn ${turn}${who})`;
      const startsGroup = turn !== deal.moves[i - 1]?.[0];
      return {card, text: `${value}→${number}`, caption, look: "", startsGroup};
    });
  }

  cardsLeft(step) {
    return this.cards.length - step;
  }

  hand(player, step) {
    const held = (card) => card.player === player && card.drawnAt <= step && card.playedAt > step;
    return this.cards.filter(held).sort((a, b) => a.value - b.value);
  }

  scene(step, width) {
    const scene = new Scene();
    this.drawPiles(scene, step, width);
    this.drawHands(scene, step, width);
    const deck = this.cards.filter((card) => card.drawnAt > step);
    const top = scene.height + GAP;
    scene.label("deck", `Deck: ${deck.length}`, 0, top);
    scene.space("deck space", 0, top + LABEL);
    scene.fan(deck, 0, top + LABEL, width, step);
    return scene;
  }

  drawPiles(scene, step, width) {
    const pitch = 1.75;
    const across = Math.min(this.piles.length, fitting(width - 0.4, pitch));
    const left = (width - widthOf(across, pitch)) / 2;
    const rowHeight = LABEL + (PILE_CARDS_SHOWN - 1) * OVERLAP + CARD_HEIGHT;
    this.piles.forEach((pile, p) => {
      const x = left + (p % across) * pitch;
      const top = Math.floor(p / across) * (rowHeight + GAP);
      scene.label(`pile ${p}`, `Pile ${p + 1} ${PILE_MARKS[pile.kind]}`, x, top);
      scene.space(`pile space ${p}`, x, top + LABEL);
      scene.height = top + rowHeight;
      const shown = pile.cards.filter((card) => card.playedAt <= step).slice(-PILE_CARDS_SHOWN);
      shown.forEach((card, i) => {
        const look = i < shown.length - 1 ? "waiting" : "";
        scene.card(card, x, top + LABEL + i * OVERLAP, 100000 + i, look, step);
      });
    });
  }

  // Hands lie side by side where they fit, and a long one takes several rows.
  drawHands(scene, step, width) {
    const across = Math.min(this.handSize, fitting(width));
    const rows = Math.ceil(this.handSize / across);
    const pitch = (across + 1) * PITCH;
    const abreast = Math.min(this.players, Math.floor((width - widthOf(across)) / pitch + 1.001));
    const left = (width - widthOf(across) - (abreast - 1) * pitch) / 2;
    let top = 0;
    for (let player = 0; player < this.players; ++player) {
      if (player % abreast === 0) top = scene.height + GAP;
      const x = left + (player % abreast) * pitch;
      const active = this.players > 1 && this.moves[step]?.card.player === player;
      const name = this.players > 1 ? `Player ${player + 1}` : "Hand";
      scene.label(
          `hand ${player}`, active ? `${name} to play` : name, x, top, active ? "active" : "");
      const rowTop = (row) => top + LABEL + row * (CARD_HEIGHT + 0.12);
      this.hand(player, step).forEach((card, i) => {
        scene.card(card, x + (i % across) * PITCH, rowTop(Math.floor(i / across)), 1000, "", step);
      });
      scene.height = rowTop(rows - 1) + CARD_HEIGHT;
    }
  }
}

// ---- The table and the controls

const deal = JSON.parse(byId("deal").textContent);
const game = deal.game === "golf" ? new Golf(deal) : new TheGame(deal);
let elements = new Map();
let step = deal.start;
let timer = null;

// The size of a card in pixels, and the width of the table in cards.
function measure() {
  const pixels = byId("felt").clientWidth - 24;
  const wanted = Math.min(LARGEST_CARD, Math.max(COMFORTABLE_CARD, pixels / game.bestWidth));
  const unit = Math.max(SMALLEST_CARD, Math.min(wanted, pixels / game.leastWidth));
  return {unit, width: Math.max(game.leastWidth, pixels / unit)};
}

function drawTable() {
  const {unit, width} = measure();
  const scene = game.scene(step, width);
  const table = byId("table");
  table.style.cssText = `--unit:${unit}px;width:${width * unit}px;height:${scene.height * unit}px`;
  const kept = new Map();
  for (const item of scene.items) {
    const element = elements.get(item.key) ?? table.appendChild(document.createElement("div"));
    elements.delete(item.key);
    kept.set(item.key, element);
    const letters = Math.max(
        String(item.text).replace("\uFE0E", "").trim().length / 3.4,
        (item.face?.length ?? 0) / 2.2);
    const style = `transform:translate(${item.x * unit}px,${item.y * unit}px);z-index:${item.z};` +
        `--shrink:${1 / Math.max(1, letters)}`;
    const drawn = style + item.look + item.text;
    if (element.drawn === drawn) continue;
    Object.assign(element, {drawn, className: item.look, textContent: item.text});
    element.style.cssText = style;
    if (item.face) element.dataset.face = item.face;
  }
  elements.forEach((element) => element.remove());
  elements = kept;
}

function listMoves() {
  let group = null;
  return game.moves.map((move, i) => {
    if (!group || move.startsGroup) group = byId("moves").appendChild(document.createElement("li"));
    const button = group.appendChild(document.createElement("button"));
    Object.assign(button, {textContent: move.text, className: move.look, tabIndex: -1});
    button.onclick = () => jumpTo(i + 1);
    return button;
  });
}

const moveButtons = listMoves();
const lastStep = game.moves.length;

function show(wanted) {
  moveButtons[step - 1]?.removeAttribute("aria-current");
  step = Math.max(0, Math.min(lastStep, wanted));
  moveButtons[step - 1]?.setAttribute("aria-current", "step");
  drawTable();
  const left = game.cardsLeft(step);
  const opening = lastStep > 0 ? `The deal. ${plural(lastStep, "move")} to step through.` :
                                 "The deal. There are no moves to show.";
  byId("caption").textContent =
      step > 0 ? `Move ${step} of ${lastStep}: ${game.moves[step - 1].caption}` : opening;
  byId("left").textContent = left > 0 ? `${plural(left, "card")} left` : "Won";
  byId("slider").value = step;
  byId("first").disabled = byId("back").disabled = step === 0;
  byId("last").disabled = byId("next").disabled = step === lastStep;
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOn() {
  show(step < lastStep ? step + 1 : 0);
  if (step === lastStep) return pause();
  timer = setTimeout(playOn, Number(byId("speed").value));
  byId("play").textContent = "Pause";
}

function jumpTo(wanted) {
  pause();
  show(wanted);
}

const actions = {
  first: () => jumpTo(0),
  back: () => jumpTo(step - 1),
  play: () => (timer === null ? playOn() : pause()),
  next: () => jumpTo(step + 1),
  last: () => jumpTo(lastStep),
};
const keys = {
  Home: "first",
  ArrowLeft: "back",
  " ": "play",
  ArrowRight: "next",
  End: "last"
};

for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
byId("slider").max = lastStep;
byId("slider").oninput = (event) => jumpTo(Number(event.target.value));
byId("play").disabled = byId("slider").disabled = lastStep === 0;
addEventListener("resize", drawTable);
addEventListener("keydown", (event) => {
  const ownKey = event.target === byId("speed") ||
      (event.key === " " && event.target.closest?.("#buttons button"));
  if (!keys[event.key] || ownKey || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
});

// A link that ends in #12 opens after move 12.
show(/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : step);
drawTable();  // The first drawing may have brought in a scroll bar.
