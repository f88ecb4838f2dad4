/** Puzzles that are the same but for the order of their lines and the names of their digits. */

import { ASK_OPTIONS, allow, type AskOptions, type Seed } from "./native.js";
import { ask, described, type Puzzle, type PuzzleLike } from "./puzzle.js";

/** The least puzzle that moves which keep its rules can reach. Just the equivalent puzzles share it. */
export function canonical(puzzle: PuzzleLike, options: AskOptions = {}): Puzzle {
  allow(options, ...ASK_OPTIONS);
  return ask(puzzle, options, (asked, own) => described(asked.canonical(own)));
}

/** An equivalent puzzle, by a uniformly random move among those that keep its rules. */
export function shuffle(puzzle: PuzzleLike, options: Seed & AskOptions = {}): Puzzle {
  allow(options, "seed", ...ASK_OPTIONS);
  return ask(puzzle, options, (asked, own) => described(asked.shuffle(own)));
}
