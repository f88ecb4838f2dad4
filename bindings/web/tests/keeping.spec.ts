/** No gesture, fault or reload changes or loses the puzzle. */

import { expect } from "@playwright/test";
import * as sc from "sudoku-chain";

import { FOUR, button, cell, kept, open, press, says, shows, tab, test } from "./support";

test("a sparse 8×8 outlives a reload, and damaged storage", async ({ page }) => {
  await open(page, sc.empty(8).text);
  const givens = {
    r1c2: 6,
    r1c4: 1,
    r1c7: 7,
    r2c2: 4,
    r2c5: 1,
    r3c6: 4,
    r3c8: 1,
    r4c3: 7,
    r4c6: 5,
  };
  for (const [name, digit] of Object.entries(givens)) {
    await cell(page, name).click();
    await page.keyboard.type(String(digit));
  }
  await page.reload();
  await shows(page, "617414175");
  await page.addInitScript(() => {
    for (const key of Object.keys(sessionStorage))
      sessionStorage.setItem(key, '{"history":{"past":[],"now":{"puzzle":{}},"future":[]}}');
  });
  await page.reload();
  await shows(page, "617414175");
});

test("two figures make one digit in a large grid", async ({ page }) => {
  await open(page, sc.empty(16).text);
  await expect(page.getByText("A is 10")).toBeVisible();
  await cell(page, "r1c1").click();
  await page.keyboard.type("12");
  await shows(page, "C");
  await press(page, "Undo");
  await shows(page, "");
});

test("digits go to the chosen cell after any button, and else nowhere", async ({ page }) => {
  await open(page, ".".repeat(16));
  await press(page, "2");
  await expect(page.getByText("Pick a cell first")).toBeVisible();
  await shows(page, "");
  await cell(page, "r2c2").click();
  await press(page, "2");
  await page.keyboard.type("3");
  await expect(cell(page, "r2c2")).toHaveText("3");
  await press(page, "Undo");
  await page.keyboard.type("4");
  await expect(cell(page, "r2c2")).toHaveText("4");
});

test("a dropped file is paged through, past a faulty puzzle", async ({ page }) => {
  await page.goto("./");
  const lines = [FOUR, "1..", "1....2....3....4"].map((grid) => JSON.stringify({ grid }));
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "three.jsonl"));
    return data;
  }, lines.join("\n"));
  await page.getByRole("textbox").dispatchEvent("drop", { dataTransfer });
  await says(page, "4 solutions");
  await press(page, "Next puzzle");
  await expect(page.getByRole("alert")).toContainText("could not be opened");
  await press(page, "Next puzzle");
  await says(page, "2 solutions");
  await page.reload();
  await expect(page.getByText("3 of 3")).toBeVisible();
});

test("a long walk that was paused comes back to its place", async ({ page }) => {
  await page.goto("./");
  await tab(page, "Chain");
  await page.getByLabel("Speed").fill("7");
  await press(page, "Play");
  await expect(page.getByRole("tabpanel")).toContainText(/Yields: \d{2,3},\d{3}/);
  await press(page, "Pause");
  await page.waitForTimeout(500);
  const before = await page.getByRole("tabpanel").textContent();
  await page.reload();
  await expect(page.getByRole("tabpanel")).toHaveText(before);
  await expect(button(page, "Play")).toBeVisible();
});

test("a worker that does not load is reported, and tried again", async ({ page }) => {
  await page.route("**/worker*.js", (route) => route.abort());
  await open(page, FOUR);
  await expect(page.getByRole("alert")).toContainText("did not load");
  await page.unroute("**/worker*.js");
  await page.reload();
  await says(page, "4 solutions");
});

test("a browser that refuses to change the address loses nothing", async ({ page }) => {
  await page.addInitScript(() => {
    history.replaceState = () => {
      throw new Error("too many calls");
    };
  });
  await open(page, FOUR);
  await cell(page, "r1c3").click();
  await page.keyboard.type("3");
  await page.reload();
  await says(page, "2 solutions");
  expect(kept(page).text).toBe(FOUR);
});

test("what is typed while a slow reload is under way is kept", async ({ page }) => {
  await open(page, FOUR);
  await tab(page, "Share");
  await page.getByLabel("Title").fill("Early");
  await expect.poll(() => kept(page).title).toBe("Early");
  // A page cannot be driven while it reloads, so it types by itself.
  await page.getByLabel("Title").evaluate((field) => {
    const type = () => {
      field.value = "Late";
      field.dispatchEvent(new Event("input"));
    };
    addEventListener("beforeunload", () => setTimeout(type));
  });
  await page.route("**/folder/", async (route) => {
    await expect.poll(() => kept(page).title).toBe("Late");
    await route.continue();
  });
  await page.reload();
  await expect(page.getByLabel("Title")).toHaveValue("Late");
});

test("after a crash, the address wins over what an earlier reload stored", async ({ page }) => {
  await open(page, FOUR);
  await tab(page, "Share");
  await page.reload();
  await page.getByLabel("Title").fill("Mine");
  await expect.poll(() => kept(page).title).toBe("Mine");
  // A page that crashes stores nothing.
  await page.evaluate(() => {
    Storage.prototype.setItem = Storage.prototype.removeItem = () => {};
  });
  await page.reload();
  await expect(page.getByLabel("Title")).toHaveValue("Mine");
});

test("a link that loads the page anew wins over what the last page stored", async ({ page }) => {
  await open(page, FOUR);
  await says(page, "4 solutions");
  await page.goto("./?anew#p=1....2....3....4");
  await says(page, "2 solutions");
  await press(page, "Undo");
  await says(page, "4 solutions");
});

test("a note goes with its puzzle", async ({ page }) => {
  await open(page, '{"solution": "1234341221434321"}');
  await expect(page.getByText("Note:")).toBeVisible();
  await press(page, "Tiny");
  await expect(page.getByText("Note:")).toHaveCount(0);
});
