// Line icons on a 24-unit grid.

import { svg } from "./dom.js";

/** @type {Record<string, string>} */
const PATHS = {
  pieces: "M4 4h10v10H4zM18 4h2v10h-2zM4 18h10v2H4z",
  book: "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  bulb: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  check: "M4 13l5 5L20 7",
  close: "M6 6l12 12M18 6L6 18",
  dice: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  download: "M12 3v12M8 11l4 4 4-4M5 15v5h14v-5",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  folder: "M3 5h6l2 3h10v11H3z",
  gallery: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  graph:
    "M3 17a2 2 0 1 0 4 0 2 2 0 1 0-4 0M9 6a2 2 0 1 0 4 0 2 2 0 1 0-4 0M17 15a2 2 0 1 0 4 0 2 2 0 1 0-4 0M6 15l4-7M12 8l6 5M7 17l10-2",
  minus: "M5 12h14",
  next: "M9 5l7 7-7 7",
  pause: "M8 5v14M16 5v14",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  play: "M7 4l13 8-13 8z",
  plus: "M5 12h14M12 5v14",
  previous: "M15 5l-7 7 7 7",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  theme: "M12 3a9 9 0 1 0 0 18 9 9 0 1 0 0-18v18M12 8h7M12 12h9M12 16h7",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
};

/** @param {string} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
}

/** Gives each element with a `data-icon` attribute its icon. */
export function addIcons() {
  for (const element of document.querySelectorAll("[data-icon]")) {
    element.prepend(icon(element.getAttribute("data-icon") ?? ""));
  }
}
