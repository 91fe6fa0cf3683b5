import { ask, type Request } from "../engine.js";
import {
  type Board,
  type BoardLike,
  type Grade,
  type GradeOptions,
  type Hint,
  type HintOptions,
  type NotationOptions,
  type Options,
  type ScrambleOptions,
  type Solution,
  type SolveOptions,
  TaquinError,
} from "./types.js";

export * from "./types.js";

const USUAL_TIMEOUT = 60;

type Moves = string | ArrayLike<number | BoardLike>;

/** The fewest moves that solve the board, or their least cost, or `null` if it is unsolvable. */
export function distance(board: BoardLike, options: Options = {}): number | null {
  return ask("distance", { ...checked(options), board: written(board) });
}

/** A solution, or `null` if the board is unsolvable. Up to 16 cells it is a shortest one. */
export function solve(board: BoardLike, options: SolveOptions = {}): Solution | null {
  return ask("solve", { ...checked(options, "notation", "fast"), board: written(board) });
}

/** Rates each legal move, or returns `null` if the board is unsolvable. */
export function hint(board: BoardLike, options: HintOptions = {}): Hint | null {
  return ask("hint", { ...checked(options, "notation", "fast", "plan"), board: written(board) });
}

/** A random solvable board, 3x3 unless the size or the goal says otherwise. */
export function scramble(options: ScrambleOptions = {}): Board {
  const request = checked(options, "distance", "seed");
  const { distance, seed = Math.floor(Math.random() * 2 ** 53) } = options;
  if (distance !== undefined) checkWhole("distance", distance, 2 ** 32 - 1);
  checkWhole("seed", seed, Number.MAX_SAFE_INTEGER);
  return ask("scramble", { ...request, seed });
}

/**
 * Judges an answer: moves such as `"DR"`, `["down", "right"]` or `[5, 8]`, the boards of a path,
 * `"unsolvable"`, or a whole reply that ends in one of those.
 */
export function grade(board: BoardLike, answer: Moves, options: GradeOptions = {}): Grade {
  const request = checked(options, "notation", "strict");
  return ask("grade", { ...request, board: written(board), answer: written(answer) });
}

/** The board after some moves, in any form that `grade` reads. It throws if one cannot be made. */
export function apply(board: BoardLike, moves: Moves, options: NotationOptions = {}): Board {
  return ask("apply", { ...checked(options, "notation"), board: written(board), answer: written(moves) });
}

/** A solution that is no longer than the given one, and optimal wherever that is quick. */
export function shorten(board: BoardLike, moves: Moves, options: NotationOptions = {}): Solution {
  return ask("shorten", { ...checked(options, "notation"), board: written(board), answer: written(moves) });
}

/** The library reads lists as text, so it is the one judge of what a board or an answer is. */
function written(value: unknown): string {
  if (typeof value === "string") return value;
  const listed = (_key: string, part: unknown): unknown =>
    part instanceof Object && "length" in part ? Array.from(part as ArrayLike<unknown>) : part;
  return JSON.stringify(value, listed) ?? String(value);
}

/** The options as a request, if the function takes them all. Besides its `own`, each takes those of the puzzle. */
function checked(options: Options, ...own: string[]): Request {
  const known = [...own, "goal", "size", "cost", "timeout"];
  if (typeof options !== "object" || options === null) {
    throw new TaquinError(`options are an object, as in { size: 4 }, not ${written(options)}`);
  }
  const given = Object.entries(options).filter(([, value]) => value !== undefined && value !== null);
  const [unknown] = given.find(([name]) => !known.includes(name)) ?? [];
  if (unknown !== undefined) {
    throw new TaquinError(`this function has no option \`${unknown}\`; it takes ${known.join(", ")}`);
  }
  const { goal, size, timeout = USUAL_TIMEOUT } = options;
  if (typeof timeout !== "number" || !(timeout >= 0)) {
    throw new TaquinError("timeout is a number of seconds, or 0 for no limit");
  }
  return {
    ...Object.fromEntries(given),
    goal: goal === undefined ? undefined : written(goal),
    size: size?.toString(),
    timeout: timeout || undefined,
  };
}

function checkWhole(name: string, value: number, most: number): void {
  if (!Number.isInteger(value) || value < 0 || value > most) {
    throw new TaquinError(`${name} is a whole number from 0 to ${most}, not ${written(value)}`);
  }
}
