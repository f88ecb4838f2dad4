import { signal } from "@preact/signals";
import type { JSX } from "preact";

import { empty, type Difficulty, type Puzzle, type PuzzleKind, type Recipe } from "../../lib";
import { backdrop, withParity } from "../../lib/editing";
import { Action, Progress } from "../Controls";
import { isWithheld } from "../counting";
import { Job } from "../job";
import { error } from "../messages";
import { offer, unlessDraft } from "../opening";
import { change, puzzle } from "../state";

const DIFFICULTIES: Record<Difficulty, string> = {
  easy: "easy: hidden singles",
  medium: "medium: each step fills a cell",
  hard: "hard: pairs, triples and wings",
  expert: "expert: loops and chains",
};

const KINDS: Record<PuzzleKind | "", string> = {
  "": "Givens only",
  killer: "Killer",
  jigsaw: "Jigsaw",
  thermo: "Thermometers",
  arrow: "Arrows",
  kropki: "Kropki",
  whisper: "German whispers",
  renban: "Renban",
  sandwich: "Sandwich",
  samurai: "Samurai",
};

const SIDES = Object.fromEntries([4, 6, 8, 9, 12, 16].map((side) => [side, `${side}×${side}`]));

export interface Order {
  kind: PuzzleKind | "";
  difficulty: Difficulty;
  side: string;
  isSymmetric: boolean;
}

export const order = signal<Order>({ kind: "", difficulty: "easy", side: "9", isSymmetric: true });

const making = new Job();
puzzle.subscribe(() => making.stop());

/** So that a second press completes the same draft in another way. */
let completed: { draft: Puzzle; result: Puzzle } | undefined;

function make(recipe: Recipe, take: (made: Puzzle) => void): void {
  const { kind } = order.value;
  error.value = "";
  void making.run(async (engine) => take(await engine.generate({ ...recipe, kind: kind || [] })));
}

function makeNew(): void {
  const { kind, difficulty, side, isSymmetric } = order.value;
  const like = empty(kind === "samurai" ? 9 : Number(side));
  make({ like, difficulty, symmetry: isSymmetric ? "rotate180" : "none" }, offer);
}

/** A new given hides its cell's pencil marks, but an odd or even sign is to stay. */
function withParitiesOf(draft: Puzzle, made: Puzzle): Puzzle {
  return backdrop(draft, false).parities.reduce(
    (own, parity, cell) => (parity && own.cells[cell] ? withParity(own, [cell], parity) : own),
    made,
  );
}

function complete(): void {
  const draft = completed?.result === puzzle.value ? completed.draft : puzzle.value;
  make({ draft }, (made) => {
    const result = withParitiesOf(draft, made);
    completed = { draft, result };
    change(() => result);
    scrollTo(0, 0);
  });
}

function Choice({
  name,
  label,
  options,
}: {
  name: "kind" | "difficulty" | "side";
  label: string;
  options: Record<string, string>;
}): JSX.Element {
  return (
    <label class={name === "side" ? "narrow" : ""}>
      {label}
      <select
        value={order.value[name]}
        onChange={({ currentTarget }) =>
          (order.value = { ...order.value, [name]: currentTarget.value })
        }
      >
        {Object.entries(options).map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Generate(): JSX.Element {
  const { isSymmetric } = order.value;
  return (
    <>
      <div class="row">
        <Choice name="kind" label="Kind" options={KINDS} />
        <Choice name="difficulty" label="Difficulty" options={DIFFICULTIES} />
        <Choice name="side" label="Size" options={SIDES} />
      </div>
      <div class="row">
        <Action isMain isOff={false} onClick={() => unlessDraft(makeNew)}>
          New puzzle
        </Action>
        <label class="tick">
          <input
            type="checkbox"
            checked={isSymmetric}
            onChange={() => (order.value = { ...order.value, isSymmetric: !isSymmetric })}
          />
          Symmetric, as in a newspaper
        </label>
      </div>
      <Progress job={making} />
      <h2>From your draft</h2>
      <p class="hint">
        It keeps all your rules, givens and marks, and adds clues of the kind above until there is
        one solution. Press again for other clues.
      </p>
      <Action isOff={isWithheld.value} onClick={complete}>
        Complete this puzzle
      </Action>
    </>
  );
}
