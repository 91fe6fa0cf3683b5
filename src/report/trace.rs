//! A search as a hand-worked exercise shows it.

use std::fmt;

use super::text::{Panel, USUAL_WIDTH, counted, grouped, strip};
use crate::{Algorithm, Board, Node, Step, Ties, Trace};

/// A list shows this many of the latest closed boards.
const CLOSED_SHOWN: usize = 8;

impl Trace {
    pub(super) fn rules(&self) -> String {
        let ties = match (self.algorithm, self.ties) {
            (algorithm, _) if !algorithm.has_ties() => "",
            (_, Ties::First) => ", ties to the node queued first",
            (_, Ties::Deepest) => ", ties to the deepest node",
            _ => ", ties to the node queued last",
        };
        let early = if self.tests_early { ", the goal test at generation" } else { "" };
        let tree =
            if self.algorithm.is_best_first() && !self.has_closed_set { ", no closed set" } else { "" };
        format!("{}: moves in the order {}{ties}{early}{tree}", self.method, self.order)
    }

    /// What [`label`](Trace::label) shows.
    pub(super) fn label_key(&self) -> &'static str {
        match self.algorithm {
            algorithm if algorithm.goes_by_h() => "h",
            algorithm if algorithm.is_informed() => "g+h=f",
            _ => "g",
        }
    }

    pub(super) fn label(&self, Node { g, h, f, .. }: &Node) -> String {
        let (cost, times) = (self.scale.value(*g), if self.weight == 1.0 { "" } else { "W·" });
        // Most searches round h up, and W times h down.
        let relation = if (cost + self.weight * h - f).abs() < 1e-9 { '=' } else { '≈' };
        match self.algorithm {
            algorithm if algorithm.goes_by_h() => format!("h={}", short(*h)),
            algorithm if !algorithm.is_informed() => format!("g={}", short(cost)),
            _ => format!("{}+{times}{}{relation}{}", short(cost), short(*h), short(*f)),
        }
    }

    /// Those of a node's g, h and f that this search goes by.
    pub(super) fn figures(&self, Node { g, h, f, .. }: &Node) -> Vec<(&'static str, String)> {
        let all = [("g", short(self.scale.value(*g))), ("h", short(*h)), ("f", short(*f))];
        match self.algorithm {
            algorithm if algorithm.goes_by_h() => all[..2].into(),
            algorithm if algorithm.is_informed() => all.into(),
            _ => all[..1].into(),
        }
    }

    /// Why a successor was not queued.
    pub(super) fn why_not_queued(&self) -> &'static str {
        match self.algorithm {
            algorithm if algorithm.is_local() => "left",
            algorithm if algorithm.is_best_first() || algorithm == Algorithm::Bidirectional => "seen",
            _ => "cut",
        }
    }

    /// Says where the steps stop short of the search, if they do.
    pub(super) fn truncation_note(&self) -> Option<String> {
        let shown = grouped(self.steps.len() as u64);
        match &self.solution {
            Some(solution) if solution.expanded() == self.steps.len() as u64 => None,
            Some(solution) => {
                Some(format!("Cut short after {shown} of {} steps.", grouped(solution.expanded())))
            }
            None if self.stuck.as_ref().is_some_and(|stuck| stuck.expanded == self.steps.len() as u64) => {
                None
            }
            None => Some(format!("Cut short after {shown} steps. The search ended at a limit.")),
        }
    }

    fn step_text(&self, step: &Step, closed: &[&Board], width: usize) -> String {
        let figures = self.figures(&step.node).into_iter().map(|(name, value)| format!("{name}={value}"));
        let (board, figures) = (&step.node.board, Vec::from_iter(figures).join(" "));
        let way = if step.backward { " backward" } else { "" };
        let bound = step.bound.filter(|_| !self.algorithm.deepens() && !self.algorithm.limits_depth());
        let bound = bound
            .map(|bound| format!(", and a bound of {}", short(self.scale.value(bound))))
            .unwrap_or_default();
        let mut text = format!("Step {}: expand {}{way}, with {figures}{bound}\n", step.step, compact(board));
        let successor = |node: &Node| {
            let fate = if node.queued { String::new() } else { format!(" {}", self.why_not_queued()) };
            let letter = node.last_move.map_or(' ', |step| step.letter());
            let marked = board.tile_moved_for(&node.board);
            Panel { marked, ..Panel::new(format!("{letter} {}{fate}", self.label(node)), &node.board) }
        };
        let panels = [Panel::new("expand", board)].into_iter().chain(step.successors.iter().map(successor));
        text += &strip(panels, width);

        let waiting = |node: &Node| {
            let again = if closed.contains(&&node.board) { ", closed" } else { "" };
            format!("{} ({}{again})", compact(&node.board), self.label(node))
        };
        let more = step.frontier - step.open.len() as u64;
        let open =
            step.open.iter().map(waiting).chain((more > 0).then(|| format!("and {} more", grouped(more))));
        text += &wrapped_list("open:", open, width);
        if self.has_closed_set {
            let (earlier, latest) = closed.split_at(closed.len().saturating_sub(CLOSED_SHOWN));
            let earlier = (!earlier.is_empty()).then(|| counted(earlier.len() as u64, "earlier board"));
            let latest = latest.iter().map(|board| compact(board));
            text += &wrapped_list("closed:", earlier.into_iter().chain(latest), width);
        }
        text + "\n"
    }

    /// The steps without the solution, wrapped to `width` columns.
    pub(crate) fn steps_text(&self, width: usize) -> String {
        let mut text = format!(
            "{}.\nSuccessors show their move and {}. The open list starts with the next to leave.\n\n",
            self.rules(),
            self.label_key()
        );
        let mut closed = Vec::new();
        for step in &self.steps {
            if let Some(bound) = step.bound.filter(|_| step.node.g == 0 && self.algorithm.is_depth_first()) {
                let bound = short(self.scale.value(bound));
                let what = if self.algorithm.is_informed() { "f" } else { "depth" };
                text += &format!("From the start, cutting off every {what} above {bound}.\n\n");
            }
            if self.has_closed_set && !closed.contains(&&step.node.board) {
                closed.push(&step.node.board);
            }
            text += &self.step_text(step, &closed, width);
        }
        text + &self.truncation_note().unwrap_or_else(|| self.ending()) + "\n"
    }

    pub(super) fn ending(&self) -> String {
        match (&self.stuck, self.algorithm) {
            (Some(stuck), _) => format!("The search is {stuck}."),
            (_, Algorithm::Bidirectional) => {
                "The two searches have met, and no later meeting can be cheaper.".into()
            }
            (_, Algorithm::BranchAndBound) => "No node is left that could beat the best solution.".into(),
            _ if self.tests_early => "The goal is generated, and the search ends.".into(),
            _ => "The goal leaves the open list, and the search ends.".into(),
        }
    }
}

/// Each step with its successors and the open and closed lists, and then the solution.
impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.steps_text(USUAL_WIDTH))?;
        self.solution.iter().try_for_each(|solution| write!(f, "\n{solution}"))
    }
}

/// Two decimals at most.
pub(super) fn short(value: f64) -> String {
    ((value * 100.0).round() / 100.0).to_string()
}

/// `123/406/758`, where every tile is one digit.
fn compact(board: &Board) -> String {
    if board.size().cells() <= 10 { board.to_string().replace(' ', "") } else { board.to_string() }
}

fn wrapped_list(name: &str, items: impl Iterator<Item = String>, width: usize) -> String {
    const INDENT: usize = 8;
    let (mut text, mut line) = (String::new(), format!("{name:<INDENT$}"));
    for item in items {
        if line.len() > INDENT && line.chars().count() + item.chars().count() > width {
            text.extend([line.trim_end(), "\n"]);
            line = " ".repeat(INDENT);
        }
        line += &format!("{item}  ");
    }
    text + line.trim_end() + "\n"
}
