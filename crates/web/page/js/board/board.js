// Draws a Scene, and moves its pieces.

import { html, svg } from "../dom.js";
import { Axes } from "./axes.js";
import {
  bentArrow,
  centreOf,
  curvedArrow,
  minus,
  patchesOf,
  plus,
  pointOf,
  samePoint,
  shapeOf,
  squares,
  UNIT,
} from "./geometry.js";
import { frame, RIM, routeLabels, routeSquares, tray } from "./ground.js";
import { Mosaic } from "./mosaic.js";
import { goalOutlines, Shapes } from "./pieces.js";

/** @import { Move, Scene } from "#schema" */
/** @import { Point } from "./geometry.js" */

/** More pieces than this are too small to number, and too many to move as shapes. */
const MAX_SHAPES = 625;
const DENSE_COLUMNS = 13;
const MAX_ARROWS_SHOWN = 200;

/** @type {Scene} */
const NOTHING = { title: null, size: { rows: 1, columns: 1 }, squares: [], pieces: [] };

export class Board {
  element = html("div", { class: "board" });
  /** For tints that go under the squares' numbers. */
  tints = svg("g");
  /** For marks that go over everything. */
  marks = svg("g");
  scene = NOTHING;
  /** Where each piece's anchor is. @type {Point[]} */
  anchors = [];
  /** @type {Shapes | Mosaic} */
  pieces = new Shapes(NOTHING);
  /** Whether a marker travels over squares, as opposed to pieces sliding in a tray. */
  hasRoute = false;
  #visited = svg("path", { class: "on-route" });
  #route = svg("path", { class: "arrow" });
  #advice = svg("path", { class: "arrow advice" });
  #drawing = svg("svg");
  #axes;

  constructor({ hasAxes = false } = {}) {
    this.element.append(this.#drawing);
    this.#axes = hasAxes ? new Axes(this.element) : null;
  }

  /** @param {Scene} scene */
  show(scene) {
    if (this.pieces instanceof Mosaic) this.pieces.canvas.remove();
    this.scene = scene;
    this.hasRoute = scene.squares.some(({ start, goal, number, arrows }) => start || goal || arrows || number != null);
    this.pieces = scene.pieces.length > MAX_SHAPES ? new Mosaic(scene) : new Shapes(scene);
    this.#fit();
    this.#layOut();
    this.anchors = [];
    this.arrange(scene.pieces.map((piece) => pointOf(piece.cells[0])));
  }

  #fit() {
    const { rows, columns } = this.scene.size;
    const box = [-RIM, -RIM, columns + 2 * RIM, rows + 2 * RIM];
    this.#drawing.setAttribute("viewBox", box.map((cells) => cells * UNIT).join(" "));
    this.element.style.setProperty("--ratio", String(box[2] / box[3]));
    this.element.style.setProperty("--columns", String(columns));
    this.element.classList.toggle("has-route", this.hasRoute);
    this.element.classList.toggle("dense", columns >= DENSE_COLUMNS);
    this.#axes?.show(this.scene.size);
  }

  #layOut() {
    const { scene, pieces } = this;
    const under = [this.tints, this.#visited, this.#route];
    // A floor under a mosaic would be hidden, and yet painted again for every frame.
    const holder = () => (pieces instanceof Mosaic ? [frame(scene)] : tray(scene));
    const ground = this.hasRoute ? [...routeSquares(scene), ...under, routeLabels(scene)] : holder();
    const fixed = svg("g", { "aria-hidden": "true" }, ...ground);
    this.#drawing.replaceChildren(fixed, ...pieces.elements, ...goalOutlines(scene), this.marks, this.#advice);
    this.tints.replaceChildren();
    this.marks.replaceChildren();
    this.showRoute([]);
    this.showAdvice(null);
    if (pieces instanceof Mosaic) {
      this.cover(pieces.canvas, { x: 0, y: 0 }, scene.size.columns, scene.size.rows);
      this.element.append(pieces.canvas);
    }
  }

  /** Lays an element of the page over some cells. @param {HTMLElement} element @param {Point} corner */
  cover(element, corner, columns = 1, rows = 1) {
    const across = (/** @type {number} */ cells) => `${(100 * cells) / (this.scene.size.columns + 2 * RIM)}%`;
    const down = (/** @type {number} */ cells) => `${(100 * cells) / (this.scene.size.rows + 2 * RIM)}%`;
    const [left, top] = [across(corner.x + RIM), down(corner.y + RIM)];
    Object.assign(element.style, { left, top, width: across(columns), height: down(rows) });
  }

  /** Puts every piece in its place at once. @param {Point[]} anchors */
  arrange(anchors) {
    anchors.forEach((anchor, piece) => {
      if (!this.anchors[piece] || !samePoint(anchor, this.anchors[piece])) this.pieces.place(piece, anchor);
    });
    this.anchors = anchors;
  }

  /** Shows a piece's way. Those that it pushes are at their ends already. @param {import("../game.js").Slide} slide */
  slide({ piece, path, pushed = [] }, milliseconds = this.hasRoute ? 260 : Math.min(60 + 55 * path.length, 400)) {
    this.anchors[piece] = path[path.length - 1];
    for (const moved of [piece, ...pushed]) {
      const offset = minus(this.anchors[moved], this.anchors[piece]);
      const way = path.map((point) => plus(point, offset));
      this.pieces.slide(moved, way, milliseconds);
    }
  }

  /** The cells that a piece covers when its anchor is here. @param {number} piece */
  cellsOf(piece, anchor = this.anchors[piece]) {
    return shapeOf(this.scene.pieces[piece].cells).map((offset) => plus(anchor, offset));
  }

  /** The piece on a cell, or -1. @param {Point} cell */
  pieceAt(cell) {
    return this.anchors.findIndex((_, piece) => this.cellsOf(piece).some((covered) => samePoint(covered, cell)));
  }

  get cellPixels() {
    return this.element.getBoundingClientRect().width / (this.scene.size.columns + 2 * RIM);
  }

  /** Where a pointer is, in cells and their fractions. @param {MouseEvent} event @returns {Point} */
  pointUnder(event) {
    const [box, side] = [this.element.getBoundingClientRect(), this.cellPixels];
    return { x: (event.clientX - box.left) / side - RIM, y: (event.clientY - box.top) / side - RIM };
  }

  /** Draws the marker's moves so far. @param {{path: string[]}[]} moves */
  showRoute(moves) {
    const shown = this.hasRoute ? moves.slice(-MAX_ARROWS_SHOWN) : [];
    this.#visited.setAttribute("d", squares(shown.map(({ path }) => pointOf(path[0]))));
    this.#route.setAttribute("d", shown.map(({ path }) => curvedArrow(pointOf(path[0]), pointOf(path[1]))).join(""));
  }

  /** Draws an arrow for a move that could be made now. @param {Move | null} move */
  showAdvice(move) {
    this.#advice.setAttribute("d", move ? this.#arrow(move) : "");
  }

  /** @param {Move} move */
  #arrow(move) {
    const path = move.path.map(pointOf);
    if (this.hasRoute) return curvedArrow(path[0], path[1]);
    const centres = patchesOf(this.cellsOf(move.piece, path[0])).map((patch) => minus(centreOf(patch), path[0]));
    return centres.map((centre) => bentArrow(path.map((anchor) => plus(anchor, centre)))).join("");
  }
}

/** A board that is only looked at. @param {Scene} scene */
export function picture(scene) {
  const board = new Board();
  board.show(scene);
  board.element.ariaHidden = "true";
  return board.element;
}
