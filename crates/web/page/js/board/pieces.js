// Pieces as SVG shapes.

import { prefersReducedMotion, svg } from "../dom.js";
import { centreOf, outline, pointOf, shapeOf, UNIT } from "./geometry.js";
import { label } from "./ground.js";

/** @import { Piece, Scene } from "#schema" */
/** @import { Point } from "./geometry.js" */

/** Tints of the Okabe-Ito colours, which people with any colour vision can tell apart. */
const COLOURS = ["#7db7e0", "#efc15c", "#6cc4a5", "#dba0c3", "#c9c2b2", "#a5a8e6", "#f0a878", "#c4d67c"];

/** When the goal names more pieces than this, marking them all would mark none. */
const MAX_GOAL_PIECES = 3;

/** The pieces that the goal is about. @param {Scene} scene */
export function goalPieces(scene) {
  const named = scene.pieces.filter((piece) => piece.style === "block" && piece.goal);
  return named.length <= MAX_GOAL_PIECES ? named : [];
}

/** Dashed outlines of where those pieces must go. @param {Scene} scene */
export function goalOutlines(scene) {
  return goalPieces(scene).map(({ goal }) =>
    svg("path", { class: "goal-outline", d: outline((goal ?? []).map(pointOf), 0, 0.2) }),
  );
}

/** @param {Point} anchor */
const translation = ({ x, y }) => `translate(${x * UNIT}px, ${y * UNIT}px)`;

export class Shapes {
  /** @param {Scene} scene */
  constructor(scene) {
    const highlighted = goalPieces(scene);
    // Goal pieces have a colour of their own, so their groups need not use one up.
    const groups = [
      ...new Set(scene.pieces.filter((piece) => !highlighted.includes(piece)).map((piece) => piece.group)),
    ];
    groups.sort((one, other) => one - other);
    this.elements = scene.pieces.map((piece) => {
      const element = draw(piece);
      if (highlighted.includes(piece)) element.classList.add("goal-piece");
      else element.style.setProperty("--colour", COLOURS[groups.indexOf(piece.group) % COLOURS.length]);
      return element;
    });
  }

  /** @param {number} piece @param {Point} anchor */
  place(piece, anchor) {
    for (const animation of this.elements[piece].getAnimations()) animation.cancel();
    this.elements[piece].style.transform = translation(anchor);
  }

  /** @param {number} piece @param {Point[]} path @param {number} duration In milliseconds. */
  slide(piece, path, duration) {
    this.place(piece, path[path.length - 1]);
    if (prefersReducedMotion()) return;
    const keyframes = path.map((anchor) => ({ transform: translation(anchor) }));
    this.elements[piece].animate(keyframes, { duration, easing: "cubic-bezier(.3, 0, .2, 1)" });
  }
}

/** @param {Piece} piece */
function draw(piece) {
  const group = svg("g", { class: `piece ${piece.style}` });
  if (piece.style === "marker") {
    group.append(svg("circle", { cx: UNIT / 2, cy: UNIT / 2, r: UNIT * 0.41 }));
  } else {
    const shape = shapeOf(piece.cells);
    const d = outline(shape, 0.05, 0.15);
    const side = svg("path", { class: "side", d, transform: "translate(0 .8)" });
    group.append(side, svg("path", { class: "face", d, transform: "translate(0 -.8)" }));
    group.append(label(piece.label, centreOf(shape)));
  }
  return group;
}
