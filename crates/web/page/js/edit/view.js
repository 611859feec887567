// The editor. A drawing becomes text, text becomes a drawing, and the server checks the text.

import { ask, isInputError } from "../api.js";
import { Board } from "../board/board.js";
import { button, byId, enable, html, note, onClick, toast, typed, undoStep } from "../dom.js";
import { FAMILIES, KINDS, rulesOf, titleOf } from "../families/index.js";
import { openGame } from "../session.js";
import { share } from "../sharing.js";
import { watchOtherTabs } from "../storage/records.js";
import { retryButton } from "../task.js";
import { errorInWords, sentence } from "../words.js";
import { cleared, editorOf, emptyDraft, sceneOf } from "./draft.js";
import { fillSegments, settingFields } from "./form.js";
import { amend, keyOf, keystroke, loadHistory, record, redo, switchKind, undo } from "./history.js";
import { EditInput } from "./input.js";
import { isBoardText, pastedVersion } from "./paste.js";
import { readDraft, readVersion, textOf } from "./text.js";
import { assessmentNote, textNote } from "./verdict.js";

/** @import { View } from "../main.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Version } from "./history.js" */

/** Waits for a pause in the typing. */
const DELAY_MS = 120;
const SEARCH_SECONDS = 3;

/** @returns {View & {load: (puzzle: string) => void}} */
export function editView() {
  const editor = new Editor();
  return {
    enter: () => editor.redraw(),
    leave: () => editor.stop(),
    load: (puzzle) => record({ drawing: puzzle }),
  };
}

class Editor {
  draft = emptyDraft();
  tool = editorOf(this.draft).tools[0];
  /** What is on show. @type {Version} */
  #version = { drawing: "" };
  /** A run of size changes starts each time from the draft before it, so that shrinking can be taken back. */
  #resizing = { from: this.draft, result: "" };
  #board = new Board({ hasAxes: true });
  #input = new EditInput(this.#board, this);
  #text = typed("edit-text", HTMLTextAreaElement);
  #sides = [typed("edit-rows", HTMLInputElement), typed("edit-columns", HTMLInputElement)];
  /** What the text box held before the last input. */
  #lastText = "";
  #request = new AbortController();

  constructor() {
    const { element } = this.#board;
    element.classList.add("interactive");
    element.role = "application";
    element.ariaLabel = "Board. Arrow keys move the cursor; Space begins and ends a stroke.";
    element.setAttribute("aria-describedby", "tool-help");
    byId("edit-stage").append(element);
    this.#text.addEventListener("input", () => this.#type());
    for (const side of this.#sides) side.addEventListener("change", () => this.#resize());
    onClick("edit-undo", () => this.#step(-1));
    onClick("edit-redo", () => this.#step(1));
    onClick("edit-clear", () => this.#replace(cleared(this.draft)));
    onClick("edit-play", () => this.#openIn("#play"));
    onClick("edit-solve", () => this.#openIn("#solve"));
    onClick("edit-share", () => this.#share());
    addEventListener("paste", (event) => this.#onPaste(event));
    addEventListener("keydown", (event) => this.#key(event) && event.preventDefault());
    watchOtherTabs(() => {
      if (!byId("edit").hidden && keyOf(loadHistory().present) !== keyOf(this.#version)) this.redraw();
    });
  }

  /** @param {(draft: Draft) => void} edit @param {string | null} typing What `keystroke` gave. */
  change(edit, typing = null) {
    if (this.#refusesChange()) return;
    const draft = structuredClone(this.draft);
    edit(draft);
    record({ drawing: editorOf(draft).afterEdit?.(this.draft, draft) ?? draft }, typing);
    this.#showVersion();
  }

  /** @param {string} text A whole board. */
  async paste(text) {
    this.#input.stopTyping();
    record(await pastedVersion(this.draft, text));
    this.redraw();
  }

  redraw() {
    this.#showVersion();
    this.#showForm();
  }

  stop() {
    this.#request.abort();
  }

  /** @param {Draft} draft */
  #replace(draft) {
    record({ drawing: draft });
    this.redraw();
  }

  /** Whether the text is ahead of the drawing on show. */
  get #isUnread() {
    return typeof this.#version.drawing === "string" || Boolean(this.#version.unread);
  }

  /** A change to an earlier drawing would take the place of the text. */
  #refusesChange() {
    if (!this.#isUnread) return false;
    toast("The text has not been read yet, so there is no drawing of it to change. Undo brings back the one before.");
    this.#input.stopTyping();
    this.#showForm();
    return true;
  }

  /** Takes a board that is pasted anywhere but in the panel's fields. @param {ClipboardEvent} event */
  #onPaste(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isElsewhere = event.target instanceof Element && event.target.closest(".field, dialog");
    if (byId("edit").hidden || isElsewhere || !isBoardText(text)) return;
    event.preventDefault();
    this.paste(text);
  }

  #type() {
    const text = this.#text.value;
    record({ drawing: this.#version.drawing, text, unread: true }, keystroke(this.#lastText, text));
    this.#lastText = text;
    this.#readHistory();
    this.#check();
  }

  /** @param {number} step */
  #step(step) {
    if (step < 0) undo();
    else redo();
    this.redraw();
    return true;
  }

  /** Says whether the key was used. Fields keep the browser's own undo. @param {KeyboardEvent} event */
  #key(event) {
    const isInField =
      event.target instanceof Element && event.target.closest("textarea, input:not([type=radio]), dialog");
    const step = byId("edit").hidden || isInField ? 0 : undoStep(event);
    return step !== 0 && this.#step(step);
  }

  #resize() {
    if (this.#refusesChange() || !this.#sides.every((side) => side.reportValidity())) return;
    const [rows, columns] = this.#sides.map((side) => side.valueAsNumber);
    const from = this.#resizing.result === keyOf(this.#version) ? this.#resizing.from : this.draft;
    const { resized, afterEdit } = editorOf(from);
    const fitted = resized(from, emptyDraft(from.kind, { rows, columns }));
    const draft = afterEdit?.(from, fitted) ?? fitted;
    this.#resizing = { from, result: keyOf({ drawing: draft }) };
    this.#replace(draft);
  }

  #readHistory() {
    const { past, present, future } = loadHistory();
    this.#version = present;
    if (typeof present.drawing !== "string") this.draft = present.drawing;
    enable("edit-undo", past.length > 0);
    enable("edit-redo", future.length > 0);
  }

  #showVersion() {
    this.#readHistory();
    // Read-only until the server has written the drawing, because the box still holds an older one's text.
    this.#text.readOnly = true;
    if (this.#version.text !== undefined) this.#showText(this.#version.text);
    // Only the server knows whether there is an exit. While the goal stays, so does that, or it would blink.
    const [scene, shown] = [sceneOf(this.draft), this.#board.scene];
    this.#showBoard({ ...scene, exit: goalOf(scene) === goalOf(shown) ? shown.exit : null });
    this.#check();
  }

  #showForm() {
    const { kind, grid } = this.draft;
    const { tools, maxSide } = editorOf(this.draft);
    const names = Object.values(FAMILIES).map((family) => family.names.short);
    fillSegments(byId("edit-kinds"), names, KINDS.indexOf(kind), (index) => {
      switchKind(KINDS[index]);
      this.redraw();
    });
    this.#showTools(Math.max(0, tools.indexOf(this.tool)));
    [grid.length, grid[0].length].forEach((value, index) => {
      Object.assign(this.#sides[index], { value, max: Math.max(maxSide, value) });
    });
    byId("edit-keys").replaceChildren(...settingFields(this.draft, (key, value) => this.#set(key, value)));
  }

  /** @param {number} chosen */
  #showTools(chosen) {
    const { tools } = editorOf(this.draft);
    const names = tools.map((tool) => tool.name);
    this.tool = tools[chosen];
    fillSegments(byId("edit-tools"), names, chosen, (index) => this.#showTools(index));
    byId("tool-help").textContent = this.tool.help;
    this.#input.show();
  }

  /** @param {string} key @param {string} value */
  #set(key, value) {
    const typing = keystroke(this.draft.keys[key] ?? "", value);
    this.change((draft) => {
      draft.keys[key] = value;
      if (key === "goal") draft.goal = null;
    }, typing);
  }

  /** @param {Board["scene"]} scene */
  #showBoard(scene) {
    this.#board.show(scene);
    this.#board.element.classList.toggle("stale", this.#isUnread);
    this.#input.show();
    this.#input.markErrors([]);
    this.#showPresets();
  }

  /** The buttons are made only when the family changes, so that they keep the keyboard's focus. */
  #showPresets() {
    const [group, { presets = [] }] = [byId("edit-presets"), editorOf(this.draft)];
    if (group.dataset.kind !== this.draft.kind) {
      const buttons = presets.map(({ name, apply }) =>
        button(name, () => this.#refusesChange() || this.#replace(apply(this.draft))),
      );
      group.replaceChildren(...buttons);
    }
    group.dataset.kind = this.draft.kind;
    group.hidden = presets.length === 0;
    for (const [index, { isOn }] of presets.entries()) group.children[index].ariaPressed = String(isOn(this.draft));
  }

  /** @param {string} text @param {string} placeholder */
  #showText(text, placeholder = "") {
    Object.assign(this.#text, { value: text, placeholder, readOnly: false });
    this.#lastText = text;
  }

  /** Has the server read or write the version on show, and then assess it. */
  async #check() {
    this.stop();
    this.#request = new AbortController();
    const { signal } = this.#request;
    const version = this.#version;
    // Sent without a goal, a drawing would be solved for one that the reader guessed.
    const advice =
      version.text === undefined && version.drawing === this.draft && editorOf(this.draft).missingGoal?.(this.draft);
    if (advice) {
      this.#showRules(null);
      showVerdict(note("plain", ...advice));
    } else byId("verdict").ariaBusy = "true";
    try {
      const puzzle = await textOf(version, signal);
      signal.throwIfAborted();
      if (this.#text.readOnly) this.#showText(puzzle);
      if (typeof version.drawing === "string") {
        amend(version, await readVersion(version.drawing, version.text, signal));
        this.redraw();
      } else if (!advice) {
        await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
        showVerdict(await this.#assess(puzzle, signal));
      }
    } catch (error) {
      if (signal.aborted) return;
      if (this.#text.readOnly) this.#showText("", "The drawing is shown here as soon as the solver answers.");
      if (!advice) showVerdict(this.#showError(error));
    }
  }

  /** @param {string} text @param {AbortSignal} signal */
  async #assess(text, signal) {
    const opened = await ask("open", { puzzle: text }, { signal });
    const { puzzle, scene } = opened;
    if (this.#version.text !== undefined) {
      amend(this.#version, { drawing: await readDraft(puzzle, signal), text });
      this.#readHistory();
      this.#showForm();
    }
    this.#showBoard(scene);
    this.#showRules(rulesOf(opened));
    const onProgress = () => byId("verdict").replaceChildren(note("plain", "Searching…", "The puzzle is well formed."));
    return assessmentNote(await ask("assess", { puzzle, time_limit: SEARCH_SECONDS }, { signal, onProgress }));
  }

  /** Marks the board, and gives the verdict. @param {unknown} error */
  #showError(error) {
    if (!isInputError(error)) {
      byId("edit-rules").replaceChildren();
      this.#board.element.classList.toggle("stale", this.#isUnread);
      const retry = retryButton(() => this.#check());
      return note("bad", errorInWords(error), retry);
    }
    this.#showRules(null);
    const { drawing, text } = this.#version;
    amend(this.#version, { drawing, text });
    this.#readHistory();
    this.#board.element.classList.toggle("stale", text !== undefined);
    if (text !== undefined) return textNote(error.details, text);
    const { cell, cells } = error.details;
    this.#input.markErrors(cells ?? (cell ? [cell] : []));
    return note("bad", sentence(error.message));
  }

  /** @param {string[] | null} rules Null if there is no puzzle to play yet. */
  #showRules(rules) {
    byId("edit-rules").replaceChildren(...(rules ?? []).map((rule) => html("li", {}, rule)));
    for (const id of ["edit-play", "edit-solve", "edit-share"]) enable(id, rules !== null);
  }

  async #share() {
    const opened = await ask("open", { puzzle: await textOf(this.#version) });
    share({ puzzle: opened.puzzle, title: titleOf(opened) });
  }

  /** @param {string} route */
  async #openIn(route) {
    const game = await openGame(await textOf(this.#version));
    await game.enqueue(() => game.cursor > 0 && game.restart());
    location.hash = route;
  }
}

/** Equal for scenes of one size and goal. @param {Board["scene"]} scene */
function goalOf({ size, pieces }) {
  return String([size.rows, size.columns, pieces.flatMap((piece) => piece.goal ?? [])]);
}

/** @param {HTMLElement} verdict */
function showVerdict(verdict) {
  byId("verdict").replaceChildren(verdict);
  byId("verdict").ariaBusy = "false";
}
