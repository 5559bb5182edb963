// The play page: it follows the address, runs the player's actions one at a time, and reports
// what goes wrong.

import {loadDeal, readAddress, writeAddress} from "./address.js";
import {byId, capital, control} from "./dom.js";
import {takeKey} from "./keys.js";
import {preparePicker} from "./picker.js";
import {call, Refusal, ServerGone} from "./service.js";
import {Session} from "./session.js";
import {prepareStart} from "./start.js";
import {END_TURN} from "./the_game.js";
import {show} from "./view.js";

/** @import {Address} from "./address.js" */
/** @import {Act} from "./view.js" */

const THINKING_SECONDS = 10;
const RETRY_MILLISECONDS = 2000;

/** @type {Session | undefined} */
let session;
/** @type {object | undefined} */
let options;
let queue = Promise.resolve();

function changed() {
  if (!session) return;
  show(session, act);
  const hash = writeAddress(session.address);
  if (hash !== location.hash) history.replaceState(null, "", hash);
}

/** @param {unknown} error */
function failed(error) {
  if (error instanceof ServerGone) {
    if (byId("gone").hidden) setTimeout(reconnect, RETRY_MILLISECONDS);
    byId("gone").hidden = false;
    return;
  }
  const cause = error instanceof Refusal ? error.message : `the page failed: ${error}`;
  byId(session ? "error" : "start-error").textContent = `${capital(cause)}.`;
  if (!(error instanceof Refusal)) reportError(error);
}

async function reconnect() {
  try {
    await call("Describe", {});
  } catch {
    setTimeout(reconnect, RETRY_MILLISECONDS);
    return;
  }
  byId("gone").hidden = true;
  if (session) session.think();
  else enqueue(followAddress);
}

/** @param {() => unknown} action */
function enqueue(action) {
  queue = queue.then(async () => {
    byId("error").textContent = byId("start-error").textContent = "";
    await action();
    changed();
  }).catch(failed);
}

/** @type {Act} */
function act(action) {
  enqueue(() => session && action(session));
}

/** @param {Session} [next] */
function enter(next) {
  session?.close();
  session = next;
  byId("start").hidden = Boolean(next);
  byId("game-view").hidden = byId("new").hidden = !next;
  if (next) next.goTo(next.address.at);
  else document.title = byId("title").textContent = "dealproof";
}

/** @param {Address} address */
async function open(address) {
  const deal = await loadDeal(address.source);
  const next = new Session(deal, address, {options: options ?? {}, changed, failed});
  await next.checkAddress();
  return next;
}

/** @param {Record<string, string>} source */
function begin(source) {
  enqueue(async () => {
    const next = await open({source, events: [], at: 0, mode: "advice"});
    history.pushState(null, "", writeAddress(next.address));
    scrollTo(0, 0);
    enter(next);
  });
}

async function followAddress() {
  enter(undefined);
  byId("start").hidden = true;
  if (!options) {
    const {presets, limits} = await call("Describe", {});
    options = {timeLimitSeconds: Math.min(THINKING_SECONDS, limits.maxTimeSeconds ?? Infinity)};
    prepareStart(presets, begin);
  }
  try {
    enter(location.hash.length > 1 ? await open(readAddress(location.hash)) : undefined);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    enter(undefined);
    throw new Refusal(`the game in this address does not open: ${error.message}`, {cause: error});
  }
}

/** @type {Record<string, (now: Session) => unknown>} */
const ACTIONS = {
  "undo": (now) => now.goTo(now.address.at - 1),
  "redo": (now) => now.goTo(now.address.at + 1),
  "end": (now) => now.move(END_TURN),
  "follow": (now) => now.counsel?.recommended && now.move(now.counsel.recommended.event),
  "ask-review": (now) => {
    now.review();
    byId("review").scrollIntoView({block: "center"});
  },
  "correct": (now) => {
    now.correcting = !(now.correcting || now.target);
    now.target = undefined;
  },
};

for (const [id, action] of Object.entries(ACTIONS)) byId(id).onclick = () => act(action);
for (const mode of ["advice", "known", "plain"]) {
  control(mode).onchange = () => act((now) => {
    now.address.mode = mode;
    now.think();
  });
}
preparePicker((typed) => act((now) => now.enter(typed)));
addEventListener("keydown", (event) => session && takeKey(event, session, act));
addEventListener("hashchange", () => {
  session?.close();
  session = undefined;  // So that it does not write its own address back.
  enqueue(followAddress);
});
enqueue(followAddress);
