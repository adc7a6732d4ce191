//! Places at which no march could end. A retreat can, so a position may have a team there if it says `anyway`.

use crate::board::{Board, Team};
use crate::spec::INCH;
use sandtable_core::Side;
use sandtable_geometry::plane::Point;

/// Where a team is on the table.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub at: Point,
    pub is_afloat: bool,
}

/// What is wrong with a team's place, among the teams that have a `spot`.
pub(super) fn objection(
    board: &Board,
    side: Side,
    team: Team,
    spot: impl Fn(Side, Team) -> Option<Spot>,
) -> Option<String> {
    let army = &board.armies[side];
    let enemy = &board.armies[side.enemy()];
    let ground = &board.ground;
    let own = spot(side, team)?;
    let is_vehicle = army.vehicles.has(team);
    if is_vehicle && ground.piece_at(own.at).is_some_and(|piece| ground.barring_vehicles.has(piece)) {
        return Some("no vehicle can enter the ground here".to_owned());
    }
    let is_in_the_way = |&friend: &Team| {
        spot(side, friend).is_some_and(|other| other.at.is_within(board.command.room.0, own.at))
    };
    if let Some(friend) = (army.all - army.sections[team]).iter().find(is_in_the_way) {
        let inches = ground.table.length(board.command.room.0);
        return Some(format!(
            "this is within {inches} inches of {}, so it has no room",
            army.teams[friend].name
        ));
    }
    let is_too_near = |&foe: &Team| {
        spot(side.enemy(), foe).is_some_and(|other| {
            let can_fight = !(is_vehicle || own.is_afloat || enemy.vehicles.has(foe) || other.is_afloat);
            other.at.is_within(if can_fight { board.close_combat.within.0 } else { INCH }, own.at)
        })
    };
    let foe = enemy.all.iter().find(is_too_near)?;
    Some(format!("this is in contact with the enemy's {}", enemy.teams[foe].name))
}
