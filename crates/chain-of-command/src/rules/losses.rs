//! Kills, leaders who are hit, teams that are wiped out or rout, and squads that come back.

use super::Referee;
use crate::board::{Leader, Team, Teams};
use crate::event::{Cause, Event, Rule, Setback, Wound};
use crate::spec::Role;
use sandtable_core::Side;
use sandtable_geometry::plane::Point;

impl Referee<'_, '_> {
    /// On a die of no more than the kills, a leader who is with the team takes one of them.
    pub(super) fn kill(&mut self, side: Side, team: Team, mut kills: u8, cause: Cause) {
        let leaders = self.state.sides[side].teams[team].leaders;
        let dice = &mut self.cx.dice.fire[side.enemy()];
        if leaders.any() && dice.die() <= kills {
            let leader = if leaders.has_several() { leaders.pick(dice) } else { leaders.first() };
            let roll = dice.die();
            let command = &self.board.command;
            let wound = if roll <= command.leader_dies_on.0 {
                Wound::Dead
            } else if roll <= command.leader_stunned_on.0 {
                Wound::Stunned
            } else {
                Wound::Light
            };
            if let Some(leader) = leader {
                self.wound(side, leader, roll, wound, cause);
            }
            kills -= 1;
        }
        self.lose_men(side, team, kills.min(self.state.sides[side].teams[team].men), cause);
    }

    pub(super) fn wound(&mut self, side: Side, leader: Leader, roll: u8, wound: Wound, cause: Cause) {
        let troops = &mut self.state.sides[side];
        let is_senior = self.board.armies[side].seniors.has(leader);
        match wound {
            Wound::Stunned => troops.stunned.add(leader),
            Wound::Light => troops.leaders[leader].orders = (troops.leaders[leader].orders - 1).max(1),
            Wound::Dead => {}
        }
        self.count(Rule::LeaderHit, true);
        self.tell(side, Event::LeaderHit { leader, roll, wound });
        if wound == Wound::Dead {
            self.lose_leader(side, leader, cause);
        }
        let setback = match wound {
            Wound::Dead if is_senior => Setback::SeniorKilled,
            Wound::Dead => Setback::JuniorKilled,
            _ if is_senior => Setback::SeniorWounded,
            _ => Setback::JuniorWounded,
        };
        self.setback(side, setback);
    }

    #[inline(always)]
    fn tally(&mut self, side: Side, force: usize, at: Point, steps: u8, cause: Cause) {
        self.cx.outcome.lose(side, force, cause as usize, self.board.ground.table.site(at), steps.into());
        self.board.stakes.scoring.lose(&mut self.state.score, side, force, steps.into());
    }

    fn lose_leader(&mut self, side: Side, leader: Leader, cause: Cause) {
        let army = &self.board.armies[side];
        let at = self.state.sides[side].leader_at(leader);
        if let Some(unit) = army.leaders[leader].unit {
            self.tally(side, army.leaders[leader].force, at, 1, cause);
            self.note_loss(side, unit, 1);
            self.cx.outcome.destroy(unit);
        }
        self.detach(side, leader);
        self.state.sides[side].leaders_on.remove(leader);
        self.state.sides[side].stunned.remove(leader);
        self.tell(side, Event::LeaderGone { leader, cause });
    }

    #[inline(always)]
    fn take_men(&mut self, side: Side, team: Team, men: u8, cause: Cause) {
        self.state.sides[side].alter(team, |state| {
            state.men -= men;
            state.figures -= men;
        });
        let force = self.board.armies[side].teams[team].force;
        self.tally(side, force, self.state.sides[side].at(team), men, cause);
        self.note_loss(side, self.board.armies[side].unit(team), men);
        self.tell(side, Event::Killed { team, men, cause });
    }

    /// A team with none left is wiped out.
    pub(super) fn lose_men(&mut self, side: Side, team: Team, men: u8, cause: Cause) {
        if men == 0 {
            return;
        }
        self.take_men(side, team, men, cause);
        if self.state.sides[side].teams[team].men == 0 {
            let was_last = self.disband(side, team, cause);
            match self.board.armies[side].teams[team].role {
                Role::Sentry if !self.board.rulings.sentries_cost_morale => {}
                Role::Support => self.setback(side, Setback::SupportKilled),
                Role::Squad if was_last => self.setback(side, Setback::SectionWipedOut),
                _ => self.setback(side, Setback::TeamWipedOut),
            }
            self.recycle(side, team, false);
        }
    }

    /// Takes off a team that has no men. Says whether it was its section's last.
    ///
    /// Its junior leader joins another of his teams, or is lost with it. A senior leader stays, unless he is in the water.
    fn disband(&mut self, side: Side, team: Team, cause: Cause) -> bool {
        let troops = &self.state.sides[side];
        let army = &self.board.armies[side];
        let at = troops.at(team);
        let mates = (army.sections[team] & troops.on_table()) - Teams::only(team);
        let is_afloat = troops.afloat.has(team);
        let heir = troops.places.nearest(at, mates);
        for leader in troops.teams[team].leaders {
            match (army.seniors.has(leader), heir) {
                (false, None) => self.lose_leader(side, leader, cause),
                (true, None) if is_afloat || cause == Cause::Drowned => {
                    self.wound(side, leader, 0, Wound::Dead, Cause::Drowned)
                }
                (true, _) if !is_afloat && cause != Cause::Drowned => self.attach(side, leader, None, at),
                _ => self.attach(side, leader, heir, at),
            }
        }
        if mates.is_empty() {
            self.put_down_boat(side, team);
            if is_afloat {
                self.lose_boat(Teams::only(team));
            }
        }
        self.lift(side, team);
        self.cx.outcome.destroy(army.unit(team));
        self.tell(side, Event::Gone(team));
        mates.is_empty()
    }

    /// Broken teams leave, with the leaders who are with them.
    pub(super) fn rout(&mut self, side: Side, teams: Teams) {
        self.count(Rule::Rout, true);
        for team in teams {
            for leader in self.state.sides[side].teams[team].leaders {
                let is_senior = self.board.armies[side].seniors.has(leader);
                self.lose_leader(side, leader, Cause::Rout);
                self.setback(side, if is_senior { Setback::SeniorRouts } else { Setback::JuniorRouts });
            }
            self.remove(side, team, Cause::Rout);
        }
        self.recycle(side, teams.lead(), false);
    }

    pub(super) fn remove(&mut self, side: Side, team: Team, cause: Cause) {
        self.take_men(side, team, self.state.sides[side].teams[team].men, cause);
        self.disband(side, team, cause);
    }

    /// Its player takes a squad off, and rolls as if it were wiped out.
    pub(super) fn withdraw(&mut self, side: Side, team: Team) {
        for mate in self.board.armies[side].sections[team] & self.state.sides[side].on_table() {
            self.remove(side, mate, Cause::Withdrawn);
        }
        self.count(Rule::ChosenRecycling, true);
        self.recycle(side, team, true);
        self.setback(side, Setback::SectionWipedOut);
    }

    /// If a team's squad is all gone, and is one that comes back.
    fn recycle(&mut self, side: Side, team: Team, by_choice: bool) {
        let army = &self.board.armies[side];
        let troops = &mut self.state.sides[side];
        let section = army.sections[team];
        if army.recycled.has(team) && (section & troops.on_table()).is_empty() {
            troops.returning |= section;
            self.state.counts.recycled += 1;
            self.count(Rule::Recycling, true);
            self.tell(side, Event::Recycled { section, by_choice });
        }
    }
}
