//! The sequence of play (pp. 9 and 10), and the weather (p. 6).

use super::{Play, Streams};
use crate::board::{ALLIED, Battles, GERMAN, MOST_BATTLES};
use crate::event::{Event, Flow, Rule};
use crate::orders::Arrow;
use crate::sets::{Sectors, Set, Units};
use crate::state::Turn;
use arrayvec::ArrayVec;
use sandtable_core::Side;

impl Play<'_> {
    pub fn play(&mut self) {
        self.announce(0);
        let busy_zones = self.invasion_day();
        self.reinforce();
        self.note_objectives();
        for round in 1..=self.board.calendar.last_round() {
            self.start_round(round, if round == 1 { busy_zones } else { Set::NONE });
            self.roll_weather();
            self.battle_phase();
            self.strategic_phase();
            self.note_objectives();
        }
        self.count_victory();
    }

    /// The zones that have a sector in `busy` go without their tokens.
    fn start_round(&mut self, round: u8, busy: Sectors) {
        self.state.round = round;
        self.state.turn = Turn::default();
        for (at, zone) in self.board.map.zones_in_play().filter(|(_, zone)| !zone.sectors.meets(busy)) {
            self.state.turn.air[at] = zone.air;
            self.state.turn.cruisers[at] = zone.cruisers;
        }
        self.outcome.row.turns = round.into();
        self.dice = Streams::new(self.key, round);
        self.announce(round);
    }

    fn announce(&mut self, round: u8) {
        self.players.iter_mut().for_each(|player| player.start_round());
        self.tell(Event::Round(round));
    }

    pub(super) fn roll_weather(&mut self) {
        let calendar = &self.board.calendar;
        if !calendar.rounds[usize::from(self.state.round)].rolls_weather {
            return;
        }
        let roll = self.dice.calendar.die();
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
        let battles = self.board.calendar.battles;
        let dice = if let Battles::Rolled { dice, .. } = battles { dice } else { 0 };
        let roll = (0..dice).map(|_| self.dice.calendar.die()).sum();
        self.state.battles_left = self.board.calendar.battles_for(roll);
        self.tell(Event::Battles { roll, count: self.state.battles_left });
        match battles {
            Battles::Rolled { .. } => self.fight_in_turn(),
            Battles::AtOnce(each) => self.fight_at_once(each),
        }
    }

    fn fight_in_turn(&mut self) {
        while self.state.battles_left > 0 {
            self.state.battles_left -= 1;
            if let Some(arrow) = self.place_arrow(self.board.map.all)
                && let Some(fought) = self.fight(arrow)
            {
                self.take_ground(&[(arrow, fought)]);
            }
        }
    }

    /// A tournament's battles are all on the same position, so a sector must beat every attack on it.
    fn fight_at_once(&mut self, each: u8) {
        let mut arrows: ArrayVec<Arrow, { MOST_BATTLES as usize }> = ArrayVec::new();
        for _ in 0..each {
            for (_, zone) in self.board.map.zones_in_play() {
                arrows.extend(self.place_arrow(zone.sectors));
            }
        }
        self.count(Rule::Tournament, !arrows.is_empty());
        self.state.battles_left = arrows.len() as u8;
        let mut victories: ArrayVec<(Arrow, Units), { MOST_BATTLES as usize }> = ArrayVec::new();
        for arrow in arrows {
            self.state.battles_left -= 1;
            let is_first = victories.iter().all(|(other, _)| other.to != arrow.to);
            victories.extend(self.fight(arrow).filter(|_| is_first).map(|fought| (arrow, fought)));
        }
        self.take_ground(&victories);
    }

    /// After the last round only exploitation can change the score, so nothing arrives or moves.
    pub(super) fn strategic_phase(&mut self) {
        self.tell(Event::StrategicPhase);
        self.state.weather = 0;
        self.withdraw();
        self.exploitation_step();
        if self.state.round < self.board.calendar.last_round() {
            self.supply_step();
            self.reinforce();
            [GERMAN, ALLIED].into_iter().for_each(|side| self.strategic_moves(side));
        }
    }

    fn withdraw(&mut self) {
        for side in Side::BOTH {
            let listed = self.round().withdrawals[side];
            let army = &self.state.armies[side];
            for unit in listed & (army.on_map | army.pool | self.state.offshore.when(side == ALLIED)) {
                self.state.armies[side].lift(unit);
                self.state.offshore -= Set::only(unit).when(side == ALLIED);
                self.count(Rule::Withdrawal, true);
                self.tell(Event::Withdrawn { side, unit });
            }
        }
    }
}
