//! Checks the units of a position: what is left of each, and those that are in no hex.

use super::check::Checker;
use super::spec::{Token, UnitSpec};
use super::strength;
use crate::board::{ProfileId, Traits};
use crate::columns::has;
use crate::units::UnitId;
use sandtable_core::{Diagnostics, Side};
use sandtable_input::position::by_unit;
use sandtable_input::{At, Keyed, Name, Result};

impl Checker<'_> {
    pub(super) fn unit_named(&self, name: &Name) -> Result<UnitId> {
        let roster = &self.board.roster;
        let units: Vec<UnitId> = roster.units().collect();
        Ok(units[name.among("unit", units.iter().map(|&unit| &roster.counter(unit).id))?])
    }

    pub(super) fn units(&mut self, table: Keyed<UnitSpec>, faults: &mut Diagnostics) -> Option<()> {
        let roster = &self.board.roster;
        let entries = by_unit(self.layout, table, faults);
        let decks = entries[roster.size()..].iter().flatten();
        let no_decks = faults.keep_all(
            decks.map(|deck| deck.place.require(false, "this is a deck, whose cards go under `sides`")),
        );
        let lines = roster.units().zip(&entries).filter_map(|(unit, line)| Some((unit, line.as_ref()?)));
        let mut lines: Vec<(UnitId, &At<UnitSpec>)> = lines.collect();
        lines.sort_by_key(|(_, line)| line.stack.unwrap_or(u8::MAX));
        faults.keep_all(lines.iter().map(|&(unit, line)| self.unit(unit, line)))?;
        let related = faults.keep_all(lines.iter().map(|&(unit, line)| {
            self.passenger(unit, line)?;
            self.captured_gun(unit, line)?;
            self.hider(unit, line)
        }));
        let restored = faults.keep_all(Side::BOTH.map(|side| self.restored(side, &lines)));
        self.reach_bridges();
        no_decks.and(related).and(restored).map(drop)
    }

    fn unit(&mut self, unit: UnitId, line: &At<UnitSpec>) -> Result<()> {
        let place = &line.place;
        let counter = self.board.roster.counter(unit);
        let profile = strength::read(self.board, unit, line)?;
        self.listed[unit.side()].add(unit);
        self.state.set_profile(self.board, unit, profile);
        self.losses(unit, line, profile)?;
        if profile == ProfileId::GONE {
            self.state.army(unit).waiting.remove(unit);
            return Ok(());
        }
        let is_held_up = line.state.contains(&Token::HeldUp);
        let waits = is_held_up || line.state.contains(&Token::Waiting);
        let is_bridging = self.state.now.spans.iter().any(|span| span.truck == unit);
        let places = [line.at.is_some(), line.aboard.is_some(), line.left_by.is_some(), waits, is_bridging];
        match places.into_iter().filter(|&is| is).count() {
            0 => {
                let help =
                    "give `at`, `aboard` or `left_by`, the state `waiting`, or `steps = 0` if it is lost";
                return Err(place.error("this does not say where the unit is").help(help));
            }
            count => place.require(count == 1, "this puts the unit in two places")?,
        }
        let has_tokens = line.state.iter().any(|token| !matches!(token, Token::Waiting | Token::HeldUp));
        place.require(line.at.is_some() || !has_tokens, "only a unit in a hex can have such a state")?;
        if waits {
            let is_whole = profile == counter.profile && self.lost[unit.index()] == 0;
            place.require(is_whole, "a unit that has not entered has all that it starts with")?;
            self.held_up[unit.side()].set(unit, is_held_up);
            return Ok(());
        }
        self.state.army(unit).waiting.remove(unit);
        line.at.iter().try_for_each(|hex| self.stand(unit, hex, line))?;
        line.left_by.iter().try_for_each(|exit| self.leave(unit, exit))
    }

    fn losses(&mut self, unit: UnitId, line: &At<UnitSpec>, profile: ProfileId) -> Result<()> {
        let board = self.board;
        let counter = board.roster.counter(unit);
        let missing = strength::missing(board, unit, profile);
        let is_gun = has(board, unit, Traits::GUN);
        let most = match has(board, unit, Traits::VEHICLE) {
            true => missing.max(u8::from(is_gun && !counter.is_booty)),
            false => u8::MAX,
        };
        let lost = At { value: line.lost.unwrap_or(missing), place: line.place.clone() };
        let lost = lost.within(missing, most)?;
        self.lost[unit.index()] = lost;
        board.scoring.lose(&mut self.state.now.score, unit.side(), counter.force, lost.into());
        let army = self.state.army(unit);
        army.tanks_lost += u8::from(lost > 0 && has(board, unit, Traits::TANK));
        if is_gun && lost > 0 {
            army.written_off.add(unit);
        }
        Ok(())
    }

    fn leave(&mut self, unit: UnitId, name: &Name) -> Result<()> {
        let exit = name.among("exit", &self.board.stakes.exit_ids)?;
        name.place
            .require(self.board.scoring.exits[exit].side == unit.side(), "that is the other side's exit")?;
        self.state.now.exited[exit].add(unit);
        self.state.now.score.leave_by(exit);
        Ok(())
    }

    fn passenger(&mut self, unit: UnitId, line: &At<UnitSpec>) -> Result<()> {
        let Some(name) = line.aboard.as_ref().filter(|_| line.steps != Some(0)) else { return Ok(()) };
        let place = &line.place;
        let carrier = self.unit_named(name)?;
        let view = self.view(unit.side());
        place.require(!view.is(unit, Traits::VEHICLE), "only a squad can be carried")?;
        let is_there = carrier.side() == unit.side() && view.ours().on_map.has(carrier);
        place.require(
            is_there,
            format!("the position does not put `{}` in a hex for this side", name.value),
        )?;
        let room = view.profile(carrier).carries;
        place.require(
            view.load(carrier) < room,
            format!("`{}` has no more room: it carries {room}", name.value),
        )?;
        self.state.embark(self.board, unit, carrier);
        self.state.army(unit).fresh.add(unit);
        Ok(())
    }

    fn captured_gun(&self, unit: UnitId, line: &At<UnitSpec>) -> Result<()> {
        let roster = &self.board.roster;
        let counter = roster.counter(unit);
        let is_in_play = counter.is_booty && self.view(unit.side()).ours().on_map.has(unit);
        let Some(gun) = counter.twin.filter(|_| is_in_play) else { return Ok(()) };
        let is_lost = self.state.now.units[gun.index()].profile == ProfileId::GONE;
        line.place.require(
            is_lost,
            format!("this gun is captured, so `{}` needs `steps = 0`", roster.counter(gun).id),
        )
    }

    /// A side and its forces can have had no more figures than their medics can have restored.
    fn restored(&self, side: Side, lines: &[(UnitId, &At<UnitSpec>)]) -> Result<()> {
        let board = self.board;
        let roster = &board.roster;
        let at_start = |unit: UnitId| u32::from(board.profile(roster.counter(unit).profile).steps);
        let in_all = |unit: UnitId| {
            let left = board.profile(self.state.now.units[unit.index()].profile).steps;
            u32::from(left) + u32::from(self.lost[unit.index()])
        };
        let squads = roster.armies[side].squads;
        let medics = squads.of(side).filter(|&unit| has(board, unit, Traits::MEDIC)).count() as u32;
        let restored: u32 = squads.of(side).map(|unit| in_all(unit) - at_start(unit)).sum();
        let is_possible = restored <= medics * u32::from(self.turn.value)
            && roster.forces.iter().filter(|force| force.side == side).all(|force| {
                let units = (force.units & squads).of(side);
                units.clone().map(in_all).sum::<u32>() <= self.layout.most_lost(units.map(at_start).sum())
            });
        let is_restored =
            |unit: UnitId| unit.side() == side && squads.has(unit) && in_all(unit) > at_start(unit);
        let cause = "this squad has more steps than it starts with, or than medics can have restored by now";
        lines
            .iter()
            .filter(|&&(unit, _)| is_restored(unit))
            .try_for_each(|(_, line)| line.place.require(is_possible, cause))
    }
}
