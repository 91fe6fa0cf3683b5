//! The forms that boards come in, and the messages for those that are wrong.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use taquin::{Reader, Solver};

use crate::support::{PROGRAM, Place, feed, random_boards, sh};

const HARDEST: &str = "8 6 7/2 5 4/3 0 1";
const EASY: &str = "1 2 3/4 0 6/7 5 8";

/// Each record as its board, or `error`.
pub fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    let shown = |record: taquin::Record| record.board().map_or("error".into(), ToString::to_string);
    Reader::new(text.as_ref()).map(|record| shown(record.unwrap())).collect()
}

#[test]
fn one_board_in_every_form() {
    let forms = include_str!("../fixtures/one-board.txt").split("\n%\n");
    for form in forms.chain(["8\t6\t7\t2\t5\t4\t3\t0\t1", "8 6 7\r2 5 4\r3 0 1\r", "\u{feff}867254301"]) {
        assert_eq!(read(form), [HARDEST], "{form}");
    }
}

#[test]
fn two_boards_in_every_form() {
    for form in include_str!("../fixtures/two-boards.txt").split("\n%\n") {
        assert_eq!(read(form), [HARDEST, EASY], "{form}");
    }
}

#[test]
fn other_sizes() {
    let fifteen = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";
    for (form, board) in [
        ("0xfe169b4c0a73d852", fifteen),
        ("FE169B4C0A73D852", fifteen),
        ("15 14 1 6\n9 11 4 12\n16 10 7 3\n13 8 5 2", fifteen),
        ("2 3\n4 1 2\n5 0 3", "4 1 2/5 0 3"),
        ("3 2\n4 1\n2 5\n0 3", "4 1/2 5/0 3"),
        ("3 2\n4 1\n0 5", "3 2/4 1/0 5"),
        ("2x3\n4 1 2 5 0 3", "4 1 2/5 0 3"),
        ("2,3,\n4,1,5\n2,0,3", "4 1 5/2 0 3"),
        ("2,3,\n4,1,5\n6,7,8", "2 3 0/4 1 5/6 7 8"),
        ("| 5 |   | 3 |\n| 4 | 1 | 8 |\n| 7 | 6 | 2 |", "5 0 3/4 1 8/7 6 2"),
        ("[[1,2],[3,0]]", "1 2/3 0"),
    ] {
        assert_eq!(read(form), [board], "{form}");
    }
}

#[test]
fn files_saved_again_read_the_same() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(bytes))
    };
    for (command, text) in [
        ("distance", "867254301\n123406758\n"),
        ("distance", "8 6 7\n2 5 4\n3 0 1\n\n1 2 3\n4 0 6\n7 5 8\n"),
        ("grade", "id,board,moves\n1,867254301,LL\n2,123406758,DR\n"),
        ("grade", "{\"board\":\"867254301\",\"moves\":\"LL\"}\n{\"board\":\"123406758\",\"moves\":\"DR\"}\n"),
    ] {
        let mut texts = vec![
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', " \n\n"),
            text.trim_end().into(),
            text.to_uppercase(),
            format!("\u{feff}{text}"),
            format!("Results of week 3\n\n{text}\n\n"),
        ];
        if text.starts_with("id") {
            texts.extend([";", "\t", ", ", "|"].map(|separator| text.replace(',', separator)));
            texts.push(format!("Answers,,\n,,\n{text},,\n"));
            texts.push(text.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\""))).collect());
        }
        let clean = feed(&format!("taquin {command}"), text);
        assert_eq!(clean.out.lines().count(), 2);
        let wide = [utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)];
        for saved in texts.into_iter().map(String::into_bytes).chain(wide) {
            let run = feed(&format!("taquin {command}"), saved.clone());
            assert_eq!(
                (&run.out, run.code),
                (&clean.out, clean.code),
                "{:?}",
                String::from_utf8_lossy(&saved)
            );
        }
    }
}

#[test]
fn messages_name_the_cause() {
    for (arguments, cause) in [
        ("123456788", "tile 8 appears twice and the blank is missing"),
        ("12345678", "a spreadsheet may have dropped a leading 0"),
        ("1 2 3 4 5 0", "2x3 or 3x2: pass --size"),
        ("867254301 --goal 123456789abcdef0", "3x3, but a size line, --size or the goal says 4x4"),
        ("86725q301", "`q` is not a tile"),
        ("boards1.txt", "no file has that name"),
        (".", "is a directory"),
        ("867254301 --goal snake", "no goal is called `snake`"),
        ("/dev/null", "holds no board"),
    ] {
        sh(&format!("taquin distance {arguments}")).exits(2).says(cause);
    }
    feed("taquin distance", "# a grid\n8 6 7\n2 5\n3 0 1\n")
        .exits(2)
        .says(":3: row 2 should have 3 tiles, found 2");
    sh("taquin distance 134802765").exits(1).says("is 4 moves from --goal spiral");
}

#[test]
fn arguments_may_be_tiles_boards_or_files() {
    let place = Place::new().with("more.txt", "123406758");
    for (arguments, out) in [
        ("8 6 7 2 5 4 3 0 1", "31\n"),
        ("8 6 7 2 5 4 3 -1 1", "31\n"),
        ("867 254 301", "31\n"),
        ("4 1 2 5 0 3 --size 2x3", "5\n"),
        ("867254301 more.txt - 123456780", "31\n2\n1\n0\n"),
    ] {
        assert_eq!(place.feed(&format!("taquin distance {arguments}"), "123456708").exits(0).out, out);
    }
}

#[test]
fn a_bad_board_keeps_its_place_and_the_highest_code_wins() {
    let input = "867254301\n867254300\n123456870\n123456789\n123456789\n";
    let run = feed("taquin distance", input).exits(2).says("standard input:2:");
    assert_eq!(run.out, "31\nerror\nunsolvable\n0\n0\n");
    assert_eq!(run.err.matches("read as the blank").count(), 1);
    assert_eq!(feed("taquin distance --format json", input).records()[1]["line"], 2);
}

#[test]
fn input_past_the_limits_is_refused() {
    feed("taquin distance", "1 ".repeat(1 << 20)).exits(2).says("1 MiB");
    feed("taquin distance", "[".repeat(100_000)).exits(2).says("nested too deep");
    feed("taquin distance", "1 ".repeat(289)).exits(2).says("16x16");
    feed("taquin distance", [0x89, b'P', b'N', b'G', 0, 0, 0xff]).exits(2).says("not text");
}

#[test]
fn a_program_that_waits_gets_each_answer_at_once() {
    let place = Place::new();
    let mut child = place
        .command(PROGRAM)
        .arg("distance")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let (sender, answers) = std::sync::mpsc::channel();
    std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
    for (board, answer) in [
        ("867254301", "31"),
        (EASY, "2"),
        ("123456788", "error"),
        ("[[1,2],[0,3]]", "1"),
        ("1,2,3,4,5,6,7,0,8", "1"),
    ] {
        writeln!(input, "{board}").unwrap();
        assert_eq!(answers.recv_timeout(std::time::Duration::from_secs(60)).unwrap(), answer);
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_binary_file_is_refused_once() {
    let run =
        feed("taquin distance", b"PK\x03\x04\0\0]\xff\n".repeat(1000)).exits(2).says("this is not text");
    assert_eq!((run.out.as_str(), run.err.lines().count()), ("error\n", 1));
}

#[test]
fn an_empty_cell_is_the_blank_wherever_it_is() {
    for board in random_boards(&Solver::default(), 3000) {
        for (edge, between) in [("", ","), ("", "\t"), ("|", "|")] {
            let cell = |tile: &u8| if *tile == 0 { String::new() } else { tile.to_string() };
            let line = |row: &[u8]| {
                format!("{edge}{}{edge}\n", row.iter().map(cell).collect::<Vec<_>>().join(between))
            };
            let text: String = board.rows().map(line).collect();
            assert_eq!(read(format!("{text}\n{text}")), [board.to_string(), board.to_string()], "{text}");
        }
    }
}
