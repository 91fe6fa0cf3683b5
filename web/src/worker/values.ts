// Calls a user's function on every 3x3 board.

import { compile, type Estimator } from "./compile.js";
import { NODE_FIELDS, namesSize, WIDTH } from "./names.js";

/** How a function takes a board: `[1, 2, 3, 4…]`, `[[1, 2, 3], …]` or `"1234…"`. */
export type Form = "list" | "rows" | "text";

export const CELLS = WIDTH * WIDTH;
const TRIAL_BOARDS = 40;
/** How well a function takes a form. One that fails gets the share of boards that it managed first. */
const FIT = { constant: 1, varied: 2, perfect: 3 };

/** An array that also serves a function written for a node, which reads `node.board` or `state.tiles`. */
class Tiles extends Array {
  static override readonly [Symbol.species] = Array;

  /** `Tiles.of` and `Tiles.from` are many times slower. */
  static holding(items: Iterable<unknown>): Tiles {
    const tiles = new Tiles();
    for (const item of items) tiles[tiles.length] = item;
    return tiles;
  }
}
for (const name of NODE_FIELDS) {
  Object.defineProperty(Tiles.prototype, name, {
    get() {
      return this;
    },
  });
}
Object.defineProperty(Tiles.prototype, "size", { value: WIDTH });

const SHAPES: Record<Form, (tiles: Uint8Array) => unknown> = {
  list: Tiles.holding,
  rows: (tiles) => Tiles.holding([0, 3, 6].map((at) => [tiles[at], tiles[at + 1], tiles[at + 2]])),
  text: (tiles) => tiles.join(""),
};

/** A user's function, with the form of board that it gets. */
export interface Subject extends Omit<Estimator, "estimate"> {
  form: Form;
  /** Throws a message for the user unless the function gives a finite number. */
  valueFor(board: Uint8Array): number;
}

/** `boards` has them end to end, from the goal outwards. With no form, it takes the one that fits best. */
export function subjectOf(
  code: string,
  boards: Uint8Array,
  chosen: Form | undefined,
  tick: () => void,
): Subject {
  const run = compile(code);
  const goal = boardAt(boards, 0);
  let best: { subject: Subject; fit: number } | undefined;
  for (const form of chosen ? [chosen] : likeliestFirst(code)) {
    const estimator = run(SHAPES[form](goal));
    const valueFor = (board: Uint8Array) => checked(estimator, board, goal, form);
    const subject = {
      name: estimator.name,
      others: estimator.others,
      widths: estimator.widths,
      form,
      valueFor,
    };
    const fit = fitOf(subject, boards, tick);
    // One value for all boards must not hide the fault that the likeliest form has shown.
    if (!best || (fit > best.fit && fit !== FIT.constant)) best = { subject, fit };
    if (fit === FIT.perfect) break;
  }
  return (best as { subject: Subject }).subject;
}

function likeliestFirst(code: string): Form[] {
  // A function that looks for "0" would take a list too, and count its blank as a tile.
  if (/["']0["']/.test(code)) return ["text", "list", "rows"];
  return code.includes("][") ? ["rows", "list", "text"] : ["list", "rows", "text"];
}

export const boardAt = (boards: Uint8Array, place: number) =>
  boards.subarray(place * CELLS, (place + 1) * CELLS);

/** A function that gets the wrong form mostly fails, gives one value for all, or is not 0 at the goal. */
function fitOf(subject: Subject, boards: Uint8Array, tick: () => void): number {
  const values = [];
  try {
    for (let trial = 0; trial < TRIAL_BOARDS; trial++) {
      values.push(
        subject.valueFor(boardAt(boards, Math.floor((trial * boards.length) / CELLS / TRIAL_BOARDS))),
      );
      tick();
    }
  } catch {
    return values.length / TRIAL_BOARDS;
  }
  if (new Set(values).size === 1) return FIT.constant;
  return values[0] === 0 ? FIT.perfect : FIT.varied;
}

function checked({ name, estimate }: Estimator, board: Uint8Array, goal: Uint8Array, form: Form): number {
  const [shape, culprit] = [SHAPES[form], name ? `The function ${name}` : "Your code"];
  const given = () => JSON.stringify(shape(board));
  let value: unknown;
  try {
    // Each call gets copies, which it may change.
    value = estimate(shape(board), shape(goal));
  } catch (error) {
    throw new Error(`${culprit} failed${lineOf(error)} on ${given()}: ${String(error)}${remedyFor(error)}`);
  }
  if (typeof value === "number" && Number.isFinite(value)) return value;
  throw new Error(
    `${culprit} must return a finite number, but for ${given()} it returned ${described(value)}.`,
  );
}

function remedyFor(error: unknown): string {
  if (!(error instanceof ReferenceError)) return "";
  const [name = ""] = error.message.split(" ");
  if (namesSize(name)) return `. Declare it: \`const ${name} = 3\` for the width, or 9 for the cells`;
  return /\b(document|window|require|process)\b/.test(error.message)
    ? ". The code runs without a page or Node, so leave out the lines that need one"
    : ". Paste all that the function uses, too";
}

/** If only one board of either parity gets 0, it is the goal that the function was written for. */
export function zeroOf({ valueFor }: Subject, boards: Uint8Array, tick: () => void): Uint8Array | undefined {
  const swapped = boards.map((tile) => (tile === 1 || tile === 2 ? 3 - tile : tile));
  const zeros = [];
  try {
    for (let place = 0; place < boards.length / CELLS && zeros.length < 2; place++) {
      zeros.push(
        ...[boardAt(boards, place), boardAt(swapped, place)].filter((board) => valueFor(board) === 0),
      );
      tick();
    }
  } catch {
    // It was only asked to work on solvable boards.
  }
  return zeros.length === 1 ? zeros[0] : undefined;
}

/** The innermost place in evaluated code, as Chromium and Firefox write it. */
function lineOf(error: unknown): string {
  const line = error instanceof Error && /(?:<anonymous>|> eval):(\d+):\d+\)?$/m.exec(error.stack ?? "")?.[1];
  return line ? ` at line ${line}` : "";
}

function described(value: unknown): string {
  if (value === undefined) return "nothing, so a return may be missing";
  if (value instanceof Promise) {
    value.catch(() => {});
    return "a promise; it cannot be async";
  }
  if (typeof value === "string") return `the text ${JSON.stringify(value.slice(0, 40))}`;
  if (typeof value === "number" || typeof value === "boolean" || value === null) return String(value);
  return Array.isArray(value) ? "a list" : `a value of the type ${typeof value}`;
}
