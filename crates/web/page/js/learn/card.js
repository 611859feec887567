// One algorithm's card: its board, and its search as far as a given step.

import { Board } from "../board/board.js";
import { pointOf, squares } from "../board/geometry.js";
import { html, svg } from "../dom.js";
import { counted, grouped } from "../words.js";

/** @import { Scene } from "#schema" */
/** @import { Answers } from "../api.js" */

export class SearchCard {
  #board = new Board();
  #visited = svg("path", { class: "visited" });
  #frontier = svg("path", { class: "frontier" });
  #counts = ["Expanded", "Frontier", "Route"].map((name) => ({ name, value: html("dd") }));
  #status = html("p", { class: "faint centred" });
  #trace;

  /** @param {{title: string, idea: string}} algorithm @param {Scene} scene @param {Answers["trace"]} trace */
  constructor({ title, idea }, scene, trace) {
    this.#trace = trace;
    this.#board.show(scene);
    this.#board.tints.append(this.#visited, this.#frontier);
    this.#board.element.ariaHidden = "true";
    const counts = this.#counts.map(({ name, value }) => html("div", {}, html("dt", {}, name), value));
    this.element = html(
      "article",
      { class: "card search", "aria-label": title },
      html("h2", {}, title),
      html("p", { class: "faint" }, idea),
      html("div", { class: "preview" }, this.#board.element),
      html("dl", { class: "score" }, ...counts),
      this.#status,
    );
  }

  /** @param {number} position */
  seek(position) {
    const { steps, outcome } = this.#trace;
    const taken = steps.slice(0, position);
    const frontier = this.#frontierAfter(taken);
    const isOver = position >= steps.length;
    const route = (isOver && !this.#trace.truncated && outcome.path) || [];
    this.#visited.setAttribute("d", marks(taken.map((step) => step.cell)));
    this.#frontier.setAttribute("d", marks(frontier.values()));
    this.#board.arrange([pointOf(route.at(-1) ?? taken.at(-1)?.cell ?? this.#start)]);
    this.#board.showRoute(route.slice(1).map((cell, index) => ({ path: [route[index], cell] })));
    const counts = [grouped(taken.length), grouped(frontier.size), route.length ? grouped(route.length - 1) : "–"];
    this.#counts.forEach(({ value }, index) => {
      value.textContent = counts[index];
    });
    this.#status.textContent = isOver ? ending(this.#trace) : stepInWords(taken.at(-1));
  }

  get #start() {
    return this.#board.scene.pieces[0].cells[0];
  }

  /** The cell of each state that has been found and not yet expanded. @param {Answers["trace"]["steps"]} taken */
  #frontierAfter(taken) {
    const frontier = new Map([[0, this.#start]]);
    for (const { state, added } of taken) {
      frontier.delete(state);
      for (const found of added) frontier.set(found.state, found.cell);
    }
    return frontier;
  }
}

/** @param {Iterable<string>} cells */
function marks(cells) {
  return squares([...new Set(cells)].map(pointOf));
}

/** @param {Answers["trace"]["steps"][number]} [step] */
function stepInWords(step) {
  return step ? `${step.cell} adds ${counted(step.added.length, "state")}.` : "The frontier holds the start.";
}

/** @param {Answers["trace"]} trace */
function ending({ truncated, outcome }) {
  if (truncated) return "It goes on, but the record stops here.";
  if (outcome.length == null) return outcome.status === "unsolvable" ? "There is no route." : "It gave up.";
  return `${counted(outcome.length, "move")}, ${outcome.optimal ? "proved shortest" : "not proved shortest"}.`;
}
