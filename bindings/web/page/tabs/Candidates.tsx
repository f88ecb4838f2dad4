import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { JSX } from "preact";

import { Progress } from "../Controls";
import type { Candidate, CellView } from "../board/Cell";
import { cellName } from "../board/layout";
import { count } from "../counting";
import { Job } from "../job";
import { solutions } from "../messages";
import { cursor, enter } from "../selection";
import { puzzle } from "../state";

const found = signal<Candidate[][] | undefined>(undefined);
const finding = new Job();

puzzle.subscribe(() => {
  finding.stop();
  found.value = undefined;
});

export function candidateViews(): CellView[] | undefined {
  return found.value?.map((candidates, cell) => ({
    candidates,
    kinds: cell === cursor.value ? ["active"] : [],
  }));
}

/** The digits come first, since their counts may take far longer. */
function find(): () => void {
  void finding.run(async (engine) => {
    const digits = await engine.candidates(puzzle.value);
    found.value = digits?.map((own) => own.map((digit) => ({ digit })));
    if (digits) found.value = (await engine.candidateCounts(puzzle.value)).map(counted);
  });
  return () => finding.stop();
}

function counted(counts: Map<number, bigint>): Candidate[] {
  const total = [...counts.values()].reduce((sum, own) => sum + Number(own), 0);
  return [...counts].map(([digit, own]) => ({
    digit,
    count: { words: solutions(own), share: Number(own) / total },
  }));
}

export function Candidates(): JSX.Element {
  const { symbols, cells } = puzzle.value;
  const cell = cursor.value;
  useEffect(find, [puzzle.value]);
  if (count.value.isExact && count.value.value === 0n)
    return <p>Without a solution there are no candidates.</p>;
  return (
    <>
      <h2>Cell {cellName(cell)}</h2>
      {cells[cell] ? (
        <p class="hint">This cell is given. Pick a blank to see its counts.</p>
      ) : (
        <ul class="list">
          {found.value?.[cell]?.map(({ digit, count: own }) => (
            <li key={digit}>
              <button
                class="bar"
                style={{ "--share": own?.share }}
                onClick={() => enter(digit, [cell])}
              >
                <b>{symbols[digit - 1]}</b> {own?.words ?? "not counted yet"}
              </button>
            </li>
          ))}
        </ul>
      )}
      <Progress job={finding} />
      <p class="hint">
        Each small digit occurs in some solution, and a stronger tint means more of them. Pick a
        cell to see its counts, and then a digit to make it a given.
      </p>
    </>
  );
}
