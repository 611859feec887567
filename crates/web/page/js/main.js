// Starts the page, and shows the view that the address names.

import { Unreachable } from "./connection.js";
import { byId, onClick, toast } from "./dom.js";
import { editView } from "./edit/view.js";
import { galleryView } from "./gallery/view.js";
import { addIcons } from "./icons.js";
import { learnView } from "./learn/view.js";
import { readLink } from "./link.js";
import { mapView } from "./map/view.js";
import { setUpNotices } from "./notices.js";
import { playView } from "./play/view.js";
import { openGame } from "./session.js";
import { setUpSharing } from "./sharing.js";
import { migrate } from "./storage/migrate.js";
import { loadTheme, saveTheme } from "./storage/saved.js";
import { errorInWords } from "./words.js";

/** @typedef {{enter: (route: string) => void | Promise<void>, leave?: () => void}} View */

const editor = editView();
const player = playView(editor.load);

/** Each route's section and view. @type {Map<string, [string, View]>} */
const ROUTES = new Map([
  ["gallery", ["gallery", galleryView()]],
  ["play", ["play", player]],
  ["solve", ["play", player]],
  ["edit", ["edit", editor]],
  ["learn", ["learn", learnView()]],
  ["map", ["map", mapView()]],
]);

/** @type {[string, View] | undefined} */
let shown;

async function navigate() {
  if (location.hash.startsWith("#share/")) return followLink(location.hash);
  const route = location.hash.slice(1);
  const [section, view] = ROUTES.get(route) ?? /** @type {[string, View]} */ (ROUTES.get("gallery"));
  const previous = shown;
  shown = [section, view];
  previous?.[1].leave?.();
  if (previous?.[0] !== section) reveal(section, previous !== undefined);
  await view.enter(route);
}

/** @param {string} section @param {boolean} takeFocus */
function reveal(section, takeFocus) {
  for (const [other] of ROUTES.values()) byId(other).hidden = other !== section;
  for (const link of document.querySelectorAll("nav a")) {
    const isShown = link.getAttribute("href") === `#${section}`;
    link.ariaCurrent = isShown ? "page" : null;
    if (isShown) document.title = `${link.textContent} · loyd`;
  }
  if (takeFocus) byId(section).querySelector("h1")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @param {string} fragment */
async function followLink(fragment) {
  try {
    const { text, isChecked } = readLink(fragment);
    await openGame(text);
    // The page has only ever put canonical text in a link, and that ends with a line break.
    if (!isChecked && text.startsWith("kind: ") && !text.endsWith("\n")) {
      toast("This older link may have been cut short. Check that the whole puzzle is here.");
    }
    if (location.hash === fragment) location.replace("#play");
  } catch (error) {
    // The address keeps the link, which is followed again when the server is back.
    if (error instanceof Unreachable) return;
    toast(`The link could not be opened. ${errorInWords(error)}`);
    location.replace("#gallery");
  }
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  // Switching back to the system's theme follows the system again.
  if (dataset.theme === system) delete dataset.theme;
  saveTheme(dataset.theme);
}

setUpNotices(navigate);
migrate();
const theme = loadTheme();
if (theme) document.documentElement.dataset.theme = theme;
addIcons();
setUpSharing();
// Each view opens at its top. The browser would restore a position that belonged to another.
history.scrollRestoration = "manual";
onClick("theme", switchTheme);
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Unreachable) event.preventDefault();
  else toast(errorInWords(event.reason));
});
addEventListener("hashchange", navigate);
navigate();
