//! Starts a playout from a checked position.

use super::Position;
use crate::Firestorm;
use crate::board::{ALLIED, Board};
use crate::event::{Award, Event, Fact, Whereabouts};
use crate::rules::Referee;
use crate::state::State;
use sandtable_core::{Context, Outcome};

impl Position {
    pub(super) fn take_up<'a>(&self, board: &'a Board, state: &mut State, cx: &mut Context<'a, Firestorm>) {
        *state = self.state;
        self.note_the_past(board, &mut cx.outcome);
        if cx.is_watched() {
            let mut referee = Referee::<true> { board, state, cx };
            self.facts(board).into_iter().for_each(|fact| referee.tell(Event::Stated(fact)));
            referee.take_up(self.overdue);
        } else {
            Referee::<false> { board, state, cx }.take_up(self.overdue);
        }
    }

    /// The losses so far, and the units that are out of play.
    fn note_the_past(&self, board: &Board, outcome: &mut Outcome) {
        for (side, unit) in board.units() {
            let number = board.number(side, unit);
            let lost = self.lost[side][unit];
            outcome.lose_earlier(side, board.unit(side, unit).formation, number, lost.into());
            match self.whereabouts[side][unit] {
                Whereabouts::Destroyed => outcome.destroy(number),
                Whereabouts::Pool if lost > 0 => outcome.destroy(number),
                Whereabouts::Withdrawn => outcome.units[number].entered = true,
                _ => {}
            }
        }
    }

    /// All that an observer needs to follow the game from here.
    fn facts(&self, board: &Board) -> Vec<Fact> {
        let state = &self.state;
        let mut facts = vec![
            Fact::Ground { allied: state.held[ALLIED], unclaimed: state.unclaimed },
            Fact::Sources { depots: state.depots, mulberries: state.mulberries },
            Fact::Setbacks { stranded: state.stranded, batteries: state.batteries },
            Fact::Paid(state.score.by_turn),
        ];
        facts.extend(Award::ALL.map(|award| Fact::Awarded { award, vp: state.vp[award as usize] }));
        facts.extend(board.map.all.iter().map(|sector| Fact::Stock { sector, points: state.stock[sector] }));
        facts.extend(board.units().map(|(side, unit)| Fact::Unit {
            side,
            unit,
            whereabouts: self.whereabouts[side][unit],
            lost: self.lost[side][unit],
        }));
        facts
    }
}
