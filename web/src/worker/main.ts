// A worker: does one job at a time, and reports its progress.

import type { Recording } from "../../generated/binding.js";
import {
  ask,
  call,
  type Evaluation,
  type Progress,
  type Replies,
  type Request,
  type SearchState,
  toJson,
} from "../engine.js";
import { CALLING, GOAL_NAMES } from "../shared.js";
import { misfitOf } from "./names.js";
import { readPuzzle } from "./puzzle.js";
import { type SearchRequest, wholeNumber, withSettings } from "./settings.js";
import { boardAt, CELLS, type Form, subjectOf, zeroOf } from "./values.js";

export type Jobs = typeof jobs;
/** How the work stands, or the part of its result that it has so far. */
export type News = Progress | { partial: unknown };
export type Message = { progress: News } | { result: unknown } | { failure: string; isFatal: boolean };

const MS_BETWEEN_REPORTS = 100;
let lastReport = 0;
let recorded: { json: string; recording: Recording } | undefined;

const send = (message: Message) => postMessage(message);

function report(progress: News): void {
  const isEdge = "partial" in progress || ("task" in progress && [0, progress.total].includes(progress.done));
  if (!isEdge && performance.now() - lastReport < MS_BETWEEN_REPORTS) return;
  lastReport = performance.now();
  send({ progress });
}

function nameOfGoal(tiles: Uint8Array): string {
  const text = tiles.join("");
  return GOAL_NAMES.find((goal) => ask("goal", { goal }).flat().join("") === text) ?? text;
}

const asking =
  <Name extends keyof Replies>(name: Name) =>
  (request: Request) =>
    ask(name, request);

const jobs = {
  puzzle: readPuzzle,
  solve: asking("solve"),
  hint: asking("hint"),
  scramble: ({ distance, ...request }: Omit<Request, "distance"> & { distance: string }) =>
    ask("scramble", { ...request, distance: wholeNumber(distance, "the distance") }),
  grade: asking("grade"),
  compare: (request: SearchRequest) => ask("compare", withSettings(request)),

  /** The search runs once, and is kept for its other steps. */
  step({
    count,
    from,
    page,
    ...request
  }: SearchRequest & { count: number; from: [number, number]; page: number }): SearchState {
    const json = toJson(withSettings(request));
    if (recorded?.json !== json) {
      const recording = call((module) => new module.Recording(json));
      recorded?.recording.free();
      recorded = { json, recording };
    }
    const { recording } = recorded;
    return JSON.parse(call(() => recording.at(count, ...from, page)));
  },

  evaluate({ code, form, goal, cost }: { code: string; form: Form | undefined; goal: string; cost: string }) {
    const json = toJson({ goal, cost, size: "3x3" });
    const boards = call((module) => module.boards(json));
    const total = boards.length / CELLS;
    const tell = (done: number) => report({ task: CALLING, done, total });
    tell(0);
    const subject = subjectOf(code, boards, form, () => tell(0));
    const { valueFor, ...names } = subject;
    const values = new Float64Array(total).map((_, place) => {
      tell(place);
      return valueFor(boardAt(boards, place));
    });
    const zero = values[0] === 0 ? undefined : zeroOf(subject, boards, () => tell(total - 1));
    tell(total);
    const evaluation: Evaluation = JSON.parse(call((module) => module.evaluate(json, "yours", values)));
    const misfit = values.every((value) => value === values[0])
      ? `It gave ${values[0]} for every board, so it may not be reading them.`
      : !evaluation.isAdmissible && misfitOf(code);
    return { evaluation, ...names, goal, cost, ownGoal: zero && nameOfGoal(zero), misfit };
  },
};

call((module) => module.listen((json: string) => report(JSON.parse(json))));

addEventListener("message", ({ data }: MessageEvent<{ job: keyof Jobs; request: never }>) => {
  try {
    send({ result: jobs[data.job](data.request) });
  } catch (error) {
    // After a trap, such as running out of memory, the module's state cannot be trusted.
    const isFatal = error instanceof WebAssembly.RuntimeError;
    const failure = isFatal
      ? `the work broke off, perhaps for lack of memory (${error.message})`
      : (error as Error).message;
    send({ failure, isFatal });
  }
});
