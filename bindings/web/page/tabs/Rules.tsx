import type { JSX } from "preact";

import { changed } from "../../lib/editing";
import { Action, Form } from "../Controls";
import { cellName, type Place } from "../board/layout";
import { capitalised } from "../messages";
import { Numbers } from "../rules/Numbers";
import { RuleList } from "../rules/RuleList";
import {
  apply,
  chosen,
  dropCell,
  inHand,
  leave,
  number,
  refusal,
  remove,
  shift,
  take,
  tool,
  toolNamed,
  write,
} from "../rules/editor";
import { HOW, PICK, SWITCHES, TOOLS, isFreehand, startsWith } from "../rules/tools";
import { cursor, focusBoard, selection } from "../selection";
import { edit, puzzle } from "../state";

const MOVES: [string, string, Place][] = [
  ["left", "←", [0, -1]],
  ["up", "↑", [-1, 0]],
  ["down", "↓", [1, 0]],
  ["right", "→", [0, 1]],
];

export function Rules(): JSX.Element {
  return (
    <>
      <div class="editor">
        <Editor />
        {chosen.value && <Chosen />}
        <p class="message faulty" aria-live="polite">
          {capitalised(refusal.value)}
        </p>
        <p class="hint">
          {inHand.value.meaning}{" "}
          {chosen.value && isFreehand(inHand.value)
            ? "Tap beside it, or drag on from it, to make it longer."
            : HOW[tool.value.placing]}
        </p>
        <Numbers />
      </div>
      <Switches />
      <Typed />
      <RuleList />
    </>
  );
}

function Editor(): JSX.Element {
  const { number: field } = inHand.value;
  const isEmpty = selection.value.length === 0;
  const send = (): void => {
    if (!isEmpty) apply();
    if (!refusal.value) focusBoard();
  };
  const change = ({ currentTarget }: Event & { currentTarget: HTMLSelectElement }): void =>
    take(toolNamed(currentTarget.value));
  return (
    <Form onSend={send}>
      <label>
        Rule
        <select value={tool.value.label} onChange={change}>
          <option>{PICK.label}</option>
          {Object.entries(TOOLS).map(([group, tools]) => (
            <optgroup key={group} label={group}>
              {tools.map(({ label }) => (
                <option key={label}>{label}</option>
              ))}
            </optgroup>
          ))}
        </select>
      </label>
      {field && (
        <label class="narrow">
          {field.label}
          <input
            name="number"
            inputMode="numeric"
            autoComplete="off"
            value={number.value}
            onInput={({ currentTarget }) => (number.value = currentTarget.value)}
          />
        </label>
      )}
      <button class="main steady" aria-disabled={isEmpty}>
        {chosen.value ? "Done" : "Add"}
      </button>
      <Action isOff={isEmpty && !chosen.value} onClick={leave}>
        Deselect
      </Action>
    </Form>
  );
}

function Chosen(): JSX.Element {
  const rule = chosen.value;
  const cells = selection.value;
  return (
    <div class="row" role="group" aria-label="The chosen rule">
      {MOVES.map(([way, sign, step]) => (
        <button
          key={way}
          aria-label={`Move ${way}`}
          disabled={cells.length === 0 || inHand.value.placing === "slant"}
          onClick={() => shift(step)}
        >
          {sign}
        </button>
      ))}
      {isFreehand(inHand.value) && cells.length > 1 && cells.includes(cursor.value) && (
        <button onClick={dropCell}>Take out {cellName(cursor.value)}</button>
      )}
      <button onClick={() => rule && remove(rule)}>Remove</button>
    </div>
  );
}

function Switches(): JSX.Element {
  const { rules } = puzzle.value;
  const box = ({ label, names, meaning }: (typeof SWITCHES)[number]): JSX.Element => {
    const own = rules.filter((rule) => names.some((name) => startsWith(rule, name)));
    const lacking = names.filter((name) => !own.some((rule) => startsWith(rule, name)));
    const flip = (event: Event): void => {
      // The box follows the puzzle, which may refuse the change.
      (event.currentTarget as HTMLInputElement).checked = lacking.length === 0;
      const old = lacking.length > 0 ? [] : own.map(({ text }) => text);
      edit((now) => changed(now, old, lacking));
    };
    return (
      <label key={label} class="tick" title={meaning}>
        <input type="checkbox" checked={lacking.length === 0} onChange={flip} />
        {label}
      </label>
    );
  };
  return (
    <fieldset class="switches">
      <legend>The whole grid</legend>
      {SWITCHES.map(box)}
    </fieldset>
  );
}

function Typed(): JSX.Element {
  const own = chosen.value?.text;
  const send = ({ typed = "" }: Record<string, string>): void => {
    write(typed);
    leave();
  };
  return (
    <Form key={own ?? puzzle.value.text} onSend={send}>
      <label>
        {own ? "Or retype this rule" : "Or type any rule"}
        <input
          name="typed"
          class="code"
          defaultValue={own}
          placeholder="quad 128 r1c1 r1c2 r2c1 r2c2"
          spellcheck={false}
          autoCapitalize="off"
          required
        />
      </label>
      <button>{own ? "Change" : "Add as typed"}</button>
    </Form>
  );
}
