//! A unit that has looked for a move and found none does not look again at once, unless its lot changes.

use super::actor::Actor;
use super::aims::{Aim, HEX};
use super::danger::Class;
use crate::board::Traits;
use crate::units::MOST_UNITS;
use crate::view::View;
use sandtable_geometry::hex::Cell;

/// The movement points from its goal within which a unit that could take it always looks.
const STRIKING: i32 = 4;
/// In percent: how far its press may rise, and the worth of its fire fall, before a unit looks again.
const MOST_PRESS: i32 = 130;
const LEAST_FIRE: i32 = 60;

/// How a unit stood when it last found no move.
#[derive(Clone, Copy, Default)]
struct Lull {
    /// The last round in which that holds.
    until: u8,
    cell: Cell,
    aim: Aim,
    /// What its fire was worth.
    fire: i32,
}

/// By the unit's number.
#[derive(Clone)]
pub struct Lulls([Lull; MOST_UNITS]);

impl Default for Lulls {
    fn default() -> Lulls {
        Lulls([Lull::default(); MOST_UNITS])
    }
}

impl Lulls {
    /// Whether a unit has no more reason to move than when it last found none.
    #[inline]
    pub(crate) fn holds(&self, view: &View, actor: &Actor, aim: &Aim, fire: i32) -> bool {
        let lull = &self.0[actor.unit.number()];
        view.round() <= lull.until
            && actor.cell == lull.cell
            && aim.goal == lull.aim.goal
            && aim.radius >= lull.aim.radius
            && i32::from(aim.press) * 100 <= i32::from(lull.aim.press) * MOST_PRESS
            && fire >= lull.fire / 100 * LEAST_FIRE
    }

    /// Notes that a unit has found no move that is worth more than its `fire`.
    #[inline]
    pub(crate) fn start(&mut self, view: &View, actor: &Actor, aim: Aim, fire: i32) {
        let presses_on = !aim.is_reached() && aim.press > 0;
        let is_striking =
            !aim.is_reached() && i32::from(aim.left) <= STRIKING * HEX && !actor.is(Traits::HEAVY_WEAPON);
        let rounds = match actor.rating.class {
            _ if is_striking || actor.is(Traits::BRIDGING) => return,
            // A squad that stops to fire on its way weighs that against going on in every round.
            Class::Squad if presses_on && fire > 0 => return,
            Class::Squad | Class::Soft => 2,
            Class::Tank => 1,
        };
        self.0[actor.unit.number()] =
            Lull { until: view.round().saturating_add(rounds), cell: actor.cell, aim, fire };
    }
}
