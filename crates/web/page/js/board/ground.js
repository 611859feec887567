// The parts of a board that never move.

import { svg } from "../dom.js";
import { printedArrows } from "./arrows.js";
import { outline, pointAtIndex, pointOf, squares, stamps, UNIT } from "./geometry.js";

/** @import { Scene, Square } from "#schema" */
/** @import { Point } from "./geometry.js" */

/** The width of a tray's rim, in cells. */
export const RIM = 0.2;

const RING = "m5 20a15 15 0 1 0 30 0a15 15 0 1 0-30 0";
const CORNER_FLAG = "m3.5 3.5h9l-9 9z";
const STAR = "m20 11l2.4 6.3 6.7.3-5.2 4.2 1.7 6.5-5.6-3.7-5.6 3.7 1.7-6.5-5.2-4.2 6.7-.3z";
const PEG = "m18.8 20a1.2 1.2 0 1 0 2.4 0a1.2 1.2 0 1 0-2.4 0";
const EXIT_ARROWS = "M-16.5-1.6h5l-2.5 3.6zM11.5-1.6h5l-2.5 3.6z";
const BARS = "m8 8v24m8-24v24m8-24v24m8-24v24";

/** @param {Scene} scene @param {(square: Square) => boolean} wanted */
function cellsWhere(scene, wanted) {
  return scene.squares.flatMap((square, index) => (wanted(square) ? [pointAtIndex(index, scene.size.columns)] : []));
}

/** A board and its rim, with nothing cut out. @param {Scene} scene */
export function frame({ size }) {
  const rim = RIM * UNIT;
  const [width, height] = [size.columns * UNIT + 2 * rim, size.rows * UNIT + 2 * rim];
  return svg("rect", { class: "frame", x: -rim, y: -rim, width, height, rx: 12 });
}

/** A tray for sliding pieces. Walls are part of its rim. @param {Scene} scene */
export function tray(scene) {
  const made = (/** @type {string[]} */ ...kinds) => cellsWhere(scene, ({ ground }) => kinds.includes(ground));
  return [
    frame(scene),
    svg("path", { class: "floor", d: outline(made("floor", "gate"), -0.04, 0.18) }),
    svg("path", { class: "peg", d: stamps(made("floor"), PEG) }),
    svg("path", { class: "gate", d: stamps(made("gate"), BARS) }),
    ...exit(scene),
  ];
}

/** An opening in the rim beside the goal. It is drawn for the bottom side, and turned. @param {Scene} scene */
function exit({ exit: side, size, pieces }) {
  const goal = pieces.find((piece) => piece.goal)?.goal?.map(pointOf);
  if (!side || !goal) return [];
  const lanes = goal.map(({ x, y }) => (side === "top" || side === "bottom" ? x : y));
  const [from, to] = [Math.min(...lanes), Math.max(...lanes) + 1];
  const [middle, half, rim] = [(from + to) / 2, ((to - from) * UNIT) / 2, RIM * UNIT];
  const [x, y, degrees] = {
    bottom: [middle, size.rows + RIM / 2, 0],
    top: [middle, -RIM / 2, 180],
    left: [-RIM / 2, middle, 90],
    right: [size.columns + RIM / 2, middle, -90],
  }[side];
  const opening = svg("rect", { x: -half, y: -rim / 2, width: 2 * half, height: rim });
  const word = svg("text", { transform: side === "top" ? "rotate(180)" : "" }, "EXIT");
  const transform = `translate(${x * UNIT} ${y * UNIT}) rotate(${degrees})`;
  return [svg("g", { class: "tray-exit", transform }, opening, svg("path", { d: EXIT_ARROWS }), word)];
}

/** The squares that a marker travels over. @param {Scene} scene */
export function routeSquares(scene) {
  const plain = cellsWhere(scene, ({ ground, goal }) => ground !== "outside" && !goal);
  return [
    svg("path", { class: "square", d: squares(plain) }),
    svg("path", { class: "square goal", d: squares(cellsWhere(scene, ({ goal }) => goal)) }),
  ];
}

/** Their numbers and arrows, with signs for the start and goals that do not rely on colour. @param {Scene} scene */
export function routeLabels(scene) {
  const goals = cellsWhere(scene, ({ goal, ground }) => goal && ground !== "exit");
  const start = cellsWhere(scene, ({ start }) => start);
  const exits = cellsWhere(scene, ({ goal, number }) => goal && number == null);
  const group = svg("g", {}, ...printedArrows(scene));
  group.append(svg("path", { class: "sign exit", d: stamps(exits, STAR) }));
  group.append(svg("path", { class: "sign", d: stamps(goals, RING) }));
  group.append(svg("path", { class: "sign start", d: stamps(start, CORNER_FLAG) }));
  scene.squares.forEach(({ number }, index) => {
    const { x, y } = pointAtIndex(index, scene.size.columns);
    if (number != null) group.append(label(String(number).replace("-", "−"), { x: x + 0.5, y: y + 0.5 }));
  });
  return group;
}

/** @param {string} text @param {Point} centre In cells. */
export function label(text, { x, y }) {
  return svg("text", { x: x * UNIT, y: y * UNIT, class: text.length > 2 ? "long" : "" }, text);
}
