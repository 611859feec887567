// Changing the size of a draft.

import { pointOf } from "../board/geometry.js";
import { emptyDraft, gridOf, isLabel, isOnBoard } from "./draft.js";

/** @import { Draft, Grid } from "./draft.js" */

/** Keeps what still fits. @param {Draft} draft @param {number} rows @param {number} columns @returns {Draft} */
export function resized(draft, rows, columns) {
  const empty = emptyDraft(draft.kind, rows, columns);
  const fit = draft.kind === "tiles" ? fitTiles : fitCells;
  const keys = { ...draft.keys };
  for (const key of { blocks: ["gates"], jump: ["start", "goal"], tiles: [] }[draft.kind]) {
    const kept = keys[key]?.split(" ").filter((cell) => isOnBoard(empty, pointOf(cell)));
    if (keys[key]) keys[key] = kept.join(" ") || (empty.keys[key] ?? "");
  }
  const goal = draft.goal && fit(draft.goal, empty.grid);
  return { ...draft, keys, grid: fit(draft.grid, empty.grid), goal: goal?.flat().some(isLabel) ? goal : null };
}

/** @param {Grid} grid @param {Grid} empty */
function fitCells(grid, empty) {
  return gridOf(empty.length, empty[0].length, ({ x, y }) => grid[y]?.[x] ?? empty[y][x]);
}

/** Typed numbers stay in their cells, and new cells get the numbers not in use. @param {Grid} grid @param {Grid} solved */
function fitTiles(grid, solved) {
  const isUntouched = String(grid) === String(emptyDraft("tiles", grid.length, grid[0].length).grid);
  if (isUntouched) return solved;
  const used = new Set(
    fitCells(
      grid,
      gridOf(solved.length, solved[0].length, () => ""),
    ).flat(),
  );
  const spare = solved
    .flat()
    .filter((number) => !used.has(number))
    .values();
  return gridOf(solved.length, solved[0].length, ({ x, y }) => grid[y]?.[x] ?? spare.next().value ?? "0");
}
