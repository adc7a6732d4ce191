//! The sequence of play, from the plotting of the preparation to the count of victory points.

use super::{Play, Purpose};
use crate::board::Light;
use crate::event::Event;
use crate::spec::Special;
use crate::staff::Stage;
use crate::state::{Marks, Phase, Status};
use crate::view::{Hq, Policy};
use sandtable_core::{Dice, Side};

/// The two players, each with its own dice.
struct Players<'a> {
    policies: [&'a mut dyn Policy; 2],
    dice: [Dice; 2],
}

impl Play<'_> {
    /// Plays the whole game, and fills in the outcome.
    pub fn play(&mut self, policies: [&mut dyn Policy; 2]) {
        let mut players = Players { policies: policies.map(|policy| policy as _), dice: self.policy_dice() };
        self.before_play(&mut players);
        for turn in 1..=self.board.schedule.last_turn() {
            if self.is_won_before(turn) {
                break;
            }
            self.start_turn(turn);
            let mut order_dice = self.key.dice(Purpose::Initiative as u8, turn);
            self.roll_weather();
            self.take_deliveries();
            self.command_phase(&mut players);
            players.dice = self.policy_dice();
            self.both_sides(Phase::Artillery, &mut players, &mut order_dice);
            self.both_sides(Phase::Action, &mut players, &mut order_dice);
            self.clean_up();
        }
        self.score();
    }

    fn policy_dice(&self) -> [Dice; 2] {
        [Purpose::FirstPolicy, Purpose::SecondPolicy]
            .map(|purpose| self.key.dice(purpose as u8, self.open.turn))
    }

    /// 5.1a: plots, set-up, infiltration and the preparation, in that order and before any weather.
    fn before_play(&mut self, players: &mut Players) {
        let board = self.board;
        let first = self.board.sets_up_first;
        self.tell(|| Event::Turn(0));
        self.roll_for_readiness();
        for side in Side::BOTH {
            self.phase(Phase::Plotting, side, players);
        }
        for side in [first, first.enemy()] {
            self.phase(Phase::SetUp, side, players);
        }
        for side in Side::BOTH.into_iter().filter(|&side| board.armies[side].infiltration.is_some()) {
            self.phase(Phase::Infiltration, side, players);
        }
        for side in Side::BOTH.into_iter().filter(|&side| board.armies[side].preparation.is_some()) {
            self.phase(Phase::Preparation, side, players);
        }
        self.lift_markers();
    }

    pub(super) fn start_turn(&mut self, turn: u16) {
        (self.open.turn, self.outcome.row.turns) = (turn, turn);
        self.open.light = self.board.schedule.turns[usize::from(turn)].light;
        self.dice =
            [Purpose::FirstFire, Purpose::SecondFire].map(|purpose| self.key.dice(purpose as u8, turn));
        self.tell(|| Event::Turn(turn));
    }

    pub(super) fn take_deliveries(&mut self) {
        Side::BOTH.into_iter().for_each(|side| self.resupply(side));
        if !self.board.long_guns.is_empty() {
            self.staff_dice = self.key.dice(Purpose::Arrivals as u8, self.open.turn);
            self.ready_long_guns();
        }
    }

    /// Sheets end or move on, drafts gain their weighted turns, and then the player rolls and writes.
    fn command_phase(&mut self, players: &mut Players) {
        for side in Side::BOTH {
            let dice = |purposes: [Purpose; 2]| self.key.dice(purposes[side] as u8, self.open.turn);
            self.staff_dice = dice([Purpose::FirstCommand, Purpose::SecondCommand]);
            players.dice[side] = dice([Purpose::FirstPlanning, Purpose::SecondPlanning]);
            self.phase(Phase::Command, side, players);
        }
        self.note_drafts();
    }

    pub(super) fn note_drafts(&mut self) {
        self.drafting = self.staffs.iter().any(|staff| staff.sheets_at(Stage::Drafted).next().is_some());
    }

    /// 1.6.
    pub(super) fn roll_weather(&mut self) {
        let schedule = &self.board.schedule;
        let now = self.board.schedule.turns[usize::from(self.open.turn)];
        let roll = now
            .new_hour
            .then(|| schedule.weather_dice.throw(&mut self.key.dice(Purpose::Weather as u8, self.open.turn)));
        if let Some(roll) = roll {
            self.weather = schedule.weather_by_roll[usize::from(roll)];
        }
        let roll = roll.map(|roll| schedule.weather_dice.shown(roll));
        let kind = match schedule.weather[usize::from(self.weather)].gives_way {
            Some((minutes, next)) if now.midpoint >= minutes => next,
            _ => self.weather,
        };
        let visibility = schedule.weather[usize::from(kind)].visibility;
        self.open.weather = kind;
        self.open.set_visibility(self.board, visibility);
        self.used(Special::Weather, visibility < schedule.best_visibility && now.light != Light::Night);
        self.tell(|| Event::Weather { kind, roll });
    }

    /// The winner of a roll-off chooses who goes first. In turn 1 the scenario names the winner.
    fn both_sides(&mut self, phase: Phase, players: &mut Players, dice: &mut Dice) {
        self.open.phase = phase;
        let side = if self.open.turn == 1 {
            self.board.first_initiative
        } else {
            Side::BOTH[dice.below(2) as usize]
        };
        let leads = players.policies[side].goes_first(self.view(side), &mut players.dice[side]);
        let first = if leads { side } else { side.enemy() };
        self.open.first_mover = first;
        self.tell(|| Event::Initiative { phase, side, first });
        self.phase(phase, first, players);
        self.phase(phase, first.enemy(), players);
    }

    pub(super) fn begin_phase(&mut self, phase: Phase, side: Side) {
        self.open.phase = phase;
        self.open.allowance_percent = match self.board.armies[side].infiltration {
            Some(infiltration) if phase == Phase::Infiltration => 100 * u16::from(infiltration.allowances),
            _ if self.open.light == Light::Night => self.board.movement.night_allowance_percent.value.into(),
            _ => 100,
        };
        if phase == Phase::Action {
            self.open.marked.iter().for_each(|cell| {
                self.open.patches[cell.index()].marks -= Marks::AREA_SHOT | Marks::POINT_SHOT
            });
        }
        self.tell(|| Event::Phase { phase, side });
    }

    fn phase(&mut self, phase: Phase, side: Side, players: &mut Players) {
        self.begin_phase(phase, side);
        let policy = &mut players.policies[side];
        let dice = &mut players.dice[side];
        match phase {
            Phase::Plotting => policy.plot(&mut Hq::new(self, side), dice),
            Phase::SetUp => {
                self.place_printed(side);
                policy.set_up(&mut Hq::new(self, side), dice);
                self.finish_set_up(side);
            }
            Phase::Infiltration => policy.infiltrate(&mut Hq::new(self, side), dice),
            Phase::Preparation => self.fire_preparation(side),
            Phase::Command => {
                self.review_sheets(side);
                self.add_weighted_turns(side);
                policy.command(&mut Hq::new(self, side), dice);
            }
            Phase::Artillery => policy.call_artillery(&mut Hq::new(self, side), dice),
            Phase::Action => policy.act(&mut Hq::new(self, side), dice),
        }
    }

    pub(super) fn clean_up(&mut self) {
        self.note_hidden_enemies();
        self.lift_markers();
        self.recover_battalions();
    }

    fn lift_markers(&mut self) {
        self.tell(|| Event::CleanUp);
        let open = &mut *self.open;
        for unit in open.units.iter_mut() {
            unit.away = unit.away.saturating_add(unit.is(Status::UNASSIGNED).into());
            unit.status = unit.status - Status::THIS_TURN;
            unit.spent = 0;
        }
        open.marked.retain(|cell| {
            let patch = &mut open.patches[cell.index()];
            patch.smoke = patch.smoke.saturating_sub(1);
            patch.marks &= Marks::MINED;
            patch.marks.set(Marks::SMOKE | Marks::LISTED, patch.smoke > 0);
            if patch.smoke == 0 {
                open.smoke.remove(*cell);
            }
            patch.smoke > 0
        });
        open.barrages.clear();
        self.staffs.iter_mut().for_each(|staff| staff.batteries_used = 0);
        self.outcome.held[usize::from(open.turn)] = open.held;
    }
}
