//! What a side may know, which is all but the dice.

use crate::board::{Board, Weather};
use crate::columns::Column;
use crate::sets::{Id, Sector, Sectors, UnitId, Units, count_few};
use crate::state::State;
use sandtable_core::Side;

/// The game, for reading. It also answers the questions that decide what is legal, just as the rules ask them.
///
/// Sectors and units are those that the game hands out, and a unit is numbered among those of its side.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) board: &'a Board,
    pub(crate) state: &'a State,
}

/// The calendar and the score.
impl<'a> View<'a> {
    /// From 1, with 0 for the landings that come before.
    pub fn round(self) -> u8 {
        self.state.round
    }

    /// The round after which the towns are scored.
    pub fn last_round(self) -> u8 {
        self.board.calendar.last_round()
    }

    /// The battles still to be fought in this round, after any that is in hand.
    pub fn battles_left(self) -> u8 {
        self.state.battles_left
    }

    /// A side's VP, were the game to end now.
    pub fn vp(self, side: Side) -> i32 {
        Column::Vp(side).read(self)
    }

    /// The name of the weather, whose effect is already in every value.
    pub fn weather_name(self) -> &'a str {
        &self.weather().name
    }

    #[inline]
    pub(crate) fn weather(self) -> &'a Weather {
        &self.board.calendar.weathers[usize::from(self.state.weather)]
    }
}

/// The map.
impl<'a> View<'a> {
    /// All that are in play.
    pub fn sectors(self) -> Sectors {
        self.board.map.all
    }

    /// The sector that has this id in the scenario's files, if it is in play.
    pub fn sector(self, id: &str) -> Option<Sector> {
        self.sectors().iter().find(|&sector| self.sector_id(sector) == id)
    }

    /// A sector's id in the scenario's files.
    pub fn sector_id(self, sector: Sector) -> &'a str {
        &self.board.map.ids[sector.index()]
    }

    /// The id of a sector's terrain.
    pub fn terrain(self, sector: Sector) -> &'a str {
        &self.board.charts.terrains[self.board.map.terrain[sector].index()]
    }

    /// What a sector is worth to the side that holds it. Where that differs by side or is paid by the round, it is half
    /// of what turns on the sector from mid-game on.
    pub fn sector_vp(self, sector: Sector) -> i32 {
        self.board.map.vp[sector]
    }

    /// The sectors that border on one.
    pub fn neighbours(self, sector: Sector) -> Sectors {
        self.board.map.links.of(sector)
    }

    /// Those of its neighbours that a road joins to a sector.
    pub fn roads(self, sector: Sector) -> Sectors {
        self.board.map.roads.of(sector)
    }

    /// Where Allied units and supply land.
    pub fn beaches(self) -> Sectors {
        self.board.map.beaches
    }

    /// Each is a depot once the Allies hold it.
    pub fn ports(self) -> Sectors {
        self.board.map.ports
    }

    /// Where German units and supply come from.
    pub fn entry_points(self) -> Sectors {
        self.board.map.entry_points
    }

    /// The sectors that a side holds.
    pub fn held(self, side: Side) -> Sectors {
        self.state.held[side]
    }

    /// Those of its sectors that a side has in supply.
    pub fn supplied(self, side: Side) -> Sectors {
        self.state.supplied[side]
    }

    /// The Allied supply points in a sector.
    pub fn stock(self, sector: Sector) -> u16 {
        self.state.stock[sector]
    }

    /// The beaches that have a Mulberry.
    pub fn mulberries(self) -> Sectors {
        self.state.mulberries
    }
}

/// The units.
impl<'a> View<'a> {
    /// A side's units on the map.
    pub fn units(self, side: Side) -> Units {
        self.state.armies[side].on_map
    }

    /// A side's units that wait to come on.
    pub fn pool(self, side: Side) -> Units {
        self.state.armies[side].pool
    }

    /// Those on the map that have neither exploited nor made a strategic move in this round.
    #[inline]
    pub fn unmoved(self, side: Side) -> Units {
        self.units(side) - self.state.turn.moved[side]
    }

    /// The units that a side's list brings in the strategic phase of a round.
    pub fn arrivals(self, side: Side, round: u8) -> Units {
        let round = self.board.calendar.rounds.get(usize::from(round));
        round.map_or(Units::NONE, |round| round.arrivals[side] - self.state.early[side])
    }

    /// The units that a side must withdraw in the strategic phase of a round.
    pub fn withdrawals(self, side: Side, round: u8) -> Units {
        self.board
            .calendar
            .rounds
            .get(usize::from(round))
            .map_or(Units::NONE, |round| round.withdrawals[side])
    }

    /// A unit's name, as a replay shows it.
    pub fn unit_name(self, side: Side, unit: UnitId) -> &'a str {
        &self.board.unit(side, unit).name
    }

    /// What a unit adds in a battle for a sector, which is 0 where it cannot be used.
    pub fn value(self, side: Side, unit: UnitId, sector: Sector) -> u8 {
        self.values(side, sector)[unit]
    }

    /// A side's units in a sector.
    #[inline]
    pub fn stack(self, side: Side, sector: Sector) -> Units {
        self.state.armies[side].stacks[sector]
    }

    /// Where a unit is, if it is on the map.
    pub fn sector_of(self, side: Side, unit: UnitId) -> Option<Sector> {
        self.units(side).has(unit).then(|| self.place_of(side, unit))
    }

    /// Where a unit that is known to be on the map is.
    #[inline]
    pub(crate) fn place_of(self, side: Side, unit: UnitId) -> Sector {
        self.state.armies[side].at[unit]
    }

    #[inline]
    pub(crate) fn has_room(self, side: Side, sector: Sector) -> bool {
        count_few(self.stack(side, sector)) < self.board.limits.stacking || self.board.roomy().has(sector)
    }

    /// How many more of a side's units a sector can hold.
    #[inline]
    pub fn room(self, side: Side, sector: Sector) -> u8 {
        match self.board.roomy().has(sector) {
            true => u8::MAX,
            false => self.board.limits.stacking.saturating_sub(count_few(self.stack(side, sector))),
        }
    }
}
