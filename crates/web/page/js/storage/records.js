// JSON records in the browser's local storage. What cannot be written is held in memory, and tried again with each write.

/** @typedef {"full" | "blocked" | "newer"} WriteFailure Why something is not saved. */

/** The record that holds the format's version. */
export const HEADER = "loyd";
export const VERSION = 2;
export const CHOICES = "loyd/choices";

/** Records still to be written; null stands for a removal. @type {Map<string, string | null>} */
const pending = new Map();
let isTransaction = false;
/** @type {(failure: WriteFailure | null) => void} */
let report = () => {};

/** @param {(failure: WriteFailure | null) => void} listener Hears how each write ended. */
export function watchWrites(listener) {
  report = listener;
}

/** @param {() => void} listener Hears when another tab may have written. */
export function watchOtherTabs(listener) {
  addEventListener("storage", listener);
  // A page in the back-forward cache gets no storage events.
  addEventListener("pageshow", (event) => event.persisted && listener());
}

/** Reads afresh each time, because another tab may have written. Null if absent or damaged. @param {string} key */
export function read(key) {
  if (pending.has(key)) return parsed(() => pending.get(key));
  return isNewer() ? null : parsed(() => localStorage.getItem(key));
}

/** @param {string} prefix */
export function readAll(prefix) {
  const keys = new Set([...storedKeys(), ...pending.keys()]);
  return [...keys].filter((key) => key.startsWith(prefix)).map(read);
}

/** @param {string} key @param {object | null} value Null removes the record. */
export function write(key, value) {
  pending.set(key, value && JSON.stringify(value));
  report(flush());
}

/** Writes all of these, in order, or leaves the storage as it was. @param {[string, object][]} records */
export function writeTogether(records) {
  for (const [key, value] of records) pending.set(key, JSON.stringify(value));
  isTransaction = true;
  report(flush());
}

/** Whether closing the page would lose a game or a draft. */
export function hasUnsavedWork() {
  return [...pending.keys()].some((key) => key !== HEADER && key !== CHOICES);
}

/** @returns {WriteFailure | null} */
function flush() {
  if (isNewer()) return "newer";
  /** @type {[string, string | null][]} */
  const overwritten = [];
  let failure;
  // Removals go first, to make room.
  for (const [key, text] of [...pending].sort(([, one], [, other]) => Number(other === null) - Number(one === null))) {
    try {
      const before = localStorage.getItem(key);
      put(key, text);
      overwritten.push([key, before]);
    } catch (error) {
      failure = error;
    }
  }
  if (failure && isTransaction) {
    for (const [key, before] of overwritten.reverse()) put(key, before);
  } else {
    for (const [key] of overwritten) pending.delete(key);
    isTransaction = false;
  }
  if (!failure) return null;
  return failure instanceof DOMException && failure.name === "QuotaExceededError" ? "full" : "blocked";
}

/** @param {string} key @param {string | null} text */
function put(key, text) {
  if (text === null) localStorage.removeItem(key);
  else localStorage.setItem(key, text);
}

/** A later release's records are neither read nor written. */
function isNewer() {
  return parsed(() => localStorage.getItem(HEADER))?.version > VERSION;
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** Null if the storage is blocked, or the text is missing or damaged. @param {() => string | null | undefined} text */
export function parsed(text) {
  try {
    return JSON.parse(text() ?? "null");
  } catch {
    return null;
  }
}
