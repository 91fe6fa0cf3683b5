//! A shortcut for the spellings that large files use. It only ever agrees with the full rules.

use super::options::Given;
use crate::{Board, Size, puzzle::Tiles};

/// `867254301`, `8,6,7,2,5,4,3,0,1` or `8 6 7/2 5 4/3 0 1`, from 3x3 to 5x5, with nothing odd about it.
#[inline]
pub fn board(text: &str, given: Given) -> Option<Board> {
    let (tiles, row_ends) = match <[u8; 9]>::try_from(text.as_bytes()) {
        Ok(digits) => (Tiles::from_slice(&digits.map(|digit| digit.wrapping_sub(b'0'))), 0),
        Err(_) => separated(text)?,
    };
    let size = Size::square(tiles.len()).filter(|&size| given.size.is_none_or(|given| given == size))?;
    let seen = tiles.iter().fold(0, |seen, &tile| seen | 1_u32.unbounded_shl(tile.into()));
    let is_usual = size.rows() >= 3
        && given.blank.is_none()
        && seen == (1 << tiles.len()) - 1
        && (row_ends == 0 || row_ends == (1..size.rows()).map(|row| 1 << (row * size.cols())).sum::<u32>());
    is_usual.then(|| Board::from_permutation(size, tiles))
}

/// Up to 25 numbers with either spaces or commas between them, and a bit for each count of them that a slash follows.
fn separated(text: &str) -> Option<(Tiles, u32)> {
    let (mut tiles, mut row_ends, mut number) = (Tiles::new(), 0, None);
    let gap = text.bytes().find(|&byte| byte == b' ' || byte == b',')?;
    for byte in text.bytes() {
        number = match (byte, number) {
            (b'0'..=b'9', None) => Some(byte - b'0'),
            (b'0'..=b'9', Some(tens @ 1..=2)) => Some(10 * tens + (byte - b'0')),
            (_, Some(tile)) if (byte == gap || byte == b'/') && tiles.len() < 24 => {
                tiles.push(tile);
                row_ends |= u32::from(byte == b'/') << tiles.len();
                None
            }
            _ => return None,
        };
    }
    tiles.push(number?);
    Some((tiles, row_ends))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::text::read_one;

    #[test]
    fn the_shortcut_agrees_with_the_full_rules() {
        let boards = [
            "867254301",
            "8 6 7/2 5 4/3 0 1",
            "8,6,7/2,5,4/3,0,1",
            "8,6,7,2,5,4,3,0,1",
            "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15",
        ];
        let mut taken = 0;
        for (text, sign) in boards.iter().flat_map(|text| " /0129,x".chars().map(move |sign| (text, sign))) {
            for at in 0..text.len() {
                let changed = format!("{}{sign}{}", &text[..at], &text[at + 1..]);
                if let Some(board) = board(&changed, Given::default()) {
                    // A space at the end keeps it from the shortcut.
                    let full = read_one(&format!("{changed} "), Given::default());
                    assert_eq!(full.board.ok(), Some(board), "{changed}");
                    taken += 1;
                }
            }
        }
        assert!(taken > 30, "{taken}");
    }
}
