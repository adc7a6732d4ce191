//! What every heuristic player needs to know of a board, whatever his weights.

use super::goals::Goals;
use super::odds::{Odds, Salvo};
use super::sites::Sites;
use crate::board::{Board, Profile, ProfileId, Traits};
use crate::spec::Operation;
use crate::view::mortar_fire;
use sandtable_core::Side;
use std::sync::Arc;

/// Longer than any sight.
pub(crate) const RANGES: usize = 32;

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

/// What a profile can fire.
#[derive(Default)]
pub struct Arms {
    /// By effort.
    pub(crate) direct: [Salvos; 3],
    /// Unhindered and hindered, and by range: its mortars' normal and suppressive dice.
    pub(crate) mortars: [[[Salvo; 2]; RANGES]; 2],
    /// The longest normal range of its mortars.
    pub(crate) mortar_reach: u32,
}

pub struct Survey {
    pub(crate) goals: Arc<Goals>,
    pub(crate) odds: &'static Odds,
    /// By profile. One that no unit of the scenario can come to have has none.
    pub(crate) arms: Vec<Option<Arc<Arms>>>,
    /// By side: those that the enemy expects of a concealed unit.
    pub(crate) concealed: [Arc<Arms>; 2],
    /// By side.
    pub(crate) sites: [Sites; 2],
}

impl Survey {
    pub(crate) fn new(board: &Board) -> Survey {
        let goals = Goals::new(board);
        Survey {
            odds: Odds::shared(board.dice.defence.0),
            arms: fielded_arms(board),
            concealed: Side::BOTH
                .map(|side| Arc::new(Arms { direct: [guess_hidden(board, side); 3], ..Arms::default() })),
            sites: Side::BOTH.map(|side| Sites::new(board, side, &goals)),
            goals: Arc::new(goals),
        }
    }
}

/// By profile: the arms of each that a unit starts with, or that hits and healing can make of it.
fn fielded_arms(board: &Board) -> Vec<Option<Arc<Arms>>> {
    let mut fielded = vec![None; board.profiles.all.len()];
    let mut open = vec![ProfileId::GONE, ProfileId::MARKER];
    open.extend(board.roster.units().map(|unit| board.roster.counter(unit).profile));
    while let Some(id) = open.pop() {
        let profile = board.profile(id);
        if fielded[id.index()].is_none() {
            fielded[id.index()] = Some(Arc::new(arms(board, profile)));
            open.extend([profile.hurt, profile.healed]);
        }
    }
    fielded
}

fn arms(board: &Board, profile: &Profile) -> Arms {
    let shells = |halvings: u8, range: usize| {
        [false, true].map(|suppressive| {
            let (dice, long) = mortar_fire(profile, range as u32, suppressive, halvings);
            Salvo::new(dice, if long { board.dice.long.0 } else { board.dice.area.0 })
        })
    };
    Arms {
        direct: salvos(board, profile),
        mortars: [0, 1].map(|halvings| std::array::from_fn(|range| shells(halvings, range))),
        mortar_reach: profile.area_fire[0].reach().max(profile.area_fire[1].reach()),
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
