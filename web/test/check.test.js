import assert from "node:assert/strict";
import { pageTest, press, sees, seesBoard, seesMarked, tile } from "./support.js";

const TWO_MOVES = "view=check&board=123406758";

async function check(page, answer) {
  await page.fill("#answer", answer);
  await press(page, "Check");
}

pageTest("each kind of answer gets its verdict", TWO_MOVES, async (page) => {
  for (const [answer, verdict] of [
    ["DR", "Correct"],
    ["D", "Unfinished"],
    ["Going up is worse.\n\n**Answer:** down, right", "Correct"],
    ["unsolvable", "Wrong solvability"],
    ["123406758\n123456708\n123456780", "Correct"],
    ["I give in", "Unreadable"],
  ]) {
    await check(page, answer);
    await sees(page, "#verdict h3", verdict);
    assert.equal(await page.inputValue("#answer"), answer);
  }
});

pageTest("the board stops at the first mistake, beside a better move", TWO_MOVES, async (page) => {
  await check(page, "down, left, right, right");
  await sees(page, "#verdict", /^Longer .*before move 2, which slides 7 right/);
  await seesBoard(page, "1 2 3 4 5 6 7 0 8");
  await seesMarked(page, "mistake", ["7"]);
  await seesMarked(page, "best", ["8"]);
  await press(page, "Next move");
  await seesBoard(page, "1 2 3 4 5 6 0 7 8");
  await seesMarked(page, "mistake", []);
});

pageTest("of a depth-first answer, only the moves near the position are listed", TWO_MOVES, async (page) => {
  await check(page, `${"DU".repeat(10_000)}DR`);
  await sees(page, "#verdict", /^Longer 20,002 moves/);
  const moves = page.locator("#answer-player li");
  assert.equal(await moves.count(), 600);
  await page.getByRole("slider", { name: "Go to move" }).press("End");
  await sees(page, "#answer-player [aria-current]", "8 left");
  await moves.nth(-2).click();
  await sees(page, "#answer-player .counter", "20,001 of 20,002");
  await seesBoard(page, "1 2 3 4 5 6 7 0 8");
});

pageTest("an illegal move is named", TWO_MOVES, async (page) => {
  await check(page, "DD");
  await sees(page, "#verdict", /^Illegal .*before move 2, which cannot be made/);
  await seesBoard(page, "1 2 3 4 5 6 7 0 8");
});

pageTest("moves in the other notation are offered that reading", TWO_MOVES, async (page) => {
  await check(page, "UL");
  await press(page, "Read them as the tile's");
  await sees(page, "#verdict h3", "Correct");
});

pageTest("sliding tiles writes an answer, but never over typed text", TWO_MOVES, async (page) => {
  await tile(page, 5).click();
  await tile(page, 8).click();
  await press(page, "Check");
  await sees(page, "#verdict h3", "Correct");
  await page.fill("#answer", "my notes");
  await tile(page, 5).click();
  assert.equal(await page.inputValue("#answer"), "my notes");
});

pageTest("an unsolvable board's right answer is to say so", "view=check&board=213456780", async (page) => {
  await check(page, "No solution exists.");
  await sees(page, "#verdict h3", "Correct");
});
