// Notices that stay for as long as work is not being saved, or the server does not answer.

import { watchConnection } from "./connection.js";
import { byId, note } from "./dom.js";
import { hasUnsavedWork, watchWrites } from "./storage/records.js";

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
    if (failure !== shown) show("unsaved", "Your work is not being saved.", failure && CAUSES[failure]);
    shown = failure;
  });
  addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
  watchConnection((status, before) => {
    const advice = "Check that loyd serve is running. This page goes on from where it is as soon as it answers.";
    show("offline", "The server does not answer.", status === "up" ? null : advice);
    if (before === "down") onReconnect();
  });
}

/** @param {string} id @param {string} headline @param {string | null} detail Null takes the notice away. */
function show(id, headline, detail) {
  byId(id).replaceChildren(...(detail ? [note("bad", headline, detail)] : []));
}
