import assert from "node:assert/strict";
import { eventually, pageTest, press, rowOf, sees, seesBoard, tilesOf } from "./support.js";

const NILSSON = "view=search&board=283164705&goal=spiral";
const boardsIn = (page, name) => page.getByRole("list", { name }).getByRole("img").count();

pageTest("A* is stepped through, with its figures, lists and tree", NILSSON, async (page) => {
  await page.selectOption("#guide", "misplaced");
  await sees(page, "#figures", "g so far 0 h estimate 4 f priority 4");
  assert.equal(await boardsIn(page, "Open list"), 3);
  assert.equal(await page.locator("#tree [data-step]").count(), 1);

  await press(page, "Next step");
  await sees(page, "#figures", "g so far 1 h estimate 3 f priority 4");
  await seesBoard(page, "2 8 3 1 0 4 7 6 5");
  assert.equal(await boardsIn(page, "Open list"), 5);
  assert.equal(await boardsIn(page, "Closed list"), 2);
  assert.equal(await page.locator("#tree [data-step]").count(), 2);
  await sees(page, "#announcer", /^Step 2 expands 2 8 3, 1 blank 4, 7 6 5. g 1, h 3, f 4/);

  await press(page, "Previous step");
  await seesBoard(page, "2 8 3 1 6 4 7 0 5");
});

pageTest("every algorithm and heuristic on offer can be watched", NILSSON, async (page) => {
  for (const choice of ["#guide", "#algorithm"]) {
    const names = await page.locator(`${choice} option`).evaluateAll((all) => all.map(({ value }) => value));
    for (const name of names) {
      await page.selectOption(choice, name);
      await sees(
        page,
        "#search-message",
        /^(It expands [\d,]+ boards to find [\d,]+ moves|The search is stuck)/,
      );
      await press(page, "Next step");
      await sees(page, "#step", /^Step 2 /);
    }
    if (choice === "#guide") await page.selectOption(choice, "manhattan");
  }
});

pageTest(
  "a comparison has the command's counts",
  "view=search&board=724506831&goal=blank-first",
  async (page) => {
    await press(page, "Compare");
    const row = (name) => rowOf(page, "Searches compared", name);
    assert.equal((await row("BFS")).expanded, "171,711");
    assert.equal((await row("A* manhattan")).expanded, "3,121");
    assert.equal((await row("Greedy manhattan")).optimal, "no");
  },
);

pageTest(
  "a comparison on a hard board can be stopped, and keeps its finished rows",
  "view=search&board=15,14,1,6/9,11,4,12/0,10,7,3/13,8,5,2",
  async (page) => {
    await press(page, "Compare");
    await sees(page, "#comparison", /IDA\* manhattan/);
    await page.click("#compare");
    await sees(page, "#compare-message", "Stopped.");
    await sees(page, "#comparison", /IDA\* manhattan/);
    await sees(page, "#compare", "Compare");
  },
);

pageTest("a bad option gets a message, and stays to be mended", NILSSON, async (page) => {
  await page.getByText("More settings").click();
  for (const [field, bad, good, message] of [
    ["#order", "UUDL", "RLDU", /order/i],
    ["#weight", "heavy", "2", /weight/i],
  ]) {
    await page.fill(field, bad);
    await page.press(field, "Enter");
    await sees(page, "#search-message", message);
    assert.equal(await page.inputValue(field), bad);
    await page.fill(field, good);
    await page.press(field, "Enter");
    await eventually(async () => assert.ok(await page.isVisible("#tree")));
  }
});

pageTest("an unsolvable board is not searched", "view=search&board=213456780", async (page) => {
  await sees(page, "#search-message", /unsolvable/);
  assert.ok(await page.isDisabled("#compare"));
});

const WAITING = '[aria-label="Open list"] li';

pageTest(
  "the first open board that is not closed is the next to be expanded",
  "view=search&board=813402765",
  async (page) => {
    let closedAhead = 0;
    for (let step = 1; step < 30; step++) {
      await sees(page, "#step", new RegExp(`^Step ${step} `));
      const next = await page.locator(`${WAITING}:not(.refused) .picture`).first().getAttribute("aria-label");
      closedAhead += await page.locator(`${WAITING}.refused:first-child`).count();
      await press(page, "Next step");
      await seesBoard(page, next.replaceAll(",", "").replace("blank", "0"));
    }
    assert.ok(closedAhead > 0);
  },
);

pageTest(
  "both lists can be read to their ends",
  "view=search&board=813402765&algorithm=bfs&step=100",
  async (page) => {
    await sees(page, "#lists", /^Open 64 waiting.* Closed 100 expanded/);
    assert.equal(await page.locator(WAITING).count(), 24);
    await page.getByRole("slider", { name: "Go to open page" }).press("End");
    await eventually(async () => assert.equal(await page.locator(WAITING).count(), 64 - 48));
    await page.getByRole("slider", { name: "Go to closed page" }).press("End");
    const last = page.locator('[aria-label="Closed list"] .picture').last();
    await eventually(async () =>
      assert.equal(await last.getAttribute("aria-label"), "8 1 3, 4 blank 2, 7 6 5"),
    );
  },
);

pageTest("the last step shows the solution", NILSSON, async (page) => {
  await sees(page, "#step", /^Step 1 /);
  assert.equal(await page.locator("#tree .solution").count(), 0);
  await page.getByRole("slider", { name: "Go to step" }).press("End");
  await sees(page, "#distance", "Solved");
  await sees(page, "#path", /^Solution 6 boards.* start .* 8 left$/);
  assert.ok((await page.locator("#tree .solution").count()) > 0);
});

pageTest(
  "a step of a large tree keeps the nodes that were drawn, and draws only those in view",
  "view=search&algorithm=greedy&step=299&board=17,1,20,9,16/2,22,19,14,5/15,21,0,3,24/23,18,13,12,7/10,8,6,4,11",
  async (page) => {
    await sees(page, "#step", /^Step 299 /);
    await page.evaluate(() => {
      window.before = document.querySelector("#tree .current");
    });
    await press(page, "Next step");
    await sees(page, "#step", /^Step 300 /);
    assert.ok((await page.locator("#tree .picture").count()) < 100);
    await press(page, "Previous step");
    await sees(page, "#step", /^Step 299 /);
    assert.ok(await page.evaluate(() => window.before === document.querySelector("#tree .current")));
  },
);

pageTest(
  "a search shows only the figures that it goes by, in true sums",
  `${NILSSON}&algorithm=bfs`,
  async (page) => {
    await sees(page, "#figures", "g so far 0");
    await page.selectOption("#algorithm", "idastar");
    await page.selectOption("#guide", "euclidean");
    await sees(page, "#step", /1\+[\d.]+≈\d.* rounded/);
    assert.doesNotMatch(await page.innerText("#step"), /W|\.\d+=/);
  },
);

pageTest(
  "a comparison gives the weight to one row, and says so",
  "view=search&board=724506831&goal=blank-first&weight=5",
  async (page) => {
    await press(page, "Compare");
    await sees(page, "#comparison", /Only the row with an x has your weight/);
    assert.equal((await rowOf(page, "Searches compared", "A* manhattan")).optimal, "yes");
    assert.equal((await rowOf(page, "Searches compared", "A* manhattan x5")).optimal, "no");
    await page.selectOption("#algorithm", "bfs");
    await sees(page, "#comparison", "");
  },
);

pageTest(
  "a heuristic that is greyed out plays no part",
  "view=search&algorithm=bfs&heuristic=nilsson&board=1,2,3/4,0,5",
  async (page) => {
    await press(page, "Compare");
    await sees(page, "#comparison", /BFS/);
    await sees(page, "#compare-message", "");
  },
);

pageTest(
  "a stopped search can be run again",
  "view=search&algorithm=ids&board=15,14,1,6/9,11,4,12/0,10,7,3/13,8,5,2",
  async (page) => {
    await sees(page, "#stop-search", "Stop");
    await page.click("#stop-search");
    await sees(page, "#search-message", "Stopped.");
    await press(page, "Run again");
    await sees(page, "#search-message", /^The search reached its time limit/);
  },
);

pageTest("each lesson shows what it says", "", async (page) => {
  const follow = (name) => page.getByRole("link", { name, exact: true }).first().click();
  await follow("Ties");
  await sees(page, "#search-message", /17 boards to find 14 moves/);
  await follow("the one queued first");
  await sees(page, "#search-message", /52 boards to find 14 moves/);
  await follow("Greedy against A*");
  await sees(page, "#search-message", /31 boards to find 18 moves, perhaps not optimal/);
  await follow("Why the blank does not count");
  await sees(page, "#lesson", /^Why the blank/);
  assert.equal(await tilesOf(page), "1 2 3 4 5 6 7 0 8");
  await press(page, "Measure");
  await sees(page, "#evaluation .finding h3", "Not admissible");
});
