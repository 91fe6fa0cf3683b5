//! `--trace` and `--tree`, which show a search's steps before its result.

use std::{
    path::PathBuf,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use crate::{
    Error, Result, Searcher, Solution,
    cli::{
        batch::Case,
        destination::{Destination, Destinations},
        file_kind::FileKind,
        output::{Format, Output, OutputRow},
    },
    error::bad_input,
};

#[derive(clap::Args)]
pub struct StepFlags {
    /// Show each step: its board with g, h and f, its successors, and the open and closed lists
    #[arg(long, conflicts_with = "all")]
    trace: bool,
    /// Draw the search tree
    #[arg(long, value_name = "FILE.svg", conflicts_with = "all")]
    tree: Option<PathBuf>,
    /// The most steps that text and the tree show; JSON has them all
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=2000))]
    steps: u16,
    #[arg(skip)]
    tree_file: Option<Destination>,
    #[arg(skip)]
    boards_seen: AtomicUsize,
}

impl StepFlags {
    pub fn are_wanted(&self) -> bool {
        self.trace || self.tree.is_some()
    }

    /// Checks the flags, and claims the tree's file.
    pub fn prepare(&mut self, format: Format, mut destinations: Destinations) -> Result<()> {
        if self.trace && format == Format::Csv {
            return Err(bad_input!(
                "steps and results have different fields, so --trace needs --format text or json"
            ));
        }
        self.tree_file = destinations.claim("--tree", self.tree.as_deref(), FileKind::Svg)?;
        Ok(())
    }

    /// Solves a board, and writes its steps at once: there may be too many to keep.
    pub fn solve(
        &self,
        case: &Case,
        searcher: &Searcher,
        format: Format,
        width: usize,
    ) -> Result<Option<Solution>> {
        let seen = self.boards_seen.fetch_add(1, Relaxed);
        if self.tree.is_some() && seen == 1 {
            case.solver().control.monitor.note("--tree draws only the first board");
        }
        let (tree, mut output) = (self.tree_file.as_ref().filter(|_| seen == 0), Output::new(format));
        let streams = self.trace && format == Format::Json;
        let kept =
            if tree.is_some() || !streams { searcher.trace(case.board, self.steps.into())? } else { None };
        if let Some((file, trace)) = tree.zip(kept.as_ref()) {
            file.write(&trace.to_svg())?;
        }
        let solved = match kept.filter(|_| !streams) {
            Some(trace) => {
                if self.trace {
                    output.line(&trace.steps_text(width))?;
                }
                trace.limit.map_or(Ok(trace.solution), |(limit, lower_bound)| {
                    Err(Error::Limit {
                        limit,
                        lower_bound,
                        upper_bound: None,
                        stuck: trace.stuck.map(Box::new),
                        sought: None,
                    })
                })
            }
            None => searcher.solve_stepwise(case.board, |step| {
                output.row(&OutputRow::of(&step).in_costs(case.solver().unit()))
            }),
        };
        output.flush().and(solved)
    }
}
