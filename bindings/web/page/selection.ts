/** The chosen cells, and the digits that are typed into them. */

import { batch, signal } from "@preact/signals";

import { typed } from "../lib/editing";
import { outline } from "./board/layout";
import { attempt, note } from "./messages";
import { change, puzzle, sheet, tab, type Sheet } from "./state";

/** In a large grid, two figures that are typed within this time make one number. */
const NUMBER_MS = 1200;

/** The cell that has the keyboard. */
export const cursor = signal(0);
/** In the order of their choosing. */
export const selection = signal<number[]>([]);

outline.subscribe(() =>
  batch(() => {
    cursor.value = 0;
    selection.value = [];
  }),
);

// Cells that were chosen for a rule are not meant for a digit, nor the other way round.
let wasAmongRules = false;
tab.subscribe((now) => {
  if (wasAmongRules !== (now === "Rules")) selection.value = [];
  wasAmongRules = now === "Rules";
});

export function focusBoard(): void {
  document
    .querySelector<HTMLElement>(`[data-cell="${cursor.value}"]`)
    ?.focus({ preventScroll: true });
}

/** 0 erases. */
export function enter(digit: number, cells = selection.value, amends = false): void {
  if (cells.length === 0) note.value = "Pick a cell first.";
  else void attempt(() => change((old) => typed(old, cells, digit), amends));
}

/** The last figure, while another could join it. */
let figure:
  { key: string; until: number; cells: number[]; before: Sheet; after: Sheet } | undefined;

/** Enters the digit that a key stands for, and tells whether there is one. */
export function type(key: string): boolean {
  const { symbols } = puzzle.value;
  const last = figure;
  figure = undefined;
  const goesOn =
    last?.after === sheet.value && last.cells === selection.value && performance.now() < last.until;
  const number = goesOn && /^\d$/.test(key) ? Number(last.key + key) : NaN;
  if (last && symbols[0] === "1" && number > 9 && number <= symbols.length) {
    enter(number, selection.value, last.before !== last.after);
    return true;
  }
  const digit = 1 + symbols.indexOf(symbols.includes(key) ? key : key.toUpperCase());
  if (digit === 0 && !["Backspace", "Delete", "0", "."].includes(key)) return false;
  const before = sheet.value;
  enter(digit);
  figure = {
    key,
    until: performance.now() + NUMBER_MS,
    cells: selection.value,
    before,
    after: sheet.value,
  };
  return true;
}
