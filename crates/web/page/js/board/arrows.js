// The arrows printed on a maze's squares. Each colour also has its own weight and bears its initial.

import { svg } from "../dom.js";
import { plus, pointAtIndex, UNIT } from "./geometry.js";

/** @import { Arrows, Compass, Scene } from "#schema" */
/** @import { Point } from "./geometry.js" */

/** Clockwise from north. @type {Record<Compass, Point>} */
export const HEADINGS = {
  n: { x: 0, y: -1 },
  ne: { x: 1, y: -1 },
  e: { x: 1, y: 0 },
  se: { x: 1, y: 1 },
  s: { x: 0, y: 1 },
  sw: { x: -1, y: 1 },
  w: { x: -1, y: 0 },
  nw: { x: -1, y: -1 },
};

/** How far an arrow reaches behind and ahead of its square's centre, its half widths, and the length of its head. */
const BOLD = { tail: 12.5, tip: 14.5, shaft: 5.2, barb: 9.8, head: 11 };
const THIN = { tail: 12, tip: 13.5, shaft: 0.9, barb: 4, head: 8 };
const BOLD_SPOKE = { tail: 0, tip: 15.5, shaft: 1.6, barb: 3.9, head: 6 };
const THIN_SPOKE = { tail: 0, tip: 15, shaft: 0.75, barb: 3, head: 6 };

/** A diagonal spoke has more room, and needs it to keep its head clear of its neighbours'. */
const DIAGONAL_SPOKE = 1.2;

/** @param {typeof BOLD} measures @param {Point} centre @param {Point} heading */
function arrowPath({ tail, tip, shaft, barb, head }, centre, heading) {
  const length = Math.hypot(heading.x, heading.y);
  const reach = tail === 0 && length > 1 ? tip * DIAGONAL_SPOKE : tip;
  const left = [
    [-tail, -shaft],
    [reach - head, -shaft],
    [reach - head, -barb],
  ];
  const corners = [...left, [reach, 0], ...left.toReversed().map(([ahead, aside]) => [ahead, -aside])].map(
    ([ahead, aside]) => plus(plus(centre, heading, ahead / length), { x: -heading.y, y: heading.x }, aside / length),
  );
  return `M${corners.map(({ x, y }) => `${+x.toFixed(1)} ${+y.toFixed(1)}`).join("L")}Z`;
}

/** One arrow lies across its square. Several are spokes round a hub. @param {Arrows} arrows @param {Point} centre */
function arrowsPath({ directions, colour }, centre) {
  if (directions.length === 1) return arrowPath(colour ? BOLD : THIN, centre, HEADINGS[directions[0]]);
  const [spoke, hub] = colour ? [BOLD_SPOKE, 6] : [THIN_SPOKE, 1.9];
  const disc = `M${centre.x - hub} ${centre.y}a${hub} ${hub} 0 1 1 ${2 * hub} 0a${hub} ${hub} 0 1 1 ${-2 * hub} 0`;
  return directions.map((direction) => arrowPath(spoke, centre, HEADINGS[direction])).join("") + disc;
}

/** A group for each colour. @param {Scene} scene */
export function printedArrows({ squares, size }) {
  const drawn = squares.flatMap(({ arrows }, index) => {
    const { x, y } = pointAtIndex(index, size.columns);
    return arrows ? [{ arrows, centre: { x: (x + 0.5) * UNIT, y: (y + 0.5) * UNIT } }] : [];
  });
  return [...new Set(drawn.map(({ arrows }) => arrows.colour))].map((colour) => {
    const own = drawn.filter(({ arrows }) => arrows.colour === colour);
    const group = svg("g", { class: `printed ${colour ?? "plain"}` });
    group.append(svg("path", { d: own.map(({ arrows, centre }) => arrowsPath(arrows, centre)).join("") }));
    if (colour) for (const { centre } of own) group.append(svg("text", centre, colour[0].toUpperCase()));
    return group;
  });
}
