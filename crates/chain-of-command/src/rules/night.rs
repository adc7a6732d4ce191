//! Darkness, noise, spotting, searchlights and the alarm.

use super::Referee;
use crate::board::{ATTACKER, Class, DEFENDER, Team, Teams};
use crate::event::{Alarm, Event, Rule};
use crate::orders::Pace;
use crate::state::{Markers, State};
use sandtable_core::Side;

impl Referee<'_, '_> {
    #[inline]
    fn is_creeping(&self, side: Side) -> bool {
        self.state.sleeps(side.enemy())
    }

    /// The alarm sounds on a die of `up_to` or less. Six needs no die.
    fn chance_of_alarm(&mut self, team: Team, cause: Alarm, up_to: u8, rule: Rule) {
        let roll = (up_to < 6).then(|| self.cx.dice.night.die());
        self.count(rule, true);
        self.tell(ATTACKER, Event::Listened { team, cause, roll, up_to });
        if roll.is_none_or(|roll| roll <= up_to) {
            self.state.is_asleep = false;
            self.state.counts.alarm = Some(cause);
            self.state.counts.alarm_phase = Some(self.state.phase);
            self.state.counts.across_at_alarm = self.view(ATTACKER).squads_across();
            self.tell(DEFENDER, Event::Alarm(cause));
        }
    }

    #[inline]
    pub(super) fn listen_to_shot(&mut self, side: Side, team: Team) {
        if self.is_creeping(side) {
            self.chance_of_alarm(team, Alarm::Firing, self.board.night.heard.firing.0, Rule::NoiseFiring);
        }
    }

    /// It also notes the pace, for the markers.
    #[inline]
    pub(super) fn listen_to_move(&mut self, side: Side, teams: Teams, pace: Pace) {
        if !self.is_creeping(side) {
            return;
        }
        let heard = &self.board.night.heard;
        let suspicion = &mut self.state.suspicion;
        if pace == Pace::Tactical {
            suspicion.crept |= teams;
        } else {
            suspicion.moved |= teams;
        }
        let (cause, up_to, rule) = match (self.board.armies[side].teams[teams.lead()].class, pace) {
            (Class::Tank, _) => (Alarm::Tank, heard.tank, Rule::NoiseTank),
            (Class::Car, Pace::Double) => (Alarm::Vehicle, heard.flat_out, Rule::NoiseFlatOut),
            (Class::Car, _) => (Alarm::Vehicle, heard.vehicle, Rule::NoiseVehicle),
            (_, Pace::Double) => (Alarm::Running, heard.at_the_double, Rule::NoiseDouble),
            _ => return,
        };
        self.chance_of_alarm(teams.lead(), cause, up_to.0, rule);
    }

    /// After a round of close combat. Any defender who lives raises the alarm, and else a die of no more than the dead.
    pub(super) fn listen_to_assault(&mut self, team: Team, dead: u8, any_survive: bool) {
        if self.state.is_asleep {
            let up_to = if any_survive { 6 } else { dead.min(6) };
            self.chance_of_alarm(team, Alarm::Assault, up_to, Rule::NoiseAssault);
        }
    }

    fn mark(&mut self, teams: Teams, by_light: bool) {
        let suspicion = &mut self.state.suspicion;
        suspicion.freshly_marked |= teams;
        for team in teams {
            let markers = &mut suspicion.sightings[team].fresh;
            if by_light {
                markers.by_light += 1;
            } else {
                markers.by_eye += 1;
            }
        }
        if teams.any() {
            self.tell(ATTACKER, Event::Marked { teams, by_light });
        }
    }

    /// Defenders who activate put one marker on each attacker that any of them sees.
    pub(super) fn look_out(&mut self, teams: Teams) {
        let seen =
            teams.iter().fold(Teams::NONE, |seen, team| seen | self.state.sides[DEFENDER].teams[team].sees);
        self.mark(seen, false);
    }

    /// The beam goes where a die sends it, and sees through the dark but not through scenery.
    pub(super) fn sweep(&mut self, light: usize) {
        let lights = &self.board.lights;
        let roll = self.cx.dice.night.die();
        let theirs = &self.state.sides[ATTACKER];
        let lamp = lights.at[light];
        let caught = theirs.on_table().when(self.state.is_asleep).filter(|team| {
            let at = theirs.at(team);
            lights.beam_reaches(light, roll, at) && self.board.ground.is_clear(lamp, at)
        });
        self.tell(DEFENDER, Event::Beam { light, roll });
        self.count(Rule::Searchlight, caught.any());
        self.mark(caught, true);
    }

    /// The highest roll on which a marked attacker is spotted, by what it has done in this phase. By day it is any.
    fn spotted_on(&self, team: Team) -> u8 {
        if !self.state.is_dark {
            return 6;
        }
        let suspicion = &self.state.suspicion;
        let spotted = &self.board.night.spotted;
        let has_moved = suspicion.moved.has(team);
        let chance = if self.view(ATTACKER).is_vehicle(team) {
            if has_moved { spotted.vehicle_moving } else { spotted.vehicle_still }
        } else if suspicion.rowed.has(team) {
            spotted.rowing
        } else if self.state.sides[ATTACKER].afloat.has(team) {
            spotted.floating
        } else if suspicion.crept.has(team) {
            spotted.tactical
        } else if has_moved {
            spotted.moving
        } else {
            spotted.still
        };
        chance.0
    }

    /// As a phase ends, the markers of the phase before are rolled for.
    pub(super) fn roll_markers(&mut self) {
        for team in self.state.suspicion.marked & self.state.sides[ATTACKER].on_table() {
            let Markers { by_eye, by_light } = self.state.suspicion.sightings[team].due;
            for marker in 0..by_eye + by_light {
                if self.state.is_asleep {
                    let cause = if marker < by_eye { Alarm::Sentry } else { Alarm::Searchlight };
                    self.chance_of_alarm(team, cause, self.spotted_on(team), Rule::Spotting);
                }
            }
        }
        let suspicion = &mut self.state.suspicion;
        for team in suspicion.marked | suspicion.freshly_marked {
            let sightings = &mut suspicion.sightings[team];
            sightings.due = std::mem::take(&mut sightings.fresh);
        }
        suspicion.marked = std::mem::take(&mut suspicion.freshly_marked);
        suspicion.crept = Teams::NONE;
        suspicion.rowed = Teams::NONE;
        suspicion.moved = Teams::NONE;
    }

    pub(super) fn dawn(&mut self) {
        self.state.is_dark = false;
        self.state.counts.dawn_phase = Some(self.state.phase);
        self.count(Rule::Dawn, true);
        self.change_light();
        self.tell(ATTACKER, Event::Dawn);
    }

    pub(super) fn change_light(&mut self) {
        let limit = |holds: bool, reach: i32| if holds { reach } else { State::UNLIMITED_SIGHT };
        let night = self.board.night.visibility.0;
        let rain = self.board.command.rain_sight.0;
        self.state.visibility = limit(self.state.is_dark, night).min(limit(self.state.is_raining, rain));
        for team in self.state.sides[ATTACKER].on_table() {
            let sees = self.view(ATTACKER).seen_from(self.state.sides[ATTACKER].at(team));
            self.set_sight(ATTACKER, team, sees);
        }
    }
}
