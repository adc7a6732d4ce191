//! The objectives, the score and the end of the game.

use super::{Auditor, Counter, Officer, Whereabouts};
use crate::board::{ATTACKER, Aim, DEFENDER, Team, Teams};
use crate::event::{Event, Nerve};
use sandtable_core::{Check, Outcome, Side, ensure};

impl Auditor<'_> {
    /// Pays for a turn that has ended, and says whether that decides the game.
    fn pay(&mut self) -> bool {
        let scoring = &self.board.stakes.scoring;
        let is_due = std::mem::take(&mut self.is_pay_due);
        if is_due {
            scoring.end_turn(&mut self.score);
        }
        is_due && scoring.is_decided(&self.score)
    }

    fn leave(&mut self, side: Side, teams: Teams, exit: usize) -> Check {
        let stakes = &self.board.stakes;
        let section = self.board.armies[side].teams[teams.lead()].mates;
        let is_whole = teams == section.filter(|team| self.at(side, team).is_ok());
        let is_ready = |team: Team| {
            self.at(side, team).is_ok_and(|at| stakes.exits[exit].holds(at))
                && self.forces[side].teams[team].nerve.is_none()
        };
        let may_leave = stakes.scoring.exits[exit].side == side && is_whole && teams.iter().all(is_ready);
        ensure(may_leave, "a unit leaves the table that may not")?;
        let force = &mut self.forces[side];
        for team in teams {
            force.teams[team] = Counter { whereabouts: Whereabouts::Exited, ..Counter::default() };
        }
        for leader in
            force.leaders.iter_mut().filter(|leader| leader.with.is_some_and(|with| teams.has(with)))
        {
            *leader = Officer::default();
        }
        self.score.leave_by(exit);
        Ok(())
    }

    fn is_gone(&self, side: Side) -> bool {
        let is_out = |team: Team| {
            matches!(self.forces[side].teams[team].whereabouts, Whereabouts::Lost | Whereabouts::Exited)
        };
        self.board.armies[side].all.iter().all(is_out)
    }

    pub(super) fn check_score(&mut self, side: Side, event: Event) -> Check {
        let board = self.board;
        let army = &board.armies[side];
        let scoring = &board.stakes.scoring;
        match event {
            Event::Killed { team, men, .. } => {
                scoring.lose(&mut self.score, side, army.teams[team].force, men.into())
            }
            Event::LeaderGone { leader, .. } if (army.leaders[leader].section & army.vehicles).is_empty() => {
                scoring.lose(&mut self.score, side, army.leaders[leader].force, 1);
            }
            Event::Objective(objective) => {
                if let Aim::Point(at) = board.objectives[objective].aim {
                    let men = self.near(side, at, board.command.objective_within.0) - army.vehicles;
                    let is_unbroken = |team: Team| self.forces[side].teams[team].nerve != Some(Nerve::Broken);
                    ensure(men.iter().any(is_unbroken), "an objective is won with nobody there")?;
                }
                self.score.hand_over(objective, Some(side));
            }
            Event::Left { teams, exit } => self.leave(side, teams, exit)?,
            Event::TurnEnds { .. } => self.is_pay_due = true,
            Event::Turn(_) => ensure(!self.pay(), "the game goes on after it is decided")?,
            Event::Ended { beaten } => {
                let is_decided = self.pay();
                let is_capped =
                    self.clock.phase == board.limits.phases.0 || self.clock.turn == board.limits.turns.0;
                let has_left = Side::BOTH.into_iter().any(|side| self.is_gone(side));
                let has_cause = beaten.is_some() || is_capped || is_decided || has_left;
                ensure(beaten == self.beaten && has_cause, "the game ends with no cause")?;
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn check_outcome(&self, Outcome { row, .. }: &Outcome) -> Check {
        let stakes = &self.board.stakes;
        let [attacker, defender] = &self.forces;
        ensure(
            row.steps_lost == [attacker.lost, defender.lost],
            "the steps lost are not those of the events",
        )?;
        ensure(row.objectives == self.score.held[ATTACKER], "an objective has the wrong holder")?;
        let level = if stakes.counts_vp {
            ensure(row.vp == stakes.scoring.total(&self.score), "the VP are not those of the events")?;
            Some(stakes.level(self.beaten, &self.score))
        } else {
            ensure(row.vp == attacker.morale - defender.morale, "the VP are not the margin in Force Morale")?;
            [Some(ATTACKER), None, Some(DEFENDER)].iter().position(|&beaten| beaten == self.beaten)
        };
        ensure(level == Some(row.level.into()), "the result is not the one that Force Morale and the VP give")
    }
}
