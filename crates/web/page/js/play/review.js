// The review of a whole game: a list that stays while the player steps through it.

import { ask } from "../api.js";
import { button, byId, html, note, onClick } from "../dom.js";
import { textsOf } from "../game.js";
import { sharedLength } from "../history.js";
import { retryButton, TaskArea } from "../task.js";
import { counted, grouped, sentence } from "../words.js";

/** @import { Board } from "../board/board.js" */
/** @import { Game } from "../game.js" */
/** @import { Answers } from "../api.js" */

/** A longer list would only slow the page. */
const MAX_ITEMS = 200;

export class Review {
  #area = new TaskArea(byId("review-result"));
  /** What the list is about. @type {{game: Game, moves: string[]} | null} */
  #reviewed = null;
  #board;

  /** @param {Board} board @param {() => Game} game */
  constructor(board, game) {
    this.#board = board;
    onClick("review-all", () => this.#start(game()));
  }

  /** Drops the list once its moves can no longer be redone. @param {Game | null} game */
  follow(game) {
    const reviewed = this.#reviewed;
    if (game && game === reviewed?.game) {
      if (sharedLength(reviewed.moves, textsOf(game.history)) === reviewed.moves.length) return;
    }
    this.#reviewed = null;
    this.#area.clear();
  }

  /** @param {Game} game */
  async #start(game) {
    const retry = () => this.#start(game);
    const { puzzle, after: moves } = game.position();
    this.#reviewed = { game, moves: textsOf(game.made) };
    const review = await this.#area.run("Reviewing", (watch) => ask("review", { puzzle, moves }, watch), retry);
    if (!review) return;
    if (review.lower_bound == null) return this.#area.show(note("plain", "This puzzle never had a solution."));
    const ending = review.reason ? [`The review is not whole: ${review.reason}.`, retryButton(retry)] : [];
    const [headline, ...details] = review.shortest == null ? this.#shortcuts(game, review) : this.#losses(game, review);
    const isFaultless = review.shortest != null && !review.reason && review.losses.length === 0;
    this.#area.show(note(isFaultless ? "good" : "plain", headline, ...details, ...ending));
  }

  /** @param {Game} game @param {Answers["review"]} review @returns {[string, ...(string | HTMLElement)[]]} */
  #losses(game, { losses, shortest, reason }) {
    const best = `A shortest solution has ${counted(shortest ?? 0, "move")}.`;
    if (losses.length === 0) return [reason ? "No loss was found." : "No move lost ground.", best];
    const items = losses.map(({ number, words, cost, better }) => ({
      text: `Move ${grouped(number)}, ${words}, ${cost == null ? "lost the puzzle" : `cost ${counted(cost, "move")}`}.`,
      number,
      better,
    }));
    const headline = `${counted(losses.length, "move")} lost ground.`;
    return [headline, `${best} Choose a move to see a better one.`, ...this.#list(game, items)];
  }

  /** @param {Game} game @param {Answers["review"]} review @returns {[string, ...(string | HTMLElement)[]]} */
  #shortcuts(game, { shortcuts, saved, moves }) {
    const method = "No shortest solution was proved, so stretches of your game were solved again.";
    if (shortcuts.length === 0) return ["No shortcut was found.", method];
    const items = shortcuts.map(({ first, last, saved, moves }) => ({
      text: `Moves ${grouped(first)} to ${grouped(last)} ${moves ? `can be ${saved} fewer` : "can be left out"}.`,
      number: first,
      better: moves,
    }));
    const adopt = () => game.enqueue(async () => game.adopt(await game.describe(moves ?? "")));
    const take = button("Take the shortcuts", adopt);
    return [`Shortcuts save ${counted(saved, "move")}.`, method, ...this.#list(game, items), take];
  }

  /** @param {Game} game @param {{text: string, number: number, better?: string | null}[]} items */
  #list(game, items) {
    const advice = html("p", { role: "status" });
    const entries = items.slice(0, MAX_ITEMS).map(({ text, number, better }) => {
      const show = async () => advice.replaceChildren(await this.#goBack(game, number, better));
      const choice = button(text, () => game.enqueue(show));
      return html("li", {}, choice);
    });
    const rest = items.length > MAX_ITEMS ? `These are the first ${MAX_ITEMS}.` : "";
    return [html("ul", { class: "findings" }, ...entries), rest, advice];
  }

  /**
   * Shows the position before a move, with an arrow for the first of the better ones, and puts those in words.
   * @param {Game} game @param {number} number @param {string | null} [better]
   */
  async #goBack(game, number, better) {
    await game.goTo(number - 1);
    const place = `This is the position before move ${grouped(number)}.`;
    if (!better) return place;
    const { after } = game.position();
    const { played } = await ask("open", { puzzle: game.puzzle, moves: `${after} ${better}` });
    const moves = played.slice(number - 1);
    if (moves.length === 0) return place;
    game.markHelped();
    this.#board.showAdvice(moves[0]);
    return `${place} ${sentence(`better: ${moves.map((move) => move.words).join(", ")}`)}`;
  }
}
