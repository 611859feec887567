// Exporting saved games to a file, and importing them.

import assert from "node:assert/strict";
import { fixture, scenario, TILES } from "./app.js";

/** @import { App } from "./app.js" */

const GAMES = fixture("games-v1.json");

/** @param {App} app @param {string | Buffer} content */
async function importFile(app, content) {
  const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), app.press("Import games")]);
  await chooser.setFiles({ name: "<i>games.json", mimeType: "application/json", buffer: Buffer.from(content) });
}

/** @param {App} app */
async function exportFile(app) {
  const [download] = await Promise.all([app.page.waitForEvent("download"), app.press("Export games")]);
  assert.match(download.suggestedFilename(), /^loyd-games-[\d-]{10}\.json$/);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}

/** @param {App} app */
const stored = (app) => app.page.evaluate(() => ({ ...localStorage }));

scenario("version 1 of the file imports whole, and exports as it came", async (app) => {
  await app.visit("#gallery");
  await app.press("Export games");
  await app.sees("#transfer-result", "no saved games to export");
  await importFile(app, GAMES);
  await app.sees("#transfer-result", "2 games imported.2 new.");
  await app.sees("#sections .card", /Schön <b>华容道<\/b>.*Solved with help in 1 move/);
  assert.deepEqual(JSON.parse(await exportFile(app)), JSON.parse(GAMES));
  await app.follow(TILES);
  await app.hasMade(1);
  await app.sees("#personal-best", "4");
  await app.sees("#attempts-title", "1");
  await app.press("Redo");
  await app.shows("2 at r1c2");
});

scenario("an import keeps the moves and the better best of both sides, and a second changes nothing", async (app) => {
  await app.open(TILES);
  await app.keys("ArrowLeft", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowLeft", "ArrowUp");
  await app.sees("#personal-best", "6");
  await app.press("Gallery");
  await importFile(app, GAMES);
  await app.sees("#transfer-result", "1 new; 1 merged");
  await app.sees("#sections", "Your best: 4 moves");
  const [game] = JSON.parse(await exportFile(app)).games;
  const lines = [game, ...game.others].map(({ moves }) => moves.join(""));
  assert.deepEqual(lines, ["RRLDRD", "DDR", "RD"]);
  const before = await stored(app);
  await importFile(app, GAMES);
  await app.sees("#transfer-result", "2 already here");
  assert.deepEqual(await stored(app), before);
});

scenario("the game in hand goes on from where the imported one had got to", async (app) => {
  await app.open(TILES);
  await app.press("Gallery");
  await importFile(app, `\ufeff${GAMES.replaceAll("\n", "\r\n")}`);
  await app.sees("#transfer-result", "2 games imported.");
  await app.press("Play");
  await app.hasMade(1);
});

scenario("a bad file is refused with its cause, and changes nothing", async (app) => {
  await app.open(TILES);
  await app.press("Gallery");
  const before = await stored(app);
  const files = {
    "not a file of saved games": "kind: tiles\n\n1 2\n0 3\n",
    "cut short": GAMES.slice(0, -40),
    "game 2 does not say": GAMES.replace('"helped": true', '"helped": null'),
  };
  for (const [cause, content] of Object.entries(files)) {
    await importFile(app, content);
    await app.sees("#transfer-result .bad", new RegExp(`Nothing was imported from <i>games.json.*${cause}`));
  }
  assert.deepEqual(await stored(app), before);
});
