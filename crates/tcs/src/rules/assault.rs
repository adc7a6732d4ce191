//! Assault: platoons from one or more neighbouring hexes fight for a hex, round after round.
//!
//! Attackers stay in their own hexes until they win, so one that is thrown back is already there.

use super::deeds::numbers;
use super::overwatch::Trigger;
use super::volley::Volley;
use super::{Referee, require, when};
use crate::board::{Hit, Means, Reaction, Targets, UnitId};
use crate::conditions::OfUnit;
use crate::event::{Cause, Event, Shot, Travel};
use crate::orders::{Pace, Refusal};
use crate::spec::{Class, Special};
use crate::staff::Duty;
use crate::state::{Stack, Status};
use crate::view::View;
use sandtable_core::Side;
use sandtable_geometry::hex::Cell;

/// One side's fire in a round of assault.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    pub volley: Volley,
    /// `None` when it has no fire, or nothing to harm.
    pub row: Option<i32>,
}

impl View<'_> {
    pub(crate) fn check_assault(&self, units: &[UnitId], target: Cell) -> Result<(), Refusal> {
        View::distinct(units)?;
        self.enemy_at(target)?;
        units.iter().try_for_each(|&id| self.check_assaulter(id, target))?;
        require(self.fits(units), "the attackers are over the stacking limit")
    }

    /// Whether one unit could assault a hex now.
    pub(crate) fn check_assaulter(&self, id: UnitId, target: Cell) -> Result<(), Refusal> {
        let board = self.board;
        let grid = board.grid();
        let unit = self.own(id)?;
        let counter = board.counter(id);
        require(
            counter.class == Class::Infantry && !unit.is(Status::MAY_NOT_ATTACK),
            "only a platoon with orders to fight assaults",
        )?;
        require(grid.distance(unit.cell, target) == 1, "an assault starts from the next hex")?;
        let cost =
            board.ground(unit.cell).route_cost(Means::Foot, grid.hex(unit.cell).toward(grid.hex(target)));
        self.spend(unit, counter, cost.into(), Pace::CrossCountry)?;
        require(self.may_assault_into(id, unit.cell, target), "the unit's orders do not let it go there")
    }

    /// Whether a unit's orders let it assault a hex. Under a defence it counterattacks on its own ground alone.
    #[inline]
    pub(crate) fn may_assault_into(&self, id: UnitId, from: Cell, target: Cell) -> bool {
        let defends = matches!(self.task_of(id).duty, Duty::Sheet(kind) if kind.defends());
        self.orders_allow(id, if defends { target } else { from }, target, Means::Foot)
    }

    /// The attackers' fire and the defenders' in a round. Mortars do not fire, and engineers
    /// add a shift to the attack (3.5).
    pub(crate) fn assault_rounds(&self, attackers: &[UnitId], target: Cell) -> [Round; 2] {
        let board = self.board;
        let add = |volley: Volley, id: UnitId| volley.join(self.volley(id, target, 0, true));
        let attack = attackers.iter().copied().fold(Volley::NONE, add);
        let defenders = self.exposure(target, Targets::SOFT);
        let engineers =
            when(attackers.iter().any(|&id| board.counter(id).engineer), board.charts.fire.engineers);
        let defence = self
            .open
            .stack(target)
            .map(|(id, _)| id)
            .filter(|&id| self.fights_hand_to_hand(id))
            .fold(Volley::NONE, add);
        let mut exposed =
            self.exposure_of(attackers.iter().map(|&id| (id, self.unit(id))), target, Targets::SOFT);
        // Whatever their mode before it, they come in Move Mode.
        exposed.postures = 1 | OfUnit::STEADY;
        [
            Round {
                volley: attack,
                row: (defenders.steps > 0).then(|| self.area_row(attack, &defenders, true) + engineers),
            },
            Round {
                volley: defence,
                row: (defence.strength > 0).then(|| self.area_row(defence, &exposed, true)),
            },
        ]
    }

    fn fights_hand_to_hand(&self, id: UnitId) -> bool {
        self.board.counter(id).class != Class::Mortar && self.board.counter(id).fire > 0
    }
}

impl Referee<'_, '_> {
    pub(super) fn assault(&mut self, side: Side, units: &[UnitId], target: Cell) -> Result<(), Refusal> {
        self.view(side).check_assault(units, target)?;
        self.state.open.totals.assaults += 1;
        self.count_work(units);
        self.tell(|| Event::Assault { units: units.iter().copied().collect(), target });
        let mut attackers = self.close_in(side, units);
        self.state.assaulted = Some(target);
        let mut rounds = 0..self.board.charts.close_combat.rounds;
        while !attackers.is_empty() && self.state.open.occupied[side.enemy()].contains(target) {
            if rounds.next().is_none() || !self.fight_round(side, &mut attackers, target) {
                attackers.clear();
            }
        }
        self.state.assaulted = None;
        if attackers.is_empty() {
            self.tell(|| Event::Repulsed { side, target });
        } else {
            attackers.iter().for_each(|&id| self.relocate(id, target, Travel::Advance));
            self.meet_hazards(side, &attackers, target, false);
        }
        for &id in units {
            if self.state.open.unit(id).on_map() && self.state.open.unit(id).is(Status::MOVING) {
                self.state.open.unit_mut(id).status -= Status::MOVING;
                self.tell(|| Event::Halted(id));
            }
        }
        Ok(())
    }

    /// Attackers rise into Move Mode, and take overwatch unless they have just taken it by moving
    /// up. Gives those who are still steady.
    fn close_in(&mut self, side: Side, units: &[UnitId]) -> Stack {
        let mut rising = arrayvec::ArrayVec::<Cell, 6>::new();
        for &id in units {
            let unit = self.state.open.unit_mut(id);
            if !unit.is(Status::MOVED) && !rising.contains(&unit.cell) {
                rising.push(unit.cell);
            }
            unit.status = (unit.status - Status::DUG_IN) | Status::MOVING | Status::DONE;
        }
        for cell in rising {
            if self.state.open.occupied[side].contains(cell) {
                self.draw_overwatch(side, cell, Trigger::Movement { by_road: false, in_view: false });
            }
        }
        units
            .iter()
            .copied()
            .filter(|&id| self.state.open.unit(id).on_map() && !self.state.open.unit(id).is(Status::SHAKEN))
            .collect()
    }

    /// Both fire at once, and the defender checks morale first. Says whether the attack goes on.
    fn fight_round(&mut self, side: Side, attackers: &mut Stack, target: Cell) -> bool {
        let board = self.board;
        let enemy = side.enemy();
        let view = self.view(side);
        let [attack, defence] = view.assault_rounds(attackers, target);
        let origin = view.unit(attackers[0]).cell;
        let firing: Stack =
            view.open.stack(target).map(|(id, _)| id).filter(|&id| view.fights_hand_to_hand(id)).collect();
        let storming = attackers.clone();
        let before = Side::BOTH.map(|side| self.toll(side));
        let inflicted = self.roll_round(side, attack, attackers, target);
        let suffered = self.roll_round(enemy, defence, &firing, target);
        self.used(Special::Engineers, attackers.iter().any(|&id| board.counter(id).engineer));
        for &id in attackers.iter() {
            let view = self.view(side);
            // 1.10b: with no vehicle left to attack, a gun will do.
            let Some(victim) =
                view.first_of(target, Targets::VEHICLES).or(view.first_of(target, Targets::GUN))
            else {
                break;
            };
            let needs = view.at_roll_needs(id, victim, true);
            self.used(Special::SpecialB, board.counter(victim).class.is_gun());
            self.kill_roll(side, Cause::AtRoll, Some(id), victim, needs);
        }
        let mut defenders = self.units_in(target, Targets::SOFT);
        self.take_losses(&mut defenders, inflicted.steps(), Cause::Assault);
        self.take_losses(attackers, suffered.steps(), Cause::Assault);
        if inflicted.tests_morale() {
            self.test_morale(side, Cause::Assault, &defenders, target, 0, Some(origin));
        }
        let goes_on = !(suffered.tests_morale() && self.state.open.occupied[enemy].contains(target))
            || self.test_morale(enemy, Cause::Assault, attackers, target, 0, Some(target))
                == Reaction::Steady;
        self.count_fire(numbers(&storming), before[side]);
        self.count_fire(numbers(&firing), before[enemy]);
        goes_on
    }

    fn roll_round(&mut self, side: Side, round: Round, firers: &Stack, target: Cell) -> Hit {
        let Some(row) = round.row else { return Hit::default() };
        self.note_fire(firers, target);
        self.roll_fire(side, row, |roll, hit| Shot {
            side,
            cause: Cause::Assault,
            firers: firers.clone(),
            spotters: Stack::new(),
            target,
            point: false,
            gun_rolls: Vec::new(),
            strength: round.volley.strength,
            row,
            roll,
            hit,
        })
    }
}
