//! A search tree as SVG: small boards, the order of expansion, and the solution marked.

use maud::{Markup, PreEscaped, html};

use super::{
    forest::{Branch, Forest},
    text::counted,
};
use crate::{Algorithm, Board, Node, Trace};

const CELL: usize = 15;
const MARGIN: f64 = 16.0;
const KEY_LINE: f64 = 18.0;

const STYLE: &str = "text{font:10px system-ui,sans-serif;text-anchor:middle;fill:#1a1a1a}\
    .key{font-size:13px;text-anchor:start}.frame{fill:#fff;stroke:#777}.blank{fill:#d9d9d9}\
    line{stroke:#999}.expanded .frame{fill:#eaf3fa;stroke:#0072b2}circle{fill:#0072b2}.order{fill:#fff;font-size:9px}\
    .solution .frame{fill:#fdf0dc;stroke:#d55e00;stroke-width:2.5}line.solution{stroke:#d55e00;stroke-width:2.5}\
    .refused{opacity:.45}.refused .frame,line.refused{stroke-dasharray:3 2}";

/// The measures of one drawing, in pixels.
struct Drawing<'a> {
    trace: &'a Trace,
    forest: Forest<'a>,
    board: (f64, f64),
    /// From one node to the next, across and down.
    pitch: (f64, f64),
}

impl Drawing<'_> {
    /// A tree whose root has the middle of its top edge at `top`. Each node is drawn after all that is under
    /// it, and so over the lines.
    fn tree(&self, root: usize, top: (f64, f64)) -> Markup {
        let branches = &self.forest.branches;
        let mut svg = String::new();
        let mut path = vec![(root, top, branches[root].children.iter())];
        while let Some((at, (x, y), mut children)) = path.pop() {
            let Some(&child) = children.next() else {
                svg += &self.node(at, (x, y)).into_string();
                continue;
            };
            let below = &branches[child];
            let top = (x + below.offset * self.pitch.0, y + self.pitch.1);
            let line = html! {
                line.solution[below.on_solution].refused[!below.node.queued] x1=(x) y1=(y + self.board.1 + 16.0) x2=(top.0) y2=(top.1) {}
            };
            svg += &line.into_string();
            path.extend([(at, (x, y), children), (child, top, below.children.iter())]);
        }
        PreEscaped(svg)
    }

    fn node(&self, at: usize, (x, y): (f64, f64)) -> Markup {
        let Branch { node, step, on_solution, .. } = &self.forest.branches[at];
        let (left, label_y) = (x - self.board.0 / 2.0, y + self.board.1 + 12.0);
        let letter = node.last_move.map(|step| format!("{} ", step.letter())).unwrap_or_default();
        html! {
            g.expanded[step.is_some()].solution[*on_solution].refused[!node.queued] {
                (self.tiles(&node.board, (left, y)))
                text x=(x) y=(label_y) { (letter) (self.trace.label(node)) }
                @if let Some(step) = step {
                    circle cx=(left - 4.0) cy=(y - 2.0) r="9" {}
                    text.order x=(left - 4.0) y=(y + 1.0) { (step) }
                }
            }
        }
    }

    fn tiles(&self, board: &Board, (x, y): (f64, f64)) -> Markup {
        let cols = board.size().cols();
        let corner = |cell: usize| (x + (cell % cols * CELL) as f64, y + (cell / cols * CELL) as f64);
        html! {
            title { (board.to_string()) }
            rect.frame x=(x) y=(y) width=(self.board.0) height=(self.board.1) rx="3" {}
            @for (cell, &tile) in board.tiles().iter().enumerate() {
                @let (x, y) = corner(cell);
                @if tile == 0 { rect.blank x=(x + 2.0) y=(y + 2.0) width=(CELL - 4) height=(CELL - 4) rx="2" {} }
                @else { text x=(x + CELL as f64 / 2.0) y=(y + 11.0) { (tile) } }
            }
        }
    }
}

impl Trace {
    /// The tree of the steps that were kept, as a whole SVG file.
    pub fn to_svg(&self) -> String {
        let start =
            Node { depth: 0, board: self.start.clone(), last_move: None, g: 0, h: 0.0, f: 0.0, queued: true };
        let mut forest = Forest::of(self, self.steps.len(), true);
        if forest.roots.is_empty() {
            forest.roots = vec![forest.add(&start)];
        }
        let outline = forest.arrange();
        let leftmost = outline.iter().map(|edges| edges.0).fold(0.0, f64::min);
        let columns = outline.iter().map(|edges| edges.1).fold(0.0, f64::max) - leftmost + 1.0;

        let size = self.start.size();
        let board = ((size.cols() * CELL) as f64, (size.rows() * CELL) as f64);
        let longest_label = forest.branches.iter().map(|branch| self.label(branch.node).len() + 2).max();
        let pitch = ((board.0 + 20.0).max(6.2 * longest_label.unwrap_or(0) as f64), board.1 + 42.0);
        let key = Vec::from_iter(self.tree_key(&forest, true).into_iter().chain(self.truncation_note()));
        let key_width = 7.2 * key.iter().map(|line| line.chars().count()).max().unwrap_or(0) as f64;
        let top = MARGIN + KEY_LINE * (key.len() + 1) as f64;
        let width = ((columns * pitch.0).max(key_width) + 2.0 * MARGIN).ceil();
        let height = top + outline.len() as f64 * pitch.1 - 10.0;
        let origin = (width - columns * pitch.0) / 2.0 + (0.5 - leftmost) * pitch.0;

        let drawing = Drawing { trace: self, forest, board, pitch };
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" role="img" width=(width) height=(height) viewBox=(format!("0 0 {width} {height}")) {
                title { "The search tree of " (self.method) " from " (self.start.to_string()) }
                style { (STYLE) }
                rect width="100%" height="100%" fill="#fff" {}
                @for (number, line) in (1..).zip(&key) { text.key x=(MARGIN) y=(8.0 + KEY_LINE * f64::from(number)) { (line) } }
                @for &root in &drawing.forest.roots {
                    (drawing.tree(root, (origin + drawing.forest.branches[root].offset * pitch.0, top)))
                }
            }
        };
        svg.into_string() + "\n"
    }

    pub(super) fn tree_key(&self, forest: &Forest, is_over: bool) -> Vec<String> {
        let mut key = vec![
            format!("{}.", self.rules()),
            format!("Circles give the order of expansion. Labels give the move and {}.", self.label_key()),
        ];
        if let Some(solution) = self.solution.as_ref().filter(|_| is_over) {
            key.push(format!(
                "Orange marks the solution, of {}.",
                counted(solution.moves().len() as u64, "move")
            ));
        }
        if forest.branches.iter().any(|branch| !branch.node.queued) {
            let why = match self.why_not_queued() {
                "cut" => "were cut off at the bound",
                "seen" => "had been seen already",
                _ => "were not chosen",
            };
            key.push(format!("Faint boards {why}."));
        }
        let trees = match self.algorithm {
            Algorithm::Bidirectional => "One tree grows from the start, and the other back from the goal.",
            algorithm if algorithm.is_depth_first() => "Each tree is one iteration.",
            _ => "A board that is expanded again starts a new tree.",
        };
        key.extend((forest.roots.len() > 1).then(|| trees.into()));
        key.extend((is_over && self.stuck.is_some()).then(|| self.ending()));
        key
    }
}
