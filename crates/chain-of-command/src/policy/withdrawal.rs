//! Leaving a firefight that is being lost.

use super::agenda::Idea;
use super::commander::Commander;
use super::heuristic::POINT;
use super::march::BOUND;
use super::reasons::{Goal, Reason};
use crate::board::Teams;
use crate::orders::{Action, March, Pace};
use crate::view::View;
use sandtable_geometry::plane::Point;

impl Commander<'_> {
    /// Whether men have so much shock that they would leave a firefight.
    #[inline]
    pub(super) fn is_shaken(&self, view: View, teams: Teams) -> bool {
        let doctrine = self.doctrine();
        let ours = view.ours();
        teams.meets(ours.digest.shocked - view.army().vehicles)
            && doctrine.values.withdraw.0 > 0
            && 100 * ours.shock(teams) > doctrine.march.withdraw_at.0 * ours.figures(teams)
    }

    /// Shaken men who face more fire than they and their friends give back make for a place where they face under half.
    pub(super) fn withdrawal(&self, view: View, teams: Teams) -> Option<Idea> {
        let ours = view.ours();
        let team = teams.lead();
        let seeing = ours.teams[team].sees;
        let answering = seeing.iter().fold(Teams::NONE, |all, enemy| all | view.theirs().teams[enemy].sees);
        let incoming = view.flipped().firepower(seeing - view.theirs().pinned);
        if incoming <= view.firepower(answering - ours.pinned) - ours.shock(answering) / 2 {
            return None;
        }
        let at = ours.at(team);
        let enemy = view.theirs().at(view.theirs().places.nearest(at, seeing)?);
        let back = at - at.towards(enemy, BOUND);
        let aside = Point::new(back.y, -back.x).scaled(self.first_way(), 1);
        // In tenths of a move: straight back, and then round to each side.
        let tenths = [[10, 0], [7, 7], [7, -7], [0, 10], [0, -10]];
        let places =
            tenths.into_iter().map(|[along, across]| at + back.scaled(along, 10) + aside.scaled(across, 10));
        let mut best = None;
        let mut least = (incoming + 1) / 2;
        for to in
            places.filter(|&to| view.board.ground.table.holds(to) && Commander::is_vacant(view, team, at, to))
        {
            if let Some(fire) = fire_under(view, to, seeing, least) {
                best = Some(to);
                least = fire;
            }
        }
        let march = March { pace: Pace::Normal, to: best?, bridge: None, target: None, without_boat: true };
        let value = self.doctrine().values.withdraw.0 * POINT;
        Some(Idea::new(teams, Action::Move(march), value, Reason::Bound(Goal::Shelter)))
    }
}

/// The fire of the enemies who see a place, if it is under a limit. Those who are `likely` to see it are tried first.
fn fire_under(view: View, place: Point, likely: Teams, limit: i32) -> Option<i32> {
    let theirs = view.theirs();
    let mut fire = 0;
    for mut enemies in [likely, theirs.on_table() - likely] {
        while let Some(enemy) = enemies.first() {
            let unit = theirs.teams[enemy].group & enemies;
            enemies -= unit;
            if view.can_see(place, theirs.at(enemy)) {
                fire += view.flipped().firepower(unit);
                if fire >= limit {
                    return None;
                }
            }
        }
    }
    (fire < limit).then_some(fire)
}
