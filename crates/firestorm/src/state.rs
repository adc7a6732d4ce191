//! All that changes in a playout. Both sides may know all of it.

use crate::board::{ALLIED, Board, GERMAN, MOST_ZONES};
use crate::event::Award;
use crate::lines::{Networks, mended, supplied};
use crate::sets::{By, Sector, Sectors, Set, UnitId, Units};
use crate::tokens::Tokens;
use sandtable_core::Side;
use sandtable_core::scoring::Scorecard;

/// The parts of a game, between any two of which it can be copied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Phase {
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
    pub(crate) phase: Phase,
    /// 0 before play.
    pub(crate) round: u8,
    /// Its place among the calendar's.
    pub(crate) weather: u8,
    /// The battles of this round that are still to be fought, after any that is in hand.
    pub(crate) battles_left: u8,
    pub(crate) held: [Sectors; 2],
    pub(crate) supplied: [Sectors; 2],
    /// Those that roads join to a source of supply.
    pub(crate) by_road: [Sectors; 2],
    pub(crate) networks: Networks,
    /// Objectives that score for neither side, until they are taken or fought for.
    pub(crate) unclaimed: Sectors,
    pub(crate) armies: [Deployment; 2],
    /// Allied units off a beach that is still German.
    pub(crate) offshore: Units,
    /// Allied units that this phase's list brings and that have not landed.
    pub(crate) due: Units,
    /// By side: units that a position has brought in before their turn, so that their list no longer does.
    pub(crate) early: [Units; 2],
    /// Allied units that cannot attack in the first round.
    pub(crate) stranded: Units,
    /// The batteries that invasion day left firing, until the first round starts.
    pub(crate) batteries: Sectors,
    /// Where Allied supply is traced from.
    pub(crate) depots: Sectors,
    pub(crate) stock: By<Sector, u16>,
    pub(crate) mulberries: Sectors,
    /// By zone.
    pub(crate) mulberries_due: [u8; MOST_ZONES],
    pub(crate) turn: Turn,
    /// By award.
    pub(crate) vp: [i32; Award::ALL.len()],
    /// As it stood when the last round ended, but for the losses since.
    pub(crate) score: Scorecard,
    pub(crate) attacks: [u16; 2],
    pub(crate) attacks_won: [u16; 2],
    pub(crate) supply_spent: u32,
}

/// Where one side's units are.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Deployment {
    pub(crate) on_map: Units,
    pub(crate) pool: Units,
    pub(crate) stacks: By<Sector, Units>,
    pub(crate) occupied: Sectors,
    /// Where set-up or a retreat may have left too many.
    pub(crate) crowded: Sectors,
    /// For a unit on the map.
    pub(crate) at: By<UnitId, Sector>,
}

/// What is forgotten when a round starts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Turn {
    /// For each sector, those that it has shared an arrow with.
    pub(crate) arrows: By<Sector, Sectors>,
    pub(crate) taken: Sectors,
    pub(crate) exploited: Sectors,
    /// Units that may not fight again.
    pub(crate) spent: [Units; 2],
    pub(crate) moved: [Units; 2],
    /// By zone.
    pub(crate) tokens: [Tokens; MOST_ZONES],
}

impl Deployment {
    /// Puts a unit in a sector, from wherever it was.
    #[inline]
    pub(crate) fn place(&mut self, unit: UnitId, to: Sector) {
        self.lift(unit);
        self.bring_on(unit, to);
    }

    /// Puts a unit that is off the map in a sector.
    #[inline]
    pub(crate) fn bring_on(&mut self, unit: UnitId, to: Sector) {
        self.pool.remove(unit);
        self.on_map.add(unit);
        self.stacks[to].add(unit);
        self.occupied.add(to);
        self.at[unit] = to;
    }

    /// Moves a unit from the sector that it is in to another.
    #[inline]
    pub(crate) fn step(&mut self, unit: UnitId, from: Sector, to: Sector) {
        self.stacks[from].flip(unit);
        if self.stacks[from].is_empty() {
            self.occupied.remove(from);
        }
        self.stacks[to].add(unit);
        self.occupied.add(to);
        self.at[unit] = to;
    }

    /// Moves some of the units in one sector to another. There is at least one.
    #[inline]
    pub(crate) fn shift(&mut self, units: Units, from: Sector, to: Sector) {
        self.stacks[from] -= units;
        if self.stacks[from].is_empty() {
            self.occupied.remove(from);
        }
        self.stacks[to] |= units;
        self.occupied.add(to);
        units.iter().for_each(|unit| self.at[unit] = to);
    }

    /// Takes a unit off the map and out of the pool.
    #[inline]
    pub(crate) fn lift(&mut self, unit: UnitId) {
        let from = self.at[unit];
        self.on_map.remove(unit);
        self.pool.remove(unit);
        self.stacks[from].remove(unit);
        self.occupied -= Set::only(from).when(self.stacks[from].is_empty());
    }
}

impl State {
    /// D-Day, before any of its games.
    pub(crate) fn new(board: &Board) -> State {
        let map = &board.map;
        let mut state = State {
            held: [board.lodgement, map.all - board.lodgement],
            depots: map.beaches | board.drop_zones,
            unclaimed: board.stakes.unclaimed(map),
            score: board.stakes.shared.start(),
            ..State::default()
        };
        for (side, army) in Side::BOTH.into_iter().zip(&board.roster.armies) {
            let homes = army.starting.iter().filter_map(|unit| Some((unit, army.units[unit].home?)));
            homes.for_each(|(unit, home)| state.armies[side].place(unit, home));
            state.armies[side].crowded = map.all;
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

    /// The sectors that score for a side.
    #[inline]
    pub(crate) fn claimed(&self, side: Side) -> Sectors {
        self.held[side] - self.unclaimed
    }

    /// A side's units on the map or off a beach.
    #[inline]
    pub(crate) fn in_play(&self, side: Side) -> Units {
        self.armies[side].on_map | self.offshore.when(side == ALLIED)
    }

    /// The sectors that a side traces supply from.
    #[inline]
    pub(crate) fn sources(&self, board: &Board, side: Side) -> Sectors {
        if side == ALLIED { self.depots } else { board.map.entry_points & self.held[GERMAN] }
    }

    /// Brings the lines of supply up to date, after any change of sectors or depots.
    pub(crate) fn trace_supply(&mut self, board: &Board) {
        self.trace_allied_roads(board);
        self.trace_german_roads(board);
        self.spread_supply(board);
    }

    /// As [`State::trace_supply`], when all that has happened is that one sector has changed hands.
    #[inline]
    pub(crate) fn trace_capture(&mut self, board: &Board, sector: Sector) {
        let map = &board.map;
        let [allied, german] = self.held;
        match mended(&map.roads, self.by_road[GERMAN], german, sector, map.entry_points & german) {
            Some(line) if !map.entry_points.has(sector) => self.by_road[GERMAN] = line,
            _ => self.trace_german_roads(board),
        }
        match self.networks.mend(&map.roads, allied, sector, self.depots) {
            Some(lines) => self.by_road[ALLIED] = lines,
            None => self.trace_allied_roads(board),
        }
        self.spread_supply(board);
    }

    fn trace_allied_roads(&mut self, board: &Board) {
        let held = self.held[ALLIED];
        self.by_road[ALLIED] = self.networks.trace(&board.map.roads, self.depots & held, held);
    }

    fn trace_german_roads(&mut self, board: &Board) {
        self.by_road[GERMAN] = board.map.roads.flood(self.sources(board, GERMAN), self.held[GERMAN]);
    }

    #[inline(always)]
    fn spread_supply(&mut self, board: &Board) {
        for side in Side::BOTH {
            self.supplied[side] = supplied(board, side, self.by_road[side], self.held[side]);
        }
    }
}
