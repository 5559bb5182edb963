// Steps through a play order. The table is drawn by web/table.js, which comes before this.

const byId = (id) => document.getElementById(id);
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

// Marks the card that has just moved, and the one that moves next.
function marked(card, step) {
  return {...card, look: {[step]: "moved", [step + 1]: "next"}[card.playedAt]};
}

class Golf {
  constructor({instance, moves}) {
    this.deal = golfDeal(instance);
    const {columns, slots, stock} = this.deal;
    const piles = [[...stock].reverse()];
    for (const column of columns) piles.push([...column.cards]);
    for (const slot of slots) piles.push([slot.card]);
    const place = slots.length > 0 ? "slot" : "column";
    this.moves = moves.map((from, i) => {
      const card = piles[from].pop();
      card.playedAt = i + 1;
      const text = lettering(card.name).text;
      const caption = from ? `${text} from ${place} ${from}` : `draw ${text}`;
      return {card, text, caption, look: from ? "" : "draw", startsGroup: !from};
    });
  }

  played(step) {
    return this.moves.slice(0, step).map((move) => move.card);
  }

  cardsLeft(step) {
    return tableauOf(this.deal, new Set(this.played(step))).length;
  }

  drawing(step) {
    return golfDrawing(this.deal, this.played(step), (card) => marked(card, step));
  }
}

/**
 * A card of The Game.
 * @param {number} value Its number, which also names its element.
 * @param {number} playedAt The move that puts it on a pile; -1 if it lies there from the start.
 * @returns {object}
 */
function numberCard(value, playedAt) {
  return {key: value, value, name: String(value), playedAt};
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

    const byValue = new Map(this.cards.map((card) => [card.value, card]));
    this.moves = deal.moves.map(([turn, value, number], i) => {
      const card = byValue.get(value);
      const pile = this.piles[number - 1];
      const advance = value - pile.cards.at(-1)?.value;
      const jump = {PILE_KIND_ASCENDING: advance < 0, PILE_KIND_DESCENDING: advance > 0}[pile.kind];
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

  drawing(step) {
    const mark = (cards) => cards.map((card) => marked(card, step));
    const piles = this.piles.map(
        ({kind, cards}) => ({kind, cards: mark(cards.filter((card) => card.playedAt <= step))}));
    const hands = Array.from({length: this.players}, (_, player) => {
      const active = this.players > 1 && this.moves[step]?.card.player === player;
      const name = handName(player, this.players) + (active ? " to play" : "");
      return {name, active, cards: mark(this.hand(player, step))};
    });
    const deck = this.cards.filter((card) => card.drawnAt > step);
    return theGameDrawing({piles, hands, handSize: this.handSize, deck});
  }
}

// ---- The controls

const deal = JSON.parse(byId("deal").textContent);
const game = deal.game === "golf" ? new Golf(deal) : new TheGame(deal);
const table = new Table(byId("felt"));
let step = deal.start;
let timer = null;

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
  table.draw(game.drawing(step));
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
addEventListener("keydown", (event) => {
  const ownKey = event.target === byId("speed") ||
      (event.key === " " && event.target.closest?.("#buttons button"));
  if (!keys[event.key] || ownKey || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
});

// A link that ends in #12 opens after move 12.
show(/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : step);
table.draw();  // The first drawing may have brought in a scroll bar.
