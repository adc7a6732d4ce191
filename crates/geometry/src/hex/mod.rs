//! Hex geometry: coordinates, a map's dense numbering, sets of hexes, sight and distance fields.

mod coord;
mod crossings;
mod field;
mod grid;
mod memo;
mod offset;
mod presence;
mod ranked;
mod set;
mod sight;
mod slots;
mod vistas;

pub use coord::{Bounds, Dir, Hex, Region};
pub use crossings::Crossings;
pub use field::Field;
pub use grid::{Cell, Grid};
pub use memo::Memo;
pub use offset::{Offset, Sightline};
pub use presence::{Nearby, Presence};
pub use ranked::RankedCell;
pub use set::CellSet;
pub use sight::{LONGEST_SIGHT, SightTable, Sightlines};
pub use slots::Slots;
pub use vistas::Vistas;
