// Cells as points, and the SVG paths that are drawn from them.

/** @import { Move, Scene } from "#schema" */

/** @typedef {{x: number, y: number}} Point A column and a row, counted from 0. */

/** The side of a cell, in SVG units. */
export const UNIT = 40;

/** Clockwise from the right. */
export const SIDES = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

/** @param {string} cell Such as r5c3. @returns {Point} */
export function pointOf(cell) {
  const [row, column] = cell.slice(1).split("c");
  return { x: Number(column) - 1, y: Number(row) - 1 };
}

/** @param {Point} point */
export const cellAt = ({ x, y }) => `r${y + 1}c${x + 1}`;

/** @param {number} index In reading order. @param {number} columns @returns {Point} */
export const pointAtIndex = (index, columns) => ({ x: index % columns, y: Math.floor(index / columns) });

/** @param {Point} from @param {Point} step @returns {Point} */
export const plus = (from, step, times = 1) => ({ x: from.x + step.x * times, y: from.y + step.y * times });

/** @param {Point} one @param {Point} other */
export const minus = (one, other) => plus(one, other, -1);

/** @param {Point} one @param {Point} other */
export const samePoint = (one, other) => one.x === other.x && one.y === other.y;

/** @param {Point} point @returns {Point} The cell that holds it. */
export const floored = ({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) });

/** @param {Move} move */
export const endOf = (move) => pointOf(move.path[move.path.length - 1]);

/** @param {Scene} scene @param {Point} cell */
export const squareAt = (scene, { x, y }) => scene.squares[y * scene.size.columns + x];

/** Where each cell lies from the first. @param {string[]} cells */
export const shapeOf = (cells) => cells.map((cell) => minus(pointOf(cell), pointOf(cells[0])));

/** The connected components of some cells. A joined piece has several. @param {Point[]} cells */
export function patchesOf(cells) {
  const left = new Set(cells.map(cellAt));
  const take = (/** @type {Point} */ cell) => left.delete(cellAt(cell));
  return cells.flatMap((first) => {
    if (!take(first)) return [];
    const patch = [first];
    for (const cell of patch) patch.push(...SIDES.map((side) => plus(cell, side)).filter(take));
    return [patch];
  });
}

/** A place for a label: the middle of a rectangle, else of the cell nearest the middle. @param {Point[]} cells */
export function centreOf(cells) {
  const mean = cells.reduce((sum, cell) => plus(sum, cell, 1 / cells.length), { x: 0, y: 0 });
  const span = (/** @type {"x" | "y"} */ axis) => new Set(cells.map((cell) => cell[axis])).size;
  const away = (/** @type {Point} */ cell) => Math.hypot(cell.x - mean.x, cell.y - mean.y);
  const nearest = cells.reduce((best, cell) => (away(cell) < away(best) ? cell : best));
  return plus(span("x") * span("y") === cells.length ? mean : nearest, { x: 0.5, y: 0.5 });
}

/** @param {Point} point In cells. */
const at = ({ x, y }) => `${+(x * UNIT).toFixed(1)} ${+(y * UNIT).toFixed(1)}`;

/**
 * Boundary tracing: the rounded outline of a set of cells, holes included. `inset` and `radius` are in cells.
 *
 *     +--->---+--->---+    Each side of a cell that faces outwards is an edge with the cell on its right.
 *     ^               v    Following the edges gives closed loops. Where two cells touch only at a corner,
 *     +       +---<---+    turning right first keeps them apart.
 *     ^       v
 *     +---<---+
 *
 * @param {Point[]} cells @param {number} inset @param {number} radius
 */
export function outline(cells, inset, radius) {
  const edges = outerEdges(cells);
  let path = "";
  for (const [firstKey, first] of edges) {
    const corners = [];
    for (let { from, side } = first; edges.has(firstKey); ) {
      from = plus(from, SIDES[side]);
      const next = [1, 0, 3].map((turn) => (side + turn) % 4).find((way) => edges.delete(edgeKey(from, way)));
      if (next === undefined) break;
      if (next !== side) corners.push(roundedCorner(from, side, next, inset, radius));
      side = next;
    }
    path += `M${corners.join("L")}Z`;
  }
  return path;
}

/** @param {Point} from @param {number} side */
const edgeKey = (from, side) => `${cellAt(from)}/${side}`;

/** @param {Point[]} cells */
function outerEdges(cells) {
  const inside = new Set(cells.map(cellAt));
  /** @type {Map<string, {from: Point, side: number}>} */
  const edges = new Map();
  for (const cell of cells) {
    let from = cell;
    SIDES.forEach((step, side) => {
      if (!inside.has(cellAt(plus(cell, SIDES[(side + 3) % 4])))) edges.set(edgeKey(from, side), { from, side });
      from = plus(from, step);
    });
  }
  return edges;
}

/** @param {Point} vertex @param {number} before @param {number} after @param {number} inset @param {number} radius */
function roundedCorner(vertex, before, after, inset, radius) {
  const corner = plus(plus(vertex, SIDES[(before + 1) % 4], inset), SIDES[(after + 1) % 4], inset);
  return `${at(plus(corner, SIDES[before], -radius))}Q${at(corner)} ${at(plus(corner, SIDES[after], radius))}`;
}

/** One small rounded square for each cell. @param {Point[]} cells */
export function squares(cells) {
  const square = "m7 1.5h26q5.5 0 5.5 5.5v26q0 5.5-5.5 5.5h-26q-5.5 0-5.5-5.5v-26q0-5.5 5.5-5.5z";
  return stamps(cells, square);
}

/** A relative path, once from the top left of each cell. @param {Point[]} cells @param {string} path */
export function stamps(cells, path) {
  return cells.map((cell) => `M${at(cell)}${path}`).join("");
}

/**
 * An arrow from cell to cell. It bends to its left, so that a move back does not cover it.
 * @param {Point} from @param {Point} to
 */
export function curvedArrow(from, to) {
  const [start, end] = [centreOf([from]), centreOf([to])];
  const span = minus(end, start);
  const bend = plus(plus(start, span, 0.5), { x: span.y, y: -span.x }, 0.16);
  const [tail, tip] = [towards(start, bend, 0.3), towards(end, bend, 0.36)];
  return `M${at(tail)}Q${at(bend)} ${at(tip)}${arrowhead(tip, bend)}`;
}

/** An arrow through two or more points. @param {Point[]} points */
export function bentArrow(points) {
  const [tip, before] = points.toReversed();
  const line = [towards(points[0], points[1], 0.25), ...points.slice(1)];
  return `M${line.map(at).join("L")}${arrowhead(tip, before)}`;
}

/** @param {Point} from @param {Point} to @param {number} distance */
function towards(from, to, distance) {
  const span = minus(to, from);
  return plus(from, span, distance / Math.hypot(span.x, span.y));
}

/** @param {Point} tip @param {Point} behind */
function arrowhead(tip, behind) {
  const base = towards(tip, behind, 0.18);
  const across = { x: base.y - tip.y, y: tip.x - base.x };
  return `M${at(plus(base, across, 0.7))}L${at(tip)}L${at(plus(base, across, -0.7))}`;
}

/** Moves the anchors of a move's piece, and of those that it pushes. @param {Point[]} anchors @param {Move} move */
export function shiftAnchors(anchors, move) {
  const way = minus(endOf(move), pointOf(move.path[0]));
  for (const piece of move.pushed ?? []) anchors[piece] = plus(anchors[piece], way);
  anchors[move.piece] = endOf(move);
}
