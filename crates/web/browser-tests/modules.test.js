// The page's pure modules, which need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { afterMove, merged, NEW_GAME, otherAttempts, replaced, sharedLength, undone } from "../page/js/history.js";
import { fragmentFor, readLink } from "../page/js/link.js";

/** @import { GameHistory } from "../page/js/history.js" */

/** @param {GameHistory} game @param {string} move */
const played = (game, move) => afterMove(game, [...game.moves.slice(0, game.cursor), move]);

/** @param {string} moves */
const attempt = (moves) => ({ moves: [...moves], cursor: moves.length, helped: false });

test("every cut of a link is refused", () => {
  const text = "kind: jump\nname: Schön\n\n1 1 1\n1 1 1\n1 1 1\n";
  const link = fragmentFor(text);
  assert.deepEqual(readLink(link), { text, isChecked: true });
  for (let end = "#share/".length; end < link.length; end++)
    assert.throws(() => readLink(link.slice(0, end)), /damaged/);
});

test("no action loses a move, and Undo reverses each", () => {
  for (let seed = 1; seed <= 300; seed++) {
    let [game, random] = [NEW_GAME, seed];
    const below = (/** @type {number} */ count) => {
      random = (random * 48271) % 0x7fffffff;
      return random % count;
    };
    for (let step = 0; step < 30; step++) {
      const before = game;
      const choice = below(10);
      if (choice < 4) game = played(game, "abc"[below(3)]);
      else if (choice < 7) game = undone(game) ?? game;
      else if (choice < 8) game = { ...game, cursor: below(game.moves.length + 1) };
      else game = replaced(game, attempt("abcab".slice(below(6))));
      const offered = [game, ...otherAttempts(game)];
      for (const { moves } of [before, ...before.others]) {
        assert.ok(
          offered.some((kept) => sharedLength(moves, kept.moves) === moves.length),
          `seed ${seed}`,
        );
      }
      const isNew = String(game.moves) !== String(before.moves) || game.cursor !== before.cursor;
      const isSingleTakeBack = choice < 4 && before.moves.length - before.cursor <= 1;
      if (!isNew || (choice >= 4 && choice < 8)) continue;
      assert.equal(undone(game)?.cursor, before.cursor, `seed ${seed}`);
      if (!isSingleTakeBack) assert.deepEqual(undone(game)?.moves, before.moves, `seed ${seed}`);
    }
  }
});

test("a long attempt outlasts any number of short ones", () => {
  let game = replaced({ ...NEW_GAME, ...attempt("abcdefghij") }, NEW_GAME);
  for (let index = 0; index < 100; index++) game = replaced(played(game, `m${index}`), NEW_GAME);
  assert.deepEqual([game.others.length, game.others[0].moves.join("")], [30, "abcdefghij"]);
  assert.deepEqual(undone(game)?.moves, ["m99"]);
});

test("two copies of a game that have parted keep the moves of both", () => {
  const game = merged({ ...NEW_GAME, ...attempt("abc") }, { ...attempt("abd"), others: [attempt("ab"), attempt("x")] });
  assert.deepEqual(
    [game, ...game.others].map(({ moves }) => moves.join("")),
    ["abc", "x", "abd"],
  );
});
