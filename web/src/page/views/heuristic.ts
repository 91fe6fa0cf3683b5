// Try a heuristic: the user's function against every true distance, beside the built-in ones.

import type { Evaluation } from "../../engine.js";
import { CALLING } from "../../shared.js";
import type { Jobs } from "../../worker/main.js";
import type { Puzzle } from "../../worker/puzzle.js";
import type { Form } from "../../worker/values.js";
import { picture } from "../board.js";
import {
  announce,
  byId,
  drawing,
  fill,
  link,
  make,
  onClick,
  onSubmit,
  reveal,
  table,
  whenChanged,
} from "../dom.js";
import { drawEditor } from "../editor.js";
import { bind, showButton, showOutcome } from "../fields.js";
import { isRunning, Job } from "../job.js";
import { choosingGoal, onceRead, setBoard } from "../reading.js";
import { EXAMPLE_CODE, NEW_GAME, replaceCode, state, update } from "../state.js";
import { isUsual, sizeOf, written } from "../tiles.js";
import { spokenGoal } from "../words.js";
import { showGame } from "./play.js";
import type { View } from "./view.js";

type Measured = ReturnType<Jobs["evaluate"]>;

const SECONDS_FOR_ONE_CALL = 10;
const FORMS: Record<Form, string> = {
  list: "a list of nine tiles",
  rows: "three rows",
  text: "nine digits of text",
};

let watchdog: number | undefined;

const measurer = new Job("evaluate", {
  isDisposable: true,
  /** While the user's code runs, a long silence means that one call does not end. */
  onProgress(progress) {
    clearTimeout(watchdog);
    if (!("task" in progress && progress.task === CALLING && progress.done < progress.total)) return;
    const fault = `your code ran for ${SECONDS_FOR_ONE_CALL} seconds without returning, so it was stopped. A loop may never end`;
    watchdog = setTimeout(() => measurer.stop(fault), SECONDS_FOR_ONE_CALL * 1000);
  },
});

/** The boards are those of the 8-puzzle, so rules that do not fit them give way to the usual ones. */
function question({ goal, goalName, cost }: Puzzle) {
  const fits = sizeOf(goal) === "3x3" && isUsual(goal);
  return {
    code: state.code,
    form: (state.form || undefined) as Form | undefined,
    goal: goalName ?? (fits ? written(goal) : "blank-last"),
    cost: fits ? cost : "move",
  };
}

export const heuristic: View = {
  draw(puzzle) {
    const outcome = measurer.about(question(puzzle));
    if (!isRunning(outcome)) clearTimeout(watchdog);
    showGame(puzzle, false);
    drawEditor(Number(outcome?.fault?.match(/ at line (\d+)/)?.[1]));
    showButton("measure", "Measure", outcome);
    showOutcome("code-message", outcome);
    drawEvaluation(outcome?.value);
    byId("use-example").hidden = state.code === EXAMPLE_CODE;
  },
  leave() {},
};

bind("form", "form");
onSubmit("heuristic-form", () => onceRead((puzzle) => measurer.press(question(puzzle))));
onClick("use-example", () => {
  byId("code").focus();
  replaceCode(EXAMPLE_CODE);
});

const aside = (text: string) => make("p", { class: "aside" }, text);

function findingOf({
  evaluation,
  name,
  others,
  form,
  widths,
  ownGoal,
  misfit,
  goal,
  cost,
}: Measured): HTMLElement {
  const [tone, title] = !evaluation.isAdmissible
    ? ["bad", "Not admissible"]
    : evaluation.counterexamples.length > 0
      ? ["fair", "Admissible, but not consistent"]
      : ["good", "Admissible and consistent"];
  const scope = `${name ? `The function ${name}` : "It"} got each board as ${FORMS[form]}, with the goal ${spokenGoal(goal)}${cost === "move" ? "" : ` and the cost ${cost}`}.`;
  const width = widths.length > 0 ? ` For ${widths.join(" and ")} it got the width, 3.` : "";
  const choice =
    others.length > 0 ? ` To measure ${others.join(" or ")}, put that name on the last line.` : "";
  return make(
    "div",
    { class: `finding ${tone}` },
    make("h3", {}, title),
    make("p", {}, `Your heuristic ${evaluation.verdict}`),
    misfit ? make("p", {}, misfit) : ownGoal && offer(ownGoal),
    aside(scope + width + choice),
  );
}

function offer(goal: string): HTMLElement {
  const button = link("Measure it for that goal", () => {
    byId("measure").focus();
    update(choosingGoal(goal));
    onceRead((puzzle) => measurer.start(question(puzzle)));
  });
  return make(
    "p",
    {},
    `It gives 0 for the goal ${spokenGoal(goal)}, so it may be written for that. `,
    button,
  );
}

const drawEvaluation = whenChanged((measured: Measured | undefined) => {
  if (!measured) return void fill(byId("evaluation"));
  const { evaluation, goal } = measured;
  const { counterexamples, rows, key, dominance, costChart, costRows, searched } = evaluation;
  const finding = findingOf(measured);
  fill(
    byId("evaluation"),
    finding,
    ...counterexamples.map((example) => counterexample(example, goal)),
    make("h3", {}, "Beside the built-in heuristics"),
    table("Heuristics compared", rows),
    aside(
      [key, ...dominance.filter((line) => line.startsWith("yours "))]
        .join(" ")
        .replace("yours dom", "Yours dom"),
    ),
    make("h3", {}, "Estimate against distance"),
    aside("A perfect heuristic lies on the orange diagonal. Anything above it is an overestimate."),
    heatMaps(evaluation),
    make("h3", {}, "What it costs A*"),
    aside(`A* solved ${searched} with each heuristic. Lower is better.`),
    chart(
      costChart,
      "Nodes that A* expands at each distance, for each heuristic. The table below has nodes generated.",
    ),
    make(
      "details",
      { class: "minor" },
      make("summary", {}, "Nodes generated, and branching factor"),
      table("Nodes generated", costRows),
    ),
  );
  announce(`Your heuristic ${evaluation.verdict}`);
  reveal(finding.nextElementSibling?.matches(".counterexample") ? finding.nextElementSibling : finding);
});

function counterexample(
  { sentence, panels }: Evaluation["counterexamples"][number],
  goal: string,
): HTMLElement {
  const board = panels[0]?.board ?? [];
  const button = link("Put it on the board", () => {
    setBoard(board, { ...choosingGoal(goal), game: NEW_GAME });
    reveal(byId("stage"));
  });
  const figures = panels.map(({ caption, board, marked }) =>
    make("figure", {}, picture(board, marked), make("figcaption", {}, caption)),
  );
  return make(
    "div",
    { class: "counterexample" },
    ...figures,
    make("div", {}, make("p", {}, sentence.replace(written(board), "this board")), button),
  );
}

/** The user's, and one of the others to choose. */
function heatMaps({ heatMaps: [yours, ...others] }: Evaluation): HTMLElement {
  const mapOf = (name: string, svg = "") =>
    chart(svg, `How many boards have each distance and estimate, for ${name}`);
  const choice = make(
    "select",
    { "aria-label": "The heuristic to compare with" },
    ...others.map(({ name }) => make("option", {}, name)),
  );
  const other = make("div");
  const draw = () => fill(other, mapOf(choice.value, others[choice.selectedIndex]?.svg));
  choice.value = "manhattan";
  choice.addEventListener("change", draw);
  return make(
    "div",
    { class: "pair" },
    make("figure", {}, make("figcaption", {}, "yours"), mapOf("yours", yours?.svg)),
    make("figure", {}, make("figcaption", {}, choice), draw()),
  );
}

function chart(svg: string, label: string): HTMLElement {
  return make("div", { class: "chart", role: "img", "aria-label": label }, drawing(svg));
}
