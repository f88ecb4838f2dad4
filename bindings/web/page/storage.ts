/** The address holds the puzzle, and the browser tab's storage the rest, so a reload loses nothing. */

import { effect } from "@preact/signals";

import { parse, type Engine } from "../lib";
import { EXAMPLES } from "./examples";
import { fragment, link } from "./link";
import { collection, open, type Collection } from "./opening";
import { TABS, checkShown, history, puzzle, tab, type History, type Tab } from "./state";
import { order, type Order } from "./tabs/Generate";
import { place } from "./tabs/Solutions";
import { ENGINES, goal, kind, reach, speed } from "./tabs/player";

const KEY = "sudoku-chain 3";
const FILE_KEY = `${KEY} file`;

/** Safari throws if the address changes 100 times in 10 s. */
const ADDRESS_MS = 200;

interface Saved {
  history: History;
  /** The end of the address, which may lag behind the puzzle. It is null while that holds a link that did not open. */
  hash: string | null;
  /** When it was saved, by `Date.now`. */
  time: number;
  tab: Tab;
  engine: Engine;
  speed: number;
  events: number;
  order: Order;
  place: { index: string; cells: number[] } | null;
}

let isAddressKept = false;

/** Storage may be full, forbidden or damaged, which costs only what it would have kept. */
function guarded(use: () => void): void {
  try {
    use();
  } catch (fault) {
    console.warn(fault);
  }
}

function stored<T>(key: string): T | null {
  return JSON.parse(sessionStorage.getItem(key) ?? "null") as T | null;
}

/** A reload takes the address that it began with, though the page lives on and may write later ones. */
function isAddressBehind(saved: Saved): boolean {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  // `performance.timeOrigin` can drift from `Date.now` while a computer sleeps.
  const began = Date.now() - performance.now();
  return visit?.type === "reload" && saved.hash !== null && saved.time >= began;
}

/** Tells whether the address holds nothing newer than what was saved. */
function load(): boolean {
  const saved = stored<Saved>(KEY);
  if (!saved) return false;
  const { past, now, future } = saved.history;
  [...past, now, ...future].forEach((own) => checkShown(own.puzzle));
  collection.value = stored<Collection>(FILE_KEY);
  history.value = saved.history;
  if (TABS.includes(saved.tab)) tab.value = saved.tab;
  if (saved.engine in ENGINES) kind.value = saved.engine;
  speed.value = saved.speed;
  order.value = { ...order.value, ...saved.order };
  // A new puzzle or engine clears the goal, so it comes after them.
  goal.value = saved.events;
  place.value = saved.place && {
    index: BigInt(saved.place.index),
    cells: Uint8Array.from(saved.place.cells),
  };
  return saved.hash === location.hash || isAddressBehind(saved);
}

function save(): void {
  const shown = place.value && { index: String(place.value.index), cells: [...place.value.cells] };
  const saved: Saved = {
    history: history.value,
    hash: isAddressKept ? location.hash : null,
    time: Date.now(),
    tab: tab.value,
    engine: kind.value,
    speed: speed.value,
    events: reach(),
    order: order.value,
    place: shown,
  };
  // What is left of an earlier save would bring back an earlier puzzle.
  guarded(() => [KEY, FILE_KEY].forEach((key) => sessionStorage.removeItem(key)));
  guarded(() => sessionStorage.setItem(KEY, JSON.stringify(saved)));
  guarded(() => sessionStorage.setItem(FILE_KEY, JSON.stringify(collection.value)));
}

/** Leaves the address alone to say what the puzzle is. */
export function forget(): void {
  removeEventListener("pagehide", save);
  guarded(() => sessionStorage.clear());
}

async function follow(): Promise<void> {
  if (location.hash.startsWith("#p=") && location.hash !== fragment(puzzle.value))
    await open(location.hash);
}

function keepAddress(): void {
  isAddressKept = true;
  let written = -Infinity;
  effect(() => {
    const address = link(puzzle.value);
    const write = (): void => {
      written = performance.now();
      guarded(() => window.history.replaceState(null, "", address));
    };
    const wait = written + ADDRESS_MS - performance.now();
    if (wait <= 0) return write();
    const timer = setTimeout(write, wait);
    return () => clearTimeout(timer);
  });
}

export async function restore(): Promise<void> {
  const now = { puzzle: parse(EXAMPLES[0].text), notes: [], isOwn: false };
  history.value = { past: [], now, future: [] };
  let isKnown = false;
  guarded(() => (isKnown = load()));
  const before = puzzle.value;
  if (!isKnown) await follow();

  addEventListener("hashchange", () => void follow());
  addEventListener("pagehide", save);
  // A link that did not open stays in the address until there is other work to keep there.
  if (
    isKnown ||
    !location.hash ||
    location.hash === fragment(puzzle.value) ||
    puzzle.value !== before
  )
    return keepAddress();
  const stop = puzzle.subscribe((later) => {
    if (later === before) return;
    stop();
    keepAddress();
  });
}
