//! What holds for any input. The seed is fixed, so a failure repeats.

use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use taquin::{Board, Notation, Size, Solver};

use crate::reading::read;

fn boards() -> impl Strategy<Value = Board> {
    let sizes = prop_oneof![Just((3, 3)), Just((4, 4)), (2..6usize, 2..6usize), (2..=16usize, 2..=16usize)];
    sizes.prop_flat_map(|(rows, cols)| {
        let tiles = Just(Vec::from_iter((0..rows * cols).map(|tile| tile as u8))).prop_shuffle();
        tiles.prop_map(move |tiles| Board::new(Size::new(rows, cols).unwrap(), &tiles).unwrap())
    })
}

fn written(board: &Board, [open, between_tiles, between_rows, close]: [&str; 4]) -> String {
    let row = |tiles: &[u8]| Vec::from_iter(tiles.iter().map(u8::to_string)).join(between_tiles);
    format!("{open}{}{close}", Vec::from_iter(board.rows().map(row)).join(between_rows))
}

/// Every form that can hold a board of this size with no flag.
fn forms(board: &Board) -> Vec<String> {
    let size = board.size();
    let size_line = format!("{size}\n");
    let mut shapes = vec![
        ["", " ", "/", ""],
        ["[[", ", ", "], [", "]]"],
        ["[[", " ", "]\n [", "]]"],
        ["{{", ",", "},{", "}}"],
        [&size_line, " ", "\n", ""],
    ];
    if size.cols() < 9 && size.cols() > 2 {
        shapes.extend([["", " ", "\n", ""], ["", ",", "\r\n", ""], ["| ", " | ", " |\n| ", " |"]]);
    }
    if size.rows() == size.cols() && size.cols() > 2 {
        shapes.extend([["", " ", " ", ""], ["", ";", ";", ""], ["(", ", ", ", ", ")"]]);
    }
    let mut forms: Vec<String> = shapes.into_iter().map(|shape| written(board, shape)).collect();
    if size.rows() == size.cols() && (9..=16).contains(&size.cells()) {
        forms.push(board.tiles().iter().map(|tile| format!("{tile:x}")).collect());
    }
    forms
}

fn makes_two_rows(form: &str, at: usize) -> bool {
    let tiles =
        |part: &str| part.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).count();
    (form.len(), at) == (9, 4) || [&form[..at], &form[at + 1..]].map(tiles) == [8, 8]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_board_in_any_form_reads_back(board in boards()) {
        let tables = [format!("id,board\n7,{board}\n"), serde_json::json!({ "board": board }).to_string()];
        for form in forms(&board).into_iter().chain(tables) {
            prop_assert_eq!(read(&form), [board.to_string()], "{}", form);
        }
    }

    /// `#` is left out: it makes a comment.
    #[test]
    fn one_changed_character_never_makes_a_board_vanish(board in boards(), at: Index, typed in "[ -\"$-~]") {
        for mut form in forms(&board) {
            let at = at.index(form.len());
            // A mark between rows, in the very middle of one line, can make a sound board of two rows.
            if "/;|".contains(&typed) && makes_two_rows(&form, at) {
                continue;
            }
            form.replace_range(at..=at, &typed);
            let records = read(&form);
            let has_note = taquin::Reader::new(form.as_bytes()).any(|record| record.unwrap().note().is_some());
            prop_assert!(has_note || records.contains(&"error".into()) || records == [board.to_string()], "{:?} from {}", records, form);
        }
    }

    #[test]
    fn any_bytes_give_at_most_a_record_a_byte(bytes: Vec<u8>) {
        prop_assert!(read(&bytes).len() <= bytes.len());
    }

    #[test]
    fn any_board_like_text_gives_sound_boards_or_errors(text in "([0-9x ,;/|\n\"\\[\\](){}.:=-]|board|é|│){0,60}") {
        for shown in read(&text).into_iter().filter(|shown| shown != "error") {
            prop_assert_eq!(read(&shown), [shown]);
        }
    }

    #[test]
    fn any_answer_gets_a_grade(answer in "([udlrUDLR0-9 ,→-]|down|é){0,12}") {
        let grade = Solver::default().grade(&"123406758".parse().unwrap(), &answer, Notation::Blank).unwrap();
        prop_assert_eq!(grade.distance, Some(2));
    }
}
