//! Arrivals, bridges, command and cards.

use super::fire::{Blow, Due};
use super::{Auditor, Check, ensure};
use crate::board::{ATTACKER, Board, DEFENDER};
use crate::cards::Cards;
use crate::event::{BridgeNews, Drift, Event};
use crate::orders::Task;
use crate::spec::{Conveyance, Landers, Specialisation, VehicleClass};
use crate::state::Charges;
use crate::units::{UnitId, Units};
use sandtable_core::Side;
use sandtable_core::scoring::Scorecard;
use sandtable_geometry::hex::Cell;

/// What is kept track of off the map.
#[derive(Default)]
pub struct Records {
    pub(crate) initiative: Side,
    pub(crate) lost: [u32; 2],
    pub(crate) written_off: [Units; 2],
    pub(crate) unspent: [u32; 2],
    /// The command on each initiative card.
    pub(crate) bids: [u32; 2],
    pub(crate) drawn: [Cards; 2],
    pub(crate) played: [Cards; 2],
    pub(crate) paid: [Cards; 2],
    pub(crate) tried: [Cards; 2],
    pub(crate) charges: Vec<Charges>,
    /// Whether the last attempt on a bridge succeeded.
    blows: bool,
    /// By force: whether the weather has let it go.
    pub(crate) cleared: Vec<bool>,
    /// Where the last squad or glider came down, and whether it has rolled for it.
    landing: Option<(Cell, bool)>,
    /// The trucks that have started to build or lift a bridge.
    working: Vec<UnitId>,
    pub(crate) level: Option<u8>,
    pub(crate) score: Scorecard,
}

impl Records {
    pub(crate) fn new(board: &Board) -> Records {
        Records {
            initiative: board.initiative,
            score: board.scoring.start(),
            charges: vec![Charges::default(); board.stakes.bridges.len()],
            cleared: board.roster.forces.iter().map(|force| force.weather.is_none()).collect(),
            ..Records::default()
        }
    }
}

impl Auditor<'_> {
    pub(super) fn is_due(&self, force: usize) -> bool {
        self.records.cleared[force]
            && self.round >= self.board.roster.forces[force].round
            && self.turn.is_none()
    }

    pub(super) fn may_land(&self, unit: UnitId, cell: Cell) -> bool {
        let by_glider =
            self.board.roster.forces[self.board.roster.counter(unit).force].by == Conveyance::Glider;
        self.records.landing.is_some_and(|(down, has_rolled)| {
            let is_safe = self.terrain(down).safe_for.contains(if by_glider {
                &Landers::Gliders
            } else {
                &Landers::Paratroops
            });
            is_safe != (has_rolled && !by_glider)
                && self.board.distance(down, cell) <= 1
                && (cell != down || !self.terrain(down).is_river)
        })
    }

    /// Notes what a unit of the first side does to a bridge by entering a hex.
    pub(super) fn reach(&mut self, unit: UnitId, cell: Cell) {
        let is_squad = self.vehicle(unit).is_none();
        for (bridge, charges) in self
            .board
            .stakes
            .bridges
            .iter()
            .zip(&mut self.records.charges)
            .filter(|_| unit.side() == ATTACKER)
        {
            charges.crossed |= bridge.cell == cell;
            charges.dead |= is_squad && bridge.detonator == Some(cell);
        }
    }

    pub(super) fn task(&mut self, unit: UnitId, task: Task) -> Check {
        let at = self.counter(unit).at;
        let is_legal = match task {
            Task::Dig | Task::LayWire | Task::Disarm => self.is_special(unit, Specialisation::Engineer),
            Task::Heal(patient) => {
                self.is_special(unit, Specialisation::Medic) && self.counter(patient).at == at
            }
            Task::Haul(gun, _) => {
                self.is_class(gun, VehicleClass::Gun)
                    && self.counter(gun).at == at
                    && self.counter(gun).readiness == super::Readiness::Fresh
            }
            Task::Demolish(bridge) => {
                unit.side() == DEFENDER
                    && self.vehicle(unit).is_none()
                    && at.is_some()
                    && self.board.stakes.bridges[bridge].detonator == at
            }
            Task::Build | Task::Lift(_) => {
                self.records.working.push(unit);
                self.vehicle(unit).is_some_and(|vehicle| vehicle.carries_bridge)
                    && at.map_or(task != Task::Build, |cell| self.places[cell.index()].water)
            }
        };
        ensure(is_legal, "a special action by a unit that cannot take it")
    }

    fn drifted(&self, drift: Drift, number: u8, is_glider: bool) -> Check {
        let is_on_target = drift.roll > number || drift.roll == number && !self.board.rulings.drift_on_equal;
        let hexes = if is_on_target {
            0
        } else if is_glider {
            (drift.roll / 2).max(1)
        } else {
            drift.roll
        };
        let line = (0..=hexes).map_while(|hexes| {
            self.board.terrain.grid().cell(self.board.ground(drift.aim).hex + drift.dir.times(hexes.into()))
        });
        ensure(line.last() == Some(drift.cell), "a drift of the wrong length")
    }

    fn demolition(&mut self, bridge: usize, roll: u8, needs: u8) -> Check {
        let rules = self.board.demolition;
        let charges = self.records.charges[bridge];
        let unspent = &mut self.records.unspent[DEFENDER];
        let pile = &mut self.records.bids[DEFENDER];
        let from_pile = u32::from(rules.cost.0).saturating_sub(*unspent);
        ensure(
            rules.allowed && !charges.dead && !charges.blown && from_pile <= *pile,
            "an attempt on a bridge that is safe, or that is not paid for",
        )?;
        *unspent = unspent.saturating_sub(rules.cost.0.into());
        *pile -= from_pile;
        self.records.blows = roll >= needs;
        ensure(
            needs == if charges.crossed { rules.needs_once_crossed.0 } else { rules.needs.0 },
            "a demolition needs the wrong roll",
        )
    }

    fn called(&mut self, side: Side, card: u8, cell: Cell, cost: u8, roll: u8) -> Check {
        self.take_action(side)?;
        let spec = &self.board.roster.armies[side].cards[usize::from(card)].spec;
        let is_seen = self.board.roster.units().any(|unit| {
            unit.side() == side && self.counter(unit).at.is_some_and(|from| self.sees(from, cell))
        });
        let records = &mut self.records;
        ensure(
            (records.drawn[side] - records.played[side] - records.tried[side]).has(card)
                && (is_seen || !spec.needs_spotter),
            "a card that is not in hand, or has no spotter",
        )?;
        ensure(
            cost == if records.paid[side].has(card) { 0 } else { spec.cost.0 }
                && u32::from(cost) <= records.unspent[side],
            "a card is not paid for",
        )?;
        records.unspent[side] -= u32::from(cost);
        records.paid[side].add(card);
        records.tried[side].add(card);
        if roll >= spec.contact.0 {
            records.played[side].add(card);
        }
        Ok(())
    }

    pub(super) fn check_bookkeeping(&mut self, event: Event) -> Check {
        let board = self.board;
        match event {
            Event::Weather { force, roll, needs } => {
                let wanted = board.roster.forces[force]
                    .weather
                    .as_ref()
                    .map(|weather| weather.at(self.round.into()).0);
                let is_waiting = !std::mem::replace(&mut self.records.cleared[force], roll >= needs);
                ensure(
                    is_waiting && wanted == Some(needs) && self.round >= board.roster.forces[force].round,
                    "a roll for the weather is out of place",
                )
            }
            Event::Dropped { unit, drift } => {
                let number = board.roster.counter(unit).force;
                let rules = board.landing;
                let force = &board.roster.forces[number];
                ensure(
                    self.is_due(number) && force.zone.contains(&drift.aim) && !self.counter(unit).has_arrived,
                    "a drop out of its time or zone",
                )?;
                self.records.landing = Some((drift.cell, false));
                let is_glider = force.by == Conveyance::Glider;
                self.drifted(
                    drift,
                    if is_glider { rules.glider_drift.0 } else { rules.paratroop_drift.0 },
                    is_glider,
                )
            }
            Event::HardLanding { unit, throw } => {
                self.records.landing.iter_mut().for_each(|(_, has_rolled)| *has_rolled = true);
                self.combat.due = (throw.successes > 0)
                    .then(|| Due::Hurt(unit, self.life(unit).saturating_sub(throw.successes)));
                ensure(
                    (throw.dice, throw.needs) == (board.landing.dice.0, board.landing.hits_on.0),
                    "a landing has the wrong dice",
                )
            }
            Event::Drew { side, card } => {
                let was = self.records.drawn[side];
                self.records.drawn[side].add(card);
                ensure(was != self.records.drawn[side], "a card is drawn twice")
            }
            Event::Called { side, card, cell, cost, roll } => self.called(side, card, cell, cost, roll),
            Event::Struck { side, card, drift, throw } => {
                let spec = &board.roster.armies[side].cards[usize::from(card)].spec;
                self.combat.blow = Some(Blow {
                    successes: throw.successes,
                    suppressive: spec.suppressive,
                    flames: false,
                    cell: drift.cell,
                    radius: spec.wide.into(),
                });
                ensure(
                    self.records.played[side].has(card) && throw.dice == spec.dice.0,
                    "a card strikes without contact, or with the wrong dice",
                )?;
                self.drifted(drift, spec.drift.0, false)
            }
            Event::Demolition { bridge, roll, needs } => self.demolition(bridge, roll, needs),
            Event::Bridge { bridge, news } => {
                let cell = board.stakes.bridges[bridge].cell;
                let charges = &mut self.records.charges[bridge];
                let has_cause = match news {
                    BridgeNews::Crossed => charges.crossed,
                    BridgeNews::DetonatorSmashed => charges.dead,
                    BridgeNews::Disarmed => {
                        charges.dead = true;
                        self.active.is_some_and(|active| self.counters[active.unit.index()].at == Some(cell))
                    }
                    BridgeNews::Blown => {
                        charges.blown = true;
                        self.flood(cell);
                        std::mem::take(&mut self.records.blows)
                    }
                };
                ensure(has_cause, "a bridge changes with no cause")
            }
            Event::Bailey { truck, cell, stands } => {
                let was_working = self
                    .records
                    .working
                    .iter()
                    .position(|&other| other == truck)
                    .map(|at| self.records.working.remove(at));
                if stands {
                    let place = &mut self.places[cell.index()];
                    place.holder =
                        if std::mem::take(&mut place.water) { Some(truck.side()) } else { place.holder };
                    self.counters[truck.index()].at = None;
                } else {
                    self.flood(cell);
                }
                ensure(
                    was_working.is_some() && self.turn.is_none(),
                    "a Bailey bridge is finished without a round's work",
                )
            }
            Event::Control { cell, side } => {
                self.places[cell.index()].holder = Some(side);
                ensure(
                    self.stack(cell).any(|unit| unit.side() == side),
                    "a hex is controlled with nobody in it",
                )
            }
            Event::Income { side, command, bid } => {
                let is_current = |cell: &Cell| {
                    self.places[cell.index()].water
                        || self.stack(*cell).all(|unit| self.places[cell.index()].holder == Some(unit.side()))
                };
                ensure(board.stakes.markers.iter().all(is_current), "a unit does not control its objective")?;
                let held = board
                    .stakes
                    .command
                    .iter()
                    .filter(|(cell, _)| self.places[cell.index()].holder == Some(side));
                let income = held.map(|&(_, pays)| u32::from(pays)).sum::<u32>();
                let unspent = &mut self.records.unspent[side];
                let pile = &mut self.records.bids[side];
                ensure(
                    income == u32::from(command) && u32::from(bid) <= *unspent + income,
                    "command is gained or bid that is not there",
                )?;
                *unspent = *unspent + income - u32::from(bid);
                *pile += u32::from(bid);
                Ok(())
            }
            Event::Initiative(side) => {
                let [own, other] = [side, side.enemy()].map(|side| self.records.bids[side]);
                let has_changed = std::mem::replace(&mut self.records.initiative, side) != side;
                ensure(
                    own > other || own == other && has_changed == board.rulings.tie_passes_initiative,
                    "the wrong side has the initiative",
                )
            }
            _ => Ok(()),
        }
    }

    fn flood(&mut self, cell: Cell) {
        let place = &mut self.places[cell.index()];
        *place = super::Place { water: true, smoke: place.smoke, ..Default::default() };
    }
}
