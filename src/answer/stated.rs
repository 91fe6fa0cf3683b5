//! Finds the moves that one sentence, or one row of a table, states.

use std::ops::Range;

use super::{
    cues::has_phrase,
    moves::{WrittenMoves, phrase},
    said::Task,
    words::{
        Word::{self, *},
        Words,
    },
};

/// A remark on moves that have no verb starts with one of these.
const CONNECTIVES: &str = "which, that, are, solves, gives, giving, resulting, to, so, because, since, for";
/// A sentence is tried from at most this many places, which keeps the time linear.
const MAX_LINKS: usize = 12;

pub struct Stated<'a> {
    pub words: Vec<Word<'a>>,
    pub moves: WrittenMoves,
    pub span: Range<usize>,
    /// What its sentence says before the first move.
    pub lead: &'a str,
    /// Whether they start their sentence.
    pub opens: bool,
    /// Whether their sentence runs on after them, with no colon, dash or bracket between.
    pub runs_on: bool,
}

impl Stated<'_> {
    /// Whether it has a verb, or says what moves.
    pub fn is_order(&self) -> bool {
        self.words.iter().any(|word| matches!(word, Verb | Swap | Then | Blank | SomeTile))
            || self.moves.steps.iter().any(|step| step.mover.is_some())
    }

    /// Whether it is just numbers, as a row of a board or a list of misplaced tiles is too.
    pub fn is_bare(&self) -> bool {
        !self.words.iter().any(|word| matches!(word, Verb | Swap | Direction(_)))
    }
}

/// The moves that start a sentence, or that follow a colon, a comma or a word such as `is`.
pub fn in_sentence<'a>(task: Task, words: &'a Words, sentence: Range<usize>) -> Option<Stated<'a>> {
    let (all, text) = (&words.all[..sentence.end], |range: Range<usize>| &words.text[words.span(range)]);
    // Past a direction, the moves that follow may be only the rest of the answer.
    let (mut start, mut has_direction) = (sentence.start, false);
    for _ in 0..MAX_LINKS {
        let own = phrase(&all[start..]);
        if let Some(moves) = WrittenMoves::of(own, task.board.size(), task.notation.for_reading(task.board))
            .filter(|_| !has_direction)
        {
            let first = start + own.iter().position(Word::names_a_move)?;
            let last = start
                + 1
                + own.iter().rposition(|word| word.names_a_move() || matches!(word, Aside | Mark(']')))?;
            let (gap, remark) =
                (last - 1..all.len().min(start + own.len() + 1), start + own.len()..all.len());
            let sets_apart = |word: &Word| matches!(word, Mark(':' | '=' | '(' | ']' | '→') | Board);
            let runs_on = !remark.is_empty() && !all[gap.clone()].iter().any(sets_apart);
            let is_whole_order = own.contains(&Swap)
                || own.contains(&Verb) && own.iter().any(|word| matches!(word, Direction(_) | Place));
            let is_comment = || {
                (is_whole_order
                    || all[remark.start] == Other("is")
                    || has_phrase(text(gap.clone()), CONNECTIVES))
                    && !all[remark.clone()].iter().any(|word| {
                        matches!(word, Direction(_) | Then | Other("not" | "impossible" | "would"))
                    })
            };
            let goes_on =
                !remark.is_empty() && all[gap.clone()].iter().any(|word| matches!(word, Then | Other("or")));
            if !goes_on && (!runs_on || is_comment()) {
                let (span, lead) = (words.span(start..last), text(sentence.start..first + 1));
                return Some(Stated {
                    words: own.to_vec(),
                    moves,
                    span,
                    lead,
                    opens: start == sentence.start,
                    runs_on,
                });
            }
        }
        let is_link = |&at: &usize| matches!(all[at], Mark(':' | '=' | ',') | Other("is" | "are" | "be"));
        let link = (start + own.len()..all.len()).find(is_link)?;
        has_direction |= all[start..link].iter().any(|word| matches!(word, Direction(_)));
        has_direction &= all[link] != Mark(':');
        start = link + 1;
    }
    None
}

/// Where a table's head has its tiles and its moves, among the columns that do not number the rows.
pub struct Table {
    tiles: Option<usize>,
    moves: Vec<usize>,
}

impl Table {
    pub fn new(head: &str) -> Table {
        let columns = |names: &'static str| {
            head.split('|').skip(1).zip(0..).filter(|(cell, _)| has_phrase(cell, names)).map(|(_, at)| at)
        };
        let tiles = columns("tile").next();
        Table {
            tiles,
            moves: columns("move, action, direction").filter(|&at| Some(at) != tiles).take(2).collect(),
        }
    }

    /// A row's number, and its move.
    pub fn row<'a>(
        &self,
        task: Task,
        row: &'a [Word],
        span: Range<usize>,
    ) -> (Option<u32>, Option<Stated<'a>>) {
        let cells: Vec<&[Word]> = row[1..].split(|word| matches!(word, Mark('|' | '\n'))).collect();
        let number = if let [Number(number)] = *cells[0] { Some(number) } else { None }
            .filter(|_| self.tiles != Some(0));
        let moves = self.moves.iter().find(|&&at| at > 0 || number.is_none());
        let under = |column: Option<&usize>| phrase(column.and_then(|&at| cells.get(at)).unwrap_or(&&[][..]));
        // Beside a column of tiles, as in a swap, a direction may be the tile's or the blank's.
        let words =
            [self.tiles.map_or(&[][..], |_| &[Swap]), under(self.tiles.as_ref()), under(moves)].concat();
        let stated = WrittenMoves::of(&words, task.board.size(), task.notation.for_reading(task.board))
            .map(|moves| Stated { words, moves, span, lead: "", opens: true, runs_on: false });
        (number.filter(|_| self.tiles.is_some() || moves.is_some()), stated)
    }
}
