//! Watching a search, and comparing searches.

use std::str::FromStr;

use serde_json::{Value, json};
use taquin::{Board, Error, Heuristic, Notation, Result, Search, Searcher, Trace, parts};
use wasm_bindgen::prelude::*;

use crate::session::{Progress, Reply, Request, failure, plain, reply};

/// How many steps of a search are kept, and how many of those its tree shows.
const MOST_STEPS: usize = 10_000;
const MOST_STEPS_DRAWN: usize = 300;
/// A search holds at most this many tiles, which a phone has room for.
const MOST_TILES_HELD: usize = 32_000_000;

fn set<T: FromStr<Err = Error>>(
    search: Search,
    text: &Option<String>,
    with: fn(Search, T) -> Search,
) -> Result<Search> {
    text.iter().try_fold(search, |search, text| Ok(with(search, text.parse()?)))
}

/// The options that a comparison gives every search.
fn shared_options(request: &Request, board: &Board) -> Result<Search> {
    let search = Search::default().max_nodes(MOST_TILES_HELD / board.size().cells());
    set(set(search, &request.order, Search::order)?, &request.ties, Search::ties)
}

fn chosen_search(request: &Request, board: &Board) -> Result<Search> {
    let search = shared_options(request, board)?.weight(request.weight.unwrap_or(1.0)).seed(request.seed);
    let search = request.depth_limit.into_iter().fold(search, Search::depth_limit);
    let search =
        set(search.closed_set(request.closed_set != Some(false)), &request.goal_test, Search::goal_test)?;
    set(set(search, &request.algorithm, Search::algorithm)?, &request.heuristic, Search::heuristic)
}

/// A search that has run, to be shown a step at a time.
#[wasm_bindgen]
pub struct Recording {
    searcher: Searcher,
    board: Board,
    trace: Trace,
    solution: Value,
}

#[wasm_bindgen]
impl Recording {
    /// Fails if the board is unsolvable.
    #[wasm_bindgen(constructor)]
    pub fn new(request: &str) -> Result<Recording, String> {
        let record = |request: Request| {
            let (board, solver) = request.puzzle()?;
            let searcher = solver.searcher(&chosen_search(&request, &board)?)?;
            let unsolvable =
                || Error::Input("a search of an unsolvable board would never find the goal".into());
            let trace = searcher.trace(&board, MOST_STEPS)?.ok_or_else(unsolvable)?;
            let solution = json!(trace.solution.as_ref().map(|solution| json!({
                "moves": solution.written(Notation::Blank),
                "length": solution.moves().len(),
                "cost": plain(&solver, solution.cost()),
                "optimal": solution.is_optimal(),
                "expanded": solution.expanded(),
            })));
            Ok(Recording { searcher, board, trace, solution })
        };
        Request::parse(request).and_then(record).map_err(failure)
    }

    /// The search after `count` steps, with a page of each list. Past the steps that were kept comes its end.
    pub fn at(&self, count: usize, open_from: usize, closed_from: usize, page: usize) -> Reply {
        let Recording { searcher, board, trace, solution } = self;
        let (count, kept) = (count.clamp(1, trace.steps.len() + 1), trace.steps.len());
        let step =
            |open: Vec<_>| parts::step(trace, count, &open, [open_from, closed_from].map(|at| at..at + page));
        let step = (count <= kept).then(|| searcher.open_list(board, count as u64).map(step));
        let drawn = count.min(kept).min(MOST_STEPS_DRAWN);
        let fields = json!({
            "count": count,
            "kept": kept,
            "drawn": drawn,
            "step": step.transpose().map_err(failure)?,
            "tree": parts::tree(trace, drawn, count > kept),
            "solution": solution,
            "ending": parts::ending(trace),
        });
        Ok(fields.to_string())
    }
}

/// The usual searches with no weight, and the one that was chosen. Each finished row is told as progress.
#[wasm_bindgen]
pub fn compare(request: &str) -> Reply {
    reply(request, |request| {
        let (board, solver) = request.puzzle()?;
        let (shared, chosen) = (shared_options(request, &board)?, chosen_search(request, &board)?);
        let mut searches = shared.for_each_of(&[], &[]);
        // The informed searches are the quick ones, so their rows come first.
        searches.reverse();
        if let Ok(searcher) = solver.searcher(&chosen) {
            let heuristic: &Heuristic = searcher.heuristic();
            let is_same = |other: &Search| {
                let other = solver.searcher(other);
                other.is_ok_and(|it| {
                    it.algorithm() == searcher.algorithm()
                        && it.heuristic().to_string() == heuristic.to_string()
                })
            };
            let weight = request.weight.unwrap_or(1.0);
            if weight != 1.0 || !searches.iter().any(is_same) {
                searches.insert(0, chosen.goal_test(Default::default()).closed_set(true));
            }
        }
        let tell = |so_far: &_| Progress::tell(|| json!({ "partial": parts::comparison(so_far) }));
        Ok(parts::comparison(&solver.compare_as_it_goes(&[board], &searches, &tell)?))
    })
}
