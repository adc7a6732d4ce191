//! Command dice, activations, leaders' orders and Chain of Command dice.

use super::Referee;
use crate::board::{Team, Teams};
use crate::event::{Event, Manner, Purchase, Rule};
use crate::orders::{Action, Actor, Deed, Order, Pips, Reaction};
use crate::view::Activation;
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
            self.state.turn_ends = Some(true);
        }
        if sixes >= 4 {
            self.random_event(side);
        }
        let mut pips = Pips([ones, twos, threes, fours]);
        self.ask(side, |policy, view, dice| policy.start_hand(view, hand, pips, dice));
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
                    self.view(side)
                        .arriving(actor)
                        .first()
                        .into_iter()
                        .for_each(|team| self.provoke(side, team));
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
                self.state.turn_ends = Some(false);
            }
        }
    }

    #[inline(always)]
    fn pay(&mut self, side: Side, actor: Actor, pips: &mut Pips) {
        let price = self.view(side).price(actor);
        self.count(Rule::AddedDice, pips.showing(price) == 0);
        *pips = pips.less(price).unwrap_or_default();
        self.tell(side, Event::Activated { actor, pips: price });
    }

    pub(super) fn buy(&mut self, side: Side, purchase: Purchase) {
        self.state.sides[side].credit -= self.board.command.points.0;
        self.count(
            [Rule::BoughtTurn, Rule::Interrupt, Rule::Ambush, Rule::PointMoved, Rule::RollSkipped]
                [purchase as usize],
            true,
        );
        self.tell(side, Event::Bought(purchase));
    }

    fn activate(&mut self, side: Side, actor: Actor, has_arrived: bool) {
        let mut turn = Activation { actor, orders: 1, has_arrived, has_walked: false };
        if let Actor::Leader(leader) = actor {
            self.state.sides[side].leaders_activated.add(leader);
            turn.orders = self.state.sides[side].leaders[leader].orders;
        }
        while self.can_go_on(side, turn) {
            let Some(order) = self.ask(side, |policy, view, dice| policy.order(view, turn, dice)) else {
                break;
            };
            if !self.allows(side, self.view(side).may_order(turn, order), "order") {
                break;
            }
            if let (Actor::Leader(leader), Action::Walk { to, bridge }) = (actor, order.action) {
                turn.has_walked = true;
                self.walk(side, leader, to, bridge);
                continue;
            }
            turn.orders -= 1;
            self.count(Rule::SeniorOrders, self.view(side).price(actor) == 4);
            // A unit that comes on is answered once, for its arrival and its shot together.
            self.obey(side, order, !has_arrived || self.view(side).arriving(actor).is_empty());
        }
        // Those who came on have had their activation, whatever they did with it.
        let arrived = self.view(side).arriving(actor).when(has_arrived);
        self.state.sides[side].activated |= arrived;
    }

    #[inline(always)]
    fn can_go_on(&self, side: Side, turn: Activation) -> bool {
        let troops = &self.state.sides[side];
        !self.is_over()
            && match turn.actor {
                Actor::Team(team) | Actor::Section(team) => turn.orders > 0 && troops.on_table().has(team),
                Actor::Leader(leader) => {
                    let may_walk = !turn.has_walked && self.board.armies[side].seniors.has(leader);
                    (turn.orders > 0 || may_walk) && (troops.leaders_on - troops.stunned).has(leader)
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
        teams[from].men = teams[from].men - 1;
        teams[from].figures = teams[from].figures - 1;
        teams[to].men = teams[to].men + 1;
        teams[to].figures = teams[to].figures + 1;
        self.count(Rule::Transfer, true);
        self.tell(side, Event::Transferred { from, to });
    }

    /// Lets the enemy answer what a team of the phasing side has done: from overwatch, and with one Chain of Command die.
    #[inline(always)]
    pub(super) fn provoke(&mut self, side: Side, team: Team) {
        let enemy = side.enemy();
        let mut may_buy = true;
        while side == self.state.phasing
            && !self.is_over()
            && !self.state.sleeps(enemy)
            && self.state.sides[side].on_table().has(team)
        {
            let view = self.view(enemy);
            if !(may_buy && view.has_dice(1)) && view.watchers(team).is_empty() {
                break;
            }
            let Some(reaction) = self.ask(enemy, |policy, view, dice| policy.react(view, team, dice)) else {
                break;
            };
            let is_free = matches!(reaction, Reaction::Overwatch(_));
            if !(is_free || may_buy)
                || !self.allows(enemy, self.view(enemy).may_react(reaction, team), "reaction")
            {
                break;
            }
            may_buy &= is_free;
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
