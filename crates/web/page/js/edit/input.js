// Strokes and typing on the editor's board, by pointer or keyboard.

import { cellAt, floored, outline, plus, pointAtIndex, pointOf, SIDES } from "../board/geometry.js";
import { announce, html, svg } from "../dom.js";
import { isBoardText } from "./paste.js";
import { extend } from "./tools.js";

/** @import { Board } from "../board/board.js" */
/** @import { Point } from "../board/geometry.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Tool } from "./tools.js" */

/**
 * @typedef {object} EditorState
 * @property {Draft} draft
 * @property {Tool} tool
 * @property {(edit: (draft: Draft) => void) => void} change
 * @property {(text: string) => unknown} paste
 */

/** In the order of SIDES. */
const ARROWS = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"];

export class EditInput {
  #cursor = { x: 0, y: 0 };
  /** @type {Point[] | null} */
  #stroke = null;
  /** @type {string[]} */
  #errors = [];
  #preview = svg("path", { class: "outline" });
  #cursorMark = svg("path", { class: "outline cursor" });
  #field = html("input", { autocomplete: "off", enterkeyhint: "next" });
  #board;
  #editor;

  /** @param {Board} board @param {EditorState} editor */
  constructor(board, editor) {
    this.#board = board;
    this.#editor = editor;
    const { element } = board;
    element.append(this.#field);
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => event.buttons && this.#stroke && this.#follow(event));
    element.addEventListener("pointerup", () => this.#finish());
    element.addEventListener("pointercancel", () => this.#cancelStroke());
    element.addEventListener("keydown", (event) => this.#key(event) && event.preventDefault());
    // A phone shows its keyboard only for a focus that comes from a click.
    element.addEventListener("click", () => this.#focusField());
    this.#field.addEventListener("focus", () => this.#field.select());
    this.#field.addEventListener("input", () => this.#type());
    // A phone's keyboard inserts its clipboard with no paste event.
    this.#field.addEventListener("beforeinput", (event) => {
      if (!event.cancelable || !isBoardText(event.data ?? "")) return;
      event.preventDefault();
      this.#editor.paste(event.data ?? "");
    });
  }

  /** Call after the board is drawn again, or the tool has changed. */
  show() {
    const { draft, tool } = this.#editor;
    this.#cursor = this.#clamped(this.#cursor);
    this.#preview.setAttribute("d", this.#stroke ? outline(tool.reach(this.#stroke, draft), 0.05, 0.15) : "");
    this.#cursorMark.setAttribute("d", outline([this.#cursor], 0.02, 0.15));
    this.#board.marks.append(this.#preview, this.#cursorMark);
    this.#board.cover(this.#field, this.#cursor);
    this.#board.element.tabIndex = tool.apply ? 0 : -1;
    this.#field.hidden = tool.apply !== undefined;
    Object.assign(this.#field, tool.field, { ariaLabel: `${tool.name} at ${cellAt(this.#cursor)}` });
    if (document.activeElement !== this.#field) this.#field.value = this.#word;
  }

  /** Leaves the cell being typed in, which would go on showing what was there before. */
  stopTyping() {
    this.#field.blur();
  }

  /** Colours the field too, since it hides the cell under it. @param {string[]} cells */
  markErrors(cells) {
    this.#errors = cells;
    this.#markField();
    const mark = (/** @type {string} */ cell) =>
      svg("path", { class: "outline error", d: outline([pointOf(cell)], 0.02, 0.15) });
    this.#board.marks.append(...cells.map(mark));
  }

  #markField() {
    this.#field.ariaInvalid = String(this.#errors.includes(cellAt(this.#cursor)));
  }

  get #word() {
    return this.#editor.draft.grid[this.#cursor.y][this.#cursor.x];
  }

  /** @param {Point} cell */
  #clamped({ x, y }) {
    const { grid } = this.#editor.draft;
    return { x: Math.max(0, Math.min(x, grid[0].length - 1)), y: Math.max(0, Math.min(y, grid.length - 1)) };
  }

  /** @param {Point} cell */
  #moveTo(cell) {
    this.#cursor = this.#clamped(cell);
    if (this.#stroke) extend(this.#stroke, this.#cursor);
    this.#field.value = this.#word;
    this.#markField();
    this.show();
  }

  #focusField() {
    if (this.#field.hidden) return;
    this.#field.focus();
    this.#field.select();
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    this.#moveTo(floored(this.#board.pointUnder(event)));
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!event.isPrimary || event.button !== 0) return;
    this.#stroke = null;
    this.#follow(event);
    if (this.#editor.tool.apply) this.#board.element.setPointerCapture(event.pointerId);
    this.#begin();
  }

  #begin() {
    if (this.#editor.tool.apply) this.#stroke = [this.#cursor];
    this.show();
  }

  #finish() {
    const [stroke, { tool }] = [this.#stroke, this.#editor];
    this.#cancelStroke();
    if (stroke) this.#editor.change((draft) => tool.apply?.(draft, tool.reach(stroke, draft), stroke));
  }

  #cancelStroke() {
    this.#stroke = null;
    this.show();
  }

  #type() {
    const word = this.#field.value.replace(/\s/g, "");
    // A phone's keyboard may send a space without saying which key it was.
    const isFinished = /\s$/.test(this.#field.value);
    const { x, y } = this.#cursor;
    if (word && word !== "-") this.#editor.change(({ grid }) => grid[y].splice(x, 1, word));
    if (isFinished) this.#advance();
  }

  #advance() {
    const { rows, columns } = this.#board.scene.size;
    this.#moveTo(pointAtIndex((this.#cursor.y * columns + this.#cursor.x + 1) % (rows * columns), columns));
    this.#focusField();
  }

  /** Says whether the key was used. @param {KeyboardEvent} event */
  #key({ key }) {
    if (ARROWS.includes(key)) {
      this.#moveTo(plus(this.#cursor, SIDES[ARROWS.indexOf(key)]));
      this.#focusField();
      announce(`${cellAt(this.#cursor)}: ${this.#word === "." ? "empty" : this.#word}`);
    } else if (key === "Escape") this.#cancelStroke();
    else if (key !== " " && key !== "Enter") return false;
    else if (!this.#editor.tool.apply) this.#advance();
    else if (this.#stroke) this.#finish();
    else this.#begin();
    return true;
  }
}
