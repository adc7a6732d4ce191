//! A unit of ours as it is weighed up, with what is often asked of it looked up once.

use super::heuristic::{Heuristic, Rating};
use crate::board::{Profile, Traits};
use crate::units::UnitId;
use crate::view::View;
use sandtable_geometry::hex::Cell;

#[derive(Clone, Copy)]
pub struct Actor<'a> {
    pub(crate) unit: UnitId,
    /// Its own hex, or its carrier's.
    pub(crate) cell: Cell,
    pub(crate) is_aboard: bool,
    traits: Traits,
    pub(crate) profile: &'a Profile,
    pub(crate) rating: &'a Rating,
}

impl<'a> Actor<'a> {
    #[inline]
    pub(crate) fn new(heuristic: &'a Heuristic, view: &View<'a>, unit: UnitId) -> Actor<'a> {
        let carrier = view.carrier(unit);
        Actor {
            unit,
            cell: view.at(carrier.unwrap_or(unit)),
            is_aboard: carrier.is_some(),
            traits: view.traits(unit),
            profile: view.profile(unit),
            rating: heuristic.rating(view.profile_id(unit)),
        }
    }

    #[inline]
    pub(crate) fn is(&self, any: Traits) -> bool {
        self.traits.intersects(any)
    }
}
