// The catalogue, and the player's own games.

import { ask, catalogue } from "../api.js";
import { picture } from "../board/board.js";
import { button, byId, html, note } from "../dom.js";
import { FAMILIES, titleOf } from "../families/index.js";
import { hasMoves, merged } from "../history.js";
import { fragmentFor } from "../link.js";
import { deleteGame, loadGame, loadGames, saveGame } from "../storage/saved.js";
import { tabState, updateTab } from "../storage/tab.js";
import { counted, errorInWords, sizeInWords } from "../words.js";
import { badge } from "./badge.js";
import { setUpGenerating } from "./generate.js";
import { setUpTransfer } from "./transfer.js";

/** @import { Scene } from "#schema" */
/** @import { View } from "../main.js" */

/** @typedef {{puzzle: string, title: string, about: string, scene?: Scene}} Card */

/** Puzzles with no move made wait behind a button, past this many. A game with moves is always shown. */
const UNPLAYED_SHOWN = 5;

let showsAll = false;
let renders = 0;

/** @returns {View} */
export function galleryView() {
  const areas = [setUpGenerating(), setUpTransfer(showSections)];
  return {
    enter: showSections,
    leave() {
      for (const area of areas) area.clear();
    },
  };
}

async function showSections() {
  const render = ++renders;
  showRemoved();
  const entries = await catalogue();
  const classics = Object.entries(FAMILIES).map(async ([kind, { names }]) => {
    const ofKind = entries.filter((entry) => entry.kind === kind);
    const cards = ofKind.map((entry) => card({ ...entry, title: entry.scene.title ?? entry.name }));
    return section(names.many, await Promise.all(cards));
  });
  const sections = await Promise.all([ownSection(new Set(entries.map((entry) => entry.puzzle))), ...classics]);
  if (render === renders) byId("sections").replaceChildren(...sections.flat());
}

/** @param {Set<string>} classics */
async function ownSection(classics) {
  const own = loadGames().filter((game) => !classics.has(game.puzzle));
  const unplayed = own.filter((game) => !hasMoves(game));
  const shown = [...own.filter(hasMoves), ...(showsAll ? unplayed : unplayed.slice(0, UNPLAYED_SHOWN))];
  const cards = await Promise.all(shown.map(({ puzzle }) => ownCard(puzzle)));
  const more = button(`Show all ${own.length}`, () => {
    showsAll = true;
    return showSections();
  });
  more.classList.add("more");
  return [...section("Your puzzles", cards), ...(shown.length < own.length ? [more] : [])];
}

/** A game that cannot be drawn just now is still listed. @param {string} puzzle */
async function ownCard(puzzle) {
  const facts = await ask("open", { puzzle }).then(
    ({ kind, scene }) => ({ title: titleOf({ kind, scene }), about: sizeInWords(scene.size), scene }),
    (error) => ({ title: "A saved puzzle", about: errorInWords(error) }),
  );
  const remover = button("Remove", () => remove(puzzle));
  Object.assign(remover, { className: "quiet", ariaLabel: `Remove ${facts.title}` });
  return card({ puzzle, ...facts }, remover);
}

/** @param {string} puzzle */
async function remove(puzzle) {
  const game = loadGame(puzzle);
  if (game) updateTab({ removed: [...(tabState().removed ?? []), game] });
  deleteGame(puzzle);
  await showSections();
  byId("removed").querySelector("button")?.focus();
}

function putBack() {
  const removed = tabState().removed ?? [];
  const game = removed.at(-1);
  if (game) saveGame(game.puzzle, merged(game, loadGame(game.puzzle) ?? game));
  updateTab({ removed: removed.slice(0, -1) });
  return showSections();
}

function showRemoved() {
  const count = tabState().removed?.length;
  const notice = count ? [note("plain", `${counted(count, "puzzle")} removed.`, button("Undo", putBack))] : [];
  byId("removed").replaceChildren(...notice);
}

/** @param {string} title @param {HTMLElement[]} cards */
function section(title, cards) {
  return cards.length ? [html("h2", {}, title), html("ul", { class: "cards" }, ...cards)] : [];
}

/** @param {Card} card @param {HTMLElement[]} controls */
async function card({ puzzle, title, about, scene }, ...controls) {
  return html(
    "li",
    { class: "card" },
    html("div", { class: "preview" }, scene ? picture(scene) : ""),
    html("h3", {}, html("a", { href: fragmentFor(puzzle) }, title)),
    html("p", { class: "faint" }, about),
    await badge(puzzle),
    ...controls,
  );
}
