import { batch, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Remote } from "comlink";
import type { JSX } from "preact";

import { Action, Form, Progress, download } from "../Controls";
import type { CellView } from "../board/Cell";
import { count } from "../counting";
import { Job } from "../job";
import { error, grouped } from "../messages";
import { puzzle } from "../state";
import type { Engine, Place } from "../worker";

/** The cells of a file, which is made in memory. */
const MAX_CELLS = 81_000_000;

export const place = signal<Place | null>(null);
const before = signal<Place | null>(null);
const [seeking, saving] = [new Job(), new Job()];

puzzle.subscribe(() => {
  seeking.stop();
  saving.stop();
  place.value = before.value = null;
});

export function solutionViews(): CellView[] | undefined {
  const changed = (digit: number, cell: number): boolean =>
    !!before.value && before.value.cells[cell] !== digit;
  return Array.from(place.value?.cells ?? [], (digit, cell) => ({
    digit,
    kinds: puzzle.value.cells[cell]
      ? []
      : changed(digit, cell)
        ? ["solved", "changed"]
        : ["solved"],
  }));
}

function go(find: (engine: Remote<Engine>) => Promise<Place | null>): void {
  error.value = "";
  void seeking.run(async (engine) => {
    const found = await find(engine);
    if (found) batch(() => ([before.value, place.value] = [place.value, found]));
    else if (place.value) throw new Error("the sequence ends before that solution");
  });
}

function goTo(index: bigint): void {
  go((engine) => engine.at(puzzle.value, index));
}

/** Such as `100,000,000`, `1e21` or `10^21`. */
function number(text: string): bigint {
  const bare = text.replace(/[\s_]|,(?=\d{3})/g, "").replace(/^10\^/, "1e");
  const [, digits, zeros = "0"] = /^(\d+)(?:e(\d\d?))?$/i.exec(bare) ?? [];
  if (!digits || BigInt(digits) === 0n)
    throw new Error(`found “${text}”, expected a whole number from 1`);
  return BigInt(digits) * 10n ** BigInt(zeros);
}

function save(start: Place, length: bigint): void {
  const most = Math.floor(MAX_CELLS / start.cells.length);
  if (length > most)
    throw new Error(`a file holds at most ${grouped(most)} solutions of this size`);
  error.value = "";
  void saving.run(async (engine) => {
    const file = await engine.file(puzzle.value, start, Number(length));
    download(file, `solutions-from-${start.index + 1n}.txt`);
  });
}

export function Solutions(): JSX.Element {
  const now = puzzle.value;
  const shown = place.value;
  const total = count.value.isExact ? count.value.value : null;
  useEffect(() => (place.value ? undefined : goTo(0n)), [now]);
  if (total === 0n) return <p>This puzzle has no solution. The cells at fault are marked.</p>;

  const [isFirst, isLast] = [!shown || shown.index === 0n, !shown || shown.index + 1n === total];
  return (
    <>
      <p class="figure" aria-live="polite">
        {shown
          ? `Solution ${grouped(shown.index + 1n)}`
          : seeking.since.value === null
            ? "No solution is shown"
            : "Looking for a solution…"}
        {shown && total !== null && <small> of {grouped(total)}</small>}
      </p>
      <div class="row">
        <Action isOff={shown?.index === 0n} onClick={() => goTo(0n)}>
          First
        </Action>
        <Action isOff={isFirst} onClick={() => shown && goTo(shown.index - 1n)}>
          Previous
        </Action>
        <Action
          isMain
          isOff={isLast}
          onClick={() => shown && go((engine) => engine.after(now, shown))}
        >
          Next
        </Action>
        <Action isOff={isLast || total === null} onClick={() => total && goTo(total - 1n)}>
          Last
        </Action>
        <button onClick={() => go((engine) => engine.draw(now))}>Random</button>
      </div>
      <Progress job={seeking} />
      <p class="hint">
        They come in dictionary order, and <mark>marked</mark> cells differ from the one shown
        before. Random gives each the same chance.
      </p>
      <Form onSend={({ wanted = "" }) => goTo(number(wanted) - 1n)}>
        <label>
          Go to solution number
          <input name="wanted" inputMode="numeric" placeholder="100,000,000" required />
        </label>
        <button>Go</button>
      </Form>
      <Form onSend={({ length = "" }) => shown && save(shown, number(length))}>
        <label>
          Save so many, from this one on
          <input name="length" inputMode="numeric" defaultValue="1,000" required />
        </label>
        <button disabled={!shown}>Download</button>
      </Form>
      <Progress job={saving} />
    </>
  );
}
