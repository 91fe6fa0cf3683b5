//! What an evaluation says, in words and rows that the text and the page share.

use std::fmt;

use super::text::{Panel, USUAL_WIDTH, counted, decimal, grouped, strip, table};
use crate::{AtDistance, Difference, Evaluation, Quality, error::excerpt, study::Origin};

type Rows = Vec<Vec<String>>;

fn or_dash(value: Option<String>) -> String {
    value.unwrap_or_else(|| "-".into())
}

fn header(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

impl Quality {
    /// The end of a sentence that starts with its name.
    pub(super) fn verdict(&self) -> String {
        let among = format!(
            "{} {}",
            if self.sampled { "the measured" } else { "all" },
            grouped(self.boards + self.hunted)
        );
        let jumps = || {
            let change = if self.scale.counts_moves {
                "changes by more than 1"
            } else {
                "falls by more than the cost"
            };
            format!("{change} across {}", counted(self.inconsistent_edges, "move"))
        };
        match (self.overestimates, self.inconsistent_edges) {
            (0, 0) if self.pairs == 0 => format!(
                "is admissible on {among} boards. No two are neighbours, so its consistency is untested."
            ),
            (0, 0) => format!("is admissible and consistent on {among} boards."),
            (0, _) => format!(
                "is admissible on {among} boards, but not consistent: it {}, so A* must reopen boards.",
                jumps()
            ),
            (over, inconsistent) => format!(
                "is not admissible: it overestimates on {} of {among} boards, so A* may miss the shortest solution.{}",
                grouped(over),
                if inconsistent == 0 { String::new() } else { format!(" It also {}.", jumps()) }
            ),
        }
    }

    /// Each with a sentence that introduces it.
    pub(super) fn counterexamples(&self) -> Vec<(String, Vec<Panel>)> {
        let panel = |estimate: f64, board| Panel::new(format!("h = {}", decimal(estimate)), board);
        let over = self.first_overestimate.iter().map(|first| {
            let sentence = format!(
                "The shallowest overestimate: {} is {} from the goal, and gets {}.",
                first.board,
                self.scale.amount(first.distance),
                decimal(first.estimate)
            );
            (sentence, vec![panel(first.estimate, &first.board)])
        });
        let inconsistent = self.first_inconsistency.iter().map(|first| {
            let sentence = format!(
                "The shallowest inconsistency: one move from {} lowers the estimate by {}.",
                first.board,
                decimal(first.estimate - first.neighbour_estimate)
            );
            let marked = first.board.tile_moved_for(&first.neighbour);
            let after = Panel { marked, ..panel(first.neighbour_estimate, &first.neighbour) };
            (sentence, vec![panel(first.estimate, &first.board), after])
        });
        over.chain(inconsistent).collect()
    }

    pub(super) fn distance_rows(&self) -> Rows {
        let names =
            ["distance", "boards", "mean", "min", "max", "expanded", "generated", "b*", "longer solutions"];
        let row = |at: &AtDistance| {
            vec![
                at.distance.to_string(),
                grouped(at.boards),
                format!("{:.2}", at.mean),
                decimal(at.min),
                decimal(at.max),
                or_dash(at.expanded.map(nodes)),
                or_dash(at.generated.map(nodes)),
                or_dash(at.branching_factor.map(|factor| format!("{factor:.2}"))),
                or_dash(at.longer_solutions.map(|longer| format!("{longer} of {}", at.searches))),
            ]
        };
        std::iter::once(header(&names)).chain(self.by_distance.iter().map(row)).collect()
    }

    pub(super) fn has_search_cost(&self) -> bool {
        self.by_distance.iter().any(|at| at.searches > 0)
    }
}

fn nodes(mean: f64) -> String {
    grouped(mean.round() as u64)
}

impl Evaluation {
    /// What was measured.
    pub(super) fn scope(&self) -> String {
        let boards = grouped(self.stats.boards);
        let boards = match self.origin {
            Origin::Table => format!("{boards} boards"),
            Origin::Drawn => {
                format!("a sample of {boards} boards at distances up to {}", self.stats.last_level())
            }
            Origin::Given => format!("the {} given", counted(self.stats.boards, "board")),
        };
        format!("{boards}, mean distance {:.4}", self.stats.mean)
    }

    /// What a reader must know before ranking the rows.
    pub(crate) fn caveat(&self) -> Option<&'static str> {
        (!self.same_boards).then_some("These heuristics were measured on different boards, so their figures cannot be ranked against each other.")
    }

    /// A row for each heuristic, which says how many boards it had if they differ.
    fn rows(&self, names: &[&str], cells: impl Fn(&Quality) -> Vec<String>) -> Rows {
        let row = |name: String, boards: String, cells: Vec<String>| {
            [name].into_iter().chain((!self.same_boards).then_some(boards)).chain(cells).collect()
        };
        let rows = self
            .heuristics
            .iter()
            .map(|quality| row(excerpt(&quality.name), grouped(quality.boards), cells(quality)));
        std::iter::once(row("heuristic".into(), "boards".into(), header(names))).chain(rows).collect()
    }

    pub(super) fn summary_rows(&self) -> Rows {
        self.rows(
            &["mean", "max", "exact", "error", "corr.", "overest.", "inconsist.", "expanded"],
            |quality| {
                vec![
                    format!("{:.4}", quality.mean),
                    decimal(quality.max),
                    grouped(quality.exact),
                    format!("{:.4}", quality.mean_error),
                    or_dash(quality.correlation.map(|correlation| format!("{correlation:.3}"))),
                    grouped(quality.overestimates),
                    grouped(quality.inconsistent_edges),
                    or_dash(self.mean_expanded(quality).map(nodes)),
                ]
            },
        )
    }

    /// The measures that papers report, each with its interval if it has one.
    pub(super) fn error_rows(&self) -> Rows {
        let figure = |value: f64, interval: Option<[f64; 2]>, scale: f64, digits: usize| {
            let interval =
                interval.map(|[low, high]| format!(" ({:.digits$}-{:.digits$})", low * scale, high * scale));
            format!("{:.digits$}{}", value * scale, interval.unwrap_or_default())
        };
        self.rows(&["absolute error", "RMS error", "best move %", "pairs"], |quality| {
            let intervals = quality.intervals.as_ref();
            vec![
                figure(quality.mean_absolute_error, intervals.map(|all| all.mean_absolute_error), 1.0, 2),
                figure(quality.rms_error, intervals.map(|all| all.rms_error), 1.0, 2),
                or_dash(
                    quality
                        .best_move_rate
                        .map(|rate| figure(rate, intervals.and_then(|all| all.best_move_rate), 100.0, 1)),
                ),
                grouped(quality.pairs),
            ]
        })
    }

    pub(super) fn error_key(&self) -> String {
        let mut key = "best move: how often the neighbour with the lowest estimate is on an optimal path.\n\
            pairs: the neighbours that were checked for consistency."
            .to_owned();
        if self.heuristics.iter().any(|quality| quality.intervals.is_some()) {
            key += "\nBrackets hold 95% intervals. A sample can show a fault, but cannot rule one out.";
        }
        key
    }

    /// For a uniformly random board: each distance counts by its share of all boards.
    pub(super) fn mean_expanded(&self, quality: &Quality) -> Option<f64> {
        let weighed = |(distance, &boards): (usize, &u64)| {
            let at = quality.by_distance.iter().find(|at| at.distance as usize == distance)?;
            Some(at.expanded? * boards as f64 / self.stats.boards as f64)
        };
        self.stats.histogram.iter().enumerate().filter(|&(_, &boards)| boards > 0).map(weighed).sum()
    }

    /// The textbook's table: nodes generated and branching factor, at even distances.
    pub(super) fn cost_rows(&self) -> Rows {
        let searched = || self.heuristics.iter().filter(|quality| quality.has_search_cost());
        let row = |distance: u32| {
            let cost = |quality: &Quality| {
                let at = quality.by_distance.iter().find(|at| at.distance == distance)?;
                Some(format!("{} ({:.2})", nodes(at.generated?), at.branching_factor?))
            };
            std::iter::once(distance.to_string()).chain(searched().map(cost).map(or_dash)).collect()
        };
        let names = searched().map(|quality| excerpt(&quality.name));
        let header = std::iter::once("distance".to_owned()).chain(names).collect();
        let is_searched = |&distance: &u32| {
            searched()
                .flat_map(|quality| &quality.by_distance)
                .any(|at| at.distance == distance && at.searches > 0)
        };
        let (last, counts_moves) = (self.stats.last_level(), self.stats.scale.counts_moves);
        let stride = if counts_moves { 2 } else { last.div_ceil(16).max(1) };
        std::iter::once(header)
            .chain((stride..=last).step_by(stride as usize).filter(is_searched).map(row))
            .collect()
    }

    pub(super) fn has_search_cost(&self) -> bool {
        self.heuristics.iter().any(Quality::has_search_cost)
    }

    pub(super) fn searched_boards(&self) -> String {
        match self.searches {
            usize::MAX => "every board".into(),
            most => format!("up to {} a distance", counted(most as u64, "board")),
        }
    }

    pub(super) fn dominance(&self) -> impl Iterator<Item = String> {
        let dominant = self.heuristics.iter().filter(|quality| !quality.dominates.is_empty());
        let scope = if self.same_boards { "" } else { ", on the boards that they share" };
        let differences = self.heuristics.iter().filter_map(|quality| {
            let Difference { other, board, distance, estimate, other_estimate } =
                quality.first_difference.as_ref()?;
            let ([own, others], name) =
                ([estimate, other_estimate].map(|value| decimal(*value)), &quality.name);
            let distance = quality.scale.text(*distance);
            Some(format!(
                "{other} and {name} first differ at distance {distance}: {others} and {own} on {board}."
            ))
        });
        let dominant = dominant.map(move |quality| {
            format!("{} dominates {}{scope}.", quality.name, quality.dominates.join(", "))
        });
        dominant.chain(differences)
    }
}

pub(super) const SUMMARY_KEY: &str = "exact: boards where the estimate is the distance. error: mean of distance \
    minus estimate.\nexpanded: mean nodes that A* expands for one of the boards.";

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Goal {}: {}\n", self.goal, self.scope())?;
        self.caveat().map_or(Ok(()), |caveat| writeln!(f, "{caveat}\n"))?;
        writeln!(f, "{}\n{SUMMARY_KEY}\n", table(&self.summary_rows(), 1))?;
        writeln!(f, "{}\n{}\n", table(&self.error_rows(), 1), self.error_key())?;
        if self.has_search_cost() {
            writeln!(f, "Nodes that A* generates (and branching factor), over {}:", self.searched_boards())?;
            writeln!(f, "{}", table(&self.cost_rows(), 0))?;
        }
        let mut lines = Vec::from_iter(self.dominance());
        for quality in &self.heuristics {
            lines.push(format!("{} {}", quality.name, quality.verdict()));
            let longer: u64 = quality.by_distance.iter().filter_map(|at| at.longer_solutions).sum();
            if longer > 0 {
                let searches = quality.by_distance.iter().map(|at| at.searches).sum();
                lines.push(format!("A* gave a longer solution on {longer} of {} boards.", grouped(searches)));
            }
            for (sentence, panels) in quality.counterexamples() {
                lines.push(format!("{sentence}\n{}", strip(panels, USUAL_WIDTH).trim_end()));
            }
        }
        f.write_str(&lines.join("\n"))
    }
}
