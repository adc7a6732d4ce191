//! Hex geometry: coordinates, a map's dense numbering, sets of hexes, sight and distance fields.

mod coord;
mod field;
mod grid;
mod memo;
mod presence;
mod ranked;
mod set;
mod sight;
mod slots;
mod vistas;

pub use coord::{Bounds, Dir, Hex};
pub use field::Field;
pub use grid::{Cell, Grid};
pub use memo::Memo;
pub use presence::{Nearby, Presence};
pub use ranked::RankedCell;
pub use set::CellSet;
pub use sight::{LONGEST_SIGHT, SightTable};
pub use slots::Slots;
pub use vistas::Vistas;
