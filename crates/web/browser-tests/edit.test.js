import assert from "node:assert/strict";
import { scenario, serverScenario, TILES } from "./app.js";
import { startServer } from "./server.js";

/** @import { App } from "./app.js" */

/** Rush Hour's first card in reading order, so that the red car is the fifth drawn. */
const FIRST_CARD = "r1c1 r1c2,r1c6 r3c6,r2c1 r4c1,r2c4 r4c4,r3c2 r3c3,r5c1 r6c1,r5c5 r5c6,r6c3 r6c5".split(",");

/** @param {App} app @param {string} label @param {number} value */
async function setSide(app, label, value) {
  await app.page.getByLabel(label, { exact: true }).fill(String(value));
  await app.keys("Tab");
}

/** @param {App} app */
const boardText = async (app) => (await app.text.inputValue()).split("\n\n")[1].trimEnd();

/** Pastes where the focus is. @param {App} app @param {string} text */
async function paste(app, text) {
  await app.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await app.keys("Control+v");
}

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

scenario("an Alice maze is drawn, and its stride follows the play", async (app) => {
  await app.visit("#edit");
  await app.choose("Arrows");
  await app.drag("r1c1", "r2c2");
  await app.drag("r2c2", "r3c3");
  await app.drag("r4c4", "r5c5");
  await app.choose("Red");
  await app.click("r2c2");
  await app.choose("Yellow");
  await app.click("r4c4");
  await app.sees("#verdict", "Solvable in 3 moves");
  await app.press("Play it");
  await app.hasMade(0);
  await app.click("r2c2");
  await app.sees("#progress", "Stride: 2");
});

scenario("two blocks are joined and parted", async (app) => {
  await app.visit("#edit");
  await app.drag("r1c2", "r2c3");
  for (const cell of ["r3c1", "r3c3"]) await app.click(cell);
  await app.choose("Join");
  await app.drag("r3c1", "r3c3");
  await app.sees("#edit-rules", "patches");
  assert.match(await app.text.inputValue(), /^joined: B$/m);
  await app.click("r3c1");
  await app.page.locator("#edit-rules", { hasNotText: "patches" }).getByText("One move").waitFor();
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

scenario("both copies of a mistyped tile are marked until it is put right", async (app) => {
  await app.visit("#edit");
  await app.choose("Tiles");
  await app.click("r1c1");
  await app.page.keyboard.type("0 1 3 4 2 5 7 7 6 ");
  await app.sees('#verdict[aria-busy="false"] .bad', "7");
  assert.equal(await app.board.locator(".error").count(), 2);
  for (const [index, cell] of ["r3c1", "r3c2"].entries()) {
    const [x, y] = await app.pixel(cell);
    const box = await app.board.locator(".error").nth(index).boundingBox();
    assert.ok(box && Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) < 5, cell);
  }
  await app.click("r3c2");
  await app.page.keyboard.type("8");
  await app.sees("#verdict", "Solvable in 4 moves");
  assert.equal(await app.board.locator(".error").count(), 0);
});

scenario("pasted text becomes a drawing, or an error with its line", async (app) => {
  await app.visit("#edit");
  await app.text.fill("kind: blocks\nAAB\nAA\n...");
  await app.sees("#verdict", "Line 3");
  await app.text.fill("1A9BF0C00");
  await app.sees("#verdict", "Solvable in 81 moves");
  await app.text.fill("schoenbrunn");
  await app.page.getByRole("radio", { name: "Maze", checked: true }).waitFor();
  await app.choose("Start");
  await app.click("r1c3");
  assert.match(await app.text.inputValue(), /start: r1c3/);
});

scenario("a Rush Hour card drawn in reading order takes 8 moves", async (app) => {
  await app.visit("#edit");
  await app.press("Rush Hour");
  for (const stroke of FIRST_CARD) await app.drag(...stroke.split(" "));
  assert.equal(await boardText(app), "AA...B\nC..D.B\nCEED.B\nC..D..\nF...GG\nF.HHH.");
  await app.sees('#verdict[aria-busy="false"]', "Solvable in 8 moves.");
  await app.sees("#edit-rules", /Move E to r3c5-r3c6\..*straight line.*only along its length/);
  assert.equal(await app.page.getByLabel("Long pieces slide").inputValue(), "yes");
  await app.press("Solve it");
  await app.sees("#solve-task", "8 moves.Proved shortest.");
});

scenario("a card drawn with no preset gets no guessed goal or rails, and keeps its cars for one", async (app) => {
  await app.visit("#edit");
  await setSide(app, "Rows", 6);
  await setSide(app, "Columns", 6);
  for (const stroke of FIRST_CARD) await app.drag(...stroke.split(" "));
  await app.sees("#verdict", /give one a goal.*press Rush Hour/);
  assert.equal(await app.page.locator("#edit-solve").getAttribute("aria-disabled"), "true");
  await app.choose("Goal");
  await app.drag("r3c2", "r3c5");
  await app.sees("#verdict", "Solvable in 4 moves.");
  await app.sees("#edit-rules", "round corners too");
  assert.equal(await app.page.getByLabel("Long pieces slide").inputValue(), "no");
  await app.press("Rush Hour");
  await app.sees("#verdict", "Solvable in 8 moves.");
});

scenario("the red car keeps its goal when it is drawn again, and is the one nearest the exit", async (app) => {
  await app.visit("#edit");
  await app.press("Rush Hour");
  await app.drag("r3c2", "r3c3");
  await app.drag("r3c1", "r3c2");
  await app.sees('#verdict[aria-busy="false"]', "Solvable in 1 move.");
  await app.drag("r3c3", "r3c5");
  await app.sees("#edit-rules", "Move B to r3c4-r3c6.");
});

scenario("pasted text shows the rails that it is solved under", async (app) => {
  await app.visit("#edit");
  await app.text.fill("GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo");
  await app.sees("#verdict", "Solvable in 51 moves.");
  assert.equal(await app.page.getByLabel("Long pieces slide").inputValue(), "yes");
  await app.sees("#edit-rules", "only along its length");
});

scenario("a tap on an assumed goal, or on its piece, removes it for good", async (app) => {
  for (const cell of ["r1c2", "r5c3"]) {
    await app.visit("#edit");
    await app.drag("r1c2", "r2c3");
    await app.sees("#verdict", "Solvable in 1 move.");
    await app.choose("Goal");
    await app.click(cell);
    await app.choose("Block");
    await app.click("r3c1");
    await app.sees("#verdict", "give one a goal");
    assert.equal(await app.board.locator(".goal-outline").count(), 0);
  }
  await app.text.fill("kind: jump\n\n1 1\n1 1");
  await app.sees("#edit-rules", "land exactly on r2c2");
  await app.choose("Goal");
  await app.click("r2c2");
  await app.sees("#verdict", "Give the maze a goal");
});

scenario("a tiles goal may leave squares open, and count slides", async (app) => {
  await app.visit("#edit");
  await app.choose("Tiles");
  await app.choose("Swap");
  await app.drag("r3c1", "r3c2");
  await app.sees("#verdict", /Unsolvable/);
  await app.choose("Any tile");
  await app.drag("r3c1", "r3c3");
  await app.sees("#edit-rules", "The others may end anywhere");
  await app.page.getByLabel("One move is").selectOption("slides");
  await app.sees("#edit-rules", "with any tiles between");
});

scenario("a single row of tiles is not folded into a square", async (app) => {
  await app.visit("#edit");
  await app.choose("Tiles");
  await setSide(app, "Rows", 1);
  await setSide(app, "Columns", 4);
  await app.press("Play it");
  await app.sees("#play-facts", "1 × 4");
});

/** @type {Record<string, (app: App) => Promise<unknown>>} */
const REPLACEMENTS = {
  Clear: (app) => app.press("Clear"),
  "a preset": (app) => app.press("Rush Hour"),
  "fewer rows": (app) => setSide(app, "Rows", 1),
  "another kind": (app) => app.choose("Maze"),
  "pasted text": (app) => app.text.fill("klondike"),
  "emptied text": (app) => app.text.fill(""),
  "Edit a copy": async (app) => {
    await app.press("Play");
    await app.hasMade(0);
    await app.press("Edit a copy");
    await app.sees("#verdict", "81 moves");
  },
};

for (const [name, replace] of Object.entries(REPLACEMENTS)) {
  scenario(`Undo brings a draft back after ${name} and a reload`, async (app) => {
    await app.visit("#edit");
    await app.drag("r1c2", "r2c3");
    await app.drag("r4c1", "r5c1");
    const draft = await app.text.inputValue();
    await replace(app);
    const replacement = await app.text.inputValue();
    assert.notEqual(replacement, draft);
    await app.page.reload();
    await app.press("Undo");
    assert.equal(await app.text.inputValue(), draft);
    await app.press("Redo");
    assert.equal(await app.text.inputValue(), replacement);
  });
}

scenario("each kind keeps its draft over a reload", async (app) => {
  await app.visit("#edit");
  await app.drag("r1c1", "r1c3");
  const blocks = await app.text.inputValue();
  await app.choose("Maze");
  await app.click("r2c2");
  await app.page.keyboard.type("4");
  const maze = await app.text.inputValue();
  await app.choose("Tiles");
  await app.page.reload();
  await app.choose("Blocks");
  assert.equal(await app.text.inputValue(), blocks);
  await app.choose("Maze");
  assert.equal(await app.text.inputValue(), maze);
});

scenario("text with a mistake is saved, and a run of typing is one step", async (app) => {
  await app.visit("#edit");
  await app.text.fill("1 2 3/");
  await app.page.keyboard.type("4 5 5/7 8 0");
  await app.page.reload();
  await app.sees("#verdict", "tile 5 appears twice");
  assert.equal(await app.text.inputValue(), "1 2 3/4 5 5/7 8 0");
  await app.press("Undo");
  assert.equal(await app.text.inputValue(), "1 2 3/");
});

scenario("an edit after Undo keeps what was undone", async (app) => {
  await app.visit("#edit");
  for (const cell of ["r1c1", "r1c2", "r1c3"]) await app.click(cell);
  const three = await app.text.inputValue();
  await app.keys("Control+z", "Control+z");
  await app.click("r5c4");
  await app.keys("Control+z", "Control+z");
  assert.equal(await app.text.inputValue(), three);
});

scenario("a tile board keeps its numbers when its rows change", async (app) => {
  await app.visit("#edit");
  await app.text.fill("8 6 7/2 5 4/3 0 1");
  await app.sees("#verdict", "31 moves");
  await setSide(app, "Rows", 4);
  assert.equal(await boardText(app), " 8  6  7\n 2  5  4\n 3  0  1\n 9 10 11");
  await setSide(app, "Rows", 2);
  await setSide(app, "Rows", 3);
  assert.equal(await boardText(app), "8 6 7\n2 5 4\n3 0 1");
});

scenario("the maze editor's controls follow the rule of turns", async (app) => {
  await app.visit("#edit");
  await app.text.fill("kind: jump\nturns: alternate\nnext: diagonal\n\n1 1\n1 0");
  await app.sees("#verdict", "Solvable in 1 move.");
  assert.ok(await app.page.getByLabel("Jumps go").isDisabled());
  await app.page.getByLabel("Turns").selectOption("any");
  await app.sees("#verdict", "Solvable in 2 moves.");
  assert.ok(await app.page.getByLabel("Jumps go").isEnabled());
});

scenario("a goal that a new size cuts through is taken away", async (app) => {
  await app.visit("#edit");
  await app.drag("r1c2", "r2c3");
  await app.sees("#verdict", "Solvable in 1 move.");
  await setSide(app, "Rows", 4);
  await app.sees("#verdict", "give one a goal");
});

scenario("a scramble that is pasted on a tile fills the board, whatever its form or size", async (app) => {
  await app.visit("#edit");
  await app.choose("Tiles");
  const scrambles = {
    "8 6 7 2 5 4 3 0 1": "Solvable in 31 moves",
    "0,1,3\r\n4,2,5\r\n7,8,6\r\n": "Solvable in 4 moves",
    867254301: "Solvable in 31 moves",
    "1 2 3/4 5 5/7 8 0": "Tile 5 appears twice",
    "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15": "Solvable in 1 move.",
  };
  for (const [text, verdict] of Object.entries(scrambles)) {
    await app.click("r2c2");
    await paste(app, text);
    await app.sees('#verdict[aria-busy="false"]', verdict);
    await app.press("Undo");
    await app.sees("#verdict", "Already solved");
  }
  await app.click("r1c1");
  await paste(app, "2");
  await app.sees("#verdict", "Tile 2 appears twice");
});

scenario("a board that a phone's keyboard inserts, or a name that is pasted, is not one tile", async (app) => {
  await app.visit("#edit");
  await app.choose("Tiles");
  await app.click("r1c1");
  await app.page.keyboard.insertText(TILES);
  await app.sees("#verdict", "Solvable in 4 moves");
  await setSide(app, "Rows", 2);
  await app.click("r1c1");
  await paste(app, "quzzle");
  await app.page.getByRole("radio", { name: "Blocks", checked: true }).waitFor();
});

scenario("a drawing is shared from the editor once it is a puzzle", async (app) => {
  await app.visit("#edit");
  await app.sees("#verdict", "give one a goal");
  assert.equal(await app.page.locator("#edit-share").getAttribute("aria-disabled"), "true");
  await app.drag("r1c2", "r2c3");
  await app.sees("#verdict", "Solvable in 1 move.");
  await app.press("Share");
  const link = app.page.getByLabel("A link that holds");
  await link.waitFor();
  await app.visit(new URL(await link.inputValue()).hash);
  await app.shows("A at r1c2 r1c3 r2c2 r2c3");
  await app.sees("#best", /^1$/);
});

scenario("a new maze's goal keeps to the corner as it grows, and a goal that was placed stays", async (app) => {
  await app.visit("#edit");
  await app.choose("Maze");
  await setSide(app, "Rows", 7);
  await setSide(app, "Columns", 8);
  await app.sees("#edit-rules", "land exactly on r7c8");
  await app.choose("Goal");
  for (const cell of ["r7c8", "r3c3"]) await app.click(cell);
  await setSide(app, "Rows", 9);
  assert.match(await app.text.inputValue(), /goal: r3c3\n/);
});

serverScenario("text that is typed while the server is stopped is not lost to the older drawing", async (app) => {
  app.losesRequests = true;
  let server = await startServer();
  try {
    const tab = await app.newTab(`${server.url}#edit`);
    await tab.sees("#verdict", "give one a goal");
    await server.stop();
    await tab.text.fill(TILES);
    await tab.sees("#verdict", "does not answer");
    await tab.click("r4c2");
    await tab.sees("#toast", "has not been read yet");
    assert.equal(await tab.text.inputValue(), TILES);
    server = await startServer(new URL(server.url).port);
    await tab.sees("#verdict", "Solvable in 4 moves");
    await tab.click("r1c1");
    await tab.page.keyboard.type("1");
    await tab.sees("#verdict", "Tile 1 appears twice");
  } finally {
    await server.stop();
  }
});
