// What users' code means by its names. People paste a function without the program around it.

const GOAL = /^(goal|target|solved|final|end)_?(state|board|tiles|grid|matrix|arr|array|puzzle)?$/i;
const SIDE = /^(n|side|width|height|rows|cols|columns|dim|dimension|((n|grid|board|puzzle)_?)?size)$/i;
const CHOICE = /^(heuristic)?_?(name|type|kind|mode)$/i;
const WORD = /[\p{ID_Start}_$][\p{ID_Continue}$]*/gu;
const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//g;
const PARAMETERS = /^[^(=]*\(([^)]*)\)/;
const ZERO_TEST = /[!=]==?\s*["']?0\b/;
const OTHER_BLANK_TEST = /[!=]==?\s*(null\b|[89]\b|(["'])[ _xX*]?\2)/;
const WIDTH_OF_FOUR = /[%/]\s*4\b|(size|width|cols|\bn)\s*=\s*4\b/i;

export const WIDTH = 3;
/** Where a node keeps its board, as in `node.state` or `this.tiles`. */
export const NODE_FIELDS = ["board", "tiles", "state", "grid", "matrix"];

export const withoutComments = (code: string) => code.replace(COMMENT, "");

export const wordsOf = (code: string): string[] => withoutComments(code).match(WORD) ?? [];

/** The goal under each name in the code that stands for it, in case it declares none. */
export function surroundings(code: string, goal: unknown): Record<string, unknown> {
  const isCalled = (word: string) => code.includes(`${word}(`);
  const known = wordsOf(code).filter((word) => GOAL.test(word) && !isCalled(word));
  return Object.fromEntries(known.map((word) => [word, goal]));
}

function parametersOf(source: string): string[] {
  const list = PARAMETERS.exec(withoutComments(source))?.[1] ?? "";
  // Patterns such as `{ tiles }` have commas of their own.
  return list.replace(/\{[^}]*\}|\[[^\]]*\]/g, "pattern").split(",");
}

export const parameterNames = (source: string) => parametersOf(source).map((one) => wordsOf(one)[0] ?? "");

/** Whether a name may stand for the width, or as well for the number of cells. */
export const namesSize = (name: string) => SIDE.test(name);

/** Whether a function only picks a heuristic, as `heuristic(name, state)` does. */
export const isSwitch = (source: string) => parametersOf(source).some((one) => CHOICE.test(one.trim()));

/** The arguments that a function's parameters ask for. The first that is no goal or width is the board. */
export function argumentsOf(source: string): ("board" | "goal" | "width" | "default")[] {
  const parameters = parametersOf(source);
  const roles: ReturnType<typeof argumentsOf> = [];
  for (const parameter of parameters) {
    const name = wordsOf(parameter)[0] ?? "";
    // In `h(n)`, `n` is a node.
    if (parameters.length > 1 && SIDE.test(name) && (name !== "n" || roles.length > 0)) roles.push("width");
    else if (parameters.length > 1 && GOAL.test(name)) roles.push("goal");
    else if (!roles.includes("board")) roles.push("board");
    else roles.push(roles.includes("goal") || parameter.includes("=") ? "default" : "goal");
  }
  return roles.includes("goal") ? roles : [...roles, "goal"];
}

/** A sign that the code was written for other boards, which would explain a bad result. */
export function misfitOf(typed: string): string | undefined {
  const code = withoutComments(typed);
  const blank = ZERO_TEST.test(code) ? undefined : OTHER_BLANK_TEST.exec(code)?.[1];
  if (blank) return `The code tests for ${blank}, but here the blank is 0 and the tiles are 1 to 8.`;
  if (WIDTH_OF_FOUR.test(code)) return "The code seems to be for boards 4 wide, but these are 3 wide.";
  return undefined;
}
