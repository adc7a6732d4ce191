//! A battery's states: on the road, setting up, waiting, and taking down.

use super::Referee;
use crate::board::{Batteries, Battery};
use crate::event::{Event, Rule};
use crate::spec::Band;
use crate::state::Activity;
use sandtable_core::Side;

impl Referee<'_, '_> {
    #[inline]
    pub(super) fn set_activity(&mut self, side: Side, batteries: Batteries, activity: Activity) {
        let camp = &mut self.state.camps[side];
        camp.idle = (camp.idle - batteries) | batteries.when(activity == Activity::Waiting);
        camp.shifting = (camp.shifting - batteries) | batteries.when(activity.is_shifting());
        for battery in batteries {
            let from = std::mem::replace(&mut self.state.camps[side].batteries[battery].activity, activity);
            if from != activity {
                self.tell(side, Event::Changed { battery, from, activity });
            }
        }
    }

    /// An activity that is over at the start of a turn.
    pub(super) fn start(&mut self, side: Side, battery: Battery, activity: Activity, until: u16) {
        self.state.camps[side].batteries[battery].until = until;
        self.count(Rule::Transport, activity == Activity::InTransit);
        self.count(Rule::TakeDown, activity == Activity::TakingDown);
        self.set_activity(side, Batteries::only(battery), activity);
    }

    /// A gun on the board is in play for as long as its crew is.
    pub fn come_into_play(&mut self, side: Side, battery: Battery) {
        let guns = &self.board.armies[side].guns;
        if !guns.direct.has(battery) {
            self.cx.outcome.enter(guns.batteries[battery].number);
        }
    }

    pub(super) fn site(&mut self, side: Side, battery: Battery, distance: i32) {
        let band = self.board.armies[side].guns.batteries[battery].band_at(distance).unwrap_or(Band::Short);
        let state = &mut self.state.camps[side].batteries[battery];
        state.distance = distance;
        state.band = band;
        self.tell(side, Event::Sited { battery, distance, band });
    }

    /// Batteries that have finished one thing go on to the next, and those with no mission wait.
    pub(super) fn tend_batteries(&mut self, side: Side) {
        let guns = &self.board.armies[side].guns;
        let camp = &self.state.camps[side];
        let busy = camp.shifting | camp.idle | camp.called();
        self.set_activity(side, guns.all - busy, Activity::Waiting);
        for battery in self.state.camps[side].shifting {
            if self.state.camps[side].batteries[battery].until <= self.state.turn.into() {
                self.carry_on(side, battery);
            }
            // One that has yet to arrive is not in play.
            let number = guns.batteries[battery].number;
            if self.state.camps[side].shifting.has(battery) && self.cx.outcome.units[number].entered {
                self.cx.outcome.act(number);
            }
        }
    }

    /// Past every stage of a move that is over, even one that took no time.
    pub(super) fn carry_on(&mut self, side: Side, battery: Battery) {
        let guns = &self.board.armies[side].guns;
        let turn = u16::from(self.state.turn);
        while self.state.camps[side].shifting.has(battery)
            && self.state.camps[side].batteries[battery].until <= turn
        {
            match self.state.camps[side].batteries[battery].activity {
                Activity::TakingDown => self.start(
                    side,
                    battery,
                    Activity::InTransit,
                    turn + u16::from(self.board.artillery.moves_in.0),
                ),
                Activity::InTransit => {
                    self.come_into_play(side, battery);
                    self.start(
                        side,
                        battery,
                        Activity::SettingUp,
                        turn + u16::from(guns.batteries[battery].set_up),
                    );
                }
                _ => {
                    self.count(Rule::SetUp, true);
                    self.set_activity(side, Batteries::only(battery), Activity::Waiting);
                }
            }
        }
    }

    /// A battery starts to take down, with its first full turn `from` then. It loses its mission and all that it has ranged in on.
    pub(super) fn pack_up(&mut self, side: Side, battery: Battery, from: u8) {
        self.release(side, Batteries::only(battery));
        let camp = &mut self.state.camps[side];
        camp.batteries[battery].last_aim = None;
        camp.registered.iter_mut().for_each(|point| point.by.remove(battery));
        let turns = self.board.armies[side].guns.batteries[battery].take_down;
        self.start(side, battery, Activity::TakingDown, u16::from(from) + u16::from(turns));
    }

    /// Takes batteries off any calls that they have.
    pub(super) fn release(&mut self, side: Side, batteries: Batteries) {
        self.state.camps[side].missions.retain_mut(|mission| {
            mission.call.batteries -= batteries;
            mission.call.batteries.any()
        });
    }
}
