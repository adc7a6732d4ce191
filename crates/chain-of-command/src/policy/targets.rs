//! What a shot at men is worth, and which of many targets is worth most.

use super::doctrine::Targets;
use crate::board::{Army, Board, Team, Teams};
use crate::spec::Cover;
use crate::state::{Damage, Troops};
use crate::view::{View, halved_if};
use sandtable_core::Side;
use sandtable_geometry::plane::Point;
use std::collections::BTreeMap;

/// Some teams' fire, near enough.
#[derive(Clone, Copy)]
pub(super) struct Guns {
    at: Point,
    dice: i32,
    close: i32,
    is_explosive: bool,
}

impl Guns {
    /// Those of a team from the reserve.
    pub fn fresh(view: View, team: Team, at: Point) -> Guns {
        let power = &view.army().firepower[team];
        Guns {
            at,
            dice: power.dice(view.info(team).men),
            close: power.close,
            is_explosive: power.is_explosive,
        }
    }

    #[inline(always)]
    pub fn on_table(view: View, teams: Teams) -> Guns {
        let ours = view.ours();
        let team = teams.lead();
        let power = &view.army().firepower[team];
        let dice = view.firepower(teams);
        let mut guns = Guns { at: ours.at(team), dice, close: power.close, is_explosive: power.is_explosive };
        if view.is_vehicle(team) {
            let arm = &view.info(team).arm;
            let works = !ours.teams[team].damage.contains(Damage::NO_MACHINE_GUN)
                && i32::from(arm.dice.0) >= 2 * dice;
            if works {
                guns = Guns { dice: arm.dice.0.into(), close: arm.close.0, is_explosive: false, ..guns };
            }
        }
        guns.dice = halved_if(ours.pinned.has(team), guns.dice - ours.shock(teams) / 2);
        guns
    }
}

/// A side's teams in the open, in light cover and in hard, as a shot finds them.
#[inline]
fn by_cover(troops: &Troops, is_explosive: bool) -> [Teams; 3] {
    let down = (troops.tactical | troops.pinned) - troops.afloat;
    let light = troops.digest.covered | down;
    let hard = troops.digest.fortified | troops.digest.covered & down;
    let [light, hard] = if is_explosive { [hard, troops.digest.fortified & down] } else { [light, hard] };
    [Teams::ALL - light, light - hard, hard]
}

/// The worth of fire at one side's enemy.
pub(crate) struct Harm {
    /// That of one die: at close range and beyond it, and then by cover.
    die: [[i32; 3]; 2],
    weights: Targets,
}

impl Harm {
    pub(super) fn new(board: &Board, side: Side, weights: Targets) -> Harm {
        let fire = &board.fire;
        let quality = board.armies[side.enemy()].quality;
        let sixths = |needs: u8| 7 - i32::from(needs);
        let die = [fire.close, fire.effective].map(|band| {
            [Cover::Open, Cover::Light, Cover::Hard].map(|cover| {
                let kills_on = fire.kills_on.of(cover).0;
                let harms_on = fire.shocks_on.of(cover).0.min(kills_on);
                sixths(band.of(quality).0) * 10 * (sixths(kills_on) + sixths(harms_on))
            })
        });
        Harm { die, weights }
    }

    /// A target's worth, as a percentage of that of any other in the same cover.
    #[inline]
    fn percent(&self, theirs: &Troops, target: Team) -> i32 {
        100 + i32::from(theirs.afloat.has(target)) * self.weights.afloat.0
            + i32::from(theirs.digest.shaky.has(target)) * self.weights.shaky.0
            + i32::from(theirs.digest.small.has(target)) * self.weights.small.0
    }

    #[inline]
    fn cover(theirs: &Troops, target: Team, is_explosive: bool) -> usize {
        let [_, light, hard] = by_cover(theirs, is_explosive);
        usize::from(light.has(target)) + 2 * usize::from(hard.has(target))
    }

    pub(super) fn value(&self, theirs: &Troops, guns: Guns, target: Team) -> i32 {
        let is_far = !guns.at.is_within(guns.close, theirs.at(target));
        let die = self.die[usize::from(is_far)][Harm::cover(theirs, target, guns.is_explosive)];
        halved_if(theirs.broken.has(target), guns.dice * (die * self.percent(theirs, target)) / 100)
    }

    /// The best of some targets on land that are at the same range and in the same cover, and its percentage.
    #[inline]
    fn pick(&self, theirs: &Troops, alike: Teams) -> (Team, i32) {
        let shaky = alike & theirs.digest.shaky;
        let small = alike & theirs.digest.small;
        let weights = &self.weights;
        if shaky.meets(small) {
            ((shaky & small).lead(), 100 + weights.shaky.0 + weights.small.0)
        } else if shaky.any() && (small.is_empty() || weights.shaky.0 >= weights.small.0) {
            (shaky.lead(), 100 + weights.shaky.0)
        } else if small.any() {
            (small.lead(), 100 + weights.small.0)
        } else {
            (alike.lead(), 100)
        }
    }

    /// The target of the greatest [`Harm::value`], and that value. Most are ranked by class, and not one by one.
    #[inline]
    pub(super) fn best(&self, view: View, guns: Guns, targets: Teams) -> Option<(Team, i32)> {
        let theirs = view.theirs();
        let odd = targets & (theirs.afloat | theirs.broken);
        let usual = targets - odd;
        let size = view.table_size();
        let close = if guns.close >= size.x + size.y {
            usual
        } else {
            theirs.places.within(guns.close, guns.at, usual)
        };
        let covers = by_cover(theirs, guns.is_explosive);
        let mut best = usual.lead();
        let mut most = 0;
        let mut rank = |band: Teams, dice: &[i32; 3]| {
            for (cover, die) in covers.into_iter().zip(dice) {
                if band.meets(cover) {
                    let (target, percent) = self.pick(theirs, band & cover);
                    if die * percent > most {
                        best = target;
                        most = die * percent;
                    }
                }
            }
        };
        if close.any() {
            rank(close, &self.die[0]);
        }
        rank(usual - close, &self.die[1]);
        let mut best = usual.any().then_some((best, guns.dice * most / 100));
        for target in odd {
            let value = self.value(theirs, guns, target);
            if best.is_none_or(|(_, most)| value > most) {
                best = Some((target, value));
            }
        }
        best
    }
}

/// For each kind of target, the teams whose sections might ever have a shot at it that is worth more than some value.
pub(crate) struct Marksmen([Teams; Marksmen::KINDS]);

impl Marksmen {
    const KINDS: usize = 64;

    #[inline]
    fn kind(theirs: &Troops, target: Team) -> usize {
        let digest = &theirs.digest;
        let down = (theirs.tactical | theirs.pinned) - theirs.afloat;
        let sets = [digest.covered, digest.fortified, down, theirs.afloat, digest.shaky, digest.small];
        sets.iter().rfold(0, |kind, set| 2 * kind + usize::from(set.has(target)))
    }

    pub(super) fn new(army: &Army, harm: &Harm, value: i32) -> Marksmen {
        let most_dice = |team: Team| {
            let dice = army.sections[team].sum(|mate| army.firepower[mate].dice(army.teams[mate].men));
            if army.vehicles.has(team) { dice.max(army.teams[team].arm.dice.0.into()) } else { dice }
        };
        // Teams of equal fire are judged together.
        let mut classes: BTreeMap<(i32, bool), Teams> = BTreeMap::new();
        for team in army.all {
            classes.entry((most_dice(team), army.firepower[team].is_explosive)).or_default().add(team);
        }
        let mut kinds = [Teams::NONE; Marksmen::KINDS];
        for (kind, marksmen) in kinds.iter_mut().enumerate() {
            let [covered, fortified, down, afloat, shaky, small] =
                std::array::from_fn(|bit| (kind >> bit & 1) as i32);
            let weights = harm.weights;
            let percent = 100 + afloat * weights.afloat.0 + shaky * weights.shaky.0 + small * weights.small.0;
            let [plain, lowered] = [0, 1].map(|levels| {
                let cover = Cover::Open.shifted(covered + fortified + down - levels) as usize;
                harm.die[0][cover].max(harm.die[1][cover])
            });
            for (&(dice, is_explosive), &teams) in &classes {
                let die = if is_explosive { plain.max(lowered) } else { plain };
                *marksmen |= teams.when(i64::from(dice) * i64::from(die * percent) > 100 * i64::from(value));
            }
        }
        Marksmen(kinds)
    }

    #[inline]
    pub(super) fn against(&self, theirs: &Troops, target: Team) -> Teams {
        self.0[Marksmen::kind(theirs, target)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::each_position;
    use sandtable_input::Within;

    fn each_unit(mut look: impl FnMut(View, &Harm, Teams)) {
        each_position(|board, state| {
            for side in Side::BOTH {
                let [afloat, shaky, small, vehicle] = [[11, 25, 2, 0], [0, 9, 80, 0]][side].map(Within);
                let harm = Harm::new(board, side, Targets { afloat, shaky, small, vehicle });
                let view = View::new(board, state, side);
                view.on_table().iter().for_each(|team| look(view, &harm, view.group(team)));
            }
        });
    }

    #[test]
    fn ranking_by_class_finds_the_most_valuable_target() {
        each_unit(|view, harm, teams| {
            let guns = Guns::on_table(view, teams);
            let targets = view.targets(teams.lead()).when(guns.dice > 0);
            let value = |target| harm.value(view.theirs(), guns, target);
            let best = harm.best(view, guns, targets);
            assert_eq!(best.map(|(_, most)| most), targets.iter().map(value).max());
            assert!(best.is_none_or(|(target, most)| value(target) == most));
        });
    }

    #[test]
    fn no_team_with_a_shot_that_is_worth_enough_is_left_out_of_the_marksmen() {
        const WORTH: i32 = 1000;
        each_unit(|view, harm, teams| {
            let marksmen = Marksmen::new(view.army(), harm, WORTH);
            let guns = Guns::on_table(view, teams);
            for target in
                view.targets(teams.lead()).filter(|target| harm.value(view.theirs(), guns, target) > WORTH)
            {
                assert!(marksmen.against(view.theirs(), target).has(teams.lead()));
            }
        });
    }
}
