//! Before play: the preparation's plot, each force's objectives, minefields and set-up.

use super::posts::Role;
use super::tactician::Tactician;
use crate::engine::Dice;
use crate::hex::Cell;
use crate::systems::tcs::board::UnitId;
use crate::systems::tcs::orders::{Order, Watch};
use crate::systems::tcs::spec::Class;
use crate::systems::tcs::view::{Hq, View};
use arrayvec::ArrayVec;

/// Hexes drawn from a ranked list, of which a unit takes the best.
const DRAWS: usize = 3;

impl Tactician<'_> {
    /// Batteries are plotted on objectives, where the enemy must be.
    pub(super) fn plot_preparation(&self, hq: &mut Hq, dice: &mut Dice) {
        let (board, study) = (self.board, self.study);
        let Some(preparation) = &board.armies[study.side].preparation else { return };
        if let Some(target) = dice.pick(&study.posts.rocket_targets) {
            hq.order(Order::Plot { battery: None, target });
        }
        for area in board.roster.areas.iter().filter(|area| area.side != study.side) {
            let inside = study.goals.iter().map(|goal| goal.cell).filter(|&cell| area.distance.at(cell) == 0);
            let mut targets = inside.cycle().skip(dice.below(study.goals.len() as u32) as usize);
            for &battery in study.batteries.iter().take(preparation.batteries.into()) {
                let target = targets.next().or_else(|| dice.pick(&area.cells));
                if let Some(target) =
                    target.filter(|&target| hq.view().check_plot(Some(battery), target).is_ok())
                {
                    hq.order(Order::Plot { battery: Some(battery), target });
                }
            }
        }
    }

    pub(super) fn deploy(&mut self, hq: &mut Hq, dice: &mut Dice) {
        let (board, study) = (self.board, self.study);
        let (fire, objectives) = (&study.doctrine.fire, study.goals_of.len());
        hq.order(Order::Watch(Watch {
            least_row: fire.overwatch_least_row,
            area_range: fire.overwatch_range,
        }));
        // The attacker weighs an objective by its garrison, and the defender by how well it can be held.
        let mut pull: ArrayVec<i32, 64> = match study.attacks() {
            true => (0..objectives).map(|objective| self.garrison(hq.view(), objective)).collect(),
            false => study.posts.strength.iter().map(|strength| strength + dice.below(6) as i32).collect(),
        };
        let main = (0..objectives).max_by_key(|&objective| pull[objective]).unwrap_or(0);
        self.lay_mines(hq, main, dice);
        let mut unheld = (0..objectives).map(|offset| (main + offset) % objectives);
        for (number, force) in
            board.roster.forces.iter().enumerate().filter(|(_, force)| force.side == study.side)
        {
            let goals = match &study.plans[number] {
                Some(plan) => plan,
                None if study.attacks() => &study.tours[self.first_objective(number, &mut pull, dice)],
                None => &study.tours[main],
            };
            hq.order(Order::Sheet { force: number as u16, goals });
            for unit in force.units.clone().map(UnitId) {
                if !hq.view().awaits_set_up(unit) {
                    continue;
                }
                let holds = !study.attacks() && board.counter(unit).class == Class::Infantry;
                let post = holds.then(|| unheld.next()).flatten().map(|objective| self.first_hex(objective));
                let post = post.filter(|&cell| hq.view().may_set_up(unit, cell));
                let anchor = match goals.first() {
                    Some(&first) if study.attacks() || dice.chance(study.doctrine.set_up.concentration) => {
                        first
                    }
                    _ => dice.pick(goals).unwrap_or(0),
                };
                if let Some(cell) = post.or_else(|| self.choose_post(hq.view(), unit, anchor.into(), dice)) {
                    let far = board.grid().distance(cell, self.first_hex(anchor.into())) > 5;
                    let moving = study.attacks() && far && board.counter(unit).class != Class::Mortar;
                    hq.order(Order::Place { unit, cell, moving });
                }
            }
        }
    }

    fn first_hex(&self, objective: usize) -> Cell {
        self.study.goals[self.study.goals_of[objective].start].cell
    }

    /// The enemy steps on and around an objective.
    fn garrison(&self, view: View, objective: usize) -> i32 {
        let centre = self.first_hex(objective);
        let steps = |cell| view.open.steps_in(cell) as i32;
        let mut total = if view.enemies().contains(centre) { steps(centre) } else { 0 };
        self.board.sight.table.scan(centre, 2, view.enemies(), |cell, _| total += steps(cell));
        total
    }

    /// The objective that is near and still short of attackers. `need` falls by those sent.
    fn first_objective(&self, force: usize, need: &mut [i32], dice: &mut Dice) -> usize {
        let (distances, weights) = (&self.study.posts.distances[force], &self.study.doctrine.set_up);
        let remoteness = &self.study.posts.remoteness;
        let appeal = |at: usize| {
            need[at] * i32::from(weights.concentration) - 200 * distances[at]
                + 2 * i32::from(weights.far_sight) * remoteness[at]
        };
        let chosen =
            (0..need.len()).map(|at| (appeal(at) + dice.below(400) as i32, at)).max().map_or(0, |(_, at)| at);
        need[chosen] -= self.board.roster.forces[force].units.len() as i32 * 2;
        chosen
    }

    fn lay_mines(&self, hq: &mut Hq, objective: usize, dice: &mut Dice) {
        let posts = &self.study.posts.mines[objective];
        for &(cell, _) in posts.iter().skip(dice.below(posts.len().min(3) as u32) as usize) {
            if hq.view().staff.minefields == 0 {
                break;
            } else if hq.view().may_mine(cell) {
                hq.order(Order::LayMines(cell));
            }
        }
    }

    /// Whether the side's own rockets could well fall on a hex.
    #[inline]
    pub(super) fn is_under_rockets(&self, view: View, cell: Cell) -> bool {
        let aim = view.staff.plots.first().filter(|plot| plot.battery.is_none());
        aim.is_some_and(|plot| {
            self.board.grid().distance(cell, plot.target) < self.study.doctrine.set_up.rocket_clearance.into()
        })
    }

    fn choose_post(&self, view: View, unit: UnitId, objective: usize, dice: &mut Dice) -> Option<Cell> {
        let (counter, crowding) = (self.board.counter(unit), i32::from(self.study.doctrine.set_up.crowding));
        let posts =
            &self.study.posts.hexes[usize::from(counter.force)][objective][Role::of(counter) as usize];
        let mut best = None;
        for _ in 0..DRAWS {
            let Some((cell, merit)) = dice.pick(posts) else { break };
            let risks = self.crowding(view, unit, cell) + 2 * i32::from(self.is_under_rockets(view, cell));
            let merit = Some((merit - crowding * risks, cell));
            if merit > best && view.may_set_up(unit, cell) {
                best = merit;
            }
        }
        let anywhere = || self.board.force_of(unit).zone.iter().find(|&cell| view.may_set_up(unit, cell));
        best.map(|(_, cell)| cell).or_else(anywhere)
    }

    /// 0 for an empty hex, and else more the better a target the stack would be.
    #[inline]
    pub(super) fn crowding(&self, view: View, unit: UnitId, cell: Cell) -> i32 {
        let steps = view.open.steps_in(cell);
        let shift = self.board.charts.stacking[(steps + u32::from(view.unit(unit).steps)).min(255) as usize];
        i32::from(steps > 0) * (1 + i32::from(shift.max(0)))
    }
}
