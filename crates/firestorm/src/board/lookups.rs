//! Tables that a heuristic player consults and that no weight changes, so all players of a board share them.

use super::odds::Odds;
use super::{ALLIED, Board, Conditions, MOST_TERRAINS, Map, Rises, Round, Terrain, Unit};
use crate::sets::{By, Sector, Set, UnitId, Units};
use sandtable_core::Side;

/// A unit's value in each terrain.
pub(crate) type Profile = [u8; MOST_TERRAINS];

#[derive(Debug)]
pub(crate) struct Lookups {
    pub(crate) odds: Odds,
    pub(crate) rises: Rises,
    /// By weather.
    pub(crate) conditions: Vec<Conditions>,
    /// In links, or `u8::MAX` where no chain of them leads.
    pub(crate) distance: By<Sector, By<Sector, u8>>,
    /// How many units each sector can hold.
    pub(crate) room: By<Sector, i8>,
    /// By round: the Allies' chance of the initiative in fair weather, in 36ths.
    pub(crate) initiative: Vec<i64>,
    /// In a round.
    pub(crate) usual_battles: i64,
    pub(crate) armies: [ArmyLookups; 2],
}

/// Values are those of fair weather, which is all that a general can plan for.
#[derive(Debug)]
pub(crate) struct ArmyLookups {
    pub(crate) profiles: By<UnitId, Profile>,
    /// Its units in sets of twins, those that give most for their supply first.
    pub(crate) kinds: Vec<Units>,
    /// For each unit, those that would do as well anywhere.
    pub(crate) twins: By<UnitId, Units>,
}

impl Lookups {
    pub(crate) fn new(board: &Board) -> Lookups {
        let odds = Odds::new(&board.charts);
        Lookups {
            rises: Rises::new(&board.charts, &odds),
            odds,
            conditions: board
                .calendar
                .weathers
                .iter()
                .map(|weather| Conditions::new(board, weather))
                .collect(),
            distance: By::from_fn(|from| distances(&board.map, from)),
            room: By::from_fn(
                |sector| if board.roomy().has(sector) { i8::MAX } else { board.limits.stacking as i8 },
            ),
            initiative: board.calendar.rounds.iter().map(allied_initiative).collect(),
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
        let traits =
            |unit: &Unit| (unit.values, unit.zone, unit.arm, (side == ALLIED).then_some(unit.pays_as));
        let twins: By<UnitId, Units> =
            By::from_fn(|unit| army.those(|other| traits(other) == traits(&army.units[unit])));
        let firsts = by_merit.iter().filter(|&&unit| twins[unit].first() == Some(unit));
        let kinds = firsts.map(|&unit| twins[unit]).collect();
        ArmyLookups {
            profiles: By::from_fn(|unit| std::array::from_fn(|terrain| values[terrain][unit])),
            kinds,
            twins,
        }
    }
}

fn allied_initiative(round: &Round) -> i64 {
    let lead = round.bonus + i32::from(round.ties == ALLIED);
    match round.initiative {
        Some(winner) => 36 * i64::from(winner == ALLIED),
        None => (0..36).filter(|rolls| rolls / 6 - rolls % 6 + lead > 0).count() as i64,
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

#[cfg(test)]
mod tests {
    use crate::tests::campaign;

    #[test]
    fn the_chances_of_the_initiative_are_those_of_the_calendar() {
        assert_eq!(campaign("campaign", "").board().lookups().initiative[1..], [36, 26, 15, 15, 26]);
    }
}
