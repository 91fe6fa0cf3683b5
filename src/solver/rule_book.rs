//! A solver's rules, with what the plain searches need of them. Each part is made when it is first wanted.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::{
    Heuristic, Result,
    error::bad_input,
    heuristic::{Adapted, PricedPatterns, adapt},
    monitor::Control,
    puzzle::Rules,
    state::Variant,
    table::CostTable,
};

pub(super) struct RuleBook {
    pub rules: Rules,
    variant: OnceLock<Arc<Variant>>,
    table: OnceLock<Option<Arc<CostTable>>>,
    patterns: Mutex<Option<Arc<PricedPatterns>>>,
}

impl RuleBook {
    pub fn new(rules: Rules) -> Arc<RuleBook> {
        Arc::new(RuleBook {
            rules,
            variant: OnceLock::new(),
            table: OnceLock::new(),
            patterns: Mutex::default(),
        })
    }

    pub fn variant(&self) -> Result<&Arc<Variant>> {
        if let Some(variant) = self.variant.get() {
            return Ok(variant);
        }
        let variant = Variant::new(&self.rules)?;
        Ok(self.variant.get_or_init(|| Arc::new(variant)))
    }

    /// `None` for the usual rules, which have tables of their own, and where the boards are too many.
    pub fn table_if_any(&self) -> Option<&Arc<CostTable>> {
        let make = || {
            let variant = self.variant().ok().filter(|variant| CostTable::fits(variant))?;
            Some(Arc::new(CostTable::new(variant)))
        };
        if self.rules.are_usual() { None } else { self.table.get_or_init(make).as_ref() }
    }

    pub fn table(&self) -> Result<&Arc<CostTable>> {
        self.rules.validate()?;
        self.table_if_any().ok_or_else(|| {
            let most = CostTable::MOST_BOARDS / 1_000_000;
            bad_input!(
                "this needs an exact table, and with other rules those hold up to {most} million boards"
            )
        })
    }

    pub fn has_patterns(&self) -> bool {
        self.variant().is_ok_and(|variant| PricedPatterns::check_fit(variant).is_ok())
    }

    /// Fails if these rules have no such heuristic. It builds no pattern databases.
    pub fn check(&self, heuristic: &Heuristic) -> Result<()> {
        match heuristic {
            Heuristic::Table => self.table().map(drop),
            Heuristic::Pattern => PricedPatterns::check_fit(self.variant()?),
            Heuristic::Custom { .. } => self.variant().map(drop),
            other => adapt(other, self.variant()?).map(drop),
        }
    }

    /// A built-in heuristic under these rules.
    pub fn heuristic(&self, heuristic: &Heuristic, control: &Control) -> Result<Adapted> {
        match heuristic {
            Heuristic::Table => {
                let table = self.table()?.clone();
                Ok(Box::new(move |cells| table.cost(cells).unwrap_or(0).into()))
            }
            Heuristic::Pattern => {
                let mut kept = self.patterns.lock().unwrap_or_else(PoisonError::into_inner);
                let patterns = match kept.clone() {
                    Some(patterns) => patterns,
                    None => kept.insert(Arc::new(PricedPatterns::new(self.variant()?, control)?)).clone(),
                };
                Ok(Box::new(move |cells| patterns.value(cells).into()))
            }
            other => adapt(other, self.variant()?),
        }
    }
}
