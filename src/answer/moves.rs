//! Makes steps of the words of moves. The way that numbers are written settles what they mean.

use super::{
    said::{Doubt, MAX_MOVES, Said, Step},
    words::{
        Word::{self, *},
        Words,
    },
};
use crate::{Notation, Size, scan::plain};

#[derive(Clone, Copy, PartialEq)]
enum NumberRole {
    /// `R2 D`
    Repeats,
    /// `1 down 2 right`, or `2 DR`
    Counting,
    /// `5U 8L`, or `5 8`
    Tiles,
}

/// Moves as written, before a board gives them a meaning.
#[derive(Clone, Default)]
pub(crate) struct WrittenMoves {
    pub steps: Vec<Step>,
    /// Set if the steps are only the likeliest reading. An audit can test that on many outputs.
    pub doubt: Option<Doubt>,
}

/// The first words, as far as they are those of moves. After a move, a colon or a dash may start a remark.
pub fn phrase<'a>(words: &'a [Word]) -> &'a [Word<'a>] {
    let ends = |&at: &usize| {
        let follows_move = matches!(words[..at], [.., last] if last.names_a_move() || last == Aside);
        match words[at..] {
            [Mark(':'), Direction(_), ..] if matches!(words[..at], [.., Tile(_)]) => false,
            [Mark(':' | '='), ..] => follows_move && !words[at..].iter().take(4).any(|&word| word == Board),
            [Mark('→'), next @ (SomeTile | Verb | Swap | Blank), ..] => follows_move && next != words[0],
            _ => matches!(words[at], Other(_)),
        }
    };
    &words[..(0..words.len()).find(ends).unwrap_or(words.len())]
}

impl WrittenMoves {
    /// `None` unless the whole text is moves. No text is no moves.
    pub fn read(text: &str, size: Size, notation: Notation) -> Option<WrittenMoves> {
        WrittenMoves::of_whole(&Words::new(&plain(text).to_ascii_lowercase(), size.into()), size, notation)
    }

    pub(super) fn of_whole(words: &Words, size: Size, notation: Notation) -> Option<WrittenMoves> {
        let is_empty = || !words.text.contains(char::is_alphanumeric);
        let whole = Some(phrase(&words.all)).filter(|phrase| phrase.len() == words.all.len())?;
        WrittenMoves::of(whole, size, notation).or_else(|| is_empty().then(WrittenMoves::default))
    }

    /// `None` unless the words are some moves.
    pub(super) fn of(words: &[Word], size: Size, notation: Notation) -> Option<WrittenMoves> {
        let (role, doubt) = role_of_numbers(words, size, notation)?;
        let mut builder = StepBuilder::default();
        // Lines are joined if each has one move, or says that it follows the last.
        let (mut lines, mut has_long_line) = (0, false);
        for line in words.split(|word| matches!(word, Mark('\n' | '.' | ';') | Item(_))) {
            let known = builder.steps.len();
            line.split(|&word| word == Then).try_for_each(|clause| builder.add_clause(clause, role))?;
            lines += usize::from(builder.steps.len() > known && line.first() != Some(&Then));
            has_long_line |= builder.steps.len() > known + 1;
        }
        let too_long = (length(&builder.steps) > MAX_MOVES).then_some(Doubt::TooLong);
        let doubt = too_long.or(doubt).or((lines > 1 && has_long_line).then_some(Doubt::Several));
        // In `down, 5 goes up` one move is said twice. Only a list's numbers show that it is not.
        let is_mixed = builder.steps.windows(2).any(|pair| pair[0].tile.is_some() != pair[1].tile.is_some())
            && !words.iter().any(|word| matches!(word, Item(_)));
        (!builder.steps.is_empty() && !is_mixed).then_some(WrittenMoves { steps: builder.steps, doubt })
    }

    /// Whether each step names what this notation does: a tile, or else a direction.
    pub fn are_in(&self, notation: Notation) -> bool {
        let is_number = notation == Notation::Number;
        self.steps.iter().all(|step| if is_number { step.tile.is_some() } else { step.direction.is_some() })
    }

    pub(super) fn said(self) -> Result<Said, Doubt> {
        self.doubt.map_or(Ok(Said::Moves(self.steps)), Err)
    }
}

pub fn length(steps: &[Step]) -> usize {
    steps.iter().fold(0, |sum, step| sum.saturating_add(step.times.unwrap_or(1) as usize))
}

/// `None` if the numbers are too large for tiles, as the rows of a board are.
fn role_of_numbers(words: &[Word], size: Size, notation: Notation) -> Option<(NumberRole, Option<Doubt>)> {
    let number = |(at, word): (usize, &Word)| match *word {
        Number(number) | Suffix(number) | Tile(number) => Some((at, number as usize)),
        _ => None,
    };
    let (places, numbers): (Vec<usize>, Vec<usize>) = words.iter().enumerate().filter_map(number).unzip();
    let is_direction = |word: &Word| matches!(word, Direction(_));
    let directions = words.iter().filter(|word| is_direction(word)).count();
    let side = size.rows().max(size.cols());
    let has = |word: Word| words.contains(&word);
    let is_named = notation == Notation::Number || words.iter().any(|word| matches!(word, Tile(_)));
    // A number may count the moves, and numbers that count up may label them. In brackets they do neither.
    let may_count = notation != Notation::Number
        && !words.iter().any(|word| matches!(word, Mark('[') | Item(_) | SomeTile | Swap | Suffix(_)));
    let is_one_count = may_count && numbers.len() == 1 && !is_named;
    let counts_up = may_count && numbers.len() > 1 && numbers.iter().copied().eq(1..=numbers.len());
    if directions == 0 {
        // Rows and columns come in pairs, which stand further apart than their two numbers do.
        let gaps: Vec<usize> = places.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let is_paired = match gaps[..] {
            [1] => has(Verb),
            [within, between, ..] => within != between && gaps.iter().step_by(2).all(|&gap| gap == within),
            _ => false,
        };
        let is_cells = is_paired && numbers.len().is_multiple_of(2) && numbers.iter().all(|&it| it <= side);
        let count = (is_one_count || counts_up && has(Verb)).then_some(Doubt::Count);
        let are_tiles = numbers.iter().all(|&number| number < size.cells().max(100));
        return are_tiles.then_some((NumberRole::Tiles, count.or(is_cells.then_some(Doubt::Cells))));
    }
    let leads = places.first() < words.iter().position(is_direction).as_ref();
    let is_apart = |at: usize| words.get(at + 1) == Some(&Mark('\n')) || words[..at].ends_with(&[Mark('\n')]);
    // No move can be repeated as often as the board is wide.
    let has_tile = is_named || numbers.iter().any(|number| (side..size.cells()).contains(number));
    Some(match numbers.len() >= directions {
        _ if is_one_count && numbers[0] == directions && (is_apart(places[0]) || directions > 1 && leads) => {
            (NumberRole::Counting, None)
        }
        true if counts_up && leads => {
            let may_be_tiles = directions < 4 && (has(Verb) || !has(Mark('\n')));
            (NumberRole::Counting, may_be_tiles.then_some(Doubt::TilesOrCounts))
        }
        true if has_tile => (NumberRole::Tiles, None),
        true if leads => (NumberRole::Repeats, Some(Doubt::TilesOrCounts)),
        _ => (NumberRole::Repeats, None),
    })
}

/// Gathers the words of each step.
#[derive(Default)]
struct StepBuilder {
    steps: Vec<Step>,
    step: Step,
    /// Who moves, from when the text last said so: `the blank down, then right`.
    mover: Option<Notation>,
}

impl StepBuilder {
    /// `None` if the words are not moves.
    fn add_clause(&mut self, clause: &[Word], role: NumberRole) -> Option<()> {
        let known = self.steps.len();
        let first = clause.iter().find(|word| matches!(word, Direction(_) | Number(_) | Times(_)));
        let repeats_follow = matches!(first, Some(Direction(_)));
        let names_blank = clause.contains(&Blank) || clause.contains(&Place);
        let (mut is_swap, mut times) = (false, None);
        for &word in clause {
            match (word, role) {
                (Direction(direction), _) => {
                    if self.step.direction.is_some() {
                        self.end_step();
                    }
                    let mover = self.mover.filter(|_| !is_swap || self.step.tile.is_none());
                    self.step = Step { direction: Some(direction), mover, times: times.take(), ..self.step };
                }
                (Number(_) | Tile(_), NumberRole::Counting) => {}
                (Tile(tile), _) | (Number(tile) | Suffix(tile), NumberRole::Tiles) => {
                    self.add_tile(tile, is_swap, names_blank);
                }
                (Suffix(0) | Times(0), _) => return None,
                (Suffix(count), _) => self.step.times = Some(count),
                (Number(count) | Times(count), _) if repeats_follow => self.step.times = Some(count),
                (Number(count) | Times(count), _) => times = Some(count),
                (Blank, _) => self.mover = Some(Notation::Blank),
                (SomeTile, _) => self.mover = Some(Notation::Tile),
                (Swap, _) => is_swap = true,
                (Mark(',' | '→'), _) if !names_blank => is_swap = false,
                // In `(2, 1) up`, nothing says what is there.
                (Place, _) if self.mover.is_none() && !is_swap && self.step == Step::default() => {
                    return None;
                }
                _ => {}
            }
        }
        self.end_step();
        // A 0 among tiles shows that they are no moves.
        let is_row = clause.contains(&Blank)
            && matches!(first, Some(Number(_)))
            && role == NumberRole::Tiles
            && !clause.iter().any(|word| matches!(word, Swap | Direction(_)));
        let is_only_place = self.steps.len() == known && clause.contains(&Place);
        (times.is_none() && !is_row && !is_only_place).then_some(())
    }

    fn add_tile(&mut self, tile: u32, is_swap: bool, names_blank: bool) {
        match self.step.tile {
            Some(first) if is_swap && first == tile => return,
            Some(_) if is_swap && !names_blank && self.step.direction.is_none() => {
                return self.step.other_tile = Some(tile);
            }
            Some(_) => self.end_step(),
            None => {}
        }
        if self.step.direction.is_none() && !is_swap {
            self.mover = Some(Notation::Tile);
        }
        self.step.tile = Some(tile);
    }

    fn end_step(&mut self) {
        let step = std::mem::take(&mut self.step);
        self.steps.extend((step.tile.is_some() || step.direction.is_some()).then_some(step));
    }
}
