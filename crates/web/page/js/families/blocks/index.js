// Sliding blocks.

import { cellAt, shapeOf } from "../../board/geometry.js";
import { cellsWith, cropped, fill, gridOf } from "../../edit/grid.js";
import { PRESETS, presetAdvice, withUsualGoal } from "./presets.js";
import { labelsIn, TOOLS, withJoined } from "./tools.js";
import { goalInWords, moveInWords, pieceInWords } from "./words.js";

/** @import { Family } from "../index.js" */

const SMALL_KLOTSKI = `kind: blocks
rails: no

BAAC/BAAC/DEFG/H..I

goal: A r3c2`;

const SMALL_JAM = `kind: blocks
metric: slides
rails: yes

B.CDD/B.C.E/AAF.E/..FGG/HH...

goal: A r3c4`;

const LESSONS = [
  { title: "A small Klotski", puzzle: SMALL_KLOTSKI },
  { title: "A small traffic jam", puzzle: SMALL_JAM },
];

/** @type {Family} */
export const blocks = {
  names: { one: "Sliding blocks", many: "Sliding blocks", short: "Blocks" },
  styles: { klotski: "Klotski", "rush-hour": "Rush Hour", blocks: "Shaped blocks" },
  howToPlay: "Drag a piece, or tap it. By keyboard, Tab to a piece and use the arrows.",
  goalInWords,
  pieceInWords,
  moveInWords,
  learn: { lessons: LESSONS, maxCells: 36 },
  selectsPiece: true,
  joinsMoves: true,
  editor: {
    size: { rows: 5, columns: 4 },
    maxSide: 32,
    statedKeys: { metric: "moves", rails: "no" },
    keptKeys: ["metric", "rails"],
    settings: [
      {
        key: "metric",
        label: "One move is",
        choices: { moves: "Any path", slides: "A straight line", steps: "One cell" },
      },
      { key: "rails", label: "Long pieces slide", choices: { no: "Any way", yes: "Lengthwise" } },
      { key: "match", label: "A goal takes", choices: { label: "That piece", shape: "That shape" } },
    ],
    tools: TOOLS,
    presets: PRESETS,
    blank: (size) => ({ grid: gridOf(size, () => ".") }),
    resized(draft, blank) {
      const fitted = cropped(draft, blank, ["gates"]);
      // A goal that the new edge cuts through no longer has its piece's shape.
      for (const label of labelsIn(fitted.goal)) {
        const cells = cellsWith(fitted.goal, label);
        if (cells.length !== cellsWith(fitted.grid, label).length) fill(fitted.goal, cells, ".");
      }
      return labelsIn(fitted.goal).length ? fitted : { ...fitted, goal: null };
    },
    afterEdit: (before, after) => withJoined(withUsualGoal(before, after)),
    missingGoal: (draft) => (draft.goal ? null : ["Draw the pieces, then give one a goal.", presetAdvice(draft)]),
    squareOf: (word) => ({ ground: word === "#" ? "wall" : word === "-" ? "gate" : "floor" }),
    piecesOf({ grid, goal }) {
      /** @type {string[]} */
      const shapes = [];
      const labels = labelsIn(grid).sort();
      return labels.map((label) => {
        const [cells, target] = [grid, goal].map((marks) => cellsWith(marks, label).map(cellAt));
        const shape = JSON.stringify(shapeOf(cells));
        if (!shapes.includes(shape)) shapes.push(shape);
        return { label, style: "block", cells, goal: target.length ? target : null, group: shapes.indexOf(shape) };
      });
    },
  },
};
