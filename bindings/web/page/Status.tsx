import type { JSX } from "preact";

import { Progress } from "./Controls";
import { count, counting, estimate, judgement, rated, recount, stopCounting } from "./counting";
import { grouped, roughly, solutions } from "./messages";

function counted(isBusy: boolean): string {
  const { value, isExact } = count.value;
  const about = estimate.value === null ? "" : `about ${roughly(estimate.value)}`;
  if (isExact) return solutions(value);
  if (!isBusy && value === 0n) return about ? `${about} solutions` : "Not counted";
  if (!isBusy)
    return about ? `${about}, at least ${solutions(value)}` : `at least ${solutions(value)}`;
  if (about) return `Counting… ${about}`;
  return value > 0n ? `Counting… ${grouped(value)} so far` : "Counting…";
}

export function Status(): JSX.Element {
  const { value, isExact } = count.value;
  const isBusy = counting.since.value !== null;
  const isRefused = judgement.value?.isHarmless === false;
  const words = counted(isBusy);
  const classes = [isExact && value === 0n && "faulty", words.length > 20 && "long"];
  return (
    <div class="status">
      <p role="status" class={classes.filter(Boolean).join(" ")} aria-busy={isBusy && !isExact}>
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
