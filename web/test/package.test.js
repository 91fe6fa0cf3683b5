// The packed archive, installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { browser } from "./support.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const game = mkdtempSync(join(tmpdir(), "taquin-game-"));
const run = (command, ...words) =>
  execFileSync(command, words, { cwd: game, stdio: ["ignore", "inherit", "inherit"] });
after(() => rmSync(game, { recursive: true }));

const archive = readdirSync(here("../dist")).find((name) => name.endsWith(".tgz"));
writeFileSync(join(game, "package.json"), '{ "type": "module" }');
writeFileSync(join(game, "game.js"), 'export * from "taquin";');
run("npm", "install", "--offline", "--no-audit", "--silent", here(`../dist/${archive}`));
const taquin = await import(pathToFileURL(join(game, "game.js")));
const { apply, distance, grade, hint, scramble, shorten, solve, TaquinError } = taquin;

const HARD_4X4 = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";

test("the package and the page have the licences of what they contain", () => {
  const page = readFileSync(here("../dist/index.html"), "utf8");
  const texts = ["APACHE", "MIT", "THIRD-PARTY"].map((name) =>
    readFileSync(join(game, `node_modules/taquin/LICENSE-${name}`), "utf8"),
  );
  for (const text of texts) assert.ok(page.includes(text));
  for (const crate of ["bitvec", "lzma-rust2", "wasm-bindgen"])
    assert.ok(texts[2].includes(`==== ${crate} `));
  assert.ok(!texts[2].includes("==== clap "));
});

// Programs rely on all that this test and `api.ts` pin. Add to them, and never take away.
test("the exports, and the fields of each result", () => {
  assert.deepEqual(Object.keys(taquin), [
    "TaquinError",
    "apply",
    "distance",
    "grade",
    "hint",
    "scramble",
    "shorten",
    "solve",
  ]);
  assert.deepEqual(solve("123406758"), {
    moves: "DR",
    tiles: [5, 8],
    length: 2,
    cost: 2,
    optimal: true,
    lowerBound: 2,
  });
  assert.deepEqual(hint("123456708"), {
    distance: 1,
    lowerBound: 1,
    exact: true,
    solutions: 1,
    plan: "R",
    tiles: [8],
    moves: [
      { move: "U", tile: 5, distance: 2, optimal: false },
      { move: "L", tile: 7, distance: 2, optimal: false },
      { move: "R", tile: 8, distance: 0, optimal: true },
    ],
  });
  const { text, ...fields } = grade("123406758", "DLRR");
  assert.match(text, /^longer/);
  assert.deepEqual(fields, {
    verdict: "longer",
    length: 4,
    cost: 4,
    moves: "DLRR",
    distance: 2,
    lowerBound: null,
    remaining: 0,
    firstMistake: 2,
    illegalMove: null,
    reason: null,
    extracted: "DLRR",
    tiles: [5, 7, 7, 8],
    otherNotation: null,
  });
});

test("strict grading takes only a marked answer", () => {
  const strictly = (reply) => grade("123406758", reply, { strict: true });
  assert.equal(strictly("Up is worse. <answer>DR</answer>").verdict, "correct");
  assert.equal(strictly("<answer>UDDD</answer>").illegalMove, 4);
  assert.match(strictly("The solution is DR.").reason, /^no answer is marked/);
});

test("the types accept a strict program, and refuse wrong calls", () => {
  copyFileSync(here("api.ts"), join(game, "api.ts"));
  run(here("../node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "api.ts");
});

test("a board is text, a list, rows or a typed array", () => {
  const rows = [
    [8, 6, 7],
    [2, 5, 4],
    [3, 0, 1],
  ];
  const flat = rows.flat();
  for (const board of [
    "867254301",
    rows,
    flat,
    Uint8Array.from(flat),
    flat.map((tile) => tile || null),
    flat.map(String),
  ]) {
    assert.equal(distance(board), 31);
  }
  assert.equal(distance("283164705", { goal: "spiral" }), 5);
  assert.equal(distance([0, 1, 2, 3, 4, 5], { size: "2x3", goal: [1, 2, 0, 3, 4, 5] }), 2);
});

test("an unsolvable board gives null", () => {
  for (const job of [distance, solve, hint]) assert.equal(job("213456780"), null);
});

test("a 4x4 solution is optimal, and passes in each notation", () => {
  for (const notation of ["blank", "tile", "number"]) {
    const { moves, length } = solve(HARD_4X4, { notation });
    assert.equal(length, 52);
    assert.equal(grade(HARD_4X4, moves, { notation }).verdict, "correct");
  }
});

test("past 16 cells a solution is a fast one, with its bound", () => {
  const board = scramble({ size: 5, seed: 1 });
  const { moves, length, optimal, lowerBound } = solve(board);
  assert.ok(!optimal && lowerBound < length);
  assert.equal(grade(board, moves, { timeout: 0.01 }).verdict, "solved");
});

test("fast hints that are handed their plan reach the goal", () => {
  const board = scramble({ size: 4, distance: 24, seed: 1 }).flat();
  let advice = hint(board, { fast: true });
  assert.ok(!advice.exact);
  for (let left = advice.distance; advice.distance > 0; left--) {
    assert.ok(advice.distance <= left);
    const [from, to] = [board.indexOf(advice.tiles[0]), board.indexOf(0)];
    [board[from], board[to]] = [0, board[from]];
    advice = hint(board, { fast: true, plan: advice.plan });
  }
});

test("a scramble has its distance, and its seed gives the command's board", () => {
  for (const size of ["2x3", "3x3", "3x4", "4x4"])
    assert.equal(distance(scramble({ size, distance: 19, seed: 7 })), 19);
  assert.deepEqual(scramble({ seed: 1 }), [
    [2, 6, 3],
    [5, 4, 1],
    [8, 7, 0],
  ]);
});

test("bad input throws a TaquinError, and the next call works", () => {
  for (const [call, message] of [
    [() => distance("123456788"), /8/],
    [() => distance(), /undefined/],
    [() => distance("123456780", { goal: "sideways" }), /sideways/],
    [() => distance("123456780", { timeout: -1 }), /timeout/],
    [() => solve("123456780", { notation: "morse" }), /morse/],
    [() => scramble(20), /options/],
    [() => solve("123456780", { gaol: "spiral" }), /no option `gaol`; it takes notation, fast, goal/],
    [() => distance("123456780", { fast: true }), /no option `fast`/],
    [() => distance("123456780", { cost: "dear" }), /dear/],
    [() => apply("123406758", "DD"), /move 2 of 2 is illegal/],
    [() => shorten("123406758", "D"), /do not solve/],
    [() => scramble({ distance: 1.5 }), /whole number/],
    [() => scramble({ distance: 32 }), /31/],
    [() => scramble({ size: 17 }), /16/],
  ]) {
    assert.throws(
      call,
      (error) => error instanceof TaquinError && error.code === "input" && message.test(error.message),
      String(call),
    );
  }
  assert.equal(distance("123456708"), 1);
});

test("moves are applied and shortened", () => {
  assert.equal(apply("123406758", ["down", "left"]).join("/"), "1,2,3/4,5,6/0,7,8");
  assert.equal(apply("123406758", [5]).join("/"), "1,2,3/4,5,6/7,0,8");
  assert.equal(shorten("123406758", "ULRDDR").moves, "DR");
});

test("other rules have their distances, moves and grades", () => {
  assert.equal(distance("123406758", { cost: "inverse" }), 0.325);
  assert.equal(solve("236107485", { cost: "tile" }).cost, 63);
  assert.equal(
    distance("102453786", {
      goal: [
        [1, 2, 3],
        ["?", "?", "?"],
        ["?", "?", "?"],
      ],
    }),
    2,
  );
  const rules = { goal: "123456700", cost: "U=2" };
  const board = scramble({ ...rules, distance: 12, seed: 1 });
  assert.equal(hint(board, rules).distance, 12);
  assert.equal(grade(board, solve(board, rules).moves, rules).verdict, "correct");
});

test("a scramble that runs out of time says what it sought", () => {
  assert.throws(
    () => scramble({ size: 4, distance: 78, seed: 1, timeout: 0.05 }),
    (error) => error.code === "limit" && /before it found a board at distance 78/.test(error.message),
  );
});

test("a search that runs out of time throws its bounds", () => {
  const hardest = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";
  assert.throws(
    () => distance(hardest, { timeout: 0.05 }),
    (error) => error.code === "limit" && error.lowerBound > 50 && error.lowerBound <= 80,
  );
});

test("the examples of the package's README and of the manual give what they say", () => {
  const pages = [join(game, "node_modules/taquin/README.md"), here("../../docs/web.md")];
  const text = pages.map((path) => readFileSync(path, "utf8")).join("");
  const examples = [...text.matchAll(/^(\w+\([^;]*); \/\/ (.+)$/gm)];
  assert.equal(examples.length, 10);
  for (const [, code, result] of examples) {
    assert.deepEqual(
      new Function(...Object.keys(taquin), `return ${code}`)(...Object.values(taquin)),
      JSON.parse(result),
    );
  }
});

test("a browser imports the module as it is", async () => {
  const files = {
    "/": [
      "text/html",
      '<script type="module">import { distance } from "./taquin.js"; document.title = distance("867254301")</script>',
    ],
    "/taquin.js": ["text/javascript", readFileSync(join(game, "node_modules/taquin/index.js"))],
  };
  const server = createServer(({ url }, response) => {
    const [type, body] = files[url] ?? ["text/plain", ""];
    response.writeHead(200, { "content-type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const page = await browser.newPage();
  try {
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    assert.equal(await page.title(), "31");
  } finally {
    await page.close();
    server.close();
  }
});
