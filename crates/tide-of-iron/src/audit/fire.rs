//! Sight, and the dice of attacks.

use super::{Auditor, Check, Readiness, ensure};
use crate::board::ProfileId;
use crate::event::{Action, Event, Throw};
use crate::orders::{Attack, Barrage, Shot};
use crate::spec::{Role, Specialisation, VehicleClass};
use crate::units::{UnitId, Units};
use sandtable_geometry::hex::{Cell, Hex};

/// The last attack rolled.
#[derive(Clone, Copy)]
pub struct Blow {
    pub(crate) successes: u8,
    pub(crate) suppressive: bool,
    pub(crate) flames: bool,
    /// It can strike units within `radius` of this.
    pub(crate) cell: Cell,
    pub(crate) radius: u32,
}

/// What the next event must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    /// With so many hits left to take, or none if it is gone.
    Hurt(UnitId, u8),
    Shaken(UnitId, bool),
}

#[derive(Default)]
pub struct Combat {
    pub(crate) blow: Option<Blow>,
    pub(crate) due: Option<Due>,
    /// The unit that has just moved into a minefield, until the mines have attacked it.
    pub(crate) treading: Option<UnitId>,
    /// The mover that may be fired on, and those who have fired on it in this move.
    exposed: Option<UnitId>,
    fired: Units,
    /// Those in the hex that a tank has just entered.
    pub(crate) overrun: Vec<UnitId>,
    /// The hex of the last assault, with the hits yet to fall on it; the same if it was won; and the guns lost in it.
    pub(crate) assaulted: Option<(Cell, u8)>,
    pub(crate) carried: Option<Cell>,
    pub(crate) taken: Vec<(UnitId, ProfileId)>,
}

impl Combat {
    pub(crate) fn open_to_op_fire(&mut self, mover: UnitId) {
        self.exposed = Some(mover);
    }
}

fn halved(dice: u32, times: u32) -> u32 {
    if times > 1 { 0 } else { dice.div_ceil(1 + times) }
}

impl Auditor<'_> {
    pub(super) fn sees(&self, a: Cell, b: Cell) -> bool {
        let board = self.board;
        let level = |cell: Cell| self.terrain(cell).level.0;
        let (low, high) = if level(a) <= level(b) { (a, b) } else { (b, a) };
        let is_open = |hex: Hex| {
            board.terrain.grid().cell(hex).is_some_and(|cell| {
                let rises = level(cell) + u8::from(self.terrain(cell).blocks_sight) > level(low);
                let blocks = if level(low) == level(high) {
                    rises
                } else {
                    level(cell) >= level(high) || rises && board.distance(cell, low) == 1
                };
                cell == a || cell == b || !blocks && self.places[cell.index()].smoke == 0
            })
        };
        a != b
            && board.distance(a, b) <= board.sight.into()
            && [1, -1]
                .into_iter()
                .any(|lean| board.ground(a).hex.line(board.ground(b).hex, lean).all(is_open))
    }

    /// The hits that it would take to remove a unit, one figure or level at a time.
    pub(super) fn life(&self, unit: UnitId) -> u8 {
        match self.vehicle(unit) {
            _ if self.counter(unit).profile == ProfileId::GONE => 0,
            Some(vehicle) => {
                2 + u8::from(matches!(vehicle.class, VehicleClass::Tank | VehicleClass::Light))
                    - self.damage(unit)
            }
            None => self
                .figures(unit)
                .map(|figure| 1 + u8::from(matches!(figure.role, Role::MachineGun | Role::Mortar)))
                .sum(),
        }
    }

    fn halvings(&self, unit: UnitId) -> Result<u32, String> {
        let place = self.places[self.cell(unit)?.index()];
        let each = [
            self.damage(unit) > 1,
            place.smoke > 0,
            place.mines,
            place.wire && self.vehicle(unit).is_none(),
            self.counter(unit).shaken > 0,
        ];
        Ok(each.into_iter().map(u32::from).sum())
    }

    /// The firepower that reaches, before any halving.
    fn firepower(&self, unit: UnitId, shot: Shot) -> Result<u32, String> {
        let from = self.cell(unit)?;
        let to = self.cell(shot.target)?;
        let bonuses = &self.board.bonuses;
        let range = self.board.distance(from, to);
        let is_hard = self.vehicle(shot.target).is_some();
        let blasts = !is_hard
            && self.terrain(to).is_building
            && (self.is_class(unit, VehicleClass::Tank) || self.is_class(unit, VehicleClass::Gun));
        let further = u8::from(blasts) * bonuses.concussive.0
            + u8::from(self.terrain(from).level.0 > self.terrain(to).level.0) * bonuses.height_range.0;
        let is_anti_tank = is_hard && self.is_special(unit, Specialisation::AntiTank);
        let figures = self.figures(unit).filter(|figure| {
            if shot.rapid { figure.role == Role::MachineGun } else { figure.role != Role::Mortar }
        });
        let weapons = (figures.map(|own| {
            if is_hard {
                (own.vehicle_range.0, own.vehicle_fire.0)
            } else {
                (own.infantry_range.0, own.infantry_fire.0)
            }
        }))
        .chain(self.vehicle(unit).filter(|_| !shot.rapid).map(|own| {
            if is_hard {
                (own.vehicle_range.0, own.vehicle_fire.0)
            } else {
                (own.infantry_range.0, own.infantry_fire.0)
            }
        }))
        .chain(is_anti_tank.then_some((0, bonuses.anti_tank_fire.0)))
        .map(|(reach, fire)| (reach.max(u8::from(is_anti_tank) * bonuses.anti_tank_range.0), fire));
        let reaching = weapons.filter(|&(reach, _)| {
            reach > 0 && range <= u32::from(reach + further) * (1 + u32::from(shot.long))
        });
        let dice: u32 = reaching.map(|(_, fire)| u32::from(fire)).sum();
        let flames = range == 1 && self.is_special(unit, Specialisation::Flamethrower);
        ensure(dice > 0 && self.sees(from, to), "a unit fires without range or sight")?;
        Ok(dice
            + u32::from(u8::from(blasts) * bonuses.concussive.0 + u8::from(flames) * bonuses.flame_fire.0))
    }

    /// The unit whose action it is makes its one attack.
    fn attack_in_turn(
        &mut self,
        lead: UnitId,
        supports: Units,
        actions: &[Action],
    ) -> Result<Action, String> {
        let active = self
            .active
            .as_mut()
            .filter(|active| active.unit == lead && actions.contains(&active.action))
            .ok_or("an attack outside its action")?;
        active.attacks += 1;
        let action = active.action;
        let attacks = active.attacks;
        ensure(attacks == 1 && (supports.is_empty() || action != Action::FireAndMove), "an attack too many")?;
        for unit in supports.of(lead.side()) {
            let counter = &mut self.counters[unit.index()];
            let was = std::mem::replace(&mut counter.readiness, Readiness::Fatigued);
            ensure(
                counter.shaken == 0 && (was != Readiness::Fatigued || action == Action::Assault),
                "a unit supports that cannot",
            )?;
        }
        Ok(action)
    }

    fn fired(&mut self, attack: Attack, op_fire: bool, throw: Throw) -> Check {
        let Attack { lead, supports, shot } = attack;
        let firers = supports | Units::only(lead);
        let cell = self.cell(shot.target)?;
        let side = lead.side();
        for gun in firers.of(side).filter(|&unit| self.is_class(unit, VehicleClass::Gun)) {
            let can_serve = |crew: UnitId| {
                self.vehicle(crew).is_none()
                    && self.counter(crew).shaken == 0
                    && (self.counter(crew).readiness != Readiness::Fatigued || crew == lead)
            };
            ensure(self.stack(self.cell(gun)?).any(can_serve), "a gun fires with no squad to serve it")?;
        }
        let is_moving = if op_fire {
            ensure(
                self.combat.exposed.take() == Some(shot.target) && (firers & self.combat.fired).is_empty(),
                "op fire with no hex entered, or twice on one move",
            )?;
            self.combat.fired |= firers;
            for unit in firers.of(side) {
                ensure(
                    self.counter(unit).readiness == Readiness::OpFire && !self.has_role(unit, Role::Mortar),
                    "op fire by a unit that is not in it",
                )?;
                self.counters[unit.index()].readiness =
                    if shot.rapid { Readiness::OpFire } else { Readiness::Fatigued };
            }
            false
        } else {
            self.attack_in_turn(lead, supports, &[Action::Fire, Action::FireAndMove])? == Action::FireAndMove
        };
        let mut dice = 0;
        let mut furthest = 0;
        let mut flames = false;
        for unit in firers.of(side) {
            let range = self.board.distance(self.cell(unit)?, cell);
            dice += halved(
                self.firepower(unit, shot)?,
                self.halvings(unit)? + u32::from(unit != lead || is_moving),
            );
            furthest = range.max(furthest);
            flames = flames || range == 1 && self.is_special(unit, Specialisation::Flamethrower);
            ensure(!self.counter(unit).concealed, "a unit fires and stays concealed")?;
        }
        let rolls = &self.board.dice;
        let needs = if shot.long {
            rolls.long
        } else if furthest == 1 {
            rolls.close
        } else {
            rolls.normal
        };
        ensure(
            shot.target.side() != side && !self.counter(shot.target).concealed && !(shot.long && is_moving),
            "fire on a friend, on a concealed unit, or on the move at long range",
        )?;
        ensure(
            (u32::from(throw.dice), throw.needs) == (dice.min(255), needs.0) && throw.successes <= throw.dice,
            "an attack has the wrong dice",
        )?;
        self.combat.blow =
            Some(Blow { successes: throw.successes, suppressive: shot.suppressive, flames, cell, radius: 0 });
        Ok(())
    }

    fn shelled(&mut self, barrage: Barrage, throw: Throw) -> Check {
        let Barrage { lead, supports, cell, suppressive } = barrage;
        let can_spot = |unit: UnitId| {
            unit.side() == lead.side()
                && (self.counter(unit).readiness != Readiness::Fatigued || unit == lead)
        };
        let is_spotted =
            self.board.roster.units().any(|unit| {
                can_spot(unit) && self.counter(unit).at.is_some_and(|from| self.sees(from, cell))
            });
        self.attack_in_turn(lead, supports, &[Action::Fire])?;
        let mut most = 0;
        for unit in (supports | Units::only(lead)).of(lead.side()) {
            let range = self.board.distance(self.cell(unit)?, cell);
            let mortars = self.figures(unit).filter(|figure| figure.role == Role::Mortar);
            let weapons = mortars.map(|own| {
                if suppressive {
                    (own.infantry_range.0, own.infantry_fire.0)
                } else {
                    (own.vehicle_range.0, own.vehicle_fire.0)
                }
            });
            let stretch = if throw.needs == self.board.dice.long.0 { 2 } else { 1 };
            let dice = weapons
                .filter(|&(reach, _)| (2..=stretch * u32::from(reach)).contains(&range))
                .map(|(_, fire)| u32::from(fire))
                .sum();
            most += halved(dice, self.halvings(unit)? + u32::from(unit != lead));
        }
        self.combat.blow =
            Some(Blow { successes: throw.successes, suppressive, flames: false, cell, radius: 0 });
        ensure(
            is_spotted && (1..=most).contains(&throw.dice.into()),
            "mortars fire unspotted, out of range or with too many dice",
        )
    }

    fn assaulted(
        &mut self,
        unit: UnitId,
        supports: Units,
        cell: Cell,
        attack: Throw,
        reply: Throw,
        cover: Throw,
    ) -> Check {
        self.attack_in_turn(unit, supports, &[Action::Assault])?;
        let board = self.board;
        let close = |unit: UnitId| -> u32 {
            let figures = self
                .figures(unit)
                .filter(|figure| figure.role != Role::Mortar)
                .map(|own| (own.infantry_range.0, own.infantry_fire.0));
            let vehicle = self
                .vehicle(unit)
                .filter(|own| own.class != VehicleClass::Gun)
                .map(|own| (own.infantry_range.0, own.infantry_fire.0));
            figures.chain(vehicle).filter(|&(reach, _)| reach > 0).map(|(_, fire)| u32::from(fire)).sum()
        };
        let mut dice = 0;
        let mut answer = 0;
        for squad in (supports | Units::only(unit)).of(unit.side()) {
            ensure(
                board.distance(self.cell(squad)?, cell) == 1
                    && self.vehicle(squad).is_none()
                    && !self.has_crew(squad),
                "a unit assaults that cannot",
            )?;
            let flames =
                u8::from(self.is_special(squad, Specialisation::Flamethrower)) * board.bonuses.flame_fire.0;
            dice +=
                halved(close(squad), self.halvings(squad)? + u32::from(squad != unit)) + u32::from(flames);
        }
        for defender in self.stack(cell) {
            ensure(
                defender.side() != unit.side() && !self.is_class(defender, VehicleClass::Tank),
                "an assault on a friend or a tank",
            )?;
            let shaken = self.counter(defender).shaken;
            answer += u32::from(shaken < 2)
                * halved(
                    close(defender),
                    self.halvings(defender)? - u32::from(shaken > 0 && self.has_officer(cell)),
                );
        }
        let is_right = (u32::from(attack.dice), u32::from(reply.dice)) == (dice, answer)
            && supports.len() <= board.bonuses.assault_supports.0.into();
        let hits = attack.successes.saturating_sub(cover.successes);
        let fighters: u8 = self
            .stack(cell)
            .filter(|&unit| !self.is_class(unit, VehicleClass::Gun))
            .map(|unit| if self.vehicle(unit).is_some() { 1 } else { self.life(unit) })
            .sum();
        self.combat.carried = (hits > reply.successes || hits >= fighters).then_some(cell);
        self.combat.due =
            (reply.successes > 0).then(|| Due::Hurt(unit, self.life(unit).saturating_sub(reply.successes)));
        self.combat.assaulted = Some((cell, hits));
        self.combat.taken = Vec::new();
        ensure(is_right && self.stack(cell).next().is_some(), "an assault has the wrong dice")
    }

    /// Sees that what the last event called for comes next, and forgets what a new action outdates.
    pub(super) fn settle(&mut self, event: Event) -> Check {
        let ends_step = matches!(event, Event::Halted(_) | Event::Stepped { .. } | Event::Fired { .. });
        ensure(self.combat.treading.is_none() || !ends_step, "mines have no effect")?;
        if matches!(event, Event::Acts { .. } | Event::Called { .. } | Event::CommandPhase) {
            let due = self.combat.due;
            self.combat = Combat { due, ..Combat::default() };
        }
        ensure(
            self.combat.due.is_none() || matches!(event, Event::Hurt { .. } | Event::Shaken { .. }),
            "hits have no effect",
        )
    }

    pub(super) fn check_fire(&mut self, event: Event) -> Check {
        match event {
            Event::Fired { attack, op_fire, throw } => self.fired(attack, op_fire, throw),
            Event::Shelled { barrage, throw } => self.shelled(barrage, throw),
            Event::Assaulted { unit, supports, cell, attack, reply, cover } => {
                self.assaulted(unit, supports, cell, attack, reply, cover)
            }
            Event::Defended { unit, throw, hits, suppressive } => {
                self.defended(unit, throw, hits, suppressive)
            }
            Event::Hurt { unit, profile, steps, cause } => self.hurt(unit, profile, steps, cause),
            Event::Shaken { unit, disrupted } => {
                let counter = &mut self.counters[unit.index()];
                let has_cause = match self.combat.due.take() {
                    Some(due) => due == Due::Shaken(unit, disrupted),
                    None if disrupted => counter.shaken == 1 && self.combat.carried.is_some(),
                    None => self.combat.overrun.contains(&unit) && !counter.dug_in,
                };
                counter.shaken = 1 + u8::from(disrupted);
                counter.readiness = if counter.readiness == Readiness::Fresh {
                    Readiness::Fresh
                } else {
                    Readiness::Fatigued
                };
                ensure(has_cause, "a squad is pinned or disrupted with no cause")
            }
            Event::Healed { unit, roll, profile } => {
                let before = self.life(unit);
                self.counters[unit.index()].profile = profile;
                ensure(
                    self.life(unit) == before + u8::from(roll >= self.board.dice.heal.0) && before < 4,
                    "a medic restores the wrong figures",
                )
            }
            _ => Ok(()),
        }
    }
}
