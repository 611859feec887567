// A piece that follows the pointer through the places that it may legally reach.

import { cellAt, endOf, minus, plus, SIDES } from "../board/geometry.js";

/** @import { Move } from "#schema" */
/** @import { Point } from "../board/geometry.js" */

/** A pointer that travels less than this many cells has tapped. */
const TAP_RADIUS = 0.18;

export class Drag {
  hasMoved = false;
  #grabOffset;
  #origin;

  /** @param {number} piece @param {Point} anchor @param {Point} pointer */
  constructor(piece, anchor, pointer) {
    this.piece = piece;
    this.#origin = anchor;
    this.#grabOffset = minus(pointer, anchor);
    /** The whole cell that the anchor is nearest to. */
    this.cell = anchor;
    /** Where the anchor is drawn. */
    this.drawn = anchor;
  }

  /**
   * A greedy walk, one cell at a time towards the pointer, so that the piece goes round things and never through them.
   * @param {Point} pointer
   * @param {Move[]} moves The piece's legal moves.
   */
  follow(pointer, moves) {
    const wanted = minus(pointer, this.#grabOffset);
    this.hasMoved ||= Math.hypot(wanted.x - this.#origin.x, wanted.y - this.#origin.y) > TAP_RADIUS;
    const open = new Set([this.#origin, ...moves.map(endOf)].map(cellAt));
    let pull = this.#strongestPull(wanted, open);
    for (; pull.distance > 0.5; pull = this.#strongestPull(wanted, open)) this.cell = plus(this.cell, pull.side);
    this.drawn = plus(this.cell, pull.side, pull.distance);
  }

  /** @param {Point} wanted @param {Set<string>} open */
  #strongestPull(wanted, open) {
    const gap = minus(wanted, this.cell);
    return SIDES.filter((side) => open.has(cellAt(plus(this.cell, side))))
      .map((side) => ({ side, distance: gap.x * side.x + gap.y * side.y }))
      .reduce((best, pull) => (pull.distance > best.distance ? pull : best), { side: SIDES[0], distance: 0 });
  }
}
