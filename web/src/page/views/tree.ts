// The search tree. A node is made when it first comes into view, and after that it only moves.

import type { Branch, SearchState } from "../../engine.js";
import { byId, field, fill, make, setText, whenChanged } from "../dom.js";
import { columns } from "../tiles.js";
import { grouped, searchName } from "../words.js";
import { nodeParts } from "./lists.js";

/** In pixels. `CELL` is that of a picture in the tree. */
const [CELL, MARGIN, LABEL] = [15, 20, 18];
/** Smaller than this a board cannot be read, and its outline stands for it. */
const LEAST_LEGIBLE_SCALE = 0.4;

const [frame, canvas, holder, fit] = [
  byId("tree"),
  byId("tree-canvas"),
  byId("tree-nodes"),
  field("fit-tree"),
];
const made = new Map<number, HTMLElement>();

let placed: (Branch & { x: number; y: number })[] = [];
let box = { width: 0, height: 0 };
let whole = { width: 0, height: 0 };
let current = 0;
let scale = 1;

fit.addEventListener("change", resize);
frame.addEventListener("scroll", showVisible);
new ResizeObserver(resize).observe(frame);

const forget = whenChanged((_search: string) => {
  made.clear();
  fill(holder);
});

export const drawTree = whenChanged(({ tree, count, kept, drawn }: SearchState, search: string) => {
  forget(search);
  const { branches, key } = tree;
  const board = branches[0]?.node.board ?? [];
  box = { width: columns(board) * CELL + 6, height: board.length * CELL + 6 };
  const longestLabel = Math.max(0, ...branches.map(({ node }) => node.label.length + 2));
  const [across, down] = [Math.max(box.width + 16, 6.4 * longestLabel), box.height + LABEL + 24];
  const leftmost = Math.min(0, ...branches.map(({ column }) => column));
  placed = branches.map((branch) => ({
    ...branch,
    x: MARGIN + (branch.column - leftmost + 0.5) * across,
    y: MARGIN + branch.row * down,
  }));
  whole = {
    width: Math.max(0, ...placed.map(({ x }) => x)) + across / 2 + MARGIN,
    height: Math.max(0, ...placed.map(({ y }) => y)) + down,
  };
  current = count;
  const isCut = drawn < Math.min(count, kept);
  setText("tree-key", searchName(key) + (isCut ? ` The tree stops at step ${grouped(drawn)}.` : ""));
  resize();
  const node =
    placed.find(({ step }) => step === count) ?? placed.findLast(({ isOnSolution }) => isOnSolution);
  if (node)
    frame.scrollTo(node.x * scale - frame.clientWidth / 2, (node.y + down) * scale - frame.clientHeight / 2);
  showVisible();
});

function resize(): void {
  const fitted = Math.min(1, frame.clientWidth / whole.width, frame.clientHeight / whole.height);
  scale = fit.checked && fitted > 0 ? fitted : 1;
  const size = {
    width: `${Math.floor(whole.width * scale)}px`,
    height: `${Math.floor(whole.height * scale)}px`,
  };
  Object.assign(canvas.style, size);
  canvas.style.setProperty("--scale", String(scale));

  const edge = ({ x, y, parent }: (typeof placed)[number]) => {
    const above = placed[parent ?? -1];
    const outline = `M${x - box.width / 2} ${y}h${box.width}v${box.height}h${-box.width}z`;
    const line = above ? `M${above.x} ${above.y + box.height + LABEL}L${x} ${y}` : "";
    return scale < LEAST_LEGIBLE_SCALE ? line + outline : line;
  };
  for (const path of canvas.querySelectorAll("path")) {
    const own = placed.filter((branch) => kindOf(branch) === path.dataset.kind);
    path.setAttribute("d", own.map(edge).join(""));
  }
  showVisible();
}

const kindOf = ({ isOnSolution, node, step }: Branch) =>
  isOnSolution ? "solution" : node.fate ? "refused" : step ? "expanded" : "waiting";

function showVisible(): void {
  const [left, top] = [frame.scrollLeft / scale - 2 * box.width, frame.scrollTop / scale - 2 * box.height];
  const right = left + frame.clientWidth / scale + 4 * box.width;
  const bottom = top + frame.clientHeight / scale + 3 * box.height;
  const isVisible = (number: number) => {
    const { x = -Infinity, y = 0 } = placed[number] ?? {};
    return scale >= LEAST_LEGIBLE_SCALE && x > left && x < right && y > top && y < bottom;
  };
  for (const [number, element] of made) if (!isVisible(number)) element.remove();
  placed.forEach((branch, number) => {
    if (!isVisible(number)) return;
    const element = made.get(number) ?? make("div", {}, ...nodeParts(branch.node));
    made.set(number, element);
    element.className = kindOf(branch) + (branch.step === current ? " current" : "");
    element.style.translate = `calc(${branch.x}px - 50%) ${branch.y}px`;
    if (branch.step) element.dataset.step = String(branch.step);
    else delete element.dataset.step;
    if (!element.isConnected) holder.append(element);
  });
}
