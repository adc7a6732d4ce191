//! Whom to fire at, and what a leader does with spare orders.

use super::commander::{Commander, Idea};
use super::deploy::just_within;
use super::heuristic::{POINT, Shot};
use super::reasons::Reason;
use crate::board::{Leader, Team, TeamInfo, Teams};
use crate::event::Manner;
use crate::orders::{Action, Order, Provocation, Reaction};
use crate::spec::INCH;
use crate::state::Damage;
use crate::view::{View, halved_if};
use sandtable_geometry::plane::Point;

/// A team's dice with so many men.
#[inline]
pub(super) fn fire_dice(info: &TeamInfo, men: u8) -> i32 {
    let arms = if info.weapon.explosive { 0 } else { men.saturating_sub(info.crew) };
    i32::from(info.weapon.dice.0) + i32::from(arms) * i32::from(info.arm.dice.0)
}

/// Some teams' fire, near enough.
#[derive(Clone, Copy)]
struct Guns {
    at: Point,
    dice: i32,
    /// Squared.
    close: i32,
    explosive: bool,
}

impl Guns {
    /// `men` gives each team's.
    #[inline]
    fn of(view: View, teams: Teams, at: Point, men: impl Fn(Team) -> u8) -> Guns {
        let info = view.info(teams.lead());
        let dice = teams.sum(|team| fire_dice(view.info(team), men(team)));
        let close = if info.weapon.dice.0 > 0 { info.weapon.close.0 } else { info.arm.close.0 };
        Guns { at, dice, close: close.pow(2), explosive: info.weapon.explosive }
    }

    #[inline(always)]
    fn on_table(view: View, teams: Teams) -> Guns {
        let ours = view.ours();
        let team = teams.lead();
        let mut guns = Guns::of(view, teams, ours.at(team), |team| ours.teams[team].men);
        if view.is_vehicle(team) {
            let arm = &view.info(team).arm;
            let works = !ours.teams[team].damage.contains(Damage::NO_MACHINE_GUN)
                && i32::from(arm.dice.0) >= 2 * guns.dice;
            if works {
                guns = Guns { dice: arm.dice.0.into(), close: arm.close.0.pow(2), explosive: false, ..guns };
            }
        }
        guns.dice = halved_if(ours.pinned.has(team), guns.dice - ours.shock(teams) / 2);
        guns
    }
}

impl Commander<'_> {
    #[inline]
    fn value(&self, view: View, guns: Guns, target: Team) -> i32 {
        let theirs = view.theirs();
        let state = &theirs.teams[target];
        let shot = Shot {
            is_far: guns.at.squared(theirs.at(target)) > guns.close,
            is_explosive: guns.explosive,
            is_down: ((theirs.tactical | theirs.pinned) - theirs.afloat).has(target),
            is_afloat: theirs.afloat.has(target),
            is_shaky: 2 * u16::from(state.shock) >= state.figures.into(),
            is_small: state.men <= 3,
        };
        halved_if(theirs.broken.has(target), guns.dice * self.heuristic.harm(state.cover, shot) / 100)
    }

    #[inline]
    pub(super) fn best_shot(&self, view: View, teams: Teams) -> Idea {
        let team = teams.lead();
        let doctrine = self.doctrine();
        let armour = view.flipped().army().vehicles;
        let is_silent = view.ours().afloat.has(team) || self.is_stalking(view) && !doctrine.night.shoot;
        let targets = view.targets(team).when(!is_silent);
        let mut best = Idea::none(teams);
        if targets.is_empty() {
            return best;
        }
        let guns = Guns::on_table(view, teams);
        if let Some((target, value)) = (targets - armour).best(|target| self.value(view, guns, target)) {
            best.improve(Idea::new(teams, Action::Fire(target), value, Reason::Fire { value }));
            if value < doctrine.values.covering.0 * POINT
                && view.army().squads.has(team)
                && !view.theirs().pinned.has(target)
            {
                let aim = Action::CoveringFire(view.theirs().at(target));
                best.improve(Idea::new(teams, aim, doctrine.values.covering.0 * POINT, Reason::Covering));
            }
        }
        for target in targets & armour {
            let dice = i32::from(view.piercing(team, target, Manner::Standing));
            let plate = view.flipped().info(target).armour;
            let value = doctrine.targets.vehicle.0 * POINT * dice / (dice + i32::from(plate)).max(1);
            best.improve(Idea::new(teams, Action::Fire(target), value, Reason::Armour));
        }
        best
    }

    /// For teams with nothing to fire at, and an enemy on his way.
    #[inline]
    pub(super) fn overwatch(&self, view: View, teams: Teams) -> Idea {
        let ours = view.ours();
        let theirs = view.theirs();
        let team = teams.lead();
        let value = self.doctrine().values.overwatch.0 * POINT;
        let is_able = value > 0
            && !view.now.is_asleep
            && (teams & (ours.overwatch | ours.pinned | ours.afloat)).is_empty();
        let near = theirs.places.within(30 * INCH, ours.at(team), Teams::ALL.when(is_able));
        match theirs.places.nearest(ours.at(team), near) {
            Some(enemy) => Idea::new(teams, Action::Overwatch(theirs.at(enemy)), value, Reason::Watch),
            None => Idea::none(teams),
        }
    }

    /// Before the alarm, a sentry is worth activating if that could put down a marker.
    pub(super) fn keep_watch(&self, view: View, teams: Teams) -> Idea {
        let team = teams.lead();
        let lights = &view.board.lights;
        let seen = view.ours().teams[team].sees.len() as i32;
        let in_reach = |light: &usize| {
            view.theirs().places.within(lights.length + lights.catches, lights.at[*light], Teams::ALL).any()
        };
        match view.light_of(team).filter(in_reach) {
            Some(light) => {
                Idea::new(Teams::only(team), Action::Searchlight(light), 1 + 4 * seen, Reason::Sentry)
            }
            None => Idea::new(teams, Action::Look, 4 * seen, Reason::Sentry),
        }
    }

    /// A use for an order that activates nobody. Those that should come before any activation have a value.
    #[inline(always)]
    pub(super) fn chore(&self, view: View, leader: Leader, reach: Teams) -> Option<Idea> {
        let ours = view.ours();
        let theirs = view.theirs();
        let team =
            ours.leaders[leader].with.filter(|&team| ours.teams[team].sees.any() && !view.now.is_asleep);
        if let Some(team) = team {
            let near = theirs.places.within(7 * INCH, ours.at(team), ours.teams[team].sees);
            if let Some(target) = near.iter().find(|&target| view.can_throw(team, target)) {
                return Some(Idea::new(Teams::only(team), Action::Grenade(target), 1, Reason::Grenade));
            }
        }
        let need = |team: Team| i32::from(ours.teams[team].shock) + 100 * i32::from(ours.pinned.has(team));
        if let Some((team, need)) = reach.filter(|team| view.can_rally(leader, team)).best(need) {
            return Some(Idea::new(Teams::only(team), Action::Rally, need / 100, Reason::Rally));
        }
        let gun = team.filter(|&team| ours.teams[team].men < view.info(team).crew)?;
        let spare = (ours.teams[gun].group - Teams::only(gun)).first()?;
        Some(Idea::new(Teams::only(spare), Action::Transfer(gun), 1, Reason::Crew))
    }

    /// Overwatch is free, so it always fires. A Chain of Command die goes only on a good shot.
    pub(super) fn answer(
        &self,
        view: View,
        Provocation { enemy, may_buy }: Provocation,
    ) -> Option<(Reaction, Reason)> {
        let ours = view.ours();
        let chain = &self.doctrine().chain;
        let watchers = view.watchers(enemy);
        if let Some(team) =
            watchers.iter().find(|&team| view.can_fire(Teams::only(team), enemy, Manner::Overwatch))
        {
            return Some((Reaction::Overwatch(watchers & ours.teams[team].group), Reason::None));
        }
        if !may_buy || !view.has_dice(1 + chain.keep.0) || view.flipped().is_vehicle(enemy) {
            return None;
        }
        let mut seeing = view.theirs().teams[enemy].sees - ours.pinned - ours.afloat;
        let mut best = None;
        let mut least = chain.interrupt.0 * POINT;
        while let Some(team) = seeing.first() {
            let teams = ours.teams[team].group & seeing;
            seeing -= teams;
            let value = self.value(view, Guns::on_table(view, teams), enemy);
            if value > least {
                least = value;
                best = Some(Reaction::Interrupt(Order { teams, action: Action::Fire(enemy) }));
            }
        }
        let lurkers = ours.reserve - view.army().vehicles - view.army().guns - view.army().mortars;
        if let Some(team) = lurkers.first().filter(|&team| best.is_none() && view.acts_on_one(team)) {
            let mark = view.theirs().at(enemy);
            let (point, _) = ours.kept.best(|point| -ours.points[point].squared(mark))?;
            let at = ours.points[point].towards(mark, just_within(view.deploys_within(), INCH / 2));
            let value =
                self.value(view, Guns::of(view, Teams::only(team), at, |team| view.info(team).men), enemy);
            if value > least {
                least = value;
                best = Some(Reaction::Ambush { team, point, at });
            }
        }
        Some((best?, Reason::Fire { value: least }))
    }
}
