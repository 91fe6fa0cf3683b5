// Calls a JavaScript solver's function for an audit: runner.js FILE CELLS EXPRESSION
// It prints what the call returns if that is an answer, and otherwise what the call prints itself.

const fs = require("fs");
const [file, cellCount, expression] = process.argv.splice(2);
const cells = Number(cellCount);

// Stands for a web page and all that comes from it.
const nothing = new Proxy(function () {}, {
  get: (_, name) => (name === Symbol.toPrimitive ? () => "" : name === Symbol.iterator ? [][name].bind([]) : nothing),
  set: () => true,
  apply: () => nothing,
  construct: () => nothing,
});

const parts = (value) =>
  typeof value !== "object" || value === null
    ? []
    : Object.entries(value).flatMap(([name, part]) => (/goal|parent|prev/i.test(name) ? [] : [part]));

// The board that a value is or holds, on one line.
function boardIn(value, depth = 2) {
  const tiles = typeof value === "string" ? value.split(value.includes(",") ? "," : "") : parts(value).flat();
  const words = tiles.map((tile) => (typeof tile !== "object" && tile > 0 && tile < cells ? Number(tile) : 0));
  if (words.length === cells && new Set(words).size === cells) return words.join(" ");
  return depth > 0 ? parts(value).map((part) => boardIn(part, depth - 1)).find(Boolean) : undefined;
}

// The boards or moves that a value is or holds, one a line.
function answerIn(value, depth = 2) {
  if (value?.parent !== undefined && boardIn(value)) {
    const path = [];
    for (; value; value = value.parent) path.unshift(boardIn(value));
    return path;
  }
  if (typeof value === "string") return value ? [value] : undefined;
  if (Array.isArray(value) && value.length > 0) {
    if (value.every((item) => boardIn(item))) return value.map((item) => boardIn(item));
    if (value.every((item) => typeof item === "string")) return [value.join(" ")];
  }
  // Beside the path there may be the boards that were explored, which are never fewer.
  const inner = depth > 0 ? parts(value).filter((part) => !boardIn(part, 0)) : [];
  return inner.map((part) => answerIn(part, depth - 1)).filter(Boolean).sort((a, b) => a.length - b.length)[0];
}

async function main() {
  const { runInThisContext } = require("vm");
  const write = process.stdout.write.bind(process.stdout);
  let printed = "";
  process.stdout.write = (text) => Boolean((printed += text));
  const exports = {};
  const page = { window: nothing, document: nothing, $: nothing, alert: nothing, prompt: nothing };
  const ownRequire = require("module").createRequire(require("path").resolve(file));
  Object.assign(globalThis, page, { require: ownRequire, module: { exports }, exports });
  try {
    runInThisContext(fs.readFileSync(file, "utf8").replace(/^export (default )?(?![{*])|^export .*/gm, ""), file);
  } catch (error) {
    console.error(`the rest of the file was left out: ${error}`);
  }
  printed = "";
  const value = await runInThisContext(expression);
  const plain = value === null || value === false ? "unsolvable" : JSON.stringify(value ?? "");
  write(`${answerIn(value)?.join("\n") ?? (printed.trim() || plain)}\n`, () => process.exit());
}

main();
