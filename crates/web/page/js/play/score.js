// The move count, the bests, and the finish.

import { ask } from "../api.js";
import { byId, enable } from "../dom.js";
import { helpedBest, personalBest, recordWin } from "../storage/saved.js";
import { counted, grouped } from "../words.js";

/** @import { Game } from "../game.js" */
/** @import { Outcome } from "#schema" */

export class Score {
  /** The answer from the start; null if the server refused. @type {Outcome | null | undefined} */
  #best;
  #search = new AbortController();
  #isRecord = false;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /** Looks for the best solution in the background. A search that failed is made again on the next visit. */
  async start() {
    if (this.#best && this.#best.status !== "limit") return;
    this.#search = new AbortController();
    const { signal } = this.#search;
    const best = await ask("solve", { puzzle: this.game.puzzle }, { signal }).catch(() => null);
    if (signal.aborted) return;
    this.#best = best;
    this.show();
  }

  stop() {
    this.#search.abort();
  }

  show() {
    const { game } = this;
    const isSolved = Boolean(game.choices?.solved);
    if (isSolved) this.#finish();
    else this.#isRecord = false;
    const personal = personalBest(game.puzzle);
    byId("move-count").textContent = grouped(game.cursor);
    byId("personal-best").textContent = personal === undefined ? "–" : grouped(personal);
    byId("best").textContent = this.#bestAsText();
    byId("best-label").textContent = this.#best?.length && !this.#best.optimal ? "Best found" : "Proved best";
    byId("finish").hidden = !isSolved;
    enable("undo", game.canUndo);
    enable("redo", game.cursor < game.history.length);
    enable("restart", game.history.length > 0 || game.helped);
    for (const id of ["review", "review-all"]) enable(id, game.cursor > 0);
    enable("hint", !isSolved);
    const progress = game.family.progress?.(game);
    Object.assign(byId("progress"), { hidden: !progress, textContent: progress ?? "" });
  }

  #bestAsText() {
    if (this.#best === undefined) return "…";
    if (this.#best?.status === "unsolvable") return "None";
    return typeof this.#best?.length === "number" ? grouped(this.#best.length) : "?";
  }

  #finish() {
    const { puzzle, cursor, helped } = this.game;
    if (cursor < ((helped ? helpedBest(puzzle) : personalBest(puzzle)) ?? Infinity)) {
      recordWin(puzzle, cursor, helped);
      this.#isRecord = !helped;
    }
    const shortest = this.#best?.optimal ? this.#best.length : null;
    const remarks = [
      shortest !== null && (shortest === cursor ? "Nobody can do it in fewer." : `It can be done in ${shortest}.`),
      this.#isRecord && "That is your best yet.",
      helped && "You were shown moves, so it does not count as your best.",
    ];
    byId("finish-title").textContent = `Solved in ${counted(cursor, "move")}!`;
    byId("finish-detail").textContent = remarks.filter(Boolean).join(" ");
  }
}
