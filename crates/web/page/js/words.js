// Putting numbers and results into words.

import { endOf, minus, pointOf } from "./board/geometry.js";

/** @import { Move, Outcome, Size } from "#schema" */

const DIGITS = new Intl.NumberFormat("en");

/** @param {number} count */
export function grouped(count) {
  return DIGITS.format(count);
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Size} size */
export function sizeInWords(size) {
  return `${size.rows} × ${size.columns}`;
}

/** Such as "left", or "up and to the right". @param {{x: number, y: number}} step */
export function directionInWords({ x, y }) {
  const [across, down] = [x < 0 ? "left" : "right", y < 0 ? "up" : "down"];
  if (x && y) return `${down} and to the ${across}`;
  return x ? across : down;
}

/** Tells the player to make a move in a maze. @param {Move} move */
export function jumpInWords(move) {
  const step = minus(endOf(move), pointOf(move.path[0]));
  const length = Math.max(Math.abs(step.x), Math.abs(step.y));
  return `Jump ${counted(length, "square")} ${directionInWords(step)}, to ${move.path[1]}.`;
}

/** Makes a sentence of one of the server's phrases. @param {string | null} [phrase] */
export function sentence(phrase) {
  return (phrase ?? "").replace(/^./, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&.");
}

/** @param {unknown} error */
export function errorInWords(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}

/** @param {Outcome} outcome A solved one. */
export function proofInWords(outcome) {
  return outcome.optimal ? "Proved shortest." : "The best found, not proved shortest.";
}
