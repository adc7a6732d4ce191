//! The way out of a queue of friends.

use super::commander::Commander;
use super::march::BOUND;
use crate::board::Team;
use crate::spec::INCH;
use crate::view::View;
use sandtable_geometry::plane::Point;

impl Commander<'_> {
    /// Whether a team's last march ended where it began, as among friends. Asking forgets that march. Where VP count, it keeps trying.
    #[inline]
    pub(super) fn got_nowhere(&mut self, view: View, team: Team) -> bool {
        let is_still_there = |origin: Point| origin.is_within(INCH / 2, view.ours().at(team));
        self.origins[team].take().is_some_and(is_still_there) && !view.board.stakes.counts_vp
    }

    /// A free place that is one move to the side of a team's way to a point, and as far forward as may be.
    pub(super) fn sidestep(&self, view: View, team: Team, to: Point, bridge: Option<usize>) -> Option<Point> {
        let ground = &view.board.ground;
        let at = view.ours().at(team);
        let next = ground.route(at, to, bridge).into_iter().find(|&next| !next.is_within(INCH, at))?;
        let ahead = (next - at).scaled(BOUND, at.distance(next));
        let aside = Point::new(ahead.y, -ahead.x).scaled(self.first_way(), 1);
        let is_free = |&place: &Point| match ground.bank_of(at) {
            Some(_) => Commander::is_vacant(view, team, at, place),
            None => ground.bank_of(place).is_some() && view.has_room(team, place),
        };
        let tenths = [[7, 7], [7, -7], [0, 10], [0, -10], [-7, 7], [-7, -7]];
        let places =
            tenths.into_iter().map(|[along, across]| at + ahead.scaled(along, 10) + aside.scaled(across, 10));
        places.filter(|&place| ground.table.holds(place)).find(is_free)
    }
}
