// No single action loses a game.

import assert from "node:assert/strict";
import { scenario, TILES } from "./app.js";

/** @import { App } from "./app.js" */

/** @typedef {{puzzle: string, keys: string[]}} FiveMoves */

/** Its map is a line, whose middle dot is six moves from the start. @type {FiveMoves} */
const CORRIDOR = {
  puzzle: "kind: blocks\nmetric: steps\n\nA............\n\ngoal:\n............A",
  keys: Array(5).fill("ArrowRight"),
};

/** @type {FiveMoves} */
const SIX_TILES = {
  puzzle: "kind: tiles\n\n0 1 3\n4 2 5\n",
  keys: ["ArrowUp", "ArrowLeft", "ArrowLeft", "ArrowDown", "ArrowRight"],
};

/** @param {App} app */
const position = (app) => app.board.locator(".piece").evaluateAll((pieces) => pieces.map((piece) => piece.ariaLabel));

/** @param {App} app */
async function playFive(app, { puzzle, keys } = SIX_TILES) {
  await app.open(puzzle);
  await app.keys(...keys);
  await app.hasMade(5);
  return position(app);
}

/** @param {App} app */
async function previewOnMap(app) {
  await app.press("Map");
  await app.sees("#map-distance", "7 moves from");
  await app.page.locator("#map-canvas").click();
  await app.sees("#map-distance", "6 moves from");
  await app.sees("#map-caption", "A preview");
}

scenario("a click on the map only previews", async (app) => {
  const before = await playFive(app, CORRIDOR);
  const saved = () => app.page.evaluate(() => ({ ...localStorage }));
  const stored = await saved();
  await previewOnMap(app);
  assert.deepEqual(await saved(), stored);
  await app.press("Back to my position");
  await app.sees("#map-caption", "Your position");
  await app.press("Play");
  await app.hasMade(5);
  assert.deepEqual(await position(app), before);
});

/** @type {Record<string, (app: App) => Promise<unknown>>} */
const REPLACEMENTS = {
  Restart: (app) => app.press("Restart"),
  "Play from here on the map": async (app) => {
    await previewOnMap(app);
    await app.press("Play from here");
  },
  "Play on from here in a solution": async (app) => {
    await app.press("Solve");
    await app.press("Next");
    await app.press("Next");
    await app.press("Play on from here");
  },
  "playing an unchanged copy": async (app) => {
    await app.press("Edit a copy");
    await app.sees("#verdict", "Solvable");
    await app.press("Play it");
  },
};

for (const [name, replace] of Object.entries(REPLACEMENTS)) {
  scenario(`Undo brings a game back after ${name} and a reload`, async (app) => {
    const before = await playFive(app, CORRIDOR);
    await replace(app);
    await app.sees("#move-count", /^(?!5$)\d+$/);
    await app.page.reload();
    await app.sees("#move-count", /^(?!5$)\d+$/);
    await app.press("Undo");
    await app.hasMade(5);
    assert.deepEqual(await position(app), before);
  });
}

scenario("a new move after Undo can be undone too, and the old moves then redone", async (app) => {
  const before = await playFive(app);
  await app.keys("Control+z", "Control+z", "Control+z", "ArrowDown");
  await app.sees("#attempts", "Other attempts (1)");
  await app.page.reload();
  await app.hasMade(3);
  await app.keys("Control+z", "Control+y", "Control+y", "Control+y");
  await app.hasMade(5);
  assert.deepEqual(await position(app), before);
});

scenario("moves that were left long ago are among the other attempts", async (app) => {
  const before = await playFive(app);
  await app.keys("Control+z", "Control+z", "Control+z", "ArrowDown", "ArrowRight", "ArrowUp", "ArrowLeft");
  await app.hasMade(6);
  await app.page.getByText("Other attempts (1)").click();
  await app.press("5 moves, as now up to move 2");
  await app.hasMade(5);
  assert.deepEqual(await position(app), before);
  await app.press("Undo");
  await app.hasMade(6);
});

scenario("undoing a restart does not make a helped game count", async (app) => {
  await app.open(TILES);
  await app.keys("ArrowLeft");
  await app.hasMade(1);
  await app.press("Hint");
  await app.press("Which piece?");
  await app.sees("#advice", "next");
  await app.press("Restart");
  await app.hasMade(0);
  await app.keys("Control+z", "ArrowUp", "ArrowLeft", "ArrowUp");
  await app.sees("#finish", "does not count");
});

scenario("a link or a card of a game under way opens it where it was left", async (app) => {
  await playFive(app);
  await app.follow(TILES);
  await app.follow(SIX_TILES.puzzle);
  await app.hasMade(5);
  await app.press("Gallery");
  await app.page.locator(".cards .card", { hasText: "5 moves made" }).getByRole("link").click();
  await app.hasMade(5);
});

scenario("a game that is removed comes back by Undo, even after a reload", async (app) => {
  await playFive(app);
  await app.press("Gallery");
  await app.press("Remove Sliding tiles");
  await app.page.getByText("Your puzzles").waitFor({ state: "detached" });
  await app.page.reload();
  await app.press("Undo");
  await app.sees("#sections", "5 moves made");
});
