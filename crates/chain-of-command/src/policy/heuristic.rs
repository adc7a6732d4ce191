//! A heuristic player's weights, and the values that follow from them and the charts.

use super::doctrine::Doctrine;
use super::lanes::Lanes;
use super::targets::{Harm, Marksmen};
use crate::board::{ATTACKER, Board, Team, Teams};
use sandtable_core::{Choices, Side};

/// Values are kept in 36ths of a point. A kill is worth 20 points, and a shock 10.
pub(crate) const POINT: i32 = 36;

pub(crate) struct Heuristic {
    pub doctrine: Doctrine,
    pub attacks: bool,
    pub lanes: Lanes,
    pub harm: Harm,
    /// The teams of sections that have too few dice to be worth bringing on.
    pub weak: Teams,
    /// Under a point, which settles the order in which sections come on: squads, vehicles, and the rest by their fire.
    pub precedence: [i32; 64],
    /// Those who might have a shot that is worth a Chain of Command die.
    pub interrupters: Marksmen,
}

impl Heuristic {
    pub fn new(board: &Board, side: Side, role: Side, doctrine: Doctrine, choices: &Choices) -> Heuristic {
        let army = &board.armies[side];
        let dice =
            |team: Team| army.sections[team].sum(|mate| army.firepower[mate].dice(army.teams[mate].men));
        let weak = (army.all - army.vehicles).filter(|team| dice(team) < doctrine.values.least_dice.0);
        let mut precedence = [0; 64];
        for team in army.firsts {
            precedence[team] = match team {
                _ if army.squads.has(team) => POINT - 1,
                _ if army.vehicles.has(team) => POINT - 2,
                _ => dice(team).min(POINT - 3),
            };
        }
        let harm = Harm::new(board, side, doctrine.targets);
        Heuristic {
            interrupters: Marksmen::new(army, &harm, doctrine.chain.interrupt.0 * POINT),
            harm,
            lanes: Lanes::new(board, side, choices),
            attacks: role == ATTACKER,
            weak,
            precedence,
            doctrine,
        }
    }
}
