//! From files to checked values: decoding, includes, variants, `--set`, provenance and diagnostics.

mod de;
mod error;
mod files;
mod names;
mod node;
mod parse;
mod patch;
mod render;
mod request;
mod text;
mod values;

pub use de::At;
pub use error::{InputError, Place, Result};
pub use files::{Library, read_alone};
pub use names::{find, fold, unknown};
pub use node::{Node, Source};
pub use render::{as_json, as_listing, as_toml};
pub use request::{Inputs, Request, System};
pub use text::{decode, printable};
pub use values::{Bands, Colour, Keyed, LevelSpec, Name, levels, plan_for};

#[cfg(test)]
mod tests;
