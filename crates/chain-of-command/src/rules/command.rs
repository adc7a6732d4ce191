//! Command dice, activations, leaders' orders and Chain of Command dice.

use super::{Handful, Referee};
use crate::board::{Team, Teams};
use crate::event::{Event, Manner, Purchase, Rule};
use crate::orders::{Action, Activation, Actor, Deed, Order, Pips, Provocation, Reaction};
use crate::state::TurnEnd;
use sandtable_core::Side;
use sandtable_geometry::plane::PackedPoint;

impl Referee<'_, '_> {
    /// Rolls a hand and plays it. Says whether it keeps the phase.
    pub(super) fn hand(&mut self, hand: usize) -> bool {
        let side = self.state.phasing;
        let board = self.board;
        let army = &board.armies[side];
        let count = army.dice_by_morale[self.state.sides[side].morale as usize];
        let faces = Handful::roll_by_nines(&mut self.cx.dice.command[side], count).faces();
        let [ones, twos, threes, fours, fives, sixes] = faces;
        self.state.sides[side].credit +=
            i32::from(fives) + if sixes >= 4 { board.command.points.0 } else { 0 };
        self.count(Rule::LostDice, count < army.dice);
        self.tell(side, Event::Rolled { hand, faces });
        if sixes >= 3 {
            self.count(Rule::TurnEnd, true);
            self.state.turn_ends = Some(TurnEnd::Natural);
        }
        if sixes >= 4 {
            self.random_event(side);
        }
        let mut pips = Pips([ones, twos, threes, fours]);
        while !self.is_over() {
            let Some(deed) = self.ask(side, |policy, view, dice| policy.deed(view, hand, pips, dice)) else {
                break;
            };
            if !self.allows(side, self.view(side).may_do(deed, hand, pips), "deed") {
                break;
            }
            self.deed(side, deed, &mut pips);
        }
        sixes >= 2
    }

    pub(super) fn deed(&mut self, side: Side, deed: Deed, pips: &mut Pips) {
        match deed {
            Deed::Activate(actor) => {
                self.pay(side, actor, pips);
                self.activate(side, actor, false);
            }
            Deed::Deploy(actor, arrival) => {
                self.pay(side, actor, pips);
                if self.deploy(side, actor, arrival) {
                    self.activate(side, actor, true);
                    if let Some(team) = self.view(side).arriving(actor).first() {
                        self.provoke(side, team);
                    }
                }
            }
            Deed::Recycle(team) => self.withdraw(side, team),
            Deed::LeaveBoat { at, .. } => self.leave_boat(at),
            Deed::MovePoint { point, to } => {
                self.buy(side, Purchase::MovePoint);
                self.state.sides[side].points[point] = to;
                self.survey_points(side);
                self.tell(side, Event::Point { point, at: to });
            }
            Deed::EndTurn => {
                self.buy(side, Purchase::EndTurn);
                self.state.turn_ends = Some(TurnEnd::Bought);
            }
        }
    }

    #[inline]
    fn pay(&mut self, side: Side, actor: Actor, pips: &mut Pips) {
        let price = self.view(side).price(actor);
        *pips = pips.less_one(price).unwrap_or_else(|| {
            self.count(Rule::AddedDice, true);
            pips.less(price).unwrap_or_default()
        });
        self.tell(side, Event::Activated { actor, pips: price });
    }

    pub(super) fn buy(&mut self, side: Side, purchase: Purchase) {
        self.state.sides[side].credit -= self.board.command.points.0;
        let rule = match purchase {
            Purchase::EndTurn => Rule::BoughtTurn,
            Purchase::Interrupt => Rule::Interrupt,
            Purchase::Ambush => Rule::Ambush,
            Purchase::MovePoint => Rule::PointMoved,
            Purchase::SkipRoll => Rule::RollSkipped,
        };
        self.count(rule, true);
        self.tell(side, Event::Bought(purchase));
    }

    #[inline(always)]
    fn activate(&mut self, side: Side, actor: Actor, has_arrived: bool) {
        let mut activation = Activation { actor, orders: 1, has_arrived, has_walked: false };
        if let Actor::Leader(leader) = actor {
            self.state.sides[side].leaders_activated.add(leader);
            activation.orders = self.state.sides[side].leaders[leader].orders;
            if let Some(unit) = self.board.armies[side].leaders[leader].unit {
                self.cx.outcome.act(unit);
            }
        }
        let is_senior = self.view(side).price(actor) == 4;
        while self.can_go_on(side, activation, is_senior) && self.take_order(side, &mut activation, is_senior)
        {
        }
        // Those who came on have had their activation, whatever they did with it.
        if has_arrived {
            let arrived = self.view(side).arriving(actor);
            self.state.sides[side].activated |= arrived;
        }
    }

    /// Asks for an order, and carries it out. Says whether there was a legal one.
    fn take_order(&mut self, side: Side, activation: &mut Activation, is_senior: bool) -> bool {
        let asked = *activation;
        let mut is_refused = false;
        let Some(legal) =
            self.ask(side, |policy, view, dice| policy.legal_order(view, asked, dice, &mut is_refused))
        else {
            self.allows(side, !is_refused, "order");
            return false;
        };
        let order = legal.order();
        if let (Actor::Leader(leader), Action::Walk { to, bridge }) = (asked.actor, order.action) {
            activation.has_walked = true;
            self.walk(side, leader, to, bridge);
        } else {
            activation.orders -= 1;
            self.count(Rule::SeniorOrders, is_senior);
            // A unit that comes on is answered once, for its arrival and its shot together.
            self.obey(side, order, !asked.has_arrived || is_senior);
        }
        true
    }

    #[inline]
    fn can_go_on(&self, side: Side, activation: Activation, is_senior: bool) -> bool {
        let troops = &self.state.sides[side];
        !self.is_over()
            && match activation.actor {
                Actor::Team(team) | Actor::Section(team) => {
                    activation.orders > 0 && troops.on_table().has(team)
                }
                Actor::Leader(leader) => {
                    let may_walk = is_senior && !activation.has_walked;
                    (activation.orders > 0 || may_walk) && (troops.leaders_on - troops.stunned).has(leader)
                }
            }
    }

    /// With `provokes`, the enemy may answer a shot. He may always answer a move.
    #[inline(always)]
    pub(super) fn obey(&mut self, side: Side, Order { teams, action }: Order, provokes: bool) {
        self.note_work(side, teams.when(!matches!(action, Action::Look)));
        let troops = &mut self.state.sides[side];
        let team = teams.lead();
        if !matches!(action, Action::Rally | Action::Transfer(_) | Action::Grenade(_)) {
            troops.activated |= teams;
            troops.overwatch -= teams;
            troops.tactical -= teams.when(!matches!(action, Action::Look | Action::Overwatch(_)));
            self.tell(side, Event::Ordered(teams));
            if self.state.sleeps(side) {
                self.look_out(teams);
            }
        }
        match action {
            Action::Move(march) => self.march(side, teams, march),
            Action::Fire(target) => {
                self.fire(side, teams, target, Manner::Standing);
                if provokes {
                    self.provoke(side, team);
                }
            }
            Action::Launch => self.launch(teams),
            Action::Row(east) => self.row(teams, east),
            Action::Searchlight(light) => self.sweep(light),
            Action::Overwatch(toward) => {
                let troops = &mut self.state.sides[side];
                troops.overwatch |= teams;
                troops.bearings[team].watch = PackedPoint::from(toward - troops.at(team));
                if !self.board.armies[side].vehicles.has(team) {
                    troops.bearings[team].facing = troops.bearings[team].watch;
                }
                self.tell(side, Event::Watching { teams, toward });
            }
            Action::CoveringFire(aim) => self.give_covering_fire(side, team, aim),
            Action::Grenade(target) => self.throw(side, team, target),
            Action::Rally => self.rally(side, team),
            Action::Transfer(to) => self.transfer(side, team, to),
            Action::Look | Action::Walk { .. } => {}
        }
    }

    fn transfer(&mut self, side: Side, from: Team, to: Team) {
        let troops = &mut self.state.sides[side];
        troops.alter(from, |state| {
            state.men -= 1;
            state.figures -= 1;
        });
        troops.alter(to, |state| {
            state.men += 1;
            state.figures += 1;
        });
        self.count(Rule::Transfer, true);
        self.tell(side, Event::Transferred { from, to });
    }

    /// Lets the enemy answer what a team of the phasing side has done: from overwatch, and with one Chain of Command die.
    #[inline(always)]
    pub(super) fn provoke(&mut self, side: Side, team: Team) {
        let mut has_bought = false;
        while side == self.state.phasing
            && !self.state.sleeps(side.enemy())
            && self.take_reaction(side.enemy(), team, &mut has_bought)
        {}
    }

    /// Asks a side for its answer to an enemy, if it could have one, and carries it out. Says whether there was one.
    fn take_reaction(&mut self, side: Side, enemy: Team, has_bought: &mut bool) -> bool {
        let view = self.view(side);
        let provocation = Provocation { enemy, may_buy: !*has_bought && view.has_dice(1) };
        let can_answer = provocation.may_buy || view.watchers(enemy).any();
        if !can_answer || self.is_over() || !view.theirs().on_table().has(enemy) {
            return false;
        }
        let Some(reaction) = self.ask(side, |policy, view, dice| policy.react(view, provocation, dice))
        else {
            return false;
        };
        if !self.allows(side, self.view(side).may_react(provocation, reaction), "reaction") {
            return false;
        }
        *has_bought |= !matches!(reaction, Reaction::Overwatch(_));
        self.react(side, reaction, enemy);
        true
    }

    fn react(&mut self, side: Side, reaction: Reaction, enemy: Team) {
        match reaction {
            Reaction::Overwatch(teams) => {
                self.state.sides[side].activated |= teams;
                self.count(Rule::Overwatch, true);
                self.fire(side, teams, enemy, Manner::Overwatch);
            }
            Reaction::Interrupt(order) => {
                self.buy(side, Purchase::Interrupt);
                self.obey(side, order, false);
            }
            Reaction::Ambush { team, at, .. } => {
                self.buy(side, Purchase::Ambush);
                self.muster(side, Teams::only(team), at, None);
                if self.view(side).can_fire(Teams::only(team), enemy, Manner::Standing) {
                    self.fire(side, Teams::only(team), enemy, Manner::Standing);
                }
                self.lift(side, team);
                self.cx.outcome.leave(self.board.armies[side].unit(team));
                self.tell(side, Event::Withdrew(team));
            }
        }
    }
}
