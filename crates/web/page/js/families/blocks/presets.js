// Klotski and Rush Hour: their trays, their rules and their usual goals.

import { cellAt } from "../../board/geometry.js";
import { cellsWith, gridOf, sizeOf } from "../../edit/grid.js";
import { labelsIn } from "./tools.js";

/** @import { Point } from "../../board/geometry.js" */
/** @import { Draft, Grid } from "../../edit/draft.js" */

/**
 * @typedef {object} Preset
 * @property {string} name
 * @property {string} help
 * @property {number} rows
 * @property {number} columns
 * @property {{metric: string, rails: string}} keys
 * @property {(cells: Point[]) => Point[] | null} goalOf Where a piece must go, if it can be the one to get out.
 */

const EXIT_ROW = 2;

/** @type {Preset[]} */
const GAMES = [
  {
    name: "Klotski",
    help: "The 2 × 2 block gets Klotski's goal when you draw it.",
    rows: 5,
    columns: 4,
    keys: { metric: "moves", rails: "no" },
    goalOf(cells) {
      const moved = cells.map(({ x, y }) => ({ x: x - cells[0].x + 1, y: y - cells[0].y + 3 }));
      return moved.map(cellAt).join(" ") === "r4c2 r4c3 r5c2 r5c3" ? moved : null;
    },
  },
  {
    name: "Rush Hour",
    help: "Draw the cars in any order. The one along row 3 that is nearest the exit gets the goal as you draw it; or press Rush Hour again.",
    rows: 6,
    columns: 6,
    keys: { metric: "slides", rails: "yes" },
    goalOf(cells) {
      const liesAlong =
        cells.length > 1 && cells.every(({ x, y }, index) => y === EXIT_ROW && x === cells[0].x + index);
      return liesAlong ? cells.map(({ y }, index) => ({ x: 6 - cells.length + index, y })) : null;
    },
  },
];

export const PRESETS = GAMES.map((preset) => ({
  name: preset.name,
  apply: (/** @type {Draft} */ draft) => withPreset(draft, preset),
  isOn: (/** @type {Draft} */ draft) => presetOf(draft) === preset,
}));

/** How a preset would give this draft a goal. @param {Draft} draft */
export function presetAdvice(draft) {
  const near = GAMES.find((preset) => hasTrayOf(draft, preset));
  return presetOf(draft)?.help ?? (near ? `If this is ${near.name}, press ${near.name} for its rules and goal.` : "");
}

/** @param {Draft} draft @param {Preset} preset */
function hasTrayOf({ grid }, { rows, columns }) {
  return grid.length === rows && grid[0].length === columns;
}

/** The preset whose tray and rails the draft has. @param {Draft} draft */
function presetOf(draft) {
  return GAMES.find((preset) => hasTrayOf(draft, preset) && draft.keys.rails === preset.keys.rails);
}

/** Keeps the pieces if they are on the right tray. @param {Draft} draft @param {Preset} preset @returns {Draft} */
function withPreset(draft, preset) {
  const base = hasTrayOf(draft, preset)
    ? draft
    : { kind: draft.kind, keys: {}, grid: gridOf(preset, () => "."), goal: null };
  const ruled = { ...base, keys: { ...base.keys, ...preset.keys } };
  return { ...ruled, goal: usualGoal(ruled) ?? ruled.goal };
}

/**
 * Gives an edited draft its preset's goal, unless the user has set another or taken that one away.
 * @param {Draft} before @param {Draft} after @returns {Draft}
 */
export function withUsualGoal(before, after) {
  const [old, now] = [before, after].map(usualGoal);
  const wasUsual = String(before.goal) === String(old) || (!old && !after.goal);
  const isRedrawn = String(before.grid) !== String(after.grid) || presetOf(before) !== presetOf(after);
  return now && wasUsual && isRedrawn ? { ...after, goal: now } : after;
}

/** @param {Draft} draft @returns {Grid | null} */
function usualGoal(draft) {
  const preset = presetOf(draft);
  if (!preset) return null;
  const candidates = labelsIn(draft.grid).flatMap((label) => {
    const cells = preset.goalOf(cellsWith(draft.grid, label));
    return cells ? [{ label, cells: cells.map(cellAt) }] : [];
  });
  // On rails, only the rightmost car in the row can ever reach the exit.
  const chosen = candidates.length === 1 || draft.keys.rails === "yes" ? candidates.at(-1) : undefined;
  if (!chosen) return null;
  return gridOf(sizeOf(draft.grid), (cell) => (chosen.cells.includes(cellAt(cell)) ? chosen.label : "."));
}
