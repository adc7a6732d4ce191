//! Command dice, activations, leaders' orders and Chain of Command dice.

use super::Referee;
use crate::board::{Team, Teams};
use crate::event::{Event, Manner, Purchase, Rule};
use crate::orders::{Action, Activation, Actor, Deed, Order, Pips, Provocation, Reaction};
use crate::state::TurnEnd;
use sandtable_core::Side;

impl Referee<'_, '_> {
    /// Rolls a hand and plays it. Says whether it keeps the phase.
    pub(super) fn hand(&mut self, hand: usize) -> bool {
        let side = self.state.phasing;
        let board = self.board;
        let mut faces = [0; 6];
        let lost = board.morale.dice_lost.at(self.state.sides[side].morale).0;
        for _ in 0..board.armies[side].dice.saturating_sub(lost) {
            faces[usize::from(self.cx.dice.command[side].die() - 1) % 6] += 1;
        }
        let [ones, twos, threes, fours, fives, sixes] = faces;
        self.state.sides[side].credit +=
            i32::from(fives) + if sixes >= 4 { board.command.points.0 } else { 0 };
        self.count(Rule::LostDice, lost > 0);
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
        self.count(Rule::AddedDice, pips.showing(price) == 0);
        *pips = pips.less(price).unwrap_or_default();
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

    fn activate(&mut self, side: Side, actor: Actor, has_arrived: bool) {
        let mut activation = Activation { actor, orders: 1, has_arrived, has_walked: false };
        if let Actor::Leader(leader) = actor {
            self.state.sides[side].leaders_activated.add(leader);
            activation.orders = self.state.sides[side].leaders[leader].orders;
        }
        while self.can_go_on(side, activation) {
            let Some(order) = self.ask(side, |policy, view, dice| policy.order(view, activation, dice))
            else {
                break;
            };
            if !self.allows(side, self.view(side).may_order(activation, order), "order") {
                break;
            }
            if let (Actor::Leader(leader), Action::Walk { to, bridge }) = (actor, order.action) {
                activation.has_walked = true;
                self.walk(side, leader, to, bridge);
                continue;
            }
            activation.orders -= 1;
            self.count(Rule::SeniorOrders, self.view(side).price(actor) == 4);
            // A unit that comes on is answered once, for its arrival and its shot together.
            self.obey(side, order, !has_arrived || self.view(side).arriving(actor).is_empty());
        }
        // Those who came on have had their activation, whatever they did with it.
        let arrived = self.view(side).arriving(actor).when(has_arrived);
        self.state.sides[side].activated |= arrived;
    }

    #[inline]
    fn can_go_on(&self, side: Side, activation: Activation) -> bool {
        let troops = &self.state.sides[side];
        !self.is_over()
            && match activation.actor {
                Actor::Team(team) | Actor::Section(team) => {
                    activation.orders > 0 && troops.on_table().has(team)
                }
                Actor::Leader(leader) => {
                    let may_walk = !activation.has_walked && self.board.armies[side].seniors.has(leader);
                    (activation.orders > 0 || may_walk) && (troops.leaders_on - troops.stunned).has(leader)
                }
            }
    }

    /// With `provokes`, the enemy may answer a shot. He may always answer a move.
    pub(super) fn obey(&mut self, side: Side, Order { teams, action }: Order, provokes: bool) {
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
                troops.teams[team].watch = toward - troops.at(team);
                if !self.board.armies[side].vehicles.has(team) {
                    troops.teams[team].facing = troops.teams[team].watch;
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
        let teams = &mut self.state.sides[side].teams;
        teams[from].men -= 1;
        teams[from].figures -= 1;
        teams[to].men += 1;
        teams[to].figures += 1;
        self.count(Rule::Transfer, true);
        self.tell(side, Event::Transferred { from, to });
    }

    /// Lets the enemy answer what a team of the phasing side has done: from overwatch, and with one Chain of Command die.
    #[inline]
    pub(super) fn provoke(&mut self, side: Side, team: Team) {
        let enemy = side.enemy();
        let mut has_bought = false;
        while side == self.state.phasing
            && !self.is_over()
            && !self.state.sleeps(enemy)
            && self.state.sides[side].on_table().has(team)
        {
            let view = self.view(enemy);
            let provocation = Provocation { enemy: team, may_buy: !has_bought && view.has_dice(1) };
            if !provocation.may_buy && view.watchers(team).is_empty() {
                break;
            }
            let Some(reaction) = self.ask(enemy, |policy, view, dice| policy.react(view, provocation, dice))
            else {
                break;
            };
            if !self.allows(enemy, self.view(enemy).may_react(provocation, reaction), "reaction") {
                break;
            }
            has_bought = has_bought || !matches!(reaction, Reaction::Overwatch(_));
            self.react(enemy, reaction, team);
        }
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
                self.tell(side, Event::Withdrew(team));
            }
        }
    }
}
