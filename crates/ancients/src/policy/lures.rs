//! What each hex is worth for the goals.

use super::player::Strategy;
use super::weights::Weights;
use crate::board::{Board, Goal};
use crate::hex::{Hex, Hexes};
use crate::spec::{GoalKind, Moment};
use crate::view::View;
use sandtable_core::{Choices, Side};

/// No goal draws a unit from further off.
const LONGEST_PULL: u8 = 20;
/// An enemy's goal is guarded once he has a unit so near it.
const GUARDED_WITHIN: u8 = 5;

/// By hex.
pub(super) type Lure = [f32; Hex::COUNT];

/// That of one goal for a side, while it is at stake.
pub(super) fn of(goal: &Goal, board: &Board, side: Side, weights: &Weights, choices: &Choices) -> Lure {
    let share = match goal.kind {
        _ if goal.side != side => weights.guard,
        GoalKind::Capture => weights.capture,
        _ => weights.goal,
    };
    let worth = share * f32::from(goal.banners) * choices.aim(&goal.id) as f32 / 100.0;
    let is_beyond = goal.kind == GoalKind::Exit;
    let at = |steps: u8| {
        (1..steps).fold(if steps == 0 { worth } else { worth * weights.pull }, |left, _| left * weights.fade)
    };
    let mut lure =
        goal.hexes.distances(board.map.passable, LONGEST_PULL).map(|steps| at(steps + u8::from(is_beyond)));
    lure[Hex::OFF] = if is_beyond && goal.side == side { goal.banners.into() } else { 0.0 };
    lure
}

/// The lure at the hex of the third nearest unit. With that taken off, a goal draws only the nearest two.
fn floor(view: View, lure: &Lure) -> f32 {
    let mut most = [0.0f32; 3];
    for hex in view.state.units[view.side].iter() {
        let mut rest = lure[hex];
        for kept in &mut most {
            (*kept, rest) = if rest > *kept { (rest, *kept) } else { (*kept, rest) };
        }
    }
    most[2]
}

/// Works out the lure of all the goals as they stand, and gives the hexes of the side's own exits.
pub(super) fn weigh(view: View, strategy: &Strategy, all: &mut Lure) -> Hexes {
    let enemies = view.state.units[view.side.enemy()];
    let mut exits = Hexes::NONE;
    let mut spent = Hexes::NONE;
    all.fill(0.0);
    for ((goal, lure), times) in view.board.goals.iter().zip(&strategy.lures).zip(view.state.scored) {
        let is_own = goal.side == view.side;
        let is_safe =
            !is_own && !goal.hexes.iter().any(|hex| (hex.near(GUARDED_WITHIN) | hex.only()).meets(enemies));
        if is_safe || goal.kind == GoalKind::Capture && times > 0 {
            continue;
        }
        let there = goal.hexes & view.state.units[view.side];
        let is_in_hand = match goal.kind {
            GoalKind::Majority => there.count() > (goal.hexes & enemies).count() + 1,
            GoalKind::Exit => false,
            _ => there.any(),
        };
        exits |= goal.hexes.when(is_own && goal.kind == GoalKind::Exit);
        // A unit that is there without having stopped there has to come again.
        let must_return = is_own && goal.when == Some(Moment::Stop);
        spent |= there.when(must_return);
        if is_in_hand && !must_return {
            there.iter().for_each(|hex| all[hex] = all[hex].max(lure[hex]));
            continue;
        }
        let needs_few = matches!(goal.kind, GoalKind::Capture | GoalKind::Hold);
        let floor = if needs_few { floor(view, lure) } else { 0.0 };
        // A hex to be captured is worth less for the strength that guards it.
        let near = goal
            .hexes
            .iter()
            .next()
            .filter(|_| is_own && goal.kind == GoalKind::Capture)
            .map(|hex| hex.near(3) | hex.only());
        let guards = (near.unwrap_or_default() & enemies).iter().filter_map(|hex| view.piece_at(hex));
        let share =
            1.0 / (1.0 + strategy.weights.defended * guards.map(|unit| strategy.punch[unit]).sum::<f32>());
        for (most, &own) in all.iter_mut().zip(lure) {
            let own = share * (own - floor);
            *most = if own > *most { own } else { *most };
        }
    }
    spent.iter().for_each(|hex| all[hex] = 0.0);
    exits
}
