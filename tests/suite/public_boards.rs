//! Other people's board files, which are not part of the project.

use std::{env, fs, path::PathBuf};

use crate::support::sh;

/// The folder has an `answers.tsv` with a file, its goal and its answers on each line.
#[test]
#[ignore = "needs a folder of boards, named by TAQUIN_BOARDS"]
fn every_file_is_read_or_refused_as_its_answers_say() {
    let folder = PathBuf::from(env::var_os("TAQUIN_BOARDS").expect("set TAQUIN_BOARDS"));
    let answers = fs::read_to_string(folder.join("answers.tsv")).unwrap();
    assert!(answers.lines().count() > 1);
    for line in answers.lines().skip(1) {
        let [file, goal, expected] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let is_out_of_reach =
            |answer: &str| answer == "solvable" || answer.parse().is_ok_and(|moves: u32| moves > 75);
        let timeout = if expected.split(' ').any(is_out_of_reach) { 0.05 } else { 0.0 };
        let run = sh(&format!(
            "taquin distance --goal {goal} --timeout {timeout} '{}'",
            folder.join(file).display()
        ));
        if expected == "error" {
            run.exits(2).says(file);
            continue;
        }
        assert_eq!(run.out.lines().count(), expected.split(' ').count(), "{file}");
        for (found, expected) in run.out.lines().zip(expected.split(' ')) {
            let is_solvable = found == "unknown" || found.parse::<u32>().is_ok();
            assert!(
                found == expected || is_out_of_reach(expected) && is_solvable,
                "{file}: {found}, not {expected}"
            );
        }
    }
}
