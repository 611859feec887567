// Text that is pasted on the editor's board.

import { ask, catalogue } from "../api.js";
import { sizeOf } from "./grid.js";

/** @import { Draft } from "./draft.js" */
/** @import { Version } from "./history.js" */

/** Whether text is more than a cell's worth, which is one number or one mark. @param {string} text */
export const isBoardText = (text) => !/^(-?\d{0,7}|.)$/u.test(text.trim());

/**
 * Cells that just fill the board go into it, mistakes and all, and its settings stay. Other text is a puzzle of its own.
 * @param {Draft} draft @param {string} text @returns {Promise<Version>}
 */
export async function pastedVersion(draft, text) {
  // Whatever goes wrong, the text is kept, and reading it again reports the cause.
  const grid = await fittingGrid(draft, text).catch(() => null);
  return grid ? { drawing: { ...draft, grid } } : { drawing: draft, text, unread: true };
}

/** @param {Draft} draft @param {string} text */
async function fittingGrid(draft, text) {
  // A name may have as many letters as the board has cells.
  if ((await catalogue()).some(({ name }) => name === text.trim().toLowerCase())) return null;
  const { rows, columns } = sizeOf(draft.grid);
  const { grid, goal, keys } = await ask("read-draft", {
    puzzle: `kind: ${draft.kind}\nsize: ${rows}x${columns}\n\n${text}`,
  });
  // A size that the cells do not have is left among the keys.
  return !goal && Object.keys(keys).length === 0 ? grid : null;
}
