// The dialog with a puzzle's link and its downloads.

import { askForPicture } from "./api.js";
import { byId, note, onClick, typed } from "./dom.js";
import { download } from "./download.js";
import { fragmentFor } from "./link.js";
import { TaskArea } from "./task.js";

/** @typedef {{puzzle: string, title: string}} Shared */

/** @type {Shared} */
let shared = { puzzle: "", title: "" };

export function setUpSharing() {
  const area = new TaskArea(byId("share-task"));
  onClick("copy-link", () => copyLink(area));
  byId("sharing").addEventListener("close", () => area.clear());
  for (const choice of byId("downloads").querySelectorAll("button")) {
    choice.addEventListener("click", () => downloadAs(choice.value, area));
  }
}

/** Opens the dialog. @param {Shared} puzzle Its text must be canonical. */
export function share({ puzzle, title }) {
  shared = { puzzle, title };
  typed("share-link", HTMLInputElement).value = new URL(fragmentFor(puzzle), location.href).href;
  typed("sharing", HTMLDialogElement).showModal();
}

/** @param {TaskArea} area */
async function copyLink(area) {
  const link = typed("share-link", HTMLInputElement);
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    area.show(note("good", "Copied."));
  } catch {
    area.show(note("plain", "The browser would not copy the link. It is selected, for you to copy."));
  }
}

/** @param {string} format @param {TaskArea} area */
async function downloadAs(format, area) {
  const { puzzle, title } = shared;
  const solution = typed("with-solution", HTMLInputElement).checked;
  const file = await area.run(
    "Drawing",
    async ({ signal }) => (format === "txt" ? new Blob([puzzle]) : askForPicture({ puzzle, format, solution }, signal)),
    () => downloadAs(format, area),
  );
  const name = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["puzzle"];
  if (file) download(file, `${name.join("-")}.${format}`);
}
