/** What works anywhere on the page: pasting, dropping, typing, undoing, and keeping the focus. */

import { onKey } from "./board/keyboard";
import { open } from "./opening";
import { focusBoard } from "./selection";
import { redo, undo } from "./state";

/** The second half of a double click or tap comes within this time, and this near. */
const DOUBLE_MS = 500;
const DOUBLE_PIXELS = 24;

export function listen(): void {
  document.addEventListener("paste", (event) => take(event, event.clipboardData));
  document.addEventListener("drop", (event) => take(event, event.dataTransfer));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("keydown", (event) => {
    if (isInField(event)) return;
    if (!event.ctrlKey && !event.metaKey) return onKey(event);
    const action = { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
    if (action) event.preventDefault();
    action?.();
  });
  ignoreSecondClicks();
  keepFocus();
}

function isInField({ target }: Event): boolean {
  return (
    target instanceof Element && target.matches("input:not([type=checkbox]), textarea, select")
  );
}

/** A field takes text itself, but a browser would leave the page to show a file. */
function take(event: Event, data: DataTransfer | null): void {
  const text = data?.getData("text");
  const file = data?.files[0];
  const source = event.type === "drop" ? (file ?? text) : text || file;
  if (isInField(event) && !(source instanceof File)) return;
  event.preventDefault();
  if (source) void open(source);
}

/** Where a click has moved its button away, the second half of a double click would hit something else. */
function ignoreSecondClicks(): void {
  let first: { button: Element; event: MouseEvent } | undefined;
  const guard = (event: MouseEvent): void => {
    const { clientX: x, clientY: y, timeStamp, target } = event;
    const box = first?.button.getBoundingClientRect();
    const isStray =
      first &&
      box &&
      timeStamp - first.event.timeStamp < DOUBLE_MS &&
      Math.hypot(x - first.event.clientX, y - first.event.clientY) < DOUBLE_PIXELS &&
      !isOver(box, first.event);
    if (isStray) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") {
      const button =
        target instanceof Element && event.detail > 0 ? target.closest("button") : null;
      first = button ? { button, event } : undefined;
    }
  };
  document.addEventListener("pointerdown", guard, true);
  document.addEventListener("click", guard, true);
}

function isOver(
  { left, right, top, bottom }: DOMRect,
  { clientX: x, clientY: y }: MouseEvent,
): boolean {
  // A finger that is near a button presses it too.
  return right > left && left - 8 <= x && x <= right + 8 && top - 8 <= y && y <= bottom + 8;
}

/** When a control removes itself, the keyboard goes to the board. */
function keepFocus(): void {
  let focused: EventTarget | null = null;
  document.addEventListener("focusin", ({ target }) => (focused = target));
  const observer = new MutationObserver(() => {
    if (focused instanceof Node && !focused.isConnected && document.activeElement === document.body)
      focusBoard();
  });
  observer.observe(document.body, { childList: true, subtree: true });
}
