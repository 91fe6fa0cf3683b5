//! How a solver is given a board, as data that can be saved and edited.

use std::{
    collections::BTreeMap,
    fmt,
    path::{Component, Path},
    str::FromStr,
};

use serde::{Deserialize, Serialize};

use super::{replace::Replacement, words::pattern};
use crate::{
    Error, Result,
    error::bad_input,
    process::{Form, Sending},
};

/// How to start a solver, give it a board and get its answer. It parses from and displays as one line of
/// JSON, whose fields `docs/audit.md` lists.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    pub(crate) run: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) arguments: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) stdin: Vec<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) files: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) replace: Option<Replacement>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) call: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) send: Option<Form>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) blank: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) answer_file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) goal: Option<String>,
}

impl Recipe {
    pub(super) fn sending(&self) -> Sending {
        let usual = Sending::default();
        Sending { form: self.send.unwrap_or(usual.form), blank: self.blank.clone().unwrap_or(usual.blank) }
    }

    /// Takes over the parts that the user has fixed.
    pub(super) fn adopt(&mut self, fixed: &Recipe) {
        self.stdin.clone_from(&fixed.stdin);
        self.answer_file.clone_from(&fixed.answer_file);
        if self.replace.is_none() && self.call.is_none() {
            self.send = fixed.send.or(self.send);
            self.blank = fixed.blank.clone().or(self.blank.take());
        }
    }

    /// Whether the solver is told the goal, and so should work for any.
    pub(super) fn sends_goal(&self) -> bool {
        let mut templates =
            self.arguments.iter().chain(&self.stdin).chain(self.files.values()).chain(&self.call);
        templates.any(|template| template.contains("{goal}"))
    }

    /// Fails if it names a file outside the solver's copy.
    pub(crate) fn check_paths(&self) -> Result<()> {
        let replaced = self.replace.iter().map(|replacement| &replacement.file);
        let mut names = self.files.keys().chain(&self.answer_file).chain(replaced).chain([&self.run]);
        match names.find(|name| !stays_inside(name)) {
            Some(name) => Err(bad_input!("{name} is outside the solver's folder")),
            None => Ok(()),
        }
    }

    /// The function that it calls.
    pub(super) fn function(&self) -> Option<&str> {
        let call = pattern!(r"^(?:\w+ = .*, )?(?:new )?(?:\w+(?:\(.*\))?\.)?(\w+)\(")
            .captures(self.call.as_ref()?)?;
        Some(call.get(1)?.as_str())
    }

    /// Where the board goes, in words.
    pub(super) fn channel(&self) -> String {
        let run = &self.run;
        match (&self.replace, &self.call, self.files.keys().next()) {
            (Some(Replacement { file, boards, .. }), ..) => {
                let lines: Vec<&str> = boards.iter().filter_map(|place| place.split(':').next()).collect();
                format!("in place of the one at line {} of {file}", lines.join(", "))
            }
            (_, Some(call), _) => format!("in a call of {} in {run}", self.function().unwrap_or(call)),
            (.., Some(name)) => format!("in the file {name} for {run}"),
            _ if self.arguments.iter().any(|word| word.contains("{}")) => format!("as an argument of {run}"),
            _ => format!("on the standard input of {run}"),
        }
    }
}

pub(super) fn stays_inside(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for Recipe {
    type Err = Error;

    fn from_str(text: &str) -> Result<Recipe> {
        let recipe: Recipe = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| bad_input!("the recipe cannot be read: {error}"))?;
        recipe.check_paths().map(|()| recipe)
    }
}
