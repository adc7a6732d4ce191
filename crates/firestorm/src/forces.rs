//! The units and tokens as a report lists them: their ids, names and forces.

use crate::board::{ALLIED, Board, Unit};
use crate::spec::Spec;
use sandtable_core::scoring::listed;
use sandtable_core::{Layout, Named, fold};
use std::collections::{BTreeMap, BTreeSet};

/// Adds them in the order of their numbers.
pub(crate) fn add_all(layout: &mut Layout, spec: &Spec, board: &Board) {
    let mut ids = Ids::new(spec);
    for (side, unit) in board.units() {
        let unit = board.unit(side, unit);
        let id = ids.for_unit(&board.roster.formation_ids[unit.formation], &unit.key);
        layout.add_unit(side, &force(board, unit), Named { id, name: unit.name.clone() }, 1);
    }
    for (at, zone) in board.map.zones_in_play() {
        let tokens = board.token_numbers[at];
        for (number, kind) in [(tokens.air, "aircraft"), (tokens.cruisers, "cruisers")] {
            if number.is_some() {
                let id = ids.unused(format!("{}_{kind}", zone.id));
                let label = Named { id, name: format!("{} {kind}", nation(board, at)) };
                layout.add_unit(ALLIED, "Aircraft and cruisers", label, 0);
            }
        }
    }
}

/// Those of a formation that are on one turn's list are a force.
fn force(board: &Board, unit: &Unit) -> String {
    let formation = &board.roster.formations[unit.formation].name;
    match (unit.home, unit.turn) {
        (None, _) => format!("{formation} (brought by invasion day)"),
        (_, 0) => formation.clone(),
        (_, turn) => format!("{formation} (turn {turn} reinforcements)"),
    }
}

/// A zone has no name, so its tokens go by those of its Allied formations.
fn nation(board: &Board, zone: usize) -> String {
    let allies = &board.roster.armies[ALLIED];
    let own = allies.those(|unit| unit.zone == zone).iter().map(|unit| allies.units[unit].formation);
    let names: BTreeSet<&String> = own.map(|formation| &board.roster.formations[formation].name).collect();
    if names.is_empty() || board.map.zones_in_play().count() == 1 {
        return allies.name.clone();
    }
    listed(&Vec::from_iter(names))
}

/// Hands out ids, no two of which are alike.
struct Ids {
    /// How many formations have each key, whether they are in play or not.
    uses: BTreeMap<String, usize>,
    taken: BTreeSet<String>,
}

impl Ids {
    fn new(spec: &Spec) -> Ids {
        let mut uses = BTreeMap::new();
        for key in spec.formations.values().flat_map(|formation| formation.units.keys()) {
            *uses.entry(fold(key)).or_default() += 1;
        }
        Ids { uses, taken: BTreeSet::new() }
    }

    /// Its key, after that of its formation if another formation uses it too.
    fn for_unit(&mut self, formation: &str, key: &str) -> String {
        match self.uses.get(&fold(key)) {
            Some(1) => key.to_owned(),
            _ => self.unused(format!("{formation}_{key}")),
        }
    }

    /// `wanted`, with a number if that is some unit's key or has been handed out.
    fn unused(&mut self, wanted: String) -> String {
        let mut id = wanted.clone();
        let mut number = 1;
        while self.uses.contains_key(&fold(&id)) || !self.taken.insert(fold(&id)) {
            number += 1;
            id = format!("{wanted}_{number}");
        }
        id
    }
}
