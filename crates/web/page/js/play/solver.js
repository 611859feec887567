// Solving from the position in hand, and playing the solution back.

import { ask } from "../api.js";
import { pointOf } from "../board/geometry.js";
import { announce, byId, enable, html, note, onClick } from "../dom.js";
import { Playback } from "../playback.js";
import { retryButton, TaskArea } from "../task.js";
import { counted, proofInWords, sentence } from "../words.js";
import { Timeline } from "./timeline.js";

/** @import { Board } from "../board/board.js" */
/** @import { Game } from "../game.js" */
/** @import { Move, Outcome } from "#schema" */

export class Solver {
  #area = new TaskArea(byId("solve-task"));
  #list = byId("solution-steps");
  #playback = new Playback(byId("solution-playback"), (position, time) => this.#seek(position, time));
  /** @type {{game: Game, made: Move[], steps: Move[], timeline: Timeline} | null} */
  #shown = null;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    onClick("take-over", () => this.#takeOver());
  }

  /** @param {Game} game */
  async start(game) {
    this.stop();
    const { made } = game;
    const retry = () => this.start(game);
    const motion = await this.#area.run("Solving", (watch) => ask("playback", game.position(), watch), retry);
    if (!motion) return;
    this.#area.show(summary(motion.outcome, made.length > 0, retry));
    if (!motion.outcome.length) return;
    game.markHelped();
    const timeline = new Timeline(game.anchors(made), game.scene.size.columns, motion);
    this.#shown = { game, made, steps: motion.steps, timeline };
    this.#list.replaceChildren(...motion.steps.map((move, index) => this.#item(move, index + 1)));
    byId("solution").hidden = false;
    enable("take-over", motion.steps.length > 0);
    this.#playback.load(timeline.length);
  }

  stop() {
    this.#shown = null;
    this.#area.clear();
    this.#playback.pause();
    byId("solution").hidden = true;
    enable("take-over", false);
  }

  /** Says whether the key was one for playback. @param {KeyboardEvent} event */
  key({ key, target }) {
    const playback = this.#playback;
    const step = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[key];
    const toggles = key === " " && !(target instanceof HTMLButtonElement);
    if (!this.#shown || !(step || toggles)) return false;
    if (step) playback.jump(playback.position + step);
    else if (playback.playing) playback.pause();
    else playback.play();
    return true;
  }

  /** @param {Move} move @param {number} number */
  #item(move, number) {
    const item = html("li", {}, move.words);
    item.addEventListener("click", () => this.#playback.jump(number));
    return item;
  }

  /** @param {number} position @param {number} milliseconds */
  #seek(position, milliseconds) {
    if (!this.#shown) return;
    const { made, steps, timeline } = this.#shown;
    const from = timeline.position;
    this.#board.arrange(timeline.seek(position));
    const move = Math.abs(position - from) === 1 ? steps[Math.min(position, from)] : undefined;
    const path = move?.path.map(pointOf) ?? [];
    if (move) this.#board.slide({ ...move, path: position < from ? path.reverse() : path }, milliseconds);
    if (move && !this.#playback.playing) announce(position < from ? `Undid ${move.words}` : move.words);
    this.#board.showRoute([...made, ...steps.slice(0, position)]);
    this.#board.element.classList.toggle("solved", position === timeline.length);
    this.#highlight(position);
  }

  /** @param {number} position */
  #highlight(position) {
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const item = this.#list.children[position - 1];
    item?.setAttribute("aria-current", "step");
    if (this.#list.firstChild) {
      this.#list.scrollTop = item instanceof HTMLElement ? item.offsetTop - this.#list.clientHeight / 3 : 0;
    }
  }

  async #takeOver() {
    if (!this.#shown) return;
    const { game, made, steps, timeline } = this.#shown;
    const moves = [...made, ...steps.slice(0, timeline.position)];
    this.stop();
    await game.enqueue(() => game.adopt(moves));
    location.hash = "#play";
  }
}

/** @param {Outcome} outcome @param {boolean} isUnderWay @param {() => unknown} retry */
function summary(outcome, isUnderWay, retry) {
  const where = isUnderWay ? " from here" : "";
  if (outcome.status === "unsolvable") return note("bad", `There is no solution${where}.`, sentence(outcome.reason));
  if (outcome.length == null) return note("bad", "No answer yet.", sentence(outcome.reason), retryButton(retry));
  if (outcome.length === 0) return note("good", "This is already solved.");
  return note("good", `${counted(outcome.length, "move")}${where}.`, proofInWords(outcome));
}
