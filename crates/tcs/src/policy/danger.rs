//! The overwatch that a unit would draw in a hex, as the harm that it promises. See [`Odds::harm`].

use super::odds::Odds;
use super::study::Study;
use crate::board::{Board, Targets, UnitId};
use crate::rules::{Exposure, Volley, is_surely_unseen};
use crate::state::{Stack, Status};
use crate::view::View;
use sandtable_geometry::hex::{Cell, Memo};

/// Area fire from beyond this is too weak, and too seldom spots, to be feared.
const FEARED_WITHIN: u32 = 8;

/// The danger of entering each hex, as it was when a unit first thought of that in a phase. Many take the same ways,
/// and little changes while they move.
#[derive(Clone)]
pub struct Dangers<'a> {
    study: &'a Study,
    on_foot: Memo<i16>,
    /// With the armour of the last vehicle that asked.
    driving: Memo<(u8, i16)>,
}

impl<'a> Dangers<'a> {
    pub fn new(board: &Board, study: &'a Study) -> Dangers<'a> {
        Dangers { study, on_foot: Memo::new(board.grid()), driving: Memo::new(board.grid()) }
    }

    pub fn forget(&mut self) {
        self.on_foot.forget();
        self.driving.forget();
    }

    #[inline]
    pub fn on_foot(&self, view: View, unit: UnitId, cell: Cell) -> i32 {
        self.on_foot.find(cell).unwrap_or_else(|| self.note_on_foot(view, unit, cell)).into()
    }

    #[inline(never)]
    fn note_on_foot(&self, view: View, unit: UnitId, cell: Cell) -> i16 {
        let harm = to_troops(view, &self.study.odds, unit, cell, Status::MOVING) as i16;
        self.on_foot.note(cell, harm);
        harm
    }

    #[inline]
    pub fn driving(&self, view: View, unit: UnitId, cell: Cell) -> i32 {
        let armour = view.board.counter(unit).defence;
        if let Some((_, harm)) = self.driving.find(cell).filter(|&(of, _)| of == armour) {
            return harm.into();
        }
        let harm =
            to_vehicle(view, &self.study.odds, unit, cell, self.study.doctrine.movement.gun_respect.into());
        self.driving.note(cell, (armour, harm as i16));
        harm
    }
}

/// What a unit would offer in a hex, with those who are there already.
#[inline(always)]
fn exposure(view: View, unit: UnitId, cell: Cell, status: Status, kinds: Targets) -> Exposure {
    let mut there = *view.unit(unit);
    there.status = status;
    view.exposure_with(unit, &there, cell, kinds)
}

/// To troops or a gun that have some `status` in a hex: in Move Mode as they enter it, or having fired.
pub fn to_troops(view: View, odds: &Odds, unit: UnitId, cell: Cell, status: Status) -> i32 {
    to_troops_until(view, odds, unit, cell, status, i32::MAX)
}

/// Whether that is more than a `limit`, which the nearest enemies mostly settle.
pub fn exceeds(view: View, odds: &Odds, unit: UnitId, status: Status, limit: i32) -> bool {
    to_troops_until(view, odds, unit, view.unit(unit).cell, status, limit) > limit
}

/// Each hex fires apart, and only those who have spotted the target fire. The count stops once it is over `limit`.
fn to_troops_until(view: View, odds: &Odds, unit: UnitId, cell: Cell, status: Status, limit: i32) -> i32 {
    let board = view.board;
    let charts = &board.charts;
    let reach = view.seen_within(cell).min(FEARED_WITHIN);
    if is_surely_unseen(cell, reach, view.enemies()) {
        return 0;
    }
    let target = &exposure(view, unit, cell, status, Targets::SOFT);
    let reach = reach.min(charts.spotting_range(target.rung + charts.keenest_firer));
    let shift = view.target_shift(&Volley::LOW, target);
    let mut harm = 0;
    for line in board.sight.table.seen(cell, reach, view.enemies()) {
        let fire = view.line_of_fire(line);
        let mut volley = Volley::NONE;
        for (id, firer) in view.open.stack(line.cell) {
            let counter = board.counter(id);
            if firer.is_watching() && view.reaches(firer, counter, line.range) && fire.spots(firer, target) {
                volley.add(&fire.unaimed_volley(firer, counter));
            }
        }
        if volley.strength > 0 && view.sees_out(line.cell, line.range) && !view.is_smoked(cell, line) {
            harm += odds.harm(view.firers_row(&volley) + shift);
            if harm > limit {
                break;
            }
        }
    }
    harm
}

/// To a vehicle that drives into a hex, from the guns within `reach`.
fn to_vehicle(view: View, odds: &Odds, unit: UnitId, cell: Cell, reach: u32) -> i32 {
    let board = view.board;
    let by_road = board.rulings.vehicles_road_bound || board.ground(cell).roads != 0;
    let target = exposure(view, unit, cell, Status::MOVING, Targets::VEHICLES);
    let spotted_within = board.charts.spotting_range(target.rung + board.charts.keenest_firer);
    let mut harm = 0;
    for line in
        board.sight.table.seen(cell, view.seen_within(cell).min(reach).min(spotted_within), view.enemies())
    {
        let mut guns = Stack::new();
        for (id, gun) in view.open.stack(line.cell) {
            if board.counter(id).gun > 0 && gun.is_watching() && view.can_engage(id, &target, line.range) {
                guns.push(id);
            }
        }
        if !guns.is_empty() && view.sees_out(line.cell, line.range) && !view.is_smoked(cell, line) {
            harm += odds.harm_to_vehicles(view.point_row(&guns, &target, by_road));
        }
    }
    harm
}
