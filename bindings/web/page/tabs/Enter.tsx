import type { JSX } from "preact";

import { empty, parse } from "../../lib";
import { typed } from "../../lib/editing";
import { Form, Progress } from "../Controls";
import { EXAMPLES } from "../examples";
import { offer, open, reading, unlessDraft } from "../opening";
import { edit, puzzle } from "../state";

const SIDES = [4, 6, 8, 9, 12, 16];

export function Enter(): JSX.Element {
  const { symbols } = puzzle.value;
  const openFile = ({
    currentTarget: input,
  }: Event & { currentTarget: HTMLInputElement }): void => {
    if (input.files?.[0]) void open(input.files[0]);
    input.value = "";
  };
  return (
    <>
      <div class="row">
        <p class="grow">
          Pick a cell and type a digit. The count follows each edit.
          {symbols[0] === "1" &&
            symbols.length > 9 &&
            ` ${symbols[9]} is 10, and so on: type the letter or the number.`}
        </p>
        <button
          onClick={() =>
            edit((old) =>
              typed(
                old,
                [...old.cells.keys()].filter((cell) => old.cells[cell]),
                0,
              ),
            )
          }
        >
          Clear givens
        </button>
      </div>
      <h2>Examples</h2>
      <div class="row">
        {EXAMPLES.map(({ name, text }) => (
          <button key={name} onClick={() => unlessDraft(() => offer(parse(text)))}>
            {name}
          </button>
        ))}
      </div>
      <h2>Start blank</h2>
      <div class="row">
        {SIDES.map((side) => (
          <button key={side} onClick={() => unlessDraft(() => offer(empty(side)))}>
            {side}×{side}
          </button>
        ))}
      </div>
      <h2>Bring your own</h2>
      <Form onSend={({ text = "" }) => void open(text)}>
        <label class="wide">
          A line, rows, JSON, or a link from SudokuMaker, f-puzzles or Interactive Sudoku Solver
          <textarea name="text" rows={4} spellcheck={false} required />
        </label>
        <button class="main">Open</button>
        <label class="button">
          Open a file
          <input type="file" class="unseen" onChange={openFile} />
        </label>
      </Form>
      <Progress job={reading} />
      <p class="hint">You can also paste or drop a puzzle anywhere on the page.</p>
      <p class="hint">
        The chain of coroutines is Benoit Daloze’s idea. Ratings follow Nicolas Juillerat’s Sudoku
        Explainer.
      </p>
    </>
  );
}
