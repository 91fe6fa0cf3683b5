//! Which tiles go together in the built-in pattern databases.

use crate::{
    state::{Class, Packed},
    table::Spec,
};

/// The partition that is built on first use.
pub fn standard(class: Class) -> Vec<Spec> {
    match (class.rows, class.cols) {
        // Every canonical goal has its blank among the `b`s, which makes this 6-6-3.
        (4, 4) => drawn(class, "cccb aabb aabb aabb"),
        _ if class.cells() > Packed::MAX_CELLS => Vec::new(),
        _ => {
            // Whole columns keep each group's tiles close, where they get in each other's way most.
            let by_column =
                (0..class.cols).flat_map(|col| (0..class.rows).map(move |row| row * class.cols + col));
            let tiles: Vec<u8> =
                by_column.map(|cell| class.tile_at(cell)).filter(|&tile| tile != 0).collect();
            let group = if class.cells() <= 9 { 4 } else { 6 };
            tiles.chunks(group).map(|tiles| Spec::pattern(class, tiles.to_vec())).collect()
        }
    }
}

/// The stronger 4x4 partition that `table build --large` makes.
pub fn large(class: Class) -> Option<Vec<Spec>> {
    ((class.rows, class.cols) == (4, 4)).then(|| drawn(class, "aaaa aaaa bbbb bbbb"))
}

/// Groups from a picture of the goal with one letter a group. The blank's letter is ignored.
fn drawn(class: Class, picture: &str) -> Vec<Spec> {
    let letters = || picture.bytes().filter(u8::is_ascii_alphabetic).zip(class.tiles());
    let group = |name| {
        letters().filter(|&(letter, tile)| letter == name && tile != 0).map(|(_, tile)| tile).collect()
    };
    let groups = (b'a'..).map(group).take_while(|tiles: &Vec<u8>| !tiles.is_empty());
    groups.map(|tiles| Spec::pattern(class, tiles)).collect()
}
