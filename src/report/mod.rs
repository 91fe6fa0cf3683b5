//! Results as people read them: text, HTML, SVG and XML.

mod audit;
mod charts;
mod evaluation;
mod html;
#[cfg(feature = "cli")]
mod junit;
mod moves;
mod page;
mod stats;
pub mod text;
