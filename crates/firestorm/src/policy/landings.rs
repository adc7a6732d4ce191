//! Landings: the units of most merit first, for as long as there is supply to spare.

use super::evaluation::Evaluation;
use crate::board::ALLIED;
use crate::orders::Move;
use crate::sets::{UnitId, Units};
use crate::spec::Arm;
use crate::view::View;

/// One round's landings, in progress.
#[derive(Clone, Default)]
pub(crate) struct Landings {
    /// The kind of unit that is being landed, as a place in the order of merit.
    kind: usize,
    /// Those that have had their chance.
    passed: Units,
}

impl Landings {
    /// The next unit worth landing, on the beach that has most supply.
    #[inline]
    pub(crate) fn next(&mut self, evaluation: &Evaluation, view: View) -> Option<Move> {
        let afloat = view.afloat();
        loop {
            let kind = *evaluation.army.kinds.get(self.kind)?;
            let waiting = ((afloat & kind) - self.passed).first();
            let Some(unit) = waiting.filter(|&unit| is_worth_landing(evaluation, view, unit)) else {
                self.kind += 1;
                continue;
            };
            self.passed.add(unit);
            if let Some((to, _)) = evaluation.best_of(view.beaches_for(unit), |beach| view.stock(beach))
                && view.can_pay_to_land(to)
            {
                return Some(Move { unit, to });
            }
        }
    }
}

#[inline]
fn is_worth_landing(evaluation: &Evaluation, view: View, unit: UnitId) -> bool {
    let listed = view.board.unit(ALLIED, unit);
    let keep = evaluation.strategy.doctrine.supply.as_ref().map_or(0, |supply| match listed.pays_as {
        Arm::Infantry => supply.land_infantry_above.0,
        Arm::Artillery => supply.land_artillery_above.0,
        _ => supply.land_armour_above.0,
    });
    // Any beach that can pay for the landing has more than so little.
    keep < view.board.supply.landing.into()
        || i64::from(view.balance(view.state.held[ALLIED], view.board.accounts.of_unit[unit])) > keep
}
