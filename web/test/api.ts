// A program against the package's types. It is compiled where the package is installed, and never run.

import type * as types from "taquin";
import { apply, distance, grade, hint, scramble, shorten, solve, TaquinError } from "taquin";

const options: types.Options = { goal: "spiral", size: "3x3", cost: "tile", timeout: 1 };
const notations: types.Notation[] = ["blank", "tile", "number"];
const gradeOptions: types.GradeOptions = { ...options, notation: notations[0] };
const solveOptions: types.SolveOptions = { ...gradeOptions, fast: true };
const hintOptions: types.HintOptions = { ...solveOptions, plan: "DR" };
const scrambleOptions: types.ScrambleOptions = { ...options, size: 3, distance: 20, seed: 1 };

const board: types.Board = scramble(scrambleOptions);
export const boards: types.BoardLike[] = [
  board,
  board.flat(),
  "123406758",
  new Uint8Array(9),
  [1, 2, 3, null],
];
export const moves: number | null = distance(board, options);
export const solution: types.Solution | null = solve(board, solveOptions);
export const shorter: types.Solution = shorten(apply(board, "U"), ["down"]);
export const advice: types.Hint | null = hint(board, hintOptions);
export const choice: types.HintMove | undefined = advice?.moves[0];
export const grades: types.Grade[] = ["DR", ["down", "right"], [5, 8], [board]].map((answer) =>
  grade(board, answer, { ...gradeOptions, strict: false }),
);
export const verdicts: types.Verdict[] = [
  "correct",
  "longer",
  "too_short",
  "illegal",
  "unfinished",
  "wrong_solvability",
  "unreadable",
  "solved",
];

export const fieldsOf = (error: unknown): ["input" | "limit", number | null, number | null] | false =>
  error instanceof TaquinError && [error.code, error.lowerBound, error.upperBound];

// @ts-expect-error An unsolvable board has no solution.
solve(board).moves;
// @ts-expect-error There is no such notation.
solve(board, { notation: "morse" });
