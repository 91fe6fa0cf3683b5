//! Reading boards, and questions about one board.

use serde_json::{Value, json};
use taquin::{
    Board, Cost, Error, Goal, Notation, Record, Result, Scramble, Search, Solution, Solver, TileMove, parts,
};
use wasm_bindgen::prelude::*;

use crate::session::{Reply, Request, board_of, plain, reply};

/// A text's boards past this many are only counted.
const MOST_RECORDS: usize = 1000;
/// Past this size, an optimal search seldom ends.
const MOST_CELLS_SOLVED_EXACTLY: usize = 16;

/// The boards of a text, each with the goal that the text gives it, or with its fault.
#[wasm_bindgen]
pub fn read(request: &str) -> Reply {
    reply(request, |request| {
        // The command takes an argument as one board, and anything else as a file. A text may be either.
        let read = |size| match Record::parse(&request.board, size) {
            one if one.board().is_ok() && request.board.trim().lines().count() == 1 => vec![one],
            one => match Record::parse_all(&request.board, size) {
                all if !all.is_empty() => all,
                _ if one.board().is_ok() => vec![one],
                _ => vec![Record::parse(request.board.trim().lines().next().unwrap_or_default(), size)],
            },
        };
        let mut records = read(None);
        if records.iter().any(|record| record.board().is_err()) {
            // The size only settles a doubt, so that a board of another size can be typed.
            let sized = read(request.size.as_deref().map(str::parse).transpose()?);
            records = if sized.iter().all(|record| record.board().is_ok()) { sized } else { records };
        }
        // A board repeats a tile only as its goal does.
        if let Ok((goal, _)) = request.goal_and_size()
            && matches!(&goal, Goal::Board(goal) if !goal.is_usual())
        {
            let loose = Record::parse_for(&request.board, None, &goal);
            records = if loose.board().is_ok() { vec![loose] } else { records };
        }
        let describe = |record: &Record| match board_of(record) {
            Ok(board) => {
                let (goal, cost) = (record.goal().map(Goal::to_string), record.cost().map(Cost::to_string));
                json!({ "line": record.line(), "board": board, "goal": goal, "cost": cost, "note": record.note() })
            }
            Err(fault) => json!({ "line": record.line(), "fault": fault.to_string() }),
        };
        let first = Vec::from_iter(records.iter().take(MOST_RECORDS).map(describe));
        Ok(json!({ "records": first, "count": records.len() }))
    })
}

/// The goal as a board.
#[wasm_bindgen]
pub fn goal(request: &str) -> Reply {
    reply(request, |request| Ok(json!(request.solver()?.goal())))
}

/// Why the board is unsolvable, or null.
#[wasm_bindgen]
pub fn explain(request: &str) -> Reply {
    reply(request, |request| {
        let (board, solver) = request.puzzle()?;
        Ok(json!((!solver.is_solvable(&board)?).then(|| parts::unsolvable(&board, solver.goal()))))
    })
}

#[wasm_bindgen]
pub fn distance(request: &str) -> Reply {
    reply(request, |request| {
        let (board, solver) = request.puzzle()?;
        Ok(json!(solver.distance(&board)?.map(|units| plain(&solver, units))))
    })
}

fn is_fast(request: &Request, board: &Board) -> bool {
    request.fast.unwrap_or(board.size().cells() > MOST_CELLS_SOLVED_EXACTLY)
}

fn tiles(moves: &[TileMove]) -> Vec<u8> {
    moves.iter().map(|step| step.tile).collect()
}

fn described(solver: &Solver, solution: &Solution, notation: Notation) -> Value {
    json!({
        "moves": solution.written(notation),
        "tiles": tiles(&solution.tile_moves()),
        "length": solution.moves().len(),
        "cost": plain(solver, solution.cost()),
        "optimal": solution.is_optimal(),
        "lowerBound": solution.lower_bound().map(|units| plain(solver, units)),
    })
}

#[wasm_bindgen]
pub fn solve(request: &str) -> Reply {
    reply(request, |request| {
        let ((board, solver), notation) = (request.puzzle()?, request.notation()?);
        let solution = match is_fast(request, &board) {
            true => solver.searcher(&Search::default().fast())?.solve(&board)?,
            false => solver.solve(&board)?,
        };
        Ok(json!(solution.map(|solution| described(&solver, &solution, notation))))
    })
}

#[wasm_bindgen]
pub fn shorten(request: &str) -> Reply {
    reply(request, |request| {
        let ((board, solver), notation) = (request.puzzle()?, request.notation()?);
        let moves = board.read_moves(&request.answer, notation)?;
        Ok(described(&solver, &solver.shorten(&board, &moves)?, notation))
    })
}

#[wasm_bindgen]
pub fn apply(request: &str) -> Reply {
    reply(request, |request| Ok(json!(request.puzzle()?.0.apply(&request.answer, request.notation()?)?)))
}

#[wasm_bindgen]
pub fn hint(request: &str) -> Reply {
    reply(request, |request| {
        let ((board, solver), notation) = (request.puzzle()?, request.notation()?);
        let plan = notation.read_solution(&request.plan, solver.goal())?;
        let hint = match is_fast(request, &board) {
            true => solver.searcher(&Search::default().fast())?.hint(&board, &plan)?,
            false => solver.hint(&board)?,
        };
        Ok(json!(hint.map(|hint| {
            let moves = hint.moves.iter().map(|choice| {
                let (written, distance) = (hint.written(choice, notation), plain(&solver, choice.distance));
                json!({ "move": written, "tile": choice.tile, "distance": distance, "optimal": choice.optimal })
            });
            json!({
                "distance": plain(&solver, hint.distance),
                "lowerBound": plain(&solver, hint.lower_bound),
                "exact": hint.exact,
                "solutions": hint.solutions,
                "moves": Vec::from_iter(moves),
                "plan": hint.written_plan(notation),
                "tiles": tiles(&hint.tile_plan),
            })
        })))
    })
}

#[wasm_bindgen]
pub fn scramble(request: &str) -> Reply {
    reply(request, |request| {
        let (solver, any) = (request.solver()?, Scramble::default().seed(request.seed));
        let Some(distance) = request.distance else { return Ok(json!(solver.scramble(&any)?[0])) };
        match solver.scramble(&any.distance(distance..=distance)) {
            // 12 cells have a table, but one too large to build here.
            Err(Error::MissingTable { .. }) => {
                Ok(json!(solver.sample_boards(1, distance..=distance, request.seed)?[0].0))
            }
            Err(refusal @ Error::Input(_)) => Err(past_diameter(&solver).unwrap_or(refusal)),
            boards => Ok(json!(boards?[0])),
        }
    })
}

fn past_diameter(solver: &Solver) -> Option<Error> {
    let diameter = solver.stats().ok().filter(|_| *solver.cost() == Cost::Move)?.diameter;
    Some(Error::Input(format!(
        "no {} board is more than {diameter} moves from this goal",
        solver.goal().size()
    )))
}

#[wasm_bindgen]
pub fn grade(request: &str) -> Reply {
    reply(request, graded)
}

fn graded(request: &Request) -> Result<Value> {
    let (board, solver) = request.puzzle()?;
    let judge = if request.strict { Solver::grade_strictly } else { Solver::grade };
    let grade = judge(&solver, &board, &request.answer, request.notation()?)?;
    let cost = grade.cost.map(|units| plain(&solver, units));
    let plain = |units: Option<u32>| units.map(|units| plain(&solver, units));
    Ok(json!({
        "verdict": grade.verdict,
        "text": grade.to_string(),
        "length": grade.length,
        "cost": cost,
        "distance": plain(grade.distance),
        "lowerBound": plain(grade.lower_bound),
        "remaining": plain(grade.remaining),
        "firstMistake": grade.first_mistake,
        "illegalMove": grade.illegal_move,
        "reason": grade.reason,
        "extracted": grade.extracted,
        "moves": request.notation()?.write(&board, &grade.tile_moves),
        "tiles": tiles(&grade.tile_moves),
        "otherNotation": grade.other_notation.as_ref().map(Notation::to_string),
    }))
}
