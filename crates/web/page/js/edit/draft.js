// A puzzle being drawn. It may be wrong in any way; the server says how.

import { cellAt, pointOf, shapeOf } from "../board/geometry.js";

/** @import { Kind, Piece, Point, Scene, Square } from "../types.js" */

/** @typedef {string[][]} Grid The words of the puzzle text, by row. */
/** @typedef {{kind: Kind, keys: Record<string, string>, grid: Grid, goal: Grid | null}} Draft */

/** @type {Record<string, string>} */
const GROUNDS = { "#": "wall", "-": "gate", x: "exit", _: "outside" };

/** @param {number} rows @param {number} columns @param {(cell: Point) => string} word @returns {Grid} */
function gridOf(rows, columns, word) {
  return Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => word({ x, y })));
}

/** @param {Kind} kind @returns {Draft} */
export function emptyDraft(kind, rows = kind === "tiles" ? 3 : 5, columns = { blocks: 4, jump: 5, tiles: 3 }[kind]) {
  const grid = gridOf(rows, columns, ({ x, y }) => {
    return { blocks: ".", jump: "1", tiles: String((y * columns + x + 1) % (rows * columns)) }[kind];
  });
  // These keys are stated because their defaults depend on the rest, and the form must show what is in force.
  /** @type {Record<Kind, Draft["keys"]>} */
  const keys = {
    blocks: { metric: "moves" },
    jump: { start: "r1c1", goal: cellAt({ x: columns - 1, y: rows - 1 }), directions: "rook" },
    tiles: {},
  };
  return { kind, keys: keys[kind], grid, goal: null };
}

/** Reads the canonical form, and what `writeDraft` writes. @param {string} text @returns {Draft} */
export function readDraft(text) {
  const [head, board, goal] = text.trimEnd().split("\n\n");
  const pairs = head.split("\n").map((line) => [line.split(":")[0], line.slice(line.indexOf(":") + 1).trim()]);
  const { kind, ...keys } = Object.fromEntries(pairs);
  const words = (/** @type {string} */ row) => (kind === "blocks" ? [...row] : row.trim().split(/ +/));
  return { kind, keys, grid: board.split("\n").map(words), goal: goal?.split("\n").slice(1).map(words) ?? null };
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
function keyLines({ kind, keys }) {
  return Object.entries({ kind, ...keys }).flatMap(([key, value]) => (value.trim() ? [`${key}: ${value}`] : []));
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

/** Keeps what still fits. Tiles start again, because their numbers depend on the size. @param {Draft} draft */
export function resized(draft, rows = 1, columns = 1) {
  const empty = emptyDraft(draft.kind, rows, columns);
  if (draft.kind === "tiles") return { ...empty, keys: draft.keys };
  const cut = (/** @type {Grid} */ grid) => gridOf(rows, columns, ({ x, y }) => grid[y]?.[x] ?? empty.grid[y][x]);
  const keys = { ...draft.keys };
  for (const key of draft.kind === "jump" ? ["start", "goal"] : []) {
    const kept = keys[key]?.split(" ").filter((cell) => isOnBoard(empty, pointOf(cell)));
    if (kept) keys[key] = kept.join(" ") || empty.keys[key];
  }
  return { ...draft, keys, grid: cut(draft.grid), goal: draft.goal && cut(draft.goal) };
}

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
