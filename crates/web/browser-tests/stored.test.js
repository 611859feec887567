// Saved games and share links, of every version.

import assert from "node:assert/strict";
import { fixture, linkTo, scenario, TILES } from "./app.js";

/** @import { App } from "./app.js" */

/** @param {string} name */
const named = (name) => `kind: tiles\nname: ${name}\n\n0 1 3\n4 2 5\n7 8 6\n`;

/** @param {App} app */
const stored = (app) => app.page.evaluate(() => ({ ...localStorage }));

/** Leaves no room for one more character. @param {App} app */
function fillStorage(app) {
  return app.page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
      } catch {
        // Too much, so half as much is tried.
      }
    }
  });
}

/** What both fixtures hold. @param {App} app */
async function checkFixture(app) {
  await app.hasMade(1);
  await app.sees("#personal-best", "4");
  await app.page.locator('html[data-theme="dark"]').waitFor();
  await app.press("Redo");
  await app.shows("2 at r1c2");
  await app.press("Edit");
  await app.sees("#verdict", "Solvable in 1 move.");
}

scenario("version 1 of the saved games opens", async (app) => {
  await app.open("klondike");
  await app.returnWith(fixture("saved-v1.json"));
  await app.hasMade(1);
  await app.page.reload();
  await checkFixture(app);
});

scenario("version 2 of the saved games opens", async (app) => {
  const { loyd, ...records } = JSON.parse(fixture("saved-v2.json"));
  await app.open("klondike");
  await app.returnWith(JSON.stringify(loyd), records);
  await checkFixture(app);
  await app.press("Redo");
  await app.sees("#verdict", "Line 1");
  await app.choose("Tiles");
  await app.sees("#verdict", "Solvable in 31 moves.");
  await app.choose("Maze");
  await app.sees("#verdict", "Solvable in 2 moves.");
  await app.press("Play");
  await app.hasMade(2);
  await app.keys("Control+z", "Control+z", "Control+z");
  await app.hasMade(3);
  await app.shows("8 at r3c1");
});

scenario("a version 1 draft keeps the rules that it was solved under", async (app) => {
  const draft = "kind: blocks\nmetric: moves\n\nBB...C\nD..E.C\nDAAE.C\nD..E..\nF...GG\nF.HHH.\n";
  await app.visit("#edit");
  await app.returnWith(JSON.stringify({ version: 1, games: [], draft }));
  await app.sees("#verdict", "Solvable in 8 moves.");
  assert.equal(await app.page.getByLabel("Long pieces slide").inputValue(), "yes");
});

scenario("an unfinished draft that was stored as text opens as a drawing", async (app) => {
  const twice = "kind: tiles\n\n1 2 3\n4 5 5\n7 8 0\n";
  await app.visit("#edit");
  await app.returnWith(JSON.stringify({ version: 1, games: [], draft: twice }));
  await app.sees("#verdict", "Tile 5 appears twice");
  await app.board.locator(".error").nth(1).waitFor();
  await app.click("r2c3");
  await app.page.keyboard.type("6");
  await app.sees("#verdict", "Already solved");

  const drawing = "kind: jump\nname: No goal\nstart: r1c2\ndirections: rook\n\n1 2\n_ 1\n";
  await app.returnWith('{"version":2}', { "loyd/draft": { present: { drawing } } });
  await app.sees("#verdict", "Give the maze a goal");
  assert.equal(await app.text.inputValue(), drawing);
});

scenario("a damaged drawing is kept as text", async (app) => {
  await app.visit("#edit");
  for (const drawing of ["kind: blocks\n\nAAB\nAA\n...\n", { kind: "tiles", keys: {}, grid: [["1", "2"], ["0"]] }]) {
    await app.returnWith('{"version":2}', { "loyd/draft": { present: { drawing } } });
    await app.page.locator("#verdict .bad").waitFor();
    assert.equal(await app.text.inputValue(), typeof drawing === "string" ? drawing : JSON.stringify(drawing));
  }
});

scenario("version 1 is left whole while there is no room to migrate it", async (app) => {
  await app.open("klondike");
  await app.page.evaluate(
    (saved) => {
      localStorage.clear();
      sessionStorage.clear();
      localStorage.setItem("loyd", saved);
    },
    JSON.stringify(JSON.parse(fixture("saved-v1.json"))),
  );
  await fillStorage(app);
  const before = await stored(app);
  await app.page.reload();
  await app.sees("#unsaved", "storage is full");
  await app.hasMade(1);
  assert.deepEqual(await stored(app), before);
  await app.page.evaluate(() => localStorage.removeItem("filler"));
  await app.keys("Control+y", "Control+z");
  await app.page.locator("#unsaved .note").waitFor({ state: "detached" });
  await app.hasMade(1);
});

scenario("no number of new puzzles pushes a game out of the Gallery", async (app) => {
  const game = (/** @type {string} */ name, moves = ["R"]) => ({ puzzle: named(name), moves, cursor: moves.length });
  const unplayed = Array.from({ length: 6 }, (_, index) => game(`Unplayed ${index}`, []));
  const underWay = Array.from({ length: 40 }, (_, index) => game(`Game ${index}`));
  await app.open(TILES);
  await app.returnWith(JSON.stringify({ version: 1, later: true, games: [...unplayed, ...underWay] }));
  await app.sees("#play-title", "Unplayed 0");
  await app.follow(named("Newest"));
  await app.keys("ArrowLeft");
  await app.hasMade(1);
  await app.press("Gallery");
  await app.sees("#sections", "Newest");
  assert.equal(await app.page.locator(".badge", { hasText: "1 move made" }).count(), 41);
  await app.press("Show all 47");
  await app.sees("#sections", "Unplayed 5");
  await app.press("Game 39");
  await app.hasMade(1);
  assert.equal(JSON.parse((await stored(app)).loyd).later, true);
});

scenario("full storage is reported, costs no saved game, and saves again once there is room", async (app) => {
  await app.open(named("A long name that takes up more room than a few moves do"));
  await app.follow(TILES);
  await fillStorage(app);
  const before = Object.keys(await stored(app)).sort();
  await app.keys("ArrowLeft", "ArrowUp");
  await app.hasMade(2);
  await app.sees("#unsaved", /not being saved.*storage is full/);
  assert.deepEqual(Object.keys(await stored(app)).sort(), before);

  const prompt = app.page.waitForEvent("dialog");
  await app.page.evaluate(() => void setTimeout(() => location.reload()));
  assert.equal((await prompt).type(), "beforeunload");
  await (await prompt).dismiss();

  await app.press("Gallery");
  await app.page.getByRole("button", { name: "Remove A long name" }).click();
  await app.page.locator("#unsaved .note").waitFor({ state: "detached" });
  await app.page.reload();
  await app.sees("#sections", "2 moves made");
});

scenario("blocked storage is reported, and the page still plays", async (app) => {
  const tab = await app.newTab(`./${linkTo(TILES)}`, () => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  await tab.sees("#unsaved", /not being saved.*does not let/);
  await tab.hasMade(0);
  await tab.keys("ArrowLeft");
  await tab.press("Gallery");
  await tab.sees("#sections", "1 move made");
});

scenario("saved games of a newer version are left alone, and damaged ones are passed over", async (app) => {
  const reloadWith = async (/** @type {string} */ saved) => {
    await app.returnWith(saved);
    await app.sees("#play-title", "Huarong Dao");
  };
  await app.open(TILES);
  for (const damaged of ["{", '{"version":1,"games":[null,{"puzzle":"","moves":[],"cursor":0}]}']) {
    await reloadWith(damaged);
  }
  await reloadWith('{"version":3}');
  await app.sees("#unsaved", "newer loyd");
  await app.click("r5c1");
  await app.click("r5c2");
  await app.hasMade(1);
  assert.deepEqual(await stored(app), { loyd: '{"version":3}' });
});

scenario("saved moves that cannot be played are set aside, not overwritten", async (app) => {
  await app.open(TILES);
  await app.returnWith(JSON.stringify({ version: 1, games: [{ puzzle: named("Odd"), moves: ["U", "U"], cursor: 2 }] }));
  await app.hasMade(0);
  await app.keys("ArrowLeft");
  await app.hasMade(1);
  assert.match(Object.values(await stored(app)).join(), /\["U","U"\]/);
});

for (const version of [1, 2]) {
  scenario(`version ${version} of a share link opens`, async (app) => {
    await app.visit(new URL(fixture(`link-v${version}.txt`)).hash);
    await app.sees("#play-title", "横刀立马?");
    await app.sees("#best", "81");
    assert.equal(await app.page.locator("#toast").textContent(), "");
  });
}

scenario("a link that is cut short is refused, or flagged if it has no checksum", async (app) => {
  const maze = "kind: jump\nstart: r1c1\ngoal: r1c3\ndirections: rook\n\n1 1 1\n1 1 1\n1 1 1\n";
  await app.open(maze);
  await app.press("Share");
  const { hash } = new URL(await app.page.getByLabel("A link that holds").inputValue());
  await app.visit(hash.slice(0, -8));
  await app.sees("#toast", "part of it may be missing");
  await app.sees("#sections", "Huarong Dao");
  await app.visit(linkTo(maze.slice(0, -7)));
  await app.sees("#toast", "may have been cut short");
});
