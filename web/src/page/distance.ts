// What is known of a board's distance: a quick answer first, and then a proof.

import type { Board, Hint } from "../package/types.js";
import type { Puzzle } from "../worker/puzzle.js";
import { isRunning, Job, type Outcome } from "./job.js";
import { keyOf, requestFor, rulesOf } from "./reading.js";
import { state } from "./state.js";
import { isUsual, slid, slidesOf, written } from "./tiles.js";

/** Past this size a proof can take hours, so the quick answer stands. */
const MOST_CELLS_PROVED = 16;

/** A solution in the blank's letters, what it costs, and how little one can. */
export type Plan = Pick<Hint, "plan" | "distance" | "lowerBound">;

export interface Knowledge {
  /** A hint has every field, and a plain solution only some. Bounds may be known before any plan. */
  found: (Omit<Plan, "plan"> & Partial<Hint>) | undefined;
  isSettled: boolean;
  /** Set if a proof is wanted. */
  proof?: Outcome;
  fault?: string | undefined;
}

const [estimator, prover, lister] = [new Job("hint"), new Job("solve"), new Job("hint")];
/** The last board that had a plan. It says much about the next. */
let latest: { rules: string; board: Board; found: Plan & Partial<Hint> } | undefined;

estimator.runner.prepare();

export function stopProof(): void {
  for (const job of [prover, lister]) job.cancel();
}

/** With the usual rules a move changes the distance by 1, and the last hint knew each neighbour's. */
function foreseen(board: Board): Knowledge["found"] {
  if (!latest) return undefined;
  const { board: before, found } = latest;
  if (written(before) === written(board)) return found;
  const step = found.moves?.find(
    ({ move }) => written(slid(before, slidesOf(before, move))) === written(board),
  );
  return step && { distance: step.distance, lowerBound: found.exact ? step.distance : found.lowerBound - 1 };
}

/** `known` is what the view has for this board already. `wantsAll` asks for every best move. */
export function knowledgeOf(puzzle: Puzzle, board: Board, wantsAll: boolean, known?: Plan): Knowledge {
  const [request, rules] = [requestFor(puzzle, board), JSON.stringify(rulesOf(puzzle))];
  const areUsual = puzzle.cost === "move" && isUsual(puzzle.goal);
  if (latest?.rules !== rules) latest = undefined;
  const earlier = areUsual ? (known ?? foreseen(board)) : undefined;
  const plan = isUsual(puzzle.goal) ? (known ?? latest?.found)?.plan : undefined;
  const quick = estimator.follow({ ...request, fast: true }, { plan });

  let found: Knowledge["found"] = quick.value ?? earlier;
  const learn = (more: Knowledge["found"] | null) => {
    if (!found || !more) return;
    const isBetter = more.exact || (more.plan !== undefined && more.distance < found.distance);
    found = { ...(isBetter ? more : found), lowerBound: Math.max(found.lowerBound, more.lowerBound) };
  };
  const isProved = () => found !== undefined && found.lowerBound >= found.distance;
  learn(earlier);
  const canProve = Boolean(quick.value) && areUsual && board.flat().length <= MOST_CELLS_PROVED;
  const mayProve = canProve && state.stoppedProof !== keyOf(puzzle);

  const solving = mayProve && !isProved() ? prover.follow(request) : prover.about(mayProve ? request : null);
  const { value: solution, progress } = solving ?? {};
  learn(solution && { plan: solution.moves, distance: solution.cost, lowerBound: solution.lowerBound });
  if (found && progress && "lowerBound" in progress) learn({ ...found, lowerBound: progress.lowerBound });

  const mayList = mayProve && wantsAll && isProved() && !found?.exact;
  const listing = mayList ? lister.follow(request) : lister.about(mayProve ? request : null);
  learn(listing?.value);

  if (found?.plan !== undefined) latest = { rules, board, found: { ...found, plan: found.plan } };
  const proof =
    [solving, listing].find(isRunning) ?? (canProve && !mayProve && !isProved() ? STOPPED : undefined);
  const fault = quick.fault ?? solving?.fault ?? listing?.fault;
  return { found, isSettled: !isRunning(quick) && !isRunning(proof), fault, ...(proof && { proof }) };
}

const STOPPED: Outcome = { status: "stopped" };
