// The game that Play, Learn and Map are about. Each tab has its own.

import { isInputError } from "./api.js";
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
    if (isInputError(error)) return Game.open(FIRST_PUZZLE);
    throw error;
  });
  return current ?? setCurrent(game);
}

/** Makes a puzzle the game in hand. @param {string} text */
export async function openGame(text) {
  const game = await Game.open(text);
  game.markOpened();
  return setCurrent(game);
}

/** @param {Game} game */
function setCurrent(game) {
  current = game;
  updateTab({ puzzle: game.puzzle });
  return game;
}
