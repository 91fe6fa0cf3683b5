// Choosing the puzzle: typing a board, scrambling one, and the size, goal and cost.

import type { BoardRecord } from "../engine.js";
import type { Reading } from "../worker/puzzle.js";
import { announce, byId, fill, make, onClick, onSubmit, setHidden, setText, whenChanged } from "./dom.js";
import { bind, showButton, showMessage, showOutcome } from "./fields.js";
import { isRunning, Job } from "./job.js";
import { choosingGoal, read, setBoard, typed, typedRules } from "./reading.js";
import { state, undo, update } from "./state.js";
import { spoken, written } from "./tiles.js";
import { counted, sentence, spokenGoal } from "./words.js";

const SIZES = "2x2 2x3 2x4 3x3 3x4 4x4 5x5 6x6 7x7 8x8 10x10 12x12 16x16".split(" ");

const scrambler = new Job("scramble", {
  onResult(board) {
    setBoard(board);
    announce(`Scrambled: ${spoken(board)}`);
  },
});

/** Typing a board drops a scramble that is under way. */
const wanted = () => ({
  size: state.size,
  distance: state.distance,
  ...typedRules(),
  board: state.boardText,
});
const seed = () => ({ seed: Math.floor(Math.random() * 2 ** 53) });
const reading = () => read()?.value;

bind("board-text", "boardText", (boardText, event) =>
  typed({ boardText, isBoardTyped: true, followsText: true, record: "0" }, event),
);
bind("which", "record", (record) => update({ record, followsText: true }));
bind("goal", "goal", (goal) => {
  const goalText = state.goalText || (state.puzzle ? written(state.puzzle.goal) : "");
  update({ goal, goalText, followsText: false });
});
bind("goal-text", "goalText", (goalText, event) => typed({ goalText, followsText: false }, event));
bind("cost", "cost", (cost) => update({ cost, costText: state.costText || "U=3,L=2", followsText: false }));
bind("cost-text", "costText", (costText, event) => typed({ costText, followsText: false }, event));
bind("scramble-distance", "distance");
bind("size", "size", (size) => {
  // A size may be all that the typed board lacks.
  const mayMend = state.isBoardTyped && reading()?.fault?.field === "board";
  update({ size });
  if (!mayMend) scrambler.start(wanted(), seed());
});
onSubmit("scramble-form", () => scrambler.press(wanted(), seed()));
onClick("use-pair", () => {
  const [first, second] = (reading()?.records ?? []) as BoardRecord[];
  if (first && second) setBoard(first.board, choosingGoal(written(second.board)));
});
onClick("use-twin", () => state.puzzle?.unsolvable && setBoard(state.puzzle.unsolvable.twin));
onClick("use-likely-goal", () => update(choosingGoal(state.puzzle?.unsolvable?.likelyGoal ?? "")));
onClick("undo", undo);

export function draw(): void {
  const [outcome, scrambling] = [read(), scrambler.about(wanted())];
  drawSizes(SIZES.includes(state.size) ? "" : state.size);
  // While a text is read again, its list of boards must not vanish from under the user.
  if (outcome && !isRunning(outcome)) drawRecords(outcome.value);
  drawMessages(outcome?.value, outcome?.fault, isRunning(scrambling));
  showButton("scramble", "Scramble", scrambling);
  showOutcome("scramble-message", scrambling);
  byId("own-goal").hidden = state.goal !== "";
  byId("own-cost").hidden = state.cost !== "";
  setText("setup-summary", state.puzzle ? written(state.puzzle.board) : "");
  setHidden(byId("replaced"), !state.undo);
  setText("replaced-noun", state.undo?.noun ?? "");
  drawUnsolvable(state.puzzle?.unsolvable ?? null);
}

const drawSizes = whenChanged((other: string) => {
  const sizes = [...SIZES, other].filter(Boolean);
  fill(byId("size"), ...sizes.map((value) => make("option", { value }, value.replace("x", " × "))));
});

const drawRecords = whenChanged(({ records = [] }: Partial<Reading> = {}) => {
  const option = (record: (typeof records)[number], index: number) => {
    const board = "board" in record ? written(record.board).slice(0, 60) : "no board";
    return make("option", { value: String(index) }, `Line ${record.line}: ${board}`);
  };
  fill(byId("which"), ...records.map(option));
  setHidden(byId("several"), records.length < 2, byId("board-text"));
  byId("use-pair").hidden =
    records.length !== 2 || records.some((record) => "fault" in record || record.goal);
});

const drawMessages = whenChanged(
  (reading: Reading | undefined, failure: string | undefined, isScrambling: boolean) => {
    const { records = [], count = 0, note } = reading ?? {};
    const fault = failure ? { field: "board", message: failure } : !isScrambling && reading?.fault;
    const left = count > records.length ? `, and the first ${records.length} are listed` : "";
    const remark = [count > 1 && `The text has ${counted(count, "board")}${left}.`, note && sentence(note)];
    const meanwhile = state.puzzle ? " Until it is mended, the last puzzle stays." : "";
    for (const name of ["board", "goal", "cost"]) {
      if (fault && fault.field === name)
        showMessage(`${name}-message`, sentence(fault.message) + meanwhile, "fault");
      else showMessage(`${name}-message`, name === "board" ? remark.filter(Boolean).join(" ") : "");
    }
    if (fault) byId<HTMLDetailsElement>("setup").open = true;
  },
);

const drawUnsolvable = whenChanged((unsolvable: NonNullable<typeof state.puzzle>["unsolvable"]) => {
  setHidden(byId("unsolvable"), !unsolvable);
  if (!unsolvable) return;
  const { reason, likelyGoal } = unsolvable;
  setText("unsolvable-reason", sentence(reason));
  announce(`This board cannot reach the goal. ${sentence(reason)}`);
  byId("use-likely-goal").hidden = !likelyGoal;
  setText("use-likely-goal", `Use the goal ${spokenGoal(likelyGoal ?? "")}`);
});
