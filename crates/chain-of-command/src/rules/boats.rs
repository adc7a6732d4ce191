//! The attacker's boats: carried, launched, rowed, sunk and used again.

use super::Referee;
use crate::board::{ATTACKER, DEFENDER, Team, Teams};
use crate::event::{BoatNews, Cause, Event, Motive, Rule};
use crate::orders::Pace;
use sandtable_core::Side;
use sandtable_geometry::plane::Point;

impl Referee<'_, '_> {
    fn bank(&self, side: Side) -> i32 {
        self.board.ground.river.as_ref().map_or(0, |river| river.banks[side])
    }

    fn report(&mut self, teams: Teams, news: BoatNews) {
        self.tell(ATTACKER, Event::Boat { teams, news });
    }

    pub(super) fn leave_boat(&mut self, at: Point) {
        self.state.boats_in_reserve -= 1;
        self.state.boats_lying.push(at);
        self.report(Teams::NONE, BoatNews::Left(at));
    }

    /// If the team's section has one.
    #[inline]
    pub(super) fn put_down_boat(&mut self, side: Side, team: Team) {
        let troops = &mut self.state.sides[side];
        let teams = troops.carrying & self.board.armies[side].sections[team];
        if teams.any() {
            troops.carrying -= teams;
            self.state.boats_lying.push(troops.at(team));
            self.report(teams, BoatNews::PutDown);
        }
    }

    /// After a move, a section keeps its boat or picks up one that it touches.
    #[inline]
    pub(super) fn carry_boat(&mut self, side: Side, teams: Teams) {
        let view = self.view(side);
        let at = self.state.sides[side].at(teams.lead());
        if (teams & view.ours().carrying).any() {
            return self.count(Rule::BoatCarried, true);
        }
        let lying =
            self.state.boats_lying.iter().position(|boat| boat.is_within(self.board.command.contact.0, at));
        if let Some(boat) = lying.filter(|_| view.takes_boat(teams) && view.is_whole(teams)) {
            self.state.boats_lying.swap_remove(boat);
            self.state.sides[side].carrying |= teams;
            self.count(Rule::BoatPickedUp, true);
            self.report(teams, BoatNews::PickedUp);
        }
    }

    pub(super) fn launch(&mut self, teams: Teams) {
        let troops = &mut self.state.sides[ATTACKER];
        troops.carrying -= teams;
        troops.afloat |= teams;
        let at = Point::new(troops.at(teams.lead()).x, self.bank(ATTACKER) + 1);
        self.put(ATTACKER, teams, at);
        self.state.suspicion.rowed |= teams;
        self.report(teams, BoatNews::Launched);
        self.provoke(ATTACKER, teams.lead());
    }

    pub(super) fn row(&mut self, teams: Teams, east: i32) {
        let roll = self.roll_to_move(ATTACKER, self.board.boats.rowing_dice.0);
        let from = self.state.sides[ATTACKER].at(teams.lead());
        let to = Point::new(east, self.bank(DEFENDER));
        let end = from.towards(to, self.reach(ATTACKER, teams, roll.iter().map(|&die| i32::from(die)).sum()));
        self.shift(ATTACKER, teams, Motive::Row, roll, &[from, end]);
        self.count(Rule::BoatRowed, true);
        self.state.suspicion.rowed |= teams;
        if end == to {
            self.state.sides[ATTACKER].afloat -= teams;
            self.state.boats_in_reserve += 1;
            self.count(Rule::BoatRecycled, true);
            self.report(teams, BoatNews::Landed);
        }
        self.provoke(ATTACKER, teams.lead());
        let view = self.view(ATTACKER);
        let troops = &self.state.sides[ATTACKER];
        let ashore = (teams & troops.on_table()) - troops.afloat - troops.broken;
        if ashore.any() && !self.is_over() && view.at_grips(troops.at(ashore.lead())).any() {
            self.close_combat(ATTACKER, ashore, from, Pace::Tactical.dice());
        }
    }

    /// It goes back to the reserve.
    pub(super) fn lose_boat(&mut self, teams: Teams) {
        self.state.boats_in_reserve += 1;
        self.state.counts.boats_sunk += 1;
        self.count(Rule::BoatSunk, true);
        self.report(teams, BoatNews::Sunk);
    }

    pub(super) fn sink(&mut self, teams: Teams) {
        self.state.sides[ATTACKER].afloat -= teams;
        self.lose_boat(teams);
        if self.board.boats.survivors_lost {
            teams.iter().for_each(|team| self.drown(team));
        } else {
            let from = self.state.sides[ATTACKER].at(teams.lead());
            let shore = Point::new(from.x, self.bank(ATTACKER));
            self.shift(ATTACKER, teams, Motive::Retreat, [0; 3], &[from, shore]);
        }
    }

    fn drown(&mut self, team: Team) {
        self.lose_men(ATTACKER, team, self.state.sides[ATTACKER].teams[team].men, Cause::Drowned);
    }
}
