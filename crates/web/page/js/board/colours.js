// The colours of pieces, and their names.

/** @import { Scene } from "#schema" */

/** Tints of the Okabe-Ito colours, which people with any colour vision can tell apart. */
const COLOURS = [
  { name: "blue", value: "#7db7e0" },
  { name: "yellow", value: "#efc15c" },
  { name: "green", value: "#6cc4a5" },
  { name: "pink", value: "#dba0c3" },
  { name: "grey", value: "#c9c2b2" },
  { name: "violet", value: "#a5a8e6" },
  { name: "orange", value: "#f0a878" },
  { name: "lime", value: "#c4d67c" },
];

export const GOAL_COLOUR = { name: "red", value: "#c8431f" };

/** When the goal names more pieces than this, marking them all would mark none. */
const MAX_GOAL_PIECES = 3;

/** The pieces that the goal is about. @param {Scene} scene */
export function goalPieces(scene) {
  const named = scene.pieces.filter((piece) => piece.style === "block" && piece.goal);
  return named.length <= MAX_GOAL_PIECES ? named : [];
}

/** One for each piece. @param {Scene} scene */
export function pieceColours(scene) {
  const highlighted = goalPieces(scene);
  // Goal pieces have a colour of their own, so their groups need not use one up.
  const groups = [...new Set(scene.pieces.filter((piece) => !highlighted.includes(piece)).map((piece) => piece.group))];
  groups.sort((one, other) => one - other);
  return scene.pieces.map((piece) =>
    highlighted.includes(piece) ? GOAL_COLOUR : COLOURS[groups.indexOf(piece.group) % COLOURS.length],
  );
}
