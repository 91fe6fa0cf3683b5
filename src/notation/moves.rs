//! Moves in the three notations, and as people and programs write them.

use std::{fmt, str::FromStr};

use super::lexer::plain;
use crate::{
    Board, Error, Move, Result,
    error::{bad_input, excerpt},
};

/// `R999999999` must not fill memory.
const MAX_MOVES: usize = 1 << 20;

/// What a written move names. Parses from and displays as `blank`, `tile` or `number`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// The way the blank goes: `DR`.
    #[default]
    Blank,
    /// The way the tile slides: `UL`.
    Tile,
    /// The tile that slides: `5 8`.
    Number,
}

impl Notation {
    /// Writes moves that start from `board`.
    ///
    /// ```
    /// use taquin::{Move, Notation};
    ///
    /// let (board, moves) = ("123406758".parse()?, [Move::Down, Move::Right]);
    /// assert_eq!(Notation::Blank.write(&board, &moves), "DR");
    /// assert_eq!(Notation::Tile.write(&board, &moves), "UL");
    /// assert_eq!(Notation::Number.write(&board, &moves), "5 8");
    /// # Ok::<(), taquin::Error>(())
    /// ```
    pub fn write(self, board: &Board, moves: &[Move]) -> String {
        if self != Notation::Number {
            return moves.iter().filter_map(|&step| self.letter(step)).collect();
        }
        let mut board = board.clone();
        let tiles = moves.iter().map_while(|&step| board.slide(step));
        tiles.map(|tile| tile.to_string()).collect::<Vec<_>>().join(" ")
    }

    /// A move's letter, unless moves are numbers.
    pub(crate) fn letter(self, step: Move) -> Option<char> {
        let named = if self == Notation::Tile { step.opposite() } else { step };
        (self != Notation::Number).then_some(['U', 'D', 'L', 'R'][named as usize])
    }

    /// The other meaning that the same letters can have.
    pub(crate) fn other(self) -> Notation {
        if self == Notation::Blank { Notation::Tile } else { Notation::Blank }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["blank", "tile", "number"][*self as usize])
    }
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Notation> {
        let named = |notation: &Notation| notation.to_string().eq_ignore_ascii_case(text.trim());
        [Notation::Blank, Notation::Tile, Notation::Number].into_iter().find(named).ok_or_else(|| {
            bad_input!("no notation is called `{}`; there are blank, tile and number", excerpt(text))
        })
    }
}

/// Moves as written, before a notation and a board give them a meaning.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Written {
    Directions(Vec<Move>),
    Tiles(Vec<u32>),
}

impl Written {
    /// `None` if the text is not moves. No text is no moves.
    pub fn read(text: &str) -> Option<Written> {
        let text = plain(text).to_lowercase().replace("->", " ").replace("=>", " ");
        // Between words an arrow only parts them: `Up → Left`.
        let text = if text.contains(char::is_alphanumeric) { text.replace('→', " ") } else { text };
        let is_separator = |c: char| c.is_whitespace() || ",;|/[](){}\"'`.*-\u{fe0f}".contains(c);
        let words = || text.split(is_separator).filter(|word| !word.is_empty());
        if words().next().is_some() && words().all(|word| word.bytes().all(|byte| byte.is_ascii_digit())) {
            return words().map(|word| word.parse().ok()).collect::<Option<_>>().map(Written::Tiles);
        }
        let mut moves = Vec::new();
        for mut word in words() {
            while !word.is_empty() {
                let (step, rest) = direction(word)?;
                word = rest.trim_start_matches(|c: char| c.is_ascii_digit());
                let count = &rest[..rest.len() - word.len()];
                let count = if count.is_empty() { 1 } else { count.parse().ok()? };
                if !(1..=MAX_MOVES - moves.len()).contains(&count) {
                    return None;
                }
                moves.extend(std::iter::repeat_n(step, count));
            }
        }
        Some(Written::Directions(moves))
    }

    pub fn len(&self) -> usize {
        match self {
            Written::Directions(moves) => moves.len(),
            Written::Tiles(tiles) => tiles.len(),
        }
    }

    /// The blank's moves, up to the first that is illegal. `None` if the notation
    /// is numbers and these are directions, which could then mean either thing.
    pub fn play(&self, board: &Board, notation: Notation) -> Option<Vec<Move>> {
        let mut board = board.clone();
        match (self, notation) {
            (Written::Directions(moves), Notation::Number) => moves.is_empty().then(Vec::new),
            (Written::Directions(moves), _) => {
                let meant =
                    moves.iter().map(|step| if notation == Notation::Tile { step.opposite() } else { *step });
                Some(meant.take_while(|&step| board.slide(step).is_some()).collect())
            }
            (Written::Tiles(tiles), _) => Some(
                tiles
                    .iter()
                    .map_while(|&tile| {
                        let blank = board.blank();
                        let (step, next) =
                            board.neighbours().find(|(_, next)| u32::from(next.tiles()[blank]) == tile)?;
                        board = next;
                        Some(step)
                    })
                    .collect(),
            ),
        }
    }
}

fn direction(word: &str) -> Option<(Move, &str)> {
    const SPELLINGS: [[&str; 5]; 4] = [
        ["up", "u", "↑", "⬆", "⇧"],
        ["down", "d", "↓", "⬇", "⇩"],
        ["left", "l", "←", "⬅", "⇦"],
        ["right", "r", "→", "➡", "⇨"],
    ];
    Move::ALL.into_iter().zip(SPELLINGS).find_map(|(step, spellings)| {
        Some((step, spellings.iter().find_map(|spelling| word.strip_prefix(spelling))?))
    })
}

/// Whether an answer says that the board cannot be solved.
pub(crate) fn claims_no_solution(text: &str) -> bool {
    const CLAIMS: [&str; 8] = [
        "unsolvable",
        "not solvable",
        "no solution",
        "impossible",
        "no path",
        "not reachable",
        "cannot be solved",
        "solvable: false",
    ];
    let claims = |line: &str| {
        let is_meant =
            |(at, _): (usize, &str)| !line[..at].ends_with("not ") && !line[..at].ends_with("n't ");
        // A file or a model that is not found is another matter.
        let subject = line.split_once("not found").map(|(subject, _)| subject);
        CLAIMS.iter().any(|claim| line.match_indices(claim).any(is_meant))
            || subject.is_some_and(|subject| {
                !subject.contains(char::is_alphabetic)
                    || ["solution", "path", "goal", "route", "answer", "moves", "result"]
                        .iter()
                        .any(|word| subject.contains(word))
            })
    };
    let text = plain(text).to_lowercase().replace('_', " ");
    text.trim().trim_matches(['"', '\'']) == "-1" || text.lines().any(claims)
}
