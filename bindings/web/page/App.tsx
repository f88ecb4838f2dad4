import { useErrorBoundary } from "preact/hooks";
import type { JSX } from "preact";

import { Action, Keypad } from "./Controls";
import { Notices, Toast, Withheld } from "./Notices";
import { Status } from "./Status";
import { Board } from "./board/Board";
import type { CellView } from "./board/Cell";
import { isWithheld } from "./counting";
import icon from "./icon.svg";
import { settle } from "./rules/editor";
import { TABS, history, redo, show, tab, undo, type Tab } from "./state";
import { forget } from "./storage";
import { Candidates, candidateViews } from "./tabs/Candidates";
import { Chain, chainViews } from "./tabs/Chain";
import { Enter } from "./tabs/Enter";
import { Generate } from "./tabs/Generate";
import { Rules } from "./tabs/Rules";
import { Printout, Share } from "./tabs/Share";
import { Solutions, solutionViews } from "./tabs/Solutions";
import { Steps, stepViews } from "./tabs/Steps";

interface Panel {
  Content: () => JSX.Element;
  /** What it lays over the blanks, if it gives answers. */
  views?: () => CellView[] | undefined;
}

const PANELS: Record<Tab, Panel> = {
  Puzzle: { Content: Enter },
  Rules: { Content: Rules },
  Solutions: { Content: Solutions, views: solutionViews },
  Candidates: { Content: Candidates, views: candidateViews },
  Steps: { Content: Steps, views: stepViews },
  Chain: { Content: Chain, views: chainViews },
  Generate: { Content: Generate },
  Share: { Content: Share },
};

export function App(): JSX.Element {
  const [fault] = useErrorBoundary() as [unknown, unknown];
  return fault ? <Broken fault={fault} /> : <Page />;
}

function Page(): JSX.Element {
  const panel = PANELS[tab.value];
  const { Content, views }: Panel = isWithheld.value && panel.views ? { Content: Withheld } : panel;
  return (
    <>
      <header>
        <h1>
          <img src={icon} alt="" width="28" height="28" />
          sudoku-chain
        </h1>
        <p>Every solution of a Sudoku, in order. It all runs in your browser.</p>
        <Action isOff={history.value.past.length === 0} onClick={undo}>
          Undo
        </Action>
        <Action isOff={history.value.future.length === 0} onClick={redo}>
          Redo
        </Action>
      </header>
      <main data-tab={tab.value}>
        <Tabs />
        <Status />
        <section class="play" aria-label="The puzzle">
          <Board views={views?.()} />
          <Keypad />
        </section>
        <section key={tab.value} class="work" aria-label="Tools">
          <Notices />
          <div id="panel" role="tabpanel" aria-labelledby={tab.value}>
            <Content />
          </div>
        </section>
        <Toast />
        <Printout />
      </main>
    </>
  );
}

function turnTo(name: Tab): void {
  settle();
  show(name);
}

function Tabs(): JSX.Element {
  const turn = ({ key }: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = step && TABS.at((TABS.indexOf(tab.value) + step) % TABS.length);
    if (!next) return;
    turnTo(next);
    document.getElementById(next)?.focus();
  };
  return (
    <div role="tablist" onKeyDown={turn}>
      {TABS.map((name) => (
        <button
          key={name}
          id={name}
          role="tab"
          aria-controls="panel"
          aria-selected={name === tab.value}
          tabIndex={name === tab.value ? 0 : -1}
          onClick={() => turnTo(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

/** Stands in for a page that could not be drawn. */
function Broken({ fault }: { fault: unknown }): JSX.Element {
  const reopen = (): void => {
    forget();
    location.reload();
  };
  return (
    <main>
      <p role="alert">
        Something went wrong: {fault instanceof Error ? fault.message : "a fault"}.
      </p>
      <p>Your puzzle is safe in the address of this page.</p>
      <button class="main" onClick={reopen}>
        Open it again
      </button>
    </main>
  );
}
