// Sliding tiles.

import { cellAt, endOf, minus, pointOf, samePoint } from "../board/geometry.js";
import { fill, gridOf, sizeOf } from "../edit/grid.js";
import { ends, rectangle, tool, typingTool } from "../edit/tools.js";
import { directionInWords } from "../words.js";

/** @import { Move, Size } from "#schema" */
/** @import { Draft, Grid } from "../edit/draft.js" */
/** @import { Tool } from "../edit/tools.js" */
/** @import { Family } from "./index.js" */

const LESSONS = [
  { title: "Five tiles", puzzle: "kind: tiles\n\n2 5 0/4 1 3" },
  { title: "Eight tiles", puzzle: "kind: tiles\n\n4 1 2/5 8 3/7 0 6" },
];

/** @param {Size} size */
const solved = (size) => gridOf(size, ({ x, y }) => String((y * size.columns + x + 1) % (size.rows * size.columns)));

/**
 * Typed numbers stay in their cells, and new cells get the numbers not in use.
 * @param {Grid} grid @param {Size} size
 */
function fitted(grid, size) {
  if (String(grid) === String(solved(sizeOf(grid)))) return solved(size);
  const used = new Set(grid.slice(0, size.rows).flatMap((row) => row.slice(0, size.columns)));
  const numbers = solved(size).flat();
  const spare = numbers.filter((number) => !used.has(number));
  return gridOf(size, ({ x, y }) => grid[y]?.[x] ?? spare.shift() ?? "0");
}

/** @type {Tool["apply"]} */
const swap = ({ grid }, [one, other]) => {
  [grid[one.y][one.x], grid[other.y][other.x]] = [grid[other.y][other.x], grid[one.y][one.x]];
};

/** Draws the goal as a grid, where its cells can be changed. @param {Draft} draft @param {Grid} goal @returns {Draft} */
function withGoal(draft, goal) {
  const { goal: _named, ...keys } = draft.keys;
  return { ...draft, keys, goal };
}

/** A goal of another name has no grid here, so the board as it stands takes its place. @type {Tool["apply"]} */
const leaveOpen = (draft, cells) => {
  const named = draft.keys.goal === "standard" ? solved(sizeOf(draft.grid)) : structuredClone(draft.grid);
  Object.assign(draft, withGoal(draft, draft.goal ?? named));
  fill(draft.goal, cells, "?");
};

/** @param {Move} move */
const wayOf = (move) => minus(endOf(move), pointOf(move.path[0]));

/** @type {Family} */
export const tiles = {
  names: { one: "Sliding tiles", many: "Sliding tiles", short: "Tiles" },
  styles: { tiles: "Sliding tiles" },
  howToPlay: "Tap or drag a tile beside the gap, or use the arrow keys.",
  pieceInWords: ({ pieces }, piece) => `tile ${pieces[piece].label}`,
  moveInWords({ pieces }, move) {
    const where = move.pushed ? "with the tiles between it and the gap" : "into the gap";
    return `Slide tile ${pieces[move.piece].label} ${directionInWords(wayOf(move))}, ${where}.`;
  },
  continues: ({ puzzle }, last, move) => /^metric: slides$/m.test(puzzle) && samePoint(wayOf(last), wayOf(move)),
  learn: { lessons: LESSONS, maxCells: 16 },
  editor: {
    size: { rows: 3, columns: 3 },
    maxSide: 100,
    statedKeys: { goal: "standard" },
    settings: [
      { key: "goal", label: "Goal", choices: { standard: "Gap last", "blank-first": "Gap first", snail: "Spiral" } },
      { key: "metric", label: "One move is", choices: { steps: "One tile", slides: "A run of tiles" } },
    ],
    tools: [
      typingTool(
        "Number",
        "Tap a square and type, with 0 for the gap, or paste a whole scramble. With a goal of your own, tiles may repeat or be letters.",
        {
          inputMode: "numeric",
          maxLength: 7,
        },
      ),
      tool("Swap", "Drag a tile onto another, or onto the gap.", ends, swap),
      tool("Any tile", "Drag over the squares that the goal should not care about.", rectangle, leaveOpen),
    ],
    presets: [
      {
        name: "Use as the goal",
        apply: (draft) => withGoal(draft, structuredClone(draft.grid)),
        isOn: ({ grid, goal }) => String(grid) === String(goal),
      },
    ],
    blank: (size) => ({ grid: solved(size) }),
    resized(draft, blank) {
      const size = sizeOf(blank.grid);
      return { ...draft, grid: fitted(draft.grid, size), goal: draft.goal && fitted(draft.goal, size) };
    },
    piecesOf: ({ grid }) =>
      grid.flatMap((row, y) =>
        row.flatMap((label, x) => {
          const group = Math.floor((Number(label) - 1) / row.length) || 0;
          return ["0", "."].includes(label) ? [] : [{ label, style: "tile", cells: [cellAt({ x, y })], group }];
        }),
      ),
  },
};
