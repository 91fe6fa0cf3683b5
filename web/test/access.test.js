// Screen readers, keyboards, small screens and reduced motion.

import assert from "node:assert/strict";
import axe from "axe-core";
import { pageTest, paste, press, sees, seesBoard, seesMarked, tile } from "./support.js";

/** A link to each screen, and how to fill it. */
const SCREENS = {
  play: [
    "board=867254301",
    async (page) => {
      await press(page, "Mark best moves");
      await press(page, "Solve");
      await press(page, "Next move");
    },
  ],
  "a large board": [
    "",
    async (page) => {
      await page.selectOption("#size", "7x7");
      await sees(page, "#distance", / to \d/);
    },
  ],
  "bad input": [
    "board=283164705",
    async (page) => {
      await paste(page, "#board-text", `${"x".repeat(200)}\n1 2`);
      await sees(page, "#board-message", /./);
    },
  ],
  search: [
    "view=search",
    async (page) => {
      await page.getByText("More settings").click();
      await press(page, "Next step");
      await press(page, "Compare");
      await sees(page, "#comparison", /IDA\*/);
    },
  ],
  "the end of a search": [
    "view=search&board=1,2,3/4,7,0/5,6,0&goal=123456700&step=9999&lesson=ties",
    (page) => sees(page, "#path", /^Solution/),
  ],
  heuristic: [
    "view=heuristic",
    async (page) => {
      await press(page, "Measure");
      await page.getByText("Nodes generated, and branching factor").click();
    },
  ],
  check: [
    "view=check&board=123406758",
    async (page) => {
      await page.fill("#answer", "Answer: DLRR");
      await press(page, "Check");
      await seesMarked(page, "best", ["8"]);
    },
  ],
};

for (const [name, [link, fillIn]] of Object.entries(SCREENS)) {
  pageTest(`${name} passes axe and fits its screen, in light and dark`, link, async (page) => {
    await fillIn(page);
    await page.evaluate(axe.source);
    for (const [width, colorScheme] of [
      [1280, "light"],
      [360, "dark"],
    ]) {
      await page.setViewportSize({ width, height: 800 });
      await page.emulateMedia({ colorScheme });
      const { violations } = await page.evaluate(() =>
        axe.run({ preload: false, resultTypes: ["violations"] }),
      );
      assert.deepEqual(
        violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${width} ${id}: ${target}`)),
        [],
      );
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width);
    }
  });
}

for (const [name, link, selectors] of [
  ["play", "board=867254301&moves=U", ["#solve", "#show-best", "#route-player .player"]],
  ["search", "view=search", ["#figures", "#step-player"]],
]) {
  pageTest(
    `on a small or sideways phone, ${name} has its board, figures and buttons in view`,
    link,
    async (page) => {
      for (const [width, height] of [
        [375, 553],
        [844, 390],
      ]) {
        await page.setViewportSize({ width, height });
        for (const selector of ["#board", "#distance", ...selectors]) {
          await page.locator(selector).waitFor();
          const box = await page.locator(selector).boundingBox();
          assert.ok(
            box.y + box.height <= height + 4 && box.x + box.width <= width,
            `${selector} at ${width}`,
          );
        }
      }
    },
  );
}

async function tabTo(page, selector, key = "Tab") {
  for (let presses = 0; presses < 40; presses++) {
    await page.keyboard.press(key);
    if (await page.locator(selector).evaluate((element) => element.matches(":focus-visible"))) return;
  }
  assert.fail(`Tab never reaches ${selector}`);
}

pageTest("a keyboard alone plays, solves and checks", "board=123406758", async (page) => {
  await tabTo(page, "#board");
  await page.keyboard.press("ArrowUp");
  await sees(page, "#announcer", "5 up. 1 move to go");
  await tabTo(page, "#solve");
  await page.keyboard.press("Enter");
  await sees(page, "#announcer", "An optimal solution: 1 move, after your 1");
  await tabTo(page, "#start-again");
  await page.keyboard.press("Enter");
  await seesBoard(page, "1 2 3 4 0 6 7 5 8");
  // That button is gone, and has handed on the focus.
  assert.equal(await page.evaluate(() => document.activeElement.id), "board");
  await tabTo(page, "nav [data-view=check]", "Shift+Tab");
  await page.keyboard.press("Enter");
  await sees(page, "nav [aria-current]", "Check an answer");
  await tabTo(page, "#answer");
  await page.keyboard.type("DR");
  await page.keyboard.press("Control+Enter");
  await sees(page, "#announcer", /^Correct/);
});

pageTest("a tile's name has its place, its way and its mark", "board=123406758", async (page) => {
  await press(page, "Mark best moves");
  await sees(page, "#announcer", "2 moves to go. Best: 5 up");
  assert.equal(await tile(page, 5).getAttribute("aria-label"), "5, row 3, column 2, slides up, best move");
});

pageTest(
  "with reduced motion no tile glides, and nothing plays by itself",
  "board=867254301",
  async (page) => {
    const glides = (number) =>
      tile(page, number).evaluate((cell) => {
        cell.click();
        return document.getAnimations().filter(({ effect }) => effect.target.closest("#board")).length;
      });
    assert.equal(await glides(5), 0);
    await press(page, "Solve");
    await sees(page, "#route-title", /optimal solution/);
    assert.equal(await page.getByRole("button", { name: "Pause" }).count(), 0);
    await page.emulateMedia({ reducedMotion: "no-preference" });
    assert.equal(await glides(5), 1);
  },
  { needsChromium: "to allow motion" },
);
