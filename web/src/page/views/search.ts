// Watch a search: its settings, its steps and its end.

import type { SearchState } from "../../engine.js";
import type { Board } from "../../package/types.js";
import { USERS_OF } from "../../shared.js";
import type { Puzzle } from "../../worker/puzzle.js";
import {
  announce,
  byId,
  field,
  fill,
  make,
  onClick,
  onSubmit,
  setHidden,
  setText,
  whenChanged,
} from "../dom.js";
import { bind, showOutcome } from "../fields.js";
import { isRunning, Job } from "../job.js";
import { Player } from "../player.js";
import { onceRead, requestFor } from "../reading.js";
import * as stage from "../stage.js";
import { state, USUAL_SEARCH, update } from "../state.js";
import { type Slide, slid, slidesOf, spoken } from "../tiles.js";
import { counted, grouped } from "../words.js";
import { compare, drawComparison } from "./comparison.js";
import { nodeList, PAGE, PagedList } from "./lists.js";
import { drawTree } from "./tree.js";
import type { View } from "./view.js";

/** For each search. The slowest on any 3x3 board needs about a second. */
const TIMEOUT = 5;
const SETTINGS = Object.keys(USUAL_SEARCH) as (keyof typeof USUAL_SEARCH)[];
const MEANINGS: Record<string, string> = { g: "so far", h: "estimate", f: "priority", bound: "" };

const stepper = new Job("step");
const [open, closed, path] = [new PagedList("open"), new PagedList("closed"), new PagedList("solution")];
const player = new Player(byId("step-player"), "step", (step, isByHand) => {
  isAnnounced = isByHand;
  update({ step });
});

let isAnnounced = false;
/** It stays on show for the moment that the next step of the same search takes. */
let latest: { search: string; found: SearchState } | undefined;

const isUsed = (name: string) => USERS_OF[name]?.includes(state.algorithm) ?? true;

function searchOf(puzzle: Puzzle) {
  const settings = Object.fromEntries(SETTINGS.filter(isUsed).map((name) => [name, state[name]]));
  return { ...requestFor(puzzle), timeout: TIMEOUT, settings };
}

const question = (puzzle: Puzzle) => ({
  ...searchOf(puzzle),
  count: state.step,
  from: [open.from, closed.from] as [number, number],
  page: PAGE,
});

export const search: View = {
  draw(puzzle) {
    for (const name of SETTINGS) field(idOf(name)).disabled = !isUsed(name);
    const key = JSON.stringify(searchOf(puzzle));
    restart(key);
    turnToFirstPages(key, state.step);
    const outcome = stepper.follow(question(puzzle));
    if (outcome.value) latest = { search: key, found: outcome.value };
    const found = outcome.value ?? (isRunning(outcome) && latest?.search === key ? latest.found : undefined);

    showOutcome("search-message", outcome, found && summary(puzzle, found));
    const isLong = outcome.status === "long" && !found;
    setHidden(byId("stop-search"), !isLong && outcome.status !== "stopped", field("algorithm"));
    setText("stop-search", isLong ? "Stop" : "Run again");
    for (const id of ["steps", "search-stage"]) setHidden(byId(id), !found, field("algorithm"));
    if (found) player.show(state.step, 1, found.kept + 1);
    const slides = found ? solutionSlides(puzzle.board, found) : [];
    stage.show(puzzle, { board: found?.step?.board ?? slid(puzzle.board, slides) });
    if (found) {
      drawStep(found);
      drawPath(found, puzzle.board, path.from);
      drawTree(found, key);
    }
    field("compare").disabled = puzzle.unsolvable !== null;
    drawComparison(searchOf(puzzle));
  },
  leave: () => player.pause(),
};

const idOf = (name: string) => (name === "heuristic" ? "guide" : name);
for (const name of SETTINGS) bind(idOf(name), name, (value) => update({ [name]: value, step: 1 }));
onSubmit("search-form", () => {});
onClick("compare", () => onceRead((puzzle) => compare(searchOf(puzzle))));
onClick("stop-search", () => state.puzzle && stepper.press(question(state.puzzle)));

const restart = whenChanged((_search: string) => player.pause());
const turnToFirstPages = whenChanged((_search: string, _step: number) => {
  for (const list of [open, closed, path]) list.from = 0;
});

const solutionSlides = (start: Board, { step, solution }: SearchState): Slide[] =>
  step || !solution ? [] : slidesOf(start, solution.moves);

function summary({ cost }: Puzzle, { solution, ending, kept }: SearchState): string {
  const watched = `The first ${counted(kept, "step")} can be watched.`;
  if (!solution) return `${ending} ${ending.includes("stuck") ? "" : watched}`;
  if (solution.length === 0) return "The board is the goal, so there is nothing to expand.";
  const moves =
    counted(solution.length, "move") + (cost === "move" ? "" : ` costing ${grouped(solution.cost)}`);
  const found = `It expands ${counted(solution.expanded, "board")} to find ${moves}, ${solution.optimal ? "optimal" : "perhaps not optimal"}.`;
  return solution.expanded > kept ? `${found} ${watched}` : found;
}

const drawStep = whenChanged(({ count, step, solution, ending }: SearchState) => {
  const end = solution
    ? [
        ["moves", grouped(solution.length)],
        ["expanded", grouped(solution.expanded)],
      ]
    : [];
  const figure = ([name = "", value]: string[]) =>
    make(
      "div",
      {},
      make("dt", {}, make("var", {}, name), make("span", {}, ` ${MEANINGS[name] ?? ""}`)),
      make("dd", {}, value),
    );
  fill(byId("figures"), ...(step?.figures ?? end).map(figure));
  const way = step?.isBackward ? ", backward from the goal" : "";
  const isRounded = step?.successors.some(({ label }) => label.includes("≈"));
  fill(
    byId("step"),
    make("h3", {}, step ? `Step ${grouped(count)} expands the board on show${way}` : "The end"),
    step && make("p", { class: "aside" }, "Its successors, each with the blank's move:"),
    step ? nodeList("Successors", step.successors) : make("p", {}, ending),
    isRounded &&
      make("p", { class: "aside" }, "This search goes by whole numbers, so ≈ marks an h that is rounded."),
  );
  open.show(step?.open, "waiting, the next to leave first. One that is closed already will be skipped");
  closed.show(step?.closed, "expanded, the latest first");
  const figures = step?.figures.map((figure) => figure.join(" ")).join(", ");
  if (isAnnounced) announce(step ? `Step ${count} expands ${spoken(step.board)}. ${figures}.` : ending);
  isAnnounced = false;
});

const drawPath = whenChanged((found: SearchState, start: Board, from: number) => {
  const slides = solutionSlides(start, found);
  const node = (made: number) => ({
    board: slid(start, slides.slice(0, made)),
    move: null,
    label: made === 0 ? "start" : `${slides[made - 1]?.tile} ${slides[made - 1]?.direction}`,
    fate: null,
  });
  const nodes = Array.from({ length: Math.min(PAGE, slides.length + 1 - from) }, (_, index) =>
    node(from + index),
  );
  path.show(
    slides.length > 0 ? { total: slides.length + 1, nodes } : null,
    "boards, from the start to the goal",
  );
});
