// Shows a session: the table, the buttons, and what the server has said.

import {byId, capital, control, make, plural} from "./dom.js";
import {showPicker} from "./picker.js";
import {UNSEEN} from "./scene.js";
import {Table} from "./table.js";

/** @import {Costly, Option} from "./counsel.js" */
/** @import {Hooks} from "./game.js" */
/** @import {Session} from "./session.js" */

/** @typedef {(action: (session: Session) => unknown) => void} Act Runs an action in its turn. */

const OPTIONS_SHOWN = 5;
const table = new Table(byId("felt"), {smallest: 26, comfortable: 32, largest: 72});

/** @type {(id: string, text?: string) => void} */
function say(id, text = "") {
  // A screen reader repeats whatever is written anew.
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @type {(session: Session, act: Act) => Hooks} */
function hooksOf(session, act) {
  const {game, counsel, mode, held, want} = session;
  const entering = session.correcting || game.wanted.length > 0;
  const options = mode === "plain" ? [] : counsel?.options ?? [];
  return {
    showsAll: mode === "known",
    held,
    mover(events, tap = () => act((now) => now.move(events[0]))) {
      if (entering || session.over) return {};
      const option = options.find(({event}) => events.includes(event));
      const look = option && option === counsel?.recommended ? "best" : "";
      return {tap, look, badge: option?.badge};
    },
    hold: (card) => act((now) => {
      now.held = now.held === card ? now.game.forced : card;
    }),
    entry(card) {
      if (!(entering || game.offered) || !game.entries.cards.has(card)) return {};
      const look = `${card.name === UNSEEN ? "blank" : ""} ${card === want?.card ? "asked" : ""}`;
      return {look, tap: () => act((now) => (now.target = card))};
    },
  };
}

/** @type {(session: Session) => {headline: string, detail?: string}} */
function statusOf({game, counsel, mode, thinking, over, correcting}) {
  const left = `${plural(game.cardsLeft, "card")} left`;
  if (game.cardsLeft === 0) return {headline: "Won!"};
  if (over) return {headline: `Game over, with ${left}`, detail: "There is no legal move."};
  if (correcting) return {headline: "Tap the card that is wrong"};
  if (mode === "plain" || !(counsel || thinking)) return {headline: left};
  return counsel ?? {headline: "Thinking…"};
}

/** @type {(session: Session, act: Act) => void} */
function showCounsel(session, act) {
  const {game, counsel, mode, held, reviewed} = session;
  const shown = mode === "plain" || session.correcting ? undefined : counsel;
  const {headline, detail} = statusOf(session);
  say("headline", headline);
  say("detail", detail);
  say("line", shown?.line);
  byId("counsel").ariaBusy = String(session.thinking);
  byId("counsel").hidden = Boolean(session.want);

  /** @param {Option} option */
  const row = (option) => {
    const className = option === shown?.recommended ? "best" : "";
    const onclick = () => act((now) => now.move(option.event));
    const button = make("button", {className, onclick},
        make("span", {}, option.text), make("span", {}, option.worth));
    button.style.setProperty("--share", `${100 * option.share}%`);
    return make("li", {}, button);
  };
  const options = (shown?.options ?? []).filter(
      ({event}) => !held || game.forced || event.startsWith(`${held.name}-`));
  byId("options").replaceChildren(...options.slice(0, OPTIONS_SHOWN).map(row));
  byId("other-options").replaceChildren(...options.slice(OPTIONS_SHOWN).map(row));
  byId("more").hidden = options.length <= OPTIONS_SHOWN;
  say("more-count", plural(options.length - OPTIONS_SHOWN, "more move"));

  /** @param {Costly} move */
  const link = ({index, text}) => make("li", {},
      make("button", {onclick: () => act((now) => now.goTo(index))}, text));
  byId("losing").replaceChildren(...shown?.losing ? [link(shown.losing)] : []);
  byId("review").hidden = !reviewed;
  say("summary", reviewed?.summary);
  byId("costly").replaceChildren(...reviewed?.costly.map(link) ?? []);
}

/** @type {(session: Session) => void} */
function showButtons(session) {
  const {game, address, counsel, mode, want, over} = session;
  const entering = session.correcting || game.wanted.length > 0;
  control("undo").disabled = address.at === 0;
  control("redo").disabled = address.at === address.events.length;
  control("end").hidden = game.mayEndTurn === undefined;
  control("end").disabled = !game.mayEndTurn || entering || over;
  control("follow").hidden = mode === "plain" || Boolean(want);
  control("follow").disabled = !counsel?.recommended || entering;
  control("correct").hidden = !game.entries.any;
  say("correct", session.correcting || session.target ? "Stop correcting" : "Correct a card");
  control("ask-review").disabled = game.moveIndexes.length === 0 || game.wanted.length > 0;
  control("known").disabled = !session.knowsAll;
  control(mode).checked = true;
  say("prompt", over || entering || want ? "" : game.prompt);
}

/** @type {(session: Session, act: Act) => void} */
export function show(session, act) {
  const focused = document.activeElement;
  document.title = `${session.deal.title} · dealproof`;
  say("title", session.deal.title);
  const notes = new Set([...session.deal.notes, ...session.counsel?.notes ?? []]);
  say("notes", [...notes].map((note) => `${capital(note)}.`).join("\n"));
  showButtons(session);
  showCounsel(session, act);
  showPicker(session.game, session.want);
  const askedBefore = byId("felt").querySelector(".asked");
  table.draw(session.game.drawing(hooksOf(session, act)));
  const asked = byId("felt").querySelector(".asked");
  if (asked !== askedBefore) asked?.scrollIntoView({block: "nearest"});
  // The focus stays on the table when its card has been played.
  if (focused !== byId("felt") && byId("felt").contains(focused) && !focused?.role) {
    byId("felt").focus({preventScroll: true});
  }
}
