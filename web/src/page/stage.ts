// The board on show, and its distance.

import type { Board } from "../package/types.js";
import type { Puzzle } from "../worker/puzzle.js";
import { BoardView, picture } from "./board.js";
import { type Knowledge, knowledgeOf, type Plan, stopProof } from "./distance.js";
import { announce, byId, fill, make, onClick, setHidden, setText, whenChanged } from "./dom.js";
import { keyOf } from "./reading.js";
import { state, update } from "./state.js";
import { columns, countMoves, type Slide, slidesOf, spokenSlides } from "./tiles.js";
import { counted, grouped, progressText, sentence, spokenGoal } from "./words.js";

const LONGEST_GOAL_DRAWN = 6;

export interface Scene {
  board: Board;
  /** Without it, the board cannot be played. */
  onSlide?: (slides: Slide[]) => void;
  marksBest?: boolean;
  mistake?: Slide | undefined;
  /** What the view already knows of this board. */
  known?: Plan | undefined;
}

type Readout = [figure: string, words: string, remark: string];

const view = new BoardView(byId("board"));
/** What to say aloud in front of the distance, once that is known. */
let news: string | undefined;

onClick("stop-proof", () => {
  const key = state.puzzle ? keyOf(state.puzzle) : "";
  const isStopped = state.stoppedProof === key;
  if (!isStopped) stopProof();
  update({ stoppedProof: isStopped ? "" : key });
});

export function sayWithDistance(text: string): void {
  news = text;
}

export function showNothing(isReading: boolean): void {
  view.clear();
  drawGoal(null);
  drawReadout(isReading ? undefined : ["No board", "", "Mend the text, or scramble"]);
  byId("stop-proof").hidden = true;
}

export function show(
  puzzle: Puzzle,
  { board, onSlide, marksBest = false, mistake, known }: Scene,
): Knowledge {
  const knowledge: Knowledge = puzzle.unsolvable
    ? { found: undefined, isSettled: true }
    : knowledgeOf(puzzle, board, marksBest, known);
  const best = marksBest ? bestSlides(board, knowledge) : [];
  view.show(board, puzzle.goal, { best, mistake }, onSlide);
  drawGoal(puzzle);

  const [texts, status] = [readout(puzzle, knowledge), knowledge.proof?.status];
  drawReadout(texts);
  setHidden(byId("stop-proof"), status !== "long" && status !== "stopped");
  setText("stop-proof", status === "stopped" ? "Search on" : "Stop");
  if (texts && news !== undefined && knowledge.isSettled) {
    const advice = best.map((slide) => spokenSlides([slide])).join(" or ");
    announce(`${news} ${texts[0]} ${texts[1]}${advice && `. Best: ${advice}`}`.trim());
    news = undefined;
  }
  return knowledge;
}

function bestSlides(board: Board, { found }: Knowledge): Slide[] {
  const optimal = found?.moves?.filter(({ optimal }) => optimal).flatMap(({ move }) => slidesOf(board, move));
  return optimal?.length ? optimal : slidesOf(board, found?.plan ?? "").slice(0, 1);
}

const drawGoal = whenChanged((puzzle: Puzzle | null) => {
  if (!puzzle) return void fill(byId("goal-picture"));
  const { goal, goalName } = puzzle;
  const isLegible = Math.max(goal.length, columns(goal)) <= LONGEST_GOAL_DRAWN;
  const caption = isLegible ? "goal" : `goal: ${spokenGoal(goalName ?? "your own")}`;
  fill(byId("goal-picture"), isLegible && picture(goal), make("span", {}, caption));
});

/** With no texts, the old ones stay for a moment, which is calmer than none, and are then hidden. */
function drawReadout(texts: Readout | undefined): void {
  byId("readout").ariaBusy = String(!texts);
  if (!texts) return;
  for (const [index, id] of ["distance-number", "distance-words", "distance-remark"].entries()) {
    setText(id, texts[index] ?? "");
  }
  byId("distance").className = /^\d+$/.test(texts[0]) ? "" : "long";
}

function readout(puzzle: Puzzle, { found, isSettled, proof, fault }: Knowledge): Readout | undefined {
  if (puzzle.unsolvable) return ["Unsolvable", "", "No moves lead to the goal"];
  if (!found) return fault ? ["Unknown", "", sentence(fault)] : undefined;
  const { lowerBound: least, distance: most } = found;
  if (most === 0) return ["Solved", "", "The board is at its goal"];
  const countsMoves = puzzle.cost === "move";
  const words = countsMoves ? `${most === 1 ? "move" : "moves"} to go` : "to pay";
  const news = fault ? sentence(fault) : proof?.progress && progressText(proof.progress);
  if (least < most) {
    const remark = isSettled
      ? `The best solution found ${countsMoves ? "has" : "costs"} ${grouped(most)}`
      : "Looking for the shortest solution";
    return [
      `${grouped(countsMoves ? Math.max(least, 1) : least)} to ${grouped(most)}`,
      words,
      news || remark,
    ];
  }
  const length =
    countsMoves || found.plan === undefined ? "" : `; one has ${counted(countMoves(found.plan), "move")}`;
  const remark = found.exact
    ? counted(found.solutions ?? 0, "optimal solution") + length
    : `No solution is ${countsMoves ? "shorter" : "cheaper"}`;
  return [grouped(most), words, news || remark];
}
