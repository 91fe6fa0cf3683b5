// Controls that go back and forth through the steps of a search, the moves of a route or the pages of a list.

import { make } from "./dom.js";
import { grouped } from "./words.js";

/** Whether a person chose a position, or the clock did. */
type Listener = (position: number, isByHand: boolean) => void;

/** It shows the position that it is given, and only asks for another. */
export class Player {
  readonly element: HTMLElement;
  private position = 0;
  private first = 0;
  private last = 0;
  private timer: number | undefined;
  private readonly slider: HTMLInputElement;
  private readonly counter = make("span", { class: "counter", "aria-hidden": "true" });
  private readonly back: HTMLElement;
  private readonly toggle: HTMLElement;
  private readonly forward: HTMLElement;

  constructor(
    parent: HTMLElement,
    private readonly noun: string,
    private readonly listener: Listener,
  ) {
    const button = (icon: string, label: string, action: () => void) => {
      const element = make("button", {
        type: "button",
        "data-icon": icon,
        "aria-label": label,
        title: label,
      });
      element.addEventListener("click", action);
      return element;
    };
    this.back = button("back", `Previous ${noun}`, () => this.choose(this.position - 1));
    this.toggle = button("play", "Play", () => (this.timer === undefined ? this.play() : this.pause()));
    this.forward = button("forward", `Next ${noun}`, () => this.choose(this.position + 1));
    this.slider = make("input", { type: "range", "aria-label": `Go to ${noun}` });
    this.slider.addEventListener("input", () => this.choose(this.slider.valueAsNumber));
    const toggle = !noun.endsWith("page") && this.toggle;
    this.element = make(
      "div",
      { class: "player" },
      this.back,
      toggle,
      this.forward,
      this.slider,
      this.counter,
    );
    parent.append(this.element);
  }

  show(position: number, first: number, last: number): void {
    [this.first, this.last] = [first, last];
    this.position = this.within(position);
    Object.assign(this.slider, { min: first, max: last, value: this.position });
    const place = `${grouped(this.position)} of ${grouped(last)}`;
    this.counter.textContent = place;
    this.counter.style.minWidth = `${2 * grouped(last).length + 2.5}ch`;
    this.slider.setAttribute("aria-valuetext", `${this.noun} ${place}`);
    // A disabled button would drop the focus.
    this.back.setAttribute("aria-disabled", String(this.position === first));
    this.forward.setAttribute("aria-disabled", String(this.position === last));
  }

  choose(position: number): void {
    this.pause();
    this.listener(this.within(position), true);
  }

  play(): void {
    this.pause();
    if (this.position === this.last) this.choose(this.first);
    const pace = this.noun === "step" ? 700 : this.last > 150 ? 120 : 380;
    this.timer = setInterval(() => {
      if (this.position + 1 >= this.last) this.pause();
      this.listener(this.within(this.position + 1), false);
    }, pace);
    this.label("pause", "Pause");
  }

  pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.label("play", "Play");
  }

  private within(position: number): number {
    return Math.max(this.first, Math.min(position, this.last));
  }

  private label(icon: string, label: string): void {
    this.toggle.dataset.icon = icon;
    this.toggle.ariaLabel = this.toggle.title = label;
  }
}
