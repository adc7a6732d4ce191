//! Setting up, entering, and choosing where to land.

use super::commander::Commander;
use super::danger::{Class, Outlook};
use super::posts::Duty;
use crate::board::{Features, Traits};
use crate::orders::Placement;
use crate::spec::Conveyance;
use crate::state::Marks;
use crate::units::UnitId;
use crate::view::View;
use sandtable_core::Lots;
use sandtable_geometry::hex::{Cell, Dir};

/// The best open hexes, and any that tie with them, of which chance and the units already there pick one.
const CANDIDATES: usize = 8;

impl Commander<'_> {
    /// The best of the first few `sites` that are open, less what is to be feared there. They come best first.
    #[inline]
    fn pick(
        &self,
        view: &View,
        sites: &[(Cell, i32)],
        is_open: impl Fn(Cell) -> bool,
        fear: impl Fn(Cell) -> i32,
    ) -> Option<Cell> {
        let weights = &self.heuristic.doctrine.set_up;
        let whim = weights.whim.0 + 1;
        let friends =
            |cell: Cell| if view.spot(cell).has(view.side) { i32::from(view.spot(cell).count) } else { 0 };
        let crowd = |cell: Cell| {
            Dir::ALL.iter().fold(2 * friends(cell), |all, &dir| all + friends(view.board.step(cell, dir)))
        };
        let mut count = 0;
        let mut least = i32::MIN;
        let mut most = i32::MIN;
        let mut best = None;
        for &(cell, points) in sites {
            if points < least || points * Lots::COUNT + (Lots::COUNT - 1) * whim < most {
                break;
            }
            if !is_open(cell) {
                continue;
            }
            count += 1;
            if count == CANDIDATES {
                least = points;
            }
            // Each drawback is looked up only while the hex could still be the best.
            let mut merit = points * Lots::COUNT + self.aims.lots.of(cell.index()) * whim;
            if merit >= most && weights.spread.0 > 0 {
                merit -= crowd(cell) * weights.spread.0 * Lots::COUNT;
            }
            if merit >= most {
                merit -= fear(cell) * Lots::COUNT;
            }
            if merit >= most {
                most = merit;
                best = Some(cell);
            }
        }
        best
    }

    /// The hex that a unit or its glider aims for, near the goal that draws it most.
    fn aim_drop(&mut self, view: &View, unit: UnitId, force: usize) -> Option<Cell> {
        let heuristic = self.heuristic;
        if !self.aims.is_appraised {
            self.aims.appraise(heuristic, view);
        }
        let drops = &heuristic.posts.drops[force];
        let goal = self.aims.choose(heuristic, view, unit, Cell::NOWHERE, drops.costs);
        self.aims.airborne.add(unit);
        let flak = heuristic.doctrine.set_up.flak.0;
        let outlook = Outlook::new(self, view, Class::of(view.profile(unit)));
        let fear = |cell: Cell| if flak > 0 { outlook.at(cell).all() * flak / 64 } else { 0 };
        self.pick(view, &drops.aims[goal], |_| true, fear)
    }

    pub(crate) fn deploy(&mut self, view: &View, unit: UnitId) -> Option<Placement> {
        let heuristic = self.heuristic;
        let number = view.board.roster.counter(unit).force;
        let force = &view.board.roster.forces[number];
        let profile = view.profile(unit);
        if view.must_mount(unit) {
            // Armour first, as the strongest squads are placed first.
            let carrier = view.carriers(unit).min_by_key(|&carrier| view.is(carrier, Traits::TRUCK));
            return carrier.map(Placement::Aboard);
        }
        if force.by != Conveyance::Ground {
            return self.aim_drop(view, unit, number).map(Placement::At);
        }
        let post = match heuristic.posts.duties[unit.number()] {
            Some(Duty::Guard(cell)) => Some(cell),
            Some(Duty::Serve(gun)) => view.ours().on_map.has(gun).then(|| view.at(gun)),
            None => None,
        };
        // Room is kept for those who have a duty in a hex.
        let is_kept = |cell: Cell| {
            let has_detonator =
                || view.board.stakes.bridges.iter().any(|bridge| bridge.detonator == Some(cell));
            view.round() == 0
                && (view.spot(cell).vehicles > 0 && view.holds(cell, Traits::GUN)
                    || view.board.ground(cell).is(Features::WIRED) && has_detonator())
        };
        let sites = &heuristic.posts.rankings[unit.number()];
        // The ground bears it in each of its sites.
        let is_open = |cell: Cell| {
            view.has_room(cell, profile.is(Traits::VEHICLE)) && !view.spot(cell).is(Marks::WATER)
        };
        let cell = (post.filter(|&cell| view.can_place(unit, Placement::At(cell))))
            .or_else(|| self.pick(view, sites, |cell| is_open(cell) && !is_kept(cell), |_| 0))
            .or_else(|| sites.iter().map(|&(cell, _)| cell).find(|&cell| is_open(cell)))?;
        if view.round() > 0 {
            self.aims.assign(heuristic, view, unit, cell);
        }
        let hidden =
            || (view.ours().concealed & force.units & view.board.roster.armies[view.side].squads).len();
        let hides = view.can_conceal(unit, cell)
            && (profile.is(Traits::VEHICLE)
                || hidden() < heuristic.posts.hidden_each && !profile.is(Traits::MORTAR));
        Some(if hides { Placement::Concealed(cell) } else { Placement::At(cell) })
    }
}
