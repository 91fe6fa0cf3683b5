//! Results as people read them: text, HTML, SVG and XML.

mod audit;
mod charts;
#[cfg(feature = "programs")]
pub mod class;
mod comparison;
mod estimates;
mod evaluation;
mod evaluation_page;
mod fields;
mod forest;
mod grade;
mod html;
mod moves;
mod parity;
pub mod parts;
mod stats;
mod steps;
pub mod text;
mod trace;
mod tree;

pub(crate) use fields::in_costs;
pub(crate) use parity::parity_reason;
