//! What a player does that takes no command dice: recycling, moving jump-off points and ending the turn.

use super::commander::Commander;
use super::reasons::Reason;
use crate::board::{ATTACKER, Team, Teams};
use crate::orders::{Deed, Pips};
use crate::spec::INCH;
use crate::view::View;
use sandtable_geometry::plane::Point;

impl Commander<'_> {
    pub(super) fn housekeeping(&mut self, view: View, hand: usize) -> Option<Deed> {
        let ours = view.ours();
        let doctrine = self.doctrine();
        let own = view.army().hands[hand].teams & view.army().recycled & (ours.on_table() - ours.afloat);
        let men = |team: Team| i32::from(ours.teams[team].men);
        let is_spent = |team| (view.mates(team) & own).sum(men) <= doctrine.crossing.recycle_at.0;
        // A roll costs 2 at most.
        if let Some(team) = (own & ours.digest.perhaps_as_few_as(doctrine.crossing.recycle_at.0))
            .when(ours.morale > 2 * view.theirs().morale.min(4))
            .iter()
            .find(|&team| is_spent(team))
        {
            self.reason = Reason::Spent;
            return Some(Deed::Recycle(team));
        }
        // What the rest are worth is best judged as the phase ends.
        if !view.has_dice(1) || view.now.sleeps(view.side) || view.has_hands_after(hand) {
            return None;
        }
        let surplus = if view.now.turn_ends.is_none() {
            turn_end_gain(view) - doctrine.chain.end_turn.0.max(1)
        } else {
            -1
        };
        if surplus >= 0 && surplus >= turn_end_gain(view.flipped()) {
            self.reason = Reason::EndTurn;
            return Some(Deed::EndTurn);
        }
        self.reason = Reason::Forward;
        self.bring_point_forward(view).filter(|&deed| view.may_do(deed, hand, Pips::default()))
    }

    fn bring_point_forward(&self, view: View) -> Option<Deed> {
        let ours = view.ours();
        let reach = view.board.command.point_moves.0;
        let is_wanted =
            view.side == ATTACKER && self.heuristic.attacks && (ours.reserve | view.army().recycled).any();
        let (point, _) = ours.kept.when(is_wanted).best(|point| -ours.points[point].y)?;
        let from = ours.points[point];
        let ground = &view.board.ground;
        let bank = ground.river.as_ref().map_or(ground.table.size.y / 2, |river| river.banks[ATTACKER]);
        let limit = (from.y + reach).min(bank - self.doctrine().crossing.point_gap.0 * INCH);
        let is_far_enough = |north: i32| 3 * (north - from.y) >= 2 * reach;
        let north =
            is_far_enough(limit).then(|| limit.min(view.front())).filter(|&north| is_far_enough(north))?;
        Some(Deed::MovePoint { point, to: Point::new(from.x, north) })
    }
}

/// What a side gains if the turn ends now, in tenths of a point of morale or thereabouts.
#[inline]
fn turn_end_gain(view: View) -> i32 {
    let ours = view.ours();
    let theirs = view.theirs();
    if (theirs.broken | ours.digest.by_points | ours.pinned | ours.returning).is_empty() {
        return 0;
    }
    let sections = |teams: Teams, view: View| (teams & view.army().firsts).sum(|_| 1);
    let men = ours.digest.by_points - view.army().vehicles - ours.afloat;
    let is_taken =
        |point: usize| ours.few_within(view.board.command.contact.0, theirs.points[point], men).any();
    let taken = theirs.kept.when(men.any()).filter(is_taken);
    let freed = (ours.pinned - ours.broken).filter(|team| ours.teams[team].shock <= ours.teams[team].figures);
    let wanted = if (ours.reserve & view.army().squads).is_empty() { 6 } else { 1 };
    20 * sections(theirs.broken, view.flipped())
        + 25 * taken.sum(|_| 1)
        + 4 * sections(freed, view)
        + wanted * sections(ours.returning, view)
}
