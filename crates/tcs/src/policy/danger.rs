//! The overwatch that a unit would draw in a hex, as the harm that it promises. See [`Odds::harm`].

use super::odds::Odds;
use crate::board::{Targets, UnitId};
use crate::rules::{Exposure, Volley};
use crate::state::{Stack, Status, UnitState};
use crate::view::View;
use sandtable_geometry::hex::Cell;

/// Area fire from beyond this is too weak, and too seldom spots, to be feared.
const FEARED_WITHIN: u32 = 8;

/// Whether a unit would fire overwatch.
#[inline]
pub fn is_watching(unit: &UnitState) -> bool {
    !unit.is(Status::MOVING | Status::FIRED | Status::PARALYZED)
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
            if is_watching(firer) && view.reaches(id, range) && view.spots(firer, &target, range) {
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
pub fn to_vehicle(view: View, odds: &Odds, unit: UnitId, cell: Cell, reach: u32) -> i32 {
    let board = view.board;
    let by_road = board.rulings.vehicles_road_bound || board.ground(cell).roads != 0;
    let mut target = None;
    let mut harm = 0;
    board.sight.table.scan(cell, view.seen_within(cell).min(reach), view.enemies(), |from, range| {
        let mut guns = Stack::new();
        for (id, _) in
            view.open.stack(from).filter(|&(id, gun)| board.counter(id).gun > 0 && is_watching(gun))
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
