// A game's undo history, as pure functions. Moves that an action would discard are set aside as another attempt.

/**
 * @typedef {object} Attempt One line of play from the start.
 * @property {string[]} moves
 * @property {number} cursor How many of the moves are made. The rest can be redone.
 * @property {boolean} helped
 * @property {number} [undoAt] Undo brings this attempt back when the one that replaced it has this many moves made.
 * @property {boolean} [byMove] A move replaced it, so `undoAt` holds only until the next move.
 */

/**
 * The attempt in hand, and those set aside, oldest first. `maxOthers` raises the limit on those.
 * @typedef {Attempt & {others: Attempt[], maxOthers?: number}} GameHistory
 */

/** @type {GameHistory} */
export const NEW_GAME = { moves: [], cursor: 0, helped: false, others: [] };

const MAX_OTHERS = 30;

/** How many moves two lists share at their start. @param {string[]} one @param {string[]} other */
export function sharedLength(one, other) {
  const difference = one.findIndex((move, index) => move !== other[index]);
  return difference < 0 ? one.length : difference;
}

/**
 * After a move by the player.
 * @param {GameHistory} game @param {string[]} made All the moves now made, since a move can merge with the last.
 * @returns {GameHistory}
 */
export function afterMove(game, made) {
  const unchanged = sharedLength(game.moves.slice(0, game.cursor), made);
  const others = withoutStaleUndos(game.others, unchanged);
  const toRedo = game.moves.length - game.cursor;
  const isRedo = made.length >= game.cursor && sharedLength(made, game.moves) === made.length;
  if (isRedo) return pruned({ ...game, cursor: made.length, others });
  // After a single move is taken back for another, Undo and Redo stay each other's opposite.
  if (toRedo > 0) others.push({ ...attemptOf(game), ...(toRedo > 1 && { undoAt: made.length, byMove: true }) });
  return pruned({ ...game, moves: made, cursor: made.length, others });
}

/** Puts another attempt in place of the one in hand, as one step for Undo. @param {GameHistory} game @param {Attempt} next */
export function replaced(game, next) {
  const isSame = next.cursor === game.cursor && next.moves.join(" ") === game.moves.join(" ");
  const setAside = isSame ? [] : [{ ...attemptOf(game), undoAt: next.cursor }];
  return pruned({ ...game, ...attemptOf(next), others: [...game.others, ...setAside] });
}

/** One step back, or null if there is none. @param {GameHistory} game @returns {GameHistory | null} */
export function undone(game) {
  const index = game.others.findLastIndex(({ undoAt = Infinity }) => undoAt <= game.cursor);
  const earlier = game.others[index];
  if (earlier?.undoAt !== game.cursor) return game.cursor > 0 ? { ...game, cursor: game.cursor - 1 } : null;
  const others = [...game.others.slice(0, index), ...[...game.others.slice(index + 1), game].map(attemptOf)];
  return pruned({ ...game, ...attemptOf(earlier), helped: earlier.helped || game.helped, others });
}

/** Keeps the attempts of another copy of the game too. @param {GameHistory} game @param {GameHistory} copy */
export function merged(game, copy) {
  return pruned({ ...game, others: [...[...copy.others, copy].map(attemptOf), ...game.others] });
}

/**
 * Adds every line of play of an imported copy, however many that makes. The attempt in hand stays, unless the copy's
 * goes on from it. Gives `game` itself if the copy has nothing new.
 * @param {GameHistory | null} game @param {GameHistory} copy @returns {GameHistory}
 */
export function withImported(game, copy) {
  const own = game ?? NEW_GAME;
  const goesOn = copy.moves.length > own.moves.length && begins(copy, own);
  const isNew = (/** @type {Attempt} */ attempt) => ![own, ...own.others].some((known) => begins(known, attempt));
  const others = [...copy.others, copy].filter(isNew).map(attemptOf);
  if (game && !goesOn && others.length === 0) return game;
  const inHand = goesOn || !game ? { ...attemptOf(copy), helped: copy.helped || own.helped } : {};
  const all = pruned({ ...own, ...inHand, others: [...others, ...own.others], maxOthers: Infinity });
  return { ...all, maxOthers: all.others.length > MAX_OTHERS ? all.others.length : undefined };
}

/** Whether an attempt begins with all the moves of another. @param {Attempt} attempt @param {Attempt} opening */
function begins(attempt, opening) {
  return sharedLength(opening.moves, attempt.moves) === opening.moves.length;
}

/** The attempts that hold moves of their own, newest first. @param {GameHistory} game */
export function otherAttempts(game) {
  return game.others.filter((_, index) => ownMoves(game, index) > 0).reverse();
}

/** @param {GameHistory} game */
export function hasMoves(game) {
  return [game, ...game.others].some(({ moves }) => moves.length > 0);
}

/** @param {Attempt} attempt @returns {Attempt} */
function attemptOf({ moves, cursor, helped }) {
  return { moves, cursor, helped };
}

/** Once play goes on, Undo no longer leads to the attempts replaced beyond that point. @param {Attempt[]} others */
function withoutStaleUndos(others, cursor = 0) {
  const lastValid = others.findLastIndex(({ undoAt = Infinity, byMove }) => undoAt <= cursor && !byMove);
  return others.map((other, index) => (index > lastValid ? attemptOf(other) : other));
}

/** The moves that only this attempt has. Of equal attempts, the newest has them. @param {GameHistory} game */
function ownMoves(game, index = 0) {
  const { moves } = game.others[index];
  const shared = [...game.others, game].map((other, at) => {
    const length = sharedLength(moves, other.moves);
    return at <= index && length === moves.length && length === other.moves.length ? 0 : length;
  });
  return moves.length - Math.max(...shared);
}

/** Drops attempts that hold nothing of their own and, past the limit, those that hold least. @param {GameHistory} game */
function pruned(game) {
  const others = game.others.filter((other, index) => other.undoAt !== undefined || ownMoves(game, index) > 0);
  while (others.length > Math.max(MAX_OTHERS, game.maxOthers ?? 0)) {
    const own = others.slice(0, -1).map((_, index) => ownMoves({ ...game, others }, index));
    others.splice(own.indexOf(Math.min(...own)), 1);
  }
  return { ...game, others };
}
