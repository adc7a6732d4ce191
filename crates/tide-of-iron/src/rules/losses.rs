//! What hits do: casualties, suppression and damage.

use super::Referee;
use crate::board::{ProfileId, Traits};
use crate::event::{Cause, Event, Rule};
use crate::pieces;
use crate::units::{UnitId, Units};

impl Referee<'_, '_> {
    #[inline]
    pub(super) fn is_alive(&self, unit: UnitId) -> bool {
        self.state.now.units[unit.index()].profile != ProfileId::GONE
    }

    /// Each hit takes a figure from a squad, or a level from a vehicle.
    pub(super) fn wound(&mut self, unit: UnitId, hits: u8, cause: Cause) {
        if hits > 0 {
            let left =
                (0..hits).fold(self.state.unit(unit).profile, |profile, _| self.board.profile(profile).hurt);
            self.reduce(unit, left, cause);
        }
    }

    pub(super) fn damage(&mut self, unit: UnitId, hits: u8, cause: Cause) {
        let limits = &self.board.hits;
        let is_damaged = self.view(unit.side()).is(unit, Traits::DAMAGED);
        let levels = match is_damaged {
            true => 1 + 2 * u8::from(hits >= limits.destroy_damaged.0),
            false => 1 + u8::from(hits >= limits.heavy_damage.0) + 2 * u8::from(hits >= limits.destroy.0),
        };
        self.count(Rule::VehicleDamage, true);
        self.wound(unit, levels, cause);
    }

    pub(super) fn suppress(&mut self, unit: UnitId, hits: u8) {
        let limits = &self.board.hits;
        let army = self.state.army(unit);
        let (disrupts, routs) = match (army.shaken.has(unit), army.disrupted.has(unit)) {
            (_, true) => (1, 1),
            (true, _) => (1, limits.rout_pinned.0),
            _ => (limits.disrupt.0, limits.rout.0),
        };
        self.count(Rule::Suppression, true);
        self.count(Rule::Rout, hits >= routs);
        if hits >= routs { self.destroy(unit, Cause::Rout) } else { self.shake(unit, hits >= disrupts) }
    }

    /// Pins or disrupts a squad, which ends its op fire.
    pub(super) fn shake(&mut self, unit: UnitId, disrupted: bool) {
        let army = self.state.army(unit);
        army.shaken.add(unit);
        army.altered.add(unit);
        army.op_fire.remove(unit);
        if disrupted {
            army.disrupted.add(unit);
        }
        self.tell(Event::Shaken { unit, disrupted });
    }

    pub(super) fn destroy(&mut self, unit: UnitId, cause: Cause) {
        self.reduce(unit, ProfileId::GONE, cause);
    }

    fn reduce(&mut self, unit: UnitId, profile: ProfileId, cause: Cause) {
        let board = self.board;
        let side = unit.side();
        let before = board.profile(self.state.unit(unit).profile);
        let cell = self.view(side).whereabouts(unit);
        let steps = (before.steps - board.profile(profile).steps)
            * u8::from(!self.state.army(unit).written_off.has(unit));
        if profile == ProfileId::GONE {
            let leaves_wreck = before.is(Traits::VEHICLE)
                && !before.is(Traits::GUN)
                && self.state.army(unit).on_map.has(unit);
            if leaves_wreck && !self.state.unit(unit).is_hulk && self.state.is_narrow(board, cell) {
                self.state.spot(cell).hulks += 1;
            }
            self.state.army(unit).tanks_lost += u8::from(before.is(Traits::TANK));
            self.withdraw(unit);
            self.cx.outcome.destroy(pieces::number(board, unit));
        }
        self.state.set_profile(self.board, unit, profile);
        if self.state.spot(cell).units().any(|other| other == unit) {
            self.state.block_road(board, unit);
        }
        if steps > 0 {
            self.cx.outcome.suffer(pieces::number(board, unit), steps.into());
            self.cx.outcome.lose(
                side,
                board.roster.counter(unit).force,
                cause as usize,
                cell.index(),
                steps.into(),
            );
            board.scoring.lose(
                &mut self.state.now.score,
                side,
                board.roster.counter(unit).force,
                steps.into(),
            );
            self.state.now.landing_losses += u16::from(cause == Cause::Landing) * u16::from(steps);
        }
        self.tell(Event::Hurt { unit, profile, steps, cause });
        if profile == ProfileId::GONE && self.state.unit(unit).load > 0 {
            let view = self.view(side);
            let passengers: Units =
                view.ours().aboard.of(side).filter(|&squad| view.carrier(squad) == Some(unit)).collect();
            passengers.of(side).for_each(|squad| self.destroy(squad, Cause::Carrier));
        }
    }

    /// Takes a unit out of play, with all its tokens.
    pub(super) fn withdraw(&mut self, unit: UnitId) {
        self.state.lift(unit);
        self.state.unit(unit).bearer = unit;
        let army = self.state.army(unit);
        let gone = Units::only(unit);
        army.aboard -= gone;
        army.fresh -= gone;
        army.op_fire -= gone;
        army.shaken -= gone;
        army.disrupted -= gone;
        army.concealed -= gone;
    }
}
