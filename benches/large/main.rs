//! Boards past the exact tables: the lengths and times of fast solutions on one core, and [`exact`] work.
//!
//! ```text
//! cargo bench --bench large                 # every group
//! cargo bench --bench large -- uniform      # or korf-felner, deepcubea, optimal, cores, labelled, rules
//! ```
//!
//! `TAQUIN_KORF_FELNER` and `TAQUIN_DEEPCUBEA` may name tables of those boards for the blank-first goal,
//! with the columns `board` and `optimal`, or `board` and `deepcubea_length`. Without them it takes
//! seeded boards, and compares them with Manhattan distance.

mod exact;
mod rules;
#[path = "../support/mod.rs"]
mod support;

use support::{Target, duration, is_wanted, report, seconds};
use taquin::{Board, Goal, Scramble, Search, Size, Solver};

/// Boards, each with the length to compare it with.
type Cases = Vec<(Board, u32)>;

fn main() {
    let groups: [(&str, fn()); 4] = [
        ("optimal", exact::optimal),
        ("cores", exact::cores),
        ("labelled", exact::labelled),
        ("rules", rules::rules),
    ];
    groups.iter().filter(|(name, _)| is_wanted(name)).for_each(|(_, group)| group());
    if is_wanted("korf-felner") {
        match published("TAQUIN_KORF_FELNER", "optimal") {
            Some(cases) => measure("Korf and Felner's 50, % over optimal", &cases, false, percent_over, 2.0),
            None => measure("uniform 5x5, times Manhattan", &uniform(5, 50), false, ratio, 1.38),
        }
    }
    if is_wanted("uniform") {
        for (side, count, most) in [(6, 50, 1.45), (7, 50, 1.5), (10, 30, 1.8), (16, 20, 2.5)] {
            measure(
                &format!("uniform {side}x{side}, times Manhattan"),
                &uniform(side, count),
                false,
                ratio,
                most,
            );
        }
    }
    if let Some(all) = published("TAQUIN_DEEPCUBEA", "deepcubea_length").filter(|_| is_wanted("deepcubea")) {
        for side in 5..=7 {
            let cases: Cases = all.iter().filter(|(board, _)| board.size().rows() == side).cloned().collect();
            measure(
                &format!("DeepCubeA's {side}x{side}, shortened, % over it"),
                &cases,
                true,
                percent_over,
                0.0,
            );
        }
    }
}

fn ratio(ours: f64, theirs: f64) -> f64 {
    ours / theirs
}

fn percent_over(ours: f64, theirs: f64) -> f64 {
    100.0 * (ours / theirs - 1.0)
}

fn solver(size: Size) -> Solver {
    Solver::new(Goal::BlankFirst.board(size).unwrap())
}

/// Every solution is replayed.
fn measure(work: &str, cases: &Cases, shortens: bool, figure: fn(f64, f64) -> f64, most: f64) {
    let solver = solver(cases[0].0.size());
    let (searcher, mut solutions) = (solver.searcher(&Search::default().fast()).unwrap(), Vec::new());
    let solve = |(board, _): &(Board, u32)| {
        let fast = searcher.solve(board).unwrap().unwrap();
        if shortens { solver.shorten(board, fast.moves()).unwrap() } else { fast }
    };
    let time = seconds(|| solutions.extend(cases.iter().map(solve)));
    assert!(solutions.iter().all(|solution| solution.path().last().as_ref() == Some(solver.goal())));
    let count = cases.len() as f64;
    let ours = solutions.iter().map(|solution| solution.moves().len()).sum::<usize>() as f64 / count;
    let theirs = f64::from(cases.iter().map(|(_, length)| length).sum::<u32>()) / count;
    let detail = format!("{ours:.2} moves against {theirs:.2}, {} a board", duration(time / count));
    report(work, figure(ours, theirs), Target::AtMost(most), &detail);
}

/// Seeded boards, with their Manhattan distances.
fn uniform(side: usize, count: usize) -> Cases {
    let boards =
        solver(Size::new(side, side).unwrap()).scramble(&Scramble::default().count(count).seed(2024));
    let steps = |(cell, &tile): (usize, &u8)| match usize::from(tile) {
        0 => 0,
        home => ((cell / side).abs_diff(home / side) + (cell % side).abs_diff(home % side)) as u32,
    };
    boards
        .unwrap()
        .into_iter()
        .map(|board| (board.clone(), board.tiles().iter().enumerate().map(steps).sum()))
        .collect()
}

/// The boards of the table that an environment variable names, with the lengths in one of its columns.
fn published(variable: &str, column: &str) -> Option<Cases> {
    let text = std::fs::read_to_string(std::env::var_os(variable)?).expect("the file can be read");
    let mut rows = text.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let header = rows.next()?;
    let [board, length] = ["board", column]
        .map(|name| header.iter().position(|&title| title == name).expect("it has the column"));
    Some(rows.map(|row| (row[board].parse().unwrap(), row[length].parse().unwrap())).collect())
}
