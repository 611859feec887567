// Three of the solver's own algorithms, side by side on one puzzle.

import { ask } from "../api.js";
import { byId, note, typed } from "../dom.js";
import { Playback } from "../playback.js";
import { retryButton, TaskArea } from "../task.js";
import { counted, sentence } from "../words.js";
import { SearchCard } from "./card.js";
import { listPuzzles, rememberChoice } from "./menu.js";

/** @import { Trace } from "#schema" */
/** @import { Watch } from "../api.js" */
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
    const search = (/** @type {Watch} */ watch) => {
      const traces = ALGORITHMS.map(({ algorithm }) => ask("trace", { puzzle, algorithm }, watch));
      return Promise.all([ask("open", { puzzle }, watch), ...traces]);
    };
    const answers = await area.run("Searching", search, compare);
    if (!answers) return;
    const [{ scene }, ...traces] = answers;
    cards = traces.map((trace, index) => new SearchCard(ALGORITHMS[index], scene, trace));
    byId("searches").replaceChildren(...cards.map((card) => card.element));
    byId("maze-legend").hidden = !cards[0].isMaze;
    byId("sliding-legend").hidden = cards[0].isMaze;
    byId("comparison").hidden = false;
    const remark = remarkOn(traces, compare);
    if (remark) area.show(remark);
    playback.load(Math.max(...traces.map((trace) => trace.steps.length)));
  }

  menu.addEventListener("change", () => {
    rememberChoice(menu);
    compare();
  });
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

/** Explains a comparison that shows little. @param {Trace[]} traces @param {() => unknown} retry */
function remarkOn(traces, retry) {
  const stopped = traces.find(({ truncated, outcome }) => outcome.status === "limit" && !truncated);
  if (stopped) return note("bad", "A search was cut short.", sentence(stopped.outcome.reason), retryButton(retry));
  const [{ length }] = traces.map(({ steps }) => steps);
  if (traces.some(({ truncated, steps }) => truncated || steps.length !== length)) return null;
  const detail = `Each expands ${counted(length, "state")}, so only their order differs.`;
  return note("plain", "The three searches tie on this puzzle.", detail);
}
