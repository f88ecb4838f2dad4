/** The puzzle with its history, and the open tab. */

import { batch, computed, signal } from "@preact/signals";

import { empty, type Puzzle } from "../lib";
import { backdrop } from "../lib/editing";
import { attempt, error, note } from "./messages";
import "./module";

/** Larger grids would be illegible. */
const MAX_SIDE = 36;
const MAX_UNDO = 100;

export const TABS = [
  "Puzzle",
  "Rules",
  "Solutions",
  "Candidates",
  "Steps",
  "Chain",
  "Generate",
  "Share",
] as const;
export type Tab = (typeof TABS)[number];

/** A puzzle, with all that comes and goes with it under Undo. */
export interface Sheet {
  puzzle: Puzzle;
  /** What the reader assumed or passed over. */
  notes: string[];
  /** Whether the user brought or changed it, so that it is not replaced unasked. */
  isOwn: boolean;
  /** Which puzzle of which opened file it stems from. */
  origin?: { file: number; index: number };
}

export interface History {
  past: Sheet[];
  now: Sheet;
  future: Sheet[];
}

export const history = signal<History>({
  past: [],
  now: { puzzle: empty(), notes: [], isOwn: false },
  future: [],
});
export const sheet = computed(() => history.value.now);
export const puzzle = computed(() => sheet.value.puzzle);
export const tab = signal<Tab>("Puzzle");

/** It throws unless the page can show the puzzle, so that nothing in the history can fail later. */
export function checkShown(own: Puzzle): void {
  if (own.side > MAX_SIDE || own.cells.length > MAX_SIDE ** 2)
    throw new Error(`this page shows grids up to ${MAX_SIDE}×${MAX_SIDE}`);
  backdrop(own, false);
}

function travel(next: History): void {
  batch(() => {
    history.value = next;
    error.value = "";
    note.value = "";
  });
}

export function show(next: Tab): void {
  batch(() => {
    tab.value = next;
    error.value = "";
    note.value = "";
  });
}

/** One step of Undo, unless it `amends` the last. */
export function replace(now: Sheet, amends = false): void {
  checkShown(now.puzzle);
  const { past, now: old } = history.value;
  const same = (own: Sheet): string => JSON.stringify([own.puzzle, own.origin]);
  if (same(now) === same(old)) return travel(history.value);
  travel({ past: amends ? past : [...past, old].slice(-MAX_UNDO), now, future: [] });
}

/** It throws if the library refuses the change, and leaves the puzzle as it was. */
export function change(how: (old: Puzzle) => Puzzle, amends = false): void {
  replace({ ...sheet.value, puzzle: how(puzzle.value), isOwn: true }, amends);
}

/** As `change`, but a refusal is shown. */
export function edit(how: (old: Puzzle) => Puzzle): void {
  void attempt(() => change(how));
}

export function undo(): void {
  const { past, now, future } = history.value;
  const last = past.at(-1);
  if (last) travel({ past: past.slice(0, -1), now: last, future: [now, ...future] });
}

export function redo(): void {
  const { past, now, future } = history.value;
  const [next, ...later] = future;
  if (next) travel({ past: [...past, now], now: next, future: later });
}
