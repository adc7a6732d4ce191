//! The check of a position's score: who holds what, what has been counted, and that the game is not yet over.

use super::check::{Checker, key};
use super::spec::{PositionSpec, ScoreEntry};
use super::units::Holders;
use crate::board::{Exit, Start};
use crate::spec::{Class, Name};
use sandtable_core::{Diagnostics, Side};
use sandtable_input::{At, Result, find};

impl Checker<'_> {
    /// The units have been placed. `holders` are in the order of the position's table.
    pub fn settle_score(&mut self, spec: &PositionSpec, holders: &Holders, faults: &mut Diagnostics) {
        faults.keep_all(spec.last_in.iter().map(|entry| self.set_control(entry)));
        for &(objective, holder) in holders {
            self.claim(objective, holder);
        }
        for objective in 0..self.board.victory.objectives.len() {
            let holder = self.holder(objective);
            self.position.state.open.score.hand_over(objective, holder);
        }
        faults.keep_all(holders.iter().zip(spec.objectives.values()).map(|(&(objective, stated), name)| {
            let holder = self.holder(objective);
            let name_of = |side: Side| format!("the {} side", self.board.armies[side].name);
            let holder_name = holder.map_or("neither side".to_owned(), name_of);
            let cause = format!(
                "by who started with it and who was last in its hexes, {holder_name} holds this objective"
            );
            name.place.require(holder == stated, cause)
        }));
        self.count_losses();
        faults.keep(self.set_totals(&spec.score));
        faults.keep(self.use_options(&spec.score.options_used));
        if faults.faults().is_empty() {
            faults.keep(self.turn.place.require(
                !self.is_won(),
                "the game is over in this position: it meets a condition of sudden victory",
            ));
        }
    }

    fn set_control(&mut self, (hex, name): (&String, &At<Name>)) -> Result<()> {
        let cell = self.board.terrain.cell(&key(hex, name))?;
        let side = self.side(name)?;
        let open = &mut self.position.state.open;
        name.place.require(!open.is_held_by(side.enemy(), cell), "the enemy's units are in this hex")?;
        open.control[cell.index()] = Some(side);
        Ok(())
    }

    fn holder(&self, objective: usize) -> Option<Side> {
        let control = &self.position.state.open.control;
        self.board.victory.holder(objective, self.board.rulings.whole_objective, |cell| control[cell.index()])
    }

    /// A side that is said to have taken an objective has been through those of its hexes of which nothing is said.
    fn claim(&mut self, objective: usize, holder: Option<Side>) {
        if self.holder(objective) != holder {
            for cell in &self.board.victory.objectives[objective].cells {
                let control = &mut self.position.state.open.control[cell.index()];
                *control = control.or(holder);
            }
        }
    }

    fn count_losses(&mut self) {
        let open = &mut self.position.state.open;
        for ((past, unit), stake) in
            self.position.pasts.iter().zip(&open.units).zip(&self.board.scoring.stakes)
        {
            let Some(stake) = stake else { continue };
            let is_destroyed = unit.steps == 0 && past.lost > 0 && !past.has_exited;
            let counted = if stake.whole { is_destroyed.into() } else { past.lost };
            open.totals.lost[usize::from(stake.count)] += u32::from(counted);
        }
    }

    fn set_totals(&mut self, score: &ScoreEntry) -> Result<()> {
        let board = self.board;
        let turn = **self.turn;
        let has_enough_exits = board.scoring.exit.as_ref().is_some_and(|exit| self.meets(exit));
        let open = &mut self.position.state.open;
        if let Some(vp) = &score.turn_vp {
            let each_turn = |side: Side| -> i32 {
                board.victory.terms.prizes.iter().map(|prize| prize.each_turn[side]).sum()
            };
            let [first, second] = Side::BOTH.map(|side| each_turn(side) * i32::from(turn));
            open.score.by_turn = vp.within(-second, first)?;
        }
        if let Some(assaults) = &score.assaults {
            let platoons =
                board.roster.counters.iter().filter(|counter| counter.class == Class::Infantry).count();
            open.totals.assaults = assaults.within(0, platoons as u32 * u32::from(turn))?;
        }
        if let Some(exit) = &score.exit {
            exit.place.require(board.scoring.exit.is_some(), "the scenario has no exit")?;
        }
        open.totals.exited = score.exit.as_ref().map_or(has_enough_exits, |exit| **exit);
        open.totals.friendly_fire = score.friendly_fire == Some(true);
        Ok(())
    }

    /// Whether the units that have exited are enough for the VP.
    fn meets(&self, exit: &Exit) -> bool {
        let counters = self.board.roster.counters.iter().zip(&self.position.pasts);
        let exited = counters.filter(|(_, past)| past.has_exited).map(|(counter, _)| counter.class);
        let mut units = [0; 3];
        exited.clone().filter_map(Exit::kind).for_each(|kind| units[kind] += 1);
        exited.count() > 0 && exit.is_met_by(units)
    }

    fn use_options(&mut self, names: &[Name]) -> Result<()> {
        let board = self.board;
        let extras = &board.scoring.extras;
        let open = &mut self.position.state.open;
        for name in names {
            match name.among("option", extras.iter().map(|extra| &extra.id)) {
                Ok(at) => open.totals.extras |= 1 << extras[at].bit,
                // The position also fits its scenario without that variant.
                Err(_) if find("variant", name, &board.absent_names).is_ok() => {}
                Err(fault) => return Err(fault),
            }
        }
        for extra in extras {
            let units = extra.forces.iter().flat_map(|&force| board.force(force).units());
            let mut entering = units.filter(|id| board.roster.postings[id.index()].start == Start::Enters);
            let has_entered = entering.any(|id| {
                let past = self.position.pasts[id.index()];
                open.unit(id).on_map() || past.lost > 0 || past.has_exited
            });
            open.totals.extras |= u64::from(has_entered) << extra.bit;
        }
        Ok(())
    }

    /// Whether the rules would have ended the game with the position's turn.
    fn is_won(&self) -> bool {
        let board = self.board;
        let open = &self.position.state.open;
        let lost = |side: Side| {
            board.roster.units(side).map(|id| u32::from(self.position.pasts[id.index()].lost)).sum()
        };
        **self.turn > 0 && open.is_won_before(board, **self.turn + 1, Side::BOTH.map(lost))
    }
}
