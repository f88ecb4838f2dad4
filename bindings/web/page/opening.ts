/** Taking another puzzle: a text, a file of several, a link, or one that the page offers. */

import { signal } from "@preact/signals";
import type { Remote } from "comlink";

import type { Puzzle } from "../lib";
import type { Item } from "../lib/puzzle";
import { Job } from "./job";
import { linked } from "./link";
import { grouped } from "./messages";
import { checkShown, puzzle, replace, sheet, type Sheet } from "./state";
import type { Engine } from "./worker";

const MAX_PUZZLES = 1000;

/** The puzzles of the latest file that had several, with any changes to them. */
export interface Collection {
  file: number;
  items: Item[];
  /** The one that was asked for last. The board cannot show one that is faulty. */
  index: number;
}

export const collection = signal<Collection | null>(null);
/** What waits for the user's leave to replace their draft. */
export const pending = signal<(() => void) | null>(null);
export const reading = new Job();

sheet.subscribe(({ origin, puzzle: now }) => {
  reading.stop();
  pending.value = null;
  const open = collection.peek();
  if (!origin || origin.file !== open?.file) return;
  const items = open.items.map((item, index) =>
    index === origin.index ? { ...item, puzzle: now } : item,
  );
  collection.value = { ...open, items, index: origin.index };
});

/** On a phone, the board may have scrolled away. */
export function begin(next: Sheet): void {
  replace(next);
  scrollTo(0, 0);
}

/** Takes a puzzle of the page's own. */
export function offer(next: Puzzle): void {
  begin({ puzzle: next, notes: [], isOwn: false });
}

/** Runs what would replace the puzzle, but asks first if that is the user's own variant. */
export function unlessDraft(replacing: () => void): void {
  const { rules, marks } = puzzle.value;
  if (sheet.value.isOwn && (rules.length > 0 || marks)) pending.value = replacing;
  else replacing();
}

export function turnTo(index: number): void {
  const open = collection.value;
  const item = open?.items[index];
  if (!open || !item) return;
  collection.value = { ...open, index };
  if ("fault" in item) return;
  begin({
    puzzle: item.puzzle,
    notes: item.notes,
    isOwn: true,
    origin: { file: open.file, index },
  });
}

/** Opens a text, a file, or a link to this page. It never fails, but shows why nothing was opened. */
export function open(source: string | File): Promise<void> {
  return reading.run(async (engine) => {
    try {
      take((await itemsOf(source, engine)).map(shown));
    } catch (fault) {
      if (!(fault instanceof Error) || fault.name === "RuntimeError") throw fault;
      throw new Error(`That could not be opened: ${fault.message}`, { cause: fault });
    }
  });
}

function shown(item: Item): Item {
  try {
    if ("puzzle" in item && item.puzzle.side > 9) checkShown(item.puzzle);
    return item;
  } catch (fault) {
    return { fault: fault instanceof Error ? fault.message : String(fault) };
  }
}

function take(items: Item[]): void {
  const index = items.findIndex((item) => "puzzle" in item);
  const first = items[Math.max(index, 0)] ?? { fault: "found no puzzle" };
  if ("fault" in first) throw new Error(first.fault);
  if (items.length === 1) return begin({ puzzle: first.puzzle, notes: first.notes, isOwn: true });
  if (items.length > MAX_PUZZLES)
    items[MAX_PUZZLES] = {
      fault: `the page opens only the first ${grouped(MAX_PUZZLES)} of a file`,
    };
  collection.value = { file: Date.now(), items, index };
  turnTo(index);
}

async function itemsOf(source: string | File, engine: Remote<Engine>): Promise<Item[]> {
  const limit = MAX_PUZZLES + 1;
  if (source instanceof File) {
    const bytes = new Uint8Array(await source.arrayBuffer());
    return engine.readEach(bytes, { fileName: source.name, limit }, true);
  }
  const own = linked(source);
  if (!own) return engine.readEach(source, { limit }, true);
  // The page writes a line in the standard symbols, whichever it shows.
  const line = await engine.fromLine(own.text, own.symbols);
  if (line) return [{ puzzle: line, line: 1, notes: [] }];
  return engine.readEach(own.text, { symbols: own.symbols, limit }, true);
}
