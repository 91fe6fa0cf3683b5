import type { Progress } from "../engine.js";

export const grouped = (number: number) => number.toLocaleString("en", { maximumFractionDigits: 2 });

export const counted = (number: number, noun: string) =>
  `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** The library's messages start small, and have no full stop. */
export const sentence = (text: string) => capitalised(text).replace(/(?<![.?!…])$/, ".");

export const spokenGoal = (goal: string) => goal.replace("-", " ");

const ALGORITHM = /^(astar|idastar|greedy|bfs|dfs|ids|ucs|dls|rbfs|dfbnb)\b/;

/** The library calls a search by its flags, as in `astar manhattan`. */
export const searchName = (text: string) =>
  text.replace(ALGORITHM, (name) => (name === "greedy" ? "Greedy" : name.replace("star", "*").toUpperCase()));

export function progressText(progress: Progress): string {
  if ("expanded" in progress) return `Searching: ${grouped(progress.expanded)} boards expanded`;
  const task = progress.task.startsWith("building") ? "building tables" : progress.task;
  return `${capitalised(task)}: ${Math.floor((100 * progress.done) / progress.total)}%`;
}
