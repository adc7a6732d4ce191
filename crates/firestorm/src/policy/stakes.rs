//! What turns on a battle for a sector. A change of ground alters little that is far from it, so a sector is looked at
//! again only when something has happened there or next door.

use super::evaluation::Evaluation;
use super::pockets;
use crate::board::{ALLIED, GERMAN};
use crate::sets::{By, Sector, Sectors, Set, count_few};
use crate::view::View;
use sandtable_core::Side;

/// What turns on a sector besides its ground.
#[derive(Clone, Copy, Default)]
struct Extras {
    /// The supply that its fall would cut or restore, while the whole campaign is to come.
    supply: i64,
    /// The VP that it would pay at once, and the defenders that it would trap.
    spoils: i64,
}

/// The sectors that have been looked at.
#[derive(Clone, Default)]
pub(crate) struct Stakes {
    /// Those that had no extras. They are taken to have none until there is a change next door.
    plain: Sectors,
    /// The others, whose extras depend on units and on what is far off.
    assessed: Sectors,
    extras: By<Sector, Extras>,
}

impl Stakes {
    #[inline]
    pub(crate) fn forget(&mut self, sectors: Sectors) {
        self.plain -= sectors;
        self.assessed -= sectors;
    }

    /// Forgets all but the plain sectors.
    #[inline]
    pub(crate) fn forget_extras(&mut self) {
        self.assessed = Set::NONE;
    }
}

impl Evaluation<'_> {
    /// What it is worth that `attacker` should win a battle for a sector, its losses apart.
    #[inline(always)]
    pub(crate) fn stake(&mut self, view: View, attacker: Side, sector: Sector) -> i64 {
        if self.stakes.plain.has(sector) {
            return self.ground(sector);
        }
        if attacker == GERMAN && view.board.map.beaches.has(sector) {
            return self.strategy.raid;
        }
        if !self.stakes.assessed.has(sector) {
            return match attacker {
                ALLIED => self.assess_for_allies(view, sector),
                GERMAN => self.assess_for_germans(view, sector),
            };
        }
        let Extras { supply, spoils } = self.stakes.extras[sector];
        self.worth(sector, supply) + spoils
    }

    #[inline(never)]
    fn assess_for_allies(&mut self, view: View, sector: Sector) -> i64 {
        self.assess(view, ALLIED, sector)
    }

    #[inline(never)]
    fn assess_for_germans(&mut self, view: View, sector: Sector) -> i64 {
        self.assess(view, GERMAN, sector)
    }

    /// Finds and notes a sector's extras, and gives its stake.
    #[inline(always)]
    fn assess(&mut self, view: View, attacker: Side, sector: Sector) -> i64 {
        let View { board, state } = view;
        let defender = attacker.enemy();
        let mut extras = Extras::default();
        let mut is_plain = true;
        let behind = pockets::behind(view, defender, sector);
        if behind.any() {
            extras.supply += self.pocket(view, defender, behind);
            is_plain = false;
        }
        let relieved = pockets::relieved(view, attacker, sector);
        if relieved.any() {
            extras.supply += self.pocket(view, attacker, relieved);
            is_plain = false;
        }
        if attacker == ALLIED && board.map.entry_points.has(sector) {
            extras.spoils += 10 * i64::from(board.stakes.awards.entry_point);
            is_plain = false;
        }
        if !board.map.links.of(sector).meets(state.held[defender]) {
            let each = self.unit(defender, false) * self.strategy.doctrine.battle.trap.0 / 100;
            extras.spoils += each * i64::from(count_few(view.stack(defender, sector)));
            is_plain = false;
        }
        if is_plain {
            self.stakes.plain.add(sector);
            return self.ground(sector);
        }
        self.stakes.extras[sector] = extras;
        self.stakes.assessed.add(sector);
        self.worth(sector, extras.supply) + extras.spoils
    }

    /// What it is worth that a sector should pass to `attacker` with no battle.
    pub(crate) fn conquest(&mut self, view: View, attacker: Side, sector: Sector) -> i64 {
        self.stake(view, attacker, sector);
        let has_extras = self.stakes.assessed.has(sector);
        self.worth(sector, if has_extras { self.stakes.extras[sector].supply } else { 0 })
    }

    /// What it costs a side to have these sectors out of supply, while the whole campaign is to come.
    #[inline(always)]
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
