//! The set-up, the three phases of a round, and the end.

use super::Referee;
use super::movement::Ending;
use crate::board::{ATTACKER, Traits};
use crate::cards::Cards;
use crate::event::{Action, Event, Rule};
use crate::orders::Order;
use crate::state::{Marks, Phase};
use crate::units::{UnitId, Units};
use crate::view::Pace;
use sandtable_core::{Progress, Side};

impl Referee<'_, '_> {
    /// Plays one step of the sequence of play.
    pub(crate) fn advance(&mut self) -> Progress {
        self.state.now.next = match self.state.now.next {
            Phase::SetUp => {
                self.set_up();
                Phase::NewRound
            }
            Phase::NewRound => {
                self.start_round();
                Phase::ActionTurn(self.state.now.initiative)
            }
            Phase::ActionTurn(side) => {
                self.action_turn(side);
                self.next_to_act(side).map_or(Phase::Command, Phase::ActionTurn)
            }
            Phase::Command => {
                self.command_phase();
                if let Some(level) = self.judge() {
                    self.end(level);
                    return Progress::Over;
                }
                Phase::Status
            }
            Phase::Status => {
                self.status_phase();
                Phase::NewRound
            }
        };
        Progress::Playing
    }

    fn end(&mut self, level: u8) {
        let row = &mut self.cx.outcome.row;
        row.level = level;
        row.vp = self.board.scoring.total(&self.state.now.score);
        row.metrics.extend(self.board.columns.iter().map(|column| column.read(&self.state.now)));
        row.metrics.extend(self.board.scoring.metrics(&self.state.now.score));
        self.tell(Event::Ended { level });
    }

    pub(super) fn start_playout(&mut self) {
        for side in Side::BOTH {
            self.cx.policy(side).start_playout();
        }
        self.note_batteries();
    }

    fn set_up(&mut self) {
        self.start_playout();
        self.tell(Event::Round(0));
        self.cx.outcome.held.fill(self.state.now.score.held[ATTACKER]);
        for side in Side::BOTH {
            (0..self.board.roster.armies[side].starting_cards).for_each(|_| _ = self.draw(side));
        }
        self.arrivals();
        self.place_op_fire(self.board.rulings.op_fire_at_set_up);
        self.note_progress();
    }

    fn start_round(&mut self) {
        self.state.now.round += 1;
        self.state.now.has_passed = [false; 2];
        self.cx.start_turn(self.state.now.round.into());
        self.tell(Event::Round(self.state.now.round));
        if self.board.rulings.arrive_before_actions {
            self.arrivals();
        }
    }

    /// A side that does not fill its action turn is done for the round.
    fn action_turn(&mut self, side: Side) {
        self.tell(Event::Turn(side));
        for _ in 0..self.board.actions {
            let order = self.ask(side, |policy, view, dice| policy.act(view, dice));
            self.note_briefing(side);
            self.hear(side);
            if !self.carry_out(side, &order) {
                self.state.now.has_passed[side] = true;
                return;
            }
        }
    }

    /// The sides alternate until one is done, and then the other goes on alone.
    fn next_to_act(&self, last: Side) -> Option<Side> {
        [last.enemy(), last].into_iter().find(|&side| !self.state.now.has_passed[side])
    }

    /// Says whether the side goes on. An illegal order wastes its unit, or with none ends the side's round.
    pub(super) fn carry_out(&mut self, side: Side, order: &Order) -> bool {
        let view = self.view(side);
        let is_legal = match *order {
            Order::Pass => return false,
            Order::Advance { unit, ref route } if view.is_ready(unit) => {
                self.activate(unit, Action::Advance);
                self.march(unit, route, Pace::Advance, Ending::AsOrdered);
                true
            }
            Order::Fire(ref attack) if view.can_concentrate(attack.lead) => self.concentrate(attack),
            Order::Barrage(ref barrage) if view.can_concentrate(barrage.lead) => self.shell(barrage),
            Order::FireAndMove { unit, ref route, shot, fires_first } if view.is_ready(unit) => {
                self.fire_and_move(unit, route, shot, fires_first)
            }
            Order::Assault { unit, ref route, cell, supports, advance }
                if view.is_ready(unit) && self.board.has(cell) =>
            {
                self.assault(unit, route, cell, supports, advance)
            }
            Order::OpFire(unit) if view.can_watch(unit) => {
                self.state.army(unit).op_fire.add(unit);
                self.activate(unit, Action::OpFire);
                true
            }
            Order::Rest(unit) if view.is_fresh(unit) => {
                self.activate(unit, Action::Rest);
                true
            }
            Order::Special(unit, task) if view.can_do(unit, task) => {
                self.perform(unit, task);
                true
            }
            Order::Card { card, cell }
                if view.playable().any(|own| own == card) && view.can_aim(card, cell) =>
            {
                self.play_card(side, card, cell);
                true
            }
            _ => false,
        };
        if self.allows(side, is_legal, "order") {
            return true;
        }
        let Some(unit) = order.unit().filter(|&unit| self.view(side).is_fresh(unit)) else { return false };
        self.activate(unit, Action::Rest);
        true
    }

    #[inline]
    pub(super) fn activate(&mut self, unit: UnitId, action: Action) {
        self.state.army(unit).fresh.remove(unit);
        self.tell(Event::Acts { unit, action });
    }

    pub(super) fn status_phase(&mut self) {
        for side in Side::BOTH {
            while self.draw(side) {}
        }
        self.remove_tokens();
        self.tell(Event::StatusPhase);
        if !self.state.now.spans.is_empty() {
            self.finish_bridging();
            // A bridge that is built or taken up may change who has its river as the round ends.
            let held = self.view(ATTACKER).objectives_held();
            self.cx.outcome.held[self.state.now.round.into()..].fill(held.into());
        }
        self.place_op_fire(true);
        if !self.board.rulings.arrive_before_actions {
            self.arrivals();
        }
    }

    fn remove_tokens(&mut self) {
        for side in Side::BOTH {
            let view = self.view(side);
            let leaderless = view
                .ours()
                .disrupted
                .of(side)
                .filter(|&unit| !view.holds(view.at(unit), Traits::OFFICER))
                .collect();
            let army = &mut self.state.now.armies[side];
            army.altered |= army.shaken;
            army.shaken = leaderless;
            army.disrupted = Units::NONE;
            army.op_fire = Units::NONE;
            army.fresh = army.on_map | army.aboard;
            army.tried = Cards::NONE;
        }
        let state = &mut *self.state;
        state.smoke.retain(|cell| {
            let marks = &mut state.spots[cell.index()].marks;
            let is_new = marks.contains(Marks::NEW_SMOKE);
            marks.remove(Marks::SMOKE);
            marks.set(Marks::OLD_SMOKE, is_new);
            is_new
        });
    }

    fn place_op_fire(&mut self, allowed: bool) {
        for side in [self.state.now.initiative, self.state.now.initiative.enemy()] {
            self.watch(side, allowed);
        }
    }

    /// A policy also plans its round here, so it is asked even when op fire is not `allowed`.
    pub(super) fn watch(&mut self, side: Side, allowed: bool) {
        let wanted = self.ask(side, |policy, view, dice| policy.watch(view, dice));
        self.note_briefing(side);
        if allowed && !wanted.is_empty() {
            let units: Units = wanted.of(side).filter(|&unit| self.view(side).can_watch(unit)).collect();
            self.allows(side, units == wanted, "op fire placement");
            let army = &mut self.state.now.armies[side];
            army.op_fire = units;
            army.fresh -= units;
            self.tell(Event::Watching { side, units });
        }
    }

    /// The level of victory, if the game ends with this round.
    pub(super) fn judge(&mut self) -> Option<u8> {
        self.note_progress();
        let scoring = &self.board.scoring;
        let holders = self.view(ATTACKER).holders();
        for objective in 0..scoring.prizes.len() {
            self.state.now.score.hand_over(objective, holders.of(objective));
        }
        scoring.end_turn(&mut self.state.now.score);
        let view = self.view(ATTACKER);
        let score = &self.state.now.score;
        let round = self.state.now.round;
        let stakes = &self.board.stakes;
        let held = holders.held();
        let vp = view.vp();
        let is_over = round == self.board.rounds
            || scoring.is_decided(score)
            || stakes.levels.iter().any(|level| level.at_once && view.meets(level, held, vp));
        let by_count = || scoring.winner_by_count(score).and_then(|side| stakes.greatest_of(side));
        let level = is_over.then(|| by_count().unwrap_or_else(|| view.level(held, vp)));
        self.cx.outcome.row.objectives = held.into();
        self.cx.outcome.held[round.into()..].fill(held.into());
        self.count(Rule::Initiative, self.state.now.initiative != self.board.initiative);
        level.map(|level| level as u8)
    }

    pub(super) fn note_progress(&mut self) {
        let Some(progress) = &self.board.stakes.progress else { return };
        let view = self.view(ATTACKER);
        let leaders = (progress.leaders & view.ours().on_map).of(ATTACKER);
        let furthest =
            leaders.map(|unit| progress.miles[view.at(unit).index()]).fold(self.state.now.advance, u16::max);
        self.state.now.advance = furthest;
        self.cx.outcome.advance[self.state.now.round.into()..].fill(furthest);
    }
}
