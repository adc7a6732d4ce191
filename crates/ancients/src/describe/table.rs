//! The map and the counters.

use crate::board::Board;
use crate::hex::{Hex, Hexes, LAST_ROW};
use crate::spec::{Arm, Class};
use crate::view::View;
use sandtable_core::record::{Kit, Piece, Position, Stance, Symbol, bits};
use sandtable_core::scene::{Ground, Line, Point, Scene, Site, Stroke};

/// In the order of [`crate::spec::Terrain`].
const GROUNDS: [(&str, u32); 10] = [
    ("Open", 0xe8e4d4),
    ("Hill", 0xd2b58a),
    ("Forest", 0x86ad74),
    ("Broken ground", 0xc4bda8),
    ("Marsh", 0x9fc7b0),
    ("Ford", 0xb5d8ea),
    ("Shallows", 0xd3e8f0),
    ("Camp", 0xe0c86c),
    ("Water", 0x76a9d6),
    ("Barrier", 0x85776b),
];

/// The point so many half hexes east of a hex's centre, and so many thirds of a row down.
fn point(hex: Hex, (east, down): (i32, i32)) -> Point {
    (f64::from(hex.x() + east) / 2.0, f64::from(3 * (LAST_ROW - hex.row()) - down) / 12f64.sqrt())
}

fn centre(hex: Hex) -> Point {
    point(hex, (0, 0))
}

pub(crate) fn scene(board: &Board) -> Scene {
    let corners = |hex| crate::sight::CORNERS.map(|corner| point(hex, corner));
    let site = |hex: Hex| Site {
        index: hex.index(),
        centre: centre(hex),
        outline: corners(hex).into(),
        ground: board.map.terrain[hex] as usize,
        marks: (board.map.ramparts[hex] != 0).then(|| "rampart".to_owned()).into_iter().collect(),
        number: hex.to_string(),
        ..Site::default()
    };
    let ramparts = Hexes::BOARD.iter().flat_map(|hex| {
        let edges = (0..6).filter(move |edge| board.map.ramparts[hex] >> edge & 1 != 0);
        edges.map(move |edge| Line {
            stroke: Stroke::Rampart,
            points: vec![corners(hex)[edge], corners(hex)[(edge + 1) % 6]],
        })
    });
    let borders = [8, 16].map(|x| Line {
        stroke: Stroke::Section,
        points: [0, LAST_ROW].map(|row| centre(Hex::at(x, row))).into(),
    });
    let ground = |(name, colour): (&str, u32)| {
        let [_, colour @ ..] = colour.to_be_bytes();
        Ground { name: name.into(), colour }
    };
    let roster = &board.roster;
    Scene {
        grounds: GROUNDS.map(ground).into(),
        sites: Hexes::BOARD.iter().map(site).collect(),
        lines: ramparts.chain(borders).collect(),
        objectives: board.goals.iter().map(|goal| goal.hexes.iter().map(centre).collect()).collect(),
        counters: roster
            .units
            .iter()
            .map(|unit| (centre(roster.profiles[unit].start), roster.profiles[unit].side))
            .collect(),
        columns: (0..).zip('A'..='M').map(|(x, letter)| (f64::from(x), letter.to_string())).collect(),
        rows: (0..=LAST_ROW).map(|row| (centre(Hex::at(row % 2, row)).1, (row + 1).to_string())).collect(),
        ..Scene::default()
    }
}

pub(crate) fn kit(board: &Board) -> Kit {
    let piece = |piece: crate::Piece| {
        let profile = &board.roster.profiles[piece];
        let symbol = match profile.arm {
            Arm::Foot if profile.is_machine => Symbol::Gun,
            Arm::Foot if !profile.swords => Symbol::Skirmishers,
            Arm::Foot => Symbol::Infantry,
            Arm::Cavalry => Symbol::Cavalry,
            Arm::Chariot => Symbol::Chariots,
            Arm::Elephant => Symbol::Elephants,
            Arm::Leader => Symbol::Leader,
        };
        Piece { name: board.roster.names[piece].clone(), side: profile.side, symbol }
    };
    Kit {
        pieces: board.roster.all().iter().map(piece).collect(),
        states: vec![('L', "light"), ('M', "medium"), ('H', "heavy")],
        markings: Vec::new(),
        strength: "blocks",
    }
}

pub(crate) fn table(view: View, position: &mut Position) {
    position.pieces.extend(view.board.roster.all().iter().map(|piece| {
        let profile = view.profile(piece);
        let is_of = |class| !profile.is_leader() && profile.class == class;
        let states = bits([Class::Light, Class::Medium, Class::Heavy].map(is_of));
        let stance = Stance {
            site: Some(view.hex(piece).index() as u16),
            strength: view.blocks(piece),
            states,
            offset: [0; 2],
        };
        if view.state.on_board.has(piece) { stance } else { Stance::default() }
    }));
    position.held = view.objectives();
    position.vp = view.margin();
}
