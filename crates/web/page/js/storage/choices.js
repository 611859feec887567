// What was last chosen in the page's menus.

import { CHOICES, read, write } from "./records.js";

/** @typedef {{style?: string, difficulty?: string, lesson?: {puzzle: string, title: string}}} Choices */

/** A stored choice may be one that is no longer offered. @returns {Choices} */
export const loadChoices = () => read(CHOICES) ?? {};

/** @param {Choices} fields */
export function saveChoices(fields) {
  write(CHOICES, { ...loadChoices(), ...fields });
}
