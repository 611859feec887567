// The file that saved games are exported to. The format is described in docs/web-app.md.

/** @import { Attempt } from "../history.js" */
/** @import { Bests, SavedGame, SavedGames } from "./saved.js" */

const FORMAT = "loyd-saved-games";
const VERSION = 1;
/** Far more than a browser stores, however the file is laid out. */
export const MAX_FILE_BYTES = 128 << 20;

const FOREIGN = "this is not a file of saved games from loyd";

/** @param {SavedGames} saved */
export function writeGamesFile({ games, bests, helpedBests }) {
  const entries = games.map((game) => ({
    puzzle: game.puzzle,
    ...writtenAttempt(game),
    others: game.others.map(writtenAttempt),
    played: game.played,
  }));
  return `${JSON.stringify({ format: FORMAT, version: VERSION, games: entries, bests, helpedBests }, null, 1)}\n`;
}

/** Stored records are checked less strictly than files, and every export must import. @param {Attempt} attempt */
function writtenAttempt({ moves, cursor, helped }) {
  return { moves: moves.map(String), cursor: Math.min(cursor, moves.length), helped: Boolean(helped) };
}

/** Reads the whole file, or throws an error that names the cause. @param {Uint8Array} bytes @returns {SavedGames} */
export function readGamesFile(bytes) {
  if (bytes.length > MAX_FILE_BYTES) throw new Error(`${FOREIGN}: it is over ${MAX_FILE_BYTES >> 20} MB`);
  const file = parsedFile(bytes);
  if (file?.format !== FORMAT) throw new Error(FOREIGN);
  if (!Number.isInteger(file.version) || file.version < 1) throw damaged("it has no version");
  if (file.version > VERSION) {
    throw new Error(`the file is from a newer loyd: it is version ${file.version}, and this page reads ${VERSION}`);
  }
  if (!Array.isArray(file.games)) throw damaged("it has no list of games");
  return { games: file.games.map(readGame), bests: readBests(file.bests), helpedBests: readBests(file.helpedBests) };
}

/** @param {string} cause */
const damaged = (cause) => new Error(`the file is damaged: ${cause}`);

/** @param {Uint8Array} bytes */
function parsedFile(bytes) {
  // Windows tools save UTF-16, with a byte-order mark. The decoder drops the mark.
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  const text = new TextDecoder(encoding).decode(bytes);
  if (text.trim() === "") throw new Error("the file is empty");
  if (!text.includes(FORMAT)) throw new Error(FOREIGN);
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    throw damaged("it is not valid JSON, and may have been cut short");
  }
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw damaged("some of its letters cannot be read; save it as UTF-8");
  }
  return file;
}

/** @param {any} game @param {number} index @returns {SavedGame} */
function readGame(game, index) {
  const place = `game ${index + 1}`;
  if (typeof game?.puzzle !== "string") throw damaged(`${place} has no puzzle`);
  if (!Array.isArray(game.others)) throw damaged(`${place} has no list of other attempts`);
  return {
    puzzle: game.puzzle,
    ...readAttempt(game, place),
    others: game.others.map((/** @type {unknown} */ other) => readAttempt(other, `an attempt at ${place}`)),
    played: Number.isFinite(game.played) ? game.played : 0,
  };
}

/** @param {any} attempt @param {string} place @returns {Attempt} */
function readAttempt(attempt, place) {
  const { moves, cursor, helped } = attempt ?? {};
  if (!Array.isArray(moves) || moves.some((move) => typeof move !== "string")) {
    throw damaged(`${place} has no list of moves`);
  }
  if (!isCount(cursor) || cursor > moves.length) throw damaged(`${place} has a cursor that is not among its moves`);
  if (typeof helped !== "boolean") throw damaged(`${place} does not say whether it had help`);
  return { moves, cursor, helped };
}

/** @param {any} bests @returns {Bests} */
function readBests(bests) {
  const isTable = bests instanceof Object && !Array.isArray(bests);
  if (!isTable || !Object.values(bests).every(isCount)) throw damaged("its bests are not counts of moves");
  return bests;
}

/** @param {any} value */
export const isCount = (value) => Number.isInteger(value) && value >= 0;
