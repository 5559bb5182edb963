// Starts `dealproof ui` and Chromium, and uses the page as a person would.

import assert from "node:assert/strict";
import {spawn} from "node:child_process";
import {once} from "node:events";
import {createInterface} from "node:readline";
import {after, before, test} from "node:test";
import {chromium} from "playwright-core";

const {DEALPROOF_BUILD, DEALPROOF_CHROMIUM, DEALPROOF_SCREENSHOTS} = process.env;
export const PHONE = {viewport: {width: 360, height: 700}, hasTouch: true, isMobile: true};
export const DESK = {viewport: {width: 1000, height: 570}};
const LAUNCH = {executablePath: DEALPROOF_CHROMIUM, args: ["--disable-gpu"]};
const SUITS = {C: "♣", D: "♦", H: "♥", S: "♠"};

export async function startUi(port = 0) {
  const child = spawn(`${DEALPROOF_BUILD}/dealproof`, ["ui", "--port", String(port)],
      {stdio: ["ignore", "pipe", "ignore"]});
  const ended = once(child, "exit");
  const stop = () => child.kill() && ended;
  for await (const url of createInterface(child.stdout)) return {url, stop};
  throw new Error("dealproof ui printed no address");
}

let ui;
let browser;
before(async () => (ui = await startUi()));
after(() => Promise.all([browser?.close(), ui?.stop()]));

export async function ask(method, request) {
  const response = await fetch(`${ui.url}dealproof.v1.DealproofService/${method}`, {
    method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(request)});
  assert.ok(response.ok, await response.clone().text());
  return response.json();
}

export const cardsOf = async (instance) =>
  (await ask("Verify", {instance, withInstance: true})).instance;

export async function winOf(instance) {
  const {result} = await ask("Solve", {instance, options: {workLimit: "10000000"}});
  assert.equal(result.verdict, "VERDICT_WINNABLE");
  return result.playOrder.golf ?? result.playOrder.theGame;
}

export const written = (name) => name.replace("T", "10").replace(/[CDHS]$/, (suit) => SUITS[suit]);

class Player {
  requests = [];

  constructor(page) {
    this.page = page;
    page.on("request", (request) => this.requests.push(request));
  }

  async open(hash = "", url = ui.url) {
    await this.page.goto(url + hash);
    await this.page.locator("#start:visible, #game-view:visible").waitFor();
    await this.settled();
  }

  async begin(from, fields) {
    await this.open();
    await this.page.getByLabel(from).check();
    for (const [name, value] of Object.entries(fields)) {
      const field = this.page.locator(`#start [name=${name}]`);
      const isList = await field.evaluate((element) => element.matches("select"));
      await (isList ? field.selectOption(value) : field.fill(value));
    }
    await this.does(() => this.page.click("#begin"));
  }

  // Does something that changes the game, and waits for the server's word on it.
  async does(action) {
    const before = await this.page.evaluate(() => location.hash);
    await action();
    await this.page.waitForFunction((hash) => location.hash !== hash &&
        !document.querySelector("[aria-busy=true]"), before, {polling: 5});
  }

  settled() {
    return this.page.locator("[aria-busy=true]").waitFor({state: "detached"});
  }

  // A real click, where Playwright's own would first wait for two frames.
  async click(selector) {
    const point = await this.page.locator(selector).evaluate((element) => {
      element.scrollIntoView({block: "nearest"});
      const {x, y, width} = element.getBoundingClientRect();
      return [x + width / 2, y + 10];  // All that shows of a covered card is its top.
    });
    await this.page.mouse.click(...point);
  }

  tap(title) {
    return this.click(`#felt [aria-label^="${title}"]`);
  }

  playGolf({card, place}) {
    const name = written(card).replace(/\D$/u, (suit) => card === "JK" ? suit : suit + "\uFE0E");
    return this.does(() => place ? this.click(`#felt [aria-label^="${name} in"]` +
        `[aria-label$=" ${place}"]`) : this.tap("Draw"));
  }

  async playTheGame({card, pile}) {
    await this.tap(`${card} in the hand`);
    await this.does(() => this.tap(`Pile ${pile} `));
  }

  press(id) {
    return this.does(() => this.click(`#${id}`));
  }

  async pick(name) {
    await this.click(`#groups button:text-is("${written(name).slice(0, -1)}")`);
    await this.click(`#cards button:has-text("${SUITS[name.at(-1)]}")`);
  }

  type(card) {
    return this.does(() => this.page.keyboard.type(typeof card === "number" ? `${card}\n` : card));
  }

  async text(selector) {
    return (await this.page.locator(selector).textContent()).replaceAll("\uFE0E", "");
  }

  async texts(selector) {
    const all = await this.page.locator(selector).allTextContents();
    return all.map((text) => text.replaceAll("\uFE0E", ""));
  }

  async sees(selector, pattern) {
    await this.page.locator(selector).filter({hasText: pattern}).first().waitFor();
  }

  async faces() {
    return (await this.texts("#felt .card")).filter(Boolean).sort();
  }

  async fits() {
    const overflow = await this.page.evaluate(() => [document.documentElement,
      document.getElementById("felt")].map((box) => box.scrollWidth - box.clientWidth));
    assert.deepEqual(overflow, [0, 0]);
  }

  async photograph(name) {
    if (!DEALPROOF_SCREENSHOTS) return;
    await this.page.screenshot({path: `${DEALPROOF_SCREENSHOTS}/${name}.png`});
  }
}

// Every test also fails on an error of the page, or on a request to another site.
export function playing(name, device, body) {
  test(name, async (t) => {
    browser ??= await chromium.launch(LAUNCH);
    const context = await browser.newContext({...device, reducedMotion: "reduce"});
    t.after(() => context.close());
    const errors = [];
    context.on("weberror", (error) => errors.push(error.error()));
    const player = new Player(await context.newPage());
    try {
      await body(player, t);
    } catch (error) {
      await player.photograph(`failed ${name}`);
      t.diagnostic(`${player.page.url()} ${await player.texts(".error")} ${errors}`);
      throw error;
    }
    assert.deepEqual(errors, []);
    const {origin} = new URL(player.page.url());
    assert.deepEqual(player.requests.filter((request) => !request.url().startsWith(origin)), []);
  });
}
