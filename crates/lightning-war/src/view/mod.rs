//! What a side may know, and what the rules let it do.

mod calls;
mod status;

pub use status::{BatteryStatus, PendingCall, UnitStatus};

use super::board::{Army, Battery, BatteryInfo, Board, Unit, Units};
use super::spec::Exposure;
use super::state::{Camp, State};
use sandtable_core::Side;
use sandtable_geometry::plane::Point;

/// Those of an enemy force, or a gun's crew, that have shown themselves and that one of ours sees.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Sighting {
    /// Their middle.
    pub at: Point,
    /// How far the first of them moved last turn.
    pub step: Point,
    /// How many units are seen.
    pub units: i32,
    /// The men and vehicles in those units.
    pub steps: i32,
    /// The cover of the first of them.
    pub exposure: Exposure,
    /// The unit that sees them.
    pub seen_by: Option<Unit>,
}

/// A game as one side knows it: all of its own troops and guns, but not where a call will fall. Of the enemy it has
/// its reports, and what its own units can see.
///
/// [`View::accepts`], [`View::may_order`] and [`View::may_plot`] take any value. The other methods are for the side's
/// own batteries and units, and for points on the board.
#[derive(Clone, Copy)]
pub struct View<'a> {
    board: &'a Board,
    now: &'a State,
    side: Side,
}

impl<'a> View<'a> {
    pub(crate) fn new(board: &'a Board, now: &'a State, side: Side) -> View<'a> {
        View { board, now, side }
    }

    /// For its ground and charts. The enemy's army is not a policy's to read.
    pub(crate) fn board(self) -> &'a Board {
        self.board
    }

    pub(crate) fn ours(self) -> &'a Camp {
        &self.now.camps[self.side]
    }

    pub(crate) fn army(self) -> &'a Army {
        &self.board.armies[self.side]
    }

    pub(crate) fn info(self, battery: Battery) -> &'a BatteryInfo {
        &self.army().guns.batteries[battery]
    }

    /// Whose view it is.
    pub fn side(self) -> Side {
        self.side
    }

    /// The turn, from 1. It is 0 during the set-up.
    pub fn turn(self) -> u8 {
        self.now.turn
    }

    /// Whether the first side holds an objective.
    pub fn is_taken(self, objective: usize) -> bool {
        self.holder(objective) == Some(Side::First)
    }

    /// The side that holds an objective, if either does.
    pub fn holder(self, objective: usize) -> Option<Side> {
        self.now.score.holder(objective)
    }

    /// Whether an objective has changed hands, which starts and stops the lines of a plan.
    pub fn has_fallen(self, objective: usize) -> bool {
        self.now.taken[objective].is_some()
    }

    /// The first side's VP less the second's, if the game ended now.
    pub fn vp(self) -> i32 {
        self.board.scoring.total(&self.now.score)
    }

    /// A step of one metre toward the enemy's side of the board.
    pub fn front(self) -> Point {
        self.army().facing.step(1)
    }

    /// Whether one of the side's units can see a point.
    #[inline]
    pub fn sees(self, unit: Unit, point: Point) -> bool {
        self.now.can_see(self.board, self.ours().at(unit), point)
    }

    /// Tells `each` of every enemy force that is seen: by the first observer or crew among `eyes` who can, or else by
    /// the nearest of the rest.
    pub fn sightings(self, eyes: Units, mut each: impl FnMut(Sighting)) {
        let theirs = &self.now.camps[self.side.enemy()];
        let enemy = &self.board.armies[self.side.enemy()].troops;
        let shown = theirs.on_board() & theirs.exposed;
        let forces = enemy.forces.iter().map(|force| force.units & shown);
        let crews = (enemy.crews & shown).iter().map(Units::only);
        for group in forces.chain(crews).filter(|group| group.any()) {
            if let Some(sighting) = self.sighting(eyes & self.units(), group) {
                each(sighting);
            }
        }
    }

    /// A look at each end of a group's line decides who sees it at all.
    #[inline]
    fn sighting(self, eyes: Units, group: Units) -> Option<Sighting> {
        let theirs = &self.now.camps[self.side.enemy()];
        let line = self.army().troops.line;
        let across = |&unit: &Unit| theirs.units[unit].offset.x + theirs.units[unit].offset.y;
        let ends = [group.iter().min_by_key(across)?, group.iter().max_by_key(across)?];
        let ends: Units = ends.into_iter().collect();
        let first = ends.first()?;
        let last = ends.last()?;
        let spots = |watcher: Unit| {
            let sees = |end: Unit| self.sees(watcher, theirs.at(end));
            let end = if sees(first) { Some(first) } else { (last != first && sees(last)).then_some(last) };
            Some((watcher, end?))
        };
        let nearest = || self.ours().places.nearest(theirs.at(first), eyes & line);
        let (watcher, end) = (eyes - line).iter().find_map(spots).or_else(|| spots(nearest()?))?;
        let mut sum = Point::default();
        let mut units = 0;
        let mut steps = 0;
        for unit in group.filter(|unit| unit == end || self.sees(watcher, theirs.at(unit))) {
            sum = sum + theirs.at(unit);
            units += 1;
            steps += i32::from(theirs.units[unit].steps);
        }
        Some(Sighting {
            at: sum.scaled(1, units),
            step: theirs.step(end),
            units,
            steps,
            exposure: theirs.exposure(end),
            seen_by: Some(watcher),
        })
    }
}
