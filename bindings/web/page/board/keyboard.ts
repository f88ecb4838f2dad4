/** The keys for the board. Digits reach it from anywhere but a field. */

import { leave, onRuleKey, tap } from "../rules/editor";
import { cursor, focusBoard, selection, type } from "../selection";
import { tab } from "../state";
import { cellAt, drawn, moved, placeOf, type Place } from "./layout";

const STEPS: Record<string, Place> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};
const LEAPS: Record<string, Place> = { Home: [0, -1], End: [0, 1] };

/** The cells that lie that way, past any holes and gaps. */
function ahead(step: Place): number[] {
  const reach = Math.max(...drawn.value.places.flatMap((place) => place ?? []));
  const places = Array.from({ length: reach }, (_, taken) =>
    moved(placeOf(cursor.value), [step[0] * (taken + 1), step[1] * (taken + 1)]),
  );
  return places.flatMap((place) => cellAt(place) ?? []);
}

function goTo(cell: number, adds: boolean): void {
  if (adds) selection.value = [...new Set([...selection.value, cursor.value, cell])];
  else if (tab.value !== "Rules") selection.value = [cell];
  cursor.value = cell;
  focusBoard();
}

export function onKey(event: KeyboardEvent): void {
  const { key, target, altKey, shiftKey } = event;
  const isOnBoard = target instanceof Element && target.matches("[role=gridcell]");
  const isOnTabs = target instanceof Element && target.matches("[role=tab]");
  const step = isOnTabs ? undefined : STEPS[key];
  const leap = isOnBoard ? LEAPS[key] : undefined;
  if (altKey) return;
  // A cell that has the keyboard's frame takes a digit, even if none was picked.
  if (
    isOnBoard &&
    tab.value !== "Rules" &&
    selection.value.length === 0 &&
    key.length === 1 &&
    key !== " "
  )
    selection.value = [cursor.value];

  if (step && (isOnBoard || selection.value.length > 0))
    goTo(ahead(step)[0] ?? cursor.value, shiftKey);
  else if (leap) goTo(ahead(leap).at(-1) ?? cursor.value, shiftKey);
  else if (key === "Escape") leave();
  else if (key === " " && isOnBoard) toggle(cursor.value);
  else if (!(tab.value === "Rules" ? onRuleKey(key, isOnBoard) : type(key))) return;
  event.preventDefault();
}

function toggle(cell: number): void {
  if (tab.value === "Rules") return tap(cell);
  const others = selection.value.filter((other) => other !== cell);
  selection.value = others.length < selection.value.length ? others : [...others, cell];
}
