// The form that makes a new puzzle.

import { ask } from "../api.js";
import { byId, choose, options, typed } from "../dom.js";
import { FAMILIES } from "../families/index.js";
import { fragmentFor } from "../link.js";
import { loadChoices, saveChoices } from "../storage/choices.js";
import { TaskArea } from "../task.js";

/** @import { Watch } from "../api.js" */

/** The seed is in the title, so it is kept short. */
const SEEDS = 1_000_000;

/** Gives the area that shows its progress. */
export function setUpGenerating() {
  const area = new TaskArea(byId("generate-task"));
  const [styles, difficulties] = ["style", "difficulty"].map((id) => typed(id, HTMLSelectElement));
  styles.append(...options(Object.values(FAMILIES).flatMap((family) => Object.entries(family.styles))));
  choose(styles, loadChoices().style);
  choose(difficulties, loadChoices().difficulty);

  async function generate() {
    const choices = { style: styles.value, difficulty: difficulties.value };
    saveChoices(choices);
    const seed = Math.floor(Math.random() * SEEDS);
    const name = `${styles.selectedOptions[0].text} ${seed} (${choices.difficulty})`;
    const make = async (/** @type {Watch} */ watch) => {
      const { puzzle } = await ask("generate", { ...choices, seed }, watch);
      return named(puzzle, name, watch);
    };
    const puzzle = await area.run("Making a puzzle", make, generate);
    if (puzzle) location.hash = fragmentFor(puzzle);
  }

  byId("generate").addEventListener("submit", (event) => {
    event.preventDefault();
    generate();
  });
  return area;
}

/**
 * The name goes in the text, so that links, files and saved games all keep it.
 * @param {string} puzzle @param {string} name @param {Watch} watch
 */
async function named(puzzle, name, watch) {
  const draft = await ask("read-draft", { puzzle }, watch);
  return (await ask("write-draft", { draft: { ...draft, keys: { ...draft.keys, name } } }, watch)).puzzle;
}
