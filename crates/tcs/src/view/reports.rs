//! What a view tells a policy from another crate, as plain values.

use super::View;
use crate::board::{Light, PlaceKind, Targets, UnitId};
use crate::orders::{Shell, Watch};
use crate::spec::{Class, SheetKind};
use crate::staff::{Duty, Stage};
use crate::state::{Marks, Phase, Status};
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Dir};

/// A counter as it stands now.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Unit {
    /// For orders.
    pub id: UnitId,
    /// The number of its force.
    pub force: u16,
    /// Its kind.
    pub class: Class,
    /// `None` until it is set up or enters.
    pub hex: Option<Cell>,
    /// Those that it has left.
    pub steps: u32,
    /// Its strength in area fire.
    pub fire: u32,
    /// Its strength in point fire.
    pub gun: u32,
    /// Its printed range.
    pub range: u32,
    /// Its armour, against point fire.
    pub defence: u32,
    /// Its printed morale. Lower is better.
    pub morale: u32,
    /// Whether it is a vehicle.
    pub is_vehicle: bool,
    /// Whether it is suppressed or paralyzed.
    pub is_shaken: bool,
    /// Whether it is paralyzed.
    pub is_paralyzed: bool,
    /// Whether it is in Move Mode, and not in Fire Mode.
    pub is_moving: bool,
    /// Whether it is dug in.
    pub is_dug_in: bool,
    /// Whether it has a Fired marker, and so no overwatch.
    pub has_fired: bool,
    /// Whether it has used its action this turn.
    pub is_done: bool,
    /// Whether its orders let it fire and assault.
    pub may_attack: bool,
}

/// Units of this side that take orders together.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Force<'a> {
    /// For orders.
    pub number: u16,
    /// As the scenario's files name it.
    pub id: &'a str,
    /// Those that it has on the map or still to come.
    pub steps: u32,
    /// The first turn in which it may enter.
    pub arrives: u16,
    /// The defence areas that it may start in.
    pub areas: &'a [u16],
    /// Its orders.
    pub duty: Duty,
    /// What it is making for, or holds.
    pub place: Option<u16>,
    /// The slot of its op sheet in effect.
    pub sheet: Option<u16>,
    /// The slot of the op sheet that is being prepared for it.
    pub draft: Option<u16>,
}

/// An op sheet of this side.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sheet<'a> {
    /// For orders.
    pub slot: u16,
    /// Its mission.
    pub kind: SheetKind,
    /// Whether it has taken effect, and is not a draft.
    pub is_in_effect: bool,
    /// The places still ahead of it, the present one first.
    pub route: &'a [u16],
    /// The numbers of its forces.
    pub forces: &'a [u16],
    /// The percentage of its steps lost at which it fails.
    pub fails_at: u8,
    /// Where its forces then go.
    pub rally: Option<Cell>,
    /// What it has gained as a draft.
    pub weighted_turns: u16,
}

/// An objective or a zone, which an op sheet can name.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Place<'a> {
    /// For a route.
    pub number: u16,
    /// As the scenario's files name it.
    pub id: &'a str,
    /// At least one.
    pub hexes: &'a [Cell],
    /// What it is worth to the first side, if it is an objective.
    pub vp: Option<i32>,
    /// Whether this side holds the objective, or the zone is free of the enemy.
    pub is_held: bool,
}

impl<'a> View<'a> {
    /// The side whose view it is.
    pub fn side(&self) -> Side {
        self.side
    }

    /// Counted from 1. All that comes before play is turn 0.
    pub fn turn(&self) -> u16 {
        self.open.turn
    }

    /// The phase in hand.
    pub fn phase(&self) -> Phase {
        self.open.phase
    }

    /// This turn's light.
    pub fn light(&self) -> Light {
        self.open.light
    }

    /// The side that goes first in this artillery or action phase.
    pub fn first_mover(&self) -> Side {
        self.open.first_mover
    }

    /// The first side's total, if the game ended now.
    pub fn vp(&self) -> i32 {
        self.open.total(self.board)
    }

    /// A side's units that are not lost. Counters lie face up in this series.
    pub fn units(&self, side: Side) -> Vec<Unit> {
        self.board.roster.units(side).filter_map(|id| self.look_at(id)).collect()
    }

    /// The units in a hex.
    pub fn units_at(&self, hex: Cell) -> Vec<Unit> {
        self.open.stack(hex).filter_map(|(id, _)| self.look_at(id)).collect()
    }

    /// One unit, unless it is lost or has left the map.
    pub fn look_at(&self, id: UnitId) -> Option<Unit> {
        let state = self.open.units.get(id.index()).filter(|state| state.steps > 0)?;
        let counter = self.board.counter(id);
        Some(Unit {
            id,
            force: counter.force,
            class: counter.class,
            hex: state.on_map().then_some(state.cell),
            steps: state.steps.into(),
            fire: counter.fire.into(),
            gun: counter.gun.into(),
            range: counter.range.into(),
            defence: counter.defence.into(),
            morale: counter.morale.into(),
            is_vehicle: counter.class.is_vehicle(),
            is_shaken: state.is(Status::SHAKEN),
            is_paralyzed: state.is(Status::PARALYZED),
            is_moving: state.is(Status::MOVING),
            is_dug_in: state.is(Status::DUG_IN),
            has_fired: state.is(Status::FIRED),
            is_done: state.is(Status::DONE),
            may_attack: !state.is(Status::MAY_NOT_ATTACK),
        })
    }

    /// The hexes in which a unit's force sets up, or through which it enters.
    pub fn starting_hexes(&self, unit: UnitId) -> Vec<Cell> {
        self.board.force_of(unit).zone.iter().collect()
    }

    /// This side's forces.
    pub fn forces(&self) -> Vec<Force<'a>> {
        let forces = self.board.roster.forces_of(self.side).map(|(number, force)| {
            let task = self.staff.task(number);
            Force {
                number,
                id: &force.id,
                steps: self.open.strength[usize::from(number)],
                arrives: force.arrives,
                areas: &force.areas,
                duty: task.duty,
                place: task.place,
                sheet: task.sheet,
                draft: task.draft,
            }
        });
        forces.collect()
    }

    /// This side's op sheets in effect, and its drafts.
    pub fn sheets(&self) -> Vec<Sheet<'a>> {
        let sheets = (0..).zip(self.staff.sheets.iter()).filter(|(_, sheet)| sheet.stage != Stage::Over);
        let sheets = sheets.map(|(slot, sheet)| Sheet {
            slot,
            kind: sheet.kind,
            is_in_effect: sheet.stage == Stage::InEffect,
            route: &sheet.route[sheet.leg.into()..],
            forces: &sheet.forces,
            fails_at: sheet.fails_at,
            rally: sheet.rally,
            weighted_turns: sheet.weighted_turns,
        });
        sheets.collect()
    }

    /// The objectives, and then the zones in play.
    pub fn places(&self) -> Vec<Place<'a>> {
        let board = self.board;
        let places = (0..).zip(&board.places.named).map(|(number, place)| Place {
            number,
            id: &place.id,
            hexes: &place.cells,
            vp: (place.kind == PlaceKind::Objective)
                .then(|| board.victory.objectives[usize::from(number)].vp),
            is_held: self.has_taken(number),
        });
        places.collect()
    }

    /// The number by which a route names a single hex.
    pub fn place_of(&self, hex: Cell) -> u16 {
        self.board.places.of_hex(hex)
    }

    /// The place through which the first side may leave the map.
    pub fn exit(&self) -> Option<u16> {
        self.board.scoring.exit.as_ref().map(|exit| exit.place)
    }

    /// A side's defence areas: the number of each, and that of its place.
    pub fn defence_areas(&self, side: Side) -> Vec<(u16, u16)> {
        let areas = (0..).zip(&self.board.roster.areas).filter(|(_, area)| area.side == side);
        areas.map(|(number, area)| (number, area.place)).collect()
    }

    /// Every hex of every objective, and whether this side holds that objective.
    pub fn objectives(&self) -> Vec<(Cell, bool)> {
        let objectives = (0..).zip(&self.board.victory.objectives);
        objectives
            .flat_map(|(at, objective)| objective.cells.iter().map(move |&hex| (hex, self.holds(at))))
            .collect()
    }

    /// Every hex in play.
    pub fn hexes(&self) -> Vec<Cell> {
        self.board.grid().cells().collect()
    }

    /// As the map numbers it, such as `A23.22`.
    pub fn name_of(&self, hex: Cell) -> String {
        self.board.terrain.name(hex)
    }

    /// The hexes within `range` of one, itself included.
    pub fn around(&self, hex: Cell, range: u8) -> Vec<Cell> {
        let grid = self.board.grid();
        grid.disk(grid.hex(hex), range).collect()
    }

    /// The hex across one side, if it is in play.
    pub fn neighbour(&self, hex: Cell, dir: Dir) -> Option<Cell> {
        Some(self.board.grid().step(hex, dir)).filter(|&next| self.board.has(next))
    }

    /// In hexes.
    pub fn distance(&self, from: Cell, to: Cell) -> u32 {
        self.board.grid().distance(from, to)
    }

    /// Whether one hex sees another now, allowing for terrain, light, weather and smoke.
    pub fn has_sight(&self, from: Cell, to: Cell) -> bool {
        self.sees(from, to, self.distance(from, to))
    }

    /// Whether a hex is partly protective or better.
    pub fn has_cover(&self, hex: Cell) -> bool {
        self.board.ground(hex).cover.shelters()
    }

    /// Whether a road leaves a hex by one side.
    pub fn has_road(&self, hex: Cell, dir: Dir) -> bool {
        self.board.ground(hex).has_road(dir)
    }

    /// Whether a hex is free of mines and continuous fire, and short of the enemy's front line.
    #[inline]
    pub fn is_safe(&self, hex: Cell) -> bool {
        !self.open.marks(hex).intersects(Marks::MINED | Marks::BARRAGE)
            && !self.board.ground(hex).fatal_to(self.side)
    }

    /// The minefields of both sides.
    pub fn minefields(&self) -> Vec<Cell> {
        self.open.mines.iter().map(|&(hex, _)| hex).collect()
    }

    /// How many minefields this side has not laid.
    pub fn minefields_left(&self) -> u8 {
        self.staff.minefields
    }

    /// The row of the Fire Table, counted from 0, on which an area fire action would roll, if it is legal.
    pub fn fire_row(&self, firers: &[UnitId], spotters: &[UnitId], target: Cell) -> Option<i32> {
        let action = self.check_fire(firers, spotters, target).ok()?;
        Some(self.area_row(action.volley, &action.exposure, false))
    }

    /// The row on which point fire would roll, or one as deadly, if it is legal.
    pub fn point_fire_row(&self, firers: &[UnitId], target: Cell) -> Option<i32> {
        Some(self.point_row(firers, &self.check_point_fire(firers, target).ok()?, false))
    }

    /// The rows on which attackers and defenders would roll in an assault, if it is legal. A side with no fire, or
    /// with nothing to harm, has none.
    pub fn assault_rows(&self, units: &[UnitId], target: Cell) -> Option<[Option<i32>; 2]> {
        self.check_assault(units, target).ok()?;
        Some(self.assault_rounds(units, target).map(|round| round.row))
    }

    /// The morale that the troops and guns in a hex would check against. Lower is better.
    pub fn morale_at(&self, hex: Cell) -> Option<i32> {
        self.first_of(hex, Targets::WITH_MORALE)
            .map(|_| self.morale(self.open.stack(hex).map(|(id, _)| id), hex))
    }

    /// How many batteries this side has.
    pub fn batteries(&self) -> u8 {
        self.board.armies[self.side].batteries.len() as u8
    }

    /// The rounds that one of those has left for a kind of mission. Batteries of one calibre share them.
    pub fn ammunition(&self, battery: u8, shell: Shell) -> u16 {
        if battery < self.batteries() { self.rounds_left(battery, shell) } else { 0 }
    }

    /// How many kinds of long gun there are, of both sides.
    pub fn long_guns(&self) -> u8 {
        self.board.long_guns.len() as u8
    }

    /// How many towers there are.
    pub fn towers(&self) -> u8 {
        self.board.towers.len() as u8
    }

    /// This side's standing order for overwatch.
    pub fn watch(&self) -> Watch {
        self.staff.watch
    }
}
