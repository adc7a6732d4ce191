//! The counters in the neutral terms of a replay: each side's teams, senior leaders and jump-off points.

use super::board::{Army, Board, Class, Leader, Team, TeamInfo};
use super::state::State;
use sandtable_core::Side;
use sandtable_core::record::{Kit, Piece, Position, Stance, Symbol, bits};
use sandtable_geometry::Id;

fn points(army: &Army) -> usize {
    army.points.len() + army.edge_points
}

/// The place in the kit of a side's first piece. Its teams come first, then its senior leaders, and then its points.
fn start(board: &Board, side: Side) -> usize {
    let first = &board.armies[Side::First];
    match side {
        Side::First => 0,
        Side::Second => first.teams.len() + first.seniors.len() as usize + points(first),
    }
}

pub(crate) fn of_team(board: &Board, side: Side, team: Team) -> usize {
    start(board, side) + team.index()
}

/// A junior leader has no counter of his own.
pub(crate) fn of_leader(board: &Board, side: Side, leader: Leader) -> Option<usize> {
    let army = &board.armies[side];
    let number = army.seniors.iter().position(|senior| senior == leader)?;
    Some(start(board, side) + army.teams.len() + number)
}

pub(crate) fn of_point(board: &Board, side: Side, point: usize) -> usize {
    let army = &board.armies[side];
    start(board, side) + army.teams.len() + army.seniors.len() as usize + point
}

fn symbol(team: &TeamInfo) -> Symbol {
    match team.class {
        Class::Tank => Symbol::Armour,
        Class::Car => Symbol::Transport,
        Class::Gun if team.weapon.armour_piercing.0 > 0 => Symbol::Gun,
        _ if team.weapon.mortar => Symbol::Mortar,
        _ if team.crew > 0 && 2 * team.crew >= team.men => Symbol::MachineGun,
        _ => Symbol::Infantry,
    }
}

pub(crate) fn kit(board: &Board) -> Kit {
    let pieces = Side::BOTH.into_iter().flat_map(|side| {
        let army = &board.armies[side];
        let teams = army.teams.iter().map(|team| (team.name.clone(), symbol(team)));
        let seniors = army.seniors.iter().map(|senior| (army.leaders[senior].name.clone(), Symbol::Leader));
        let flags = (1..=points(army)).map(|number| (format!("Jump-off point {number}"), Symbol::Flag));
        teams.chain(seniors).chain(flags).map(move |(name, symbol)| Piece { name, side, symbol })
    });
    Kit {
        pieces: pieces.collect(),
        states: vec![
            ('B', "broken"),
            ('P', "pinned"),
            ('R', "in a boat"),
            ('C', "carrying a boat"),
            ('O', "on overwatch"),
            ('T', "tactical"),
            ('S', "shocked"),
        ],
        markings: Vec::new(),
        strength: "men and leaders; a senior leader's orders; a jump-off point's number",
    }
}

pub(crate) fn describe(board: &Board, state: &State, position: &mut Position) {
    let table = &board.ground.table;
    for side in Side::BOTH {
        let army = &board.armies[side];
        let troops = &state.sides[side];
        let team = |team: Team| {
            let own = &troops.teams[team];
            let states = bits([
                troops.broken.has(team),
                troops.pinned.has(team),
                troops.afloat.has(team),
                troops.carrying.has(team),
                troops.overwatch.has(team),
                troops.tactical.has(team),
                own.shock > 0,
            ]);
            let strength = if army.vehicles.has(team) { 1 } else { own.figures };
            troops.on_table().has(team).then(|| table.stance(troops.at(team), strength, states))
        };
        let senior = |senior: Leader| {
            troops
                .leaders_on
                .has(senior)
                .then(|| table.stance(troops.leader_at(senior), troops.leaders[senior].orders, 0))
        };
        let flag = |point: usize| {
            troops.kept.has(point).then(|| table.stance(troops.points[point], point as u8 + 1, 0))
        };
        let all = army
            .all
            .iter()
            .map(team)
            .chain(army.seniors.iter().map(senior))
            .chain((0..points(army)).map(flag));
        position.pieces.extend(all.map(Option::<Stance>::unwrap_or_default));
    }
    position.held = state.score.held[0];
    position.vp = state.vp(board);
}
