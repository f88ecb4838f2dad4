/** Drawing and editing rules, and handing a puzzle on. */

import { readFile } from "node:fs/promises";

import { expect } from "@playwright/test";
import * as sc from "sudoku-chain";

import {
  FOUR,
  amid,
  button,
  cell,
  drag,
  hasRules,
  kept,
  middle,
  open,
  press,
  says,
  shows,
  tab,
  takeTool,
  test,
} from "./support";

const BLANK = sc.empty(6).text;
const withRules = (...rules) => sc.withRules(sc.empty(6), rules).text;

test("a cage is retotalled, moved, extended and removed, each in one step", async ({ page }) => {
  await open(page, withRules("cage 3 r1c1 r1c2"));
  await tab(page, "Rules");
  await drag(page, "r1c1", "r1c2");
  await page.keyboard.type("10\n");
  await hasRules(page, "cage 10 r1c1 r1c2");
  await cell(page, "r1c1").click();
  await press(page, "Move down");
  await hasRules(page, "cage 10 r2c1 r2c2");
  await cell(page, "r2c3").click();
  await hasRules(page, "cage 10 r2c1 r2c2 r2c3");
  await press(page, "Remove");
  await hasRules(page);
  for (const earlier of ["10 r2c1 r2c2 r2c3", "10 r2c1 r2c2", "10 r1c1 r1c2", "3 r1c1 r1c2"]) {
    await press(page, "Undo");
    await hasRules(page, `cage ${earlier}`);
  }
});

test("a number that is typed just after Add is the cage's total", async ({ page }) => {
  await open(page, BLANK);
  await tab(page, "Rules");
  await drag(page, "r1c1", "r1c2");
  await press(page, "Add");
  await page.keyboard.type("5\n");
  await hasRules(page, "cage 5 r1c1 r1c2");
  await shows(page, "");
});

test("a typed total is kept when the setter turns to something else", async ({ page }) => {
  await open(page, BLANK);
  await tab(page, "Rules");
  await drag(page, "r1c1", "r1c2");
  await page.keyboard.type("10");
  await drag(page, "r1c3", "r1c4");
  await page.keyboard.type("5");
  await tab(page, "Share");
  await hasRules(page, "cage 10 r1c1 r1c2", "cage 5 r1c3 r1c4");
  await page.getByLabel("Title").pressSequentially("Mine");
  await page.reload();
  await expect(page.getByLabel("Title")).toHaveValue("Mine");
});

test("a dot is dragged and moved, and harms no other rule", async ({ page }) => {
  const other = "ratio 2 r4c1 r4c2";
  await open(page, withRules(other, "non-consecutive r4c1 r4c2"));
  await takeTool(page, "White Kropki dot");
  await drag(page, "r3c1", "r3c2");
  await takeTool(page, "Pick a rule");
  await cell(page, "r3c1").click();
  await press(page, "Move down");
  await expect(page.getByText("in the way")).toBeVisible();
  await press(page, "Remove");
  await hasRules(page, other, "non-consecutive r4c1 r4c2");
});

test("a new line takes neither a chosen arrow's circle nor another tool's cells", async ({
  page,
}) => {
  await open(page, withRules("arrow r3c3 r3c4 r3c5"));
  await takeTool(page, "Sandwich");
  await press(page, "Clue for r1c2 to r6c2");
  await takeTool(page, "Arrow");
  await cell(page, "r3c3").click();
  await drag(page, "r3c3", "r1c3");
  await hasRules(page, "arrow r3c3 r3c4 r3c5", "arrow r3c3 r2c3 r1c3");
});

test("each total of a cage shows what it would leave", async ({ page }) => {
  await open(page, ".".repeat(16));
  await tab(page, "Rules");
  await drag(page, "r1c1", "r1c2");
  await expect(page.getByRole("list", { name: "numbers that fit" }).getByRole("button")).toHaveText(
    ["3 48 left", "4 48 left", "5 96 left", "6 48 left", "7 48 left"],
  );
  await press(page, "5 96 left");
  await says(page, "96 solutions");
});

test("a quick drag takes every cell, and going back gives them up", async ({ page }) => {
  await open(page, BLANK);
  await takeTool(page, "Thermometer");
  await drag(page, "r1c1", "r6c1", "r4c1");
  await hasRules(page, "thermo r1c1 r2c1 r3c1 r4c1");
  await takeTool(page, "Sandwich");
  await drag(page, "r1c3", "r6c3");
  await page.keyboard.type("5\n");
  await hasRules(page, "thermo r1c1 r2c1 r3c1 r4c1", "sandwich 5 r1c3 r2c3 r3c3 r4c3 r5c3 r6c3");
});

test("dots, outside clues, parities and regions are drawn by pointing", async ({ page }) => {
  await open(page, ".".repeat(16));
  await takeTool(page, "White Kropki dot");
  await page.mouse.click(...(await amid(page, "r1c1", "r1c2")));
  await hasRules(page, "difference 1 r1c1 r1c2");
  await page.mouse.click(...(await amid(page, "r1c1", "r1c2")));
  await hasRules(page);

  await takeTool(page, "Even cell");
  await cell(page, "r2c2").click();
  await says(page, "144 solutions");
  await cell(page, "r2c2").click();

  await takeTool(page, "Skyscraper");
  await press(page, "Clue for r4c2 to r1c2");
  await page.keyboard.type("4\n");
  await hasRules(page, "skyscraper 4 r4c2 r3c2 r2c2 r1c2");
  await says(page, "12 solutions");
  await press(page, "Undo");

  await takeTool(page, "Jigsaw region");
  await drag(page, "r1c1", "r1c3", "r2c3");
  await hasRules(page, "latin", "region r1c1 r1c2 r1c3 r2c3");
});

test("a given in an even cell leaves the cell even", async ({ page }) => {
  await open(page, ".Shape~6x6.~R3C3_2_4_6");
  await cell(page, "r3c3").click();
  await page.keyboard.type("3");
  await says(page, "0 solutions");
  await page.keyboard.press("Backspace");
  await says(page, "14,100,480 solutions");
  await expect(cell(page, "r3c3")).toHaveAccessibleName(/even/);
});

test("a double click on Remove takes one rule", async ({ page }) => {
  await open(page, withRules("thermo r1c1 r1c2", "thermo r2c1 r2c2", "thermo r3c1 r3c2"));
  await tab(page, "Rules");
  await button(page, "Remove thermo r1c1 r1c2").dblclick();
  await hasRules(page, "thermo r2c1 r2c2", "thermo r3c1 r3c2");
  await expect(page.locator("body")).not.toBeFocused();
});

test("the placeholder can be typed, and boxes come back", async ({ page }) => {
  await open(page, sc.empty().text);
  await tab(page, "Rules");
  const field = page.getByLabel("Or type any rule");
  await field.fill(await field.getAttribute("placeholder"));
  await press(page, "Add as typed");
  await hasRules(page, "quad 1 2 8 r1c1 r1c2 r2c1 r2c2");
  await open(page, sc.withRules(".".repeat(16), "latin").text);
  await says(page, "576 solutions");
  await press(page, "Remove latin");
  await says(page, "288 solutions");
});

test("a draft is completed whole, and is not replaced unasked", async ({ page }) => {
  await open(page, ".Shape~6x6.~R1C1_5~R3C3_2_4_6.Thermo~R6C1~R6C2");
  await tab(page, "Generate");
  await press(page, "New puzzle");
  await press(page, "Keep it");
  await press(page, "Complete this puzzle");
  await says(page, "1 solution");
  await expect.poll(() => kept(page).rules[0].text).toBe("thermo r6c1 r6c2");
  await expect(cell(page, "r1c1")).toHaveText("5");
  await expect(cell(page, "r3c3")).toHaveAccessibleName(/even/);
});

test("a killer is made to order, with its steps and its needless rules", async ({ page }) => {
  await open(page, FOUR);
  await tab(page, "Generate");
  await page.getByLabel("Kind").selectOption("Killer");
  await page.getByLabel("Size").selectOption("6×6");
  await press(page, "New puzzle");
  await expect(page.getByText(/easy, rated/)).toBeVisible();
  await tab(page, "Steps");
  await press(page, "Next");
  await expect(page.getByRole("tabpanel")).toContainText("Step 2 of");
  await expect(page.getByRole("gridcell", { name: "active" }).first()).toBeVisible();

  await open(page, sc.withRules("1234341221434...", "thermo r1c1 r1c2").text);
  await tab(page, "Rules");
  await expect(page.getByRole("listitem")).toContainText("redundant");
});

test("links and files hold the puzzle", async ({ page }) => {
  const rule = "thermo r1c1 r1c2";
  await open(page, sc.withRules("1234341221434...", rule).text);
  await tab(page, "Share");
  await page.getByLabel("Title").fill("<b>Mine</b>");
  for (const name of ["f-puzzles", "Interactive Sudoku Solver"]) {
    await press(page, name);
    const address = await page.getByLabel(`Link to ${name}`).inputValue();
    expect(sc.parse(address).rules.map(({ text }) => text)).toEqual([rule]);
  }
  await press(page, "SudokuPad");
  await expect(page.getByLabel("Link to SudokuPad")).toHaveValue(/^https:..sudokupad.app/);
  const saved = async (name) => {
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
    return readFile(await download.path(), "latin1");
  };
  expect(await saved("SVG")).toMatch(/<svg.*bulb/s);
  expect(await saved("PNG")).toMatch(/^.PNG/);
  expect(sc.parse(await saved("JSON")).title).toBe("<b>Mine</b>");
});

test("a print has the rules in words, and no answer", async ({ page }) => {
  await open(page, sc.withRules(FOUR, "thermo r1c3 r1c4").text);
  const printed = page.getByRole("img", { name: "The puzzle", includeHidden: true });
  const before = await printed.getAttribute("src");
  await tab(page, "Solutions");
  await shows(page, "1234341221434321");
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("grid")).toBeHidden();
  await expect(printed).toBeVisible();
  await expect(printed).toHaveAttribute("src", before);
  expect(before).toContain("bulb");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true });

  test("a variant is set by touch, from a blank grid to a link", async ({ page, context }) => {
    const session = await context.newCDPSession(page);
    const stroke = async (...names) => {
      await cell(page, names[0]).scrollIntoViewIfNeeded();
      for (const [index, name] of names.entries())
        await session.send("Input.dispatchTouchEvent", {
          type: index === 0 ? "touchStart" : "touchMove",
          touchPoints: [await middle(cell(page, name))],
        });
      // A finger that lifts while moving flings, and the browser spends the next tap on stopping that.
      await page.waitForTimeout(200);
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await page.goto("./");
    await button(page, "4×4").tap();
    await takeTool(page, "Thermometer");
    await stroke("r1c1", "r1c4");
    await says(page, "12 solutions");
    await takeTool(page, "Killer cage");
    await stroke("r2c1", "r3c1");
    await button(page, "5 3 left").tap();
    await says(page, "3 solutions");
    await tab(page, "Generate");
    await button(page, "Complete this puzzle").tap();
    await says(page, "1 solution");
    await tab(page, "Share");
    await button(page, "SudokuPad").tap();
    await expect(page.getByLabel("Link to SudokuPad")).toHaveValue(/^https:..sudokupad.app/);
    await hasRules(page, "thermo r1c1 r1c2 r1c3 r1c4", "cage 5 r2c1 r3c1");
  });

  test("a double tap on a tab only opens it", async ({ page }) => {
    await open(page, FOUR);
    await cell(page, "r1c3").tap();
    for (const name of ["Chain", "Puzzle", "Rules", "Candidates"]) {
      const own = page.getByRole("tab", { name });
      const { x, y } = await middle(own);
      await page.touchscreen.tap(x, y);
      await page.touchscreen.tap(x, y);
      await expect(own).toHaveAttribute("aria-selected", "true");
      expect(await middle(own)).toEqual({ x, y });
    }
    expect(kept(page).text).toBe(FOUR);
  });
});
