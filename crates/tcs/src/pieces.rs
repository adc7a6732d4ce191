//! The counters and markers in the neutral terms of a replay.

use super::board::Board;
use super::spec::Class;
use super::state::{Marks, Open, Status};
use sandtable_core::Side;
use sandtable_core::record::{Kit, Marking, Piece, Position, Stance, Symbol};

const STATES: [(Status, char, &str); 5] = [
    (Status::PARALYZED, 'P', "paralyzed"),
    (Status::SHAKEN, 'S', "suppressed"),
    (Status::DUG_IN, 'D', "dug in"),
    (Status::MOVING, 'M', "in Move Mode"),
    (Status::UNASSIGNED, 'U', "unassigned"),
];

const STATUSES: usize = Status::all().bits() as usize + 1;

/// A replay asks for every unit's after every event.
static STATES_BY_STATUS: [u8; STATUSES] = {
    let mut table = [0; STATUSES];
    let mut at = 0;
    while at < STATUSES * STATES.len() {
        let (bits, state) = (at / STATES.len(), at % STATES.len());
        let mut status = Status::from_bits_retain(bits as u16);
        if status.contains(Status::PARALYZED) {
            status = status.difference(Status::SHAKEN);
        }
        table[bits] |= (status.contains(STATES[state].0) as u8) << state;
        at += 1;
    }
    table
};

/// In the order of the lowest bits of [`Marks`].
const MARKERS: [(&str, [u8; 3]); 4] = [
    ("Smoke", [0x70, 0x75, 0x7c]),
    ("Continuous fire", [0xb0, 0x10, 0x28]),
    ("Illumination", [0xff, 0xe9, 0x4d]),
    ("Mines", [0x6a, 0x3d, 0x9a]),
];

pub fn kit(board: &Board) -> Kit {
    let pieces = board.roster.counters.iter().zip(&board.roster.postings).map(|(counter, posting)| Piece {
        name: posting.name.clone(),
        side: counter.side,
        symbol: match counter.class {
            Class::Infantry => Symbol::Infantry,
            Class::MachineGun => Symbol::MachineGun,
            Class::Mortar => Symbol::Mortar,
            Class::InfantryGun | Class::AntiTankGun => Symbol::Gun,
            Class::Truck | Class::Carrier => Symbol::Transport,
            Class::SelfPropelledGun | Class::Tank => Symbol::Armour,
        },
    });
    Kit {
        pieces: pieces.collect(),
        states: STATES.map(|(_, letter, name)| (letter, name)).into(),
        markings: MARKERS.map(|(name, colour)| Marking::Marker { name, colour }).into(),
        strength: "steps",
    }
}

pub fn describe(board: &Board, open: &Open, position: &mut Position) {
    position.pieces.extend(open.units.iter().map(|unit| {
        let states = STATES_BY_STATUS[usize::from(unit.status.bits()) % STATUSES];
        let stance = Stance { site: Some(unit.cell.0), strength: unit.steps, states, ..Stance::default() };
        if unit.on_map() { stance } else { Stance::default() }
    }));
    position.markings.resize(board.grid().size(), 0);
    for &cell in open.marked.iter().chain(open.mines.iter().map(|(cell, _)| cell)) {
        position.markings[cell.index()] =
            (open.marks(cell) & (Marks::SMOKE | Marks::BARRAGE | Marks::LIT | Marks::MINED)).bits();
    }
    position.held = open.score.held[Side::First];
    position.vp = open.total(board);
}
