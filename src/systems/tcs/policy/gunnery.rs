//! Off-map artillery: which hexes are worth shelling, and how much of the ammunition to spend now.

use super::tactician::Tactician;
use crate::engine::Dice;
use crate::hex::Cell;
use crate::systems::tcs::board::{Light, Targets, UnitId};
use crate::systems::tcs::orders::{Mission, Order, Shell};
use crate::systems::tcs::state::Marks;
use crate::systems::tcs::view::{Hq, View};

/// The strength at which hexes are compared.
const NOMINAL_STRENGTH: u32 = 20;
/// Illumination farther off than this shows little worth the round.
const ILLUM_RANGE: u32 = 6;

/// An enemy hex that an observer sees.
#[derive(Clone, Copy, Debug)]
pub struct Aimpoint {
    cell: Cell,
    observer: UnitId,
    /// The steps that a good shoot on this hex alone would take, in 36ths.
    harm: i32,
    /// The same for its zone, less the risk to friends.
    value: i32,
}

impl Tactician<'_> {
    pub(super) fn direct_guns(&mut self, hq: &mut Hq, dice: &mut Dice) {
        let (study, view) = (self.study, hq.view());
        let doctrine = &study.doctrine.artillery;
        let stocked = |shell: Shell| view.staff.ammunition.iter().any(|rounds| rounds[shell.stock()] > 0);
        let (has_he, smokes) = (stocked(Shell::He), doctrine.smoke && view.open.light != Light::Night && stocked(Shell::Smoke));
        if doctrine.illuminate && view.open.light == Light::Night && has_he && stocked(Shell::Illum) {
            self.light_up(hq);
        }
        if !has_he && !smokes {
            return;
        }
        self.find_aimpoints(hq.view());
        if self.aimpoints.is_empty() {
            return;
        }
        for (at, &battery) in study.batteries.iter().enumerate() {
            if hq.view().staff.batteries_used >> battery & 1 == 0 {
                self.shell_best(hq, battery, &study.batteries[at..], dice);
            }
        }
        if smokes {
            self.blind(hq);
        }
    }

    /// The nearest unit that can observe a hex.
    fn observer(&self, view: View, cell: Cell) -> Option<UnitId> {
        let mut nearest = (u32::MAX, None);
        view.friends_seeing(cell, 12, |from, range| {
            if range < nearest.0
                && let Some((id, _)) = view.open.stack(from).find(|&(id, _)| view.can_observe(id))
            {
                nearest = (range, Some(id));
            }
        });
        nearest.1
    }

    fn harm(&self, view: View, cell: Cell) -> i32 {
        let target = view.exposure(cell, Targets::SOFT);
        self.study.odds.losses(self.board.charts.row(NOMINAL_STRENGTH) + view.barrage_shift(&target), target.steps)
    }

    fn find_aimpoints(&mut self, view: View) {
        let (study, doctrine) = (self.study, &self.study.doctrine.artillery);
        self.aimpoints.clear();
        for cell in view.enemies().iter() {
            if let Some(observer) = self.observer(view, cell) {
                self.aimpoints.push(Aimpoint { cell, observer, harm: self.harm(view, cell), value: 0 });
            }
        }
        for at in 0..self.aimpoints.len() {
            let Aimpoint { cell, harm, .. } = self.aimpoints[at];
            let mut value = harm + harm * i32::from(doctrine.objective_weight) * i32::from(study.importance[cell.index()]) / 40;
            for next in self.board.grid().around(cell).into_iter().filter(|&next| !view.open.is_empty(next)) {
                let weight = if view.enemies().contains(next) { 100 } else { -i32::from(doctrine.caution) };
                value += self.harm(view, next) * weight / 100;
            }
            self.aimpoints[at].value = value;
        }
    }

    /// Spends up to this turn's share of a calibre. `rest` is the batteries yet to be used.
    fn shell_best(&mut self, hq: &mut Hq, battery: u8, rest: &[u8], dice: &mut Dice) {
        let (view, doctrine, army) = (hq.view(), &self.study.doctrine.artillery, &self.board.armies[self.study.side]);
        let (listed, turns_left) = (&army.batteries[usize::from(battery)], view.turns_left());
        let (stock, turns) = (u32::from(view.rounds_left(battery, Shell::He)), u32::from(self.board.schedule.last_turn()));
        // What should still be in hand after this turn, were the shells spent at the chosen rate.
        let due = u32::from(army.ammunition[listed.calibre][0]) * u32::from(doctrine.haste) * u32::from(view.open.turn) / (100 * turns);
        let keep = if turns_left > 1 { u32::from(army.ammunition[listed.calibre][0]).saturating_sub(due) } else { 0 };
        let budget = stock.saturating_sub(keep);
        let least = if turns_left > 2 { doctrine.least_value.into() } else { 1 };
        let fit = |point: &&mut Aimpoint| view.unit(point.observer).on_map() && view.can_observe(point.observer) && view.enemies().contains(point.cell);
        let Some(point) = self.aimpoints.iter_mut().filter(fit).max_by_key(|point| point.value) else { return };
        if budget == 0 || point.value < least {
            return;
        }
        let sharing = rest.iter().filter(|&&other| army.batteries[usize::from(other)].calibre == listed.calibre).count() as u32;
        let affords = |shell| budget >= view.rounds_for(shell).into();
        let shell = match () {
            _ if affords(Shell::Continuous) && dice.chance(doctrine.continuous) => Shell::Continuous,
            _ if affords(Shell::Fast) && (doctrine.fast || budget > 2 * sharing) => Shell::Fast,
            _ => Shell::He,
        };
        let single = Mission { battery, battalion: false, shell, observer: point.observer, target: point.cell };
        point.value -= point.value / 4;
        let joint = Mission { battalion: true, shell: Shell::He, ..single };
        let massed = doctrine.battalion && budget >= sharing && self.is_massed(view, single.target);
        if let Some(mission) = [joint, single].into_iter().skip(usize::from(!massed)).find(|&mission| view.check_mission(mission).is_ok()) {
            hq.order(Order::Mission(mission));
        }
    }

    /// Whether battalion fire would catch three times the stacks that a battery would, and no friend.
    fn is_massed(&self, view: View, cell: Cell) -> bool {
        let (table, radius) = (&self.board.sight.table, self.board.artillery.battalion_radius.value.into());
        let (mut wide, mut narrow) = (1, 1);
        table.scan(cell, radius, view.enemies(), |_, range| (wide, narrow) = (wide + 1, narrow + u32::from(range <= 1)));
        wide >= 3 * narrow && !table.any(cell, radius, view.friends())
    }

    /// The biggest group of the enemy that only the dark hides, and a unit that could call light on it.
    pub(super) fn darkest_target(&self, view: View) -> Option<(Cell, UnitId)> {
        let (table, reach) = (&self.board.sight.table, ILLUM_RANGE.min(view.open.visibility.into()));
        let mut best = (1, None);
        for cell in view.enemies().iter() {
            let mut company = 1;
            table.scan(cell, 2, view.enemies(), |_, _| company += 1);
            if company <= best.0 || view.open.marks(cell).contains(Marks::LIT) || table.any(cell, 2, view.friends()) {
                continue;
            }
            table.scan(cell, reach, view.friends(), |from, range| {
                let observer = view.open.stack(from).find(|&(id, _)| view.can_observe(id));
                if let Some((id, _)) = observer.filter(|_| view.sees_if_lit(from, cell, range)) {
                    best = (company, Some((cell, id)));
                }
            });
        }
        best.1
    }

    /// The lightest battery that has the round fires it.
    fn fire_marker(&self, hq: &mut Hq, shell: Shell, target: Cell, observer: UnitId) {
        let missions = self.study.batteries.iter().rev().map(|&battery| Mission { battery, battalion: false, shell, observer, target });
        if let Some(mission) = missions.into_iter().find(|&mission| hq.view().check_mission(mission).is_ok()) {
            hq.order(Order::Mission(mission));
        }
    }

    fn light_up(&self, hq: &mut Hq) {
        if let Some((target, observer)) = self.darkest_target(hq.view()) {
            self.fire_marker(hq, Shell::Illum, target, observer);
        }
    }

    /// Smokes the best target that no friend is close enough to fight.
    fn blind(&self, hq: &mut Hq) {
        let view = hq.view();
        let apart = |point: &&Aimpoint| !self.board.sight.table.any(point.cell, 2, view.friends()) && !view.open.marks(point.cell).contains(Marks::SMOKE);
        if let Some(point) = self.aimpoints.iter().filter(apart).max_by_key(|point| point.value) {
            self.fire_marker(hq, Shell::Smoke, point.cell, point.observer);
        }
    }
}
