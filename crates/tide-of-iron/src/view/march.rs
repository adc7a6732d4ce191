//! What each step of a move costs, and which are allowed.

use super::View;
use crate::board::{Features, Mobility, POINT, Traits};
use crate::orders::Step;
use crate::spec::{Few, Operation};
use crate::state::Marks;
use crate::units::UnitId;
use sandtable_geometry::hex::{Cell, Dir};

/// Whether a unit only moves, or attacks too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// With its whole allowance.
    Advance,
    /// As part of fire and movement, or of an assault.
    Fighting,
}

/// A move so far. Points are in sixths.
#[derive(Clone, Copy, Debug)]
pub struct March {
    pub(crate) unit: UnitId,
    pub(crate) at: Cell,
    pub(crate) spent: u16,
    /// Its allowance, and what is left of that once it is slowed.
    pub(crate) limits: [u16; 2],
    pub(crate) slowed: bool,
    /// It can do no more.
    pub(crate) ended: bool,
    pub(crate) aboard: bool,
    /// It has entered wire or mines, and so cannot assault.
    pub(crate) snagged: bool,
    dug_in: bool,
    /// It set off from a minefield, and so goes one hex.
    is_wary: bool,
    /// The wrecks that a plan has pushed off the next hex, which are still on the table.
    pub(crate) shoved: u8,
    traits: Traits,
    mobility: Mobility,
}

#[inline]
fn sixths(points: Few) -> u16 {
    u16::from(points.0) * POINT
}

impl March {
    #[inline]
    fn pay(mut self, cost: u16) -> Option<March> {
        self.spent += cost;
        (self.spent <= self.limits[usize::from(self.slowed)]).then_some(self)
    }

    /// The same, but taking the table's wrecks as they are.
    #[inline]
    pub(crate) fn unshoved(self) -> March {
        March { shoved: 0, ..self }
    }

    /// Whether it has so many whole points left.
    #[inline]
    pub(crate) fn has_points(&self, points: u16) -> bool {
        self.spent + points * POINT <= self.limits[usize::from(self.slowed)]
    }

    /// Whether the move so far is within other limits.
    #[inline]
    pub(crate) fn fits(&self, limits: [u16; 2]) -> bool {
        self.spent <= limits[usize::from(self.slowed)]
    }
}

impl View<'_> {
    /// A unit's allowance in sixths, and the same when it is slowed.
    #[inline(always)]
    pub(crate) fn allowance(self, unit: UnitId, pace: Pace) -> [u16; 2] {
        let profile = self.profile(unit);
        let movement = &self.board.movement;
        let points = match (pace, profile.is(Traits::VEHICLE)) {
            (Pace::Advance, true) => profile.movement,
            (Pace::Advance, false) => {
                profile.movement
                    + u8::from(self.board.roster.counter(unit).may(Operation::DoubleTime))
                        * movement.double_time.0
            }
            (Pace::Fighting, true) => profile.movement.saturating_sub(movement.vehicle_attacking.0),
            (Pace::Fighting, false) => profile.movement.saturating_sub(movement.squad_attacking.0),
        };
        [
            u16::from(points) * POINT,
            u16::from(points) * u16::from(self.board.roads.slowed_percent.0) / 100 * POINT,
        ]
    }

    /// The start of a move. A truck that stands in a river can only build its bridge.
    #[inline(always)]
    pub(crate) fn march(self, unit: UnitId, pace: Pace) -> March {
        let profile = self.profile(unit);
        let at = self.whereabouts(unit);
        March {
            unit,
            at,
            spent: 0,
            limits: self.allowance(unit, pace),
            slowed: false,
            ended: self.spot(at).is(Marks::WATER),
            aboard: self.army(unit).aboard.has(unit),
            snagged: false,
            dug_in: self.is_dug_in(unit),
            is_wary: self.spot(at).is(Marks::MINES),
            shoved: 0,
            traits: profile.traits,
            mobility: profile.mobility,
        }
    }

    /// The move after one more hex, if that is allowed.
    #[inline(always)]
    pub(crate) fn go(self, march: March, dir: Dir) -> Option<March> {
        let toll = self.board.terrain.toll(march.at, dir, march.mobility);
        let to = self.board.step(march.at, dir);
        if toll.cost == 0 || march.ended || march.aboard {
            return None;
        }
        let spot = self.spot(to);
        let leaving = u16::from(march.dug_in) * sixths(self.board.movement.entrenchment);
        let next = March {
            at: to,
            slowed: march.slowed || toll.slows,
            dug_in: false,
            shoved: 0,
            ended: march.is_wary,
            ..march
        };
        if spot.is(Marks::WATER | Marks::WIRE | Marks::MINES)
            || spot.hulks > march.shoved
            || spot.has(self.side.enemy())
        {
            return self.go_past(next, toll.cost.into(), spot.hulks > march.shoved)?.pay(leaving);
        }
        next.pay(u16::from(toll.cost) + leaving)
    }

    /// Pays for a hex that has something in the way.
    fn go_past(self, mut march: March, mut cost: u16, has_hulks: bool) -> Option<March> {
        let spot = self.spot(march.at);
        let is = |any| march.traits.intersects(any);
        if spot.is(Marks::WATER) {
            (is(Traits::BRIDGING) && spot.count == 0).then_some(())?;
            march.ended = true;
        }
        if has_hulks && is(Traits::VEHICLE) {
            cost = cost.max(self.board.terrain.off_road(march.at, march.mobility)?.into());
            march.slowed = true;
        }
        if spot.has(self.side.enemy()) {
            (is(Traits::TANK) && !self.holds(march.at, Traits::TANK)).then_some(())?;
            // What is concealed there might be a tank.
            spot.units().all(|unit| self.exposed().has(unit)).then_some(())?;
            cost += u16::from(spot.count) * sixths(self.board.movement.overrun);
        }
        march.snagged |= spot.is(Marks::WIRE | Marks::MINES);
        march.ended |= spot.is(Marks::MINES);
        march.ended |= spot.is(Marks::WIRE) && !is(Traits::TANK | Traits::ENGINEER);
        march.pay(cost)
    }

    /// The move after one more step of any kind, if that is allowed.
    #[inline(always)]
    pub(crate) fn stride(self, march: March, step: Step) -> Option<March> {
        match step {
            Step::Go(dir) => self.go(march, dir),
            _ => self.work(march, step),
        }
    }

    fn work(self, mut march: March, step: Step) -> Option<March> {
        let movement = &self.board.movement;
        let spot = self.spot(march.at);
        let traits = march.traits;
        let is_squad = !traits.intersects(Traits::VEHICLE);
        let (is_legal, cost) = match step {
            Step::Go(_) => return None,
            Step::Dismount => {
                return March { aboard: false, ..march }
                    .pay(sixths(movement.mount))
                    .filter(|_| march.aboard && !march.ended);
            }
            Step::Push(dir) => {
                let there = self.spot(self.board.step(march.at, dir));
                let is_on_road = self.board.ground(march.at).has_road(dir);
                march.shoved += 1;
                let is_legal = traits.contains(Traits::TANK) && is_on_road && there.hulks >= march.shoved;
                (is_legal, march.limits[0] * u16::from(self.board.roads.push_percent.0) / 100)
            }
            Step::Mount(carrier) => {
                let is_here = spot.units().any(|unit| unit == carrier) && carrier.side() == self.side;
                let leaving = u16::from(march.dug_in) * sixths(movement.entrenchment);
                let is_legal = is_squad
                    && is_here
                    && self.load(carrier) < self.profile(carrier).carries
                    && !march.ended
                    && !march.aboard;
                return March { ended: true, aboard: true, ..march }
                    .pay(sixths(movement.mount) + leaving)
                    .filter(|_| is_legal);
            }
            Step::Entrench => {
                let is_legal =
                    is_squad && !march.dug_in && self.free_trenches(march.at) > 0 && self.can_stop(&march);
                march.dug_in = true;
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
        march.pay(cost).filter(|_| is_legal && !march.ended && !march.aboard && march.limits[0] > 0)
    }

    /// Whether a hex has no enemy, and room for one more of ours.
    #[inline]
    pub(crate) fn has_room(self, cell: Cell, is_vehicle: bool) -> bool {
        let spot = self.spot(cell);
        let movement = &self.board.movement;
        !spot.has(self.side.enemy())
            && spot.count < movement.stack.0
            && spot.vehicles + u8::from(is_vehicle) <= movement.stack_vehicles.0
    }

    /// Whether a move may end where it has got to.
    #[inline(always)]
    pub(crate) fn can_stop(self, march: &March) -> bool {
        let is_home =
            || march.at == self.at(march.unit) && self.spot(march.at).units().any(|unit| unit == march.unit);
        self.has_room(march.at, march.traits.intersects(Traits::VEHICLE)) || march.aboard || is_home()
    }
}
