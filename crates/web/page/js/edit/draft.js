// A puzzle being drawn. It may be wrong in any way; the server writes it as text, and says how.

import { cellAt } from "../board/geometry.js";
import { FAMILIES, KINDS } from "../families/index.js";
import { sizeOf } from "./grid.js";

/** @import { Scene } from "#schema" */

/** @typedef {import("../api.js").Answers["read-draft"]} Draft */
/** @typedef {Draft["grid"]} Grid The words of the puzzle text, by row. */

/** @param {Draft} draft */
export const editorOf = ({ kind }) => FAMILIES[kind].editor;

export function emptyDraft(kind = KINDS[0], size = FAMILIES[kind].editor.size) {
  return withStatedKeys({ kind, keys: {}, goal: null, ...FAMILIES[kind].editor.blank(size) });
}

/** @param {Draft} draft @returns {Draft} */
export function withStatedKeys(draft) {
  const stated = Object.entries(editorOf(draft).statedKeys).filter(([key]) => key !== "goal" || !draft.goal);
  return { ...draft, keys: { ...Object.fromEntries(stated), ...draft.keys } };
}

/** An empty board of the same size. @param {Draft} draft */
export function cleared(draft) {
  const empty = emptyDraft(draft.kind, sizeOf(draft.grid));
  for (const key of editorOf(draft).keptKeys ?? []) empty.keys[key] = draft.keys[key];
  return empty;
}

/** Whether a stored value is well formed. @param {any} stored @returns {stored is Draft} */
export function isDraft(stored) {
  const { kind, keys, grid, goal } = stored ?? {};
  const areWords = (/** @type {unknown[]} */ words) => words.every((word) => typeof word === "string");
  const isRow = (/** @type {unknown} */ row) => Array.isArray(row) && row.length === grid[0].length && areWords(row);
  const isGrid = (/** @type {unknown} */ rows) =>
    Array.isArray(rows) && rows.length === grid.length && rows.every(isRow);
  const hasCells = grid?.[0]?.length > 0 && isGrid(grid) && (!goal || isGrid(goal));
  return KINDS.includes(kind) && hasCells && keys instanceof Object && areWords(Object.values(keys));
}

/** The draft as it looks, for when the server has no scene to give. @param {Draft} draft @returns {Scene} */
export function sceneOf(draft) {
  const { squareOf, piecesOf } = editorOf(draft);
  /** @type {Scene["squares"][number]} */
  const floor = { ground: "floor", start: false, goal: false };
  const squares = draft.grid.flatMap((row, y) =>
    row.map((word, x) => ({ ...floor, ...squareOf?.(word, cellAt({ x, y }), draft) })),
  );
  return { size: sizeOf(draft.grid), squares, pieces: piecesOf?.(draft) ?? [] };
}
