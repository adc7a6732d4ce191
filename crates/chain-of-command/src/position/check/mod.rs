//! Checks a position against its scenario. Each part is checked before any is given up on, so that every fault is noted.

mod keys;
mod leaders;
mod night;
mod sections;
mod units;

use super::spec::{BoatsSpec, PointLine, PositionSpec, SideLine};
use super::{Boats, Clock, Force, JumpOff, Position, Roll, Whereabouts};
use crate::board::{ATTACKER, Army, Board, Team, Teams};
use sandtable_core::scoring::Scorecard;
use sandtable_core::{Diagnostics, Layout, Side};
use sandtable_geometry::Set;
use sandtable_geometry::plane::Point;
use sandtable_input::position::holders;
use sandtable_input::{At, Figures, Keyed, Name, Result, find};
use std::fmt::Display;

pub(super) struct Checker<'a> {
    pub board: &'a Board,
    pub layout: &'a Layout,
    pub turn: &'a At<u16>,
    pub faults: &'a mut Diagnostics,
}

/// A figure that is from `least` to `most`, or else is left out and is the `usual` one.
fn figure<T: Copy + PartialOrd + Display>(stated: Option<&At<T>>, least: T, most: T, usual: T) -> Result<T> {
    stated.map_or(Ok(usual), |stated| stated.within(least, most))
}

/// The entry of a table for each of some `ids`, which are those of a `what`.
fn by_id<'t, T>(what: &str, table: &'t Keyed<T>, ids: &[&String]) -> Result<Vec<Option<&'t At<T>>>> {
    let mut entries = vec![None; ids.len()];
    Diagnostics::gather(table.iter().map(|(id, entry)| {
        let at = find(what, id, ids).map_err(|error| error.or_at(&entry.place))?;
        entry.place.require(entries[at].replace(entry).is_none(), format!("this {what} is listed twice"))
    }))?;
    Ok(entries)
}

/// The first of each section's teams for which something holds.
fn sections(army: &Army, holds: impl Fn(Team) -> bool) -> Teams {
    army.firsts.iter().filter_map(|first| army.sections[first].filter(&holds).first()).collect()
}

impl Checker<'_> {
    pub fn position(&mut self, mut spec: PositionSpec) -> Option<Position> {
        let rolls = self.rolls(std::mem::take(&mut spec.units));
        let clock = self.faults.keep(self.clock(&spec));
        let burning = self.faults.keep(self.burning(spec.burning.as_deref().unwrap_or_default()));
        let sides = self.faults.keep(self.sides(&spec.sides));
        let points = self.faults.keep(self.points(&spec.jump_off));
        let score = self.objectives(&spec);
        let rolls = rolls?;
        let clock = clock?;
        let boats = self.faults.keep(self.boats(spec.boats.as_ref(), &clock, &rolls[ATTACKER]));
        let night = self.faults.keep(self.night(&spec.night.unwrap_or_default(), &clock, &rolls));
        let score = self.with_units(score?, &rolls);
        self.faults.keep(self.is_undecided(&score, &rolls))?;
        if spec.phases.is_none() && clock.turn > 0 && self.board.stakes.counts_vp {
            let cause = "the position does not say how many phases have been played, and they end this game";
            self.faults.warn(self.turn.place.error(cause).help("give `phases`"));
        }
        let mut forces = rolls.into_iter().zip(sides?).zip(points?).map(|((roll, spirit), points)| Force {
            morale: spirit.morale,
            credit: spirit.credit,
            points,
            roll,
        });
        Some(Position {
            clock,
            night: night?,
            is_raining: spec.rain == Some(true),
            is_grounded: spec.aircraft == Some(true),
            burning: burning?,
            boats: boats?,
            forces: [forces.next()?, forces.next()?],
            score,
        })
    }

    fn clock(&self, spec: &PositionSpec) -> Result<Clock> {
        let turn = **self.turn;
        let phases = spec.phases.as_ref().unwrap_or(self.turn);
        let last = self.board.limits.phases.0;
        let is_over = format!("the scenario ends with phase {last}, so nothing is left to play");
        phases.place.require(**phases < last, is_over)?;
        phases.place.require(**phases >= turn, "each turn has at least one phase")?;
        phases.place.require(turn > 0 || **phases == 0, "no phase is played before the first turn")?;
        let ids = self.board.armies.each_ref().map(|army| &army.id);
        let next =
            spec.next.as_ref().map(|side| side.among("side", ids)).transpose()?.map(|at| Side::BOTH[at]);
        let hand = |hand: &At<usize>| {
            hand.place.require(turn > 0, "no hand has rolled before the first turn")?;
            let side = next.ok_or_else(|| hand.place.error("say in `next` which side has kept the phase"))?;
            Ok(hand.within(1, self.board.armies[side].hands.len())? - 1)
        };
        let repeating = spec.repeating.iter().flatten().map(hand).collect::<Result<_>>()?;
        Ok(Clock { turn, phase: **phases, next, repeating })
    }

    fn burning(&self, names: &[Name]) -> Result<Set<usize>> {
        let piece = |name: &Name| {
            let piece = name.among("feature", &self.board.ids.features)?;
            name.place.require(self.board.ground.buildings.has(piece), "only a building can burn")?;
            Ok(piece)
        };
        Ok(Diagnostics::gather(names.iter().map(piece))?.into_iter().collect())
    }

    fn sides(&self, table: &Keyed<SideLine>) -> Result<Vec<Spirit>> {
        let armies = &self.board.armies;
        let lines = by_id("side", table, &armies.each_ref().map(|army| &army.id))?;
        Diagnostics::gather(armies.iter().zip(lines).map(|(army, line)| {
            let morale = figure(line.and_then(|line| line.morale.as_ref()), 1, army.morale, army.morale)?;
            Ok(Spirit { morale, credit: line.and_then(|line| line.chain).map_or(0, |points| points.0) })
        }))
    }

    /// By side.
    fn points(&self, table: &Keyed<PointLine>) -> Result<Vec<Vec<Option<JumpOff>>>> {
        let ids = &self.board.ids.points;
        let lines = by_id("jump-off point", table, &ids.iter().flatten().collect::<Vec<_>>())?;
        let (first, second) = lines.split_at(ids[ATTACKER].len());
        Diagnostics::gather(Side::BOTH.map(|side| {
            let lines = [first, second][side].iter().enumerate();
            Diagnostics::gather(lines.map(|(point, &line)| self.point(side, point, line)))
        }))
    }

    fn point(&self, side: Side, point: usize, line: Option<&At<PointLine>>) -> Result<Option<JumpOff>> {
        let ground = &self.board.ground;
        let is_kept = line.is_none_or(|line| line.lost != Some(true));
        let Some(figures) = line.and_then(|line| line.at.as_ref()) else {
            let given = self.board.armies[side].points.get(point).copied();
            // Nothing depends on where a lost one was.
            let at = given.or((!is_kept).then(|| self.board.home(side, ground.table.size.scaled(1, 2))));
            return Ok(at.map(|at| JumpOff { at, is_kept }));
        };
        let at = ground.table.point(figures)?;
        figures.place.require(ground.bank_of(at).is_some(), "this is in the river")?;
        Ok(Some(JumpOff { at, is_kept }))
    }

    /// A point at which men can stand: on land, or on a bridge.
    fn footing(&self, figures: &Figures) -> Result<Point> {
        let ground = &self.board.ground;
        let at = ground.table.point(figures)?;
        if ground
            .river
            .as_ref()
            .is_some_and(|river| river.bank_of(at).is_none() && river.bridge_at(at.x).is_none())
        {
            let help = "a squad in a boat has `boat = \"afloat\"`";
            return Err(figures.place.error("this is in the river, and not on a bridge").help(help));
        }
        Ok(at)
    }

    fn boats(&self, spec: Option<&At<BoatsSpec>>, clock: &Clock, roll: &Roll) -> Result<Boats> {
        let board = self.board;
        let count = if board.has_boats() { board.boats.count.0 } else { 0 };
        let lying = Diagnostics::gather(spec.iter().flat_map(|spec| &spec.lying).map(|at| self.footing(at)))?;
        let with_squads = sections(&board.armies[ATTACKER], |team| roll.teams[team].boat.is_some());
        let in_use = lying.len() + with_squads.len() as usize;
        let place = spec.map_or(&self.turn.place, |spec| &spec.place);
        let cause = format!("the position has {in_use} boats on the table, and the scenario has {count}");
        place.require(in_use <= count.into(), cause)?;
        // A boat can be sunk once in a phase.
        let most_sunk = i32::from(count) * i32::from(clock.phase);
        let sunk = figure(spec.and_then(|spec| spec.sunk.as_ref()), 0, most_sunk, 0)?;
        Ok(Boats { in_reserve: count - in_use as u8, lying, sunk })
    }

    /// The score, but for what the units add to it.
    fn objectives(&mut self, spec: &PositionSpec) -> Option<Scorecard> {
        let scoring = &self.board.stakes.scoring;
        let turns = i32::from(**self.turn);
        let most = |side: Side| turns * scoring.prizes.iter().map(|prize| prize.each_turn[side]).sum::<i32>();
        let by_turn =
            self.faults.keep(figure(spec.turn_vp.as_ref(), -most(Side::Second), most(Side::First), 0));
        let mut score = scoring.start();
        for (objective, holder) in holders(self.layout, &spec.objectives, self.faults)? {
            score.hand_over(objective, holder);
        }
        score.by_turn = by_turn?;
        Some(score)
    }

    /// Adds the losses, and the units that have left by an exit.
    fn with_units(&self, mut score: Scorecard, rolls: &[Roll; 2]) -> Scorecard {
        let scoring = &self.board.stakes.scoring;
        for side in Side::BOTH {
            let army = &self.board.armies[side];
            let Roll { teams, leaders } = &rolls[side];
            for (info, team) in army.teams.iter().zip(teams) {
                scoring.lose(&mut score, side, info.force, team.lost);
            }
            for (info, leader) in army.leaders.iter().zip(leaders) {
                scoring.lose(&mut score, side, info.force, leader.lost);
            }
            for exit in 0..scoring.exits.len() {
                let gone = sections(army, |team| teams[team].whereabouts == Whereabouts::Left(exit));
                gone.iter().for_each(|_| score.leave_by(exit));
            }
        }
        score
    }

    fn is_undecided(&self, score: &Scorecard, rolls: &[Roll; 2]) -> Result<()> {
        for (army, roll) in self.board.armies.iter().zip(rolls) {
            let has_units = roll
                .teams
                .iter()
                .any(|team| matches!(team.whereabouts, Whereabouts::Reserve | Whereabouts::At(_)));
            self.turn
                .place
                .require(has_units, format!("`{}` has no units left, so the game is over", army.id))?;
        }
        let is_decided = **self.turn > 0 && self.board.stakes.scoring.is_decided(score);
        self.turn.place.require(!is_decided, "a side has won by the end of this turn, so the game is over")
    }
}

/// A side's Force Morale, and its points towards Chain of Command dice.
struct Spirit {
    morale: i32,
    credit: i32,
}
