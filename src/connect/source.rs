//! One file of a solver, and what its text says about how it is started.

use std::{fs, io::Read, path::Path};

use rustc_hash::FxHashSet;

use super::{
    literal::{self, Literal},
    notebook::script_of,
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

    /// A file that is larger than its kind ever is when written by hand is data.
    pub fn most_bytes(self) -> u64 {
        match self {
            Language::Notebook => 100 << 20,
            Language::Other => 4 << 10,
            _ => 1 << 20,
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

/// Whether a file with no extension is a Python script, by its first line or by a function that it defines.
pub fn is_bare_python(path: &Path) -> bool {
    let mut start = Vec::new();
    let is_read = path.extension().is_none()
        && path.is_file()
        && fs::File::open(path).and_then(|file| file.take(8 << 10).read_to_end(&mut start)).is_ok();
    let text = String::from_utf8_lossy(&start);
    is_read
        && !start.contains(&0)
        && match text.starts_with("#!") {
            true => pattern!(r"^.*python").is_match(&text),
            false => pattern!(r"(?m)^[ \t]*def \w+\(.*\).*:\s*$").is_match(&text) && !text.contains("```"),
        }
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    /// Its path within the project.
    pub name: String,
    pub language: Language,
    /// For a notebook, its code cells as one script.
    pub text: String,
}

impl SourceFile {
    /// A file that is [too large](Language::most_bytes) has no text here.
    pub fn read(folder: &Path, name: &str) -> Result<SourceFile> {
        let path = folder.join(name);
        let is_bare_python = is_bare_python(&path);
        let most_bytes = if is_bare_python { Language::Python } else { Language::of(name) }.most_bytes();
        let read = |file: fs::Metadata| match file.is_file() && file.len() <= most_bytes {
            true => fs::read(&path),
            false => Ok(Vec::new()),
        };
        let bytes =
            path.metadata().and_then(read).map_err(|error| bad_input!("cannot read {name}: {error}"))?;
        let source = SourceFile::new(name, &bytes)?;
        Ok(if is_bare_python { SourceFile { language: Language::Python, ..source } } else { source })
    }

    pub fn new(name: &str, bytes: &[u8]) -> Result<SourceFile> {
        let (language, text) = (Language::of(name), String::from_utf8_lossy(bytes));
        let text = text.trim_start_matches('\u{feff}');
        let text = match language {
            Language::Notebook => script_of(text).ok_or_else(|| bad_input!("{name} is not a notebook"))?,
            _ => text.into(),
        };
        Ok(SourceFile { name: name.into(), language, text })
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

    pub fn declared_types(&self) -> FxHashSet<&str> {
        let tokens = self.tokens();
        let is_declaration = |two: &&[Token]| ["class", "enum", "interface", "record"].contains(&two[0].text);
        tokens.windows(2).filter(is_declaration).map(|two| two[1].text).collect()
    }

    /// The names, less folders and extensions, of the files that it may need.
    pub fn imports(&self) -> FxHashSet<&str> {
        let tokens = self.tokens();
        let is_import = |token: &&Token| ["import", "include", "require", "from"].contains(&token.text);
        let import_lines: FxHashSet<usize> =
            tokens.iter().filter(is_import).map(|token| token.line).collect();
        let declared = self.declared_types();
        let names = tokens.iter().filter(|token| match self.language {
            Language::Java => token.kind == Kind::Word && !declared.contains(token.text),
            _ => token.kind != Kind::Mark && import_lines.contains(&token.line),
        });
        names.flat_map(|token| token.content().0.split(['/', '\\', '.'])).collect()
    }

    /// Whether `print` is a statement in it, or it always imports the old `Queue`.
    pub fn is_python_2(&self) -> bool {
        let is_statement = |two: &[Token]| {
            let is_value =
                two[1].kind != Kind::Mark && !["if", "else", "in", "or", "and"].contains(&two[1].text);
            two[0].text == "print" && two[0].line == two[1].line && is_value
        };
        let has_old_queue = || pattern!(r"(?m-i)^(import|from) Queue\b").is_match(&self.text);
        self.language == Language::Python && (self.tokens().windows(2).any(is_statement) || has_old_queue())
    }
}
