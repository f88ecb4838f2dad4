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

/** One step of a rating. */
export interface Step {
  rating: number;
  technique: string;
  /** Its sentence, which counts rows and columns from 1. */
  text: string;
  /** The variant rule that it goes by. */
  rule: string | null;
  placed: { cell: number; digit: number } | null;
  removed: { cell: number; digits: number[] }[];
}

/** What the command prints for `rate --steps --format json`. */
interface RateAnswer extends Omit<Rated, "isExact"> {
  status: string;
  steps: (Pick<Step, "rating" | "technique" | "text"> & {
    rule?: string;
    placed: { cell: string; digit: number } | null;
    removed: { cell: string; digits: number[] }[];
  })[];
}

export type PuzzleKind =
  | "killer"
  | "jigsaw"
  | "thermo"
  | "arrow"
  | "kropki"
  | "whisper"
  | "renban"
  | "sandwich"
  | "samurai";

export interface Recipe extends Seed, AskOptions {
  /** A puzzle whose shape and rules it is to have. By default the classic 9×9. */
  like?: PuzzleLike;
  /** In place of `like`, a puzzle whose givens and pencil marks it is to keep too. */
  draft?: PuzzleLike;
  /** The variants whose rules are made too. */
  kind?: PuzzleKind | readonly PuzzleKind[];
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

/** The numbers that can stand for the `?` in a new rule, such as `cage ? r1c1 r1c2`, and leave a solution. */
export function candidatesOf(puzzle: PuzzleLike, rule: string, options: AskOptions = {}): number[] {
  const words = string("a rule", rule);
  return ask(puzzle, allow(options, ...ASK_OPTIONS), (asked, own) => [
    ...asked.candidates_of(own, words),
  ]);
}

/** As `candidatesOf`, with the number of solutions that each leaves. */
export function candidateCountsOf(
  puzzle: PuzzleLike,
  rule: string,
  options: AskOptions = {},
): Map<number, bigint> {
  const words = string("a rule", rule);
  const text = ask(puzzle, allow(options, ...ASK_OPTIONS), (asked, own) =>
    asked.candidate_counts_of(own, words),
  );
  const counts = JSON.parse(text) as [number, string][];
  return new Map(counts.map(([number, solutions]) => [number, BigInt(solutions)]));
}

/** The cells of a puzzle with one solution whose givens could each be left out. */
export function redundantClues(puzzle: PuzzleLike, options: AskOptions = {}): number[] {
  return ask(puzzle, allow(options, ...ASK_OPTIONS), (asked, own) => [
    ...asked.redundant_clues(own),
  ]);
}

/** The rules of a puzzle with one solution that could each be left out. */
export function redundantRules(puzzle: PuzzleLike, options: AskOptions = {}): string[] {
  return ask(puzzle, allow(options, ...ASK_OPTIONS), (asked, own) => asked.redundant_rules(own));
}

/** A puzzle with one solution, without its redundant givens. */
export function minimize(
  puzzle: PuzzleLike,
  options: AskOptions & { symmetry?: Symmetry } = {},
): Puzzle {
  allow(options, "symmetry", ...ASK_OPTIONS);
  const symmetry = string("symmetry", options.symmetry ?? "none");
  return ask(puzzle, options, (asked, own) => described(asked.minimize(own, symmetry)));
}

/** A puzzle with one solution, without its redundant rules. */
export function minimizeRules(puzzle: PuzzleLike, options: AskOptions = {}): Puzzle {
  return ask(puzzle, allow(options, ...ASK_OPTIONS), (asked, own) =>
    described(asked.minimize_rules(own)),
  );
}

/** How hard a puzzle with one solution is for a person, under any rules. */
export function rate(puzzle: PuzzleLike, options: AskOptions = {}): Rated {
  const text = ask(puzzle, allow(options, ...ASK_OPTIONS), (asked, own) => asked.rate(own));
  return rated(JSON.parse(text) as RateAnswer);
}

/** As `rate`, with the steps that give the rating. */
export function ratingSteps(
  puzzle: PuzzleLike,
  options: AskOptions = {},
): Rated & { steps: Step[] } {
  return ask(puzzle, allow(options, ...ASK_OPTIONS), (asked, own) => {
    const answer = JSON.parse(asked.rating_steps(own)) as RateAnswer;
    const steps = answer.steps.map((step) => ({
      ...step,
      rule: step.rule ?? null,
      placed: step.placed && { ...step.placed, cell: own.index_of(step.placed.cell) },
      removed: step.removed.map(({ cell, digits }) => ({ cell: own.index_of(cell), digits })),
    }));
    return { ...rated(answer), steps };
  });
}

function rated({ status, rating, difficulty, hardest }: RateAnswer): Rated {
  return { rating, difficulty, hardest, isExact: status === "rated" };
}

/** A puzzle with one solution. */
export function generate(recipe: Recipe = {}): Puzzle {
  allow(recipe, "like", "draft", "kind", "difficulty", "symmetry", "seed", ...ASK_OPTIONS);
  if (recipe.like !== undefined && recipe.draft !== undefined) {
    throw new TypeError("give either like or draft");
  }
  const kinds = [recipe.kind ?? []].flat().map((kind) => string("kind", kind));
  const difficulty = maybeString("difficulty", recipe.difficulty);
  const symmetry = string("symmetry", recipe.symmetry ?? "none");
  const like = asPuzzle(recipe.like ?? empty());
  // Its givens are not kept, so they do not make up for its unread rules.
  const draft = recipe.draft ?? withDigit(like, like.cells.keys(), 0);
  return ask(draft, recipe, (asked, own) =>
    described(asked.generate(own, kinds, difficulty, symmetry)),
  );
}
