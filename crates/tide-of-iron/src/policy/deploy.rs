//! Setting up, entering, and choosing where to land.

use super::commander::Commander;
use super::heuristic::cost;
use super::intelligence::class_of;
use super::posts::Duty;
use super::ways::FAR;
use crate::board::{Mobility, Traits};
use crate::orders::Placement;
use crate::spec::Conveyance;
use crate::units::UnitId;
use crate::view::View;
use sandtable_core::{Dice, Lots};
use sandtable_geometry::hex::{Cell, Dir};

/// The best open hexes, and any that tie with them, of which chance and the units already there pick one.
const CANDIDATES: usize = 8;

impl Commander<'_> {
    pub(crate) fn deploy(&mut self, view: View, unit: UnitId, dice: &mut Dice) -> Option<Placement> {
        let heuristic = self.heuristic;
        let number = view.board.roster.counter(unit).force;
        let force = &view.board.roster.forces[number];
        let weights = &heuristic.doctrine.set_up;
        let profile = view.profile(unit);
        if view.must_mount(unit) {
            // Armour first, as the strongest squads are placed first.
            return view
                .carriers(unit)
                .min_by_key(|&carrier| view.profile(carrier).is(Traits::TRUCK))
                .map(Placement::Aboard);
        }
        let mut pick = |cells: &mut dyn Iterator<Item = (Cell, i32)>, fear: &dyn Fn(Cell) -> i32| {
            let friends =
                |cell: Cell| i32::from(view.spot(cell).count * u8::from(view.spot(cell).has(view.side)));
            let crowd = |cell: Cell| {
                Dir::ALL
                    .into_iter()
                    .fold(2 * friends(cell), |all, dir| all + friends(view.board.step(cell, dir)))
            };
            let lots = Lots::draw(dice);
            let mut least = i32::MIN;
            let is_candidate = |&(rank, (_, points)): &(usize, (Cell, i32))| {
                least = if rank < CANDIDATES { points } else { least };
                points >= least
            };
            let merit = |&(cell, points): &(Cell, i32)| {
                let whim = lots.of(cell.index()) * (weights.whim.0 + 1);
                ((points - crowd(cell) * weights.spread.0 - fear(cell)) << 8) + whim
            };
            let candidates = cells.enumerate().take_while(is_candidate).map(|(_, site)| site);
            candidates.max_by_key(merit).map(|(cell, _)| cell)
        };
        if force.by != Conveyance::Ground {
            if !self.aims.is_appraised {
                self.aims.appraise(heuristic, view);
            }
            let sites = &heuristic.posts.landings[number];
            let left = |goal: usize| {
                Some(heuristic.goals.left(goal, Mobility::Foot, sites.get(goal)?.first()?.0) as i16)
            };
            let goal = self.aims.choose(
                heuristic,
                view,
                unit,
                Cell::NOWHERE,
                std::array::from_fn(|goal| cost(&heuristic.doctrine, left(goal).unwrap_or(FAR))),
            );
            let fear =
                |cell: Cell| i32::from(self.danger(view, class_of(profile), cell).all) * weights.flak.0 / 64;
            return pick(&mut sites[goal].iter().copied(), &fear).map(Placement::At);
        }
        let post = match heuristic.posts.duties[unit.number()] {
            Some(Duty::Guard(cell)) => Some(cell),
            Some(Duty::Serve(gun)) => view.ours().on_map.has(gun).then(|| view.at(gun)),
            None => None,
        };
        // Room is kept for those who have a duty in a hex.
        let is_kept = |cell: Cell| {
            view.round() == 0
                && (view.holds(cell, Traits::GUN)
                    || view.board.stakes.bridges.iter().any(|bridge| bridge.detonator == Some(cell)))
        };
        let open = || {
            heuristic.posts.rankings[unit.number()]
                .iter()
                .copied()
                .filter(|&(cell, _)| view.can_stand(unit, cell))
        };
        let cell = (post.filter(|&cell| view.can_place(unit, Placement::At(cell))))
            .or_else(|| pick(&mut open().filter(|&(cell, _)| !is_kept(cell)), &|_| 0))
            .or_else(|| Some(open().next()?.0))?;
        if view.round() > 0 {
            self.aims.assign(heuristic, view, unit, cell);
        }
        let hidden = (view.ours().concealed & force.units & view.board.roster.armies[view.side].squads).len();
        let hides = view.can_conceal(unit, cell)
            && (profile.is(Traits::VEHICLE)
                || hidden < heuristic.posts.hidden_each && !profile.is(Traits::MORTAR));
        Some(if hides { Placement::Concealed(cell) } else { Placement::At(cell) })
    }
}
