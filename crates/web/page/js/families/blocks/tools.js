// The editor's tools for sliding blocks.

import { minus, patchesOf, plus } from "../../board/geometry.js";
import { cellsWith, fill, hasCell } from "../../edit/grid.js";
import { ends, paint, rectangle, tool, trail } from "../../edit/tools.js";

/** @import { Point } from "../../board/geometry.js" */
/** @import { Draft } from "../../edit/draft.js" */
/** @import { Tool } from "../../edit/tools.js" */

/** @param {number} first @param {number} last */
const letters = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => String.fromCodePoint(first + n));

/** A to Z, a to z, then enough other Latin letters for the 255 pieces that a board may have. */
const LABELS = [...letters(0x41, 0x5a), ...letters(0x61, 0x7a), ...letters(0x100, 0x17f), ...letters(0x1cd, 0x21f)];

/** @param {string} word */
const isLabel = (word) => !".#-".includes(word);

/** In reading order. @param {Draft["goal"]} grid */
export const labelsIn = (grid) => [...new Set(grid?.flat().filter(isLabel))];

/** Where the piece at the start of a stroke would land; nowhere if it would not fit. @type {Tool["reach"]} */
function carried(stroke, draft) {
  const [from, to] = ends(stroke);
  const label = draft.grid[from.y][from.x];
  const cells = isLabel(label) ? cellsWith(draft.grid, label).map((cell) => plus(cell, minus(to, from))) : [];
  return cells.every((cell) => hasCell(draft.grid, cell)) ? cells : [];
}

/** @param {Draft} draft @param {string} label */
function dropGoal(draft, label) {
  fill(draft.goal, cellsWith(draft.goal, label), ".");
  if (labelsIn(draft.goal).length === 0) draft.goal = null;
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
  if (!isTapOnPiece) fill(draft.grid, cells, unusedLabel(draft));
}

/** @param {Draft} draft */
function unusedLabel({ grid }) {
  const used = new Set(grid.flat());
  return LABELS.find((label) => !used.has(label)) ?? ".";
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

/** A stroke from one piece to another makes them one. A tap parts a joined piece. @type {NonNullable<Tool["apply"]>} */
function join(draft, cells) {
  const [label, other] = cells.map(({ x, y }) => draft.grid[y][x]);
  if (!isLabel(label) || !isLabel(other)) return;
  const patches = patchesOf(cellsWith(draft.grid, label));
  if (label === other && patches.length === 1) return;
  for (const changed of [label, other]) dropGoal(draft, changed);
  if (label !== other) return fill(draft.grid, cellsWith(draft.grid, other), label);
  for (const patch of patches.slice(1)) fill(draft.grid, patch, unusedLabel(draft));
}

/** Lists the labels that are in separate patches, so that the text means what is drawn. @param {Draft} draft */
export function withJoined(draft) {
  const labels = labelsIn(draft.grid).filter((label) => patchesOf(cellsWith(draft.grid, label)).length > 1);
  const { joined: _, ...keys } = draft.keys;
  return { ...draft, keys: labels.length ? { ...keys, joined: labels.sort().join(" ") } : keys };
}

/** A tap on a piece that has a goal, or on that goal, removes it. @type {NonNullable<Tool["apply"]>} */
function setGoal(draft, cells, stroke) {
  const { x, y } = stroke[0];
  const label = draft.grid[y][x];
  const tapped = [label, draft.goal?.[y][x] ?? "."].find((own) => isLabel(own) && cellsWith(draft.goal, own).length);
  if (stroke.length === 1 && tapped) return dropGoal(draft, tapped);
  if (cells.length === 0) return;
  for (const old of [label, ...cells.map((cell) => draft.goal?.[cell.y][cell.x] ?? ".")]) dropGoal(draft, old);
  draft.goal ??= draft.grid.map((row) => row.map(() => "."));
  fill(draft.goal, cells, label);
}

export const TOOLS = [
  tool("Block", "Drag from corner to corner to add a block. Tap one to remove it.", rectangle, addPiece),
  tool("Shape", "Draw a piece of any shape. Begin on a piece to add to it.", trail, addShape),
  tool("Join", "Drag from one piece to another to make them move as one. Tap it to part them.", ends, join),
  tool("Goal", "Drag a piece to where it must end. Tap it, or its goal, to take the goal away.", carried, setGoal),
  tool("Wall", "Draw walls, or rub them out.", trail, paint("#", erase)),
  tool("Gate", "Draw gates, which only pieces with a goal may enter.", trail, paint("-", erase)),
  tool("Erase", "Drag over pieces, walls and gates to remove them.", trail, erase),
];
