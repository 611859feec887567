// The editor's switches and fields.

import { html, options } from "../dom.js";
import { FAMILIES } from "../families/index.js";

/** @import { Draft } from "./draft.js" */

/**
 * @typedef {object} Setting
 * @property {string} key
 * @property {string} label
 * @property {Record<string, string>} [choices] The first is the default.
 * @property {(keys: Draft["keys"]) => boolean} [isOverridden] Whether other keys leave it with no effect.
 */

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
  /** @type {Setting[]} */
  const settings = [{ key: "name", label: "Name" }, ...FAMILIES[draft.kind].editor.settings];
  const keys = { ...draft.keys };
  const controls = settings.map(({ key, choices }) => {
    const hasOwnGrid = key === "goal" && draft.goal != null;
    const value = hasOwnGrid ? "" : (draft.keys[key] ?? Object.keys(choices ?? {})[0] ?? "");
    const control = choices ? menu(choices, value) : html("input", { value, autocomplete: "off" });
    control.addEventListener("input", () => {
      keys[key] = control.value;
      disableOverridden();
      set(key, control.value);
    });
    return control;
  });
  function disableOverridden() {
    for (const [index, { isOverridden }] of settings.entries()) {
      controls[index].toggleAttribute("disabled", isOverridden?.(keys) ?? false);
    }
  }
  disableOverridden();
  return settings.map(({ label }, index) => html("label", { class: "field" }, label, controls[index]));
}

/** Puzzle text can hold values that the menu does not list. @param {Record<string, string>} choices */
function menu(choices, chosen = "") {
  const items = options(Object.entries(choices));
  if (!(chosen in choices)) items.push(html("option", { value: chosen, disabled: "" }, chosen || "As in the text"));
  return Object.assign(html("select", {}, ...items), { value: chosen });
}
