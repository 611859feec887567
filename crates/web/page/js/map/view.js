// The map of every position of the game in hand. Looking round it changes only a preview, never the game.

import { ask } from "../api.js";
import { Board } from "../board/board.js";
import { byId, enable, onClick, toast, typed } from "../dom.js";
import { textsOf } from "../game.js";
import { currentGame } from "../session.js";
import { TaskArea } from "../task.js";
import { counted, sentence } from "../words.js";
import { Chart, RAMP } from "./chart.js";
import { StateGraph } from "./graph.js";

/** @import { Watch } from "../api.js" */
/** @import { Game } from "../game.js" */
/** @import { Move } from "#schema" */
/** @import { View } from "../main.js" */

/** @returns {View} */
export const mapView = () => new MapView();

class MapView {
  #area = new TaskArea(byId("map-task"));
  #board = new Board({ hasAxes: true });
  #chart = new Chart(typed("map-canvas", HTMLCanvasElement), (state) => this.#pick(state));
  /** @type {{game: Game, graph: StateGraph} | null} */
  #mapped = null;
  /** The moves from the start to the position shown, unless that is the player's own. @type {Move[] | null} */
  #preview = null;
  /** The player's state. */
  #own = 0;

  constructor() {
    this.#board.element.ariaHidden = "true";
    byId("map-position").append(this.#board.element);
    byId("map-ramp").style.background = `linear-gradient(to right, ${RAMP})`;
    onClick("zoom-in", () => this.#chart.viewport.zoom(1.8));
    onClick("zoom-out", () => this.#chart.viewport.zoom(1 / 1.8));
    onClick("zoom-fit", () => this.#chart.fit());
    onClick("map-closer", () => this.#stepCloser());
    onClick("map-back", () => this.#enqueue(() => this.#show(null)));
    onClick("map-play", () => this.#playFromHere());
  }

  async enter() {
    const game = await currentGame();
    if (byId("map").hidden) return;
    game.onMove = () => {};
    game.onChoices = () => byId("map").hidden || this.#enqueue(() => this.#show(this.#preview));
    this.#preview = null;
    this.#board.show(game.scene);
    this.#showBoard(game);
    if (this.#mapped?.game !== game) await this.#load(game);
    await this.#enqueue(() => this.#show(null));
  }

  leave() {
    this.#area.clear();
  }

  /** @param {Game} game */
  async #load(game) {
    this.#mapped = null;
    this.#chart.show(null);
    byId("map-title").textContent = game.title;
    for (const id of ["map-facts", "map-distance", "map-farthest"]) byId(id).textContent = "";
    enable("map-closer", false);
    const explore = (/** @type {Watch} */ watch) => ask("map", { puzzle: game.puzzle }, watch);
    const data = await this.#area.run("Finding every position", explore, () => this.enter());
    if (!data) return;
    const graph = new StateGraph(data);
    this.#mapped = { game, graph };
    this.#chart.show(graph);
    byId("map-facts").textContent = `A map of ${counted(graph.size, "position")}`;
    byId("map-farthest").textContent = `${counted(graph.farthest, "move")} away`;
  }

  /**
   * Marks a position on the map, and shows its board.
   * @param {Move[] | null} preview Null for the player's own. @param {number} [known] Its state.
   */
  async #show(preview, known) {
    const mapped = this.#mapped;
    if (!mapped) return;
    const { game, graph } = mapped;
    const state = known ?? (await ask("locate", positionOf(game, preview))).state;
    if (mapped !== this.#mapped) return;
    if (!preview) this.#own = state;
    this.#preview = state === this.#own ? null : preview;
    const distance = graph.data.distances[state];
    this.#chart.mark(graph.pathFrom(state), this.#own);
    this.#showBoard(game);
    enable("map-closer", Boolean(distance));
    const left = distance ? `${counted(distance, "move")} from the goal.` : "This position is solved.";
    byId("map-distance").textContent = distance === null ? "There is no way to the goal from here." : left;
  }

  /** @param {Game} game */
  #showBoard(game) {
    const moves = this.#preview ?? game.made;
    this.#board.arrange(game.anchors(moves));
    this.#board.showRoute(moves);
    byId("map-caption").textContent = this.#preview ? "A preview. Your game is as you left it." : "Your position";
    enable("map-back", this.#preview !== null);
  }

  /** @param {number} state */
  #pick(state) {
    this.#enqueue(async (game) => {
      const { moves } = await ask("reach", { puzzle: game.puzzle, state });
      await this.#show(await game.describe(moves), state);
    });
  }

  #stepCloser() {
    this.#enqueue(async (game) => {
      const { step, reason } = await ask("hint", positionOf(game, this.#preview));
      if (!step) return toast(`No step was found. ${sentence(reason)}`);
      game.markHelped();
      await this.#show([...(this.#preview ?? game.made), step]);
    });
  }

  async #playFromHere() {
    await this.#enqueue((game) => this.#preview && game.adopt(this.#preview));
    location.hash = "#play";
  }

  /** @param {(game: Game) => unknown} action */
  #enqueue(action) {
    const game = this.#mapped?.game;
    return game?.enqueue(() => action(game));
  }
}

/** @param {Game} game @param {Move[] | null} preview */
function positionOf(game, preview) {
  return preview ? { puzzle: game.puzzle, after: textsOf(preview).join(" ") } : game.position();
}
