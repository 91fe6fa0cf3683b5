// Play and solve: the player's own moves, and a solution that goes on from them.

import type { Puzzle } from "../../worker/puzzle.js";
import type { Knowledge, Plan } from "../distance.js";
import {
  announce,
  byId,
  fill,
  make,
  onClick,
  prefersStillness,
  setHidden,
  setText,
  whenChanged,
} from "../dom.js";
import { showMessage } from "../fields.js";
import { keyOf, onceRead, requestFor, setBoard } from "../reading.js";
import { Route } from "../route.js";
import * as stage from "../stage.js";
import { type Game, NEW_GAME, state, update } from "../state.js";
import { countMoves, hasSeveralBlanks, type Slide, slidesOf, spokenSlides, writtenMoves } from "../tiles.js";
import { counted, grouped } from "../words.js";
import type { View } from "./view.js";

const [solveButton, bestButton] = [byId<HTMLButtonElement>("solve"), byId<HTMLButtonElement>("show-best")];
const route = new Route(byId("route-player"), (position, isByHand) => {
  if (isByHand || position === route.slides.length)
    stage.sayWithDistance(isByHand ? `Move ${position}.` : "");
  update({ game: { ...state.game, position } });
});

/** The board and rules that Solve was pressed for, until their plan is known. */
let asked: string | undefined;
let startsPlaying = false;

const sceneKey = (puzzle: Puzzle) => JSON.stringify(requestFor(puzzle, route.board));
const solutionOf = (puzzle: Puzzle) =>
  state.game.solution?.key === keyOf(puzzle) ? state.game.solution : undefined;

export const play: View = {
  draw(puzzle) {
    const knowledge = showGame(puzzle, state.marksBest);
    const solution = solutionOf(puzzle);
    if (asked !== sceneKey(puzzle)) asked = undefined;
    solveButton.disabled = bestButton.disabled = puzzle.unsolvable !== null;
    solveButton.ariaBusy = String(asked !== undefined);
    bestButton.ariaPressed = String(state.marksBest);
    setText("route-title", title(puzzle));
    const letters = solution ? writtenMoves(puzzle.board, route.slides.slice(solution.from)) : "";
    drawLetters(letters, hasSeveralBlanks(puzzle.board));
    const isCut = countMoves(state.game.moves) > route.slides.length;
    const fault = `move ${route.slides.length + 1} of the link cannot be made, so the moves end before it`;
    showMessage("route-message", isCut ? fault : "", isCut ? "fault" : "note");
    if (startsPlaying) {
      startsPlaying = false;
      announce(title(puzzle));
      if (!prefersStillness()) route.player.play();
    } else if (asked && knowledge.isSettled) answer(puzzle, knowledge);
  },
  leave() {
    asked = undefined;
    route.player.pause();
  },
};

/** Puts the game on the board, where it can be played. */
export function showGame(puzzle: Puzzle, marksBest: boolean): Knowledge {
  const from = solutionOf(puzzle)?.from ?? Infinity;
  setHidden(byId("route"), state.game.moves === "");
  route.show(puzzle.board, state.game, "solution", [from, Infinity]);
  const onSlide = (slides: Slide[]) => slide(puzzle, slides);
  return stage.show(puzzle, { board: route.board, onSlide, marksBest, known: restOfSolution(puzzle) });
}

onClick("solve", () =>
  onceRead((puzzle) => {
    if (state.view !== "play") return;
    asked = sceneKey(puzzle);
    update();
  }),
);
onClick("show-best", () => {
  stage.sayWithDistance("");
  update({ marksBest: !state.marksBest });
});
onClick("start-again", () => {
  stage.sayWithDistance("Back at the start.");
  update({ game: NEW_GAME });
});
onClick("start-here", () => setBoard(route.board));

/** The game with these moves in place of those that are not yet made. */
function goingOn(puzzle: Puzzle, slides: Slide[], isYours: boolean): Game {
  const made = route.slides.slice(0, route.position);
  return {
    moves: writtenMoves(puzzle.board, [...made, ...slides]),
    position: made.length + (isYours ? slides.length : 0),
    isYours: [...made.map((_, index) => state.game.isYours[index] ?? false), ...slides.map(() => isYours)],
  };
}

function answer(puzzle: Puzzle, { found }: Knowledge): void {
  asked = undefined;
  const [old, from] = [solutionOf(puzzle), route.position];
  if (found?.distance === 0) announce("The board is solved already.");
  startsPlaying = Boolean(found?.plan);
  const isOnOptimal = old && from >= old.from && old.lowerBound >= old.cost;
  if (!found?.plan || isOnOptimal) {
    update();
    return;
  }
  const solution = { key: keyOf(puzzle), from, cost: found.distance, lowerBound: found.lowerBound };
  update({ game: { ...goingOn(puzzle, slidesOf(route.board, found.plan), false), solution } });
}

/** Moves that follow the route keep it. Any others take the place of its rest. */
function slide(puzzle: Puzzle, slides: Slide[]): void {
  const { position } = route;
  const isNext = ({ from, to }: Slide, index: number) =>
    route.slides[position + index]?.from === from && route.slides[position + index]?.to === to;
  route.player.pause();
  stage.sayWithDistance(`${spokenSlides(slides)}.`);
  const onward = { ...state.game, position: position + slides.length };
  update({ game: slides.every(isNext) ? onward : goingOn(puzzle, slides, true) });
}

function restOfSolution(puzzle: Puzzle): Plan | undefined {
  const solution = solutionOf(puzzle);
  if (!solution || route.position < solution.from || puzzle.cost !== "move") return undefined;
  const rest = route.slides.slice(route.position);
  const lowerBound = Math.max(0, rest.length - (solution.cost - solution.lowerBound));
  return { plan: writtenMoves(puzzle.board, rest), distance: rest.length, lowerBound };
}

const drawLetters = whenChanged((letters: string, namesTiles: boolean) => {
  const lead = namesTiles ? "The tiles go " : "The blank goes ";
  fill(byId("route-letters"), letters && lead, letters && make("code", {}, letters));
});

function title(puzzle: Puzzle): string {
  const solution = solutionOf(puzzle);
  const played = solution?.from ?? route.slides.length;
  const yours = state.game.isYours.slice(0, played).filter(Boolean).length;
  if (!solution) {
    if (yours === played) return `Your ${played === 1 ? "first move" : counted(played, "move")}`;
    return counted(played, "move") + (yours > 0 ? `, ${grouped(yours)} of them yours` : "");
  }
  const { cost, lowerBound } = solution;
  const price = puzzle.cost === "move" ? "" : ` costing ${grouped(cost)}`;
  const moves = counted(route.slides.length - played, "move") + price;
  const found =
    lowerBound >= cost
      ? `An optimal solution: ${moves}`
      : `A solution of ${moves}, at most ${grouped(cost - lowerBound)} more than optimal`;
  const before = yours === played ? `your ${grouped(played)}` : counted(played, "earlier move");
  return played === 0 ? found : `${found}, after ${before}`;
}
