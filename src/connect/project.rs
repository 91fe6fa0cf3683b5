//! The files of a submission, and which of them may start the solver.

use std::{
    fs,
    path::{Path, PathBuf},
};

use rustc_hash::FxHashSet;

use super::{
    source::{Language, SourceFile, is_bare_python},
    virtual_env::is_in_virtual_env,
    words::{merit, pattern},
};
use crate::{Result, error::bad_input};

const MAX_FILES: usize = 2000;
const MAX_DEPTH: usize = 10;
const MAX_ENTRIES: usize = 5;

/// A folder, or one file with those beside it that it names. It is only ever read.
pub struct Project {
    pub folder: PathBuf,
    /// Paths within the folder.
    files: Vec<String>,
    only: Option<String>,
}

/// A file that a solver is started from, and all that goes with it.
pub struct Entry {
    /// That file first, and then those that it imports.
    pub sources: Vec<SourceFile>,
    /// The other files that a copy needs.
    pub others: Vec<String>,
}

impl Entry {
    pub fn main(&self) -> &SourceFile {
        &self.sources[0]
    }
}

/// Whether a file is of a kind that can be a solver.
pub(crate) fn is_solver_file(path: &Path) -> bool {
    match Language::of(path) {
        _ if !path.is_file() => false,
        Language::Other => is_jar(path) || is_program(path) || is_bare_python(path),
        language => language != Language::Header,
    }
}

pub fn is_jar(path: impl AsRef<Path>) -> bool {
    path.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jar"))
}

/// Some file systems mark every file as executable, so this goes by how it begins.
fn is_program(path: &Path) -> bool {
    const BEGINNINGS: [&[u8]; 4] = [b"#!", b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe"];
    let mut start = [0; 4];
    fs::File::open(path).and_then(|mut file| std::io::Read::read_exact(&mut file, &mut start)).is_ok()
        && BEGINNINGS.iter().any(|beginning| start.starts_with(beginning))
}

impl Project {
    pub fn open(path: &Path) -> Result<Project> {
        // Few programs take the `\\?\` form that the standard library gives on Windows.
        let whole = dunce::canonicalize(path)
            .map_err(|error| bad_input!("cannot open {}: {error}", path.display()))?;
        let (folder, only) = match (whole.is_dir(), whole.parent().zip(whole.file_name())) {
            (false, Some((folder, name))) => (folder.to_owned(), Some(name.to_string_lossy().into_owned())),
            _ => (whole, None),
        };
        let files = list(&folder, if only.is_some() { 1 } else { MAX_DEPTH });
        if only.is_none() && files.len() > MAX_FILES {
            return Err(bad_input!(
                "{} has over {MAX_FILES} files; name the solver's own file or folder",
                path.display()
            ));
        }
        Ok(Project { folder, files, only })
    }

    /// The path of a file or folder, if it is there and no link leads it out of the project.
    pub fn inside(&self, name: &str) -> Option<PathBuf> {
        inside(&self.folder, &self.folder.join(name))
    }

    /// The likeliest first.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        if let Some(name) = &self.only {
            return match is_solver_file(&self.folder.join(name)) {
                true => Ok(vec![self.entry(name)?]),
                false => Err(bad_input!(
                    "{name} is not a program, or Python, a notebook, C, C++, Java or JavaScript"
                )),
            };
        }
        let is_solver = |name: &&String| {
            is_solver_file(&self.folder.join(name))
                && !pattern!(r"(^|/)(setup\.py$|conftest|__init__)|\.min\.js$").is_match(name)
        };
        let sources =
            self.files.iter().filter(is_solver).filter_map(|name| SourceFile::read(&self.folder, name).ok());
        let sources: Vec<SourceFile> = sources.collect();
        let imported: FxHashSet<&str> = sources
            .iter()
            .flat_map(|source| source.imports().into_iter().filter(|&name| name != stem(&source.name)))
            .collect();
        let mut ranked: Vec<&SourceFile> = sources.iter().filter(|source| source.can_start()).collect();
        if ranked.is_empty() {
            // A class with no `main` may have a method to call.
            ranked.extend(sources.iter().filter(|source| source.language == Language::Java));
        }
        ranked.sort_by_cached_key(|source| -likelihood(source, imported.contains(&stem(&source.name))));
        // A program that came with its source may have been built from an older one.
        if sources.iter().any(|source| source.language.is_compiled() && source.can_start()) {
            ranked.retain(|source| source.language != Language::Other);
        }
        // A search that never promised a shortest path is not audited in place of one that does.
        if ranked.iter().any(|source| merit(stem(&source.name)) > 0) {
            ranked.retain(|source| merit(stem(&source.name)) >= 0);
        }
        if ranked.is_empty() {
            return Err(bad_input!(
                "it holds no program, and no Python, notebook, C, C++, Java or JavaScript that can be started"
            ));
        }
        ranked.iter().take(MAX_ENTRIES).map(|source| self.entry(&source.name)).collect()
    }

    pub fn entry(&self, name: &str) -> Result<Entry> {
        let mut sources = vec![SourceFile::read(&self.folder, name)?];
        let mut done = 0;
        while let Some(source) = sources.get(done).cloned() {
            done += 1;
            for file in self.imported_by(&source) {
                let is_known = sources.iter().any(|known| {
                    Path::new(&known.name).file_name() == Path::new(file).file_name() && !is_index(file)
                        || known.name == *file
                });
                if !is_known && let Ok(found) = SourceFile::read(&self.folder, file) {
                    let is_other_program = found.language.is_c() && found.can_start();
                    sources.extend((!is_other_program).then_some(found));
                }
            }
        }
        let strings: Vec<&str> = sources.iter().flat_map(SourceFile::strings).collect();
        let is_needed = |file: &&String| {
            let is_named =
                || file.ends_with("package.json") || strings.iter().any(|text| text.ends_with(file.as_str()));
            sources.iter().all(|source| source.name != **file) && (self.only.is_none() || is_named())
        };
        let others = self.files.iter().filter(is_needed).cloned().collect();
        Ok(Entry { sources, others })
    }

    /// Those nearest to the source come first.
    fn imported_by(&self, source: &SourceFile) -> Vec<&String> {
        let names = source.imports();
        let is_imported = |file: &&String| {
            let (language, folder) = (Language::of(file), file.rsplit('/').nth(1));
            let is_same_language = match source.language {
                Language::Other => false,
                Language::Notebook => language == Language::Python,
                own => language == own || own.is_c() && language.is_c(),
            };
            // Beside a single file there may be other people's folders.
            let is_in_reach = self.only.is_none()
                || folder.is_none_or(|folder| {
                    names.contains(&folder) || source.name.starts_with(&format!("{folder}/"))
                });
            let name = folder.filter(|_| is_index(file)).unwrap_or(stem(file));
            is_same_language && is_in_reach && names.contains(&name)
        };
        let mut files: Vec<&String> = self.files.iter().filter(is_imported).collect();
        let shared =
            |file: &str| file.split('/').zip(source.name.split('/')).take_while(|(a, b)| a == b).count();
        files.sort_by_key(|file| (usize::MAX - shared(file), file.len()));
        files
    }
}

fn inside(root: &Path, path: &Path) -> Option<PathBuf> {
    dunce::canonicalize(path).ok().filter(|real| real.starts_with(root) && real != root)
}

pub fn stem(name: &str) -> &str {
    Path::new(name).file_stem().and_then(|stem| stem.to_str()).unwrap_or(name)
}

/// Whether the file is imported by its folder's name.
fn is_index(name: &str) -> bool {
    ["__init__", "index"].contains(&stem(name))
}

/// How likely a file is to be the one that its author runs.
fn likelihood(source: &SourceFile, is_imported: bool) -> i32 {
    let name = stem(&source.name);
    let signs = [
        (source.language == Language::Other, -100),
        (source.language == Language::Notebook, -10),
        (is_imported && !source.language.is_compiled(), -40),
        (pattern!(r"test|gener|gui|visual|plot|bench|check|util|config").is_match(&source.name), -50),
        (pattern!(r"main|driver|solve|^(index|run|app)$").is_match(name), 30),
        (pattern!("puzzle|taquin").is_match(name), 15),
        (pattern!("puzzle|tile|manhattan|blank").is_match(&source.text), 25),
        (source.text.contains("__main__"), 10),
    ];
    signs.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum::<i32>() + merit(name) / 2
}

/// Level by level, and no further once there are too many. Tools' folders and media are left out, and
/// so are links, but for those to a file of the project.
fn list(root: &Path, depth: usize) -> Vec<String> {
    let unneeded = pattern!(
        r"^(\..*|__pycache__|__macosx|node_modules|cmakefiles)$|\.(png|jpe?g|gif|mp4|pdf|docx?|pptx?|zip|o|class)$"
    );
    let (mut files, mut folders) = (Vec::new(), vec![String::new()]);
    for _ in 0..=depth {
        for folder in std::mem::take(&mut folders) {
            if files.len() > MAX_FILES {
                break;
            }
            for entry in fs::read_dir(root.join(&folder)).into_iter().flatten().flatten() {
                match entry.file_name().to_str().filter(|name| !unneeded.is_match(name)) {
                    Some(name) if is_in_virtual_env(name, |path| root.join(&folder).join(path).exists()) => {}
                    Some(name) if entry.file_type().is_ok_and(|kind| kind.is_dir()) => {
                        folders.push(format!("{folder}{name}/"))
                    }
                    Some(name) if inside(root, &entry.path()).is_some_and(|path| path.is_file()) => {
                        files.push(format!("{folder}{name}"))
                    }
                    _ => {}
                }
            }
        }
    }
    files.sort();
    files
}
