//! Why the heuristic player gave an order, in words.

use super::commander::Commander;
use super::heuristic::{FIGURE, POINT_VALUE};
use crate::board::POINT;
use crate::orders::Task;
use crate::units::UnitId;
use crate::view::View;

#[derive(Clone, Copy, Debug)]
pub enum Reason {
    None,
    Fire { value: i32 },
    March { unit: UnitId, value: i32 },
    FireAndMove { unit: UnitId, value: i32 },
    Assault { chance: i32 },
    Card { value: i32 },
    Demolition { is_last: bool, beset: usize, tanks: Option<i32> },
    Duty(Task),
    Idle,
}

impl Reason {
    pub(crate) fn text(self, commander: &Commander, view: View) -> Option<String> {
        let figures =
            |value: i32| format!("{:.1} figures", f64::from(value) / f64::from(POINT_VALUE * FIGURE));
        let bound = |unit: UnitId| {
            let aim = commander.aims.of(unit)?;
            let goals = &commander.heuristic.goals;
            let goal = &goals.all[usize::from(aim.goal)];
            let name = if goal.exit == Some(view.side.enemy()) { "the enemy's exit" } else { &goal.name };
            let left = goals.left(aim.goal.into(), view.profile(unit).mobility, view.whereabouts(unit));
            Some(match left > aim.radius.into() {
                true => format!("Makes for {name}, {} movement points away", left / i32::from(POINT)),
                false => format!("Takes up a better place near {name}"),
            })
        };
        Some(match self {
            Reason::None => return None,
            Reason::Fire { value } => format!("Its best target, worth {}", figures(value)),
            Reason::March { unit, value } => {
                format!("{}; the move is worth {}, danger counted", bound(unit)?, figures(value))
            }
            Reason::FireAndMove { unit, value } => {
                format!("{}, with a shot worth {}", bound(unit)?, figures(value))
            }
            Reason::Assault { chance } => format!("It has roughly a {chance}% chance to carry the hex"),
            Reason::Card { value } => {
                format!("The best hex with none of ours beside it, worth {} if it is struck", figures(value))
            }
            Reason::Demolition { is_last, beset, tanks } => format!(
                "{}{beset} enemy units are within two hexes of the detonator, and {}",
                if is_last { "It leaves only a lesser victory, but " } else { "" },
                tanks.map_or("he has no tanks".to_owned(), |hexes| format!(
                    "his nearest tank is {hexes} away"
                )),
            ),
            Reason::Duty(Task::Build) => "The column needs this crossing".to_owned(),
            Reason::Duty(Task::Disarm) => "The explosives here are a danger to those who follow".to_owned(),
            Reason::Duty(Task::Haul(..)) => "The gun sees no enemy, and is wanted nearer its goal".to_owned(),
            Reason::Duty(_) | Reason::Idle => "It has no attack or move that is worth making".to_owned(),
        })
    }
}
