/** A puzzle's sequence: walking, counting, indexing and sampling it. */

import * as native from "../wasm/native.js";
import { Grid, type GridLike } from "./grid.js";
import {
  ASK_OPTIONS,
  allow,
  whole,
  type Seed,
  type SolveOptions,
  type AskOptions,
} from "./native.js";
import { asPuzzle, ask, cellsOf, type Puzzle, type PuzzleLike } from "./puzzle.js";

export interface EnumerateOptions extends SolveOptions {
  /** Start at this index, from 0. It needs `lex` order. */
  skip?: number | bigint;
  /** Start after this solution. It needs `lex` order. */
  after?: GridLike;
}

export interface CountOptions extends AskOptions {
  /** Stop at so many solutions. */
  limit?: number | bigint;
}

export interface Count {
  value: bigint;
  /** If not, the limit or the time-out ended the count, and there are at least so many. */
  isExact: boolean;
}

/** Every solution, lazily. Up to 9×9 the default order is `lex`. */
export function enumerate(
  puzzle: PuzzleLike,
  options: EnumerateOptions = {},
): Generator<Grid, void> {
  allow(options, "skip", "after", "order", "engine", "seed", ...ASK_OPTIONS);
  const { skip, after } = options;
  const parsed = asPuzzle(puzzle);
  const index = skip === undefined ? undefined : whole("skip", skip, 128);
  const solutions = ask(parsed, options, (asked, own) => {
    const last = after === undefined ? undefined : cellsOf(after, own);
    return new native.Solutions(asked, own, index, last);
  });
  return grids(parsed, solutions);
}

function* grids({ cells, symbols }: Puzzle, solutions: native.Solutions): Generator<Grid, void> {
  try {
    for (let block; (block = solutions.next_block()).length > 0;) {
      for (let start = 0; start < block.length; start += cells.length) {
        yield new Grid(block.subarray(start, start + cells.length), symbols);
      }
    }
  } finally {
    solutions.free();
  }
}

/** One solution, or null if there is none. */
export function solve(puzzle: PuzzleLike, options: SolveOptions = {}): Grid | null {
  allow(options, "order", "engine", "seed", ...ASK_OPTIONS);
  const parsed = asPuzzle(puzzle);
  const cells = ask(parsed, options, (asked, own) => asked.solve(own));
  return cells ? new Grid(cells, parsed.symbols) : null;
}

/** The number of solutions. A time-out gives a lower bound, not an error. */
export function count(puzzle: PuzzleLike, options: CountOptions = {}): Count {
  allow(options, "limit", ...ASK_OPTIONS);
  const limit = whole("limit", options.limit ?? 2n ** 128n - 1n, 128);
  try {
    const text = ask(puzzle, options, (asked, own) => asked.count(own, limit));
    return { value: BigInt(text.replace("+", "")), isExact: !text.endsWith("+") };
  } catch (error) {
    // The time ran out before it was known whether the unread rules matter.
    if (error instanceof Error && error.name === "TimeoutError")
      return { value: 0n, isExact: false };
    throw error;
  }
}

/** A solution's index in `lex` order, from 0. */
export function rank(puzzle: PuzzleLike, grid: GridLike, options: AskOptions = {}): bigint {
  return ask(puzzle, allow(options, ...ASK_OPTIONS), (asked, own) =>
    asked.rank(own, cellsOf(grid, own)),
  );
}

/** One solution, drawn exactly uniformly, or null if there is none. */
export function sample(puzzle: PuzzleLike, options: Seed & AskOptions = {}): Grid | null {
  const parsed = asPuzzle(puzzle);
  const cells = ask(parsed, allow(options, "seed", ...ASK_OPTIONS), (asked, own) =>
    asked.sample(own),
  );
  return cells ? new Grid(cells, parsed.symbols) : null;
}
