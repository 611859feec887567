// The list of a game's other attempts.

import { button, byId, html } from "../dom.js";
import { textsOf } from "../game.js";
import { sharedLength } from "../history.js";
import { counted, grouped } from "../words.js";

/** @import { Game } from "../game.js" */

/** @param {Game} game */
export function showAttempts(game) {
  const made = textsOf(game.made);
  const items = game.otherAttempts.map((attempt) => {
    const shared = sharedLength(attempt.moves, made);
    const branch = shared ? `, as now up to move ${grouped(shared)}` : "";
    const resume = button(counted(attempt.moves.length, "move") + branch, () => {
      byId("undo").focus({ preventScroll: true });
      return game.enqueue(() => game.resume(attempt));
    });
    return html("li", {}, resume);
  });
  byId("attempts").hidden = items.length === 0;
  byId("attempts-title").textContent = `Other attempts (${items.length})`;
  byId("attempt-list").replaceChildren(...items);
}
