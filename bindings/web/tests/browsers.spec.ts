/** The main path in the browsers that Playwright can drive only in builds of its own. */

import { expect, test } from "@playwright/test";
import { By, Key, WebDriver, until } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

const PATIENCE_MS = 20_000;

const BROWSERS = {
  Firefox: { program: "geckodriver", options: { "moz:firefoxOptions": { args: ["-headless"] } } },
  WebKit: { program: "WebKitWebDriver", options: {} },
};

for (const [name, { program, options }] of Object.entries(BROWSERS)) {
  test(`a puzzle is set, walked and handed on in ${name}`, async ({ baseURL }) => {
    test.slow();
    const port = await findFreePort();
    const service = new DriverService(program, { port, loopback: true, args: [`--port=${port}`] });
    const executor = new Executor(new HttpClient(await service.start()));
    const driver = WebDriver.createSession(executor, options, () => service.kill());
    try {
      await driver.manage().window().setRect({ width: 1200, height: 900 });
      await driver.get(baseURL);
      await takeMainPath(driver);
    } finally {
      await driver.quit();
    }
  });
}

async function takeMainPath(driver) {
  const find = (path) => driver.wait(until.elementLocated(By.xpath(path)), PATIENCE_MS);
  const press = (name) => find(`//button[.="${name}"]`).click();
  const says = (words) => find(`//*[@role="status"][.="${words}"]`);
  const cell = (index) => find(`//*[@data-cell="${index}"]`);

  await says("148,357,268 solutions");
  await press("4×4");
  await cell(0).click();
  await driver.actions().sendKeys("1").perform();
  await says("72 solutions");

  await press("Rules");
  const [from, to] = [await cell(0), await cell(1)];
  await driver.actions().move({ origin: from }).press().move({ origin: to }).release().perform();
  await driver.actions().sendKeys("3", Key.RETURN).perform();
  await says("24 solutions");
  await driver.navigate().refresh();
  await says("24 solutions");

  await press("Chain");
  await find('//*[.="Press Play or Step."]');
  await press("Next solution");
  await find('//p[contains(., "Found: 1 solution")]');

  await press("Share");
  await press("SudokuPad");
  expect(await find("//input[@readonly]").getAttribute("value")).toMatch(/^https:..sudokupad.app/);
}
