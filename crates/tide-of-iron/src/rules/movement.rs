//! Moving, transport, overruns, narrow roads, and what entering a hex sets off.

use super::{Referee, roll};
use crate::board::{ATTACKER, Features, Traits};
use crate::event::{Cause, Event, Marker, Placing, Rule};
use crate::orders::{Route, Step};
use crate::state::Marks;
use crate::units::{UnitId, Units};
use crate::view::{Gait, March, Pace};
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Dir};

/// How a move ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    AsOrdered,
    /// It got there, but a hit, a new wreck or a vehicle pushed aside may have spoilt its plan.
    Upset,
    /// By fire, or for an illegal step.
    Stopped,
}

impl Referee<'_, '_> {
    /// Follows a route as far as it is legal and fire allows. The unit is in no stack until it halts.
    /// `ending` is how things stand as it sets off.
    pub(super) fn march(&mut self, unit: UnitId, route: &Route, pace: Pace, mut ending: Ending) -> Ending {
        if route.is_empty() {
            return ending;
        }
        let side = unit.side();
        self.note_move(unit);
        let mut march = self.view(side).march(unit, pace);
        if self.state.army(unit).concealed.has(unit) && !self.creeps(&march, route) {
            self.reveal(unit);
        }
        self.state.unstack(unit);
        // The last hex in which it could have stayed, and the machine guns that have fired on it.
        let mut berth = (!march.is(Gait::ABOARD)).then_some(march.at);
        let mut fired = Units::NONE;
        for &step in route {
            let view = self.view(side);
            if !view.take(&mut march, step) {
                self.allows(side, ending == Ending::Upset, "step");
                ending = Ending::Stopped;
                break;
            }
            let cell = march.at;
            if let Step::Go(_) = step {
                self.go(&march);
            } else {
                self.work(unit, cell, step, berth);
                if let Step::Push(_) = step {
                    march = march.unshoved();
                    ending = Ending::Upset;
                }
                if step != Step::Dismount {
                    continue;
                }
            }
            self.enter(unit, cell);
            berth = if self.view(side).can_stop(&march) { Some(cell) } else { berth };
            if self.state.spot(cell).is(Marks::MINES) && step != Step::Dismount {
                self.tread_on_mines(unit, cell, &mut fired);
                ending = Ending::Stopped;
                break;
            }
            if self.is_watched(side, cell) {
                match self.run_gauntlet(unit, cell, &mut fired) {
                    Ending::AsOrdered => {}
                    Ending::Upset => {
                        march.allowance = self.view(side).allowance(unit, pace);
                        ending = Ending::Upset;
                    }
                    Ending::Stopped => {
                        ending = Ending::Stopped;
                        break;
                    }
                }
            }
        }
        if !self.state.army(unit).on_map.has(unit) {
            return Ending::Stopped;
        }
        if berth != Some(march.at) {
            self.allows(side, ending != Ending::AsOrdered, "end to a move");
            ending = Ending::Stopped;
        }
        self.halt(unit, berth);
        let normal = self.view(side).profile(unit).allowances.advance.whole;
        self.count(
            Rule::DoubleTime,
            pace == Pace::Advance && march.allowance.whole > normal && march.spent > normal,
        );
        ending
    }

    /// Whether any enemy of a side that is in op fire overlooks a hex.
    #[inline]
    fn is_watched(&self, side: Side, cell: Cell) -> bool {
        let view = self.view(side);
        !view.facing(cell, view.theirs().op_fire).is_empty()
    }

    /// Draws op fire on a mover, and says what that does to its move.
    #[cold]
    fn run_gauntlet(&mut self, unit: UnitId, cell: Cell, fired: &mut Units) -> Ending {
        let before = self.state.unit(unit).profile;
        if !self.draw_op_fire(unit, cell, fired) {
            return Ending::AsOrdered;
        }
        let is_hurt = self.state.unit(unit).profile != before;
        let view = self.view(unit.side());
        let profile = view.profile(unit);
        // A tank drives on with light damage, and a squad with losses.
        let halts = profile.is(Traits::HEAVY_DAMAGE)
            || is_hurt && profile.is(Traits::VEHICLE) && !profile.is(Traits::TANK);
        match () {
            () if halts || view.ours().shaken.has(unit) || !self.is_alive(unit) => Ending::Stopped,
            () if is_hurt => Ending::Upset,
            () => Ending::AsOrdered,
        }
    }

    /// Engineers take no hits, and nobody has a defence. One that lives still draws op fire.
    #[cold]
    fn tread_on_mines(&mut self, unit: UnitId, cell: Cell, fired: &mut Units) {
        let profile = self.board.profile(self.state.unit(unit).profile);
        let mines = self.board.mines;
        let dice = if profile.is(Traits::ENGINEER) { 0 } else { mines.dice.0 };
        let throw = roll(&mut self.cx.dice.fire[unit.side().enemy()], dice, mines.hits_on.0);
        self.count(Rule::Mines, true);
        self.reveal(unit);
        self.tell(Event::Mined { unit, throw });
        match throw.successes {
            0 => {}
            hits if profile.is(Traits::VEHICLE) => self.damage(unit, hits, Cause::Mines),
            hits => self.wound(unit, hits, Cause::Mines),
        }
        if self.is_alive(unit) {
            self.draw_op_fire(unit, cell, fired);
        }
    }

    /// A concealed squad stays so if it moves one hex, into cover and not onto an objective.
    #[cold]
    fn creeps(&self, march: &March, route: &Route) -> bool {
        let &[Step::Go(dir)] = &route[..] else { return false };
        let to = self.board.step(march.at, dir);
        let view = self.view(march.unit.side());
        let ground = self.board.ground(to);
        !view.is(march.unit, Traits::VEHICLE)
            && ground.is(Features::HIDES_SQUADS)
            && !ground.is(Features::MARKER)
            && view.neighbours(view.side.enemy(), to, view.theirs().on_map).next().is_none()
    }

    /// Puts a mover in the hex that it has paid for.
    #[inline]
    fn go(&mut self, march: &March) {
        let March { unit, at: cell, .. } = *march;
        let counter = self.state.unit(unit);
        let from = std::mem::replace(&mut counter.at, cell);
        counter.dug_in = false;
        self.tell(Event::Stepped { unit, cell });
        if march.is(Gait::SLOWED) {
            self.count_slowing(from, cell);
        }
        if self.state.spot(cell).has(unit.side().enemy()) {
            self.overrun(cell);
        }
    }

    #[cold]
    fn count_slowing(&mut self, from: Cell, to: Cell) {
        let left = self.board.ground(from);
        let entered = self.board.ground(to);
        self.count(
            Rule::SoftGround,
            entered.is(Features::SOFT) && !left.has_road(left.hex.toward(entered.hex)),
        );
        self.count(Rule::NarrowRoads, self.state.spots[to.index()].hulks > 0);
    }

    /// Does what a legal step within a hex has paid for.
    #[cold]
    fn work(&mut self, unit: UnitId, cell: Cell, step: Step, berth: Option<Cell>) {
        match step {
            Step::Go(_) => {}
            Step::Dismount => {
                let carrier = self.state.unit(unit).carrier;
                self.state.unit(carrier).load -= 1;
                self.state.unit(unit).at = cell;
                self.state.unit(unit).bearer = unit;
                self.state.army(unit).aboard.remove(unit);
                self.state.army(unit).on_map.add(unit);
                self.count(Rule::Transport, true);
                self.tell(Event::Dismounted { unit, cell });
            }
            Step::Mount(carrier) => self.embark(unit, carrier),
            Step::Entrench => {
                self.state.unit(unit).dug_in = true;
                self.tell(Event::Entrenched(unit));
            }
            Step::Push(dir) => self.push(unit, self.board.step(cell, dir), berth),
            Step::CutWire => self.mark(cell, Marker::WireCut),
            Step::LaySmoke => self.mark(cell, Marker::Smoke),
        }
    }

    /// Puts a mover in the stack of `berth`. With none, it has not found room since it left its vehicle.
    fn halt(&mut self, unit: UnitId, berth: Option<Cell>) {
        let Some(cell) = berth else {
            let army = self.state.army(unit);
            army.shaken.remove(unit);
            army.disrupted.remove(unit);
            let carrier = self.state.unit(unit).carrier;
            return self.embark(unit, carrier);
        };
        if std::mem::replace(&mut self.state.unit(unit).at, cell) != cell {
            self.tell(Event::Placed { unit, cell, how: Placing::FallBack });
        }
        self.state.stack(unit);
        self.state.lookouts.post(self.board, unit, cell);
        self.cx.outcome.control[cell.index()] = Some(unit.side());
        self.state.block_road(self.board, unit);
        self.tell(Event::Halted(unit));
    }

    /// Puts a squad that is in no stack aboard a vehicle.
    pub(super) fn embark(&mut self, unit: UnitId, carrier: UnitId) {
        self.state.embark(self.board, unit, carrier);
        self.tell(Event::Mounted { unit, carrier });
    }

    /// Puts a unit in a hex that has room, from wherever it is.
    pub(super) fn place(&mut self, unit: UnitId, cell: Cell, how: Placing) {
        if self.state.army(unit).on_map.has(unit) {
            self.state.lift(unit);
        }
        self.state.put(self.board, unit, cell);
        self.cx.outcome.control[cell.index()] = Some(unit.side());
        self.tell(Event::Placed { unit, cell, how });
        self.enter(unit, cell);
    }

    /// An enemy next to a concealed unit reveals it.
    #[inline]
    fn enter(&mut self, unit: UnitId, cell: Cell) {
        let view = self.view(unit.side());
        let hiders = view.facing(cell, view.theirs().concealed);
        if !hiders.is_empty() {
            self.reveal_beside(cell, unit.side().enemy(), hiders);
        }
        if self.board.ground(cell).is(Features::WIRED) && unit.side() == ATTACKER {
            self.reach_bridge(unit, cell);
        }
    }

    #[cold]
    fn reveal_beside(&mut self, cell: Cell, side: Side, hiders: Units) {
        for hider in hiders.of(side) {
            if self.board.distance(self.state.unit(hider).at, cell) == 1 {
                self.reveal(hider);
            }
        }
    }

    #[inline]
    pub(super) fn reveal(&mut self, unit: UnitId) {
        if self.state.army(unit).concealed.has(unit) {
            self.state.set_concealed(self.board, unit, false);
            self.tell(Event::Revealed(unit));
        }
    }

    /// A tank that drives through a hex pins the squads there that are not entrenched.
    #[cold]
    fn overrun(&mut self, cell: Cell) {
        self.count(Rule::Overrun, true);
        for unit in self.state.spot(cell).units() {
            let view = self.view(unit.side());
            if !view.is(unit, Traits::VEHICLE) && !view.is_dug_in(unit) && !view.ours().shaken.has(unit) {
                self.shake(unit, false);
            }
        }
    }

    /// Wrecks go first. A crippled vehicle is put in a hex off the road, where it can still fire, or with none is lost.
    /// It is not put in the `berth` that the tank may have to fall back to.
    fn push(&mut self, unit: UnitId, cell: Cell, berth: Option<Cell>) {
        let spot = *self.state.spot(cell);
        let stranded = spot
            .units()
            .filter(|other| self.state.now.units[other.index()].is_hulk)
            .nth(usize::from(spot.hulks) - 1);
        self.state.spot(cell).hulks -= 1;
        self.count(Rule::Pushing, true);
        self.tell(Event::Pushed { unit, cell });
        let Some(other) = stranded else { return };
        let view = self.view(other.side());
        let verges = Dir::ALL
            .into_iter()
            .filter(|&dir| view.can_shift(other, cell, dir))
            .map(|dir| self.board.step(cell, dir));
        let verges = verges.filter(|&verge| {
            !self.board.ground(verge).is(Features::ROAD | Features::RIVER)
                && view.spot(verge).count == 0
                && Some(verge) != berth
        });
        match self.refuge(other, verges.collect()) {
            Some(verge) => self.place(other, verge, Placing::Pushed),
            None => self.destroy(other, Cause::Abandoned),
        }
    }
}
