// A puzzle being drawn. It may be wrong in any way; the server says how.

import { cellAt, shapeOf } from "../board/geometry.js";

/** @import { Kind, Piece, Scene, Square } from "#schema" */
/** @import { Point } from "../board/geometry.js" */

/** @typedef {string[][]} Grid The words of the puzzle text, by row. */
/** @typedef {{kind: Kind, keys: Record<string, string>, grid: Grid, goal: Grid | null}} Draft */

/** @type {Kind[]} */
export const KINDS = ["blocks", "jump", "tiles"];

/** Every drawing states these, so that the form shows what is in force and the reader has nothing to guess. */
const STATED_KEYS = {
  blocks: { metric: "moves", rails: "no" },
  jump: { directions: "rook" },
  tiles: { goal: "standard" },
};

/** @type {Record<string, Square["ground"]>} */
const GROUNDS = { "#": "wall", "-": "gate", x: "exit", _: "outside" };

/** @param {number} rows @param {number} columns @param {(cell: Point) => string} word @returns {Grid} */
export function gridOf(rows, columns, word) {
  return Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => word({ x, y })));
}

/** @param {Kind} kind @returns {Draft} */
export function emptyDraft(kind, rows = kind === "tiles" ? 3 : 5, columns = { blocks: 4, jump: 5, tiles: 3 }[kind]) {
  const grid = gridOf(rows, columns, ({ x, y }) => {
    return { blocks: ".", jump: "1", tiles: String((y * columns + x + 1) % (rows * columns)) }[kind];
  });
  const ends = kind === "jump" && { start: "r1c1", goal: cellAt({ x: columns - 1, y: rows - 1 }) };
  return { kind, keys: { ...ends, ...STATED_KEYS[kind] }, grid, goal: null };
}

/** An empty board of the same size. Blocks keep their way of moving. @param {Draft} draft @returns {Draft} */
export function cleared({ kind, keys, grid }) {
  const empty = emptyDraft(kind, grid.length, grid[0].length);
  return kind === "blocks" ? { ...empty, keys: { metric: keys.metric, rails: keys.rails } } : empty;
}

/** Reads the canonical form, and what `writeDraft` writes. @param {string} text @returns {Draft} */
export function readDraft(text) {
  const [head, board, goal] = text.trimEnd().split("\n\n");
  const pairs = head.split("\n").map((line) => [line.split(":")[0], line.slice(line.indexOf(":") + 1).trim()]);
  const { kind, size: _, ...keys } = Object.fromEntries(pairs);
  const stated = kind === "tiles" && goal ? {} : STATED_KEYS[/** @type {Kind} */ (kind)];
  for (const [key, value] of Object.entries(stated)) keys[key] ??= value;
  const words = (/** @type {string} */ row) => (kind === "blocks" ? [...row] : row.trim().split(/ +/));
  return { kind, keys, grid: board.split("\n").map(words), goal: goal?.split("\n").slice(1).map(words) ?? null };
}

/** Whether `readDraft` makes a rectangular board of this text. @param {string} text */
export function isDrawing(text) {
  try {
    const { kind, grid } = readDraft(text);
    return KINDS.includes(kind) && grid.every((row) => row.length === grid[0].length);
  } catch {
    return false;
  }
}

/** @param {Draft} draft */
export function lacksGoal({ kind, keys, grid, goal }) {
  return kind === "blocks" ? !goal : kind === "jump" && !keys.goal && !grid.flat().includes("x");
}

/** @param {Draft} draft */
export function writeDraft(draft) {
  const width = wordWidth(draft);
  const rows = (/** @type {Grid} */ grid) =>
    grid.map((row) => row.map((word) => word.padStart(width)).join(draft.kind === "blocks" ? "" : " "));
  const goal = draft.goal ? ["", "goal:", ...rows(draft.goal)] : [];
  return [...keyLines(draft), "", ...rows(draft.grid), ...goal, ""].join("\n");
}

/** @param {Draft} draft */
function keyLines({ kind, keys, grid }) {
  // A single row or column of numbers could be taken for a whole board as a list.
  const isLine = kind !== "blocks" && Math.min(grid.length, grid[0].length) === 1;
  const size = isLine ? `${grid.length}x${grid[0].length}` : "";
  return Object.entries({ kind, size, ...keys }).flatMap(([key, value]) => (value.trim() ? [`${key}: ${value}`] : []));
}

/** @param {Draft} draft */
function wordWidth({ grid }) {
  return grid.flat().reduce((widest, word) => Math.max(widest, [...word].length), 1);
}

/** @param {Draft} draft @param {Point} cell */
export function isOnBoard({ grid }, { x, y }) {
  return grid[y]?.[x] !== undefined;
}

/** @param {Grid | null} grid @param {string} word */
export function cellsWith(grid, word) {
  return (grid ?? []).flatMap((row, y) => row.flatMap((own, x) => (own === word ? [{ x, y }] : [])));
}

/** @param {string} word */
export const isLabel = (word) => !".#-".includes(word);

/** The draft as it looks, for when the server has no scene to give. @param {Draft} draft @returns {Scene} */
export function sceneOf(draft) {
  const size = { rows: draft.grid.length, columns: draft.grid[0].length };
  const squares = draft.grid.flatMap((row, y) => row.map((word, x) => squareOf(draft, word, cellAt({ x, y }))));
  return {
    title: null,
    size,
    squares,
    pieces: { blocks: blocksOf, jump: () => [], tiles: tilesOf }[draft.kind](draft),
  };
}

/** @param {Draft} draft @param {string} word @param {string} cell @returns {Square} */
function squareOf({ kind, keys }, word, cell) {
  const isGround = kind === "jump" ? "x_".includes(word) : kind === "blocks" && !isLabel(word);
  const ground = (isGround && GROUNDS[word]) || "floor";
  if (kind !== "jump") return { ground, number: null, start: false, goal: false };
  const goal = ground === "exit" || (keys.goal ?? "").split(" ").includes(cell);
  return { ground, number: /^-?\d+$/.test(word) ? Number(word) : null, start: keys.start === cell, goal };
}

/** @param {Draft} draft @returns {Piece[]} */
function blocksOf({ grid, goal }) {
  /** @type {string[]} */
  const shapes = [];
  return [...new Set(grid.flat().filter(isLabel))].sort().map((label) => {
    const [cells, home] = [grid, goal].map((marks) => cellsWith(marks, label).map(cellAt));
    const shape = JSON.stringify(shapeOf(cells));
    if (!shapes.includes(shape)) shapes.push(shape);
    return { label, style: "block", cells, goal: home.length ? home : null, group: shapes.indexOf(shape) };
  });
}

/** @param {Draft} draft @returns {Piece[]} */
function tilesOf({ grid }) {
  const tiles = grid.flatMap((row, y) => row.map((label, x) => ({ label, cells: [cellAt({ x, y })] })));
  return tiles
    .filter(({ label }) => label !== "0")
    .map((tile) => ({
      ...tile,
      style: "tile",
      goal: null,
      group: Math.floor((+tile.label - 1) / grid[0].length) || 0,
    }));
}
