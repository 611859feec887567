// The catalogue, the player's own games, and new puzzles.

import { ask, catalogue } from "./api.js";
import { picture } from "./board/board.js";
import { byId, html, typed } from "./dom.js";
import { fragmentFor } from "./link.js";
import { load, personalBest } from "./storage.js";
import { TaskArea } from "./task.js";
import { counted, FAMILIES, sizeInWords } from "./words.js";

/** @import { Entry, View } from "./types.js" */

/** @typedef {Omit<Entry, "name">} Card */

const SHELVES = { blocks: "Sliding blocks", jump: "Number mazes", tiles: "Sliding tiles" };
const MOST_OWN_GAMES = 5;

/** @returns {View} */
export function galleryView() {
  const task = new TaskArea(byId("generate-task"));
  const form = typed("generate", HTMLFormElement);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const wishes = { ...Object.fromEntries(new FormData(form)), seed: crypto.getRandomValues(new Uint32Array(1))[0] };
    const made = await task.run("Making a puzzle", (watch) => ask("generate", wishes, watch));
    if (made) location.hash = fragmentFor(made.puzzle);
  });
  return { enter: fillShelves, leave: () => task.clear() };
}

async function fillShelves() {
  const entries = await catalogue();
  const ofKind = (/** @type {string} */ kind) => entries.filter((entry) => entry.kind === kind);
  const classics = Object.entries(SHELVES).flatMap(([kind, title]) => shelf(title, ofKind(kind)));
  byId("shelves").replaceChildren(...shelf("Your puzzles", await ownGames(entries)), ...classics);
}

/** @param {Entry[]} entries @returns {Promise<Card[]>} */
async function ownGames(entries) {
  const own = load().games.filter((game) => entries.every((entry) => entry.puzzle !== game.puzzle));
  const opened = await Promise.allSettled(own.slice(0, MOST_OWN_GAMES).map(({ puzzle }) => ask("open", { puzzle })));
  return opened
    .flatMap((result) => (result.status === "fulfilled" ? [result.value] : []))
    .map((game) => ({ ...game, about: sizeInWords(game.scene.size) }));
}

/** @param {string} title @param {Card[]} cards */
function shelf(title, cards) {
  return cards.length ? [html("h2", {}, title), html("ul", { class: "shelf" }, ...cards.map(card))] : [];
}

/** @param {Card} card */
function card({ kind, puzzle, scene, about }) {
  return html(
    "li",
    { class: "card" },
    html("div", { class: "preview" }, picture(scene)),
    html("h3", {}, html("a", { href: fragmentFor(puzzle) }, scene.title ?? FAMILIES[kind])),
    html("p", { class: "faint" }, about),
    html("p", { class: "badge" }, standing(puzzle)),
  );
}

/** @param {string} puzzle */
function standing(puzzle) {
  const best = personalBest(puzzle);
  const made = load().games.find((game) => game.puzzle === puzzle)?.cursor;
  if (best !== undefined) return `Your best: ${counted(best, "move")}`;
  return made ? `${counted(made, "move")} made` : "";
}
