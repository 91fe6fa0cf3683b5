//! Answers a solver's prompts as a person would who wants it to solve one board by its best search.

use super::{
    menu::{self, Choice},
    words::{goal_at, merit, pattern, start_at},
};
use crate::{
    Size,
    process::{ANSWER_FILE, BOARD_FILE},
};

const MAX_ANSWERS: usize = 12;
/// How much of the end of the output can be a prompt.
const PROMPT_LINES: usize = 20;

/// What to do where the prompts do not say.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Guesses {
    /// What to type, in this order. It has no `{}` if the board travels another way.
    pub script: Vec<String>,
    /// Which option to take in a menu that is not understood.
    pub option: usize,
    /// The file to name if one is asked for.
    pub file: Option<String>,
}

pub struct Dialogue<'a> {
    guesses: &'a Guesses,
    size: Size,
    /// The answers so far, with their placeholders.
    pub typed: Vec<String>,
    /// Whether something was typed with no prompt to go by.
    pub typed_blind: bool,
    /// How many options there were to guess among.
    pub unclear_options: usize,
    pub gave_board: bool,
    /// Whether the solver seems to have printed its result.
    has_answered: bool,
    /// The labels of the menu options that were taken.
    pub chosen: Vec<String>,
    /// The labels of those that stood beside them.
    pub passed_over: Vec<String>,
}

impl<'a> Dialogue<'a> {
    pub fn new(guesses: &'a Guesses, size: Size) -> Dialogue<'a> {
        Dialogue {
            guesses,
            size,
            typed: Vec::new(),
            typed_blind: false,
            unclear_options: 0,
            gave_board: false,
            has_answered: false,
            chosen: Vec::new(),
            passed_over: Vec::new(),
        }
    }

    /// What to type, given all that was printed since the last answer. `None` ends the dialogue.
    pub fn answer(&mut self, printed: &str) -> Option<String> {
        let mut lines: Vec<&str> =
            printed.lines().rev().filter(|line| !line.trim().is_empty()).take(3 * PROMPT_LINES).collect();
        lines.reverse();
        let result = pattern!(
            r"solved in|(solution|goal|path)( state)? (was |is )?(found|reached)|no solution|unsolvable!|is (unsolvable|not solvable)|\b(moves|steps|depth|cost|expanded|length)\s*(:|=|is|was)\s*\d|(moves|path|solution)\s*[:=]\W*[udlr]|\d (moves|steps)"
        );
        let is_result = lines.len() > 2 * PROMPT_LINES || lines.iter().any(|line| result.is_match(line));
        self.has_answered |= is_result && !self.wants_board() && !self.typed.is_empty();
        let lines = &lines[lines.len().saturating_sub(PROMPT_LINES)..];
        let answer = self.decide(lines).filter(|_| self.typed.len() < MAX_ANSWERS)?;
        self.gave_board |= answer == "{}";
        self.typed.push(answer.clone());
        Some(answer)
    }

    fn wants_board(&self) -> bool {
        !self.gave_board && self.guesses.script.iter().any(|line| line == "{}")
    }

    pub fn has_typed(&self, answer: &str) -> bool {
        self.typed.iter().any(|typed| typed == answer)
    }

    fn decide(&mut self, lines: &[&str]) -> Option<String> {
        let question =
            lines.iter().rev().find(|line| line.contains(char::is_alphabetic)).copied().unwrap_or("");
        let asks_for_board = pattern!(r"\b(row|tiles|numbers|matrix|state|board|puzzle)\b")
            .is_match(question)
            && !pattern!(r"choo?[is][ce]|select|option|\b1\b.*\b2\b\D{4}").is_match(question);
        let keys_for_yes_and_no =
            pattern!(r"\b(\d)\W{0,3}(?:for |if )?yes\b\D{0,12}\b(\d)\W{0,3}(?:for |if )?no\b");
        if let Some(keys) = keys_for_yes_and_no.captures(question) {
            return Some(keys[if self.agrees(question)? { 1 } else { 2 }].into());
        } else if pattern!(r"\b(y|yes|s)\W{0,3}(/|or|,)\W{0,3}no?\b").is_match(question) {
            let word = if self.agrees(question)? { "yes" } else { "no" };
            return Some(word[..if pattern!(r"yes").is_match(question) { word.len() } else { 1 }].into());
        } else if pattern!(r"(press|hit) \W?(enter|return|any key)\W*($|(to|for) )").is_match(question)
            && !asks_for_board
        {
            return Some(String::new());
        }
        let options = menu::options(&lines.join("\n"));
        if self.has_answered {
            // What looked like a result may have been an estimate, shown before the choice of a search.
            let is_search = options.iter().any(|option| merit(&option.label) > 0);
            return (is_search && self.chosen.iter().all(|label| merit(label) == 0))
                .then(|| self.choose(options))?;
        }
        let is_clear = options.iter().any(|option| self.appeal(&option.label) > 0);
        if !options.is_empty() && (is_clear || !asks_for_board) {
            return self.choose(options);
        }
        self.setting(question).or_else(|| self.board_or_goal(lines, question))
    }

    /// `None` for a question that only follows the end of the job.
    fn agrees(&self, question: &str) -> Option<bool> {
        if pattern!(r"again|another|exit|quit|restart").is_match(question) && !self.typed.is_empty() {
            None
        } else if pattern!(
            r"random|shuffle|trace\b|expan|explor|debug|verbose|visual|animat|graph|\bplay|\bsave"
        )
        .is_match(question)
            || asks_to_show_search(question)
        {
            Some(false)
        } else if goal_at(question).is_some() && !self.has_answered {
            Some(is_preset(question))
        } else {
            Some(self.has_answered || self.appeal(question) >= 0)
        }
    }

    /// How much a menu's option is wanted.
    fn appeal(&self, label: &str) -> i32 {
        let (rows, tiles) = (self.size.rows(), self.size.cells() - 1);
        let squeezed = label.to_lowercase().replace([' ', '-'], "");
        let is_own = pattern!(
            r"custom|\bown\b|enter|input|manual|specif|\buser|\btype|keyboard|create|ingres|digit|inser|propi"
        )
        .is_match(label);
        let (own, preset) =
            if self.wants_board() { (100, -1) } else { (-1, if self.gave_board { -1 } else { 100 }) };
        match merit(label) {
            _ if pattern!(r"\b(exit|quit|back|salir|sair|help)\b").is_match(label) => -1000,
            0 if pattern!(r"random|shuffle|generate|aleat|\bplay|test").is_match(label) => -2,
            0 if pattern!("heuristic").is_match(label) => 0,
            0 if is_own && goal_at(label).is_some() && start_at(label).is_none() => 90,
            0 if pattern!(r"file").is_match(label) => own - 20,
            0 if is_preset(label) => preset,
            0 if is_own => own,
            0 if squeezed.contains(&format!("{tiles}puzzle"))
                || squeezed.contains(&format!("{rows}x{rows}")) =>
            {
                10
            }
            0 if pattern!(r"solve|search|resolv").is_match(label) => 5,
            merit => merit,
        }
    }

    fn choose(&mut self, mut options: Vec<Choice>) -> Option<String> {
        // A menu that comes back after its search was chosen has nothing more to give.
        let was_chosen = |option: &Choice| self.chosen.contains(&option.label);
        if !self.wants_board() && options.iter().any(|option| was_chosen(option) && merit(&option.label) != 0)
        {
            return None;
        }
        options.retain(|option| !was_chosen(option));
        let best =
            options.iter().map(|option| self.appeal(&option.label)).max().filter(|&best| best > -1000)?;
        let offered = Vec::from_iter(options.iter().map(|option| option.label.clone()));
        options.retain(|option| self.appeal(&option.label) == best);
        let guess = if best <= 10 { self.guesses.option.min(options.len() - 1) } else { 0 };
        self.unclear_options = self.unclear_options.max(if best <= 10 { options.len() } else { 0 });
        let Choice { key, label } = options.swap_remove(guess);
        self.passed_over.extend(offered.into_iter().filter(|other| *other != label));
        self.chosen.push(label);
        Some(key)
    }

    /// The answer to a question about anything but a board.
    fn setting(&mut self, question: &str) -> Option<String> {
        let (rows, cols) = (self.size.rows().to_string(), self.size.cols().to_string());
        let asks = |words: &regex_lite::Regex| words.is_match(question);
        if asks(pattern!(r"\bfile|archivo|arquivo")) {
            let is_output = asks(pattern!("output|result|save|write"));
            self.gave_board |= !is_output;
            let name =
                if is_output { ANSWER_FILE } else { self.guesses.file.as_deref().unwrap_or(BOARD_FILE) };
            return Some(name.to_owned()).filter(|name| !self.has_typed(name));
        }
        let is_size = asks(pattern!(
            r"\bsize|dimension|(number|no\.?) of (rows|col|tiles)|how many (rows|col)|width|height|(enter|value of) [nk]\b|^\W*n\W*$"
        ));
        Some(match () {
            () if asks(pattern!(r"test ?cases|(number of|how many) (tests|puzzles|cases)|weight")) => {
                "1".into()
            }
            () if asks(pattern!(r"(max\w*|limit).*depth|depth.*limit")) => "100".into(),
            () if asks(pattern!(r"\b(max\w*|limit)\b")) => "10000000".into(),
            () if !is_size || self.gave_board || start_at(question).or(goal_at(question)).is_some() => {
                return None;
            }
            () if asks(pattern!(r"rows.*col")) => format!("{rows} {cols}"),
            () if asks(pattern!(r"\b15\b|tiles")) && !asks(pattern!(r"\b3\b")) => {
                (self.size.cells() - 1).to_string()
            }
            () if asks(pattern!("col|width")) => cols,
            () => rows,
        })
    }

    fn board_or_goal(&mut self, lines: &[&str], question: &str) -> Option<String> {
        // A heading such as `Enter the goal` may stand above the prompt for a row.
        let is_heading = |line: &&&str| {
            pattern!(r"(enter|input|type|give|provide).*(state|board|puzzle|matrix|config|goal|target)")
                .is_match(line)
        };
        let heading = lines.iter().rev().find(is_heading).copied().unwrap_or(question);
        let asks_for_goal = goal_at(heading).is_some() && (start_at(heading).is_none() || self.gave_board);
        if asks_for_goal && !self.has_typed("{goal}") {
            return Some("{goal}".into());
        } else if !self.wants_board() && pattern!("default").is_match(question) && !self.has_typed("") {
            return Some(String::new());
        }
        // After the board, only silence or a brief prompt may be a wish for the goal.
        let is_brief_prompt = lines.len() <= 4
            && lines.last().is_none_or(|last| last.trim_end().ends_with([':', '?', '>', '=']));
        let complains = lines.iter().any(|line| pattern!("invalid|error|again|must").is_match(line));
        if self.gave_board && (complains || !is_brief_prompt) {
            return None;
        }
        self.typed_blind |= lines.is_empty();
        self.guesses
            .script
            .iter()
            .find(|line| !self.has_typed(line) && (*line != "{}" || !self.gave_board))
            .cloned()
    }
}

/// The boards of a search would bury those of its path.
fn asks_to_show_search(question: &str) -> bool {
    pattern!(r"show|print|display|\bsee\b|view|watch|output|\blog\b").is_match(question)
        && pattern!(r"search|nodes|tree|visited|frontier|queue|iteration|progress|process|generated")
            .is_match(question)
        && !pattern!("path|solution").is_match(question)
}

/// Whether the text speaks of a board that is built in.
fn is_preset(text: &str) -> bool {
    pattern!(r"default|pre-?(defined|set|made)|built.?in|sample|example|standard|easy|hard").is_match(text)
}
