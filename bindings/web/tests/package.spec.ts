import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { expect, test } from "@playwright/test";
import * as sc from "sudoku-chain";

const EMPTY = ".".repeat(81);
const FOUR = "12..34..21..43..";
const lines = (grids) => [...grids].map(String);

test("each engine gives the one sequence", () => {
  const expected = ["1234341221434321", "1234342121434312", "1243341221344321", "1243342121344312"];
  for (const engine of ["auto", "plain", "relay"]) {
    expect(lines(sc.enumerate(FOUR, { engine }))).toEqual(expected);
  }
  const [first] = sc.enumerate(FOUR);
  expect(lines(sc.enumerate(FOUR, { after: first, skip: 1 }))).toEqual(expected.slice(2));
  const stored = JSON.parse(JSON.stringify(first));
  expect(lines(sc.enumerate(FOUR, { after: stored }))).toEqual(expected.slice(1));
  expect(sc.rank(FOUR, expected[2])).toBe(2n);
  expect(sc.check(FOUR).solutions.map((grid) => expected.includes(String(grid)))).toEqual([
    true,
    true,
  ]);
  expect(first.rows[1]).toEqual([3, 4, 1, 2]);
  expect(String(sc.solve("A..D..A..A..D.B."))).toBe("ABCDCDABBADCDCBA");
});

test("extra cells and other shapes are part of every answer", () => {
  const puzzle = sc.parse(".Shape~2x3~0-2.Thermo~R1C1~R1C2~R1C3.Var~S.Sum~2~VS~R2C1");
  expect(puzzle.shape).toMatchObject({ rows: 2, columns: 3, leastDigit: 0, holes: [] });
  const grids = [...sc.enumerate(puzzle)];
  expect(lines(grids)).toEqual(["0121201", "0122010"]);
  expect([grids[1].rows[1], grids[1].layers]).toEqual([[3, 1, 2], { VS: [[1]] }]);
  expect(sc.rank(puzzle, "0122010")).toBe(1n);
  expect(lines(sc.check(puzzle).solutions).sort()).toEqual(lines(grids));
  expect(sc.check(sc.withDigit(puzzle, 6, 3)).contradiction).toEqual([6]);
  expect(sc.parse(sc.write(puzzle, "iss")).text).toBe(puzzle.text);
});

test("variants are counted in parts, estimated, sampled and disguised", () => {
  const kings = sc.withRules(sc.empty(6), "anti-king");
  const parts = [1, 2, 3].map((i) => sc.count(kings, { part: [i, 3] }).value);
  expect(parts.reduce((sum, part) => sum + part)).toBe(74160n);
  expect(() => sc.count(kings, { part: [1, 3], limit: 2 })).toThrow("without limit");
  expect(sc.estimate(kings, { seed: 1 }).log10).toBeCloseTo(Math.log10(74160), 0);
  expect(sc.count(sc.withRules(EMPTY, "cage 3 r1c1 r1c2")).value).toBe(185302882000585359360n);
  const kinds = lines(sc.enumerate(kings, { distinct: true }));
  expect(sc.count(kings, { distinct: true }).value).toBe(BigInt(kinds.length));

  const { forecast } = sc.count(sc.withRules(EMPTY, "anti-king"), { timeout: 1.6 });
  expect(forecast.estimate.log10).toBeCloseTo(17.7, 0);
  expect(forecast.text).toContain("would take about");

  expect(() => sc.sample(sc.empty(12))).toThrow("approximate: true");
  expect(sc.sample(sc.empty(12), { approximate: true }).cells).toHaveLength(144);

  const draft = sc.withDigit(kings, [0, 8], 3);
  expect(sc.canonical(sc.shuffle(draft, { seed: 1 }))).toEqual(sc.canonical(draft));
});

test("counts and indices are exact past 32 and 53 bits", () => {
  expect(sc.count(EMPTY)).toEqual({ value: 6670903752021072936960n, isExact: true });
  expect(sc.count(sc.empty(8)).value).toBe(29136487207403520n);
  const [far] = sc.enumerate(EMPTY, { skip: 10n ** 21n });
  expect(String(far)).toBe(
    "248637195569142873173859246951723684326498517487516932794261358615384729832975461",
  );
  for (const puzzle of [EMPTY, sc.empty(6), sc.empty(8)]) {
    const drawn = sc.sample(puzzle, { seed: 1 });
    const [found] = sc.enumerate(puzzle, { skip: sc.rank(puzzle, drawn) });
    expect(String(found)).toBe(String(drawn));
  }
});

test("it generates, obeys rules and fills large grids", () => {
  const made = sc.generate({ seed: 11, difficulty: "medium", symmetry: "rotate180" });
  expect(sc.rate(made).difficulty).toBe("medium");
  expect(sc.count(".AntiKnight.AntiKing.AntiConsecutive").value).toBe(72n);
  expect(sc.count(sc.empty([1, 5])).value).toBe(161280n);
  for (const side of [12, 16, 25, 49]) {
    expect(sc.check(String(sc.solve(sc.empty(side)))).status).toBe("unique");
  }
});

test("what one call gives, another takes", () => {
  const latin = sc.empty([1, 5]);
  const [, second] = sc.enumerate(latin);
  expect(sc.rank(latin, String(second))).toBe(1n);
  const ruled = sc.withRules(FOUR, "anti-king");
  expect(sc.withoutRule(ruled, ruled.rules[0])).toEqual(sc.parse(FOUR));
  expect(sc.withDigit(FOUR, 2, 3).cells[2]).toBe(3);
});

test("bad input and time-outs are errors that leave it working", () => {
  expect(() => sc.enumerate(EMPTY.slice(1))).toThrow("80 cells");
  expect(() => sc.solve(7)).toThrow(TypeError);
  expect(() => sc.solve(FOUR, { order: 1 })).toThrow("order must be a string");
  expect(() => sc.generate({ difficulty: 3 })).toThrow("difficulty must be a string");
  expect(() => sc.write(FOUR)).toThrow("format must be a string");
  expect(() => sc.count(FOUR, 2)).toThrow("options");
  expect(() => sc.enumerate(FOUR, { skip: -1 })).toThrow("skip");
  expect(() => sc.enumerate(FOUR, { skip: 1e21 })).toThrow("exact");
  expect(() => sc.count(FOUR, { rules: "anti-king" })).toThrow("the option rules");
  expect(() => sc.write(sc.empty([3, 2]), "line")).toThrow("boxes");
  expect(() => sc.withDigit(FOUR, [16], 1)).toThrow("outside");
  expect(() => sc.write(sc.withRules(FOUR, "anti-king"), "line")).toThrow("anti-king");
  expect(() => lines(sc.enumerate(EMPTY, { timeout: 0.01 }))).toThrow(
    expect.objectContaining({ name: "TimeoutError" }),
  );
  expect(sc.count(sc.empty(16), { timeout: 0.01 }).isExact).toBe(false);
  expect(sc.count(FOUR).value).toBe(4n);
});

const WORDS = "The corners hold odd digits.";
const withProse = (grid) => JSON.stringify({ grid, rules: WORDS });
const REFUSAL = /The corners hold odd digits.*ignoreUnread/;

test("unread rules get no answer unless they are ignored", () => {
  const text = withProse(FOUR);
  const { read, parse, count, solve, enumerate, sample, check, candidates, candidateCounts } = sc;
  const questions = [count, solve, enumerate, sample, check, candidates, candidateCounts, sc.trace];
  for (const call of [read, parse, ...questions]) {
    expect(() => call(text)).toThrow(REFUSAL);
    expect(call(text, { ignoreUnread: true })).toBeTruthy();
  }
  expect(parse(text, { ignoreUnread: true })).toEqual(parse(FOUR));
  expect(count(text, { ignoreUnread: true }).value).toBe(4n);
  expect(() => count(text, { ignoreUnread: "false" })).toThrow("must be a boolean");
  expect(() => read(`${sc.write(FOUR, "json")}\n${text}`)).toThrow("line 2");
});

test("a unique puzzle is answered, and keeps its unread rules through edits", () => {
  const [{ puzzle, notes }] = sc.read(withProse("1..4..1..1..4.2."));
  expect([puzzle.unread, notes]).toEqual([[WORDS], [expect.stringContaining(WORDS)]]);
  expect(String(sc.solve(puzzle))).toBe("1234341221434321");
  expect(sc.write(puzzle, "line")).toBe("1..4..1..1..4.2.");
  expect(() => sc.generate({ like: puzzle, seed: 1 })).toThrow(REFUSAL);
  expect(sc.generate({ like: puzzle, seed: 1, ignoreUnread: true }).unread).toEqual([]);

  const blanked = sc.withDigit(puzzle, puzzle.cells.keys(), 0);
  const stored = JSON.parse(JSON.stringify(blanked));
  const ruled = sc.withRules(blanked, "diagonal");
  for (const kept of [blanked, blanked.text, stored, ruled, sc.write(blanked, "fpuzzles")]) {
    expect(() => sc.count(kept)).toThrow(REFUSAL);
  }
  expect(() => sc.write(blanked, "line")).toThrow(/corners.*lossy/);
  expect(sc.count(sc.withoutUnread(blanked)).value).toBe(288n);
});

test("a format loses something only when asked to", () => {
  const ruled = sc.withRules(FOUR, "sum-line 5 r1c1 r1c2 r2c2 r2c3");
  expect(() => sc.write(ruled, "line")).toThrow(/sum-line.*json.*lossy/);
  expect(sc.write(ruled, "line", { lossy: true })).toBe(FOUR);
  expect(() => sc.write(ruled, "fpuzzles", { lossy: true })).toThrow("sum-line");
});

test("a place in one order is not taken for another", () => {
  const large = sc.empty(12);
  const [first, second] = sc.enumerate(large, { order: "lex" });
  for (const place of [{ skip: 1 }, { after: first }]) {
    expect(() => sc.enumerate(large, place)).toThrow('order: "lex"');
    expect(() => sc.enumerate(FOUR, { skip: 1, order: "any" })).toThrow(RangeError);
    const [found] = sc.enumerate(large, { ...place, order: "lex" });
    expect(String(found)).toBe(String(second));
  }
});

test("a value of any side stays the puzzle that it is", () => {
  for (const side of [4, 6, 8, 9, 10, 14, 16, 27, 64]) {
    const clashing = sc.withDigit(sc.empty(side), [0, 4, 8], 1);
    expect(sc.withDigit(clashing, [0, 4, 8], 0)).toEqual(sc.empty(side));
  }
});

test("the site is under 2.2 MB compressed", () => {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const sizes = files.map(
    ({ parentPath, name }) => gzipSync(readFileSync(`${parentPath}/${name}`)).length,
  );
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(2_200_000);
});

test("a variant is set from a draft to a link", () => {
  const blank = sc.withCredits(sc.withRules(sc.empty(6), "thermo r2c2 r2c3 r2c4"), {
    title: "One",
  });
  const draft = sc.withDigit(blank, 0, 5);
  expect(sc.candidatesOf(draft, "cage ? r1c1 r1c2")).toEqual([6, 7, 8, 9, 11]);
  const counts = [...sc.candidateCountsOf(draft, "cage ? r1c1 r1c2").values()];
  expect(counts.reduce((a, b) => a + b)).toBe(sc.count(draft).value);

  const made = sc.generate({ draft, kind: ["killer", "arrow"], difficulty: "hard", seed: 1 });
  expect([made.cells[0], made.title, made.rules[0].text]).toEqual([5, "One", draft.rules[0].text]);
  const solution = sc.solve(made);
  const { difficulty, steps } = sc.ratingSteps(made);
  expect(difficulty).toBe("hard");
  const placed = steps.flatMap((step) => step.placed ?? []);
  expect(placed.map(({ digit }) => digit)).toEqual(placed.map(({ cell }) => solution.cells[cell]));

  const over = sc.withRules(made, `cage ${solution.cells[35]} r6c6`);
  expect(sc.redundantRules(over)).toContain(over.rules.at(-1).text);
  expect(sc.redundantRules(sc.minimizeRules(over))).toEqual([]);
  expect(sc.redundantClues(sc.minimize(String(solution)))).toEqual([]);

  const back = sc.parse(sc.write(made, "sudokupad", { solution }));
  expect([back.title, String(sc.solve(back))]).toEqual(["One", String(solution)]);
  expect(() => sc.write(made, "iss", { solution })).toThrow("only json and sudokupad");
});
