//! Units: their moves and shots, who is under each barrage and at what chance, losses and objectives.

use super::{Auditor, Counter, distance};
use crate::board::{Batteries, Force, Unit, Units};
use crate::event::{Cause, Event};
use crate::spec::{Exposure, Shell};
use crate::state::Cloud;
use sandtable_core::{Check, Side, ensure};
use sandtable_geometry::plane::Rect;

#[derive(Clone)]
struct Fall {
    side: Side,
    batteries: Batteries,
    shell: Shell,
    zone: Rect,
    struck: [Units; 2],
}

/// A roll that a unit has coming to it.
struct DueRoll {
    side: Side,
    unit: Unit,
    /// Its place among this turn's.
    fall: usize,
}

/// The most steps that a unit has yet to lose to what has just happened.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Wound {
    side: Side,
    unit: Unit,
    steps: u8,
}

#[derive(Default)]
pub struct Fight {
    /// This turn's.
    falls: Vec<Fall>,
    due: Vec<DueRoll>,
    wound: Option<Wound>,
    /// The last zone of smoke or phosphorus.
    screen: Option<(Shell, Rect)>,
}

impl Auditor<'_> {
    /// A unit must be rolled for under each fall that it stands in or crosses, once.
    fn catch(&mut self, side: Side, unit: Unit, is_caught: impl Fn(Rect) -> bool) {
        for (at, fall) in self
            .fight
            .falls
            .iter_mut()
            .enumerate()
            .filter(|(_, fall)| !fall.struck[side].has(unit) && is_caught(fall.zone))
        {
            fall.struck[side].add(unit);
            self.fight.due.push(DueRoll { side, unit, fall: at });
        }
    }

    fn chance(&self, fall: &Fall, exposure: Exposure) -> f64 {
        let effects = &self.board.effects;
        let guns = &self.board.armies[fall.side].guns;
        let size = fall.zone.high - fall.zone.low;
        let harmful = fall
            .batteries
            .iter()
            .map(|battery| &guns.batteries[battery])
            .filter(|info| exposure != Exposure::Tank || info.calibre >= effects.harms_tanks);
        let shell =
            [100, effects.airburst.of(exposure).0, 0, effects.white_phosphorus.0][fall.shell as usize];
        let factor: f64 = [effects.lethality.0, effects.exposure.of(exposure).0, shell]
            .map(|percent| f64::from(percent) / 100.0)
            .iter()
            .product();
        1.0 - (-factor * harmful.map(|info| f64::from(info.rounds * info.area)).sum::<f64>()
            / f64::from(size.x * size.y))
        .exp()
    }

    pub(super) fn check_troops(&mut self, side: Side, event: Event) -> Check {
        let board = self.board;
        let troops = &self.board.armies[side].troops;
        if !matches!(event, Event::Shelled { .. } | Event::Down(_) | Event::Lost { .. }) {
            ensure(
                self.fight.due.iter().all(|roll| self.units[roll.side][roll.unit].at.is_none()),
                "a unit in a beaten zone is not rolled for",
            )?;
            self.fight.due.clear();
        }
        match event {
            Event::Turn(_) => {
                self.fight.falls.clear();
                for counter in self.units.as_flattened_mut() {
                    counter.has_moved = false;
                    counter.has_fired = false;
                }
            }
            Event::Placed { unit, at } => {
                let info = &troops.units[unit];
                let is_in_line = |force: &Force| {
                    board
                        .line(side, force)
                        .any(|offset| (force.route[0] + offset).kept_on(board.ground.table.size) == at)
                };
                let is_allowed = info
                    .force
                    .map_or(board.armies[side].zone.holds(at), |force| is_in_line(&troops.forces[force]));
                ensure(self.turn == 0 && is_allowed, "a unit starts out of place")?;
                self.units[side][unit] =
                    Counter { at: Some(at), steps: info.starts_with, ..Counter::default() };
            }
            Event::Landed { batteries, shell, zone, .. } => {
                self.fight.screen = Some((shell, zone));
                self.fight.falls.extend((shell != Shell::Smoke).then_some(Fall {
                    side,
                    batteries,
                    shell,
                    zone,
                    struck: [Units::NONE; 2],
                }));
                for (side, unit) in Side::BOTH
                    .into_iter()
                    .flat_map(|side| board.armies[side].troops.all().iter().map(move |unit| (side, unit)))
                {
                    self.units[side][unit]
                        .at
                        .into_iter()
                        .for_each(|at| self.catch(side, unit, |zone| zone.holds(at)));
                }
            }
            Event::Screen { cloud, until } => {
                let wind = board.wind;
                let (shell, zone) = self.fight.screen.ok_or("there is smoke with no shells")?;
                let drift = wind.towards.step(if shell == Shell::Smoke {
                    board.smoke.drift.of(wind.strength).0
                } else {
                    0
                });
                let is_due = matches!(shell, Shell::Smoke | Shell::WhitePhosphorus)
                    && until + 1 == self.turn + board.smoke.lasts.of(wind.strength).0;
                ensure(
                    is_due && distance(cloud.centre(), zone.centre() + drift) < 2.0,
                    "smoke lies in the wrong place, or too long",
                )?;
                self.clouds.push(Cloud { area: cloud, last_turn: until });
            }
            Event::Ignited(fire) => {
                ensure(
                    self.fight
                        .screen
                        .is_some_and(|(shell, zone)| shell == Shell::WhitePhosphorus && zone.overlaps(fire)),
                    "a fire starts with no phosphorus",
                )?;
                self.clouds.push(Cloud { area: fire, last_turn: u8::MAX });
            }
            Event::Shelled { unit, exposure, chance, hits, is_own } => {
                let at = self
                    .fight
                    .due
                    .iter()
                    .position(|roll| roll.side == side && roll.unit == unit)
                    .ok_or("a unit is shelled outside any beaten zone")?;
                let fall = &self.fight.falls[self.fight.due.remove(at).fall];
                let exact = self.chance(fall, exposure);
                let is_right = (f64::from(chance) / 65_536.0 - exact).abs() <= 0.002 + exact / 50.0
                    && troops.units[unit].armour == Some(exposure).filter(|_| exposure >= Exposure::Soft);
                ensure(is_right && is_own == (fall.side == side), "shells have the wrong chance")?;
                self.fight.wound = Some(Wound { side, unit, steps: hits });
            }
            Event::Moved { unit, from, to } => {
                let counter = &mut self.units[side][unit];
                let is_free = counter.at.replace(to) == Some(from)
                    && !counter.is_down
                    && !std::mem::replace(&mut counter.has_moved, true);
                ensure(
                    is_free && distance(from, to) <= f64::from(troops.units[unit].speed + 1),
                    "a unit moves too far, or while it is down",
                )?;
                self.catch(side, unit, |zone| zone.meets(from, to));
            }
            Event::Shot { unit, target, hit } => {
                let info = &troops.units[unit];
                let from = self.at(side, unit)?;
                let to = self.at(side.enemy(), target)?;
                let range = if board.armies[side.enemy()].troops.vehicles.has(target) {
                    info.anti_tank_range
                } else {
                    info.range
                };
                ensure(
                    distance(from, to) <= range.into() && self.sees(from, to),
                    "a unit fires out of range, or at what it cannot see",
                )?;
                let counter = &mut self.units[side][unit];
                ensure(
                    !counter.is_down && !std::mem::replace(&mut counter.has_fired, true),
                    "a unit fires twice, or while it is down",
                )?;
                self.fight.wound = Some(Wound { side: side.enemy(), unit: target, steps: hit.into() });
            }
            Event::Down(unit) | Event::Up(unit) => {
                self.units[side][unit].is_down = event == Event::Down(unit)
            }
            Event::Lost { unit, steps, cause } => {
                let wound = self.fight.wound.take();
                let counter = &mut self.units[side][unit];
                let is_due = match cause {
                    Cause::Fled => steps == counter.steps && steps <= troops.units[unit].breaks_at,
                    Cause::Surrender => {
                        steps == counter.steps
                            && counter.is_down
                            && wound == Some(Wound { side, unit, steps: 1 })
                    }
                    _ => wound == Some(Wound { side, unit, steps }),
                };
                counter.steps = counter
                    .steps
                    .checked_sub(steps)
                    .filter(|_| is_due)
                    .ok_or("steps are lost with no cause")?;
                counter.at = counter.at.filter(|_| counter.steps > 0);
                self.lost[side] += u32::from(steps);
                board.scoring.lose(&mut self.score, side, troops.units[unit].formation, steps.into());
            }
            Event::Left { unit, exit } => {
                let is_there =
                    board.exits[exit].holds(self.at(side, unit)?) && board.scoring.exits[exit].side == side;
                ensure(
                    is_there && !self.units[side][unit].is_down,
                    "a unit leaves the board where it may not",
                )?;
                self.units[side][unit].at = None;
                self.score.leave_by(exit);
            }
            Event::Objective { objective } => {
                let is_there = |side: Side| {
                    let is_near = |unit| {
                        self.at(side, unit).is_ok_and(|at| {
                            distance(at, board.objectives[objective].at)
                                <= board.fight.objective_within.0.into()
                        })
                    };
                    board.armies[side].troops.line.iter().any(is_near)
                };
                ensure(
                    is_there(side) && !is_there(side.enemy()),
                    "an objective goes to a side that is not alone on it",
                )?;
                self.score.hand_over(objective, Some(side));
                self.taken[objective].get_or_insert(self.turn);
            }
            _ => {}
        }
        Ok(())
    }
}
