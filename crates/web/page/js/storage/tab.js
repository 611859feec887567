// What belongs to one tab and survives its reload, in the browser's session storage.

import { parsed } from "./records.js";

/** @import { SavedGame } from "./saved.js" */

/** @typedef {{puzzle?: string, removed?: SavedGame[]}} TabState The game in hand, and those that Undo can put back. */

const KEY = "loyd/tab";

/** @type {TabState} */
let state = parsed(() => sessionStorage.getItem(KEY)) ?? {};

export const tabState = () => state;

/** @param {TabState} fields */
export function updateTab(fields) {
  state = { ...state, ...fields };
  try {
    sessionStorage.setItem(KEY, JSON.stringify(state));
  } catch {
    // It then lasts as long as the page.
  }
}
