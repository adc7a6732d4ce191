//! Sightings that are kept from turn to turn, for as long as nothing could have changed who is seen.

use super::View;
use super::sightings::{Glimpse, Sighting};
use crate::board::{Unit, Units};
use sandtable_geometry::plane::Point;

#[derive(Clone, Copy, Default)]
struct Memory {
    group: Units,
    glimpse: Glimpse,
}

/// It gives just what [`View::sightings`] does, and its owner can read nothing else of it.
#[derive(Clone)]
pub(crate) struct Watch {
    /// The observers and crews that kept it, and where each stood.
    posts: Units,
    places: [Point; 64],
    /// The enemy's units that have not moved since their group was seen from one of those.
    still: Units,
    /// By [`Watch::slot`].
    memories: [Memory; 64],
}

impl Watch {
    pub fn new() -> Watch {
        Watch {
            posts: Units::NONE,
            places: [Point::default(); _],
            still: Units::NONE,
            memories: [Memory::default(); _],
        }
    }

    /// For a new game, or after a turn of which it took no note.
    pub fn forget(&mut self) {
        self.still = Units::NONE;
    }

    /// Once in each turn, before any sightings.
    #[inline]
    pub fn take_note(&mut self, view: View) {
        self.still -= view.now.camps[view.side.enemy()].moving;
    }

    #[inline]
    pub fn sightings(&mut self, view: View, eyes: Units, mut each: impl FnMut(Sighting)) {
        let eyes = eyes & view.units();
        self.take_posts(view, eyes - view.army().troops.line);
        // What is seen through smoke is not kept, and what was kept may now be hidden.
        let is_clear = !view.now.has_screens();
        for group in view.groups() {
            let sighting = match self.recall(view, group) {
                Some(sighting) if is_clear => sighting,
                _ => {
                    let Some(glimpse) = view.glimpse(eyes, group) else { continue };
                    if is_clear && glimpse.sighting.seen_by.is_some_and(|watcher| self.posts.has(watcher)) {
                        self.keep(view, Memory { group, glimpse });
                    }
                    glimpse.sighting
                }
            };
            each(sighting);
        }
    }

    /// It takes the place of any other memory of the same force.
    #[inline]
    fn keep(&mut self, view: View, memory: Memory) {
        self.still |= memory.group;
        self.memories[Watch::slot(view, memory.group)] = memory;
    }

    /// The first unit of a group's force, or its crew.
    #[inline]
    fn slot(view: View, group: Units) -> Unit {
        view.board.armies[view.side.enemy()].troops.units[group.lead()].fellows.lead()
    }

    /// All is forgotten if the posts are not those that they were.
    #[inline]
    fn take_posts(&mut self, view: View, posts: Units) {
        if posts != self.posts || posts.iter().any(|post| view.ours().at(post) != self.places[post]) {
            self.forget();
            self.posts = posts;
            posts.iter().for_each(|post| self.places[post] = view.ours().at(post));
        }
    }

    /// Since it was seen, a group may have halted, and lost men.
    #[inline]
    fn recall(&self, view: View, group: Units) -> Option<Sighting> {
        let theirs = &view.now.camps[view.side.enemy()];
        let memory = &self.memories[Watch::slot(view, group)];
        let Glimpse { sighting, seen, end } = &memory.glimpse;
        (group.is_within(self.still) && memory.group == group).then(|| Sighting {
            step: Point::default(),
            steps: seen.sum(|unit| theirs.units[unit].steps.into()),
            exposure: theirs.exposure(*end),
            ..*sighting
        })
    }
}
