// Opens the built page from disk, and reads it as a person would.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { IS_FIREFOX, launch, PAGE } from "./browser.js";

/** Only a failing test waits this long. */
const PATIENCE = Number(process.env.PATIENCE ?? 180) * 1000;

export const browser = await launch();
after(() => browser.close());

/** A test of the page at a link. Any uncaught error or request fails it too. */
export function pageTest(name, link, steps, { needsChromium, provokedError, ...options } = {}) {
  test(name, { skip: IS_FIREFOX && needsChromium && `it needs Chromium ${needsChromium}` }, async () => {
    const page = await browser.newPage({ reducedMotion: "reduce", ...options });
    const faults = [];
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => provokedError?.test(String(error)) || faults.push(error));
    page.on(
      "response",
      (response) => /^(blob|data|file):/.test(response.url()) || faults.push(response.url()),
    );
    try {
      await page.goto(`${PAGE}#${link}`);
      await sees(page, "#distance-number", /./);
      await steps(page);
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
    }
  });
}

/** Retries an assertion until it holds, since the page's work is done in workers. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE; ; await sleep(25)) {
    try {
      return await check();
    } catch (fault) {
      if (Date.now() > deadline) throw fault;
    }
  }
}

export function sees(page, selector, expected) {
  const compare = expected instanceof RegExp ? assert.match : assert.equal;
  return eventually(async () =>
    compare((await page.innerText(selector)).replace(/\s+/g, " ").trim(), expected),
  );
}

/** The page's timers then fire only on `page.clock.runFor`, so a busy machine cannot lose a race with them. */
export const stopClock = (page) => page.clock.pauseAt(Date.now() + PATIENCE);

/** Until the result is called, no worker hears of a job. So the test decides who wins a race. */
export async function holdWorkers(page) {
  await page.evaluate(holdMessages);
  return () => page.evaluate(() => window.releaseWorkers());
}

export function holdMessages() {
  const [{ postMessage }, held] = [Worker.prototype, []];
  Worker.prototype.postMessage = function (order) {
    held.push(() => postMessage.call(this, order));
  };
  window.releaseWorkers = () => {
    Worker.prototype.postMessage = postMessage;
    for (const send of held) send();
  };
}

/** The link that the page would put on the clipboard. */
export async function copiedLink(page, meanwhile = () => {}) {
  await page.evaluate(() => {
    window.copied = undefined;
    navigator.clipboard.writeText = async (text) => {
      window.copied = text;
    };
  });
  await page.click("#copy-link");
  await meanwhile();
  return (await page.waitForFunction(() => window.copied)).jsonValue();
}

/** Follows a link to the page that is open. Firefox's driver can miss the end of such a `goto`. */
export const openInPlace = (page, link) => page.evaluate((link) => location.assign(link), link);

export const goTo = (page, view) => page.click(`nav [data-view=${view}]`);

export const seesValue = (page, selector, value) =>
  eventually(async () => assert.equal(await page.inputValue(selector), value));

/** The tiles on show, as `1 2 3 4 0 6 7 5 8`. */
export const tilesOf = async (page) =>
  (await page.locator("#board button").allTextContents()).map((tile) => tile || 0).join(" ");

export const seesBoard = (page, tiles) => eventually(async () => assert.equal(await tilesOf(page), tiles));

export const seesMarked = (page, mark, tiles) =>
  eventually(async () => assert.deepEqual(await page.locator(`#board .${mark}`).allTextContents(), tiles));

export const tile = (page, number) => page.locator("#board").getByText(String(number), { exact: true });

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export async function paste(page, selector, text) {
  await page.locator(selector).evaluate((field, text) => {
    field.value = text;
    field.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" }));
  }, text);
}

/** The cells of a table's row, by their columns' names. */
export const rowOf = (page, table, name) => eventually(() => rowNow(page, table, name));

async function rowNow(page, table, name) {
  const rows = await page
    .getByRole("region", { name: table })
    .evaluate((region) =>
      [...region.querySelectorAll("tr")].map((row) => [...row.cells].map((cell) => cell.textContent)),
    );
  const row = rows.find(([first]) => first === name);
  return Object.fromEntries(rows[0].map((column, index) => [column, row[index]]));
}
