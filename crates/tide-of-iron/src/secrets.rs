//! Drawing again what a side cannot know: which of the enemy's concealed units is under which marker.
//!
//! The order of battle is open, so a side knows which units are concealed. Cards are held face up, and are drawn
//! by the dice, so a deck has no order to hide.

use super::board::{Board, Features, Traits};
use super::state::State;
use super::units::{UnitId, Units};
use sandtable_core::{Dice, Side};
use sandtable_geometry::hex::Cell;

/// A try fails only where a hex has more markers than room for vehicles, and the wrong ones were kept for them.
const MOST_TRIES: usize = 1000;

/// What both sides have seen of a concealed unit.
struct Marker {
    cell: Cell,
    /// Its place in the stack.
    slot: usize,
    hidden_in: Cell,
    is_fresh: bool,
    in_op_fire: bool,
}

impl Marker {
    /// Whether a unit could have done all that this marker has.
    fn fits(&self, board: &Board, unit: UnitId) -> bool {
        let counter = board.roster.counter(unit);
        let profile = board.profile(counter.profile);
        let ground = board.ground(self.hidden_in);
        let could_hide = match profile.is(Traits::VEHICLE) {
            true => ground.is(Features::HIDES_VEHICLES) && self.cell == self.hidden_in,
            false => ground.is(Features::HIDES_SQUADS),
        };
        could_hide
            && board.roster.zone(unit).contains(&self.hidden_in)
            && board.terrain.bears(self.hidden_in, profile.mobility)
            && (!self.in_op_fire || profile.is_armed() && !profile.is(Traits::MORTAR))
    }
}

/// Deals the concealed units of `side`'s enemy out among their markers.
pub(crate) fn resample(board: &Board, state: &mut State, side: Side, dice: &mut Dice) {
    let owner = side.enemy();
    let concealed = state.now.armies[owner].concealed;
    let markers = markers(state, owner);
    let Some(dealt) = (0..MOST_TRIES).find_map(|_| deal(board, state, owner, &markers, dice)) else { return };
    for (marker, unit) in markers.iter().zip(dealt) {
        state.unit(unit).at = marker.cell;
        state.unit(unit).hidden_in = marker.hidden_in;
        state.lookouts.post(board, unit, marker.cell);
        let spot = state.spot(marker.cell);
        let before = std::mem::replace(&mut spot.stack[marker.slot], unit);
        spot.vehicles =
            spot.vehicles + u8::from(is_vehicle(board, unit)) - u8::from(is_vehicle(board, before));
        state.army(unit).fresh.set(unit, marker.is_fresh);
        state.army(unit).op_fire.set(unit, marker.in_op_fire);
    }
    state.now.armies[owner].altered |= concealed;
}

fn is_vehicle(board: &Board, unit: UnitId) -> bool {
    !board.roster.armies[unit.side()].squads.has(unit)
}

/// In the map's order, which says nothing of what is under them.
fn markers(state: &State, owner: Side) -> Vec<Marker> {
    let army = &state.now.armies[owner];
    let marker = |unit: UnitId| {
        let counter = state.now.units[unit.index()];
        Some(Marker {
            cell: counter.at,
            slot: state.spots[counter.at.index()].units().position(|other| other == unit)?,
            hidden_in: counter.hidden_in,
            is_fresh: army.fresh.has(unit),
            in_op_fire: army.op_fire.has(unit),
        })
    };
    let mut markers: Vec<Marker> = army.concealed.of(owner).filter_map(marker).collect();
    markers.sort_by_key(|marker| (marker.cell, marker.slot));
    markers
}

fn shuffled<T>(mut items: Vec<T>, dice: &mut Dice) -> Vec<T> {
    for last in (1..items.len()).rev() {
        items.swap(last, dice.below(last as u32 + 1) as usize);
    }
    items
}

/// A unit for each marker, if one try finds that.
fn deal(
    board: &Board,
    state: &State,
    owner: Side,
    markers: &[Marker],
    dice: &mut Dice,
) -> Option<Vec<UnitId>> {
    let concealed = state.now.armies[owner].concealed;
    let mut candidates = vec![Vec::new(); markers.len()];
    // The hex of each marker that may be a vehicle, so that none is overstacked.
    let mut kept_for_vehicles: Vec<Cell> = Vec::new();
    let order = shuffled((0..markers.len()).collect(), dice);
    for &at in &order {
        let marker = &markers[at];
        let stack = state.spots[marker.cell.index()].units();
        let in_view = stack.filter(|&unit| !concealed.has(unit) && is_vehicle(board, unit)).count();
        let kept = kept_for_vehicles.iter().filter(|&&cell| cell == marker.cell).count();
        let has_room = in_view + kept < board.movement.stack_vehicles.0.into();
        kept_for_vehicles.extend(has_room.then_some(marker.cell));
        let fitting = concealed
            .of(owner)
            .filter(|&unit| marker.fits(board, unit) && (has_room || !is_vehicle(board, unit)));
        candidates[at] = shuffled(fitting.collect(), dice);
    }
    let mut dealt = vec![None; markers.len()];
    let is_whole = order.iter().all(|&at| fill(at, &candidates, &mut dealt, &mut Units::default()));
    is_whole.then(|| dealt.into_iter().flatten().collect())
}

/// Finds a unit for one marker, by finding another for the marker that has it (Kuhn's algorithm for a matching).
fn fill(marker: usize, candidates: &[Vec<UnitId>], dealt: &mut [Option<UnitId>], tried: &mut Units) -> bool {
    for &unit in &candidates[marker] {
        if tried.has(unit) {
            continue;
        }
        tried.add(unit);
        let holder = dealt.iter().position(|&other| other == Some(unit));
        if holder.is_none_or(|holder| fill(holder, candidates, dealt, tried)) {
            dealt[marker] = Some(unit);
            return true;
        }
    }
    false
}
