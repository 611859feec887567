// The page in the system's Chromium, and the things that a user does to it.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { startServer } from "./server.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

/** Generous, because it is only ever used up by a test that fails. */
const PATIENCE_MS = 45_000;

/** The width of a board's rim, in cells. */
const RIM = 0.2;

/** @type {BrowserContextOptions} */
const DESKTOP = { viewport: { width: 1024, height: 680 } };

/** @type {BrowserContextOptions} */
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return paths.find((path) => existsSync(path)) ?? assert.fail(`none of ${names.join(", ")} is on PATH`);
}

const server = await startServer();
const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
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
  context.setDefaultTimeout(PATIENCE_MS);
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(String(error.error())));
  // Storage is emptied as the new page starts, when the old one can no longer write to it.
  await context.addInitScript(() => {
    if (location.search !== "?afresh") return;
    localStorage.clear();
    history.replaceState(null, "", `/${location.hash}`);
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
    await steps(app).finally(() => assert.deepEqual(faults.splice(0), []));
  });
}

export class App {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  get board() {
    return this.page.locator(".stage .board:visible");
  }

  /** Loads the page as a new user, with nothing saved. @param {string} fragment */
  async visit(fragment) {
    await this.page.goto(`/?afresh${fragment}`);
  }

  /** Loads the page as a user who has saved this. @param {string} saved */
  async returnWith(saved) {
    await this.page.evaluate((text) => localStorage.setItem("loyd", text), saved);
    await this.page.reload();
  }

  /** Opens puzzle text, or a catalogue name, by a share link. @param {string} puzzle */
  async open(puzzle) {
    await this.visit(`#share/1/${Buffer.from(puzzle).toString("base64url")}`);
    await this.page.locator('#play .board[aria-busy="false"]').waitFor();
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
