// Bringing version 1, which kept everything in one record, up to date.

import { HEADER, read, VERSION, writeTogether } from "./records.js";
import { checkedGame, DRAFT, gameKey } from "./saved.js";

/** Also marks empty storage with the version, which shows at once whether saving works. */
export function migrate() {
  const header = read(HEADER);
  if (header?.version === VERSION) return;
  const { games, draft, ...kept } = header?.version === 1 ? header : { games: [], draft: undefined };
  // The header goes first, because shrinking it makes room for the rest.
  /** @type {[string, object][]} */
  const records = [[HEADER, { ...kept, version: VERSION }]];
  const oldestFirst = Array.isArray(games) ? games.flatMap((game) => checkedGame(game) ?? []).reverse() : [];
  for (const [played, game] of oldestFirst.entries()) records.push([gameKey(game.puzzle), { ...game, played }]);
  // The draft stays text until the editor has the server read it.
  if (typeof draft === "string") records.push([DRAFT, { present: { drawing: draft, text: draft } }]);
  writeTogether(records);
}
