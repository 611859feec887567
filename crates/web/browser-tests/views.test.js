import assert from "node:assert/strict";
import { PHONE, scenario } from "./app.js";

scenario("the gallery opens a classic, and makes a new puzzle", async (app) => {
  await app.visit("");
  await app.press("Huarong Dao");
  await app.sees("#best", "81");
  await app.press("Gallery");
  await app.page.getByLabel("Style").selectOption("rook");
  await app.page.getByLabel("Difficulty").selectOption("easy");
  await app.press("New puzzle");
  await app.sees("#play-title", /^Rook maze \d+ \(easy\)$/);
  const title = await app.page.locator("#play-title").textContent();
  await app.press("Gallery");
  await app.page.reload();
  await app.sees("#sections", "Your puzzles");
  await app.sees("#sections h3", String(title));
  assert.equal(await app.page.getByLabel("Style").inputValue(), "rook");
  assert.equal(await app.page.getByLabel("Difficulty").inputValue(), "easy");
});

scenario("the gallery opens at its top, however it is reached", async (app) => {
  const isAtTop = async () => {
    await app.sees("#sections", "Huarong Dao");
    assert.equal(await app.page.evaluate(() => scrollY), 0);
  };
  await app.visit("#gallery");
  await isAtTop();
  await app.page.locator("#sections a").last().click();
  await app.hasMade(0);
  await app.press("Gallery");
  await isAtTop();
  await app.page.reload();
  await isAtTop();
});

scenario("each theme has its colours, whether it is the system's or chosen", async (app) => {
  const colours = () =>
    app.page.evaluate(() => {
      const style = getComputedStyle(document.documentElement);
      const names = [...document.styleSheets[0].cssRules[0].cssText.matchAll(/(--[\w-]+):/g)].map((found) => found[1]);
      return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)]));
    });
  await app.visit("#gallery");
  const light = await colours();
  await app.press("Switch between light and dark");
  const dark = await colours();
  assert.ok("--paper" in light && Object.keys(light).every((name) => light[name] !== dark[name]));
  await app.press("Switch between light and dark");
  await app.page.emulateMedia({ colorScheme: "dark" });
  try {
    assert.deepEqual(await colours(), dark);
    await app.press("Switch between light and dark");
    assert.deepEqual(await colours(), light);
  } finally {
    await app.page.emulateMedia({ colorScheme: "light" });
  }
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
  "every view fits a phone, with named controls that a finger can hit, and the theme is remembered",
  async (app) => {
    const ready = {
      gallery: ".cards",
      play: "#rules li",
      solve: "#solution-steps li",
      edit: "#verdict .note",
      learn: "article",
      map: ".board",
    };
    await app.open("klondike");
    for (const [view, selector] of Object.entries(ready)) {
      await app.page.goto(`./#${view}`);
      await app.page.locator(`main > section:visible ${selector}`).first().waitFor();
      assert.equal(await app.page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport?.width, view);
      const outline = await app.page.locator("body").ariaSnapshot();
      assert.doesNotMatch(outline, /- (button|link|textbox|combobox|slider|radio|spinbutton)(:|$| \[)/m, view);
      assert.deepEqual(await app.page.evaluate(smallTargets), [], view);
    }
    await app.press("Play");
    await app.press("Share");
    assert.deepEqual(await app.page.evaluate(smallTargets), []);
    await app.press("Close");
    await app.press("Switch between light and dark");
    await app.page.reload();
    await app.page.locator('html[data-theme="dark"]').waitFor();
  },
  PHONE,
);

/** Runs in the page. A card's link covers the card, and a label stands for its box. */
function smallTargets() {
  const controls = [...document.querySelectorAll("a, button, input, select, summary, textarea, .steps li")];
  const isSmall = (/** @type {Element} */ control) => {
    const target = control.closest(".cards h3") ? control.closest(".card") : control.closest(".check, .segments label");
    const { width, height } = (target ?? control).getBoundingClientRect();
    return width > 0 && !control.closest(".board") && Math.min(width, height) < 43.5;
  };
  return controls.filter(isSmall).map((control) => control.outerHTML.slice(0, 80));
}
