import assert from "node:assert/strict";
import { PHONE, scenario } from "./app.js";
import { HOPELESS } from "./server.js";

scenario("the gallery opens a classic, and makes a new puzzle", async (app) => {
  await app.visit("");
  await app.press("Huarong Dao");
  await app.sees("#best", "81");
  await app.press("Gallery");
  await app.page.getByLabel("Style").selectOption("rook");
  await app.page.getByLabel("Difficulty").selectOption("easy");
  await app.press("New puzzle");
  await app.sees("#play-title", "Number maze");
  await app.press("Gallery");
  await app.sees("#sections", "Your puzzles");
});

scenario("a solution from mid-game plays, steps, scrubs and can be taken over", async (app) => {
  await app.page.emulateMedia({ reducedMotion: "no-preference" });
  const playback = app.page.locator("#solution-playback");
  await app.open("0 1 3/4 2 5/7 8 6");
  await app.keys("ArrowLeft");
  await app.hasMade(1);
  await app.press("Solve");
  await app.sees("#solve-task", "3 moves from here.");
  await app.sees("#solution-playback", "3 of 3");
  await playback.getByLabel("Step").fill("1");
  await app.press("Next");
  await app.press("Previous");
  await app.press("Play on from here");
  await app.hasMade(2);
  await app.keys("ArrowLeft", "ArrowUp");
  await app.sees("#finish", "Solved in 4 moves");
});

scenario("a long solution of a large board ends on the goal's picture", async (app) => {
  const side = 32;
  // Rotating an odd number of tiles is an even permutation, so the board stays solvable.
  const tiles = Array.from({ length: side * side - 1 }, (_, index) => ((index + 300) % (side * side - 1)) + 1);
  const pictureOf = (/** @type {string} */ selector) =>
    app.page.locator(`${selector} canvas`).evaluate((/** @type {HTMLCanvasElement} */ canvas) => canvas.toDataURL());
  await app.open([...tiles, 0].join(" "));
  await app.press("Solve");
  await app.sees("#solution-playback", /0 of \d+,\d{3}/);
  const start = await pictureOf("#play-stage");
  await app.keys("End");
  assert.notEqual(await pictureOf("#play-stage"), start);
  assert.equal(await pictureOf("#play-stage"), await pictureOf("#goal-picture"));
  await app.keys("Home");
  assert.equal(await pictureOf("#play-stage"), start);
});

scenario("a long search shows progress and can be cancelled", async (app) => {
  await app.open(HOPELESS);
  await app.press("Solve");
  await app.sees("#solve-task", /depth \d+/);
  await app.press("Cancel");
  await app.sees("#solve-task", "Cancelled.");
});

scenario("Learn ends with the counts of the real searches", async (app) => {
  await app.open("klondike");
  await app.press("Learn");
  await app.sees("#searches", "The frontier holds the start.");
  await app.page.locator("#learn").getByLabel("Step").press("End");
  for (const [algorithm, name] of Object.entries({ bfs: "Breadth-first", dfs: "Depth-first", astar: "A*" })) {
    const reply = await app.page.request.post("/api/trace", { data: { puzzle: "klondike", algorithm } });
    const { stats, length } = (await reply.json()).outcome;
    const [expanded, , route] = await app.page.getByRole("article", { name }).locator("dd").allTextContents();
    assert.deepEqual([expanded, route].map(Number), [stats.expanded, length], name);
  }
});

scenario("Learn's own maze tells the three searches apart", async (app) => {
  await app.visit("#learn");
  await app.sees("#searches", "The frontier holds the start.");
  await app.page.locator("#learn").getByLabel("Step").press("End");
  await app.sees("#searches", /5 moves, proved.*13 moves, not proved.*5 moves, proved/);
});

scenario("the map marks the game's position, and play can go on from another", async (app) => {
  await app.open("huarong-dao");
  await app.press("Map");
  await app.sees("#map-facts", "25,955 positions");
  await app.sees("#map-distance", "81 moves");
  await app.press("Step closer");
  await app.sees("#map-distance", "80 moves");

  // Three states in a line, the middle one in the middle of the map.
  await app.open("kind: blocks\nmetric: steps\n\nA..\n\ngoal:\n..A");
  await app.press("Map");
  await app.sees("#map-distance", "2 moves");
  await app.press("Zoom in");
  await app.page.locator("#map-canvas").click();
  await app.sees("#map-distance", "1 move from");
  await app.press("Play from here");
  await app.page.getByRole("button", { name: "A at r1c2" }).waitFor();
});

scenario("the map of a sum maze is solved only with the right total", async (app) => {
  await app.open("kind: jump\nstart: r1c1\ngoal: r1c2\nsum: 4\n\n1 1\n1 1");
  await app.keys("ArrowRight");
  await app.hasMade(1);
  await app.press("Map");
  await app.sees("#map-distance", "no way to the goal");
  await app.press("Play");
  await app.press("Undo");
  await app.hasMade(0);
  await app.press("Map");
  for (const left of ["3 moves", "2 moves", "1 move"]) {
    await app.sees("#map-distance", left);
    await app.press("Step closer");
  }
  await app.sees("#map-distance", "This position is solved.");
  await app.press("Play from here");
  await app.sees("#finish", "Solved in 3 moves");
});

scenario(
  "every view fits a phone and names its controls, and the theme is remembered",
  async (app) => {
    const ready = { gallery: ".cards", play: "#rules li", edit: "#verdict .note", learn: "article", map: ".board" };
    await app.open("klondike");
    for (const [view, selector] of Object.entries(ready)) {
      await app.page.goto(`/#${view}`);
      await app.page.locator(`#${view} ${selector}`).first().waitFor();
      assert.equal(await app.page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport?.width, view);
      const outline = await app.page.locator("body").ariaSnapshot();
      assert.doesNotMatch(outline, /- (button|link|textbox|combobox|slider|radio|spinbutton)(:|$| \[)/m, view);
    }
    await app.press("Switch between light and dark");
    await app.page.reload();
    await app.page.locator('html[data-theme="dark"]').waitFor();
  },
  PHONE,
);
