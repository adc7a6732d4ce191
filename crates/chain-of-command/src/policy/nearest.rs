//! The enemy who is nearest to each team. He is looked for at every other time of asking.

use crate::board::{Team, Teams};
use crate::view::View;
use sandtable_geometry::plane::{Point, Rect};

#[derive(Clone)]
pub(super) struct Nearest {
    /// By team: the one who was nearest when it last looked.
    enemies: [Team; 64],
    /// Those that looked when they were last asked.
    fresh: Teams,
}

impl Nearest {
    pub fn new() -> Nearest {
        Nearest { enemies: [Team::default(); 64], fresh: Teams::NONE }
    }

    /// Of the enemy's men. None is further than the one that was nearest before.
    #[inline]
    pub fn to(&mut self, view: View, team: Team) -> Option<Team> {
        let theirs = view.theirs();
        let at = view.ours().at(team);
        let last = self.enemies[team];
        let mut men = theirs.on_table() - view.flipped().army().vehicles - theirs.digest.following;
        if men.has(last) {
            if self.fresh.has(team) {
                self.fresh.remove(team);
                return Some(last);
            }
            let reach = at.distance(theirs.at(last));
            men = men & theirs.places.near(Rect::around(at, Point::new(reach, reach)));
        }
        self.enemies[team] = theirs.places.nearest(at, men)?;
        self.fresh.add(team);
        Some(self.enemies[team])
    }
}
