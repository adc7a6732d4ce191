//! The ways to win banners other than by killing.

use super::{Map, Roster, SIDE_IDS};
use crate::hex::{Hex, Hexes};
use crate::spec::{GoalKind, GoalSpec, Moment, SideSpec};
use sandtable_core::{Diagnostics, Side};
use sandtable_input::{At, Result};

const MOST_GOALS: usize = 64;

/// Each hex of a capture is a goal of its own.
pub(crate) struct Goal {
    /// Such as `top_hold_e4`.
    pub id: String,
    pub side: Side,
    pub kind: GoalKind,
    /// Only a capture has one.
    pub when: Option<Moment>,
    pub hexes: Hexes,
    pub banners: u8,
    pub clears: bool,
}

impl Goal {
    /// How often it can score at once.
    pub fn most_times(&self, roster: &Roster) -> u8 {
        if self.kind == GoalKind::Exit { (roster.of[self.side] & roster.units).len() as u8 } else { 1 }
    }
}

fn hexes_of(spec: &At<GoalSpec>, map: &Map) -> Result<Hexes> {
    let is_capture = spec.kind == GoalKind::Capture;
    let hexes: Hexes = Diagnostics::gather(spec.hexes.iter().map(Hex::read))?.into_iter().collect();
    let place = &spec.place;
    place.require(hexes.any(), "a goal needs at least one hex")?;
    place.require(
        !is_capture || spec.when.is_some(),
        "a capture needs `when`, which is \"start\" or \"stop\"",
    )?;
    place
        .require(is_capture || spec.when.is_none() && !spec.clear, "only a capture has `when` and `clear`")?;
    match (hexes - map.passable).iter().next() {
        Some(hex) => Err(place.error(format!("no unit can enter {hex}, so it cannot be a goal"))),
        None => Ok(hexes),
    }
}

pub(super) fn read(sides: [&At<SideSpec>; 2], map: &Map, faults: &mut Diagnostics) -> Vec<Goal> {
    let mut goals: Vec<Goal> = Vec::new();
    for (side, spec) in
        Side::BOTH.into_iter().flat_map(|side| sides[side].goals.iter().map(move |goal| (side, goal)))
    {
        let Some(all) = faults.keep(hexes_of(spec, map)) else { continue };
        if let Some(hex) = all.iter().find(|hex| spec.kind == GoalKind::Exit && hex.around().count() == 6) {
            faults.warn(spec.place.error(format!("the exit {hex} is not on an edge of the board")));
        }
        let is_capture = spec.kind == GoalKind::Capture;
        for first in all.iter().take(if is_capture { Hex::COUNT } else { 1 }) {
            let mut id = format!("{}_{:?}_{first}", SIDE_IDS[side], spec.kind).to_lowercase();
            if goals.iter().any(|other| other.id == id) {
                id = format!("{id}_{}", goals.len() + 1);
            }
            let hexes = if is_capture { first.only() } else { all };
            let GoalSpec { kind, when, banners, clear, .. } = spec.value;
            goals.push(Goal { id, side, kind, when, hexes, banners: banners.0, clears: clear });
        }
        let cause = format!("there may be at most {MOST_GOALS} goals, with each hex of a capture as one");
        if faults.keep(spec.place.require(goals.len() <= MOST_GOALS, cause)).is_none() {
            break;
        }
    }
    goals
}
