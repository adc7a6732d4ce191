//! A battle: what each side may commit, what that adds to its roll, and who wins (pp. 7 to 9, 17 and 18).

use super::Referee;
use super::supply::Points;
use crate::board::{ALLIED, Battles, GERMAN};
use crate::event::{Award, Event, Rule, Strength};
use crate::orders::{Arrow, Decision, Force};
use crate::sets::{By, Sector, UnitId, Units};
use crate::spec::Cost;
use crate::view::View;
use sandtable_core::Side;

/// What a cruiser would do in a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shelling {
    /// What it adds to the roll.
    pub value: i32,
    /// The supply points that it costs.
    pub points: u16,
}

/// An attack that has won its sector.
#[derive(Clone, Copy)]
pub(super) struct Victory {
    pub(super) arrow: Arrow,
    /// The attacker's units that took part.
    pub(super) fought: Units,
}

/// A side's force, with all that the side adds to its roll.
struct Commitment {
    force: Force,
    strength: Strength,
}

impl<'a> View<'a> {
    /// What each of a side's units adds in a battle for a sector.
    #[inline]
    pub(crate) fn values(self, side: Side, sector: Sector) -> &'a By<UnitId, u8> {
        &self.weather().values[side][self.board.map.terrain[sector].index()]
    }

    /// Whether a side is in supply for a battle. A force at sea always is.
    #[inline]
    pub fn is_supplied(self, arrow: Arrow, side: Side) -> bool {
        arrow.base(side).is_none_or(|base| self.state.supplied[side].has(base))
    }

    /// The units that a side may commit, if it can pay.
    #[inline(always)]
    pub fn available(self, arrow: Arrow, side: Side) -> Units {
        let state = self.state;
        let army = &self.board.roster.armies[side];
        let mut units =
            arrow.base(side).map_or_else(|| self.waiting_off(arrow.to), |base| self.stack(side, base));
        if side == ALLIED && arrow.attacker == ALLIED {
            units = (units - state.stranded).when(self.is_supplied(arrow, side));
        }
        (units & army.usable_in(self.board.map.terrain[arrow.to])) - state.turn.spent[side]
    }

    /// The units at sea off a beach.
    pub fn waiting_off(self, beach: Sector) -> Units {
        self.state.offshore.filter(|unit| self.board.unit(ALLIED, unit).home == Some(beach))
    }

    /// The supply that one of a side's units costs. One that is at sea or cut off pays nothing.
    #[inline]
    pub fn cost(self, arrow: Arrow, side: Side, unit: UnitId) -> u16 {
        let pays = arrow.base(side).is_some_and(|base| self.state.supplied[side].has(base));
        price(self.board.unit(side, unit).cost, arrow, side) * u16::from(pays)
    }

    /// What Allied aircraft would add, if they can fly.
    #[inline]
    pub fn air(self, sector: Sector) -> Option<i32> {
        let map = &self.board.map;
        self.weather().air[map.terrain[sector].index()]
            .filter(|_| self.state.turn.air[map.zone_of(sector)] > 0)
    }

    /// What a cruiser would add and cost, if one can fire.
    #[inline]
    pub fn cruiser(self, arrow: Arrow) -> Option<Shelling> {
        let map = &self.board.map;
        let sector = arrow.to;
        let ready = map.cruiser_cover.has(sector) && self.state.turn.cruisers[map.zone_of(sector)] > 0;
        let points = price(self.board.supply.cruiser, arrow, ALLIED) * u16::from(!map.beaches.has(sector));
        self.weather().cruiser[map.terrain[sector].index()]
            .filter(|_| ready)
            .map(|value| Shelling { value, points })
    }

    /// What a side adds besides its force, which fills `slots`.
    #[inline(always)]
    pub fn situation(self, arrow: Arrow, side: Side, slots: u8) -> Strength {
        let board = self.board;
        let sector = arrow.to;
        let map = &board.map;
        let chart = &board.situation;
        let rulings = &board.rulings;
        let terrain = map.terrain[sector];
        let defends = side != arrow.attacker;
        let when = |applies: bool, value: i32| value * i32::from(applies);
        let out_of_supply = when(!self.is_supplied(arrow, side), chart.out_of_supply);
        if side == ALLIED {
            let on_call = map.beaches.has(sector) && (defends || arrow.from.is_none());
            let destroyer = when(on_call, self.weather().destroyer[terrain.index()].unwrap_or(0));
            return Strength { destroyer, out_of_supply, ..Strength::default() };
        }
        let has_slot = slots < board.charts.slots;
        let garrison = &board.garrisons[sector];
        let has_guns = map.gun_sites.meets(self.state.held[GERMAN]) && (defends || rulings.area_guns_attack);
        Strength {
            defended: when(defends && (has_slot || !rulings.town_takes_slot), garrison.defended),
            fortified: when(defends, garrison.fortified),
            scattered: when(
                defends && (slots == 0 || rulings.scattered_beside_unit && has_slot),
                garrison.scattered,
            ),
            area_guns: when(has_guns, garrison.area_guns),
            out_of_supply,
            ..Strength::default()
        }
    }

    #[inline]
    fn slots_of(self, force: Force) -> u8 {
        let cruiser = force.cruiser && self.board.charts.rulings.cruiser_takes_slot;
        force.units.len() as u8 + u8::from(force.air) + u8::from(cruiser)
    }

    /// All that a side would add to its roll with a force.
    #[inline(always)]
    pub fn strength(self, arrow: Arrow, side: Side, force: Force) -> Strength {
        let values = self.values(side, arrow.to);
        let mut committed = force.units.iter().map(|unit| i32::from(values[unit])).sum();
        if side == ALLIED {
            committed += self.air(arrow.to).unwrap_or(0) * i32::from(force.air);
            committed += self.cruiser(arrow).map_or(0, |cruiser| cruiser.value) * i32::from(force.cruiser);
        }
        Strength { committed, ..self.situation(arrow, side, self.slots_of(force)) }
    }

    /// What an Allied force costs. The cruiser is paid for by the zone that it fires on.
    #[inline]
    fn bill(self, arrow: Arrow, force: Force) -> Points {
        let mut bill = Points::default();
        for unit in force.units {
            bill.add(self.account(self.board.unit(ALLIED, unit).zone), self.cost(arrow, ALLIED, unit));
        }
        let cruiser = self.cruiser(arrow).filter(|_| force.cruiser).map_or(0, |cruiser| cruiser.points);
        bill.add(self.account(self.board.map.zone_of(arrow.to)), cruiser);
        bill
    }

    /// Whether a side must commit a unit (p. 8).
    #[inline]
    pub fn must_commit(self, arrow: Arrow, side: Side) -> bool {
        side == GERMAN && arrow.attacker == ALLIED && !self.available(arrow, side).is_empty()
    }

    /// Every force that a side may commit to a battle. There is always one, though it may be empty.
    pub fn forces(self, arrow: Arrow, side: Side) -> Vec<Force> {
        let mut groups = vec![Units::NONE];
        for unit in self.available(arrow, side) {
            let with_room = groups.iter().filter(|group| group.len() < self.board.charts.slots.into());
            let larger: Vec<Units> = with_room.map(|group| group.with(unit)).collect();
            groups.extend(larger);
        }
        let mut forces = Vec::new();
        for units in groups {
            for air in [false, true] {
                forces.extend([false, true].map(|cruiser| Force { units, air, cruiser }));
            }
        }
        forces.retain(|&force| self.is_legal_force(arrow, side, force));
        forces
    }

    /// Whether a force is available, fits the slots and can be paid for.
    #[inline(always)]
    pub fn is_legal_force(self, arrow: Arrow, side: Side, force: Force) -> bool {
        let fits = force.units.is_within(self.available(arrow, side))
            && self.slots_of(force) <= self.board.charts.slots;
        fits && match side {
            GERMAN => {
                !(force.air || force.cruiser || force.units.is_empty() && self.must_commit(arrow, side))
            }
            ALLIED => {
                (!force.air || self.air(arrow.to).is_some())
                    && (!force.cruiser || self.cruiser(arrow).is_some())
                    && self.can_pay(arrow.base(side), self.bill(arrow, force))
            }
        }
    }
}

#[inline]
fn price(cost: Cost, arrow: Arrow, side: Side) -> u16 {
    u16::from(if side == arrow.attacker { cost.attack } else { cost.defence })
}

impl Referee<'_, '_> {
    /// Fights a battle, but moves nobody.
    pub(super) fn fight(&mut self, arrow: Arrow) -> Option<Victory> {
        self.state.unclaimed.remove(arrow.to);
        let attacker = arrow.attacker;
        let defender = attacker.enemy();
        // Each side is a constant in its own call, so that the other side's rules compile away.
        let [allied, german] = if attacker == ALLIED {
            let allied = self.commit(arrow, ALLIED, None);
            let german = self.commit(arrow, GERMAN, Some(allied.strength.total()));
            [allied, german]
        } else {
            let german = self.commit(arrow, GERMAN, None);
            let allied = self.commit(arrow, ALLIED, Some(german.strength.total()));
            [allied, german]
        };
        let forces = [allied.force, german.force];
        let strengths = [allied.strength, german.strength];
        let charts = &self.board.charts;
        let rolls = [charts.roll(&mut self.cx.dice.battle), charts.roll(&mut self.cx.dice.battle)];
        let total = |side: Side| i32::from(rolls[side]) + strengths[side].total();
        let result = charts.decide(total(attacker) - total(defender));
        let winner = if result.attacker_wins { attacker } else { defender };
        self.tell(Event::Fought { arrow, forces, strengths, rolls, winner });
        self.state.attacks[attacker] += 1;
        self.state.attacks_won[attacker] += u16::from(result.attacker_wins);
        for side in [attacker, defender] {
            self.roll_to_destroy(arrow, side, forces[side].units, result.gap, side == winner);
        }
        let map = &self.board.map;
        let scoring = &self.board.stakes.awards;
        self.count(Rule::SeaLanding, arrow.from.is_none());
        if !result.attacker_wins {
            self.score(Award::FailedLanding, scoring.failed_landing * u8::from(arrow.from.is_none()));
            return None;
        } else if attacker == GERMAN && map.beaches.has(arrow.to) {
            self.raid_beach(arrow.to, forces[ALLIED].units, result.gap);
            return None;
        } else if attacker == ALLIED && (map.entry_points - self.state.turn.scored).has(arrow.to) {
            self.state.turn.scored.add(arrow.to);
            self.count(Rule::EntryPoint, true);
            self.score(Award::EntryPoint, scoring.entry_point);
        }
        Some(Victory { arrow, fought: forces[attacker].units })
    }

    #[inline(always)]
    fn commit(&mut self, arrow: Arrow, side: Side, against: Option<i32>) -> Commitment {
        let mut force = self.ask(side, |policy, view, dice| policy.commit(view, arrow, against, dice));
        self.explain(side, || Some(Decision::Commit { arrow, force, against }));
        if !self.allows(side, self.view().is_legal_force(arrow, side, force), "force") {
            let least = usize::from(self.view().must_commit(arrow, side));
            force = Force {
                units: self.view().available(arrow, side).iter().take(least).collect(),
                ..Force::default()
            };
        }
        let strength = self.view().strength(arrow, side, force);
        let board = self.board;
        if side == ALLIED {
            if let Some(base) = arrow.base(side) {
                self.pay(base, self.view().bill(arrow, force));
            }
            let zone = board.map.zone_of(arrow.to);
            self.state.turn.air[zone] -= u8::from(force.air);
            self.state.turn.cruisers[zone] -= u8::from(force.cruiser);
        }
        let once = !board.rulings.units_fight_again || matches!(board.calendar.battles, Battles::AtOnce(_));
        self.state.turn.spent[side] |= force.units.when(once);
        self.count_rules_of_battle(arrow, side, force, strength);
        Commitment { force, strength }
    }

    #[inline(always)]
    fn count_rules_of_battle(&mut self, arrow: Arrow, side: Side, force: Force, strength: Strength) {
        let board = self.board;
        let sources = self.state.sources(board, side);
        let in_port = side == GERMAN && arrow.base(side).is_some_and(|base| board.map.ports.has(base));
        let is_besieged = |base| !board.map.links.flood(sources, self.state.held[side]).has(base);
        self.count(Rule::PortGarrison, in_port && arrow.base(side).is_some_and(is_besieged));
        self.count(Rule::Air, force.air);
        self.count(Rule::Cruiser, force.cruiser);
        self.count(Rule::Destroyer, strength.destroyer != 0);
        self.count(Rule::Scattered, strength.scattered != 0);
        self.count(Rule::Defended, strength.defended != 0);
        self.count(Rule::Fortified, strength.fortified != 0);
        self.count(Rule::AreaGuns, strength.area_guns != 0);
        self.count(Rule::OutOfSupply, strength.out_of_supply != 0);
    }
}
