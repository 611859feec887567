// Seeking in a solution of up to millions of moves. It keeps XOR deltas, because whole positions would not fit.

import { endOf, pointAtIndex } from "../board/geometry.js";

/** @import { Answers } from "../api.js" */
/** @import { Point } from "../board/geometry.js" */

export class Timeline {
  position = 0;
  #columns;
  #places;
  #pieces;
  /** For each move, the cell that it leaves XOR the cell that it reaches, so that one operation makes or undoes it. */
  #changes;

  /** @param {Point[]} anchors @param {number} columns @param {Answers["playback"]} motion */
  constructor(anchors, columns, { steps, track }) {
    const indexOf = (/** @type {Point} */ { x, y }) => y * columns + x;
    const pairs = steps.length ? steps.flatMap((move) => [move.piece, indexOf(endOf(move))]) : track;
    this.length = pairs.length / 2;
    this.#columns = columns;
    this.#places = Uint32Array.from(anchors, indexOf);
    this.#pieces = new Uint32Array(this.length);
    this.#changes = new Uint32Array(this.length);
    const places = this.#places.slice();
    for (let move = 0; move < this.length; move++) {
      const piece = pairs[2 * move];
      this.#pieces[move] = piece;
      this.#changes[move] = places[piece] ^ pairs[2 * move + 1];
      places[piece] ^= this.#changes[move];
    }
  }

  /** The anchors after this many moves. @param {number} position */
  seek(position) {
    const end = Math.max(position, this.position);
    for (let move = Math.min(position, this.position); move < end; move++) {
      this.#places[this.#pieces[move]] ^= this.#changes[move];
    }
    this.position = position;
    return Array.from(this.#places, (place) => pointAtIndex(place, this.#columns));
  }
}
