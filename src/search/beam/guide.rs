//! What the beam asks of a guide.

use super::floor::Slide;

/// Says which boards look closer to the goal. It need not be admissible.
pub trait Guide {
    /// What is remembered about a board, so that its successors are quick to score.
    type Memo: Copy;

    fn start(&self, board: &[u8]) -> Self::Memo;

    /// What the slide would add to the board's score.
    fn change(&self, memo: &Self::Memo, slide: Slide) -> i32;

    /// Writes the memo of the board that the slide leaves.
    fn step(&self, memo: &Self::Memo, slide: Slide, next: &mut Self::Memo);
}

/// Two guides whose scores are added.
impl<A: Guide, B: Guide> Guide for (&A, &B) {
    type Memo = (A::Memo, B::Memo);

    fn start(&self, board: &[u8]) -> Self::Memo {
        (self.0.start(board), self.1.start(board))
    }

    #[inline(always)]
    fn change(&self, memo: &Self::Memo, slide: Slide) -> i32 {
        self.0.change(&memo.0, slide) + self.1.change(&memo.1, slide)
    }

    #[inline(always)]
    fn step(&self, memo: &Self::Memo, slide: Slide, next: &mut Self::Memo) {
        self.0.step(&memo.0, slide, &mut next.0);
        self.1.step(&memo.1, slide, &mut next.1);
    }
}

/// A guide's file is little-endian 16-bit numbers.
pub fn numbers(file: &[u8]) -> Vec<i16> {
    file.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect()
}
