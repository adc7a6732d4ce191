//! Putting teams on the table and taking them off, with all that follows from where they stand.

use super::Referee;
use crate::board::{ATTACKER, Aim, DEFENDER, Team, Teams};
use crate::digest::note;
use sandtable_core::Side;
use sandtable_geometry::plane::Point;

/// [`Point::is_within`], for a landmark that is mostly far to the north or south.
#[inline]
fn is_near(landmark: Point, reach: i32, at: Point) -> bool {
    (at.y - reach..=at.y + reach).contains(&landmark.y) && landmark.is_within(reach, at)
}

impl Referee<'_, '_> {
    /// Stands teams of one section at a point, and works out their cover, sight and company.
    pub(super) fn put(&mut self, side: Side, teams: Teams, at: Point) {
        let ground = &self.board.ground;
        let sees = self.view(side).seen_from(at);
        let shelter = self.view(side).shelter_at(at);
        let is_by_point = self.is_by_point(side.enemy(), at);
        let is_by_objective = self.is_by_objective(at);
        let troops = &mut self.state.sides[side];
        teams.iter().for_each(|team| troops.places.put(team, at));
        troops.shelter(teams, shelter);
        note(&mut troops.digest.across, teams, side == ATTACKER && ground.bank_of(at) == Some(DEFENDER));
        note(&mut troops.digest.by_points, teams, is_by_point);
        note(&mut troops.digest.by_objectives, teams, is_by_objective);
        if is_by_objective {
            self.state.judged = None;
        }
        for team in teams {
            self.set_sight(side, team, sees);
        }
        self.regroup(side, teams.lead());
        self.claim(side, at);
    }

    /// Notes who was last in a square of the table.
    #[inline]
    pub(super) fn claim(&mut self, side: Side, at: Point) {
        self.cx.outcome.control[self.board.ground.table.site(at)] = Some(side);
    }

    /// Whether an enemy at a place could shut or take one of a side's jump-off points, kept or not.
    #[inline]
    pub(super) fn is_by_point(&self, side: Side, at: Point) -> bool {
        let reach = self.board.command.shut_within.0.max(self.board.command.contact.0);
        self.state.sides[side].points.iter().any(|&point| is_near(point, reach, at))
    }

    #[inline]
    pub(super) fn is_by_objective(&self, at: Point) -> bool {
        let reach = self.board.command.objective_within.0;
        self.board
            .objectives
            .iter()
            .any(|objective| matches!(objective.aim, Aim::Point(point) if is_near(point, reach, at)))
    }

    /// After one of a side's jump-off points has been placed or moved.
    pub(super) fn survey_points(&mut self, side: Side) {
        let theirs = &self.state.sides[side.enemy()];
        let near = theirs.on_table().filter(|team| self.is_by_point(side, theirs.at(team)));
        self.state.sides[side.enemy()].digest.by_points = near;
    }

    #[inline(always)]
    pub(super) fn set_sight(&mut self, side: Side, team: Team, sees: Teams) {
        let ours = &mut self.state.sides[side];
        let old = std::mem::replace(&mut ours.teams[team].sees, sees);
        note(&mut ours.digest.in_sight, Teams::only(team), sees.any());
        let theirs = &mut self.state.sides[side.enemy()];
        for enemy in sees - old {
            theirs.teams[enemy].sees.add(team);
        }
        theirs.digest.in_sight |= sees;
        for enemy in old - sees {
            theirs.teams[enemy].sees.remove(team);
            if theirs.teams[enemy].sees.is_empty() {
                theirs.digest.in_sight.remove(enemy);
            }
        }
    }

    #[inline(always)]
    fn regroup(&mut self, side: Side, member: Team) {
        let troops = &mut self.state.sides[side];
        let mates = self.board.armies[side].sections[member] & troops.on_table();
        let together = self.board.command.together.0;
        let mut following = Teams::NONE;
        for team in mates {
            let at = troops.at(team);
            troops.teams[team].group = troops.few_within(together, at, mates.without(team)).with(team);
            let before = Team(team.0.wrapping_sub(1));
            if team != mates.lead() && mates.has(before) && troops.at(before) == at {
                following.add(team);
            }
        }
        troops.digest.following = (troops.digest.following - mates) | following;
    }

    /// Takes a team off the table, with all its markers.
    pub(super) fn lift(&mut self, side: Side, team: Team) {
        self.set_sight(side, team, Teams::NONE);
        let troops = &mut self.state.sides[side];
        troops.places.remove(team);
        troops.digest.forget(team);
        for set in [
            &mut troops.pinned,
            &mut troops.broken,
            &mut troops.tactical,
            &mut troops.overwatch,
            &mut troops.carrying,
            &mut troops.afloat,
            &mut troops.covering,
            &mut troops.were_covering,
        ] {
            set.remove(team);
        }
        self.regroup(side, team);
    }
}
