import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PAGE } from "./browser.js";
import {
  eventually,
  openInPlace,
  pageTest,
  paste,
  press,
  sees,
  seesBoard,
  seesMarked,
  tile,
  tilesOf,
} from "./support.js";

const cases = (name) =>
  readFileSync(new URL(`../../tests/fixtures/${name}`, import.meta.url), "utf8").split(/\r?\n%\r?\n/);

pageTest("clicks and keys slide tiles, and the distance follows", "board=123406758", async (page) => {
  await sees(page, "#distance", "2 moves to go");
  await page.keyboard.press("ArrowUp");
  await sees(page, "#distance", "1 move to go");
  // In a field, an arrow moves only the caret.
  await page.press("#board-text", "ArrowLeft");
  await tile(page, 5).click();
  await tile(page, 1).click({ force: true });
  await tile(page, 4).click();
  await seesBoard(page, "1 2 3 0 4 6 7 5 8");
  await sees(page, "#distance", "3 moves to go");
  for (const key of ["Right", "Left", "Up", "Left"]) await page.keyboard.press(`Arrow${key}`);
  await sees(page, "#distance", "Solved");
  await sees(page, "#announcer", "8 left. Solved");
  await press(page, "Start again");
  await seesBoard(page, "1 2 3 4 0 6 7 5 8");
});

pageTest(
  "a tap slides a whole line, and a swipe slides a tile once",
  "board=123456780",
  async (page) => {
    await tile(page, 7).tap();
    await seesBoard(page, "1 2 3 4 5 6 0 7 8");
    const { x, y, width, height } = await tile(page, 4).boundingBox();
    const finger = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => finger.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x: x + width / 2, y: y + 10 });
    await touch("touchMove", { x: x + width / 2, y: y + height / 2 });
    await touch("touchEnd");
    await seesBoard(page, "1 2 3 0 5 6 4 7 8");
    await sees(page, "#route-title", "Your 3 moves");
  },
  { hasTouch: true, viewport: { width: 360, height: 720 }, needsChromium: "to drive a finger" },
);

pageTest("every optimal move is marked on request", "board=867254301", async (page) => {
  await sees(page, "#distance-note", "40 optimal solutions");
  await seesMarked(page, "best", []);
  await press(page, "Mark best moves");
  await seesMarked(page, "best", ["5", "3", "1"]);
  await paste(page, "#board-text", "123406758");
  await seesMarked(page, "best", ["5"]);
  await sees(page, "#distance-note", "1 optimal solution");
});

pageTest(
  "a solution plays to the goal, and steps back",
  "board=413726580",
  async (page) => {
    await press(page, "Solve");
    await sees(page, "#route-title", "An optimal solution: 8 moves");
    await sees(page, "#distance", "Solved");
    await press(page, "Previous move");
    await sees(page, "#distance", "1 move to go");
    await page.getByRole("slider", { name: "Go to move" }).press("Home");
    await seesBoard(page, "4 1 3 7 2 6 5 8 0");
  },
  { reducedMotion: "no-preference", needsChromium: "to allow motion" },
);

pageTest("a scramble has the distance asked for, at each size and goal", "", async (page) => {
  await page.selectOption("#goal", "spiral");
  for (const [size, cells, distance] of [
    ["3x3", 9, 27],
    ["2x3", 6, 21],
    ["3x4", 12, 18],
    ["4x4", 16, 25],
  ]) {
    await page.fill("#scramble-distance", String(distance));
    await page.selectOption("#size", size);
    await sees(page, "#distance", `${distance} moves to go`);
    assert.equal((await tilesOf(page)).split(" ").length, cells);
  }
});

pageTest("a distance that no board has is refused beside its field", "", async (page) => {
  for (const [typed, message] of [
    ["32", /more than 31 moves/],
    ["many", /whole number/],
  ]) {
    await page.fill("#scramble-distance", typed);
    await press(page, "Scramble");
    await sees(page, "#scramble-message", message);
    assert.equal(await page.inputValue("#scramble-distance"), typed);
  }
});

pageTest("a 4x4 board is solved optimally", "board=15,14,1,6/9,11,4,12/0,10,7,3/13,8,5,2", async (page) => {
  await press(page, "Solve");
  await sees(page, "#route-title", "An optimal solution: 52 moves");
  await sees(page, "#distance", "52 moves to go");
});

pageTest(
  "the proof of a hardest 4x4 board can be stopped",
  "board=0,12,9,13/15,11,10,14/3,7,2,5/4,8,6,1",
  async (page) => {
    await press(page, "Stop");
    await press(page, "Search on");
    await press(page, "Stop");
    await sees(page, "#distance-note", /^The best solution found has \d+ Search on$/);
    await press(page, "Solve");
    await sees(page, "#route-title", /at most \d+ more than optimal/);
    // A move does not start it again, so this is settled at once.
    await tile(page, 15).click();
    await tile(page, 11).click();
    await sees(page, "#distance-note", /^The best solution found has \d+ Search on$/);
    await press(page, "Search on");
    await sees(page, "#stop-proof", "Stop");
  },
);

pageTest("a proof that breaks off leaves the quick solution", "", async (page) => {
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (order) {
      if (order.job === "solve") this.onmessage({ data: { failure: "out of memory", isFatal: true } });
      else postMessage.call(this, order);
    };
  });
  await paste(page, "#board-text", "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1");
  await sees(page, "#distance-note", "Out of memory.");
  await press(page, "Solve");
  await sees(page, "#route-title", /at most \d+ more than optimal/);
});

pageTest(
  "a larger board says how good its answer is",
  "board=17,1,20,9,16/2,22,19,14,5/15,21,0,3,24/23,18,13,12,7/10,8,6,4,11",
  async (page) => {
    await sees(page, "#distance", /^\d+ to \d+ moves to go$/);
    await press(page, "Solve");
    await sees(page, "#route-title", /^A solution of \d+ moves, at most \d+ more than optimal$/);
    await page.getByRole("slider", { name: "Go to move" }).press("End");
    await sees(page, "#distance", "Solved");
  },
);

pageTest("an unsolvable board is explained, with two ways out", "board=283164705", async (page) => {
  await sees(page, "#distance", "Unsolvable");
  await sees(page, "#unsolvable-reason", /11 inversions/);
  await press(page, "Use the goal spiral");
  await sees(page, "#distance", "5 moves to go");
  await page.selectOption("#goal", "blank-last");
  await press(page, "Swap tiles 1 and 2");
  await seesBoard(page, "1 8 3 2 6 4 7 0 5");
  await sees(page, "#distance", /moves to go/);
});

pageTest("every form in the command's own tests is read", "", async (page) => {
  for (const [file, tiles, goal] of [
    ["one-board.txt", "8 6 7 2 5 4 3 0 1"],
    ["with-goal.txt", "2 8 3 1 6 4 7 0 5", /spiral|1,2,3\/8,0,4/],
  ]) {
    for (const text of cases(file)) {
      await openInPlace(page, `${PAGE}#board=123456780&case=${Math.random()}`);
      await seesBoard(page, "1 2 3 4 5 6 7 8 0");
      await paste(page, "#board-text", text);
      await eventually(async () => assert.equal(await tilesOf(page), tiles, text));
      if (goal) await eventually(() => assert.match(page.url(), goal, text));
    }
  }
});

pageTest("of several boards, one is chosen or is the goal", "", async (page) => {
  await paste(page, "#board-text", "2 8 3\n1 6 4\n7 0 5\n\n1 2 3\n8 4 0\n7 6 5\n");
  await sees(page, "#board-message", /2 boards/);
  await page.selectOption("#which", "1");
  await seesBoard(page, "1 2 3 8 4 0 7 6 5");
  await tile(page, 3).click();
  await press(page, "Start again");
  await seesBoard(page, "1 2 3 8 4 0 7 6 5");
  await press(page, "The second is the goal");
  await sees(page, "#distance", "6 moves to go");
});

pageTest("a bad board or goal gets a message, and nothing typed is lost", "board=123406758", async (page) => {
  await paste(page, "#board-text", "Dear class,\nhere is your board.\n");
  await sees(page, "#board-message", /`Dear class,` is not a board/);
  await page.fill("#board-text", "1 2 3 4 5 5 7 8 0");
  await sees(page, "#board-message", /5.*6/);
  assert.equal(await page.getAttribute("#board-text", "aria-invalid"), "true");
  await page.selectOption("#goal", "Your own");
  await page.fill("#goal-text", "1 2 3 4");
  assert.equal(await page.inputValue("#board-text"), "1 2 3 4 5 5 7 8 0");
  await paste(page, "#board-text", "123406758");
  await sees(page, "#goal-message", /Until it is mended/);
  assert.equal(await page.inputValue("#goal-text"), "1 2 3 4");
  await seesBoard(page, "1 2 3 4 0 6 7 5 8");
});

pageTest("the solver's moves are not called the player's", "board=867254301", async (page) => {
  await press(page, "Solve");
  await press(page, "Next move");
  await press(page, "Next move");
  await press(page, "Solve");
  await sees(page, "#route-title", "An optimal solution: 31 moves");
  await tile(page, 7).click();
  await sees(page, "#route-title", "3 moves, 1 of them yours");
  await press(page, "Solve");
  await sees(page, "#route-title", /, after 3 earlier moves$/);
});

pageTest("a goal that is typed before its size is the one scrambled for", "", async (page) => {
  const goal = "0 1 2 3/4 5 6 7/8 9 10 11/12 13 15 14";
  await page.selectOption("#goal", "Your own");
  await page.fill("#goal-text", goal);
  await page.fill("#scramble-distance", "9");
  await page.selectOption("#size", "4x4");
  await sees(page, "#distance", "9 moves to go");
  await eventually(() => assert.ok(page.url().includes(goal.replaceAll(" ", ","))));
});

pageTest("a link with a bad board shows no board", "board=123456788", async (page) => {
  await sees(page, "#distance", "No board");
  await sees(page, "#board-message", /8 appears twice/);
  await press(page, "Scramble");
  await sees(page, "#distance", /to go/);
});

pageTest("a cost changes the distance and the solution", "board=236107485", async (page) => {
  await page.selectOption("#cost", "tile");
  await sees(page, "#distance", "63 to pay");
  await press(page, "Solve");
  await sees(page, "#route-title", "An optimal solution: 12 moves costing 63");
  await page.selectOption("#cost", "Your own prices");
  await paste(page, "#cost-text", "9=2");
  await sees(page, "#cost-message", /9/);
  await paste(page, "#cost-text", "U=1.5");
  await sees(page, "#distance", /^\d+\.?5? to pay$/);
  await sees(page, "#route-title", "12 moves");
});

pageTest(
  "several blanks, equal tiles and open cells can be played",
  "board=123/450/607&goal=123456700",
  async (page) => {
    await press(page, "Solve");
    await page.getByRole("slider", { name: "Go to move" }).press("End");
    await seesBoard(page, "1 2 3 4 5 6 7 0 0");
    await paste(page, "#goal-text", "1 1 1/2 2 2/3 3 0");
    await sees(page, "#goal-message", /the last puzzle stays/);
    await paste(page, "#board-text", "1 1 1/2 2 2/0 3 3");
    await sees(page, "#distance", "2 moves to go");
    await tile(page, 3).last().click();
    await sees(page, "#distance", "Solved");
    await paste(page, "#goal-text", "1 2 3/? ? ?/? ? ?");
    await paste(page, "#board-text", "102/453/786");
    await sees(page, "#distance", "2 moves to go");
  },
);
