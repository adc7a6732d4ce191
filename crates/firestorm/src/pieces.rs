//! The counters and markers in the neutral terms of a replay.

use crate::board::{ALLIED, Board, GERMAN};
use crate::sets::{Id, Sector};
use crate::spec::Arm;
use crate::view::View;
use sandtable_core::Side;
use sandtable_core::record::{Kit, Marking, Piece, Position, Stance, Symbol, bits};

pub(crate) fn kit(board: &Board) -> Kit {
    let piece = |(side, unit)| Piece {
        name: board.unit(side, unit).name.clone(),
        side,
        symbol: match board.unit(side, unit).arm {
            Arm::Armour => Symbol::Armour,
            Arm::Artillery => Symbol::Gun,
            _ => Symbol::Infantry,
        },
    };
    let mulberry = Marking::Marker { name: "Mulberry", colour: [0x1b, 0x7f, 0x5c] };
    Kit {
        pieces: board.units().map(piece).collect(),
        states: vec![('O', "out of supply")],
        markings: Side::BOTH.map(Marking::HeldBy).into_iter().chain([mulberry]).collect(),
        strength: "value in its sector's terrain",
    }
}

pub(crate) fn describe(view: View, position: &mut Position) {
    let View { board, state } = view;
    position.pieces.extend(board.units().map(|(side, unit)| {
        let sector = view.place_of(side, unit);
        let stance = || Stance {
            site: Some(sector.index() as u16),
            strength: view.values(side, sector)[unit],
            states: (!state.supplied[side].has(sector)).into(),
            ..Stance::default()
        };
        if state.armies[side].on_map.has(unit) { stance() } else { Stance::default() }
    }));
    position.markings.extend((0..board.map.ids.len()).map(Sector::new).map(|sector| {
        bits([state.held[ALLIED], state.held[GERMAN], state.mulberries].map(|set| set.has(sector)))
    }));
    position.held = view.objectives_of(ALLIED);
    position.vp = view.vp(ALLIED) - view.vp(GERMAN);
}
