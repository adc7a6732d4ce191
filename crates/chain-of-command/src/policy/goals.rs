//! Where each unit is wanted, in attack and in defence.

use super::agenda::Bid;
use super::commander::Commander;
use super::march::BOUND;
use super::reasons::Goal;
use crate::board::{ATTACKER, DEFENDER, River, Team, Teams};
use crate::spec::{Cover, INCH};
use crate::view::View;
use sandtable_geometry::plane::Point;

/// A point to make for, and why.
pub(super) struct Destination {
    pub to: Point,
    pub goal: Goal,
}

impl Goal {
    #[inline]
    fn at(self, to: Point) -> Option<Destination> {
        Some(Destination { to, goal: self })
    }
}

impl Commander<'_> {
    /// A point short of an enemy, unless they are that near already.
    #[inline]
    fn approach(&self, view: View, team: Team, enemy: Point, shot: Bid) -> Option<Destination> {
        let at = view.ours().at(team);
        let keep_off = if shot.value > 0 { self.doctrine().march.keep_off.0 * INCH } else { 0 };
        let gap = keep_off.max(view.board.close_combat.within.0 + INCH);
        if at.is_within(gap + INCH, enemy) {
            return None;
        }
        let to = enemy.towards(at, gap);
        let is_dry = view.board.ground.bank_of(to).is_some();
        Goal::Enemy.at(if is_dry { to } else { enemy })
    }

    /// The river, for a team of the first side that is not yet over it. The second side has no boats, and just walks.
    #[inline]
    pub(super) fn river_to_cross<'v>(view: View<'v>, team: Team) -> Option<&'v River> {
        let is_ahead = |river: &&River| river.bank_of(view.ours().at(team)) != Some(DEFENDER);
        view.board.ground.river.as_ref().filter(|river| view.side == ATTACKER && is_ahead(river))
    }

    /// For an attacker who is not yet on the far bank.
    #[inline]
    fn cross(
        &self,
        view: View,
        river: &River,
        team: Team,
        enemy: Option<Point>,
        shot: Bid,
    ) -> Option<Destination> {
        let ours = view.ours();
        let at = ours.at(team);
        let lane = self.lanes[view.mates(team).lead()];
        let bank = river.banks[ATTACKER];
        let is_laden = ours.carrying.has(team);
        if !self.stage.is_launched {
            let goal = if is_laden { Goal::Water } else { Goal::Wait };
            return goal.at(Point::new(lane, bank.min(self.survey.unseen_line).max(at.y)));
        }
        if is_laden {
            return Goal::Water.at(Point::new(if at.y + BOUND > bank { at.x } else { lane }, bank));
        }
        let is_supporting = self.supporting.has(team);
        let crosses = !is_supporting || self.stage.is_impatient;
        let Some(bridge) = Commander::nearest_bridge(view, at.x, lane).filter(|_| crosses) else {
            if shot.value > 0 && ours.teams[team].cover != Cover::Open {
                return None;
            }
            let east = enemy.filter(|_| !view.now.is_asleep).map_or(lane, |enemy| enemy.x);
            return Goal::Support.at(Point::new(east, bank - INCH));
        };
        if !self.stage.wave_goes && at.y < bank {
            let east = if is_supporting { lane } else { river.bridges[bridge].east };
            return Goal::Wait.at(Point::new(east, (bank - BOUND).max(0)));
        }
        let beyond = river.end(bridge, DEFENDER) + Point::new(0, BOUND);
        Goal::FarBank.at(beyond.kept_on(view.table_size()))
    }

    /// Once over any river, an attacker makes for a jump-off point or for the nearest `enemy`.
    #[inline]
    pub(super) fn attack(
        &self,
        view: View,
        teams: Teams,
        enemy: Option<Point>,
        shot: Bid,
    ) -> Option<Destination> {
        let ours = view.ours();
        let theirs = view.theirs();
        let team = teams.lead();
        let at = ours.at(team);
        if let Some(river) = Commander::river_to_cross(view, team) {
            return self.cross(view, river, team, enemy, shot);
        }
        let contact = view.board.command.contact.0;
        let seize = self.doctrine().crossing.seize.0 * INCH;
        let other_men = ours.digest.by_points - teams - view.army().vehicles;
        let is_free = |point: usize| ours.few_within(contact, theirs.points[point], other_men).is_empty();
        let is_worth_it = theirs.reserve.any() || enemy.is_none() || view.now.is_asleep;
        let points = theirs.kept.when(is_worth_it && !view.is_vehicle(team)).filter(is_free);
        let point =
            points.best(|point| -theirs.points[point].squared(at)).map(|(point, _)| theirs.points[point]);
        match (point, enemy) {
            (Some(point), _) if enemy.is_none_or(|enemy| point.distance(at) - seize < enemy.distance(at)) => {
                Goal::Point.at(point).filter(|_| !point.is_within(contact, at))
            }
            (_, Some(enemy)) => self.approach(view, team, enemy, shot),
            _ => Goal::Enemy.at(view.flipped().edge_behind(Point::new(view.table_size().x - at.x, 0))),
        }
    }

    /// A defender stays where he has cover and a target, and else faces the nearest `enemy` from behind his bank.
    #[inline]
    pub(super) fn defend(
        &self,
        view: View,
        team: Team,
        enemy: Option<Point>,
        shot: Bid,
    ) -> Option<Destination> {
        let defence = &self.doctrine().defence;
        let enemy = enemy?;
        let at = view.ours().at(team);
        if view.army().sentries.has(team) {
            return Goal::Rear.at(view.edge_behind(at));
        }
        let is_covered = view.ours().teams[team].cover != Cover::Open;
        let is_gun = view.army().guns.has(team);
        if shot.value > 0 {
            let stays = is_covered || is_gun || view.is_vehicle(team);
            return Goal::Support.at(at).filter(|_| !stays);
        }
        let is_patient = !self.stage.is_impatient;
        if is_covered && (is_gun || is_patient && enemy.is_within(defence.wait_within.0 * INCH, at)) {
            return None;
        }
        match &view.board.ground.river {
            Some(river) if is_patient && river.bank_of(enemy) != Some(view.side) => {
                let east = if view.is_vehicle(team) { at.x } else { enemy.x };
                let north = river.banks[view.side] + [-1, 1][view.side] * defence.off_bank.0 * INCH;
                Goal::Support.at(Point::new(east, north).kept_on(view.table_size()))
            }
            _ => self.approach(view, team, enemy, shot),
        }
    }
}
