/** Pacing a trace: playing, pausing and stepping. */

import { signal } from "@preact/signals";

import type { Engine, Position } from "../../lib";
import { Job } from "../job";
import { error } from "../messages";
import { puzzle } from "../state";

export const ENGINES: Record<Engine, string> = {
  plain:
    "Every blank has a link, which checks only its row, column and box, and any rule that it completes.",
  relay: "The same links without a driver: each resumes the next itself. Up to 9×9.",
  auto: "The board fills in whatever is forced, so only real choices need a link.",
};

/** Events a second. */
export const SPEEDS = [1, 2, 5, 15, 50, 300, 3_000, 100_000];
const FRAME_MS = 33;
/** More than a frame has time for. */
const MOST_EVENTS = 1e9;
/** A solution stays on the board for so long. */
const SOLUTION_MS = 800;

export const kind = signal<Engine>("plain");
export const speed = signal(2);
/** A walk cannot be stored, so after a reload it is `returning` to its goal. */
export const mode = signal<"paused" | "playing" | "seeking" | "returning">("paused");
export const position = signal<Position | undefined>(undefined);
/** The number of events at which a paused walk comes to rest. */
export const goal = signal(0);

const job = new Job();
let wake = (): void => {};

function rest(milliseconds?: number): Promise<void> {
  return new Promise((done) => {
    wake = done;
    if (milliseconds !== undefined) setTimeout(done, milliseconds);
  });
}

export function setMode(next: typeof mode.value): void {
  mode.value = next;
  wake();
}

/** The number of events that the walk has taken, or is on its way to. Its end counts as one. */
export function reach(): number {
  const now = position.value;
  return Math.max(goal.value, now ? now.events + Number(now.isFinished) : 0);
}

/** The walk comes to rest where it is, even on its way to a goal. */
export function pause(): void {
  if (position.value) goal.value = 0;
  setMode("paused");
}

export function step(): void {
  if (mode.value === "returning") pause();
  goal.value = reach() + 1;
  setMode("paused");
}

function stop(): void {
  job.stop();
  position.value = undefined;
  mode.value = "paused";
  goal.value = 0;
}

export function restart(): void {
  stop();
  begin();
}

/** Stands at the start of the walk, and then follows the mode and the goal until it is stopped. */
export function begin(): void {
  error.value = "";
  void job.run(async (engine) => {
    const began = job.since.value;
    if (goal.value > 0) mode.value = "returning";
    position.value = await engine.beginTrace(puzzle.value, kind.value);
    while (
      mode.value === "returning" &&
      position.value &&
      !position.value.isFinished &&
      position.value.events < goal.value
    )
      position.value = await engine.replayTrace(goal.value);
    if (mode.value === "returning") mode.value = "paused";
    while (job.since.value === began && !position.value?.isFinished) {
      const now: typeof mode.value = mode.value;
      const rate = SPEEDS[speed.value] ?? 1;
      const steps = Math.min(reach() - (position.value?.events ?? 0), MOST_EVENTS);
      if (now === "paused" && steps === 0) {
        await rest();
        continue;
      }
      const perFrame = Math.ceil((rate * FRAME_MS) / 1000);
      const events = { paused: steps, playing: perFrame, seeking: MOST_EVENTS, returning: steps }[
        now
      ];
      position.value = await engine.advanceTrace(events);
      const isAtSolution = position.value?.isAtSolution;
      if (now === "seeking" && isAtSolution) mode.value = "paused";
      if (mode.value === "playing") await rest(isAtSolution ? SOLUTION_MS : (1000 * events) / rate);
    }
    if (job.since.value === began) mode.value = "paused";
  });
}

puzzle.subscribe(stop);
kind.subscribe(stop);
