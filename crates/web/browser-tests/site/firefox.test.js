// One short pass through the site in Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fragmentFor } from "../../page/js/link.js";
import { startFirefox } from "../browsers.js";
import { startHost } from "../host.js";

test("in Firefox, a link is played, drawn and solved, and every view works offline", async (t) => {
  const host = await startHost(process.env.LOYD_SITE ?? assert.fail("LOYD_SITE must name the site's folder"));
  t.after(host.stop);
  const browser = await startFirefox();
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  /** @type {unknown[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  const sees = (/** @type {string} */ selector, text = "") =>
    page.waitForFunction((at, part) => document.querySelector(at)?.textContent?.includes(part), {}, selector, text);

  await page.goto(host.url + fragmentFor("0 1 3/4 2 5/7 8 6"));
  await sees("#best", "4");
  for (const key of /** @type {const} */ (["ArrowLeft", "ArrowUp", "ArrowLeft", "ArrowUp"])) {
    await page.keyboard.press(key);
  }
  await sees("#finish-title", "Solved in 4 moves");
  const picture = await page.evaluate(async () => {
    const main = /** @type {HTMLScriptElement} */ (document.querySelector("script[type=module]"));
    const { askForPicture } = await import(new URL("api.js", main.src).href);
    return (await askForPicture({ puzzle: "klondike", format: "pdf" })).slice(0, 4).text();
  });
  assert.equal(picture, "%PDF");
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

  host.stop();
  await page.goto(`${host.url}?offline${fragmentFor("huarong-dao")}`);
  await sees("#best", "81");
  for (const [view, selector, text] of [
    ["solve", "#solve-task", "81 moves"],
    ["map", "#map-facts", "25,955"],
    ["learn", "#searches", "Breadth-first"],
    ["edit", "#verdict", "goal"],
    ["gallery", "#sections", "Klondike"],
  ]) {
    await page.evaluate((fragment) => location.assign(fragment), `#${view}`);
    await sees(selector, text);
  }
  assert.deepEqual(faults, []);
});
