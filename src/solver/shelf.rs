//! The tables of one goal: which there are, and how to build the others.

use std::sync::{Arc, OnceLock};

use super::rule_book::RuleBook;
use crate::{
    Board, Error, Goal, Result, TableInfo, Tables,
    error::bad_input,
    heuristic::partition,
    monitor::Control,
    puzzle::Rules,
    state::{Frame, Ranking},
    table::{Exact, Spec},
};

pub(super) struct Shelf {
    pub goal: Board,
    pub book: Arc<RuleBook>,
    /// That of the usual goal, if the goal is loose.
    pub frame: Frame,
    pub tables: Tables,
    exact: OnceLock<Option<Exact>>,
}

impl Shelf {
    pub fn new(rules: Rules, tables: Tables) -> Shelf {
        Shelf::with_book(RuleBook::new(rules), tables)
    }

    pub fn with_book(book: Arc<RuleBook>, tables: Tables) -> Shelf {
        let goal = book.rules.goal.clone();
        let usual = Goal::default().board(goal.size()).ok().filter(|_| !goal.is_usual());
        Shelf {
            frame: Frame::new(usual.as_ref().unwrap_or(&goal)),
            goal,
            book,
            tables,
            exact: OnceLock::new(),
        }
    }

    /// Whether distances need no search.
    pub fn has_table(&self, control: &Control) -> Result<bool> {
        Ok(self.exact_if_built(control)?.is_some() || self.book.table_if_any().is_some())
    }

    /// That of the usual rules. Small ones are built unasked.
    #[inline]
    pub fn exact_if_built(&self, control: &Control) -> Result<Option<&Exact>> {
        if let Some(exact) = self.exact.get() {
            return Ok(exact.as_ref());
        }
        let spec = Spec::exact(self.frame.class());
        let table = if spec.is_possible() && self.book.rules.are_usual() {
            self.tables.get(&spec, control)?
        } else {
            None
        };
        Ok(self.exact.get_or_init(|| table.map(Exact::new)).as_ref())
    }

    pub fn exact(&self, control: &Control) -> Result<&Exact> {
        let size = self.goal.size();
        if size.cells() > Ranking::MAX_CELLS {
            return Err(bad_input!(
                "this needs an exact table, and those cover up to 12 cells; {size} has {}",
                size.cells()
            ));
        }
        self.exact_if_built(control)?.ok_or_else(|| self.missing_table())
    }

    /// Whether pattern databases cover this size, and none has to be built first.
    pub fn has_pattern_tables(&self) -> bool {
        let class = self.frame.class();
        [partition::large(class).unwrap_or_default(), partition::usual(class)].iter().any(|specs| {
            !specs.is_empty() && specs.iter().all(|spec| spec.is_tiny() || self.tables.has(spec))
        })
    }

    pub fn build(&self, large: bool, control: &Control) -> Result<Vec<TableInfo>> {
        let (class, size) = (self.frame.class(), self.goal.size());
        if !self.book.rules.are_usual() {
            return Err(bad_input!(
                "the tables of other rules are made when they are needed, and have no files"
            ));
        }
        let specs = match (large, Ranking::new(class)) {
            (true, _) => {
                partition::large(class).ok_or_else(|| bad_input!("only 4x4 has large tables, not {size}"))?
            }
            (false, Some(_)) => vec![Spec::exact(class)],
            (false, None) => partition::usual(class),
        };
        if specs.is_empty() {
            return Err(bad_input!("{size} is solved without tables, which cover up to 16 cells, and 5x5"));
        }
        specs.iter().filter_map(|spec| self.tables.build(spec, control).transpose()).collect()
    }

    /// The command that builds stronger pattern tables than those at hand, if there are any.
    pub fn command_for_stronger_tables(&self) -> Option<String> {
        let class = self.book.rules.are_usual().then(|| self.frame.class())?;
        let lacks = |specs: &Vec<Spec>| !specs.iter().all(|spec| self.tables.has(spec));
        let large = partition::large(class).filter(lacks).map(|_| self.build_command(true));
        large.or_else(|| partition::several(class)?.iter().any(lacks).then(|| self.build_command(false)))
    }

    pub fn missing_table(&self) -> Error {
        Error::MissingTable { command: self.build_command(false) }
    }

    fn build_command(&self, large: bool) -> String {
        let size = self.goal.size();
        match (Goal::naming(&self.goal), large) {
            (Goal::BlankLast, false) => format!("taquin table build {size}"),
            (Goal::BlankLast, true) => format!("taquin table build {size} --large"),
            (goal, false) => format!("taquin table build {size} --goal {}", goal.argument()),
            (goal, true) => format!("taquin table build {size} --large --goal {}", goal.argument()),
        }
    }
}
