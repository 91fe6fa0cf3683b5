//! A comparison of searches, as a table and as a page.

use std::fmt;

use maud::{Markup, PreEscaped, html};

use super::{
    charts,
    html::{self, figure},
    text::{Panel, counted, decimal, grouped, table},
};
use crate::{Board, Comparison, Limit, SearchMean, error::excerpt};

pub(super) const BOUNDS_KEY: &str = "least, most: any correct A* with that heuristic expands a number of boards\n\
    between these, whatever its order of moves and its rule for ties.";
const SHORTCUTS_KEY: &str =
    "*: it takes shortcuts, so its counts are not the textbook's. Giving an order of moves turns them off.";

impl SearchMean {
    fn name(&self) -> String {
        let heuristic = self.heuristic.as_deref().map(|name| format!(" {}", excerpt(name)));
        let weight = if self.weight == 1.0 { String::new() } else { format!(" x{}", self.weight) };
        format!(
            "{}{}{weight}{}",
            self.algorithm,
            heuristic.unwrap_or_default(),
            if self.shortcuts { " *" } else { "" }
        )
    }

    /// What it says in place of `yes` or `no`, if it reached a limit.
    fn optimal_text(&self) -> String {
        let limit = match self.limit {
            Some(Limit::Time) => "time limit",
            Some(Limit::Depth) => "depth limit",
            Some(Limit::Stuck) => "stuck",
            _ => "node limit",
        };
        match (self.boards - self.solved, self.solved) {
            (0, _) => if self.optimal { "yes" } else { "no" }.into(),
            (_, 0) => limit.into(),
            (stopped, _) => format!("{limit} on {stopped}"),
        }
    }

    fn cells(&self) -> Vec<String> {
        let count = |mean: Option<f64>| mean.map_or("-".into(), mean_text);
        let mut cells =
            vec![self.name(), count(self.length), self.cost.map_or("-".into(), decimal), self.optimal_text()];
        cells.extend([self.expanded, self.generated, self.peak_frontier].map(count));
        cells.push(self.branching_factor.map_or("-".into(), |factor| format!("{factor:.2}")));
        cells.push(self.seconds.map_or("-".into(), |seconds| format!("{:.3}", seconds * 1e3)));
        cells.extend(
            [self.least_expanded, self.most_expanded].map(|mean| mean.map(mean_text).unwrap_or_default()),
        );
        cells
    }
}

/// Small means keep a decimal.
fn mean_text(mean: f64) -> String {
    if mean < 100.0 && mean.fract() != 0.0 { format!("{mean:.1}") } else { grouped(mean.round() as u64) }
}

/// The searches of one board, or of all the boards at one distance.
pub(super) struct Section<'a> {
    pub title: String,
    pub means: &'a [SearchMean],
}

impl Section<'_> {
    pub fn rows(&self) -> Vec<Vec<String>> {
        let header = [
            "search",
            "length",
            "cost",
            "optimal",
            "expanded",
            "generated",
            "frontier",
            "b*",
            "ms",
            "least",
            "most",
        ];
        let rows =
            [header.map(String::from).into()].into_iter().chain(self.means.iter().map(SearchMean::cells));
        let columns = if has_bounds(self.means) { header.len() } else { header.len() - 2 };
        let has_costs = self.means.iter().any(|mean| mean.cost != mean.length);
        let shown = (0..columns).filter(|&column| has_costs || header[column] != "cost");
        rows.map(|row: Vec<String>| shown.clone().map(|column| row[column].clone()).collect()).collect()
    }

    /// Bars on a log scale, with A*'s bounds as a line under its bar.
    pub fn bars(&self) -> Markup {
        let counts = self.means.iter().flat_map(|mean| [mean.expanded, mean.most_expanded]).flatten();
        let longest = counts.fold(10.0, f64::max).ln_1p();
        let percent = |count: f64| 100.0 * count.ln_1p() / longest;
        html! { .bars { @for mean in self.means {
            span { (mean.name()) }
            div {
                .bar.longer[!mean.optimal] style=(format!("width:{:.1}%", mean.expanded.map_or(0.0, percent))) {}
                @if let (Some(least), Some(most)) = (mean.least_expanded.map(percent), mean.most_expanded.map(percent)) {
                    .range style=(format!("margin-left:{least:.1}%;width:{:.1}%", most - least)) {}
                }
            }
            span.count { (mean.expanded.map_or_else(|| mean.optimal_text(), mean_text)) }
        } } }
    }
}

fn has_bounds(means: &[SearchMean]) -> bool {
    means.iter().any(|mean| mean.least_expanded.is_some())
}

impl Comparison {
    fn only_board(&self) -> Option<&Board> {
        self.runs
            .first()
            .map(|run| &run.board)
            .filter(|&first| self.runs.iter().all(|run| run.board == *first))
    }

    fn sections<'a>(&self, means: &'a [SearchMean]) -> Vec<Section<'a>> {
        let section = |means: &'a [SearchMean]| {
            let distance = means[0].distance.map_or("unknown".into(), |distance| distance.to_string());
            let title = match self.only_board() {
                Some(board) => {
                    format!(
                        "{board}: distance {}",
                        self.runs[0].distance.map_or(distance, |at| self.scale.text(at))
                    )
                }
                None => format!("Distance {distance}: means over {}", counted(means[0].boards, "board")),
            };
            Section { title, means }
        };
        means.chunk_by(|a, b| a.distance == b.distance).map(section).collect()
    }

    /// A table for each board, which has this many runs.
    pub(crate) fn board_by_board(&self, searches: usize) -> String {
        let tables =
            self.runs.chunks(searches).map(|runs| Comparison { runs: runs.to_vec(), ..*self }.tables());
        self.with_key(tables.collect())
    }

    fn tables(&self) -> String {
        let means = self.by_distance();
        let text = |section: &Section| format!("{}\n{}", section.title, table(&section.rows(), 1).trim_end());
        Vec::from_iter(self.sections(&means).iter().map(text)).join("\n\n")
    }

    fn with_key(&self, mut tables: Vec<String>) -> String {
        tables.extend(self.runs.iter().any(|run| run.least_expanded.is_some()).then(|| BOUNDS_KEY.into()));
        tables.extend(self.runs.iter().any(|run| run.shortcuts).then(|| SHORTCUTS_KEY.into()));
        tables.join("\n\n")
    }

    /// The textbook's table: a row for each distance, with the nodes that each search generated and then its
    /// effective branching factor.
    pub fn by_depth(&self) -> String {
        let means = self.by_distance();
        let rows = Vec::from_iter(means.chunk_by(|a, b| a.distance == b.distance));
        let names = Vec::from_iter(rows.first().into_iter().copied().flatten().map(SearchMean::name));
        let table_of = |title: &str, cell: &dyn Fn(&SearchMean) -> Option<String>| {
            let cell = |mean: &SearchMean| cell(mean).filter(|_| mean.limit.is_none()).unwrap_or("-".into());
            let distance = |means: &[SearchMean]| means[0].distance.map_or("-".into(), |at| at.to_string());
            let body = rows
                .iter()
                .map(|means| [distance(means)].into_iter().chain(means.iter().map(cell)).collect());
            let all = Vec::from_iter([[vec!["d".into()], names.clone()].concat()].into_iter().chain(body));
            format!("{title}\n{}", table(&all, 0))
        };
        let nodes = table_of("Mean nodes generated", &|mean| Some(grouped(mean.generated?.round() as u64)));
        let factors =
            table_of("Effective branching factor", &|mean| Some(format!("{:.2}", mean.branching_factor?)));
        format!("{nodes}\n{}", factors.trim_end())
    }

    /// A whole HTML page with a chart and the tables. It loads nothing from the network.
    pub fn to_html(&self) -> String {
        let means = self.by_distance();
        let sections = self.sections(&means);
        html::page(
            "Searches compared",
            html! {
                @if let Some(board) = self.only_board() { (figure([Panel::new("the board", board)])) }
                h2 { "Boards expanded" }
                @if let [section] = &sections[..] {
                    p {
                        "The scale is logarithmic. An orange bar is a search whose solution was not the shortest. "
                        @if has_bounds(&means) { "The black line under an A* spans what any correct A* could expand." }
                    }
                    (section.bars())
                } @else {
                    figure { (PreEscaped(charts::expansions(&series(&means)))) }
                }
                @for section in &sections { h2 { (section.title) } (html::table(&section.rows())) }
                h2 { "How to read it" }
                p {
                    "A board is " i { "expanded" } " when its successors are made, and each successor is "
                    i { "generated" } ". The goal is not expanded, and the move that undoes the last one is not "
                    "generated. " i { "Frontier" } " is the most nodes that waited at one time, and " i { "ms" }
                    " is milliseconds on one core."
                }
                @if has_bounds(&means) { p { (BOUNDS_KEY) } }
                @if means.iter().any(|mean| mean.shortcuts) { p { (SHORTCUTS_KEY) } }
            },
        )
    }
}

/// For each search, its name and its mean expansions at each distance where it solved every board.
fn series(means: &[SearchMean]) -> Vec<charts::Series> {
    let first_distance = means.iter().take_while(|mean| mean.distance == means[0].distance);
    let points = |name: &str| {
        let whole = means.iter().filter(|mean| mean.name() == name && mean.limit.is_none());
        whole.filter_map(|mean| Some((mean.distance?, mean.expanded?))).collect()
    };
    first_distance.map(SearchMean::name).map(|name| charts::Series { points: points(&name), name }).collect()
}

/// One table for one board, and otherwise a table of means for each distance.
impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.with_key(vec![self.tables()]))
    }
}
