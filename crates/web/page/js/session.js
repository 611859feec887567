// The game that Play, Learn and Map are about.

import { Refusal } from "./api.js";
import { Game } from "./game.js";
import { load } from "./storage.js";

const FIRST_PUZZLE = "huarong-dao";

/** @type {Game | undefined} */
let current;

/** The game in hand: the last one played, or else a classic. */
export async function currentGame() {
  if (current) return current;
  const game = await Game.open(load().games[0]?.puzzle ?? FIRST_PUZZLE).catch((error) => {
    if (error instanceof Refusal) return Game.open(FIRST_PUZZLE);
    throw error;
  });
  current ??= game;
  return current;
}

/** Makes a puzzle the game in hand. @param {string} text */
export async function openGame(text) {
  current = await Game.open(text);
  current.save();
  return current;
}
