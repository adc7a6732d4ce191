//! The counters and markers in the neutral terms of a replay.

use super::board::Board;
use super::spec::Exposure;
use super::state::State;
use sandtable_core::Side;
use sandtable_core::record::{Kit, Marking, Piece, Position, Stance, Symbol, bits};
use sandtable_geometry::plane::Rect;

pub fn kit(board: &Board) -> Kit {
    let pieces = Side::BOTH.into_iter().flat_map(|side| {
        let troops = &board.armies[side].troops;
        troops.all().iter().map(move |unit| {
            let info = &troops.units[unit];
            let symbol = match info.armour {
                Some(Exposure::Tank) => Symbol::Armour,
                Some(_) => Symbol::Transport,
                None if troops.observers.has(unit) => Symbol::Observer,
                None if troops.crews.has(unit) || info.anti_tank_range > info.range => Symbol::Gun,
                None if info.steps < 6 => Symbol::MachineGun,
                None => Symbol::Infantry,
            };
            Piece { name: info.name.clone(), side, symbol }
        })
    });
    let markers = [("Smoke", [0xff, 0xff, 0xff]), ("Fire", [0xe0, 0x70, 0x20])];
    Kit {
        pieces: pieces.collect(),
        states: vec![('D', "down"), ('H', "hidden from the enemy"), ('F', "in foxholes, or under a roof")],
        markings: markers.map(|(name, colour)| Marking::Marker { name, colour }).into(),
        strength: "men, or 1 for a vehicle",
    }
}

pub fn describe(board: &Board, state: &State, position: &mut Position) {
    let table = &board.ground.table;
    for (camp, army) in state.camps.iter().zip(&board.armies) {
        position.pieces.extend(army.troops.all().iter().map(|unit| {
            let is_dug_in = matches!(camp.units[unit].cover, Exposure::Foxholes | Exposure::Roofed);
            let states = bits([camp.down.has(unit), !camp.exposed.has(unit), is_dug_in]);
            if camp.on_board().has(unit) {
                table.stance(camp.at(unit), camp.units[unit].steps, states)
            } else {
                Stance::default()
            }
        }));
    }
    position.markings.resize(table.sites(), 0);
    let mut mark = |rect: Rect, bit: u8| table.sites_in(rect).for_each(|site| position.markings[site] |= bit);
    state.smoke.iter().for_each(|cloud| mark(cloud.area, 1));
    state.fires.iter().for_each(|&fire| mark(fire, 2));
    position.held = state.score.held[Side::First];
    position.vp = board.scoring.total(&state.score);
}
