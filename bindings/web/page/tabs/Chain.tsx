import { useEffect, useRef } from "preact/hooks";
import type { JSX } from "preact";

import { parse, type Engine, type Link, type Position } from "../../lib";
import { Action } from "../Controls";
import type { CellView } from "../board/Cell";
import { cellName } from "../board/layout";
import { SMALL } from "../examples";
import { grouped, solutions } from "../messages";
import { offer, unlessDraft } from "../opening";
import { puzzle } from "../state";
import {
  ENGINES,
  SPEEDS,
  begin,
  goal,
  kind,
  mode,
  pause,
  position,
  restart,
  setMode,
  speed,
  step,
} from "./player";

export function chainViews(): CellView[] | undefined {
  const now = mode.value === "returning" ? undefined : position.value;
  const active = now?.links[now.activeLink ?? -1]?.cell;
  return now?.cells.map(({ kind: own, digit }, cell) => ({
    digit,
    kinds: [
      ...(own === "guessed" || own === "forced" ? [own] : []),
      ...(cell === active ? ["active" as const] : []),
    ],
  }));
}

export function Chain(): JSX.Element {
  useEffect(() => {
    if (!position.value) begin();
    return pause;
  }, [puzzle.value, kind.value]);
  const now = position.value;
  const isOver = !now || now.isFinished;
  return (
    <>
      <p class="idea">
        Each blank has a worker, a <b>link</b>, that remembers which digits it has not tried. If one
        fits, it yields <b class="success">success</b>, and the <b>driver</b> wakes the next link.
        If none is left, it yields <b class="failure">failure</b>, and the one before tries again.{" "}
        {puzzle.value.side > 4 && (
          <button class="link" onClick={() => unlessDraft(() => offer(parse(SMALL)))}>
            Start with a 4×4
          </button>
        )}
      </p>
      <div class="row">
        <Action
          isMain
          isOff={isOver}
          onClick={mode.value === "paused" ? () => setMode("playing") : pause}
        >
          {mode.value === "paused" ? "Play" : "Pause"}
        </Action>
        <Action isOff={isOver} onClick={step}>
          Step
        </Action>
        <Action isOff={isOver} onClick={() => setMode("seeking")}>
          Next solution
        </Action>
        <button onClick={restart}>Restart</button>
      </div>
      {now && mode.value === "returning" && (
        <label>
          Walking again to where you stopped
          <progress value={now.events} max={goal.value} />
        </label>
      )}
      {now && mode.value !== "returning" && <Links position={now} />}
      <div class="row">
        <label class="narrow">
          Engine
          <select
            value={kind.value}
            onChange={({ currentTarget }) => (kind.value = currentTarget.value as Engine)}
          >
            {Object.keys(ENGINES).map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <label>
          Speed: {grouped(SPEEDS[speed.value] ?? 0)} a second
          <input
            type="range"
            max={SPEEDS.length - 1}
            value={speed.value}
            onInput={({ currentTarget }) => (speed.value = currentTarget.valueAsNumber)}
          />
        </label>
      </div>
      <p class="hint">
        {ENGINES[kind.value]} On the board, a link’s guess is <i class="guess">slanted</i>, and a
        forced digit <span class="forced">blue</span>. Links are coroutines.
      </p>
    </>
  );
}

/** Only a yield knows its link, so the others are said of the one that is active. */
function latestEvent({ isFinished, isAtSolution, recent, activeLink }: Position): string {
  if (isFinished) return "The sequence is over.";
  const event = recent.at(-1) ?? "Press Play or Step.";
  if (activeLink === null || isAtSolution || event.startsWith("link ")) return event;
  return `link ${activeLink}: ${event.replace(/^a link /, "it ")}`;
}

function Links({ position: now }: { position: Position }): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const [all, active] = [
      list.current,
      list.current?.querySelector<HTMLElement>("[aria-current]"),
    ];
    if (!all || !active) return;
    all.scrollTop = active.offsetTop - (all.clientHeight - active.offsetHeight) / 2;
    all.scrollLeft = active.offsetLeft - (all.clientWidth - active.offsetWidth) / 2;
  }, [now.activeLink]);
  return (
    <>
      <p class="event" aria-live={mode.value === "paused" ? "polite" : "off"}>
        {latestEvent(now)}
      </p>
      <ol class="chain" ref={list} tabIndex={0} aria-label="The links of the chain">
        {now.links.map((link, place) => (
          <LinkCard key={place} link={link} isActive={place === now.activeLink} />
        ))}
      </ol>
      <p class="hint">
        Yields: {grouped(now.steps)}. Guesses: {grouped(now.guesses)}. Found:{" "}
        {solutions(now.solutions)}.
      </p>
    </>
  );
}

function LinkCard({ link, isActive }: { link: Link; isActive: boolean }): JSX.Element {
  const { symbols } = puzzle.value;
  const untried = link.untried.map((digit) => symbols[digit - 1]).join(" ");
  return (
    <li
      class={link.digit ? "holding" : isActive ? "" : "asleep"}
      aria-current={isActive ? "step" : undefined}
    >
      <span class="cell">{cellName(link.cell)}</span>
      <b class="digit">{symbols[(link.digit ?? 0) - 1] ?? "·"}</b>
      <span class={untried ? "untried listed" : "untried"}>
        {untried ? `left: ${untried}` : "none left"}
      </span>
      <span class={link.yielded ?? ""}>{link.yielded ?? "awake"}</span>
    </li>
  );
}
