// Three of the solver's own algorithms, side by side on one maze.

import { ask, catalogue } from "../api.js";
import { byId, html, typed } from "../dom.js";
import { Playback } from "../playback.js";
import { currentGame } from "../session.js";
import { TaskArea } from "../task.js";
import { SearchCard } from "./card.js";

/** @import { View } from "../main.js" */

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
  const [menu, area] = [typed("learn-puzzle", HTMLSelectElement), new TaskArea(byId("learn-task"))];
  /** @type {SearchCard[]} */
  let cards = [];
  const playback = new Playback(byId("learn-playback"), (position) => {
    for (const card of cards) card.seek(position);
  });

  async function compare() {
    const puzzle = menu.value;
    playback.pause();
    byId("comparison").hidden = true;
    const answers = await area.run("Searching", (watch) => {
      const traces = ALGORITHMS.map(({ algorithm }) => ask("trace", { puzzle, algorithm }, watch));
      return Promise.all([ask("open", { puzzle }, watch), ...traces]);
    });
    if (!answers) return;
    const [{ scene }, ...traces] = answers;
    cards = traces.map((trace, index) => new SearchCard(ALGORITHMS[index], scene, trace));
    byId("searches").replaceChildren(...cards.map((card) => card.element));
    byId("comparison").hidden = false;
    playback.load(Math.max(...traces.map((trace) => trace.steps.length)));
  }

  menu.addEventListener("change", compare);
  return {
    async enter() {
      await listMazes(menu);
      if (!byId("learn").hidden) await compare();
    },
    leave() {
      playback.pause();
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
