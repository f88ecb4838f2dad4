import { signal } from "@preact/signals";
import type { JSX } from "preact";

import { Action } from "../Controls";
import type { CellView } from "../board/Cell";
import { count, counting, rated } from "../counting";
import { capitalised } from "../messages";
import { puzzle } from "../state";

/** The place of the step that is shown. */
const shown = signal(0);
puzzle.subscribe(() => (shown.value = 0));

export function stepViews(): CellView[] | undefined {
  const steps = rated.value?.steps ?? [];
  const step = steps[shown.value];
  if (!step) return undefined;
  const { cells, rules } = puzzle.value;
  const reason = rules.find(({ text }) => text === step.rule)?.cells ?? [];
  const views = cells.map((_, cell): CellView => ({
    kinds: reason.includes(cell) ? ["reason"] : [],
  }));
  for (const { placed } of steps.slice(0, shown.value + 1)) {
    if (!placed) continue;
    const kinds = views[placed.cell]?.kinds ?? [];
    views[placed.cell] = {
      digit: placed.digit,
      kinds: ["solved", ...(placed === step.placed ? ["active" as const] : kinds)],
    };
  }
  for (const { cell, digits } of step.removed)
    views[cell] = { candidates: digits.map((digit) => ({ digit })), kinds: ["removed", "active"] };
  return views;
}

export function Steps(): JSX.Element {
  const { value, isExact } = count.value;
  if (value > 1n || (isExact && value === 0n))
    return <p>Only a puzzle with one solution has steps and a rating.</p>;
  if (!rated.value)
    return (
      <p>
        {counting.since.value === null ? "No steps were found in time." : "Looking for the steps…"}
      </p>
    );
  const { steps, rating, isExact: isWhole } = rated.value;
  const step = steps[shown.value];
  if (!step) return <p>{isWhole ? "Every cell is given." : "No step was found."}</p>;
  const last = steps.length - 1;
  const goTo = (place: number) => () => (shown.value = place);
  const hardest = steps.findIndex((own) => own.rating === rating);
  return (
    <>
      <div class="row">
        <Action isOff={shown.value === 0} onClick={goTo(shown.value - 1)}>
          Previous
        </Action>
        <Action isMain isOff={shown.value === last} onClick={goTo(shown.value + 1)}>
          Next
        </Action>
        <Action isOff={hardest < 0 || hardest === shown.value} onClick={goTo(hardest)}>
          Hardest
        </Action>
        <label>
          Step {shown.value + 1} of {steps.length}
          <input
            type="range"
            max={last}
            value={shown.value}
            onInput={({ currentTarget }) => (shown.value = currentTarget.valueAsNumber)}
          />
        </label>
      </div>
      <div aria-live="polite">
        <h2>
          {capitalised(step.technique)}, {step.rating.toFixed(1)}
        </h2>
        <p>{step.text}.</p>
      </div>
      <p class="hint">
        Each is the easiest step that a solver could take, and the hardest gives the rating. Struck
        digits are those that it rules out.
        {!isWhole && " These steps do not reach the end."}
      </p>
    </>
  );
}
