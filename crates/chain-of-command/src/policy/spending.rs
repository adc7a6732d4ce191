//! Which command dice go on which prospect.

use super::agenda::{Prospect, Task};
use super::commander::Commander;
use super::reasons::Reason;
use crate::board::{Team, Teams};
use crate::orders::{Actor, Deed, Pips};
use crate::view::View;
use sandtable_core::Dice;
use sandtable_geometry::Set;

impl Commander<'_> {
    /// Those that some dice might activate, without a senior leader.
    #[inline]
    pub(super) fn affordable(view: View, pips: Pips) -> Teams {
        let army = view.army();
        army.on_one.when(pips.can_make(1))
            | army.on_two.when(pips.can_make(2))
            | army.led.when(pips.can_make(3))
    }

    /// The junior leader of a prospect's section, if he is with it and could be activated, or would come on with it.
    #[inline]
    fn junior(view: View, first: Team, prospect: &Prospect) -> Option<Actor> {
        let leader = view.info(first).leader?;
        let is_with_them = || view.ours().leaders[leader].with.is_some_and(|with| prospect.teams.has(with));
        (prospect.best.task == Task::Deploy || view.is_ready(leader) && is_with_them())
            .then_some(Actor::Leader(leader))
    }

    /// The cheapest way to activate a prospect: a die that shows the price before dice that add up to it.
    #[inline]
    fn actor(view: View, first: Team, prospect: &Prospect, pips: Pips) -> Option<Actor> {
        let task = prospect.best.task;
        if matches!(task, Task::Rally | Task::FindWatch | Task::Watch(_) | Task::Cover(_)) {
            return if pips.can_make(3) { Commander::junior(view, first, prospect) } else { None };
        }
        let is_one = !prospect.teams.has_several();
        let by_one = pips.can_make(1) && view.acts_on_one(first);
        let by_two = pips.can_make(2) && view.acts_on_two(first);
        let has_two = by_two && pips.showing(2) > 0;
        let is_shocked = view.ours().digest.shocked.has(first);
        if pips.showing(3) > 0
            && (is_shocked || !(by_one && is_one || has_two))
            && let Some(leader) = Commander::junior(view, first, prospect)
        {
            Some(leader)
        } else if by_one && is_one {
            Some(Actor::Team(first))
        } else if by_two {
            Some(Actor::Section(first))
        } else if by_one && matches!(task, Task::Fire(_)) {
            Some(Actor::Team(first))
        } else if pips.can_make(3) {
            Commander::junior(view, first, prospect)
        } else {
            None
        }
    }

    /// Spends dice on the best of some prospects that they can pay for.
    pub(super) fn spend(&mut self, view: View, pips: Pips, dice: &mut Dice) -> Option<Deed> {
        let firsts = Commander::affordable(view, pips);
        while let Some(first) = self.agenda.best(firsts) {
            let Prospect { teams, best: hope, standing, .. } = self.agenda[first];
            let Some(actor) = Commander::actor(view, first, &self.agenda[first], pips) else {
                match hope.task {
                    Task::FindMove | Task::Move => self.agenda.revise(first, standing),
                    _ => self.agenda.close(teams),
                }
                continue;
            };
            if self.settle(view, first) {
                // What comes up to its hope is still the best, and the same dice pay for it.
                let best = self.agenda[first].best;
                if best.value < hope.value || !matches!(best.task, Task::Move | Task::Watch(_)) {
                    continue;
                }
            }
            self.agenda.close(teams);
            if hope.task == Task::Deploy {
                if let Some(deed) = self.bring_on(view, actor, teams, dice) {
                    return Some(deed);
                }
            } else if teams.is_within(if hope.task == Task::Rally {
                view.ours().on_table()
            } else {
                view.ready()
            }) {
                self.choose(first);
                if matches!(actor, Actor::Team(_)) && teams.has_several() {
                    // Another 1 can activate the rest.
                    self.weigh(view, teams.without(first), false);
                }
                self.reason = Reason::None;
                return Some(Deed::Activate(actor));
            }
        }
        None
    }

    fn bring_on(&mut self, view: View, actor: Actor, teams: Teams, dice: &mut Dice) -> Option<Deed> {
        let men = view.ours().reserve - view.army().vehicles;
        if teams.is_within(men) && !view.may_enter(Set::ALL) {
            self.agenda.close(men);
            return None;
        }
        if !teams.is_within(view.ours().reserve) {
            return None;
        }
        self.reason = Reason::Deploy;
        Some(Deed::Deploy(actor, self.arrival(view, teams, dice)?))
    }
}
