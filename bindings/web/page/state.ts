/** The puzzle with its history, the selection and the open tab. */

import { batch, computed, signal } from "@preact/signals";
import type { Remote } from "comlink";

import { empty, withDigit, type Entry, type Puzzle } from "../lib";
import { Job } from "./job";
import { linked } from "./link";
import { attempt, error, note } from "./messages";
import type { Engine } from "./worker";

/** Larger grids would be illegible. */
const MAX_SIDE = 36;
const MAX_UNDO = 100;

export const TABS = ["Puzzle", "Solutions", "Candidates", "Rules", "Chain", "Generate"] as const;
export type Tab = (typeof TABS)[number];

export interface History {
  past: Puzzle[];
  now: Puzzle;
  future: Puzzle[];
}

export const history = signal<History>({ past: [], now: empty(), future: [] });
export const puzzle = computed(() => history.value.now);
export const tab = signal<Tab>("Puzzle");

/** The cell that has the keyboard, and the chosen cells in the order of their choosing. */
export const cursor = signal(0);
export const selection = signal<number[]>([]);

/** What the reader assumed or passed over. It holds until another puzzle is begun. */
export const assumptions = signal<string[]>([]);

export const reading = new Job();

function travel(next: History): void {
  batch(() => {
    if (next.now.side !== puzzle.value.side) [cursor.value, selection.value] = [0, []];
    [history.value, error.value, note.value] = [next, "", ""];
  });
}

export function show(next: Tab): void {
  // A lone cell was only the last one typed in, and is not meant for a rule.
  if (next === "Rules" && selection.value.length === 1) selection.value = [];
  [tab.value, error.value] = [next, ""];
}

export function replace(now: Puzzle): void {
  if (now.side > MAX_SIDE)
    throw new Error(`this page shows sides up to ${MAX_SIDE}, not ${now.side}`);
  if (now.shape) throw new Error("this page shows only squares with the digits from 1 to their side");
  reading.stop();
  const { past, now: old } = history.value;
  if (JSON.stringify(now) === JSON.stringify(old)) return travel(history.value);
  travel({ past: [...past, old].slice(-MAX_UNDO), now, future: [] });
}

/** A change that the library refuses leaves the puzzle as it was. */
export function edit(change: (old: Puzzle) => Puzzle): void {
  void attempt(() => replace(change(puzzle.value)));
}

export function enter(digit: number, cells = selection.value): void {
  edit((old) => withDigit(old, cells.length > 0 ? cells : [cursor.value], digit));
}

/** For a control that its own action removes. */
export function focusBoard(): void {
  document
    .querySelector<HTMLElement>(`[data-cell="${cursor.value}"]`)
    ?.focus({ preventScroll: true });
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

/** Takes another puzzle altogether. On a phone, the board may have scrolled away. */
export function begin(now: Puzzle, said: string[] = []): void {
  replace(now);
  assumptions.value = said;
  document.querySelector(".board")?.scrollIntoView({ block: "nearest" });
}

/** Opens the first puzzle of a text, a file, or a link to this page. */
export function open(source: string | File): Promise<void> {
  return new Promise((done) => {
    reading.run(async (engine) => {
      try {
        const [first, second] = (await entriesOf(source, engine)) as [Entry, Entry?];
        const notes = second
          ? [...first.notes, "only the first of its puzzles was opened"]
          : first.notes;
        begin(first.puzzle, notes);
      } catch (fault) {
        if (!(fault instanceof Error) || fault.name === "RuntimeError") throw fault;
        throw new Error(`That could not be opened: ${fault.message}`, { cause: fault });
      } finally {
        setTimeout(done);
      }
    });
  });
}

async function entriesOf(source: string | File, engine: Remote<Engine>): Promise<Entry[]> {
  const limit = 2;
  if (source instanceof File) {
    const bytes = new Uint8Array(await source.arrayBuffer());
    return engine.read(bytes, { fileName: source.name, limit });
  }
  const own = linked(source);
  if (!own) return engine.read(source, { limit });
  // The page writes a line in the standard symbols, whichever it shows.
  const puzzle = await engine.fromLine(own.text, own.symbols);
  if (puzzle) return [{ puzzle, line: 1, notes: [] }];
  return engine.read(own.text, { symbols: own.symbols, limit });
}
