// The puzzles that Learn offers.

import { catalogue } from "../api.js";
import { choose, html, options } from "../dom.js";
import { FAMILIES } from "../families/index.js";
import { currentGame } from "../session.js";
import { loadChoices, saveChoices } from "../storage/choices.js";

const DEFAULT_PUZZLE = FAMILIES.jump.learn.lessons[0].puzzle;

/** Fills the menu, and selects the puzzle that was chosen last. @param {HTMLSelectElement} menu */
export async function listPuzzles(menu) {
  const [game, entries] = await Promise.all([currentGame(), catalogue()]);
  const groups = Object.entries(FAMILIES).map(([kind, { names, learn }]) => {
    const titles = new Map(learn.lessons.map(({ puzzle, title }) => [puzzle, title]));
    const classics = learn.listsCatalogue ? entries.filter((entry) => entry.kind === kind) : [];
    for (const { puzzle, scene, name } of classics) titles.set(puzzle, scene.title ?? name);
    return { label: names.many, titles };
  });
  const { lesson } = loadChoices();
  /** @type {Map<string, string>} */
  const own = new Map();
  if (typeof lesson?.puzzle === "string") own.set(lesson.puzzle, String(lesson.title));
  if (game.scene.squares.length <= game.family.learn.maxCells) own.set(game.puzzle, game.title);
  for (const { titles } of groups) for (const puzzle of titles.keys()) own.delete(puzzle);
  if (own.size) groups.push({ label: "From your games", titles: own });
  menu.replaceChildren(...groups.map(({ label, titles }) => html("optgroup", { label }, ...options(titles))));
  menu.value = DEFAULT_PUZZLE;
  choose(menu, lesson?.puzzle);
}

/** @param {HTMLSelectElement} menu */
export function rememberChoice(menu) {
  saveChoices({ lesson: { puzzle: menu.value, title: menu.selectedOptions[0].text } });
}
