// The page's one state. The views, the address and what is saved all follow from it.

import type { Puzzle } from "../worker/puzzle.js";

export const VIEWS = ["play", "search", "heuristic", "check"] as const;
export type ViewName = (typeof VIEWS)[number];

export const EXAMPLE_CODE = `// Counts misplaced tiles, with a
// classic slip. Can you mend it?
function h(board, goal) {
  let count = 0;
  for (let i = 0; i < 9; i++) {
    if (board[i] !== goal[i]) count++;
  }
  return count;
}`;

/** The search's settings, each as its field holds it, and under its name in a link. */
export const USUAL_SEARCH = {
  algorithm: "astar",
  heuristic: "manhattan",
  order: "UDLR",
  ties: "last",
  weight: "1",
  depthLimit: "10",
  seed: "0",
  goalTest: "expansion",
  closedSet: "yes",
};

/** Moves from the puzzle's board, and how many of them are made. */
export interface Game {
  /** The blank's letters, or with several blanks each tile and its way: `DR`, or `5U 8L`. */
  moves: string;
  position: number;
  /** For each move, whether the player made it. */
  isYours: boolean[];
  /** The moves after `from` are the solver's answer to the puzzle with this `key`. */
  solution?: { key: string; from: number; cost: number; lowerBound: number } | undefined;
}

export const NEW_GAME: Game = { moves: "", position: 0, isYours: [] };

/** What a link sets. */
export const USUAL_EXERCISE = {
  ...USUAL_SEARCH,
  boardText: "8 1 3/4 0 2/7 6 5",
  /** Whether the user wrote that text, and whether a goal or cost in it outranks their fields. */
  isBoardTyped: false,
  followsText: true,
  /** Which of the text's boards. */
  record: "0",
  /** A name, or empty for the text beside it. */
  goal: "blank-last",
  goalText: "",
  cost: "move",
  costText: "",
  /** What those texts said when they last had no fault. */
  puzzle: null as Puzzle | null,
  game: NEW_GAME,
  step: 1,
  lesson: "",
};

export const USUAL_STATE = {
  ...USUAL_EXERCISE,
  view: "play" as ViewName,
  size: "3x3",
  distance: "",
  marksBest: false,
  /** The puzzle whose proof was stopped. */
  stoppedProof: "",
  code: EXAMPLE_CODE,
  form: "",
  answer: "",
  notation: "blank",
  /** What sliding the tiles last wrote as the answer. Other text is the user's, and stays. */
  slidAnswer: "",
  /** The moves on show beside the answer. */
  trial: NEW_GAME,
  /** Marks the entries in the browser's history that belong to this work. */
  visit: "",
  /** What was last replaced, and the change that brings it back. */
  undo: null as { noun: string; change: object } | null,
};

export type State = typeof USUAL_STATE;

export let state: Readonly<State> = USUAL_STATE;

const followers: (() => void)[] = [];
let isDrawing = false;
let isOutdated = false;

/** `follower` is called after each change of the state or of a job. */
export function follow(follower: () => void): void {
  followers.push(follower);
}

export function update(change: Partial<State> = {}): void {
  state = { ...state, ...change };
  isOutdated = true;
  if (isDrawing) return;
  isDrawing = true;
  try {
    while (isOutdated) {
      isOutdated = false;
      for (const follower of followers) follower();
    }
  } finally {
    isDrawing = false;
  }
}

function undoing(noun: string, names: string[]): State["undo"] {
  return { noun, change: Object.fromEntries(names.map((name) => [name, state[name as keyof State]])) };
}

/** Changes the board. One that was typed or played on can be brought back. */
export function replaceBoard(change: Partial<State>): void {
  const isWork = state.isBoardTyped || state.game.isYours.includes(true);
  const undo = isWork ? undoing("board", Object.keys(USUAL_EXERCISE)) : state.undo;
  update({ isBoardTyped: false, record: "0", undo, ...change });
}

export function replaceCode(code: string): void {
  if (code !== state.code) update({ code, undo: undoing("code", ["code"]) });
}

/** What it takes away can be brought back in turn. */
export function undo(): void {
  const { noun, change } = state.undo ?? { change: {} };
  update({ undo: null });
  if (noun === "board") replaceBoard(change);
  else update({ ...change, undo: state.code === EXAMPLE_CODE ? null : undoing("code", ["code"]) });
}
