// The list of families, and what each tells the rest of the page.

import { blocks } from "./blocks/index.js";
import { jump } from "./jump.js";
import { tiles } from "./tiles.js";

/** @import { Kind, Move, Piece, Size, Square } from "#schema" */
/** @import { Draft, Grid } from "../edit/draft.js" */
/** @import { Setting } from "../edit/form.js" */
/** @import { Tool } from "../edit/tools.js" */
/** @import { Game } from "../game.js" */

/** In the order of the gallery and the menus. The editor begins with the first. @type {Record<Kind, Family>} */
export const FAMILIES = { blocks, jump, tiles };

export const KINDS = /** @type {Kind[]} */ (Object.keys(FAMILIES));

/**
 * @typedef {object} Family
 * @property {{one: string, many: string, short: string}} names
 * @property {Record<string, string>} styles The names of its generator styles.
 * @property {string} howToPlay
 * @property {boolean} [selectsPiece] A direction does not say which piece moves, so keys move the selected one.
 * @property {boolean} [joinsMoves] Two moves of one piece in a row may count as one.
 * @property {(move: Move, square: Square) => string} [targetName] Names the square that a marker can move to.
 * @property {(game: Game) => string} [progress] A line to show under the move count.
 * @property {{title: string, puzzle: string}} [lesson] Learn lists the families that have one.
 * @property {FamilyEditor} editor
 */

/**
 * @typedef {object} FamilyEditor
 * @property {Size} size Of a new draft.
 * @property {number} maxSide
 * @property {Draft["keys"]} statedKeys Defaults that every draft states, so that the reader has nothing to guess.
 * @property {string[]} [keptKeys] The keys that Clear keeps.
 * @property {Setting[]} settings
 * @property {Tool[]} tools
 * @property {{name: string, apply: (draft: Draft) => Draft, isOn: (draft: Draft) => boolean}[]} [presets]
 * @property {(size: Size) => {grid: Grid, keys?: Draft["keys"]}} blank
 * @property {(draft: Draft, blank: Draft) => Draft} resized To the size of `blank`, with what still fits.
 * @property {(before: Draft, after: Draft) => Draft} [afterEdit] Adds what follows from a change.
 * @property {(draft: Draft) => [string, string] | null} [missingGoal] A headline and advice, while there is no goal.
 * @property {(word: string, cell: string, draft: Draft) => Partial<Square>} [squareOf] Plain floor by default.
 * @property {(draft: Draft) => Piece[]} [piecesOf]
 */
