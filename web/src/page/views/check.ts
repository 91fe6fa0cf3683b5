// Check an answer: its verdict, and its first mistake on the board.

import type { Grade, Verdict } from "../../package/types.js";
import type { Puzzle } from "../../worker/puzzle.js";
import { announce, byId, fill, link, make, onSubmit, reveal, setHidden, whenChanged } from "../dom.js";
import { bind, showButton, showOutcome } from "../fields.js";
import { Job } from "../job.js";
import { onceRead, requestFor } from "../reading.js";
import { Route } from "../route.js";
import * as stage from "../stage.js";
import { NEW_GAME, state, update } from "../state.js";
import { isUsual, type Slide, slidesOf, spokenSlides, writtenMoves } from "../tiles.js";
import { capitalised, sentence } from "../words.js";
import type { View } from "./view.js";

/** In seconds. After that, a solution is called one without knowing if it is a shortest. */
const TIMEOUT = 20;
const TONES: Partial<Record<Verdict, string>> = { correct: "good", solved: "good", longer: "fair" };
const MOST_CHARACTERS_QUOTED = 200;

const route = new Route(byId("answer-player"), (position, isByHand) => {
  if (isByHand) stage.sayWithDistance(`Move ${position}.`);
  update({ trial: { ...state.trial, position } });
});

/** The moves of the last grade, as the route has them. */
let gradedMoves: string | undefined;

const grader: Job<"grade"> = new Job("grade", {
  onResult({ moves, firstMistake }) {
    // The puzzle may have changed in another view.
    if (!state.puzzle || !grader.about(question(state.puzzle))) return;
    const { board } = state.puzzle;
    const slides = slidesOf(board, moves, state.notation);
    gradedMoves = writtenMoves(board, slides);
    update({
      trial: { ...NEW_GAME, moves: gradedMoves, position: firstMistake ? firstMistake - 1 : slides.length },
    });
  },
});

const question = (puzzle: Puzzle) => {
  const { answer, notation } = state;
  return { ...requestFor(puzzle), answer, notation, timeout: TIMEOUT };
};

export const check: View = {
  draw(puzzle) {
    const outcome = grader.about(question(puzzle));
    const grade = outcome?.value;
    // An illegal move comes just after the route's last.
    const mistake = grade?.firstMistake && state.trial.moves === gradedMoves ? grade.firstMistake - 1 : -1;
    setHidden(byId("answer-player"), state.trial.moves === "");
    route.show(puzzle.board, state.trial, "mistake", [mistake, mistake + 1]);
    const isAtMistake = route.position === mistake;
    stage.show(puzzle, {
      board: route.board,
      onSlide: (slides) => slide(puzzle, slides),
      marksBest: isAtMistake,
      mistake: isAtMistake ? route.slides[mistake] : undefined,
    });
    showButton("grade", "Check", outcome);
    showOutcome("answer-message", outcome);
    drawGrade(grade, grade ? pointer(puzzle, grade, isAtMistake) : "");
    tell(grade);
  },
  leave: () => route.player.pause(),
};

bind("answer", "answer", (answer) => update({ answer, trial: NEW_GAME }));
bind("notation", "notation", (notation) =>
  update({ notation, ...(state.answer !== state.slidAnswer && { trial: NEW_GAME }) }),
);
onSubmit("check-form", () => onceRead((puzzle) => grader.press(question(puzzle))));

function slide({ board }: Puzzle, slides: Slide[]): void {
  const all = [...route.slides.slice(0, route.position), ...slides];
  const text = isUsual(board)
    ? `[${all.map(({ tile }) => tile).join(", ")}]`
    : all.map(({ tile, direction }) => `tile ${tile} ${direction}`).join(", ");
  const mayWrite = state.answer.trim() === "" || state.answer === state.slidAnswer;
  stage.sayWithDistance(`${spokenSlides(slides)}.`);
  update({
    trial: { ...NEW_GAME, moves: writtenMoves(board, all), position: all.length },
    ...(mayWrite && { answer: text, slidAnswer: text }),
  });
}

const drawGrade = whenChanged((grade: Grade | undefined, pointer: string) => {
  if (!grade) return void fill(byId("verdict"));
  const { verdict, text, extracted, otherNotation } = grade;
  const quoted = extracted
    ?.slice(0, MOST_CHARACTERS_QUOTED)
    .concat(extracted.length > MOST_CHARACTERS_QUOTED ? "…" : "");
  const finding = make(
    "div",
    { class: `finding ${TONES[verdict] ?? "bad"}` },
    make("h3", {}, capitalised(verdict.replace("_", " "))),
    make("p", {}, `${sentence(text.slice(`${verdict}: `.length))} ${pointer}`),
    quoted &&
      extracted !== state.answer.trim() &&
      make("p", { class: "aside" }, "Read as ", make("code", {}, quoted)),
    otherNotation && offer(otherNotation),
  );
  fill(byId("verdict"), finding);
});

const tell = whenChanged((grade: Grade | undefined) => {
  const [name, facts] = byId("verdict").querySelectorAll("h3, p");
  if (!grade) return;
  announce(`${name?.textContent}. ${facts?.textContent}`);
  reveal(byId("verdict"));
});

/** What to look at on the board, or what to do next. */
function pointer(puzzle: Puzzle, { verdict, firstMistake }: Grade, isAtMistake: boolean): string {
  if (verdict === "unreadable") return "Try letters such as RDLU, words, or the tiles that slide.";
  if (verdict === "solved") return "The search for a shorter solution ran out of time.";
  if (!isAtMistake) return "";
  const slide = route.slides[route.position];
  const wrong = slide ? `slides ${spokenSlides([slide])}, in red` : "cannot be made";
  const better = slide && !puzzle.unsolvable ? " A better move is in orange." : "";
  return `The board stops before move ${firstMistake}, which ${wrong}.${better}`;
}

function offer(notation: string): HTMLElement {
  const button = link(`Read them as the ${notation}'s`, () => {
    byId("grade").focus();
    update({ notation });
    onceRead((puzzle) => grader.start(question(puzzle)));
  });
  return make("p", {}, `These moves solve the board if the directions are the ${notation}'s. `, button);
}
