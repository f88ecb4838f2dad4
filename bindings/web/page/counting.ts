/** The count, which follows each edit, and what it leads to: a rating, or the faults. */

import { batch, computed, signal } from "@preact/signals";
import type { Remote } from "comlink";

import type { Count, Puzzle, Rated, Step, Verdict } from "../lib";
import type { Judgement } from "../lib/unread";
import { Job, unlessLate } from "./job";
import { puzzle } from "./state";
import type { Engine } from "./worker";

/** A count that takes longer gets an estimate, and a lower bound that is renewed at ever longer intervals. */
const PATIENCE_MS = 120;
const FIRST_SECONDS = 0.1;
const GROWTH = 1.5;
const RATING_SECONDS = 20;

const NOTHING: Count = { value: 0n, isExact: false };

export const count = signal(NOTHING);
/** The logarithm of the estimated count. */
export const estimate = signal<number | null>(null);
export const rated = signal<(Rated & { steps: Step[] }) | null>(null);
/** Of a puzzle with one solution or none. */
export const verdict = signal<Verdict | null>(null);
/** Whether the puzzle's unread rules matter, once that is known. */
export const judgement = signal<Judgement | null>(null);
/** While they may matter, the page gives no answers. */
export const isWithheld = computed(
  () => puzzle.value.unread.length > 0 && !judgement.value?.isHarmless,
);

export const counting = new Job();
/** The exact count says nothing until it is done, so a second worker tells what it can meanwhile. */
const guessing = new Job();
let timer: ReturnType<typeof setTimeout> | undefined;

function stopGuessing(): void {
  clearTimeout(timer);
  guessing.stop();
}

export function stopCounting(): void {
  stopGuessing();
  counting.stop();
}

export function recount(): void {
  const now = puzzle.peek();
  stopCounting();
  batch(() => {
    count.value = NOTHING;
    estimate.value = null;
    rated.value = null;
    verdict.value = null;
    judgement.value = null;
  });
  const hasUnread = now.unread.length > 0;
  void counting.run(async (engine) => {
    if (hasUnread) {
      judgement.value = await engine.judgeUnread(now);
      if (!judgement.value.isHarmless) return;
    }
    const { value } = (count.value = await engine.count(now).finally(stopGuessing));
    if (value <= 1n) verdict.value = await engine.check(now);
    if (value === 1n)
      rated.value = await unlessLate(engine.ratingSteps(now, { timeout: RATING_SECONDS }));
  });
  // Its count is 1 or is withheld, so there is nothing to guess.
  if (!hasUnread)
    timer = setTimeout(() => void guessing.run((engine) => guess(engine, now)), PATIENCE_MS);
}

async function guess(engine: Remote<Engine>, now: Puzzle): Promise<void> {
  for (let timeout = FIRST_SECONDS; ; timeout *= GROWTH) {
    const { value, isExact, forecast } = await engine.count(now, { timeout });
    // Some puzzles have no estimate, and the lower bound then stands alone.
    estimate.value ??= forecast?.estimate.log10 ?? null;
    if (value > count.value.value) count.value = { value, isExact: false };
    if (isExact) return;
  }
}

puzzle.subscribe(recount);
