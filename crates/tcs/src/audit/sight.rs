//! The auditor's own lines of sight and spotting ranges, traced afresh for each shot.

use super::{Auditor, Checked, Kind, check};
use crate::board::{Light, UnitId};
use crate::orders::Spotter;
use crate::spec::Cover;
use sandtable_geometry::hex::Cell;

impl Auditor<'_> {
    /// `in_the_dark` ignores the night, and `in_view` that the target is in a gully.
    pub(super) fn sees(&self, from: Cell, to: Cell, in_the_dark: bool, in_view: bool) -> bool {
        self.sees_from(from, 0, to, in_the_dark, in_view)
    }

    /// The eye is `above` metres over the ground.
    fn sees_from(&self, from: Cell, above: i32, to: Cell, in_the_dark: bool, in_view: bool) -> bool {
        let board = self.board;
        let grid = board.grid();
        let range = grid.distance(from, to);
        let dark = self.light() == Light::Night && !self.hexes[to.index()].lit && !in_the_dark;
        let visibility = if dark {
            self.visibility.min(board.charts.spotting.night_visibility.value.into())
        } else {
            self.visibility
        };
        let sunken = board.ground(from).is_sunken() && above == 0 || board.ground(to).is_sunken() && !in_view;
        let lines = [1, -1].map(|lean| {
            grid.hex(from).line(grid.hex(to), lean).map(|hex| grid.cell(hex)).collect::<Vec<_>>()
        });
        let smoky = |line: &Vec<Option<Cell>>| {
            line[1..line.len() - 1].iter().flatten().any(|cell| self.hexes[cell.index()].smoke > 0)
        };
        let open = |line: &Vec<Option<Cell>>| {
            line.iter().copied().collect::<Option<Vec<Cell>>>().is_some_and(|line| self.is_open(&line, above))
        };
        range <= 1 || range <= visibility && !sunken && lines.iter().any(open) && !lines.iter().all(smoky)
    }

    fn is_open(&self, line: &[Cell], above: i32) -> bool {
        let terrain = &self.board.terrain;
        let last = line.len() - 1;
        let height = |at: usize| terrain.relief[line[at].index()].ground + if at == 0 { above } else { 0 };
        let overlooked = |at: usize| {
            terrain.relief[line[at].index()].top * last as i32
                <= height(0) * (last - at) as i32 + height(last) * at as i32
        };
        let crest = |at: usize| {
            let side = terrain.grid.hex(line[at]).toward(terrain.grid.hex(line[at + 1]));
            self.board.ground(line[at]).crests >> side as u8 & 1 != 0
                && height(0).max(height(last)) <= height(at).max(height(at + 1))
        };
        (1..last).all(overlooked) && !(1..last - 1).any(crest)
    }

    pub(super) fn observes_for_guns(&self, observer: Spotter, target: Cell, in_the_dark: bool) -> Checked {
        let tower = match observer {
            Spotter::Unit(id) => return self.observes(id, target, in_the_dark, false),
            Spotter::Tower(tower) => usize::from(tower),
        };
        let (side, from) = self.towers[tower];
        let listed = &self.board.towers[tower];
        let sees = self.sees_from(listed.cell, listed.height.into(), target, in_the_dark, false);
        check(
            side == self.phasing && from <= self.turn && sees,
            Kind::Sighting,
            "a tower has no observer of that side, or he cannot see",
        )
    }

    /// For `mortars`, any attached unit will do (2.4).
    pub(super) fn observes(
        &self,
        observer: UnitId,
        target: Cell,
        in_the_dark: bool,
        mortars: bool,
    ) -> Checked {
        let unit = self.unit(observer);
        let counter = self.board.counter(observer);
        let trained = counter.spots || mortars && unit.battalion != counter.formation;
        let able = trained && unit.shaken == 0 && counter.side == self.phasing;
        let sees = unit.cell.is_some_and(|from| self.sees(from, target, in_the_dark, false));
        check(able && sees, Kind::Sighting, "an observer is unfit, or cannot see the target")
    }

    fn obscured(&self, cell: Cell) -> i32 {
        let chart = &self.board.charts.spotting;
        let hex = &self.hexes[cell.index()];
        sum([(hex.smoke > 0, chart.smoke), (hex.barrage, chart.barrage_zone)])
    }

    /// A stack's rung on the spotting ladder. `firing` is for one that has just fired overwatch.
    pub(super) fn rung(&self, cell: Cell, by_road: bool, firing: bool) -> i32 {
        let board = self.board;
        let chart = &board.charts.spotting;
        let own = |id: UnitId| {
            let unit = self.unit(id);
            let state = [
                (unit.moving, chart.move_mode),
                (unit.dug_in, chart.dug_in),
                (unit.this_turn.fired, chart.fired),
                (unit.shaken > 0, chart.shaken),
            ];
            i32::from(board.counter(id).rung) + sum(state)
        };
        let ground = board.ground(cell);
        let cover = if self.stack(cell).any(|id| board.counter(id).class.is_vehicle()) {
            ground.vehicle_cover
        } else {
            ground.cover
        };
        let dark = self.light() == Light::Night && !self.hexes[cell.index()].lit;
        self.stack(cell).map(own).max().unwrap_or(0)
            + self.obscured(cell)
            + sum([
                (by_road, chart.road_movement),
                (firing && !self.stack(cell).any(|id| self.unit(id).this_turn.fired), chart.fired),
                (cover == Cover::BilliardTable, chart.billiard_table),
                (cover.shelters(), chart.cover),
                (dark, chart.night),
                (!dark && self.light() != Light::Day, chart.dim_light),
            ])
    }

    pub(super) fn spotting_range(&self, firer: UnitId, from: Cell, rung: i32) -> u32 {
        let chart = &self.board.charts.spotting;
        let unit = self.unit(firer);
        self.board.charts.spotting_range(
            rung + self.obscured(from)
                + sum([(unit.dug_in, chart.firer_dug_in), (unit.shaken > 0, chart.shaken)]),
        )
    }
}

fn sum<const N: usize>(shifts: [(bool, i8); N]) -> i32 {
    shifts.into_iter().filter(|&(applies, _)| applies).map(|(_, shift)| i32::from(shift)).sum()
}
