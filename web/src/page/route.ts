// Moves from a start, with a player and a list of them.

import type { Board } from "../package/types.js";
import { fill, make, whenChanged } from "./dom.js";
import { Player } from "./player.js";
import type { Game } from "./state.js";
import { type Slide, slid, slidesOf, written } from "./tiles.js";

/** A depth-first answer has 100,000 moves, so only the stretch of the position is listed, and one on each side. */
const MOVES_IN_STRETCH = 200;

export class Route {
  slides: readonly Slide[] = [];
  position = 0;
  board: Board = [];
  readonly player: Player;
  private key = "";
  private readonly list = make("ol", { class: "moves", tabindex: "0", "aria-label": "Moves" });

  constructor(parent: HTMLElement, listener: (position: number, isByHand: boolean) => void) {
    this.player = new Player(parent, "move", listener);
    this.list.addEventListener("click", (event) => {
      const index = [...this.list.children].indexOf(event.target as Element);
      if (index >= 0) this.player.choose(this.list.start + index);
    });
    parent.append(this.list);
  }

  /** The moves from `marked[0]` up to `marked[1]` get a style. */
  show(start: Board, { moves, position }: Game, style: string, marked: [number, number]): void {
    const key = `${written(start)}:${moves}`;
    if (key !== this.key) {
      [this.key, this.slides] = [key, slidesOf(start, moves)];
      this.player.pause();
    }
    this.position = Math.min(position, this.slides.length);
    this.board = slid(start, this.slides.slice(0, this.position));
    this.player.show(this.position, 0, this.slides.length);
    const first = Math.max(0, Math.floor(this.position / MOVES_IN_STRETCH) - 1) * MOVES_IN_STRETCH;
    this.listFrom(this.slides, first, style, ...marked);
    this.markPosition(this.list.children[this.position - first - 1] as HTMLElement | undefined);
  }

  private readonly listFrom = whenChanged(
    (slides: readonly Slide[], first: number, style: string, from: number, to: number) => {
      const item = ({ tile, direction }: Slide, index: number) => {
        const attributes = { "data-direction": direction, class: index >= from && index < to ? style : "" };
        return make("li", attributes, String(tile), make("span", { class: "unseen" }, ` ${direction}`));
      };
      const listed = slides.slice(first, first + 3 * MOVES_IN_STRETCH);
      fill(this.list, ...listed.map((slide, index) => item(slide, first + index))).start = first + 1;
    },
  );

  private readonly markPosition = whenChanged((last: HTMLElement | undefined) => {
    this.list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    last?.setAttribute("aria-current", "step");
    this.list.scrollTop = last ? last.offsetTop - this.list.clientHeight / 2 : 0;
  });
}
