//! An evaluation as one self-contained page.

use maud::{Markup, PreEscaped, html};

use super::{
    charts,
    evaluation::SUMMARY_KEY,
    html::{figure, page, table},
    text::{Panel, decimal, grouped},
};
use crate::{Evaluation, Quality, study::Origin};

impl Evaluation {
    /// A whole HTML page with the verdicts, charts and tables. It loads nothing from the network.
    pub fn to_html(&self) -> String {
        let title = format!("Heuristics for the {} sliding puzzle", self.goal.size());
        page(&title, html! { (self.verdicts()) (self.charts()) (self.counterexamples()) (self.tables()) })
    }

    pub(super) fn search_costs(&self) -> Vec<charts::Series> {
        let series = |quality: &Quality| charts::Series {
            name: quality.name.clone(),
            points: quality.by_distance.iter().filter_map(|at| Some((at.distance, at.expanded?))).collect(),
        };
        self.heuristics.iter().filter(|quality| quality.has_search_cost()).map(series).collect()
    }

    fn verdicts(&self) -> Markup {
        let cost = |quality| Some((self.mean_expanded(quality)?, quality));
        // An exact heuristic, such as the table, would always win.
        let contends = |quality: &&Quality| quality.overestimates == 0 && quality.exact < quality.boards;
        let best =
            self.heuristics.iter().filter(contends).filter_map(cost).min_by(|a, b| a.0.total_cmp(&b.0));
        html! {
            h2 { "Verdict" }
            @if let Some(caveat) = self.caveat() { p { b { (caveat) } } }
            ul.verdicts {
                @for quality in &self.heuristics {
                    li.faulty[quality.overestimates > 0] { b { (quality.name) } " " (quality.verdict()) }
                }
            }
            @if let Some((expanded, quality)) = best.filter(|_| self.heuristics.len() > 1) {
                p {
                    "Of the admissible estimates, " b { (quality.name) } " saves the most work: A* expands about "
                    (grouped(expanded.round() as u64)) " nodes for one of the boards."
                }
            }
            p {
                "A heuristic is " i { "admissible" } " if it is never above the true distance, and "
                i { "consistent" } " if no move changes it by more than 1."
            }
        }
    }

    fn charts(&self) -> Markup {
        let stats = &self.stats;
        let deepest = if self.origin == Origin::Table { "a hardest board" } else { "the deepest measured" };
        html! {
            h2 { "True distances" }
            p {
                @if self.origin == Origin::Table {
                    (grouped(stats.boards)) " boards can reach the goal. They need " (decimal(stats.mean))
                    " on average, and at most " (stats.scale.text(stats.diameter)) "."
                } @else { "These figures are for " (self.scope()) ". Each distance was proved by search." }
            }
            .charts {
                figure { (PreEscaped(charts::histogram(stats))) }
                (figure([Panel::new("the goal", &self.goal), Panel::new(deepest, &stats.hardest[0])]))
            }
            h2 { "Estimate against distance" }
            p { "A perfect heuristic lies on the orange diagonal. Anything above it is an overestimate." }
            .charts {
                @for quality in &self.heuristics {
                    figure { figcaption { (quality.name) } (PreEscaped(charts::heat_map(quality, stats.last_level()))) }
                }
            }
            @if self.has_search_cost() {
                h2 { "Search cost" }
                p {
                    "A* solved " (self.searched_boards()) ". It breaks ties for the node queued last. "
                    "A node is expanded when its successors are generated; the goal is not expanded, "
                    "and the move that undoes the last one is not generated."
                }
                figure { (PreEscaped(charts::expansions(&self.search_costs()))) }
            }
        }
    }

    fn counterexamples(&self) -> Markup {
        let all = self.heuristics.iter().map(|quality| (&quality.name, quality.counterexamples()));
        let found: Vec<_> = all.filter(|(_, examples)| !examples.is_empty()).collect();
        html! {
            @if !found.is_empty() { h2 { "Counterexamples" } }
            @for (name, examples) in found {
                h3 { (name) }
                @for (sentence, panels) in examples { p { (sentence) } (figure(panels)) }
            }
        }
    }

    fn tables(&self) -> Markup {
        html! {
            h2 { "Tables" }
            (table(&self.summary_rows()))
            p { (SUMMARY_KEY) }
            (table(&self.error_rows()))
            p { (self.error_key()) }
            ul { @for sentence in self.dominance() { li { (sentence) } } }
            @if self.has_search_cost() {
                h3 { "Nodes generated, and effective branching factor b*" }
                (table(&self.cost_rows()))
            }
            h3 { "By distance" }
            @for quality in &self.heuristics {
                details open[self.heuristics.len() == 1] { summary { (quality.name) } (table(&quality.distance_rows())) }
            }
        }
    }
}
