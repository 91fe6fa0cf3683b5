//! The flags that choose a search.

use std::num::NonZero;

use clap::Args;

use crate::{
    Algorithm, GoalTest, Heuristic, Order, Result, Search, Solver, Ties, cli::input::looks_like_file,
    error::bad_input,
};

#[derive(Args)]
pub struct SearchFlags {
    #[arg(long, value_name = "NAME", help = algorithm_help())]
    algorithm: Option<Algorithm>,
    #[arg(long, value_name = "NAME", value_parser = heuristic, help = heuristic_help())]
    heuristic: Option<Heuristic>,
    /// Multiply the heuristic: A* is faster, and at most W times optimal
    #[arg(long, value_name = "W", default_value_t = 1.0)]
    weight: f64,
    #[command(flatten)]
    rules: RuleFlags,
}

impl SearchFlags {
    pub fn search(&self, max_nodes: Option<usize>) -> Result<Search> {
        let (algorithm, heuristic) = (self.algorithm, self.heuristic.clone());
        let search = Search { algorithm, heuristic, weight: self.weight, max_nodes, ..self.rules.search() };
        search.validate().map(|()| search)
    }
}

/// Notes that these options, named as in [`Search`], have no effect on `search`.
pub fn note_ignored(solver: &Solver, options: &[&str], search: &dyn std::fmt::Display) {
    for option in options {
        let flag = option.replace("closed_set", "no_closed_set").replace('_', "-");
        solver.control.monitor.note(&format!("--{flag} has no effect on {search}"));
    }
}

// The choices that a textbook leaves open, and that node counts depend on.
#[derive(Args)]
pub struct RuleFlags {
    /// The order in which the blank's moves are tried [default: UDLR]
    #[arg(long, value_name = "MOVES")]
    order: Option<Order>,
    /// Among nodes of equal priority, expand the one queued last or first, or the deepest [default: last]
    #[arg(long, value_name = "RULE")]
    ties: Option<Ties>,
    /// When a node is tested for the goal: at its expansion or its generation
    #[arg(long, value_name = "WHEN", default_value = "expansion")]
    goal_test: GoalTest,
    /// Tree search: remember no boards
    #[arg(long)]
    no_closed_set: bool,
    /// How deep dls goes, which it implies
    #[arg(long, value_name = "N", required_if_eq("algorithm", "dls"))]
    depth_limit: Option<u32>,
}

impl RuleFlags {
    pub fn search(&self) -> Search {
        let RuleFlags { order, ties, goal_test, no_closed_set, depth_limit } = *self;
        Search { order, ties, goal_test, closed_set: !no_closed_set, depth_limit, ..Search::default() }
    }
}

#[derive(Args)]
pub struct FastFlags {
    /// Answer any solvable board at once, though perhaps not in the fewest moves
    #[arg(long)]
    fast: bool,
    /// The effort of --fast, which it implies: wider is slower and finds shorter solutions. Or the boards that local-beam keeps
    #[arg(long, value_name = "N")]
    width: Option<NonZero<usize>>,
}

impl FastFlags {
    /// `None` if neither flag was given.
    pub fn search(&self, search: Search) -> Option<Search> {
        match self.width {
            Some(width) if search.algorithm == Some(Algorithm::LocalBeam) && !self.fast => {
                Some(search.width(width.get()))
            }
            Some(width) => Some(search.fast().width(width.get())),
            None => self.fast.then(|| search.fast()),
        }
    }
}

/// Reads a built-in heuristic's name.
pub fn heuristic(name: &str) -> Result<Heuristic> {
    name.parse().map_err(|error| match looks_like_file(name) {
        true => bad_input!(
            "only a built-in heuristic goes here. `solve` and `heuristics` take your own as a command after --, \
             as in `-- python3 my_heuristic.py`"
        ),
        false => error,
    })
}

fn algorithm_help() -> String {
    let names = Vec::from_iter(Algorithm::all().map(|algorithm| algorithm.to_string()));
    format!("{} [default: the fastest optimal one]", names.join(", "))
}

fn heuristic_help() -> String {
    let names = String::from_iter(Heuristic::built_in().map(|heuristic| format!("{heuristic}, ")));
    format!("{names}or your own groups as in pattern:1,2,3,4+5,6,7,8. hamming is another name for misplaced")
}
