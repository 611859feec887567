// A game in progress. It knows no rules: the server says which moves are legal.

import { ask, Refusal } from "./api.js";
import { endOf, pointOf, samePoint } from "./board/geometry.js";
import { load, saveGame } from "./storage.js";
import { FAMILIES } from "./words.js";

/** @import { Choices, Move, Opened, Point } from "./types.js" */

/** @typedef {{piece: number, path: Point[]}} Slide */

export class Game {
  /** Whether a hint or the solver has shown a move, which rules out a personal best. */
  helped = false;
  /** Null while the server is being asked. @type {Choices | null} */
  choices = null;
  /** The position changed: by this slide, or else all at once. @type {(slide?: Slide) => void} */
  onMove = () => {};
  /** The legal moves of the new position have come. */
  onChoices = () => {};
  #turn = Promise.resolve();

  /** @param {Opened} opened */
  constructor({ kind, puzzle, rules, scene, played }) {
    this.kind = kind;
    this.puzzle = puzzle;
    this.rules = rules;
    this.scene = scene;
    this.title = scene.title ?? FAMILIES[kind];
    /** The moves made, then those that can be redone. */
    this.history = played;
    this.cursor = played.length;
  }

  /** Opens any puzzle text, at the position where it was left. @param {string} text */
  static async open(text) {
    const game = new Game(await ask("open", { puzzle: text }));
    const saved = load().games.find(({ puzzle }) => puzzle === game.puzzle);
    if (saved?.moves.length) {
      game.history = await game.#describe(saved.moves.join(" ")).catch((error) => {
        if (error instanceof Refusal && error.fault.code === "illegal-move") return [];
        throw error;
      });
      game.cursor = Math.min(saved.cursor, game.history.length);
    }
    game.helped = Boolean(saved?.helped);
    await game.#settle();
    return game;
  }

  get made() {
    return this.history.slice(0, this.cursor);
  }

  /** The body of a request about the position after `count` moves. */
  position(count = this.cursor) {
    const texts = this.history.slice(0, count).map((move) => move.text);
    return { puzzle: this.puzzle, after: texts.join(" ") };
  }

  /** Where each piece's anchor is. */
  anchors() {
    const anchors = this.scene.pieces.map((piece) => pointOf(piece.cells[0]));
    for (const move of this.made) anchors[move.piece] = endOf(move);
    return anchors;
  }

  /** The legal moves of one piece, or of all. @param {number} [piece] */
  movesOf(piece) {
    const moves = this.choices && !this.choices.solved ? this.choices.moves : [];
    return moves.filter((move) => piece === undefined || move.piece === piece);
  }

  /**
   * Runs `action` once those before it are done and the legal moves are known, so that quick input is never lost.
   * @param {() => unknown} action
   */
  inTurn(action) {
    const done = this.#turn.then(async () => {
      if (!this.choices) await this.#settle();
      await action();
    });
    this.#turn = done.catch(() => {});
    return done;
  }

  /** Makes a legal move. @param {Move} move @param {Point[]} [path] The part of its way that is still to be shown. */
  async play(move, path = move.path.map(pointOf)) {
    const joined = await this.#joinedToLast(move);
    this.history = joined ? [...this.made.slice(0, -1), ...joined] : [...this.made, move];
    await this.#arrive(this.history.length, { piece: move.piece, path });
  }

  /** Undoes or redoes until `count` moves are made. @param {number} count */
  async goTo(count) {
    if (count < 0 || count > this.history.length) return;
    const move = Math.abs(count - this.cursor) === 1 ? this.history[Math.min(count, this.cursor)] : undefined;
    const path = move?.path.map(pointOf) ?? [];
    await this.#arrive(count, move && { piece: move.piece, path: count < this.cursor ? path.reverse() : path });
  }

  async restart() {
    this.helped = false;
    this.history = [];
    await this.#arrive(0);
  }

  /** Puts other moves from the start in place of the player's. @param {string} moves */
  async adopt(moves) {
    this.history = await this.#describe(moves);
    this.helped = true;
    await this.#arrive(this.history.length);
  }

  markHelped() {
    this.helped = true;
    this.save();
  }

  save() {
    const { puzzle, cursor, helped } = this;
    saveGame({ puzzle, moves: this.history.map((move) => move.text), cursor, helped });
  }

  /**
   * A block that is pushed twice running has made one move if one legal move does the same, and none if it is back.
   * @param {Move} move
   * @returns {Promise<Move[] | null>} What to put in place of the last move.
   */
  async #joinedToLast(move) {
    const last = this.history[this.cursor - 1];
    if (last?.piece !== move.piece || this.scene.pieces[move.piece].style !== "block") return null;
    if (samePoint(pointOf(last.path[0]), endOf(move))) return [];
    const { moves } = await ask("moves", this.position(this.cursor - 1));
    const whole = moves.find((other) => other.piece === move.piece && samePoint(endOf(other), endOf(move)));
    return whole ? [whole] : null;
  }

  /** @param {string} moves */
  async #describe(moves) {
    return (await ask("open", { puzzle: this.puzzle, moves })).played;
  }

  /** @param {number} cursor @param {Slide} [slide] */
  async #arrive(cursor, slide) {
    this.cursor = cursor;
    this.choices = null;
    this.save();
    this.onMove(slide);
    await this.#settle();
  }

  async #settle() {
    this.choices = await ask("moves", this.position());
    this.onChoices();
  }
}
