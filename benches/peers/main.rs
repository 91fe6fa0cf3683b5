//! taquin's searches beside slidy's and pathfinding's, on the same boards in one run.
//!
//! Arguments choose groups: `eight`, `command`, `fifteen`, `large`, `build` and `batch`. `TAQUIN_KORF` may name
//! a file of blank-first 4x4 boards, such as Korf's 100, to use in place of seeded ones.

#[path = "../support/mod.rs"]
mod support;
mod textbook;

use std::{env, fs, hint::black_box, process::Command};

use slidy::{
    puzzle::puzzle::Puzzle,
    solver::{Solver3x3Stm, Solver4x3Stm, Solver4x4Stm, solver::Solver as _},
};
use support::{Target, duration, hundred_boards, is_wanted, race, report, report_speedup, seconds};
use taquin::{Algorithm, Board, Goal, Heuristic, Move, Result, Scramble, Search, Solution, Solver, Tables};

fn main() -> Result<()> {
    if is_wanted("eight") {
        eight_puzzle()?;
    }
    if is_wanted("command") {
        whole_commands()?;
    }
    if is_wanted("fifteen") || is_wanted("large") {
        fifteen_puzzle()?;
    }
    if is_wanted("build") {
        twelve_cells()?;
    }
    if is_wanted("batch") {
        million_distances()?;
    }
    Ok(())
}

/// What `benches/python.py` compares the Python package with.
fn million_distances() -> Result<()> {
    let solver = solver("3x3", 0)?;
    let boards: Vec<Board> = solver.boards(..)?.map(|(board, _)| board).collect();
    let tiles: Vec<u8> = boards.iter().cycle().take(1_000_000).flat_map(Board::tiles).copied().collect();
    let (median, _) = race(101, || drop(black_box(solver.distances(&tiles, Err).unwrap())), || ());
    println!("seconds for a million distances in Rust: {median:.6}");
    Ok(())
}

fn for_slidy(boards: &[Board]) -> Vec<Puzzle> {
    boards.iter().map(|board| board.to_string().parse().expect("slidy writes boards as we do")).collect()
}

fn solver(size: &str, threads: usize) -> Result<Solver> {
    Ok(Solver::new(Goal::BlankLast.board(size.parse()?)?).with_threads(threads))
}

fn eight_puzzle() -> Result<()> {
    let solver = solver("3x3", 1)?;
    let boards = solver.scramble(&Scramble::default().count(1000))?;
    let total: usize = boards.iter().map(|board| solver.distance(board).unwrap().unwrap() as usize).sum();
    let each = |(ours, theirs): (f64, f64)| (ours / boards.len() as f64, theirs / boards.len() as f64);
    let ours = |search: Search| {
        let (searcher, boards) = (solver.searcher(&search).unwrap(), &boards);
        move || {
            let length = |board| black_box(searcher.solve(board).unwrap().unwrap()).moves().len();
            assert_eq!(boards.iter().map(length).sum::<usize>(), total);
        }
    };

    let (puzzles, slidy) = (for_slidy(&boards), Solver3x3Stm::default());
    let theirs = || {
        let length = |puzzle| slidy.solve(puzzle).unwrap().len_stm::<u64>() as usize;
        assert_eq!(puzzles.iter().map(length).sum::<usize>(), total);
    };
    // The first round would be enough for a searcher to list every path.
    let table = || ours(Search::default())();
    report_speedup("3x3 A* with the table, times slidy", each(race(501, table, theirs)), 3.0);

    let manhattan = Search::default().heuristic(Heuristic::Manhattan);
    let theirs = || assert_eq!(boards.iter().map(textbook::astar).sum::<usize>(), total);
    let times = race(15, ours(manhattan.clone().algorithm(Algorithm::AStar)), theirs);
    report_speedup("3x3 A* with Manhattan, times pathfinding", each(times), 6.0);

    let theirs = || assert_eq!(boards.iter().map(textbook::idastar).sum::<usize>(), total);
    let times = race(7, ours(manhattan.algorithm(Algorithm::IdaStar)), theirs);
    report_speedup("3x3 IDA* with Manhattan, times pathfinding", each(times), 6.0);

    // A search from a hardest board meets all 181,440.
    let (hardest, bfs) =
        ("867254301".parse()?, solver.searcher(&Search::default().algorithm(Algorithm::BreadthFirst))?);
    let ours = || assert_eq!(bfs.solve(&hardest).unwrap().unwrap().moves().len(), 31);
    let times = race(51, ours, || assert_eq!(textbook::bfs(&hardest), 31));
    report_speedup("3x3 BFS of every board, times pathfinding", times, 5.0);
    Ok(())
}

/// From starting the program to its last line, beside the peers' searches alone. `TAQUIN_PROGRAM` names it.
fn whole_commands() -> Result<()> {
    let (solver, scratch) = (solver("3x3", 1)?, tempfile::tempdir().expect("a temporary directory"));
    let program = env::var("TAQUIN_PROGRAM").unwrap_or("../../target/release/taquin".into());
    let (input, output) = (scratch.path().join("boards"), scratch.path().join("moves"));
    let all = solver.scramble(&Scramble::default().count(181_440))?;
    let against = |work: &str, boards: &[Board], flags: &str, theirs: &dyn Fn() -> usize, least| {
        fs::write(&input, String::from_iter(boards.iter().map(|board| format!("{board}\n")))).unwrap();
        let ours = || {
            let mut command = Command::new(&program);
            command.args(flags.split(' ')).arg(&input).stdout(fs::File::create(&output).unwrap());
            assert!(command.status().expect("the program is built").success());
        };
        let mut total = 0;
        let (ours, theirs) = race(7, ours, || total = theirs());
        let printed = fs::read_to_string(&output).unwrap();
        for (board, moves) in boards.iter().zip(printed.lines()) {
            let step = |letter| "UDLR".find(letter).map(|at| Move::ALL[at]);
            let end = moves.chars().try_fold(board.clone(), |board, letter| board.moved(step(letter)?));
            assert_eq!(end.as_ref(), Some(solver.goal()));
        }
        assert_eq!(printed.len(), total + boards.len());
        report_speedup(work, (ours / boards.len() as f64, theirs / boards.len() as f64), least);
    };

    let million = Vec::from_iter(all.iter().cycle().take(1_000_000).cloned());
    let (puzzles, slidy) = (for_slidy(&million), Solver3x3Stm::default());
    let theirs = || puzzles.iter().map(|it| slidy.solve(it).unwrap().len_stm::<u64>() as usize).sum();
    against("`solve --brief` of a million, times slidy", &million, "solve --brief --threads 1", &theirs, 6.0);
    let searcher = || solver.searcher(&Search::default()).unwrap();
    let length = |found: Result<Option<Solution>>| black_box(found.unwrap().unwrap()).moves().len();
    let (mut own, mut other) = (0, 0);
    let times = race(5, || own = searcher().solve_each(&million).map(length).sum(), || other = theirs());
    assert_eq!(own, other);
    report_speedup("  in the library", (times.0 / 1e6, times.1 / 1e6), 10.0);

    let (some, flags) = (&all[..10_000], "solve --brief --threads 1 --heuristic manhattan");
    let theirs = || some.iter().map(textbook::astar).sum();
    against("the command's A* with Manhattan, times pathfinding", some, flags, &theirs, 7.0);
    Ok(())
}

fn fifteen_boards() -> Result<Vec<Board>> {
    // Turned half round and renamed, a blank-first board is the same problem for blank-last.
    let turned = |board: &Board| {
        let tiles: Vec<u8> = board.tiles().iter().rev().map(|tile| (16 - tile) % 16).collect();
        Board::new(board.size(), &tiles)
    };
    hundred_boards().iter().map(turned).collect()
}

fn fifteen_puzzle() -> Result<()> {
    let boards = fifteen_boards()?;
    let (puzzles, slidy) = (for_slidy(&boards), Solver4x4Stm::default());
    let slidy_moves = || puzzles.iter().map(|p| slidy.solve(p).unwrap().len_stm::<u64>()).sum::<u64>();
    let mut total = 0;
    let slidy_time = seconds(|| total = slidy_moves());
    println!("{} boards of 4x4, {total} moves in all", boards.len());

    let directory = tempfile::tempdir().expect("a temporary directory");
    let fresh = |threads| solver("4x4", threads).unwrap().with_tables(Tables::in_dir(directory.path()));
    for (group, name, least, most_megabytes) in
        [("fifteen", "default", 30.0, 64.0), ("large", "large", 100.0, 800.0)]
    {
        if !is_wanted(group) {
            continue;
        }
        let mut files = Vec::new();
        let building = seconds(|| files = fresh(2).build_tables(name == "large").unwrap());
        let megabytes = files.iter().map(|file| file.bytes).sum::<u64>() as f64 / 1e6;
        let built = format!("built in {}", duration(building));
        report(&format!("4x4 {name} tables, MB"), megabytes, Target::AtMost(most_megabytes), &built);
        if name == "default" {
            report(
                "  their build, as a share of slidy's batch",
                building / slidy_time,
                Target::AtMost(0.1),
                "",
            );
        }

        let (one, two) = (fresh(1), fresh(2));
        let solutions = || boards.iter().map(|board| one.solve(board).unwrap().unwrap());
        let expanded = solutions().map(|found| found.expanded()).sum::<u64>() as f64 / 1e6;
        let ours = || assert_eq!(solutions().map(|found| found.moves().len() as u64).sum::<u64>(), total);
        let times = race(3, ours, || assert_eq!(slidy_moves(), total));
        report_speedup(&format!("4x4 batch with {name} tables, times slidy"), times, least);
        if name == "large" {
            report("  millions of expansions", expanded, Target::AtMost(1.0), "");
        } else {
            println!("  {expanded:.2} million expansions");
            let tiles: Vec<u8> = boards.iter().flat_map(|board| board.tiles().to_vec()).collect();
            let batch = |solver: &Solver| drop(black_box(solver.distances(&tiles, Err).unwrap()));
            report_speedup("  on two cores, times one", race(21, || batch(&two), || batch(&one)), 1.7);
        }
    }
    Ok(())
}

fn twelve_cells() -> Result<()> {
    let directory = tempfile::tempdir().expect("a temporary directory");
    let solver = solver("3x4", 2)?.with_tables(Tables::in_dir(directory.path()));
    let times =
        race(1, || drop(solver.build_tables(false).unwrap()), || drop(black_box(Solver4x3Stm::default())));
    report_speedup("3x4 table on two cores, times slidy", times, 8.0);
    Ok(())
}
