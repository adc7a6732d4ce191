//! How far the battle has come, which decides where every unit is wanted.

use super::commander::Commander;
use super::march::BOUND;
use crate::board::{ATTACKER, Teams};
use crate::view::View;

/// The phases, of both sides, in the period by which halts are timed.
const PERIOD: u16 = 6;
/// The phases, beyond his patience, for which an attacker keeps up a firefight that costs the enemy no Force Morale.
const STALEMATE: i32 = 18;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Stage {
    /// The alarm has sounded, or there was never need of one.
    is_alert: bool,
    /// Nothing has happened for so long that everyone goes forward.
    pub is_impatient: bool,
    /// The attack has left its start line.
    pub is_launched: bool,
    /// Enough squads are by the river, or over it, for more to cross.
    pub wave_goes: bool,
}

/// How long nothing has happened. Time before the alarm does not count.
#[derive(Clone, Copy, Default)]
pub(super) struct Lull {
    /// The last phase in which his men and the enemy's saw each other.
    last_contact: u16,
    /// The enemy's Force Morale, and the last phase in which it changed.
    their_morale: i32,
    last_change: u16,
}

impl Lull {
    /// For a game that he has just taken up. What the table does not date is taken to have just happened.
    pub fn recalled(view: View) -> Lull {
        let their_morale = view.theirs().morale;
        let is_unshaken = their_morale == view.flipped().army().morale;
        let alarm = view.now.counts.alarm_phase.unwrap_or(0);
        let last_change = if is_unshaken { alarm } else { view.now.phase };
        Lull { last_contact: view.now.phase, their_morale, last_change }
    }

    #[inline]
    fn take_note(&mut self, view: View) {
        let theirs = view.theirs();
        let enemy = view.flipped().army();
        // Sentries who have fallen back are not worth waiting for.
        let seen = theirs.digest.in_sight - enemy.sentries - enemy.vehicles;
        if view.now.is_asleep
            || seen.iter().any(|team| (theirs.teams[team].sees - view.army().vehicles).any())
        {
            self.last_contact = view.now.phase;
        }
        if view.now.is_asleep || theirs.morale != self.their_morale {
            self.their_morale = theirs.morale;
            self.last_change = view.now.phase;
        }
    }
}

/// Whether so many of some teams are at or beyond a line.
#[inline]
fn are_north_of(view: View, line: i32, teams: Teams, count: i32) -> bool {
    let mut north = teams.iter().filter(|&team| view.ours().at(team).y >= line);
    count == 0 || north.nth(count as usize - 1).is_some()
}

impl Commander<'_> {
    /// Notes any contact, and the stage. A new stage ends every halt.
    #[inline]
    pub(super) fn review(&mut self, view: View) {
        self.lull.take_note(view);
        self.halts.keep_time(view.now.phase / PERIOD);
        let stage = self.stage_now(view);
        if stage != self.stage {
            self.stage = stage;
            self.halts.end(Teams::ALL);
        }
    }

    #[inline]
    fn stage_now(&self, view: View) -> Stage {
        let doctrine = self.doctrine();
        let patience =
            if self.heuristic.attacks { doctrine.crossing.patience } else { doctrine.defence.patience };
        let is_alert = !view.now.is_asleep;
        let since = |phase: u16| i32::from(view.now.phase - phase);
        let is_stalemate = self.heuristic.attacks && since(self.lull.last_change) > patience.0 + STALEMATE;
        let is_impatient = is_stalemate || since(self.lull.last_contact) > patience.0;
        let stage = Stage { is_alert, is_impatient, ..self.stage };
        if view.side != ATTACKER {
            return stage;
        }
        let ours = view.ours();
        let squads = view.army().squads & view.army().firsts;
        let has_all = !squads.meets(ours.reserve) || is_impatient;
        let present = squads & ours.on_table();
        let start_line = self.survey.unseen_line.saturating_sub(BOUND);
        let is_mustered = || are_north_of(view, start_line, present, doctrine.night.muster.0);
        let bank = view.board.ground.river.as_ref().map_or(0, |river| river.banks[ATTACKER]);
        let wave = present - ours.pinned - self.supporting;
        Stage {
            is_launched: stage.is_launched || has_all || is_alert || !view.now.is_dark || is_mustered(),
            wave_goes: !is_alert
                || has_all
                || are_north_of(view, bank - 2 * BOUND, wave, doctrine.crossing.wave.0),
            ..stage
        }
    }
}
