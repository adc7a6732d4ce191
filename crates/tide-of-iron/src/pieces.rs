//! The counters and markers in the neutral terms of a replay.

use super::board::{ATTACKER, Board, Traits};
use super::state::{Marks, State};
use super::units::UnitId;
use super::view::View;
use sandtable_core::Side;
use sandtable_core::record::{Kit, Marking, Piece, Position, Stance, Symbol, bits};

/// A unit's place in the kit, and among the layout's units.
#[inline]
pub(crate) fn number(board: &Board, unit: UnitId) -> usize {
    unit.number() + unit.side() as usize * board.roster.armies[Side::First].counters.len()
}

pub(crate) fn kit(board: &Board) -> Kit {
    let symbols = [
        (Traits::TANK, Symbol::Armour),
        (Traits::GUN, Symbol::Gun),
        (Traits::VEHICLE, Symbol::Transport),
        (Traits::MORTAR, Symbol::Mortar),
        (Traits::MACHINE_GUN, Symbol::MachineGun),
    ];
    let piece = |unit: UnitId| {
        let counter = board.roster.counter(unit);
        let symbol = symbols.iter().find(|(traits, _)| board.profile(counter.profile).is(*traits));
        Piece {
            name: counter.name.clone(),
            side: unit.side(),
            symbol: symbol.map_or(Symbol::Infantry, |&(_, symbol)| symbol),
        }
    };
    let markers = [
        ("Blown bridge", [0x1f, 0x4e, 0x8c]),
        ("Bailey bridge", [0x1b, 0x7f, 0x5c]),
        ("Smoke", [0xff, 0xff, 0xff]),
        ("Wreck", [0x20, 0x20, 0x20]),
        ("Wire", [0xb0, 0x30, 0x90]),
        ("Ruin", [0xe0, 0x70, 0x20]),
        ("Mines", [0xc0, 0x20, 0x20]),
        ("Entrenchment", [0x80, 0x60, 0x30]),
    ];
    Kit {
        pieces: board.roster.units().map(piece).collect(),
        states: vec![
            ('P', "pinned"),
            ('D', "disrupted"),
            ('O', "in op fire"),
            ('C', "concealed"),
            ('M', "mounted"),
            ('E', "entrenched"),
        ],
        markings: markers.map(|(name, colour)| Marking::Marker { name, colour }).into(),
        strength: "figures, or a vehicle's levels of damage left",
    }
}

pub(crate) fn describe(board: &Board, state: &State, position: &mut Position) {
    position.pieces.extend(board.roster.units().map(|unit| {
        let view = View::new(board, state, unit.side());
        let army = view.ours();
        let profile = view.profile(unit);
        let levels = std::iter::successors(Some(profile), |profile| Some(board.profile(profile.hurt)))
            .take_while(|profile| profile.steps > 0);
        let [pinned, disrupted, op_fire, concealed, aboard] =
            [army.shaken - army.disrupted, army.disrupted, army.op_fire, army.concealed, army.aboard]
                .map(|set| set.has(unit));
        let stance = || Stance {
            site: Some(view.whereabouts(unit).0),
            strength: if profile.is(Traits::VEHICLE) { levels.count() as u8 } else { profile.steps },
            states: bits([pinned, disrupted, op_fire, concealed, aboard, view.is_dug_in(unit)]),
            ..Stance::default()
        };
        if aboard || army.on_map.has(unit) { stance() } else { Stance::default() }
    }));
    position.markings.extend(state.spots.iter().zip(board.terrain.ground.iter()).map(|(spot, ground)| {
        let [water, bailey, smoke, wire, ruin] =
            [Marks::WATER, Marks::BAILEY, Marks::SMOKE, Marks::WIRE, Marks::RUIN].map(|marks| spot.is(marks));
        bits([
            water && ground.is_bridge(),
            bailey,
            smoke,
            spot.hulks > 0,
            wire,
            ruin,
            spot.is(Marks::MINES),
            spot.trenches > 0,
        ])
    }));
    let view = View::new(board, state, ATTACKER);
    position.held = view.objectives_held().into();
    position.vp = view.vp();
}
