// The editor's undo history. It lives in storage, so it survives a reload, and each step builds on another tab's last.

import { read, write } from "../storage/records.js";
import { DRAFT } from "../storage/saved.js";
import { emptyDraft, isDrawing, readDraft, writeDraft } from "./draft.js";

/** @import { Kind } from "#schema" */

/**
 * @typedef {object} Version
 * @property {string} drawing What `writeDraft` gave.
 * @property {string} [text] What was typed, mistakes and all. The drawing is then the last that the text made.
 */

/**
 * @typedef {object} DraftHistory
 * @property {Version[]} past Oldest first.
 * @property {Version} present
 * @property {Version[]} future What Redo brings, in order.
 * @property {Partial<Record<Kind, Version>>} kinds The last version of each kind that was left for another.
 */

const MAX_STEPS = 200;
/** Large boards get fewer steps, so that they leave room for the saved games. */
const MAX_CHARACTERS = 400_000;
const MIN_STEPS = 3;

/** The run of keystrokes that the next one may join. @type {{change: string, text: string} | null} */
let run = null;

/** @param {Version} version */
export const textOf = (version) => version.text ?? version.drawing;

/** @returns {DraftHistory} */
export function loadHistory() {
  const { past, present, future, kinds } = read(DRAFT) ?? {};
  /** @param {unknown} list @returns {Version[]} */
  const versions = (list) => (Array.isArray(list) ? list.flatMap((stored) => checked(stored) ?? []) : []);
  return { past: versions(past), present: checked(present) ?? blank("blocks"), future: versions(future), kinds };
}

/** @param {Version} version @param {boolean} isTyping A run of typing, or of deleting, is one step. */
export function record(version, isTyping = false) {
  const history = loadHistory();
  const { past, present, future } = history;
  if (textOf(version) === textOf(present)) return;
  const change = isTyping ? keystroke(textOf(present), textOf(version)) : null;
  const joinsRun = run?.change === change && run.text === textOf(present);
  // As in Emacs, what was undone stays in the past, so an edit after Undo loses nothing.
  const steps = future.length ? [present, ...future, present] : joinsRun ? [] : [present];
  save(history, { past: trimmed([...past, ...steps]), present: version, future: [] });
  run = change ? { change, text: textOf(version) } : null;
}

/** Gives typed text its drawing, in the same step. @param {string} text @param {string} drawing */
export function setDrawing(text, drawing) {
  const history = loadHistory();
  const { present } = history;
  if (present.text !== text || present.drawing === drawing) return;
  save({ ...history, present: { drawing: present.drawing } }, { ...history, present: { drawing, text } });
}

/** @param {Kind} kind */
export function switchKind(kind) {
  record(checked(loadHistory().kinds?.[kind]) ?? blank(kind));
}

export function undo() {
  const history = loadHistory();
  const { past, present, future } = history;
  run = null;
  if (past.length) save(history, { past, present: past.splice(-1)[0], future: [present, ...future] });
}

export function redo() {
  const history = loadHistory();
  const { past, present, future } = history;
  run = null;
  if (future.length) save(history, { past: [...past, present], present: future[0], future: future.slice(1) });
}

/** @param {DraftHistory} before @param {Omit<DraftHistory, "kinds">} after */
function save(before, after) {
  const [left, entered] = [before, after].map(({ present }) => readDraft(present.drawing).kind);
  write(DRAFT, { ...after, kinds: left === entered ? before.kinds : { ...before.kinds, [left]: before.present } });
}

/** @param {Version[]} past */
function trimmed(past) {
  let characters = 0;
  const tooOld = past.findLastIndex(({ drawing, text = "" }, index) => {
    characters += drawing.length + text.length;
    const steps = past.length - index;
    return steps > MAX_STEPS || (steps > MIN_STEPS && characters > MAX_CHARACTERS);
  });
  return past.slice(tooOld + 1);
}

/** Whether just one character was typed or deleted. @param {string} before @param {string} after */
function keystroke(before, after) {
  const [short, long] = before.length < after.length ? [before, after] : [after, before];
  let at = 0;
  while (at < short.length && short[at] === long[at]) at++;
  if (long.slice(at + 1) !== short.slice(at)) return null;
  return long === after ? "typed" : "deleted";
}

/** @param {Kind} kind @returns {Version} */
function blank(kind) {
  return { drawing: writeDraft(emptyDraft(kind)) };
}

/** A damaged drawing is kept as text. @param {any} stored @returns {Version | null} */
function checked(stored) {
  if (typeof stored?.drawing !== "string") return null;
  const text = typeof stored.text === "string" ? stored.text : undefined;
  const { drawing } = stored;
  return isDrawing(drawing) ? { drawing, text } : { ...blank("blocks"), text: text ?? drawing };
}
