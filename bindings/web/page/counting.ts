/** The count, which follows each edit, and what it leads to: a rating, or the faults. */

import { batch, computed, signal } from "@preact/signals";

import type { Count, Rated, Verdict } from "../lib";
import type { Judgement } from "../lib/unread";
import { Job } from "./job";
import { puzzle } from "./state";

/** A count that takes longer gets a lower bound, which is renewed at ever longer intervals. */
const PATIENCE_MS = 250;
const FIRST_SECONDS = 0.1;
const GROWTH = 1.5;

const NOTHING: Count = { value: 0n, isExact: false };

export const count = signal(NOTHING);
export const rated = signal<Rated | null>(null);
export const verdict = signal<Verdict | null>(null);
/** Whether the puzzle's unread rules matter, once that is known. */
export const judgement = signal<Judgement | null>(null);
/** While they may matter, the page gives no answers. */
export const isWithheld = computed(
  () => puzzle.value.unread.length > 0 && !judgement.value?.isHarmless,
);

export const counting = new Job();
/** The exact count says nothing until it is done, so a second worker counts against the clock. */
const bounding = new Job();
let timer: ReturnType<typeof setTimeout> | undefined;

function stopBounding(): void {
  clearTimeout(timer);
  bounding.stop();
}

export function stopCounting(): void {
  stopBounding();
  counting.stop();
}

export function recount(): void {
  const now = puzzle.peek();
  stopCounting();
  batch(() => {
    count.value = NOTHING;
    rated.value = null;
    verdict.value = null;
    judgement.value = null;
  });
  const hasUnread = now.unread.length > 0;
  counting.run(async (engine) => {
    if (hasUnread) {
      judgement.value = await engine.judgeUnread(now);
      if (!judgement.value.isHarmless) return;
    }
    const { value } = (count.value = await engine.count(now).finally(stopBounding));
    if (value === 0n) verdict.value = await engine.check(now);
    if (value === 1n && now.rules.length === 0) rated.value = await engine.rate(now);
  });
  // Its count is 1 or is withheld, so it has no bound to show.
  if (hasUnread) return;
  timer = setTimeout(() => {
    bounding.run(async (engine) => {
      for (let timeout = FIRST_SECONDS; ; timeout *= GROWTH) {
        const { value, isExact } = await engine.count(now, { timeout });
        if (value > count.value.value) count.value = { value, isExact: false };
        if (isExact) return;
      }
    });
  }, PATIENCE_MS);
}

puzzle.subscribe(recount);
