/** The mouse and the finger on the board. A stroke is the cells that one press passes, in order. */

import { beginStroke, endStroke, pointNear, showStroke } from "../rules/editor";
import { cursor, enter, selection } from "../selection";
import { tab } from "../state";
import { cellAt, drawn, type Place } from "./layout";

/** Only the middle of a cell counts, so that a stroke can cut a corner. */
const REACH = 0.42;
/** In cells. A quick stroke is followed in steps of this length. */
const STRIDE = 0.1;

let stroke: { cells: number[]; last: Place; before: number[] } | null = null;

function pointOf({ currentTarget, clientX, clientY }: PointerEvent): Place {
  const board = (currentTarget as Element).closest(".board")?.getBoundingClientRect();
  const { x = 0, y = 0, width = 1 } = board ?? {};
  const { margin, pitch } = drawn.value;
  return [((clientY - y) / width - margin) / pitch, ((clientX - x) / width - margin) / pitch];
}

function cellUnder([row, column]: Place): number | undefined {
  return cellAt([Math.floor(row), Math.floor(column)]);
}

export function onPointerDown(event: PointerEvent): void {
  const point = pointOf(event);
  const cell = cellUnder(point);
  if (cell === undefined || event.button !== 0 || !event.isPrimary) return;
  const wasSelected = selection.value.includes(cell);
  cursor.value = cell;
  if (tab.value === "Rules") {
    if (pointNear(point)) return;
    beginStroke(cell);
  }
  const digit = event.target instanceof HTMLElement ? event.target.dataset.digit : undefined;
  // The first click in a cell only picks it, so that its counts can be seen.
  if (digit && wasSelected) return enter(Number(digit), [cell]);
  const adds = event.shiftKey || event.ctrlKey || event.metaKey;
  if (adds && wasSelected && tab.value !== "Rules") {
    selection.value = selection.value.filter((other) => other !== cell);
    return;
  }
  stroke = { cells: [cell], last: point, before: adds ? selection.value : [] };
  if (event.pointerType !== "touch")
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
  show();
}

export function onPointerMove(event: PointerEvent): void {
  // Elsewhere than among the rules, a finger scrolls.
  if (!stroke || (event.pointerType === "touch" && tab.value !== "Rules")) return;
  const [fromRow, fromColumn] = stroke.last;
  const [row, column] = (stroke.last = pointOf(event));
  const strides = Math.ceil(Math.hypot(row - fromRow, column - fromColumn) / STRIDE);
  const before = String(stroke.cells);
  for (let taken = 1; taken <= strides; taken++) {
    const share = taken / strides;
    pass(stroke.cells, [
      fromRow + share * (row - fromRow),
      fromColumn + share * (column - fromColumn),
    ]);
  }
  if (String(stroke.cells) !== before) show();
}

/** Going back to the cell before takes the last one out. */
function pass(cells: number[], point: Place): void {
  const cell = cellUnder(point);
  if (cell === undefined || Math.hypot((point[0] % 1) - 0.5, (point[1] % 1) - 0.5) > REACH) return;
  if (cell === cells.at(-2)) cells.pop();
  else if (!cells.includes(cell)) cells.push(cell);
}

function show(): void {
  if (!stroke) return;
  cursor.value = stroke.cells.at(-1) ?? cursor.value;
  if (tab.value === "Rules") showStroke(stroke.cells);
  else selection.value = [...new Set([...stroke.before, ...stroke.cells])];
}

export function onPointerUp(): void {
  if (stroke && tab.value === "Rules") endStroke(stroke.cells);
  stroke = null;
}
