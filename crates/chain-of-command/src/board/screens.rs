//! The pieces that block sight, indexed for many lines from one point.

use sandtable_geometry::Set;
use sandtable_geometry::plane::{Point, Rect};

const STRIPS: usize = 256;

#[derive(Clone, Copy, Default)]
struct Screen {
    rect: Rect,
    /// Its centre, in half ticks.
    centre: Point,
    size: Point,
    /// How far into it or out of it one can see.
    depth: i32,
}

/// The screens that start in a strip of the table or before it, and those that end in it or after it.
#[derive(Clone, Copy, Default)]
struct Strip {
    started: Set<usize>,
    unfinished: Set<usize>,
}

impl Strip {
    /// The screens that reach into the band from this strip to another.
    #[inline]
    fn through(self, other: Strip) -> Set<usize> {
        (self.started | other.started) & (self.unfinished | other.unfinished)
    }
}

pub(crate) struct Screens {
    screens: [Screen; 64],
    strips: [[Strip; STRIPS]; 2],
    /// A strip is 2 to this power wide.
    shift: u32,
}

/// A point that is looked from.
pub(crate) struct Eye<'a> {
    screens: &'a Screens,
    at: Point,
    strips: [Strip; 2],
}

impl Screens {
    /// Of up to 64 pieces on a table of this size, each with its depth of sight.
    pub(super) fn new(size: Point, pieces: impl Iterator<Item = (Rect, i32)>) -> Screens {
        let shift = (size.x.max(size.y) as usize / STRIPS + 1).next_power_of_two().ilog2();
        let mut screens = [Screen::default(); 64];
        let mut strips = [[Strip::default(); STRIPS]; 2];
        for (number, (rect, depth)) in pieces.enumerate() {
            let Rect { low, high } = rect;
            screens[number] = Screen { rect, centre: low + high, size: high - low, depth };
            for (strips, ends) in strips.iter_mut().zip([[low.x, high.x], [low.y, high.y]]) {
                let [first, last] = ends.map(|end| (end >> shift) as usize);
                strips[first..].iter_mut().for_each(|strip| strip.started.add(number));
                strips[..=last].iter_mut().for_each(|strip| strip.unfinished.add(number));
            }
        }
        Screens { screens, strips, shift }
    }

    #[inline]
    fn strips_at(&self, point: Point) -> [Strip; 2] {
        let strip =
            |axis: usize, coordinate: i32| self.strips[axis][(coordinate >> self.shift) as usize % STRIPS];
        [strip(0, point.x), strip(1, point.y)]
    }

    #[inline]
    pub fn eye(&self, at: Point) -> Eye<'_> {
        Eye { screens: self, at, strips: self.strips_at(at) }
    }
}

impl Eye<'_> {
    /// Whether the terrain leaves a line of sight to a point.
    #[inline]
    pub fn has_line_to(&self, mark: Point) -> bool {
        let [across, along] = self.screens.strips_at(mark);
        let line = mark - self.at;
        for number in self.strips[0].through(across) & self.strips[1].through(along) {
            let screen = &self.screens.screens[number];
            // Most lie clear to one side of the line.
            let aside = line.cross(screen.centre - self.at - self.at).abs();
            if aside <= line.x.abs() * screen.size.y + line.y.abs() * screen.size.x
                && screen.blocks(self.at, mark)
            {
                return false;
            }
        }
        true
    }
}

impl Screen {
    /// For a line that would meet it, were the line long enough. Inlined, its sums are made for every line.
    #[inline(never)]
    fn blocks(&self, a: Point, b: Point) -> bool {
        self.rect.overlaps(Rect::between(a, b)) && !self.rect.shows_through(self.depth, a, b)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use sandtable_core::PlayoutKey;
    use sandtable_geometry::plane::LONGEST;

    #[test]
    fn an_eye_sees_what_a_test_of_every_piece_would() {
        let dice = &mut PlayoutKey::new(1, 0).dice(0, 0);
        for (side, count) in [(30, 3), (255, 5), (256, 5), (1440, 12), (LONGEST, 64)] {
            let table = Rect::between(Point::default(), Point::new(side, side));
            let mut piece = || {
                let corner = table.anywhere(dice);
                (
                    Rect::between(corner, corner.towards(table.anywhere(dice), side / 4)),
                    dice.below(9) as i32 * side / 64,
                )
            };
            let pieces: Vec<_> = (0..count).map(|_| piece()).collect();
            let screens = Screens::new(table.high, pieces.iter().copied());
            for _ in 0..5000 {
                let [a, b] = [0; 2].map(|_| table.anywhere(dice));
                let is_clear =
                    pieces.iter().all(|&(rect, depth)| !rect.meets(a, b) || rect.shows_through(depth, a, b));
                assert_eq!(screens.eye(a).has_line_to(b), is_clear);
            }
        }
    }
}
