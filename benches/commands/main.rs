//! The whole program, timed beside plain tools. It needs sh, awk, xargs, python3 and GNU time.
//!
//! Arguments choose groups: `lookup`, `stream`, `pairs`, `verify`, `heuristics`, `audit`, `connect` and `twelve`.

#[path = "../../tests/suite/habits.rs"]
mod habits;
mod shell;
#[path = "../support/mod.rs"]
mod support;

use shell::Shell;
use support::{Target, duration, is_wanted, median, race, report, report_speedup};

type Group = fn(&Shell);

fn main() {
    let shell = Shell::new();
    let groups: [(&str, Group); 8] = [
        ("lookup", lookup),
        ("stream", stream),
        ("pairs", pairs),
        ("verify", verify),
        ("heuristics", heuristics),
        ("audit", audit),
        ("connect", connect),
        ("twelve", twelve_cells),
    ];
    shell.run("taquin export --format text > boards.txt");
    groups.iter().filter(|(name, _)| is_wanted(name)).for_each(|(_, group)| group(&shell));
}

/// Reports our time as a multiple of theirs.
fn compare(shell: &Shell, work: &str, rounds: usize, [ours, theirs]: [&str; 2], most: f64) {
    let (ours, theirs) = race(rounds, || shell.run(ours), || shell.run(theirs));
    report(
        work,
        ours / theirs,
        Target::AtMost(most),
        &format!("{} against {}", duration(ours), duration(theirs)),
    );
}

/// The peak varies with where the system happens to place the program.
fn memory(shell: &Shell, command: &str, rounds: usize, most: f64) {
    let peaks: Vec<f64> = (0..rounds).map(|_| shell.megabytes(command)).collect();
    let highest = format!("at most {:.2}", peaks.iter().copied().fold(0.0, f64::max));
    report("  MB resident", median(peaks), Target::AtMost(most), &highest);
}

const LOOKUP: &str = "taquin distance 867254301";

fn lookup(shell: &Shell) {
    shell.run("echo 'fn main() {}' > empty.rs && rustc -O empty.rs");
    compare(shell, "one lookup, over an empty Rust program", 1001, [LOOKUP, "./empty"], 2.0);
    memory(shell, LOOKUP, 101, 5.0);
}

fn stream(shell: &Shell) {
    shell.run("taquin scramble --count 100000 --seed 0 | tr -d ' /' > 1e5.txt");
    shell.run("for i in 0 1 2 3 4 5 6 7 8 9; do cat 1e5.txt; done > 1e6.txt");
    shell.run("for i in 0 1 2 3 4 5 6 7 8 9; do cat 1e6.txt; done > 1e7.txt");
    let (million, ten_million) =
        ("taquin distance --threads 1 1e6.txt", "taquin distance --threads 1 1e7.txt");
    compare(shell, "ten million boards, over awk", 5, [ten_million, "awk '{print length}' 1e7.txt"], 3.0);
    memory(shell, ten_million, 3, 20.0);
    compare(shell, "ten million boards, over one million", 5, [ten_million, million], 11.0);
    memory(shell, million, 3, 20.0);
}

/// Each goal is a shuffle, and its board is a few dozen moves away.
fn pairs(shell: &Shell) {
    let solver = taquin::Solver::new(taquin::Goal::BlankLast.board("4x4".parse().unwrap()).unwrap());
    let pair = |(seed, goal): (usize, taquin::Board)| {
        let onward = |board: taquin::Board, turn: usize| {
            let next = Vec::from_iter(board.neighbours());
            next[(seed + 1).wrapping_mul(turn + 7).pow(2) / 11 % next.len()].1.clone()
        };
        format!("{}\n{goal}\n", (0..400).fold(goal.clone(), onward))
    };
    let goals = solver.scramble(&taquin::Scramble::default().count(2000)).unwrap();
    let text = String::from_iter(goals.into_iter().enumerate().map(pair));
    std::fs::write(shell.directory().join("pairs.txt"), text).unwrap();
    println!("2,000 4x4 boards, each with its own goal");
    memory(shell, "taquin distance --pairs pairs.txt", 3, 100.0);
}

fn verify(shell: &Shell) {
    let times = race(9, || shell.run("taquin verify --threads 2"), || shell.run("taquin verify --threads 1"));
    report_speedup("verify on two cores, times one", times, 1.8);
}

fn heuristics(shell: &Shell) {
    compare(shell, "heuristics, over verify", 3, ["taquin heuristics", "taquin verify"], 2.0);
    memory(shell, "taquin heuristics", 3, 200.0);
    shell.run("tr / ' ' < boards.txt | cut -c1-17 > spaces.txt");
    let python = concat!("python3 '", env!("CARGO_MANIFEST_DIR"), "/examples/heuristic.py'");
    let commands = [
        format!("taquin heuristics -- {python} > report.txt"),
        format!("{python} < spaces.txt > values.txt"),
    ];
    compare(
        shell,
        "a Python heuristic measured, over itself alone",
        9,
        commands.each_ref().map(String::as_str),
        1.1,
    );
}

fn audit(shell: &Shell) {
    shell.run("taquin scramble --count 200 --seed 0 > 200.txt");
    let commands = [
        "taquin audit --threads 2 --input 200.txt -- taquin solve --brief {}",
        "xargs -P 2 -I {} taquin solve --brief {} < 200.txt",
    ];
    compare(shell, "audit with a process a board, over xargs", 21, commands, 1.2);
    let commands = ["taquin audit --stream --boards all -- taquin solve --brief", "taquin verify"];
    compare(shell, "audit of every board in a stream, over verify", 3, commands, 1.0);
}

fn is_installed(tool: &str) -> bool {
    std::process::Command::new(tool).arg("--version").output().is_ok_and(|run| run.status.success())
}

/// How many runs of a solver go to finding its recipe, over the solvers of the tests.
fn connect(shell: &Shell) {
    let mut counts = Vec::new();
    for habit in habits::habits().filter(|habit| is_installed(habit.tool())) {
        habit.write(shell.directory());
        shell.run(&format!(
            "taquin audit {} --boards 4 --max-distance 5 --format json > found.json",
            habit.path
        ));
        let found = std::fs::read(shell.directory().join("found.json")).expect("the shell wrote the file");
        let found: serde_json::Value = serde_json::from_slice(&found).expect("it is a record");
        assert!(found["recipe"].to_string().contains(habit.recipe), "{found}");
        counts.extend(found["runs"].as_f64());
    }
    let details = format!("of {} solvers; median {}", counts.len(), median(counts.clone()));
    report(
        "most runs to find a recipe",
        counts.into_iter().fold(0.0, f64::max),
        Target::AtMost(60.0),
        &details,
    );
}

fn twelve_cells(shell: &Shell) {
    report(
        "building the 3x4 table, MB resident",
        shell.megabytes("taquin table build 3x4"),
        Target::AtMost(500.0),
        "",
    );
    let lookup = "taquin distance 0,3,2,1/8,7,6,5/4,11,10,9";
    compare(shell, "one 3x4 lookup, over one 3x3 lookup", 1001, [lookup, LOOKUP], 2.0);
    memory(shell, lookup, 101, 20.0);
}
