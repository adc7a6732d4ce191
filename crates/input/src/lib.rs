//! From files to checked values: decoding, includes, variants, `--set`, provenance and diagnostics.

#![allow(missing_docs)]

mod atlas;
mod de;
mod files;
mod labels;
mod levels;
mod library;
mod node;
mod paint;
mod parse;
mod patch;
mod player;
mod points;
mod ranged;
mod render;
mod repair;
mod request;
mod roll;
mod schema;
mod spreadsheet;
mod system;
mod tabletop;
mod text;
mod time;
mod values;
mod weights;

pub use atlas::Atlas;
pub use de::{At, TableOr};
pub use files::{Reader, read_alone, read_limited};
pub use labels::Labels;
pub use levels::{LevelSpec, level_warnings, levels};
pub use library::{BuiltInFiles, Library};
pub use node::{Node, Source};
pub use paint::{Feature, GridRow, Zone, by_hex};
pub use player::doctrine_of;
pub use points::Points;
pub use ranged::Ranged;
pub use render::{as_json, as_listing, as_toml};
pub use repair::Inspection;
pub use request::{Inputs, Registry, Request};
pub use roll::Roll;
pub use sandtable_core::{
    Diagnostics, InputError, Place, Result, find, fold, name_or_id, printable, unknown,
};
pub use schema::{FileKind, Schemas, schema_of_file};
pub use system::{AnyBoard, AnyPlayer, PlugIn, Setup, SystemEntry, compile, player};
pub use tabletop::{Figures, Measure, TableSpec, Tabletop};
pub use text::decode;
pub use time::Time;
pub use values::{Bands, Colour, Keyed, Name, PolicyKind, Within, name_all, plan_for};

#[cfg(test)]
mod tests;
