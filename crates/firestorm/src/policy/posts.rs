//! What a garrison is worth in a sector: the attack that it may beat off, and the best that it can make.

use super::evaluation::Evaluation;
use super::stacks::supply_modifier;
use crate::board::{ALLIED, GERMAN, Profile, Rises, Rung, Terrain};
use crate::sets::{By, Sector, Sectors, UnitId};
use crate::view::View;
use sandtable_core::Side;

/// What two good units add to a roll.
const GOOD_PAIR: i32 = 5;

/// One of the two battles that a garrison may have.
#[derive(Clone, Copy, Debug, Default)]
struct Fight {
    /// What winning it is worth.
    stake: i64,
    terrain: Terrain,
    /// The garrison's best values. Only what beats the second adds anything.
    first: i32,
    second: i32,
    /// Where the garrison so far stands on the odds.
    rung: Rung,
}

/// One of our sectors, with the units that are to stand there.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Post {
    defence: Fight,
    attack: Fight,
    /// What any further unit is worth there.
    spare: i64,
}

/// An attack on an enemy sector, with no units yet.
#[derive(Clone, Copy, Default)]
pub(crate) struct Prospect {
    /// Its stake, times the chance that a good pair of units would have.
    hope: i64,
    stake: i64,
    lead: i32,
    terrain: Terrain,
}

impl Prospect {
    const NONE: Prospect = Prospect { hope: 0, stake: 0, lead: 0, terrain: Terrain::First };
}

impl Fight {
    #[inline]
    fn new(stake: i64, terrain: Terrain, rung: Rung) -> Fight {
        Fight { stake, terrain, first: 0, second: 0, rung }
    }

    #[inline]
    fn gain(&self, rises: &Rises, profile: &Profile) -> i64 {
        self.stake * rises.by(self.rung, profile[self.terrain.index()])
    }

    #[inline]
    fn join(&mut self, profile: &Profile) {
        let value = i32::from(profile[self.terrain.index()]);
        if value > self.second {
            let second = value.min(self.first);
            self.rung = self.rung.raised(value - self.second, second - self.second);
            self.first = value.max(self.first);
            self.second = second;
        }
    }
}

impl Post {
    /// What a unit would add, in parts of [`SURE`](crate::board::SURE).
    #[inline]
    pub(crate) fn gain(&self, rises: &Rises, profile: &Profile) -> i64 {
        self.attack.gain(rises, profile) + self.defence.gain(rises, profile) + self.spare
    }

    #[inline]
    pub(crate) fn join(&mut self, profile: &Profile) {
        self.attack.join(profile);
        self.defence.join(profile);
    }
}

impl Evaluation<'_> {
    /// Makes `posts` with no garrison yet of some of our `sectors`. `hostile` are the enemy's next to them.
    pub(crate) fn set_out(
        &mut self,
        view: View,
        sectors: Sectors,
        hostile: Sectors,
        posts: &mut By<Sector, Post>,
    ) {
        match self.side {
            ALLIED => self.set_out_for(view, ALLIED, sectors, hostile, posts),
            GERMAN => self.set_out_for(view, GERMAN, sectors, hostile, posts),
        }
    }

    /// `side` is our own, as a constant.
    #[inline(always)]
    fn set_out_for(
        &mut self,
        view: View,
        side: Side,
        sectors: Sectors,
        hostile: Sectors,
        posts: &mut By<Sector, Post>,
    ) {
        for to in hostile {
            self.prospects[to] = self.prospect(view, side, to);
        }
        for sector in sectors {
            posts[sector] = self.post(view, side, sector, view.board.map.links.of(sector) & hostile);
        }
    }

    #[inline(always)]
    fn prospect(&mut self, view: View, side: Side, to: Sector) -> Prospect {
        let stake = self.stake(view, side, to);
        let site = &self.stacks.sites[to];
        let guns = if side == GERMAN { site.guns.into() } else { 0 };
        let lead = guns - self.stacks.defence(view, side.enemy(), to).strength;
        Prospect {
            hope: stake * self.lookups.odds.at(lead + GOOD_PAIR).win,
            stake,
            lead,
            terrain: site.terrain,
        }
    }

    /// One with no `hostile` neighbour is at the risk of a breakthrough alone.
    #[inline(always)]
    fn post(&mut self, view: View, side: Side, sector: Sector, hostile: Sectors) -> Post {
        let enemy = side.enemy();
        let stake = match hostile.any() {
            true => self.stance.hold.of(self.stake(view, enemy, sector)),
            false => self.stance.hold_in_depth.of(self.ground(sector)),
        };
        let site = &self.stacks.sites[sector];
        let mut best = &Prospect::NONE;
        let mut hope = 0;
        let mut near = 0;
        // No second arrow of a round may join two sectors.
        let used = view.state.turn.arrows[sector].when(view.state.battles_left > 0);
        for to in hostile {
            if self.prospects[to].hope > hope && !used.has(to) {
                best = &self.prospects[to];
                hope = best.hope;
            }
            near = near.max(self.stacks.last_pair(enemy, to, site.terrain).sum);
        }
        let supply = supply_modifier(view, side, sector);
        let attack =
            Fight::new(self.stance.strike.of(best.stake), best.terrain, Rung::new(best.lead + supply));
        let threat = self.strategy.threats.beside(near);
        let shelter = supply + i32::from(if side == ALLIED { site.destroyer } else { site.shelter[1] });
        let defence = Fight::new(stake, site.terrain, self.lookups.rises.defenders(threat - shelter));
        Post { defence, attack, spare: (attack.stake + defence.stake) * self.stance.spare }
    }

    /// What a unit would add to a post, in parts of [`SURE`](crate::board::SURE).
    #[inline]
    pub(crate) fn gain(&self, post: &Post, unit: UnitId) -> i64 {
        post.gain(&self.lookups.rises, &self.army.profiles[unit])
    }

    #[inline]
    pub(crate) fn join(&self, post: &mut Post, unit: UnitId) {
        post.join(&self.army.profiles[unit]);
    }
}
