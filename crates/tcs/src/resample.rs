//! Draws again what one side has written down, and its enemy cannot see.
//!
//! What shows on the table stays: which forces act together on what type of sheet, and the places that they have
//! passed or defend. So does ammunition, which anyone can count from the scenario and the missions fired.

use crate::board::{Board, PlaceKind};
use crate::orders::{Draft, Watch};
use crate::spec::SheetKind;
use crate::staff::{Duty, Itinerary, Plot};
use crate::state::{Next, State};
use crate::view::View;
use sandtable_core::{Dice, Side};
use sandtable_geometry::hex::Cell;

/// The chance in percent that a force has a draft.
const HAS_DRAFT: u8 = 25;

/// Replaces the secrets of `owner`, without looking at them.
pub fn redraw_secrets(board: &Board, state: &mut State, owner: Side, dice: &mut Dice) {
    if matches!(state.next, Next::SetUp | Next::Infiltration | Next::Preparation) {
        redraw_plots(board, state, owner, dice);
    }
    if matches!(state.next, Next::Plotting | Next::SetUp) {
        return;
    }
    state.staffs[owner].watch = Watch { least_row: dice.below(4) as i8, area_range: 4 + dice.below(9) as u8 };
    state.staffs[owner].keep_only_sheets_in_effect();
    for slot in 0..state.staffs[owner].sheets.len() as u16 {
        redraw_sheet(board, state, owner, slot, dice);
    }
    if state.open.turn > 0 {
        redraw_drafts(board, state, owner, dice);
    }
    state.staffs[owner].note_drafts();
}

/// Any hexes of the enemy's defence areas. Rockets with none to aim at fall anywhere.
fn redraw_plots(board: &Board, state: &mut State, owner: Side, dice: &mut Dice) {
    state.staffs[owner].plots.clear();
    let mut plot = |battery, target| {
        if state.view(board, owner).check_plot(battery, target).is_ok() {
            state.staffs[owner].plots.push(Plot { battery, target });
        }
    };
    let areas =
        || board.roster.areas.iter().filter(|area| area.side != owner).map(|area| board.place(area.place));
    let defended = one_of(areas().flat_map(|area| area.cells.iter().copied()), dice);
    if let Some(target) = defended.or_else(|| any_hex(board, dice)) {
        plot(None, target);
    }
    let batteries = board.armies[owner].batteries.len() as u32;
    for area in areas() {
        let first = dice.below(batteries);
        for battery in (first..batteries).chain(0..first) {
            dice.pick(&area.cells).into_iter().for_each(|target| plot(Some(battery as u8), target));
        }
    }
}

/// The losses at which a sheet in effect fails, and for an attack or a move the places still ahead.
fn redraw_sheet(board: &Board, state: &mut State, owner: Side, slot: u16, dice: &mut Dice) {
    let view = state.view(board, owner);
    let mut sheet = view.staff.sheet(slot).clone();
    let now: u32 = view.forces_on(slot).map(|force| view.open.strength[usize::from(force)]).sum();
    let then: u32 = view.forces_on(slot).map(|force| view.staff.task(force).steps_then).sum();
    let lost = (100 * (then - now) / then.max(1)).min(99);
    sheet.fails_at = (100 - dice.below(100 - lost)) as u8;
    sheet.rally = None;
    // Units that have left the map show where their sheet leads.
    if !sheet.kind.defends() && sheet.exited == [0; 3] {
        sheet.route.truncate(sheet.leg.into());
        extend_route(view, &mut sheet.route, dice);
        for &force in &sheet.forces {
            if state.staffs[owner].task(force).duty != Duty::Reserve {
                state.set_out_for(board, owner, force, sheet.place());
            }
        }
    }
    *state.staffs[owner].sheet_mut(slot) = sheet;
}

/// Attacks that were written in the last command phase.
fn redraw_drafts(board: &Board, state: &mut State, owner: Side, dice: &mut Dice) {
    for (force, _) in board.roster.forces_of(owner) {
        let view = state.view(board, owner);
        let mut route = Itinerary::new();
        extend_route(view, &mut route, dice);
        let fails_at = 100 - dice.below(80) as u8;
        let draft = Draft {
            kind: SheetKind::Attack,
            route: &route,
            forces: &[force],
            reserves: &[],
            fails_at,
            rally: None,
        };
        if dice.chance(HAS_DRAFT) && view.check_draft(draft).is_ok() {
            let size = view.board.sheet_size(draft.forces);
            // Counted down from the top, so that no policy takes it for a sheet that it remembers.
            state.staffs[owner].write(board, u16::MAX - force, draft, size);
        }
    }
}

/// Adds one place or more: objectives that the side does not hold, or else any objective or zone, or else a hex.
fn extend_route(view: View, route: &mut Itinerary, dice: &mut Dice) {
    let board = view.board;
    let room = u32::from(*board.rulings.sheet_places) - route.len() as u32;
    let passed = route.len();
    for _ in 0..=dice.below(room) {
        let unused = board.places.numbers().filter(|place| !route[passed..].contains(place));
        let is_wanted =
            |&place: &u16| board.place(place).kind == PlaceKind::Objective && !view.has_taken(place);
        let next = one_of(unused.clone().filter(is_wanted), dice).or_else(|| one_of(unused, dice));
        route.extend(next);
    }
    if route.len() == passed {
        route.extend(any_hex(board, dice).map(|cell| board.places.of_hex(cell)));
    }
}

fn any_hex(board: &Board, dice: &mut Dice) -> Option<Cell> {
    let cells = || board.grid().cells();
    cells().nth(dice.below(cells().count() as u32) as usize)
}

fn one_of<T>(mut items: impl Iterator<Item = T> + Clone, dice: &mut Dice) -> Option<T> {
    let count = items.clone().count();
    items.nth(dice.below(count as u32) as usize)
}
