// Calls a JavaScript solver's function for an audit: runner.js FILE CELLS EXPRESSION
// It prints what the call returns if that is an answer, and otherwise what the call prints itself.

const fs = require("fs");
const path = require("path");
const { runInThisContext } = require("vm");
const [file, cellCount, expression] = process.argv.splice(2);
const cells = Number(cellCount);
const PARENT = /^(parent|prev|father)/i;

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
    : Object.entries(value).flatMap(([name, part]) => (/goal/i.test(name) || PARENT.test(name) ? [] : [part]));

// The board that a value is or holds, on one line.
function boardIn(value, depth = 2) {
  const tiles = typeof value === "string" ? value.split(value.includes(",") ? "," : "") : parts(value).flat();
  const words = tiles.map((tile) => (typeof tile !== "object" && tile > 0 && tile < cells ? Number(tile) : 0));
  if (words.length === cells && new Set(words).size === cells) return words.join(" ");
  return depth > 0 ? parts(value).map((part) => boardIn(part, depth - 1)).find(Boolean) : undefined;
}

// The boards or moves that a value is or holds, one a line.
function answerIn(value, depth = 2) {
  const parent = Object.keys(Object(value)).find((name) => PARENT.test(name));
  if (parent && boardIn(value)) {
    // A root may be its own parent.
    const nodes = new Set();
    for (; value && !nodes.has(value); value = value[parent]) nodes.add(value);
    return [...nodes].reverse().map((node) => boardIn(node));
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

// Runs a file as a page's script, so that all it declares can be named. Earlier functions are kept.
function load(script) {
  const earlier = Object.keys(globalThis).filter((name) => Object.getOwnPropertyDescriptor(globalThis, name).writable);
  const kept = Object.fromEntries(earlier.map((name) => [name, globalThis[name]]));
  const code = fs.readFileSync(script, "utf8").replace(/^export (default )?(?![{*])|^(export|import) .*/gm, "")
    // The call may set a global board.
    .replace(/^const /gm, "let ");
  try {
    runInThisContext(code, script);
  } catch (error) {
    console.error(`the rest of ${script} was left out: ${error}`);
  }
  Object.assign(globalThis, kept);
}

// A page's scripts use each other's names without importing them.
function scriptDeclaring(name) {
  const declaration = new RegExp(`\\b(class|function|const|let|var)\\s+${name}\\b`);
  const scripts = fs.readdirSync(path.dirname(file)).filter((other) => name && other.endsWith(".js"));
  const paths = scripts.map((other) => path.join(path.dirname(file), other));
  return paths.find((other) => declaration.test(fs.readFileSync(other, "utf8")));
}

// Leaves out of an error's stack the frames that only run the solver, unless it has no others.
function withSolverFrames(error) {
  const isFrame = (line) => /^ +at /.test(line);
  const isOurs = (line) => isFrame(line) && (line.includes(__filename) || /evalmachine|\bnode:/.test(line));
  const kept = String(error?.stack).split("\n").filter((line) => !isOurs(line));
  if (kept.some(isFrame)) error.stack = kept.join("\n");
  return error;
}

async function main() {
  const write = process.stdout.write.bind(process.stdout);
  let printed = "";
  process.stdout.write = (text) => Boolean((printed += text));
  const exports = {};
  const page = { window: nothing, document: nothing, $: nothing, alert: nothing, prompt: nothing };
  const ownRequire = require("module").createRequire(path.resolve(file));
  Object.assign(globalThis, page, { require: ownRequire, module: { exports }, exports });
  load(file);
  let value;
  for (const loaded = new Set([file]); ; ) {
    printed = "";
    try {
      value = await runInThisContext(expression);
      break;
    } catch (error) {
      const script = scriptDeclaring(/^(\w+) is not defined/.exec(error?.message)?.[1]);
      if (!script || loaded.has(script)) throw withSolverFrames(error);
      loaded.add(script);
      load(script);
    }
  }
  // Only as a last resort, since a value whose parts refer to each other has no JSON.
  const plain = () => (value === null || value === false ? "unsolvable" : JSON.stringify(value ?? ""));
  write(`${answerIn(value)?.join("\n") ?? (printed.trim() || plain())}\n`, () => process.exit());
}

main();
