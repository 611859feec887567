// Graded hints, and "where did I go wrong?".

import { ask } from "../api.js";
import { button, byId, note, onClick } from "../dom.js";
import { retryButton, TaskArea } from "../task.js";
import { counted, sentence } from "../words.js";

/** @import { Board } from "../board/board.js" */
/** @import { Game } from "../game.js" */
/** @import { Move } from "#schema" */
/** @import { Answers, Watch } from "../api.js" */

/** What each press of the button gives away. */
const GRADES = { distance: "Hint", piece: "Which piece?", move: "Which move?" };

export class Hints {
  #area = new TaskArea(byId("advice"));
  /** @type {keyof GRADES} */
  #grade = "distance";
  /** @type {Answers["hint"] | undefined} */
  #hint;
  #board;

  /** @param {Board} board @param {() => Game} game */
  constructor(board, game) {
    this.#board = board;
    onClick("hint", () => this.#giveHint(game()));
    onClick("review", () => this.#review(game()));
  }

  /** Forgets all advice, because the position has changed. */
  reset() {
    this.#hint = undefined;
    this.#offer("distance");
    this.#area.clear();
    this.#board.showAdvice(null);
    this.#board.element.querySelector(".hinted")?.classList.remove("hinted");
  }

  reportDeadEnd() {
    this.#area.show(note("bad", "No move is possible from here."));
  }

  /** @param {keyof GRADES} grade */
  #offer(grade) {
    this.#grade = grade;
    byId("hint").lastChild?.replaceWith(GRADES[grade]);
  }

  /** Keeps an answer for the next press, unless a limit cut it short. @param {Game} game @param {() => unknown} retry */
  async #fetchHint(game, retry) {
    const think = (/** @type {Watch} */ watch) => ask("hint", game.position(), watch);
    const hint = await this.#area.run("Thinking", think, retry);
    if (hint?.status !== "limit") this.#hint = hint;
    return hint;
  }

  /** @param {Game} game */
  async #giveHint(game) {
    const retry = () => this.#giveHint(game);
    const hint = this.#hint ?? (await this.#fetchHint(game, retry));
    if (!hint) return;
    if (hint.status === "limit") {
      return this.#area.show(note("bad", "No hint was found.", sentence(hint.reason), retryButton(retry)));
    }
    if (!hint.step) return this.#area.show(note("bad", "There is no solution from here.", sentence(hint.reason)));
    const left = `${hint.optimal ? "" : "At most "}${counted(hint.remaining ?? 0, "move")} to go.`;
    if (this.#grade !== "distance") game.markHelped();
    this.#area.show(note("plain", left, this.#reveal(game, hint.step)));
    this.#offer(this.#grade === "distance" && game.family.pieceInWords ? "piece" : "move");
  }

  /** @param {Game} game @param {Move} move */
  #reveal({ family, scene }, move) {
    if (this.#grade === "distance") return "";
    this.#board.pieces.elements[move.piece]?.classList.add("hinted");
    if (this.#grade === "piece") return `Move ${family.pieceInWords?.(scene, move.piece)} next.`;
    this.#board.showAdvice(move);
    return family.moveInWords(scene, move);
  }

  /** @param {Game} game */
  async #review(game) {
    const retry = () => this.#review(game);
    const hint = this.#hint?.reviewed ? this.#hint : await this.#fetchHint(game, retry);
    if (!hint) return;
    const cause = sentence(hint.reason) || "The search could not prove which moves are best.";
    this.#area.show(
      hint.reviewed ? this.#explain(game, hint) : note("plain", "That cannot be told.", cause, retryButton(retry)),
    );
  }

  /** @param {Game} game @param {Answers["hint"]} hint */
  #explain(game, { shortest, first_mistake, lost_by }) {
    if (shortest == null) return note("plain", "Nowhere.", "This puzzle never had a solution.");
    const number = (lost_by ?? first_mistake)?.number;
    if (!number) return note("good", "Nowhere.", "Every move so far is on a shortest solution.");
    const harm = lost_by ? "After it there is no solution." : "It is the first that is on no shortest solution.";
    const back = button("Go back and see a better move", () => game.enqueue(() => this.#goBack(game, number)));
    return note("bad", `At move ${number}: ${game.history[number - 1].words}.`, harm, back);
  }

  /** @param {Game} game @param {number} number */
  async #goBack(game, number) {
    await game.goTo(number - 1);
    this.#offer("move");
    byId("hint").focus({ preventScroll: true });
    await this.#giveHint(game);
  }
}
