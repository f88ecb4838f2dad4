/** The puzzle's rules, each in words, and whether it is at fault or not needed. */

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { JSX } from "preact";

import type { Rule } from "../../lib";
import { cellName, drawn } from "../board/layout";
import { verdict } from "../counting";
import { Job } from "../job";
import { capitalised } from "../messages";
import { puzzle } from "../state";
import { choose, chosen, remove, settle } from "./editor";
import { PICK, toolOf } from "./tools";

/** More cells of a rule are not named. */
const MAX_CELLS = 9;

const spare = signal<{ rules: string[]; clues: number[] } | null>(null);
const weighing = new Job();

export function RuleList(): JSX.Element {
  const now = puzzle.value;
  const isUnique = verdict.value?.status === "unique";
  useEffect(() => {
    spare.value = null;
    if (!isUnique) return;
    void weighing.run(async (engine) => {
      spare.value = {
        rules: await engine.redundantRules(now),
        clues: await engine.redundantClues(now),
      };
    });
    return () => weighing.stop();
  }, [now, isUnique]);
  const listed = [...now.rules.entries()].filter(([index]) => !drawn.value.words[index]?.isShape);
  const count = listed.length;
  const clues = spare.value?.clues.map(cellName) ?? [];
  return (
    <>
      <h2>{count === 1 ? "1 rule" : `${count || "No"} rules`} beside the classic ones</h2>
      {clues.length > 0 && (
        <p class="hint">Givens that could go, one at a time: {clues.join(" ")}.</p>
      )}
      <ul class="list" aria-label="Rules">
        {listed.map(([index, rule]) => (
          <Item key={rule.text} rule={rule} index={index} />
        ))}
      </ul>
    </>
  );
}

function Item({ rule, index }: { rule: Rule; index: number }): JSX.Element {
  const { text, cells } = rule;
  const { noun = "", meaning = "" } = drawn.value.words[index] ?? {};
  const tool = toolOf(rule);
  const isFaulty = verdict.value?.contradictingRules.includes(text);
  const places =
    cells.slice(0, MAX_CELLS).map(cellName).join(" ") + (cells.length > MAX_CELLS ? " …" : "");
  const pick = (): void => {
    if (chosen.value === rule) return;
    settle();
    choose(rule);
    document.querySelector(".editor")?.scrollIntoView({ block: "nearest" });
  };
  return (
    <li class={isFaulty ? "rule faulty" : "rule"}>
      <button class="words" aria-pressed={chosen.value === rule} onClick={pick}>
        <b>{tool === PICK || tool.placing === "slant" ? capitalised(noun) : tool.label}</b>{" "}
        <code>{places}</code>
        {isFaulty && <b class="tag"> at fault</b>}
        {spare.value?.rules.includes(text) && <b class="tag"> redundant</b>}
        <small>{capitalised(meaning)}.</small>
      </button>
      <button aria-label={`Remove ${text}`} onClick={() => remove(rule)}>
        Remove
      </button>
    </li>
  );
}
