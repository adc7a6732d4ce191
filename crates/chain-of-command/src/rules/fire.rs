//! Fire at men: volleys, covering fire, grenades, and what hits do.

use super::{Handful, Referee, successes};
use crate::board::{Team, Teams};
use crate::event::{Cause, Event, Manner, Rule, Volley};
use crate::spec::{Cover, INCH};
use sandtable_core::Side;
use sandtable_geometry::plane::{PackedPoint, Point};

impl Referee<'_, '_> {
    /// `teams` have some dice to throw at the target.
    pub(super) fn fire(&mut self, side: Side, teams: Teams, target: Team, manner: Manner) {
        let view = self.view(side);
        let chart = &self.board.fire;
        let teams = view.bearing(teams, target);
        let team = teams.lead();
        let is_hampered = view.is_under_covering_fire(team);
        if view.flipped().is_vehicle(target) {
            self.fire_at_vehicle(side, teams, target, manner);
        } else {
            let volley = view.volley(teams, target, manner);
            let quality = self.board.armies[side.enemy()].quality;
            let needs = [chart.close, chart.effective].map(|band| band.of(quality).0 + u8::from(is_hampered));
            self.engage(side, teams);
            let dice = &mut self.cx.dice.fire[side];
            let hits = successes(dice, volley.dice[0], needs[0]) + successes(dice, volley.dice[1], needs[1]);
            self.count(Rule::Mortar, !self.state.sides[side].teams[team].sees.has(target));
            self.tell(side, Event::Fired { teams, target, manner, volley, needs, hits });
            self.share_hits(side.enemy(), target, hits, Some(volley));
        }
        self.disengage(side);
        // A team on overwatch keeps to its arc.
        let mark = self.state.sides[side.enemy()].at(target);
        for team in teams.when(manner != Manner::Overwatch) - self.board.armies[side].vehicles {
            self.state.sides[side].bearings[team].facing =
                PackedPoint::from(mark - self.state.sides[side].at(team));
        }
        self.count(Rule::CoveringFire, is_hampered);
        self.listen_to_shot(side, team);
    }

    pub(super) fn give_covering_fire(&mut self, side: Side, team: Team, aim: Point) {
        let troops = &mut self.state.sides[side];
        troops.covering.add(team);
        troops.bearings[team].aim = PackedPoint::from(aim);
        self.cx.outcome.fire(self.board.armies[side].unit(team));
        self.tell(side, Event::Covering { teams: Teams::only(team), aim });
        self.listen_to_shot(side, team);
    }

    /// It lands if two dice, less a penalty for cover, beat the distance.
    pub(super) fn throw(&mut self, side: Side, team: Team, target: Team) {
        let chart = &self.board.fire;
        let enemy = side.enemy();
        let is_charge = self.view(side.enemy()).is_vehicle(target);
        let roll = self.cx.dice.fire[side].two_dice();
        let theirs = &self.state.sides[enemy];
        let distance = self.state.sides[side].at(team).distance(theirs.at(target));
        let mark = theirs.teams[target];
        let lands = (i32::from(roll) - chart.grenade_penalty.of(mark.cover).0) * INCH > distance;
        let info = &self.board.armies[side].teams[team];
        let store = &mut self.state.sides[side].teams[info.mates.lead()];
        if is_charge {
            store.has_charge = false;
        } else {
            store.grenades -= 1;
        }
        self.count(if is_charge { Rule::Charge } else { Rule::Grenade }, true);
        self.tell(side, Event::Threw { team, target, roll, lands });
        self.engage(side, Teams::only(team));
        if lands && is_charge {
            self.pierce(enemy, target, info.charge, self.board.armour.side.0);
        } else if lands {
            let hits = if mark.is_indoors { chart.grenade_dice_indoors } else { chart.grenade_dice };
            self.blast(enemy, target, hits.0);
        }
        self.disengage(side);
        self.listen_to_shot(side, team);
    }

    /// Hits against which there is no cover.
    pub(super) fn blast(&mut self, side: Side, team: Team, hits: u8) {
        self.tell(side, Event::Blast { team, hits, is_shelling: false });
        self.share_hits(side, team, hits, None);
    }

    /// Teams that are together and in the same cover share the hits evenly, from the target on. A boat has its own.
    #[inline]
    pub(super) fn share_hits(&mut self, side: Side, target: Team, hits: u8, volley: Option<Volley>) {
        if hits == 0 {
            return;
        }
        let troops = &self.state.sides[side];
        let army = &self.board.armies[side];
        let is_afloat = troops.afloat.has(target);
        let men = if is_afloat {
            army.sections[target]
        } else {
            Teams::ALL - army.vehicles - troops.afloat - troops.reserve
        };
        let near =
            troops.places.within(self.board.command.together.0, troops.at(target), men.without(target));
        let others = near.filter(|team| troops.teams[team].cover == troops.teams[target].cover);
        let shaken = army.sections_of(others.with(target));
        let kills = if others.is_empty() {
            self.strike(side, target, hits, volley)
        } else {
            self.count(Rule::SharedHits, hits > 1);
            let mut sharers = others.sum(|_| 1) as u8 + 1;
            let mut left = hits;
            let mut kills = 0;
            for team in std::iter::once(target).chain(others) {
                let share = left.div_ceil(sharers);
                sharers -= 1;
                left -= share;
                kills += self.strike(side, team, share, volley);
                if left == 0 {
                    break;
                }
            }
            kills
        };
        let boats = &self.board.boats;
        if is_afloat
            && (kills >= boats.sunk_by_kills.0
                || boats.sunk_by_explosive && volley.is_none_or(|volley| volley.explosive))
        {
            let aboard = men & self.state.sides[side].afloat;
            if aboard.any() {
                self.sink(aboard);
            }
        }
        self.test_nerve(side, shaken);
    }

    /// Gives the kills.
    #[inline(always)]
    fn strike(&mut self, side: Side, team: Team, hits: u8, volley: Option<Volley>) -> u8 {
        let cover = volley.map_or(Cover::Open, |volley| self.view(side).cover(team, volley));
        let chart = &self.board.fire;
        let kills_on = chart.kills_on.of(cover).0;
        let shocks_on = chart.shocks_on.of(cover).0;
        let dice = Handful::roll_by_nines(&mut self.cx.dice.fire[side.enemy()], hits);
        let kills = dice.successes(kills_on);
        let harms = dice.successes(shocks_on.min(kills_on));
        if harms > kills {
            self.state.sides[side].add_shock(team, harms - kills);
        }
        self.count(Rule::Cover, cover != Cover::Open);
        self.tell(side, Event::Struck { team, cover, hits, kills, shock: harms - kills });
        if kills > 0 {
            let is_explosive = volley.is_none_or(|volley| volley.explosive);
            self.kill(side, team, kills, if is_explosive { Cause::Explosive } else { Cause::Fire });
        }
        kills
    }
}
