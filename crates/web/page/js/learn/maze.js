// A search of a maze, drawn on its squares.

import { pointOf, squares } from "../board/geometry.js";
import { svg } from "../dom.js";
import { counted } from "../words.js";

/** @import { Spot, TraceStep } from "#schema" */
/** @import { Board } from "../board/board.js" */
/** @import { Snapshot } from "./card.js" */

export class MazeDisplay {
  /** @type {Element[]} */
  elements = [];
  #visited = svg("path", { class: "visited" });
  #frontier = svg("path", { class: "frontier" });
  #route = svg("path", { class: "route" });
  #board;
  #spots;

  /** @param {Board} board @param {Spot[]} spots By state. */
  constructor(board, spots) {
    this.#board = board;
    this.#spots = spots;
    board.tints.append(this.#visited, this.#frontier, this.#route);
  }

  /** @param {Snapshot} snapshot */
  show({ current, visited, frontier, route }) {
    const cellsOf = (/** @type {number[]} */ states) => states.map((state) => this.#spots[state].cell);
    const marks = (/** @type {number[]} */ states) => squares([...new Set(cellsOf(states))].map(pointOf));
    // The goal keeps its own colour.
    const isPlain = (/** @type {number} */ state) => state !== route.at(-1);
    this.#visited.setAttribute("d", marks(visited));
    this.#frontier.setAttribute("d", marks(frontier.filter(isPlain)));
    this.#route.setAttribute("d", marks(route.filter(isPlain)));
    this.#board.arrange(cellsOf([current]).map(pointOf));
    const path = cellsOf(route);
    this.#board.showRoute(path.slice(1).map((cell, index) => ({ path: [path[index], cell] })));
  }

  /** @param {TraceStep} step */
  stepInWords({ cell, added }) {
    return `${cell} adds ${counted(added.length, "state")}.`;
  }
}
