/** The places around the grid where a clue can stand. */

import type { JSX } from "preact";

import { selection } from "../selection";
import { cellName, ray, size, type Place } from "./layout";

const STRAIGHT: Place[] = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];
const SLANTING: Place[] = [
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
];

export function Rim({
  isSlanting,
  onPoint,
}: {
  isSlanting: boolean;
  onPoint: (cells: number[]) => void;
}): JSX.Element {
  const [rows, columns] = size.value;
  const around = (count: number): number[] =>
    Array.from({ length: count + 2 }, (_, line) => line - 1);
  const all = around(rows).flatMap((row) => around(columns).map((column): Place => [row, column]));
  const outside = all.filter(
    ([row, column]) => row < 0 || column < 0 || row === rows || column === columns,
  );
  const button = (place: Place): JSX.Element[] => {
    const lines = (isSlanting ? SLANTING : STRAIGHT)
      .map((step) => ray(place, step))
      .filter((cells) => cells.length > 1);
    const now = lines.findIndex((cells) => String(cells) === String(selection.value));
    // A place may look along two slanting lines, and a second press takes the other.
    const next = lines[(now + 1) % lines.length];
    if (!next) return [];
    return [
      <button
        key={String(place)}
        style={{ "--row": place[0], "--column": place[1] }}
        aria-label={`Clue for ${cellName(next[0] ?? 0)} to ${cellName(next.at(-1) ?? 0)}`}
        aria-pressed={now >= 0}
        onClick={() => onPoint(next)}
      />,
    ];
  };
  return <div class="rim">{outside.flatMap(button)}</div>;
}
