/** The engine, as a worker offers it. All that goes in and out is plain data. */

import { expose } from "comlink";

import * as sc from "../lib";
import { Grid } from "../lib/grid";
import { fromLine, judgeUnread, readEach } from "../lib/puzzle";
import init from "../wasm/native";

/** A solution, with its index in `lex` order. */
export interface Place {
  index: bigint;
  cells: Uint8Array;
}

let trace: sc.Trace | undefined;

function first(puzzle: sc.Puzzle, index: bigint, options: sc.EnumerateOptions): Place | null {
  const [grid] = sc.enumerate(puzzle, { ...options, order: "lex" });
  return grid ? { index, cells: grid.cells.slice() } : null;
}

const engine = {
  async start(module: WebAssembly.Module): Promise<void> {
    await init({ module_or_path: module });
  },

  readEach,
  fromLine,
  judgeUnread,
  count: sc.count,
  check: sc.check,
  estimate: sc.estimate,
  ratingSteps: sc.ratingSteps,
  redundantClues: sc.redundantClues,
  redundantRules: sc.redundantRules,
  candidatesOf: sc.candidatesOf,
  generate: sc.generate,
  candidates: sc.candidates,
  candidateCounts: sc.candidateCounts,

  at: (puzzle: sc.Puzzle, index: bigint): Place | null => first(puzzle, index, { skip: index }),
  after: (puzzle: sc.Puzzle, place: Place): Place | null =>
    first(puzzle, place.index + 1n, { after: place }),

  draw(puzzle: sc.Puzzle): Place | null {
    const grid = sc.sample(puzzle);
    return grid && { index: sc.rank(puzzle, grid), cells: grid.cells };
  },

  /** So many solutions from this one on, one to a line. */
  file(puzzle: sc.Puzzle, start: Place, length: number): Blob {
    const lines = [`${new Grid(start.cells, puzzle.symbols, puzzle.shape).toString()}\n`];
    const parts: Blob[] = [];
    let left = length - 1;
    for (const grid of left > 0 ? sc.enumerate(puzzle, { after: start, order: "lex" }) : []) {
      if (lines.push(`${grid.toString()}\n`) === 10_000)
        parts.push(new Blob([lines.splice(0).join("")]));
      if (--left === 0) break;
    }
    return new Blob([...parts, ...lines], { type: "text/plain" });
  },

  beginTrace(puzzle: sc.Puzzle, kind: sc.Engine): sc.Position {
    trace = sc.trace(puzzle, { engine: kind, order: "lex" });
    return trace.advance(0);
  },

  /** It answers within a frame or two, however slow the events are. */
  advanceTrace: (events: number): sc.Position | undefined =>
    trace?.advance(events, { timeout: 0.03 }),

  /** Goes on towards so many events in all, for a moment, past any solutions. */
  replayTrace(events: number): sc.Position | undefined {
    const end = performance.now() + 200;
    let now = trace?.advance(0);
    while (now && now.events < events && !now.isFinished && performance.now() < end)
      now = trace?.advance(Math.min(events - now.events, 1e9), { timeout: 0.2 });
    return now;
  },
};

export type Engine = typeof engine;

expose(engine);
