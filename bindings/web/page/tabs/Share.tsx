import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { JSX } from "preact";

import {
  count as countNow,
  solve,
  withCredits,
  write,
  type Credits,
  type Format,
  type Grid,
} from "../../lib";
import { handout } from "../../lib/editing";
import { download } from "../Controls";
import { picture } from "../board/Board";
import { count, isWithheld, rated, verdict } from "../counting";
import { link } from "../link";
import { attempt, capitalised, note } from "../messages";
import { change, puzzle } from "../state";

const PNG_PIXELS = 1600;

const LINKS: [string, Format | null][] = [
  ["SudokuPad", "sudokupad"],
  ["f-puzzles", "fpuzzles"],
  ["Interactive Sudoku Solver", "iss"],
  ["This page", null],
];

const made = signal<{ name: string; address: string } | null>(null);
puzzle.subscribe(() => (made.value = null));

/** The solution, if there is just one. The count may be behind an edit, such as a title that was just typed. */
function onlySolution(): Grid | undefined {
  if (verdict.value) return verdict.value.solutions[0];
  const { value, isExact } = countNow(puzzle.value, { limit: 2, timeout: 1 });
  return (isExact && value === 1n && solve(puzzle.value)) || undefined;
}

async function copy(name: string, format: Format | null): Promise<void> {
  const solution = format === "sudokupad" && !isWithheld.value ? onlySolution() : undefined;
  made.value = null;
  const address = format
    ? write(puzzle.value, format, { solution, timeout: 2 })
    : link(puzzle.value);
  made.value = { name, address };
  try {
    await navigator.clipboard.writeText(address);
    note.value = "The link is copied.";
  } catch {
    note.value = "This browser will not copy here. Copy the link from its field.";
  }
}

function fileName(ending: string): string {
  return `${puzzle.value.title?.replace(/[^\p{L}\p{N}]+/gu, "-") ?? "sudoku"}.${ending}`;
}

async function savePng(): Promise<void> {
  const image = Object.assign(new Image(), { src: picture(handout(puzzle.value)) });
  await image.decode();
  const height = Math.round((PNG_PIXELS * image.height) / image.width);
  const canvas = Object.assign(document.createElement("canvas"), { width: PNG_PIXELS, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, PNG_PIXELS, height);
  const file = await new Promise<Blob | null>((done) => canvas.toBlob(done));
  if (!file) throw new Error("this browser could not make the picture; save it as SVG");
  download(file, fileName("png"));
}

const FILES: Record<string, () => void | Promise<void>> = {
  SVG: () =>
    download(new Blob([handout(puzzle.value)], { type: "image/svg+xml" }), fileName("svg")),
  PNG: savePng,
  JSON: () =>
    download(
      new Blob([write(puzzle.value, "json"), "\n"], { type: "application/json" }),
      fileName("json"),
    ),
};

export function Share(): JSX.Element {
  const { value, isExact } = count.value;
  return (
    <>
      {(value > 1n || (isExact && value === 0n)) && (
        <p class="message">Solvers will expect exactly one solution.</p>
      )}
      <div class="row">
        <Credit name="title" />
        <Credit name="author" />
      </div>
      <h2>Copy a link</h2>
      <div class="row">
        {LINKS.map(([name, format]) => (
          <button key={name} onClick={() => void attempt(() => copy(name, format))}>
            {name}
          </button>
        ))}
      </div>
      {made.value && (
        <div class="row">
          <label>
            Link to {made.value.name}
            <input
              class="code"
              readOnly
              value={made.value.address}
              onFocus={({ currentTarget }) => currentTarget.select()}
            />
          </label>
          <a class="button" href={made.value.address} target="_blank" rel="noreferrer">
            Open
          </a>
        </div>
      )}
      <p class="hint">
        SudokuPad’s is for solvers. It draws and states each rule, and can check their answer.
      </p>
      <h2>Save or print</h2>
      <div class="row">
        {Object.entries(FILES).map(([name, save]) => (
          <button key={name} onClick={() => void attempt(save)}>
            {name}
          </button>
        ))}
        <button onClick={() => print()}>Print</button>
      </div>
      <p class="hint">Pictures and prints have the rules in words, and never an answer.</p>
    </>
  );
}

/** All that is typed in one go is one step of Undo. */
function Credit({ name }: { name: keyof Credits }): JSX.Element {
  /** While it is being typed, with the spaces that the puzzle leaves out. */
  const [text, setText] = useState<string | null>(null);
  const take = (typed: string): void => {
    if (text === null && typed.trim() === (puzzle.value[name] ?? "")) return;
    void attempt(() => change((old) => withCredits(old, { [name]: typed }), text !== null));
    setText(typed);
  };
  return (
    <label>
      {capitalised(name)}
      <input
        value={text ?? puzzle.value[name] ?? ""}
        onInput={({ currentTarget }) => take(currentTarget.value)}
        onBlur={() => setText(null)}
      />
    </label>
  );
}

/** All that a printer gets, whichever tab is open. */
export function Printout(): JSX.Element {
  const { title, author, unread } = puzzle.value;
  return (
    <div class="printout">
      {title && <h2>{title}</h2>}
      <p>{[author && `By ${author}`, rated.value?.difficulty].filter(Boolean).join(" · ")}</p>
      <Handout />
      {unread.map((words, index) => typeof words === "string" && <p key={index}>{words}</p>)}
    </div>
  );
}

function Handout(): JSX.Element {
  return <img src={picture(handout(puzzle.value))} alt="The puzzle" />;
}
