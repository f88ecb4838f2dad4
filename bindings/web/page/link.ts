/** A puzzle as the end of the page's address, and back. */

import { fromLine, write, type Puzzle } from "../lib/puzzle";

export function fragment(puzzle: Puzzle): string {
  // A line is short, but in rare cases it fits two sides.
  const isLineClear = fromLine(puzzle.text)?.side === puzzle.side;
  const text = isLineClear ? puzzle.text : write(puzzle, "json");
  const own = puzzle.symbols.join("");
  const isStandard = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZa".startsWith(own);
  return `#p=${encodeURIComponent(text)}${isStandard ? "" : `&symbols=${encodeURIComponent(own)}`}`;
}

export function link(puzzle: Puzzle): string {
  return new URL(fragment(puzzle), location.href).href;
}

/** What a link to this page holds, wherever that is hosted. Unlike in a query, a plus stays one. */
export function linked(address: string): { text: string; symbols?: string } | null {
  const [, text, symbols] = /^[^\s#]*#p=(.*?)(?:&symbols=(.*))?$/s.exec(address.trim()) ?? [];
  if (text === undefined) return null;
  try {
    return { text: decodeURIComponent(text), symbols: symbols && decodeURIComponent(symbols) };
  } catch {
    throw new Error("it is cut short, or is not percent-encoded");
  }
}
