//! The overwatch that a unit would draw in a hex, as the harm that it promises. See [`Odds::harm`].

use super::odds::Odds;
use super::study::Study;
use crate::board::{Board, Targets, UnitId};
use crate::rules::{Exposure, Volley};
use crate::state::{Stack, Status};
use crate::view::View;
use sandtable_geometry::hex::{Cell, Memo};

/// Area fire from beyond this is too weak, and too seldom spots, to be feared.
const FEARED_WITHIN: u32 = 8;

/// The danger of entering each empty hex, as it was when a unit first thought of that in a phase. Many take the same
/// ways, and little changes while they move.
#[derive(Clone)]
pub struct Dangers<'a> {
    study: &'a Study,
    on_foot: Memo<i16>,
    /// With the armour of the vehicle that asked.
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
        let work_out = || to_troops(view, &self.study.odds, unit, cell, Status::MOVING);
        if view.open.is_empty(cell) {
            self.on_foot.get(cell, || work_out() as i16).into()
        } else {
            work_out()
        }
    }

    pub fn driving(&self, view: View, unit: UnitId, cell: Cell) -> i32 {
        let reach = self.study.doctrine.movement.gun_respect.into();
        let work_out = || to_vehicle(view, &self.study.odds, unit, cell, reach);
        let armour = view.board.counter(unit).defence;
        let noted = view.open.is_empty(cell).then(|| self.driving.get(cell, || (armour, work_out() as i16)));
        noted.filter(|&(of, _)| of == armour).map_or_else(work_out, |(_, harm)| harm.into())
    }
}

/// What a unit would offer in a hex, with those who are there already.
#[inline]
fn exposure(view: View, unit: UnitId, cell: Cell, status: Status, kinds: Targets) -> Exposure {
    let mut there = *view.unit(unit);
    there.status = status;
    let others = view.open.stack(cell).filter(|&(other, _)| other != unit);
    view.exposure_of(others.chain([(unit, &there)]), cell, kinds)
}

/// To troops or a gun that have some `status` in a hex: in Move Mode as they enter it, or having fired.
#[inline]
pub fn to_troops(view: View, odds: &Odds, unit: UnitId, cell: Cell, status: Status) -> i32 {
    let board = view.board;
    let reach = view.seen_within(cell).min(FEARED_WITHIN);
    if !board.sight.table.any(cell, reach, view.enemies()) {
        return 0;
    }
    let target = exposure(view, unit, cell, status, Targets::SOFT);
    let reach = reach.min(board.charts.spotting_range(target.rung + board.charts.keenest_firer));
    let mut harm = 0;
    board.sight.table.scan(cell, reach, view.enemies(), |from, range| {
        let mut volley = Volley::NONE;
        for (id, firer) in view.open.stack(from) {
            if firer.is_watching() && view.reaches(id, range) && view.spots(firer, &target, range) {
                volley = volley.join(view.volley(id, cell, range, true));
            }
        }
        if volley.strength > 0 && view.is_clear(from, cell, range) {
            harm += odds.harm(view.area_row(volley, &target, false));
        }
    });
    harm
}

/// To a vehicle that drives into a hex, from the guns within `reach`.
fn to_vehicle(view: View, odds: &Odds, unit: UnitId, cell: Cell, reach: u32) -> i32 {
    let board = view.board;
    let by_road = board.rulings.vehicles_road_bound || board.ground(cell).roads != 0;
    let mut target = None;
    let mut harm = 0;
    board.sight.table.scan(cell, view.seen_within(cell).min(reach), view.enemies(), |from, range| {
        let mut guns = Stack::new();
        for (id, _) in
            view.open.stack(from).filter(|&(id, gun)| board.counter(id).gun > 0 && gun.is_watching())
        {
            let target =
                target.get_or_insert_with(|| exposure(view, unit, cell, Status::MOVING, Targets::VEHICLES));
            if view.can_engage(id, target, range) {
                guns.push(id);
            }
        }
        if let Some(target) = target.filter(|_| !guns.is_empty() && view.is_clear(from, cell, range)) {
            harm += odds.harm_to_vehicles(view.point_row(&guns, &target, by_road));
        }
    });
    harm
}
