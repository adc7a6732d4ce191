//! Shock, pinning, breaking and rallying, and Force Morale.

use super::Referee;
use crate::board::{Team, Teams};
use crate::event::{Event, Nerve, Purchase, Rule, Setback};
use crate::spec::{INCH, Role};
use crate::state::MaybeTeam;
use sandtable_core::Side;

impl Referee<'_, '_> {
    /// So much for each team.
    pub(super) fn add_shock(&mut self, side: Side, teams: Teams, shock: u8) {
        for team in teams {
            self.state.sides[side].add_shock(team, shock);
        }
        if shock > 0 {
            self.tell(side, Event::Shocked { teams, shock });
        }
    }

    pub(super) fn shock(&mut self, side: Side, teams: Teams, shock: u8) {
        self.add_shock(side, teams, shock);
        self.test_nerve(side, teams);
    }

    /// Teams that are together pool their shock. More than their figures pins them, and twice as much breaks them.
    #[inline(always)]
    pub(super) fn test_nerve(&mut self, side: Side, teams: Teams) {
        // A group has no more shock than figures unless one of its teams is shaky.
        let shaky = self.state.sides[side].digest.shaky;
        if teams.iter().any(|team| self.board.armies[side].sections[team].meets(shaky)) {
            self.test_groups(side, teams);
        }
    }

    fn test_groups(&mut self, side: Side, mut teams: Teams) {
        while let Some(team) = (teams & self.state.sides[side].on_table()).first() {
            let troops = &self.state.sides[side];
            let group = troops.teams[team].group;
            teams -= group;
            let shock = troops.shock(group);
            let figures = troops.figures(group);
            if shock >= 2 * figures && !group.is_within(troops.broken) {
                let dice = if troops.afloat.has(team) { 0 } else { 2 };
                let roll = self.roll_to_move(side, dice);
                let run = i32::from(roll[0] + roll[1]) * INCH + self.board.movement.broken_run.0;
                self.break_up(side, group, roll, run);
            } else if shock > figures && !group.is_within(troops.pinned) {
                self.pin(side, group - troops.pinned);
            }
        }
    }

    pub(super) fn pin(&mut self, side: Side, teams: Teams) {
        self.state.sides[side].pinned |= teams;
        self.state.sides[side].overwatch -= teams;
        self.count(Rule::Pinned, true);
        self.tell(side, Event::Nerve { teams, nerve: Nerve::Pinned });
    }

    /// They run, unless they are in a boat.
    pub(super) fn break_up(&mut self, side: Side, teams: Teams, roll: [u8; 3], run: i32) {
        let is_whole = self.view(side).is_whole(teams);
        let troops = &mut self.state.sides[side];
        troops.pinned |= teams;
        troops.broken |= teams;
        let breaker = MaybeTeam::new(self.assailants[side].first());
        teams.iter().for_each(|team| troops.broken_by[team] = breaker);
        troops.overwatch -= teams;
        self.count(Rule::Broken, true);
        self.tell(side, Event::Nerve { teams, nerve: Nerve::Broken });
        match self.board.armies[side].teams[teams.lead()].role {
            Role::Sentry if !self.board.rulings.sentries_cost_morale => {}
            Role::Support => self.setback(side, Setback::SupportRouts),
            Role::Squad if is_whole => self.setback(side, Setback::SectionBreaks),
            _ => self.setback(side, Setback::TeamBreaks),
        }
        if (teams & self.state.sides[side].afloat).is_empty() {
            self.retreat(side, teams, roll, run);
        }
    }

    /// Men who are no longer broken stay pinned until the turn ends.
    pub(super) fn rally(&mut self, side: Side, team: Team) {
        self.state.sides[side].alter(team, |state| state.shock -= 1);
        self.count(Rule::Rally, true);
        self.tell(side, Event::Rallied(team));
        let troops = &mut self.state.sides[side];
        let group = troops.teams[team].group;
        let teams = group & troops.broken;
        if teams.any() && troops.shock(group) < 2 * troops.figures(group) {
            troops.broken -= teams;
            self.tell(side, Event::Nerve { teams, nerve: Nerve::Pinned });
        }
    }

    /// The first side to reach 0 is beaten, and nothing is rolled after that.
    pub(super) fn setback(&mut self, side: Side, setback: Setback) {
        if self.is_over() {
            return;
        }
        if self.view(side).has_dice(1)
            && self.ask(side, |policy, view, dice| policy.skips_roll(view, setback, dice))
        {
            return self.buy(side, Purchase::SkipRoll);
        }
        let roll = self.cx.dice.morale.die();
        let chart = &self.board.morale;
        let before = self.state.sides[side].morale;
        let morale = (before - setback.losses(&chart.setbacks)[roll].0).max(0);
        self.state.sides[side].morale = morale;
        self.state.beaten = (morale == 0).then_some(side);
        self.tell(side, Event::Setback { setback, roll, morale });
        if (morale..before).contains(&chart.point_lost_at.0) {
            self.give_up_point(side);
        }
    }

    /// The enemy's choice is taken to be the one that is nearest to his men.
    fn give_up_point(&mut self, side: Side) {
        let ours = &self.state.sides[side];
        let theirs = &self.state.sides[side.enemy()];
        let nearness = |point: usize| {
            let enemy = theirs.places.nearest(ours.points[point], theirs.on_table());
            enemy.map_or(0, |enemy| -theirs.at(enemy).squared(ours.points[point]))
        };
        if let Some((point, _)) = ours.kept.best(nearness) {
            self.state.sides[side].kept.remove(point);
            self.tell(side, Event::PointLost { point, captured: false });
        }
    }
}
