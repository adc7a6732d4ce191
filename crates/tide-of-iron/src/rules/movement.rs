//! Moving, transport, overruns, narrow roads, and what entering a hex sets off.

use super::{Referee, roll};
use crate::board::{ATTACKER, Features, POINT, Traits};
use crate::event::{Cause, Event, Marker, Placing, Rule};
use crate::orders::{Route, Step};
use crate::state::Marks;
use crate::units::{UnitId, Units};
use crate::view::{March, Pace};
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
        let board = self.board;
        let mut march = self.view(side).march(unit, pace);
        if self.state.army(unit).concealed.has(unit) && !self.creeps(&march, route) {
            self.reveal(unit);
        }
        let origin = (!march.aboard).then_some(march.at);
        origin.inspect(|_| _ = self.state.unstack(board, unit));
        // The last hex in which it could have stayed, and the machine guns that have fired on it.
        let mut berth = origin;
        let mut fired = Units::NONE;
        for &step in route {
            let Some(next) = self.view(side).stride(march, step) else {
                self.allows(side, ending == Ending::Upset, "step");
                ending = Ending::Stopped;
                break;
            };
            march = next.unshoved();
            self.take(&march, step, berth);
            if let Step::Push(_) = step {
                ending = Ending::Upset;
            }
            if let Step::Go(_) | Step::Dismount = step {
                berth = if self.view(side).can_stop(&march) { Some(march.at) } else { berth };
                let before = self.state.unit(unit).profile;
                if step != Step::Dismount && self.state.spot(march.at).is(Marks::MINES) {
                    self.tread_on_mines(unit);
                    if self.is_alive(unit) {
                        self.draw_op_fire(unit, march.at, &mut fired);
                    }
                    ending = Ending::Stopped;
                    break;
                }
                if self.draw_op_fire(unit, march.at, &mut fired) {
                    let view = self.view(side);
                    let is_hurt = self.state.now.units[unit.index()].profile != before;
                    let profile = view.profile(unit);
                    let is_shaken = view.ours().shaken.has(unit);
                    // A tank drives on with light damage, and a squad with losses.
                    let halts = profile.is(Traits::HEAVY_DAMAGE)
                        || is_hurt && profile.is(Traits::VEHICLE) && !profile.is(Traits::TANK);
                    if is_shaken || halts || !self.is_alive(unit) {
                        ending = Ending::Stopped;
                        break;
                    } else if is_hurt {
                        march.limits = view.allowance(unit, pace);
                        ending = Ending::Upset;
                    }
                }
            }
        }
        if !self.state.army(unit).on_map.has(unit) {
            origin.inspect(|&origin| self.state.flip_lookout(board, unit, origin));
            return Ending::Stopped;
        }
        if berth != Some(march.at) {
            self.allows(side, ending != Ending::AsOrdered, "end to a move");
            ending = Ending::Stopped;
        }
        self.halt(unit, origin, berth);
        let normal = u16::from(self.view(side).profile(unit).movement) * POINT;
        self.count(
            Rule::DoubleTime,
            pace == Pace::Advance && march.limits[0] > normal && march.spent > normal,
        );
        ending
    }

    /// Engineers take no hits, and nobody has a defence.
    fn tread_on_mines(&mut self, unit: UnitId) {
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
    }

    /// A concealed squad stays so if it moves one hex, into cover and not onto an objective.
    fn creeps(&self, march: &March, route: &Route) -> bool {
        let &[Step::Go(dir)] = &route[..] else { return false };
        let to = self.board.step(march.at, dir);
        let view = self.view(march.unit.side());
        let ground = self.board.ground(to);
        !view.profile(march.unit).is(Traits::VEHICLE)
            && ground.is(Features::HIDES_SQUADS)
            && !ground.is(Features::MARKER)
            && view.neighbours(view.side.enemy(), to, view.theirs().on_map).next().is_none()
    }

    /// Does what a legal step has paid for.
    #[inline(always)]
    fn take(&mut self, march: &March, step: Step, berth: Option<Cell>) {
        let unit = march.unit;
        let cell = march.at;
        match step {
            Step::Go(_) => {
                let counter = &mut self.state.now.units[unit.index()];
                let spot = self.state.spots[cell.index()];
                let from = std::mem::replace(&mut counter.at, cell);
                counter.dug_in = false;
                self.tell(Event::Stepped { unit, cell });
                if march.slowed {
                    let left = self.board.ground(from);
                    let is_off_road = !left.has_road(left.hex.toward(self.board.ground(cell).hex));
                    self.count(Rule::SoftGround, is_off_road && self.board.ground(cell).is(Features::SOFT));
                    self.count(Rule::NarrowRoads, spot.hulks > 0);
                }
                if spot.has(unit.side().enemy()) {
                    self.overrun(cell);
                }
                self.enter(unit, cell);
            }
            Step::Dismount => {
                let carrier = self.state.unit(unit).carrier;
                self.state.unit(carrier).load -= 1;
                self.state.unit(unit).at = cell;
                self.state.army(unit).aboard.remove(unit);
                self.state.army(unit).on_map.add(unit);
                self.count(Rule::Transport, true);
                self.tell(Event::Dismounted { unit, cell });
                self.enter(unit, cell);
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
    fn halt(&mut self, unit: UnitId, origin: Option<Cell>, berth: Option<Cell>) {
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
        self.state.stack(self.board, unit);
        if origin != berth {
            origin.inspect(|&origin| self.state.flip_lookout(self.board, unit, origin));
            self.state.flip_lookout(self.board, unit, cell);
        }
        self.cx.outcome.control[cell.index()] = Some(unit.side());
        self.block_road(unit);
        self.tell(Event::Halted(unit));
    }

    /// Puts a squad that is in no stack aboard a vehicle.
    pub(super) fn embark(&mut self, unit: UnitId, carrier: UnitId) {
        self.state.unit(carrier).load += 1;
        self.state.unit(unit).carrier = carrier;
        self.state.unit(unit).dug_in = false;
        self.state.army(unit).on_map.remove(unit);
        self.state.army(unit).aboard.add(unit);
        self.tell(Event::Mounted { unit, carrier });
    }

    /// Puts a unit in a hex that has room, from wherever it is.
    pub(super) fn place(&mut self, unit: UnitId, cell: Cell, how: Placing) {
        self.state.lift(self.board, unit);
        self.state.put(self.board, unit, cell);
        self.cx.outcome.control[cell.index()] = Some(unit.side());
        self.tell(Event::Placed { unit, cell, how });
        self.enter(unit, cell);
    }

    /// An enemy next to a concealed unit reveals it.
    #[inline(always)]
    fn enter(&mut self, unit: UnitId, cell: Cell) {
        let view = self.view(unit.side());
        let found: Units = view.neighbours(unit.side().enemy(), cell, view.theirs().concealed).collect();
        found.of(unit.side().enemy()).for_each(|hider| self.reveal(hider));
        if self.board.ground(cell).is(Features::WIRED) && unit.side() == ATTACKER {
            self.reach_bridge(unit, cell);
        }
    }

    #[inline]
    pub(super) fn reveal(&mut self, unit: UnitId) {
        if self.state.army(unit).concealed.has(unit) {
            self.state.set_concealed(unit, false);
            self.tell(Event::Revealed(unit));
        }
    }

    /// A tank that drives through a hex pins the squads there that are not entrenched.
    fn overrun(&mut self, cell: Cell) {
        self.count(Rule::Overrun, true);
        for unit in self.state.spot(cell).units() {
            let view = self.view(unit.side());
            if !view.profile(unit).is(Traits::VEHICLE)
                && !view.is_dug_in(unit)
                && !view.ours().shaken.has(unit)
            {
                self.shake(unit, false);
            }
        }
    }

    /// A heavily damaged vehicle that stands on a narrow road is in the way.
    pub(super) fn block_road(&mut self, unit: UnitId) {
        let counter = *self.state.unit(unit);
        if self.board.profile(counter.profile).is(Traits::HEAVY_DAMAGE)
            && !counter.is_hulk
            && self.is_narrow(counter.at)
        {
            self.state.unit(unit).is_hulk = true;
            self.state.spot(counter.at).hulks += 1;
        }
    }

    pub(super) fn is_narrow(&self, cell: Cell) -> bool {
        self.board.roads.narrow
            && self.board.ground(cell).is(Features::ROAD)
            && !self.state.spots[cell.index()].is(Marks::WATER)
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
