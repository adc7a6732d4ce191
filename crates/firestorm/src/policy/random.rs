//! The player that picks evenly among legal orders: the floor that every other must clear.

use super::Policy;
use crate::orders::{Arrow, Force, Move};
use crate::sets::{Sector, Sectors, Set, Units};
use crate::view::View;
use sandtable_core::{Dice, Side};

#[derive(Clone)]
pub(crate) struct Random {
    side: Side,
    /// The round of its last strategic moves, and the units that it has not thought about in them.
    round: Option<u8>,
    unmoved: Units,
}

impl Random {
    pub(crate) fn new(side: Side) -> Random {
        Random { side, round: None, unmoved: Set::NONE }
    }
}

impl Policy for Random {
    fn start_game(&mut self) {
        self.round = None;
    }

    fn attack(&mut self, view: View, targets: Sectors, dice: &mut Dice) -> Option<Arrow> {
        let to = targets.filter(|to| view.can_attack(self.side, to)).pick(dice)?;
        // The sector itself stands for the sea.
        let from = (view.approaches(self.side, to) | Set::only(to) & view.sea_targets(self.side)).pick(dice);
        Some(Arrow { attacker: self.side, from: from.filter(|&from| from != to), to })
    }

    /// It tries one more unit or token for each slot, and keeps what is legal.
    fn commit(&mut self, view: View, arrow: Arrow, _: Option<i32>, dice: &mut Dice) -> Force {
        let available = view.available(arrow, self.side);
        let first = available.pick(dice).filter(|_| view.must_commit(arrow, self.side));
        let mut force = Force { units: first.into_iter().collect(), ..Force::default() };
        for _ in force.units.len() as u8..view.board.charts.slots {
            let more = match dice.below(available.len() + 2) {
                0 => Force { air: true, ..force },
                1 => Force { cruiser: true, ..force },
                _ => Force {
                    units: force.units | (available - force.units).pick(dice).into_iter().collect(),
                    ..force
                },
            };
            if view.is_legal_force(arrow, self.side, more) {
                force = more;
            }
        }
        force
    }

    fn retreat(&mut self, _: View, _: Sector, refuges: Sectors, dice: &mut Dice) -> Option<Sector> {
        refuges.pick(dice)
    }

    fn advance(&mut self, view: View, from: Sector, to: Sector, fought: Units, dice: &mut Dice) -> Units {
        let count = dice.below(u32::from(view.advance_limit(self.side, to)) + 1);
        fought.iter().chain(view.stack(self.side, from) - fought).take(count as usize).collect()
    }

    fn exploit(&mut self, view: View, units: Units, targets: Sectors, dice: &mut Dice) -> Option<Move> {
        let unit = units.pick(dice).filter(|&unit| view.can_pay_to_exploit(self.side, unit))?;
        let to = (targets & view.neighbours(view.place_of(self.side, unit))).pick(dice)?;
        dice.chance(50).then_some(Move { unit, to })
    }

    fn site_mulberry(&mut self, _: View, beaches: Sectors, dice: &mut Dice) -> Option<Sector> {
        beaches.pick(dice)
    }

    fn land(&mut self, view: View, dice: &mut Dice) -> Option<Move> {
        let unit = view.afloat().filter(|unit| view.landing_beaches(unit).any()).pick(dice)?;
        Some(Move { unit, to: view.landing_beaches(unit).pick(dice)? })
    }

    fn next_move(&mut self, view: View, dice: &mut Dice) -> Option<Move> {
        if self.round != Some(view.state.round) {
            self.round = Some(view.state.round);
            self.unmoved = view.unmoved(self.side);
        }
        while let Some(unit) = self.unmoved.first() {
            self.unmoved.remove(unit);
            let from = view.place_of(self.side, unit);
            let to = view.reach(self.side, from).pick(dice)?;
            if to != from && view.room(self.side, to) > 0 {
                return Some(Move { unit, to });
            }
        }
        None
    }
}
