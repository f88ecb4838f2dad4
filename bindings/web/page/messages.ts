/** What the page tells its user, and how it names things. */

import { effect, signal } from "@preact/signals";

export const error = signal("");
/** It passes by itself. */
export const note = signal("");

const NOTE_MS = 4000;

effect(() => {
  const timer = note.value ? setTimeout(() => (note.value = ""), NOTE_MS) : undefined;
  return () => clearTimeout(timer);
});

/** Shows whatever `work` throws. */
export async function attempt(work: () => void | Promise<void>): Promise<void> {
  try {
    await work();
  } catch (fault) {
    error.value = fault instanceof Error ? fault.message : String(fault);
  }
}

export function grouped(number: bigint | number): string {
  return number.toLocaleString("en");
}

export function solutions(count: bigint | number): string {
  return `${grouped(count)} ${BigInt(count) === 1n ? "solution" : "solutions"}`;
}

/** Such as `4,200` or `4.2 × 10¹⁵`. */
export function roughly(log10: number): string {
  if (log10 < 6) return grouped(Number((10 ** log10).toPrecision(2)));
  const shift = Math.floor(log10);
  const [figures, carry] = (10 ** (log10 - shift)).toExponential(1).split("e");
  const raised = [...String(shift + Number(carry))].map((figure) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(figure)]);
  return `${figures} × 10${raised.join("")}`;
}

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
