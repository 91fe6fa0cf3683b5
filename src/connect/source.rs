//! One file of a solver, and what its text says about how it is started.

use std::{fs, path::Path};

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::{
    literal::{self, Literal},
    tokens::{Kind, Token, tokens},
    words::pattern,
};
use crate::{Result, Size, error::bad_input};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Python,
    Notebook,
    JavaScript,
    C,
    Cpp,
    Header,
    Java,
    /// A program that is ready to run, or a file of input.
    Other,
}

impl Language {
    pub fn of(path: impl AsRef<Path>) -> Language {
        match path.as_ref().extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "py" => Language::Python,
            "ipynb" => Language::Notebook,
            "js" | "mjs" | "cjs" => Language::JavaScript,
            "c" => Language::C,
            "cpp" | "cc" | "cxx" | "c++" => Language::Cpp,
            "h" | "hpp" | "hh" | "tpp" => Language::Header,
            "java" => Language::Java,
            _ => Language::Other,
        }
    }

    pub fn is_python(self) -> bool {
        matches!(self, Language::Python | Language::Notebook)
    }

    pub fn is_c(self) -> bool {
        matches!(self, Language::C | Language::Cpp | Language::Header)
    }

    pub fn is_compiled(self) -> bool {
        self.is_c() || self == Language::Java
    }
}

#[derive(Clone, Debug)]
pub struct Source {
    /// Its path within the project.
    pub name: String,
    pub language: Language,
    /// For a notebook, its code cells as one script.
    pub text: String,
}

impl Source {
    /// A file that is larger than its kind ever is when written by hand is data, and has no text here.
    pub fn read(folder: &Path, name: &str) -> Result<Source> {
        let (path, language) = (folder.join(name), Language::of(name));
        let most_bytes = match language {
            Language::Notebook => 100 << 20,
            Language::Other => 4 << 10,
            _ => 1 << 20,
        };
        let read = |file: fs::Metadata| match file.is_file() && file.len() <= most_bytes {
            true => fs::read(&path),
            false => Ok(Vec::new()),
        };
        let bytes =
            path.metadata().and_then(read).map_err(|error| bad_input!("cannot read {name}: {error}"))?;
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{feff}');
        let text = match language {
            Language::Notebook => script_of(text).ok_or_else(|| bad_input!("{name} is not a notebook"))?,
            _ => text.into(),
        };
        Ok(Source { name: name.into(), language, text })
    }

    pub fn tokens(&self) -> Vec<Token<'_>> {
        tokens(&self.text, self.language.is_python())
    }

    pub fn literals(&self, size: Size) -> Vec<Literal> {
        match self.language {
            Language::Other => literal::in_text(&self.text, size),
            _ => literal::in_code(&self.text, &self.tokens(), size),
        }
    }

    /// Its tokens with one space between, and so with no comments.
    pub fn code(&self) -> String {
        Vec::from_iter(self.tokens().iter().map(|token| token.text)).join(" ")
    }

    /// What is between each pair of quotes.
    pub fn strings(&self) -> Vec<&str> {
        let quoted = self.tokens().into_iter().filter(|token| token.kind == Kind::Quoted);
        quoted.map(|token| token.content().0).collect()
    }

    /// Whether it can be what a solver is started from.
    pub fn can_start(&self) -> bool {
        match self.language {
            Language::C | Language::Cpp => pattern!(r"\b(_t)?main \(").is_match(&self.code()),
            Language::Java => pattern!(r"\bvoid main \(").is_match(&self.code()),
            language => language != Language::Header,
        }
    }

    /// The names, less folders and extensions, of the files that it may need.
    pub fn imports(&self) -> FxHashSet<&str> {
        let tokens = self.tokens();
        let is_import = |token: &&Token| ["import", "include", "require", "from"].contains(&token.text);
        let import_lines: FxHashSet<usize> =
            tokens.iter().filter(is_import).map(|token| token.line).collect();
        let declarations =
            tokens.windows(2).filter(|two| ["class", "enum", "interface"].contains(&two[0].text));
        let declared: FxHashSet<&str> = declarations.map(|two| two[1].text).collect();
        let names = tokens.iter().filter(|token| match self.language {
            Language::Java => token.kind == Kind::Word && !declared.contains(token.text),
            _ => token.kind != Kind::Mark && import_lines.contains(&token.line),
        });
        names.flat_map(|token| token.content().0.split(['/', '\\', '.'])).collect()
    }

    /// Whether `print` is a statement in it.
    pub fn is_python_2(&self) -> bool {
        let is_statement = |two: &[Token]| {
            let is_value =
                two[1].kind != Kind::Mark && !["if", "else", "in", "or", "and"].contains(&two[1].text);
            two[0].text == "print" && two[0].line == two[1].line && is_value
        };
        self.language == Language::Python && self.tokens().windows(2).any(is_statement)
    }
}

/// A notebook's code cells, each after a `# %%` line, with nothing that only a notebook understands.
fn script_of(notebook: &str) -> Option<String> {
    let notebook: Value = serde_json::from_str(notebook).ok()?;
    let mut script = String::new();
    for cell in notebook["cells"].as_array()?.iter().filter(|cell| cell["cell_type"] == "code") {
        let code: String = match &cell["source"] {
            Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
            text => text.as_str()?.into(),
        };
        let is_other_language =
            pattern!(r"^\s*%%").is_match(&code) && !pattern!(r"^\s*%%(time|capture|prun)").is_match(&code);
        if !is_other_language && !code.trim().is_empty() {
            let timed = pattern!(r"(?m)^([ \t]*)%time(it)? ").replace_all(&code, "$1");
            let plain =
                pattern!(r"(?m)^([ \t]*)(%%?[a-z]{2}|![a-z]|pip install).*").replace_all(&timed, "${1}pass");
            script += &format!("# %%\n{plain}\n");
        }
    }
    Some(script)
}
