//! Leaving the table for VP.

use super::Referee;
use crate::board::Teams;
use crate::event::{Event, Rule};
use crate::state::MaybeTeam;
use sandtable_core::Side;

impl Referee<'_, '_> {
    /// A section or vehicle leaves once all that is left of it is in its side's exit, and is not pinned or afloat.
    pub(super) fn leave_by_exits(&mut self) {
        let stakes = &self.board.stakes;
        for (number, (exit, &zone)) in stakes.scoring.exits.iter().zip(&stakes.exits).enumerate() {
            let troops = &self.state.sides[exit.side];
            let army = &self.board.armies[exit.side];
            let on_table = troops.on_table();
            let ready = troops.places.inside(zone) - troops.pinned - troops.afloat;
            for first in army.sections_of(ready) & army.firsts {
                let teams = army.sections[first] & on_table;
                if teams.is_within(ready) {
                    self.leave(exit.side, teams, number);
                }
            }
        }
    }

    /// The leaders who are with them go too.
    fn leave(&mut self, side: Side, teams: Teams, exit: usize) {
        let army = &self.board.armies[side];
        self.put_down_boat(side, teams.lead());
        for team in teams {
            for leader in self.state.sides[side].teams[team].leaders {
                self.detach(side, leader);
                self.state.sides[side].leaders_on.remove(leader);
                self.state.sides[side].leaders[leader].left_with = MaybeTeam::new(Some(team));
                if let Some(unit) = army.leaders[leader].unit {
                    self.cx.outcome.leave(unit);
                }
            }
            self.lift(side, team);
            self.cx.outcome.leave(army.unit(team));
        }
        self.state.exited[exit] |= teams;
        self.state.sides[side].has_exited = true;
        self.state.score.leave_by(exit);
        self.count(Rule::Exit, true);
        self.tell(side, Event::Left { teams, exit });
    }
}
