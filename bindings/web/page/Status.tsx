import type { JSX } from "preact";

import type { Count } from "../lib";
import { Progress } from "./Controls";
import { count, counting, judgement, rated, recount, stopCounting, verdict } from "./counting";
import { grouped, solutions } from "./messages";

function counted({ value, isExact }: Count, isBusy: boolean): string {
  if (isExact) return solutions(value);
  if (!isBusy) return `at least ${solutions(value)}`;
  return value > 0n ? `Counting… ${grouped(value)} so far` : "Counting…";
}

export function Status(): JSX.Element {
  const { isExact } = count.value;
  const isBusy = counting.since.value !== null;
  const isRefused = judgement.value?.isHarmless === false;
  const words = isRefused ? "Not counted" : counted(count.value, isBusy);
  return (
    <div class="status">
      <p role="status" class={verdict.value ? "faulty" : ""} aria-busy={isBusy && !isExact}>
        {/* A long number may break after a comma. */}
        {words.split(/(?<=,)/).flatMap((part) => [part, <wbr />])}
      </p>
      <div class="detail" aria-live="polite">
        {rated.value && (
          <p>
            <b>{rated.value.difficulty}</b>, rated {rated.value.rating.toFixed(1)}
            {rated.value.isExact ? "" : "+"}: {rated.value.hardest}
          </p>
        )}
        {!isExact && !isBusy && !isRefused && <button onClick={recount}>Count again</button>}
        <Progress job={counting} onStop={stopCounting} />
      </div>
    </div>
  );
}
