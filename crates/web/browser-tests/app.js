// The page in the system's Chromium, and the things that a user does to it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { startChromium } from "./browsers.js";
import { startHost } from "./host.js";
import { startServer } from "./server.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

/** Generous, because it is only ever used up by a test that fails. */
const TIMEOUT_MS = 45_000;

/** The width of a board's rim, in cells. */
const RIM = 0.2;

/** @type {BrowserContextOptions} */
const DESKTOP = { viewport: { width: 1024, height: 680 } };

/** @type {BrowserContextOptions} */
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

export const TILES = "0 1 3/4 2 5/7 8 6";

/** @param {string} name */
export const fixture = (name) => readFileSync(new URL(`../tests/fixtures/${name}`, import.meta.url), "utf8");

/** A version 1 link, which needs no checksum. @param {string} puzzle */
export const linkTo = (puzzle) => `#share/1/${Buffer.from(puzzle).toString("base64url")}`;

/** The folder of the static site, if the tests are to run against that and not `loyd serve`. */
export const SITE = process.env.LOYD_SITE;

const server = await (SITE ? startHost(SITE) : startServer());
export const browser = await startChromium();
after(async () => {
  await browser.close();
  server.stop();
});

/** Starting a browser window costs more than most tests do, so each device has one. @type {Map<object, App>} */
const windows = new Map();
/** @type {string[]} */
const faults = [];

/** @param {BrowserContextOptions} device */
async function openWindow(device) {
  const context = await browser.newContext({ baseURL: server.url, colorScheme: "light", ...device });
  context.setDefaultTimeout(TIMEOUT_MS);
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(String(error.error())));
  // Storage is emptied as the new page starts, when the old one can no longer write to it.
  await context.addInitScript(() => {
    if (location.search !== "?afresh") return;
    localStorage.clear();
    sessionStorage.clear();
    history.replaceState(null, "", location.pathname + location.hash);
  });
  return new App(await context.newPage());
}

/**
 * A test that also fails on any console error, which includes a request that the security policy blocks.
 * @param {string} name @param {(app: App) => Promise<void>} steps
 */
export function scenario(name, steps, device = DESKTOP) {
  test(name, async () => {
    const app = windows.get(device) ?? (await openWindow(device));
    windows.set(device, app);
    await app.page.emulateMedia({ reducedMotion: "reduce" });
    try {
      await steps(app);
    } finally {
      const otherTabs = app.page.context().pages().slice(1);
      await Promise.all(otherTabs.map((page) => page.close()));
      const isExpected = (/** @type {string} */ fault) => app.losesRequests && fault.includes("net::ERR_");
      const unexpected = faults.splice(0).filter((fault) => !isExpected(fault));
      app.losesRequests = false;
      assert.deepEqual(unexpected, []);
    }
  });
}

/** A scenario that needs HTTP, and so does not run against the site. @type {typeof scenario} */
export const serverScenario = SITE ? (name) => void test.skip(name) : scenario;

/** Runs in the page. @param {[string, object]} request */
async function askInPage([route, body]) {
  const main = /** @type {HTMLScriptElement} */ (document.querySelector("script[type=module]"));
  return (await import(new URL("api.js", main.src).href)).ask(route, body);
}

export class App {
  /** Whether the browser may log requests that get no answer. */
  losesRequests = false;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  get board() {
    return this.page.locator(".stage .board:visible");
  }

  /** Loads the page as a new user, with nothing saved. @param {string} fragment */
  async visit(fragment) {
    await this.page.goto(`./?afresh${fragment}`);
  }

  /** Loads the page as a user who has saved just this. @param {string} saved @param {Record<string, unknown>} [records] */
  async returnWith(saved, records = {}) {
    const texts = Object.entries(records).map(([key, value]) => [key, JSON.stringify(value)]);
    await this.page.evaluate(
      (entries) => {
        localStorage.clear();
        sessionStorage.clear();
        for (const [key, text] of entries) localStorage.setItem(key, text);
      },
      [["loyd", saved], ...texts],
    );
    await this.page.reload();
  }

  /** Another tab of the same window, at this address. @param {string} address @param {() => void} [setUp] Runs in it first. */
  async newTab(address, setUp) {
    const page = await this.page.context().newPage();
    await page.emulateMedia({ reducedMotion: "reduce" });
    if (setUp) await page.addInitScript(setUp);
    await page.goto(address);
    return new App(page);
  }

  /** Opens puzzle text, or a catalogue name, as a new user. @param {string} puzzle */
  async open(puzzle) {
    await this.visit(linkTo(puzzle));
    await this.page.locator('#play .board[aria-busy="false"]').waitFor();
  }

  /** Follows a link to a puzzle, and keeps what is saved. @param {string} puzzle */
  async follow(puzzle) {
    await this.page.goto("./#gallery");
    await this.page.locator("#gallery").waitFor();
    await this.page.goto(`./${linkTo(puzzle)}`);
    await this.page.locator('#play .board[aria-busy="false"]').waitFor();
  }

  /** The editor's text box, which is read-only while it waits for a drawing's text. */
  get text() {
    return this.page.getByLabel("As text").and(this.page.locator(":read-write"));
  }

  /** Runs a route through the page's own transport. @param {string} route @param {object} body */
  ask(route, body) {
    return this.page.evaluate(askInPage, /** @type {[string, object]} */ ([route, body]));
  }

  /** Waits until a piece is on these cells. @param {string} name Such as "A at r1c2". */
  async shows(name) {
    await this.board.getByLabel(name, { exact: true }).waitFor();
  }

  /** Clicks the visible button or link of this name. @param {string} name */
  async press(name) {
    const [button, link] = /** @type {const} */ (["button", "link"]).map((role) =>
      this.page.getByRole(role, { name, exact: true }),
    );
    await button.or(link).click();
  }

  /** @param {string} name */
  async choose(name) {
    await this.page.getByRole("radio", { name, exact: true }).check();
  }

  /** Waits until an element is shown with this text. @param {string} selector @param {string | RegExp} text */
  async sees(selector, text) {
    await this.page.locator(selector).filter({ hasText: text }).first().waitFor();
  }

  /** Waits until the game has this many moves, and is ready for another. @param {number} count */
  async hasMade(count) {
    await this.sees("#move-count", new RegExp(`^${count}$`));
    await this.page.locator('#play .board[aria-busy="false"]').waitFor();
  }

  /** The middle of a cell on the screen. @param {string} cell @returns {Promise<[number, number]>} */
  async pixel(cell) {
    const [row, column] = cell.slice(1).split("c").map(Number);
    const { x, y, width, columns } = await this.board.evaluate((board) => {
      board.scrollIntoView({ block: "nearest" });
      return { ...board.getBoundingClientRect().toJSON(), columns: Number(board.style.getPropertyValue("--columns")) };
    });
    const side = width / (columns + 2 * RIM);
    return [x + (column - 0.5 + RIM) * side, y + (row - 0.5 + RIM) * side];
  }

  /** @param {string} cell */
  async click(cell) {
    await this.page.mouse.click(...(await this.pixel(cell)));
  }

  /** @param {string[]} cells */
  async drag(...cells) {
    await this.page.mouse.move(...(await this.pixel(cells[0])));
    await this.page.mouse.down();
    for (const cell of cells.slice(1)) await this.page.mouse.move(...(await this.pixel(cell)));
    await this.page.mouse.up();
  }

  /** @param {string[]} keys */
  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }
}
