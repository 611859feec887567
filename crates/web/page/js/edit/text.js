// Drafts to and from puzzle text, by the server's reader and writer.

import { ask, isInputError } from "../api.js";
import { emptyDraft, withStatedKeys } from "./draft.js";

/** @import { Version } from "./history.js" */

/** @param {string} puzzle Text that states its kind. @param {AbortSignal} signal */
export async function readDraft(puzzle, signal) {
  return withStatedKeys(await ask("read-draft", { puzzle }, { signal }));
}

/** @param {Version} version @param {AbortSignal} [signal] */
export async function textOf({ drawing, text }, signal) {
  if (text !== undefined) return text;
  return typeof drawing === "string" ? drawing : (await ask("write-draft", { draft: drawing }, { signal })).puzzle;
}

/**
 * Reads a drawing that is still text. One that cannot be read is kept as typed text.
 * @param {string} drawing @param {string | undefined} text @param {AbortSignal} signal @returns {Promise<Version>}
 */
export async function readVersion(drawing, text, signal) {
  // A version 1 draft is its own text, and leaves its goal and rails for the reader to guess.
  const opened = text === drawing ? await ask("open", { puzzle: text }, { signal }).catch(ignoreInputError) : null;
  const draft = await readDraft(opened?.puzzle ?? drawing, signal).catch(ignoreInputError);
  if (!draft) return { drawing: emptyDraft(), text: text ?? drawing };
  return { drawing: draft, text: text === drawing ? undefined : text };
}

/** @param {unknown} error */
function ignoreInputError(error) {
  if (isInputError(error)) return null;
  throw error;
}
