/** Where the cells lie, and what they are called. */

import { computed, signal } from "@preact/signals";

import { backdrop } from "../../lib/editing";
import { puzzle } from "../state";

/** A row and a column, or a step between two. A point between cells has fractions. */
export type Place = readonly [row: number, column: number];

const darkness = matchMedia("screen and (prefers-color-scheme: dark)");
const isDark = signal(darkness.matches);
darkness.addEventListener("change", () => (isDark.value = darkness.matches));

export const drawn = computed(() => backdrop(puzzle.value, isDark.value));

/** It changes only if the cells do. */
export const outline = computed(() => JSON.stringify(drawn.value.places));

/** The rows and columns of the main grid. */
export const size = computed((): Place => {
  const { shape, side } = puzzle.value;
  return [shape?.rows ?? side, shape?.columns ?? side];
});

const cells = computed(
  () =>
    new Map(
      drawn.value.places.flatMap((place, cell) => (place ? [[String(place), cell] as const] : [])),
    ),
);

export function placeOf(cell: number): Place {
  return drawn.value.places[cell] ?? [0, 0];
}

export function cellAt(place: Place): number | undefined {
  return cells.value.get(String(place));
}

export function moved([row, column]: Place, [down, across]: Place): Place {
  return [row + down, column + across];
}

export function stepBetween(from: number, to: number): Place {
  const [row, column] = placeOf(from);
  return moved(placeOf(to), [-row, -column]);
}

/** Whether two cells share an edge, or where `slanting` at least a corner. */
export function touch(a: number, b: number, slanting: boolean): boolean {
  const steps = stepBetween(a, b).map(Math.abs);
  return Math.max(...steps) === 1 && (slanting || steps.includes(0));
}

/** The cells after a place, up to the edge of the main grid. */
export function ray(from: Place, step: Place): number[] {
  const next = moved(from, step);
  const cell = next[0] < size.value[0] && next[1] < size.value[1] ? cellAt(next) : undefined;
  return cell === undefined ? [] : [cell, ...ray(next, step)];
}

export function cellName(cell: number): string {
  const [row, column] = placeOf(cell);
  return `r${row + 1}c${column + 1}`;
}
