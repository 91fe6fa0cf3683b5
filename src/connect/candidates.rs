//! The recipes to try for a solver, each with a rank. The finder takes the lowest ranks first.

use std::collections::BTreeMap;

use super::{
    Recipe,
    clues::Clues,
    dialogue::Guesses,
    function::{self, BOARD, GOAL},
    literal::{Literal, blank_numbers},
    project::Project,
    replace::Replacement,
    source::{Language, SourceFile},
    words::{goal_at, names_table, pattern, search_merit, start_at},
};
use crate::process::{
    ANSWER_FILE, BOARD_FILE,
    Form::{self, *},
};

/// Rows come first, since a program that reads number by number takes them too.
const TYPED_FORMS: [Form; 10] =
    [Grid, Spaces, Lines, Digits, Commas, SizedGrid, List, Json, CommaGrid, DigitGrid];
/// `Lines` is one argument a tile.
const ARGUMENT_FORMS: [Form; 6] = [Commas, Digits, Spaces, Lines, Json, List];
const FILE_FORMS: [Form; 8] = [Grid, SizedGrid, Spaces, Commas, Digits, CommaGrid, DigitGrid, Json];

/// A solver is audited as its author runs it if that can be done, then with its literal replaced, and only then
/// by a call of ours.
const LITERAL_RANK: usize = 5;
const CALL_RANK: usize = 14;
/// For a channel that the source shows no sign of.
const UNLIKELY_RANK: usize = 40;

#[derive(Clone, Debug)]
pub struct Candidate {
    pub rank: usize,
    /// All but what is typed, the answer's file and the goal, which a run shows.
    pub recipe: Recipe,
    pub guesses: Guesses,
}

impl Candidate {
    fn new(rank: usize, recipe: Recipe) -> Candidate {
        Candidate { rank, recipe, guesses: Guesses::default() }
    }
}

pub fn candidates(project: &Project, clues: &Clues) -> Vec<Candidate> {
    let samples = samples(project, clues);
    let mut all = Vec::new();
    if clues.entry.main().can_start() {
        let ways = [
            typed(clues, &samples),
            in_files(clues, &samples),
            as_arguments(clues, &samples),
            for_literals(clues),
        ];
        all = ways.concat();
    }
    all.extend(in_calls(clues));
    all.iter_mut().for_each(|candidate| candidate.recipe.run = clues.entry.main().name.clone());
    all
}

/// The recipe with each form and each blank.
fn spelled(clues: &Clues, forms: &[Form], rank: usize, recipe: &Recipe) -> Vec<Candidate> {
    let mut found = Vec::new();
    for (later_blank, blank) in clues.blanks().into_iter().enumerate() {
        for (later_form, form) in clues.forms(forms).into_iter().enumerate() {
            let recipe = Recipe {
                send: Some(form),
                blank: Some(blank.clone()).filter(|blank| blank != "0"),
                ..recipe.clone()
            };
            found.push(Candidate::new(rank + 2 * later_form + 3 * later_blank, recipe));
        }
    }
    found
}

/// Files of input that came with the solver. With its board replaced, one has just the right form.
fn samples(project: &Project, clues: &Clues) -> Vec<Replacement> {
    let is_input = |name: &&String| {
        Language::of(name) == Language::Other && !pattern!(r"readme|out|sol|\.(md|html)$").is_match(name)
    };
    let sample = |name: &String| {
        let literals = SourceFile::read(&project.folder, name).ok()?.literals(clues.size);
        let start = literals.iter().find(|literal| literal.may_be_start()).filter(|_| literals.len() <= 2)?;
        Some(Replacement { file: name.clone(), boards: vec![start.place.clone()], ..Replacement::default() })
    };
    clues.entry.others.iter().filter(is_input).take(100).filter_map(sample).collect()
}

fn replacing(replacement: &Replacement) -> Recipe {
    Recipe { replace: Some(replacement.clone()), ..Recipe::default() }
}

fn typed(clues: &Clues, samples: &[Replacement]) -> Vec<Candidate> {
    let (rank, forms) =
        if clues.reads_input() { (0, &TYPED_FORMS[..]) } else { (UNLIKELY_RANK, &TYPED_FORMS[..1]) };
    let mut found = spelled(clues, forms, rank, &Recipe::default());
    found.iter_mut().for_each(|candidate| candidate.guesses.script = vec![BOARD.into(), GOAL.into()]);
    let names_file = |sample: &Replacement| Candidate {
        guesses: Guesses { file: Some(sample.file.clone()), ..Guesses::default() },
        ..Candidate::new(rank + 3, replacing(sample))
    };
    found.extend(samples.first().map(names_file));
    found
}

const GOAL_FILE: &str = "goal.txt";
/// What a file with a board may hold.
const FILE_TEXTS: [&str; 3] = ["{}", "{}\n{goal}", "{}\n\n{goal}"];

fn in_files(clues: &Clues, samples: &[Replacement]) -> Vec<Candidate> {
    let (goals, starts): (Vec<&str>, Vec<&str>) =
        clues.input_files().into_iter().partition(|name| goal_at(name).is_some());
    let mut found = Vec::new();
    for (later_name, name) in starts.into_iter().take(3).enumerate() {
        let sample = samples.iter().find(|sample| sample.file == name.trim_start_matches("./"));
        found.extend(sample.map(|sample| Candidate::new(later_name, replacing(sample))));
        for (later_text, text) in FILE_TEXTS.into_iter().enumerate() {
            let goal = goals.first().map(|&name| (name.into(), GOAL.into()));
            let files = BTreeMap::from_iter([(name.into(), text.into())].into_iter().chain(goal));
            let rank = 1 + 4 * later_name + 3 * later_text;
            found.extend(spelled(clues, &FILE_FORMS, rank, &Recipe { files, ..Recipe::default() }));
        }
    }
    found
}

fn as_arguments(clues: &Clues, samples: &[Replacement]) -> Vec<Candidate> {
    if !clues.reads_arguments() {
        return Vec::new();
    }
    let size = clues.size.rows().to_string();
    let mut found = Vec::new();
    let goal = clues.option(pattern!("goal|target|final")).map_or(vec![GOAL], |option| vec![option, GOAL]);
    let option = clues.option(pattern!("start|init|board|state|puzzle|tiles|input|^-[bsi]$"));
    for (rank, arguments) in layouts(clues, option, BOARD, &[&goal, &[&size]]) {
        let rank = rank + if clues.reads_files() { 1 } else { 0 };
        found.extend(spelled(clues, &ARGUMENT_FORMS, rank, &Recipe { arguments, ..Recipe::default() }));
    }
    if clues.reads_files() {
        let option = clues.option(pattern!("file|input|path|^-[fi]$"));
        for (rank, arguments) in layouts(clues, option, BOARD_FILE, &[&[ANSWER_FILE]]) {
            for (later_text, text) in FILE_TEXTS.into_iter().take(2).enumerate() {
                let recipe = Recipe {
                    arguments: arguments.clone(),
                    files: [(BOARD_FILE.into(), text.into())].into(),
                    ..Recipe::default()
                };
                found.extend(spelled(clues, &FILE_FORMS, 1 + rank + 7 * later_text, &recipe));
            }
        }
        // The goal may have a file of its own.
        for (rank, arguments) in layouts(clues, option, BOARD_FILE, &[&[GOAL_FILE]]) {
            if arguments.iter().any(|word| word == GOAL_FILE) {
                let files = [(BOARD_FILE.into(), BOARD.into()), (GOAL_FILE.into(), GOAL.into())].into();
                let recipe = Recipe { arguments, files, ..Recipe::default() };
                found.extend(spelled(clues, &FILE_FORMS, 2 + rank, &recipe));
            }
        }
        for sample in samples.iter().take(1) {
            let layouts = layouts(clues, option, &sample.file, &[&[ANSWER_FILE]]).into_iter();
            found
                .extend(layouts.map(|(rank, arguments)| {
                    Candidate::new(rank, Recipe { arguments, ..replacing(sample) })
                }));
        }
    }
    found
}

/// Lists of arguments with the board among them, and their ranks. Each extra may go after the board or before it.
fn layouts(
    clues: &Clues,
    option: Option<&str>,
    board: &str,
    extras: &[&[&str]],
) -> Vec<(usize, Vec<String>)> {
    let [search, heuristic] = clues.method();
    let options =
        [clues.option(pattern!("alg|method|search|strategy|^-[am]$")), clues.option(pattern!("heur"))];
    let given =
        options.into_iter().zip([search, heuristic]).filter_map(|(option, name)| Some([option?, name?]));
    let given: Vec<&str> = given.flatten().collect();
    let method: Vec<&str> =
        if given.is_empty() { search.into_iter().chain(heuristic).collect() } else { given };

    let mut layouts = Vec::new();
    for (later, board) in
        option.map(|option| vec![option, board]).into_iter().chain([vec![board]]).enumerate()
    {
        let mut add = |rank: usize, parts: &[&[&str]]| {
            layouts.push((rank + 2 * later, parts.concat().into_iter().map(String::from).collect()));
        };
        add(0, &[&method, &board]);
        add(2, &[&board, &method]);
        add(3, &[search.as_slice(), &board]);
        add(4, &[&board]);
        for extra in extras {
            add(5, &[&method, &board, extra]);
            add(7, &[&board, extra, &method]);
            add(8, &[&method, extra, &board]);
        }
    }
    layouts
}

fn for_literals(clues: &Clues) -> Vec<Candidate> {
    let mut starts: Vec<&(&SourceFile, Literal)> =
        clues.literals.iter().filter(|(_, literal)| literal.may_be_start()).collect();
    starts.sort_by_cached_key(|(source, literal)| {
        let driver: String = source.text[literal.span.end..].lines().take(8).collect();
        let is_unused = clues.uses_of(&literal.name) == 1;
        (is_unused, names_table(&literal.name), search_merit(&driver) < 0, start_at(&literal.name).is_none())
    });
    let mut found = Vec::new();
    for (later, (source, start)) in starts.iter().take(5).enumerate() {
        let places = |keep: &dyn Fn(&Literal) -> bool| {
            let kept = starts.iter().filter(|(other, literal)| other.name == source.name && keep(literal));
            Replacement {
                file: source.name.clone(),
                boards: kept.map(|(_, literal)| literal.place.clone()).collect(),
                ..Replacement::default()
            }
        };
        let same = places(&|literal| literal.board == start.board);
        let ways = with_blank(source, start, &same).into_iter().chain([same]);
        found.extend(ways.enumerate().map(|(way, replacement)| {
            Candidate::new(LITERAL_RANK + 2 * later + way, replacing(&replacement))
        }));
        // A script may solve a list of boards, and then each must be ours.
        found.extend((later == 0).then(|| {
            Candidate::new(LITERAL_RANK + 3, replacing(&places(&|literal| !names_table(&literal.name))))
        }));
    }
    found
}

/// The replacement along with numbers that give the place of the literal's blank.
fn with_blank(source: &SourceFile, literal: &Literal, plain: &Replacement) -> Vec<Replacement> {
    let (index, cols) = (literal.board.blank(), literal.board.size().cols());
    let tokens = source.tokens();
    let numbers = blank_numbers(&tokens, literal);
    let is = |at: usize, value: usize| {
        numbers.get(at).filter(|number| number.text == value.to_string()).map(|number| number.place())
    };
    let pair = |row: usize, column: usize| {
        let (blank_row, blank_column) = is(row, index / cols).zip(is(column, index % cols)).unzip();
        blank_row.is_some().then(|| Replacement { blank_row, blank_column, ..plain.clone() })
    };
    let places = || 0..numbers.len();
    let single = places()
        .find_map(|at| is(at, index))
        .map(|place| Replacement { blank_index: Some(place), ..plain.clone() });
    [places().find_map(|at| pair(at, at + 1)), places().find_map(|at| pair(at + 1, at)), single]
        .into_iter()
        .flatten()
        .collect()
}

/// How a board is written in a call: the expression around it, and its form.
const PYTHON_SHAPES: [(&str, Form); 6] = [
    ("{}", Json),
    ("tuple({})", List),
    ("{}", List),
    ("tuple(map(tuple, {}))", Json),
    ("\"{}\"", Digits),
    ("__import__(\"numpy\").array({})", Json),
];
const JAVASCRIPT_SHAPES: [(&str, Form); 3] = [("{}", Json), ("{}", List), ("\"{}\"", Digits)];

fn in_calls(clues: &Clues) -> Vec<Candidate> {
    let main = clues.entry.main();
    let mut shapes = match main.language {
        _ if main.is_python_2() => return Vec::new(),
        Language::Python | Language::Notebook => {
            PYTHON_SHAPES[..if clues.uses_numpy() { 6 } else { 5 }].to_vec()
        }
        Language::JavaScript => JAVASCRIPT_SHAPES.to_vec(),
        // Its caller goes by the types.
        Language::Java => vec![("{}", List)],
        _ => return Vec::new(),
    };
    let example = clues.literals.first();
    shapes.sort_by_key(|&shape| example.is_none_or(|(source, literal)| shape_of(source, literal) != shape));
    let blank = example
        .map(|(source, literal)| literal.spelling(&source.text, 0).to_owned())
        .filter(|blank| blank != "0" && main.language != Language::Java);
    let mut found = Vec::new();
    for (later_kind, calls) in function::calls(clues.entry, clues.size).into_iter().enumerate() {
        for (later_call, call) in calls.iter().enumerate() {
            for (later_shape, &(around, form)) in shapes.iter().enumerate() {
                let call = Some(call.replace(BOARD, around).replace(GOAL, &around.replace(BOARD, GOAL)));
                let recipe = Recipe { call, send: Some(form), blank: blank.clone(), ..Recipe::default() };
                found.push(Candidate::new(
                    CALL_RANK + 2 * later_kind + 3 * later_call + 3 * later_shape,
                    recipe,
                ));
            }
        }
    }
    found
}

fn shape_of(source: &SourceFile, literal: &Literal) -> (&'static str, Form) {
    let text = &source.text[literal.span.clone()];
    let is_nested = text[1..].contains(['[', '(']);
    PYTHON_SHAPES[match text.chars().next() {
        _ if source.text[..literal.span.start].ends_with("array(") => 5,
        Some('[') if is_nested => 0,
        Some('[') => 2,
        Some('(') if is_nested => 3,
        Some('(') => 1,
        _ => 4,
    }]
}
