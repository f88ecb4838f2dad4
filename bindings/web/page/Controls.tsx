import { useEffect, useState } from "preact/hooks";
import type { ComponentChildren, JSX } from "preact";

import type { Job } from "./job";
import { attempt } from "./messages";
import { enter } from "./selection";
import { puzzle } from "./state";

/** A button that keeps the keyboard's focus when it is switched off. */
export function Action({
  isOff,
  isMain,
  onClick,
  children,
}: {
  isOff: boolean;
  isMain?: boolean;
  onClick: () => void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <button
      class={isMain ? "main steady" : ""}
      aria-disabled={isOff}
      onClick={isOff ? undefined : onClick}
    >
      {children}
    </button>
  );
}

export function Keypad(): JSX.Element {
  const { symbols } = puzzle.value;
  const hasNumbers = symbols[0] === "1";
  return (
    <div class="keypad" role="group" aria-label="Digits for the selected cells">
      {symbols.map((symbol, index) => (
        <button key={symbol} onClick={() => enter(index + 1)}>
          {symbol}
          {hasNumbers && index >= 9 && <small> {index + 1}</small>}
        </button>
      ))}
      <button aria-label="Erase" onClick={() => enter(0)}>
        ⌫
      </button>
    </div>
  );
}

/** Has the browser save a file. */
export function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Shows a job that is not over in a moment, with its time and a way to stop it. */
export function Progress({ job, onStop }: { job: Job; onStop?: () => void }): JSX.Element | null {
  const since = job.since.value;
  const [now, setNow] = useState(0);
  useEffect(() => {
    if (since === null) return;
    const timer = setInterval(() => setNow(performance.now()), 250);
    return () => clearInterval(timer);
  }, [since]);
  if (since === null || now < since) return null;
  return (
    <div class="row progress">
      <progress aria-label="Working" />
      <span aria-hidden>{Math.floor((now - since) / 1000)} s</span>
      <button onClick={onStop ?? (() => job.stop())}>Stop</button>
    </div>
  );
}

/** A form whose fields come as text, by name. */
export function Form({
  onSend,
  children,
}: {
  onSend: (fields: Record<string, string>) => void;
  children: ComponentChildren;
}): JSX.Element {
  const send = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
    void attempt(() => onSend(fields));
  };
  return (
    <form class="row" onSubmit={send}>
      {children}
    </form>
  );
}
