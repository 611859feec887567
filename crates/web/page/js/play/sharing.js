// The dialog with a puzzle's link and its downloads.

import { askForPicture } from "../api.js";
import { byId, html, note, onClick, typed } from "../dom.js";
import { fragmentFor } from "../link.js";
import { TaskArea } from "../task.js";

/** @import { Game } from "../game.js" */

/** Long enough for the browser to have begun saving the file. */
const DOWNLOAD_GRACE_MS = 60_000;

/** @param {() => Game} game */
export function setUpSharing(game) {
  const [dialog, link] = [typed("sharing", HTMLDialogElement), typed("share-link", HTMLInputElement)];
  const area = new TaskArea(byId("share-task"));
  onClick("share", () => {
    link.value = new URL(fragmentFor(game().puzzle), location.href).href;
    dialog.showModal();
  });
  onClick("copy-link", () => copy(link, area));
  dialog.addEventListener("close", () => area.clear());
  for (const choice of byId("downloads").querySelectorAll("button")) {
    choice.addEventListener("click", () => download(game(), choice.value, area));
  }
}

/** @param {HTMLInputElement} link @param {TaskArea} area */
async function copy(link, area) {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    area.show(note("good", "Copied."));
  } catch {
    area.show(note("plain", "The browser would not copy the link. It is selected, for you to copy."));
  }
}

/** @param {Game} game @param {string} format @param {TaskArea} area */
async function download({ puzzle, title }, format, area) {
  const solution = typed("with-solution", HTMLInputElement).checked;
  const file = await area.run("Drawing", async ({ signal }) =>
    format === "txt" ? new Blob([puzzle]) : askForPicture({ puzzle, format, solution }, signal),
  );
  if (!file) return;
  const name = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["puzzle"];
  const href = URL.createObjectURL(file);
  html("a", { href, download: `${name.join("-")}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
}
