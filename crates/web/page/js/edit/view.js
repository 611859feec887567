// The editor. A drawing becomes text, text becomes a drawing, and the server judges the text.

import { ApiError, ask } from "../api.js";
import { Board } from "../board/board.js";
import { pointOf } from "../board/geometry.js";
import { button, byId, enable, html, note, onClick, typed, undoStep } from "../dom.js";
import { openGame } from "../session.js";
import { watchOtherTabs } from "../storage/records.js";
import { errorInWords } from "../words.js";
import { cleared, emptyDraft, KINDS, lacksGoal, readDraft, sceneOf, writeDraft } from "./draft.js";
import { fillSegments, settingFields } from "./form.js";
import { loadHistory, record, redo, setDrawing, switchKind, textOf, undo } from "./history.js";
import { EditInput } from "./input.js";
import { PRESETS, presetOf, withPreset, withUsualGoal } from "./presets.js";
import { resized } from "./resize.js";
import { TOOLS } from "./tools.js";
import { assessmentNote, drawingNote, goalNote, textNote } from "./verdict.js";

/** @import { View } from "../main.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Version } from "./history.js" */

const MAX_SIDE = { blocks: 32, jump: 100, tiles: 100 };
/** Waits for a pause in the typing. */
const DELAY_MS = 120;
const SEARCH_SECONDS = 3;

/** @returns {View & {load: (puzzle: string) => void}} */
export function editView() {
  const editor = new Editor();
  return {
    enter: () => editor.redraw(),
    leave: () => editor.stop(),
    load: (puzzle) => record({ drawing: writeDraft(readDraft(puzzle)) }),
  };
}

class Editor {
  draft = emptyDraft("blocks");
  tool = TOOLS.blocks[0];
  /** What is on show. @type {Version} */
  #version = { drawing: "" };
  /** A run of size changes starts each time from the draft before it, so that shrinking can be taken back. */
  #resizing = { from: this.draft, result: "" };
  #board = new Board();
  #input = new EditInput(this.#board, this);
  #text = typed("edit-text", HTMLTextAreaElement);
  #sides = [typed("edit-rows", HTMLInputElement), typed("edit-columns", HTMLInputElement)];
  #presets = PRESETS.map((preset) => button(preset.name, () => this.#replace(withPreset(this.draft, preset))));
  #check = new AbortController();

  constructor() {
    const { element } = this.#board;
    element.classList.add("interactive");
    element.role = "application";
    element.ariaLabel = "Board. Arrow keys move the cursor; Space begins and ends a stroke.";
    element.setAttribute("aria-describedby", "tool-help");
    byId("edit-stage").append(element);
    byId("edit-presets").append(...this.#presets);
    this.#text.addEventListener("input", () => this.#type());
    for (const side of this.#sides) side.addEventListener("change", () => this.#resize());
    onClick("edit-undo", () => this.#step(-1));
    onClick("edit-redo", () => this.#step(1));
    onClick("edit-clear", () => this.#replace(cleared(this.draft)));
    onClick("edit-play", () => this.#openIn("#play"));
    onClick("edit-solve", () => this.#openIn("#solve"));
    addEventListener("keydown", (event) => this.#key(event) && event.preventDefault());
    watchOtherTabs(() => {
      if (!byId("edit").hidden && textOf(loadHistory().present) !== textOf(this.#version)) this.redraw();
    });
  }

  /** @param {(draft: Draft) => void} edit */
  change(edit, isTyping = false) {
    const draft = structuredClone(this.draft);
    edit(draft);
    record({ drawing: writeDraft(withUsualGoal(this.draft, draft)) }, isTyping);
    this.#showVersion();
  }

  redraw() {
    this.#showVersion();
    this.#showForm();
  }

  stop() {
    this.#check.abort();
  }

  /** @param {Draft} draft */
  #replace(draft) {
    record({ drawing: writeDraft(draft) });
    this.redraw();
  }

  #type() {
    record({ drawing: this.#version.drawing, text: this.#text.value }, true);
    this.#readHistory();
    this.#checkSoon();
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
    const isInField = event.target instanceof Element && event.target.closest("textarea, input:not([type=radio])");
    const step = byId("edit").hidden || isInField ? 0 : undoStep(event);
    return step !== 0 && this.#step(step);
  }

  #resize() {
    if (!this.#sides.every((side) => side.reportValidity())) return;
    const [rows, columns] = this.#sides.map((side) => side.valueAsNumber);
    const from = this.#resizing.result === textOf(this.#version) ? this.#resizing.from : this.draft;
    const draft = withUsualGoal(from, resized(from, rows, columns));
    this.#resizing = { from, result: writeDraft(draft) };
    this.#replace(draft);
  }

  #readHistory() {
    const { past, present, future } = loadHistory();
    this.#version = present;
    this.draft = readDraft(present.drawing);
    enable("edit-undo", past.length > 0);
    enable("edit-redo", future.length > 0);
  }

  #showVersion() {
    this.#readHistory();
    this.#text.value = textOf(this.#version);
    this.#showBoard(sceneOf(this.draft));
    this.#checkSoon();
  }

  #showForm() {
    const { kind, grid } = this.draft;
    fillSegments(byId("edit-kinds"), ["Blocks", "Maze", "Tiles"], KINDS.indexOf(kind), (index) => {
      switchKind(KINDS[index]);
      this.redraw();
    });
    this.#showTools(Math.max(0, TOOLS[kind].indexOf(this.tool)));
    [grid.length, grid[0].length].forEach((value, index) => {
      Object.assign(this.#sides[index], { value, max: Math.max(MAX_SIDE[kind], value) });
    });
    byId("edit-keys").replaceChildren(...settingFields(this.draft, (key, value) => this.#set(key, value)));
  }

  /** @param {number} chosen */
  #showTools(chosen) {
    const tools = TOOLS[this.draft.kind];
    const names = tools.map((tool) => tool.name);
    this.tool = tools[chosen];
    fillSegments(byId("edit-tools"), names, chosen, (index) => this.#showTools(index));
    byId("tool-help").textContent = this.tool.help;
    this.#input.show();
  }

  /** @param {string} key @param {string} value */
  #set(key, value) {
    this.change((draft) => {
      draft.keys[key] = value;
      if (key === "goal") draft.goal = null;
    }, true);
  }

  /** @param {Board["scene"]} scene */
  #showBoard(scene) {
    this.#board.show(scene);
    this.#board.element.classList.remove("stale");
    this.#input.show();
    this.#input.markError(null);
    byId("edit-presets").hidden = this.draft.kind !== "blocks";
    this.#presets.forEach((preset, index) => {
      preset.ariaPressed = String(PRESETS[index] === presetOf(this.draft));
    });
  }

  #checkSoon() {
    this.stop();
    this.#check = new AbortController();
    const { signal } = this.#check;
    // Sent without a goal, a drawing would be solved for one that the reader guessed.
    if (this.#version.text === undefined && lacksGoal(this.draft)) {
      this.#showRules(null);
      return showVerdict(goalNote(this.draft));
    }
    byId("verdict").ariaBusy = "true";
    setTimeout(async () => {
      const verdict = await this.#assess(signal).catch((error) => signal.aborted || this.#showError(error));
      if (verdict !== true) showVerdict(verdict);
    }, DELAY_MS);
  }

  /** @param {AbortSignal} signal */
  async #assess(signal) {
    const { puzzle, scene, rules } = await ask("open", { puzzle: textOf(this.#version) }, { signal });
    if (this.#version.text !== undefined) {
      setDrawing(this.#version.text, writeDraft(readDraft(puzzle)));
      this.#readHistory();
      this.#showForm();
    }
    this.#showBoard(scene);
    this.#showRules(rules);
    const onProgress = () => byId("verdict").replaceChildren(note("plain", "Searching…", "The puzzle is well formed."));
    return assessmentNote(await ask("assess", { puzzle, time_limit: SEARCH_SECONDS }, { signal, onProgress }));
  }

  /** @param {unknown} error */
  #showError(error) {
    if (!(error instanceof ApiError) || error.details.code === "busy") {
      byId("edit-rules").replaceChildren();
      return note("bad", errorInWords(error));
    }
    this.#showRules(null);
    const differsFromDrawing = textOf(this.#version) !== this.#version.drawing;
    this.#board.element.classList.toggle("stale", differsFromDrawing);
    if (differsFromDrawing) return textNote(error.details, textOf(this.#version));
    this.#input.markError(error.details.cell ? pointOf(error.details.cell) : null);
    return lacksGoal(this.draft) ? goalNote(this.draft) : drawingNote(error.details);
  }

  /** @param {string[] | null} rules Null if there is no puzzle to play yet. */
  #showRules(rules) {
    byId("edit-rules").replaceChildren(...(rules ?? []).map((rule) => html("li", {}, rule)));
    enable("edit-play", rules !== null);
    enable("edit-solve", rules !== null);
  }

  /** @param {string} route */
  async #openIn(route) {
    const game = await openGame(textOf(this.#version));
    await game.enqueue(() => game.cursor > 0 && game.restart());
    location.hash = route;
  }
}

/** @param {HTMLElement} verdict */
function showVerdict(verdict) {
  byId("verdict").replaceChildren(verdict);
  byId("verdict").ariaBusy = "false";
}
