// Blocks, their goal and their moves, as they look on the board.

import { GOAL_COLOUR, goalPieces, pieceColours } from "../../board/colours.js";
import { minus, patchesOf, pointOf } from "../../board/geometry.js";
import { counted, directionInWords } from "../../words.js";

/** @import { Move, Scene } from "#schema" */

/** @param {Scene} scene */
export function goalInWords(scene) {
  const { length } = goalPieces(scene);
  if (length === 0) return "Arrange the blocks to match the goal.";
  if (length > 1) return `Bring the ${GOAL_COLOUR.name} blocks to their dashed outlines.`;
  return `Bring the ${GOAL_COLOUR.name} block to the ${scene.exit ? "exit" : "dashed outline"}.`;
}

/** Such as "the tall blue block F". @param {Scene} scene @param {number} piece */
export function pieceInWords(scene, piece) {
  const { cells, label } = scene.pieces[piece];
  return ["the", shapeInWords(cells), pieceColours(scene)[piece].name, "block", label].filter(Boolean).join(" ");
}

/** @param {Scene} scene @param {Move} move */
export function moveInWords(scene, move) {
  const path = move.path.map(pointOf);
  /** @type {{direction: string, length: number}[]} */
  const legs = [];
  for (const [index, to] of path.slice(1).entries()) {
    const direction = directionInWords(minus(to, path[index]));
    if (legs.at(-1)?.direction !== direction) legs.push({ direction, length: 0 });
    legs[legs.length - 1].length++;
  }
  const way = legs.map(({ direction, length }) => `${direction} ${counted(length, "square")}`).join(", then ");
  return `Slide ${pieceInWords(scene, move.piece)} ${way}.`;
}

/** Nothing for a single patch that is not a rectangle. @param {string[]} cells */
function shapeInWords(cells) {
  const points = cells.map(pointOf);
  if (patchesOf(points).length > 1) return "joined";
  const [width, height] = [points.map(({ x }) => x), points.map(({ y }) => y)].map((places) => new Set(places).size);
  if (width * height !== cells.length) return "";
  if (width === height) return width === 1 ? "small" : "big";
  return width > height ? "wide" : "tall";
}
