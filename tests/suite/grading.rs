//! Hints and grades.

use serde_json::json;
use taquin::{Notation, Solver, Verdict};

use crate::support::{board, feed, random_boards, sh};

#[test]
fn moves_read_as_people_write_them() {
    let (solver, start) = (Solver::default(), board("123046758"));
    for answer in [
        "RDR",
        "r d r",
        "Right, Down, Right",
        "['Right', 'Down', 'Right']",
        "R1DR",
        "→↓→",
        "4 5 8",
        "right -> down -> right",
    ] {
        assert_eq!(
            solver.grade(&start, answer, Notation::Blank).unwrap().verdict,
            Verdict::Correct,
            "{answer}"
        );
    }
    assert_eq!(solver.grade(&board("123456078"), "R2", Notation::Blank).unwrap().verdict, Verdict::Correct);
    for claim in ["Unsolvable", "NOT SOLVABLE", "no solution", "Solution not found", "impossible", "-1"] {
        assert_eq!(
            solver.grade(&board("213456780"), claim, Notation::Blank).unwrap().verdict,
            Verdict::Correct
        );
    }
}

#[test]
fn each_verdict_comes_with_its_facts() {
    for (start, answer, facts) in [
        ("123406758", "DR", json!(["correct", 2, 2, 0, null])),
        ("123456780", "", json!(["correct", 0, 0, 0, null])),
        ("123406758", "DLRR", json!(["longer", 4, 2, 0, 2])),
        ("123406758", "DRLR", json!(["longer", 4, 2, 0, 3])),
        ("123406758", "DD", json!(["illegal", 2, 2, 1, 2])),
        ("123406758", "D", json!(["unfinished", 1, 2, 1, null])),
        ("123406758", "impossible", json!(["wrong_solvability", null, 2, null, null])),
        ("213456780", "U", json!(["wrong_solvability", 1, null, null, null])),
        ("123406758", "maybe", json!(["unreadable", null, 2, null, null])),
        ("123406758", "R999999999", json!(["unreadable", null, 2, null, null])),
    ] {
        let run = sh(&format!("taquin grade {start} '{answer}' --format json"))
            .exits(i32::from(facts[0] != "correct"));
        let found = ["verdict", "length", "distance", "remaining", "first_mistake"]
            .map(|field| run.record()[field].clone());
        assert_eq!(json!(found), facts, "{answer}");
    }
}

#[test]
fn the_other_notation_gets_a_note() {
    sh("taquin grade 123406758 UL").exits(1).says("--notation tile");
    sh("taquin grade 123406758 up left --notation tile").exits(0);
}

#[test]
fn moves_that_end_at_another_goal_get_a_note() {
    sh("taquin grade 312645708 'Left, Up, Up'").exits(1).says("meant for --goal blank-first");
    sh("taquin grade 123456708 R --goal blank-first").exits(1).says("meant for --goal blank-last");
    for moves in ["312645708 LU", "012345678 ''"] {
        assert!(!sh(&format!("taquin grade {moves}")).exits(1).err.contains("meant for"));
    }
}

#[test]
fn solutions_grade_as_correct_in_every_notation_and_format() {
    for (notation, format) in [("blank", "json"), ("tile", "csv"), ("number", "csv"), ("number", "json")] {
        let solve = format!("taquin solve --goal spiral --notation {notation} --format {format}");
        feed(&format!("{solve} | taquin grade"), "283104765\n123804765\n123456780\n")
            .exits(0)
            .says("3 correct");
    }
}

#[test]
fn a_flag_that_conflicts_with_a_record_is_an_error() {
    let input = "board,moves,goal,notation\n123406758,UL,blank-last,tile\n";
    feed("taquin grade --goal 123456780 --notation tile", input).exits(0);
    feed("taquin grade --goal spiral", input).exits(2).says("but --goal is");
    feed("taquin grade --notation blank", input).exits(2).says("but --notation is");
    feed("taquin grade", "867254301").exits(2).says("has no moves");
}

#[test]
fn other_columns_pass_through_and_cannot_become_formulas() {
    let input = "board,moves,verdict,=evil,score\n123406758,=1+1,@SUM(A1),\" +cmd|x\",-2.5\n";
    let out = feed("taquin grade --format csv", input).out;
    let rows: Vec<Vec<&str>> = out.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows[0][17..], ["input_verdict", "'=evil", "score"]);
    assert_eq!((rows[1][1], &rows[1][17..]), ("'=1+1", &["'@SUM(A1)", "' +cmd|x", "-2.5"][..]));
    assert_eq!(feed("taquin grade --format json", input).record()["input_verdict"], "@SUM(A1)");
}

#[test]
fn a_hint_gives_the_true_distance_after_each_move() {
    let solver = Solver::default();
    for start in random_boards(&solver, 500) {
        let hint = solver.hint(&start).unwrap().unwrap();
        let truth = start.neighbours().map(|(step, next)| (step, solver.distance(&next).unwrap().unwrap()));
        assert!(hint.moves.iter().map(|choice| (choice.direction, choice.distance)).eq(truth), "{start}");
    }
    let record = sh("taquin hint 123456708 --notation tile --format json").record();
    assert_eq!(record["moves"][2], json!({ "move": "L", "tile": 8, "distance": 0, "optimal": true }));
}

#[test]
fn only_a_real_claim_counts_for_an_unsolvable_board() {
    for (answer, verdict) in [
        ("NOT FOUND", Verdict::Correct),
        ("Solution not found.", Verdict::Correct),
        ("It cannot be solved", Verdict::Correct),
        ("Error 404: model not found", Verdict::Unreadable),
        ("This puzzle is not unsolvable", Verdict::Unreadable),
        ("None", Verdict::Unreadable),
    ] {
        let grade = Solver::default().grade(&board("213456780"), answer, Notation::Blank).unwrap();
        assert_eq!(grade.verdict, verdict, "{answer}");
    }
}
