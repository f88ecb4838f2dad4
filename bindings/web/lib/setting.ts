/** A setter's questions. */

import { Grid } from "./grid.js";
import { ASK_OPTIONS, allow, maybeString, string, type Seed, type AskOptions } from "./native.js";
import {
  asPuzzle,
  ask,
  described,
  empty,
  withDigit,
  type Puzzle,
  type PuzzleLike,
} from "./puzzle.js";

export interface Verdict {
  status: "unique" | "multiple" | "none";
  reason: string;
  /** None, the one, or two of them. */
  solutions: Grid[];
  /** For `none`, a minimal set of givens and rules that contradict each other. */
  contradiction: number[];
  contradictingRules: string[];
}

type Layers = Record<string, number[][]>;

/** What the command prints for `check --format json`. */
interface CheckAnswer {
  status: Verdict["status"];
  solution?: number[][];
  solutions?: number[][][];
  /** Those of the one solution, or of each of two. */
  solution_layers?: Layers | Layers[];
  contradiction?: string[];
  contradicting_rules?: string[];
}

export type Difficulty = "easy" | "medium" | "hard" | "expert";

export type Symmetry = "none" | "rotate180" | "rotate90" | "mirror" | "flip" | "diagonal";

export interface Rated {
  /** On Sudoku Explainer's scale. */
  rating: number;
  difficulty: Difficulty;
  /** The technique of the hardest step. */
  hardest: string;
  /** If not, the puzzle needs nested chains, and the rating is a lower bound. */
  isExact: boolean;
}

export interface Recipe extends Seed, AskOptions {
  /** A puzzle whose shape and rules it is to have. By default the classic 9×9. */
  like?: PuzzleLike;
  difficulty?: Difficulty;
  symmetry?: Symmetry;
}

/** Whether there is exactly one solution, and if not, why. */
export function check(puzzle: PuzzleLike, options: AskOptions = {}): Verdict {
  const parsed = asPuzzle(puzzle);
  return ask(parsed, allow(options, ...ASK_OPTIONS), (asked, own) => {
    const [text, reason] = asked.check(own) as [string, string];
    const answer = JSON.parse(text) as CheckAnswer;
    const layers = [answer.solution_layers ?? []].flat();
    const grid = (rows: number[][], index: number): Grid => {
      const cells = [rows, ...Object.values(layers[index] ?? {})].flat(2);
      return new Grid(Uint8Array.from(cells), parsed.symbols, parsed.shape);
    };
    return {
      status: answer.status,
      reason,
      solutions: (answer.solution ? [answer.solution] : (answer.solutions ?? [])).map(grid),
      contradiction: (answer.contradiction ?? []).map((cell) => own.index_of(cell)),
      contradictingRules: answer.contradicting_rules ?? [],
    };
  });
}

/** The digits that each cell takes in some solution, or null if there is none. */
export function candidates(puzzle: PuzzleLike, options: AskOptions = {}): number[][] | null {
  return JSON.parse(
    ask(puzzle, allow(options, ...ASK_OPTIONS), (asked, own) => asked.candidates(own)),
  ) as number[][] | null;
}

/** For each cell, the number of solutions behind each digit that has any. A given has none. */
export function candidateCounts(
  puzzle: PuzzleLike,
  options: AskOptions = {},
): Map<number, bigint>[] {
  const parsed = asPuzzle(puzzle);
  const text = ask(parsed, allow(options, ...ASK_OPTIONS), (asked, own) =>
    asked.candidate_counts(own),
  );
  const counts = parsed.cells.map(() => new Map<number, bigint>());
  for (const [cell, digit, solutions] of JSON.parse(text) as [number, number, string][]) {
    counts[cell]?.set(digit, BigInt(solutions));
  }
  return counts;
}

/** How hard a classic puzzle with one solution is for a person. */
export function rate(puzzle: PuzzleLike, options: AskOptions = {}): Rated {
  const text = ask(puzzle, allow(options, ...ASK_OPTIONS), (asked, own) => asked.rate(own));
  const { status, rating, difficulty, hardest } = JSON.parse(text) as Rated & { status: string };
  return { rating, difficulty, hardest, isExact: status === "rated" };
}

/** A puzzle with one solution. */
export function generate(recipe: Recipe = {}): Puzzle {
  allow(recipe, "like", "difficulty", "symmetry", "seed", ...ASK_OPTIONS);
  const difficulty = maybeString("difficulty", recipe.difficulty);
  const symmetry = string("symmetry", recipe.symmetry ?? "none");
  const like = asPuzzle(recipe.like ?? empty());
  // Its givens are not kept, so they do not make up for its unread rules.
  const blank = withDigit(like, like.cells.keys(), 0);
  return ask(blank, recipe, (asked, own) => described(asked.generate(own, difficulty, symmetry)));
}
