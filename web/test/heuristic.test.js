import assert from "node:assert/strict";
import { eventually, pageTest, press, rowOf, sees, seesBoard, stopClock, tile } from "./support.js";

const MANHATTAN = `(board, goal) => board.reduce((sum, tile, at) => {
  const home = goal.indexOf(tile);
  return tile ? sum + Math.abs(at % 3 - home % 3) + Math.abs((at / 3 | 0) - (home / 3 | 0)) : sum;
}, 0)`;

async function measure(page, code) {
  await page.fill("#code", code);
  await press(page, "Measure");
}

pageTest("the example's slip is shown on the shallowest board", "view=heuristic", async (page) => {
  await press(page, "Measure");
  await sees(page, "#evaluation .finding h3", "Not admissible");
  assert.equal(await page.locator("#evaluation .chart svg").count(), 3);
  await page.getByRole("button", { name: "Put it on the board" }).first().click();
  await sees(page, "#distance", "1 move to go");
});

pageTest(
  "Manhattan in JavaScript measures as the built-in one does",
  "view=heuristic&goal=spiral&board=283164705",
  async (page) => {
    await measure(page, MANHATTAN);
    await sees(page, "#evaluation .finding h3", "Admissible and consistent");
    const figures = async (name) => ({ ...(await rowOf(page, "Heuristics compared", name)), heuristic: "" });
    const yours = await figures("yours");
    assert.equal(yours.mean, "14.6667");
    assert.deepEqual(yours, await figures("manhattan"));
  },
);

pageTest(
  "a function with another goal written into it is offered that goal",
  "view=heuristic",
  async (page) => {
    await measure(page, MANHATTAN.replace("goal.indexOf(tile)", "tile"));
    await sees(page, "#evaluation .finding", /It gives 0 for the goal blank first/);
    // This one has the other parity.
    await measure(page, MANHATTAN.replace("goal.indexOf", '"213456780".indexOf'));
    await sees(page, "#evaluation .finding", /It gives 0 for the goal 213456780/);
    await press(page, "Measure it for that goal");
    await sees(page, "#evaluation .finding h3", "Admissible and consistent");
  },
);

pageTest("a function for other boards is told so", "view=heuristic", async (page) => {
  for (const [code, remark] of [
    [
      "(board, goal) => board.filter((tile, at) => tile !== null && tile !== goal[at]).length",
      /tests for null/,
    ],
    [MANHATTAN.replaceAll("3", "4"), /boards 4 wide/],
    ["node => node.misplaced ?? 0", /It gave 0 for every board/],
  ]) {
    await measure(page, code);
    await sees(page, "#evaluation .finding", remark);
  }
});

pageTest("faulty code gets a message beside it, and stays", "view=heuristic", async (page) => {
  for (const [code, message] of [
    ["", /^Write a function first/],
    ["function h(board) {\n  return 1 +* 2;\n}", /^This is not JavaScript, at line 2: Unexpected token \*/],
    ["function h(board) {\n  return 0;\n", /a bracket is not closed/],
    ["function (board) {\n  let a;\n  let a;\n}", /at line 3: Identifier 'a' has already been declared/],
    [
      "board => {\n  let sum = 0;\n  for (let i = 0; i < n; i++) sum++;\n}",
      /at line 3 .*n is not defined\. Declare it/,
    ],
    ["def h(board):\n    return 0", /looks like Python/],
    ["function h(board: number[]): number { return 0; }", /has types/],
    [
      "function h(board) {\n  return missing(board);\n}",
      /^The function h failed at line 2 .*missing is not defined/,
    ],
    ["board => { throw '<b>no</b>' }", /: <b>no<\/b>/],
    ["class Puzzle { h(board) { return 0; } }", /^No function was found/],
    ["const h = board => 0;\ndocument.title = 'Puzzle';", /at line 2 .*without a page/],
    ["board => NaN", /finite number, but for \[1,2,3,4,5,6,7,8,0\] it returned NaN/],
    ["board => { board.length }", /a return may be missing/],
    ["function h(board) { return h(board); }", /call stack|too much recursion/],
  ]) {
    await measure(page, code);
    await sees(page, "#code-message", message);
    assert.equal(await page.inputValue("#code"), code);
  }
});

pageTest(
  "an endless function leaves the page alive, and is stopped",
  "view=heuristic&board=123406758",
  async (page) => {
    await stopClock(page);
    await measure(page, "board => { for (;;); }");
    await sees(page, "#code-message", /^Calling your function/);
    await page.clock.runFor(1000);
    await tile(page, 5).click();
    await seesBoard(page, "1 2 3 4 5 6 7 0 8");
    await sees(page, "#distance", "1 move to go");
    const before = page.workers().length;
    await press(page, "Stop");
    await sees(page, "#code-message", "Stopped.");
    await eventually(() => assert.equal(page.workers().length, before - 1));
    await measure(page, MANHATTAN);
    await sees(page, "#evaluation .finding h3", "Admissible and consistent");
  },
);

pageTest("an endless function that nobody stops is ended with a message", "view=heuristic", async (page) => {
  await stopClock(page);
  await measure(page, "while (true) {}\nconst h = board => 0;");
  await sees(page, "#code-message", /^Calling your function/);
  await page.clock.runFor(10_000);
  await sees(page, "#code-message", /10 seconds without returning/);
  await sees(page, "#measure", "Measure");
});

pageTest("the editor indents, marks a faulty line, and lets Tab out", "view=heuristic", async (page) => {
  await page.fill("#code", "");
  await page.keyboard.type("board => {\nreturn 1 +* 2;");
  assert.equal(await page.inputValue("#code"), "board => {\n  return 1 +* 2;\n}");
  await page.keyboard.press("Control+Enter");
  await sees(page, "#editor .faulty", "return 1 +* 2;");
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.id), "measure");
});
