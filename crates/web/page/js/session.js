// The game that Play, Learn and Map are about. Each tab has its own.

import { Refusal } from "./api.js";
import { Game } from "./game.js";
import { watchOtherTabs } from "./storage/records.js";
import { loadGames } from "./storage/saved.js";
import { tabState, updateTab } from "./storage/tab.js";

const FIRST_PUZZLE = "huarong-dao";

/** @type {Game | undefined} */
let current;

watchOtherTabs(() => current?.refresh());

/** The game in hand: this tab's, else the last one played, else a classic. */
export async function currentGame() {
  if (current) return current;
  const game = await Game.open(tabState().puzzle ?? loadGames()[0]?.puzzle ?? FIRST_PUZZLE).catch((error) => {
    if (error instanceof Refusal && error.fault.code !== "busy") return Game.open(FIRST_PUZZLE);
    throw error;
  });
  return current ?? takeUp(game);
}

/** Makes a puzzle the game in hand. @param {string} text */
export async function openGame(text) {
  const game = await Game.open(text);
  game.markOpened();
  return takeUp(game);
}

/** @param {Game} game */
function takeUp(game) {
  current = game;
  updateTab({ puzzle: game.puzzle });
  return game;
}
