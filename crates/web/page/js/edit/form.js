// The editor's switches and fields.

import { html } from "../dom.js";

/** @import { Kind } from "#schema" */
/** @import { Draft } from "./draft.js" */

/** @typedef {{key: string, label: string, choices?: Record<string, string>}} Setting The first choice is the default. */

const NAME = { key: "name", label: "Name" };

/** @type {Record<Kind, Setting[]>} */
const SETTINGS = {
  blocks: [
    NAME,
    {
      key: "metric",
      label: "One move is",
      choices: { moves: "Any path", slides: "A straight line", steps: "One cell" },
    },
    { key: "rails", label: "Long pieces slide", choices: { no: "Any way", yes: "Lengthwise" } },
    { key: "match", label: "A goal takes", choices: { label: "That piece", shape: "That shape" } },
  ],
  jump: [
    NAME,
    { key: "directions", label: "Jumps go", choices: { rook: "Straight", bishop: "Diagonally", queen: "Both ways" } },
    {
      key: "turns",
      label: "Turns",
      choices: { any: "Any", "no-u-turn": "No U-turns", alternate: "Alternate", toggle: "Switch on minus" },
    },
    { key: "sum", label: "Sum to reach" },
  ],
  tiles: [
    NAME,
    { key: "goal", label: "Goal", choices: { standard: "Gap last", "blank-first": "Gap first", snail: "Spiral" } },
  ],
};

/**
 * Fills an element with radio buttons, one of them chosen.
 * @param {HTMLElement} group @param {string[]} names @param {number} chosen @param {(index: number) => void} onChoose
 */
export function fillSegments(group, names, chosen, onChoose) {
  if (group.textContent !== names.join("")) {
    const segments = names.map((name, index) => {
      const radio = html("input", { type: "radio", name: group.id });
      radio.addEventListener("change", () => onChoose(index));
      return html("label", {}, radio, name);
    });
    group.replaceChildren(...segments);
  }
  group.querySelectorAll("input")[chosen].checked = true;
}

/** A field for each key of the draft's family. @param {Draft} draft @param {(key: string, value: string) => void} set */
export function settingFields(draft, set) {
  return SETTINGS[draft.kind].map(({ key, label, choices }) => {
    const hasOwnGrid = key === "goal" && draft.goal !== null;
    const value = hasOwnGrid ? "" : (draft.keys[key] ?? Object.keys(choices ?? {})[0] ?? "");
    const control = choices ? menu(choices, value) : html("input", { value, autocomplete: "off" });
    control.addEventListener("input", () => set(key, control.value));
    return html("label", { class: "field" }, label, control);
  });
}

/** Puzzle text can hold values that the menu does not list. @param {Record<string, string>} choices */
function menu(choices, chosen = "") {
  const options = Object.entries(choices).map(([value, name]) => html("option", { value }, name));
  if (!(chosen in choices)) options.push(html("option", { value: chosen, disabled: "" }, chosen || "As in the text"));
  return Object.assign(html("select", {}, ...options), { value: chosen });
}
