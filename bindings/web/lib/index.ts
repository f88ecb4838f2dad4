/**
 * Every solution of a Sudoku, lazily and in order, from a chain of coroutines.
 *
 * A cell is its place in reading order, from 0. A digit is a number from 1, and 0 is a blank. Every
 * call blocks until it is done, so a page should make the long ones in a worker. An option that a
 * call does not know is a `TypeError`.
 */

export type { Grid, GridLike, Layer, Shape } from "./grid.js";
export type { AskOptions, Engine, Order, Seed, SolveOptions, Timeout } from "./native.js";
export {
  empty,
  parse,
  read,
  withCredits,
  withDigit,
  withRules,
  withoutRule,
  withoutUnread,
  write,
} from "./puzzle.js";
export type {
  Credits,
  Entry,
  Format,
  Puzzle,
  PuzzleLike,
  ReadOptions,
  Rule,
  WriteOptions,
} from "./puzzle.js";
export {
  candidateCounts,
  candidateCountsOf,
  candidates,
  candidatesOf,
  check,
  generate,
  minimize,
  minimizeRules,
  rate,
  ratingSteps,
  redundantClues,
  redundantRules,
} from "./setting.js";
export type { Difficulty, PuzzleKind, Rated, Recipe, Step, Symmetry, Verdict } from "./setting.js";
export { count, enumerate, estimate, rank, sample, solve } from "./solutions.js";
export type {
  Count,
  CountOptions,
  EnumerateOptions,
  Estimate,
  Forecast,
  SampleOptions,
} from "./solutions.js";
export { canonical, shuffle } from "./symmetry.js";
export { trace } from "./trace.js";
export type { Link, Position, Trace } from "./trace.js";
export type { Unread } from "./unread.js";
