//! What a player has chosen for one scenario: how much he wants each objective, and which way his set-up leans.

use crate::board::Board;
use sandtable_core::{Choice, Choices, Lean, Side};

#[derive(Debug)]
pub struct Preferences {
    /// By objective: the percentage of its VP that it counts for.
    aims: Vec<i32>,
    /// By set-up ground.
    pub leans: Vec<Lean>,
}

fn objectives(board: &Board) -> impl Iterator<Item = &str> {
    board.victory.objectives.iter().map(|objective| objective.label.id.as_str())
}

/// Each set-up ground goes by the id of the first force that sets up in it.
fn grounds(board: &Board, side: Side) -> impl Iterator<Item = &str> {
    board.survey(side).opening.grounds.iter().map(|ground| {
        let first = ground.examples.into_iter().flatten().min_by_key(|unit| unit.index());
        first.map_or("", |unit| board.force_of(unit).id.as_str())
    })
}

/// What a side may choose.
pub fn offered(board: &Board, side: Side) -> Vec<Choice> {
    [Choice::aims(objectives(board)), Choice::leans(grounds(board, side))].concat()
}

impl Preferences {
    /// An objective on which the game cannot turn counts for `spare` percent less.
    pub fn new(board: &Board, side: Side, choices: &Choices, spare: u8) -> Preferences {
        let aim =
            |(id, &is_spare)| choices.aim(id) * (100 - i32::from(spare.min(100)) * i32::from(is_spare)) / 100;
        Preferences {
            aims: objectives(board).zip(&board.survey(side).is_spare).map(aim).collect(),
            leans: grounds(board, side).map(|id| choices.lean(id)).collect(),
        }
    }

    /// What a place is worth to him, in hundredths of a VP. One that is no objective is worth nothing.
    #[inline]
    pub fn worth(&self, board: &Board, place: u16) -> i32 {
        let at = usize::from(place);
        self.aims.get(at).map_or(0, |aim| aim * board.victory.objectives[at].vp)
    }

    /// The same in whole VP.
    #[inline]
    pub fn vp(&self, board: &Board, place: u16) -> i32 {
        (self.worth(board, place) + 50).div_euclid(100)
    }
}
