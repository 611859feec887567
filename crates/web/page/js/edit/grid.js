// Grids of words, as puzzle text has them.

import { pointOf } from "../board/geometry.js";

/** @import { Size } from "#schema" */
/** @import { Point } from "../board/geometry.js" */
/** @import { Draft, Grid } from "./draft.js" */

/** @param {Size} size @param {(cell: Point) => string} word @returns {Grid} */
export function gridOf({ rows, columns }, word) {
  return Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => word({ x, y })));
}

/** @param {Grid} grid @returns {Size} */
export const sizeOf = (grid) => ({ rows: grid.length, columns: grid[0].length });

/** @param {Grid} grid @param {Point} cell */
export const hasCell = (grid, { x, y }) => grid[y]?.[x] !== undefined;

/** @param {Draft["goal"]} grid @param {string} word */
export function cellsWith(grid, word) {
  return (grid ?? []).flatMap((row, y) => row.flatMap((own, x) => (own === word ? [{ x, y }] : [])));
}

/** @param {Draft["goal"]} grid @param {Point[]} cells @param {string} word */
export function fill(grid, cells, word) {
  if (grid) for (const { x, y } of cells) grid[y][x] = word;
}

/**
 * Cuts or pads a draft to the size of a blank one.
 * @param {Draft} draft @param {Draft} blank @param {string[]} cellKeys The keys that list cells. @returns {Draft}
 */
export function cropped(draft, blank, cellKeys) {
  const fit = (/** @type {Grid} */ grid) => gridOf(sizeOf(blank.grid), ({ x, y }) => grid[y]?.[x] ?? blank.grid[y][x]);
  const keys = { ...draft.keys };
  for (const key of cellKeys.filter((key) => keys[key])) {
    const kept = keys[key].split(" ").filter((cell) => hasCell(blank.grid, pointOf(cell)));
    keys[key] = kept.join(" ") || (blank.keys[key] ?? "");
  }
  return { ...draft, keys, grid: fit(draft.grid), goal: draft.goal && fit(draft.goal) };
}
