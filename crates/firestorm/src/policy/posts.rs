//! What a garrison is worth in a sector: the attack that it may beat off, and the best that it can make.

use super::attack::strongest;
use super::odds::SURE;
use super::worth::{Appraisal, Best};
use crate::board::{ALLIED, GERMAN, MOST_TERRAINS, Terrain};
use crate::orders::Arrow;
use crate::sets::{By, Sector, Sectors, Set, UnitId};
use crate::view::View;
use sandtable_core::Side;

/// With two units' values added, a lead still lies within the table of odds.
const WIDEST_LEAD: i32 = 40;

/// One of the two battles that a garrison may have.
#[derive(Clone, Copy, Debug, Default)]
struct Duty {
    /// What winning it is worth.
    stake: i64,
    terrain: Terrain,
    /// The attacker's lead, with the garrison that there is so far.
    lead: i32,
    /// The garrison's best values. Only what beats the second adds anything.
    values: Best<i32>,
}

/// One of our sectors, with the units that are to stand there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Post {
    defence: Duty,
    attack: Duty,
    /// What the garrison so far is worth, less what any further unit is worth as a spare.
    base: i64,
}

/// A unit's value in each terrain.
pub type Profile = [u8; MOST_TERRAINS];

/// The stake in an enemy sector and the strength of its defence, each worked out once.
#[derive(Clone, Default)]
pub struct Targets {
    known: Sectors,
    facts: By<Sector, (i64, i32)>,
}

impl Targets {
    pub fn forget(&mut self) {
        self.known = Set::NONE;
    }
}

impl Duty {
    #[inline(always)]
    fn added(&self, profile: &Profile) -> i32 {
        (i32::from(profile[self.terrain.index()]) - self.values.1).max(0)
    }
}

impl Appraisal<'_> {
    /// A sector with no garrison yet. One behind the front is at the risk of a breakthrough alone.
    pub fn post(&mut self, view: View, sector: Sector, targets: &mut Targets) -> Post {
        match self.side {
            ALLIED => self.own_post(view, ALLIED, sector, targets),
            GERMAN => self.own_post(view, GERMAN, sector, targets),
        }
    }

    /// `side` is our own, as a constant.
    #[inline(always)]
    fn own_post(&mut self, view: View, side: Side, sector: Sector, targets: &mut Targets) -> Post {
        let map = &view.board.map;
        let doctrine = &self.study.doctrine.posts;
        let enemy = side.enemy();
        let hostile = map.links.of(sector) & view.state.held[enemy];
        let mut attack = Duty::default();
        let mut foes = Set::NONE;
        let mut promise = 0;
        for to in hostile {
            let arrow = Arrow { attacker: side, from: Some(sector), to };
            if !targets.known.has(to) {
                targets.facts[to] = (self.stake(view, side, to), strongest(view, arrow, enemy).strength);
                targets.known |= Set::only(to);
            }
            let (stake, defence) = targets.facts[to];
            let lead = (view.situation(arrow, side, 1).total() - defence).clamp(-WIDEST_LEAD, WIDEST_LEAD);
            // Judged by what a middling pair of units could do.
            let hope = stake * self.study.odds.win(lead + 4);
            if hope > promise {
                promise = hope;
                attack = Duty { stake, terrain: map.terrain[to], lead, ..attack };
            }
            foes |= view.stack(enemy, to);
        }
        attack.stake = attack.stake * doctrine.strike.0 / 100;
        let near = Best::default().with_all(foes, view.values(enemy, sector)).sum(view.board.charts.slots);
        let threat = (near * doctrine.near.0 as i32 / 10 + doctrine.threat.0 as i32 + 5) / 10;
        let shelter = view.situation(Arrow { attacker: enemy, from: None, to: sector }, side, 1).total();
        let share =
            if hostile.is_empty() { doctrine.hold.0 * doctrine.depth.0 / 100 } else { doctrine.hold.0 };
        let defence = Duty {
            stake: self.stake(view, enemy, sector) * share / 100,
            terrain: map.terrain[sector],
            lead: (threat - shelter).clamp(-WIDEST_LEAD, WIDEST_LEAD),
            ..Duty::default()
        };
        self.valued(defence, attack)
    }

    #[inline(always)]
    fn valued(&self, defence: Duty, attack: Duty) -> Post {
        let odds = &self.study.odds;
        let spare = (attack.stake + defence.stake) * self.study.doctrine.posts.spare.0 * (SURE / 1000);
        Post {
            defence,
            attack,
            base: attack.stake * odds.win(attack.lead) - defence.stake * odds.win(defence.lead) - spare,
        }
    }

    /// What a unit would add to a post, in parts of [`SURE`].
    #[inline(always)]
    pub fn gain(&self, Post { defence, attack, base }: &Post, unit: UnitId) -> i64 {
        let odds = &self.study.odds;
        let profile = &self.study.profiles[unit];
        attack.stake * odds.win(attack.lead + attack.added(profile))
            - defence.stake * odds.win(defence.lead - defence.added(profile))
            - base
    }

    #[inline(always)]
    pub fn join(&self, post: &mut Post, unit: UnitId) {
        let profile = &self.study.profiles[unit];
        let joined = |duty: Duty, sign: i32| Duty {
            lead: duty.lead + sign * duty.added(profile),
            values: duty.values.with(profile[duty.terrain.index()].into()),
            ..duty
        };
        *post = self.valued(joined(post.defence, -1), joined(post.attack, 1));
    }
}
