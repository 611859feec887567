// Graded hints, and "where did I go wrong?".

import { ask } from "../api.js";
import { button, byId, note, onClick } from "../dom.js";
import { TaskArea } from "../task.js";
import { counted, sentence } from "../words.js";

/** @import { Board } from "../board/board.js" */
/** @import { Game } from "../game.js" */
/** @import { Move } from "#schema" */
/** @import { Answers } from "../api.js" */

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

  /** @param {Game} game */
  async #fetchHint(game) {
    this.#hint ??= await this.#area.run("Thinking", (watch) => ask("hint", game.position(), watch));
    return this.#hint;
  }

  /** @param {Game} game */
  async #giveHint(game) {
    const hint = await this.#fetchHint(game);
    if (!hint) return;
    if (!hint.step) {
      const headline = hint.status === "unsolvable" ? "There is no solution from here." : "No hint was found.";
      return this.#area.show(note("bad", headline, sentence(hint.reason)));
    }
    const left = `${hint.optimal ? "" : "At most "}${counted(hint.remaining ?? 0, "move")} to go.`;
    if (this.#grade !== "distance") game.markHelped();
    this.#area.show(note("plain", left, this.#reveal(hint.step)));
    this.#offer(this.#grade === "distance" && !this.#board.hasRoute ? "piece" : "move");
  }

  /** @param {Move} move */
  #reveal(move) {
    if (this.#grade === "distance") return "";
    this.#board.pieces.elements[move.piece]?.classList.add("hinted");
    if (this.#grade === "piece") return `Move ${this.#board.scene.pieces[move.piece].label} next.`;
    this.#board.showAdvice(move);
    return `Next: ${move.words}.`;
  }

  /** @param {Game} game */
  async #review(game) {
    const hint = await this.#fetchHint(game);
    if (hint) this.#area.show(this.#explain(game, hint));
  }

  /** @param {Game} game @param {Answers["hint"]} hint */
  #explain(game, { reviewed, shortest, first_mistake, lost_by }) {
    if (!reviewed)
      return note("plain", "That cannot be told.", "This puzzle is too large to prove which moves are best.");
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
