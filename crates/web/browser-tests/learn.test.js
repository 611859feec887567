import assert from "node:assert/strict";
import { scenario, TILES } from "./app.js";

/** @import { App } from "./app.js" */

const SEARCHES = { bfs: "Breadth-first", dfs: "Depth-first", astar: "A*" };

/** @param {App} app */
const menuOf = (app) => app.page.locator("#learn-puzzle");

/** Shows a puzzle's searches at their ends. @param {App} app @param {string} label */
async function finish(app, label) {
  await app.page.locator("#comparison").waitFor();
  await menuOf(app).selectOption({ label });
  await app.sees("#searches", "The frontier holds the start.");
  await app.page.locator("#learn").getByLabel("Step").press("End");
}

/** @param {App} app @param {string} name */
async function countsOf(app, name) {
  const texts = await app.page.getByRole("article", { name }).locator("dd").allTextContents();
  const [expanded, , route] = texts.map((text) => Number(text.replaceAll(",", "")));
  return { expanded, route };
}

scenario("Learn begins on a maze that tells the searches apart, whatever is in hand", async (app) => {
  await app.open("klondike");
  await app.press("Learn");
  await app.sees("#searches", "The frontier holds the start.");
  await app.page.locator("#learn").getByLabel("Step").press("End");
  await app.sees("#searches", /5 moves, proved.*13 moves, not proved.*5 moves, proved/);
});

for (const title of ["A first maze", "Five tiles", "A small Klotski", "A small traffic jam"]) {
  scenario(`"${title}" ends with the counts of the real searches, which differ`, async (app) => {
    await app.visit("#learn");
    await finish(app, title);
    const puzzle = await menuOf(app).inputValue();
    const counts = [];
    for (const [algorithm, name] of Object.entries(SEARCHES)) {
      const { stats, length } = (await app.ask("trace", { puzzle, algorithm })).outcome;
      counts.push(await countsOf(app, name));
      assert.deepEqual(counts.at(-1), { expanded: stats.expanded, route: length }, name);
    }
    const [bfs, dfs, astar] = counts;
    assert.equal(astar.route, (await app.ask("solve", { puzzle })).length);
    assert.ok(astar.expanded < bfs.expanded && astar.route === bfs.route && dfs.route > bfs.route);
  });
}

scenario("a search that outlasts its record says so", async (app) => {
  await app.visit("#learn");
  await finish(app, "Eight tiles");
  await app.sees("#searches", /7 moves, proved.*the record stops here.*7 moves, proved/);
});

scenario("a tie is explained", async (app) => {
  await app.visit("#learn");
  await app.page.locator("#comparison").waitFor();
  await menuOf(app).selectOption(
    await menuOf(app).locator("option", { hasText: "Klondike" }).first().getAttribute("value"),
  );
  await app.sees("#learn-task", "The three searches tie");
});

scenario("a search of the tiles in hand ends on the solved board, and the choice is remembered", async (app) => {
  await app.open(`name: <b>Mine</b>\n${TILES}`);
  await app.press("Learn");
  await finish(app, "<b>Mine</b>");
  const places = await app.page.getByRole("article", { name: "A*" }).locator(".piece").evaluateAll(readingOrder);
  assert.equal(places, "12345678");
  await app.follow("klondike");
  await app.press("Learn");
  await app.page.reload();
  await app.page.locator("#sliding-legend").waitFor();
  assert.equal(await menuOf(app).locator("option:checked").textContent(), "<b>Mine</b>");
});

scenario("the legend has every colour of a finished search", async (app) => {
  await app.visit("#learn");
  await finish(app, "A first maze");
  const styles = (/** @type {string} */ selector, /** @type {string} */ property) =>
    app.page
      .locator(selector)
      .evaluateAll((all, name) => all.map((one) => getComputedStyle(one).getPropertyValue(name)), property);
  const legend = await styles("#maze-legend .swatch", "background-color");
  const fills = await styles("#searches :is(.visited, .frontier, .route, .square.goal)", "fill");
  const lines = await styles("#searches .arrow:not(.advice)", "stroke");
  assert.equal(new Set([...fills, ...lines]).size, 5);
  for (const colour of [...fills, ...lines]) assert.ok(legend.includes(colour), colour);
});

/** Runs in the page. @param {Element[]} pieces */
function readingOrder(pieces) {
  const boxes = pieces.map((piece) => ({ label: piece.textContent, ...piece.getBoundingClientRect().toJSON() }));
  boxes.sort((one, other) => Math.round(one.y - other.y) || one.x - other.x);
  return boxes.map(({ label }) => label).join("");
}
