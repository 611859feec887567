// Thousands of pieces, one pixel each, coloured by where they belong. A solved board is a smooth picture.

import { html } from "../dom.js";
import { pointOf } from "./geometry.js";

/** @import { Scene } from "#schema" */
/** @import { Point } from "./geometry.js" */

/** Top left, top right, bottom left, bottom right. */
const CORNERS = [
  [30, 90, 190],
  [110, 220, 200],
  [190, 40, 70],
  [255, 220, 90],
];

export class Mosaic {
  /** No piece has an element of its own. @type {SVGGElement[]} */
  elements = [];
  #isStale = false;
  #places;
  #colours;
  #image;

  /** @param {Scene} scene */
  constructor({ size, pieces }) {
    this.canvas = html("canvas", { width: size.columns, height: size.rows });
    this.#image = new ImageData(size.columns, size.rows);
    this.#places = new Uint32Array(pieces.length);
    const goals = pieces.map((piece) => pointOf((piece.goal ?? piece.cells)[0]));
    const channels = goals.flatMap(({ x, y }) => [...blend(x / size.columns, y / size.rows), 255]);
    this.#colours = new Uint32Array(Uint8ClampedArray.from(channels).buffer);
  }

  /** @param {number} piece @param {Point} anchor */
  place(piece, { x, y }) {
    this.#places[piece] = Math.round(y) * this.#image.width + Math.round(x);
    if (!this.#isStale) queueMicrotask(() => this.#paint());
    this.#isStale = true;
  }

  /** @param {number} piece @param {Point[]} path */
  slide(piece, path) {
    this.place(piece, path[path.length - 1]);
  }

  #paint() {
    this.#isStale = false;
    const pixels = new Uint32Array(this.#image.data.buffer).fill(0);
    this.#places.forEach((place, piece) => {
      pixels[place] = this.#colours[piece];
    });
    this.canvas.getContext("2d")?.putImageData(this.#image, 0, 0);
  }
}

/** @param {number} across From 0 to 1. @param {number} down From 0 to 1. */
function blend(across, down) {
  const weights = [(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down];
  return [0, 1, 2].map((channel) => CORNERS.reduce((sum, corner, index) => sum + corner[channel] * weights[index], 0));
}
