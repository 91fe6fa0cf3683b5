//! Chooses the answer of a reply that has no marks. Where that is in doubt, there is none.

use std::ops::Range;

use super::{
    claims::{says_already_solved, says_solvable},
    passages::{Passage, passages},
    said::{Doubt, Said, Task},
    sentences::{Sentence, Standing, Statement, sentences},
    words::{Word, Words},
};
use crate::Board;

type Chosen = Result<(Range<usize>, Said), Doubt>;

/// `is_marked` says that a mark stood before the whole text.
pub fn unmarked_answer(task: Task, words: &Words, is_marked: bool) -> Chosen {
    let sentences = sentences(task, words, is_marked);
    let passages = passages(task, &sentences);
    if passages.is_empty() {
        let solved = sentences.iter().find(|sentence| says_already_solved(sentence.text));
        let no_moves = solved.map(|sentence| (sentence.span.clone(), Said::Moves(Vec::new())));
        return path(task, words).unwrap_or(no_moves.ok_or(Doubt::NoAnswer));
    }
    let withdrawn = (0..passages.len()).rfind(|&at| is_withdrawn(&sentences, &passages[at..]));
    let standing = &passages[withdrawn.map_or(0, |at| at + 1)..];
    // Steps may resume from anywhere in those that were taken back.
    let first =
        standing.first().filter(|first| withdrawn.is_none() || first.is_whole).ok_or(Doubt::TakenBack)?;
    let is_next_to_mark = is_marked
        && first.sentences.start == 0
        && standing.get(1).is_none_or(|next| next.sentences.start > first.sentences.end);
    let (chosen, last) =
        if is_next_to_mark { (first, first) } else { (agreed(standing)?, &passages[passages.len() - 1]) };
    let said = chosen.said.clone()?;

    // Unless the reply sets its moves forth, any other move that it names may belong with them.
    let (before, after) = (&sentences[..first.sentences.start], &sentences[last.sentences.end..]);
    let is_sure = chosen.is_whole
        && chosen.standing > Standing::Apart
        && (is_next_to_mark || !after.iter().any(Sentence::has_second_thoughts));
    let is_partial = after.iter().any(|it| it.is_sequel || !is_sure && it.speaks_of_moves())
        || chosen.standing == Standing::Passing
            && withdrawn.is_none()
            && before.iter().any(Sentence::speaks_of_moves);
    if is_partial && said != Said::NoSolution { Err(Doubt::Partial) } else { Ok((chosen.span.clone(), said)) }
}

/// Whether the first of these passages is taken back, or is replaced by the next after second thoughts.
fn is_withdrawn(sentences: &[Sentence], passages: &[Passage]) -> bool {
    let (passage, next) = (&passages[0], passages.get(1));
    let between = passage.sentences.end..next.map_or(sentences.len(), |next| next.sentences.start);
    let retracts = |sentence: &Sentence| match passage.said {
        Ok(Said::NoSolution) => says_solvable(sentence.text),
        _ => matches!(sentence.statement, Statement::Retraction),
    };
    let hesitates = || sentences[between.start..=between.end].iter().any(Sentence::has_second_thoughts);
    sentences[between.clone()].iter().any(retracts) || next.is_some_and(|next| next.is_whole) && hesitates()
}

/// The last final passage, or else the last of all, if the others that count say the same.
fn agreed(passages: &[Passage]) -> Result<&Passage, Doubt> {
    let last_final = passages.iter().rposition(|it| it.standing == Standing::Final);
    let is_passing = passages.iter().all(|it| it.standing == Standing::Passing);
    let counts = |it: &&Passage| is_passing || it.standing > Standing::Passing;
    let rivals: Vec<&Passage> = passages[last_final.unwrap_or(0)..].iter().filter(counts).collect();
    let chosen = rivals[if last_final.is_some() { 0 } else { rivals.len() - 1 }];
    let said = chosen.said.as_ref().map_err(|doubt| *doubt)?;
    let sums_up = chosen.is_whole && chosen.standing > Standing::Listed;
    // Two series of like steps may be two stages.
    let agrees = |other: &&Passage| match &other.said {
        Ok(other_said) => {
            (chosen.is_whole || other.is_whole || other.span == chosen.span) && said.agrees_with(other_said)
        }
        Err(_) => sums_up,
    };
    // After `5 up, 8 left`, the summary `up, left` is the tiles' too.
    let fuller = passages.iter().find(|other| other.said.as_ref().is_ok_and(|other| other.spells_out(said)));
    if rivals.iter().all(agrees) {
        Ok(fuller.filter(|it| it.is_whole).unwrap_or(chosen))
    } else {
        Err(Doubt::Several)
    }
}

/// The boards of a path, if no more than a label stands between each two. The start and the goal may be
/// shown first, the start may be left out, and it may run backwards.
fn path(task: Task, words: &Words) -> Option<Chosen> {
    const LONGEST_LABEL: usize = 4;
    let count_words =
        |text: &str| text.split_whitespace().filter(|word| word.starts_with(char::is_alphabetic)).count();
    let is_given = |board: &Board| board == task.board || board == task.goal;

    let has_words = words
        .all
        .iter()
        .any(|word| matches!(word, Word::Other(text) if text.starts_with(char::is_alphabetic)));
    let first_new = words.boards.iter().position(|found| !is_given(&found.board));
    let (shown, found) =
        words.boards.split_at(first_new.or((words.boards.len() > 1 && !has_words).then_some(1))?);
    let between =
        found.windows(2).filter_map(|pair| words.text.get(pair[0].span().end..pair[1].span().start));
    if between.map(count_words).any(|count| count > LONGEST_LABEL) || found.len() == 1 && has_words {
        return None;
    }
    let mut boards: Vec<Board> = found.iter().map(|found| found.board.clone()).collect();
    let span = shown.last().unwrap_or(&found[0]).span().start..found[found.len() - 1].span().end;
    if matches!(shown, [only] if only.board == *task.goal) && boards.last() == Some(task.board) {
        boards.reverse();
        boards.push(task.goal.clone());
    }
    boards.insert(0, task.board.clone());
    boards.dedup();
    let starts_again = boards.windows(2).any(|pair| pair[0] == *task.goal && pair[1] == *task.board);
    Some(if starts_again { Err(Doubt::Several) } else { Ok((span, Said::Path(boards.split_off(1)))) })
}
