//! Warships and railway guns: aimed where all the ways that they can scatter promise most.

use super::tactician::Tactician;
use crate::board::LongGun;
use crate::orders::Order;
use crate::view::{Hq, View};
use sandtable_geometry::hex::{Cell, Dir, RankedCell};

/// The enemy hexes, of those with most company and fewest friends near, whose scatter is worked out.
const CANDIDATES: usize = 5;

impl Tactician<'_> {
    pub(super) fn direct_long_guns(&mut self, hq: &mut Hq) {
        for (gun, listed) in (0..).zip(&self.board.long_guns) {
            let chosen = (hq.view().long_shots(gun) > 0).then(|| self.long_target(hq.view(), listed));
            let Some(target) = chosen.flatten() else { continue };
            while hq.view().long_shots(gun) > 0 {
                let observer = listed.needs_observer.then(|| self.observer(hq.view(), target)).flatten();
                if hq.view().check_long_shot(gun, observer, target).is_err() {
                    break;
                }
                hq.because(|_| {
                    "Of all its falls of shot, most hit the enemy and fewest hit friends".to_owned()
                });
                hq.order(Order::LongShot { gun, observer, target });
            }
        }
    }

    fn long_target(&mut self, view: View, gun: &LongGun) -> Option<Cell> {
        self.targets.clear();
        let lots = self.lots;
        let mut list = |cell: Cell| {
            let [enemies, friends] =
                [view.enemies(), view.friends()].map(|side| side.nearby(cell).count_within(3) as i32);
            self.targets.offer(RankedCell::new(lots.under(2 * friends - enemies, cell.index()), cell), true);
        };
        match gun.needs_observer {
            true => self.aimpoints.iter().for_each(|point| list(point.cell())),
            false => view.enemies().iter().for_each(list),
        }
        self.targets.sort_unstable();
        let is_observed = |&cell: &Cell| !gun.needs_observer || self.observer(view, cell).is_some();
        let candidates = self.targets.iter().map(|target| target.cell()).filter(is_observed).take(CANDIDATES);
        let best =
            candidates.map(|aim| (self.promise(view, gun, aim), aim)).max_by_key(|&(promise, _)| promise);
        best.filter(|&(promise, _)| promise > 0).map(|(_, aim)| aim)
    }

    /// The enemy hexes under all 36 falls of shot, less the friendly ones at their weight.
    fn promise(&self, view: View, gun: &LongGun, target: Cell) -> i32 {
        let grid = self.board.grid();
        let caution = i32::from(self.study.doctrine.artillery.caution);
        let falls = Dir::ALL.into_iter().flat_map(|dir| {
            (1..=6u8).filter_map(move |die| {
                grid.cell(grid.hex(target) + dir.times(die.saturating_sub(gun.scatter_less).into()))
            })
        });
        let harm = |fall: Cell| {
            let [enemies, friends] = [view.enemies(), view.friends()]
                .map(|side| side.nearby(fall).count_within(gun.radius) as i32);
            100 * enemies - caution * friends
        };
        falls.map(harm).sum()
    }
}
