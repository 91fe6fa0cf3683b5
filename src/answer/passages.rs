//! Gathers sentences into what could be a reply's answer: a claim, a run of moves, or a series of steps.

use std::ops::Range;

use super::{
    cues::has_phrase,
    moves::WrittenMoves,
    said::{Doubt, Said, Task},
    sentences::{Sentence, Standing, Statement},
    stated::Stated,
    words::Word,
};

pub struct Passage {
    pub said: Result<Said, Doubt>,
    pub span: Range<usize>,
    pub sentences: Range<usize>,
    pub standing: Standing,
    /// Whether its form shows where it starts and ends, as that of steps with no numbers does not.
    pub is_whole: bool,
}

pub fn passages(task: Task, sentences: &[Sentence]) -> Vec<Passage> {
    let passage =
        |stretch: Range<usize>| alone(sentences, stretch.start).or_else(|| series(task, sentences, stretch));
    let is_answer = |it: &Passage| it.standing > Standing::Aside && it.said != Err(Doubt::Count);
    stretches(sentences).into_iter().filter_map(passage).filter(is_answer).collect()
}

/// A claim, or a run of moves. Either is final if it is the reply's last word.
fn alone(all: &[Sentence], at: usize) -> Option<Passage> {
    let (sentence, is_last) = (&all[at], at + 1 == all.len());
    let (said, span, is_final) = match &sentence.statement {
        Statement::NoSolution => {
            let concludes = has_phrase(sentence.text, "therefore, thus, so, hence, conclusion");
            (Ok(Said::NoSolution), sentence.span.clone(), is_last || concludes)
        }
        // An item's moves may be a whole solution, or a stage of one.
        Statement::Run(run) if sentence.item > Some(1) => (Err(Doubt::Several), run.span.clone(), false),
        Statement::Run(run) => {
            let has_rival = all[..at].last().is_some_and(|it| matches!(it.statement, Statement::Run(_)));
            // Under a direction, numbers with no brackets may be a board that was cut off.
            let is_direction = |step: &Stated| step.moves.steps[0].tile.is_none();
            let may_be_row = run.is_bare() && !run.words.contains(&Word::Mark('['));
            if may_be_row && run.opens && all[..at].last().and_then(Sentence::step).is_some_and(is_direction)
            {
                return None;
            }
            let is_apart =
                !may_be_row && run.opens && !run.is_order() && sentence.standing > Standing::Passing;
            (run.moves.clone().said(), run.span.clone(), is_last && is_apart && !has_rival)
        }
        _ => return None,
    };
    let standing = if is_final { Standing::Final } else { sentence.standing };
    Some(Passage { said, span, sentences: at..at + 1, standing, is_whole: true })
}

/// The sentences that go together: a claim or a run alone, or steps with the prose around them.
fn stretches(sentences: &[Sentence]) -> Vec<Range<usize>> {
    let items: Vec<(usize, u32)> =
        sentences.iter().enumerate().filter_map(|(at, sentence)| Some((at, sentence.item?))).collect();
    let mut list_goes_on = vec![false; sentences.len()];
    for pair in items.windows(2).filter(|pair| pair[0].1.checked_add(1) == Some(pair[1].1)) {
        list_goes_on[pair[0].0..pair[1].0].fill(true);
    }
    let (mut starts, mut has_step) = (vec![0], false);
    for (at, sentence) in sentences.iter().enumerate() {
        has_step &= sentence.item.is_none();
        let is_introduced = !matches!(sentence.standing, Standing::Passing | Standing::Apart);
        match sentence.statement {
            Statement::Run(_) if has_step && list_goes_on[at] => {}
            Statement::Run(_) | Statement::NoSolution | Statement::Retraction => {
                starts.extend([at, at + 1]);
                has_step = false;
            }
            _ if sentence.item.is_some() && at > 0 && !list_goes_on[at - 1] => starts.push(at),
            Statement::Step(_) if has_step && is_introduced && !list_goes_on[at] => starts.push(at),
            _ => {}
        }
        has_step |= sentence.step().is_some();
    }
    starts.push(sentences.len());
    starts.dedup();
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

fn series(task: Task, all: &[Sentence], stretch: Range<usize>) -> Option<Passage> {
    let has_step = |&at: &usize| all[at].step().is_some();
    let (first, last) = (stretch.clone().find(has_step)?, stretch.clone().rfind(has_step)?);
    let (opening, step) = (&all[stretch.start], all[first].step()?);
    let is_list = all[first].item.is_some()
        || all[first..stretch.end].iter().any(|it| it.item.is_some() && it.speaks_of_moves())
        || all[first..=last].iter().any(|it| it.item.is_some());
    let is_whole = is_list || first == last && !step.is_order();
    let called = if is_list { opening.standing } else { all[first].standing };
    // Tiles with no verb may be any tiles, and one word in passing may be no move.
    if step.is_bare() && first > 0 && called < Standing::Called
        || is_whole && !is_list && called == Standing::Passing
    {
        return None;
    }
    let earlier = if called < Standing::Called { stretch.start } else { first };
    let steps = if all[first + 1..=last].iter().any(Sentence::has_second_thoughts) {
        Err(Doubt::TakenBack)
    } else if opening.item > Some(1) || !is_list && all[earlier..last].iter().any(Sentence::is_unclear) {
        Err(Doubt::Partial)
    } else if is_list {
        listed(&all[stretch])
    } else {
        Ok(all[stretch].iter().filter_map(Sentence::step).collect())
    };
    let standing = if is_list && !matches!(called, Standing::Aside | Standing::Final) {
        Standing::Listed
    } else {
        called
    };
    let start = if is_list { all[first].span.start } else { step.span.start };
    let (said, span) =
        (steps.and_then(|steps| joined(task, &steps, is_list)), start..all[last].step()?.span.end);
    Some(Passage { said, span, sentences: first..last + 1, standing, is_whole })
}

/// The move of each item in a list. Those at its ends may only show the start, or say `Done`.
fn listed<'a>(sentences: &'a [Sentence]) -> Result<Vec<&'a Stated<'a>>, Doubt> {
    let is_quiet = |item: &&[Sentence]| !item.iter().any(Sentence::speaks_of_moves);
    let closes = |item: &&[Sentence]| {
        is_quiet(item) && has_phrase(item[0].text, "done, solved, goal, complete, verify")
    };
    let mut items: Vec<_> = sentences.chunk_by(|_, next| next.item.is_none()).skip_while(is_quiet).collect();
    items.truncate(items.iter().rposition(|item| !closes(item)).map_or(0, |last| last + 1));
    items.iter().map(|item| step_of(item).ok_or(Doubt::UnclearStep(item[0].item.unwrap_or(1)))).collect()
}

/// An item may say its move again in other words, and comment on it.
fn step_of<'a>(item: &'a [Sentence]) -> Option<&'a Stated<'a>> {
    let mut steps = item.iter().filter_map(Sentence::step);
    let first = steps.next()?;
    let restates =
        |other: &Stated| first.words != other.words && first.moves.steps[0].restates(&other.moves.steps[0]);
    (steps.all(restates) && !item[1..].iter().any(|it| it.is_sequel)).then_some(first)
}

/// Steps are read together, since one may show what the numbers in another are, or what moves.
fn joined(task: Task, steps: &[&Stated], is_list: bool) -> Result<Said, Doubt> {
    let words = steps.iter().flat_map(|step| step.words.iter().copied().chain([Word::Mark('\n')]));
    let words: Vec<Word> = words.chain(is_list.then_some(Word::Item(0))).collect();
    WrittenMoves::of(&words, task.board.size(), task.notation.for_reading(task.board))
        .ok_or(Doubt::Partial)?
        .said()
}
