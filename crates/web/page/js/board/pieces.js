// Pieces as SVG shapes.

import { prefersReducedMotion, svg } from "../dom.js";
import { GOAL_COLOUR, goalPieces, pieceColours } from "./colours.js";
import { centreOf, outline, patchesOf, pointOf, shapeOf, UNIT } from "./geometry.js";
import { label } from "./ground.js";

/** @import { Piece, Scene } from "#schema" */
/** @import { Point } from "./geometry.js" */

/** Dashed outlines of where the goal's pieces must go. @param {Scene} scene */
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
    const colours = pieceColours(scene);
    this.elements = scene.pieces.map((piece, index) => {
      const element = draw(piece);
      element.classList.toggle("goal-piece", colours[index] === GOAL_COLOUR);
      element.style.setProperty("--colour", colours[index].value);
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
    const centres = patchesOf(shape).map(centreOf);
    for (const centre of centres) {
      const ring = { class: "joint", cx: centre.x * UNIT, cy: centre.y * UNIT, r: UNIT * 0.27 };
      group.append(...(centres.length > 1 ? [svg("circle", ring)] : []), label(piece.label, centre));
    }
  }
  return group;
}
