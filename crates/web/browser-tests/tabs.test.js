import assert from "node:assert/strict";
import { linkTo, scenario, TILES } from "./app.js";

/** As for a tab that the browser has frozen. */
const missStorageEvents = () => addEventListener("storage", (event) => event.stopImmediatePropagation());

/** @param {import("./app.js").App} app @param {string} part Waits until the tab can read this in storage. */
const canRead = (app, part) =>
  app.page.waitForFunction((text) => Object.values(localStorage).join().includes(text), part);

scenario("two tabs on one game follow each other", async (app) => {
  await app.open(TILES);
  const other = await app.newTab("./#play");
  await other.hasMade(0);
  await other.keys("ArrowLeft", "ArrowUp");
  await app.hasMade(2);
  await app.keys("ArrowLeft");
  await other.hasMade(3);
});

scenario("Solve, a hint or a move in a stale tab keeps the newer tab's moves", async (app) => {
  await app.open(TILES);
  const stale = await app.newTab("./#play", missStorageEvents);
  await stale.hasMade(0);
  await app.keys("ArrowLeft");
  await canRead(stale, '["R"]');
  await stale.press("Hint");
  await stale.press("Which piece?");
  await canRead(app, '"helped":true');
  await app.keys("ArrowUp");
  await canRead(stale, '["R","D"]');
  await stale.press("Solve");
  await stale.sees("#solve-task", "2 moves from here.");
  await app.page.reload();
  await app.hasMade(2);
  await stale.press("Back to my game");
  await stale.hasMade(2);
  await app.keys("ArrowLeft");
  await canRead(stale, '["R","D","R"]');
  await stale.keys("ArrowUp");
  await app.sees("#finish", "Solved in 4 moves");
});

scenario("each tab keeps its own game over a reload", async (app) => {
  await app.open(TILES);
  await app.keys("ArrowLeft");
  await app.hasMade(1);
  const other = await app.newTab(`./${linkTo("klondike")}`);
  await other.hasMade(0);
  await app.page.reload();
  await app.hasMade(1);
  await app.sees("#play-title", "Sliding tiles");
});

scenario("opening Edit in an older tab shows the newer draft, and drawing there is undone to it", async (app) => {
  await app.visit("#edit");
  const stale = await app.newTab("./#gallery", missStorageEvents);
  await stale.sees("#sections", "Huarong Dao");
  await app.drag("r1c1", "r1c3");
  await canRead(stale, '"A","A","A","."');
  await stale.press("Edit");
  await stale.sees("#verdict", "give one a goal");
  assert.equal(await stale.text.inputValue(), await app.text.inputValue());

  await app.drag("r2c1", "r2c4");
  const newer = await app.text.inputValue();
  await canRead(stale, '"B","B","B","B"');
  await stale.click("r5c1");
  await app.board.locator(".piece").nth(1).waitFor();
  await canRead(app, '"B",".",".","."');
  await app.press("Undo");
  assert.equal(await app.text.inputValue(), newer);
});
