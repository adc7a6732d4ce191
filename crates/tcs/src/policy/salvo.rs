//! The area fire that bears on one hex, and how much of it to use.

use super::contacts::Contact;
use super::firefight::Timing;
use super::tactician::Tactician;
use crate::board::{STACK_UNITS, UnitId};
use crate::rules::{Exposure, Volley};
use crate::spec::Class;
use crate::state::Status;
use crate::view::View;
use arrayvec::ArrayVec;
use sandtable_core::Lots;
use sandtable_geometry::hex::{Cell, Sightline};

/// The most battalions whose mortars join one fire.
const MOST_BATTALIONS: usize = 8;

/// A unit that could join the fire on a hex.
#[derive(Clone, Copy, Debug)]
pub struct Gun {
    pub unit: UnitId,
    /// It is a mortar, and this unit would direct it. For any other it is [`UnitId::NONE`].
    pub spotter: UnitId,
    volley: Volley,
    /// Lower for fire that does less to spoil the others' shifts.
    rank: i32,
}

impl Gun {
    #[inline]
    pub fn is_mortar(&self) -> bool {
        self.spotter != UnitId::NONE
    }
}

/// Some of the listed guns, from the first, and the row that they would fire on.
#[derive(Clone, Copy)]
pub struct Salvo {
    pub count: usize,
    pub row: i32,
}

impl Tactician<'_> {
    /// Whether mortars could be directed on a hex, or the fire of all who see it might be strong enough at its best.
    /// Most hexes fail this, which costs far less than a muster.
    #[inline]
    pub(super) fn could_come_to_anything(&self, view: View, target: Contact) -> bool {
        let board = self.board;
        let weights = &self.study.doctrine.fire;
        let farthest = weights.weapons_range.max(weights.infantry_range);
        let mut strength = 0;
        let mut range_shift = i8::MIN;
        let mut bearings = 0;
        for line in self.contacts.lines(view, target) {
            for (id, unit) in view.open.stack(line.cell) {
                let counter = board.counter(id);
                if self.idle_mortars.has_any(unit.battalion) && view.can_direct(id) {
                    return true;
                } else if unit.may_fire() && line.range <= farthest.min(counter.reach).into() {
                    strength += counter.firepower.strength(unit.steps, line.range);
                    range_shift = range_shift.max(board.charts.range_shift(counter.trajectory, line.range));
                    bearings |= board.bearings.of(line.offset).bit();
                }
            }
        }
        let best_row = || {
            view.firers_row(&Volley::unhindered(strength, range_shift, bearings)) + i32::from(target.shift)
        };
        strength > 0 && best_row() >= self.least_row().into()
    }

    /// Lists the free units that could fire on a hex and want to, in order of how little they spoil the shifts. Says
    /// whether there are others that might once the moves are made.
    pub(super) fn muster(&mut self, view: View, target: Contact, soft: &Exposure, timing: Timing) -> bool {
        let board = self.board;
        let weights = &self.study.doctrine.fire;
        let weapons_range = u32::from(weights.weapons_range);
        let lots = self.unit_lots();
        let gun = |unit: UnitId, spotter: UnitId, volley: Volley| {
            let spoils = 3 * i32::from(volley.is_blind()) + 2 * i32::from(view.unit(unit).is(Status::SHAKEN));
            let rank = Lots::COUNT * (spoils - i32::from(volley.range_shift)) + lots.of(unit);
            Gun { unit, spotter, volley, rank }
        };
        let mut guns = std::mem::take(&mut self.guns);
        guns.clear();
        let mut spotters = ArrayVec::<(u16, UnitId), MOST_BATTALIONS>::new();
        let mut has_more = false;
        for line in self.contacts.lines(view, target) {
            let mut is_traced = false;
            for (id, unit) in view.open.stack(line.cell) {
                let counter = board.counter(id);
                let directs = self.idle_mortars.has_any(unit.battalion)
                    && view.can_direct(id)
                    && spotters.iter().all(|&(battalion, _)| battalion != unit.battalion);
                let bears = unit.may_fire()
                    && counter.class != Class::Mortar
                    && counter.fire > 0
                    && view.reaches(unit, counter, line.range);
                let is_willing = || match counter.class {
                    Class::Infantry if timing == Timing::BeforeMoves => {
                        self.stops_to_fire(view, id, target.cell, line)
                    }
                    _ => line.range <= weapons_range,
                };
                let fires = bears && !self.reserved[id.index()] && is_willing();
                has_more |= bears && !fires && line.range <= weapons_range;
                if !directs && !fires {
                    continue;
                } else if !std::mem::replace(&mut is_traced, true) && view.is_smoked(target.cell, line) {
                    break;
                }
                if directs {
                    _ = spotters.try_push((unit.battalion, id));
                }
                if fires {
                    let fire = view.line_of_fire(line);
                    guns.push(gun(id, UnitId::NONE, fire.volley(unit, counter, fire.spots(unit, soft))));
                }
            }
        }
        for &(battalion, spotter) in &spotters {
            for id in self.idle_mortars.of(battalion).filter(|&id| self.is_free(view, id)) {
                let unit = view.unit(id);
                let counter = board.counter(id);
                let line = Sightline::between(board.grid(), target.cell, unit.cell);
                if counter.fire > 0 && view.reaches(unit, counter, line.range) {
                    guns.push(gun(id, spotter, view.line_of_fire(line).volley(unit, counter, true)));
                }
            }
        }
        guns.sort_unstable_by_key(|gun| gun.rank);
        self.guns = guns;
        has_more
    }

    /// Until the moves are made, a platoon has better things to do than to fire from afar. One that is short of time
    /// does not stop for a hex that is not in its way.
    #[inline]
    fn stops_to_fire(&self, view: View, id: UnitId, target: Cell, line: Sightline) -> bool {
        let grid = self.board.grid();
        let has_better_to_do = || {
            self.is_pressed(view, id)
                && view.turns_left() > 1
                && self.aim_of(id).is_some_and(|goal| {
                    grid.distance(line.cell, goal.cell) > 1 && grid.distance(target, goal.cell) > 1
                })
        };
        line.range <= self.study.doctrine.fire.infantry_range.into()
            && (line.range <= 1 || !has_better_to_do())
    }

    /// As many of the listed guns as give the best row, if that is at least `least_row`.
    pub(super) fn best_salvo(&self, view: View, soft: &Exposure, least_row: i8) -> Option<Salvo> {
        let thrift = i32::from(self.study.doctrine.fire.thrift);
        let top_row = self.board.charts.top_row();
        let mut volley = Volley::NONE;
        let mut best = None;
        let mut best_merit = i32::MIN;
        let mut kind = Volley::NONE;
        let mut shift = None;
        for (at, gun) in self.guns.iter().take(STACK_UNITS).enumerate() {
            volley.add(&gun.volley);
            if at == 0 || !volley.is_of_kind(&kind) {
                kind = volley;
                let exposure = view.exposure_to(volley, soft);
                shift = (exposure.steps > 0).then(|| view.target_shift(&volley, &exposure));
            }
            let row = shift.map(|shift| view.firers_row(&volley) + shift);
            if let Some(row) = row.filter(|&row| row >= least_row.into()) {
                let merit = 8 * row.min(top_row) - thrift * at as i32;
                if merit > best_merit {
                    best_merit = merit;
                    best = Some(Salvo { count: at + 1, row });
                }
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::super::Player;
    use super::*;
    use crate::board::Targets;
    use crate::state::Next;
    use crate::tests::HARNESS;
    use sandtable_core::{AnyGame, Progress, Side};
    use sandtable_input::Request;

    /// Checks each hex that the bound passes over against a full muster, and gives their number.
    fn check_bound(player: &mut Tactician, view: View) -> usize {
        player.contacts.forget();
        player.idle_mortars.list(view, &player.study.survey.mortars);
        player.contacts.draw_up(view);
        player.rank_targets(view);
        let mut passed_over = 0;
        for target in player.contacts.all().to_vec() {
            if player.could_come_to_anything(view, target) {
                continue;
            }
            passed_over += 1;
            let soft = view.exposure(target.cell, Targets::SOFT);
            for timing in [Timing::BeforeMoves, Timing::AfterMoves] {
                player.muster(view, target, &soft, timing);
                let mut volley = Volley::NONE;
                for gun in &player.guns {
                    volley.add(&gun.volley);
                    let exposure = view.exposure_to(volley, &soft);
                    let is_weak = view.area_row(volley, &exposure, false) < player.least_row().into();
                    assert!(!gun.is_mortar() && (is_weak || exposure.steps == 0), "{target:?}");
                }
            }
        }
        passed_over
    }

    #[test]
    fn no_hex_that_the_bound_passes_over_has_a_mortar_or_a_strong_enough_salvo() {
        for (scenario, games) in [("raging-storm/duke-of-boots", 30), ("raging-storm/high-price", 2)] {
            let loaded =
                HARNESS.loaded(&Request::new(scenario).policy("german", "best").policy("british", "best"));
            let board = loaded.board();
            let mut passed_over = 0;
            for side in Side::BOTH {
                let Player::Heuristic(study) = &loaded.players[side] else { unreachable!() };
                let mut player = Tactician::new(board, study);
                for playout in 0..games {
                    let mut game = loaded.game(playout);
                    while game.advance() == Progress::Playing {
                        if matches!(game.state.next, Next::FirstAction | Next::SecondAction) {
                            player.enemy_has_moved = game.state.next == Next::SecondAction;
                            passed_over += check_bound(&mut player, game.state.view(board, side));
                        }
                    }
                }
            }
            assert!(passed_over > 1000, "{scenario}: {passed_over}");
        }
    }
}
