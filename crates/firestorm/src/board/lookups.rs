//! Tables that a heuristic player consults and that no weight changes, so all players of a board share them.

use super::odds::Odds;
use super::{ALLIED, Board, MOST_TERRAINS, Map, Terrain, Unit};
use crate::sets::{By, Sector, Set, UnitId, Units};
use sandtable_core::Side;

/// A unit's value in each terrain.
pub(crate) type Profile = [u8; MOST_TERRAINS];

#[derive(Debug)]
pub(crate) struct Lookups {
    pub(crate) odds: Odds,
    /// In links, or `u8::MAX` where no chain of them leads.
    pub(crate) distance: By<Sector, By<Sector, u8>>,
    /// In a round.
    pub(crate) usual_battles: i64,
    pub(crate) armies: [ArmyLookups; 2],
}

/// Values are those of fair weather, which is all that a general can plan for.
#[derive(Debug)]
pub(crate) struct ArmyLookups {
    pub(crate) profiles: By<UnitId, Profile>,
    /// By terrain: the strongest attack that the side is likely to make.
    pub(crate) strongest_attack: [i32; MOST_TERRAINS],
    /// Its units, those that give most for their supply first.
    pub(crate) by_merit: Vec<UnitId>,
    /// For each unit, those that would do as well anywhere.
    pub(crate) twins: By<UnitId, Units>,
}

impl Lookups {
    pub(crate) fn new(board: &Board) -> Lookups {
        Lookups {
            odds: Odds::new(&board.charts),
            distance: By::from_fn(|from| distances(&board.map, from)),
            usual_battles: board.calendar.usual_battles().into(),
            armies: Side::BOTH.map(|side| ArmyLookups::new(board, side)),
        }
    }
}

impl ArmyLookups {
    fn new(board: &Board, side: Side) -> ArmyLookups {
        let army = &board.roster.armies[side];
        let values = &board.calendar.weathers[0].values[side];
        let mut by_merit: Vec<UnitId> = army.all.iter().collect();
        by_merit.sort_by_key(|&unit| {
            let unit = &army.units[unit];
            let total: i32 = (0..MOST_TERRAINS).filter_map(|at| unit.values.at(Terrain::new(at))).sum();
            -100 * total / (2 + i32::from(unit.cost.attack))
        });
        let traits = |unit: &Unit| (unit.values, unit.zone, unit.arm, unit.cost.attack, unit.cost.defence);
        ArmyLookups {
            profiles: By::from_fn(|unit| std::array::from_fn(|terrain| values[terrain][unit])),
            strongest_attack: std::array::from_fn(|terrain| strongest_attack(board, side, terrain)),
            by_merit,
            twins: By::from_fn(|unit| army.those(|other| traits(other) == traits(&army.units[unit]))),
        }
    }
}

fn distances(map: &Map, from: Sector) -> By<Sector, u8> {
    let mut distances = By::from_fn(|_| u8::MAX);
    let mut reached = Set::NONE;
    let mut ring = Set::only(from);
    let mut steps = 0;
    while !ring.is_empty() {
        ring.iter().for_each(|sector| distances[sector] = steps);
        reached |= ring;
        ring = map.links.around(ring) - reached;
        steps += 1;
    }
    distances
}

/// A side's best two units or tokens, and a point for a destroyer or the area guns.
fn strongest_attack(board: &Board, side: Side, terrain: usize) -> i32 {
    let fair = &board.calendar.weathers[0];
    let units = board.roster.armies[side].all.iter().map(|unit| i32::from(fair.values[side][terrain][unit]));
    let tokens = [fair.air[terrain], fair.cruiser[terrain]].into_iter().flatten().filter(|_| side == ALLIED);
    let mut values: Vec<i32> = units.chain(tokens).collect();
    values.sort_unstable();
    values.iter().rev().take(board.charts.slots.min(2).into()).sum::<i32>() + 1
}
