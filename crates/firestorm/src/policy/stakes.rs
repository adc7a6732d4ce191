//! What turns on a battle for a sector. A change of ground alters little that is far from it, so a sector is looked at
//! again only when something has happened there or next door.

use super::evaluation::Evaluation;
use super::pockets;
use crate::board::{ALLIED, GERMAN};
use crate::sets::{By, Sector, Sectors, Set, count_few};
use crate::view::View;
use sandtable_core::Side;

/// What turns on each sector besides its ground, as far as they have been looked at.
#[derive(Clone, Default)]
pub(crate) struct Stakes {
    known: Sectors,
    /// Those that had nothing. They are taken to have nothing until there is a change next door.
    plain: Sectors,
    /// The supply that its fall would cut or restore, while the whole campaign is to come.
    supply: By<Sector, i64>,
    /// The VP that it would pay at once, and the defenders that it would trap.
    spoils: By<Sector, i64>,
}

impl Stakes {
    /// Forgets `sectors`, but for those of the `unaffected` that are plain.
    #[inline]
    pub(crate) fn forget(&mut self, sectors: Sectors, unaffected: Sectors) {
        self.known -= sectors - (unaffected & self.plain);
    }

    /// Forgets all but the plain sectors.
    #[inline]
    pub(crate) fn forget_extras(&mut self) {
        self.forget(Set::ALL, Set::ALL);
    }
}

impl Evaluation<'_> {
    /// What it is worth that `attacker` should win a battle for a sector, its losses apart.
    #[inline(always)]
    pub(crate) fn stake(&mut self, view: View, attacker: Side, sector: Sector) -> i64 {
        if attacker == GERMAN && view.board.map.beaches.has(sector) {
            return self.strategy.raid;
        }
        if !self.stakes.known.has(sector) {
            match attacker {
                ALLIED => self.assess::<true>(view, sector),
                GERMAN => self.assess::<false>(view, sector),
            }
        }
        self.worth(sector, self.stakes.supply[sector]) + self.stakes.spoils[sector]
    }

    /// Most sectors can be seen from close by to be plain.
    #[inline(never)]
    fn assess<const FOR_ALLIES: bool>(&mut self, view: View, sector: Sector) {
        let attacker = if FOR_ALLIES { ALLIED } else { GERMAN };
        let defender = attacker.enemy();
        self.stakes.known.add(sector);
        let may_cut = !pockets::can_be_bypassed(view, defender, sector);
        if may_cut || pockets::could_relieve(view, attacker, sector) || is_surrounded(view, defender, sector)
        {
            return self.find_extras::<FOR_ALLIES>(view, sector, may_cut);
        }
        self.stakes.plain.add(sector);
        self.stakes.supply[sector] = 0;
        self.stakes.spoils[sector] = 0;
    }

    #[inline(never)]
    fn find_extras<const FOR_ALLIES: bool>(&mut self, view: View, sector: Sector, may_cut: bool) {
        let board = view.board;
        let attacker = if FOR_ALLIES { ALLIED } else { GERMAN };
        let defender = attacker.enemy();
        let mut supply = 0;
        let mut spoils = 0;
        let mut is_plain = true;
        let behind = if may_cut { pockets::behind(view, defender, sector) } else { Set::NONE };
        if behind.any() {
            supply += self.pocket(view, defender, behind);
            is_plain = false;
        }
        if pockets::could_relieve(view, attacker, sector) {
            supply += self.pocket(view, attacker, pockets::relieved(view, attacker, sector));
            is_plain = false;
        }
        if attacker == ALLIED && board.map.entry_points.has(sector) {
            spoils += 10 * i64::from(board.stakes.awards.entry_point);
            is_plain = false;
        }
        if is_surrounded(view, defender, sector) {
            let each = self.unit(defender, false) * self.strategy.doctrine.battle.trap.0 / 100;
            spoils += each * i64::from(count_few(view.stack(defender, sector)));
            is_plain = false;
        }
        if is_plain {
            self.stakes.plain.add(sector)
        } else {
            self.stakes.plain.remove(sector)
        }
        self.stakes.supply[sector] = supply;
        self.stakes.spoils[sector] = spoils;
    }

    /// What it is worth that a sector should pass to `attacker` with no battle. It is never a beach.
    pub(crate) fn conquest(&mut self, view: View, attacker: Side, sector: Sector) -> i64 {
        self.stake(view, attacker, sector) - self.stakes.spoils[sector]
    }

    /// What it costs a side to have these sectors out of supply, while the whole campaign is to come.
    #[inline]
    fn pocket(&self, view: View, side: Side, sectors: Sectors) -> i64 {
        let cuts = &self.strategy.doctrine.cuts;
        let army = &view.state.armies[side];
        let mut cost: i64 = sectors.iter().map(|sector| self.prizes.cut_off[sector]).sum();
        for sector in sectors & army.occupied {
            cost += if army.stacks[sector].has_several() { 2 * cuts.unit.0 } else { cuts.unit.0 };
        }
        if side == self.side { self.strategy.shares.own_cuts.of(cost) } else { cost }
    }
}

/// Whether a side has nowhere to retreat to from a sector.
#[inline]
fn is_surrounded(view: View, side: Side, sector: Sector) -> bool {
    !view.board.map.links.of(sector).meets(view.state.held[side])
}
