import type { Puzzle } from "../../worker/puzzle.js";

/** One of the page's four jobs. */
export interface View {
  /** Makes its part of the page, and the board, fit the state. */
  draw(puzzle: Puzzle): void;
  /** Ends whatever would go on by itself. */
  leave(): void;
}
