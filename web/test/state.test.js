// Nothing typed is lost, nothing stale is shown, and nothing depends on who wins a race.

import assert from "node:assert/strict";
import { PAGE } from "./browser.js";
import {
  copiedLink,
  goTo,
  holdMessages,
  holdWorkers,
  pageTest,
  paste,
  press,
  sees,
  seesBoard,
  seesValue,
  tile,
} from "./support.js";

const CODE = "board => 0 // mine";

async function workInEachView(page) {
  await tile(page, 5).click();
  await page.fill("#board-text", "1 2 3 oops");
  await goTo(page, "search");
  await page.selectOption("#algorithm", "bfs");
  await goTo(page, "heuristic");
  await page.fill("#code", CODE);
  await goTo(page, "check");
  await page.fill("#answer", "down, right");
}

async function seesThatWork(page) {
  const fields = {
    "#board-text": "1 2 3 oops",
    "#algorithm": "bfs",
    "#code": CODE,
    "#answer": "down, right",
  };
  await goTo(page, "heuristic");
  for (const [selector, value] of Object.entries(fields)) await seesValue(page, selector, value);
  await goTo(page, "play");
  await seesBoard(page, "1 2 3 4 5 6 7 0 8");
  await sees(page, "#route-title", "Your first move");
}

for (const [way, leaveAndReturn] of Object.entries({
  "a reload": (page) => page.reload(),
  "Back through the views": async (page) => {
    for (const view of ["heuristic", "search"]) {
      await page.evaluate(() => history.back());
      await sees(page, "nav [aria-current]", new RegExp(view));
    }
  },
  "a visit to another page": async (page) => {
    await page.goto("about:blank");
    await page.goBack();
  },
  "opening the page with no link": async (page) => {
    await page.goto("about:blank");
    await page.goto(PAGE);
  },
})) {
  pageTest(
    `all work survives ${way}`,
    "board=123406758",
    async (page) => {
      await workInEachView(page);
      await leaveAndReturn(page);
      await seesThatWork(page);
    },
    { needsChromium: way === "a visit to another page" && "to drive a page that comes back from the cache" },
  );
}

pageTest("the page works where it may store nothing", "", async (page) => {
  await page.addInitScript(() => {
    Storage.prototype.getItem = Storage.prototype.setItem = () => {
      throw new Error("refused");
    };
  });
  await page.reload();
  await paste(page, "#board-text", "123406758");
  await sees(page, "#distance", "2 moves to go");
});

pageTest("a change that leaves the puzzle the same keeps the game", "board=123406758", async (page) => {
  await tile(page, 5).click();
  await paste(page, "#board-text", "[[1, 2, 3], [4, 0, 6], [7, 5, 8]]");
  await page.selectOption("#goal", "Your own");
  assert.match(await copiedLink(page), /goal=1,2,3\/4,5,6\/7,8,0&view=play&moves=D$/);
  await sees(page, "#route-title", "Your first move");
});

pageTest("a typed board that is replaced can be brought back, with its game", "", async (page) => {
  await paste(page, "#board-text", "1 2 3\n4 0 6\n7 5 8");
  await sees(page, "#distance", "2 moves to go");
  await tile(page, 5).click();
  await page.fill("#scramble-distance", "20");
  await press(page, "Scramble");
  await sees(page, "#distance", "20 moves to go");
  await page.getByRole("link", { name: "Ties" }).click();
  await sees(page, "#lesson", /^Ties/);
  await press(page, "Undo");
  await seesValue(page, "#board-text", "1 2 3\n4 0 6\n7 5 8");
  await goTo(page, "play");
  await seesBoard(page, "1 2 3 4 5 6 7 0 8");
});

pageTest("code that the example replaces can be brought back", "view=heuristic", async (page) => {
  await page.fill("#code", CODE);
  await press(page, "Use the example");
  assert.match(await page.inputValue("#code"), /classic slip/);
  await press(page, "Undo");
  await seesValue(page, "#code", CODE);
});

pageTest(
  "a verdict goes when its answer, notation or goal does",
  "view=check&board=123406758",
  async (page) => {
    await page.getByText("Change the board").click();
    for (const change of [
      () => page.fill("#answer", "DRU"),
      () => page.selectOption("#notation", "tile"),
      () => page.selectOption("#goal", "blank-first"),
    ]) {
      await page.selectOption("#notation", "blank");
      await page.fill("#answer", "DR");
      await press(page, "Check");
      await sees(page, "#verdict h3", "Correct");
      await change();
      await sees(page, "#verdict", "");
    }
  },
);

pageTest("a heuristic's measure goes when its code or goal does", "view=heuristic", async (page) => {
  await page.fill("#code", CODE);
  await press(page, "Measure");
  await sees(page, "#evaluation .finding h3", "Admissible and consistent");
  await page.fill("#code", "board => 99");
  await sees(page, "#evaluation", "");
  await page.fill("#code", CODE);
  await page.getByText("Change the board").click();
  await page.selectOption("#goal", "blank-first");
  await sees(page, "#evaluation", "");
});

pageTest("a tab that is clicked while a link loads keeps its board", "", async (page) => {
  await page.addInitScript(holdMessages);
  await page.goto("about:blank");
  await page.goto(`${PAGE}#board=867254301`);
  await goTo(page, "check");
  await page.evaluate(() => window.releaseWorkers());
  await seesBoard(page, "8 6 7 2 5 4 3 0 1");
  assert.ok(await page.isVisible("#answer"));
});

pageTest("a pending Solve does not follow to another view", "board=867254301", async (page) => {
  await sees(page, "#distance", "31 moves to go");
  const release = await holdWorkers(page);
  await tile(page, 5).click();
  await press(page, "Solve");
  await goTo(page, "check");
  await release();
  await sees(page, "#distance-note", "40 optimal solutions");
  await goTo(page, "play");
  await sees(page, "#distance-note", "5 optimal solutions");
  await sees(page, "#route-title", "Your first move");
});

pageTest("Solve and Copy link wait for what has just been typed", "board=867254301", async (page) => {
  let release = await holdWorkers(page);
  await page.fill("#board-text", "123406758");
  await press(page, "Solve");
  await release();
  await sees(page, "#route-title", "An optimal solution: 2 moves");
  release = await holdWorkers(page);
  await page.fill("#board-text", "123456708");
  assert.match(await copiedLink(page, release), /#board=1,2,3\/4,5,6\/7,0,8&/);
});
