//! Invasion day: the results of its tabletop games, drawn at the scenario's odds (pp. 8, 12 and 14).

use super::Referee;
use crate::board::{ALLIED, GERMAN, InvasionGame, MOST_ZONES, Stake};
use crate::event::{Award, Event, Flow, Placing, Rule};
use crate::sets::{Sector, Sectors, Set, UnitId, Units};

/// What the day's games add up to.
#[derive(Default)]
struct Results {
    /// By zone.
    beaches_lost: [u8; MOST_ZONES],
    airborne_won: Sectors,
    airborne_lost: Sectors,
}

impl<const WATCHED: bool> Referee<'_, '_, WATCHED> {
    pub(super) fn invasion_day(&mut self) {
        let board = self.board;
        let mut results = Results::default();
        if board.invasion.games.is_empty() {
            return;
        }
        for (at, game) in board.invasion.games.iter().enumerate() {
            let won = self.cx.dice.calendar.chance(game.odds);
            let decisive = self.cx.dice.calendar.chance(board.invasion.decisive);
            self.tell(Event::Invasion { game: at, winner: if won { ALLIED } else { GERMAN }, decisive });
            self.settle(game, won, decisive, &mut results);
            self.score(Award::FailedLanding, game.forfeit[usize::from(decisive)] * u8::from(!won));
        }
        for reserve in &board.invasion.reserves {
            let lost = results.beaches_lost[board.unit(GERMAN, reserve.unit).zone];
            if lost >= reserve.beaches_lost && !self.state.armies[GERMAN].on_map.has(reserve.unit) {
                self.count(Rule::Reserves, true);
                self.place(GERMAN, Set::only(reserve.unit), reserve.at, Placing::Invasion);
            }
        }
        self.state.trace_supply(board);
        for (_, zone) in board.map.zones_in_play() {
            if zone.sectors.meets(results.airborne_won) && !zone.sectors.meets(results.airborne_lost) {
                let stacks = (board.drop_zones & zone.sectors).iter().map(|at| self.view().stack(ALLIED, at));
                let airborne = stacks.fold(Units::NONE, |all, stack| all | stack);
                let exploited = self.exploit(ALLIED, airborne, board.map.all);
                self.count(Rule::AirborneExploitation, exploited);
            }
        }
    }

    fn settle(&mut self, game: &InvasionGame, won: bool, decisive: bool, results: &mut Results) {
        let sector = game.sector;
        let one = Set::only(sector);
        if matches!(game.stake, Stake::Drop | Stake::Battery) {
            results.airborne_won |= one.when(won);
            results.airborne_lost |= one.when(!won);
        }
        match game.stake {
            Stake::Raid { unit, supply_from_each_beach } => {
                self.raid(sector, unit, supply_from_each_beach, won)
            }
            Stake::Beach(held_by) if !won => {
                results.beaches_lost[self.board.map.zone_of(sector)] += 1;
                held_by.into_iter().for_each(|garrison| self.lose_beach(sector, garrison));
            }
            Stake::Drop if !won => {
                self.state.stranded |= self.view().stack(ALLIED, sector);
                self.state.depots -= one;
                self.count(Rule::LostDrop, true);
                self.change_stock(sector, -i32::from(self.state.stock[sector]), Flow::Invasion);
            }
            Stake::Battery if !won => {
                self.state.batteries |= one;
                self.count(Rule::Battery, true);
            }
            _ => {}
        }
        if won && decisive && matches!(game.stake, Stake::Beach(_) | Stake::Raid { .. }) {
            self.count(Rule::InvasionSupply, true);
            self.change_stock(sector, self.board.invasion.decisive_supply.into(), Flow::Invasion);
        }
    }

    fn lose_beach(&mut self, beach: Sector, garrison: UnitId) {
        let units = self.view().stack(ALLIED, beach);
        units.iter().for_each(|unit| self.state.armies[ALLIED].lift(unit));
        self.state.offshore |= units;
        self.count(Rule::LostBeach, true);
        self.tell(Event::Offshore(units));
        self.capture(GERMAN, beach);
        self.place(GERMAN, Set::only(garrison), beach, Placing::Invasion);
    }

    /// The supply is taken from the zone's beaches whether or not it gets ashore. There is no second try.
    fn raid(&mut self, sector: Sector, unit: UnitId, supply_from_each_beach: u8, won: bool) {
        let map = &self.board.map;
        let mut carried = 0;
        for beach in map.beaches & map.zones[map.zone_of(sector)].sectors {
            let taken = i32::from(self.state.stock[beach].min(supply_from_each_beach.into()));
            self.change_stock(beach, -taken, Flow::Invasion);
            carried += taken;
        }
        self.count(Rule::Raid, true);
        if won {
            self.capture(ALLIED, sector);
            self.state.depots.add(sector);
            self.change_stock(sector, carried, Flow::Invasion);
            self.place(ALLIED, Set::only(unit), sector, Placing::Invasion);
        }
    }
}
