// Where tiles are and how they slide: what the page must know to draw a board.

import type { Board } from "../package/types.js";
import type { Goal } from "../shared.js";

export { written } from "../shared.js";

/** The way that a tile slides. */
export type Direction = "up" | "down" | "left" | "right";
export type Place = [row: number, col: number];

/** One move. Cells are counted row by row, since several tiles may have one number. */
export interface Slide {
  tile: number;
  from: number;
  to: number;
  direction: Direction;
}

export const OFFSETS: Record<Direction, Place> = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };
const DIRECTIONS = Object.keys(OFFSETS) as Direction[];
/** In the order of `DIRECTIONS`. */
const LETTERS = { tile: "UDLR", blank: "DURL" };

export const columns = (board: Goal) => board[0]?.length ?? 0;
export const sizeOf = (board: Goal) => `${board.length}x${columns(board)}`;
export const spoken = (board: Goal) =>
  board.map((row) => row.map((tile) => (tile === "?" ? "any" : tile || "blank")).join(" ")).join(", ");
export const placeOf = (board: Goal, cell: number): Place => [
  Math.floor(cell / columns(board)),
  cell % columns(board),
];
export const hasSeveralBlanks = (board: Board) => board.flat().filter((tile) => tile === 0).length > 1;

/** Whether it has each tile once. */
export const isUsual = (board: Goal) =>
  new Set(board.flat().filter((tile) => tile !== "?")).size === board.flat().length;

/** The slides that push a cell's tile one way, with those between it and a blank. There may be none. */
export function pushed(board: Board, cell: number, direction: Direction): Slide[] {
  const [[down, right], slides] = [OFFSETS[direction], [] as Slide[]];
  for (let [row, col] = placeOf(board, cell); ; [row, col] = [row + down, col + right]) {
    const [tile, from] = [board[row]?.[col], row * columns(board) + col];
    if (!tile) return tile === 0 ? slides : [];
    slides.unshift({ tile, from, to: from + down * columns(board) + right, direction });
  }
}

/** The push towards the nearest blank. */
export function shortestPush(board: Board, cell: number): Slide[] {
  const pushes = DIRECTIONS.map((way) => pushed(board, cell, way)).filter((slides) => slides.length > 0);
  return pushes.sort((one, other) => one.length - other.length)[0] ?? [];
}

/** The first slide of a single tile that goes this way, and is of `tile` if that is given. */
export function slideOf(board: Board, direction: Direction, tile?: number): Slide | undefined {
  const [down, right] = OFFSETS[direction];
  for (const [row, tiles] of board.entries()) {
    for (let col = tiles.indexOf(0); col >= 0; col = tiles.indexOf(0, col + 1)) {
      const found = board[row - down]?.[col - right];
      const to = row * tiles.length + col;
      if (found && found === (tile ?? found)) {
        return { tile: found, from: to - down * tiles.length - right, to, direction };
      }
    }
  }
  return undefined;
}

function slideInPlace(board: Board, { tile, from, to }: Slide): void {
  for (const [cell, value] of [
    [from, 0],
    [to, tile],
  ] as const) {
    const [row, col] = placeOf(board, cell);
    (board[row] as number[])[col] = value;
  }
}

export function slid(start: Board, slides: readonly Slide[]): Board {
  const board = start.map((row) => [...row]);
  for (const slide of slides) slideInPlace(board, slide);
  return board;
}

/** Reads `DR` or `5U 8L`, as far as the moves are legal. Letters alone are the blank's, unless they are the `tile`'s. */
export function slidesOf(start: Board, moves: string, notation = "blank"): Slide[] {
  const [board, slides] = [slid(start, []), [] as Slide[]];
  for (const [, tile, letter = ""] of moves.toUpperCase().matchAll(/(\d*)([^\s,])/g)) {
    const direction = DIRECTIONS[LETTERS[tile || notation === "tile" ? "tile" : "blank"].indexOf(letter)];
    const slide = direction && slideOf(board, direction, tile ? Number(tile) : undefined);
    if (!slide) break;
    slides.push(slide);
    slideInPlace(board, slide);
  }
  return slides;
}

export const countMoves = (moves: string) => moves.replace(/[\s,\d]/g, "").length;

/** As the library writes them. With `namesTiles`, each is a tile and its way. */
export function writtenMoves(
  start: Board,
  slides: readonly Slide[],
  namesTiles = hasSeveralBlanks(start),
): string {
  const letters = LETTERS[namesTiles ? "tile" : "blank"];
  const word = ({ tile, direction }: Slide) =>
    `${namesTiles ? tile : ""}${letters[DIRECTIONS.indexOf(direction)]}`;
  return slides.map(word).join(namesTiles ? " " : "");
}

export const spokenSlides = (slides: readonly Slide[]) =>
  `${slides.map(({ tile }) => tile).join(", ")} ${slides[0]?.direction}`;
