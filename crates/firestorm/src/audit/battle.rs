//! Arrows, forces, totals, losses, retreats and advances.

use super::{Auditor, Checked, Owed, Place, require};
use crate::board::{ALLIED, Battles, Board, GERMAN};
use crate::event::{Award, Cause};
use crate::orders::{Arrow, Force};
use crate::sets::{Id, Sector, UnitId};
use crate::spec::Cost;
use sandtable_core::Side;

impl Auditor<'_> {
    fn is_at_once(&self) -> bool {
        matches!(self.board.calendar.battles, Battles::AtOnce(_))
    }

    pub(super) fn initiative(&mut self, rolls: Option<[u8; 2]>, winner: Side) -> Checked {
        let round = self.this_round();
        let weather = self.weather();
        self.round.arrows_left = self.round.arrows_left.checked_sub(1).ok_or("there are too many arrows")?;
        self.round.initiative = Some(winner);
        let by_roll = rolls.map(|[allied, german]| {
            match (i32::from(allied) + round.bonus + weather.bonus).cmp(&german.into()) {
                std::cmp::Ordering::Greater => ALLIED,
                std::cmp::Ordering::Less => GERMAN,
                std::cmp::Ordering::Equal => weather.ties.unwrap_or(round.ties),
            }
        });
        require(round.initiative.or(by_roll) == Some(winner), "the wrong side has the initiative")?;
        if self.is_at_once() { Ok(()) } else { self.check_settled() }
    }

    pub(super) fn arrow(&mut self, arrow @ Arrow { attacker, from, to }: Arrow) -> Checked {
        let map = &self.board.map;
        let rulings = &self.board.rulings;
        require(
            self.round.initiative.take() == Some(attacker),
            "an arrow was placed without the initiative",
        )?;
        require(self.holds(attacker.enemy(), to), "an arrow points at no enemy sector")?;
        let is_lost_beach = attacker == ALLIED && map.beaches.has(to);
        if let Some(from) = from {
            require(
                self.holds(attacker, from) && map.links.of(from).has(to),
                "an arrow starts from no neighbour",
            )?;
            let repeats =
                |other: &Arrow| [(Some(from), to), (Some(to), from)].contains(&(other.from, other.to));
            require(!self.round.arrows.iter().any(repeats), "two arrows join one pair of sectors")?;
            let allowed = (rulings.attack_from_taken || !self.round.taken.contains(&from))
                && (rulings.attack_from_empty || !self.stack(attacker, from).is_empty())
                && (rulings.lost_beach_by_land || !is_lost_beach);
            require(allowed, "a ruling forbids this arrow")?;
        }
        require(from.is_some() || is_lost_beach, "a landing is not on a lost beach")?;
        self.round.arrows.push(arrow);
        self.owed.push(Owed::Battle(arrow));
        match self.board.calendar.battles {
            Battles::AtOnce(each) => {
                let in_zone =
                    self.round.arrows.iter().filter(|other| map.zone_of(other.to) == map.zone_of(to));
                require(in_zone.count() <= each.into(), "a zone has too many arrows")
            }
            Battles::Rolled { .. } => Ok(()),
        }
    }

    fn fights_supplied(&self, arrow: Arrow, side: Side) -> bool {
        arrow.base(side).is_none_or(|base| self.is_supplied(side, base))
    }

    /// The units that are there, can be used in the terrain, and are not barred from fighting.
    fn able(&self, arrow: Arrow, side: Side) -> Vec<UnitId> {
        let once = self.is_at_once() || !self.board.rulings.units_fight_again;
        let is_allied_attack = side == ALLIED && arrow.attacker == ALLIED;
        let is_able = |&unit: &UnitId| {
            let listed = self.board.unit(side, unit);
            self.place(side, unit) == arrow.base(side).map_or(Place::Offshore, Place::Map)
                && (arrow.base(side).is_some() || listed.home == Some(arrow.to))
                && listed.values.at(self.board.map.terrain[arrow.to]).is_some()
                && !(once && self.round.fought.contains(&(side, unit)))
                && !(is_allied_attack
                    && (self.stranded.contains(&unit) || !self.fights_supplied(arrow, side)))
        };
        self.board.roster.armies[side].all.iter().filter(is_able).collect()
    }

    /// Checks a force and its payment, and gives what its side adds to its roll.
    fn strength(&mut self, arrow: Arrow, side: Side, force: Force) -> Result<i32, &'static str> {
        let board = self.board;
        let able = self.able(arrow, side);
        require(force.units.iter().all(|unit| able.contains(&unit)), "a unit fought that could not")?;
        let cruiser_slot = force.cruiser && board.rulings.cruiser_takes_slot;
        let slots = force.units.len() as u8 + u8::from(force.air) + u8::from(cruiser_slot);
        require(slots <= board.charts.slots, "a force has too many units")?;
        self.round.fought.extend(force.units.iter().map(|unit| (side, unit)));
        let values = &self.weather().values[side][board.map.terrain[arrow.to].index()];
        let units: i32 = force.units.iter().map(|unit| i32::from(values[unit])).sum();
        let penalty = if self.fights_supplied(arrow, side) { 0 } else { board.situation.out_of_supply };
        let besides = if side == GERMAN {
            require(!force.air && !force.cruiser, "the Germans have no aircraft or ships")?;
            let is_enough = arrow.attacker == GERMAN || able.is_empty() || slots > 0;
            require(is_enough, "a German defender held his units back")?;
            self.garrison(arrow, slots)
        } else {
            let support = self.support(arrow, force)?;
            self.take_payment(arrow.base(side), &self.bill(arrow, force))?;
            support
        };
        Ok(units + penalty + besides)
    }

    /// What the ground adds for the Germans, whose force fills `slots`.
    fn garrison(&self, arrow: Arrow, slots: u8) -> i32 {
        let Board { map, situation, rulings, charts, .. } = self.board;
        let sector = arrow.to;
        let terrain = map.terrain[sector];
        let defends = arrow.attacker == ALLIED;
        let is_town = map.defended.has(sector);
        let is_fort = map.fortified.has(sector);
        let has_slot = slots < charts.slots;
        let mut total = 0;
        let mut add = |applies: bool, value: Option<i32>| total += value.filter(|_| applies).unwrap_or(0);
        let counts_as_town = is_town || is_fort && rulings.fortified_is_defended;
        add(defends && counts_as_town && (has_slot || !rulings.town_takes_slot), Some(situation.defended));
        add(defends && is_fort, Some(situation.fortified));
        let has_room = slots == 0 || has_slot && rulings.scattered_beside_unit;
        add(defends && !is_town && !is_fort && has_room, situation.scattered.at(terrain));
        let serves = map.gun_sites.iter().any(|site| map.links.of(site).with(site).has(sector));
        let stands = map.gun_sites.iter().any(|site| self.holds(GERMAN, site));
        add(serves && stands && (defends || rulings.area_guns_attack), situation.area_guns.at(terrain));
        total
    }

    /// Checks the Allies' aircraft and ships, and gives what they add.
    fn support(&mut self, arrow: Arrow, force: Force) -> Result<i32, &'static str> {
        let Board { map, limits, .. } = self.board;
        let weather = self.weather();
        let terrain = map.terrain[arrow.to].index();
        let zone = map.zone_of(arrow.to);
        let is_busy = self.round.number == 1 && self.busy.contains(&zone);
        let spend = |uses: &mut Vec<usize>, tokens: u8, value: Option<i32>| {
            uses.push(zone);
            let is_free = uses.iter().filter(|&&other| other == zone).count() <= tokens.into();
            value.filter(|_| is_free && !is_busy).ok_or("aircraft or a cruiser took part that could not")
        };
        let on_call = map.beaches.has(arrow.to) && (arrow.attacker == GERMAN || arrow.from.is_none());
        let mut total = weather.destroyer[terrain].filter(|_| on_call).unwrap_or(0);
        if force.air {
            total += spend(&mut self.round.air, map.zones[zone].air, weather.air[terrain])?;
        }
        if force.cruiser {
            let steps = self.steps(&map.links, arrow.to, |_| true);
            let is_near =
                |beach: Sector| steps[beach.index()].is_some_and(|steps| steps <= limits.cruiser_reach);
            let value = weather.cruiser[terrain].filter(|_| map.beaches.iter().any(is_near));
            total += spend(&mut self.round.cruisers, map.zones[zone].cruisers, value)?;
        }
        Ok(total)
    }

    /// The zone and the price of each part of an Allied force that must be paid for.
    fn bill(&self, arrow: Arrow, force: Force) -> Vec<(usize, u8)> {
        let board = self.board;
        let price = |cost: Cost| if arrow.attacker == ALLIED { cost.attack } else { cost.defence };
        let pays = arrow.base(ALLIED).is_some() && self.fights_supplied(arrow, ALLIED);
        let units = force.units.when(pays).iter().map(|unit| board.unit(ALLIED, unit));
        let mut bill: Vec<_> = units.map(|unit| (unit.zone, price(unit.cost))).collect();
        if force.cruiser && !board.map.beaches.has(arrow.to) {
            bill.push((board.map.zone_of(arrow.to), price(board.supply.cruiser)));
        }
        bill
    }

    pub(super) fn battle(
        &mut self,
        arrow: Arrow,
        forces: [Force; 2],
        told: [i32; 2],
        rolls: [u8; 2],
        winner: Side,
    ) -> Checked {
        let board = self.board;
        let attacker = arrow.attacker;
        let to = arrow.to;
        self.settle(Owed::Battle(arrow), "a battle has no arrow")?;
        require(
            !self.is_at_once() || self.round.arrows_left == 0,
            "a battle came before all arrows were placed",
        )?;
        for side in Side::BOTH {
            require(
                self.strength(arrow, side, forces[side])? == told[side],
                "a side's modifiers do not add up",
            )?;
            require(
                (board.charts.dice..=6 * board.charts.dice).contains(&rolls[side]),
                "a roll is not on the dice",
            )?;
        }
        let [attack, defence] = [attacker, attacker.enemy()].map(|side| i32::from(rolls[side]) + told[side]);
        let won = attack > defence || attack == defence && board.rulings.ties_to_attacker;
        require((winner == attacker) == won, "the wrong side won")?;
        let is_raid = won && attacker == GERMAN && board.map.beaches.has(to);
        for side in Side::BOTH {
            let cause = if self.fights_supplied(arrow, side) { Cause::Battle } else { Cause::OutOfSupply };
            let is_doomed = cause == Cause::OutOfSupply && board.rulings.cut_off_always_lost;
            let fought = forces[side].units;
            self.owed.extend(fought.when(is_doomed).iter().map(|unit| Owed::Loss(side, unit, cause)));
            let Some(needs) =
                board.charts.destroys_on(attack.abs_diff(defence).min(255) as u8, side == winner)
            else {
                continue;
            };
            self.owed.extend(fought.when(!is_doomed).iter().map(|unit| Owed::Test(side, unit, needs, cause)));
            let others =
                self.stack(side, to).into_iter().filter(|&unit| is_raid && !forces[side].units.has(unit));
            self.owed.extend(others.map(|unit| Owed::Test(side, unit, needs, Cause::BeachRaid)));
        }
        if is_raid {
            self.round.raided.push(to);
            self.owe_score(Award::BeachRaid, board.stakes.awards.beach_raid);
        } else if won {
            if attacker == ALLIED && board.map.entry_points.has(to) {
                self.owe_score(Award::EntryPoint, board.stakes.awards.entry_point);
            }
            if !self.owed.contains(&Owed::Capture(attacker, to)) {
                self.owed.push(Owed::Capture(attacker, to));
                self.round.victories.push((arrow, forces[attacker].units.iter().collect()));
            }
        } else if arrow.from.is_none() {
            self.owe_score(Award::FailedLanding, board.stakes.awards.failed_landing);
        }
        Ok(())
    }

    pub(super) fn tested(&mut self, side: Side, unit: UnitId, roll: u8, needs: u8) -> Checked {
        let causes = [Cause::Battle, Cause::OutOfSupply, Cause::BeachRaid];
        let cause =
            causes.into_iter().find(|&cause| self.settle(Owed::Test(side, unit, needs, cause), "").is_ok());
        let cause = cause.ok_or("a unit rolled to be destroyed without cause")?;
        self.owed.extend((roll >= needs).then_some(Owed::Loss(side, unit, cause)));
        Ok(())
    }

    pub(super) fn destroyed(
        &mut self,
        side: Side,
        unit: UnitId,
        cause: Cause,
        returns: bool,
        roll: Option<u8>,
    ) -> Checked {
        if cause == Cause::NoRetreat {
            let has_no_way_out = |from| !self.holds(side, from) && self.refuges(side, from).is_empty();
            let is_trapped = matches!(self.place(side, unit), Place::Map(from) if has_no_way_out(from));
            require(is_trapped, "a unit that could retreat was destroyed")?;
        } else {
            self.settle(Owed::Loss(side, unit, cause), "a unit was destroyed without cause")?;
        }
        let may_return = match (cause, side) {
            (Cause::OutOfSupply | Cause::NoRetreat, _) => {
                self.owe_score(
                    if side == ALLIED { Award::AlliedCutOff } else { Award::GermanCutOff },
                    self.board.stakes.awards.unit_cut_off,
                );
                Some(false)
            }
            (Cause::Battle, GERMAN) => roll.map(|roll| roll <= self.board.limits.german_loss_returns_up_to),
            _ => Some(true),
        };
        self.places[side][unit.index()] = if returns { Place::Pool } else { Place::Gone };
        self.lost[side] += 1;
        self.board.stakes.shared.lose(&mut self.score, side, self.board.unit(side, unit).formation, 1);
        require(may_return == Some(returns), "a destroyed unit went to the wrong place")
    }

    /// In a tournament, not a sector that has changed hands at the same time.
    fn refuges(&self, side: Side, from: Sector) -> Vec<Sector> {
        let is_settled = |sector: &Sector| !self.is_at_once() || !self.round.taken.contains(sector);
        self.board
            .map
            .links
            .of(from)
            .iter()
            .filter(|&sector| self.holds(side, sector))
            .filter(is_settled)
            .collect()
    }

    pub(super) fn retreat(&self, side: Side, units: &[UnitId], to: Sector) -> Checked {
        let Some(Place::Map(from)) = units.first().map(|&unit| self.place(side, unit)) else {
            return Err("a unit retreated from off the map");
        };
        require(
            !self.holds(side, from) && self.stack(side, from) == units,
            "a retreat is not of all in a lost sector",
        )?;
        let refuges = self.refuges(side, from);
        let is_best =
            self.is_supplied(side, to) || refuges.iter().all(|&other| !self.is_supplied(side, other));
        require(refuges.contains(&to) && is_best, "a retreat went where it may not")
    }

    pub(super) fn advance(&mut self, side: Side, units: &[UnitId], to: Sector) -> Checked {
        let at = self.round.victories.iter().rposition(|(arrow, _)| (arrow.attacker, arrow.to) == (side, to));
        let (arrow, fought) = self.round.victories.remove(at.ok_or("an advance follows no victory")?);
        let present = arrow.from.map(|from| self.stack(side, from)).unwrap_or_default();
        let fits = units.len() <= self.board.limits.advance.into() && self.has_room(side, to, units.len());
        require(fits && units.iter().all(|unit| present.contains(unit)), "units advanced that could not")?;
        let left_behind = fought.iter().any(|unit| present.contains(unit) && !units.contains(unit));
        require(
            !left_behind || units.iter().all(|unit| fought.contains(unit)),
            "those that fought did not advance first",
        )
    }
}
