import * as native from "../wasm/native.js";
import { allow, whole, type SolveOptions, type Timeout } from "./native.js";
import { ask, type PuzzleLike } from "./puzzle.js";

/** A coroutine that has woken at least once. */
export interface Link {
  cell: number;
  /** The digit that it holds. */
  digit: number | null;
  untried: number[];
  /** What it last yielded, unless it has not since it woke or was resumed. */
  yielded: "success" | "failure" | null;
}

/** The board and the chain at one moment. */
export interface Position {
  cells: { kind: "given" | "guessed" | "forced" | "open"; digit: number }[];
  links: Link[];
  /** The place in `links` of the one that acted last. */
  activeLink: number | null;
  /** How many events have been taken. */
  events: number;
  /** The latest events as sentences, oldest first. */
  recent: string[];
  steps: number;
  guesses: number;
  solutions: number;
  isAtSolution: boolean;
  isFinished: boolean;
}

export interface Trace {
  /** Takes so many events, one by default, or fewer if a solution or the time-out comes first. */
  advance(events?: number, options?: Timeout): Position;
}

/** The chain's walk, event by event. */
export function trace(puzzle: PuzzleLike, options: Omit<SolveOptions, "timeout"> = {}): Trace {
  allow(options, "order", "engine", "seed", "ignoreUnread");
  const walk = ask(puzzle, options, (asked, own) => new native.Trace(asked, own));
  return {
    advance(events = 1, limit = {}) {
      walk.advance(Number(whole("events", events, 32)), allow(limit, "timeout").timeout);
      return JSON.parse(walk.snapshot()) as Position;
    },
  };
}
