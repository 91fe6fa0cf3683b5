//! The exact answer key for sliding puzzles.
//!
//! A [`Solver`] answers questions about the boards of one goal. For the 8-puzzle it
//! reads a table of all 181,440 distances, which the build script made by
//! breadth-first search.
//!
//! ```
//! use taquin::{Board, Notation, Solver};
//!
//! let solver = Solver::default();
//! let board: Board = "867254301".parse()?;
//! assert_eq!(solver.distance(&board)?, Some(31));
//!
//! let solution = solver.solve(&board)?.expect("it is solvable");
//! assert_eq!(solution.path().last().as_ref(), Some(solver.goal()));
//! println!("{}", Notation::Blank.write(&board, solution.moves()));
//! # Ok::<(), taquin::Error>(())
//! ```
//!
//! | To | Call |
//! |---|---|
//! | Solve with your choice of algorithm and heuristic | [`Solver::searcher`] |
//! | Use another cost, or a goal with equal tiles | [`Solver::with_cost`], [`Board::loose_goal`] |
//! | Compare searches, or watch one | [`Solver::compare`], [`Searcher::trace`] |
//! | Rate each move, or grade an answer | [`Solver::hint`], [`Solver::grade`] |
//! | Draw boards, or list them all | [`Solver::scramble`], [`Solver::sample_boards`], [`Solver::boards`], [`Solver::stats`] |
//! | Set tasks for a language model | [`Solver::tasks`], [`Split`] |
//! | See heuristics on one board, or measure them on all | [`Solver::estimate`], [`Solver::evaluate`] |
//! | Check a search, ours or yours | [`Solver::verify`], [`Solver::audit`] |
//! | Read files of boards | [`Reader`] |
//! | Keep larger tables on disk | [`Tables`] |
//!
//! # Features
//!
//! The core has boards, tables, searches, traces, hints and scrambles. The rest is on by default.
//!
//! | Feature | Adds | Turns on |
//! |---|---|---|
//! | `guides` | The learned guides of the fast search | |
//! | `text` | Files of boards, every written form of a board, and moves in prose | |
//! | `study` | Comparing, measuring, listing, grading, and auditing a function | `text` |
//! | `reports` | Results as text (`Display`), HTML and SVG | `study` |
//! | `programs` | Building, confining and auditing other people's programs | `reports` |
//! | `cli` | The `taquin` program | `programs` |

#![warn(missing_docs)]
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "a module also serves the wings that this build leaves out")
)]

mod cpu;
mod error;
mod heuristic;
mod monitor;
mod parallel;
mod parse;
mod play;
mod puzzle;
mod random;
mod search;
mod solver;
mod state;
mod table;

pub use error::{Error, Limit, Result, Stuck};
pub use heuristic::Heuristic;
pub use monitor::Monitor;
pub use play::{Hint, HintMove, Scramble, Split};
pub use puzzle::{Board, Cost, Goal, Move, Notation, Problem, Puzzle, Size, TileMove};
pub use search::{Algorithm, GoalTest, Order, Search, Ties};
pub use solver::{Counts, Node, Searcher, Solution, Solver, Step, Trace};
pub use table::{TableInfo, Tables, least_costs};

#[cfg(feature = "text")]
mod answer;
#[cfg(feature = "text")]
mod reader;
#[cfg(feature = "text")]
mod scan;
#[cfg(feature = "text")]
pub use reader::{Reader, Record, Setting};

#[cfg(feature = "study")]
mod audit;
#[cfg(feature = "study")]
mod study;
#[cfg(feature = "study")]
pub use {
    audit::{Answer, Audit, AuditReport, Counterexample, Diagnosis},
    study::{
        AtDistance, Comparison, Difference, Estimates, Evaluation, Failure, Grade, GradeSummary,
        Inconsistency, Intervals, Overestimate, Population, Quality, Sample, SearchMean, SearchRun, Share,
        Stats, Task, Verdict, Verification,
    },
};

#[cfg(feature = "reports")]
mod report;
#[cfg(feature = "reports")]
#[doc(hidden)]
pub use report::parts;

#[cfg(feature = "programs")]
mod class;
#[cfg(feature = "programs")]
mod connect;
#[cfg(feature = "programs")]
mod process;
#[cfg(feature = "programs")]
pub use {
    connect::{INSPECTOR, Judged, PathAudit, Recipe, Submission},
    process::{Confinement, Program},
};

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

/// The Rust examples of the manual run as doctests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/recipes.md")]
struct Manual;
