//! What a heuristic costs A*, distance by distance.

use std::ops::ControlFlow;

use super::{AtDistance, Quality};
use crate::{Board, Error, Result, Searcher, Solver, parallel, solver::branching_factor};

#[derive(Clone, Copy, Default)]
struct Sums {
    searches: u64,
    expanded: u64,
    generated: u64,
    longer: u64,
    steps: u64,
}

/// Solves the boards in `chosen`, which holds boards by distance, and fills in `quality`'s rows.
pub fn measure_cost(
    solver: &Solver,
    searcher: &Searcher,
    chosen: &[Vec<Board>],
    quality: &mut Quality,
) -> Result<()> {
    let batch = if solver.goal().size().cells() <= 9 { 10 } else { 1 };
    let batches = chosen
        .iter()
        .enumerate()
        .flat_map(|(distance, boards)| boards.chunks(batch).map(move |chunk| (distance, chunk)));
    let search = |(distance, boards): (usize, &[Board])| {
        (distance, boards.iter().map(|board| searcher.solve(board)).collect::<Result<Vec<_>>>())
    };

    let task = format!("searching with {}", quality.name);
    let (mut done, total) = (0, chosen.iter().map(Vec::len).sum());
    let mut sums = vec![Sums::default(); chosen.len()];
    let stopped = parallel::in_order(solver.control.threads(), batches, search, |(distance, solutions)| {
        let counted = solutions.and_then(|solutions| {
            for solution in solutions.iter().flatten() {
                let sum = &mut sums[distance];
                sum.searches += 1;
                sum.expanded += solution.expanded();
                sum.generated += solution.generated();
                sum.longer += u64::from(
                    !solution.is_optimal()
                        && Some(solution.cost()) > solver.distance(solution.start())?.map(u64::from),
                );
                sum.steps += solution.counts().map_or(distance as u64, |_| solution.moves().len() as u64);
            }
            done += solutions.len();
            solver.control.advance(&task, done, total)
        });
        counted.map_or_else(|error| ControlFlow::Break((distance, error)), ControlFlow::Continue)
    });
    match stopped.break_value() {
        Some((distance, Error::Limit { limit, .. })) => {
            sums.truncate(distance);
            solver.control.advance(&task, total, total)?;
            // Past 12 cells A* is expected to reach its limit, so that needs no note.
            if solver.numbering().is_some() {
                let name = &quality.name;
                solver.control.monitor.note(&format!(
                    "{name} has no search cost from distance {distance}, where A* reached its {limit}"
                ));
            }
        }
        Some((_, error)) => return Err(error),
        None => {}
    }
    for row in &mut quality.by_distance {
        sums.get(row.distance as usize).filter(|sums| sums.searches > 0).inspect(|sums| fill(row, sums));
    }
    Ok(())
}

fn fill(row: &mut AtDistance, sums: &Sums) {
    let generated = sums.generated as f64 / sums.searches as f64;
    row.searches = sums.searches;
    row.expanded = Some(sums.expanded as f64 / sums.searches as f64);
    row.generated = Some(generated);
    row.branching_factor = branching_factor(generated, sums.steps.div_ceil(sums.searches) as u32);
    row.longer_solutions = Some(sums.longer);
}
