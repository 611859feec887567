// One algorithm's card: its board, and its search as far as a given step.

import { Board } from "../board/board.js";
import { html } from "../dom.js";
import { counted, grouped } from "../words.js";
import { MazeDisplay } from "./maze.js";
import { SlidingDisplay } from "./sliding.js";

/** @import { Scene, Trace, TraceStep } from "#schema" */

/** @typedef {{current: number, visited: number[], frontier: number[], route: number[]}} Snapshot States, by number. */

export class SearchCard {
  #board = new Board({ hasAxes: true });
  #counts = ["Expanded", "Frontier", "Route"].map((name) => ({ name, value: html("dd") }));
  #status = html("p", { class: "faint centred" });
  #stepsShown = -1;
  #trace;
  #display;

  /** @param {{title: string, idea: string}} algorithm @param {Scene} scene @param {Trace} trace */
  constructor({ title, idea }, scene, trace) {
    const board = this.#board;
    board.show(scene);
    board.element.ariaHidden = "true";
    const spots = [
      { state: 0, piece: 0, cell: scene.pieces[0].cells[0] },
      ...trace.steps.flatMap((step) => step.added),
    ];
    this.#trace = trace;
    this.#display = board.hasRoute ? new MazeDisplay(board, spots) : new SlidingDisplay(board, spots, trace);
    const counts = this.#counts.map(({ name, value }) => html("div", {}, html("dt", {}, name), value));
    this.element = html(
      "article",
      { class: "card search", "aria-label": title },
      html("h2", {}, title),
      html("p", { class: "faint" }, idea),
      html("div", { class: "preview" }, board.element),
      ...this.#display.elements,
      html("dl", { class: "score" }, ...counts),
      this.#status,
    );
  }

  get isMaze() {
    return this.#board.hasRoute;
  }

  /** @param {number} position */
  seek(position) {
    const taken = this.#trace.steps.slice(0, position);
    if (taken.length === this.#stepsShown) return;
    this.#stepsShown = taken.length;
    const [last, isOver] = [taken.at(-1), taken.length === this.#trace.steps.length];
    const [frontier, route] = [frontierAfter(taken), isOver ? this.#trace.route : []];
    const current = route.at(-1) ?? last?.state ?? 0;
    this.#display.show({ current, visited: taken.map((step) => step.state), frontier, route });
    const counts = [grouped(taken.length), grouped(frontier.length), route.length ? grouped(route.length - 1) : "–"];
    this.#counts.forEach(({ value }, index) => {
      value.textContent = counts[index];
    });
    const step = last ? this.#display.stepInWords(last) : "The frontier holds the start.";
    this.#status.textContent = isOver ? ending(this.#trace) : step;
  }
}

/** The states that have been found and not yet expanded. @param {TraceStep[]} taken */
function frontierAfter(taken) {
  const frontier = new Set([0]);
  for (const { state, added } of taken) {
    frontier.delete(state);
    for (const found of added) frontier.add(found.state);
  }
  return [...frontier];
}

/** @param {Trace} trace */
function ending({ truncated, outcome }) {
  if (truncated) return "It would go on, but the record stops here.";
  if (outcome.length == null) return outcome.status === "unsolvable" ? "There is no route." : "It gave up.";
  return `${counted(outcome.length, "move")}, ${outcome.optimal ? "proved shortest" : "not proved shortest"}.`;
}
