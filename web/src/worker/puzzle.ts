// Reads the texts of a board, a goal and a cost as one puzzle.

import { ask, type Replies, type Unsolvable } from "../engine.js";
import type { Board } from "../package/types.js";
import { GOAL_NAMES, type Goal, written } from "../shared.js";

/** What every view works on. */
export interface Puzzle {
  board: Board;
  goal: Goal;
  /** Unless the goal is a board of the user's own. */
  goalName: string | null;
  cost: string;
  unsolvable: Unsolvable | null;
}

export interface Texts {
  board: string;
  record: string;
  size: string;
  goal: string;
  cost: string;
  /** Whether a goal or cost that the board's text states outranks those above. */
  followsText: boolean;
}

export interface Reading extends Partial<Replies["read"]> {
  puzzle?: Puzzle;
  /** The goal and the cost that the text states. */
  stated: { goal?: string; cost?: string };
  note?: string | null;
  fault?: { field: "board" | "goal" | "cost"; message: string };
}

export function readPuzzle(texts: Texts): Reading {
  const reading: Reading = { stated: {} };
  let field: "board" | "goal" | "cost" = "board";
  try {
    const { records, count } = ask("read", { board: texts.board, size: texts.size, goal: texts.goal });
    Object.assign(reading, { records, count });
    const record = records[Number(texts.record)] ?? (records[0] as (typeof records)[number]);
    if ("fault" in record) {
      throw new Error(
        texts.board.trim().includes("\n") ? `line ${record.line}: ${record.fault}` : record.fault,
      );
    }
    if (texts.followsText) {
      reading.stated = {
        ...(record.goal && { goal: record.goal }),
        ...(record.cost && { cost: record.cost }),
      };
    }
    const [{ board, note }, { goal: goalText, cost }] = [record, { ...texts, ...reading.stated }];
    const request = { board: written(board), size: `${board.length}x${board[0]?.length}`, goal: goalText };
    field = "goal";
    const goal = ask("goal", request);
    ask("explain", request);
    field = "cost";
    const unsolvable = ask("explain", { ...request, cost });
    const goalName = GOAL_NAMES.includes(goalText) ? goalText : null;
    return { ...reading, note, puzzle: { board, goal, goalName, cost, unsolvable } };
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return { ...reading, fault: { field, message: (error as Error).message } };
  }
}
