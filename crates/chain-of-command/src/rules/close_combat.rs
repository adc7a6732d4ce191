//! Close combat, which starts when men come near the enemy's.

use super::{Handful, Referee};
use crate::board::{ATTACKER, DEFENDER, Teams};
use crate::event::{Cause, Event, Rule};
use crate::spec::Defeat;
use crate::view::Onset;
use sandtable_core::Side;
use sandtable_geometry::plane::Point;

impl Referee<'_, '_> {
    /// `attackers` have come `from` a point with so many dice.
    pub(super) fn close_combat(&mut self, side: Side, attackers: Teams, from: Point, move_dice: u8) {
        let defenders = self.view(side).at_grips(self.state.sides[side].at(attackers.lead()));
        self.engage(side, attackers);
        self.engage(side.enemy(), defenders);
        self.fight_rounds(side, [attackers, defenders], from, move_dice);
        self.disengage(side);
        self.disengage(side.enemy());
    }

    /// In each pair here the attackers are first.
    fn fight_rounds(&mut self, side: Side, involved: [Teams; 2], from: Point, move_dice: u8) {
        let sides = [side, side.enemy()];
        let chart = &self.board.close_combat;
        let mut teams = involved;
        self.count(Rule::CloseCombat, true);
        for round in 0..chart.rounds.0 {
            let onset = if round == 0 {
                self.view(sides[1]).onset(teams[1], from, move_dice)
            } else {
                Onset::default()
            };
            let dice = [
                self.view(sides[0]).melee_dice(teams[0], Onset::default()),
                self.view(sides[1]).melee_dice(teams[1], onset),
            ];
            // Men who are taken by surprise have no time to run.
            let is_hopeless = |own: usize| {
                i32::from(dice[1 - own]) >= chart.flees_at.0 * i32::from(dice[own])
                    && !self.state.sleeps(sides[own])
            };
            if let Some(own) = [1, 0].into_iter().find(|&own| is_hopeless(own)) {
                self.count(Rule::Flight, true);
                self.tell(side, Event::Melee { teams, round, dice, kills: [0; 2], flees: Some(own) });
                return self.fall_back(sides[own], teams[own], *chart.defeat.at(i32::MAX));
            }
            let thrown =
                [0, 1].map(|own| Handful::roll_by_nines(&mut self.cx.dice.fire[sides[own]], dice[own]));
            let kills = thrown.map(|dice| dice.successes(chart.kills_on.0));
            let shock = thrown.map(|dice| dice.successes(chart.shocks_on.0));
            self.tell(side, Event::Melee { teams, round, dice, kills, flees: None });
            let sleepers = usize::from(side == ATTACKER);
            let dead = self.state.sides[DEFENDER].figures(teams[sleepers]).min(kills[1 - sleepers].into());
            for own in [1, 0] {
                self.suffer(sides[own], teams[own], kills[1 - own], shock[1 - own]);
                teams[own] = teams[own] & self.state.sides[sides[own]].on_table();
            }
            self.listen_to_assault(involved[1 - sleepers].lead(), dead as u8, teams[sleepers].any());
            if teams.iter().any(|teams| teams.is_empty()) || self.is_over() {
                break;
            } else if kills[0] != kills[1] || round + 1 == chart.rounds.0 {
                let loser = usize::from(kills[0] > kills[1]);
                let margin = kills[0].abs_diff(kills[1]);
                self.fall_back(sides[loser], teams[loser], *chart.defeat.at(margin.into()));
                break;
            }
        }
        for (side, teams) in sides.into_iter().zip(involved) {
            self.test_nerve(side, self.board.armies[side].sections_of(teams));
        }
    }

    /// Kills and shock are shared evenly, and kills that a team has no men for pass to the next.
    fn suffer(&mut self, side: Side, teams: Teams, mut kills: u8, mut shock: u8) {
        let mut left = teams;
        while let Some((team, _)) = left.best(|team| -i32::from(self.state.sides[side].teams[team].men)) {
            let sharers = left.len() as u8;
            let men = self.state.sides[side].teams[team].men;
            let own_kills = kills.div_ceil(sharers).min(if sharers > 1 { men } else { u8::MAX });
            let own_shock = shock.div_ceil(sharers);
            kills -= own_kills;
            shock -= own_shock;
            left.remove(team);
            self.add_shock(side, Teams::only(team), own_shock);
            if own_kills > 0 {
                self.kill(side, team, own_kills, Cause::CloseCombat);
            }
        }
    }

    /// Men who were broken already give themselves up.
    fn fall_back(&mut self, side: Side, mut teams: Teams, defeat: Defeat) {
        while let Some(team) = (teams & self.state.sides[side].on_table()).first() {
            let troops = &self.state.sides[side];
            let group = troops.teams[team].group;
            teams -= group;
            if group.is_within(troops.broken) {
                self.rout(side, group);
            } else if defeat.broken {
                let short = (2 * troops.figures(group) - troops.shock(group)).max(0) as u32;
                self.add_shock(side, group, short.div_ceil(group.len()) as u8);
                self.break_up(side, group, [0; 3], defeat.back.0);
            } else {
                self.add_shock(side, group, defeat.shock.0);
                self.retreat(side, group, [0; 3], defeat.back.0);
            }
        }
    }
}
