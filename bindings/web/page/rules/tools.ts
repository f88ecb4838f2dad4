/** The rules that the page offers, by setters' names. Any other can be typed. */

import type { Rule } from "../../lib";
import { touch } from "../board/layout";

/** How a rule is put on the board. */
export type Placing =
  "pick" | "area" | "region" | "line" | "edge" | "corner" | "outside" | "slant" | "cell";

export interface Tool {
  label: string;
  /** The first words of its rules, or the parity that it gives. */
  name: string;
  placing: Placing;
  meaning: string;
  /** What stands between its name and its cells. */
  number?: {
    label: string;
    /** For a grid with so many digits. Without it, the setter must choose. */
    usual?: (digits: number) => number;
    /** What an empty field stands for, if it may be empty. */
    none?: string;
  };
}

const TOTAL = { label: "Total" };

export const PICK: Tool = {
  label: "Pick a rule",
  name: "",
  placing: "pick",
  meaning: "Any rule can be moved, made longer, retyped or removed.",
};

const CAGE: Tool = {
  label: "Killer cage",
  name: "cage",
  placing: "area",
  meaning: "The digits in a cage differ, and add up to its total, if it has one.",
  number: { label: "Total", none: "0" },
};

export const FIRST = CAGE;

export const TOOLS: Record<string, Tool[]> = {
  Areas: [
    CAGE,
    {
      label: "Jigsaw region",
      name: "region",
      placing: "region",
      meaning: "Regions take the place of the boxes, and each holds every digit.",
    },
    {
      label: "Extra region",
      name: "distinct",
      placing: "area",
      meaning: "The shaded cells all differ.",
    },
  ],
  Lines: [
    {
      label: "Thermometer",
      name: "thermo",
      placing: "line",
      meaning: "The digits rise from the bulb, where the line starts.",
    },
    {
      label: "Arrow",
      name: "arrow",
      placing: "line",
      meaning: "The circle, where the line starts, is the sum of the rest.",
    },
    {
      label: "Renban",
      name: "renban",
      placing: "line",
      meaning: "The line holds consecutive digits, in any order.",
    },
    {
      label: "German whisper",
      name: "whisper",
      placing: "line",
      meaning: "Neighbours on the line differ by at least so much.",
      number: { label: "Difference", usual: (digits) => Math.ceil(digits / 2) },
    },
    {
      label: "Palindrome",
      name: "palindrome",
      placing: "line",
      meaning: "The line reads the same from either end.",
    },
    {
      label: "Between line",
      name: "between",
      placing: "line",
      meaning: "The line’s digits lie strictly between those at its ends.",
    },
    {
      label: "Region sum line",
      name: "region-sum",
      placing: "line",
      meaning: "The line has the same total in each box.",
    },
    {
      label: "Zipper",
      name: "zipper",
      placing: "line",
      meaning: "Digits equally far from the middle make one total.",
    },
    {
      label: "Modular line",
      name: "modular",
      placing: "line",
      meaning: "Any so many digits in a row leave different remainders by that number.",
      number: { label: "Modulus", usual: (digits) => (digits % 3 === 0 ? 3 : 2) },
    },
  ],
  "Between cells": [
    {
      label: "White Kropki dot",
      name: "difference 1",
      placing: "edge",
      meaning: "The two digits are consecutive.",
    },
    {
      label: "Black Kropki dot",
      name: "ratio 2",
      placing: "edge",
      meaning: "One digit is twice the other.",
    },
    { label: "X", name: "sum 10", placing: "edge", meaning: "The two digits add up to 10." },
    { label: "V", name: "sum 5", placing: "edge", meaning: "The two digits add up to 5." },
    {
      label: "Quadruple",
      name: "quad",
      placing: "corner",
      meaning: "The four cells around the circle hold its digits.",
      number: { label: "Digits" },
    },
  ],
  "Outside the grid": [
    {
      label: "Sandwich",
      name: "sandwich",
      placing: "outside",
      meaning: "The total of the digits between the least and the greatest.",
      number: TOTAL,
    },
    {
      label: "Little killer",
      name: "sum",
      placing: "slant",
      meaning: "The total of a slanting line, on which digits may repeat.",
      number: TOTAL,
    },
    {
      label: "X-sum",
      name: "x-sum",
      placing: "outside",
      meaning: "The total of the first X digits, where X is the first.",
      number: TOTAL,
    },
    {
      label: "Skyscraper",
      name: "skyscraper",
      placing: "outside",
      meaning: "How many digits exceed all before them.",
      number: { label: "Seen" },
    },
  ],
  Cells: [
    {
      label: "Odd cell",
      name: "odd",
      placing: "cell",
      meaning: "A grey circle holds an odd digit.",
    },
    {
      label: "Even cell",
      name: "even",
      placing: "cell",
      meaning: "A grey square holds an even digit.",
    },
  ],
};

export const ALL_TOOLS = [PICK, ...Object.values(TOOLS).flat()];

/** What to do on the board. */
export const HOW: Record<Placing, string> = {
  pick: "Tap a cell of a rule, and again for the next rule there.",
  area: "Drag over its cells, or tap them.",
  region: "Drag over its cells, or tap them. It replaces any region that it meets.",
  line: "Drag along it, or tap its cells in order.",
  edge: "Tap between two cells, and again to take the sign away.",
  corner: "Tap where four cells meet.",
  outside: "Tap a place around the grid.",
  slant: "Tap a place around the grid, and again for its other line.",
  cell: "Tap a cell, and again to take the sign away.",
};

/** The rules about the whole grid. Each is on if the puzzle has all of its `names`. */
export const SWITCHES = [
  { label: "Diagonals", names: ["diagonal"], meaning: "No digit repeats on either long diagonal." },
  { label: "Anti-knight", names: ["anti-knight"], meaning: "Cells a knight’s move apart differ." },
  { label: "Anti-king", names: ["anti-king"], meaning: "Cells a king’s move apart differ." },
  {
    label: "Non-consecutive",
    names: ["non-consecutive"],
    meaning: "Neighbours without a dot never differ by 1.",
  },
  {
    label: "All Kropki dots shown",
    names: ["non-consecutive", "no-ratio 2"],
    meaning: "Where a dot could stand, it does.",
  },
  {
    label: "All X and V shown",
    names: ["no-xv"],
    meaning: "Where an X or a V could stand, it does.",
  },
  { label: "Windoku", names: ["windoku"], meaning: "No digit repeats in a shaded window." },
  {
    label: "Disjoint groups",
    names: ["disjoint-groups"],
    meaning: "Cells at the same place in their boxes differ.",
  },
  { label: "No boxes", names: ["latin"], meaning: "Only rows, columns and any regions count." },
];

export function startsWith({ text }: Rule, name: string): boolean {
  return `${text} `.startsWith(`${name} `);
}

/** Any cells of such a rule are those that it passes over. */
export function isSwitch(rule: Rule): boolean {
  return SWITCHES.some(({ names }) => names.some((name) => startsWith(rule, name)));
}

/** Whether its cells are picked one by one. */
export function isFreehand({ placing }: Tool): boolean {
  return ["area", "region", "line"].includes(placing);
}

/** A rule's words before its cells. */
export function headOf({ text, cells }: Rule): string {
  const words = text.split(" ");
  return words.slice(0, words.length - cells.length).join(" ");
}

/** The one that could have made a rule. */
export function toolOf(rule: Rule): Tool {
  const [one = 0, other = 0] = rule.cells;
  const isOnEdge = rule.cells.length === 2 && touch(one, other, false);
  const makes = ({ name, placing, number }: Tool): boolean =>
    (placing !== "edge" || isOnEdge) && (number ? startsWith(rule, name) : headOf(rule) === name);
  return ALL_TOOLS.find(makes) ?? PICK;
}
