//! Whom to fire at, when to watch, and how to answer an enemy.

use super::agenda::{Bid, Task};
use super::commander::Commander;
use super::deploy::just_within;
use super::heuristic::POINT;
use super::reasons::Reason;
use super::targets::Guns;
use crate::board::{Team, Teams};
use crate::event::Manner;
use crate::orders::{Action, Order, Provocation, Reaction};
use crate::spec::INCH;
use crate::view::View;

/// How near an enemy must be for overwatch to be worth an order.
const WATCH_WITHIN: i32 = 30 * INCH;

impl Commander<'_> {
    /// Those that may have something to fire at.
    #[inline]
    pub(super) fn shooters(&self, view: View) -> Teams {
        let ours = view.ours();
        let is_silent =
            ours.digest.in_sight.is_empty() || self.is_stalking(view) && !self.doctrine().night.shoot;
        ((ours.digest.in_sight | view.army().mortars) - ours.afloat).when(!is_silent)
    }

    /// For teams whose first is one of the [`Commander::shooters`].
    pub(super) fn best_shot(&self, view: View, teams: Teams) -> Bid {
        let team = teams.lead();
        let doctrine = self.doctrine();
        let armour = view.flipped().army().vehicles;
        let targets = view.targets(team);
        let mut best = Bid::default();
        if targets.is_empty() {
            return best;
        }
        let guns = Guns::on_table(view, teams);
        if let Some((target, value)) = self.heuristic.harm.best(view, guns, targets - armour) {
            best.improve(Bid::new(Task::Fire(target), value));
            let covering = doctrine.values.covering.0 * POINT;
            if value < covering
                && (view.army().squads - view.ours().pinned).has(team)
                && !view.theirs().pinned.has(target)
            {
                best.improve(Bid::new(Task::Cover(target), covering));
            }
        }
        for target in (targets & armour).when(view.army().anti_tank.has(team)) {
            let dice = i32::from(view.piercing(team, target, Manner::Standing));
            if dice > 0 {
                let plate = i32::from(view.flipped().info(target).armour);
                let value = doctrine.targets.vehicle.0 * POINT * dice / (dice + plate);
                best.improve(Bid::new(Task::Fire(target), value));
            }
        }
        best
    }

    /// Overwatch towards the nearest enemy, if he is near enough.
    pub(super) fn find_watch(view: View, team: Team, value: i32) -> Bid {
        let theirs = view.theirs();
        let at = view.ours().at(team);
        let enemy = theirs.places.nearest_within(WATCH_WITHIN, at, Teams::ALL - theirs.digest.following);
        enemy.map_or(Bid::default(), |enemy| Bid::new(Task::Watch(enemy), value))
    }

    /// Before the alarm, a sentry is worth activating if that could put down a marker.
    pub(super) fn look_out(view: View, teams: Teams) -> Bid {
        let team = teams.lead();
        let lights = &view.board.lights;
        let seen = view.ours().teams[team].sees.len() as i32;
        let in_reach = |light: &usize| {
            view.theirs().places.any_within(lights.length + lights.catches, lights.at[*light], Teams::ALL)
        };
        match view.light_of(team).filter(in_reach) {
            Some(light) => Bid::new(Task::Searchlight(light as u8), 1 + 4 * seen),
            None => Bid::new(Task::Look, 4 * seen),
        }
    }

    /// Overwatch is free, so it always fires. A Chain of Command die goes only on a good shot.
    #[inline]
    pub(super) fn answer(
        &self,
        view: View,
        Provocation { enemy, may_buy }: Provocation,
    ) -> Option<(Reaction, Reason)> {
        let watchers = view.watchers(enemy);
        if watchers.any()
            && let Some(reaction) = Commander::fire_from_overwatch(view, watchers, enemy)
        {
            return Some((reaction, Reason::None));
        }
        if !may_buy || !view.has_dice(1 + self.doctrine().chain.keep.0) || view.flipped().is_vehicle(enemy) {
            return None;
        }
        let strong = self.heuristic.interrupters.against(view.theirs(), enemy);
        if strong.is_empty() { None } else { self.buy_shot(view, strong, enemy) }
    }

    fn fire_from_overwatch(view: View, watchers: Teams, enemy: Team) -> Option<Reaction> {
        let team =
            watchers.iter().find(|&team| view.can_fire(Teams::only(team), enemy, Manner::Overwatch))?;
        Some(Reaction::Overwatch(watchers & view.ours().teams[team].group))
    }

    /// The best interrupt by some `strong` teams that is worth a die, or else such an ambush.
    fn buy_shot(&self, view: View, strong: Teams, enemy: Team) -> Option<(Reaction, Reason)> {
        let ours = view.ours();
        let theirs = view.theirs();
        let harm = &self.heuristic.harm;
        let mut least = self.doctrine().chain.interrupt.0 * POINT;
        let able = theirs.teams[enemy].sees - ours.pinned - ours.afloat;
        let mut seeing = able & strong;
        let mut best = None;
        while let Some(team) = seeing.first() {
            let teams = ours.teams[team].group & able;
            seeing -= teams;
            let value = harm.value(theirs, Guns::on_table(view, teams), enemy);
            if value > least {
                least = value;
                best = Some(Reaction::Interrupt(Order { teams, action: Action::Fire(enemy) }));
            }
        }
        let lurkers = ours.reserve - view.army().vehicles - view.army().guns - view.army().mortars;
        if let Some(team) =
            lurkers.first().filter(|&team| best.is_none() && (strong & view.army().on_one).has(team))
        {
            let mark = view.theirs().at(enemy);
            let (point, _) = ours.kept.best(|point| -ours.points[point].squared(mark))?;
            let at = ours.points[point].towards(mark, just_within(view.deploys_within(), INCH / 2));
            let value = harm.value(theirs, Guns::fresh(view, team, at), enemy);
            if value > least {
                least = value;
                best = Some(Reaction::Ambush { team, point, at });
            }
        }
        Some((best?, Reason::Fire { value: least }))
    }
}
