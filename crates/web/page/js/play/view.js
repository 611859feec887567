// Play and Solve, which share a board.

import { Board, picture } from "../board/board.js";
import { announce, byId, html, onClick, undoStep } from "../dom.js";
import { currentGame } from "../session.js";
import { share } from "../sharing.js";
import { counted, sizeInWords } from "../words.js";
import { showAttempts } from "./attempts.js";
import { Hints } from "./hints.js";
import { PlayInput } from "./input.js";
import { Review } from "./review.js";
import { Score } from "./score.js";
import { Solver } from "./solver.js";

/** @import { Game, Slide } from "../game.js" */
/** @import { View } from "../main.js" */

/** @param {(puzzle: string) => void} edit Hands a puzzle to the editor. @returns {View} */
export const playView = (edit) => new PlayView(edit);

class PlayView {
  #board = new Board({ hasAxes: true });
  #input = new PlayInput(this.#board);
  #solver = new Solver(this.#board);
  #hints = new Hints(this.#board, () => this.#game);
  #review = new Review(this.#board, () => this.#game);
  /** @type {Score | undefined} */
  #score;
  /** Null while another view is shown. @type {string | null} */
  #route = null;

  /** @param {(puzzle: string) => void} edit */
  constructor(edit) {
    Object.assign(this.#board.element, { tabIndex: 0, role: "application", ariaLabel: "Board" });
    this.#board.element.setAttribute("aria-describedby", "how-to");
    byId("play-stage").append(this.#board.element);
    onClick("undo", () => this.#step(-1));
    onClick("redo", () => this.#step(1));
    for (const id of ["restart", "again"]) onClick(id, () => this.#game.enqueue(() => this.#game.restart(), false));
    onClick("edit-this", () => {
      edit(this.#game.puzzle);
      location.hash = "#edit";
    });
    onClick("share", () => share(this.#game));
    addEventListener("keydown", (event) => this.#key(event) && event.preventDefault());
  }

  get #game() {
    if (!this.#score) throw new Error("the puzzle has not loaded");
    return this.#score.game;
  }

  /** @param {string} route */
  async enter(route) {
    this.#route = route;
    const game = await currentGame();
    if (this.#route !== route) return;
    if (this.#score?.game !== game) this.#showGame(game);
    // A solution on show keeps the board, even if another tab moves.
    const isPlaying = () => this.#route === "play" && this.#game === game;
    game.onMove = (slide) => isPlaying() && this.#moved(slide);
    game.onChoices = () => isPlaying() && this.#showChoices();
    const isSolving = route === "solve";
    const hadFocus = byId(isSolving ? "playing" : "solving").contains(document.activeElement);
    byId("playing").hidden = isSolving;
    byId("solving").hidden = !isSolving;
    if (hadFocus) this.#board.element.focus({ preventScroll: true });
    this.#moved();
    this.#input.attach(isSolving ? null : game);
    this.#showChoices();
    await game.refresh();
    if (this.#route !== route) return;
    if (isSolving) this.#board.arrange(game.anchors());
    await (isSolving ? this.#solver.start(game) : this.#score?.start());
  }

  leave() {
    this.#route = null;
    this.#solver.stop();
    this.#hints.reset();
    this.#review.follow(null);
    this.#score?.stop();
  }

  /** @param {Game} game */
  #showGame(game) {
    const { scene, family } = game;
    this.#score = new Score(game);
    this.#board.show(scene);
    byId("play-title").textContent = game.title;
    byId("play-facts").textContent = `${scene.title ? `${family.names.one}, ` : ""}${sizeInWords(scene.size)}`;
    byId("rules").replaceChildren(...game.rules.map((rule) => html("li", {}, rule)));
    byId("how-to").textContent = family.howToPlay;
    const pieces = scene.pieces.flatMap((piece) => (piece.goal ? [{ ...piece, cells: piece.goal }] : []));
    const figure = byId("goal-picture");
    figure.hidden = pieces.length === 0;
    figure.querySelector(".board")?.remove();
    if (pieces.length) figure.prepend(picture({ ...scene, pieces }));
  }

  /** @param {Slide} [slide] */
  #moved(slide) {
    const [board, game] = [this.#board, this.#game];
    board.arrange(game.anchors());
    if (slide) board.slide(slide);
    board.showRoute(game.made);
    board.element.ariaBusy = "true";
    this.#hints.reset();
    this.#review.follow(game);
    this.#score?.show();
    if (slide) announce(`${counted(game.cursor, "move")}. ${game.made.at(-1)?.words ?? ""}`);
  }

  #showChoices() {
    const { choices } = this.#game;
    this.#input.refresh();
    this.#score?.show();
    showAttempts(this.#game);
    if (this.#route === "solve") byId("finish").hidden = true;
    this.#board.element.classList.toggle("solved", Boolean(choices?.solved));
    this.#board.element.ariaBusy = "false";
    if (choices?.solved) byId("finish").scrollIntoView({ block: "nearest" });
    else if (choices?.movable.length === 0) this.#hints.reportDeadEnd();
  }

  /** @param {number} step */
  #step(step) {
    const game = this.#game;
    game.enqueue(() => (step < 0 ? game.undo() : game.goTo(game.cursor + 1)));
    return true;
  }

  /** Says whether the key was used. @param {KeyboardEvent} event */
  #key(event) {
    const isElsewhere = event.target instanceof Element && event.target.closest("input, select, dialog");
    if (!this.#route || !this.#score || isElsewhere || event.altKey) return false;
    const isCommand = event.ctrlKey || event.metaKey;
    if (this.#route === "solve") return !isCommand && this.#solver.key(event);
    if (!isCommand) return this.#input.key(event);
    const step = undoStep(event);
    return step !== 0 && this.#step(step);
  }
}
