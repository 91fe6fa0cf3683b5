/** Rows of tiles, with 0 for the blank. */
export type Board = number[][];

/** Rows, tiles row by row, or text in any form that the `taquin` command reads, such as `"867254301"`. */
export type BoardLike =
  string | ArrayLike<number | string | null> | readonly ArrayLike<number | string | null>[];

/** What a written move names: the way the blank goes, the way the tile slides, or the tile. */
export type Notation = "blank" | "tile" | "number";

export interface Options {
  /** `"blank-last"`, which is the default, `"blank-first"`, `"spiral"`, or a board, which may repeat tiles or have `"?"`. */
  goal?: BoardLike | undefined;
  /** `"move"`, which is the default, `"tile"`, `"inverse"`, `"multi-tile"`, or prices such as `"U=3,L=2"`. Distances are in it. */
  cost?: string | undefined;
  /** Rows and columns, as `"3x4"`, or the side of a square. A board that shows its shape needs none. */
  size?: string | number | undefined;
  /** The most seconds for one search. The default is 60, and 0 is no limit. */
  timeout?: number | undefined;
}

export interface NotationOptions extends Options {
  /** The default is `"blank"`. */
  notation?: Notation | undefined;
}

export interface GradeOptions extends NotationOptions {
  /** Takes only a marked answer, as in `<answer>DR</answer>`, that holds nothing but moves or a claim. */
  strict?: boolean | undefined;
}

export interface SolveOptions extends NotationOptions {
  /** Answers at once, though perhaps not in the fewest moves. It is the default past 16 cells. */
  fast?: boolean | undefined;
}

export interface HintOptions extends SolveOptions {
  /** The last hint's `plan`. Fast hints that are each given it lead to the goal, and come at once. */
  plan?: string | undefined;
}

export interface ScrambleOptions extends Options {
  /** How many moves the board needs. By default it is any solvable board. */
  distance?: number | undefined;
  /** The same seed gives the same board. By default it is random. */
  seed?: number | undefined;
}

export interface Solution {
  /** The moves in the chosen notation, such as `"DR"`. */
  moves: string;
  /** The tiles to slide, in order. */
  tiles: number[];
  /** How many moves it has. */
  length: number;
  /** What they cost. */
  cost: number;
  /** Whether it is proved that no solution is shorter. */
  optimal: boolean;
  /** No solution is shorter than this. */
  lowerBound: number;
}

export interface HintMove {
  /** The move in the chosen notation. */
  move: string;
  /** The tile that slides. */
  tile: number;
  /** The distance afterwards. Unless the hint is exact, it may be too high. */
  distance: number;
  /** Whether it is proved that an optimal solution starts with it. */
  optimal: boolean;
}

export interface Hint {
  /** The plan's length. The board's distance lies from `lowerBound` to this. */
  distance: number;
  /** No solution is shorter than this. */
  lowerBound: number;
  /** Whether every optimal solution was found. Only a fast hint can lack some. */
  exact: boolean;
  /** How many optimal solutions were found. */
  solutions: number;
  /** Each legal move. */
  moves: HintMove[];
  /** The best solution found, in the chosen notation. */
  plan: string;
  /** The tiles that the plan slides. The first is the one to slide now. */
  tiles: number[];
}

/** `solved` is for a solution of a board whose distance was not found in time. Later releases may add more. */
export type Verdict =
  | "correct"
  | "longer"
  | "too_short"
  | "illegal"
  | "unfinished"
  | "wrong_solvability"
  | "unreadable"
  | "solved";

export interface Grade {
  verdict: Verdict;
  /** One line for a person, which starts with the verdict. */
  text: string;
  /** How many moves the answer has, if it is moves. */
  length: number | null;
  /** What its legal moves cost, if it is moves. */
  cost: number | null;
  /** The board's distance, if it is solvable and that is known. */
  distance: number | null;
  /** Where the distance is not known: no solution is shorter than this. */
  lowerBound: number | null;
  /** The distance after the legal moves, if that is known. */
  remaining: number | null;
  /** The first move, counted from 1, that is illegal or on no optimal path. */
  firstMistake: number | null;
  /** The move, counted from 1, that cannot be made. */
  illegalMove: number | null;
  /** What that move is, or why the answer is unreadable. */
  reason: string | null;
  /** The part of the answer that was judged. */
  extracted: string | null;
  /** Its moves in the chosen notation, up to the first that is illegal. */
  moves: string;
  /** The tiles that those slide. */
  tiles: number[];
  /** Set if the moves fail as given, but solve the board in this notation. */
  otherNotation: Notation | null;
}

/** Why a call has no answer. An unsolvable board is an answer, not an error. */
export class TaquinError extends Error {
  override name = "TaquinError";

  constructor(
    message: string,
    /** `input` for a bad board or option, and `limit` for a search that ran out of time or memory. */
    readonly code: "input" | "limit" = "input",
    /** At a limit: no solution is shorter than this. */
    readonly lowerBound: number | null = null,
    /** At a limit: the length of a solution, if one was found. */
    readonly upperBound: number | null = null,
  ) {
    super(message);
  }
}
