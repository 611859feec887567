// What survives a reload. Each game is a record of its own, so that saving one never touches another.
// The format is described in docs/web-app.md.

import { fingerprint } from "../hash.js";
import { withImported } from "../history.js";
import { isCount } from "./file.js";
import { HEADER, read, readAll, VERSION, write } from "./records.js";

/** @import { Attempt, GameHistory } from "../history.js" */

/** @typedef {GameHistory & {puzzle: string, played: number}} SavedGame */
/** @typedef {Record<string, number>} Bests The fewest moves of a win, by the puzzle's fingerprint. */
/** @typedef {{games: SavedGame[], bests: Bests, helpedBests: Bests}} SavedGames */

const GAMES = "loyd/game/";
export const DRAFT = "loyd/draft";

/** @param {string} puzzle */
export const gameKey = (puzzle) => GAMES + fingerprint(puzzle);

/** @param {string} puzzle */
export const loadGame = (puzzle) => checkedGame(read(gameKey(puzzle)));

/** The one played last comes first. */
export function loadGames() {
  const games = readAll(GAMES).flatMap((stored) => checkedGame(stored) ?? []);
  return games.sort((one, other) => other.played - one.played);
}

/** @param {string} puzzle @param {GameHistory} history */
export function saveGame(puzzle, history) {
  write(gameKey(puzzle), { ...history, puzzle, played: Date.now() });
}

/** @param {string} puzzle */
export function deleteGame(puzzle) {
  write(gameKey(puzzle), null);
}

/** Null if it is ill formed. Fields that a later release added are kept. @param {any} stored @returns {SavedGame | null} */
export function checkedGame(stored) {
  if (typeof stored?.puzzle !== "string" || !isAttempt(stored)) return null;
  const others = Array.isArray(stored.others) ? stored.others.filter(isAttempt) : [];
  return { ...stored, helped: Boolean(stored.helped), others, played: Number(stored.played) || 0 };
}

/** @param {Attempt} stored */
function isAttempt(stored) {
  return Array.isArray(stored?.moves) && Number.isInteger(stored.cursor) && stored.cursor >= 0;
}

/** @param {string} puzzle @returns {number | undefined} */
export const personalBest = (puzzle) => loadBests("bests")[fingerprint(puzzle)];

/** @param {string} puzzle @returns {number | undefined} */
export const helpedBest = (puzzle) => loadBests("helpedBests")[fingerprint(puzzle)];

/** @param {string} puzzle @param {number} length @param {boolean} helped */
export function recordWin(puzzle, length, helped) {
  lowerBests(helped ? "helpedBests" : "bests", { [fingerprint(puzzle)]: length });
}

/** @param {"bests" | "helpedBests"} field @returns {Bests} */
function loadBests(field) {
  return Object.fromEntries(Object.entries(read(HEADER)?.[field] ?? {}).filter(([, length]) => isCount(length)));
}

/** @param {"bests" | "helpedBests"} field @param {Bests} wins */
function lowerBests(field, wins) {
  const bests = new Map(Object.entries(loadBests(field)));
  for (const [hash, length] of Object.entries(wins)) bests.set(hash, Math.min(length, bests.get(hash) ?? length));
  updateHeader({ [field]: Object.fromEntries(bests) });
}

/** @returns {SavedGames} */
export function loadAll() {
  return { games: loadGames(), bests: loadBests("bests"), helpedBests: loadBests("helpedBests") };
}

/** Adds to what is saved, and counts what became of the games. @param {SavedGames} imported */
export function importGames({ games, bests, helpedBests }) {
  lowerBests("bests", bests);
  lowerBests("helpedBests", helpedBests);
  const counts = { added: 0, merged: 0, unchanged: 0 };
  for (const game of games) {
    const own = loadGame(game.puzzle);
    const history = withImported(own, game);
    const outcome = !own ? "added" : history === own ? "unchanged" : "merged";
    const played = Math.max(game.played, own?.played ?? game.played);
    if (history !== own) write(gameKey(game.puzzle), { ...history, puzzle: game.puzzle, played });
    counts[outcome]++;
  }
  return counts;
}

export function loadTheme() {
  return ["light", "dark"].find((theme) => theme === read(HEADER)?.theme);
}

/** @param {string | undefined} theme */
export function saveTheme(theme) {
  updateHeader({ theme });
}

/** @param {object} fields */
function updateHeader(fields) {
  write(HEADER, { ...read(HEADER), ...fields, version: VERSION });
}
