//! The sequence of play, from the plotting of the preparation to the count of victory points.

use super::Referee;
use crate::board::Light;
use crate::dice::Purpose;
use crate::event::Event;
use crate::spec::Special;
use crate::state::{Marks, Next, Phase, Status};
use crate::view::{Hq, Policy};
use sandtable_core::{Dice, Progress, Side, Streams};

/// Keeps a policy's place in the context while it gives orders. It has no size, so its box is no allocation.
#[derive(Clone)]
struct Placeholder;

impl Policy for Placeholder {}

/// One of a policy's methods that give orders.
type Decision<'a> = fn(&mut (dyn Policy + 'a), &mut Hq, &mut Dice);

impl<'a> Referee<'_, 'a> {
    /// Plays one phase. The first four come before play, and before any weather (5.1a).
    pub fn advance(&mut self) -> Progress {
        self.state.next = match self.state.next {
            Next::Plotting => {
                self.tell(|| Event::Turn(0));
                self.bring_guns_into_play();
                self.roll_for_readiness();
                self.plotting_phase();
                Next::SetUp
            }
            Next::SetUp => {
                self.set_up_phase(self.board.sets_up_first);
                self.set_up_phase(self.board.sets_up_first.enemy());
                Next::Infiltration
            }
            Next::Infiltration => {
                self.infiltration_phase();
                Next::Preparation
            }
            Next::Preparation => {
                self.preparation_phase();
                self.lift_markers();
                Next::Command
            }
            Next::Command => {
                self.start_turn(self.state.open.turn + 1);
                self.roll_weather();
                self.take_deliveries();
                self.command_phase(Side::First);
                self.command_phase(Side::Second);
                Next::Artillery
            }
            Next::Artillery => {
                let first = self.roll_for_initiative(Phase::Artillery);
                self.artillery_phase(first);
                self.artillery_phase(first.enemy());
                Next::FirstAction
            }
            Next::FirstAction => {
                let first = self.roll_for_initiative(Phase::Action);
                self.phase(Phase::Action, first, Policy::act);
                Next::SecondAction
            }
            Next::SecondAction => {
                self.phase(Phase::Action, self.state.open.first_mover.enemy(), Policy::act);
                Next::CleanUp
            }
            Next::CleanUp => {
                self.clean_up();
                self.board.victory.terms.end_turn(&mut self.state.open.score);
                let turn = self.state.open.turn;
                if turn == self.board.schedule.last_turn() || self.is_won_before(turn + 1) {
                    self.score();
                    return Progress::Over;
                }
                Next::Command
            }
        };
        Progress::Playing
    }

    /// Takes a side's orders until its policy has no more.
    fn take_orders(&mut self, side: Side, decision: Decision<'a>, dice: &mut Dice) {
        let mut policy = self.cx.replace_policy(side, Box::new(Placeholder));
        let referee = Referee { board: self.board, state: self.state, cx: self.cx };
        decision(&mut *policy, &mut Hq::new(referee, side), dice);
        self.cx.replace_policy(side, policy);
    }

    /// As [`Referee::take_orders`], with the policy's dice for the turn.
    pub(super) fn ask(&mut self, side: Side, decision: Decision<'a>) {
        let mut dice = self.cx.dice.policy(side).clone();
        self.take_orders(side, decision, &mut dice);
        *self.cx.dice.policy(side) = dice;
    }

    fn phase(&mut self, phase: Phase, side: Side, decision: Decision<'a>) {
        self.begin_phase(phase, side);
        self.ask(side, decision);
    }

    pub(super) fn plotting_phase(&mut self) {
        for side in Side::BOTH {
            self.phase(Phase::Plotting, side, Policy::plot);
        }
    }

    fn set_up_phase(&mut self, side: Side) {
        self.begin_phase(Phase::SetUp, side);
        if side == self.board.sets_up_first {
            self.lay_printed_mines();
        }
        self.place_printed(side);
        self.ask(side, Policy::set_up);
        self.finish_set_up(side);
    }

    fn infiltration_phase(&mut self) {
        for side in Side::BOTH {
            if self.board.armies[side].infiltration.is_some() {
                self.phase(Phase::Infiltration, side, Policy::infiltrate);
            }
        }
    }

    fn preparation_phase(&mut self) {
        for side in Side::BOTH {
            if self.board.armies[side].preparation.is_some() {
                self.begin_phase(Phase::Preparation, side);
                self.fire_preparation(side);
            }
        }
    }

    /// A side places all its missions before any is resolved.
    fn artillery_phase(&mut self, side: Side) {
        self.phase(Phase::Artillery, side, Policy::call_artillery);
        self.resolve_calls(side);
    }

    pub(super) fn start_turn(&mut self, turn: u16) {
        self.cx.start_turn(turn);
        self.state.open.turn = turn;
        self.state.open.light = self.board.schedule.turns[usize::from(turn)].light;
        self.tell(|| Event::Turn(turn));
    }

    pub(super) fn take_deliveries(&mut self) {
        Side::BOTH.into_iter().for_each(|side| self.resupply(side));
        self.ready_long_guns();
    }

    /// Battalions recover, sheets end or move on, drafts gain their weighted turns, and then the player rolls and writes.
    fn command_phase(&mut self, side: Side) {
        let key = self.cx.key();
        let turn = self.state.open.turn;
        self.cx.dice.staff = [Purpose::FirstCommand, Purpose::SecondCommand][side].dice(key, turn);
        let mut planning = [Purpose::FirstPlanning, Purpose::SecondPlanning][side].dice(key, turn);
        self.begin_phase(Phase::Command, side);
        self.recover_battalions(side);
        self.review_sheets(side);
        self.add_weighted_turns(side);
        self.take_orders(side, Policy::command, &mut planning);
        self.state.staffs[side].note_drafts();
    }

    /// 1.6.
    pub(super) fn roll_weather(&mut self) {
        let schedule = &self.board.schedule;
        let now = self.board.schedule.turns[usize::from(self.state.open.turn)];
        let throw =
            || schedule.weather_dice.throw(&mut Purpose::Weather.dice(self.cx.key(), self.state.open.turn));
        let roll = now.new_hour.then(throw);
        if let Some(roll) = roll {
            self.state.weather = schedule.weather_by_roll[usize::from(roll)];
        }
        let roll = roll.map(|roll| schedule.weather_dice.shown(roll));
        let kind = match schedule.weather[usize::from(self.state.weather)].gives_way {
            Some((minutes, next)) if now.midpoint >= minutes => next,
            _ => self.state.weather,
        };
        let visibility = schedule.weather[usize::from(kind)].visibility;
        self.state.open.weather = kind;
        self.state.open.set_visibility(self.board, visibility);
        self.used(Special::Weather, visibility < schedule.best_visibility && now.light != Light::Night);
        self.tell(|| Event::Weather { kind, roll });
    }

    /// The side that goes first, as the winner of a roll-off chooses. In turn 1 the scenario names the winner.
    fn roll_for_initiative(&mut self, phase: Phase) -> Side {
        self.state.open.phase = phase;
        let side = if self.state.open.turn == 1 {
            self.board.first_initiative
        } else {
            Side::BOTH[self.cx.dice.initiative.below(2) as usize]
        };
        let view = self.state.view(self.board, side);
        let leads = self.cx.ask(side, |policy, dice| policy.goes_first(view, dice));
        let first = if leads { side } else { side.enemy() };
        self.state.open.first_mover = first;
        self.tell(|| Event::Initiative { phase, side, first });
        first
    }

    pub(super) fn begin_phase(&mut self, phase: Phase, side: Side) {
        self.state.open.phase = phase;
        self.state.open.allowance_percent = match self.board.armies[side].infiltration {
            Some(infiltration) if phase == Phase::Infiltration => 100 * u16::from(infiltration.allowances),
            _ if self.state.open.light == Light::Night => {
                self.board.movement.night_allowance_percent.value.into()
            }
            _ => 100,
        };
        if phase == Phase::Action {
            self.state.open.marked.iter().for_each(|cell| {
                self.state.open.contents[cell.index()].marks -= Marks::AREA_SHOT | Marks::POINT_SHOT
            });
        }
        self.tell(|| Event::Phase { phase, side });
    }

    pub(super) fn clean_up(&mut self) {
        self.note_hidden_enemies();
        self.lift_markers();
    }

    fn lift_markers(&mut self) {
        self.tell(|| Event::CleanUp);
        let open = &mut self.state.open;
        for unit in open.units.iter_mut() {
            unit.status -= Status::THIS_TURN;
            unit.spent = 0;
        }
        open.marked.retain(|cell| {
            let contents = &mut open.contents[cell.index()];
            contents.smoke = contents.smoke.saturating_sub(1);
            contents.marks &= Marks::MINED;
            contents.marks.set(Marks::SMOKE | Marks::LISTED, contents.smoke > 0);
            if contents.smoke == 0 {
                open.smoke.remove(*cell);
            }
            contents.smoke > 0
        });
        open.barrages.clear();
        self.state.staffs.iter_mut().for_each(|staff| staff.batteries_used = 0);
        self.cx.outcome.held[usize::from(open.turn)] = open.score.held[Side::First];
        self.cx.outcome.note_morale(open.turn, &open.battalion_morale);
    }
}
