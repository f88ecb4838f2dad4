import { expect, test as base } from "@playwright/test";
import * as sc from "sudoku-chain";

export const FOUR = "12..34..21..43..";

/** No test may see an uncaught error, or a request outside the site. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on("request", (request) => {
      if (!request.url().startsWith(baseURL) && request.url().startsWith("http"))
        faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const open = (page, text) => page.goto(`./#p=${encodeURIComponent(text)}`);
export const cell = (page, name) => page.getByRole("gridcell", { name: `${name},` });
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => button(page, name).click();
export const tab = (page, name) => page.getByRole("tab", { name }).click();
export const says = (page, words) => expect(page.getByRole("status")).toHaveText(words);
export const shows = (page, line) => expect(page.getByRole("grid")).toHaveText(line);

/** The puzzle that the address holds. */
export const kept = (page) =>
  sc.parse(decodeURIComponent(new URL(page.url()).hash.slice("#p=".length)));

export const hasRules = (page, ...texts) =>
  expect.poll(() => kept(page).rules.map(({ text }) => text)).toEqual(texts);

export async function middle(element) {
  const { x, y, width, height } = await element.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** The point amid some cells, such as the edge between two. */
export async function amid(page, ...names) {
  const points = await Promise.all(names.map((name) => middle(cell(page, name))));
  const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean("x"), mean("y")];
}

/** The mouse leaps from each of these cells to the next. */
export async function drag(page, first, ...rest) {
  await page.mouse.move(...(await amid(page, first)));
  await page.mouse.down();
  for (const name of rest) await page.mouse.move(...(await amid(page, name)));
  await page.mouse.up();
}

export async function takeTool(page, label) {
  await tab(page, "Rules");
  await page.getByRole("combobox", { name: "Rule" }).selectOption(label);
}
