// The editor's switches and fields.

import { html, options } from "../dom.js";
import { FAMILIES } from "../families/index.js";

/** @import { Draft } from "./draft.js" */

/** @typedef {{key: string, label: string, choices?: Record<string, string>}} Setting The first choice is the default. */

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

/**
 * A field for each key of the draft's family.
 * @param {Draft} draft @param {(key: string, value: string) => void} set
 */
export function settingFields(draft, set) {
  return [{ key: "name", label: "Name" }, ...FAMILIES[draft.kind].editor.settings].map(({ key, label, choices }) => {
    const hasOwnGrid = key === "goal" && draft.goal != null;
    const value = hasOwnGrid ? "" : (draft.keys[key] ?? Object.keys(choices ?? {})[0] ?? "");
    const control = choices ? menu(choices, value) : html("input", { value, autocomplete: "off" });
    control.addEventListener("input", () => set(key, control.value));
    return html("label", { class: "field" }, label, control);
  });
}

/** Puzzle text can hold values that the menu does not list. @param {Record<string, string>} choices */
function menu(choices, chosen = "") {
  const items = options(Object.entries(choices));
  if (!(chosen in choices)) items.push(html("option", { value: chosen, disabled: "" }, chosen || "As in the text"));
  return Object.assign(html("select", {}, ...items), { value: chosen });
}
