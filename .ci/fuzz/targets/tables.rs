//! A damaged table gives an error or the right distance. One whose checksums were made to
//! match may give a wrong distance, but no panic and no endless search, and it fails its proof.
#![no_main]

use std::{fs, sync::LazyLock};

use taquin::{Board, Solver, Tables};
use tempfile::TempDir;

const NAME: &str = "2x3-blank5-exact.v1.taquin";
const SOUND: &[u8] = include_bytes!("../../../tests/fixtures/v1/2x3-blank5-exact.v1.taquin");
const ENTRIES: usize = 4096;
static DIRECTORY: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

libfuzzer_sys::fuzz_target!(|input: (bool, Option<u16>, Vec<(bool, u16, u8)>)| {
    let (forged, length, changes) = input;
    let mut file = SOUND.to_vec();
    for (in_header, at, byte) in changes {
        file[if in_header { usize::from(at) % 128 } else { ENTRIES + usize::from(at) % 360 }] = byte;
    }
    if forged {
        let (at, block) = (20 + usize::from(file[12]), crc32fast::hash(&file[ENTRIES..]));
        file[at..at + 4].copy_from_slice(&block.to_le_bytes());
        let header = crc32fast::hash(&file[20..ENTRIES]);
        file[16..20].copy_from_slice(&header.to_le_bytes());
    }
    file.resize(length.map_or(SOUND.len(), usize::from), 0);
    let path = DIRECTORY.path().join(NAME);
    fs::write(&path, &file).unwrap();

    assert!(Tables::check(&path).is_err() || file[ENTRIES..] == SOUND[ENTRIES..]);
    let board: Board = "4 1 2/5 0 3".parse().unwrap();
    let solver = Solver::new("1 2 3/4 5 0".parse().unwrap()).with_tables(Tables::in_dir(DIRECTORY.path()));
    if let Ok(distance) = solver.distance(&board) {
        assert!(forged || distance == Some(5));
    }
    if let Ok(solution) = solver.solve(&board) {
        assert!(forged || solution.unwrap().moves().len() == 5);
    }
    let _ = (solver.hint(&board), solver.stats());
});
