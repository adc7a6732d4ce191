//! Checks the units that a position puts in hexes, with their tokens.

use super::check::Checker;
use super::spec::{Token, UnitSpec};
use crate::board::{ATTACKER, Features, Traits};
use crate::spec::Operation;
use crate::state::Marks;
use crate::units::UnitId;
use sandtable_input::{At, Name, Result};

impl Checker<'_> {
    pub(super) fn stand(&mut self, unit: UnitId, hex: &Name, line: &At<UnitSpec>) -> Result<()> {
        let board = self.board;
        let place = &line.place;
        let cell = self.cell(hex)?;
        let view = self.view(unit.side());
        let spot = view.spot(cell);
        let most = board.movement.stack.0;
        let most_vehicles = board.movement.stack_vehicles.0;
        place.require(!spot.has(unit.side().enemy()), "the other side has a unit in this hex")?;
        place.require(
            view.has_room(cell, view.is(unit, Traits::VEHICLE)),
            format!("a hex holds at most {most} units, of which {most_vehicles} may be vehicles"),
        )?;
        if spot.is(Marks::WATER) {
            place.require(
                view.is(unit, Traits::BRIDGING),
                format!("{} is a river with no bridge", hex.value),
            )?;
        } else {
            place.require(view.can_stand(unit, cell), "this unit cannot enter the terrain of this hex")?;
        }
        self.state.put(board, unit, cell);
        self.state.block_road(board, unit);
        self.state.army(unit).fresh.add(unit);
        self.tokens(unit, hex, line)
    }

    /// An entrenched squad takes a free entrenchment of its hex, or else brings one.
    fn tokens(&mut self, unit: UnitId, hex: &Name, line: &At<UnitSpec>) -> Result<()> {
        let place = &line.place;
        let has = |token| line.state.contains(&token);
        let view = self.view(unit.side());
        let is_shaken = has(Token::Pinned) || has(Token::Disrupted);
        let is_squad = !view.is(unit, Traits::VEHICLE);
        let needs_a_squad = is_shaken || has(Token::Entrenched);
        place.require(is_squad || !needs_a_squad, "only a squad can be pinned, disrupted or entrenched")?;
        place.require(
            !has(Token::OpFire) || view.can_watch(unit) && !is_shaken,
            "a mortar, an unarmed unit and a pinned or disrupted squad cannot be in op fire",
        )?;
        if has(Token::Entrenched) && view.free_trenches(view.at(unit)) == 0 {
            self.entrenchment(hex)?;
        }
        self.state.unit(unit).dug_in = has(Token::Entrenched);
        let army = self.state.army(unit);
        army.shaken.set(unit, is_shaken);
        army.disrupted.set(unit, has(Token::Disrupted));
        army.op_fire.set(unit, has(Token::OpFire));
        army.fresh.set(unit, !has(Token::OpFire));
        Ok(())
    }

    /// Conceals a unit whose line says so, once all the others are in their hexes.
    pub(super) fn hider(&mut self, unit: UnitId, line: &At<UnitSpec>) -> Result<()> {
        let board = self.board;
        let side = unit.side();
        let view = self.view(side);
        if !line.state.contains(&Token::Concealed) || !view.ours().on_map.has(unit) {
            return Ok(());
        }
        let place = &line.place;
        let counter = board.roster.counter(unit);
        let cell = view.at(unit);
        let is_vehicle = view.is(unit, Traits::VEHICLE);
        let cover = if is_vehicle { Features::HIDES_VEHICLES } else { Features::HIDES_SQUADS };
        place.require(counter.may(Operation::Camouflage), "this unit has no camouflage")?;
        place.require(board.ground(cell).is(cover), "the terrain of this hex does not conceal this unit")?;
        let is_alone = view.neighbours(side.enemy(), cell, view.theirs().on_map).next().is_none();
        place.require(is_alone, "a unit beside an enemy is not concealed")?;
        let hidden = view.ours().concealed & board.roster.armies[side].squads;
        let of_force = hidden & board.roster.forces[counter.force].units;
        let limits = board.camouflage;
        place.require(
            is_vehicle || hidden.len() < limits.squads.into() && of_force.len() < limits.each_force.into(),
            format!("a side may conceal {} squads, and a force {}", limits.squads, limits.each_force),
        )?;
        let hidden_in = line.set_up_in.as_ref().map_or(Ok(cell), |hex| self.cell(hex))?;
        self.state.set_concealed(board, unit, true);
        self.state.unit(unit).hidden_in = hidden_in;
        Ok(())
    }

    /// A squad of the first side has smashed the detonator that it stands on, and any unit has crossed its bridge.
    pub(super) fn reach_bridges(&mut self) {
        for (number, bridge) in self.board.stakes.bridges.iter().enumerate() {
            let view = self.view(ATTACKER);
            if !view.is_mined(number) {
                continue;
            }
            let is_crossed = view.spot(bridge.cell).has(ATTACKER);
            let detonator = bridge.detonator.map(|cell| view.spot(cell));
            let is_smashed = detonator.is_some_and(|spot| spot.has(ATTACKER) && spot.count > spot.vehicles);
            let charges = &mut self.state.now.charges[number];
            charges.crossed |= is_crossed;
            charges.dead |= is_smashed;
        }
    }
}
