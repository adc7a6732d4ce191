//! What a side may know, and what it is asked. The rules check orders with the same functions that policies plan with.

mod fire;
mod march;
mod placing;
mod policy;
mod table;

pub use fire::{AttackDice, Manner};
pub(crate) use march::March;
pub use march::Pace;
pub use policy::Policy;
pub use table::{Bridge, Card, ConcealedUnit, Hex, Move, Objective, Unit};

use super::board::{ATTACKER, Board, Conditions, Features, Profile, ProfileId, Traits};
use super::state::{Army, Charges, Marks, Span, Spot, Stage, State};
use super::units::{UnitId, Units};
use sandtable_core::Side;
use sandtable_geometry::hex::Cell;

/// The table as one side sees it: all but what the enemy's concealed units are.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) board: &'a Board,
    pub(crate) side: Side,
    state: &'a State,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(board: &'a Board, state: &'a State, side: Side) -> View<'a> {
        View { board, state, side }
    }

    /// The round, from 1. The set-up is 0.
    #[inline]
    pub fn round(self) -> u8 {
        self.state.now.round
    }

    #[inline]
    pub(crate) fn ours(self) -> &'a Army {
        &self.state.now.armies[self.side]
    }

    #[inline]
    pub(crate) fn theirs(self) -> &'a Army {
        &self.state.now.armies[self.side.enemy()]
    }

    #[inline]
    pub(crate) fn army(self, unit: UnitId) -> &'a Army {
        &self.state.now.armies[unit.side()]
    }

    #[inline]
    pub(crate) fn spot(self, cell: Cell) -> &'a Spot {
        &self.state.spots[cell.index()]
    }

    /// The hex of a unit that is not carried.
    #[inline]
    pub(crate) fn at(self, unit: UnitId) -> Cell {
        self.state.now.units[unit.index()].at
    }

    #[inline]
    pub(crate) fn carrier(self, unit: UnitId) -> Option<UnitId> {
        self.army(unit).aboard.has(unit).then(|| self.state.now.units[unit.index()].carrier)
    }

    /// Its own hex, or its carrier's.
    #[inline]
    pub(crate) fn whereabouts(self, unit: UnitId) -> Cell {
        self.at(self.carrier(unit).unwrap_or(unit))
    }

    #[inline]
    pub(crate) fn load(self, unit: UnitId) -> u8 {
        self.state.now.units[unit.index()].load
    }

    #[inline]
    pub(crate) fn is_dug_in(self, unit: UnitId) -> bool {
        self.state.now.units[unit.index()].dug_in
    }

    #[inline]
    pub(crate) fn profile_id(self, unit: UnitId) -> ProfileId {
        self.state.now.units[unit.index()].seen[self.side]
    }

    #[inline]
    pub(crate) fn profile(self, unit: UnitId) -> &'a Profile {
        self.board.profile(self.profile_id(unit))
    }

    /// Whether some unit in a hex has one of these traits.
    #[inline]
    pub(crate) fn holds(self, cell: Cell, any: Traits) -> bool {
        self.spot(cell).units().any(|unit| self.profile(unit).is(any))
    }

    /// Those of `among`, of one side, that see a hex from another.
    #[inline(always)]
    pub(crate) fn lookouts(self, side: Side, cell: Cell, among: Units) -> Units {
        let all = self.state.lookouts[cell.index()][side] & among;
        if self.state.smoke.is_empty() || all.is_empty() { all } else { self.through_smoke(side, cell, all) }
    }

    #[inline(never)]
    fn through_smoke(self, side: Side, cell: Cell, mut all: Units) -> Units {
        let board = self.board;
        for &smoke in self.state.smoke.iter().filter(|&&smoke| smoke != cell) {
            let near = board.distance(cell, smoke);
            for unit in all.of(side) {
                let from = self.at(unit);
                if near + board.distance(smoke, from) == board.distance(cell, from)
                    && !board.terrain.sees_through(cell, from, |between| self.spot(between).is(Marks::SMOKE))
                {
                    all.remove(unit);
                }
            }
        }
        all
    }

    /// Those of `among`, of one side, that are next to a hex.
    #[inline(always)]
    pub(crate) fn neighbours(self, side: Side, cell: Cell, among: Units) -> impl Iterator<Item = UnitId> {
        let seeing = self.state.lookouts[cell.index()][side] & among;
        seeing.of(side).filter(move |&unit| self.board.distance(self.at(unit), cell) == 1)
    }

    /// The entrenchments of a hex that have nobody in them.
    #[inline]
    pub(crate) fn free_trenches(self, cell: Cell) -> u8 {
        let spot = self.spot(cell);
        spot.trenches.saturating_sub(spot.units().filter(|&unit| self.is_dug_in(unit)).count() as u8)
    }

    #[inline]
    pub(crate) fn charges(self, bridge: usize) -> Charges {
        self.state.now.charges[bridge]
    }

    /// Whether a bridge could still be blown.
    #[inline]
    pub(crate) fn is_mined(self, bridge: usize) -> bool {
        let Charges { blown, dead, .. } = self.charges(bridge);
        self.board.demolition.allowed
            && self.board.stakes.bridges[bridge].detonator.is_some()
            && !blown
            && !dead
    }

    pub(crate) fn spans(self) -> &'a [Span] {
        &self.state.now.spans
    }

    /// The hexes whose control matters now.
    pub(crate) fn markers(self) -> impl Iterator<Item = Cell> + 'a {
        let baileys = self.spans().iter().filter(|span| span.stage != Stage::Building).map(|span| span.cell);
        self.board.stakes.markers.iter().copied().chain(baileys)
    }

    /// Who has an objective. Of a river, the first side has it with any one crossing.
    pub(crate) fn holder(self, at: usize) -> Option<Side> {
        let objective = &self.board.stakes.objectives[at];
        let is_crossing = |other: Cell| {
            let ground = self.board.ground(other);
            ground.is(Features::RIVER) && Some(ground.region) == objective.river
        };
        let holds = |&side: &Side| {
            let is_ours = |cell: Cell| self.spot(cell).holder == Some(side);
            is_ours(objective.cell)
                || objective.river.is_some()
                    && self.markers().any(|other| is_ours(other) && is_crossing(other))
        };
        // The first side keeps no bridge that has been blown.
        let unclaimed = self.board.scoring.prizes[at].holder.filter(|&side| side != ATTACKER);
        Side::BOTH.into_iter().find(holds).or(unclaimed)
    }

    /// A bit for each objective that the first side holds.
    pub(crate) fn objectives_held(self) -> u8 {
        let objectives = (0..self.board.stakes.objectives.len()).rev();
        objectives.fold(0, |bits, at| bits << 1 | u8::from(self.holder(at) == Some(ATTACKER)))
    }

    /// The first side's VP less the second's, as the last command phase and the losses since then leave them.
    pub fn vp(self) -> i32 {
        self.board.scoring.total(&self.state.now.score)
    }

    /// The place among the levels of the result, if the game ended with so many VP and the table as it is.
    pub(crate) fn level(self, vp: i32) -> usize {
        let held = self.objectives_held();
        self.board.stakes.levels.iter().rposition(|level| self.meets(level, held, vp)).unwrap_or(0)
    }

    /// Whether this side would win if nothing changed until the end.
    pub(crate) fn is_winning(self) -> bool {
        let rounds = self.board.rounds - self.round();
        let vp = self.board.scoring.outlook(&self.state.now.score, rounds.into());
        self.board.stakes.levels[self.level(vp)].level.winner == Some(self.side)
    }

    /// Whether a level's conditions hold, given the objectives held and the VP.
    pub(crate) fn meets(self, conditions: &Conditions, held: u8, vp: i32) -> bool {
        let blown =
            self.state.now.charges.iter().rev().fold(0, |bits, charges| bits << 1 | u8::from(charges.blown));
        conditions.hold & !held == 0
            && (!conditions.needs_vp || vp >= conditions.level.from)
            && conditions.blown & !blown == 0
            && conditions.tanks.as_ref().is_none_or(|tanks| {
                let present = (tanks.units & self.state.now.armies[ATTACKER].on_map).of(ATTACKER);
                present.filter(|&tank| tanks.cells.binary_search(&self.at(tank)).is_ok()).count()
                    >= tanks.count as usize
            })
    }
}
