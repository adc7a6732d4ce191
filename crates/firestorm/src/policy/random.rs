//! The player that picks evenly among legal orders: the floor that every other must clear.

use crate::orders::{Arrow, Force, Move};
use crate::sets::{Id, Sector, Sectors, Set, Units};
use crate::view::{Policy, View};
use sandtable_core::{Dice, Side};

#[derive(Clone)]
pub struct Random {
    side: Side,
    /// The round of its last strategic moves, and the units that it has not thought about in them.
    round: Option<u8>,
    unmoved: Units,
}

impl Random {
    pub fn new(side: Side) -> Random {
        Random { side, round: None, unmoved: Set::NONE }
    }
}

fn pick<T: Id>(set: Set<T>, dice: &mut Dice) -> Option<T> {
    set.iter().nth(dice.below(set.len()) as usize)
}

impl Policy for Random {
    fn start_game(&mut self) {
        self.round = None;
    }

    fn place_arrow(&mut self, view: View, targets: Sectors, dice: &mut Dice) -> Option<Arrow> {
        let to = pick(targets.iter().filter(|&to| view.can_attack(self.side, to)).collect(), dice)?;
        // The sector itself stands for the sea.
        let from = pick(view.approaches(self.side, to) | Set::only(to) & view.sea_targets(self.side), dice);
        Some(Arrow { attacker: self.side, from: from.filter(|&from| from != to), to })
    }

    /// It tries one more unit or token for each slot, and keeps what is legal.
    fn commit(&mut self, view: View, arrow: Arrow, _: Option<i32>, dice: &mut Dice) -> Force {
        let available = view.available(arrow, self.side);
        let first = pick(available, dice).filter(|_| view.must_commit(arrow, self.side));
        let mut force = Force { units: first.into_iter().collect(), ..Force::default() };
        for _ in force.units.len() as u8..view.board.charts.slots {
            let more = match dice.below(available.len() + 2) {
                0 => Force { air: true, ..force },
                1 => Force { cruiser: true, ..force },
                _ => Force {
                    units: force.units | pick(available - force.units, dice).into_iter().collect(),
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
        pick(refuges, dice)
    }

    fn advance(&mut self, view: View, from: Sector, to: Sector, fought: Units, dice: &mut Dice) -> Units {
        let count = dice.below(u32::from(view.advance_limit(self.side, to)) + 1);
        fought.iter().chain(view.stack(self.side, from) - fought).take(count as usize).collect()
    }

    fn exploit(&mut self, view: View, units: Units, targets: Sectors, dice: &mut Dice) -> Option<Move> {
        let unit = pick(units, dice).filter(|&unit| view.can_pay_to_exploit(self.side, unit))?;
        let to = pick(targets & view.board.map.links.of(view.place_of(self.side, unit)), dice)?;
        dice.chance(50).then_some(Move { unit, to })
    }

    fn site_mulberry(&mut self, _: View, beaches: Sectors, dice: &mut Dice) -> Option<Sector> {
        pick(beaches, dice)
    }

    fn land(&mut self, view: View, dice: &mut Dice) -> Option<Move> {
        let unit = pick(
            view.afloat().iter().filter(|&unit| !view.landing_beaches(unit).is_empty()).collect(),
            dice,
        )?;
        Some(Move { unit, to: pick(view.landing_beaches(unit), dice)? })
    }

    fn next_move(&mut self, view: View, dice: &mut Dice) -> Option<Move> {
        if self.round != Some(view.state.round) {
            self.round = Some(view.state.round);
            self.unmoved = view.state.armies[self.side].on_map - view.state.turn.moved[self.side];
        }
        while let Some(unit) = self.unmoved.first() {
            self.unmoved -= Set::only(unit);
            let from = view.place_of(self.side, unit);
            let to = pick(view.reach(self.side, from), dice)?;
            if to != from && view.room(self.side, to) > 0 {
                return Some(Move { unit, to });
            }
        }
        None
    }
}
