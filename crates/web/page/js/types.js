// The shapes that the server sends, as far as the page reads them. GET /api/schema has them in full.

/**
 * @typedef {"jump" | "blocks" | "tiles"} Kind
 * @typedef {{x: number, y: number}} Point A column and a row, counted from 0.
 * @typedef {{rows: number, columns: number}} Size
 * @typedef {{ground: string, number: number | null, start: boolean, goal: boolean}} Square
 * @typedef {{label: string, style: string, cells: string[], goal: string[] | null, group: number}} Piece
 * @typedef {{title: string | null, size: Size, squares: Square[], pieces: Piece[]}} Scene
 * @typedef {{text: string, words: string, piece: number, path: string[]}} Move
 * @typedef {{code: string, message: string, help?: string, line?: number, column?: number, cell?: string}} Fault
 * @typedef {{task: string, done: number, total: number | null, depth: number | null, seconds: number}} Progress
 * @typedef {{name: string, about: string, kind: Kind, puzzle: string, scene: Scene}} Entry
 * @typedef {{kind: Kind, puzzle: string, rules: string[], scene: Scene, played: Move[]}} Opened
 * @typedef {{solved: boolean, movable: number[], moves: Move[]}} Choices
 * @typedef {{status: string, length: number | null, optimal: boolean, reason?: string, path?: string[]}} Outcome
 * @typedef {{outcome: Outcome, steps: Move[], track: number[]}} Motion
 * @typedef {{number: number}} Mistake
 * @typedef {{status: string, remaining: number | null, optimal: boolean, reason?: string, step: Move | null,
 *   reviewed: boolean, shortest: number | null, first_mistake: Mistake | null, lost_by: Mistake | null}} Hint
 * @typedef {{state: number, cell: string}} Spot
 * @typedef {{steps: (Spot & {added: Spot[]})[], truncated: boolean, outcome: Outcome}} Trace
 * @typedef {{x: number[], y: number[], distances: (number | null)[], offsets: number[], successors: number[]}} Graph
 */

/**
 * @typedef {object} Answers The answer of each POST route.
 * @property {Opened} open
 * @property {Choices} moves
 * @property {Outcome} solve
 * @property {Motion} playback
 * @property {Hint} hint
 * @property {{outcome: Outcome, unique: boolean | null}} assess
 * @property {{puzzle: string}} generate
 * @property {Trace} trace
 * @property {Graph} map
 * @property {{state: number}} locate
 * @property {{moves: string}} reach
 */

/**
 * @typedef {object} View
 * @property {(route: string) => void | Promise<void>} enter
 * @property {() => void} [leave]
 */

export {};
