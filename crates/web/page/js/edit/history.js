// The editor's undo history. It lives in storage, so it survives a reload, and each step builds on another tab's last.

import { read, write } from "../storage/records.js";
import { DRAFT } from "../storage/saved.js";
import { emptyDraft, isDraft } from "./draft.js";

/** @import { Kind } from "#schema" */
/** @import { Draft } from "./draft.js" */

/**
 * @typedef {object} Version
 * @property {Draft | string} drawing A string is puzzle text that the server has yet to read.
 * @property {string} [text] What was typed, mistakes and all. The drawing is then the last that the text made.
 * @property {boolean} [unread] The server has yet to read the text, so the drawing is an earlier one.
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

/** The run of keystrokes that the next one may join. @type {{change: string, key: string} | null} */
let run = null;

/** Equal for versions that differ by no step. @param {Version} version */
export const keyOf = ({ drawing, text }) => JSON.stringify(text ?? drawing);

/** @returns {DraftHistory} */
export function loadHistory() {
  const { past, present, future, kinds } = read(DRAFT) ?? {};
  /** @param {unknown} list @returns {Version[]} */
  const versions = (list) => (Array.isArray(list) ? list.flatMap((stored) => checked(stored) ?? []) : []);
  return {
    past: versions(past),
    present: checked(present) ?? { drawing: emptyDraft() },
    future: versions(future),
    kinds,
  };
}

/**
 * @param {Version} version @param {string | null} change What `keystroke` gave. A run of typing, or of deleting, is one step.
 */
export function record(version, change = null) {
  const history = loadHistory();
  const { past, present, future } = history;
  if (keyOf(version) === keyOf(present)) return;
  const joinsRun = run?.change === change && run.key === keyOf(present);
  // As in Emacs, what was undone stays in the past, so an edit after Undo loses nothing.
  const steps = future.length ? [present, ...future, present] : joinsRun ? [] : [present];
  save(history, { past: trimmed([...past, ...steps]), present: version, future: [] });
  run = change ? { change, key: keyOf(version) } : null;
}

/** Replaces the present version, if it is `before`, with no new step. @param {Version} before @param {Version} after */
export function amend(before, after) {
  const history = loadHistory();
  const { present } = history;
  if (keyOf(present) !== keyOf(before) || JSON.stringify(present) === JSON.stringify(after)) return;
  save({ ...history, present: { drawing: present.drawing } }, { ...history, present: after });
}

/** @param {Kind} kind */
export function switchKind(kind) {
  record(checked(loadHistory().kinds?.[kind]) ?? { drawing: emptyDraft(kind) });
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
  const [left, entered] = [before, after].map(({ present }) =>
    typeof present.drawing === "string" ? null : present.drawing.kind,
  );
  write(DRAFT, {
    ...after,
    kinds: !left || left === entered ? before.kinds : { ...before.kinds, [left]: before.present },
  });
}

/** @param {Version[]} past */
function trimmed(past) {
  let characters = 0;
  const tooOld = past.findLastIndex((version, index) => {
    characters += JSON.stringify(version).length;
    const steps = past.length - index;
    return steps > MAX_STEPS || (steps > MIN_STEPS && characters > MAX_CHARACTERS);
  });
  return past.slice(tooOld + 1);
}

/** Whether just one character was typed or deleted. @param {string} before @param {string} after */
export function keystroke(before, after) {
  const [short, long] = before.length < after.length ? [before, after] : [after, before];
  let at = 0;
  while (at < short.length && short[at] === long[at]) at++;
  if (long.slice(at + 1) !== short.slice(at)) return null;
  return long === after ? "typed" : "deleted";
}

/** A damaged drawing is kept as text. @param {any} stored @returns {Version | null} */
function checked(stored) {
  const drawing = stored?.drawing;
  if (drawing == null) return null;
  const text = typeof stored.text === "string" ? stored.text : undefined;
  if (typeof drawing === "string" || isDraft(drawing)) return { drawing, text, unread: stored.unread || undefined };
  return { drawing: emptyDraft(), text: text ?? JSON.stringify(drawing) };
}
