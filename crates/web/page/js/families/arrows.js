// Arrow mazes.

import { HEADINGS } from "../board/arrows.js";
import { cellAt, endOf, minus, pointOf, squareAt } from "../board/geometry.js";
import { cropped, fill, gridOf, sizeOf } from "../edit/grid.js";
import { ends, lastCell, paint, setStart, tool, trail, typingTool } from "../edit/tools.js";
import { jumpInWords } from "../words.js";

/** @import { Arrows, Colour, Compass } from "#schema" */
/** @import { Draft } from "../edit/draft.js" */
/** @import { Tool } from "../edit/tools.js" */
/** @import { Family } from "./index.js" */

const COMPASS = /** @type {Compass[]} */ (Object.keys(HEADINGS));

/** @type {Map<string, Colour>} */
const COLOURS = new Map([
  ["r", "red"],
  ["y", "yellow"],
  ["b", "blue"],
]);

/** What landing on each colour adds to the stride. */
const STRIDE_CHANGES = { red: 1, yellow: -1, blue: 0 };

/** @param {string} word */
const isGoal = (word) => /^[go*]$/i.test(word);

/** The arrows of a cell such as R-e+s, or null. @param {string} word @returns {Arrows | null} */
function arrowsOf(word) {
  const [, initial, names] = word.toLowerCase().match(/^(?:([ryb])-)?(.*)$/s) ?? [];
  const directions = COMPASS.filter((direction) => names.split("+").includes(direction));
  return directions.length ? { directions, colour: COLOURS.get(initial) ?? null } : null;
}

/** @param {Arrows} arrows */
function wordOf({ directions, colour }) {
  const names = COMPASS.filter((direction) => directions.includes(direction)).join("+");
  return names ? (colour ? `${colour[0].toUpperCase()}-` : "") + names : "_";
}

/** Adds or removes the arrow nearest to the way that a stroke went. @type {Tool["apply"]} */
const toggleArrow = ({ grid }, [from, to]) => {
  const { x, y } = minus(to, from);
  if (x === 0 && y === 0) return;
  const direction = COMPASS[(Math.round(Math.atan2(x, -y) / (Math.PI / 4)) + 8) % 8];
  const { directions: old, colour } = arrowsOf(grid[from.y][from.x]) ?? { directions: [], colour: null };
  const directions = old.includes(direction) ? old.filter((own) => own !== direction) : [...old, direction];
  grid[from.y][from.x] = wordOf({ directions, colour });
};

/** Colours arrows, or makes them plain if the stroke begins on that colour. @param {string} name @param {Colour} colour */
function colourTool(name, colour) {
  return tool(name, `Drag over arrows to make them ${colour}, or plain again.`, trail, ({ grid }, cells) => {
    const isRemoval = arrowsOf(grid[cells[0].y][cells[0].x])?.colour === colour;
    for (const { x, y } of cells) {
      const arrows = arrowsOf(grid[y][x]);
      if (arrows) grid[y][x] = wordOf({ ...arrows, colour: isRemoval ? null : colour });
    }
  });
}

/** @type {Parameters<typeof paint>[1]} */
const erase = ({ grid }, cells) => fill(grid, cells, "_");

/** The only goal, if it is in the last corner, follows it. @param {Draft} draft @param {Draft} blank */
function resized(draft, blank) {
  const words = draft.grid.flat();
  const follows = words.findIndex(isGoal) === words.length - 1;
  const grid = draft.grid.map((row) => row.map((word) => (follows && isGoal(word) ? "_" : word)));
  const fitted = cropped({ ...draft, grid }, { ...blank, grid: gridOf(sizeOf(blank.grid), () => "_") }, ["start"]);
  if (follows) fitted.grid.at(-1)?.splice(-1, 1, "G");
  return fitted;
}

/** @type {Family} */
export const arrows = {
  names: { one: "Arrow maze", many: "Arrow mazes", short: "Arrows" },
  styles: { alice: "Alice maze", arrows: "Arrow maze" },
  howToPlay:
    "Tap a marked square. By keyboard, use the arrows, and Q E Z C for diagonals. Where several squares lie that way, press again to choose one, then Enter.",
  goalInWords: ({ squares }) =>
    `Follow the arrows until you land on ${squares.filter(({ goal }) => goal).length === 1 ? "the" : "a"} green star.`,
  moveInWords: (_, move) => jumpInWords(move),
  learn: { lessons: [], maxCells: Infinity, listsCatalogue: true },
  targetName: (move, { arrows }) =>
    `Jump ${move.words}, ${arrows ? `${arrows.colour ?? "plain"} ${arrows.directions.join(" and ")}` : "a goal"}`,
  progress({ puzzle, scene, made, choices }) {
    if (!/^rule: alice$/m.test(puzzle) || choices?.solved) return "";
    const changes = made.map((move) => STRIDE_CHANGES[squareAt(scene, endOf(move)).arrows?.colour ?? "blue"]);
    return `Stride: ${changes.reduce((sum, change) => sum + change, Number(puzzle.match(/^stride: (\d+)/m)?.[1] ?? 1))}`;
  },
  editor: {
    size: { rows: 5, columns: 5 },
    maxSide: 100,
    statedKeys: { rule: "alice" },
    keptKeys: ["rule"],
    settings: [
      {
        key: "rule",
        label: "A move goes",
        choices: { alice: "The stride (Alice)", alternate: "To another colour", free: "Any distance" },
      },
      { key: "stride", label: "First stride", isOverridden: ({ rule }) => rule !== "alice" },
    ],
    tools: [
      tool(
        "Arrow",
        "Drag from a square the way that its arrow points. Do it again to take it away.",
        ends,
        toggleArrow,
      ),
      colourTool("Red", "red"),
      colourTool("Yellow", "yellow"),
      colourTool("Blue", "blue"),
      tool("Start", "Tap the square where the route begins.", lastCell, setStart),
      tool("Goal", "Tap a square to make it a goal, or to empty it again.", lastCell, paint("G", erase)),
      tool("Erase", "Drag over squares to empty them. An empty square can only be passed over.", trail, erase),
      typingTool("Type", "Tap a square and type a cell such as R-e+se.", { inputMode: "text", maxLength: 24 }),
    ],
    blank: (size) => ({
      grid: gridOf(size, ({ x, y }) => (x === size.columns - 1 && y === size.rows - 1 ? "G" : "_")),
      keys: { start: cellAt({ x: 0, y: 0 }) },
    }),
    resized,
    afterEdit(_, after) {
      const { stride, ...keys } = after.keys;
      return stride && keys.rule !== "alice" ? { ...after, keys } : after;
    },
    missingGoal({ grid, keys }) {
      const start = pointOf(keys.start ?? "r1c1");
      if (grid[start.y]?.[start.x] === "_") return ["Draw the arrows.", "The start, which has a flag, needs one."];
      return keys.goal || grid.flat().some(isGoal) ? null : ["Give the maze a goal.", "Use the Goal tool."];
    },
    squareOf: (word, cell, { keys }) => ({ arrows: arrowsOf(word), start: keys.start === cell, goal: isGoal(word) }),
  },
};
