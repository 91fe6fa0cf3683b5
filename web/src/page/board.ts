// The large board, which can be played, and small pictures of boards.

import type { Board } from "../package/types.js";
import type { Goal } from "../shared.js";
import { fill, make, prefersStillness } from "./dom.js";
import {
  columns,
  type Direction,
  hasSeveralBlanks,
  OFFSETS,
  placeOf,
  pushed,
  type Slide,
  shortestPush,
  sizeOf,
  slideOf,
  spoken,
} from "./tiles.js";

const KEYS: Record<string, Direction> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};
/** Where the focus may be for an arrow to slide a tile. In play, that is wherever arrows have no other use. */
const ARROWS_SLIDE = "#board, #board *, body[data-view=play], body[data-view=play] :is(a, button, summary)";
const SWIPE_PIXELS = 14;
const SLIDE = { duration: 140, easing: "cubic-bezier(.3, .6, .3, 1)" };

export interface Marks {
  best: readonly Slide[];
  mistake: Slide | undefined;
}

export function picture(board: Goal, marked = 0): HTMLElement {
  const cell = (tile: number | "?") =>
    tile ? make(tile === marked ? "b" : "span", {}, String(tile)) : make("i");
  return shape(
    make("div", { class: "picture", role: "img", "aria-label": spoken(board) }, ...board.flat().map(cell)),
    board,
  );
}

function shape(element: HTMLElement, board: Goal): HTMLElement {
  element.style.setProperty("--rows", String(board.length));
  element.style.setProperty("--cols", String(columns(board)));
  return element;
}

/** The nearest cell that had this tile before, and has lost it or passed it on. */
function originOf(before: Board, board: Board, cell: number): number {
  const [old, now, [row, col]] = [before.flat(), board.flat(), placeOf(board, cell)];
  const steps = (other: number) => Math.hypot(placeOf(board, other)[0] - row, placeOf(board, other)[1] - col);
  const origins = [...old.keys()].filter((other) => old[other] === now[cell] && old[other] !== now[other]);
  return origins.sort((one, other) => steps(one) - steps(other))[0] ?? cell;
}

/** Its cells stay in reading order, for screen readers. A tile only seems to move, from the cell that it left. */
export class BoardView {
  private board: Board = [];
  private cells: HTMLElement[] = [];
  private shown = "";
  private onSlide: ((slides: Slide[]) => void) | undefined;

  constructor(private readonly element: HTMLElement) {
    addEventListener("keydown", (event) => {
      const direction = KEYS[event.key];
      if (!direction || !this.onSlide || event.altKey || event.ctrlKey || event.metaKey) return;
      if (!(event.target as Element).matches(ARROWS_SLIDE)) return;
      event.preventDefault();
      // With several blanks, the focus says which tile is meant.
      const focused = hasSeveralBlanks(this.board) ? pushed(this.board, this.cellOf(event), direction) : [];
      const any = slideOf(this.board, direction);
      this.push(focused.length > 0 || !any ? focused : [any]);
    });
    this.followPointer();
  }

  clear(): void {
    [this.board, this.cells, this.shown, this.onSlide] = [[], [], "", undefined];
    fill(this.element).setAttribute("aria-label", "No board");
  }

  /** Without `onSlide` it cannot be played. */
  show(board: Board, goal: Goal, marks: Marks, onSlide?: (slides: Slide[]) => void): void {
    const shown = JSON.stringify([board, goal, marks, !onSlide]);
    this.onSlide = onSlide;
    if (shown === this.shown) return;
    const before = sizeOf(board) === sizeOf(this.board) ? this.board : undefined;
    if (!before) {
      this.cells = board.flat().map(() => make("button", { type: "button" }));
      fill(shape(this.element, board), ...this.cells);
    }
    [this.board, this.shown] = [board, shown];
    this.element.setAttribute("aria-label", `Board: ${spoken(board)}`);

    const isChoosy = hasSeveralBlanks(board);
    board.flat().forEach((tile, index) => {
      const [cell, [row, col]] = [this.cells[index] as HTMLElement, placeOf(board, index)];
      const marked = [marks.mistake, ...marks.best].find((slide) => slide?.from === index);
      const direction = (marked ?? shortestPush(board, index)[0])?.direction;
      const mark = marked && (marked === marks.mistake ? "mistake" : "best move");
      const state = tile === 0 ? "blank" : (mark?.split(" ")[0] ?? (goal[row]?.[col] === tile ? "home" : ""));
      const slides = onSlide && direction && `slides ${direction}`;
      const label = [tile || "blank", `row ${row + 1}`, `column ${col + 1}`, slides, mark];
      cell.className = state;
      cell.textContent = tile ? String(tile) : "";
      cell.tabIndex = isChoosy && slides ? 0 : -1;
      cell.dataset.direction = direction ?? "";
      cell.setAttribute("aria-label", label.filter(Boolean).join(", "));
      cell.setAttribute("aria-disabled", String(!slides));

      if (!before || before[row]?.[col] === tile) return;
      for (const animation of cell.getAnimations()) animation.cancel();
      if (tile === 0 || prefersStillness()) return;
      const [oldRow, oldCol] = placeOf(board, originOf(before, board, index));
      const from = [oldCol - col, oldRow - row].map((cells) => `calc(${cells} * (100% + var(--gap)))`);
      cell.animate({ translate: [from.join(" "), "0 0"] }, SLIDE);
    });
  }

  private cellOf(event: Event): number {
    return this.cells.indexOf(event.target as HTMLElement);
  }

  private push(slides: Slide[]): void {
    if (slides.length > 0) this.onSlide?.(slides);
  }

  private followPointer(): void {
    let held: { cell: number; x: number; y: number } | undefined;
    let wasSwiped = false;
    this.element.addEventListener("pointerdown", (event) => {
      held = { cell: this.cellOf(event), x: event.clientX, y: event.clientY };
      wasSwiped = false;
    });
    this.element.addEventListener("pointermove", (event) => {
      for (const [direction, [down, right]] of Object.entries(OFFSETS)) {
        if (!held || !event.buttons) return;
        const slides = pushed(this.board, held.cell, direction as Direction);
        const length = (event.clientX - held.x) * right + (event.clientY - held.y) * down;
        if (slides.length === 0 || length < SWIPE_PIXELS) continue;
        [held, wasSwiped] = [undefined, true];
        this.push(slides);
      }
    });
    this.element.addEventListener("click", (event) => {
      if (!wasSwiped) this.push(shortestPush(this.board, this.cellOf(event)));
      [held, wasSwiped] = [undefined, false];
    });
  }
}
