import { readFile } from "node:fs/promises";

import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import * as sc from "sudoku-chain";

import { FOUR, cell, hasRules, open, press, says, shows, tab, takeTool, test } from "./support";

const ENDLESS = sc.withDigit(sc.withDigit(sc.empty(16), [0], 1), [17], 2).text;

test("the count follows each edit, and faults are marked", async ({ page }) => {
  await page.goto("./");
  await says(page, "148,357,268 solutions");
  await press(page, "4×4");
  await says(page, "288 solutions");
  await cell(page, "r1c1").click();
  await page.keyboard.type("1");
  await says(page, "72 solutions");
  await page.keyboard.press("ArrowRight");
  await press(page, "1");
  await says(page, "0 solutions");
  await expect(page.getByRole("gridcell", { name: "faulty" })).toHaveCount(2);
  await page.keyboard.press("Control+z");
  await says(page, "72 solutions");
});

test("text and files open, and bad ones change nothing", async ({ page }) => {
  await open(page, FOUR);
  await page.getByRole("textbox").fill('<img id="planted"> 53..7');
  await press(page, "Open");
  await expect(page.getByRole("alert")).toContainText("found no puzzle");
  await says(page, "4 solutions");
  const buffer = Buffer.from("\ufeffA..D\r\n..A.\r\n.A..\r\nD.B.\r\n", "utf16le");
  await page
    .getByLabel("Open a file")
    .setInputFiles({ name: "saved.txt", mimeType: "text/plain", buffer });
  await shows(page, "ADAADB");
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", ".Shape~4x4.Diagonal~1.Diagonal~-1");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await says(page, "48 solutions");
});

test("a hopeless count can be stopped, and an edit cancels it", async ({ page }) => {
  await open(page, ENDLESS);
  await says(page, /^Counting… about \d/);
  await press(page, "Stop");
  await says(page, /^about \d/);
  await press(page, "Count again");
  await press(page, "Tiny");
  await says(page, "2 solutions");
});

test("solutions are paged, reached by number, drawn and saved", async ({ page }) => {
  await open(page, ".".repeat(81));
  await tab(page, "Solutions");
  await page.getByLabel("Go to solution").fill("1e21");
  await press(page, "Go");
  const [one, two, three] = sc.enumerate(".".repeat(81), { skip: 10n ** 21n - 1n });
  await shows(page, String(one));
  await press(page, "Next");
  await shows(page, String(two));
  const changed = one.cells.filter((digit, place) => digit !== two.cells[place]);
  await expect(page.getByRole("gridcell", { name: "changed" })).toHaveCount(changed.length);

  await page.getByLabel("Save so many").fill("2");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  expect(await readFile(await download.path(), "utf8")).toBe(`${two}\n${three}\n`);
  await press(page, "Random");
  await expect(page.getByRole("grid")).not.toHaveText(String(two));
});

test("candidates are counted and set, and rules come and go", async ({ page }) => {
  await open(page, FOUR);
  await tab(page, "Candidates");
  const candidate = cell(page, "r1c3").getByTitle("2 solutions").first();
  await candidate.click();
  await says(page, "4 solutions");
  await candidate.click();
  await says(page, "2 solutions");
  await cell(page, "r2c3").click({ position: { x: 2, y: 2 } });
  await press(page, "2 1 solution");
  await says(page, "1 solution");

  await takeTool(page, "Thermometer");
  await cell(page, "r1c2").click();
  await cell(page, "r1c1").click();
  await press(page, "Add");
  await says(page, "0 solutions");
  await expect(page.getByRole("listitem")).toContainText("at fault");
  await expect(page.locator(".board img")).toHaveAttribute("src", /polyline/);
  await press(page, "Remove thermo r1c2 r1c1");
  await says(page, "1 solution");
});

for (const engine of ["plain", "relay", "auto"]) {
  test(`the ${engine} chain is stepped and played`, async ({ page }) => {
    await open(page, FOUR);
    await tab(page, "Chain");
    await page.getByLabel("Engine").selectOption(engine);
    await press(page, "Step");
    await expect(page.getByRole("listitem")).toHaveText([/r1c3.*left: 3 4.*awake/]);
    await press(page, "Next solution");
    await shows(page, "1234341221434321");
    await expect(page.getByRole("listitem").first()).toHaveText(/3left: 4success/);
    await tab(page, "Rules");
    await tab(page, "Chain");
    await shows(page, "1234341221434321");
    await press(page, "Step");
    await press(page, "Next solution");
    await expect(page.getByRole("tabpanel")).toContainText("Found: 2 solutions");
    const before = await page.getByRole("tabpanel").textContent();
    await page.reload();
    await expect(page.getByRole("tabpanel")).toHaveText(before);
    await page.getByLabel("Speed").fill("7");
    await press(page, "Play");
    await expect(page.getByRole("tabpanel")).toContainText(/The sequence is over.*4 solutions/);
    await expect(page.getByRole("listitem").first()).toContainText("failure");
    await page.reload();
    await expect(page.getByRole("tabpanel")).toContainText("The sequence is over");
  });
}

test("a puzzle is generated, linked to and kept over a reload", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, FOUR);
  await tab(page, "Generate");
  await page.getByLabel("Difficulty").selectOption("hard");
  await press(page, "New puzzle");
  await expect(page.getByText(/hard, rated [234]\.\d/)).toBeVisible();
  const givens = await page.getByRole("grid").textContent();

  await tab(page, "Share");
  await press(page, "This page");
  await tab(page, "Generate");
  const other = await context.newPage();
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await shows(other, givens);

  await page.reload();
  await shows(page, givens);
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Generate");
  await expect(page.getByLabel("Difficulty")).toHaveValue("hard");
  await press(page, "Undo");
  await says(page, "4 solutions");
});

test("a cage's total is typed at once, and the page opens its own link", async ({ page }) => {
  await open(page, ".".repeat(16));
  await tab(page, "Rules");
  await cell(page, "r1c1").click();
  await cell(page, "r1c2").click();
  await page.keyboard.type("3\n");
  await says(page, "48 solutions");
  await expect(cell(page, "r1c2")).toBeFocused();

  await hasRules(page, "cage 3 r1c1 r1c2");
  const own = page.url();
  await tab(page, "Puzzle");
  await press(page, "Tiny");
  await press(page, "Replace it");
  await says(page, "2 solutions");
  await page.getByRole("textbox").fill(own);
  await press(page, "Open");
  await says(page, "48 solutions");
});

const WORDS = "The corners hold odd digits, and so does <b>every cell that touches the centre</b>.";
const withProse = (grid) => JSON.stringify({ grid, rules: WORDS });
const GO_ON = "Go on without these rules";

test("unread rules are shown, and get no answer until they are waived", async ({ page }) => {
  await open(page, withProse(FOUR));
  for (const name of ["Solutions", "Candidates", "Chain"]) {
    await tab(page, name);
    await says(page, "Not counted");
    await expect(page.getByRole("blockquote")).toHaveText(WORDS);
    await expect(page.getByRole("tabpanel")).toContainText("not read");
    await shows(page, "12342143");
    await page.reload();
  }
  await says(page, "Not counted");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await press(page, GO_ON);
  await says(page, "4 solutions");
  await page.reload();
  await says(page, "4 solutions");
  await press(page, "Undo");
  await says(page, "Not counted");
});

test("unread rules matter again when an edit leaves several solutions", async ({
  page,
  context,
}) => {
  await open(page, withProse("1234341221434321"));
  await says(page, "1 solution");
  await expect(page.getByText("one solution without it")).toBeVisible();
  await expect(page.getByRole("button", { name: GO_ON })).toHaveCount(0);
  const before = page.url();
  await press(page, "Clear givens");
  await expect(page).not.toHaveURL(before);
  await tab(page, "Solutions");
  await says(page, "Not counted");
  await shows(page, "");
  const other = await context.newPage();
  await other.goto(page.url());
  await says(other, "Not counted");
});

/** With the digits 1, 2 and so on in these cells. */
const draft = (size, cells) =>
  cells.reduce((puzzle, cell, index) => sc.withDigit(puzzle, cell, index + 1), sc.empty(size));
const marked = (marks) => sc.parse(JSON.stringify({ box: [2, 2], grid: ".".repeat(16), marks }));
const marksWith = (first) =>
  [0, 1, 2, 3].map((row) => [row ? [1, 2, 3, 4] : first, [1, 2, 3], [2, 3, 4], [1, 2, 3, 4]]);
const everyFourth = [...Array(16).keys()].map((index) => 4 * index);

for (const [name, puzzle, symbols] of [
  ["0 to F", draft(16, [...Array(16).keys()]), "0123456789ABCDEF"],
  ["A to P", draft(16, [...Array(12).keys()]), "ABCDEFGHIJKLMNOP"],
  ["letters and a rule", sc.withRules(draft(4, [0, 5]), "anti-king"), "WXYZ"],
  ["0 to F and a rule", sc.withRules(draft(16, [0, 5]), "diagonal"), "0123456789ABCDEF"],
  ["a sparse 8×8", draft(8, [0, 9, 18])],
  ["a blank 8×8", sc.empty(8)],
  ["tall boxes", draft([3, 2], [0, 1, 2])],
  ["pencil marks", marked(marksWith([1, 2]))],
  ["a cell without marks", marked(marksWith([]))],
  ["a clashing 10×10", sc.withDigit(sc.empty(10), [0, 1, 2], 7)],
  ["a 2×2", draft([1, 2], [0])],
  ["a 3×3", draft([1, 3], [0, 4])],
]) {
  test(`the address reopens ${name}`, async ({ page, context }) => {
    // Links that are already shared have this form, so it must always open.
    const own = symbols ? `&symbols=${symbols}` : "";
    await page.goto(`./#p=${encodeURIComponent(puzzle.text)}${own}`);
    const written = (digit) => (symbols ?? puzzle.symbols)[digit - 1];
    const text = (digit, place) => {
      const marks = puzzle.marks?.[place] ?? [];
      return written(digit) ?? (marks.length < puzzle.side ? marks.map(written).join("") : "");
    };
    await expect(page.getByRole("gridcell")).toHaveText(puzzle.cells.map(text));
    const before = page.url();
    expect(new URL(before).hash).toBe(`#p=${encodeURIComponent(puzzle.text)}${own}`);

    await page.getByRole("gridcell").last().click();
    await page.keyboard.type(written(2));
    await expect(page.getByRole("gridcell").last()).toHaveText(written(2));
    await expect(page).not.toHaveURL(before);
    const other = await context.newPage();
    await other.goto(page.url());
    await expect(other.getByRole("gridcell")).toHaveText(
      await page.getByRole("gridcell").allTextContents(),
    );
  });
}

test("the address reopens an 8×8 whose line looks like pencil marks", async ({ page, context }) => {
  await open(page, sc.write(sc.withDigit(sc.empty(8), everyFourth, 1), "json"));
  await says(page, "0 solutions");
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.getByRole("gridcell")).toHaveCount(64);
});

test("a link may be written in its own symbols", async ({ page }) => {
  await page.goto("./#p=W..Z..W..W..Z.X.&symbols=WXYZ");
  await shows(page, "WZWWZX");
});

test("the solutions of a large grid are paged", async ({ page }) => {
  const [first, second] = sc.enumerate(sc.empty(12), { order: "lex" });
  await open(page, sc.empty(12).text);
  await tab(page, "Solutions");
  await shows(page, String(first));
  await press(page, "Next");
  await shows(page, String(second));
  await page.getByLabel("Save so many").fill("2");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  expect((await readFile(await download.path(), "utf8")).split("\n")).toHaveLength(3);
});
