// Lists of a search's nodes, a page at a time.

import type { NodePage, SearchNode } from "../../engine.js";
import { picture } from "../board.js";
import { byId, fill, make, setHidden } from "../dom.js";
import { Player } from "../player.js";
import { update } from "../state.js";
import { capitalised, grouped } from "../words.js";

export const PAGE = 24;

export const nodeParts = ({ board, move, label }: SearchNode) => [
  picture(board),
  make("span", {}, make("b", {}, move), ` ${label}`),
];

export function nodeList(label: string, nodes: SearchNode[]): HTMLElement {
  const item = (node: SearchNode) =>
    make("li", { class: node.fate ? "refused" : "" }, ...nodeParts(node), node.fate);
  return make("ol", { class: "nodes", "aria-label": label }, ...nodes.map(item));
}

export class PagedList {
  /** The place of the first node on show. */
  from = 0;
  private readonly section = make("div");
  private readonly heading = make("h3");
  private readonly nodes = make("div");
  private readonly player: Player;

  constructor(private readonly name: string) {
    byId(name === "solution" ? "path" : "lists").append(fill(this.section, this.heading));
    this.player = new Player(this.section, `${name} page`, (page) => {
      this.from = (page - 1) * PAGE;
      update();
    });
    this.section.append(this.nodes);
  }

  show(page: NodePage | null | undefined, remark: string): void {
    setHidden(this.section, !page);
    if (!page) return;
    const name = capitalised(this.name);
    fill(this.heading, `${name} `, make("small", {}, `${grouped(page.total)} ${remark}`));
    setHidden(this.player.element, page.total <= PAGE);
    this.player.show(this.from / PAGE + 1, 1, Math.ceil(page.total / PAGE));
    fill(this.nodes, nodeList(`${name} list`, page.nodes));
  }
}
