//! Checks the bridges and the markers of a position.

use super::check::Checker;
use super::spec::{BridgePosition, Markers};
use crate::board::{Features, MOST_ENTRENCHMENTS, Traits};
use crate::columns::has;
use crate::state::{Charges, Marks, Span, Stage};
use sandtable_core::Diagnostics;
use sandtable_input::{At, Keyed, Name, Result, find};

/// In one hex.
const MOST_WRECKS: u8 = 50;

impl Checker<'_> {
    pub(super) fn bridges(
        &mut self,
        bridges: &Keyed<BridgePosition>,
        baileys: &Keyed<Name>,
        faults: &mut Diagnostics,
    ) -> Option<()> {
        faults.keep_all(bridges.iter().map(|(id, bridge)| self.bridge(id, bridge)))?;
        faults.keep_all(baileys.iter().map(|(id, hex)| self.bailey(id, hex)))?;
        Some(())
    }

    fn bridge(&mut self, id: &str, stated: &At<BridgePosition>) -> Result<()> {
        let bridges = &self.board.stakes.bridges;
        let number = find("bridge", id, bridges.iter().map(|bridge| &bridge.label.id));
        let number = number.map_err(|error| error.or_at(&stated.place))?;
        self.state.now.charges[number] =
            Charges { blown: stated.blown, dead: stated.safe, crossed: stated.crossed };
        if stated.blown {
            self.state.open_water(bridges[number].cell);
        }
        Ok(())
    }

    fn bailey(&mut self, id: &str, hex: &At<Name>) -> Result<()> {
        let place = &hex.place;
        let truck = self.unit_named(&Name { value: id.to_owned(), place: place.clone() })?;
        let cell = self.cell(hex)?;
        place.require(has(self.board, truck, Traits::BRIDGING), "this unit carries no bridge")?;
        place.require(!self.listed[truck.side()].has(truck), "this truck has another bridge")?;
        place.require(self.turn.value > 0, "no bridge has been built before the first round")?;
        let spot = self.state.spot(cell);
        place
            .require(spot.is(Marks::WATER | Marks::BAILEY), "a Bailey bridge needs a river with no bridge")?;
        spot.marks = (spot.marks - Marks::WATER) | Marks::BAILEY;
        spot.holder = Some(truck.side());
        self.state.now.spans.push(Span { truck, cell, stage: Stage::Standing });
        self.state.army(truck).waiting.remove(truck);
        self.listed[truck.side()].add(truck);
        Ok(())
    }

    /// A list of entrenchments, wire or mines takes the place of the scenario's.
    pub(super) fn markers(&mut self, map: &Markers, faults: &mut Diagnostics) -> Option<()> {
        let mut checked = Vec::new();
        if let Some(hexes) = &map.entrenchments {
            self.state.spots.iter_mut().for_each(|spot| spot.trenches = 0);
            checked.extend(hexes.iter().map(|hex| self.entrenchment(hex)));
        }
        for (hexes, mark) in [(&map.wire, Marks::WIRE), (&map.mines, Marks::MINES)] {
            let Some(hexes) = hexes else { continue };
            self.state.spots.iter_mut().for_each(|spot| spot.marks -= mark);
            checked.extend(hexes.iter().map(|hex| self.obstacle(hex, mark)));
        }
        checked.extend(map.smoke.iter().map(|hex| self.smoke(hex)));
        checked.extend(map.ruins.iter().map(|hex| self.ruin(hex)));
        checked.extend(map.wrecks.iter().map(|hex| self.wreck(hex)));
        faults.keep_all(checked).map(drop)
    }

    pub(super) fn entrenchment(&mut self, hex: &Name) -> Result<()> {
        let cell = self.cell(hex)?;
        let is_firm = !self.board.ground(cell).is(Features::UNDIGGABLE);
        hex.place.require(
            is_firm,
            format!("{} is a building, a river or wet, so it has no entrenchments", hex.value),
        )?;
        let spot = self.state.spot(cell);
        let has_room = spot.trenches < MOST_ENTRENCHMENTS;
        hex.place.require(has_room, format!("a hex may have at most {MOST_ENTRENCHMENTS} entrenchments"))?;
        spot.trenches += 1;
        Ok(())
    }

    fn obstacle(&mut self, hex: &Name, mark: Marks) -> Result<()> {
        let cell = self.cell(hex)?;
        let is_open = !self.board.ground(cell).is(Features::BUILDING);
        hex.place.require(is_open, format!("{} is a building, so it has no wire or mines", hex.value))?;
        let spot = self.state.spot(cell);
        hex.place.require(!spot.is(Marks::WATER), format!("{} is a river with no bridge", hex.value))?;
        spot.marks |= mark;
        Ok(())
    }

    fn smoke(&mut self, hex: &Name) -> Result<()> {
        let cell = self.cell(hex)?;
        if !self.state.spot(cell).is(Marks::SMOKE) {
            self.state.smoke.push(cell);
        }
        self.state.spot(cell).marks |= Marks::OLD_SMOKE;
        Ok(())
    }

    fn ruin(&mut self, hex: &Name) -> Result<()> {
        let cell = self.cell(hex)?;
        hex.place.require(
            self.board.ground(cell).is(Features::BUILDING),
            format!("{} is no building", hex.value),
        )?;
        let spot = self.state.spot(cell);
        spot.marks |= Marks::RUIN;
        spot.cover = spot.cover.min(self.board.cover.ruin.0);
        Ok(())
    }

    fn wreck(&mut self, hex: &Name) -> Result<()> {
        let cell = self.cell(hex)?;
        let is_in_the_way = self.state.is_narrow(self.board, cell);
        let spot = self.state.spot(cell);
        hex.place
            .require(spot.hulks < MOST_WRECKS, format!("a hex may have at most {MOST_WRECKS} wrecks"))?;
        spot.hulks += u8::from(is_in_the_way);
        Ok(())
    }
}
