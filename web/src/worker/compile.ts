// Finds the heuristic in a user's code: a function among others, a method, a bare body, or an expression.

import { parse } from "acorn";
import {
  argumentsOf,
  isSwitch,
  NODE_FIELDS,
  parameterNames,
  surroundings,
  WIDTH,
  withoutComments,
  wordsOf,
} from "./names.js";

export interface Estimator {
  /** The function's own name, if it has one. */
  name: string | undefined;
  /** The code's other functions that may be heuristics too. */
  others: string[];
  /** The parameters that were taken to ask for the width. */
  widths: string[];
  estimate(board: unknown, goal: unknown): unknown;
}

type AnyFunction = (...values: unknown[]) => unknown;

const USUAL_NAME = /^(h|heuristics?(_?f(n|unc|unction))?|estimate)$/i;
const TELLING_NAME = /heuri|manhat|misplace|hamming|conflict|euclid|gaschnig|^h\d$/i;
const SOLVER_NAME = /a_?star|solve|search|^(bfs|dfs|main)$/i;
const DECLARATION =
  /\bfunction\s+([\p{ID_Start}_$][\p{ID_Continue}$]*)|([\p{ID_Start}_$][\p{ID_Continue}$]*)\s*=(?![=>])/gu;
/** Mentions that are no use of a function, as in `HEURISTICS = { a: manhattan, misplaced }`. */
const LIST_OR_LOG = /=\s*\{[\p{ID_Continue}$\s,:"']*\}|console\.log\(.*/gu;
/** What the code calls the board, where it has no function to name it. */
const BOARD_NAMES = "board, state = board, tiles = board";
/** A log line for each of 181,440 boards would stall the browser's tools. */
const QUIET_CONSOLE = new Proxy({}, { get: () => () => {} });

/** Checks the code. The result runs it, once the form of the goal is known. */
export function compile(typed: string): (goal: unknown) => Estimator {
  const code = withoutWrapping(typed);
  if (withoutComments(code).trim() === "") throw new Error("Write a function first.");
  const bare = code.replace(/[\s;,]+$/, "");
  // Neither `function (board) {…}` nor `manhattan(board) {…}` is a statement.
  const readings = [code, `(${bare}\n)`, `Object.values({${bare}\n})[0]`];
  const script = readings.find((one) => !syntaxError(one));
  if (script === undefined) throw new Error(syntaxFault(code, readings));
  const returnsAtTop = syntaxError(script, false);
  return (goal) => (returnsAtTop ? fromBody(script, goal) : fromScript(script, goal));
}

/** Takes off a Markdown fence and the marks of a module. Line numbers stay as they were. */
function withoutWrapping(code: string): string {
  const blanked = (text: string) => text.replace(/.+/g, "");
  return code
    .replace(/^[ \t]*(```.*|import\b[^"'(]*["'].*|export\s*\{[^}]*\}.*)/gm, blanked)
    .replace(/^[ \t]*export\s+default[ \t]+(?!function\s+[^\s(])/gm, "module.exports = ")
    .replace(/^[ \t]*export(\s+default)?[ \t]+/gm, "");
}

/** The parser's error, with the rest of the script from where it is. */
function syntaxError(script: string, mayReturn = true) {
  try {
    parse(script, { ecmaVersion: "latest", allowReturnOutsideFunction: mayReturn });
    return undefined;
  } catch (thrown) {
    const { message, loc, pos } = thrown as SyntaxError & { loc: { line: number }; pos: number };
    return { cause: message.replace(/ \(\d+:\d+\)$/, ""), line: loc.line, rest: script.slice(pos) };
  }
}

/**
 * Evaluates a script among the given names, which it may declare again. Unlike a function, `eval` gives
 * the value of the last statement, and counts lines from the script's first.
 */
function evaluator(script: string, names: Record<string, unknown>): (board?: unknown) => unknown {
  const body = `return (${BOARD_NAMES}) => eval(${JSON.stringify(script)})`;
  const exports = {};
  const all = { console: QUIET_CONSOLE, module: { exports }, exports, ...names };
  return new Function(...Object.keys(all), body)(...Object.values(all));
}

function fromBody(body: string, goal: unknown): Estimator {
  const estimate = evaluator(`(${BOARD_NAMES}) => (() => {${body}\n})()`, surroundings(body, goal))();
  return { name: undefined, others: [], widths: [], estimate: (board) => (estimate as AnyFunction)(board) };
}

function fromScript(script: string, goal: unknown): Estimator {
  const found = withoutComments(script).matchAll(DECLARATION);
  const names = [...new Set(Array.from(found, ([, declared, assigned]) => declared ?? assigned ?? ""))];
  const lookUps = names
    .filter((name) => !syntaxError(`var ${name}`))
    .map((name) => `${name}: typeof ${name} == "function" && ${name}`);
  const around = surroundings(script, goal);
  const calculation = { name: undefined, others: [], widths: [], estimate: evaluator(script, around) };

  const peephole = { look: (): Record<string, unknown> => ({}) };
  let last: unknown;
  try {
    const watched = `void (peephole$.look = () => ({${lookUps}}));${script}`;
    last = evaluator(watched, { ...around, peephole$: peephole })();
  } catch {
    // With no board to read, it failed, so it is a calculation on `board`.
    return calculation;
  }

  const declared = peephole.look();
  const functions = names.filter((name) => declared[name]);
  const uncalled = uncalledAmong(functions, declared, script);
  const likeliest =
    functions.findLast((name) => USUAL_NAME.test(name) && !isSwitch(String(declared[name]))) ??
    uncalled.findLast((name) => TELLING_NAME.test(name)) ??
    uncalled.at(-1) ??
    functions.at(-1);
  const chosen = typeof last === "function" ? last : likeliest && declared[likeliest];
  if (typeof chosen !== "function") {
    if (last !== undefined) return calculation;
    throw new Error("No function was found. If it is in a class or an object, paste the method by itself.");
  }

  const name = functions.find((name) => declared[name] === chosen) ?? (chosen.name || undefined);
  const roles = argumentsOf(String(chosen));
  const widths = parameterNames(String(chosen)).filter((_, place) => roles[place] === "width");
  const node = { ...around };
  const estimate = (board: unknown, goal: unknown) => {
    const values = { board, goal, width: WIDTH, default: undefined };
    for (const field of NODE_FIELDS) node[field] = board;
    return chosen.apply(
      node,
      roles.map((role) => values[role]),
    );
  };
  const telling = functions.filter((other) => TELLING_NAME.test(other));
  const rivals = telling.length > 0 ? telling : uncalled;
  return { name, others: rivals.filter((other) => other !== name), widths, estimate };
}

/** Helpers are called by the heuristic, which nothing calls but a solver, a switch or a test. */
function uncalledAmong(functions: string[], declared: Record<string, unknown>, script: string): string[] {
  const isCaller = (name: string) =>
    (SOLVER_NAME.test(name) && !TELLING_NAME.test(name)) || isSwitch(String(declared[name]));
  const rest = functions
    .filter(isCaller)
    .reduce((code, name) => code.replace(String(declared[name]), ""), script);
  const words = wordsOf(rest.replace(LIST_OR_LOG, ""));
  return functions.filter((name) => !isCaller(name) && words.indexOf(name) === words.lastIndexOf(name));
}

function syntaxFault(code: string, readings: string[]): string {
  if (/^\s*(def \w+\(.*\).*:|lambda \w+.*:)/m.test(code)) {
    return "This looks like Python. Write it in JavaScript here, or measure it with taquin's Python package.";
  }
  if (/\w\s*:\s*number\b|\bint(\[\])*\s+\w+\s*[(=]/.test(code)) {
    return "This has types, as TypeScript, Java or C do. Write it in JavaScript, without them.";
  }
  // The reading that got furthest is the one that was meant.
  const errors = readings.flatMap((script) => syntaxError(script) ?? []);
  const { cause, line, rest } = errors.reduce((best, error) => (error.line > best.line ? error : best));
  const lastLine = code.trimEnd().split("\n").length;
  if (line > lastLine || rest.trim() === "") {
    return `This is not JavaScript yet, at line ${lastLine}: a bracket is not closed, or the line is not finished.`;
  }
  const token = cause === "Unexpected token" ? ` ${rest.match(/[\w$]+|\S/)?.[0]}` : "";
  return `This is not JavaScript, at line ${line}: ${cause}${token}.`;
}
