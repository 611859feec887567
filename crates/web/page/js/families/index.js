// The list of families, and what each tells the rest of the page.

import { arrows } from "./arrows.js";
import { blocks } from "./blocks/index.js";
import { jump } from "./jump.js";
import { tiles } from "./tiles.js";

/** @import { Kind, Move, Piece, Scene, Size, Square } from "#schema" */
/** @import { Draft, Grid } from "../edit/draft.js" */
/** @import { Setting } from "../edit/form.js" */
/** @import { Tool } from "../edit/tools.js" */
/** @import { Game } from "../game.js" */

/** In the order of the gallery and the menus. The editor begins with the first. @type {Record<Kind, Family>} */
export const FAMILIES = { blocks, jump, tiles, arrows };

export const KINDS = /** @type {Kind[]} */ (Object.keys(FAMILIES));

/** @param {{kind: Kind, scene: Scene}} puzzle */
export const titleOf = ({ kind, scene }) => scene.title ?? FAMILIES[kind].names.one;

/** The rules, after the goal in plain words. @param {{kind: Kind, scene: Scene, rules: string[]}} puzzle */
export function rulesOf({ kind, scene, rules }) {
  const goal = FAMILIES[kind].goalInWords?.(scene);
  return goal ? [goal, ...rules] : rules;
}

/**
 * @typedef {object} Family
 * @property {{one: string, many: string, short: string}} names
 * @property {Record<string, string>} styles The names of its generator styles.
 * @property {string} howToPlay
 * @property {(scene: Scene) => string} [goalInWords] As the board shows it, where the rules name only cells.
 * @property {(scene: Scene, piece: number) => string} [pieceInWords] Absent if there is no piece to choose.
 * @property {(scene: Scene, move: Move) => string} moveInWords A sentence that tells the player to make it.
 * @property {boolean} [selectsPiece] A direction does not say which piece moves, so keys move the selected one.
 * @property {boolean} [joinsMoves] Two moves of one piece in a row may count as one.
 * @property {(game: Game, last: Move, move: Move) => boolean} [continues] Whether the two may be one run of pieces.
 * @property {(move: Move, square: Square) => string} [targetName] Names the square that a marker can move to.
 * @property {(game: Game) => string} [progress] A line to show under the move count.
 * @property {FamilyLessons} learn
 * @property {FamilyEditor} editor
 */

/**
 * @typedef {object} FamilyLessons
 * @property {{title: string, puzzle: string}[]} lessons Small enough to follow, and the searches differ on them.
 * @property {number} maxCells Learn offers the puzzle in hand up to this size.
 * @property {boolean} [listsCatalogue] Whether its classics are small enough too.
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
