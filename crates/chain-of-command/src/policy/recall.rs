//! What a player who takes up a position makes of the plan that led to it.

use super::commander::Commander;
use super::stage::Lull;
use crate::board::Team;
use crate::view::View;
use sandtable_core::Dice;

impl Commander<'_> {
    /// Each section keeps to the lane that it is in, and the attack goes in where it seems to be going.
    #[cold]
    pub(super) fn recall(&mut self, view: View, dice: &mut Dice) {
        let ours = view.ours();
        let army = view.army();
        self.lull = Lull::recalled(view);
        for first in army.sections_of(ours.on_table()) & army.firsts {
            let team = (view.mates(first) & ours.on_table()).lead();
            let east = ours.at(team).x;
            self.lanes[first] = east;
            if view.info(team).post.is_some() {
                continue;
            }
            let supports = self.seems_to_support(view, team, dice);
            self.supporting |= view.mates(first).when(supports);
            let nearest = ours.kept.best(|point| -(ours.points[point].x - east).abs());
            if let Some((point, _)) = nearest.filter(|_| !view.is_vehicle(team)) {
                self.deployed[point] += 1;
            }
        }
        self.crossing = self.crossing.or_else(|| seeming_crossing(view));
    }

    /// A squad that has shown no sign of crossing is drawn for, as it was when it came on.
    fn seems_to_support(&self, view: View, team: Team, dice: &mut Dice) -> bool {
        if !view.army().squads.has(team) {
            return !view.is_vehicle(team);
        }
        let has_boat = (view.carrying() | view.afloat()).has(team);
        !has_boat && dice.chance(self.doctrine().crossing.base_of_fire.0.min(100) as u8)
    }
}

/// An attacker puts his first point on his edge at his crossing. With none, it is in the middle of his squads.
fn seeming_crossing(view: View) -> Option<i32> {
    let ours = view.ours();
    if let Some(point) = ours.points.get(view.army().points.len()) {
        return Some(point.x);
    }
    let squads = (ours.on_table() & view.army().squads).filter(|team| view.info(team).post.is_none());
    squads.sum(|team| ours.at(team).x).checked_div(squads.len() as i32)
}
