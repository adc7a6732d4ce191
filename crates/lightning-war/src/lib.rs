//! Lightning War: each nation's artillery doctrine, in support of a simple ground fight on a board in metres.
//!
//! A [`Policy`] is one side's artillery officer. It reads a [`View`] of what its side knows, and gives [`Order`]s that
//! the rules check. The troops follow their routes by themselves.

mod audit;
mod board;
mod columns;
mod describe;
mod event;
mod levers;
mod log;
mod orders;
mod pieces;
mod policy;
mod position;
mod resample;
mod rules;
mod sight;
mod spec;
mod state;
mod system;
mod view;

pub use board::{Batteries, Battery, Objective, Unit, Units};
pub use orders::{Aim, Call, Line, Order, Terms, Way};
pub use policy::Policy;
pub use sandtable_geometry::plane::{Point, Rect};
pub use spec::{Band, Calibre, Exposure, GunType, Method, Shell};
pub use state::{Activity, RangedPoint, Report};
pub use system::{LightningWar, entry};
pub use view::{BatteryStatus, PendingCall, Sighting, UnitStatus, View};

#[cfg(test)]
mod tests;
