//! Turning what has been chosen for a unit into an order that the rules allow.

use super::agenda::{Choice, Idea, Task};
use super::commander::Commander;
use super::reasons::Reason;
use crate::board::{Team, Teams};
use crate::orders::{Action, Activation, Actor, Order};
use crate::view::{Legal, View};

impl Commander<'_> {
    #[inline]
    pub(super) fn next_order(&mut self, view: View, activation: Activation) -> Option<Legal> {
        if activation.has_arrived {
            let fresh = view.arriving(activation.actor) & view.ready();
            if fresh.any() {
                self.chosen = self.think(view, fresh, false);
                if self.chosen.is_none() && !matches!(activation.actor, Actor::Leader(_)) {
                    return None;
                }
            }
        }
        match activation.actor {
            Actor::Leader(leader) => self.lead(view, activation, leader),
            Actor::Team(team) | Actor::Section(team) => {
                if !self.chosen.is_some_and(|choice| choice.teams.has(team)) {
                    self.chosen = self.improvise(view, activation, team);
                }
                self.give_chosen(view, activation)
            }
        }
    }

    /// Takes a prospect off the agenda, to be ordered.
    #[inline]
    pub(super) fn choose(&mut self, first: Team) {
        self.chosen = Some(self.agenda[first].choice());
        self.agenda.close(Teams::only(first));
    }

    /// The order for a choice as one who has been activated would give it, if he may.
    fn give(&mut self, view: View, activation: Activation, Choice { teams, bid }: Choice) -> Option<Legal> {
        let first = teams.lowest();
        let teams = if matches!(activation.actor, Actor::Team(_)) { first } else { teams };
        let (teams, action, reason) = match bid.task {
            Task::Nothing | Task::Deploy | Task::Rally | Task::FindMove | Task::FindWatch => return None,
            Task::Fire(target) => {
                let is_armour = view.flipped().is_vehicle(target);
                self.reason = if is_armour { Reason::Armour } else { Reason::Fire { value: bid.value } };
                return view.check(activation, Order { teams, action: Action::Fire(target) });
            }
            Task::Move => {
                let Idea { order, reason, .. } = self.moves[teams.lead()];
                self.origins[teams.lead()] = Some(view.ours().at(teams.lead()));
                (teams, order.action, reason)
            }
            Task::Cover(target) => (first, Action::CoveringFire(view.theirs().at(target)), Reason::Covering),
            Task::Watch(enemy) => (first, Action::Overwatch(view.theirs().at(enemy)), Reason::Watch),
            Task::Look => (teams, Action::Look, Reason::Sentry),
            Task::Searchlight(light) => (first, Action::Searchlight(light.into()), Reason::Sentry),
        };
        self.reason = reason;
        view.check(activation, Order { teams, action })
    }

    /// The order that has been chosen if it is still legal, or else another for the same teams.
    #[inline(always)]
    pub(super) fn give_chosen(&mut self, view: View, activation: Activation) -> Option<Legal> {
        let choice = self.chosen.take()?;
        let order = self.give(view, activation, choice);
        if order.is_some() {
            return order;
        }
        let choice = self.think_again(view, activation, choice)?;
        self.give(view, activation, choice)
    }

    fn think_again(&mut self, view: View, activation: Activation, choice: Choice) -> Option<Choice> {
        let teams = choice.teams & view.ready();
        let teams = teams & view.ours().teams[teams.first()?].group;
        // Rallying is left to a leader's spare orders.
        if choice.bid.task == Task::Rally || view.now.sleeps(view.side) {
            self.shooters(view).has(teams.lead()).then(|| Choice { teams, bid: self.best_shot(view, teams) })
        } else {
            self.think(view, teams, !activation.has_arrived)
        }
    }

    /// Makes a choice for a team that was activated for none, as by another policy.
    fn improvise(&mut self, view: View, activation: Activation, team: Team) -> Option<Choice> {
        let is_alone = activation.actor == Actor::Team(team);
        let teams = if is_alone { Teams::only(team) } else { view.ours().teams[team].group } & view.ready();
        if teams.is_empty() {
            return None;
        }
        self.review(view);
        self.think(view, teams, !activation.has_arrived)
    }
}
