//! Depots and their supply points, Mulberries, and what invasion day has left.

use super::Checker;
use crate::board::{ALLIED, Stake};
use crate::columns::Column;
use crate::position::spec::{InvasionDaySpec, PositionSpec};
use crate::sets::Sectors;
use sandtable_core::Diagnostics;
use sandtable_input::{At, Name, Result, find};

/// With this much in a depot, the longest campaign's income still fits in its stock.
const MOST_POINTS: u16 = 30_000;

impl Checker<'_> {
    pub(super) fn set_supply(&mut self, spec: &PositionSpec, faults: &mut Diagnostics) {
        self.open_depots();
        if let Some(day) = &spec.invasion_day {
            self.set_setbacks(day, faults);
        } else if self.round == 0 && !self.board.invasion.games.is_empty() {
            let cause = "invasion day is over in turn 0, so its games are not rolled";
            faults.warn(self.turn.place.error(cause).help("say what they left under `invasion_day`"));
        }
        self.set_mulberries(spec, faults);
        self.fill_depots();
        for (id, points) in &spec.supply {
            faults.keep(self.set_stock(id, points));
        }
        faults.keep(self.set_spent(&spec.supply_spent));
        self.position.state.trace_supply(self.board);
    }

    /// Drop zones and raids give supply until the first round is over, and ports from then on.
    fn open_depots(&mut self) {
        let board = self.board;
        let raids = board.invasion.sectors(|stake| matches!(stake, Stake::Raid { .. }));
        let inland = if self.round == 0 { board.drop_zones | raids } else { board.map.ports };
        let state = &mut self.position.state;
        state.depots = (board.map.beaches | inland) & state.held[ALLIED];
    }

    /// Those of some sectors that are among the `allowed`. Any other is a fault, for not being `what` is needed.
    fn sectors_among(
        &self,
        names: &[Name],
        allowed: Sectors,
        what: &str,
        faults: &mut Diagnostics,
    ) -> Sectors {
        let read = |name: &Name| {
            let sector = self.sector(name, &name.place)?;
            name.place
                .require(allowed.has(sector), format!("`{}` is not {what}", name.value))
                .map(|()| sector)
        };
        names.iter().filter_map(|name| faults.keep(read(name))).collect()
    }

    fn set_setbacks(&mut self, day: &At<InvasionDaySpec>, faults: &mut Diagnostics) {
        faults.keep(day.place.require(self.round == 0, "what invasion day left matters only in turn 0"));
        let drops = self.board.invasion.sectors(|stake| stake == Stake::Drop);
        let batteries = self.board.invasion.sectors(|stake| stake == Stake::Battery);
        let lost = self.sectors_among(&day.lost_drops, drops, "the sector of a game for a drop", faults);
        let firing =
            self.sectors_among(&day.batteries, batteries, "the sector of a game for a battery", faults);
        self.position.state.depots -= lost;
        self.position.state.batteries = firing;
    }

    fn set_mulberries(&mut self, spec: &PositionSpec, faults: &mut Diagnostics) {
        let map = &self.board.map;
        let beaches = map.beaches & self.position.state.held[ALLIED];
        let what = format!("a beach that `{}` holds", self.side_id(ALLIED));
        let standing = self.sectors_among(&spec.mulberries, beaches, &what, faults);
        self.position.state.mulberries = standing;
        for (at, zone) in map.zones_in_play() {
            let built = (standing & zone.sectors).len() as u8;
            if built > zone.mulberries {
                let cause =
                    format!("the zone `{}` has {built} standing, and may build {}", zone.id, zone.mulberries);
                faults.fault(spec.mulberries[0].place.error(cause));
            }
            self.position.state.mulberries_due[at] = zone.mulberries.saturating_sub(built);
        }
        for (id, due) in &spec.mulberries_due {
            faults.keep(self.set_mulberries_due(id, due));
        }
    }

    fn set_mulberries_due(&mut self, id: &str, due: &At<u8>) -> Result<()> {
        let ids = self.board.map.zones.iter().map(|zone| &zone.id);
        let zone = find("zone", id, ids).map_err(|fault| fault.or_at(&due.place))?;
        let unbuilt = &mut self.position.state.mulberries_due[zone];
        *unbuilt = due.within(0, *unbuilt)?;
        Ok(())
    }

    /// Gives each the least that it can have. The opening supply of a beach in enemy hands waits at sea.
    fn fill_depots(&mut self) {
        let board = self.board;
        let state = &mut self.position.state;
        for sector in board.map.all - board.map.beaches - state.depots {
            state.stock[sector] = 0;
        }
        for depot in state.depots.when(self.round > 0) {
            state.stock[depot] = board.income(depot, state.mulberries.has(depot));
        }
    }

    fn set_stock(&mut self, id: &str, points: &At<u16>) -> Result<()> {
        let sector = self.sector(id, &points.place)?;
        let is_depot = (self.position.state.depots | self.board.map.beaches).has(sector);
        let cause = format!("`{id}` is no beach, and no depot of `{}` in this turn", self.side_id(ALLIED));
        points.place.require(is_depot || points.value == 0, cause)?;
        self.position.state.stock[sector] = points.within(0, MOST_POINTS)?;
        Ok(())
    }

    fn set_spent(&mut self, spent: &At<u32>) -> Result<()> {
        let state = &mut self.position.state;
        let most = Column::SupplySpent.most_after(self.board, self.round) as u32;
        state.supply_spent = spent.within(0, most)?;
        let in_stock: u32 = self.board.map.all.iter().map(|sector| u32::from(state.stock[sector])).sum();
        let total = in_stock + state.supply_spent;
        let cause =
            format!("{total} supply points are in stock or spent, and at most {most} can have landed by now");
        self.turn.place.require(total <= most, cause)
    }
}
