//! A unit that has looked for a move and found none does not look again at once, unless its lot changes.

use super::aims::{Aim, HEX};
use crate::board::Traits;
use crate::units::{MOST_UNITS, UnitId};
use sandtable_geometry::hex::Cell;

/// The movement points from its goal within which a unit that could take it always looks.
const STRIKING: i32 = 4;
/// In percent: how far its press may rise, and the worth of its fire fall, before a unit looks again.
const MOST_PRESS: i32 = 130;
const LEAST_FIRE: i32 = 60;
/// The rounds of a lull: for a tank, for any other unit, and for transport that is held up again.
const TANK_LULL: u8 = 1;
const USUAL_LULL: u8 = 2;
const JAM_LULL: u8 = 4;

/// How a unit stands.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub(crate) cell: Cell,
    pub(crate) aim: Aim,
    /// What its fire is worth.
    pub(crate) fire: i32,
    /// There is nothing to take in its goal.
    pub(crate) is_goal_closed: bool,
}

#[derive(Clone, Copy, Default)]
struct Lull {
    /// Its last round.
    until: u8,
    /// When the unit found no move.
    then: Standing,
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
    pub(crate) fn holds(&self, unit: UnitId, round: u8, now: Standing) -> bool {
        let Lull { until, then } = &self.0[unit.number()];
        round <= *until
            && now.cell == then.cell
            && now.aim.goal == then.aim.goal
            && (now.is_goal_closed || !then.is_goal_closed)
            && now.aim.radius >= then.aim.radius
            && i32::from(now.aim.press) * 100 <= i32::from(then.aim.press) * MOST_PRESS
            && now.fire >= then.fire / 100 * LEAST_FIRE
    }

    /// Notes that a unit has found no move that is worth more than its fire.
    #[inline]
    pub(crate) fn start(&mut self, unit: UnitId, traits: Traits, round: u8, now: Standing) {
        let lull = &mut self.0[unit.number()];
        let is = |any| traits.intersects(any);
        let is_near = !now.aim.is_reached() && i32::from(now.aim.left) <= STRIKING * HEX;
        let is_striking = is_near && !now.is_goal_closed && !is(Traits::HEAVY_WEAPON);
        let is_again = lull.then.cell == now.cell && lull.then.aim.goal == now.aim.goal;
        let rounds = match () {
            () if is_striking => return,
            () if is(Traits::TANK) => TANK_LULL,
            () if is(Traits::VEHICLE) && !is(Traits::BRIDGING) && is_again => JAM_LULL,
            // A squad that stops to fire on its way weighs that against going on in every round.
            () if !is(Traits::VEHICLE) && now.aim.presses_on() && now.fire > 0 => return,
            () => USUAL_LULL,
        };
        *lull = Lull { until: round.saturating_add(rounds), then: now };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const UNIT: UnitId = UnitId(3);
    const SQUAD: Traits = Traits::empty();
    const TANK: Traits = Traits::VEHICLE.union(Traits::TANK);
    const TRUCK: Traits = Traits::VEHICLE.union(Traits::TRUCK);
    /// Ten hexes from its goal, with nothing to fire at.
    const FAR: Standing = Standing {
        cell: Cell(40),
        aim: Aim { goal: 1, left: 60, radius: 12, press: 10 },
        fire: 0,
        is_goal_closed: false,
    };

    fn with_aim(aim: Aim) -> Standing {
        Standing { aim, ..FAR }
    }

    /// The rounds for which a unit that finds no move in this one does not look.
    fn rounds(lulls: &mut Lulls, traits: Traits, round: u8, standing: Standing) -> usize {
        lulls.start(UNIT, traits, round, standing);
        (round + 1..=40).take_while(|&later| lulls.holds(UNIT, later, standing)).count()
    }

    fn first_lull(traits: Traits, standing: Standing) -> usize {
        rounds(&mut Lulls::default(), traits, 1, standing)
    }

    #[test]
    fn a_tank_looks_again_after_one_round_and_any_other_unit_after_two() {
        assert_eq!([TANK, SQUAD, TRUCK].map(|traits| first_lull(traits, FAR)), [1, 2, 2]);
    }

    #[test]
    fn only_transport_waits_longer_when_it_is_held_up_again_in_the_same_hex() {
        let second_lull = |traits, standing| {
            let mut lulls = Lulls::default();
            lulls.start(UNIT, traits, 1, FAR);
            rounds(&mut lulls, traits, 4, standing)
        };
        assert_eq!([TANK, SQUAD, TRUCK].map(|traits| second_lull(traits, FAR)), [1, 2, 4]);
        assert_eq!(second_lull(TRUCK | Traits::BRIDGING, FAR), 2);
        assert_eq!(second_lull(TRUCK, Standing { cell: Cell(41), ..FAR }), 2);
        assert_eq!(second_lull(TRUCK, with_aim(Aim { goal: 2, ..FAR.aim })), 2);
    }

    #[test]
    fn a_unit_that_could_take_its_goal_looks_in_every_round() {
        let near = with_aim(Aim { left: 24, ..FAR.aim });
        assert_eq!([SQUAD, TANK, Traits::MORTAR].map(|traits| first_lull(traits, near)), [0, 0, 2]);
        assert_eq!(first_lull(SQUAD, with_aim(Aim { left: 25, ..FAR.aim })), 2);
        assert_eq!(first_lull(SQUAD, with_aim(Aim { left: 12, ..FAR.aim })), 2);
    }

    #[test]
    fn a_unit_by_a_goal_with_nothing_to_take_waits_until_there_is_something() {
        let near = with_aim(Aim { left: 24, ..FAR.aim });
        let mut lulls = Lulls::default();
        assert_eq!(rounds(&mut lulls, SQUAD, 1, Standing { is_goal_closed: true, ..near }), 2);
        assert!(!lulls.holds(UNIT, 2, near));
    }

    #[test]
    fn a_squad_that_stops_to_fire_looks_in_every_round_while_it_has_ground_to_gain() {
        let firing = Standing { fire: 1000, ..FAR };
        assert_eq!([SQUAD, TANK].map(|traits| first_lull(traits, firing)), [0, 1]);
        assert_eq!(first_lull(SQUAD, Standing { aim: Aim { press: 0, ..FAR.aim }, ..firing }), 2);
    }

    #[test]
    fn a_lull_ends_with_another_hex_or_goal_a_shorter_leash_more_hurry_or_poorer_targets() {
        let then = Standing { fire: 1000, ..FAR };
        let mut lulls = Lulls::default();
        lulls.start(UNIT, TANK, 1, then);
        let holds = |now| lulls.holds(UNIT, 2, now);
        let aimed = |aim| holds(Standing { aim, ..then });
        assert!(holds(then) && !lulls.holds(UnitId(4), 2, then));
        assert!(!holds(Standing { cell: Cell(41), ..then }));
        assert!(!aimed(Aim { goal: 2, ..then.aim }));
        assert_eq!([11, 13].map(|radius| aimed(Aim { radius, ..then.aim })), [false, true]);
        assert_eq!([13, 14].map(|press| aimed(Aim { press, ..then.aim })), [true, false]);
        assert_eq!([599, 600].map(|fire| holds(Standing { fire, ..then })), [false, true]);
    }
}
