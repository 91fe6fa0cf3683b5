// Keeps the state's puzzle in step with its texts.

import type { Board } from "../package/types.js";
import type { Puzzle, Reading } from "../worker/puzzle.js";
import { isRunning, Job, type Outcome } from "./job.js";
import { costFields, goalFields } from "./link.js";
import { NEW_GAME, replaceBoard, type State, state, update } from "./state.js";
import { sizeOf, written } from "./tiles.js";

/** Text is read after a pause, since half a board is a fault or another board. */
const MS_OF_PAUSE_IN_TYPING = 450;

const reader = new Job("puzzle", { onResult: accept });
let pause: number | undefined;
let waiting: (() => void)[] = [];

export const rulesOf = ({ goal, cost }: Puzzle) => ({ goal: written(goal), cost });
export const requestFor = (puzzle: Puzzle, board = puzzle.board) => ({
  board: written(board),
  ...rulesOf(puzzle),
});
export const keyOf = (puzzle: Puzzle) => JSON.stringify(requestFor(puzzle));
export const typedRules = () => ({ goal: state.goal || state.goalText, cost: state.cost || state.costText });

/** Moves belong to their board, and a step to its whole puzzle. A link's are for the first puzzle that is read. */
function accept({ puzzle, stated, count }: Reading): void {
  const change: Partial<State> = {
    ...(stated.goal && goalFields(stated.goal)),
    ...(stated.cost && costFields(stated.cost)),
  };
  const old = state.puzzle;
  if (puzzle && JSON.stringify(puzzle) !== JSON.stringify(old)) {
    change.puzzle = puzzle;
    if (old && keyOf(old) !== keyOf(puzzle)) change.step = 1;
    if (!old || written(old.board) !== written(puzzle.board)) {
      const answer = state.answer === state.slidAnswer ? "" : state.answer;
      Object.assign(
        change,
        { size: sizeOf(puzzle.board), trial: NEW_GAME, answer },
        old && { game: NEW_GAME, lesson: "" },
      );
    }
    if (count === 1 && !state.isBoardTyped) change.boardText = written(puzzle.board);
  }
  update(change);
}

/** How the texts read. While they are being typed there is no outcome. */
export function read(): Outcome<Reading> | undefined {
  const { boardText: board, record, size, followsText, visit } = state;
  // A link may bring the very texts that were last read, and no puzzle.
  const texts = { board, record, size, followsText, visit, ...typedRules() };
  const outcome = pause === undefined ? reader.follow(texts) : reader.about(texts);
  if (outcome && !isRunning(outcome)) {
    for (const resume of waiting) resume();
    waiting = [];
  }
  return outcome;
}

export function typed(change: Partial<State>, event: Event): void {
  clearTimeout(pause);
  const isPasted = (event as InputEvent).inputType === "insertFromPaste";
  pause = isPasted ? undefined : setTimeout(endPause, MS_OF_PAUSE_IN_TYPING);
  update(change);
}

function endPause(): void {
  clearTimeout(pause);
  pause = undefined;
  update();
}

/** Acts once all that has been typed is read, so that a quick click does not get the old board. */
export async function onceRead(action: (puzzle: Puzzle) => void): Promise<void> {
  await allRead();
  if (state.puzzle) action(state.puzzle);
}

export function allRead(): Promise<void> {
  return new Promise((resume) => {
    waiting.push(resume);
    endPause();
  });
}

export function setBoard(board: Board, more: Partial<State> = {}): void {
  replaceBoard({ boardText: written(board), ...more });
}

export const choosingGoal = (goal: string) => ({ ...goalFields(goal), followsText: false });
