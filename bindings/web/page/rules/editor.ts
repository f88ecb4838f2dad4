/**
 * The rule in hand: a tool, the selected cells and a number. It is a new rule, or stands for a chosen one of the
 * puzzle's. Every gesture changes those three, and `apply` writes them into the puzzle as one step of Undo.
 */

import { batch, computed, signal } from "@preact/signals";

import type { Rule } from "../../lib";
import { changed, withParity, type Parity } from "../../lib/editing";
import {
  cellAt,
  cellName,
  drawn,
  moved,
  placeOf,
  ray,
  stepBetween,
  touch,
  type Place,
} from "../board/layout";
import { attempt, note } from "../messages";
import { cursor, selection } from "../selection";
import { change, edit, puzzle, tab } from "../state";
import {
  ALL_TOOLS,
  FIRST,
  PICK,
  headOf,
  isFreehand,
  isSwitch,
  startsWith,
  toolOf,
  type Tool,
} from "./tools";

/** In cells. A press further from an edge picks the cell. */
const EDGE_REACH = 0.25;

export const tool = signal(FIRST);
/** The text of the number's field. */
export const number = signal("");
/** Why the rule in hand cannot stand as it is. */
export const refusal = signal("");

const chosenText = signal<string | null>(null);
export const chosen = computed(() =>
  puzzle.value.rules.find(({ text }) => text === chosenText.value),
);

/** The rule that was written last. A number that is typed just after it is meant for it. */
let latest: string | undefined;
/** The cells in hand when a stroke began. */
let beforeStroke: number[] = [];
let isWriting = false;

// After Undo or Redo, the cells in hand may be those of a rule that is gone.
puzzle.subscribe(() => {
  if (!isWriting && chosenText.peek() !== null) leave();
});
tab.subscribe(() => {
  if (chosenText.peek() !== null) leave();
});

function usualNumber(): string {
  return String(tool.peek().number?.usual?.(puzzle.peek().symbols.length) ?? "");
}

/** Puts down whatever is in hand. */
export function leave(): void {
  batch(() => {
    chosenText.value = null;
    selection.value = [];
    refusal.value = "";
    number.value = usualNumber();
  });
}

function numberOf(rule: Rule): string {
  const own = toolOf(rule);
  const words = headOf(rule).slice(own.name.length).trim();
  return words === own.number?.none ? "" : words;
}

/** Writes the rule in hand if a number was typed for it, since the user now turns to something else. */
export function settle(goesOn = false): void {
  const before = chosen.value ? numberOf(chosen.value) : usualNumber();
  const isTyped = inHand.value.number && number.value.trim() !== before;
  if (isTyped && selection.value.length > 0 && tab.value === "Rules") apply(goesOn);
}

/** Cells that were picked one by one for a new rule stay in hand. */
export function take(next: Tool): void {
  const isKept = !chosen.value && isFreehand(tool.value) && isFreehand(next);
  if (!isKept) settle();
  const cells = isKept ? selection.value : [];
  tool.value = next;
  latest = undefined;
  leave();
  selection.value = cells;
}

export function choose(rule: Rule): void {
  const own = toolOf(rule);
  batch(() => {
    if (tool.value !== PICK || own === PICK) tool.value = own;
    chosenText.value = rule.text;
    selection.value = isSwitch(rule) ? [] : [...rule.cells];
    refusal.value = "";
    number.value = numberOf(rule);
  });
}

/** The tool of the rule in hand. */
export const inHand = computed(() => (chosen.value ? toolOf(chosen.value) : tool.value));

/** The words of the rule in hand, with this for its number. */
export function wordsWith(text: string): string {
  const { name, number: field } = inHand.value;
  const head =
    chosen.value && !field ? headOf(chosen.value) : `${name} ${text.trim() || (field?.none ?? "")}`;
  return [head.trim(), ...selection.value.map(cellName)].join(" ");
}

function isOfTool(rule: Rule): boolean {
  return tool.value === PICK ? !isSwitch(rule) : toolOf(rule) === tool.value;
}

function areSame(a: readonly number[], b: readonly number[]): boolean {
  return a.length === b.length && a.every((cell) => b.includes(cell));
}

/** Writes some words in place of the chosen rule. It throws if the library refuses them. */
export function write(words: string, displaced: string[] = [], further: string[] = []): void {
  const old = [...(chosen.value ? [chosen.value.text] : []), ...displaced];
  // Up to 9, setters write a quadruple's digits without gaps.
  const isQuad = words.trim().startsWith("quad") && puzzle.value.symbols.length <= 9;
  const spelt = isQuad ? words.replace(/\b\d+\b/g, (figures) => [...figures].join(" ")) : words;
  isWriting = true;
  try {
    change((own) => changed(own, old, [...further, spelt]));
  } finally {
    isWriting = false;
  }
  latest = puzzle.value.rules.at(-1)?.text;
}

/** The other rules that cannot stay if the rule in hand takes these cells. */
function displacedFrom(cells: number[]): Rule[] {
  const { placing } = inHand.value;
  const isDisplaced = (rule: Rule): boolean =>
    placing === "region"
      ? startsWith(rule, "region") && rule.cells.some((cell) => cells.includes(cell))
      : placing === "edge" && toolOf(rule).placing === "edge" && areSame(rule.cells, cells);
  return puzzle.value.rules.filter((rule) => rule !== chosen.value && isDisplaced(rule));
}

/** Writes the rule in hand. One that was chosen stays in hand if the user `goesOn` with it. */
export function apply(goesOn = false): void {
  const { placing, number: field } = inHand.value;
  const cells = selection.value;
  if (placing === "cell") return toggleParity(cells);
  if (field && !field.none && !number.value.trim()) {
    refusal.value = `It needs its ${field.label.toLowerCase()}.`;
    return;
  }
  const displaced = displacedFrom(cells).map(({ text }) => text);
  try {
    write(wordsWith(number.value), displaced, placing === "region" ? ["latin"] : []);
  } catch (fault) {
    refusal.value = fault instanceof Error ? fault.message : String(fault);
    return;
  }
  const written = puzzle.value.rules.at(-1);
  if (goesOn && written) choose(written);
  else leave();
}

export function remove({ text }: Rule): void {
  edit((own) => changed(own, [text], []));
}

function toggleParity(cells: number[]): void {
  const parity = tool.value.name as Parity;
  const isSet = cells.every((cell) => drawn.value.parities[cell] === parity);
  edit((own) => withParity(own, cells, isSet ? null : parity));
  leave();
}

/** Moves the chosen rule, if there is room. */
export function shift(step: Place): void {
  const cells = selection.value.flatMap((cell) => cellAt(moved(placeOf(cell), step)) ?? []);
  if (cells.length < selection.value.length) {
    note.value = "It would leave the grid.";
    return;
  }
  if (displacedFrom(cells).length > 0) {
    note.value = "Another rule is in the way.";
    return;
  }
  selection.value = cells;
  apply(true);
}

/** Takes the framed cell out of the rule in hand. */
export function dropCell(): void {
  selection.value = selection.value.filter((cell) => cell !== cursor.value);
  if (chosen.value) apply(true);
}

/** Takes these cells in hand, as the rule that is there already or as a new one. */
export function pointAt(cells: number[]): void {
  const { placing, name } = tool.value;
  const isOrdered = placing === "outside" && name !== "sandwich";
  const isThere = (rule: Rule): boolean =>
    isOfTool(rule) && areSame(rule.cells, cells) && (!isOrdered || rule.cells[0] === cells[0]);
  const there = puzzle.value.rules.find(isThere);
  if (there && placing === "edge") {
    remove(there);
    return leave();
  }
  leave();
  if (there) choose(there);
  selection.value = cells;
  if (placing === "edge") apply();
}

/** Takes a press at this point, if the tool's signs stand between cells. */
export function pointNear([row, column]: Place): boolean {
  const { placing } = tool.value;
  const line: Place = [Math.round(row), Math.round(column)];
  const isAcross = Math.abs(column - line[1]) < Math.abs(row - line[0]);
  const start: Place = isAcross ? [Math.floor(row), line[1]] : [line[0], Math.floor(column)];
  const ofEdge: Place[] = [moved(start, isAcross ? [0, -1] : [-1, 0]), start];
  const ofCorner = (
    [
      [-1, -1],
      [-1, 0],
      [0, -1],
      [0, 0],
    ] as const
  ).map((step) => moved(line, step));
  if (placing !== "edge" && placing !== "corner") return false;
  const distance = Math.min(Math.abs(row - line[0]), Math.abs(column - line[1]));
  if (placing === "edge" && distance > EDGE_REACH) return false;
  settle();
  const places = placing === "edge" ? ofEdge : ofCorner;
  const cells = places.flatMap((place) => cellAt(place) ?? []);
  if (cells.length === places.length) pointAt(cells);
  return true;
}

export function beginStroke(cell: number): void {
  settle(selection.value.includes(cell));
  beforeStroke = selection.value;
  // A stroke that starts away from the rule in hand is about another.
  if (chosen.value && !beforeStroke.includes(cell) && !extended([cell])) beforeStroke = [];
}

/** The cells in hand with a stroke's, if that goes on from them. A line grows only at its ends. */
function extended(stroke: number[]): number[] | undefined {
  const { placing, name } = inHand.value;
  const start = stroke[0] ?? 0;
  const added = stroke.filter((cell) => !beforeStroke.includes(cell));
  const isNear = (cell?: number): boolean =>
    cell === start || (cell !== undefined && touch(cell, start, true));
  if (placing === "area" || placing === "region") {
    const isJoined =
      !chosen.value || beforeStroke.some((cell) => cell === start || touch(cell, start, false));
    return isJoined ? [...beforeStroke, ...added] : undefined;
  }
  if (placing !== "line" && placing !== "pick" && chosen.value) return undefined;
  // Going back along a line shortens it.
  if (stroke.length > 1 && stroke.every((cell, taken) => cell === beforeStroke.at(-1 - taken)))
    return beforeStroke.slice(0, 1 - stroke.length);
  // A bulb or a circle may serve several lines.
  if (start === beforeStroke[0] && chosen.value)
    return ["thermo", "arrow"].includes(name) ? undefined : [...added.reverse(), ...beforeStroke];
  if (isNear(beforeStroke.at(-1)) || (!chosen.value && stroke.length === 1))
    return [...beforeStroke, ...added];
  return isNear(beforeStroke[0]) && chosen.value
    ? [...added.reverse(), ...beforeStroke]
    : undefined;
}

export function showStroke(stroke: number[]): void {
  if (stroke.length > 1)
    selection.value = (beforeStroke.length > 0 && extended(stroke)) || [...stroke];
  else selection.value = beforeStroke;
}

export function endStroke(stroke: number[]): void {
  const [start, second] = stroke;
  if (start === undefined) return;
  if (second === undefined) return endTap(start);
  const { placing } = tool.value;
  const grown = beforeStroke.length > 0 ? extended(stroke) : undefined;
  if (chosen.value && grown) return setCells(grown);
  if (placing === "outside" || placing === "slant") {
    const step = stepBetween(start, second);
    const behind = ray(placeOf(start), [-step[0], -step[1]]);
    return pointAt([...behind.reverse(), start, ...ray(placeOf(start), step)]);
  }
  if (chosen.value) leave();
  if (placing === "pick") return leave();
  setCells(grown ?? stroke);
  if (!chosen.value && (placing === "line" || placing === "cell")) apply();
}

/** A press on one cell, or the space bar. */
export function tap(cell: number): void {
  beginStroke(cell);
  endTap(cell);
}

function endTap(cell: number): void {
  const { placing } = tool.value;
  const there = puzzle.value.rules.filter((rule) => isOfTool(rule) && rule.cells.includes(cell));
  if (placing === "cell") return toggleParity([cell]);
  if (placing === "outside" || placing === "slant") {
    if (there[0]) return choose(there[0]);
    note.value = "Tap a place around the grid, or drag along the line.";
    return;
  }
  const isBegun = !chosen.value && beforeStroke.length > 0;
  if (isBegun && beforeStroke.includes(cell))
    return setCells(beforeStroke.filter((other) => other !== cell));
  const next = there[(there.findIndex((rule) => rule === chosen.value) + 1) % there.length];
  if (next && !isBegun && placing !== "edge") return choose(next);
  if (chosen.value && beforeStroke.length === 0) leave();
  if (placing !== "pick" || chosen.value) setCells(extended([cell]) ?? [cell]);
}

/** A chosen rule takes them at once. A new one waits, unless they are all that it needs. */
function setCells(cells: number[]): void {
  const { placing } = tool.value;
  refusal.value = "";
  selection.value = cells;
  if (chosen.value) return apply(true);
  const there = puzzle.value.rules.find((rule) => isOfTool(rule) && areSame(rule.cells, cells));
  if (there && placing === "area") choose(there);
  else if (placing === "region" && cells.length === puzzle.value.symbols.length) apply();
  else if (placing === "edge" && cells.length === 2) pointAt(cells);
}

/** Takes a key, if it is meant for the rule in hand. Among the rules, no digit becomes a given. */
export function onRuleKey(key: string, isOnBoard: boolean): boolean {
  const rule = chosen.value;
  if (key === "Enter" && isOnBoard) {
    if (selection.value.length > 0) apply();
  } else if (key === "Delete" || key === "Backspace") {
    if (rule) remove(rule);
    else leave();
  } else if (/^\d$/.test(key)) {
    void attempt(() => beginNumber(key));
  } else {
    return false;
  }
  return true;
}

function beginNumber(figure: string): void {
  const last = puzzle.value.rules.find(({ text }) => text === latest);
  if (selection.value.length === 0 && last && toolOf(last).number) choose(last);
  if (selection.value.length === 0 || !inHand.value.number) {
    note.value = "Digits are typed in the Puzzle tab.";
    return;
  }
  // The next key may come before the page is drawn again.
  const field = document.querySelector<HTMLInputElement>('input[name="number"]');
  number.value = figure;
  if (field) field.value = figure;
  field?.focus({ preventScroll: true });
}

export function toolNamed(label: string): Tool {
  return ALL_TOOLS.find((own) => own.label === label) ?? FIRST;
}
