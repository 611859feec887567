// What a stroke across the board does to a draft.

import { cellAt, minus, plus, SIDES, samePoint } from "../board/geometry.js";
import { cellsWith, isLabel, isOnBoard } from "./draft.js";

/** @import { Kind } from "#schema" */
/** @import { Point } from "../board/geometry.js" */
/** @import { Draft, Grid } from "./draft.js" */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} help
 * @property {(stroke: Point[], draft: Draft) => Point[]} reach The cells that a stroke would change.
 * @property {(draft: Draft, cells: Point[], stroke: Point[]) => void} [apply] The tool for typing has none.
 */

/** @param {number} first @param {number} last */
const letters = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => String.fromCodePoint(first + n));

/** A to Z, a to z, then enough other Latin letters for the 255 pieces that a board may have. */
const LABELS = [...letters(0x41, 0x5a), ...letters(0x61, 0x7a), ...letters(0x100, 0x17f), ...letters(0x1cd, 0x21f)];

/** @param {Point[]} stroke */
const ends = (stroke) => [stroke[0], stroke[stroke.length - 1]];

/** @param {Point[]} stroke */
const lastCell = (stroke) => stroke.slice(-1);

/** @param {Point[]} stroke */
const trail = (stroke) => [...new Map(stroke.map((cell) => [cellAt(cell), cell])).values()];

/** @param {Point[]} stroke */
function rectangle(stroke) {
  const [from, to] = ends(stroke);
  const cells = [];
  for (let y = Math.min(from.y, to.y); y <= Math.max(from.y, to.y); y++) {
    for (let x = Math.min(from.x, to.x); x <= Math.max(from.x, to.x); x++) cells.push({ x, y });
  }
  return cells;
}

/** Where the piece at the start of a stroke would land; nowhere if it would not fit. @type {Tool["reach"]} */
function carried(stroke, draft) {
  const [from, to] = ends(stroke);
  const label = draft.grid[from.y][from.x];
  const cells = isLabel(label) ? cellsWith(draft.grid, label).map((cell) => plus(cell, minus(to, from))) : [];
  return cells.every((cell) => isOnBoard(draft, cell)) ? cells : [];
}

/** @param {Grid | null} grid @param {Point[]} cells @param {string} word */
function fill(grid, cells, word) {
  if (grid) for (const { x, y } of cells) grid[y][x] = word;
}

/** @param {Draft} draft @param {string} label */
function dropGoal(draft, label) {
  fill(draft.goal, cellsWith(draft.goal, label), ".");
  if (!draft.goal?.flat().some(isLabel)) draft.goal = null;
}

/** Empties cells, and takes away the whole of any piece on them. @param {Draft} draft @param {Point[]} cells */
function erase(draft, cells) {
  for (const label of new Set(cells.map(({ x, y }) => draft.grid[y][x]).filter(isLabel))) {
    fill(draft.grid, cellsWith(draft.grid, label), ".");
    dropGoal(draft, label);
  }
  fill(draft.grid, cells, ".");
}

/** @param {Draft} draft @param {Point[]} cells */
function addPiece(draft, cells) {
  const isTapOnPiece = cells.length === 1 && isLabel(draft.grid[cells[0].y][cells[0].x]);
  erase(draft, cells);
  const used = new Set(draft.grid.flat());
  if (!isTapOnPiece) fill(draft.grid, cells, LABELS.find((label) => !used.has(label)) ?? ".");
}

/** A stroke that begins on a piece adds to it. @param {Draft} draft @param {Point[]} cells */
function addShape(draft, cells) {
  const label = draft.grid[cells[0].y][cells[0].x];
  const added = cells.filter(({ x, y }) => draft.grid[y][x] !== label);
  if (!isLabel(label) || added.length === 0) return addPiece(draft, cells);
  erase(draft, added);
  fill(draft.grid, added, label);
  dropGoal(draft, label);
}

/** A tap on a piece that has a goal, or on that goal, removes it. @type {NonNullable<Tool["apply"]>} */
function setHome(draft, cells, stroke) {
  const { x, y } = stroke[0];
  const label = draft.grid[y][x];
  const tapped = [label, draft.goal?.[y][x] ?? "."].find((own) => isLabel(own) && cellsWith(draft.goal, own).length);
  if (stroke.length === 1 && tapped) return dropGoal(draft, tapped);
  if (cells.length === 0) return;
  for (const old of [label, ...cells.map((cell) => draft.goal?.[cell.y][cell.x] ?? ".")]) dropGoal(draft, old);
  draft.goal ??= draft.grid.map((row) => row.map(() => "."));
  fill(draft.goal, cells, label);
}

/** Paints `word`, or takes it off if the stroke begins on it. @param {string} word @returns {Tool["apply"]} */
function paint(word) {
  return (draft, cells) => {
    const isRemoval = draft.grid[cells[0].y][cells[0].x] === word;
    const changed = cells.filter(({ x, y }) => (draft.grid[y][x] === word) === isRemoval);
    if (draft.kind === "blocks") erase(draft, changed);
    fill(draft.grid, changed, !isRemoval ? word : draft.kind === "blocks" ? "." : "1");
  };
}

/** @param {Draft} draft @param {Point[]} cells */
function setStart({ keys }, [cell]) {
  keys.start = cellAt(cell);
}

/** @param {Draft} draft @param {Point[]} cells */
function toggleGoal({ keys }, [cell]) {
  const goals = new Set(keys.goal?.split(" ").filter(Boolean));
  if (!goals.delete(cellAt(cell))) goals.add(cellAt(cell));
  keys.goal = [...goals].join(" ");
}

/** @param {Draft} draft @param {Point[]} cells */
function swap({ grid }, [one, other]) {
  [grid[one.y][one.x], grid[other.y][other.x]] = [grid[other.y][other.x], grid[one.y][one.x]];
}

/** @param {string} name @param {string} help @param {Tool["reach"]} reach @param {Tool["apply"]} [apply] */
const tool = (name, help, reach, apply) => ({ name, help, reach, apply });

/** @type {Record<Kind, Tool[]>} */
export const TOOLS = {
  blocks: [
    tool("Block", "Drag from corner to corner to add a block. Tap one to remove it.", rectangle, addPiece),
    tool("Shape", "Draw a piece of any shape. Begin on a piece to add to it.", trail, addShape),
    tool("Goal", "Drag a piece to where it must end. Tap it, or its goal, to take the goal away.", carried, setHome),
    tool("Wall", "Draw walls, or rub them out.", trail, paint("#")),
    tool("Gate", "Draw gates, which only pieces with a goal may enter.", trail, paint("-")),
    tool("Erase", "Drag over pieces, walls and gates to remove them.", trail, erase),
  ],
  jump: [
    tool("Number", "Tap a square and type. Space or Enter goes on to the next.", lastCell),
    tool("Start", "Tap the square where the route begins.", lastCell, setStart),
    tool("Goal", "Tap a square to make it a goal, or to make it plain again.", lastCell, toggleGoal),
    tool("Exit", "Draw exits, which are goals that cannot be jumped over.", trail, paint("x")),
    tool("Hole", "Draw holes, which are not part of the board.", trail, paint("_")),
  ],
  tiles: [
    tool("Number", "Tap a square and type, with 0 for the gap. Space or Enter goes on to the next.", lastCell),
    tool("Swap", "Drag a tile onto another, or onto the gap.", ends, swap),
  ],
};

/** Adds the cells on the way to `cell`, so that a fast stroke has no gaps. @param {Point[]} stroke @param {Point} cell */
export function extend(stroke, cell) {
  for (let last = stroke[stroke.length - 1]; !samePoint(last, cell); stroke.push(last)) {
    const gap = minus(cell, last);
    const gain = (/** @type {Point} */ side) => side.x * gap.x + side.y * gap.y;
    last = plus(last, SIDES.toSorted((one, other) => gain(other) - gain(one))[0]);
  }
}
