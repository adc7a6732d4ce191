//! The best use of one order: where to go, and what to battle there.

use super::general::General;
use super::judge::{Judge, Mark, toll};
use crate::board::Command;
use crate::event::Blow;
use crate::hex::{Hex, Hexes};
use crate::orders::Piece;
use crate::rules::Pace;
use crate::spec::Effect;
use crate::view::View;

/// The share of its worth that a hex has for a unit which will move again.
const IN_PASSING: f32 = 0.25;

/// A move, with what it gains over having no order.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub to: Hex,
    pub gain: f32,
    /// The enemy that the unit would then attack in close combat.
    pub target: Option<Piece>,
}

/// The terms of an order.
#[derive(Clone, Copy)]
pub(super) struct Order {
    pub piece: Piece,
    pub command: Command,
    pub pace: Pace,
    /// The hexes of the friends who may yet move.
    pub coming: Hexes,
    /// Where it is not to go.
    pub barred: Hexes,
}

impl General<'_> {
    pub(super) fn best_step(&self, view: View, order: Order) -> Step {
        let judge = self.judge(view);
        let Order { piece, command, pace, .. } = order;
        let here = view.hex(piece);
        let rings = view.rings(piece, command, pace);
        let mut best = Step { to: here, gain: f32::MIN, target: None };
        if view.profile(piece).is_leader() {
            let now = judge.leader_post(piece, here);
            let all = rings.into_iter().fold(Hexes::NONE, |all, ring| all | ring);
            let useful = view.state.units[view.side] | all.when(view.state.unit_at[here].is_none());
            // A unit that he joined could no longer move.
            let waiting = order.coming - here.only();
            for to in ((all & useful) - waiting - order.barred).iter() {
                let gain = judge.leader_post(piece, to) - now + self.whim(piece, to);
                best = if gain > best.gain { Step { to, gain, target: None } } else { best };
            }
            return best;
        }
        let bearing = judge.bearing(piece, order.coming);
        let profile = view.profile(piece);
        let may_battle = !view.state.turn.are_battles_over;
        let moves_again = may_battle && command.effect == Effect::MoveFireMove;
        let now = judge.post(&bearing, here);
        let enemies = view.occupied(view.side.enemy());
        let fronts = self.survey.fronts.when(may_battle && command.allows_close_combat());
        let in_sight = enemies & here.near(profile.range + pace.free).when(may_battle && profile.range > 0);
        let has_goals = !view.board.goals.is_empty();
        let is_safe = self.survey.threat(here, 0.0) == 0.0 && !self.survey.shot[0].has(here);
        let farthest = if is_safe { self.survey.distance[here].max(profile.range) } else { u8::MAX };
        let in_company = fronts | (view.occupied(view.side) - here.only()).around();
        for (moved, ring) in (0..).zip(rings) {
            let is_far = moved > 2;
            for to in (ring - order.barred).iter() {
                // It neither backs away from no threat, nor goes far to be alone, unless for a goal.
                let is_idle = self.survey.distance[to] > farthest || is_far && !in_company.has(to);
                if is_idle && !(has_goals && self.survey.lure[to] > self.survey.lure[here]) {
                    continue;
                }
                let post = match to {
                    Hex::OFF => self.survey.lure[to] * (1.0 + bearing.mark.kill) / 2.0 + now.min(0.0),
                    _ if moved == 0 => now,
                    _ => judge.post(&bearing, to),
                };
                let weight = if moves_again && !view.stops(piece).has(to) { IN_PASSING } else { 1.0 };
                let mut step = Step { to, gain: weight * (post - now) + self.whim(piece, to), target: None };
                let can_battle = moved <= pace.fighting
                    && (moved == 0 || profile.battles_on_entering(view.board.map.ground(view.terrain(to))));
                if can_battle && fronts.has(to) {
                    let (worth, target) = self.best_attack(judge, bearing.mark, to, Blow::Attack, command);
                    step.gain += if moved > pace.free { worth } else { worth.max(0.0) };
                    step.target = target.filter(|_| worth > 0.0);
                } else if can_battle && in_sight.meets(to.near(profile.range)) {
                    step.gain += self.best_shot(judge, order, to, moved, best.gain - step.gain);
                }
                best = if step.gain > best.gain { step } else { best };
            }
        }
        best
    }

    /// The worth and the target of a unit's best close combat from a hex, by the enemy as it was last marked.
    pub(super) fn best_attack(
        &self,
        judge: Judge,
        mut own: Mark,
        hex: Hex,
        blow: Blow,
        command: Command,
    ) -> (f32, Option<Piece>) {
        let view = judge.view;
        let piece = own.fighter.piece;
        let open = (judge.empty() | view.hex(piece).only()) - hex.only();
        own.fighter = view.fighter_at(piece, hex);
        own.toll = toll(view.profile(piece), hex, open);
        let mut best = (f32::MIN, None);
        for there in (hex.around() & view.occupied(view.side.enemy())).iter() {
            let Some(target) = view.piece_at(there) else { continue };
            let mark = Mark { toll: toll(view.profile(target), there, open), ..self.marks[target] };
            let worth = judge.close_combat(&own, &mark, blow, command);
            best = if worth > best.0 { (worth, Some(target)) } else { best };
        }
        best
    }

    /// The worth of a unit's best fire from a hex, if that is over `least`.
    fn best_shot(&self, judge: Judge, order: Order, hex: Hex, moved: u8, least: f32) -> f32 {
        let view = judge.view;
        let Order { piece, command, .. } = order;
        let volleys = if command.effect == Effect::Volleys { 2.0 } else { 1.0 };
        let mut best = 0.0;
        for there in view.in_range(piece, hex, moved, command).iter() {
            let Some(target) = view.piece_at(there) else { continue };
            let mark = &self.marks[target];
            let dice = view.fire_dice(piece, moved, view.terrain(hex), mark.fighter.terrain, command);
            let worth = volleys * self.shots[target] * f32::from(dice);
            if worth > best && worth > least && view.sees(view.hex(piece), hex, there) {
                best = worth;
            }
        }
        best
    }
}
