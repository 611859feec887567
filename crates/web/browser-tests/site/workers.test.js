import assert from "node:assert/strict";
import { linkTo, TILES } from "../app.js";
import { HOPELESS, startServer } from "../server.js";
import { visit } from "./visit.js";

/** @import { App } from "../app.js" */

/** One of Korf's boards, which is hard enough to be worth tables. */
const HARD_TILES = "kind: tiles\n13 6 8 12/15 14 0 10/11 7 4 5/9 1 3 2";

/** Runs in the page. On a slow machine, the usual limit is not met before the time limit. */
function lowerMemoryLimit() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (/** @type {object} */ job) {
    postMessage.call(this, "bytes" in job ? { ...job, bytes: 16 * 2 ** 20 } : job);
  };
}

visit("a game goes on during searches, which end at the memory limit", async (_, newUser) => {
  const app = await newUser(linkTo(HOPELESS));
  await app.hasMade(0);
  await app.press("Hint");
  await app.sees("#advice", /depth \d+/);
  await app.drag("r9c1", "r9c2");
  await app.hasMade(1);
  assert.equal(await app.page.locator("#best").textContent(), "…");
  await app.page.evaluate(lowerMemoryLimit);
  await app.press("Solve");
  await app.sees("#solve-task", "memory limit");
  await app.press("Back to my game");
  await app.hasMade(1);
});

visit("a worker that dies is replaced, and the game is kept", async (_, newUser) => {
  const app = await newUser(linkTo(TILES));
  await app.sees("#best", "4");
  const crash = () => Object.assign(self, { TextDecoder: null });
  for (const [index, die] of [() => self.close(), crash].entries()) {
    for (const worker of app.page.workers()) await worker.evaluate(`void (${die})()`);
    await app.keys(["ArrowLeft", "ArrowUp"][index]);
    await app.hasMade(index + 1);
  }
  await app.press("Solve");
  await app.sees("#solve-task", "2 moves");
});

visit("tables are kept between visits, and a damaged one is built again", async (_, newUser) => {
  const app = await newUser(".");
  const nodes = async () => {
    await app.page.reload();
    const { length, optimal, stats } = await app.ask("solve", { puzzle: HARD_TILES });
    assert.deepEqual([length, optimal], [57, true]);
    await tablesAreSaved(app);
    return stats.expanded;
  };
  const cold = await nodes();
  assert.ok((await nodes()) < cold);
  const count = await damageTables(app);
  assert.ok(count > 0);
  await nodes();
  assert.ok((await nodes()) < cold);
});

visit("the site answers as the server does, and makes a new puzzle at each visit", async (_, newUser) => {
  const [app, server] = [await newUser("."), await startServer()];
  /** @type {[string, object][]} */
  const requests = [
    ...["klondike", "schoenbrunn-sum", "huarong-dao", "fourteen-fifteen", "8 6 7/2 5 4/3 0 1"].map(
      (puzzle) => /** @type {[string, object]} */ (["solve", { puzzle }]),
    ),
    ["hint", { puzzle: "huarong-dao" }],
    ["solve", { puzzle: "8 6 7/2 5 4/3 0 1", algorithm: "astar", heuristic: "linear-conflict" }],
    ["solve", { puzzle: "huarong-dao", algorithm: "greedy", heuristic: "default" }],
    ...["rook", "klondike", "klotski", "rush-hour", "tiles"].map(
      (style) => /** @type {[string, object]} */ (["generate", { style, seed: 7 }]),
    ),
  ];
  try {
    for (const [route, body] of requests) {
      const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
      const native = await (await fetch(`${server.url}api/${route}`, post)).json();
      // Only a named heuristic promises its counts.
      const comparable = (/** @type {{stats?: object}} */ answer) => ({
        ...answer,
        stats: "heuristic" in body && { ...answer.stats, seconds: 0 },
      });
      assert.deepEqual(comparable(await app.ask(route, body)), comparable(native));
    }
  } finally {
    await server.stop();
  }
  const seed = async () => {
    await app.page.reload();
    return (await app.ask("generate", { style: "tiles" })).seed;
  };
  assert.notEqual(await seed(), await seed());
});

/** A reload would abort a write. A read ends only after the writes that began before it. @param {App} app */
function tablesAreSaved(app) {
  return app.page.evaluate(async () => {
    const opening = indexedDB.open("loyd-tables");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const count = opening.result.transaction("tables").objectStore("tables").count();
    await new Promise((resolve) => count.addEventListener("success", resolve));
  });
}

/** Zeroes each saved table after its header, and counts them. @param {App} app @returns {Promise<number>} */
function damageTables(app) {
  return app.page.evaluate(async () => {
    const result = (/** @type {IDBRequest} */ request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const store = (await result(indexedDB.open("loyd-tables")))
      .transaction("tables", "readwrite")
      .objectStore("tables");
    const records = await result(store.getAll());
    for (const [name, table] of records) {
      store.put([name, new Blob([table.slice(0, 64), new Uint8Array(table.size - 64)])], name);
    }
    await new Promise((resolve) => store.transaction.addEventListener("complete", resolve));
    return records.length;
  });
}
