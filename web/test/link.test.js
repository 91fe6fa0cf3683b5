// What comes into the page from outside, and what may leave it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { PAGE } from "./browser.js";
import { copiedLink, goTo, openInPlace, pageTest, paste, press, sees, seesBoard, tile } from "./support.js";

const MARKUP = '<img id="planted" src="data:," onerror="document.title = 1">';
const hasMarkup = async (page) => (await page.locator("#planted").count()) > 0;

pageTest("a copied link opens the same board, goal and view", "", async (page) => {
  await page.selectOption("#goal", "Your own");
  await paste(page, "#goal-text", "1 2 0\n3 4 5");
  await paste(page, "#board-text", "0 1 2\n3 4 5");
  await sees(page, "#distance", "2 moves to go");
  await page.getByRole("link", { name: "Check an answer" }).click();
  const link = await copiedLink(page);
  assert.equal(link, `${PAGE}#board=0,1,2/3,4,5&goal=1,2,0/3,4,5&view=check`);

  await page.goto("about:blank");
  await page.goto(link);
  await seesBoard(page, "0 1 2 3 4 5");
  await sees(page, "#distance", "2 moves to go");
  assert.ok(await page.isVisible("#answer"));
});

pageTest("the browser's back button returns to the last view, with its text", "view=check", async (page) => {
  await page.fill("#answer", "RDLU");
  await page.getByRole("link", { name: "Watch a search" }).click();
  await sees(page, "#step", /^Step 1 /);
  await page.goBack();
  await sees(page, "nav [aria-current]", "Check an answer");
  assert.equal(await page.inputValue("#answer"), "RDLU");
});

pageTest(
  "a link carries the moves, the rules, the search and its step",
  "board=813402765&cost=tile",
  async (page) => {
    await tile(page, 2).click();
    await goTo(page, "heuristic");
    await page.fill("#code", "board => 0 // secret");
    await goTo(page, "search");
    await page.selectOption("#guide", "misplaced");
    await press(page, "Next step");
    const link = await copiedLink(page);
    assert.equal(
      link,
      `${PAGE}#board=8,1,3/4,0,2/7,6,5&goal=blank-last&view=search&cost=tile&moves=R&heuristic=misplaced&step=2`,
    );

    await openInPlace(page, `${PAGE}#board=1230`);
    await seesBoard(page, "1 2 3 0");
    await openInPlace(page, link);
    await sees(page, "#step", /^Step 2 /);
    assert.equal(await page.inputValue("#guide"), "misplaced");
    await goTo(page, "play");
    await seesBoard(page, "8 1 3 4 2 0 7 6 5");
    await sees(page, "#route-title", "1 move");
  },
);

pageTest("a link's moves end before one that cannot be made", "board=123406758&moves=DDR", async (page) => {
  await sees(page, "#route-message", /^Move 2 of the link cannot be made/);
  await seesBoard(page, "1 2 3 4 5 6 7 0 8");
});

pageTest("a link to the board that is on show opens", "", async (page) => {
  await openInPlace(page, `${PAGE}#view=search`);
  await sees(page, "#step", /^Step 1 /);
});

const hostile = new URLSearchParams({ view: "heuristic", code: "planted()", board: MARKUP, goal: MARKUP });
pageTest("a link carries no code or markup", hostile.toString(), async (page) => {
  await sees(page, "#board-message", /./);
  assert.equal(await page.inputValue("#board-text"), MARKUP);
  assert.doesNotMatch(await page.inputValue("#code"), /planted/);
  assert.equal(await page.textContent("#evaluation"), "");
  assert.ok(!(await hasMarkup(page)));
});

pageTest("pasted text stays text", "view=heuristic&board=123406758", async (page) => {
  await page.fill(
    "#code",
    `Object.defineProperty(board => board.filter((tile, at) => tile != at + 1).length, "name", { value: '${MARKUP}' })`,
  );
  await press(page, "Measure");
  await sees(page, "#evaluation .finding", /The function <img id="planted"/);
  await page.getByRole("link", { name: "Check an answer" }).click();
  await page.fill("#answer", `${MARKUP}\nAnswer: DR`);
  await press(page, "Check");
  await sees(page, "#verdict h3", "Correct");
  assert.ok(!(await hasMarkup(page)));
});

pageTest(
  "not even a user's function can make a request",
  "view=heuristic",
  async (page) => {
    const requests = [];
    const server = createServer((request, response) => {
      requests.push(request.url);
      response.writeHead(200, { "access-control-allow-origin": "*" }).end();
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const url = `http://127.0.0.1:${server.address().port}`;
    try {
      for (const [code, message] of [
        [`importScripts("${url}/script")`, /importScripts|NetworkError/],
        [
          `const r = new XMLHttpRequest(); r.open("GET", "${url}/data", false); r.send()`,
          /XMLHttpRequest|NetworkError/,
        ],
      ]) {
        await page.fill("#code", `board => { ${code}; return 0; }`);
        await press(page, "Measure");
        await sees(page, "#code-message", message);
      }
      // The server would have heard.
      await fetch(`${url}/control`);
      assert.deepEqual(requests, ["/control"]);
    } finally {
      server.closeAllConnections();
      server.close();
    }
  },
  // Firefox reports each request that it blocks as an error of the page.
  { provokedError: /Content-Security-Policy/ },
);
