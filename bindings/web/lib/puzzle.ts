/** Puzzles as plain values, which can be stored and sent to a worker. Changing one gives another. */

import * as native from "../wasm/native.js";
import type { GridLike, Shape } from "./grid.js";
import { ASK_OPTIONS, allow, flag, freeing, maybeString, solver, string, whole } from "./native.js";
import type { AskOptions, SolveOptions } from "./native.js";
import { judge, refused, type Judgement, type Unread } from "./unread.js";

export interface Credits {
  readonly title?: string;
  readonly author?: string;
}

export interface Puzzle extends Credits {
  /** All of it in the standard symbols: one line, or JSON if a line could not hold it. */
  readonly text: string;
  readonly side: number;
  /** Only if it is no square with the digits from 1 to its side, or has holes or layers. */
  readonly shape?: Shape;
  /** How each digit is written. */
  readonly symbols: readonly string[];
  /** The givens. */
  readonly cells: readonly number[];
  /** The digits that each cell is allowed, if pencil marks narrow any. */
  readonly marks: readonly (readonly number[])[] | null;
  readonly rules: readonly Rule[];
  /** While it has any, it is answered only if it has one solution without them. */
  readonly unread: readonly Unread[];
}

export interface Rule {
  /** Such as `cage 10 r1c1 r1c2`. */
  readonly text: string;
  readonly cells: readonly number[];
}

/** Text in any form that holds one puzzle will do. */
export type PuzzleLike = Puzzle | string;

export interface Entry {
  puzzle: Puzzle;
  /** Where it starts, from 1. */
  line: number;
  /** What was assumed or passed over, and could change an answer. */
  notes: string[];
}

export type Item = Entry | { fault: string };

export type Format =
  "line" | "rows" | "boxed" | "csv" | "json" | "svg" | "iss" | "fpuzzles" | "sudokupad";

export interface ReadOptions extends AskOptions {
  /** The alphabet, in order. By default it is told from the text. */
  symbols?: string;
  /** The name of the file that the text is from, whose ending may tell its form. */
  fileName?: string;
  /** The most puzzles to read. */
  limit?: number;
}

export interface WriteOptions extends AskOptions {
  /** Leave out what the format cannot hold. */
  lossy?: boolean;
  /** For `json` and `sudokupad` to hold beside the puzzle. */
  solution?: GridLike;
}

/**
 * The puzzles of a text or a file, in any form. It throws at an unreadable one, and at one whose
 * unread rules could change an answer. With `ignoreUnread` they come without those.
 */
export function read(source: string | Uint8Array, options: ReadOptions = {}): Entry[] {
  allow(options, "symbols", "fileName", "limit", ...ASK_OPTIONS);
  const ignoresUnread = flag("ignoreUnread", options.ignoreUnread);
  const entries = readUnjudged(source, options);
  // One solver, so that all share the time-out.
  return freeing(solver(options), (asked) =>
    entries.map((entry) => {
      const { puzzle, line, notes } = entry;
      if (puzzle.unread.length === 0) return entry;
      if (ignoresUnread) return { ...entry, puzzle: withoutUnread(puzzle) };
      const { isHarmless, reason } = opened(puzzle, (own) => judge(asked, own));
      if (!isHarmless) throw refused(`line ${line}: ${reason}`);
      return { ...entry, notes: [...notes, reason] };
    }),
  );
}

/** As `read`, but a puzzle keeps its unread rules until it is asked about. */
function readUnjudged(source: string | Uint8Array, options: ReadOptions): Entry[] {
  return readEach(source, options, false).map((item) => {
    if ("fault" in item) throw new Error(item.fault);
    return item;
  });
}

/** A puzzle that could not be read keeps its place. It is the last, unless reading `goesOn`. */
export function readEach(
  source: string | Uint8Array,
  options: ReadOptions,
  goesOn: boolean,
): Item[] {
  if (typeof source !== "string" && !(source instanceof Uint8Array)) {
    throw new TypeError("a puzzle must be text or bytes");
  }
  const bytes = typeof source === "string" ? new TextEncoder().encode(source) : source;
  const symbols = maybeString("symbols", options.symbols);
  const fileName = maybeString("fileName", options.fileName);
  const limit = Number(whole("limit", options.limit ?? 2 ** 32 - 1, 32));
  return JSON.parse(native.read(bytes, symbols, fileName, limit, goesOn)) as Item[];
}

/** The one puzzle of a text, as `read` gives it. */
export function parse(text: string, options: Omit<ReadOptions, "limit"> = {}): Puzzle {
  allow(options, "symbols", "fileName", ...ASK_OPTIONS);
  return only(read(text, { ...options, limit: 2 }));
}

function only([first, second]: Entry[]): Puzzle {
  if (!first || second) throw new Error("found a second puzzle, expected only one");
  return first.puzzle;
}

/** The puzzle whose `text` is this line, or null if it is other text. */
export function fromLine(text: string, symbols?: string): Puzzle | null {
  const own = native.Puzzle.from_line(text, symbols);
  return own ? described(own) : null;
}

/** The blank grid of a side, or of boxes with so many rows and columns. Boxes of one row are none. */
export function empty(size: number | readonly [rows: number, columns: number] = 9): Puzzle {
  const [rows, columns] = [size].flat().map((length) => Number(whole("a size", length, 8)));
  const own =
    columns === undefined
      ? native.Puzzle.empty(rows ?? 0)
      : native.Puzzle.empty((rows ?? 0) * columns, rows);
  return described(own);
}

/** With a given in each of these cells, or with 0 a blank. They lose their pencil marks. */
export function withDigit(
  puzzle: PuzzleLike,
  cells: number | Iterable<number>,
  digit: number,
): Puzzle {
  const listed = typeof cells === "number" ? [cells] : [...cells];
  const places = Uint32Array.from(listed, (cell) => Number(whole("a cell", cell, 32)));
  const number = Number(whole("digit", digit, 32));
  return opened(puzzle, (own) => described(own.with_digit(places, number)));
}

export function withRules(puzzle: PuzzleLike, rules: string | readonly string[]): Puzzle {
  return opened(puzzle, (own) => described(own.with_rules([rules].flat())));
}

export function withoutRule(puzzle: PuzzleLike, rule: Rule | string): Puzzle {
  const text = string("a rule", rule instanceof Object ? rule.text : rule);
  return opened(puzzle, (own) => described(own.without_rule(text)));
}

/** With another title or author. An empty one takes the old away. */
export function withCredits(puzzle: PuzzleLike, credits: Credits): Puzzle {
  allow(credits, "title", "author");
  const title = maybeString("title", credits.title);
  const author = maybeString("author", credits.author);
  return opened(puzzle, (own) => described(own.with_credits(title, author)));
}

/** Under the rules that were read, and no others. */
export function withoutUnread(puzzle: PuzzleLike): Puzzle {
  return opened(puzzle, (own) => JSON.parse(own.describe()) as Puzzle, { ignoreUnread: true });
}

/** For a puzzle that has unread rules. */
export function judgeUnread(puzzle: Puzzle): Judgement {
  return opened(puzzle, (own) => freeing(solver({}), (asked) => judge(asked, own)));
}

/** Without `lossy`, it throws if the format cannot hold the boxes, the rules or the pencil marks. */
export function write(puzzle: PuzzleLike, format: Format, options: WriteOptions = {}): string {
  allow(options, "lossy", "solution", ...ASK_OPTIONS);
  const name = string("format", format);
  const isLossy = flag("lossy", options.lossy);
  const written = (own: native.Puzzle): string => {
    const solution = options.solution === undefined ? undefined : cellsOf(options.solution, own);
    return freeing(solver(options), (asked) => own.write(asked, name, isLossy, solution));
  };
  return opened(puzzle, written, options);
}

export function asPuzzle(source: PuzzleLike): Puzzle {
  return source instanceof Object && "text" in source
    ? source
    : only(readUnjudged(source, { limit: 2 }));
}

/** Text is read in the puzzle's shape and symbols. */
export function cellsOf(grid: GridLike, own: native.Puzzle): Uint8Array {
  if (grid instanceof Object && "cells" in grid) return grid.cells;
  return own.numbers_in(string("a grid", grid));
}

/** Every question comes through here, since an edit may have made unread rules matter. */
export function ask<T>(
  puzzle: PuzzleLike,
  options: SolveOptions,
  question: (solver: native.Solver, own: native.Puzzle) => T,
): T {
  const answer = (own: native.Puzzle): T =>
    freeing(solver(options), (asked) => {
      const refusal = asked.refusal(own);
      if (refusal !== undefined) throw refused(refusal);
      return question(asked, own);
    });
  return opened(puzzle, answer, options);
}

export function opened<T>(
  puzzle: PuzzleLike,
  use: (own: native.Puzzle) => T,
  options: AskOptions = {},
): T {
  const { text, side, symbols } = asPuzzle(puzzle);
  return freeing(
    new native.Puzzle(string("a puzzle's text", text), side, symbols.join("")),
    (own) => {
      if (flag("ignoreUnread", options.ignoreUnread)) own.forget_unread();
      return use(own);
    },
  );
}

export function described(own: native.Puzzle): Puzzle {
  return freeing(own, () => JSON.parse(own.describe()) as Puzzle);
}
