//! What all commands share: output, pipes and usage.

use crate::support::{Place, feed, sh};

#[test]
fn a_solution_is_drawn_with_the_moved_tile_marked() {
    let drawn = "\
2 moves, optimal, as the tiles that slide: 5 8
 start     1: 5      2: 8
┌───────┐ ┌───────┐ ┌───────┐
│ 1 2 3 │ │ 1 2 3 │ │ 1 2 3 │
│ 4 · 6 │ │ 4[5]6 │ │ 4 5 6 │
│ 7 5 8 │ │ 7 · 8 │ │ 7[8]· │
└───────┘ └───────┘ └───────┘
astar with table: 2 expanded, 6 generated
";
    assert_eq!(sh("taquin solve 123406758 --notation number").exits(0).out, drawn);
    assert!(sh("taquin solve fe169b4c0a73d852").out.lines().skip(1).all(|line| line.chars().count() <= 80));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for command in [
        "export",
        "export --format json",
        "scramble --count 100000 --seed 1",
        "distance many",
        "solve many --format csv",
    ] {
        let place = Place::new().with("many", "867254301\n".repeat(100_000));
        let run = place.sh(&format!("(taquin {command}; echo $? >&2) | head -n 1"));
        assert_eq!((run.out.lines().count(), run.err.as_str()), (1, "0\n"), "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_exits_3() {
    for command in
        ["distance 867254301", "solve 867254301 --format csv", "export", "stats", "completions bash"]
    {
        sh(&format!("taquin {command} > /dev/full")).exits(3).says("cannot write");
    }
    sh("taquin heuristics --size 2x2 --report /dev/full").exits(3).says("cannot write");
}

#[test]
fn bad_usage_exits_2() {
    for arguments in [
        "",
        "solve 867254301 --weight 0.5",
        "solve 867254301 --weight nan",
        "solve 867254301 --all --weight 2",
        "solve 867254301 --heuristic pattern:1,2+2,3",
        "solve 867254301 --heuristic pattern:9",
        "distance 867254301 --timeout=-1",
        "distance 867254301 --threads 0",
        "scramble --distance 9-3",
        "stats --size 3x3 --goal 12/30",
        "verify --boards 0",
        "grade 867254301",
        "audit --stream -- echo {}",
        "table build --large",
        "table check missing.taquin",
    ] {
        assert!(!sh(&format!("taquin {arguments}")).exits(2).err.is_empty(), "{arguments}");
    }
}

#[test]
fn quiet_drops_notes_but_not_errors() {
    assert_eq!(sh("taquin distance 134802765 --quiet").exits(1).err, "");
    sh("taquin distance 123456788 --quiet").says("appears twice");
}

#[test]
fn csv_keeps_every_field_or_says_that_it_cannot() {
    let row = |extra: &str| format!("{{\"board\":\"123456780\"{extra}}}\n");
    let place = Place::new()
        .with("early", row("") + &row(",\"late\":[1]"))
        .with("late", row("").repeat(5000) + &row(",\"late\":1"));
    assert!(place.sh("taquin distance early --format csv").out.ends_with(",[1]\n"));
    place.sh("taquin distance late --format csv").says("no column for `late`");
}

#[test]
fn each_record_may_have_its_own_goal() {
    let boards = sh("taquin scramble --count 500 --seed 1").out;
    let rows: String = boards.lines().map(|board| format!("{board},{board}\n")).collect();
    assert_eq!(feed("taquin distance", format!("board,goal\n{rows}")).exits(0).out, "0\n".repeat(500));
}

#[test]
fn completions_cover_the_flags() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(sh(&format!("taquin completions {shell}")).exits(0).out.contains("per-distance"));
    }
}
