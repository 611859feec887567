// Finding and making elements. Text always goes in as text, never as markup.

/** @typedef {Record<string, string | number>} Attributes */

/** @param {string} id */
export function byId(id) {
  return typed(id, HTMLElement);
}

/**
 * @template {HTMLElement} Type
 * @param {string} id
 * @param {new () => Type} type
 */
export function typed(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${type.name} called ${id}`);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} Made
 * @param {Made} element @param {Attributes} attributes @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} label @param {() => unknown} action */
export function button(label, action) {
  const made = html("button", { type: "button" }, label);
  made.addEventListener("click", action);
  return made;
}

/** @param {Iterable<[string, string]>} choices Each value, and its name. */
export function options(choices) {
  return Array.from(choices, ([value, name]) => html("option", { value }, name));
}

/** Selects a value, if the menu has it. @param {HTMLSelectElement} menu @param {string | undefined} value */
export function choose(menu, value) {
  for (const option of menu.options) if (option.value === value) option.selected = true;
}

/** @param {string} id @param {() => unknown} action */
export function onClick(id, action) {
  const element = byId(id);
  element.addEventListener("click", () => element.ariaDisabled === "true" || action());
}

/** -1 for the keys that undo, 1 for those that redo, else 0. @param {KeyboardEvent} event */
export function undoStep({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  return ((ctrlKey || metaKey) && !altKey && { z: shiftKey ? 1 : -1, y: 1 }[key.toLowerCase()]) || 0;
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {string} id @param {boolean} enabled
 */
export function enable(id, enabled) {
  byId(id).ariaDisabled = String(!enabled);
}

/**
 * A tinted box with a headline.
 * @param {"good" | "bad" | "plain"} tone @param {string} headline @param {(Node | string)[]} details
 */
export function note(tone, headline, ...details) {
  const blocks = details.filter(Boolean).map((detail) => (typeof detail === "string" ? html("p", {}, detail) : detail));
  return html("div", { class: `note ${tone}` }, html("strong", {}, headline), ...blocks);
}

/** Says something to screen readers alone. @param {string} text */
export function announce(text) {
  byId("announcer").textContent = text;
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  const element = Object.assign(byId("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => element.toggleAttribute("hidden", true), 7000);
}

export function prefersReducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
