//! Darkness, noise, spotting and the alarm.

use super::{Auditor, Boat, distance};
use crate::board::{ATTACKER, Board, Class, DEFENDER, Team, Teams};
use crate::event::{Alarm, BoatNews, Event, Happening, Motive};
use crate::orders::Pace;
use sandtable_core::{Check, Side, ensure};

pub(crate) struct Night {
    pub is_asleep: bool,
    pub is_dark: bool,
    pub is_raining: bool,
    pub natural_turns: u16,
    /// The chance of a noise that is yet to be listened for.
    pub noise: Option<u8>,
    pub alarm_is_due: bool,
    /// For each attacker: his markers of this phase and of the last, and how he has moved in this one.
    fresh_markers: [u8; 64],
    pub due_markers: [u8; 64],
    paces: [Option<Pace>; 64],
    rowed: Teams,
    /// The defenders who have just been activated, and the beam that has just shone.
    lookouts: Teams,
    beam: Option<Beam>,
}

#[derive(Clone, Copy)]
struct Beam {
    light: usize,
    roll: u8,
}

impl Night {
    pub fn new(board: &Board) -> Night {
        Night {
            is_asleep: board.night.surprise,
            is_dark: board.night.turns.0 > 0,
            is_raining: false,
            natural_turns: 0,
            noise: None,
            alarm_is_due: false,
            fresh_markers: [0; 64],
            due_markers: [0; 64],
            paces: [None; 64],
            rowed: Teams::NONE,
            lookouts: Teams::NONE,
            beam: None,
        }
    }

    pub fn visibility(&self, board: &Board) -> i32 {
        let limits = [
            self.is_dark.then_some(board.night.visibility.0),
            self.is_raining.then_some(board.command.rain_sight.0),
        ];
        limits.into_iter().flatten().min().unwrap_or(i32::MAX)
    }
}

impl Auditor<'_> {
    pub(super) fn sleeps(&self, side: Side) -> bool {
        self.night.is_asleep && side == DEFENDER
    }

    fn hear(&mut self, teams: Teams, pace: Pace) {
        let heard = &self.board.night.heard;
        teams.iter().for_each(|team| self.night.paces[team] = Some(pace));
        self.night.noise = match self.board.armies[ATTACKER].teams[teams.lead()].class {
            Class::Tank => Some(heard.tank.0),
            Class::Car => Some(if pace == Pace::Double { heard.flat_out.0 } else { heard.vehicle.0 }),
            Class::Foot | Class::Gun => (pace == Pace::Double).then_some(heard.at_the_double.0),
        };
    }

    fn spotted_on(&self, team: Team) -> u8 {
        let spotted = &self.board.night.spotted;
        let pace = self.night.paces[team];
        let chance = match (
            self.board.armies[ATTACKER].vehicles.has(team),
            self.forces[ATTACKER].teams[team].boat,
            pace,
        ) {
            (true, _, None) => spotted.vehicle_still,
            (true, ..) => spotted.vehicle_moving,
            _ if self.night.rowed.has(team) => spotted.rowing,
            (_, Boat::Afloat, _) => spotted.floating,
            (.., None) => spotted.still,
            (.., Some(Pace::Tactical)) => spotted.tactical,
            _ => spotted.moving,
        };
        if self.night.is_dark { chance.0 } else { 6 }
    }

    fn is_in_beam(&self, team: Team) -> Result<bool, String> {
        let lights = &self.board.lights;
        let at = self.at(ATTACKER, team)?;
        let Beam { light, roll } = self.night.beam.ok_or("a marker comes from no beam")?;
        let lamp = lights.at[light];
        let beam = lights.beams[roll];
        let across = f64::from(beam.cross(at - lamp).abs()) / distance(lamp, lamp + beam).max(1.0);
        Ok(across < f64::from(lights.catches + 2)
            && distance(lamp, at) < f64::from(lights.length + lights.catches + 2)
            && self.is_clear(lamp, at))
    }

    pub(super) fn check_night(&mut self, side: Side, event: Event) -> Check {
        let night = &mut self.night;
        let turns = self.board.night.turns.0;
        let is_creeping = night.is_asleep && side == ATTACKER;
        match event {
            Event::Happened(Happening::Rain) => night.is_raining = true,
            Event::TurnEnds { natural } => night.natural_turns += u16::from(natural),
            Event::Dawn => ensure(
                std::mem::take(&mut night.is_dark) && night.natural_turns == turns,
                "light comes at the wrong time",
            )?,
            Event::Turn(_) => {
                ensure(night.is_dark == (night.natural_turns < turns), "light comes at the wrong time")?
            }
            Event::Moved { teams, motive: Motive::March(pace, _), .. } if is_creeping => {
                self.hear(teams, pace)
            }
            Event::Moved { teams, motive: Motive::Row, .. }
            | Event::Boat { teams, news: BoatNews::Launched } => night.rowed |= teams,
            Event::Placed { teams, .. }
                if is_creeping && (teams & self.board.armies[side].vehicles).any() =>
            {
                self.hear(teams, Pace::Normal)
            }
            Event::Fired { .. }
            | Event::AimedAtArmour { .. }
            | Event::Threw { .. }
            | Event::Covering { .. }
                if is_creeping =>
            {
                night.noise = Some(self.board.night.heard.firing.0);
            }
            Event::Ordered(teams) if side == DEFENDER => night.lookouts = teams,
            Event::Beam { light, roll } => night.beam = Some(Beam { light, roll }),
            Event::Marked { teams, by_light } => {
                for team in teams {
                    let is_seen = || {
                        self.night.lookouts.iter().any(|sentry| self.sees(DEFENDER, sentry, team) == Ok(true))
                    };
                    ensure(
                        if by_light { self.is_in_beam(team)? } else { is_seen() },
                        "a marker goes on a team that nobody sees",
                    )?;
                    self.night.fresh_markers[team] += 1;
                }
            }
            Event::Listened { team, cause, roll, up_to } => {
                let is_due = match cause {
                    Alarm::Sentry | Alarm::Searchlight => {
                        night.due_markers[team] =
                            night.due_markers[team].checked_sub(1).ok_or("a roll is made for no marker")?;
                        up_to == self.spotted_on(team)
                    }
                    Alarm::Assault => true,
                    _ => night.noise.take() == Some(up_to),
                };
                ensure(
                    is_due && self.night.is_asleep && roll.is_none() == (up_to == 6),
                    "a roll for the alarm has the wrong odds",
                )?;
                self.night.alarm_is_due = roll.is_none_or(|roll| roll <= up_to);
            }
            Event::Alarm(_) => {
                ensure(std::mem::take(&mut night.alarm_is_due), "the alarm sounds with no cause")?;
                night.is_asleep = false;
            }
            Event::PhaseEnds => {
                self.night.rowed = Teams::NONE;
                let is_left =
                    |team: Team| self.night.due_markers[team] > 0 && self.at(ATTACKER, team).is_ok();
                ensure(
                    !self.night.is_asleep || !self.board.armies[ATTACKER].all.iter().any(is_left),
                    "a marker is not rolled for",
                )?;
                self.night.due_markers = std::mem::replace(&mut self.night.fresh_markers, [0; 64]);
                self.night.paces = [None; 64];
            }
            _ => {}
        }
        Ok(())
    }
}
