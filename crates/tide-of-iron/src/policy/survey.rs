//! What every heuristic player needs to know of a board, whatever his weights.

use super::goals::Goals;
use super::odds::{Odds, Salvo};
use super::sites::Sites;
use crate::board::{Board, Profile, Traits};
use crate::spec::Operation;
use sandtable_core::Side;
use std::sync::Arc;

const RANGES: usize = 32;

/// How much of its firepower a unit has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Full,
    Hindered,
    /// Half, and not at long range.
    Moving,
}

/// By the target's column and the range: a unit's best dice on the level, and whether they are at long range.
pub type Salvos = [[(Salvo, bool); RANGES]; 3];

pub struct Survey {
    pub(crate) goals: Arc<Goals>,
    pub(crate) odds: Arc<Odds>,
    /// By profile and effort.
    pub(crate) salvos: Vec<[Salvos; 3]>,
    /// By side: those that the enemy expects of a concealed unit.
    pub(crate) concealed: [Salvos; 2],
    /// By side.
    pub(crate) sites: [Sites; 2],
}

impl Survey {
    pub(crate) fn new(board: &Board) -> Survey {
        let goals = Goals::new(board);
        Survey {
            odds: Arc::new(Odds::new(board.dice.defence.0)),
            salvos: board.profiles.all.iter().map(|profile| salvos(board, profile)).collect(),
            concealed: Side::BOTH.map(|side| guess_hidden(board, side)),
            sites: Side::BOTH.map(|side| Sites::new(board, side, &goals)),
            goals: Arc::new(goals),
        }
    }
}

fn salvos(board: &Board, profile: &Profile) -> [Salvos; 3] {
    let salvo = |effort: Effort, column: usize, range: u32| {
        let blast = u8::from(column == 2 && profile.is(Traits::CONCUSSIVE)) * board.bonuses.concussive.0;
        let more = blast + u8::from(range == 1 && profile.is(Traits::FLAME)) * board.bonuses.flame_fire.0;
        let [near, far] = [range, range.div_ceil(2)].map(|range| {
            let dice = profile.fire[column % 2].at(range.saturating_sub(blast.into()));
            (dice + u8::from(dice > 0) * more).div_ceil(if effort == Effort::Full { 1 } else { 2 })
        });
        match far > 2 * near && effort != Effort::Moving {
            true => (Salvo::new(far, board.dice.long.0), true),
            false => {
                (Salvo::new(near, if range <= 1 { board.dice.close.0 } else { board.dice.normal.0 }), false)
            }
        }
    };
    [Effort::Full, Effort::Hindered, Effort::Moving].map(|effort| {
        [0, 1, 2].map(|column| std::array::from_fn(|range| salvo(effort, column, range as u32)))
    })
}

/// A concealed unit is taken to have the mean firepower of those that could be concealed.
fn guess_hidden(board: &Board, side: Side) -> Salvos {
    let counters =
        || board.roster.armies[side].counters.iter().filter(|counter| counter.may(Operation::Camouflage));
    let mean = |class: usize, range: usize| {
        let total: usize = counters()
            .map(|counter| usize::from(board.profile(counter.profile).fire[class].at(range as u32)))
            .sum();
        (Salvo::new(total.div_ceil(counters().count().max(1)) as u8, board.dice.normal.0), false)
    };
    [0, 1, 0].map(|class| std::array::from_fn(|range| mean(class, range)))
}
