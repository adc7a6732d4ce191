//! All that a rule system is written with. The built-in ones use nothing else, and `examples/risk` is a whole one.
//!
//! A system implements [`System`] and joins a [`Catalog`](crate::Catalog). It then has includes, variants, `--set`,
//! spreadsheets, a schema, every command and every report.

pub use sandtable_core::*;
pub use sandtable_geometry as geometry;
pub use sandtable_input as input;
