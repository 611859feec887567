// The editor. A drawing becomes text, text becomes a drawing, and the server judges the text.

import { ask, Refusal } from "../api.js";
import { Board } from "../board/board.js";
import { pointOf } from "../board/geometry.js";
import { byId, enable, note, onClick, typed } from "../dom.js";
import { openGame } from "../session.js";
import { load, update } from "../storage.js";
import { errorInWords } from "../words.js";
import { emptyDraft, readDraft, resized, sceneOf, writeDraft } from "./draft.js";
import { fillSegments, settingFields } from "./form.js";
import { Pen } from "./pen.js";
import { TOOLS } from "./tools.js";
import { assessmentNote, drawingNote, textNote } from "./verdict.js";

/** @import { Kind, View } from "../types.js" */
/** @import { Draft } from "./draft.js" */

/** @type {Kind[]} */
const KINDS = ["blocks", "jump", "tiles"];
const LONGEST_SIDE = { blocks: 32, jump: 100, tiles: 100 };
/** Waits for a pause in the typing. */
const DELAY_MS = 120;
const SEARCH_SECONDS = 3;
const MOST_UNDOS = 200;

/** @returns {View & {load: (puzzle: string) => void}} */
export function editView() {
  const editor = new Editor();
  return { enter: () => editor.redraw(), leave: () => editor.stop(), load: (text) => editor.replace(readDraft(text)) };
}

class Editor {
  draft = savedDraft();
  tool = TOOLS[this.draft.kind][0];
  /** @type {Draft[]} */
  #undone = [];
  #board = new Board();
  #pen = new Pen(this.#board, this);
  #text = typed("edit-text", HTMLTextAreaElement);
  #sides = [typed("edit-rows", HTMLInputElement), typed("edit-columns", HTMLInputElement)];
  #check = new AbortController();

  constructor() {
    const { element } = this.#board;
    element.classList.add("interactive");
    element.role = "application";
    element.ariaLabel = "Board. Arrow keys move the cursor; Space begins and ends a stroke.";
    element.setAttribute("aria-describedby", "tool-help");
    byId("edit-stage").append(element);
    this.#text.addEventListener("input", () => this.#judgeSoon(true));
    for (const side of this.#sides) side.addEventListener("change", () => this.#resize());
    onClick("edit-undo", () => this.#undo());
    onClick("edit-clear", () => this.replace(emptyDraft(this.draft.kind, ...this.#size)));
    onClick("edit-play", () => this.#handOver("#play"));
    onClick("edit-solve", () => this.#handOver("#solve"));
  }

  get #size() {
    return [this.draft.grid.length, this.draft.grid[0].length];
  }

  /** @param {(draft: Draft) => void} edit */
  change(edit) {
    const draft = structuredClone(this.draft);
    edit(draft);
    this.#adopt(draft);
    this.#showDrawing();
  }

  /** @param {Draft} draft */
  replace(draft) {
    this.#adopt(draft);
    this.redraw();
  }

  redraw() {
    this.#showForm();
    this.#showDrawing();
  }

  stop() {
    this.#check.abort();
  }

  /** @param {Draft} draft */
  #adopt(draft) {
    this.#undone = [...this.#undone.slice(-MOST_UNDOS), this.draft];
    this.draft = draft;
  }

  #undo() {
    this.draft = this.#undone.pop() ?? this.draft;
    this.redraw();
  }

  #resize() {
    const [rows, columns] = this.#sides.map((side) => side.valueAsNumber);
    if (this.#sides.every((side) => side.reportValidity())) this.replace(resized(this.draft, rows, columns));
  }

  #showForm() {
    const { kind } = this.draft;
    const latest = (/** @type {Kind} */ wanted) => this.#undone.findLast((draft) => draft.kind === wanted);
    fillSegments(byId("edit-kinds"), ["Blocks", "Maze", "Tiles"], KINDS.indexOf(kind), (index) => {
      this.replace(latest(KINDS[index]) ?? emptyDraft(KINDS[index]));
    });
    this.#showTools(Math.max(0, TOOLS[kind].indexOf(this.tool)));
    this.#sides.forEach((side, index) => {
      Object.assign(side, { value: this.#size[index], max: Math.max(LONGEST_SIDE[kind], this.#size[index]) });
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
    this.#pen.show();
  }

  /** @param {string} key @param {string} value */
  #set(key, value) {
    this.change((draft) => {
      draft.keys[key] = value;
      if (key === "goal") draft.goal = null;
    });
  }

  #showDrawing() {
    this.#text.value = writeDraft(this.draft);
    this.#showBoard(sceneOf(this.draft));
    this.#judgeSoon(false);
  }

  /** @param {Board["scene"]} scene */
  #showBoard(scene) {
    this.#board.show(scene, this.draft.kind === "jump");
    this.#board.element.classList.remove("stale");
    this.#pen.show();
    this.#pen.markFault(null);
    enable("edit-undo", this.#undone.length > 0);
    update((saved) => Object.assign(saved, { draft: writeDraft(this.draft) }));
  }

  /** @param {boolean} wasTyped Whether the text leads, and the drawing must follow. */
  #judgeSoon(wasTyped) {
    this.stop();
    this.#check = new AbortController();
    const { signal } = this.#check;
    byId("verdict").ariaBusy = "true";
    setTimeout(async () => {
      const verdict = await this.#judge(wasTyped, signal).catch(
        (error) => signal.aborted || this.#blame(error, wasTyped),
      );
      if (verdict === true) return;
      byId("verdict").replaceChildren(verdict);
      byId("verdict").ariaBusy = "false";
    }, DELAY_MS);
  }

  /** @param {boolean} wasTyped @param {AbortSignal} signal */
  async #judge(wasTyped, signal) {
    const { puzzle, scene } = await ask("open", { puzzle: this.#text.value }, { signal });
    if (wasTyped) {
      this.#adopt(readDraft(puzzle));
      this.#showForm();
    }
    this.#showBoard(scene);
    this.#allowPlay(true);
    const onProgress = () => byId("verdict").replaceChildren(note("plain", "Searching…", "The puzzle is well formed."));
    return assessmentNote(await ask("assess", { puzzle, time_limit: SEARCH_SECONDS }, { signal, onProgress }));
  }

  /** @param {unknown} error @param {boolean} wasTyped */
  #blame(error, wasTyped) {
    if (!(error instanceof Refusal) || error.fault.code === "busy") return note("bad", errorInWords(error));
    this.#allowPlay(false);
    this.#board.element.classList.toggle("stale", wasTyped);
    if (wasTyped) return textNote(error.fault, this.#text.value);
    this.#pen.markFault(error.fault.cell ? pointOf(error.fault.cell) : null);
    return drawingNote(error.fault, this.draft);
  }

  /** @param {boolean} isAllowed */
  #allowPlay(isAllowed) {
    enable("edit-play", isAllowed);
    enable("edit-solve", isAllowed);
  }

  /** @param {string} route */
  async #handOver(route) {
    const game = await openGame(this.#text.value);
    await game.inTurn(() => game.goTo(0));
    location.hash = route;
  }
}

function savedDraft() {
  try {
    const draft = readDraft(load().draft ?? "");
    if (KINDS.includes(draft.kind) && draft.grid.every((row) => row.length === draft.grid[0].length)) return draft;
  } catch {
    // There is none, or it is damaged.
  }
  return emptyDraft("blocks");
}
