// Three of the solver's own algorithms, side by side on one maze.

import { ask, catalogue } from "../api.js";
import { byId, html, typed } from "../dom.js";
import { currentGame } from "../session.js";
import { TaskArea } from "../task.js";
import { Transport } from "../transport.js";
import { Runner } from "./runner.js";

/** @import { View } from "../types.js" */

const ALGORITHMS = [
  { algorithm: "bfs", title: "Breadth-first", idea: "Takes the oldest state, so the first route found is shortest." },
  {
    algorithm: "dfs",
    title: "Depth-first",
    idea: "Takes the newest state and backs up when stuck. Any route will do.",
  },
  { algorithm: "astar", title: "A*", idea: "Takes the state with the fewest moves made plus moves estimated to go." },
];

/** Small enough to follow, and the three algorithms behave differently on it. */
const LESSON = `kind: jump
name: A first maze
start: r2c2
goal: r7c7

2 3 3 3 2 2 2 2
1 1 3 2 3 2 2 2
1 2 3 3 2 2 2 1
3 2 3 3 2 3 3 2
2 3 3 3 2 2 2 3
2 2 3 2 3 2 1 1
1 3 2 1 3 3 0 3
3 2 3 3 3 2 2 3`;

/** @returns {View} */
export function learnView() {
  const [menu, area] = [typed("learn-maze", HTMLSelectElement), new TaskArea(byId("learn-task"))];
  /** @type {Runner[]} */
  let runners = [];
  const transport = new Transport(byId("learn-transport"), (position) => {
    for (const runner of runners) runner.seek(position);
  });

  async function race() {
    const puzzle = menu.value;
    transport.pause();
    byId("race").hidden = true;
    const answers = await area.run("Searching", (watch) => {
      const traces = ALGORITHMS.map(({ algorithm }) => ask("trace", { puzzle, algorithm }, watch));
      return Promise.all([ask("open", { puzzle }, watch), ...traces]);
    });
    if (!answers) return;
    const [{ scene }, ...traces] = answers;
    runners = traces.map((trace, index) => new Runner(ALGORITHMS[index], scene, trace));
    byId("runners").replaceChildren(...runners.map((runner) => runner.element));
    byId("race").hidden = false;
    transport.load(Math.max(...traces.map((trace) => trace.steps.length)));
  }

  menu.addEventListener("change", race);
  return {
    async enter() {
      await listMazes(menu);
      if (!byId("learn").hidden) await race();
    },
    leave() {
      transport.pause();
      area.clear();
    },
  };
}

/** The maze in hand comes first, if the game is one. @param {HTMLSelectElement} menu */
async function listMazes(menu) {
  const [game, entries] = await Promise.all([currentGame(), catalogue()]);
  const mazes = new Map(game.kind === "jump" ? [[game.puzzle, game.title]] : []);
  mazes.set(LESSON, "A first maze");
  for (const { kind, puzzle, scene, name } of entries) if (kind === "jump") mazes.set(puzzle, scene.title ?? name);
  menu.replaceChildren(...Array.from(mazes, ([value, title]) => html("option", { value }, title)));
}
