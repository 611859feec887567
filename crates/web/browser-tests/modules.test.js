// The page's pure modules, which need no browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  afterMove,
  merged,
  NEW_GAME,
  otherAttempts,
  replaced,
  sharedLength,
  undone,
  withImported,
} from "../page/js/history.js";
import { fragmentFor, readLink } from "../page/js/link.js";
import { readGamesFile } from "../page/js/storage/file.js";

/** @import { GameHistory } from "../page/js/history.js" */

const GAMES_FILE = readFileSync(new URL("../tests/fixtures/games-v1.json", import.meta.url), "utf8");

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

test("an import keeps every attempt of both copies, past the usual limit and through later play", () => {
  const copyOf = (/** @type {string} */ name) => ({
    ...attempt(name),
    others: Array.from({ length: 30 }, (_, index) => ({ moves: [name + index], cursor: 1, helped: false })),
  });
  const game = withImported(copyOf("a"), copyOf("b"));
  assert.deepEqual([game.moves, otherAttempts(game).length], [["a"], 61]);
  assert.equal(otherAttempts(played(game, "c")).length, 61);
  assert.equal(withImported(game, copyOf("b")), game);
});

test("an imported game that goes on from the one in hand takes its place, and does not undo its help", () => {
  const game = withImported({ ...NEW_GAME, ...attempt("ab"), helped: true }, { ...NEW_GAME, ...attempt("abc") });
  assert.deepEqual([game.moves.join(""), game.cursor, game.helped, game.others], ["abc", 3, true, []]);
});

test("a file of games reads the same after a Windows editor has saved it", () => {
  const windows = `\ufeff${GAMES_FILE.replaceAll("\n", "\r\n")}`;
  const { games, bests, helpedBests } = JSON.parse(GAMES_FILE);
  const utf16 = () => Buffer.from(windows, "utf16le");
  for (const bytes of [Buffer.from(GAMES_FILE), Buffer.from(windows), utf16(), utf16().swap16()]) {
    assert.deepEqual(readGamesFile(bytes), { games, bests, helpedBests });
  }
});

test("a bad file of games names its fault", () => {
  const changed = (/** @type {object} */ fields) => JSON.stringify({ ...JSON.parse(GAMES_FILE), ...fields });
  /** @type {[string | Buffer, RegExp][]} */
  const files = [
    ["\ufeff\r\n", /is empty/],
    [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0]), /not a file of saved games/],
    ['["loyd-saved-games"]', /not a file of saved games/],
    [Buffer.from(GAMES_FILE.replace("华容道", ""), "latin1"), /save it as UTF-8/],
    [changed({ version: 2 }), /newer loyd/],
    [changed({ version: "1" }), /no version/],
    [changed({ games: {} }), /no list of games/],
    [changed({ games: [null] }), /game 1 has no puzzle/],
    [changed({ bests: { a: -1 } }), /bests are not counts/],
    [GAMES_FILE.replace('"cursor": 3', '"cursor": 4'), /an attempt at game 1 has a cursor/],
  ];
  for (const [content, fault] of files) assert.throws(() => readGamesFile(Buffer.from(content)), fault);
  const whole = Buffer.from(GAMES_FILE.trimEnd());
  for (let end = 0; end < whole.length; end++) assert.throws(() => readGamesFile(whole.subarray(0, end)), /file/);
});
