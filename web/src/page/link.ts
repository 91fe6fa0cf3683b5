// A link holds an exercise: the puzzle, the moves, the search and its step. It never holds code or an answer.

import { COST_NAMES, GOAL_NAMES } from "../shared.js";
import { type State, USUAL_EXERCISE, USUAL_SEARCH, VIEWS } from "./state.js";
import { written } from "./tiles.js";

const SETTINGS = Object.keys(USUAL_SEARCH) as (keyof typeof USUAL_SEARCH)[];

export const goalFields = (goal: string) =>
  GOAL_NAMES.includes(goal) ? { goal } : { goal: "", goalText: goal };
export const costFields = (cost: string) =>
  COST_NAMES.includes(cost) ? { cost } : { cost: "", costText: cost };

export function readLink(hash: string) {
  const fields = new URLSearchParams(hash.slice(1));
  const count = (name: string, usual: number) => Number(fields.get(name)?.match(/^\d{1,9}$/) ?? usual);
  const moves = fields.get("moves") ?? "";
  return {
    ...USUAL_EXERCISE,
    ...Object.fromEntries(SETTINGS.map((name) => [name, fields.get(name) ?? USUAL_SEARCH[name]])),
    ...goalFields(fields.get("goal") ?? USUAL_EXERCISE.goal),
    ...costFields(fields.get("cost") ?? USUAL_EXERCISE.cost),
    boardText: fields.get("board") ?? USUAL_EXERCISE.boardText,
    game: { moves, position: count("position", moves.length), isYours: [] },
    step: count("step", 1),
    lesson: fields.get("lesson") ?? "",
    view: VIEWS.find((view) => view === fields.get("view")) ?? "play",
  } satisfies Partial<State>;
}

/** Fields that have their usual value are left out. */
export function linkTo(state: State): string {
  const { puzzle, game, step } = state;
  const listed = (text: string) => text.replaceAll(" ", ",");
  const isAtEnd = game.position >= (game.moves.match(/[UDLR]/gi) ?? []).length;
  const fields = [
    ["board", puzzle ? listed(written(puzzle.board)) : state.boardText],
    ["goal", puzzle ? listed(puzzle.goalName ?? written(puzzle.goal)) : state.goal || state.goalText],
    ["view", state.view],
    ["cost", puzzle?.cost ?? (state.cost || state.costText), USUAL_EXERCISE.cost],
    ["moves", listed(game.moves), ""],
    ["position", isAtEnd ? "" : String(game.position), ""],
    ...SETTINGS.map((name) => [name, state[name], USUAL_SEARCH[name]]),
    ["step", String(step), "1"],
    ["lesson", state.lesson, ""],
  ].filter(([, value, usual]) => value !== usual);
  // A board is easier to read with its commas and slashes as they are.
  return `#${new URLSearchParams(fields.map((field) => field.slice(0, 2)))}`.replace(
    /%2[CF]/g,
    decodeURIComponent,
  );
}
