//! The objectives, the score so far, and each side's counts.

use super::{Checker, bounded};
use crate::board::Board;
use crate::position::CampPosition;
use crate::position::spec::SideEntry;
use sandtable_core::scoring::Scorecard;
use sandtable_core::{Diagnostics, Side};
use sandtable_input::position::holders;
use sandtable_input::{At, Keyed, Name, Result, find};

impl Checker<'_> {
    /// Losses and exits are worked out from the units.
    pub(super) fn score(
        &self,
        objectives: &Keyed<Name>,
        turn_vp: &Option<At<i32>>,
        camps: &[CampPosition; 2],
        faults: &mut Diagnostics,
    ) -> Option<Scorecard> {
        let scoring = &self.board.scoring;
        let most = |side: Side| {
            i32::from(self.turn) * scoring.prizes.iter().map(|prize| prize.each_turn[side]).sum::<i32>()
        };
        let turn_vp = faults.keep(bounded(turn_vp, -most(Side::Second), most(Side::First)));
        let holders = holders(self.layout, objectives, faults);
        let mut score = scoring.start();
        score.by_turn = turn_vp?.unwrap_or(0);
        for (objective, holder) in holders? {
            score.hand_over(objective, holder);
        }
        for side in Side::BOTH {
            for own in &camps[side].units {
                let info = &self.board.armies[side].troops.units[own.unit];
                scoring.lose(&mut score, side, info.formation, (info.starts_with - own.steps).into());
                own.exit.into_iter().for_each(|exit| score.leave_by(exit));
            }
        }
        let is_open = self.turn == 0 || !scoring.is_decided(&score);
        faults.keep(
            self.stated_turn.place.require(is_open, "a side has won already, so nothing is left to play"),
        )?;
        Some(score)
    }

    /// An objective that has changed hands, in a turn that is not given, did so in this one.
    pub(super) fn taken(
        &self,
        fallen: &Keyed<u8>,
        score: &Scorecard,
        faults: &mut Diagnostics,
    ) -> Option<[Option<u8>; Board::MOST_OBJECTIVES]> {
        let mut taken = [None; Board::MOST_OBJECTIVES];
        for (objective, prize) in self.board.scoring.prizes.iter().enumerate() {
            taken[objective] = (score.holder(objective) != prize.holder).then_some(self.turn);
        }
        faults.keep_all(fallen.iter().map(|(id, turn)| {
            let objective =
                find("objective", id, self.layout.objectives.iter().map(|objective| &objective.id));
            taken[objective.map_err(|error| error.or_at(&turn.place))?] = Some(turn.within(0, self.turn)?);
            Ok(())
        }))?;
        Some(taken)
    }

    pub(super) fn sides(
        &self,
        table: &Keyed<SideEntry>,
        camps: &mut [CampPosition; 2],
        faults: &mut Diagnostics,
    ) -> Option<()> {
        let added = table.iter().map(|(id, entry)| {
            let side = self.side(id, &entry.place)?;
            self.add_counts(side, entry, &mut camps[side])
        });
        faults.keep_all(added).map(drop)
    }

    /// None can be more than the turns so far had room for.
    fn add_counts(&self, side: Side, entry: &SideEntry, camp: &mut CampPosition) -> Result<()> {
        let army = &self.board.armies[side];
        let turn = i32::from(self.turn);
        let battery_turns = army.guns.batteries.len() as i32 * turn;
        let pending = camp.calls.iter().filter(|call| call.due > self.turn.into());
        let waited: i32 = pending.map(|call| turn - i32::from(call.called)).sum();
        let lost =
            camp.units.iter().map(|own| i32::from(army.troops.units[own.unit].starts_with - own.steps)).sum();
        let count =
            |figure: &Option<At<i32>>, most: i32| bounded(figure, 0, most).map(Option::unwrap_or_default);
        let counts = &mut camp.counts;
        counts.calls = count(&entry.calls, battery_turns)?;
        counts.call_turns = count(&entry.call_turns, (counts.calls * turn).min(battery_turns - waited))?;
        counts.displaced = count(&entry.displaced, battery_turns)?;
        counts.friendly_losses = count(&entry.friendly_losses, lost)?;
        if entry.has_planned == Some(true) {
            camp.own_lines.get_or_insert_default();
        }
        Ok(())
    }
}
