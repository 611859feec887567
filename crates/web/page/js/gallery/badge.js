// The line on a card that says how far its game has got.

import { ask } from "../api.js";
import { html } from "../dom.js";
import { icon } from "../icons.js";
import { helpedBest, loadGame, personalBest, recordWin } from "../storage/saved.js";
import { counted } from "../words.js";

/** @param {string} puzzle */
export async function badge(puzzle) {
  const best = personalBest(puzzle);
  if (best !== undefined) return solved(`Your best: ${counted(best, "move")}`);
  const game = loadGame(puzzle);
  // Games that were saved before such wins were recorded show one only by their position.
  if (helpedBest(puzzle) === undefined && game?.helped && game.cursor > 0) {
    const position = { puzzle, after: game.moves.slice(0, game.cursor).join(" "), pieces: [] };
    const choices = await ask("moves", position).catch(() => null);
    if (choices?.solved) recordWin(puzzle, game.cursor, true);
  }
  const helped = helpedBest(puzzle);
  if (helped !== undefined) return solved(`Solved with help in ${counted(helped, "move")}`);
  return html("p", { class: "badge" }, game?.cursor ? `${counted(game.cursor, "move")} made` : "");
}

/** @param {string} text */
const solved = (text) => html("p", { class: "badge won" }, icon("check"), text);
