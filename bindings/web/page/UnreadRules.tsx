/** The rules that came with the puzzle and were not read, and the way on without them. */

import type { JSX } from "preact";

import { withoutUnread } from "../lib";
import { isWithheld, judgement } from "./counting";
import { edit, focusBoard, puzzle } from "./state";

function goOn(): void {
  edit(withoutUnread);
  focusBoard();
}

export function UnreadRules(): JSX.Element | null {
  const { unread } = puzzle.value;
  if (unread.length === 0) return null;
  // The library's sentence quotes only their start.
  const prose = unread.filter((rule) => typeof rule === "string");
  return (
    <div class="unread">
      {prose.map((words, index) => (
        <blockquote key={index}>{words}</blockquote>
      ))}
      <p class="message" aria-live="polite">
        {judgement.value && `Note: ${judgement.value.reason}.`}
      </p>
      {isWithheld.value && <button onClick={goOn}>Go on without these rules</button>}
    </div>
  );
}

/** Stands in for a panel of answers. */
export function Withheld(): JSX.Element {
  return <p>This puzzle has rules that were not read, so an answer here could be wrong.</p>;
}
