//! Banners, goals, and what a playout reports.

use super::{Played, Referee};
use crate::board::{BOTTOM, Goal, TOP};
use crate::describe::level_of;
use crate::event::{Happening, Rule};
use crate::hex::{Hex, Hexes};
use crate::orders::Piece;
use crate::spec::{GoalKind, Moment};
use crate::state::{Ending, Source};
use crate::view::View;
use sandtable_core::Side;

impl View<'_> {
    /// A bit for each goal that goes the top side's way: its own that count, and the enemy's that do not.
    pub(crate) fn objectives(self) -> u64 {
        let goals = self.board.goals.iter().zip(self.state.scored).rev();
        goals.fold(0, |bits, (goal, times)| 2 * bits + u64::from((times > 0) == (goal.side == TOP)))
    }

    /// The top side's banners less the bottom side's.
    pub(crate) fn margin(self) -> i32 {
        i32::from(self.banners(TOP)) - i32::from(self.banners(BOTTOM))
    }

    /// Whether a goal that can be lost again is met, if the unit on some hexes is not counted.
    pub(crate) fn is_met(self, goal: &Goal, but: Hexes) -> bool {
        let [own, enemy] =
            [goal.side, goal.side.enemy()].map(|side| (goal.hexes & self.state.units[side]) - but);
        if goal.kind == GoalKind::Majority { own.count() > enemy.count() } else { own.any() }
    }
}

impl Referee<'_, '_> {
    /// Eliminates a unit or kills a leader.
    pub(super) fn fall(&mut self, piece: Piece) -> Played {
        let profile = self.profile(piece);
        self.state.put(self.board, piece, Hex::OFF);
        self.cx.outcome.destroy(piece.0.into());
        self.count(Rule::LeaderKilled, profile.is_leader());
        let source = if profile.is_leader() { Source::Leaders } else { Source::Units };
        self.state.banners[profile.side.enemy()][source as usize] += 1;
        self.tell(Happening::Fell(piece));
        self.count_holds()
    }

    pub(super) fn check_victory(&self) -> Played {
        let side = self.state.turn.side;
        let has_won = |&side: &Side| !self.is_simultaneous && self.view().banners_needed(side) == 0;
        [side, side.enemy()].into_iter().find(has_won).map_or(Ok(()), |side| Err(Ending::Won(side)))
    }

    fn score(&mut self, at: usize, times: u8) {
        let goal = &self.board.goals[at];
        let before = std::mem::replace(&mut self.state.scored[at], times);
        if before != times {
            let banners = &mut self.state.banners[goal.side][Source::Goals as usize];
            *banners = *banners + u16::from(goal.banners) * u16::from(times)
                - u16::from(goal.banners) * u16::from(before);
            self.state.clear(goal.hexes.when(goal.clears));
            self.count([Rule::Capture, Rule::Exit, Rule::Hold, Rule::Majority][goal.kind as usize], true);
            self.tell(Happening::Scored { goal: at, times });
        }
    }

    pub(super) fn score_once_more(&mut self, goal: usize) -> Played {
        self.score(goal, self.state.scored[goal] + 1);
        self.check_victory()
    }

    fn recount(&mut self, kind: GoalKind) {
        let passing = self.passing.map_or(Hexes::NONE, |unit| self.state.at[unit].only());
        for (at, goal) in self.board.goals.iter().enumerate().filter(|(_, goal)| goal.kind == kind) {
            self.score(at, self.view().is_met(goal, passing).into());
        }
    }

    pub(super) fn count_holds(&mut self) -> Played {
        self.recount(GoalKind::Hold);
        self.check_victory()
    }

    pub(super) fn count_majorities(&mut self) -> Played {
        self.recount(GoalKind::Majority);
        self.check_victory()
    }

    /// Tells of the goals that have scored before play starts, and counts those that are held.
    pub(super) fn open_score(&mut self) -> Played {
        for at in 0..self.board.goals.len() {
            let times = std::mem::take(&mut self.state.scored[at]);
            self.score(at, times);
        }
        if self.state.number > 0 {
            self.recount(GoalKind::Majority);
        }
        self.count_holds()
    }

    fn capture(&mut self, when: Moment, hexes: Hexes) -> Played {
        for (at, goal) in self.board.goals.iter().enumerate() {
            let is_due =
                goal.side == self.state.turn.side && goal.when == Some(when) && self.state.scored[at] == 0;
            if is_due && goal.hexes.meets(hexes) {
                self.score_once_more(at)?;
            }
        }
        Ok(())
    }

    pub(super) fn score_captures(&mut self) -> Played {
        self.capture(Moment::Start, self.state.units[self.state.turn.side])
    }

    /// If a unit is still on the hex to which it moved or advanced.
    pub(super) fn capture_by_stopping(&mut self, piece: Piece, hex: Hex) -> Played {
        self.capture(Moment::Stop, hex.only().when(self.state.unit_at[hex] == Some(piece)))
    }

    pub(super) fn fill_in_row(&mut self, ending: Ending) {
        let view = View { board: self.board, state: self.state, side: TOP };
        let [top, bottom] = self.state.banners.map(|banners| banners.map(i32::from));
        let totals = Side::BOTH.map(|side| view.banners(side).into());
        let outcome = &mut self.cx.outcome;
        outcome.row.level = level_of(ending);
        outcome.row.vp = view.margin();
        outcome.row.objectives = view.objectives();
        let margins = (0..3).map(|source| top[source] - bottom[source]);
        outcome.row.metrics =
            totals.into_iter().chain(margins).take(self.board.layout.metrics.len()).collect();
    }
}
