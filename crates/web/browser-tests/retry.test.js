// Searches that are cancelled or meet a limit, and are tried again.

import { scenario } from "./app.js";
import { HOPELESS } from "./server.js";

/** @import { App } from "./app.js" */

/** Presses Cancel before any answer can come, by hurrying the timer that shows it. @param {App} app @param {string} area */
function cancelNextTask(app, area) {
  return app.page.evaluate((area) => {
    const later = setTimeout;
    const hurried = (/** @type {() => void} */ action, delay = 0) => {
      if (delay !== 250) return later(action, delay);
      Object.assign(window, { setTimeout: later });
      queueMicrotask(() => {
        action();
        document.querySelector(area)?.querySelector("button")?.click();
      });
      return 0;
    };
    Object.assign(window, { setTimeout: hurried });
  }, area);
}

/** Gives the next request about a position almost no time. @param {App} app */
function starveNextSearch(app) {
  return app.page.evaluate(() => {
    const { stringify } = JSON;
    JSON.stringify = (body) => {
      if (body?.after === undefined) return stringify(body);
      JSON.stringify = stringify;
      return stringify({ ...body, time_limit: 1e-6 });
    };
  });
}

scenario("a long search shows progress, and can be cancelled and begun again by keyboard", async (app) => {
  await app.open(HOPELESS);
  await app.press("Solve");
  await app.sees("#solve-task", /depth \d+/);
  await app.page.getByRole("button", { name: "Cancel" }).press("Enter");
  await app.sees("#solve-task", "Cancelled.");
  await app.keys("Enter");
  await app.sees("#solve-task", /depth \d+/);
  await app.press("Cancel");
});

const TASKS = {
  Hint: { area: "#advice", result: ["#advice", "81 moves to go."] },
  Solve: { area: "#solve-task", result: ["#solve-task", "81 moves."] },
  Map: { area: "#map-task", result: ["#map-distance", "81 moves from the goal."] },
};

for (const [name, { area, result }] of Object.entries(TASKS)) {
  scenario(`${name} is tried again after Cancel`, async (app) => {
    await app.open("huarong-dao");
    await cancelNextTask(app, area);
    await app.press(name);
    await app.sees(area, "Cancelled.");
    await app.press("Try again");
    await app.sees(result[0], result[1]);
  });
}

scenario("a hint that met a time limit is searched for again, by either button", async (app) => {
  for (const name of ["Try again", "Hint"]) {
    await app.open("century");
    await starveNextSearch(app);
    await app.press("Hint");
    await app.sees("#advice", /No hint was found.*time limit/);
    await app.press(name);
    await app.sees("#advice", /\d+ moves to go\./);
  }
});
