//! A battle: what each side may commit, what that adds to its roll, and who wins (pp. 7 to 9, 17 and 18).

use super::Referee;
use super::supply::Payment;
use crate::board::{ALLIED, Battles, GERMAN, MOST_SLOTS, Points, Tariff};
use crate::event::{Award, Event, Rule, Strength};
use crate::orders::{Arrow, Decision, Force};
use crate::sets::{By, Sector, UnitId, Units};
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

impl Victory {
    #[inline]
    pub(super) fn of(self, attacker: Side) -> Victory {
        Victory { arrow: Arrow { attacker, ..self.arrow }, ..self }
    }
}

/// What a force comes to in a battle.
#[derive(Clone, Copy, Default)]
struct Muster {
    value: i32,
    slots: u8,
    bill: Points,
    /// Whether it calls on aircraft or a cruiser that cannot be had.
    lacks_token: bool,
}

/// A force, with all that its side adds to the roll and what it must pay.
#[derive(Clone, Copy)]
struct Commitment {
    force: Force,
    muster: Muster,
    strength: Strength,
    payment: Payment,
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
    #[inline]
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
        self.tariff(arrow, side).prices[unit].into()
    }

    #[inline]
    pub(crate) fn tariff(self, arrow: Arrow, side: Side) -> &'a Tariff {
        let accounts = &self.board.accounts;
        match side == ALLIED && arrow.base(side).is_some_and(|base| self.state.supplied[side].has(base)) {
            true if side == arrow.attacker => &accounts.attack,
            true => &accounts.defence,
            false => &accounts.free,
        }
    }

    /// What Allied aircraft would add, if they can fly.
    #[inline]
    pub fn air(self, sector: Sector) -> Option<i32> {
        let map = &self.board.map;
        let is_ready = self.state.turn.tokens[map.zone_of(sector)].has_air();
        if is_ready { self.weather().air[map.terrain[sector].index()] } else { None }
    }

    /// What a cruiser would add and cost, if one can fire.
    #[inline]
    pub fn cruiser(self, arrow: Arrow) -> Option<Shelling> {
        let map = &self.board.map;
        let sector = arrow.to;
        if !map.cruiser_cover.has(sector) || !self.state.turn.tokens[map.zone_of(sector)].has_cruiser() {
            return None;
        }
        let value = self.weather().cruiser[map.terrain[sector].index()]?;
        let cost = self.board.supply.cruiser;
        let price = if arrow.attacker == ALLIED { cost.attack } else { cost.defence };
        let points = if map.beaches.has(sector) { 0 } else { price.into() };
        Some(Shelling { value, points })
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
        let when = |applies: bool, value: i32| if applies { value } else { 0 };
        let out_of_supply = when(!self.is_supplied(arrow, side), chart.out_of_supply);
        if side == ALLIED {
            let on_call = map.beaches.has(sector) && (defends || arrow.from.is_none());
            let destroyer = if on_call { self.weather().destroyer[terrain.index()].unwrap_or(0) } else { 0 };
            return Strength { destroyer, out_of_supply, ..Strength::default() };
        }
        let garrison = &board.garrisons[usize::from(slots.min(MOST_SLOTS))][sector];
        let has_guns = map.gun_sites.meets(self.state.held[GERMAN]) && (defends || rulings.area_guns_attack);
        Strength {
            defended: when(defends, garrison.defended),
            fortified: when(defends, garrison.fortified),
            scattered: when(defends, garrison.scattered),
            area_guns: when(has_guns, garrison.area_guns),
            out_of_supply,
            ..Strength::default()
        }
    }

    /// The cruiser is paid for by the zone that it fires on.
    #[inline(always)]
    fn muster(self, arrow: Arrow, side: Side, force: Force) -> Muster {
        let board = self.board;
        let values = self.values(side, arrow.to);
        let bills = &self.tariff(arrow, side).bills;
        let mut muster = Muster::default();
        for unit in force.units {
            muster.value += i32::from(values[unit]);
            muster.slots += 1;
            if side == ALLIED {
                muster.bill = muster.bill.plus(bills[unit]);
            }
        }
        if force.air {
            let air = self.air(arrow.to).filter(|_| side == ALLIED);
            muster.lacks_token |= air.is_none();
            muster.value += air.unwrap_or(0);
            muster.slots += 1;
        }
        if force.cruiser {
            let cruiser = self.cruiser(arrow).filter(|_| side == ALLIED);
            muster.lacks_token |= cruiser.is_none();
            let cruiser = cruiser.unwrap_or_default();
            muster.value += cruiser.value;
            muster.slots += u8::from(board.charts.rulings.cruiser_takes_slot);
            muster.bill = muster.bill.plus(board.accounts.point[arrow.to].times(cruiser.points));
        }
        muster
    }

    /// All that a side would add to its roll with a force.
    pub fn strength(self, arrow: Arrow, side: Side, force: Force) -> Strength {
        let muster = self.muster(arrow, side, force);
        Strength { committed: muster.value, ..self.situation(arrow, side, muster.slots) }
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
        self.is_legal_commitment(arrow, side, &self.commitment(arrow, side, force))
    }

    #[inline(always)]
    fn commitment(self, arrow: Arrow, side: Side, force: Force) -> Commitment {
        let muster = self.muster(arrow, side, force);
        Commitment {
            force,
            muster,
            strength: Strength { committed: muster.value, ..self.situation(arrow, side, muster.slots) },
            payment: self.payment(arrow.base(side), muster.bill),
        }
    }

    #[inline(always)]
    fn is_legal_commitment(self, arrow: Arrow, side: Side, commitment: &Commitment) -> bool {
        let Commitment { force, muster, payment, .. } = *commitment;
        let has_units = match force.units.any() {
            true => force.units.is_within(self.available(arrow, side)),
            false => !self.must_commit(arrow, side),
        };
        has_units && !muster.lacks_token && muster.slots <= self.board.charts.slots && self.can_make(payment)
    }

    /// What the rules commit for a side whose own choice is illegal. It is always legal.
    #[cold]
    fn least_force(self, arrow: Arrow, side: Side) -> Force {
        let units = self.available(arrow, side).lowest().when(self.must_commit(arrow, side));
        Force { units, ..Force::default() }
    }
}

impl<const WATCHED: bool> Referee<'_, '_, WATCHED> {
    /// Fights a battle, but moves nobody.
    pub(super) fn fight(&mut self, arrow: Arrow) -> Option<Victory> {
        // The attacker is a constant in each call, so that the rules for the other case compile away.
        match arrow.attacker {
            ALLIED => self.resolve(Arrow { attacker: ALLIED, ..arrow }),
            GERMAN => self.resolve(Arrow { attacker: GERMAN, ..arrow }),
        }
    }

    #[inline(always)]
    fn resolve(&mut self, arrow: Arrow) -> Option<Victory> {
        self.state.unclaimed.remove(arrow.to);
        let attacker = arrow.attacker;
        let defender = attacker.enemy();
        let attack = self.commit(arrow, attacker, None);
        let defence = self.commit(arrow, defender, Some(attack.strength.total()));
        let [allied, german] = if attacker == ALLIED { [attack, defence] } else { [defence, attack] };
        let forces = [allied.force, german.force];
        let strengths = [allied.strength, german.strength];
        let charts = &self.board.charts;
        let rolls = charts.rolls(&mut self.cx.dice.battle);
        let total = |side: Side| i32::from(rolls[side]) + strengths[side].total();
        let result = charts.decide(total(attacker) - total(defender));
        let winner = if result.attacker_wins { attacker } else { defender };
        self.tell(Event::Fought { arrow, forces, strengths, rolls, winner });
        self.state.attacks[attacker] += 1;
        self.state.attacks_won[attacker] += u16::from(result.attacker_wins);
        let lost_before = self.cx.outcome.row.steps_lost;
        self.roll_to_destroy(arrow, attacker, forces[attacker].units, result.gap, result.attacker_wins);
        self.roll_to_destroy(arrow, defender, forces[defender].units, result.gap, !result.attacker_wins);
        self.credit(ALLIED, forces[ALLIED], arrow.to, lost_before);
        self.credit(GERMAN, forces[GERMAN], arrow.to, lost_before);
        let map = &self.board.map;
        let scoring = &self.board.stakes.awards;
        self.count(Rule::SeaLanding, arrow.from.is_none());
        if !result.attacker_wins {
            self.score(Award::FailedLanding, scoring.failed_landing * u8::from(arrow.from.is_none()));
            return None;
        } else if attacker == GERMAN && map.beaches.has(arrow.to) {
            let lost_before = self.cx.outcome.row.steps_lost;
            self.raid_beach(arrow.to, forces[ALLIED].units, result.gap);
            self.credit(GERMAN, forces[GERMAN], arrow.to, lost_before);
            return None;
        } else if attacker == ALLIED && map.entry_points.has(arrow.to) {
            self.count(Rule::EntryPoint, true);
            self.score(Award::EntryPoint, scoring.entry_point);
        }
        Some(Victory { arrow, fought: forces[attacker].units })
    }

    #[inline(always)]
    fn commit(&mut self, arrow: Arrow, side: Side, against: Option<i32>) -> Commitment {
        let force = self.ask(side, |policy, view, dice| policy.commit(view, arrow, against, dice));
        self.explain(side, || Some(Decision::Commit { arrow, force, against }));
        let mut commitment = self.view().commitment(arrow, side, force);
        if !self.allows(side, self.view().is_legal_commitment(arrow, side, &commitment), "force") {
            commitment = self.view().commitment(arrow, side, self.view().least_force(arrow, side));
        }
        let Commitment { force, strength, payment, .. } = commitment;
        let board = self.board;
        if side == ALLIED {
            self.pay(payment);
            if force.air || force.cruiser {
                self.state.turn.tokens[board.map.zone_of(arrow.to)].spend(force);
            }
        }
        let once = !board.rulings.units_fight_again || matches!(board.calendar.battles, Battles::AtOnce(_));
        self.state.turn.spent[side] |= force.units.when(once);
        self.note_fighters(side, force, arrow.to);
        self.count_rules_of_battle(arrow, side, force, strength);
        commitment
    }

    #[inline(always)]
    fn count_rules_of_battle(&mut self, arrow: Arrow, side: Side, force: Force, strength: Strength) {
        let board = self.board;
        let sources = self.state.sources(board, side);
        let in_port = side == GERMAN && arrow.base(side).is_some_and(|base| board.map.ports.has(base));
        let is_besieged = |base| !board.map.links.flood(sources, self.state.held[side]).has(base);
        self.count(Rule::PortGarrison, in_port && arrow.base(side).is_some_and(is_besieged));
        self.count(Rule::OutOfSupply, strength.out_of_supply != 0);
        if side == ALLIED {
            self.count(Rule::Air, force.air);
            self.count(Rule::Cruiser, force.cruiser);
            self.count(Rule::Destroyer, strength.destroyer != 0);
        } else {
            self.count(Rule::Scattered, strength.scattered != 0);
            self.count(Rule::Defended, strength.defended != 0);
            self.count(Rule::Fortified, strength.fortified != 0);
            self.count(Rule::AreaGuns, strength.area_guns != 0);
        }
    }
}
