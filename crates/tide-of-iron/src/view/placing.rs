//! Where a unit may be put, and which special actions and cards are open.

use super::View;
use crate::board::{ATTACKER, DEFENDER, Features, MOST_ENTRENCHMENTS, Mobility, ProfileId, Traits};
use crate::orders::{Placement, Task};
use crate::spec::{Conveyance, Operation};
use crate::state::{Marks, Stage};
use crate::units::UnitId;
use sandtable_geometry::hex::{Cell, Dir};

impl View<'_> {
    /// Whether a unit can be put in a hex without moving there.
    #[inline]
    pub(crate) fn can_stand(&self, unit: UnitId, cell: Cell) -> bool {
        let profile = self.profile(unit);
        self.has_room(cell, profile.is(Traits::VEHICLE))
            && !self.spot(cell).is(Marks::WATER)
            && (self.board.terrain.bears(cell, profile.mobility) || self.spot(cell).is(Marks::BAILEY))
    }

    /// Whether it can be moved one hex that way for nothing. No vehicle is moved past a wreck that closes the road.
    pub(crate) fn can_shift(&self, unit: UnitId, from: Cell, dir: Dir) -> bool {
        let profile = self.profile(unit);
        let to = self.board.step(from, dir);
        if profile.is(Traits::VEHICLE)
            && self.spot(to).hulks > 0
            && self.board.cost_past_wreck(to, profile.mobility).is_none()
        {
            return false;
        }
        self.board.terrain.toll(from, dir, profile.mobility).cost > 0 && self.can_stand(unit, to)
    }

    /// Whether a unit that sets up in a hex may be concealed there.
    pub(crate) fn can_conceal(&self, unit: UnitId, cell: Cell) -> bool {
        let roster = &self.board.roster;
        let counter = roster.counter(unit);
        if self.round() > 0 || !counter.may(Operation::Camouflage) {
            return false;
        }
        let ground = self.board.ground(cell);
        let limits = self.board.camouflage;
        let hidden = self.ours().concealed & roster.armies[self.side].squads;
        let has_cover = match self.is(unit, Traits::VEHICLE) {
            true => ground.is(Features::HIDES_VEHICLES),
            false => {
                ground.is(Features::HIDES_SQUADS)
                    && hidden.len() < limits.squads.into()
                    && (hidden & roster.forces[counter.force].units).len() < limits.each_force.into()
            }
        };
        has_cover
            && !ground.is(Features::MARKER)
            && self.neighbours(self.side.enemy(), cell, self.theirs().on_map).next().is_none()
    }

    /// The vehicles that a squad which must start mounted could start in.
    pub fn carriers(self, unit: UnitId) -> impl Iterator<Item = UnitId> {
        let force = &self.board.roster.forces[self.board.roster.counter(unit).force];
        (force.mounts & self.ours().on_map).of(self.side).filter(move |&carrier| {
            self.load(carrier) < self.profile(carrier).carries
                && self.board.roster.is_in_zone(carrier, self.at(carrier))
        })
    }

    /// Whether a squad of ours must start aboard a vehicle.
    #[inline]
    pub fn must_mount(self, unit: UnitId) -> bool {
        !self.board.roster.forces[self.board.roster.counter(unit).force].mounts.is_empty()
            && !self.is(unit, Traits::VEHICLE)
    }

    /// Whether a unit of ours may set up, enter or aim to land there.
    pub fn can_place(self, unit: UnitId, placement: Placement) -> bool {
        let force = &self.board.roster.forces[self.board.roster.counter(unit).force];
        let by_ground = force.by == Conveyance::Ground;
        let cell = match placement {
            Placement::At(cell) | Placement::Concealed(cell) => cell,
            Placement::Aboard(carrier) => {
                return by_ground
                    && self.must_mount(unit)
                    && self.carriers(unit).any(|other| other == carrier);
            }
        };
        self.board.roster.is_in_zone(unit, cell)
            && !self.must_mount(unit)
            && (!by_ground || self.can_stand(unit, cell))
            && (placement == Placement::At(cell) || by_ground && self.can_conceal(unit, cell))
    }

    /// The initiative card can make up what unspent command lacks.
    #[inline]
    pub(crate) fn can_pay_demolition(&self) -> bool {
        self.ours().command + self.ours().initiative >= self.board.demolition.cost.0.into()
    }

    /// The bridge in a hex, if it has charges that this side could lift.
    pub(crate) fn charges_under(&self, cell: Cell) -> Option<usize> {
        let bridge = self.board.stakes.bridges.iter().position(|bridge| bridge.cell == cell);
        bridge.filter(|&bridge| self.side == ATTACKER && self.is_mined(bridge))
    }

    /// Whether a unit of ours may take a special action now.
    pub fn can_do(self, unit: UnitId, task: Task) -> bool {
        let ours = self.ours();
        let board = self.board;
        if unit.side() != self.side {
            return false;
        }
        let profile = self.profile(unit);
        let at = self.at(unit);
        let spot = self.spot(at);
        let stands = ours.on_map.has(unit);
        let is_ready = stands && self.is_ready(unit);
        let is_here = |other: UnitId| spot.units().any(|unit| unit == other);
        match task {
            Task::Dig => {
                is_ready
                    && profile.is(Traits::ENGINEER)
                    && !board.ground(at).is(Features::UNDIGGABLE)
                    && spot.trenches < MOST_ENTRENCHMENTS
            }
            Task::LayWire => {
                let may =
                    profile.is(Traits::ENGINEER) && board.roster.counter(unit).may(Operation::LayRazorWire);
                is_ready && may && !spot.is(Marks::WIRE) && !board.ground(at).is(Features::BUILDING)
            }
            Task::Heal(patient) => {
                is_ready
                    && profile.is(Traits::MEDIC)
                    && is_here(patient)
                    && self.profile(patient).healed != self.profile_id(patient)
            }
            Task::Disarm => {
                is_ready
                    && profile.is(Traits::ENGINEER)
                    && (spot.is(Marks::MINES) || self.charges_under(at).is_some())
            }
            Task::Haul(gun, dir) => {
                let is_gun = is_here(gun) && self.is(gun, Traits::GUN) && self.is_ready(gun);
                let has_room = || self.spot(board.step(at, dir)).count + 2 <= board.movement.stack.0;
                is_ready
                    && is_gun
                    && !profile.is(Traits::VEHICLE)
                    && has_room()
                    && self.can_shift(gun, at, dir)
                    && self.can_shift(unit, at, dir)
            }
            Task::Demolish(bridge) => {
                self.side == DEFENDER
                    && stands
                    && !profile.is(Traits::VEHICLE)
                    && (is_ready || !board.rulings.demolition_fatigues && !ours.shaken.has(unit))
                    && board.stakes.bridges.get(bridge).is_some_and(|wired| wired.detonator == Some(at))
                    && self.is_mined(bridge)
                    && self.can_pay_demolition()
            }
            Task::Build => is_ready && profile.is(Traits::BRIDGING) && spot.is(Marks::WATER),
            Task::Lift(dir) => self.spans().iter().any(|span| {
                span.truck == unit
                    && span.stage == Stage::Standing
                    && self.profile_id(unit) != ProfileId::GONE
                    && self.spot(span.cell).count == 0
                    && self.can_shift(unit, span.cell, dir)
            }),
        }
    }

    /// Whether a squad could walk into the next hex, were it empty.
    pub(crate) fn can_storm(&self, from: Cell, cell: Cell) -> bool {
        let dir = || self.board.ground(from).hex.toward(self.board.ground(cell).hex);
        self.board.has(cell)
            && self.board.distance(from, cell) == 1
            && self.board.terrain.toll(from, dir(), Mobility::Foot).cost > 0
    }

    /// The command that a card in hand costs now. One that made no contact is already paid for.
    pub(crate) fn price(&self, card: u8) -> u8 {
        self.board.roster.armies[self.side].cards[usize::from(card)].spec.cost.0
            * u8::from(!self.ours().paid.has(card))
    }

    /// The cards that we could play now.
    pub fn playable(self) -> impl Iterator<Item = u8> {
        let cards = (self.ours().hand - self.ours().tried).iter();
        cards.filter(move |&card| u16::from(self.price(card)) <= self.ours().command)
    }

    /// Whether a card can be aimed at a hex.
    pub fn can_aim(self, card: u8, cell: Cell) -> bool {
        let Some(card) = self.board.roster.armies[self.side].cards.get(usize::from(card)) else {
            return false;
        };
        self.board.has(cell)
            && !(card.spec.needs_spotter && self.lookouts(self.side, cell, self.ours().on_map).is_empty())
    }
}
