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
  await app.sees("#shelves", "Your puzzles");
});

scenario("a solution from mid-game plays, steps, scrubs and can be taken over", async (app) => {
  await app.page.emulateMedia({ reducedMotion: "no-preference" });
  const transport = app.page.locator("#solution-transport");
  await app.open("0 1 3/4 2 5/7 8 6");
  await app.keys("ArrowLeft");
  await app.hasMade(1);
  await app.press("Solve");
  await app.sees("#solve-task", "3 moves from here.");
  await app.sees("#solution-transport", "3 of 3");
  await transport.getByLabel("Step").fill("1");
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
  await app.sees("#solution-transport", /0 of \d+,\d{3}/);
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

scenario("a Klotski is entered in ten strokes and solved", async (app) => {
  const strokes = "r1c2 r2c3,r1c1 r2c1,r1c4 r2c4,r3c1 r4c1,r3c2 r3c3,r3c4 r4c4,r4c2,r4c3,r5c1,r5c4".split(",");
  await app.visit("#edit");
  for (const stroke of strokes) await app.drag(...stroke.split(" "));
  await app.sees("#verdict", /Solvable in 81 moves.*Several solutions/);
  await app.page.reload();
  await app.sees("#verdict", "81 moves");
  await app.press("Solve it");
  await app.sees("#solve-task", "81 moves.Proved shortest.");
});

scenario("a board is resized, walled and given a goal by keyboard", async (app) => {
  await app.visit("#edit");
  await app.page.getByLabel("Rows", { exact: true }).fill("2");
  await app.board.focus();
  await app.keys("Space", "Space");
  await app.choose("Goal");
  await app.board.focus();
  await app.keys("Space", "ArrowRight", "ArrowRight", "Space");
  await app.sees("#verdict", /Solvable in 1 move\..*Only one/);
  await app.choose("Wall");
  await app.drag("r1c2", "r2c2");
  await app.sees("#verdict", "Unsolvable");
  await app.press("Undo");
  await app.sees("#verdict", "Solvable in 1 move.");
});

scenario("a mistyped tile is marked on its cell until it is put right", async (app) => {
  await app.visit("#edit");
  await app.choose("Tiles");
  await app.click("r1c1");
  await app.page.keyboard.type("0 1 3 4 2 5 7 7 6 ");
  await app.sees('#verdict[aria-busy="false"] .bad', "7");
  const box = await app.board.locator(".fault").boundingBox();
  const [x, y] = await app.pixel("r3c2");
  assert.ok(box && Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) < 5);
  await app.click("r3c2");
  await app.page.keyboard.type("8");
  await app.sees("#verdict", "Solvable in 4 moves");
  assert.equal(await app.board.locator(".fault").count(), 0);
});

scenario("pasted text becomes a drawing, or an error with its line", async (app) => {
  await app.visit("#edit");
  await app.page.getByLabel("As text").fill("kind: blocks\nAAB\nAA\n...");
  await app.sees("#verdict", "Line 3");
  await app.page.getByLabel("As text").fill("1A9BF0C00");
  await app.sees("#verdict", "Solvable in 81 moves");
  await app.page.getByLabel("As text").fill("schoenbrunn");
  await app.page.getByRole("radio", { name: "Maze", checked: true }).waitFor();
  await app.choose("Start");
  await app.click("r1c3");
  assert.match(await app.page.getByLabel("As text").inputValue(), /start: r1c3/);
});

scenario("Learn ends with the counts of the real searches", async (app) => {
  await app.open("klondike");
  await app.press("Learn");
  await app.sees("#runners", "The frontier holds the start.");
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
  await app.sees("#runners", "The frontier holds the start.");
  await app.page.locator("#learn").getByLabel("Step").press("End");
  await app.sees("#runners", /5 moves, proved.*13 moves, not proved.*5 moves, proved/);
});

scenario("the map marks the game's position, and a click goes to another", async (app) => {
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

scenario(
  "every view fits a phone and names its controls, and the theme is remembered",
  async (app) => {
    const ready = { gallery: ".shelf", play: "#rules li", edit: "#verdict .note", learn: "article", map: ".board" };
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
