//! Set-up, reinforcements, the weather, and landings by parachute and glider.

use super::{Referee, roll};
use crate::board::{Bearing, Board, Features, Force, MOST_ENTRENCHMENTS, Traits};
use crate::event::{Cause, Drift, Event, Placing, Rule};
use crate::orders::Placement;
use crate::spec::Conveyance;
use crate::units::{UnitId, Units};
use arrayvec::ArrayVec;
use sandtable_core::{Dice, Side};
use sandtable_geometry::hex::{Cell, Dir};

/// One die says whether and how far it drifts, and a second which way.
pub(crate) fn drift(board: &Board, dice: &mut Dice, aim: Cell, number: u8, is_halved: bool) -> Drift {
    let roll = dice.die();
    let dir = Dir::ALL[usize::from(dice.die() - 1)];
    Drift { aim, roll, dir, cell: board.drifted(aim, dir, board.drift_hexes(roll, number, is_halved)) }
}

impl Referee<'_, '_> {
    /// Those that set up in printed hexes come first. Then come the first side's ground forces, the second's, and
    /// all that come by air.
    pub(super) fn arrivals(&mut self) {
        let roster = &self.board.roster;
        if self.state.now.round == 0 {
            let waiting = self.state.now.armies.each_ref().map(|army| army.waiting);
            let printed =
                Side::BOTH.into_iter().flat_map(|side| (roster.printed[side] & waiting[side]).of(side));
            let sets_up = |&unit: &UnitId| roster.forces[roster.counter(unit).force].round == 0;
            printed.filter(sets_up).for_each(|unit| self.deploy(unit));
        }
        for by_air in [false, true] {
            for side in Side::BOTH {
                if self.state.now.armies[side].waiting.is_empty() {
                    continue;
                }
                self.bring_forces(side, by_air);
            }
        }
    }

    fn bring_forces(&mut self, side: Side, by_air: bool) {
        for &number in &self.board.roster.order {
            let force = &self.board.roster.forces[number];
            let waiting = force.units & self.state.now.armies[side].waiting;
            if force.side == side
                && by_air == (force.by != Conveyance::Ground)
                && !waiting.is_empty()
                && self.is_sent(number)
            {
                self.bring(force, waiting);
            }
        }
    }

    fn is_sent(&mut self, number: usize) -> bool {
        let force = &self.board.roster.forces[number];
        let round = self.state.now.round;
        if self.state.now.sent[number].is_none() && round >= force.round {
            let needs = force.weather.as_ref().map(|weather| weather.at(round.into()).0);
            let is_clear = needs.is_none_or(|needs| {
                let roll = self.cx.dice.weather.die();
                self.count(Rule::Weather, true);
                self.tell(Event::Weather { force: number, roll, needs });
                roll >= needs
            });
            self.state.now.sent[number] = is_clear.then_some(round);
        }
        self.state.now.sent[number].is_some()
    }

    fn bring(&mut self, force: &Force, waiting: Units) {
        let side = force.side;
        let squads = self.board.roster.armies[force.side].squads;
        match force.by {
            Conveyance::Ground => {
                let printed = waiting & self.board.roster.printed[side];
                let free = waiting - printed;
                for units in [printed, free - squads, free & squads] {
                    units.of(side).for_each(|unit| self.deploy(unit));
                }
            }
            Conveyance::Parachute => waiting.of(side).for_each(|unit| self.parachute(unit)),
            Conveyance::Glider => {
                for glider in 0..force.gliders {
                    self.glide(
                        side,
                        force.units.of(side).skip(glider).step_by(force.gliders).collect::<Units>() & waiting,
                    );
                }
            }
        }
    }

    /// A unit for which there is no legal answer waits for a later round.
    fn placement(&mut self, unit: UnitId) -> Option<Placement> {
        let placement = self.ask(unit.side(), |policy, view, dice| policy.place(view, unit, dice));
        self.note_briefing(unit.side());
        let placement = placement?;
        self.allows(unit.side(), self.view(unit.side()).can_place(unit, placement), "placement").then(|| {
            self.arrive(unit);
            placement
        })
    }

    pub(super) fn arrive(&mut self, unit: UnitId) {
        self.state.army(unit).waiting.remove(unit);
        self.state.army(unit).fresh.add(unit);
        self.note_entry(unit);
    }

    fn deploy(&mut self, unit: UnitId) {
        if let Some(placement) = self.placement(unit) {
            self.install(unit, placement);
        }
    }

    /// Puts a unit that has arrived on the ground where it may go.
    pub(super) fn install(&mut self, unit: UnitId, placement: Placement) {
        let how = if self.state.now.round == 0 { Placing::SetUp } else { Placing::Entry };
        match placement {
            Placement::At(cell) => self.place(unit, cell, how),
            Placement::Aboard(carrier) => self.embark(unit, carrier),
            Placement::Concealed(cell) => {
                self.place(unit, cell, how);
                self.state.set_concealed(self.board, unit, true);
                let is_vehicle = self.view(unit.side()).is(unit, Traits::VEHICLE);
                self.count(if is_vehicle { Rule::ConcealedVehicles } else { Rule::Camouflage }, true);
                self.tell(Event::Concealed(unit));
            }
        }
        self.ready(unit);
        self.count(Rule::Reinforcements, how == Placing::Entry);
    }

    /// Gives a unit that has come into play the state that the scenario says. None digs where that is not allowed.
    fn ready(&mut self, unit: UnitId) {
        let bearing = self.board.roster.counter(unit).bearing;
        if bearing == Bearing::default() {
            return;
        }
        let cell = self.state.unit(unit).at;
        let has_trench = self.view(unit.side()).free_trenches(cell) > 0;
        let spot = self.state.spot(cell);
        let can_dig = !self.board.ground(cell).is(Features::UNDIGGABLE) && spot.trenches < MOST_ENTRENCHMENTS;
        let entrenched = bearing.entrenched && (has_trench || can_dig);
        spot.trenches += u8::from(entrenched && !has_trench);
        self.state.unit(unit).dug_in = entrenched;
        let army = self.state.army(unit);
        if bearing.pinned || bearing.disrupted {
            army.shaken.add(unit);
        }
        if bearing.disrupted {
            army.disrupted.add(unit);
        }
        self.tell(Event::Readied { unit, entrenched });
    }

    /// Where a squad or glider comes down.
    fn descend(&mut self, unit: UnitId, number: u8, is_glider: bool) -> Option<Cell> {
        let Placement::At(aim) = self.placement(unit)? else { return None };
        let drift = drift(self.board, &mut self.cx.dice.landing, aim, number, is_glider);
        self.count(if is_glider { Rule::GliderDrift } else { Rule::ParatroopDrift }, drift.cell != aim);
        self.state.unit(unit).at = drift.cell;
        self.tell(Event::Dropped { unit, drift });
        Some(drift.cell)
    }

    pub(super) fn parachute(&mut self, unit: UnitId) {
        let landing = self.board.landing;
        let Some(cell) = self.descend(unit, landing.paratroop_drift.0, false) else { return };
        let ground = self.board.ground(cell);
        if !ground.is(Features::SAFE_FOR_PARATROOPS) {
            let throw = roll(&mut self.cx.dice.landing, landing.dice.0, landing.hits_on.0);
            self.count(Rule::LandingLosses, throw.successes > 0);
            self.count(Rule::RiverLanding, ground.is(Features::RIVER));
            self.tell(Event::HardLanding { unit, throw });
            self.wound(unit, throw.successes, Cause::Landing);
        }
        if self.is_alive(unit) {
            self.alight(unit, cell);
        }
    }

    pub(super) fn glide(&mut self, side: Side, load: Units) {
        let Some(first) = load.of(side).next() else { return };
        let Some(cell) = self.descend(first, self.board.landing.glider_drift.0, true) else { return };
        let crashes = !self.board.ground(cell).is(Features::SAFE_FOR_GLIDERS);
        self.count(Rule::GliderCrash, crashes);
        for unit in load.of(side) {
            self.arrive(unit);
            self.state.unit(unit).at = cell;
            if crashes { self.destroy(unit, Cause::Landing) } else { self.alight(unit, cell) }
        }
    }

    /// A unit that comes down in a river, or where it cannot stand, goes to a hex beside, or with none is lost.
    fn alight(&mut self, unit: UnitId, cell: Cell) {
        let view = self.view(unit.side());
        if view.can_stand(unit, cell) && !self.board.ground(cell).is(Features::RIVER) {
            return self.place(unit, cell, Placing::Landing);
        }
        let beside = Dir::ALL
            .into_iter()
            .map(|dir| self.board.step(cell, dir))
            .filter(|&cell| view.can_stand(unit, cell));
        match self.refuge(unit, beside.collect()) {
            Some(cell) => self.place(unit, cell, Placing::Landing),
            None => self.destroy(unit, Cause::Landing),
        }
    }

    /// The owner's choice, if there is any.
    pub(super) fn refuge(&mut self, unit: UnitId, choices: ArrayVec<Cell, 6>) -> Option<Cell> {
        let first = *choices.first()?;
        let cell = self.ask(unit.side(), |policy, view, dice| policy.refuge(view, unit, &choices, dice));
        Some(if self.allows(unit.side(), choices.contains(&cell), "choice of hex") { cell } else { first })
    }
}
