/** The numbers that the rule in hand can take, each with the solutions that it would leave. */

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Remote } from "comlink";
import type { JSX } from "preact";

import type { Puzzle } from "../../lib";
import { changed } from "../../lib/editing";
import { Progress } from "../Controls";
import { isWithheld } from "../counting";
import { Job, unlessLate } from "../job";
import { grouped, roughly } from "../messages";
import { selection } from "../selection";
import { puzzle } from "../state";
import type { Engine } from "../worker";
import { apply, chosen, inHand, number, wordsWith } from "./editor";

/** So long after the last change of the cells. */
const DELAY_MS = 200;
/** All numbers get a short try first, and an estimate if that is not enough. */
const SECONDS = [0.15, 5];
/** A longer count is shown rounded. */
const MAX_SHOWN = 10n ** 7n;

const found = signal<Map<number, string> | null>(null);
const finding = new Job();

async function find(engine: Remote<Engine>, rest: Puzzle, open: string): Promise<void> {
  // A rule that is not whole yet has no numbers, and says why when it is added.
  const numbers = await engine.candidatesOf(rest, open).catch(() => null);
  found.value = numbers && new Map(numbers.map((own) => [own, "…"]));
  const left = new Set(numbers);
  for (const timeout of SECONDS) {
    for (const own of left) {
      const fuller = changed(rest, [], [open.replace("?", String(own))]);
      const { value, isExact, forecast } = await engine.count(fuller, { timeout });
      const guess = isExact
        ? null
        : (forecast?.estimate ??
          (await unlessLate(engine.estimate(fuller, { timeout })).catch(() => null)));
      const exact = value < MAX_SHOWN ? grouped(value) : roughly(Math.log10(Number(value)));
      const words = isExact
        ? exact
        : typeof guess?.log10 === "number"
          ? `≈ ${roughly(guess.log10)}`
          : "…";
      found.value = new Map(found.value).set(own, words);
      if (isExact) left.delete(own);
    }
  }
}

export function Numbers(): JSX.Element | null {
  const { number: field, placing } = inHand.value;
  const isAsked =
    field &&
    !field.usual &&
    placing !== "corner" &&
    selection.value.length > 0 &&
    !isWithheld.value;
  const open = isAsked ? wordsWith("?") : "";
  const now = puzzle.value;
  const old = chosen.value?.text;
  useEffect(() => {
    found.value = null;
    if (!open) return;
    const begin = (): void =>
      void finding.run((engine) => find(engine, changed(now, old ? [old] : [], []), open));
    const timer = setTimeout(begin, DELAY_MS);
    return () => {
      clearTimeout(timer);
      finding.stop();
    };
  }, [open, now, old]);
  if (!open || !found.value) return <Progress job={finding} />;
  if (found.value.size === 0) return <p class="hint">No number leaves a solution here.</p>;
  const take = (own: number): void => {
    number.value = String(own);
    apply();
  };
  return (
    <ul class="numbers" aria-label="The numbers that fit, with the solutions that each leaves">
      {[...found.value].map(([own, words]) => (
        <li key={own}>
          <button aria-current={number.value === String(own)} onClick={() => take(own)}>
            <b>{own}</b> <small>{words} left</small>
          </button>
        </li>
      ))}
    </ul>
  );
}
