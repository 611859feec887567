// A search of sliding pieces. A state is a whole position, so the board shows the current one and a chart shows all.

import { pointOf } from "../board/geometry.js";
import { html, svg } from "../dom.js";
import { counted } from "../words.js";

/** @import { Spot, Trace, TraceStep } from "#schema" */
/** @import { Board } from "../board/board.js" */
/** @import { Point } from "../board/geometry.js" */
/** @import { Snapshot } from "./card.js" */

/** The chart, in SVG units. */
const [WIDTH, HEIGHT, MARGIN] = [300, 110, 8];
const MAX_DOT_SPACING = 7;

export class SlidingDisplay {
  #visited = svg("path", { class: "dots visited" });
  #frontier = svg("path", { class: "dots frontier" });
  #route = svg("path", { class: "line" });
  #current = svg("circle", { r: 5 });
  /** Each state's parent. @type {number[]} */
  #parents = [];
  #board;
  #spots;
  #start;
  #places;

  /** @param {Board} board @param {Spot[]} spots By state. @param {Trace} trace */
  constructor(board, spots, { steps, route }) {
    this.#board = board;
    this.#spots = spots;
    this.#start = board.anchors;
    for (const { state, added } of steps) for (const child of added) this.#parents[child.state] = state;
    const { places, deepest } = layOut(this.#parents, route);
    this.#places = places;
    const layers = [this.#visited, this.#frontier, this.#route, this.#current];
    const chart = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}` }, ...layers);
    const ends = ["Start", `${counted(deepest, "move")} deep`].map((text) => html("span", {}, text));
    const scale = html("div", { class: "ends faint" }, ...ends);
    this.elements = [html("div", { class: "tree", "aria-hidden": "true" }, chart, scale)];
  }

  /** @param {Snapshot} snapshot */
  show({ current, visited, frontier, route }) {
    const placesOf = (/** @type {number[]} */ states) => states.map((state) => this.#places[state]);
    const dots = (/** @type {number[]} */ states) => [...new Set(placesOf(states))].map((at) => `M${at}h0`).join("");
    this.#visited.setAttribute("d", dots(visited));
    this.#frontier.setAttribute("d", dots(frontier));
    this.#route.setAttribute("d", route.length ? `M${placesOf(route).join("L")}` : "");
    this.#current.setAttribute("transform", `translate(${this.#places[current]})`);
    this.#board.arrange(this.#anchorsOf(current));
  }

  /** @param {TraceStep} step */
  stepInWords({ added }) {
    return `This position adds ${counted(added.length, "state")}.`;
  }

  /** Each piece is where the last move of it on the way to this state left it. @param {number} state */
  #anchorsOf(state) {
    /** @type {Point[]} */
    const moved = [];
    for (let at = state; at > 0; at = this.#parents[at]) moved[this.#spots[at].piece] ??= pointOf(this.#spots[at].cell);
    return this.#start.map((anchor, piece) => moved[piece] ?? anchor);
  }
}

/**
 * A column of dots for each depth, in the order found. Places are whole units, so dots that coincide are drawn once.
 * @param {number[]} parents @param {number[]} route
 */
function layOut(parents, route) {
  // Depth-first search may enter a state by a longer way than the one that found it.
  const onRoute = new Map(route.map((state, depth) => [state, depth]));
  const [depths, ranks, sizes] = [[0], [0], [1]];
  for (let state = 1; state < parents.length; state++) {
    const depth = onRoute.get(state) ?? depths[parents[state]] + 1;
    depths[state] = depth;
    ranks[state] = sizes[depth] ?? 0;
    sizes[depth] = ranks[state] + 1;
  }
  const deepest = sizes.length - 1;
  const spacing = Math.min(MAX_DOT_SPACING, (HEIGHT - 2 * MARGIN) / Math.max(...sizes));
  const places = depths.map((depth, state) => {
    const x = MARGIN + ((WIDTH - 2 * MARGIN) * depth) / Math.max(1, deepest);
    const y = HEIGHT / 2 + spacing * (ranks[state] - (sizes[depth] - 1) / 2);
    return `${Math.round(x)} ${Math.round(y)}`;
  });
  return { places, deepest };
}
