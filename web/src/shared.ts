// What both the page and its worker need. It is apart from both, so that the page does not bundle the module.

/** Rows of tiles, in which `?` is an open cell. */
export type Goal = (number | "?")[][];

export const GOAL_NAMES = ["blank-last", "blank-first", "spiral"];
export const COST_NAMES = ["move", "tile", "inverse", "multi-tile"];

/** The task that a worker reports while a user's code runs. */
export const CALLING = "calling your function";

export const written = (board: Goal) => board.map((row) => row.join(" ")).join("/");

const ANY_BEST_FIRST = ["astar", "greedy", "ucs", "bfs", "dfs"];
const LOCAL = ["hill-climbing", "annealing", "local-beam"];

/** The algorithms that each setting means something to. All take an order of moves. */
export const USERS_OF: Record<string, string[]> = {
  heuristic: ["astar", "idastar", "greedy", "rbfs", "dfbnb", ...LOCAL],
  ties: ["astar", "greedy", "ucs"],
  weight: ["astar", "idastar"],
  depthLimit: ["dls"],
  seed: LOCAL,
  goalTest: ANY_BEST_FIRST,
  closedSet: ANY_BEST_FIRST,
};
