// Three of the solver's own algorithms, side by side on one puzzle.

import { ask, catalogue } from "../api.js";
import { byId, options, typed } from "../dom.js";
import { FAMILIES } from "../families/index.js";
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
      await listPuzzles(menu);
      if (!byId("learn").hidden) await compare();
    },
    leave() {
      playback.pause();
      area.clear();
    },
  };
}

/** The puzzle in hand comes first, if its family has a lesson. @param {HTMLSelectElement} menu */
async function listPuzzles(menu) {
  const families = Object.values(FAMILIES).filter(({ lesson }) => lesson);
  byId("learn-kinds").textContent = families.map(({ names }) => names.short).join(" or ");
  const [game, entries] = await Promise.all([currentGame(), catalogue()]);
  const titles = new Map(game.family.lesson ? [[game.puzzle, game.title]] : []);
  for (const { lesson } of families) if (lesson) titles.set(lesson.puzzle, lesson.title);
  for (const { kind, puzzle, scene, name } of entries)
    if (FAMILIES[kind].lesson) titles.set(puzzle, scene.title ?? name);
  menu.replaceChildren(...options(titles));
}
