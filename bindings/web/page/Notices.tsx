/** What the user should know or decide about the puzzle, whichever tab is open. */

import type { JSX } from "preact";

import { withoutUnread } from "../lib";
import { Action } from "./Controls";
import { isWithheld, judgement, verdict } from "./counting";
import { attempt, capitalised, error, grouped, note } from "./messages";
import { collection, pending, turnTo } from "./opening";
import { edit, puzzle, sheet } from "./state";

export function Notices(): JSX.Element {
  return (
    <div class="notices">
      <Pager />
      <p class="message faulty" aria-live="polite">
        {verdict.value?.status === "none" && `${capitalised(verdict.value.reason)}.`}
      </p>
      <UnreadRules />
      {sheet.value.notes.map((words) => (
        <p key={words} class="message">
          Note: {words}.
        </p>
      ))}
    </div>
  );
}

function Pager(): JSX.Element | null {
  const open = collection.value;
  if (!open || sheet.value.origin?.file !== open.file) return null;
  const { items, index } = open;
  const item = items[index];
  const turn = (to: number) => () => void attempt(() => turnTo(to));
  return (
    <>
      <div class="row pager" role="group" aria-label="The puzzles of the file">
        <Action isOff={index === 0} onClick={turn(index - 1)}>
          Previous puzzle
        </Action>
        <p aria-live="polite">
          {grouped(index + 1)} of {grouped(items.length)}
        </p>
        <Action isOff={index + 1 === items.length} onClick={turn(index + 1)}>
          Next puzzle
        </Action>
      </div>
      {item && "fault" in item && (
        <p role="alert" class="message">
          This one could not be opened: {item.fault}. The board still shows puzzle{" "}
          {sheet.value.origin.index + 1}.
        </p>
      )}
    </>
  );
}

/** The rules that came with the puzzle and were not read, and the way on without them. */
function UnreadRules(): JSX.Element | null {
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
      {isWithheld.value && (
        <button onClick={() => edit(withoutUnread)}>Go on without these rules</button>
      )}
    </div>
  );
}

/** Stands in for a panel of answers. */
export function Withheld(): JSX.Element {
  return <p>This puzzle has rules that were not read, so an answer here could be wrong.</p>;
}

/** It lies over the page, so it is in view however that is scrolled. */
export function Toast(): JSX.Element {
  const replacing = pending.value;
  const answer = (isYes: boolean): void => {
    pending.value = null;
    if (isYes && replacing) void attempt(replacing);
  };
  return (
    <div class="toasts">
      {replacing && (
        <div class="toast" role="alertdialog" aria-labelledby="question">
          <p id="question">Replace your puzzle and its rules? Undo brings it back.</p>
          <button ref={(button) => button?.focus()} onClick={() => answer(false)}>
            Keep it
          </button>
          <button class="main" onClick={() => answer(true)}>
            Replace it
          </button>
        </div>
      )}
      {error.value && (
        <div class="toast faulty">
          <p role="alert">{capitalised(error.value)}</p>
          <button onClick={() => (error.value = "")}>Close</button>
        </div>
      )}
      <p class="toast passing" aria-live="polite">
        {note.value}
      </p>
    </div>
  );
}
