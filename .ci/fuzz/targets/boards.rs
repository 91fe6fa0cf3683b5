//! Any bytes give records and no panic, however they are cut into reads, and every board reads back.
#![no_main]

use std::io::Read;

use taquin::{Board, Reader, Size};

fn records(input: impl Read, size: Option<Size>) -> Vec<(u64, Result<Board, String>)> {
    let reader = match size {
        Some(size) => Reader::with_size(input, size),
        None => Reader::new(input),
    };
    let outcome =
        |record: taquin::Record| (record.line(), record.board().cloned().map_err(|fault| fault.to_string()));
    reader.map(Result::unwrap).map(outcome).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let sizes = [None, None, Size::new(3, 3).ok(), Size::new(2, 3).ok(), Size::new(4, 4).ok()];
    let size = sizes[bytes.len() % sizes.len()];
    let whole = records(bytes, size);
    let (head, tail) = bytes.split_at(bytes.len() / 2);
    assert_eq!(records(head.chain(tail), size), whole);
    let alone = String::from_utf8_lossy(bytes).parse::<Board>().ok();
    for board in whole.into_iter().flat_map(|(_, board)| board).chain(alone) {
        assert!(Board::new(board.size(), board.tiles()).is_ok());
        assert_eq!(board.to_string().parse::<Board>().unwrap(), board);
    }
});
