import { signal } from "@preact/signals";
import type { JSX } from "preact";

import { empty, type Difficulty } from "../../lib";
import { Form, Progress } from "../Controls";
import { Job } from "../job";
import { error } from "../messages";
import { begin, puzzle } from "../state";

const DIFFICULTIES: Record<Difficulty, string> = {
  easy: "hidden singles",
  medium: "each step fills a cell",
  hard: "pairs, triples and wings",
  expert: "loops and chains",
};

/** The fields of the form, as it was last sent. */
export type Order = Partial<Record<"difficulty" | "side" | "isSymmetric", string>>;
export const order = signal<Order>({ isSymmetric: "on" });

const making = new Job();
puzzle.subscribe(() => making.stop());

function make({ difficulty, side, isSymmetric }: Order): void {
  const symmetry = isSymmetric ? "rotate180" : "none";
  const like = side ? empty(Number(side)) : puzzle.value;
  error.value = "";
  making.run(async (engine) =>
    begin(
      await engine.generate({ like, symmetry, difficulty: difficulty as Difficulty | undefined }),
    ),
  );
}

export function Generate(): JSX.Element {
  return (
    <>
      <p>
        A new puzzle with one solution. Its rating appears above the grid, and you can print it or
        copy a link to it.
      </p>
      <Form onSend={(fields) => make((order.value = fields))}>
        <label>
          Difficulty
          <select name="difficulty">
            {Object.entries(DIFFICULTIES).map(([name, meaning]) => (
              <option key={name} value={name} selected={name === order.peek().difficulty}>
                {name}: {meaning}
              </option>
            ))}
          </select>
        </label>
        <label class="narrow">
          Size
          <select name="side">
            {[9, 6, 8, 12, 16].map((side) => (
              <option key={side} value={side} selected={String(side) === order.peek().side}>
                {side}×{side}
              </option>
            ))}
          </select>
        </label>
        <label class="wide tick">
          <input type="checkbox" name="isSymmetric" defaultChecked={!!order.peek().isSymmetric} />{" "}
          Symmetric clues, as in a newspaper
        </label>
        <button class="main">New puzzle</button>
      </Form>
      {puzzle.value.rules.length > 0 && puzzle.value.unread.length === 0 && (
        <>
          <h2>Under these rules</h2>
          <p class="hint">
            Keeps the rules, and finds givens that leave one solution. Variants have no rating.
          </p>
          <button onClick={() => make({})}>New givens</button>
        </>
      )}
      <Progress job={making} />
    </>
  );
}
