//! Smoke: it goes between the enemy's ready fire and the units that must cross it.

use super::contacts::Contact;
use super::tactician::Tactician;
use crate::board::{Light, Targets, UnitId};
use crate::orders::Order;
use crate::spec::{Class, Marker};
use crate::state::{Marks, Status, UnitState};
use crate::view::{Hq, View};
use sandtable_geometry::hex::{Cell, Dir};

/// A unit in Move Mode this near an enemy hex could come under its fire in one move.
pub const SCREENED_WITHIN: u32 = 11;
/// One in Fire Mode goes so many hexes less far.
const SLOWER: u32 = 3;
/// The rows that overwatch gains, on the whole, against a unit that moves up to it.
const AGAINST_MOVERS: i32 = 2;
/// The harm, in hundredths, that a screen must spare to be worth a mortar's fire, at a weight of 1.
const WORTH_A_SHOT: i32 = 6000;

/// A hex in which smoke would blind an enemy next to it.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    spares: i32,
    enemy: Contact,
    cell: Cell,
}

impl Tactician<'_> {
    /// By side of an enemy hex: the harm that it promises to the units which will advance from that way.
    pub(super) fn threat_by_side(&self, view: View, contact: Contact) -> [i32; 6] {
        let board = self.board;
        let grid = board.grid();
        let mut fire = 0;
        let mut has_gun = false;
        for (id, _) in view.open.stack(contact.cell).filter(|(_, unit)| unit.is_watching()) {
            fire += u32::from(board.counter(id).fire);
            has_gun |= board.counter(id).gun > 0;
        }
        let mut threat = [0; 6];
        if fire == 0 || self.is_better_shelled(view, contact.cell) {
            return threat;
        }
        for line in
            self.contacts.lines(view, contact).filter(|line| (2..=SCREENED_WITHIN).contains(&line.range))
        {
            let is_exposed = |&(id, unit): &(UnitId, &UnitState)| {
                let class = board.counter(id).class;
                (class == Class::Infantry || class == Class::Tank && has_gun)
                    && (unit.is(Status::MOVING) || line.range + SLOWER <= SCREENED_WITHIN)
                    && self.will_advance(view, id)
            };
            let movers = view.open.stack(line.cell).filter(is_exposed).count() as i32;
            if movers > 0 && !view.is_smoked(contact.cell, line) {
                let [left, right] = board.bearings.of(line.offset).sides();
                let lot = |side: Dir| self.with_lot(0, grid.step(contact.cell, side));
                let side = if left == right || lot(left) > lot(right) { left } else { right };
                threat[side as usize] += movers;
            }
        }
        let harm = self.study.odds.harm(board.charts.row(fire) + AGAINST_MOVERS);
        threat.map(|movers| movers * harm)
    }

    #[inline]
    fn will_advance(&self, view: View, unit: UnitId) -> bool {
        !view.unit(unit).is(Status::SHAKEN | Status::DONE)
            && !self.covering[unit.index()]
            && self.aim_of(unit).is_some_and(|aim| aim.attacks && aim.unfinished)
    }

    pub(super) fn count_mortars(&mut self, view: View) {
        let mortars = self.study.survey.mortars.iter().filter(|&&id| view.unit(id).on_map());
        self.mortar_row =
            self.board.charts.row(mortars.map(|&id| u32::from(self.board.counter(id).fire)).sum());
    }

    /// Whether the side's mortars together could do a hex so much harm that it must stay in their sight.
    fn is_better_shelled(&self, view: View, cell: Cell) -> bool {
        let row = || self.mortar_row + view.barrage_shift(&view.exposure(cell, Targets::SOFT));
        self.study.doctrine.fire.smoke_below.is_some_and(|least| row() >= least.into())
    }

    /// The mortars that have had no good target lay the screens that spare most.
    pub(super) fn lay_screens(&mut self, hq: &mut Hq) {
        let view = hq.view();
        let weight = i32::from(self.study.doctrine.fire.screens);
        let is_wanted = weight > 0 && view.open.light != Light::Night && self.is_advancing();
        let has_smoke = |&id: &UnitId| self.board.counter(id).smoke && self.is_free(view, id);
        if !is_wanted || !self.study.survey.mortars.iter().any(has_smoke) {
            return;
        }
        self.count_mortars(view);
        self.screens.clear();
        for at in 0..self.contacts.all().len() {
            let contact = self.contacts.all()[at];
            if view.enemies().contains(contact.cell) {
                for (side, threat) in Dir::ALL.into_iter().zip(self.threat_by_side(view, contact)) {
                    let cell = self.board.grid().step(contact.cell, side);
                    if threat * weight >= WORTH_A_SHOT && self.board.has(cell) {
                        self.screens.push(Screen {
                            spares: self.with_lot(threat, cell),
                            enemy: contact,
                            cell,
                        });
                    }
                }
            }
        }
        self.screens.sort_unstable_by_key(|screen| -screen.spares);
        for &Screen { enemy, cell, .. } in &self.screens {
            if let Some((unit, spotter)) = self.find_mortar(hq.view(), enemy, cell) {
                hq.because(|view| format!("To screen the advance from {}", view.name_of(enemy.cell)));
                hq.order(Order::Mark { unit, spotter, target: cell, marker: Marker::Smoke });
            }
        }
    }

    /// A mortar that can put smoke in a hex which has none, and one who sees an enemy in or beside it to direct it.
    pub(super) fn find_mortar(&self, view: View, enemy: Contact, cell: Cell) -> Option<(UnitId, UnitId)> {
        if !self.idle_mortars.can_smoke || view.open.marks(cell).contains(Marks::SMOKE) {
            return None;
        }
        for line in self.contacts.lines(view, enemy) {
            for (spotter, unit) in view.open.stack(line.cell) {
                if self.idle_mortars.has_any(unit.battalion)
                    && view.can_direct(spotter)
                    && !view.is_smoked(enemy.cell, line)
                    && let Some(mortar) = self.mortar_for(view, spotter, cell, Marker::Smoke)
                {
                    return Some((mortar, spotter));
                }
            }
        }
        None
    }
}
