//! The sequence of play (pp. 9 and 10), and the weather (p. 6).

use super::Referee;
use super::battle::Victory;
use crate::board::{ALLIED, Battles, GERMAN, MOST_BATTLES};
use crate::event::{Event, Flow, Rule};
use crate::orders::Arrow;
use crate::sets::{Set, Units};
use crate::state::{Phase, Turn};
use crate::tokens::Tokens;
use arrayvec::ArrayVec;
use sandtable_core::{Progress, Side};

impl<const WATCHED: bool> Referee<'_, '_, WATCHED> {
    /// Plays the phase that comes next.
    pub(crate) fn play_phase(&mut self) -> Progress {
        self.state.phase = match self.state.phase {
            Phase::Landings => {
                self.start_game();
                self.tell(Event::Round(0));
                self.invasion_day();
                self.reinforce();
                self.note_all_in_play();
                self.note_objectives(self.view().objectives_of(ALLIED));
                Phase::Weather
            }
            Phase::Weather => {
                self.start_round();
                self.roll_weather();
                Phase::Battles
            }
            Phase::Battles => {
                self.battle_phase();
                Phase::Strategic
            }
            Phase::Strategic => {
                self.strategic_phase();
                self.note_objectives(self.state.score.held[ALLIED]);
                if self.view().is_last_round() {
                    self.count_victory();
                    return Progress::Over;
                }
                Phase::Weather
            }
        };
        Progress::Playing
    }

    /// Goes on from a position that has been stated. Its `overdue` units come on in time for the next round.
    pub(crate) fn take_up(&mut self, overdue: [Units; 2]) {
        self.start_game();
        self.tell(Event::TakenUp(self.state.round));
        self.bring_overdue(overdue);
        self.note_all_in_play();
        self.note_objectives(self.view().objectives_of(ALLIED));
    }

    /// Fights the battle of an arrow that has just been chosen, and the rest of the phase.
    pub(crate) fn go_on_from(&mut self, arrow: Arrow) {
        self.start_game();
        self.mark_arrow(arrow);
        if let Some(victory) = self.fight(arrow) {
            self.take_ground(&[victory]);
        }
        self.fight_in_turn();
        self.state.phase = Phase::Strategic;
    }

    fn start_game(&mut self) {
        for side in Side::BOTH {
            self.cx.policy(side).start_game();
        }
    }

    /// A zone with a battery that still fires after invasion day goes without its tokens for one round.
    fn start_round(&mut self) {
        self.state.round += 1;
        self.state.turn = Turn::default();
        let batteries = std::mem::take(&mut self.state.batteries);
        for (at, zone) in self.board.map.zones_in_play().filter(|(_, zone)| !zone.sectors.meets(batteries)) {
            self.state.turn.tokens[at] = Tokens::new(zone.air, zone.cruisers);
        }
        self.cx.start_turn(self.state.round.into());
        self.tell(Event::Round(self.state.round));
    }

    pub(super) fn roll_weather(&mut self) {
        let calendar = &self.board.calendar;
        if !calendar.rounds[usize::from(self.state.round)].rolls_weather {
            return;
        }
        let roll = self.cx.dice.calendar.die();
        self.state.weather = calendar.weather_by_roll[usize::from(roll - 1)];
        self.tell(Event::Weather { roll, kind: self.state.weather });
        let weather = &calendar.weathers[usize::from(self.state.weather)];
        self.count(Rule::Weather, true);
        self.count(Rule::HeavyStorm, weather.stops_mulberries);
        for beach in self.state.mulberries {
            if weather.stops_mulberries {
                let lost = self.state.stock[beach].min(self.board.supply.mulberry.into());
                self.change_stock(beach, -i32::from(lost), Flow::Storm);
            }
            if let Some(needs) = weather.wrecks_mulberry_on {
                self.test_mulberry(beach, needs);
            }
        }
    }

    pub(super) fn battle_phase(&mut self) {
        let calendar = &self.board.calendar;
        let roll = (0..calendar.dice()).map(|_| self.cx.dice.calendar.die()).sum();
        self.state.battles_left = calendar.battles_for(roll);
        self.tell(Event::Battles { roll, count: self.state.battles_left });
        match calendar.battles {
            Battles::Rolled { .. } => self.fight_in_turn(),
            Battles::AtOnce(each) => self.fight_at_once(each),
        }
    }

    #[inline(never)]
    fn fight_in_turn(&mut self) {
        while self.state.battles_left > 0 {
            self.state.battles_left -= 1;
            if let Some(arrow) = self.place_arrow(self.board.map.all)
                && let Some(victory) = self.fight(arrow)
            {
                // The attacker is a constant in each call, so that the rules for the other case compile away.
                match arrow.attacker {
                    ALLIED => self.take_ground(&[victory.of(ALLIED)]),
                    GERMAN => self.take_ground(&[victory.of(GERMAN)]),
                }
            }
        }
    }

    /// A tournament's battles are all on the same position, so a sector must beat every attack on it.
    #[inline(never)]
    fn fight_at_once(&mut self, each: u8) {
        let mut arrows: ArrayVec<Arrow, { MOST_BATTLES as usize }> = ArrayVec::new();
        for _ in 0..each {
            for (_, zone) in self.board.map.zones_in_play() {
                arrows.extend(self.place_arrow(zone.sectors));
            }
        }
        self.count(Rule::Tournament, !arrows.is_empty());
        self.state.battles_left = arrows.len() as u8;
        let mut victories: ArrayVec<Victory, { MOST_BATTLES as usize }> = ArrayVec::new();
        for arrow in arrows {
            self.state.battles_left -= 1;
            let is_first = victories.iter().all(|other| other.arrow.to != arrow.to);
            victories.extend(self.fight(arrow).filter(|_| is_first));
        }
        self.take_ground(&victories);
    }

    /// After the last round only exploitation can change the score, so nothing arrives or moves.
    pub(super) fn strategic_phase(&mut self) {
        self.tell(Event::StrategicPhase);
        self.state.weather = 0;
        self.withdraw();
        self.exploitation_step();
        self.score_round();
        if !self.view().is_last_round() {
            self.supply_step();
            self.reinforce();
            self.strategic_moves(GERMAN);
            self.strategic_moves(ALLIED);
        }
    }

    fn withdraw(&mut self) {
        for side in Side::BOTH {
            let listed = self.round().withdrawals[side];
            let army = &self.state.armies[side];
            for unit in listed & (army.on_map | army.pool | self.state.offshore.when(side == ALLIED)) {
                self.state.armies[side].lift(unit);
                self.state.offshore -= Set::only(unit).when(side == ALLIED);
                self.cx.outcome.leave(self.board.number(side, unit));
                self.count(Rule::Withdrawal, true);
                self.tell(Event::Withdrawn { side, unit });
            }
        }
    }
}
