// A game in progress. It knows no rules: the server says which moves are legal.
// Another tab may have played, so every action first reads the saved record again.

import { ApiError, ask } from "./api.js";
import { endOf, pointOf, samePoint, shiftAnchors } from "./board/geometry.js";
import { FAMILIES, rulesOf, titleOf } from "./families/index.js";
import { afterMove, merged, NEW_GAME, otherAttempts, replaced, sharedLength, undone } from "./history.js";
import { loadGame, saveGame } from "./storage/saved.js";

/** @import { Attempt, GameHistory } from "./history.js" */
/** @import { Move } from "#schema" */
/** @import { Answers } from "./api.js" */
/** @import { Point } from "./board/geometry.js" */

/** @typedef {{piece: number, path: Point[], pushed?: number[]}} Slide */

/** Pieces times cells, which bounds the legal moves. Past this they are fetched a piece at a time. */
const MAX_MOVES_AT_ONCE = 2500;

/** @param {Move[]} moves */
export const textsOf = (moves) => moves.map((move) => move.text);

export class Game {
  /** The moves made, then those that can be redone. @type {Move[]} */
  history = [];
  /** Null while the server is being asked. @type {Answers["moves"] | null} */
  choices = null;
  /** The position changed: by this slide, or else all at once. @type {(slide?: Slide) => void} */
  onMove = () => {};
  /** The legal moves of the new position have come. */
  onChoices = () => {};
  #state = NEW_GAME;
  /** The saved record as it was last read or written here, in JSON. */
  #lastSeen = "null";
  #queue = Promise.resolve();
  #isFetchedByPiece;

  /** @param {Answers["open"]} opened */
  constructor(opened) {
    const { kind, puzzle, scene } = opened;
    this.family = FAMILIES[kind];
    this.puzzle = puzzle;
    this.rules = rulesOf(opened);
    this.scene = scene;
    this.title = titleOf(opened);
    this.#isFetchedByPiece = this.family.selectsPiece && scene.pieces.length * scene.squares.length > MAX_MOVES_AT_ONCE;
  }

  /** Opens any puzzle text, at the position where it was left. @param {string} text */
  static async open(text) {
    const game = new Game(await ask("open", { puzzle: text }));
    await game.refresh();
    return game;
  }

  get cursor() {
    return this.#state.cursor;
  }

  /** Whether a hint or the solver has shown a move, which rules out a personal best. */
  get helped() {
    return this.#state.helped;
  }

  get made() {
    return this.history.slice(0, this.cursor);
  }

  get canUndo() {
    return undone(this.#state) !== null;
  }

  get otherAttempts() {
    return otherAttempts(this.#state);
  }

  /** The body of a request about the position after `count` moves. */
  position(count = this.cursor) {
    return { puzzle: this.puzzle, after: this.#state.moves.slice(0, count).join(" ") };
  }

  /** Where each piece's anchor is after some moves from the start. */
  anchors(moves = this.made) {
    const anchors = this.scene.pieces.map((piece) => pointOf(piece.cells[0]));
    for (const move of moves) shiftAnchors(anchors, move);
    return anchors;
  }

  /** Moves from the start, with their words and paths. @param {string} moves */
  async describe(moves) {
    return (await ask("open", { puzzle: this.puzzle, moves })).played;
  }

  get movable() {
    return this.choices && !this.choices.solved ? this.choices.movable : [];
  }

  /** The legal moves of one piece, or of all, as far as they have been fetched. @param {number} [piece] */
  movesOf(piece) {
    const moves = this.choices && !this.choices.solved ? this.choices.moves : [];
    return moves.filter((move) => piece === undefined || move.piece === piece);
  }

  /** Makes sure that `movesOf` has this piece's moves. @param {number} piece */
  async fetchMovesOf(piece) {
    if (this.movable.includes(piece) && this.movesOf(piece).length === 0) {
      this.choices = await this.#askForMoves(this.cursor, piece);
    }
  }

  /**
   * Runs `action` once those before it are done and the legal moves are known, so that quick input is never lost.
   * @param {() => unknown} action @param {boolean} [needsMoves] If false, it runs even while the server is away.
   */
  async enqueue(action, needsMoves = true) {
    const done = this.#queue.then(async () => {
      await this.#syncWithSaved();
      if (needsMoves && !this.choices) await this.#fetchMoves();
      await action();
    });
    this.#queue = done.catch(() => {});
    await done;
  }

  /** Takes in another tab's moves, and asks again for legal moves that did not come. */
  refresh() {
    return this.enqueue(() => {});
  }

  /** Makes a legal move. @param {Move} move @param {Point[]} [path] The part of its way that is still to be shown. */
  async play(move, path = move.path.map(pointOf)) {
    const joined = await this.#joinedToLast(move);
    const made = joined ? [...this.made.slice(0, -1), ...joined] : [...this.made, move];
    await this.#change(afterMove(this.#state, textsOf(made)), { ...move, path }, made);
  }

  async undo() {
    const state = undone(this.#state);
    if (!state) return;
    const isSameAttempt = state.others === this.#state.others;
    await (isSameAttempt ? this.goTo(state.cursor) : this.#change(state));
  }

  /** Goes back or forward along the attempt in hand until `count` moves are made. @param {number} count */
  async goTo(count) {
    if (count < 0 || count > this.history.length) return;
    const move = Math.abs(count - this.cursor) === 1 ? this.history[Math.min(count, this.cursor)] : undefined;
    const path = move?.path.map(pointOf) ?? [];
    const slide = move && { ...move, path: count < this.cursor ? path.reverse() : path };
    await this.#change({ ...this.#state, cursor: count }, slide);
  }

  async restart() {
    await this.#change(replaced(this.#state, NEW_GAME));
  }

  /** Goes on from moves that the solver or the map gave. @param {Move[]} moves From the start. */
  async adopt(moves) {
    const attempt = { moves: textsOf(moves), cursor: moves.length, helped: true };
    await this.#change(replaced(this.#state, attempt), undefined, moves);
  }

  /** Goes on from the end of an attempt that was set aside. @param {Attempt} attempt */
  async resume({ moves, helped }) {
    await this.#change(replaced(this.#state, { moves, cursor: moves.length, helped: helped || this.helped }));
  }

  markHelped() {
    this.#state = { ...this.#state, helped: true };
    saveGame(this.puzzle, { ...(loadGame(this.puzzle) ?? this.#state), helped: true });
  }

  /** Lists the puzzle as the one played last, and leaves its saved moves as they are. */
  markOpened() {
    saveGame(this.puzzle, loadGame(this.puzzle) ?? this.#state);
  }

  /**
   * A piece that is pushed twice in a row has made one move if one legal move does the same, and none if it is back.
   * @param {Move} move
   * @returns {Promise<Move[] | null>} What to put in place of the last move.
   */
  async #joinedToLast(move) {
    const last = this.history[this.cursor - 1];
    if (last && this.family.continues?.(this, last, move)) return this.#asOneRun(last, move);
    if (last?.piece !== move.piece || !this.family.joinsMoves) return null;
    if (samePoint(pointOf(last.path[0]), endOf(move))) return [];
    const { moves } = await this.#askForMoves(this.cursor - 1, move.piece);
    const whole = moves.find((other) => other.piece === move.piece && samePoint(endOf(other), endOf(move)));
    return whole ? [whole] : null;
  }

  /** The move that pushes the pieces of both, if there is one. @param {Move} last @param {Move} move */
  async #asOneRun(last, move) {
    const { moves } = await this.#askForMoves(this.cursor - 1, move.piece);
    const isWhole = (/** @type {Move} */ other) =>
      other.pushed?.includes(last.piece) && samePoint(endOf(other), endOf(move));
    const whole = moves.find((other) => other.piece === move.piece && isWhole(other));
    return whole ? [whole] : null;
  }

  /** Saves a new state and shows it. @param {GameHistory} state @param {Slide} [slide] @param {Move[]} [known] */
  async #change(state, slide, known) {
    this.history = await this.#historyOf(state, known);
    // Another tab may have written while the server was being asked.
    const saved = loadGame(this.puzzle);
    this.#state = saved && JSON.stringify(saved) !== this.#lastSeen ? merged(state, saved) : state;
    saveGame(this.puzzle, this.#state);
    this.#lastSeen = JSON.stringify(loadGame(this.puzzle));
    this.choices = null;
    this.onMove(slide);
    await this.#fetchMoves(slide?.piece);
  }

  async #syncWithSaved() {
    const saved = loadGame(this.puzzle);
    if (!saved || JSON.stringify(saved) === this.#lastSeen) return;
    const before = this.position().after;
    /** @type {GameHistory} */
    let state = { ...saved, cursor: Math.min(saved.cursor, saved.moves.length) };
    this.history = await this.#historyOf(state).catch((error) => {
      if (!(error instanceof ApiError && error.details.code === "illegal-move")) throw error;
      state = merged(NEW_GAME, saved);
      return [];
    });
    this.#state = state;
    this.#lastSeen = JSON.stringify(saved);
    if (this.position().after !== before) {
      this.choices = null;
      this.onMove();
    } else if (this.choices) this.onChoices();
  }

  /** Asks the server only for moves that are not described yet. @param {GameHistory} state @param {Move[]} known */
  async #historyOf({ moves }, known = []) {
    const described = [known, this.history].find((list) => sharedLength(moves, textsOf(list)) === moves.length);
    return described?.slice(0, moves.length) ?? this.describe(moves.join(" "));
  }

  /** @param {number} [piece] The one most likely to move next. */
  async #fetchMoves(piece) {
    this.choices = await this.#askForMoves(this.cursor, piece);
    this.onChoices();
  }

  /** @param {number} count @param {number} [piece] One whose moves must be in the answer. */
  #askForMoves(count, piece) {
    const pieces = piece === undefined ? [] : [piece];
    return ask("moves", { ...this.position(count), ...(this.#isFetchedByPiece && { pieces }) });
  }
}
