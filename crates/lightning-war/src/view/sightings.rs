//! What a side sees of the enemy's troops.

use super::View;
use crate::board::{Unit, Units};
use crate::spec::Exposure;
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

/// A sighting, and what it was made from.
#[derive(Clone, Copy, Default)]
pub(super) struct Glimpse {
    pub sighting: Sighting,
    pub seen: Units,
    /// The one that was seen first.
    pub end: Unit,
}

impl View<'_> {
    /// Tells `each` of every enemy force that is seen: by the first observer or crew among `eyes` who can, or else by
    /// the nearest of the rest.
    pub fn sightings(self, eyes: Units, each: impl FnMut(Sighting)) {
        let glimpses = self.groups().filter_map(|group| self.glimpse(eyes & self.units(), group));
        glimpses.map(|glimpse| glimpse.sighting).for_each(each);
    }

    /// Whether any unit of an enemy force has shown itself near a point, even if it has since been lost.
    pub(crate) fn has_shown_near(self, point: Point, metres: i32) -> bool {
        let theirs = &self.now.camps[self.side.enemy()];
        let shown = theirs.exposed & self.board.armies[self.side.enemy()].troops.line;
        shown.iter().any(|unit| theirs.at(unit).is_within(metres, point))
    }

    /// The enemy's units that have shown themselves, a force or a crew at a time.
    #[inline]
    pub(super) fn groups(self) -> impl Iterator<Item = Units> {
        let theirs = &self.now.camps[self.side.enemy()];
        let enemy = &self.board.armies[self.side.enemy()].troops;
        let mut shown = (theirs.on_board() & theirs.exposed) - enemy.observers;
        std::iter::from_fn(move || {
            let group = enemy.units[shown.first()?].fellows & shown;
            shown -= group;
            Some(group)
        })
    }

    /// A look at each end of a group's line decides who sees it at all.
    #[inline(always)]
    pub(super) fn glimpse(self, eyes: Units, group: Units) -> Option<Glimpse> {
        let theirs = &self.now.camps[self.side.enemy()];
        let ends = theirs.ends(group);
        let first = ends.lead();
        let mut posts = (eyes - self.army().troops.line).iter();
        let mut others = eyes & self.army().troops.line;
        let (watcher, end) = 'search: loop {
            let watcher = match posts.next() {
                Some(post) => post,
                None => self.ours().places.nearest(theirs.at(first), std::mem::take(&mut others))?,
            };
            for end in ends {
                if self.now.sees_unit(self.board, self.side, watcher, end) {
                    break 'search (watcher, end);
                }
            }
        };
        let mut seen = group;
        let mut sum = theirs.at(end);
        let mut units = 1;
        let mut steps = i32::from(theirs.units[end].steps);
        if end != first {
            seen.remove(first);
        }
        for unit in seen.without(end) {
            if self.now.sees_unit(self.board, self.side, watcher, unit) {
                sum = sum + theirs.at(unit);
                units += 1;
                steps += i32::from(theirs.units[unit].steps);
            } else {
                seen.remove(unit);
            }
        }
        let mean = |sum: i32| (sum as u32 / units as u32) as i32;
        let sighting = Sighting {
            at: Point::new(mean(sum.x), mean(sum.y)),
            step: theirs.step(end),
            units,
            steps,
            exposure: theirs.exposure(end),
            seen_by: Some(watcher),
        };
        Some(Glimpse { sighting, seen, end })
    }
}
