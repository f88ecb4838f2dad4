import { useEffect } from "preact/hooks";
import type { JSX } from "preact";

import { Board, type CellView } from "./Board";
import { Keypad, Toolbar } from "./Controls";
import { Status } from "./Status";
import { UnreadRules, Withheld } from "./UnreadRules";
import { isWithheld, verdict } from "./counting";
import { error, note } from "./messages";
import { TABS, assumptions, open, puzzle, redo, show, tab, undo, type Tab } from "./state";
import { Candidates, candidateViews } from "./tabs/Candidates";
import { Chain, chainViews } from "./tabs/Chain";
import { Enter } from "./tabs/Enter";
import { Generate } from "./tabs/Generate";
import { Rules } from "./tabs/Rules";
import { Solutions, solutionViews } from "./tabs/Solutions";

/** Each tab's panel, and what it lays over the blanks. */
const PANELS: Record<Tab, [() => JSX.Element, (() => CellView[] | undefined)?]> = {
  Puzzle: [Enter],
  Solutions: [Solutions, solutionViews],
  Candidates: [Candidates, candidateViews],
  Rules: [Rules],
  Chain: [Chain, chainViews],
  Generate: [Generate],
};

const ANSWERING: Tab[] = ["Solutions", "Candidates", "Chain"];

export function App(): JSX.Element {
  useEffect(listen, []);
  const isOff = isWithheld.value && ANSWERING.includes(tab.value);
  const [Panel, views] = isOff ? [Withheld] : PANELS[tab.value];
  return (
    <>
      <section class="play" data-tab={tab.value} aria-label="The puzzle">
        <Status />
        <Board puzzle={puzzle.value} views={views?.()} />
        <UnreadRules />
        <Keypad />
        <Toolbar />
        <p class="message faulty" aria-live="polite">
          {verdict.value?.reason}
        </p>
        <p class="message" aria-live="polite">
          {note.value}
        </p>
        {assumptions.value.map((words) => (
          <p key={words} class="message">
            Note: {words}.
          </p>
        ))}
      </section>
      <section class="work" aria-label="Tools">
        <div role="tablist" onKeyDown={changeTab}>
          {TABS.map((name) => (
            <button
              key={name}
              id={name}
              role="tab"
              aria-controls="panel"
              aria-selected={name === tab.value}
              tabIndex={name === tab.value ? 0 : -1}
              onClick={() => show(name)}
            >
              {name}
            </button>
          ))}
        </div>
        <div id="panel" role="tabpanel" aria-labelledby={tab.value}>
          <Panel />
        </div>
      </section>
      {error.value && (
        <div class="toast">
          <p role="alert">{error.value}</p>
          <button onClick={() => (error.value = "")}>Close</button>
        </div>
      )}
    </>
  );
}

function changeTab({ key }: KeyboardEvent): void {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const next = step && TABS.at((TABS.indexOf(tab.value) + step) % TABS.length);
  if (!next) return;
  show(next);
  document.getElementById(next)?.focus();
}

/** Pasting, dropping and undoing work anywhere but in a field. */
function listen(): () => void {
  const listening = new AbortController();
  const on = <K extends keyof DocumentEventMap>(
    name: K,
    handle: (event: DocumentEventMap[K]) => void,
  ): void => {
    const outsideFields = (event: DocumentEventMap[K]): void => {
      if (!(event.target instanceof Element && event.target.matches("input, textarea")))
        handle(event);
    };
    document.addEventListener(name, outsideFields, { signal: listening.signal });
  };
  const take = (event: Event, data: DataTransfer | null): void => {
    event.preventDefault();
    const source = data?.getData("text") || data?.files[0];
    if (source) void open(source);
  };
  on("paste", (event) => take(event, event.clipboardData));
  on("drop", (event) => take(event, event.dataTransfer));
  on("dragover", (event) => event.preventDefault());
  on("keydown", (event) => {
    const action = { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
    if (!action || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    action();
  });
  return () => listening.abort();
}
