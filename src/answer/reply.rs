//! Finds the final answer of a reply, by following its marks.

use std::borrow::Cow;

use super::{
    choice::unmarked_answer,
    claims::is_only_claim,
    marks::{Kind, Marked, beside_thinking, marked},
    moves::WrittenMoves,
    said::{Doubt, FinalAnswer, Said, Task},
    words::{Word, Words},
};
use crate::scan::plain;

/// Marks within marks are followed this deep.
const MAX_NESTING: usize = 8;

type Found = Result<FinalAnswer, Doubt>;

impl Task<'_> {
    pub fn final_answer(&self, reply: &str) -> Found {
        self.answer_in(&with_outer_bars(visible(&plain(reply))?), 0)
    }

    /// Takes only a marked answer that is just moves or a claim, and that no other marked answer contradicts.
    pub fn strict_answer(&self, reply: &str) -> Found {
        self.pure_answer(visible(&plain(reply))?, 0)
    }

    /// `nesting` counts the marks that the text is already inside.
    fn answer_in(&self, text: &str, nesting: usize) -> Found {
        let lower = text.to_ascii_lowercase();
        let mut marks = if nesting < MAX_NESTING { marked(text, &lower) } else { Vec::new() };
        if self.are_steps(&marks, text) {
            marks.clear();
        }
        let Some(last) = marks.pop() else { return self.answer_without_marks(text, &lower, nesting > 0) };
        let inside = |marked: &Marked| match marked.answer(text) {
            answer if marked.kind == Kind::Label && answer.trim().is_empty() => Err(Doubt::NoAnswer),
            answer => self.answer_in(answer, nesting + 1),
        };
        let is_other_choice = |earlier: &Marked| {
            let between = lower.get(earlier.span.end..last.span.start).unwrap_or("");
            between.len() < 40 && between.split(|c: char| !c.is_alphabetic()).any(|word| word == "or")
        };
        match (inside(&last), marks.last()) {
            (_, Some(earlier)) if is_other_choice(earlier) => Err(Doubt::Several),
            // After an answer that is marked at both ends, the word may be only prose.
            (Err(Doubt::NoAnswer), Some(earlier))
                if last.kind == Kind::Label && earlier.kind != Kind::Label =>
            {
                inside(earlier)
            }
            // A count only sums up the moves before it.
            (Err(Doubt::Count), _) => {
                let end = last.span.start;
                self.answer_without_marks(&text[..end], &lower[..end], false).or(Err(Doubt::Count))
            }
            (found, _) => found,
        }
    }

    fn answer_without_marks(&self, text: &str, lower: &str, is_marked: bool) -> Found {
        let words = Words::new(lower, self.board.into());
        let whole = WrittenMoves::of_whole(&words, self.board.size(), self.notation.for_reading(self.board));
        // A list's items may say their moves twice, and boards may be a path.
        let is_list = words.all.iter().any(|word| matches!(word, Word::Item(_)));
        let (span, said) =
            match whole.filter(|moves| !is_list && (moves.doubt.is_none() || words.boards.is_empty())) {
                Some(moves) => (0..text.len(), moves.said()?),
                None => unmarked_answer(*self, &words, is_marked).map_err(|doubt| match words.all[..] {
                    [Word::Length(_) | Word::Number(_), ..] if is_marked => Doubt::Count,
                    _ => doubt,
                })?,
            };
        let is_edge = |c: char| c.is_whitespace() || ",;:*`".contains(c);
        Ok(FinalAnswer { text: text[span].trim_matches(is_edge).into(), said })
    }

    /// Whether the last two boxes hold a move each, as steps do, and not one answer twice.
    fn are_steps(&self, marks: &[Marked], text: &str) -> bool {
        let [.., first, second] = marks else { return false };
        let step = |marked: &Marked| {
            let moves = WrittenMoves::read(
                marked.answer(text),
                self.board.size(),
                self.notation.for_reading(self.board),
            )?;
            Some(moves.steps)
                .filter(|steps| marked.kind != Kind::Label && steps.len() == 1 && moves.doubt.is_none())
        };
        let is_next_to = || !text[first.span.end..second.span.start].contains(['\n', '.']);
        step(first).zip(step(second)).is_some_and(|(first, second)| first != second || is_next_to())
    }

    fn pure_answer(&self, text: &str, nesting: usize) -> Found {
        let (lower, size) = (text.to_ascii_lowercase(), self.board.size());
        let marks = if nesting < MAX_NESTING { marked(text, &lower) } else { Vec::new() };
        if nesting > 0 && marks.is_empty() {
            let words = Words::new(&lower, self.board.into());
            let is_pure = words.boards.is_empty() && !words.all.contains(&Word::Aside);
            let said = match WrittenMoves::of_whole(&words, size, self.notation.for_reading(self.board)) {
                Some(moves) if is_pure => moves.said()?,
                _ if is_only_claim(text) => Said::NoSolution,
                _ => return Err(Doubt::Impure),
            };
            return Ok(FinalAnswer { text: text.trim().into(), said });
        }
        let inside = |marked: &Marked| {
            let answer = marked.answer(text).trim_start();
            // A label holds one paragraph.
            let lines = answer.split_inclusive('\n').take_while(|line| !line.trim().is_empty());
            let end = if marked.kind == Kind::Label { lines.map(str::len).sum() } else { answer.len() };
            let is_unanswered = marked.kind == Kind::Label && end == 0;
            if is_unanswered { Err(Doubt::NoAnswer) } else { self.pure_answer(&answer[..end], nesting + 1) }
        };
        let (last, earlier) = marks.split_last().ok_or(Doubt::Unmarked)?;
        let found = inside(last)?;
        // Marks that name no move only repeat what the prompt asked for.
        let differs = |marked: &Marked| match inside(marked) {
            Ok(other) => other.said != found.said && other.said != Said::Moves(Vec::new()),
            Err(_) => {
                let words = Words::new(&lower[marked.span.clone()], self.board.into());
                marked.kind != Kind::Label && words.all.iter().any(Word::names_a_move)
            }
        };
        if earlier.iter().any(differs) { Err(Doubt::Several) } else { Ok(found) }
    }
}

/// Markdown lets a table leave out the bar that starts each row.
fn with_outer_bars(text: &str) -> Cow<'_, str> {
    let lacks_bar = |line: &str| line.contains('|') && !line.trim_start().starts_with('|');
    let is_rule = |line: &str| line.contains("--") && line.trim_matches([' ', '-', ':', '|']).is_empty();
    if !text.lines().any(|line| lacks_bar(line) && is_rule(line)) {
        return text.into();
    }
    text.split_inclusive('\n').flat_map(|line| [if lacks_bar(line) { "|" } else { "" }, line]).collect()
}

fn visible(reply: &str) -> Result<&str, Doubt> {
    let visible = &reply[beside_thinking(&reply.to_ascii_lowercase())];
    if visible.trim().is_empty() && !reply.trim().is_empty() { Err(Doubt::OnlyThinking) } else { Ok(visible) }
}
