// Turns drags, taps and keys into one of the legal moves that the server listed.

import {
  cellAt,
  endOf,
  floored,
  minus,
  outline,
  plus,
  pointOf,
  samePoint,
  squareAt,
  squares,
} from "../board/geometry.js";
import { svg } from "../dom.js";
import { Drag } from "./drag.js";

/** @import { Board } from "../board/board.js" */
/** @import { Game } from "../game.js" */
/** @import { Move } from "#schema" */
/** @import { Point } from "../board/geometry.js" */

/** Key codes by direction, in reading order round the centre. Codes name physical keys, so they suit any layout. */
const COMPASS = [
  ["KeyQ", "Numpad7"],
  ["KeyW", "Numpad8", "ArrowUp"],
  ["KeyE", "Numpad9"],
  ["KeyA", "Numpad4", "ArrowLeft"],
  [],
  ["KeyD", "Numpad6", "ArrowRight"],
  ["KeyZ", "Numpad1"],
  ["KeyS", "KeyX", "Numpad2", "ArrowDown"],
  ["KeyC", "Numpad3"],
];

/** A finger covers several squares of a large board, so a tap this near to a marked one is meant for it. */
const TAP_REACH_PIXELS = 22;

export class PlayInput {
  /** The game that input goes to; null while a solution is shown. @type {Game | null} */
  #game = null;
  /** @type {Drag | null} */
  #drag = null;
  /** @type {number | undefined} */
  #selected;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    const { element } = board;
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#release(event));
    element.addEventListener("pointercancel", () => this.#cancelDrag());
    element.addEventListener("focusin", (event) => this.#focus(event));
  }

  /** @param {Game | null} game */
  attach(game) {
    this.#game = game;
    this.#drag = null;
    this.#selected = undefined;
    this.#board.element.classList.toggle("interactive", game !== null);
    this.refresh();
  }

  /** Brings the labels, the tab stops and the marked destinations up to date. */
  refresh() {
    const board = this.#board;
    const movable = new Set(this.#game?.movable);
    if (this.#selected !== undefined && !movable.has(this.#selected)) this.#selected = undefined;
    board.pieces.elements.forEach((element, piece) => {
      const { label, style } = board.scene.pieces[piece];
      const isControl = style !== "marker" && movable.has(piece);
      element.ariaLabel = `${style === "marker" ? "You are" : label} at ${board.cellsOf(piece).map(cellAt).join(" ")}`;
      element.role = isControl ? "button" : "img";
      element.tabIndex = isControl ? 0 : -1;
      element.classList.toggle("selected", piece === this.#selected && Boolean(this.#game?.family.selectsPiece));
    });
    if (board.marks.contains(document.activeElement)) board.element.focus({ preventScroll: true });
    board.marks.replaceChildren(...this.#offered().map((move) => this.#target(move)));
  }

  /** Says whether the key was one for moving. @param {KeyboardEvent} event */
  key(event) {
    const way = COMPASS.findIndex((codes) => codes.includes(event.code));
    if (way < 0) return false;
    const direction = { x: (way % 3) - 1, y: Math.floor(way / 3) - 1 };
    this.#act(async (game) => {
      if (this.#selected !== undefined) await game.fetchMovesOf(this.#selected);
      const moves = game.movesOf(game.family.selectsPiece ? this.#selected : undefined);
      const steps = moves.filter(
        (move) => move.path.length === 2 && !move.pushed && samePoint(heading(move), direction),
      );
      const own = steps.filter((move) => move.piece === this.#selected);
      const fitting = own.length > 0 ? own : steps;
      return fitting.length === 1 ? game.play(fitting[0]) : this.#focusNextOf(fitting);
    });
    return true;
  }

  /** Goes round the marked squares of a maze that lie in one direction. @param {Move[]} moves */
  #focusNextOf(moves) {
    const marks = this.#board.hasRoute ? this.#board.marks.querySelectorAll("path") : [];
    const targets = moves.map((move) => marks[this.#offered().indexOf(move)]);
    const focused = targets.findIndex((target) => target?.isSameNode(document.activeElement));
    targets[(focused + 1) % targets.length]?.focus();
  }

  /** The moves whose destinations are marked. */
  #offered() {
    if (this.#board.hasRoute) return this.#game?.movesOf() ?? [];
    return this.#selected === undefined ? [] : (this.#game?.movesOf(this.#selected) ?? []);
  }

  /** The cells that a move newly covers. @param {Move} move */
  #gained(move) {
    const held = new Set(this.#board.cellsOf(move.piece).map(cellAt));
    return this.#board.cellsOf(move.piece, endOf(move)).filter((cell) => !held.has(cellAt(cell)));
  }

  /** @param {Move} move */
  #target(move) {
    if (!this.#board.hasRoute) return svg("path", { class: "target", d: outline(this.#gained(move), 0.36, 0.14) });
    const target = svg("path", { class: "target", d: squares([endOf(move)]), role: "button", tabindex: 0 });
    target.ariaLabel = this.#game?.family.targetName?.(move, squareAt(this.#board.scene, endOf(move))) ?? move.words;
    target.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.#act((game) => this.#tap(game, endOf(move)));
    });
    return target;
  }

  /** @param {(game: Game) => unknown} action */
  #act(action) {
    const game = this.#game;
    return game?.enqueue(() => game === this.#game && action(game));
  }

  /** @param {FocusEvent} event */
  #focus({ target }) {
    const piece = target instanceof SVGGElement ? this.#board.pieces.elements.indexOf(target) : -1;
    if (piece >= 0) this.#act((game) => this.#select(game, piece));
  }

  /** @param {Game} game @param {number | undefined} piece */
  async #select(game, piece) {
    if (piece !== undefined) await game.fetchMovesOf(piece);
    this.#selected = piece;
    this.refresh();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!this.#game || !event.isPrimary || event.button !== 0 || this.#board.hasRoute) return;
    const pointer = this.#board.pointUnder(event);
    const piece = this.#board.pieceAt(floored(pointer));
    if (piece < 0) return;
    this.#drag = new Drag(piece, this.#board.anchors[piece], pointer);
    this.#board.element.setPointerCapture(event.pointerId);
    this.#act((game) => game.fetchMovesOf(piece));
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const drag = this.#drag;
    if (!drag || !this.#game || !event.isPrimary) return;
    drag.follow(this.#board.pointUnder(event), this.#game.movesOf(drag.piece));
    if (!drag.hasMoved) return;
    this.#board.marks.replaceChildren();
    const { anchors, pieces } = this.#board;
    const way = minus(drag.drawn, anchors[drag.piece]);
    for (const piece of [drag.piece, ...this.#pushedBy(drag.piece)]) pieces.place(piece, plus(anchors[piece], way));
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!event.isPrimary || event.button !== 0) return;
    const [drag, pointer] = [this.#drag, this.#board.pointUnder(event)];
    this.#drag = null;
    if (!drag?.hasMoved) return this.#act((game) => this.#tap(game, this.#tappedCell(pointer)));
    return this.#act((game) => this.#drop(game, drag, pointer))?.catch((error) => {
      this.#snapBack(drag);
      throw error;
    });
  }

  /** The cell that a tap here is for. @param {Point} pointer */
  #tappedCell(pointer) {
    const away = (/** @type {Point} */ { x, y }) => Math.hypot(x + 0.5 - pointer.x, y + 0.5 - pointer.y);
    const marked = this.#board.hasRoute ? this.#offered().map(endOf) : [];
    const [nearest] = marked.sort((one, other) => away(one) - away(other));
    return nearest && away(nearest) * this.#board.cellPixels < TAP_REACH_PIXELS ? nearest : floored(pointer);
  }

  #cancelDrag() {
    if (this.#drag) this.#snapBack(this.#drag);
    this.#drag = null;
  }

  /** A piece that pushes others has no other move, on a board with one gap. @param {number} piece */
  #pushedBy(piece) {
    const moves = this.#game?.movesOf(piece) ?? [];
    return moves.length === 1 ? (moves[0].pushed ?? []) : [];
  }

  /** @param {Drag} drag */
  #snapBack({ piece, drawn }) {
    this.#board.slide({ piece, path: [drawn, this.#board.anchors[piece]], pushed: this.#pushedBy(piece) });
    this.refresh();
  }

  /** @param {Game} game @param {Drag} drag @param {Point} pointer */
  async #drop(game, drag, pointer) {
    await game.fetchMovesOf(drag.piece);
    const moves = game.movesOf(drag.piece);
    drag.follow(pointer, moves);
    const move = moves.find((move) => samePoint(endOf(move), drag.cell));
    this.#selected = undefined;
    return move ? game.play(move, [drag.drawn, drag.cell]) : this.#snapBack(drag);
  }

  /** A tap on a piece makes its only move, or else selects it. @param {Game} game @param {Point} cell */
  async #tap(game, cell) {
    const piece = this.#board.hasRoute ? -1 : this.#board.pieceAt(cell);
    await game.fetchMovesOf(piece);
    const reaches = (/** @type {Move} */ move) => this.#gained(move).some((gained) => samePoint(gained, cell));
    const moves = piece < 0 ? this.#offered().filter(reaches) : game.movesOf(piece);
    if (moves.length === 0 || (piece >= 0 && moves.length > 1))
      return this.#select(game, piece < 0 ? undefined : piece);
    this.#selected = undefined;
    return game.play(moves.reduce((best, move) => (move.path.length < best.path.length ? move : best)));
  }
}

/** @param {Move} move @returns {Point} */
function heading(move) {
  const { x, y } = minus(endOf(move), pointOf(move.path[0]));
  return { x: Math.sign(x), y: Math.sign(y) };
}
