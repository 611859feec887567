// What survives a reload. Each game is a record of its own, so that saving one never touches another.
// The format is described in docs/web-app.md.

import { fingerprint } from "../hash.js";
import { HEADER, read, readAll, VERSION, write } from "./records.js";

/** @import { Attempt, GameHistory } from "../history.js" */

/** @typedef {GameHistory & {puzzle: string, played: number}} SavedGame */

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
export function personalBest(puzzle) {
  const length = read(HEADER)?.bests?.[fingerprint(puzzle)];
  return Number.isInteger(length) ? length : undefined;
}

/** @param {string} puzzle @param {number} length */
export function recordWin(puzzle, length) {
  const best = Math.min(length, personalBest(puzzle) ?? length);
  updateHeader({ bests: { ...read(HEADER)?.bests, [fingerprint(puzzle)]: best } });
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
