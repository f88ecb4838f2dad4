import type { JSX } from "preact";

import { tool } from "../rules/editor";
import { cursor, selection } from "../selection";
import { puzzle, tab } from "../state";
import { cellName, drawn, placeOf } from "./layout";

/** What a tab shows in a blank. */
export interface CellView {
  digit?: number;
  /** Words for a screen reader, which are its classes too. */
  kinds?: ("solved" | "changed" | "guessed" | "forced" | "active" | "reason" | "removed")[];
  candidates?: Candidate[];
}

export interface Candidate {
  digit: number;
  /** Its number of solutions, and their share of the cell's. */
  count?: { words: string; share: number };
}

export function Cell({
  cell,
  view,
  isFaulty,
}: {
  cell: number;
  view: CellView;
  isFaulty: boolean;
}): JSX.Element {
  const { symbols, cells, marks } = puzzle.value;
  const symbol = symbols[(cells[cell] || (view.digit ?? 0)) - 1];
  const parity = drawn.value.parities[cell];
  const own = parity || marks?.[cell]?.length === symbols.length ? [] : (marks?.[cell] ?? []);
  const small: Candidate[] = symbol ? [] : (view.candidates ?? own.map((digit) => ({ digit })));
  const kinds = [
    ...(cells[cell] ? ["given"] : []),
    ...(view.kinds ?? []),
    ...(isFaulty ? ["faulty"] : []),
  ];
  const content = symbol ?? ["blank", ...small.map(({ digit }) => symbols[digit - 1])].join(" ");
  const turn = selection.value.indexOf(cell);
  const showsTurn = turn >= 0 && tab.value === "Rules" && tool.value.placing === "line";
  const [row, column] = placeOf(cell);
  return (
    <div
      role="gridcell"
      data-cell={cell}
      data-turn={showsTurn ? turn + 1 : undefined}
      class={kinds.join(" ")}
      style={{ "--row": row, "--column": column }}
      aria-label={[cellName(cell), content, ...(parity ? [parity] : []), ...kinds].join(", ")}
      aria-selected={turn >= 0}
      tabIndex={cell === cursor.value ? 0 : -1}
    >
      {symbol}
      {small.length > 0 && (
        <span class="small" style={{ "--across": Math.max(2, Math.ceil(Math.sqrt(small.length))) }}>
          {small.map(({ digit, count }) => (
            <span
              key={digit}
              title={count?.words}
              data-digit={tab.value === "Candidates" ? digit : undefined}
              style={{ "--share": count?.share }}
            >
              {symbols[digit - 1]}
            </span>
          ))}
        </span>
      )}
    </div>
  );
}
