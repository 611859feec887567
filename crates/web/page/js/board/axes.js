// Row and column labels. They lie outside the board and keep their size, so a small board shows only some of them.

import { html } from "../dom.js";
import { RIM } from "./ground.js";

/** @import { Size } from "#schema" */

/** The room that a label takes, in pixels: with its letter, as in c12, and for each digit without. */
const LETTERED_PIXELS = 26;
const DIGIT_PIXELS = 8.5;
const STRIDES = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000];

export class Axes {
  #columns = html("div", { class: "axis columns", "aria-hidden": "true" });
  #rows = html("div", { class: "axis rows", "aria-hidden": "true" });
  /** @type {Size} */
  #size = { rows: 1, columns: 1 };
  #width = 0;

  /** @param {HTMLElement} board */
  constructor(board) {
    board.classList.add("labelled");
    board.append(this.#columns, this.#rows);
    new ResizeObserver(([{ contentRect }]) => {
      this.#width = contentRect.width;
      this.show(this.#size);
    }).observe(board);
  }

  /** @param {Size} size */
  show(size) {
    this.#size = size;
    const cellPixels = this.#width / (size.columns + 2 * RIM);
    const needed = DIGIT_PIXELS * Math.max(2, String(Math.max(size.rows, size.columns)).length);
    const stride = STRIDES.find((stride) => stride * cellPixels >= needed) ?? Infinity;
    const isLettered = cellPixels >= LETTERED_PIXELS;
    this.#columns.replaceChildren(...labels(size.columns, stride, isLettered ? "c" : "", "left"));
    this.#rows.replaceChildren(...labels(size.rows, stride, isLettered ? "r" : "", "top"));
  }
}

/** @param {number} count @param {number} stride @param {string} letter @param {"left" | "top"} offset */
function labels(count, stride, letter, offset) {
  return Array.from({ length: Math.floor(count / stride) }, (_, index) => {
    const number = (index + 1) * stride;
    const label = html("span", {}, letter + number);
    label.style[offset] = `${(100 * (number - 0.5 + RIM)) / (count + 2 * RIM)}%`;
    return label;
  });
}
