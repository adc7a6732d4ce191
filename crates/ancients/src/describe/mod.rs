//! A battle in the neutral terms of reports, maps and replays.

mod layout;
mod table;

pub(crate) use layout::{goal_name, layout, level_of};
pub(crate) use table::{kit, scene, table};
