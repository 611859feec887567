// Panning and zooming, by mouse, touch and keyboard.

import { minus, plus, SIDES } from "../board/geometry.js";

/** @import { Point } from "../board/geometry.js" */

const ARROWS = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"];
const KEY_PAN_PIXELS = 60;
const TAP_PIXELS = 6;
const MARGIN_PIXELS = 28;
/** One unit of the map is about one move, and this many pixels show it well enough. */
const MAX_SCALE = 400;
const MAX_FITTED_SCALE = 110;

export class Viewport {
  /** Pixels to a unit of the map. */
  scale = 1;
  /** Where the map's origin is on the element. */
  origin = { x: 0, y: 0 };
  #smallestScale = 0;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #travel = 0;
  #element;
  #onChange;

  /** @param {HTMLElement} element @param {() => void} onChange @param {(pixel: Point) => void} onTap */
  constructor(element, onChange, onTap) {
    this.#element = element;
    this.#onChange = onChange;
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    element.addEventListener("pointerup", (event) => {
      if (this.#pointers.delete(event.pointerId) && this.#travel < TAP_PIXELS) onTap(pixelOf(event));
    });
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    element.addEventListener("keydown", (event) => this.#key(event) && event.preventDefault());
  }

  /** @param {Point} place @returns {Point} */
  toPixel(place) {
    return plus(this.origin, place, this.scale);
  }

  /** Shows all of a map that runs from 0 to `extent`. @param {Point} extent */
  fit(extent) {
    const room = minus(plus(this.#centre, this.#centre), { x: 2 * MARGIN_PIXELS, y: 2 * MARGIN_PIXELS });
    this.scale = Math.min(room.x / extent.x, room.y / extent.y, MAX_FITTED_SCALE);
    this.#smallestScale = this.scale / 2;
    this.origin = plus(this.#centre, extent, -this.scale / 2);
    this.#onChange();
  }

  /** Pans to a place if it is out of sight. @param {Point} place */
  reveal(place) {
    const gap = minus(this.#centre, this.toPixel(place));
    if (Math.abs(gap.x) > this.#centre.x || Math.abs(gap.y) > this.#centre.y) this.#pan(gap);
  }

  /** @param {number} factor @param {Point} about The pixel that stays where it is. */
  zoom(factor, about = this.#centre) {
    const scale = Math.max(this.#smallestScale, Math.min(this.scale * factor, MAX_SCALE));
    this.origin = plus(about, minus(this.origin, about), scale / this.scale);
    this.scale = scale;
    this.#onChange();
  }

  get #centre() {
    return { x: this.#element.clientWidth / 2, y: this.#element.clientHeight / 2 };
  }

  /** @param {Point} step */
  #pan(step, times = 1) {
    this.origin = plus(this.origin, step, times);
    this.#onChange();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return;
    this.#travel = this.#pointers.size ? Infinity : 0;
    this.#pointers.set(event.pointerId, pixelOf(event));
    this.#element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [from, to] = [this.#pointers.get(event.pointerId), pixelOf(event)];
    if (!from) return;
    const other = [...this.#pointers.values()].find((pixel) => pixel !== from);
    this.#pointers.set(event.pointerId, to);
    this.#travel += distance(from, to);
    if (other) this.zoom(distance(to, other) / distance(from, other) || 1, other);
    this.#pan(minus(to, from), other ? 0.5 : 1);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
    this.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), pixelOf(event));
  }

  /** @param {KeyboardEvent} event */
  #key({ key, ctrlKey, metaKey }) {
    if (ctrlKey || metaKey) return false;
    if (ARROWS.includes(key)) this.#pan(SIDES[ARROWS.indexOf(key)], -KEY_PAN_PIXELS);
    else if ("+=-".includes(key)) this.zoom(key === "-" ? 1 / 1.5 : 1.5);
    else return false;
    return true;
  }
}

/** @param {MouseEvent} event @returns {Point} */
const pixelOf = (event) => ({ x: event.offsetX, y: event.offsetY });

/** @param {Point} one @param {Point} other */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
