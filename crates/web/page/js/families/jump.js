// Jump mazes.

import { cellAt, endOf, squareAt } from "../board/geometry.js";
import { cropped, fill, gridOf, sizeOf } from "../edit/grid.js";
import { lastCell, paint, setStart, tool, trail, typingTool } from "../edit/tools.js";
import { jumpInWords } from "../words.js";

/** @import { Size, Square } from "#schema" */
/** @import { Draft } from "../edit/draft.js" */
/** @import { Tool } from "../edit/tools.js" */
/** @import { Family } from "./index.js" */

const LESSON = `kind: jump
name: A first maze
start: r2c2
goal: r7c7

2 3 3 3 2 2 2 2
1 1 3 2 3 2 2 2
1 2 3 3 2 2 2 1
3 2 3 3 2 3 3 2
2 3 3 3 2 2 2 3
2 2 3 2 3 2 1 1
1 3 2 1 3 3 0 3
3 2 3 3 3 2 2 3`;

/** @type {Map<string, Square["ground"]>} */
const GROUNDS = new Map([
  ["x", "exit"],
  ["_", "outside"],
]);

/** @type {Parameters<typeof paint>[1]} */
const reset = ({ grid }, cells) => fill(grid, cells, "1");

/** @type {Tool["apply"]} */
const toggleGoal = ({ keys }, [cell]) => {
  const goals = new Set(keys.goal?.split(" ").filter(Boolean));
  if (!goals.delete(cellAt(cell))) goals.add(cellAt(cell));
  keys.goal = [...goals].join(" ");
};

/** @param {Size} size */
const cornerOf = ({ rows, columns }) => `r${rows}c${columns}`;

/** A goal in the last corner follows it, unless a 0 ties it to its square. @param {Draft} draft @param {Draft} blank */
function resized(draft, blank) {
  const follows = draft.keys.goal === cornerOf(sizeOf(draft.grid)) && draft.grid.at(-1)?.at(-1) !== "0";
  const keys = follows ? { ...draft.keys, goal: blank.keys.goal } : draft.keys;
  return cropped({ ...draft, keys }, blank, ["start", "goal"]);
}

/** @type {Family} */
export const jump = {
  names: { one: "Number maze", many: "Number mazes", short: "Maze" },
  styles: { rook: "Rook maze", klondike: "Klondike maze", sum: "Sum maze" },
  howToPlay: "Tap a marked square. By keyboard, use the arrows, and Q E Z C for diagonals.",
  goalInWords({ squares }) {
    const goals = squares.filter(({ goal }) => goal);
    const colour = goals.every(({ ground }) => ground === "exit") ? "green star" : "green square";
    return `Jump from square to square until you land on ${goals.length === 1 ? "the" : "a"} ${colour}.`;
  },
  moveInWords: (_, move) => jumpInWords(move),
  learn: { lessons: [{ title: "A first maze", puzzle: LESSON }], maxCells: Infinity, listsCatalogue: true },
  targetName: (move, { number }) => `Jump ${move.words}, ${number == null ? "an exit" : `number ${number}`}`,
  progress({ puzzle, scene, made }) {
    if (!/^sum:/m.test(puzzle)) return "";
    const visited = [scene.squares.find(({ start }) => start), ...made.map((move) => squareAt(scene, endOf(move)))];
    return `Total so far: ${visited.reduce((total, square) => total + (square?.number ?? 0), 0)}`;
  },
  editor: {
    size: { rows: 5, columns: 5 },
    maxSide: 100,
    statedKeys: { directions: "rook" },
    settings: [
      {
        key: "directions",
        label: "Jumps go",
        choices: { rook: "Straight", bishop: "Diagonally", queen: "Both ways" },
        isOverridden: ({ turns }) => turns === "alternate" || turns === "toggle",
      },
      {
        key: "turns",
        label: "Turns",
        choices: { any: "Any", "no-u-turn": "No U-turns", alternate: "Alternate", toggle: "Switch on minus" },
      },
      { key: "sum", label: "Sum to reach" },
    ],
    tools: [
      typingTool("Number", "Tap a square and type.", { inputMode: "text", maxLength: 7 }),
      tool("Start", "Tap the square where the route begins.", lastCell, setStart),
      tool("Goal", "Tap a square to make it a goal, or to make it plain again.", lastCell, toggleGoal),
      tool("Exit", "Draw exits, which are goals that cannot be jumped over.", trail, paint("x", reset)),
      tool("Hole", "Draw holes, which are not part of the board.", trail, paint("_", reset)),
    ],
    blank: (size) => ({
      grid: gridOf(size, () => "1"),
      keys: { start: "r1c1", goal: cornerOf(size) },
    }),
    resized,
    afterEdit(before, after) {
      // These two keys belong to one rule of turns, and no control shows them.
      const { next, last, ...keys } = after.keys;
      return (next || last) && before.keys.turns !== keys.turns ? { ...after, keys } : after;
    },
    missingGoal: ({ keys, grid }) =>
      keys.goal || grid.flat().includes("x") ? null : ["Give the maze a goal.", "Use the Goal tool, or draw an exit."],
    squareOf: (word, cell, { keys }) => ({
      ground: GROUNDS.get(word) ?? "floor",
      number: /^-?\d+$/.test(word) ? Number(word) : null,
      start: keys.start === cell,
      goal: word === "x" || (keys.goal ?? "").split(" ").includes(cell),
    }),
  },
};
