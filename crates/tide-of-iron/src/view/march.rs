//! What each step of a move costs, and which are allowed.

use super::View;
use crate::board::{Allowance, Features, Mobility, POINT, Toll, Traits};
use crate::orders::Step;
use crate::spec::{Few, Operation};
use crate::state::{Marks, Spot};
use crate::units::UnitId;
use bitflags::bitflags;
use sandtable_geometry::hex::{Cell, Dir};

/// Whether a unit only moves, or attacks too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// With its whole allowance.
    Advance,
    /// As part of fire and movement, or of an assault.
    Fighting,
}

bitflags! {
    /// How a mover stands.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Gait: u8 {
        const SLOWED = 1;
        /// It can do no more.
        const ENDED = 1 << 1;
        const ABOARD = 1 << 2;
        /// It has entered wire or mines, and so cannot assault.
        const SNAGGED = 1 << 3;
        const DUG_IN = 1 << 4;
        /// It set off from a minefield, and so goes one hex.
        const WARY = 1 << 5;
    }
}

/// A move so far. Points are in sixths.
#[derive(Clone, Copy, Debug)]
pub struct March {
    pub(crate) unit: UnitId,
    pub(crate) at: Cell,
    pub(crate) spent: u16,
    pub(crate) allowance: Allowance,
    gait: Gait,
    /// The wrecks that a plan has pushed off the next hex, which are still on the table.
    shoved: u8,
    traits: Traits,
    mobility: Mobility,
}

/// What an obstacle needs to know of a move.
#[derive(Clone, Copy)]
struct Mover {
    traits: Traits,
    mobility: Mobility,
    shoved: u8,
}

impl Gait {
    #[inline]
    fn after(self, toll: Toll) -> Gait {
        self | Gait::from_bits_retain(u8::from(toll.slows) * Gait::SLOWED.bits())
    }
}

impl Allowance {
    #[inline]
    fn at(self, gait: Gait) -> u16 {
        if gait.contains(Gait::SLOWED) { self.slowed } else { self.whole }
    }
}

#[inline]
fn sixths(points: Few) -> u16 {
    u16::from(points.0) * POINT
}

impl March {
    #[inline]
    pub(crate) fn is(&self, any: Gait) -> bool {
        self.gait.intersects(any)
    }

    #[inline]
    fn pay(mut self, cost: u16) -> Option<March> {
        self.spent += cost;
        self.fits(self.allowance).then_some(self)
    }

    /// Moves on to a hex with a gait, if it can pay for that.
    #[inline]
    fn enter(&mut self, cell: Cell, gait: Gait, cost: u16) -> bool {
        let spent = self.spent + cost;
        let can_pay = spent <= self.allowance.at(gait);
        if can_pay {
            self.at = cell;
            self.spent = spent;
            self.gait = gait;
            self.shoved = 0;
        }
        can_pay
    }

    /// The same, but taking the table's wrecks as they are.
    #[inline]
    pub(crate) fn unshoved(self) -> March {
        March { shoved: 0, ..self }
    }

    /// Whether it has so many whole points left.
    #[inline]
    pub(crate) fn has_points(&self, points: u16) -> bool {
        self.spent + points * POINT <= self.allowance.at(self.gait)
    }

    /// Whether the move so far is within an allowance.
    #[inline]
    pub(crate) fn fits(&self, allowance: Allowance) -> bool {
        self.spent <= allowance.at(self.gait)
    }
}

impl View<'_> {
    /// That of a unit of ours.
    #[inline]
    pub(crate) fn allowance(&self, unit: UnitId, pace: Pace) -> Allowance {
        let allowances = &self.profile(unit).allowances;
        match pace {
            Pace::Fighting => allowances.fighting,
            Pace::Advance if self.board.roster.armies[self.side].hurriers.has(unit) => allowances.double_time,
            Pace::Advance => allowances.advance,
        }
    }

    /// The start of a move. A truck that stands in a river can only build its bridge.
    #[inline]
    pub(crate) fn march(&self, unit: UnitId, pace: Pace) -> March {
        let profile = self.profile(unit);
        let at = self.whereabouts(unit);
        let mut gait = Gait::empty();
        gait.set(Gait::ABOARD, self.carrier(unit).is_some());
        gait.set(Gait::DUG_IN, self.is_dug_in(unit));
        if self.spot(at).is(Marks::WATER | Marks::MINES) {
            std::hint::cold_path();
            gait.set(Gait::ENDED, self.spot(at).is(Marks::WATER));
            gait.set(Gait::WARY, self.spot(at).is(Marks::MINES));
        }
        March {
            unit,
            at,
            spent: 0,
            allowance: self.allowance(unit, pace),
            gait,
            shoved: 0,
            traits: profile.traits,
            mobility: profile.mobility,
        }
    }

    /// Takes a move one hex further, if that is allowed, and says whether it is.
    #[inline(always)]
    pub(crate) fn go(&self, march: &mut March, dir: Dir) -> bool {
        let to = self.board.step(march.at, dir);
        if self.is_plain(march, self.spot(to)) {
            return self.go_plain(march, dir);
        }
        std::hint::cold_path();
        let toll = self.board.terrain.toll(march.at, dir, march.mobility);
        let mover = Mover { traits: march.traits, mobility: march.mobility, shoved: march.shoved };
        toll.cost > 0
            && (self.hamper(mover, to, march.gait.after(toll), toll.cost.into()))
                .is_some_and(|(gait, cost)| march.enter(to, gait, cost))
    }

    /// Whether nothing but the ground bears on a step into a hex.
    #[inline]
    pub(crate) fn is_plain(&self, march: &March, to: &Spot) -> bool {
        to.is_clear_of(self.side.enemy())
            && (to.hulks == 0 || !march.traits.intersects(Traits::VEHICLE))
            && !march.is(Gait::ENDED | Gait::ABOARD | Gait::DUG_IN | Gait::WARY)
    }

    /// As [`View::go`], for a step that is plain.
    #[inline]
    pub(crate) fn go_plain(&self, march: &mut March, dir: Dir) -> bool {
        let toll = self.board.terrain.toll(march.at, dir, march.mobility);
        toll.cost > 0 && march.enter(self.board.step(march.at, dir), march.gait.after(toll), toll.cost.into())
    }

    /// A mover's gait in a hex that it enters, and what that costs, where something is in the way or holds it back.
    #[inline(never)]
    fn hamper(&self, mover: Mover, cell: Cell, mut gait: Gait, mut cost: u16) -> Option<(Gait, u16)> {
        let spot = self.spot(cell);
        let is = |any| mover.traits.intersects(any);
        if gait.intersects(Gait::ENDED | Gait::ABOARD) {
            return None;
        }
        if spot.is(Marks::WATER) {
            (is(Traits::BRIDGING) && spot.count == 0).then_some(())?;
            gait |= Gait::ENDED;
        }
        if spot.hulks > mover.shoved && is(Traits::VEHICLE) {
            cost = cost.max(self.board.cost_past_wreck(cell, mover.mobility)?.into());
            gait |= Gait::SLOWED;
        }
        if spot.has(self.side.enemy()) {
            (is(Traits::TANK) && !self.holds(cell, Traits::TANK)).then_some(())?;
            // What is concealed there might be a tank.
            spot.units().all(|unit| self.exposed().has(unit)).then_some(())?;
            cost += u16::from(spot.count) * sixths(self.board.movement.overrun);
        }
        if spot.is(Marks::WIRE | Marks::MINES) {
            gait |= Gait::SNAGGED;
        }
        let is_caught = spot.is(Marks::WIRE) && !is(Traits::TANK | Traits::ENGINEER);
        if is_caught || spot.is(Marks::MINES) || gait.contains(Gait::WARY) {
            gait |= Gait::ENDED;
        }
        let leaving = u16::from(gait.contains(Gait::DUG_IN)) * sixths(self.board.movement.entrenchment);
        Some((gait - Gait::DUG_IN, cost + leaving))
    }

    /// Takes a move one step of any kind further, if that is allowed, and says whether it is.
    #[inline(always)]
    pub(crate) fn take(&self, march: &mut March, step: Step) -> bool {
        match step {
            Step::Go(dir) => self.go(march, dir),
            _ => self.work(*march, step).map(|next| *march = next).is_some(),
        }
    }

    /// The move after one more step, if that is allowed.
    pub(crate) fn stride(&self, mut march: March, step: Step) -> Option<March> {
        self.take(&mut march, step).then_some(march)
    }

    #[cold]
    fn work(&self, mut march: March, step: Step) -> Option<March> {
        let movement = &self.board.movement;
        let spot = self.spot(march.at);
        let traits = march.traits;
        let is_squad = !traits.intersects(Traits::VEHICLE);
        let (is_legal, cost) = match step {
            Step::Go(_) => return None,
            Step::Dismount => {
                return March { gait: march.gait - Gait::ABOARD, ..march }
                    .pay(sixths(movement.mount))
                    .filter(|_| march.is(Gait::ABOARD) && !march.is(Gait::ENDED));
            }
            Step::Push(dir) => {
                let there = self.spot(self.board.step(march.at, dir));
                let is_on_road = self.board.ground(march.at).has_road(dir);
                march.shoved += 1;
                let is_legal = traits.contains(Traits::TANK) && is_on_road && there.hulks >= march.shoved;
                (is_legal, march.allowance.whole * u16::from(self.board.roads.push_percent.0) / 100)
            }
            Step::Mount(carrier) => {
                let is_here = spot.units().any(|unit| unit == carrier) && carrier.side() == self.side;
                let leaving = u16::from(march.is(Gait::DUG_IN)) * sixths(movement.entrenchment);
                let is_legal = is_squad
                    && is_here
                    && self.load(carrier) < self.profile(carrier).carries
                    && !march.is(Gait::ENDED | Gait::ABOARD);
                return March { gait: march.gait | Gait::ENDED | Gait::ABOARD, ..march }
                    .pay(sixths(movement.mount) + leaving)
                    .filter(|_| is_legal);
            }
            Step::Entrench => {
                let is_legal = is_squad
                    && !march.is(Gait::DUG_IN)
                    && self.free_trenches(march.at) > 0
                    && self.can_stop(&march);
                march.gait |= Gait::DUG_IN;
                (is_legal, sixths(movement.entrenchment))
            }
            Step::CutWire => (
                spot.is(Marks::WIRE) && traits.intersects(Traits::TANK | Traits::ENGINEER),
                sixths(movement.cut_wire),
            ),
            Step::LaySmoke => {
                let may = traits.contains(Traits::ENGINEER)
                    && self.board.roster.counter(march.unit).may(Operation::LaySmoke);
                (may && !self.board.ground(march.at).is(Features::BUILDING), sixths(movement.lay_smoke))
            }
        };
        march
            .pay(cost)
            .filter(|_| is_legal && !march.is(Gait::ENDED | Gait::ABOARD) && march.allowance.whole > 0)
    }

    /// Whether a hex has no enemy, and room for one more of ours.
    #[inline]
    pub(crate) fn has_room(&self, cell: Cell, is_vehicle: bool) -> bool {
        let spot = self.spot(cell);
        let movement = &self.board.movement;
        !spot.has(self.side.enemy())
            && spot.count < movement.stack.0
            && spot.vehicles + u8::from(is_vehicle) <= movement.stack_vehicles.0
    }

    /// Whether a move may end where it has got to.
    #[inline]
    pub(crate) fn can_stop(&self, march: &March) -> bool {
        let is_home =
            || march.at == self.at(march.unit) && self.spot(march.at).units().any(|unit| unit == march.unit);
        self.has_room(march.at, march.traits.intersects(Traits::VEHICLE))
            || march.is(Gait::ABOARD)
            || is_home()
    }
}
