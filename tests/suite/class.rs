//! A teacher's folder, and the files for autograders. The students' solvers are scripts round taquin itself.
#![cfg(unix)]

use std::{
    fs,
    io::{Cursor, Write},
    os::unix::fs::PermissionsExt,
    process::Stdio,
};

use serde_json::{Value, json};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::support::{PROGRAM, Place, eventually};

const CORRECT: &str = "#!/bin/sh\ntaquin solve --brief --quiet\n";
/// Two moves too long from distance 8 on: it takes its first move back, and makes it again.
const LONGER: &str = "#!/bin/sh\ntaquin solve --brief --quiet |
    sed -E '/^[UDLR]{8}/ { s/^U/UDU/; s/^D/DUD/; s/^L/LRL/; s/^R/RLR/; }'\n";
/// Correct below distance 8, and then it never ends.
const STALLING: &str = "#!/bin/sh\nmoves=$(taquin solve --brief --quiet)
if [ ${#moves} -ge 8 ]; then touch \"$STALLED\"; exec sleep 300; fi; echo $moves\n";
/// Distances 0, 1, 2, 2, 3 and 4, then 14 and 31, then an unsolvable board.
const BOARDS: &str =
    "123456780\n123456708\n123406758\n123456078\n123046758\n023146758\n813402765\n867254301\n213456780\n";

fn class(files: &[(&str, &[u8])]) -> Place {
    let place = Place::new().with("boards.txt", BOARDS);
    fs::create_dir(place.path("tmp")).unwrap();
    for (name, contents) in files {
        let path = place.path("class").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        if contents.starts_with(b"#!") {
            fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        }
    }
    place
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::default().unix_permissions(0o755)).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

const AUDIT: &str = "STALLED=$PWD/stalled TMPDIR=$PWD/tmp taquin audit --input boards.txt";

fn read(place: &Place, name: &str) -> String {
    fs::read_to_string(place.path(name)).unwrap()
}

fn results(records: &[Value]) -> Value {
    records.iter().map(|record| json!([record["name"], record["result"], record["score"]])).collect()
}

#[test]
fn each_submission_gets_one_record_whatever_it_is() {
    let (correct, longer) = (CORRECT.as_bytes(), LONGER.as_bytes());
    let place = class(&[
        ("ada.sh", correct),
        ("Bo Ødegård/project/solver.sh", longer),
        ("cy.zip", &zipped(&[("hw/solver.sh", correct), ("__MACOSX/hw/._solver.sh", b"\0")])),
        ("Di Li_77_assignsubmission_file/hw.zip", &zipped(&[("solver.sh", correct)])),
        ("ed.pdf", b"%PDF-1.7"),
        ("flo.zip", b"not a zip"),
        ("__MACOSX/._ada.sh", b"\0"),
        (".DS_Store", b"\0"),
    ]);
    let listing = || place.sh("mkfifo class/gus 2> /dev/null; find class tmp ! -name page.html | sort").out;
    let before = listing();
    let records =
        place.sh(&format!("{AUDIT} --class class --report class/page.html --format json")).exits(3).records();
    assert_eq!(
        results(&records),
        json!([
            ["ada.sh", "passed", 100.0],
            ["Bo Ødegård", "failed", 77.77],
            ["cy.zip", "passed", 100.0],
            ["Di Li_77_assignsubmission_file", "passed", 100.0],
            ["ed.pdf", "not connected", null],
            ["flo.zip", "not connected", null],
            ["gus", "not connected", null],
        ])
    );
    assert_eq!((&records[1]["connected"], &records[1]["verdicts"]["longer"]), (&json!(true), &json!(2)));
    assert_eq!((&records[5]["connected"], &records[5]["passed"]), (&json!(false), &json!(false)));
    assert!(records[5]["problem"].as_str().unwrap().contains("cannot unpack flo.zip"));
    assert_eq!(listing(), before, "the folder is changed, or temporary files are left");
}

#[test]
fn a_course_sites_download_is_sorted_by_student() {
    let (correct, main) = (CORRECT.as_bytes(), b"#!/bin/sh\n. ./search.inc\n");
    let download = zipped(&[
        ("hw/doejane_LATE_4711_90210_main.sh", main),
        ("hw/doejane_LATE_4711_90211_search-1.inc", correct),
        ("hw/roeal_4712_90212_main.sh", correct),
        ("hw/HW 1_kim_attempt_2025-03-01-10-00-59.txt", b"Name: Kim"),
        ("hw/HW 1_kim_attempt_2025-03-01-10-00-59_main.sh", correct),
        ("./hw/Lu Xi_88_assignsubmission_file_main.sh", main),
        ("hw\\Lu Xi_88_assignsubmission_file_search.inc", correct),
        ("../outside.sh", correct),
    ]);
    let place = class(&[]).with("download.zip", download);
    assert_eq!(
        results(&place.sh(&format!("{AUDIT} --class download.zip --format json")).exits(0).records()),
        json!([
            ["doejane_LATE_4711", "passed", 100.0],
            ["HW 1_kim_attempt_2025-03-01-10-00-59", "passed", 100.0],
            ["Lu Xi_88_assignsubmission_file", "passed", 100.0],
            ["roeal_4712_90212_main.sh", "passed", 100.0],
        ])
    );
    assert_eq!(fs::read_dir(place.path("tmp")).unwrap().count(), 0);

    let alike = class(&[("hw_2025_10001_ada.sh", correct), ("hw_2025_10002_bo.sh", correct)]);
    assert_eq!(alike.sh(&format!("{AUDIT} --class class --format json")).exits(0).records().len(), 2);
}

#[test]
fn names_and_output_stay_text_in_every_format() {
    let crashing = "#!/bin/sh\nmoves=$(taquin solve --brief --quiet)
        if [ ${#moves} -gt 20 ]; then printf '<script>\\001\\n=1+1' >&2; exit 1; fi; echo $moves\n";
    let place = class(&[("=SUM(1,2).sh", crashing.as_bytes()), ("<img src=x>\u{1b}[2J\n.pdf", b"")]);
    let csv =
        place.sh(&format!("{AUDIT} --class class --format csv --report page.html --junit junit.xml")).out;
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
    assert!(csv.starts_with("name,connected,passed,score,") && !csv.contains(['{', '\u{1}']), "{csv}");
    assert_eq!(rows[1].iter().take(4).collect::<Vec<_>>(), ["'=SUM(1,2).sh", "true", "false", "88.88"]);
    assert_eq!(&rows[0][3], "");
    for text in [read(&place, "page.html"), read(&place, "junit.xml")] {
        assert!(text.contains("&lt;script&gt;") && text.contains("&lt;img src=x&gt;"), "{text}");
        assert!(!text.contains("<script") && !text.contains("<img"));
    }
    assert!(!read(&place, "junit.xml").contains(['\u{1}', '\u{1b}']));
    assert!(!place.sh(&format!("{AUDIT} --class class")).out.contains('\u{1b}'));
}

#[test]
fn an_endless_submission_costs_only_its_budget() {
    let place = class(&[
        ("correct.sh", CORRECT.as_bytes()),
        ("endless.sh", b"#!/bin/sh\nexec sleep 300\n"),
        ("flooding.sh", b"#!/bin/sh\nexec yes\n"),
        ("stalling.sh", STALLING.as_bytes()),
    ]);
    let run = place.sh(&format!("{AUDIT} --class class --threads 4 --timeout 0 --budget 15 --format json"));
    let records = run.exits(3).records();
    assert_eq!(
        results(&records),
        json!([
            ["correct.sh", "passed", 100.0],
            ["endless.sh", "not connected", null],
            ["flooding.sh", "not connected", null],
            ["stalling.sh", "undecided", 66.66],
        ])
    );
    assert!(records[3]["stopped"].as_str().unwrap().contains("budget"));
}

#[test]
fn ctrl_c_still_reports_what_was_learned() {
    let place =
        class(&[("a.sh", CORRECT.as_bytes()), ("b.sh", STALLING.as_bytes()), ("c.sh", CORRECT.as_bytes())]);
    let mut command = place.command(PROGRAM);
    let flags =
        "audit --input boards.txt --class class --threads 1 --timeout 0 --format json --report page.html";
    command.args(flags.split(' ')).env("STALLED", place.path("stalled")).env("TMPDIR", place.path("tmp"));
    let child = command.stdout(Stdio::piped()).spawn().unwrap();
    eventually(|| place.path("stalled").exists());
    place.sh(&format!("kill -INT {}", child.id())).exits(0);
    let output = child.wait_with_output().unwrap();
    let records: Vec<Value> =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().flatten().collect();
    assert_eq!(
        results(&records),
        json!([["a.sh", "passed", 100.0], ["b.sh", "interrupted", null], ["c.sh", "interrupted", null]])
    );
    assert_eq!((output.status.code(), &records[1]["verdicts"]["correct"]), (Some(130), &json!(6)));
    assert!(read(&place, "page.html").contains("1 passed, 2 interrupted"));
    assert_eq!(fs::read_dir(place.path("tmp")).unwrap().count(), 0);
}

#[test]
fn gradescope_gets_a_test_for_each_band_and_they_add_up() {
    let place = class(&[("bo.sh", LONGER.as_bytes()), ("ed.pdf", b"")]);
    let results = |solver: &str, exit| {
        place.sh(&format!("{AUDIT} --gradescope results.json --points 10 {solver}")).exits(exit);
        let results: Value = serde_json::from_str(&read(&place, "results.json")).unwrap();
        assert!(results["output_format"] == "text" && results["execution_time"].is_u64());
        let brief = |test: &Value| json!([test["name"], test["score"], test["max_score"], test["status"]]);
        json!([results["score"], results["tests"].as_array().unwrap().iter().map(brief).collect::<Value>()])
    };
    let expected = json!([
        7.77,
        [
            ["distance 0 to 7", 6.66, 6.66, "passed"],
            ["distance 8 to 15", 0.0, 1.11, "failed"],
            ["distance 24 to 31", 0.0, 1.11, "failed"],
            ["unsolvable", 1.11, 1.12, "passed"],
        ]
    ]);
    assert_eq!(results("class/bo.sh", 1), expected);
    assert_eq!(results("-- class/bo.sh", 1), expected);
    assert_eq!(results("-- ./missing", 2), json!([0.0, [["connecting to the solver", 0.0, 10.0, "failed"]]]));
}

#[test]
fn junit_has_a_timed_case_for_each_band() {
    let place = class(&[("bo.sh", LONGER.replace("taquin", "sleep 0.05; taquin").as_bytes())]);
    place.sh(&format!("{AUDIT} --junit junit.xml -- class/bo.sh")).exits(1);
    let junit = read(&place, "junit.xml");
    assert!(junit.contains(r#"tests="5" failures="3" errors="0" skipped="0""#), "{junit}");
    let shallow = junit.split_once(r#"name="distance 0 to 7" time=""#).unwrap().1.split_once('"').unwrap();
    assert!(
        shallow.0.parse::<f64>().unwrap() >= 0.15 && shallow.1.starts_with("><system-out>6 of 6 correct")
    );
}

#[test]
fn no_old_file_survives_and_a_bad_path_shows_before_the_solver_runs() {
    let place = class(&[("ada.sh", CORRECT.as_bytes())]);
    for broken in ["-- ./missing", "--goal 1123 -- class/ada.sh", "--class nowhere", "--class tmp"] {
        place.sh(&format!("{AUDIT} --junit junit.xml -- class/ada.sh")).exits(0);
        place.sh(&format!("{AUDIT} --junit junit.xml {broken}")).exits(2);
        assert!(read(&place, "junit.xml").contains(r#"tests="1" failures="0" errors="1""#), "{broken}");
    }
    for flag in ["--junit", "--report", "--gradescope"] {
        place
            .sh(&format!("{AUDIT} {flag} nowhere/file -- touch ran"))
            .exits(3)
            .says("cannot write nowhere/file");
        assert!(!place.path("ran").exists());
    }
}
