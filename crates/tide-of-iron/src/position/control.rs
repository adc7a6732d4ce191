//! Checks who controls each hex and holds each objective in a position.

use super::check::Checker;
use super::spec::SidePosition;
use crate::board::ATTACKER;
use crate::state::Marks;
use sandtable_core::{Diagnostics, Side};
use sandtable_geometry::hex::Cell;
use sandtable_input::position::holders;
use sandtable_input::{At, Keyed, Name, Result};

impl Checker<'_> {
    /// What `objectives` says overrides what a side `controls`, and that overrides who stands in a hex.
    pub(super) fn control(
        &mut self,
        sides: &[At<SidePosition>; 2],
        objectives: &Keyed<Name>,
        faults: &mut Diagnostics,
    ) -> Option<()> {
        for cell in self.board.terrain.grid().cells() {
            let is_taken = self.turn.value > 0 && self.can_be_controlled(cell);
            let spot = self.state.spot(cell);
            let occupant = spot.units().next().map(|unit| unit.side()).filter(|_| is_taken);
            spot.holder = occupant.or(spot.holder).filter(|&side| sides[side].controls.is_none());
        }
        let mut taken = Vec::new();
        let listed = Side::BOTH
            .into_iter()
            .flat_map(|side| sides[side].controls.iter().flatten().map(move |hex| (side, hex)));
        let controls = faults.keep_all(listed.map(|(side, hex)| {
            let cell = self.cell(hex)?;
            hex.place
                .require(!taken.contains(&(side.enemy(), cell)), "the other side controls this hex too")?;
            taken.push((side, cell));
            // On the table any hex can be walked over, but the game follows only those that count.
            if self.can_be_controlled(cell) {
                self.state.spot(cell).holder = Some(side);
            }
            Ok(())
        }));
        let stated = holders(self.layout, objectives, faults)?.into_iter().zip(objectives.values());
        faults.keep_all(stated.map(|((objective, holder), name)| self.hand_over(objective, holder, name)))?;
        for objective in 0..self.board.stakes.objectives.len() {
            let holder = self.view(ATTACKER).holder(objective);
            self.state.now.score.hand_over(objective, holder);
        }
        controls.map(drop)
    }

    fn can_be_controlled(&self, cell: Cell) -> bool {
        let spot = &self.state.spots[cell.index()];
        !spot.is(Marks::WATER) && (spot.is(Marks::BAILEY) || self.board.stakes.markers.contains(&cell))
    }

    /// Gives a side an objective's first crossing that stands, and takes the others from its enemy.
    fn hand_over(&mut self, number: usize, holder: Option<Side>, name: &At<Name>) -> Result<()> {
        let board = self.board;
        if self.view(ATTACKER).holder(number) == holder {
            return Ok(());
        }
        let objective = &board.stakes.objectives[number];
        let spans = self.state.now.spans.iter().map(|span| span.cell);
        let baileys = spans.filter(|&cell| Some(board.ground(cell).region) == objective.river);
        let mut cells: Vec<Cell> =
            [objective.cell].iter().chain(&objective.crossings).copied().chain(baileys).collect();
        cells.retain(|&cell| self.can_be_controlled(cell));
        for (at, &cell) in cells.iter().enumerate() {
            let spot = self.state.spot(cell);
            spot.holder = holder.filter(|_| at == 0 || spot.holder == holder);
        }
        let cause = match holder {
            Some(_) => "no bridge over this river stands, so this side cannot hold it",
            None => "this counts as the second side's until the first takes it",
        };
        name.place.require(self.view(ATTACKER).holder(number) == holder, cause)
    }
}
