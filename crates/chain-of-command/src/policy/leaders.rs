//! What a leader does with his orders.

use super::agenda::{Choice, Task};
use super::commander::Commander;
use super::march::BOUND;
use super::reasons::Reason;
use crate::board::{Leader, Team, Teams};
use crate::orders::{Action, Activation, Order};
use crate::spec::INCH;
use crate::view::{Legal, View};

/// The teams that a senior leader commands in his one activation of a phase, until he walks.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    leader: Leader,
    phase: u16,
    teams: Teams,
}

/// A use for an order that activates nobody.
#[derive(Clone, Copy)]
struct Chore {
    team: Team,
    task: ChoreTask,
    /// It comes before any activation, even for a senior leader.
    is_pressing: bool,
}

#[derive(Clone, Copy)]
enum ChoreTask {
    Grenade(Team),
    Rally,
    Transfer(Team),
}

impl Commander<'_> {
    /// A leader keeps his last order for the idea that he was activated for, unless that is a move.
    #[inline]
    pub(super) fn lead(&mut self, view: View, activation: Activation, leader: Leader) -> Option<Legal> {
        let is_senior = view.army().seniors.has(leader);
        if activation.orders > 0 {
            let is_urgent = |choice: Choice| match choice.bid.task {
                Task::Move => true,
                Task::Rally => false,
                _ => activation.orders == 1,
            };
            if self.chosen.is_some_and(is_urgent)
                && let Some(order) = self.give_chosen(view, activation)
            {
                return Some(order);
            }
            let reach =
                if is_senior { self.reach_of(view, leader) } else { view.army().leaders[leader].commands };
            let chore = Commander::chore(view, leader, reach);
            if let Some(chore) = chore
                && (chore.is_pressing || !is_senior || self.agenda.open().is_empty())
            {
                return self.give_chore(view, activation, chore);
            }
            if self.chosen.is_some()
                && let Some(order) = self.give_chosen(view, activation)
            {
                return Some(order);
            }
            let own = self.agenda.open() & reach & view.ours().on_table();
            if own.any()
                && let Some(order) = self.activate_another(view, activation, leader, own)
            {
                return Some(order);
            }
            if let Some(chore) = chore {
                return self.give_chore(view, activation, chore);
            }
        }
        if !is_senior || activation.has_walked || activation.has_arrived {
            return None;
        }
        self.reason = Reason::Join;
        self.reach = None;
        view.check(activation, Commander::walk(view, leader)?)
    }

    /// An order for the best of some prospects that is in his command.
    fn activate_another(
        &mut self,
        view: View,
        activation: Activation,
        leader: Leader,
        mut firsts: Teams,
    ) -> Option<Legal> {
        while let Some(first) = self.agenda.best(firsts) {
            if !view.commands(leader, self.agenda[first].teams) {
                firsts.remove(first);
            } else if !self.settle(view, first) {
                self.choose(first);
                if let Some(order) = self.give_chosen(view, activation) {
                    return Some(order);
                }
            }
        }
        None
    }

    fn give_chore(
        &mut self,
        view: View,
        activation: Activation,
        Chore { team, task, .. }: Chore,
    ) -> Option<Legal> {
        let (action, reason) = match task {
            ChoreTask::Grenade(target) => (Action::Grenade(target), Reason::Grenade),
            ChoreTask::Rally => (Action::Rally, Reason::Rally),
            ChoreTask::Transfer(gun) => (Action::Transfer(gun), Reason::Crew),
        };
        self.reason = reason;
        view.check(activation, Order { teams: Teams::only(team), action })
    }

    /// The teams that a senior leader commands from where he is. It puts those that need him on the agenda.
    #[inline]
    fn reach_of(&mut self, view: View, leader: Leader) -> Teams {
        match self.reach {
            Some(reach) if reach.leader == leader && reach.phase == view.now.phase => reach.teams,
            _ => self.look_round(view, leader),
        }
    }

    fn look_round(&mut self, view: View, leader: Leader) -> Teams {
        let teams = view.in_command(leader);
        let unweighed = (teams & self.unweighed) - view.ours().activated;
        if unweighed.any() {
            self.unweighed -= unweighed;
            self.weigh(view, unweighed, true);
        }
        self.reach = Some(Reach { leader, phase: view.now.phase, teams });
        teams
    }

    /// The first of these that he may order: a grenade, a rally, and a man for a crew that is short.
    #[inline]
    fn chore(view: View, leader: Leader, reach: Teams) -> Option<Chore> {
        let ours = view.ours();
        let engaged = (ours.digest.in_sight & reach).when(!view.now.is_asleep);
        let with = ours.leaders[leader].with.filter(|&team| engaged.has(team));
        if let Some(team) = with {
            let near = view.theirs().places.within(7 * INCH, ours.at(team), ours.teams[team].sees);
            if let Some(target) = near.iter().find(|&target| view.can_throw(team, target)) {
                return Some(Chore { team, task: ChoreTask::Grenade(target), is_pressing: true });
            }
        }
        let can_rally = |team| view.can_rally(leader, team) && view.commands(leader, Teams::only(team));
        let need = |team: Team| i32::from(ours.teams[team].shock) + 100 * i32::from(ours.pinned.has(team));
        if let Some((team, need)) = (reach & ours.digest.shocked).filter(can_rally).best(need) {
            return Some(Chore { team, task: ChoreTask::Rally, is_pressing: need >= 100 });
        }
        let gun = with.filter(|&team| ours.teams[team].men < view.info(team).crew)?;
        let team = ours.teams[gun].group.without(gun).first()?;
        let can_spare = ours.teams[team].men > 1 && view.commands(leader, Teams::only(team));
        can_spare.then_some(Chore { team, task: ChoreTask::Transfer(gun), is_pressing: true })
    }

    /// A senior leader goes to the team of his that is most shaken and near.
    fn walk(view: View, leader: Leader) -> Option<Order> {
        let ours = view.ours();
        let at = view.ours().leader_at(leader);
        let teams =
            (view.army().leaders[leader].commands & view.army().squads & ours.on_table()) - ours.afloat;
        let need = |team: Team| {
            i32::from(ours.teams[team].shock) * 3 * INCH + i32::from(ours.teams[team].sees.any()) * BOUND
                - ours.at(team).distance(at)
        };
        // Only shock, or a sight of the enemy that his own team lacks, can draw him from it.
        let rivals = match ours.leaders[leader].with.filter(|&with| teams.has(with)) {
            Some(with) => {
                (ours.digest.shocked | ours.digest.in_sight.when(!ours.digest.in_sight.has(with))).with(with)
            }
            None => teams,
        };
        let (team, _) = (teams & rivals).best(need)?;
        let to = Some(ours.at(team)).filter(|_| ours.leaders[leader].with != Some(team))?;
        let bridge = Commander::nearest_bridge(view, at.x, to.x);
        Some(Order { teams: Teams::NONE, action: Action::Walk { to, bridge } })
    }
}
