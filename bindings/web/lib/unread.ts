/** Whether a puzzle can be answered though some of its rules were not read. */

import type * as native from "../wasm/native.js";

/** Words, or a drawing of f-puzzles under its key, that may state a rule which was not taken in. */
export type Unread = string | Readonly<Record<string, unknown>>;

export interface Judgement {
  /** Whether the puzzle has one solution without them, so that they change no answer. */
  isHarmless: boolean;
  /** The library's sentence, which quotes them. */
  reason: string;
}

export function judge(asked: native.Solver, own: native.Puzzle): Judgement {
  const refusal = asked.refusal(own);
  return { isHarmless: refusal === undefined, reason: refusal ?? own.unread_note() };
}

export function refused(reason: string): Error {
  return new Error(`${reason}; ignoreUnread: true answers all the same`);
}
