/** A puzzle's sequence: walking, counting, indexing and sampling it. */

import * as native from "../wasm/native.js";
import { Grid, type GridLike } from "./grid.js";
import {
  ASK_OPTIONS,
  allow,
  flag,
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
  /** Only the least of the solutions that symmetries of the puzzle turn into each other, in `lex` order. */
  distinct?: boolean;
}

export interface CountOptions extends AskOptions {
  /** Stop at so many solutions. */
  limit?: number | bigint;
  /** Do part i, from 1, of n parts of the work. Within one release, their counts add up to the whole. */
  part?: readonly [i: number, n: number];
  /** Count up to the symmetries of the puzzle. */
  distinct?: boolean;
}

export interface Count {
  value: bigint;
  /** If not, the limit or the time-out ended the count, and there are at least so many. */
  isExact: boolean;
  /** After a time-out, what the count would have come to, if that can be told in a moment. */
  forecast?: Forecast;
}

/** A number of solutions and its 95% interval, as logarithms. They are null if there is none. */
export interface Estimate {
  log10: number | null;
  log10Interval: [number | null, number | null];
}

export interface Forecast {
  estimate: Estimate;
  /** What the whole count would take, if that can be told. */
  seconds: number | null;
  /** Both, in words. */
  text: string;
}

export interface SampleOptions extends Seed, AskOptions {
  /** Find it by a random search, which is not uniform but never out of reach. */
  approximate?: boolean;
}

/** Every solution, lazily. Up to 9×9 the default order is `lex`. */
export function enumerate(
  puzzle: PuzzleLike,
  options: EnumerateOptions = {},
): Generator<Grid, void> {
  allow(options, "skip", "after", "distinct", "order", "engine", "seed", ...ASK_OPTIONS);
  const { skip, after } = options;
  const distinct = flag("distinct", options.distinct);
  if (distinct && (options.order ?? "lex") !== "lex")
    throw new RangeError("distinct needs the order lex");
  const parsed = asPuzzle(puzzle);
  const index = skip === undefined ? undefined : whole("skip", skip, 128);
  const solutions = ask(parsed, options, (asked, own) => {
    const last = after === undefined ? undefined : cellsOf(after, own);
    return new native.Solutions(asked, own, index, last, distinct);
  });
  return grids(parsed, solutions);
}

function* grids(
  { cells, symbols, shape }: Puzzle,
  solutions: native.Solutions,
): Generator<Grid, void> {
  try {
    for (let block; (block = solutions.next_block()).length > 0;) {
      for (let start = 0; start < block.length; start += cells.length) {
        yield new Grid(block.subarray(start, start + cells.length), symbols, shape);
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
  return cells ? new Grid(cells, parsed.symbols, parsed.shape) : null;
}

/** The number of solutions. A time-out gives a lower bound, not an error. */
export function count(puzzle: PuzzleLike, options: CountOptions = {}): Count {
  allow(options, "limit", "part", "distinct", ...ASK_OPTIONS);
  const limit = whole("limit", options.limit ?? 2n ** 128n - 1n, 128);
  const distinct = flag("distinct", options.distinct);
  const part = Uint32Array.from(options.part ?? [], (number) => Number(whole("part", number, 32)));
  if (
    options.part !== undefined &&
    (part.length !== 2 || distinct || options.limit !== undefined)
  ) {
    throw new RangeError("part must be [i, n], without limit or distinct");
  }
  try {
    const text = ask(puzzle, options, (asked, own) => asked.count(own, limit, part, distinct));
    const counted = JSON.parse(text) as Omit<Count, "value"> & { value: string };
    return { ...counted, value: BigInt(counted.value) };
  } catch (error) {
    // The time ran out before it was known whether the unread rules matter.
    if (error instanceof Error && error.name === "TimeoutError")
      return { value: 0n, isExact: false };
    throw error;
  }
}

/** A quick estimate of the number of solutions. */
export function estimate(puzzle: PuzzleLike, options: Seed & AskOptions = {}): Estimate {
  allow(options, "seed", ...ASK_OPTIONS);
  return JSON.parse(ask(puzzle, options, (asked, own) => asked.estimate(own))) as Estimate;
}

/** A solution's index in `lex` order, from 0. */
export function rank(puzzle: PuzzleLike, grid: GridLike, options: AskOptions = {}): bigint {
  return ask(puzzle, allow(options, ...ASK_OPTIONS), (asked, own) =>
    asked.rank(own, cellsOf(grid, own)),
  );
}

/** One solution, drawn exactly uniformly, or null if there is none. */
export function sample(puzzle: PuzzleLike, options: SampleOptions = {}): Grid | null {
  allow(options, "approximate", "seed", ...ASK_OPTIONS);
  const approximate = flag("approximate", options.approximate);
  const parsed = asPuzzle(puzzle);
  const cells = ask(parsed, options, (asked, own) => asked.sample(own, approximate));
  return cells ? new Grid(cells, parsed.symbols, parsed.shape) : null;
}
