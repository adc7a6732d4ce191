//! What a garrison is worth in a sector: the attack that it may beat off, and the best that it can make.

use super::attack::strongest;
use super::evaluation::Evaluation;
use super::ranking::BestTwo;
use crate::board::{ALLIED, GERMAN, Profile, SURE, Terrain};
use crate::orders::Arrow;
use crate::sets::{By, Sector, Sectors, Set, UnitId};
use crate::view::View;
use sandtable_core::Side;

/// With two units' values added, a lead still lies within the table of odds.
const WIDEST_LEAD: i32 = 40;

/// One of the two battles that a garrison may have.
#[derive(Clone, Copy, Debug, Default)]
struct Fight {
    /// What winning it is worth.
    stake: i64,
    terrain: Terrain,
    /// The attacker's lead, with the garrison that there is so far.
    lead: i32,
    /// The garrison's best values. Only what beats the second adds anything.
    values: BestTwo<i32>,
}

/// One of our sectors, with the units that are to stand there.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Post {
    defence: Fight,
    attack: Fight,
    /// What the garrison so far is worth, less what any further unit is worth as a spare.
    base: i64,
}

/// An enemy sector that a garrison could attack.
#[derive(Clone, Copy, Default)]
struct Target {
    stake: i64,
    defence: i32,
}

/// Each is worked out once for a position.
#[derive(Clone, Default)]
pub(crate) struct Targets {
    known: Sectors,
    each: By<Sector, Target>,
}

impl Targets {
    pub(crate) fn forget(&mut self) {
        self.known = Set::NONE;
    }
}

impl Fight {
    #[inline]
    fn added(&self, profile: &Profile) -> i32 {
        (i32::from(profile[self.terrain.index()]) - self.values.second).max(0)
    }
}

impl Evaluation<'_> {
    /// A sector with no garrison yet. One behind the front is at the risk of a breakthrough alone.
    pub(crate) fn post(&mut self, view: View, sector: Sector, targets: &mut Targets) -> Post {
        match self.side {
            ALLIED => self.own_post(view, ALLIED, sector, targets),
            GERMAN => self.own_post(view, GERMAN, sector, targets),
        }
    }

    /// `side` is our own, as a constant.
    #[inline(always)]
    fn own_post(&mut self, view: View, side: Side, sector: Sector, targets: &mut Targets) -> Post {
        let map = &view.board.map;
        let doctrine = &self.strategy.doctrine.posts;
        let enemy = side.enemy();
        let hostile = map.links.of(sector) & view.state.held[enemy];
        let mut attack = Fight::default();
        let mut foes = Set::NONE;
        let mut promise = 0;
        for to in hostile {
            let arrow = Arrow { attacker: side, from: Some(sector), to };
            if !targets.known.has(to) {
                let stake = self.stake(view, side, to);
                targets.each[to] = Target { stake, defence: strongest(view, arrow, enemy).strength };
                targets.known.add(to);
            }
            let Target { stake, defence } = targets.each[to];
            let lead = (view.situation(arrow, side, 1).total() - defence).clamp(-WIDEST_LEAD, WIDEST_LEAD);
            // Judged by what a middling pair of units could do.
            let hope = stake * self.lookups.odds.win(lead + 4);
            if hope > promise {
                promise = hope;
                attack = Fight { stake, terrain: map.terrain[to], lead, ..attack };
            }
            foes |= view.stack(enemy, to);
        }
        attack.stake = attack.stake * doctrine.strike.0 / 100;
        let near = BestTwo::of(foes, view.values(enemy, sector)).sum(view.board.charts.slots);
        let threat = (near * doctrine.near.0 as i32 / 10 + doctrine.threat.0 as i32 + 5) / 10;
        let shelter = view.situation(Arrow { attacker: enemy, from: None, to: sector }, side, 1).total();
        let share =
            if hostile.is_empty() { doctrine.hold.0 * doctrine.depth.0 / 100 } else { doctrine.hold.0 };
        let defence = Fight {
            stake: self.stake(view, enemy, sector) * share / 100,
            terrain: map.terrain[sector],
            lead: (threat - shelter).clamp(-WIDEST_LEAD, WIDEST_LEAD),
            ..Fight::default()
        };
        self.valued(defence, attack)
    }

    #[inline]
    fn valued(&self, defence: Fight, attack: Fight) -> Post {
        let odds = &self.lookups.odds;
        let spare = (attack.stake + defence.stake) * self.strategy.doctrine.posts.spare.0 * (SURE / 1000);
        Post {
            defence,
            attack,
            base: attack.stake * odds.win(attack.lead) - defence.stake * odds.win(defence.lead) - spare,
        }
    }

    /// What a unit would add to a post, in parts of [`SURE`].
    #[inline]
    pub(crate) fn gain(&self, Post { defence, attack, base }: &Post, unit: UnitId) -> i64 {
        let odds = &self.lookups.odds;
        let profile = &self.army.profiles[unit];
        attack.stake * odds.win(attack.lead + attack.added(profile))
            - defence.stake * odds.win(defence.lead - defence.added(profile))
            - base
    }

    #[inline]
    pub(crate) fn join(&self, post: &mut Post, unit: UnitId) {
        let profile = &self.army.profiles[unit];
        let joined = |fight: Fight, sign: i32| Fight {
            lead: fight.lead + sign * fight.added(profile),
            values: fight.values.with(profile[fight.terrain.index()].into()),
            ..fight
        };
        *post = self.valued(joined(post.defence, -1), joined(post.attack, 1));
    }
}
