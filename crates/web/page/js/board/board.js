// Draws a Scene, and moves its pieces.

import { html, svg } from "../dom.js";
import { heartOf, leap, minus, plus, pointOf, samePoint, shapeOf, squares, track, UNIT } from "./geometry.js";
import { lettering, paving, RIM, slab, tray } from "./ground.js";
import { Mosaic } from "./mosaic.js";
import { homes, Shapes } from "./pieces.js";

/** @import { Move, Point, Scene } from "../types.js" */

/** More tiles than this are too small to number, and too many to move as shapes. */
const MOST_SHAPES = 625;
const DENSE_COLUMNS = 13;
const MOST_LEAPS_SHOWN = 200;

/** @type {Scene} */
const NOTHING = { title: null, size: { rows: 1, columns: 1 }, squares: [], pieces: [] };

export class Board {
  element = html("div", { class: "board" });
  /** For tints that go under a maze's numbers. */
  tints = svg("g");
  /** For marks that go over everything. */
  marks = svg("g");
  scene = NOTHING;
  /** Where each piece's anchor is. @type {Point[]} */
  anchors = [];
  /** @type {Shapes | Mosaic} */
  pieces = new Shapes(NOTHING);
  isMaze = false;
  #trodden = svg("path", { class: "trodden" });
  #route = svg("path", { class: "arrow" });
  #advice = svg("path", { class: "arrow advice" });
  #drawing = svg("svg");

  constructor() {
    this.element.append(this.#drawing);
  }

  /** @param {Scene} scene */
  show(scene, isMaze = scene.pieces.some((piece) => piece.style === "marker")) {
    if (this.pieces instanceof Mosaic) this.pieces.canvas.remove();
    this.scene = scene;
    this.isMaze = isMaze;
    this.pieces = scene.pieces.length > MOST_SHAPES ? new Mosaic(scene) : new Shapes(scene);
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
    this.element.classList.toggle("maze", this.isMaze);
    this.element.classList.toggle("dense", columns >= DENSE_COLUMNS);
  }

  #layOut() {
    const { scene, pieces } = this;
    const under = [this.tints, this.#trodden, this.#route];
    // A floor under a mosaic would be hidden, and yet painted again for every frame.
    const holder = () => (pieces instanceof Mosaic ? [slab(scene)] : tray(scene));
    const ground = this.isMaze ? [...paving(scene), ...under, lettering(scene)] : holder();
    const fixed = svg("g", { "aria-hidden": "true" }, ...ground);
    this.#drawing.replaceChildren(fixed, ...pieces.elements, ...homes(scene), this.marks, this.#advice);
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

  /** @param {number} piece @param {Point[]} path */
  slide(piece, path, milliseconds = this.isMaze ? 260 : Math.min(60 + 55 * path.length, 400)) {
    this.anchors[piece] = path[path.length - 1];
    this.pieces.slide(piece, path, milliseconds);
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

  /** Draws the jumps made in a maze. @param {{path: string[]}[]} moves */
  showRoute(moves) {
    const shown = this.isMaze ? moves.slice(-MOST_LEAPS_SHOWN) : [];
    this.#trodden.setAttribute("d", squares(shown.map(({ path }) => pointOf(path[0]))));
    this.#route.setAttribute("d", shown.map(({ path }) => leap(pointOf(path[0]), pointOf(path[1]))).join(""));
  }

  /** Draws an arrow for a move that could be made now. @param {Move | null} move */
  showAdvice(move) {
    this.#advice.setAttribute("d", move ? this.#arrow(move) : "");
  }

  /** @param {Move} move */
  #arrow(move) {
    const path = move.path.map(pointOf);
    if (this.isMaze) return leap(path[0], path[1]);
    const heart = minus(heartOf(this.cellsOf(move.piece, path[0])), path[0]);
    return track(path.map((anchor) => plus(anchor, heart)));
  }
}

/** A board that is only looked at. @param {Scene} scene */
export function picture(scene) {
  const board = new Board();
  board.show(scene);
  board.element.ariaHidden = "true";
  return board.element;
}
