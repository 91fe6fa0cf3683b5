//! Which of a submission's solvers an audit was of.

use std::fmt;

use serde::Serialize;

/// The solver that an audit judged, among those that a submission holds. It displays as one short line.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Judged {
    /// The file that was started.
    pub file: String,
    /// The function that was called, or that was seen to search.
    pub function: Option<String>,
    /// The search that was chosen from a menu or by an argument, in the solver's own words.
    pub algorithm: Option<String>,
    /// The other files, functions and algorithms that were seen.
    pub others: Vec<String>,
}

impl fmt::Display for Judged {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&self.file))?;
        self.function.iter().try_for_each(|function| write!(f, ", {}()", printable(function)))?;
        self.algorithm.iter().try_for_each(|algorithm| write!(f, ", \"{}\"", printable(algorithm)))
    }
}

impl Judged {
    /// Takes the function that was seen to search, unless one was called.
    pub(super) fn name_search(&mut self, seen: Option<String>) {
        self.function = self.function.take().or(seen);
        let Some(function) = &self.function else { return };
        let name = function.rsplit('.').next();
        self.others.retain(|other| other.strip_suffix("()") != name);
    }

    /// For a report.
    pub(crate) fn sentences(&self) -> String {
        match self.others.is_empty() {
            true => format!("Judged: {self}."),
            false => {
                format!("Judged: {self}. Also seen: {}.", printable(&self.others.join("; ")))
            }
        }
    }
}

/// With nothing that could drive a terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
