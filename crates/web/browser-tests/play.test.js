import assert from "node:assert/strict";
import { PHONE, scenario, TILES } from "./app.js";

const BLOCKS = "kind: blocks\nname: Corner\n\nAAB\nAA.\n...\n\ngoal:\n...\n.AA\n.AA";
const MAZE = "kind: jump\nstart: r1c1\ngoal: r3c3\n\n2 1 1\n1 1 0\n1 1 0";

scenario("tiles are won by the arrow keys, however fast they come", async (app) => {
  await app.open(TILES);
  await app.sees("#best", "4");
  await app.keys("ArrowLeft", "ArrowUp", "ArrowLeft", "ArrowUp");
  await app.sees("#finish", /Solved in 4 moves.*Nobody can do it in fewer.*your best yet/s);
});

scenario("in slides, a run of tiles is one move however it is made", async (app) => {
  await app.open("metric: slides\n0 2 3/1 5 6/4 7 8");
  await app.click("r3c1");
  await app.shows("1 at r1c1");
  await app.keys("ArrowLeft", "ArrowLeft");
  await app.sees("#finish", "Solved in 2 moves");
  await app.press("Undo");
  await app.shows("7 at r3c2");
  await app.hasMade(1);
});

scenario("tiles that are alike may trade places, with either gap", async (app) => {
  await app.open("kind: tiles\nA . A\nB B .\ngoal:\n? A A\n? ? ?");
  await app.drag("r1c1", "r1c2");
  await app.sees("#finish", "Solved in 1 move");
});

scenario("blocks are won by dragging round a corner", async (app) => {
  await app.open(BLOCKS);
  await app.drag("r1c1", "r2c1", "r2c2");
  await app.sees("#finish", "Solved in 1 move!");
});

scenario("a drag stops at a piece in the way", async (app) => {
  await app.open("kind: blocks\n\nA.B.\n\ngoal:\n...A");
  await app.drag("r1c1", "r1c4");
  await app.hasMade(1);
  await app.page.getByRole("button", { name: "A at r1c2" }).waitFor();
});

scenario("pushes of one block count as the metric says", async (app) => {
  for (const [metric, count] of Object.entries({ moves: 1, steps: 2 })) {
    await app.open(`metric: ${metric}\n${BLOCKS}`);
    await app.page.getByRole("button", { name: /^A at/ }).focus();
    await app.keys("ArrowDown", "ArrowRight");
    await app.sees("#finish", `Solved in ${count} move`);
  }
});

scenario(
  "touch wins a maze, may miss a small square, and moves a block",
  async (app) => {
    const tap = async (/** @type {string} */ cell) => app.page.touchscreen.tap(...(await app.pixel(cell)));
    await app.open(MAZE);
    for (const cell of ["r2c2", "r3c1", "r3c2", "r3c3"]) await tap(cell);
    await app.sees("#finish", "Solved in 3 moves");
    await app.open("klondike");
    await tap("r15c10");
    await app.page.getByRole("img", { name: "You are at r15c9" }).waitFor();
    await app.open(BLOCKS);
    for (const cell of ["r1c3", "r3c1"]) await tap(cell);
    await app.page.getByRole("button", { name: "B at r3c1" }).waitFor();
  },
  PHONE,
);

scenario("a game, its redo list and a personal best survive a reload", async (app) => {
  await app.open(TILES);
  await app.keys("ArrowLeft", "ArrowUp", "ArrowLeft", "ArrowUp");
  await app.sees("#finish", "Solved");
  await app.press("Undo");
  await app.keys("Control+z");
  await app.hasMade(2);
  await app.page.reload();
  await app.hasMade(2);
  await app.sees("#personal-best", "4");
  await app.press("Redo");
  await app.hasMade(3);
  await app.press("Restart");
  await app.hasMade(0);
});

scenario("a 32x32 board of 255 small pieces is played with small answers", async (app) => {
  const grid = (/** @type {(y: number, x: number) => boolean} */ isTaken, label = -1) => {
    const word = (y = 0, x = 0) => String.fromCodePoint(0x4e00 + (label < 0 ? 8 * y + x / 2 : label));
    const line = Array.from({ length: 32 }, (_, index) => index);
    return line.map((y) => line.map((x) => (isTaken(y, x) ? word(y, x) : ".")).join("")).join("\n");
  };
  const board = grid((y, x) => y % 2 === 0 && x % 2 === 0 && y + x < 60);
  await app.visit("#gallery");
  // Every answer is parsed by the page, whatever carried it.
  const sizes = await app.page.evaluateHandle(() => {
    const [parse, lengths] = [JSON.parse, /** @type {number[]} */ ([])];
    JSON.parse = (text) => lengths.push(text.length) && parse(text);
    return lengths;
  });
  await app.follow(`kind: blocks\n\n${board}\n\ngoal:\n${grid((y, x) => y + x === 62, 0)}`);
  await app.drag("r1c3", "r2c3", "r2c5");
  await app.shows("丁 at r2c5");
  await app.click("r1c1");
  await app.board
    .locator(".target")
    .nth(32 * 32 - 255 - 1)
    .waitFor();
  await app.keys("ArrowDown");
  await app.shows("一 at r2c1");
  await app.hasMade(2);
  await app.click("r32c32");
  await app.sees("#finish", "Solved in 2 moves");
  const largest = Math.max(...(await sizes.jsonValue()));
  assert.ok(largest > 10_000 && largest < 600_000, `${largest} characters`);
});

scenario("hints come in grades, and a shown move rules out a personal best", async (app) => {
  await app.open(TILES);
  await app.press("Hint");
  await app.sees("#advice", /^4 moves to go\.$/);
  await app.press("Which piece?");
  await app.sees("#advice", "Move tile 1 next.");
  await app.press("Which move?");
  await app.sees("#advice", "Slide tile 1 left, into the gap.");
  await app.keys("ArrowLeft", "ArrowUp", "ArrowLeft", "ArrowUp");
  await app.sees("#finish", "does not count");
  await app.sees("#personal-best", "–");
  await app.press("Play again");
  await app.press("Gallery");
  await app.sees(".badge.won", "Solved with help in 4 moves");
});

scenario("a game that an earlier release saved as finished with help looks finished", async (app) => {
  const game = { puzzle: "kind: tiles\n\n1 2\n0 3\n", moves: ["R"], cursor: 1, helped: true };
  await app.visit("#gallery");
  await app.returnWith(JSON.stringify({ version: 1, games: [game] }));
  await app.sees(".badge.won", "Solved with help in 1 move");
});

scenario("the goal and the hints are in plain words, and the exit is drawn beside the goal", async (app) => {
  const exits = { "huarong-dao": ["r5c2", "r6c3"], "rush-hour-51": ["r3c6", "r3c7"] };
  for (const [puzzle, [inside, outside]] of Object.entries(exits)) {
    await app.open(puzzle);
    await app.sees("#rules li:first-child", "Bring the red block to the exit.");
    const [from, to] = [await app.pixel(inside), await app.pixel(outside)];
    const box = (await app.board.locator(".tray-exit rect").boundingBox()) ?? assert.fail("no exit");
    const middle = [box.x + box.width / 2, box.y + box.height / 2];
    assert.ok(
      middle.every((at, axis) => from[axis] - 2 < at && at < to[axis] + 2),
      puzzle,
    );
  }
  await app.open(BLOCKS);
  await app.sees("#rules", "Bring the red block to the dashed outline.");
  assert.equal(await app.board.locator(".tray-exit").count(), 0);
  for (const name of ["Hint", "Which piece?"]) await app.press(name);
  await app.sees("#advice", "Move the big red block A next.");
  await app.press("Which move?");
  await app.sees("#advice", "Slide the big red block A down 1 square, then right 1 square.");
});

scenario("rows and columns are labelled in line with their cells", async (app) => {
  await app.open("huarong-dao");
  const [x, y] = await app.pixel("r4c2");
  const [row, column] = await Promise.all(["r4", "c2"].map((name) => app.board.getByText(name).boundingBox()));
  assert.ok(row && Math.abs(row.y + row.height / 2 - y) < 2);
  assert.ok(column && Math.abs(column.x + column.width / 2 - x) < 2);
});

scenario("the move that lost a maze is found and taken back", async (app) => {
  await app.open(MAZE);
  await app.keys("ArrowRight", "ArrowDown");
  await app.sees("#advice", "No move is possible");
  await app.press("Where did I go wrong?");
  await app.sees("#advice", /At move 2.*no solution/);
  await app.press("Go back and see a better move");
  await app.sees("#advice", "Jump 1 square left, to r1c2.");
  await app.hasMade(1);
});

scenario("a review lists each loss, and stays while they are looked at", async (app) => {
  await app.open(TILES);
  await app.keys("ArrowLeft", "ArrowUp", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowUp");
  await app.hasMade(6);
  await app.press("Review all my moves");
  await app.page.getByRole("button", { name: /^Move 3, .* cost 2 moves/ }).click();
  await app.sees("#review-result", /before move 3\. Better: .*5/);
  await app.keys("ArrowLeft");
  await app.page.locator("#review-result:empty").waitFor({ state: "attached" });
});

scenario("an arrow key goes round the squares that an arrow offers", async (app) => {
  await app.open("kind: arrows\nrule: free\n\ne w s\n_ _ G");
  await app.keys("ArrowRight", "ArrowRight");
  await app.page.locator(':focus[aria-label*="r1c3"]').waitFor();
  await app.keys("Enter", "ArrowDown");
  await app.sees("#finish", "Solved in 2 moves");
});

scenario("a share link carries the puzzle, and its name stays text", async (app) => {
  const name = "Schön <b>华容道</b> & co";
  await app.open(`name: ${name}\n${MAZE}`);
  await app.press("Share");
  const link = await app.page.getByLabel("A link that holds").inputValue();
  await app.visit(new URL(link).hash);
  await app.sees("#play-title", name);
  await app.page.goto(link.replace("share/2", "share/3"));
  await app.sees("#toast", "another version");
});

scenario("pictures download in every format", async (app) => {
  await app.open(BLOCKS);
  await app.press("Share");
  await app.page.getByLabel("With the solution").check();
  for (const [format, mark] of Object.entries({ SVG: "<svg", PNG: "PNG", GIF: "GIF89a", PDF: "%PDF", Text: "kind" })) {
    const [download] = await Promise.all([app.page.waitForEvent("download"), app.press(format)]);
    const [opening] = await (await download.createReadStream()).toArray();
    assert.match(download.suggestedFilename(), /^corner\.\w{3}$/);
    assert.ok(opening.subarray(0, 300).includes(mark), format);
  }
});
