//! A snapshot of the public API: this file stops compiling if any of it goes or changes.
//! Lines may be added here, never removed or altered.

#![expect(clippy::type_complexity, reason = "the types are what is pinned")]

use std::{
    fmt::{Debug, Display},
    hash::Hash,
    io,
    ops::{ControlFlow, RangeFull, RangeInclusive},
    path::{Path, PathBuf},
    str::FromStr,
    sync::Arc,
    time::Duration,
};

use serde::Serialize;
use taquin::*;

macro_rules! functions {
    ($($function:expr => $signature:ty;)*) => { $(const _: $signature = $function;)* };
}

macro_rules! fields {
    ($($owner:ty { $($field:ident: $kind:ty),* })*) => {
        $($(const _: fn($owner) -> $kind = |owner| owner.$field;)*)*
    };
}

macro_rules! traits {
    ($([$($bounds:tt)*]: $($owner:ty),*;)*) => {
        $(const _: () = {
            const fn has<T: $($bounds)*>() {}
            $(has::<$owner>();)*
        };)*
    };
}

macro_rules! variants {
    ($($owner:ty: $variants:pat,)*) => {
        $(#[allow(unreachable_patterns)]
        const _: fn(&$owner) -> bool = |value| matches!(value, $variants);)*
    };
}

type Input = &'static [u8];

functions! {
    Size::new => fn(usize, usize) -> Result<Size>;
    Size::rows => fn(Size) -> usize;
    Size::cols => fn(Size) -> usize;
    Size::cells => fn(Size) -> usize;
    Move::ALL => [Move; 4];
    Move::opposite => fn(Move) -> Move;
    Board::new => fn(Size, &[u8]) -> Result<Board>;
    Board::parse_sized => fn(&str, Size) -> Result<Board>;
    Board::size => fn(&Board) -> Size;
    Board::tiles => fn(&Board) -> &[u8];
    Board::blank => fn(&Board) -> usize;
    Board::moved => fn(&Board, Move) -> Option<Board>;
    Board::can_reach => fn(&Board, &Board) -> bool;
    |board| board.rows().next() => fn(&Board) -> Option<&[u8]>;
    |board| board.neighbours().next() => fn(&Board) -> Option<(Move, Board)>;
    Goal::board => fn(&Goal, Size) -> Result<Board>;
    Goal::size => fn(&Goal) -> Option<Size>;
    Notation::write => fn(Notation, &Board, &[Move]) -> String;

    Reader::new => fn(Input) -> Reader<Input>;
    Reader::with_size => fn(Input, Size) -> Reader<Input>;
    Reader::next => fn(&mut Reader<Input>) -> Option<io::Result<Record>>;
    Record::line => fn(&Record) -> u64;
    Record::board => fn(&Record) -> Result<&Board>;
    Record::goal => fn(&Record) -> Option<&Goal>;
    Record::notation => fn(&Record) -> Option<Notation>;
    Record::field => fn(&Record, &str) -> Option<String>;

    Solver::new => fn(Board) -> Solver;
    Solver::with_tables => fn(Solver, Tables) -> Solver;
    Solver::with_monitor => fn(Solver, Arc<dyn Monitor>) -> Solver;
    Solver::with_threads => fn(Solver, usize) -> Solver;
    Solver::with_timeout => fn(Solver, Duration) -> Solver;
    Solver::for_goal => fn(&Solver, Board) -> Solver;
    Solver::goal => fn(&Solver) -> &Board;
    Solver::distance => fn(&Solver, &Board) -> Result<Option<u32>>;
    Solver::distances => fn(&Solver, &[u8]) -> Result<Vec<Option<u32>>>;
    Solver::solve => fn(&Solver, &Board) -> Result<Option<Solution>>;
    Solver::searcher => fn(&Solver, &Search) -> Result<Searcher>;
    Solver::hint => fn(&Solver, &Board) -> Result<Option<Hint>>;
    Solver::grade => fn(&Solver, &Board, &str, Notation) -> Result<Grade>;
    Solver::scramble => fn(&Solver, &Scramble) -> Result<Vec<Board>>;
    Solver::stats => fn(&Solver) -> Result<Stats>;
    |solver, range| Ok(solver.boards(range)?.next()) => fn(&Solver, RangeFull) -> Result<Option<(Board, u32)>>;
    Solver::verify => fn(&Solver, &Search, Sample) -> Result<Verification>;
    Solver::evaluate => fn(&Solver, &[Heuristic], Sample) -> Result<Evaluation>;
    Solver::audit => fn(&Solver, &Audit, fn(&Board) -> Result<Answer>) -> Result<AuditReport>;
    Solver::build_tables => fn(&Solver, bool) -> Result<Vec<TableInfo>>;

    Search::algorithm => fn(Search, Algorithm) -> Search;
    Search::heuristic => fn(Search, Heuristic) -> Search;
    Search::weight => fn(Search, f64) -> Search;
    Search::max_nodes => fn(Search, usize) -> Search;
    Searcher::algorithm => fn(&Searcher) -> Algorithm;
    Searcher::heuristic => fn(&Searcher) -> &Heuristic;
    Searcher::solve => fn(&Searcher, &Board) -> Result<Option<Solution>>;
    Searcher::solve_all => fn(&Searcher, &Board, fn(Solution) -> ControlFlow<()>) -> Result<()>;
    Solution::start => fn(&Solution) -> &Board;
    Solution::moves => fn(&Solution) -> &[Move];
    |solution| solution.path().next() => fn(&Solution) -> Option<Board>;
    Solution::is_optimal => fn(&Solution) -> bool;
    Solution::expanded => fn(&Solution) -> u64;
    Solution::generated => fn(&Solution) -> u64;
    Solution::to_html => fn(&Solution) -> String;

    Heuristic::from_fn => fn(&str, fn(&Board) -> f64) -> Heuristic;
    Heuristic::from_batch => fn(&str, fn(&[Board]) -> Result<Vec<f64>>) -> Heuristic;
    Heuristic::from_values => fn(&str, Vec<(Board, f64)>) -> Result<Heuristic>;
    Heuristic::standard => fn() -> Vec<Heuristic>;
    Evaluation::to_html => fn(&Evaluation) -> String;
    Sample::all => fn() -> Sample;
    Sample::of => fn(usize) -> Sample;
    Sample::seed => fn(Sample, u64) -> Sample;
    Scramble::count => fn(Scramble, usize) -> Scramble;
    Scramble::per_distance => fn(Scramble, usize) -> Scramble;
    Scramble::distance => fn(Scramble, RangeInclusive<u32>) -> Scramble;
    Scramble::unsolvable => fn(Scramble) -> Scramble;
    Scramble::seed => fn(Scramble, u64) -> Scramble;
    Audit::sample => fn(Audit, Sample) -> Audit;
    Audit::max_distance => fn(Audit, u32) -> Audit;
    Audit::skip_unsolvable => fn(Audit) -> Audit;
    Audit::boards => fn(Audit, Vec<Board>) -> Audit;
    Audit::notation => fn(Audit, Notation) -> Audit;

    Tables::in_dir => fn(PathBuf) -> Tables;
    Tables::in_cache => fn() -> Tables;
    Tables::files => fn(&Tables) -> Result<Vec<PathBuf>>;
    Tables::describe => fn(&Path) -> Result<TableInfo>;
    Tables::check => fn(&Path) -> Result<TableInfo>;
    Quiet::progress => fn(&Quiet, &str, u64, u64);
    Quiet::searching => fn(&Quiet, u32, u64);
    Quiet::note => fn(&Quiet, &str);
    Quiet::cancelled => fn(&Quiet) -> bool;

    Goal::Board => fn(Board) -> Goal;
    Heuristic::Groups => fn(Vec<Vec<u8>>) -> Heuristic;
    Answer::Moves => fn(Vec<Move>) -> Answer;
    Answer::Length => fn(u32) -> Answer;
    Answer::Path => fn(Vec<Board>) -> Answer;
    Answer::Text => fn(String) -> Answer;
    Error::Input => fn(String) -> Error;
    Error::Heuristic => fn(String) -> Error;
}

struct Quiet;
impl Monitor for Quiet {}

fields! {
    Hint { distance: u32, solutions: u64, moves: Vec<HintMove> }
    HintMove { direction: Move, tile: u8, distance: u32, optimal: bool }
    Grade {
        verdict: Verdict, length: Option<u32>, distance: Option<u32>, remaining: Option<u32>,
        first_mistake: Option<u32>, other_notation: Option<Notation>
    }
    Stats { boards: u64, diameter: u32, mean: f64, histogram: Vec<u64>, hardest: Vec<Board> }
    Verification {
        boards: u64, sampled: bool, failures: u64, first_failure: Option<Failure>, worst_ratio: f64, expanded: u64
    }
    Failure { board: Board, distance: u32, length: u32 }
    Evaluation { goal: Board, stats: Stats, heuristics: Vec<Quality> }
    Quality {
        name: String, boards: u64, sampled: bool, mean: f64, max: f64, exact: u64, mean_error: f64,
        correlation: Option<f64>, overestimates: u64, first_overestimate: Option<Overestimate>,
        inconsistent_edges: u64, first_inconsistency: Option<Inconsistency>, dominates: Vec<String>,
        by_distance: Vec<AtDistance>
    }
    Overestimate { board: Board, distance: u32, estimate: f64 }
    Inconsistency { board: Board, distance: u32, estimate: f64, neighbour: Board, neighbour_estimate: f64 }
    AtDistance {
        distance: u32, boards: u64, mean: f64, min: f64, max: f64, searches: u64, expanded: Option<f64>,
        generated: Option<f64>, branching_factor: Option<f64>, longer_solutions: Option<u64>
    }
    AuditReport {
        passed: bool, proven: bool, boards: u64, planned: u64, verdicts: std::collections::BTreeMap<Verdict, u64>,
        counterexample: Option<Counterexample>, diagnosis: Vec<Diagnosis>, reading: Option<String>,
        stopped: Option<String>
    }
    Counterexample {
        board: Board, verdict: Verdict, distance: Option<u32>, length: Option<u32>, answer: String,
        optimal_moves: Option<String>, first_mistake: Option<u32>, command: Option<String>
    }
    Diagnosis { code: String, message: String }
    TableInfo { size: Size, kind: String, goal: Board, bytes: u64, path: PathBuf }
}

traits! {
    [Send + Sync]: Solver, Searcher, Tables, Board, Solution, Heuristic, Search, Audit, Record, Error;
    [Default]: Solver, Size, Goal, Notation, Search, Sample, Scramble, Audit, Tables;
    [FromStr<Err = Error> + Display]: Board, Size, Goal, Notation, Algorithm, Heuristic;
    [Display]: Solution, Hint, Grade, Verdict, Stats, Evaluation, AuditReport, Limit;
    [Clone + Debug]: Solution, Hint, Grade, Stats, Evaluation, AuditReport, Verification, TableInfo, Record;
    [Clone + Debug]: Heuristic, Search, Scramble, Audit, Answer;
    [Clone]: Tables;
    [Copy + Debug]: Size, Move, Notation, Algorithm, Verdict, Limit, Sample;
    [Eq]: Goal, Notation, Algorithm, Limit;
    [Clone + Debug + Ord + Hash]: Board, Size, Move, Verdict;
    [Serialize]: Board, Grade, Verdict, Stats, Verification, Quality, AuditReport, TableInfo;
    [std::error::Error]: Error;
}

variants! {
    Move: Move::Up | Move::Down | Move::Left | Move::Right,
    Goal: Goal::BlankLast | Goal::BlankFirst | Goal::Spiral,
    Notation: Notation::Blank | Notation::Tile | Notation::Number,
    Algorithm: Algorithm::AStar | Algorithm::IdaStar,
    Heuristic: Heuristic::Table | Heuristic::Zero | Heuristic::Misplaced | Heuristic::Gaschnig | Heuristic::Manhattan,
    Heuristic: Heuristic::LinearConflict | Heuristic::WalkingDistance | Heuristic::Pattern,
    Heuristic: Heuristic::Custom { name: String { .. }, .. },
    Verdict: Verdict::Correct | Verdict::Longer | Verdict::TooShort | Verdict::Illegal | Verdict::Unfinished,
    Verdict: Verdict::WrongSolvability | Verdict::Unreadable | Verdict::Timeout | Verdict::Crash,
    Answer: Answer::Unsolvable,
    Error: Error::DamagedTable { path: PathBuf { .. }, fault: String { .. }, remedy: String { .. }, .. },
    Error: Error::MissingTable { command: String { .. }, .. } | Error::Cancelled,
    Error: Error::Limit { limit: Limit::Time | Limit::Nodes, lower_bound: 0u32, .. },
    Error: Error::Io { action: String { .. }, source: io::Error { .. }, .. },
}
