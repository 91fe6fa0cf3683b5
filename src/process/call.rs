//! A program's command, variables and input for one board.

use std::path::Path;

use super::{Form, Program, Running};
use crate::{Board, Result};

pub const BOARD_FILE: &str = "board.txt";
pub const OUT_FILE: &str = "answer.txt";

/// A program with its placeholders filled in for one board.
pub struct Call<'a> {
    pub program: &'a Program,
    pub board: &'a Board,
    pub goal: &'a Board,
    /// Where the board's file and the answer's are.
    pub directory: &'a Path,
}

impl Call<'_> {
    pub fn start(&self) -> Result<Running> {
        let (program, mut arguments) = (self.program, self.arguments());
        if program.works_apart() && program.directory.is_none() {
            arguments.iter_mut().enumerate().for_each(|(place, word)| anchor(word, place == 0));
        }
        let directory = program.works_apart().then_some(self.directory).or(program.directory.as_deref());
        Running::start(&arguments, directory, &self.environment())
    }

    pub fn expand(&self, template: &str) -> String {
        let sending = &self.program.sending;
        let path = |name: &str| self.directory.join(name).display().to_string();
        let boards =
            template.replace("{}", &sending.text(self.board)).replace("{goal}", &sending.text(self.goal));
        boards.replace("{file}", &path(BOARD_FILE)).replace("{out}", &path(OUT_FILE))
    }

    fn arguments(&self) -> Vec<String> {
        let words = self.program.command.iter().map(|word| self.expand(word));
        match self.program.interactive && self.program.sending.form == Form::Lines {
            true => words.flat_map(|word| Vec::from_iter(word.lines().map(String::from))).collect(),
            false => words.collect(),
        }
    }

    fn environment(&self) -> Vec<(String, String)> {
        self.program.environment.iter().map(|(name, value)| (name.clone(), self.expand(value))).collect()
    }

    /// What to type, unless the board travels another way.
    pub fn input(&self) -> Option<String> {
        let program = self.program;
        let usual = (!program.mentions("{}") && !program.mentions("{file}") && program.files.is_empty())
            .then_some("{}");
        let template = program.stdin.as_deref().or(usual).filter(|template| !template.is_empty())?;
        let typed = self.expand(&template.replace("\\n", "\n"));
        Some(if typed.ends_with('\n') { typed } else { typed + "\n" })
    }

    /// A line for the shell that does the same.
    pub fn shell_line(&self) -> Option<String> {
        let print = |text: String| shlex::try_join(["printf", "%s\\n"].into_iter().chain(text.lines())).ok();
        let mut line = shlex::try_join(self.arguments().iter().map(String::as_str)).ok()?;
        for (name, value) in self.environment().iter().rev() {
            line = format!("{name}={} {line}", shlex::try_quote(value).ok()?);
        }
        if let Some(input) = self.input() {
            line = match input.trim_end() {
                typed if !typed.contains(['\n', '\\']) && !typed.starts_with('-') => {
                    format!("echo {} | {line}", shlex::try_quote(typed).ok()?)
                }
                _ => format!("{} | {line}", print(input)?),
            };
        }
        if self.program.uses("{file}") {
            line = format!("{} > {BOARD_FILE} && {line}", print(self.program.sending.text(self.board))?);
        }
        Some(line)
    }
}

/// Makes a word that names a file here name it from any directory. A bare program name is for `PATH`.
fn anchor(word: &mut String, is_program: bool) {
    let start = if word.starts_with('-') { word.find('=').map_or(0, |at| at + 1) } else { 0 };
    let path = Path::new(&word[start..]);
    if path.exists()
        && (!is_program || path.components().count() > 1)
        && let Ok(absolute) = std::path::absolute(path)
    {
        word.replace_range(start.., &absolute.to_string_lossy());
    }
}
