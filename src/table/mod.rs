//! Distance tables: how they are made, stored, read and proven.

mod bit_parallel;
mod building;
mod costs;
mod directory;
mod exact;
pub mod format;
mod generate;
pub mod layout;
mod proof;
mod reader;
pub mod spec;
mod store;
mod turns;

pub(crate) use costs::CostTable;
pub(crate) use exact::Exact;
pub use generate::least_costs;
pub(crate) use proof::prove;
pub(crate) use reader::{Entries, Table};
pub(crate) use spec::Spec;
pub use store::{TableInfo, Tables};
