//! The dice of a shot and of a close combat, which players can count as well as the rules.

use super::View;
use crate::board::{Leader, Team, Teams};
use crate::event::{Manner, Volley};
use crate::orders::Pace;
use crate::spec::{Cover, Weapon};
use crate::state::Damage;
use sandtable_geometry::plane::Point;

/// How the first round of a close combat starts, for one side.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Onset {
    /// The movement dice that the enemy rolled to close.
    pub enemy_dice: u8,
    pub is_attacked_in_front: bool,
    pub is_attacked_from_behind: bool,
    pub cover: Cover,
}

/// Halves are rounded down.
#[inline]
pub(crate) fn halved_if(is_halved: bool, value: i32) -> i32 {
    value >> u8::from(is_halved)
}

/// Adds the dice of `count` weapons with `less` missing, at a squared distance.
#[inline]
fn add(dice: &mut [i32; 2], weapon: &Weapon, count: u8, less: u8, squared: i32) {
    if squared <= weapon.close.0.pow(2) {
        dice[0] += i32::from(count) * i32::from(weapon.dice.0.saturating_sub(less));
    } else if weapon.range.is_none_or(|range| squared <= range.0.pow(2)) {
        dice[1] +=
            i32::from(count) * i32::from(weapon.far_dice.unwrap_or(weapon.dice).0.saturating_sub(less));
    }
}

impl View<'_> {
    /// The enemy teams that a team could fire at. A mortar can use a friend's eyes.
    #[inline]
    pub fn targets(self, team: Team) -> Teams {
        let ours = self.ours();
        if self.army().mortars.has(team) {
            let theirs = self.theirs();
            let in_doubt =
                ours.broken.iter().fold(Teams::NONE, |seen, broken| seen | ours.teams[broken].sees);
            let unseen = in_doubt.filter(|enemy| theirs.teams[enemy].sees.is_within(ours.broken));
            return theirs.digest.in_sight - unseen;
        }
        ours.teams[team].sees
    }

    /// Those of `teams` that could fire at an enemy, were it in range.
    #[inline(always)]
    pub(crate) fn bearing(self, teams: Teams, target: Team) -> Teams {
        let ours = self.ours();
        let watchers = self.theirs().teams[target].sees;
        if watchers.is_within(ours.broken) || self.now.sleeps(self.side) {
            return Teams::NONE;
        }
        (teams & (watchers | self.army().mortars)) - ours.afloat - ours.broken
    }

    /// The dice of teams that bear on an enemy's men.
    pub(crate) fn volley(self, teams: Teams, target: Team, manner: Manner) -> Volley {
        let ours = self.ours();
        let mark = self.theirs().at(target);
        let mut dice = [0; 2];
        let mut explosive = true;
        let mut mortar = false;
        let mut shock = 0;
        for team in teams {
            let info = self.info(team);
            let state = &ours.teams[team];
            let squared = ours.at(team).squared(mark);
            shock += i32::from(state.shock);
            if self.is_vehicle(team) {
                // The gun, unless the machine gun has twice its dice and the target is no boat.
                let has = |lost: Damage| !state.damage.intersects(lost | Damage::SILENCED);
                let machine_gun = if has(Damage::NO_MACHINE_GUN) { info.arm.dice.0 } else { 0 };
                let uses_gun = has(Damage::NO_GUN)
                    && manner != Manner::Driving
                    && (2 * info.weapon.dice.0 > machine_gun
                        || info.weapon.explosive && self.theirs().afloat.has(target));
                let weapon = if uses_gun { &info.weapon } else { &info.arm };
                add(&mut dice, weapon, u8::from(uses_gun || machine_gun > 0), 0, squared);
                explosive = explosive && uses_gun && info.weapon.explosive;
                continue;
            }
            let crew = state.men.min(info.crew);
            let is_seen = state.sees.has(target);
            let less = if crew == 1 && info.crew > 1 { info.weapon.short_handed.0 } else { 0 };
            let reach = if is_seen { squared } else { squared.max(info.weapon.close.0.pow(2) + 1) };
            add(&mut dice, &info.weapon, crew.min(1), less, reach);
            explosive = explosive && info.weapon.explosive;
            mortar = mortar || info.weapon.mortar;
            // The men of a gun or mortar all serve it, and a leader who gives orders does not fire.
            if !info.weapon.explosive {
                add(&mut dice, &info.arm, state.men - crew, 0, squared);
                for leader in state.leaders - ours.leaders_activated - ours.stunned {
                    add(&mut dice, &self.army().leaders[leader].weapon, 1, 0, squared);
                }
            }
        }
        let mut kept = dice[0] + dice[1];
        if shock > 0 {
            kept = (kept - shock / self.board.fire.shock_per_die.0).max(0);
        }
        kept = halved_if(manner == Manner::Moving && !teams.meets(self.army().vehicles), kept);
        kept = halved_if(teams.meets(ours.pinned), kept);
        // The worst dice go first.
        let close = dice[0].min(kept);
        Volley { dice: [close.min(100) as u8, (kept - close).min(100) as u8], explosive, mortar }
    }

    /// The dice of some teams on the table, near enough: at close range, and with no leaders or shock.
    #[inline]
    pub(crate) fn firepower(self, teams: Teams) -> i32 {
        let power = &self.army().firepower;
        let ours = self.ours();
        teams.sum(|team| power[team].dice(ours.teams[team].men))
    }

    /// Whether an enemy's covering fire falls on a team.
    #[inline]
    pub fn is_under_covering_fire(self, team: Team) -> bool {
        let theirs = self.theirs();
        let half = self.board.fire.covering.0 / 2;
        let coverers = (theirs.covering | theirs.were_covering) & theirs.on_table();
        coverers
            .filter(|enemy| Point::from(theirs.bearings[enemy].aim).is_within(half, self.ours().at(team)))
            .any()
    }

    /// Our team's cover against a volley.
    #[inline]
    pub(crate) fn cover(self, team: Team, volley: Volley) -> Cover {
        let ours = self.ours();
        let state = &ours.teams[team];
        let is_down = ((ours.tactical | ours.pinned) - ours.afloat).has(team);
        let better = if is_down { state.cover.shifted(1) } else { state.cover };
        if volley.explosive && !(volley.mortar && state.is_indoors) { better.shifted(-1) } else { better }
    }

    /// The armour-piercing dice that a team could fire at a vehicle that it sees.
    #[inline]
    pub(crate) fn piercing(self, team: Team, target: Team, manner: Manner) -> u8 {
        let weapon = &self.info(team).weapon;
        let state = &self.ours().teams[team];
        let is_able = state.sees.has(target)
            && manner != Manner::Driving
            && (manner != Manner::Moving || self.is_vehicle(team))
            && !state.damage.intersects(Damage::NO_GUN | Damage::SILENCED)
            && weapon
                .range
                .is_none_or(|range| self.ours().at(team).is_within(range.0, self.theirs().at(target)));
        if is_able { weapon.armour_piercing.0 } else { 0 }
    }

    fn can_pierce(self, teams: Teams, target: Team, manner: Manner) -> bool {
        teams.iter().any(|team| self.piercing(team, target, manner) > 0)
    }

    /// Whether some teams have any dice to throw at an enemy.
    #[inline(always)]
    pub fn can_fire(self, teams: Teams, target: Team, manner: Manner) -> bool {
        if !self.flipped().has_team(target) || !self.theirs().on_table().has(target) {
            return false;
        }
        let teams = self.bearing(teams, target);
        if self.flipped().is_vehicle(target) {
            return self.can_pierce(teams, target, manner);
        }
        teams.any()
            && (self.has_dice_at_any_range(teams, manner)
                || self.volley(teams, target, manner).dice != [0; 2])
    }

    /// The fire dice of those of some teams that bear on an enemy, or against a vehicle their best armour-piercing dice.
    pub fn fire_dice(self, teams: Teams, target: Team, manner: Manner) -> u32 {
        if !self.can_fire(teams, target, manner) {
            return 0;
        }
        let teams = self.bearing(teams, target);
        if self.flipped().is_vehicle(target) {
            teams.iter().map(|team| self.piercing(team, target, manner)).max().unwrap_or(0).into()
        } else {
            self.volley(teams, target, manner).dice.map(u32::from).iter().sum()
        }
    }

    /// The usual case, which spares counting: the first team alone keeps a die through the shock of all, and any halving.
    #[inline(always)]
    fn has_dice_at_any_range(self, teams: Teams, manner: Manner) -> bool {
        let ours = self.ours();
        let team = teams.lead();
        let halvings = u8::from(manner == Manner::Moving) + u8::from(teams.meets(ours.pinned));
        let spare = self.army().firepower[team].sure_dice(ours.teams[team].men) - (1 << halvings);
        ours.shock(teams) < (spare + 1) * self.board.fire.shock_per_die.0
    }

    /// Those on overwatch that have an enemy in their arc, and have not fired in this phase.
    #[inline]
    pub fn watchers(self, enemy: Team) -> Teams {
        let ours = self.ours();
        let theirs = self.theirs();
        ((ours.overwatch - ours.activated) & theirs.teams[enemy].sees)
            .filter(|team| Point::from(ours.bearings[team].watch).faces(theirs.at(enemy) - ours.at(team)))
    }

    /// The enemy's men on dry land who would fight a team that stood at a point.
    #[inline]
    pub fn at_grips(self, point: Point) -> Teams {
        let men = Teams::ALL - self.flipped().army().vehicles - self.theirs().afloat;
        self.theirs().places.within(self.board.close_combat.within.0, point, men)
    }

    /// How our `teams` would meet an attack from a point.
    pub(crate) fn onset(self, teams: Teams, from: Point, enemy_dice: u8) -> Onset {
        let ours = self.ours();
        let team = teams.lead();
        let facing = Point::from(ours.bearings[team].facing);
        let step = from - ours.at(team);
        Onset {
            enemy_dice,
            is_attacked_in_front: facing.faces(step),
            is_attacked_from_behind: facing.dot(step) < 0 && facing.faces(step.scaled(-1, 1)),
            cover: ours.teams[team].cover,
        }
    }

    /// The dice of our teams in a round of close combat.
    pub(crate) fn melee_dice(self, teams: Teams, onset: Onset) -> u8 {
        let ours = self.ours();
        let chart = &self.board.close_combat;
        let levels = (self.army().quality as i32 - self.flipped().army().quality as i32).max(0);
        let mut dice =
            levels * i32::from(chart.per_quality.0) + i32::from(onset.enemy_dice) - ours.shock(teams) / 2;
        for team in teams {
            let info = self.info(team);
            let state = &ours.teams[team];
            let arms = i32::from(state.men.saturating_sub(info.crew)) * i32::from(info.arm.melee.0);
            dice += i32::from(state.men)
                + arms
                + i32::from(onset.is_attacked_in_front) * i32::from(info.weapon.defence.0);
            let leader =
                |leader: Leader| ours.leaders[leader].orders + self.army().leaders[leader].weapon.melee.0;
            dice += (state.leaders - ours.stunned).sum(|one| leader(one).into());
        }
        dice = dice.max(0);
        dice += match onset.cover {
            Cover::Open => 0,
            Cover::Light => dice / chart.light_cover_per.0,
            Cover::Hard => dice / chart.hard_cover_per.0,
        };
        dice = halved_if(onset.is_attacked_from_behind, dice);
        halved_if(teams.meets(ours.pinned), dice).min(200) as u8
    }

    /// Our dice and the enemy's in the first round, were some teams to charge a point at the normal pace. It is `None`
    /// if nobody would fight them there.
    #[inline]
    pub fn assault_dice(self, teams: Teams, point: Point) -> Option<[u8; 2]> {
        let defenders = Some(self.at_grips(point)).filter(|defenders| defenders.any())?;
        let onset = self.flipped().onset(defenders, self.ours().at(teams.first()?), Pace::Normal.dice());
        Some([self.melee_dice(teams, Onset::default()), self.flipped().melee_dice(defenders, onset)])
    }
}
