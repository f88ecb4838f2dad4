/** The address holds the puzzle, and the browser tab's storage the rest, so a reload loses nothing. */

import { effect } from "@preact/signals";

import { parse, type Engine } from "../lib";
import { EXAMPLES } from "./examples";
import { fragment, link } from "./link";
import { history, open, puzzle, tab, type History, type Tab } from "./state";
import { order, type Order } from "./tabs/Generate";
import { place } from "./tabs/Solutions";
import { goal, kind, reach, speed } from "./tabs/player";

const KEY = "sudoku-chain 2";

interface Saved {
  history: History;
  tab: Tab;
  engine: Engine;
  speed: number;
  events: number;
  order: Order;
  place: { index: string; cells: number[] } | null;
}

async function follow(): Promise<void> {
  if (location.hash.startsWith("#p=") && location.hash !== fragment(puzzle.value))
    await open(location.hash);
}

/** Storage may be full or forbidden, which costs only the undo history. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(sessionStorage);
  } catch (fault) {
    console.warn(fault);
  }
}

export async function restore(): Promise<void> {
  history.value = { past: [], now: parse(EXAMPLES[0].text), future: [] };
  withStorage((storage) => {
    const saved = JSON.parse(storage.getItem(KEY) ?? "null") as Saved | null;
    if (!saved) return;
    [history.value, tab.value] = [saved.history, saved.tab];
    [kind.value, speed.value, order.value] = [saved.engine, saved.speed, saved.order];
    // A new puzzle or engine clears the goal, so it comes after them.
    goal.value = saved.events;
    place.value = saved.place && {
      index: BigInt(saved.place.index),
      cells: Uint8Array.from(saved.place.cells),
    };
  });
  await follow();

  addEventListener("hashchange", () => void follow());
  effect(() => window.history.replaceState(null, "", link(puzzle.value)));
  addEventListener("pagehide", () => {
    const shown = place.value && {
      index: String(place.value.index),
      cells: [...place.value.cells],
    };
    const saved: Saved = {
      history: history.value,
      tab: tab.value,
      engine: kind.value,
      speed: speed.value,
      events: reach(),
      order: order.value,
      place: shown,
    };
    withStorage((storage) => storage.setItem(KEY, JSON.stringify(saved)));
  });
}
