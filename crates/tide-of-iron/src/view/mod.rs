//! What a side may know, and what it is asked. The rules check orders with the same functions that policies plan with.

mod attack;
mod fire;
mod march;
mod placing;
mod policy;
mod table;

pub(crate) use fire::mortar_fire;
pub use fire::{AttackDice, Manner};
pub use march::Pace;
pub(crate) use march::{Gait, March};
pub use policy::Policy;
pub use table::{Bridge, Card, ConcealedUnit, Hex, Move, Objective, Unit};

use super::board::{ATTACKER, Board, Conditions, Profile, ProfileId, Traits};
use super::lookouts::Sight;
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
    /// The parts of the state that are read most, found once.
    ours: &'a Army,
    theirs: &'a Army,
    spots: &'a [Spot],
    their_sight: Sight<'a>,
}

/// By side: a bit for each objective that it has.
#[derive(Clone, Copy)]
pub struct Holders([u8; 2]);

impl Holders {
    #[inline]
    pub(crate) fn of(self, objective: usize) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.0[side] >> objective & 1 != 0)
    }

    /// The first side's.
    #[inline]
    pub(crate) fn held(self) -> u8 {
        self.0[ATTACKER]
    }
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(board: &'a Board, state: &'a State, side: Side) -> View<'a> {
        View {
            board,
            state,
            side,
            ours: &state.now.armies[side],
            theirs: &state.now.armies[side.enemy()],
            spots: &state.spots,
            their_sight: state.lookouts.of(side.enemy()),
        }
    }

    /// The round, from 1. The set-up is 0.
    #[inline]
    pub fn round(self) -> u8 {
        self.state.now.round
    }

    #[inline]
    pub(crate) fn ours(&self) -> &'a Army {
        self.ours
    }

    #[inline]
    pub(crate) fn theirs(&self) -> &'a Army {
        self.theirs
    }

    #[inline]
    pub(crate) fn army(&self, unit: UnitId) -> &'a Army {
        &self.state.now.armies[unit.side()]
    }

    #[inline]
    pub(crate) fn spot(&self, cell: Cell) -> &'a Spot {
        &self.spots[cell.index()]
    }

    /// The hex of a unit that is not carried.
    #[inline]
    pub(crate) fn at(&self, unit: UnitId) -> Cell {
        self.state.now.units[unit.index()].at
    }

    #[inline]
    pub(crate) fn carrier(&self, unit: UnitId) -> Option<UnitId> {
        Some(self.state.now.units[unit.index()].bearer).filter(|&bearer| bearer != unit)
    }

    /// Its own hex, or its carrier's.
    #[inline]
    pub(crate) fn whereabouts(&self, unit: UnitId) -> Cell {
        self.at(self.state.now.units[unit.index()].bearer)
    }

    #[inline]
    pub(crate) fn load(&self, unit: UnitId) -> u8 {
        self.state.now.units[unit.index()].load
    }

    #[inline]
    pub(crate) fn is_dug_in(&self, unit: UnitId) -> bool {
        self.state.now.units[unit.index()].dug_in
    }

    #[inline]
    pub(crate) fn profile_id(&self, unit: UnitId) -> ProfileId {
        self.state.now.units[unit.index()].seen[self.side]
    }

    #[inline]
    pub(crate) fn profile(&self, unit: UnitId) -> &'a Profile {
        self.board.profile(self.profile_id(unit))
    }

    #[inline]
    pub(crate) fn traits(&self, unit: UnitId) -> Traits {
        self.state.now.units[unit.index()].traits[self.side]
    }

    /// Whether a unit has one of these traits.
    #[inline]
    pub(crate) fn is(&self, unit: UnitId, any: Traits) -> bool {
        self.traits(unit).intersects(any)
    }

    /// Whether some unit in a hex has one of these traits.
    #[inline]
    pub(crate) fn holds(&self, cell: Cell, any: Traits) -> bool {
        self.spot(cell).units().any(|unit| self.is(unit, any))
    }

    /// Those of `among`, which are in play for one side, that would see a hex from another if there were no smoke.
    #[inline]
    pub(crate) fn overlooking(&self, side: Side, cell: Cell, among: Units) -> Units {
        self.state.lookouts.of(side).on(cell) & among
    }

    /// The same, of the enemy's.
    #[inline]
    pub(crate) fn facing(&self, cell: Cell, among: Units) -> Units {
        self.their_sight.on(cell) & among
    }

    /// Those of them that do see it.
    #[inline]
    pub(crate) fn lookouts(&self, side: Side, cell: Cell, among: Units) -> Units {
        let all = self.overlooking(side, cell, among);
        if self.state.smoke.is_empty() || all.is_empty() { all } else { self.through_smoke(side, cell, all) }
    }

    #[inline(never)]
    fn through_smoke(&self, side: Side, cell: Cell, all: Units) -> Units {
        all.of(side).filter(|&unit| !self.is_screened(self.at(unit), cell)).collect()
    }

    /// Whether smoke blocks the sight between two hexes that have it otherwise.
    #[inline]
    pub(crate) fn is_screened(&self, from: Cell, to: Cell) -> bool {
        !self.state.smoke.is_empty() && self.has_smoke_between(from, to)
    }

    #[inline(never)]
    fn has_smoke_between(&self, from: Cell, to: Cell) -> bool {
        let board = self.board;
        let is_between = |&smoke: &Cell| {
            board.distance(from, smoke) + board.distance(smoke, to) == board.distance(from, to)
                && smoke != from
                && smoke != to
        };
        self.state.smoke.iter().any(is_between)
            && !board.terrain.sees_through(to, from, |between| self.spot(between).is(Marks::SMOKE))
    }

    /// Those of `among`, of one side, that are next to a hex.
    #[inline]
    pub(crate) fn neighbours(&self, side: Side, cell: Cell, among: Units) -> impl Iterator<Item = UnitId> {
        let seeing = self.overlooking(side, cell, among);
        seeing.of(side).filter(move |&unit| self.board.distance(self.at(unit), cell) == 1)
    }

    /// The entrenchments of a hex that have nobody in them.
    #[inline]
    pub(crate) fn free_trenches(&self, cell: Cell) -> u8 {
        let spot = self.spot(cell);
        spot.trenches.saturating_sub(spot.units().filter(|&unit| self.is_dug_in(unit)).count() as u8)
    }

    #[inline]
    pub(crate) fn charges(&self, bridge: usize) -> Charges {
        self.state.now.charges[bridge]
    }

    /// Whether a bridge could still be blown.
    #[inline]
    pub(crate) fn is_mined(&self, bridge: usize) -> bool {
        let Charges { blown, dead, .. } = self.charges(bridge);
        self.board.demolition.allowed
            && self.board.stakes.bridges[bridge].detonator.is_some()
            && !blown
            && !dead
    }

    pub(crate) fn spans(&self) -> &'a [Span] {
        &self.state.now.spans
    }

    /// Who has an objective. Of a river, the first side has it with any one crossing.
    #[inline]
    pub(crate) fn holder(&self, at: usize) -> Option<Side> {
        let objective = &self.board.stakes.objectives[at];
        // The first side keeps no bridge that has been blown.
        let unclaimed = || self.board.scoring.prizes[at].holder.filter(|&side| side != ATTACKER);
        let mut holder = self.spot(objective.cell).holder;
        let mut consider = |crossing: Cell| {
            if holder != Some(ATTACKER) {
                holder = self.spot(crossing).holder.or(holder);
            }
        };
        objective.crossings.iter().copied().for_each(&mut consider);
        for span in self.spans().iter().filter(|span| span.stage != Stage::Building) {
            if Some(self.board.ground(span.cell).region) == objective.river {
                consider(span.cell);
            }
        }
        holder.or_else(unclaimed)
    }

    /// Who has each objective.
    pub(crate) fn holders(&self) -> Holders {
        let mut holders = Holders([0; 2]);
        for at in 0..self.board.stakes.objectives.len() {
            if let Some(side) = self.holder(at) {
                holders.0[side] |= 1 << at;
            }
        }
        holders
    }

    /// A bit for each objective that the first side holds.
    pub(crate) fn objectives_held(&self) -> u8 {
        self.holders().held()
    }

    /// The first side's VP less the second's, as the last command phase and the losses since then leave them.
    pub fn vp(self) -> i32 {
        self.board.scoring.total(&self.state.now.score)
    }

    /// The place among the levels of the result, if the game ended with these objectives held, so many VP and the table as it is.
    pub(crate) fn level(&self, held: u8, vp: i32) -> usize {
        self.board.stakes.levels.iter().rposition(|level| self.meets(level, held, vp)).unwrap_or(0)
    }

    /// Whether this side would win if nothing changed until the end.
    pub(crate) fn is_winning(&self, holders: Holders) -> bool {
        let rounds = self.board.rounds - self.round();
        let counts_vp = self.board.stakes.levels.iter().any(|level| level.needs_vp);
        let vp = if counts_vp { self.board.scoring.outlook(&self.state.now.score, rounds.into()) } else { 0 };
        self.board.stakes.levels[self.level(holders.held(), vp)].level.winner == Some(self.side)
    }

    /// Whether a level's conditions hold, given the objectives held and the VP.
    pub(crate) fn meets(&self, conditions: &Conditions, held: u8, vp: i32) -> bool {
        let charges = self.state.now.charges.iter().rev();
        let blown = || charges.fold(0, |bits, charges| bits << 1 | u8::from(charges.blown));
        conditions.hold & !held == 0
            && (!conditions.needs_vp || vp >= conditions.level.from)
            && (conditions.blown == 0 || conditions.blown & !blown() == 0)
            && conditions.tanks.as_ref().is_none_or(|tanks| {
                let present = (tanks.units & self.state.now.armies[ATTACKER].on_map).of(ATTACKER);
                present.filter(|&tank| tanks.cells.binary_search(&self.at(tank)).is_ok()).count()
                    >= tanks.count as usize
            })
    }
}
