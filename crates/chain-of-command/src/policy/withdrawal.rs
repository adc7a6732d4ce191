//! Leaving a firefight that is being lost.

use super::commander::{Commander, Idea};
use super::firefight::fire_dice;
use super::heuristic::POINT;
use super::march::BOUND;
use super::reasons::{Goal, Reason};
use crate::board::Teams;
use crate::orders::{Action, March, Pace};
use crate::view::View;
use sandtable_geometry::plane::Point;

impl Commander<'_> {
    /// Shaken men who face more fire than they and their friends give back make for a place where fewer see them.
    /// Once out of sight, they stay until they have been rallied. It is `None` for any who should go on.
    #[inline]
    pub(super) fn withdrawal(&self, view: View, teams: Teams) -> Option<Idea> {
        let doctrine = self.doctrine();
        let ours = view.ours();
        let team = teams.lead();
        let is_shaken = 100 * ours.shock(teams) > doctrine.march.withdraw_at.0 * ours.figures(teams);
        if doctrine.values.withdraw.0 == 0 || !is_shaken || view.is_vehicle(team) || !view.can_move(teams) {
            return None;
        }
        let seeing = ours.teams[team].sees;
        if seeing.is_empty() {
            return (!self.is_impatient(view)).then(|| Idea::none(teams));
        }
        let fire = |view: View, teams: Teams| {
            teams.sum(|team| fire_dice(view.info(team), view.ours().teams[team].men))
        };
        let answering = seeing.iter().fold(Teams::NONE, |all, enemy| all | view.theirs().teams[enemy].sees);
        let incoming = fire(view.flipped(), seeing - view.theirs().pinned);
        if incoming <= fire(view, answering - ours.pinned) - ours.shock(answering) / 2 {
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
        let open = places
            .filter(|&to| view.board.ground.table.holds(to) && Commander::is_vacant(view, team, at, to));
        let (left, to) =
            open.map(|to| (fire(view.flipped(), view.seen_from(to)), to)).min_by_key(|&(left, _)| left)?;
        let march = March { pace: Pace::Normal, to, bridge: None, target: None, without_boat: true };
        let value = doctrine.values.withdraw.0 * POINT;
        (2 * left < incoming)
            .then(|| Idea::new(teams, Action::Move(march), value, Reason::Bound(Goal::Shelter)))
    }
}
