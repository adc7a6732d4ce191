//! Smoke and illumination (1.4, 2.2).

use super::{Referee, require};
use crate::board::UnitId;
use crate::event::Event;
use crate::orders::Refusal;
use crate::spec::{Class, Marker, Special};
use crate::state::Marks;
use crate::view::View;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Dir, Hex};

impl View<'_> {
    pub(crate) fn check_marker(
        &self,
        id: UnitId,
        spotter: UnitId,
        target: Cell,
        marker: Marker,
    ) -> Result<(), Refusal> {
        let from = self.own(id)?.cell;
        let post = self.own(spotter)?.cell;
        let grid = self.board.grid();
        let counter = self.board.counter(id);
        let has_it = if marker == Marker::Smoke { counter.smoke } else { counter.illum };
        require(has_it && self.may_fire(id), "the unit has no such round, or no fire action")?;
        require(
            self.board.has(target) && self.reaches(self.unit(id), counter, grid.distance(from, target)),
            "the target is out of range",
        )?;
        require(spotter == id || self.directs(spotter, id), "that unit cannot spot for it")?;
        let range = grid.distance(post, target);
        let seen = if marker == Marker::Illum {
            self.sees_if_lit(post, target, range)
        } else {
            self.sees(post, target, range)
        };
        require(seen, "the spotter cannot see the target")
    }
}

impl Referee<'_, '_> {
    pub(super) fn fire_marker(
        &mut self,
        side: Side,
        unit: UnitId,
        spotter: UnitId,
        target: Cell,
        marker: Marker,
    ) -> Result<(), Refusal> {
        self.view(side).check_marker(unit, spotter, target, marker)?;
        let board = self.board;
        let counter = board.counter(unit);
        self.used(Special::LightMortarSmoke, counter.class == Class::Mortar && !counter.illum);
        self.used(Special::SupportUnits, board.counter(spotter).formation != counter.formation);
        self.mark_fired(&[unit]);
        self.count_work(&[unit, spotter]);
        let (_, aim) = self.scatter_marker(side, marker, board.grid().hex(target));
        self.tell(|| Event::MarkerFired { unit, spotter, target, marker, landed: board.grid().cell(aim) });
        self.cover(
            Some(marker),
            aim,
            if marker == Marker::Illum { board.artillery.illum_radius.value } else { 0 },
        );
        self.answer_fire(side, &[unit]);
        Ok(())
    }

    /// The die on the scatter table, and where the round falls. Smoke drifts one hex;
    /// illumination a die's worth, so never less than one (1.4).
    pub(super) fn scatter_marker(&mut self, side: Side, marker: Marker, target: Hex) -> (u8, Hex) {
        let roll = self.cx.dice.fire[side].die();
        let aim = match marker {
            _ if roll > self.board.artillery.marker_scatter => target,
            Marker::Smoke => target.step(Dir::ALL[usize::from(self.cx.dice.fire[side].die() - 1)]),
            Marker::Illum => {
                self.used(Special::IllumScatter, true);
                self.scatter(side, target)
            }
        };
        (roll, aim)
    }

    /// Marks a zone with smoke, light or, without a marker, continuous fire.
    pub(super) fn cover(&mut self, marker: Option<Marker>, centre: Hex, radius: u8) {
        let board = self.board;
        let (marks, turns) = match marker {
            Some(Marker::Smoke) => (Marks::SMOKE, board.artillery.smoke_turns),
            Some(Marker::Illum) => (Marks::LIT, 0),
            None => (Marks::BARRAGE, 0),
        };
        for cell in board.grid().disk(centre, radius) {
            self.state.open.mark(cell, marks);
            let smoke = &mut self.state.open.contents[cell.index()].smoke;
            *smoke = turns.max(*smoke);
            if marks == Marks::SMOKE {
                self.state.open.smoke.insert(cell);
            }
        }
        self.tell(|| Event::Covered { marker, cells: board.grid().disk(centre, radius).collect() });
    }
}
