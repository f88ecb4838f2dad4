/** The library's picture of the grid and its rules, under a grid of cells that hold the digits. */

import type { JSX } from "preact";

import { verdict } from "../counting";
import { pointAt, settle, tool } from "../rules/editor";
import { puzzle, tab } from "../state";
import { Cell, type CellView } from "./Cell";
import { Rim } from "./Rim";
import { drawn, size } from "./layout";
import { onPointerDown, onPointerMove, onPointerUp } from "./pointer";

export function picture(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

function pointOutside(cells: number[]): void {
  settle();
  pointAt(cells);
}

export function Board({ views }: { views?: CellView[] }): JSX.Element {
  const { rules } = puzzle.value;
  const { svg, margin, pitch, places } = drawn.value;
  const [rowCount, columnCount] = size.value;
  const faultyRules = rules.filter(({ text }) => verdict.value?.contradictingRules.includes(text));
  const faulty = new Set([
    ...(verdict.value?.contradiction ?? []),
    ...faultyRules.flatMap(({ cells }) => cells),
  ]);
  const isEditing = tab.value === "Rules";
  const hasRim = isEditing && ["outside", "slant"].includes(tool.value.placing);
  // A picture has room around its grid only once it has a clue there.
  const room = hasRim ? Math.max(0, pitch - margin) : 0;

  const rows = new Map<number, number[]>();
  places.forEach(
    (place, cell) => place && rows.set(place[0], [...(rows.get(place[0]) ?? []), cell]),
  );
  const hasTotals = rules.some(({ text }) => text.startsWith("cage "));
  // Layers lie below the grid.
  const tallness = 2 * margin + pitch * (Math.max(...rows.keys()) + 1);
  return (
    <div class="frame" style={{ "--room": room / (1 + 2 * room), "--tallness": tallness }}>
      <div
        class={hasTotals ? "board caged" : "board"}
        style={{ "--margin": margin, "--share-of-cell": pitch }}
      >
        <img src={picture(svg)} alt="" draggable={false} />
        <div
          role="grid"
          class={isEditing ? "editing" : ""}
          aria-label={`${rowCount} by ${columnCount} Sudoku`}
          aria-multiselectable
          onPointerDown={onPointerDown}
          onPointerMove={onPointerMove}
          onPointerUp={onPointerUp}
          onPointerCancel={onPointerUp}
        >
          {[...rows].map(([row, cells]) => (
            <div role="row" key={row}>
              {cells.map((cell) => (
                <Cell
                  key={cell}
                  cell={cell}
                  view={views?.[cell] ?? {}}
                  isFaulty={faulty.has(cell)}
                />
              ))}
            </div>
          ))}
        </div>
        {hasRim && <Rim isSlanting={tool.value.placing === "slant"} onPoint={pointOutside} />}
      </div>
    </div>
  );
}
