//! All that changes in a playout. Both sides may know all of it.

use super::board::{ALLIED, Board, GERMAN, MOST_ZONES};
use super::event::Award;
use super::sets::{By, Sector, Sectors, Set, UnitId, Units};
use sandtable_core::Side;

/// The parts of a game, between any two of which it can be copied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// Invasion day and the first arrivals, which come before the first round.
    #[default]
    Landings,
    /// A round starts, and its weather is rolled.
    Weather,
    Battles,
    /// Withdrawals, exploitation, supply, arrivals and strategic moves.
    Strategic,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct State {
    /// The one to be played next, or that is being played.
    pub phase: Phase,
    /// 0 before play.
    pub round: u8,
    /// Its place among the calendar's.
    pub weather: u8,
    /// The battles of this round that are still to be fought, after any that is in hand.
    pub battles_left: u8,
    pub held: [Sectors; 2],
    pub supplied: [Sectors; 2],
    pub armies: [Deployment; 2],
    /// Allied units off a beach that is still German.
    pub offshore: Units,
    /// Allied units that this phase's list brings and that have not landed.
    pub due: Units,
    /// Allied units that cannot attack in the first round.
    pub stranded: Units,
    /// The batteries that invasion day left firing, until the first round starts.
    pub batteries: Sectors,
    /// Where Allied supply is traced from.
    pub depots: Sectors,
    pub stock: By<Sector, u16>,
    pub mulberries: Sectors,
    /// By zone.
    pub mulberries_due: [u8; MOST_ZONES],
    pub turn: Turn,
    /// By award.
    pub vp: [i32; Award::ALL.len()],
    pub attacks: [u16; 2],
    pub attacks_won: [u16; 2],
    pub supply_spent: u32,
}

/// Where one side's units are.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deployment {
    pub on_map: Units,
    pub pool: Units,
    pub stacks: By<Sector, Units>,
    pub occupied: Sectors,
    /// For a unit on the map.
    pub at: By<UnitId, Sector>,
}

/// What is forgotten when a round starts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Turn {
    /// For each sector, those that it has shared an arrow with.
    pub arrows: By<Sector, Sectors>,
    pub taken: Sectors,
    pub exploited: Sectors,
    /// Entry points that have paid their VP.
    pub scored: Sectors,
    /// Units that may not fight again.
    pub spent: [Units; 2],
    pub moved: [Units; 2],
    /// Tokens left, by zone.
    pub air: [u8; MOST_ZONES],
    pub cruisers: [u8; MOST_ZONES],
}

impl Deployment {
    /// Puts a unit in a sector, from wherever it was.
    #[inline]
    pub fn place(&mut self, unit: UnitId, to: Sector) {
        self.lift(unit);
        self.on_map |= Set::only(unit);
        self.stacks[to] |= Set::only(unit);
        self.occupied |= Set::only(to);
        self.at[unit] = to;
    }

    /// Takes a unit off the map and out of the pool.
    #[inline]
    pub fn lift(&mut self, unit: UnitId) {
        let from = self.at[unit];
        self.on_map -= Set::only(unit);
        self.pool -= Set::only(unit);
        self.stacks[from] -= Set::only(unit);
        self.occupied -= Set::only(from).when(self.stacks[from].is_empty());
    }
}

impl State {
    /// D-Day, before any of its games.
    pub fn new(board: &Board) -> State {
        let map = &board.map;
        let mut state = State::default();
        state.held = [board.lodgement, map.all - board.lodgement];
        state.depots = map.beaches | board.drop_zones;
        for (side, army) in Side::BOTH.into_iter().zip(&board.roster.armies) {
            let homes = army.starting.iter().filter_map(|unit| Some((unit, army.units[unit].home?)));
            homes.for_each(|(unit, home)| state.armies[side].place(unit, home));
        }
        for (at, zone) in map.zones_in_play() {
            (zone.sectors & map.beaches)
                .iter()
                .for_each(|beach| state.stock[beach] = zone.opening_supply.into());
            state.mulberries_due[at] = zone.mulberries;
        }
        for sector in board.drop_zones {
            state.stock[sector] =
                state.armies[ALLIED].stacks[sector].len() as u16 * u16::from(board.supply.drop_zone);
        }
        state.trace_supply(board);
        state
    }

    /// The sectors that a side traces supply from.
    #[inline(always)]
    pub fn sources(&self, board: &Board, side: Side) -> Sectors {
        if side == ALLIED { self.depots } else { board.map.entry_points & self.held[GERMAN] }
    }

    /// Brings `supplied` up to date, after a sector or a depot has changed.
    #[inline]
    pub fn trace_supply(&mut self, board: &Board) {
        for side in Side::BOTH {
            let by_road = board.map.roads.flood(self.sources(board, side) & self.held[side], self.held[side]);
            self.supplied[side] = supplied(board, side, by_road, self.held[side]);
        }
    }
}

/// What a side has in supply: all that its roads reach from a source, and one sector beyond.
#[inline(always)]
pub fn supplied(board: &Board, side: Side, by_road: Sectors, held: Sectors) -> Sectors {
    (by_road | board.map.links.around(by_road) | board.map.ports.when(side == GERMAN)) & held
}
