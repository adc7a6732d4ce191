//! What a side may know, and what the rules let it do.
//!
//! It knows all of its own troops and guns. Of the enemy it has its reports, what its own units can see, and
//! how many of his batteries have just fired.

mod calls;

use super::board::{Army, Batteries, Battery, BatteryInfo, Board, Line, Unit, Units};
use super::orders::Order;
use super::spec::{Band, Exposure};
use super::state::{Camp, State};
use sandtable_core::{Dice, DynClone, Side};
use sandtable_geometry::plane::Point;

/// One side's artillery officer. His `dice` are his own, and not the game's.
pub trait Policy: DynClone {
    fn start_playout(&mut self) {}

    /// For the asset of a battery, where the choice is his.
    fn band(&mut self, view: View, battery: Battery, dice: &mut Dice) -> Band;

    /// Where in his zone an observer or a gun's crew starts.
    fn post(&mut self, view: View, unit: Unit, dice: &mut Dice) -> Point;

    /// Before play, if he may plan, he is asked for lines until he has no more.
    fn plot(&mut self, view: View, dice: &mut Dice) -> Option<Line>;

    /// An artillery phase begins. He is then asked for orders until he has none.
    fn start_turn(&mut self, _view: View, _dice: &mut Dice) {}

    fn order(&mut self, view: View, dice: &mut Dice) -> Option<Order>;

    /// Which of the batteries that are `able` answer those of the enemy's that have just fired.
    fn replies(&mut self, view: View, able: Batteries, firing: u32, dice: &mut Dice) -> Batteries;

    /// Why he decided as he last did.
    fn explain(&self) -> Option<String> {
        None
    }
}

/// Those of an enemy force, or a gun's crew, that have shown themselves and that one of ours sees.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sighting {
    /// Their middle, and how far the first of them moved last turn.
    pub at: Point,
    pub step: Point,
    pub units: i32,
    pub steps: i32,
    pub exposure: Exposure,
    pub seen_by: Option<Unit>,
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    board: &'a Board,
    now: &'a State,
    pub side: Side,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board, now: &'a State, side: Side) -> View<'a> {
        View { board, now, side }
    }

    /// For its ground and charts. The enemy's army is not a policy's to read.
    #[inline(always)]
    pub fn board(self) -> &'a Board {
        self.board
    }

    #[inline(always)]
    pub fn turn(self) -> u8 {
        self.now.turn
    }

    /// Whether the first side holds an objective.
    #[inline(always)]
    pub fn is_taken(self, objective: usize) -> bool {
        self.now.held >> objective & 1 != 0
    }

    #[inline(always)]
    pub fn ours(self) -> &'a Camp {
        &self.now.camps[self.side]
    }

    #[inline(always)]
    pub fn army(self) -> &'a Army {
        &self.board.armies[self.side]
    }

    #[inline(always)]
    pub fn info(self, battery: Battery) -> &'a BatteryInfo {
        &self.army().guns.batteries[battery]
    }

    #[inline(always)]
    pub fn sees(self, unit: Unit, point: Point) -> bool {
        self.now.can_see(self.board, self.ours().at(unit), point)
    }

    /// Tells `each` of every enemy force that is seen: by the first observer or crew among `eyes` who can, or else by
    /// the nearest of the rest.
    #[inline(always)]
    pub fn sightings(self, eyes: Units, mut each: impl FnMut(Sighting)) {
        let ours = self.ours();
        let theirs = &self.now.camps[self.side.enemy()];
        let line = self.army().troops.line;
        let eyes = eyes & ours.on_board();
        let shown = theirs.on_board() & theirs.exposed;
        let enemy = &self.board.armies[self.side.enemy()].troops;
        let groups = enemy
            .forces
            .iter()
            .map(|force| force.units & shown)
            .chain((enemy.crews & shown).iter().map(Units::only));
        for group in groups {
            // A look at each end of its line decides who sees it at all.
            let Some((first, last)) = group.first().zip(group.last()) else { continue };
            let spots = |unit: Unit| {
                [first, last].into_iter().find(|&end| self.sees(unit, theirs.at(end))).map(|end| (unit, end))
            };
            let seen = (eyes - line)
                .iter()
                .find_map(spots)
                .or_else(|| ours.places.nearest(theirs.at(first), eyes & line).and_then(spots));
            let Some((watcher, first)) = seen else { continue };
            let mut sum = Point::default();
            let mut units = 0;
            let mut steps = 0;
            for unit in group.filter(|unit| unit == first || self.sees(watcher, theirs.at(unit))) {
                (sum, units, steps) =
                    (sum + theirs.at(unit), units + 1, steps + i32::from(theirs.units[unit].steps));
            }
            let step = if theirs.moving.has(first) { theirs.units[first].step } else { Point::default() };
            each(Sighting {
                at: sum.scaled(1, units),
                step,
                units,
                steps,
                exposure: theirs.exposure(first),
                seen_by: Some(watcher),
            });
        }
    }
}
