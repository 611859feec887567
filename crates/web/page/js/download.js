// Handing a file to the browser to save.

import { html } from "./dom.js";

/** Long enough for the browser to have begun saving the file. */
const GRACE_MS = 60_000;

/** @param {Blob} file @param {string} name */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), GRACE_MS);
}
