/** A setter's edits, which keep what they do not speak of, and the pictures of the board. Only the page uses them. */

import { described, opened, type Puzzle } from "./puzzle.js";

export type Parity = "odd" | "even";

/** A picture of a grid and its rules, without digits. Lengths are shares of its width. */
export interface Backdrop {
  svg: string;
  /** From the left and from the top to the grid. */
  margin: number;
  /** The side of a cell. */
  pitch: number;
  /** Where each cell lies, unless it is a hole. */
  places: ([row: number, column: number] | null)[];
  /** The sign that each cell has in the picture. */
  parities: (Parity | null)[];
  /** For each rule. One that only states the shape cannot be edited. */
  words: { noun: string; meaning: string; isShape: boolean }[];
}

/** With a given in these cells, or with 0 a blank. Their pencil marks stay beneath it. */
export function typed(puzzle: Puzzle, cells: readonly number[], digit: number): Puzzle {
  return opened(puzzle, (own) => described(own.typed(Uint32Array.from(cells), digit)));
}

export function withParity(
  puzzle: Puzzle,
  cells: readonly number[],
  parity: Parity | null,
): Puzzle {
  return opened(puzzle, (own) => described(own.with_parity(Uint32Array.from(cells), parity ?? "")));
}

/** Some rules in place of others. A rule about all neighbours goes on exempting just those with a sign. */
export function changed(puzzle: Puzzle, old: string[], added: string[]): Puzzle {
  return opened(puzzle, (own) => described(own.changed(old, added)));
}

export function backdrop(puzzle: Puzzle, isDark: boolean): Backdrop {
  return opened(puzzle, (own) => JSON.parse(own.backdrop(isDark)) as Backdrop);
}

/** The SVG for solvers, with the rules in words. */
export function handout(puzzle: Puzzle): string {
  return opened(puzzle, (own) => own.handout());
}
