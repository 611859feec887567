// Times the static site in Chromium beside the command on one thread, each once it is warm.
//
//   LOYD=target/release/loyd node crates/web/browser-tests/bench.js SITE_FOLDER BATCH_FILE...
//
// A batch file has one puzzle a line. The site gets them one request at a time, as the page asks.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { startChromium } from "./browsers.js";
import { startHost } from "./host.js";
import { PROGRAM } from "./server.js";

const [WARM_UPS, PAIRS] = [3, 7];

const [site, ...batches] = process.argv.slice(2);
const [host, browser] = await Promise.all([startHost(site), startChromium()]);
const cache = mkdtempSync(join(tmpdir(), "loyd-bench-"));
const page = await browser.newPage();
await page.goto(`${host.url}#edit`);

/** @param {string} batch */
function native(batch) {
  const flags = ["solve", "--batch", batch, "--threads", "1", "--memory-limit", "256M", "--json"];
  const began = performance.now();
  const { stdout } = spawnSync(PROGRAM, flags, { env: { LOYD_CACHE_DIR: cache }, maxBuffer: 2 ** 30 });
  const time = performance.now() - began;
  const lines = String(stdout).trim().split("\n");
  return { time, lengths: lines.map((line) => JSON.parse(line).length) };
}

/** Runs in the page. @param {string[]} puzzles */
async function inBrowser(puzzles) {
  const main = /** @type {HTMLScriptElement} */ (document.querySelector("script[type=module]"));
  const { ask } = await import(new URL("api.js", main.src).href);
  const began = performance.now();
  const lengths = [];
  for (const puzzle of puzzles) lengths.push((await ask("solve", { puzzle })).length);
  return { time: performance.now() - began, lengths };
}

/** @param {number[]} values */
const median = (values) => values.toSorted((first, second) => first - second)[values.length >> 1];

for (const batch of batches) {
  const puzzles = readFileSync(batch, "utf8").trim().split("\n");
  /** @type {number[][]} */
  const pairs = [];
  for (let round = 0; round < WARM_UPS + PAIRS; round++) {
    const [command, web] = [native(batch), await page.evaluate(inBrowser, puzzles)];
    assert.deepEqual(web.lengths, command.lengths);
    if (round >= WARM_UPS) pairs.push([command.time, web.time, web.time / command.time]);
  }
  const [command, web, ratio] = [0, 1, 2].map((column) => median(pairs.map((pair) => pair[column])));
  console.log(`${basename(batch)}: native ${command.toFixed(0)} ms, site ${web.toFixed(0)} ms, ${ratio.toFixed(2)}x`);
}
await browser.close();
host.stop();
rmSync(cache, { recursive: true });
