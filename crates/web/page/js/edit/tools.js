// The parts that each family's editor tools are made of.

import { cellAt, minus, plus, SIDES, samePoint } from "../board/geometry.js";
import { fill } from "./grid.js";

/** @import { Point } from "../board/geometry.js" */
/** @import { Draft } from "./draft.js" */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} help
 * @property {(stroke: Point[], draft: Draft) => Point[]} reach The cells that a stroke would change.
 * @property {(draft: Draft, cells: Point[], stroke: Point[]) => void} [apply] A tool for typing has none.
 * @property {{inputMode: string, maxLength: number}} [field] What a tool for typing takes.
 */

/** @param {Point[]} stroke */
export const ends = (stroke) => [stroke[0], stroke[stroke.length - 1]];

/** @param {Point[]} stroke */
export const lastCell = (stroke) => stroke.slice(-1);

/** @param {Point[]} stroke */
export const trail = (stroke) => [...new Map(stroke.map((cell) => [cellAt(cell), cell])).values()];

/** @param {Point[]} stroke */
export function rectangle(stroke) {
  const [from, to] = ends(stroke);
  const cells = [];
  for (let y = Math.min(from.y, to.y); y <= Math.max(from.y, to.y); y++) {
    for (let x = Math.min(from.x, to.x); x <= Math.max(from.x, to.x); x++) cells.push({ x, y });
  }
  return cells;
}

/**
 * Paints `word`, or takes it off if the stroke begins on it.
 * @param {string} word @param {(draft: Draft, cells: Point[]) => void} clear @returns {Tool["apply"]}
 */
export function paint(word, clear) {
  return (draft, cells) => {
    const isRemoval = draft.grid[cells[0].y][cells[0].x] === word;
    const changed = cells.filter(({ x, y }) => (draft.grid[y][x] === word) === isRemoval);
    clear(draft, changed);
    if (!isRemoval) fill(draft.grid, changed, word);
  };
}

/** @type {Tool["apply"]} */
export const setStart = ({ keys }, [cell]) => Object.assign(keys, { start: cellAt(cell) });

/**
 * @param {string} name @param {string} help @param {Tool["reach"]} reach @param {Tool["apply"]} apply @returns {Tool}
 */
export const tool = (name, help, reach, apply) => ({ name, help, reach, apply });

/** @param {string} name @param {string} help @param {Tool["field"]} field @returns {Tool} */
export function typingTool(name, help, field) {
  return { name, help: `${help} Space or Enter goes on to the next.`, reach: lastCell, field };
}

/**
 * Adds the cells on the way to `cell`, so that a fast stroke has no gaps.
 * @param {Point[]} stroke @param {Point} cell
 */
export function extend(stroke, cell) {
  for (let last = stroke[stroke.length - 1]; !samePoint(last, cell); stroke.push(last)) {
    const gap = minus(cell, last);
    const gain = (/** @type {Point} */ side) => side.x * gap.x + side.y * gap.y;
    last = plus(last, SIDES.toSorted((one, other) => gain(other) - gain(one))[0]);
  }
}
