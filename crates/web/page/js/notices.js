// Notices that stay for as long as work is not being saved, or the engine does not answer.

import { watchConnection } from "./connection.js";
import { byId, note } from "./dom.js";
import { hasUnsavedWork, watchWrites } from "./storage/records.js";
import { LINK_REACH } from "./transport.js";

/** @import { WriteFailure } from "./storage/records.js" */

/** @type {Record<WriteFailure, string>} */
const CAUSES = {
  full: "The browser's storage is full. Remove a puzzle in the Gallery to make room, and saving goes on.",
  blocked: "The browser does not let this page store anything. What you do lasts only until the page is closed.",
  newer: "The saved games are from a newer loyd. They are left as they are.",
};

/** @param {() => void} onReconnect */
export function setUpNotices(onReconnect) {
  /** @type {WriteFailure | null} */
  let shown = null;
  watchWrites((failure) => {
    const notice = failure && note("bad", "Your work is not being saved.", CAUSES[failure]);
    if (failure !== shown) byId("unsaved").replaceChildren(notice ?? "");
    shown = failure;
  });
  addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
  watchConnection((notice, wasDown) => {
    byId("offline").replaceChildren(notice ? note(notice.tone, notice.headline, notice.detail) : "");
    if (wasDown) onReconnect();
  });
  byId("link-reach").textContent = LINK_REACH;
}
