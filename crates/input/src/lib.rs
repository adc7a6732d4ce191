//! From files to checked values: decoding, includes, variants, `--set`, provenance and diagnostics.

mod atlas;
mod calibration;
mod choices;
mod de;
mod effort;
mod files;
mod hex_names;
mod inputs;
mod inspection;
mod labels;
mod levels;
mod library;
mod mix;
mod node;
mod numbering;
mod paint;
mod parse;
mod patch;
mod player;
mod points;
mod ranged;
mod registry;
mod render;
mod request;
mod roll;
mod schema;
pub mod scoring;
mod setup;
mod sheet;
mod system;
mod tabletop;
mod text;
mod time;
mod unit_lines;
mod values;
mod variants;
mod weights;

pub use atlas::Atlas;
pub use calibration::{Calibrated, CalibratedEstimate, SavedCalibration};
pub use de::{At, TableOr, is_slip};
pub use effort::Effort;
pub use files::{Reader, read_alone, read_limited};
pub use hex_names::{HexNames, Printed};
pub use inputs::{Header, Inputs};
pub use inspection::{Checked, Inspection};
pub use labels::Labels;
pub use levels::{LevelSpec, level_warnings, levels};
pub use library::{BuiltInFiles, Library};
pub use mix::Member;
pub use node::{Node, Source};
pub use numbering::Numbering;
pub use paint::{Feature, GridRow, Zone, by_hex};
pub use player::{doctrine_of, table_for};
pub use points::Points;
pub use ranged::{Ranged, Stated};
pub use registry::Registry;
pub use render::{as_json, as_listing, as_toml};
pub use request::Request;
pub use roll::Roll;
pub use sandtable_core::{
    Diagnostics, FaultKind, InputError, Place, Result, find, fold, name_or_id, printable, unknown,
};
pub use schema::{FileKind, Schemas, schema_of_file};
pub use setup::{AnyBoard, AnyPlayer, PlugIn, Setup};
pub use sheet::records::{Record, Records};
pub use system::{SystemEntry, compile, player};
pub use tabletop::{Figures, Measure, TableSpec, Tabletop};
pub use text::decode;
pub use time::Time;
pub use unit_lines::{UnitLine, UnitLines, unit_lines};
pub use values::{Bands, Colour, Keyed, Name, PolicyKind, Within, name_all, plan_for};
pub use weights::Limits;

#[cfg(test)]
mod tests;
