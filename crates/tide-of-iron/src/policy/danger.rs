//! The fire that a unit would face in a hex. Smoke on the way to it is not counted on.

use super::commander::Commander;
use super::intelligence::{Column, Mark};
use super::survey::{Effort, RANGES};
use crate::board::{Profile, Traits};
use crate::units::Units;
use crate::view::View;
use sandtable_geometry::hex::Cell;
use std::cell::Cell as Memo;

/// By class: the armour that is reckoned with.
const ARMOUR: [u8; 3] = [0, 1, 4];

/// The kinds of unit that see the ground differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Squad,
    /// Any vehicle or gun but a tank.
    Soft,
    Tank,
}

impl Class {
    pub(crate) fn of(profile: &Profile) -> Class {
        match () {
            () if profile.is(Traits::TANK) => Class::Tank,
            () if profile.is(Traits::VEHICLE) => Class::Soft,
            () => Class::Squad,
        }
    }
}

/// The most 64ths of a hit that are told apart: where a unit stops, and in op fire.
const MOST_DANGER: u32 = 512;
const MOST_RISK: u32 = 255;

/// What a hex holds for one class of unit, as it was first seen in this round.
#[derive(Clone, Default)]
pub struct Danger {
    edition: Memo<u32>,
    all: Memo<u16>,
    watching: Memo<u8>,
    has_target: Memo<bool>,
}

impl Danger {
    /// In 64ths: the hits that the enemy could make there.
    #[inline]
    pub(crate) fn all(&self) -> i32 {
        self.all.get().into()
    }

    /// Those of them that are in op fire.
    #[inline]
    pub(crate) fn watching(&self) -> u8 {
        self.watching.get()
    }

    /// Whether the unit would have an enemy at normal range: for a tank a vehicle or gun, and else a squad.
    #[inline]
    pub(crate) fn has_target(&self) -> bool {
        self.has_target.get()
    }
}

/// The dangers noted in this round, as many units ask the same.
#[derive(Clone)]
pub struct Dangers {
    /// One that was noted under another edition is out of date.
    edition: u32,
    /// By class and cell.
    noted: [Vec<Danger>; 3],
}

impl Dangers {
    pub(crate) fn new(cells: usize) -> Dangers {
        Dangers { edition: 1, noted: std::array::from_fn(|_| vec![Danger::default(); cells]) }
    }

    pub(crate) fn forget(&mut self) {
        self.edition = self.edition.checked_add(1).unwrap_or_else(|| {
            self.noted.iter_mut().for_each(|noted| noted.fill(Danger::default()));
            1
        });
    }
}

/// The dangers to one class of unit.
pub struct Outlook<'a> {
    commander: &'a Commander<'a>,
    view: &'a View<'a>,
    noted: &'a [Danger],
    edition: u32,
    class: Class,
}

impl<'a> Outlook<'a> {
    #[inline]
    pub(crate) fn new(commander: &'a Commander, view: &'a View, class: Class) -> Outlook<'a> {
        let Dangers { edition, noted } = &commander.dangers;
        Outlook { commander, view, noted: &noted[class as usize], edition: *edition, class }
    }

    #[inline]
    pub(crate) fn at(&self, cell: Cell) -> &'a Danger {
        let danger = &self.noted[cell.index()];
        if danger.edition.get() != self.edition {
            self.survey(cell, danger);
        }
        danger
    }

    /// Notes the danger in a hex.
    #[inline]
    fn survey(&self, cell: Cell, danger: &Danger) {
        danger.edition.set(self.edition);
        danger.all.set(0);
        danger.watching.set(0);
        danger.has_target.set(false);
        let firers = self.view.facing(cell, self.view.theirs().on_map & self.commander.intelligence.armed);
        if !firers.is_empty() {
            self.add_up(cell, danger, &firers);
        }
    }

    /// Has a loop of its own for each class.
    #[inline(never)]
    fn add_up(&self, cell: Cell, danger: &Danger, firers: &Units) {
        match self.class {
            Class::Squad => self.add_up_for(Class::Squad, cell, danger, *firers),
            Class::Soft => self.add_up_for(Class::Soft, cell, danger, *firers),
            Class::Tank => self.add_up_for(Class::Tank, cell, danger, *firers),
        }
    }

    #[inline(always)]
    fn add_up_for(&self, class: Class, cell: Cell, danger: &Danger, firers: Units) {
        let view = self.view;
        let marks = &self.commander.intelligence.marks;
        let fix = view.board.ground(cell).fix;
        let shield =
            self.commander.heuristic.odds.against(ARMOUR[class as usize] + view.spot(cell).cover, false);
        let column = if class == Class::Squad { Column::Squad } else { Column::Vehicle };
        let hits = |mark: &Mark, range: u32| {
            shield.mean(mark.arms.direct[Effort::Full as usize][column as usize][range as usize % RANGES].0)
        };
        let mut all = 0;
        let mut has_target = false;
        firers.each_of(marks, |mark| {
            let range = mark.fix.range(fix);
            has_target |= range as u8 <= mark.lures[class as usize];
            all += hits(mark, range);
        });
        danger.all.set(all.min(MOST_DANGER) as u16);
        danger.has_target.set(has_target);
        let watchers = firers & view.theirs().op_fire;
        if !watchers.is_empty() {
            let watching: u32 = watchers.among(marks).map(|mark| hits(mark, mark.fix.range(fix))).sum();
            danger.watching.set(watching.min(MOST_RISK) as u8);
        }
    }
}
