//! `taquin audit PATH`.

use std::{
    fs,
    time::{Duration, Instant},
};

use serde_json::Value;
use taquin::{Audit, Recipe, Sample, Solver, Submission};

use crate::habits::{PYTHON, habits, write_shared};
use crate::support::{Place, Run, board, script};

const FEW: &str = "--boards 6 --max-distance 7 --skip-unsolvable --timeout 60";

fn audit(place: &Place, arguments: &str) -> Run {
    place.sh(&format!("taquin audit {arguments} {FEW} --format json"))
}

/// A place with `solver.py`.
fn python(source: &str) -> Place {
    let place = Place::new().with("solver.py", format!("import core\n{source}\n"));
    write_shared(&place.path(""));
    place
}

fn passes_each_habit_in(tool: &str) {
    assert!(habits().any(|habit| habit.tool() == tool));
    let mut failures = Vec::new();
    for habit in habits().filter(|habit| habit.tool() == tool) {
        let place = Place::new();
        habit.write(&place.path(""));
        let run = audit(&place, habit.path);
        if run.code != 0 || !run.record()["recipe"].to_string().contains(habit.recipe) {
            failures.push(format!("{}: {}{}", habit.path, run.out, run.err));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
#[cfg_attr(lacks_python, ignore = "needs Python")]
fn python_solvers_pass_with_no_flags() {
    passes_each_habit_in(PYTHON);
}

#[test]
#[cfg_attr(lacks_cpp, ignore = "needs a C and C++ compiler")]
fn c_and_cpp_solvers_pass_with_no_flags() {
    passes_each_habit_in("c++");
}

#[test]
#[cfg_attr(lacks_java, ignore = "needs Java")]
fn java_solvers_pass_with_no_flags() {
    passes_each_habit_in("javac");
}

#[test]
#[cfg_attr(lacks_node, ignore = "needs Node")]
fn javascript_solvers_pass_with_no_flags() {
    passes_each_habit_in("node");
}

#[test]
#[cfg_attr(lacks_python, ignore = "needs Python")]
fn a_fault_is_caught_through_each_channel_and_can_be_repeated() {
    let solve =
        "def solve(board):\n    return (core.detour if len(core.moves(board)) > 5 else core.moves)(board)\n";
    for (driver, field) in [
        ("print(solve([int(tile) for tile in input().split()]))", "stdin"),
        ("start = [1, 2, 3, 4, 0, 6, 7, 5, 8]\nprint(solve(start))", "replace"),
        ("", "call"),
    ] {
        let place = python(&format!("{solve}{driver}"));
        let record =
            place.sh("taquin audit solver.py --boards 12 --max-distance 7 --skip-unsolvable --format json");
        let record = record.exits(1).record();
        let wrong = &record["counterexample"];
        assert_eq!((&wrong["distance"], &wrong["length"]), (&6.into(), &8.into()), "{record}");
        assert!(record["recipe"].get(field).is_some(), "{record}");
        assert!(place.sh(wrong["command"].as_str().unwrap()).exits(1).out.contains("1 longer"));
    }
}

#[test]
#[cfg_attr(lacks_python, ignore = "needs Python")]
fn an_undecided_audit_says_how_far_the_solver_was_right() {
    let source =
        "moves = core.moves(map(int, input()))\nprint(f'Moves: {moves}' if len(moves) < 8 else 'Hmm')";
    let place = python(source);
    let recipe = r#"--recipe '{"stdin": ["{}"], "send": "digits"}'"#;
    let run =
        place.sh(&format!("taquin audit solver.py {recipe} --boards 20 --max-distance 8 --skip-unsolvable"));
    assert!(run.exits(3).out.contains("right on every board tried up to distance 7."));
}

#[test]
#[cfg_attr(lacks_python, ignore = "needs Python")]
fn the_original_is_never_changed_and_nothing_is_left_behind() {
    let source = "start = [1, 2, 3, 4, 0, 6, 7, 5, 8]\nopen(__file__, 'w'), open('core.py', 'w'), open('log', 'w')\ncore.show(start)";
    let place = python(source);
    let place = place.with_tmp();
    let before = place.listing(".");
    place.sh(&format!("taquin audit solver.py {FEW}")).exits(0);
    assert_eq!(place.listing("."), before);
}

#[test]
#[cfg_attr(lacks_python, ignore = "needs Python")]
fn a_printed_recipe_can_be_edited_and_passed_back() {
    let source = "board = [int(tile) for tile in input('Board: ').split()]\n\
                  print(*(core.moves if input('1. DFS\\n2. A*\\n') == '2' else core.detour)(board, core.FIRST))";
    let place = python(source);
    let text = place.sh(&format!("taquin audit solver.py {FEW}")).exits(0).out;
    let recipe = text.lines().find_map(|line| line.strip_prefix("Recipe: ")).unwrap();
    let place = place.with("same.json", recipe).with("edited.json", recipe.replace("\"2\"", "\"1\""));
    let again = audit(&place, "solver.py --recipe same.json").exits(0).record();
    assert_eq!((again["recipe"].to_string().as_str(), &again["runs"]), (recipe, &0.into()));
    audit(&place, &format!("solver.py --recipe '{recipe}'")).exits(0);
    audit(&place, "solver.py --recipe edited.json").exits(1);
}

#[test]
fn a_recipe_may_be_saved_as_powershell_saves_it() {
    let recipe = "\u{feff}{\"stdin\": [\"{}\"]}\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    let place = Place::new().with("solver", script("plain")).with("recipe.json", Vec::from_iter(recipe));
    assert_eq!(audit(&place, "solver --recipe recipe.json").exits(0).record()["runs"], 0);
}

#[test]
fn bad_paths_and_recipes_are_refused() {
    let place = Place::new().with("solver.py", "");
    audit(&place, "absent.py").exits(2).says("absent.py");
    audit(&place, r#"solver.py --recipe '{"stdim": []}'"#).exits(2).says("unknown field `stdim`");
    audit(&place, r#"solver.py --recipe '{"files": {"../x": "{}"}}'"#).exits(2).says("outside");
    audit(&place, "solver.py --stream").exits(2);
    place.sh("taquin audit solver.py -- cat").exits(2);
}

#[track_caller]
fn unconnected(run: Run, part: &str) -> Value {
    let record = run.exits(3).record();
    assert!(record["connected"] == false && record.get("counterexample").is_none(), "{record}");
    assert!(format!("{}{}", record["problem"], record["tried"]).contains(part), "{record}");
    record
}

#[test]
#[cfg_attr(lacks_python, ignore = "needs Python")]
fn what_stands_in_the_way_is_named() {
    for (source, part) in [
        ("import not_on_any_machine\nprint(input())", "needs the module not_on_any_machine"),
        ("input()\nprint('Moves: Up Left')", "the same output for every board"),
        ("input()\n1 / 0", "ZeroDivisionError"),
    ] {
        let place = python(source);
        unconnected(audit(&place, "solver.py"), part);
    }
}

#[test]
#[cfg_attr(lacks_cpp, ignore = "needs a C and C++ compiler")]
fn a_compilers_error_is_quoted() {
    unconnected(audit(&Place::new().with("solver.cpp", "int main() { oops }"), "solver.cpp"), "oops");
}

#[test]
#[cfg(unix)]
#[cfg_attr(lacks_cpp, ignore = "needs a C and C++ compiler")]
fn a_program_does_not_stand_in_for_its_broken_source() {
    let place = Place::new().with("work/solver.cpp", "int main() { oops }");
    unconnected(audit(&place.with_program("work/solver", script("letters")), "work"), "oops");
}

#[test]
#[cfg(unix)]
#[cfg_attr(lacks_python, ignore = "needs Python")]
fn a_crash_is_named_with_its_signal() {
    let place = Place::new().with("solver.py", "import os\nos.abort()\n");
    let record =
        place.sh(&format!("taquin audit {FEW} --format json -- python3 solver.py")).exits(1).record();
    assert_eq!(record["diagnosis"][0]["code"], "crash_signal", "{record}");
    assert!(record["diagnosis"][0]["message"].as_str().unwrap().contains("SIGABRT"));
}

#[test]
#[cfg(unix)]
#[cfg_attr(lacks_java, ignore = "needs Java")]
fn a_jar_on_the_class_path_is_used() {
    let habit = habits().find(|habit| habit.tool() == "javac" && habit.path.ends_with(".java")).unwrap();
    let library = Place::new().with("lib/Course.java", "package lib; public class Course {}");
    library.unix_sh("javac lib/Course.java && jar cf course.jar lib/Course.class").exits(0);
    let place = Place::new();
    habit.write(&place.path(""));
    let source =
        fs::read_to_string(place.path(habit.path)).unwrap() + "\nclass Homework extends lib.Course {}\n";
    let place = place.with(habit.path, source);
    let with =
        |jar: &str| place.sh(&format!("CLASSPATH={jar} taquin audit {} {FEW} --format json", habit.path));
    unconnected(with(""), "does not exist");
    with(library.path("course.jar").to_str().unwrap()).exits(0);
}

#[test]
fn a_missing_compiler_or_a_file_that_is_no_solver_is_named() {
    let place =
        Place::new().with("solver.cpp", "int main() { oops }").with("notes.txt", "").with("empty.ipynb", "");
    let without_tools = format!("PATH= taquin audit solver.cpp {FEW} --format json");
    unconnected(place.sh(&without_tools), "it needs c++, which is not installed");
    unconnected(audit(&place, "notes.txt"), "is not a program");
    unconnected(audit(&place, "empty.ipynb"), "is not a notebook");
}

const CALL: &str = r#"--recipe '{"call": "solve({})", "send": "list"}'"#;

#[track_caller]
fn crash_shows_only_its_own_code(name: &str, source: &str, recipe: &str) {
    let record = audit(&Place::new().with(name, source), &format!("{name} {recipe}")).record();
    let shown = record["counterexample"]["answer"].as_str().unwrap();
    let ours = ["runner.", "ast.py", "<call>", "evalmachine", "node:"];
    assert!(shown.contains(name) && shown.contains("oops"), "{shown}");
    assert!(!ours.iter().any(|part| shown.contains(part)), "{shown}");
}

#[test]
#[cfg_attr(lacks_python, ignore = "needs Python")]
fn a_crash_in_python_shows_only_the_solvers_own_code() {
    let typed = r#"--recipe '{"stdin": ["{}"]}'"#;
    let notebook = r#"{"cells": [{"cell_type": "code", "source": "input().oops"}]}"#;
    crash_shows_only_its_own_code("script.py", "input().oops", typed);
    crash_shows_only_its_own_code("lab.ipynb", notebook, typed);
    crash_shows_only_its_own_code("function.py", "def solve(board):\n    board.oops", CALL);
    crash_shows_only_its_own_code("syntax.py", "def oops(", CALL);
}

#[test]
#[cfg_attr(lacks_node, ignore = "needs Node")]
fn a_crash_in_javascript_shows_only_the_solvers_own_code() {
    crash_shows_only_its_own_code("function.js", "function solve(board) { board.oops(); }", CALL);
}

#[track_caller]
fn passes_when_called(name: &str, source: &str) {
    let place = Place::new().with(name, source);
    write_shared(&place.path(""));
    audit(&place, &format!("{name} {CALL}")).exits(0);
}

#[test]
#[cfg_attr(lacks_python, ignore = "needs Python")]
fn a_node_from_python_may_hold_circles_and_endless_counters() {
    let source = "import core, itertools, types
def solve(board):
    node = None
    for tiles in core.walk(board)[0]:
        node = types.SimpleNamespace(tiles=tiles, parent=node, ties=itertools.count())
        node.parent = node.parent or node
    return node";
    passes_when_called("solver.py", source);
}

#[test]
#[cfg_attr(lacks_node, ignore = "needs Node")]
fn a_node_from_javascript_may_hold_circles() {
    let source = "const { moves } = require('./core');
function solve(board) {
  let node = { board };
  node.parent = node;
  for (const move of moves(board)) {
    const blank = node.board.indexOf(0), cell = blank + { up: -3, down: 3, left: -1, right: 1 }[move];
    node = { board: [...node.board], parent: node };
    [node.board[blank], node.board[cell]] = [node.board[cell], 0];
  }
  return node;
}";
    passes_when_called("solver.js", source);
}

#[test]
#[cfg_attr(lacks_python, ignore = "needs Python")]
fn a_given_goal_is_not_traded_for_another() {
    let place = python("core.show(map(int, input().split()), core.FIRST)");
    assert_eq!(audit(&place, "solver.py").exits(0).record()["recipe"]["goal"], "blank-first");
    unconnected(audit(&place, "solver.py --goal spiral"), "standard input");
}

#[test]
#[cfg_attr(lacks_python, ignore = "needs Python")]
fn a_goal_or_a_half_replaced_board_is_never_audited() {
    for source in [
        // The path to a replaced goal would read as the right path in reverse.
        "target = [1, 2, 3, 4, 0, 6, 7, 5, 8]\ncore.show(core.LAST, target)",
        "start = [1, 2, 3, 4, 0, 6, 7, 5, 8]\nassert start[len('four')] == 0\ncore.show(start)",
    ] {
        let place = python(source);
        unconnected(audit(&place, "solver.py"), "solver.py");
    }
}

#[test]
fn runs_are_counted_truly_and_end_at_sixty() {
    let place = Place::new();
    let counting = script(&format!("counting '{}'", place.path("runs").display()));
    let (place, started) = (place.with("solver", counting), Instant::now());
    let record = unconnected(audit(&place, "solver --unconfined"), "as an argument");
    let runs = fs::read_to_string(place.path("runs")).unwrap().lines().count();
    // They also end after a minute, which a very busy machine may take.
    let fewest = if started.elapsed().as_secs() < 60 { 50 } else { 1 };
    assert!(record["runs"] == runs && (fewest..=60).contains(&runs), "{runs} runs: {record}");
}

#[test]
fn the_library_audits_a_path_within_its_budget() {
    // On Windows, cargo puts the stand-in on the tests' own path.
    let endless = if cfg!(windows) { script("sleeping") } else { "#!/bin/sh\nsleep 600\n".into() };
    let place = Place::new().with("endless", endless);
    let (solver, audit) = (Solver::default(), Audit::default().sample(Sample::of(4)).max_distance(5));
    let endless = Submission::new(place.path("endless")).budget(Some(Duration::from_millis(200)));
    let outcome = solver.audit_path(&audit, &endless).unwrap();
    assert!(!outcome.connected && outcome.problem.unwrap().contains("budget"));
}

#[test]
#[cfg_attr(lacks_python, ignore = "needs Python")]
fn the_library_follows_a_recipe() {
    let (solver, audit) = (Solver::default(), Audit::default().sample(Sample::of(4)).max_distance(5));
    let place = python("print(core.moves(map(int, input()), core.ROUND))");
    let recipe: Recipe = r#"{"stdin": ["{}"], "send": "digits"}"#.parse().unwrap();
    let submission = Submission::new(place.path("solver.py")).recipe(recipe).goal(board("123804765"));
    assert!(solver.audit_path(&audit, &submission).unwrap().report.unwrap().passed);
}
