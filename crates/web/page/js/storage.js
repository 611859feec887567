// What survives a reload. The format is described in docs/web-app.md.

/**
 * @typedef {{puzzle: string, moves: string[], cursor: number, helped: boolean}} SavedGame
 * @typedef {{version: number, games: SavedGame[], bests: Record<string, number>, theme?: string, draft?: string}} Saved
 */

const KEY = "loyd";
const VERSION = 1;
const MOST_GAMES = 40;

/** Stands in for the browser's storage when that is closed to us, or holds a newer version that must not be lost. */
let inMemory = /** @type {Saved | null} */ (null);

/** Reads afresh each time, because another tab may have written. @returns {Saved} */
export function load() {
  if (inMemory) return inMemory;
  let stored;
  try {
    stored = JSON.parse(localStorage.getItem(KEY) ?? "null");
  } catch {
    stored = null;
  }
  if (stored?.version > VERSION) inMemory = checked(null);
  return inMemory ?? checked(stored?.version === VERSION ? stored : null);
}

/** @param {(saved: Saved) => void} change */
export function update(change) {
  const saved = load();
  change(saved);
  if (!inMemory && !write(saved)) inMemory = saved;
}

export function isSaving() {
  load();
  return inMemory === null;
}

/** Puts a game first, which makes it the current one. @param {SavedGame} game */
export function saveGame(game) {
  update((saved) => {
    const others = saved.games.filter((other) => other.puzzle !== game.puzzle);
    // Browsing must not push out a game that is under way. With no untouched one, -1 drops the oldest.
    const untouched = others.map(({ moves }) => moves.length).lastIndexOf(0);
    if (others.length >= MOST_GAMES) others.splice(untouched, 1);
    saved.games = [game, ...others];
  });
}

/** @param {string} puzzle @returns {number | undefined} */
export function personalBest(puzzle) {
  return load().bests[fingerprint(puzzle)];
}

/** @param {string} puzzle @param {number} length */
export function recordWin(puzzle, length) {
  update(({ bests }) => {
    bests[fingerprint(puzzle)] = Math.min(length, bests[fingerprint(puzzle)] ?? length);
  });
}

/** Drops what is ill formed, and keeps fields that a later release added. @param {Partial<Saved> | null} stored @returns {Saved} */
function checked(stored) {
  /** @param {SavedGame} game */
  const isGame = (game) => typeof game?.puzzle === "string" && Array.isArray(game.moves) && game.cursor >= 0;
  return {
    ...stored,
    version: VERSION,
    games: Array.isArray(stored?.games) ? stored.games.filter(isGame) : [],
    bests: Object.fromEntries(Object.entries(stored?.bests ?? {}).filter(([, length]) => Number.isInteger(length))),
    theme: typeof stored?.theme === "string" ? stored.theme : undefined,
    draft: typeof stored?.draft === "string" ? stored.draft : undefined,
  };
}

/** Gives up the oldest games until the rest fit. @param {Saved} saved */
function write(saved) {
  for (let kept = saved.games.length; kept >= Math.min(1, saved.games.length); kept--) {
    try {
      localStorage.setItem(KEY, JSON.stringify({ ...saved, games: saved.games.slice(0, kept) }));
      return true;
    } catch {
      // Full, or not allowed.
    }
  }
  return false;
}

/** Two 32-bit multiplicative hashes, so that a best outlives its game in a few bytes. @param {string} text */
function fingerprint(text) {
  let [first, second] = [0x811c9dc5, 0];
  for (let index = 0; index < text.length; index++) {
    first = Math.imul(first ^ text.charCodeAt(index), 0x01000193);
    second = Math.imul(second ^ first, 0x9e3779b1) ^ (second >>> 15);
  }
  return [first, second].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}
