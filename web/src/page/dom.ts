// Small tools for building the page. Strings always go in as text.

type Child = Node | string | false | null | undefined;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, ...children);
}

export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  return parent;
}

/** A button that looks like a link. */
export function link(label: string, action: () => void): HTMLElement {
  const button = make("button", { type: "button", class: "plain" }, label);
  button.addEventListener("click", action);
  return button;
}

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export const field = byId<HTMLInputElement>;

/** Tells a screen reader of something that others see. */
export function announce(text: string): void {
  byId("announcer").textContent = text;
}

/** Calls `action` for the form's button, and for Ctrl+Enter in its text. */
export function onSubmit(id: string, action: () => void): void {
  const form = byId<HTMLFormElement>(id);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
}

/** Hides a control or a group. The focus goes to `heir` if it was inside, so that a keyboard keeps its place. */
export function setHidden(element: HTMLElement, isHidden: boolean, heir: HTMLElement = byId("board")): void {
  if (isHidden && element.contains(document.activeElement)) heir.focus({ preventScroll: true });
  element.hidden = isHidden;
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Scrolls no further than is needed to see the element. */
export function reveal(element: Element): void {
  element.scrollIntoView({ block: "nearest", behavior: prefersStillness() ? "auto" : "smooth" });
}

/** The first row is the header. A table too wide for the page scrolls by itself. */
export function table(label: string, [header = [], ...rows]: string[][]): HTMLElement {
  const row = ([name, ...cells]: string[]) =>
    make("tr", {}, make("th", { scope: "row" }, name), ...cells.map((cell) => make("td", {}, cell)));
  const head = make("tr", {}, ...header.map((name) => make("th", { scope: "col" }, name)));
  const whole = make("table", {}, make("thead", {}, head), make("tbody", {}, ...rows.map(row)));
  return make("section", { class: "scroll", tabindex: "0", "aria-label": label }, whole);
}

/** One of the library's drawings. It has escaped whatever text is in it. */
export function drawing(markup: string): Element {
  const parsed = new DOMParser().parseFromString(markup, "text/html");
  // The page's own styles know dark from light.
  parsed.querySelector("style")?.remove();
  return parsed.body.firstElementChild as Element;
}

/** Text that is the same is left alone, so that it is not read aloud again or unselected. */
export function setText(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function onClick(id: string, action: () => void): void {
  byId(id).addEventListener("click", action);
}

/** Draws only when an argument is not what it was the last time. */
export function whenChanged<Values extends unknown[]>(draw: (...values: Values) => void): typeof draw {
  let last: Values | undefined;
  return (...values) => {
    if (last?.every((value, index) => value === values[index])) return;
    last = values;
    draw(...values);
  };
}
