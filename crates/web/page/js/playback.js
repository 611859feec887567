// Play, pause, previous, next, scrub and speed, for anything made of steps.

import { html, prefersReducedMotion } from "./dom.js";
import { icon } from "./icons.js";
import { grouped } from "./words.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16];
const MIN_STEPS_PER_SECOND = 2;
/** At normal speed nothing takes longer than this. */
const MAX_SECONDS = 60;
/** A tab that was in the background goes on from where it was. */
const MAX_FRAME_SECONDS = 0.25;

export class Playback {
  position = 0;
  #length = 0;
  #frame = 0;
  #toggle = html("button", { class: "primary icon-only" });
  #scrubber = html("input", { type: "range", min: 0, "aria-label": "Step" });
  #counter = html("output", { "aria-live": "off" });
  #speed = html("select", { "aria-label": "Speed" }, ...SPEEDS.map((value) => html("option", { value }, `${value}×`)));
  #onSeek;

  /**
   * @param {HTMLElement} element
   * @param {(position: number, milliseconds: number) => void} onSeek Also gets the time that one step may take.
   */
  constructor(element, onSeek) {
    this.#onSeek = onSeek;
    this.#speed.value = "1";
    this.#toggle.addEventListener("click", () => (this.playing ? this.pause() : this.play()));
    this.#scrubber.addEventListener("input", () => this.jump(this.#scrubber.valueAsNumber));
    const [previous, next] = [this.#stepper("previous", "Previous", -1), this.#stepper("next", "Next", 1)];
    element.classList.add("playback");
    element.append(this.#scrubber, previous, this.#toggle, next, this.#counter, this.#speed);
  }

  get playing() {
    return this.#frame !== 0;
  }

  /** Starts over with this many steps, and plays them unless the user prefers reduced motion. @param {number} length */
  load(length) {
    this.#length = length;
    this.#scrubber.max = String(length);
    this.jump(0);
    if (!prefersReducedMotion()) this.play();
  }

  /** @param {number} position */
  jump(position) {
    this.pause();
    this.#seek(position);
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#label("play", "Play");
  }

  play() {
    if (this.position === this.#length) this.#seek(0);
    let [then, owed] = [performance.now(), 0];
    const tick = () => {
      const now = performance.now();
      owed += Math.min((now - then) / 1000, MAX_FRAME_SECONDS) * this.#stepsPerSecond();
      then = now;
      if (owed >= 1) this.#seek(this.position + Math.floor(owed));
      owed %= 1;
      if (this.position === this.#length) this.pause();
      else this.#frame = requestAnimationFrame(tick);
    };
    this.#frame = requestAnimationFrame(tick);
    this.#label("pause", "Pause");
  }

  #stepsPerSecond() {
    return Math.max(MIN_STEPS_PER_SECOND, this.#length / MAX_SECONDS) * Number(this.#speed.value);
  }

  /** @param {number} position */
  #seek(position) {
    this.position = Math.max(0, Math.min(position, this.#length));
    this.#scrubber.valueAsNumber = this.position;
    this.#counter.textContent = `${grouped(this.position)} of ${grouped(this.#length)}`;
    this.#onSeek(this.position, 700 / this.#stepsPerSecond());
  }

  /** @param {string} iconName @param {string} label */
  #label(iconName, label) {
    this.#toggle.replaceChildren(icon(iconName));
    this.#toggle.ariaLabel = label;
  }

  /** @param {string} iconName @param {string} label @param {number} step */
  #stepper(iconName, label, step) {
    const stepper = html("button", { class: "icon-only", "aria-label": label }, icon(iconName));
    stepper.addEventListener("click", () => this.jump(this.position + step));
    return stepper;
  }
}
