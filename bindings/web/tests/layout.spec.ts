/** What must be in view, and legible, on each size of screen. */

import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import * as sc from "sudoku-chain";

import { FOUR, open, press, says, tab, test } from "./support";

const WHOLLY = { ratio: 0.99 };

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test(`every tab is accessible and fits, in ${colorScheme} at ${width} pixels`, async ({
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await page.goto("./");
    await press(page, "Killer");
    await says(page, "2 solutions");
    for (const each of await page.getByRole("tab").all()) {
      await each.click();
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  });
}

test("a typo's message is in view on a low screen, and the board stays put", async ({ page }) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  await page.goto("./");
  const before = await page.getByRole("grid").boundingBox();
  await press(page, "Newspaper");
  await expect(page.getByText(/, rated/)).toBeInViewport(WHOLLY);
  expect(await page.getByRole("grid").boundingBox()).toEqual(before);
  await tab(page, "Rules");
  await page.getByLabel("Or type any rule").fill("thermoo r1c1 r1c2");
  await press(page, "Add as typed");
  await expect(page.getByRole("alert")).toBeInViewport(WHOLLY);
});

test("a phone shows a new puzzle's rating, and legible candidates", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 664 });
  await page.goto("./");
  await tab(page, "Candidates");
  const candidate = page.locator("[data-digit]").first();
  const size = await candidate.evaluate((own) => parseFloat(getComputedStyle(own).fontSize));
  expect(size).toBeGreaterThanOrEqual(10);
  await tab(page, "Generate");
  await press(page, "New puzzle");
  await expect(page.getByText(/, rated/)).toBeInViewport(WHOLLY);
  await expect(page.getByRole("grid")).toBeInViewport(WHOLLY);
});

for (const [width, height] of [
  [820, 1100],
  [740, 360],
]) {
  test(`the board and the chain fit together in ${width}×${height}`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await open(page, FOUR);
    await tab(page, "Chain");
    await press(page, "Step");
    await expect(page.getByRole("grid")).toBeInViewport(WHOLLY);
    await expect(page.getByRole("listitem").first()).toBeInViewport(WHOLLY);
  });
}

test("a dark board stays dark under a Kropki dot", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await open(page, sc.withRules(".".repeat(16), "difference 1 r1c1 r1c2").text);
  const red = await page.locator(".board img").evaluate(async (image) => {
    await image.decode();
    const canvas = new OffscreenCanvas(100, 100).getContext("2d");
    canvas.drawImage(image, 0, 0, 100, 100);
    return canvas.getImageData(60, 60, 1, 1).data[0];
  });
  expect(red).toBeLessThan(100);
});

test("holes and extra cells are shown and enumerated", async ({ page }) => {
  const puzzle = sc.generate({ kind: "samurai", seed: 1 });
  await open(page, puzzle.text);
  await expect(page.getByRole("gridcell")).toHaveCount(369);
  await says(page, "1 solution");
  await open(page, ".Shape~4x4.Var~A~extra~2");
  await says(page, "4,608 solutions");
  await tab(page, "Solutions");
  await expect(page.getByRole("gridcell", { name: "solved" })).toHaveCount(18);
  await expect(page.getByRole("gridcell").last()).toBeInViewport(WHOLLY);
});
