// The map of every position of the game in hand.

import { ask } from "../api.js";
import { Board } from "../board/board.js";
import { byId, enable, onClick, typed } from "../dom.js";
import { currentGame } from "../session.js";
import { TaskArea } from "../task.js";
import { counted } from "../words.js";
import { Atlas } from "./atlas.js";
import { Chart, RAMP } from "./chart.js";

/** @import { Game } from "../game.js" */
/** @import { View } from "../types.js" */

/** @returns {View} */
export const mapView = () => new MapView();

class MapView {
  #area = new TaskArea(byId("map-task"));
  #board = new Board();
  #chart = new Chart(typed("map-canvas", HTMLCanvasElement), (state) => this.#goTo(state));
  /** @type {{game: Game, atlas: Atlas} | null} */
  #mapped = null;

  constructor() {
    this.#board.element.ariaHidden = "true";
    byId("map-position").append(this.#board.element);
    byId("map-ramp").style.background = `linear-gradient(to right, ${RAMP})`;
    onClick("zoom-in", () => this.#chart.viewport.zoom(1.8));
    onClick("zoom-out", () => this.#chart.viewport.zoom(1 / 1.8));
    onClick("zoom-fit", () => this.#chart.fit());
    onClick("map-closer", () => this.#stepCloser());
  }

  async enter() {
    const game = await currentGame();
    if (byId("map").hidden) return;
    this.#board.show(game.scene);
    this.#board.arrange(game.anchors());
    if (this.#mapped?.game !== game) await this.#survey(game);
    await this.#locate();
  }

  leave() {
    this.#area.clear();
  }

  /** @param {Game} game */
  async #survey(game) {
    this.#mapped = null;
    this.#chart.show(null);
    byId("map-title").textContent = game.title;
    for (const id of ["map-facts", "map-distance", "map-farthest"]) byId(id).textContent = "";
    enable("map-closer", false);
    const graph = await this.#area.run("Finding every position", (watch) => ask("map", { puzzle: game.puzzle }, watch));
    if (!graph) return;
    const atlas = new Atlas(graph);
    this.#mapped = { game, atlas };
    this.#chart.show(atlas);
    byId("map-facts").textContent = `A map of ${counted(atlas.size, "position")}`;
    byId("map-farthest").textContent = `${counted(atlas.farthest, "move")} away`;
  }

  /** Marks the game's position on the map. */
  async #locate() {
    const mapped = this.#mapped;
    if (!mapped) return;
    const { game, atlas } = mapped;
    const { state } = await ask("locate", game.position());
    if (mapped !== this.#mapped) return;
    const distance = atlas.graph.distances[state];
    this.#chart.mark(atlas.wayFrom(state));
    this.#board.arrange(game.anchors());
    this.#board.showRoute(game.made);
    enable("map-closer", Boolean(distance));
    const left = distance ? `${counted(distance, "move")} from the goal.` : "This position is solved.";
    byId("map-distance").textContent = distance === null ? "There is no way to the goal from here." : left;
  }

  /** @param {number} state */
  #goTo(state) {
    this.#act(async (game) => game.adopt((await ask("reach", { puzzle: game.puzzle, state })).moves));
  }

  #stepCloser() {
    this.#act(async (game) => {
      const { step } = await ask("hint", game.position());
      if (!step) return;
      game.markHelped();
      await game.play(step);
    });
  }

  /** @param {(game: Game) => Promise<void>} action */
  #act(action) {
    const game = this.#mapped?.game;
    game?.inTurn(async () => {
      await action(game);
      await this.#locate();
    });
  }
}
