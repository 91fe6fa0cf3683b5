// The WebAssembly module, and the types of the JSON that `binding/` takes and gives.

import * as binding from "../generated/binding.js";
import { packedBinding, unpacker } from "../generated/modules.js";
import * as lzma from "../generated/unpack.js";
import { type Board, type Grade, type Hint, type Solution, TaquinError } from "./package/types.js";
import type { Goal } from "./shared.js";

export interface Request {
  board?: string | undefined;
  goal?: string | undefined;
  size?: string | undefined;
  cost?: string | undefined;
  notation?: string | undefined;
  timeout?: number | undefined;
  fast?: boolean | undefined;
  plan?: string | undefined;
  answer?: string;
  strict?: boolean | undefined;
  distance?: number | undefined;
  seed?: number;
  algorithm?: string;
  heuristic?: string;
  order?: string;
  ties?: string;
  weight?: number;
  depthLimit?: number | undefined;
  goalTest?: string;
  closedSet?: boolean;
}

export type Progress =
  { task: string; done: number; total: number } | { lowerBound: number; expanded: number };

export interface BoardRecord {
  line: number;
  board: Board;
  goal: string | null;
  cost: string | null;
  note: string | null;
}

export interface Unsolvable {
  reason: string;
  likelyGoal: string | null;
  /** The board with tiles 1 and 2 swapped. */
  twin: Board;
}

export interface SearchNode {
  board: Board;
  move: string | null;
  label: string;
  /** Why it was not queued, or will not be expanded. */
  fate: string | null;
}

export interface NodePage {
  total: number;
  nodes: SearchNode[];
}

export interface Step {
  board: Board;
  /** Those of g, h, f and the bound that this search goes by. */
  figures: [name: string, value: string][];
  isBackward: boolean;
  successors: SearchNode[];
  open: NodePage;
  /** The latest first. Not every search keeps one. */
  closed: NodePage | null;
}

export interface Branch {
  node: SearchNode;
  column: number;
  row: number;
  parent: number | null;
  /** The step that expanded it. */
  step: number | null;
  isOnSolution: boolean;
}

/** A search after `count` steps. Past those that were `kept` comes its end, which has no `step`. */
export interface SearchState {
  count: number;
  kept: number;
  /** How many steps the tree has. */
  drawn: number;
  step: Step | null;
  tree: { branches: Branch[]; key: string };
  solution: { moves: string; length: number; cost: number; optimal: boolean; expanded: number } | null;
  ending: string;
}

export interface Comparison {
  rows: string[][];
  bars: string;
  key: string;
}

export interface Evaluation {
  verdict: string;
  isAdmissible: boolean;
  counterexamples: { sentence: string; panels: { caption: string; board: Board; marked: number }[] }[];
  rows: string[][];
  key: string;
  dominance: string[];
  heatMaps: { name: string; svg: string }[];
  costChart: string;
  costRows: string[][];
  searched: string;
}

export interface Replies {
  read: { records: (BoardRecord | { line: number; fault: string })[]; count: number };
  goal: Goal;
  explain: Unsolvable | null;
  distance: number | null;
  solve: Solution | null;
  shorten: Solution;
  apply: Board;
  hint: Hint | null;
  scramble: Board;
  grade: Grade;
  compare: Comparison;
}

let isLoaded = false;

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}

/** Calls into the module, which is compiled on first use. */
export function call<T>(work: (module: typeof binding) => T): T {
  if (!isLoaded) {
    lzma.initSync({ module: bytesOf(unpacker) });
    binding.initSync({ module: lzma.unpack(bytesOf(packedBinding)) as BufferSource });
    isLoaded = true;
  }
  try {
    return work(binding);
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    const { message, code, lowerBound, upperBound } = JSON.parse(thrown);
    throw new TaquinError(message, code, lowerBound, upperBound);
  }
}

/** Half a character, which a cut paste can leave, would not be JSON to Rust. */
export function toJson(request: Request): string {
  return JSON.stringify(request, (_key, value) =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value,
  );
}

export function ask<Name extends keyof Replies>(name: Name, request: Request): Replies[Name] {
  return JSON.parse(call((module) => module[name](toJson(request))));
}
