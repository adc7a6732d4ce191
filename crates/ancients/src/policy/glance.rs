//! What an order would gain a piece, by a look at its targets and at a hex or two. Cards are chosen by this.

use super::general::General;
use super::judge::{Judge, Mark, VOLLEY};
use super::moves::Order;
use crate::board::Command;
use crate::event::Blow;
use crate::hex::{Hex, Hexes};
use crate::orders::Piece;
use crate::spec::Effect;
use crate::view::View;

/// What a unit gains by a change of hex, apart from any battle.
struct Prospect<'a> {
    judge: Judge<'a>,
    here: Hex,
    worth: f32,
    frailty: f32,
    volley: f32,
    advance: f32,
    /// Where it stands.
    danger: f32,
}

impl<'a> Prospect<'a> {
    #[inline(always)]
    fn new(judge: Judge<'a>, unit: Piece) -> Prospect<'a> {
        let here = judge.view.hex(unit);
        let volley = VOLLEY * judge.strategy.weights.missiles / f32::from(judge.view.blocks(unit));
        let prospect = Prospect {
            judge,
            here,
            worth: judge.worth(unit),
            frailty: judge.frailty(unit),
            volley,
            advance: judge.advance(unit),
            danger: 0.0,
        };
        Prospect { danger: prospect.danger_at(here), ..prospect }
    }

    #[inline(always)]
    fn danger_at(&self, hex: Hex) -> f32 {
        let Judge { survey, strategy, .. } = self.judge;
        let threat = survey.threat(hex, strategy.weights.gang) * strategy.exposure[hex];
        let shot = if survey.shot[0].has(hex) { self.volley } else { 0.0 };
        self.worth * self.judge.risk(threat * self.frailty + shot)
    }

    /// For going to a hex that is so many nearer the enemy.
    #[inline(always)]
    fn of_going(&self, to: Hex, nearer: u8) -> f32 {
        let Judge { survey, strategy, .. } = self.judge;
        let danger = strategy.weights.wariness * (self.danger_at(to) - self.danger);
        self.advance * f32::from(nearer) - danger + survey.lure[to] - survey.lure[self.here]
    }

    /// For going to the best hex for the goals, among some.
    fn of_goals(&self, reach: Hexes) -> f32 {
        let survey = self.judge.survey;
        let ends = reach | Hex::OFF.only().when(survey.exits.meets(reach | self.here.only()));
        ends.iter().fold(0.0, |most, hex| survey.lure[hex].max(most)) - survey.lure[self.here]
    }
}

impl General<'_> {
    pub(super) fn glance(&mut self, view: View, piece: Piece, command: Command) -> f32 {
        let pace = view.pace(piece, command);
        let profile = view.profile(piece);
        let here = view.hex(piece);
        if profile.is_leader() {
            let is_strong = |unit: Piece| self.strategy.punch[unit] > 1.0 && view.blocks(unit) > 2;
            let order = Order { piece, command, pace, coming: Hexes::NONE, barred: Hexes::NONE };
            return if view.state.unit_at[here].is_some_and(is_strong) {
                0.0
            } else {
                self.best_step(view, order).gain
            };
        }
        let enemies = view.occupied(view.side.enemy());
        let open = self.judge(view).empty() - enemies;
        let first = (here.around() & open).when(pace.free > 0);
        let stops = view.stops(piece);
        let reach = (1..pace.fighting).fold(first, |reach, _| reach | (reach - stops).around() & open);
        let fronts = (reach.when(pace.fighting > 0) | here.only()) & self.survey.fronts;
        let targets = if fronts.any() && command.allows_close_combat() {
            fronts.around() & enemies
        } else {
            Hexes::NONE
        };
        let may_fire = profile.range > 0 && command.allows_fire();
        let in_range =
            (here.near(profile.range + pace.free.min(profile.fire_moves)) & enemies).when(may_fire);
        self.mark_enemy(view, targets, in_range);

        let weights = &self.strategy.weights;
        let prospect = Prospect::new(self.judge(view), piece);
        let distance = self.survey.distance[here];
        let nearer = distance.saturating_sub(profile.closest()).min(pace.free);
        let mut gain = if first.any() { weights.flight * prospect.danger } else { 0.0 };
        if nearer > 0
            && let Some(to) = self.either_end(first.iter().filter(|&to| self.survey.distance[to] < distance))
        {
            gain = gain.max(weights.approach * prospect.of_going(to, nearer));
        }
        if !view.board.goals.is_empty() {
            gain = gain.max(prospect.of_goals(reach));
        }
        if in_range.any() {
            let moving = if first.any() {
                f32::from(profile.fire[1]) * self.best_die(view, in_range, |_| true)
            } else {
                0.0
            };
            let volleys = if command.effect == Effect::Volleys { 2.0 } else { 1.0 };
            let die = self
                .best_die(view, view.in_range(piece, here, 0, command), |there| view.sees(here, here, there));
            gain = (gain + moving).max(volleys * f32::from(profile.fire[0]) * die);
        }
        if targets.any() {
            gain = gain.max(self.glance_at(&prospect, piece, command, fronts, targets));
        }
        gain + self.whim(piece, Hex::OFF) / 2.0
    }

    /// The most that a die of fire is worth at any of some hexes that pass a test.
    #[inline(always)]
    fn best_die(&self, view: View, hexes: Hexes, is_seen: impl Fn(Hex) -> bool) -> f32 {
        let mut most = 0.0;
        for hex in hexes.iter() {
            let worth = view.piece_at(hex).map_or(0.0, |target| self.shots[target]);
            most = if worth > most && is_seen(hex) { worth } else { most };
        }
        most
    }

    /// Each target is weighed from one of some `fronts`: the unit's own hex, or else one beside two friends.
    #[inline(always)]
    fn glance_at(
        &self,
        prospect: &Prospect,
        unit: Piece,
        command: Command,
        fronts: Hexes,
        targets: Hexes,
    ) -> f32 {
        let Prospect { judge, here, .. } = *prospect;
        let view = judge.view;
        let standing = judge.mark(unit);
        let mut best = f32::MIN;
        for there in targets.iter() {
            let beside = fronts & there.around();
            let company = beside & self.survey.company;
            let from = if beside.has(here) {
                Some(here)
            } else {
                self.either_end(if company.any() { company } else { beside }.iter())
            };
            let Some((from, target)) = from.zip(view.piece_at(there)) else { continue };
            let mut own = standing;
            let mut worth = 0.0;
            if from != here {
                own = Mark { fighter: view.fighter_at(unit, from), toll: 0, ..own };
                worth = prospect.of_going(from, self.survey.distance[here] - 1);
            }
            if from == here
                || view.profile(unit).battles_on_entering(view.board.map.ground(own.fighter.terrain))
            {
                best = best.max(worth + judge.close_combat(&own, &self.marks[target], Blow::Attack, command));
            }
        }
        best
    }
}
