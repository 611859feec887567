// Seeking in a solution of up to millions of moves. It keeps XOR deltas, because whole positions would not fit.

import { pointAtIndex, shiftAnchors } from "../board/geometry.js";

/** @import { Answers } from "../api.js" */
/** @import { Point } from "../board/geometry.js" */

export class Timeline {
  position = 0;
  #columns;
  #places;
  #pieces;
  /** For each shift of a piece, the cell that it leaves XOR the cell that it reaches, which makes or undoes it. */
  #changes;
  /** The shifts before each move, and in all. Empty if each move is one shift. @type {number[]} */
  #starts = [];

  /** @param {Point[]} anchors @param {number} columns @param {Answers["playback"]} motion */
  constructor(anchors, columns, { steps, track }) {
    const indexOf = (/** @type {Point} */ { x, y }) => y * columns + x;
    const [pairs, moved] = [steps.length ? [] : track, [...anchors]];
    for (const [number, move] of steps.entries()) {
      shiftAnchors(moved, move);
      for (const piece of [move.piece, ...(move.pushed ?? [])]) pairs.push(piece, indexOf(moved[piece]));
      this.#starts[number + 1] = pairs.length / 2;
    }
    const shifts = pairs.length / 2;
    this.length = steps.length || shifts;
    this.#columns = columns;
    this.#places = Uint32Array.from(anchors, indexOf);
    this.#pieces = new Uint32Array(shifts);
    this.#changes = new Uint32Array(shifts);
    const places = this.#places.slice();
    for (let shift = 0; shift < shifts; shift++) {
      const piece = pairs[2 * shift];
      this.#pieces[shift] = piece;
      this.#changes[shift] = places[piece] ^ pairs[2 * shift + 1];
      places[piece] ^= this.#changes[shift];
    }
  }

  /** The anchors after this many moves. @param {number} position */
  seek(position) {
    const [one, other] = [position, this.position].map((moves) => this.#starts[moves] ?? moves);
    for (let shift = Math.min(one, other); shift < Math.max(one, other); shift++) {
      this.#places[this.#pieces[shift]] ^= this.#changes[shift];
    }
    this.position = position;
    return Array.from(this.#places, (place) => pointAtIndex(place, this.#columns));
  }
}
