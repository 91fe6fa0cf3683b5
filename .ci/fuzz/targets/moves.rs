//! Any text gets a grade that agrees with itself.
#![no_main]

use taquin::{Board, Notation, Size, Solver, Verdict};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let board = Board::new(Size::default(), &[1, 2, 3, 4, 0, 6, 7, 5, 8]).unwrap();
    for notation in [Notation::Blank, Notation::Tile, Notation::Number] {
        let grade = Solver::default().grade(&board, text, notation).unwrap();
        let is_optimal =
            grade.length == Some(2) && grade.remaining == Some(0) && grade.first_mistake.is_none();
        assert_eq!(grade.verdict == Verdict::Correct, is_optimal);
        assert!(grade.first_mistake <= grade.length);
    }
});
