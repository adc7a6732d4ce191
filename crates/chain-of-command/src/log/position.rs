//! The position from which a game starts, in words.

use super::{Depth, Log};
use crate::board::Teams;
use crate::event::Event;
use crate::position::Fact;
use sandtable_core::record::plural;
use sandtable_core::scoring::listed;

impl Log<'_> {
    pub(super) fn tell_of_position(&mut self, fact: Fact) {
        let board = self.board;
        let army = &board.armies[self.side];
        match fact {
            Fact::Clock { turn, phase, .. } => {
                self.turn = turn;
                let text = match turn {
                    0 => "The position before the first turn".to_owned(),
                    _ => format!("The position after turn {turn} and phase {phase}"),
                };
                self.write(Depth::Turn, "position", &[], text);
            }
            Fact::Weather { natural_turns, is_asleep, is_raining, .. } => {
                let news = [
                    (natural_turns < board.night.turns.0, "It is dark"),
                    (is_raining, "It is raining"),
                    (is_asleep, "The alarm has not sounded"),
                ];
                for (_, text) in news.into_iter().filter(|&(holds, _)| holds) {
                    self.write(Depth::Action, "position", &[], text.into()).side = None;
                }
            }
            Fact::Force { morale, .. } => {
                self.write(Depth::Phase, "position", &[], format!("{} Force Morale is {morale}", army.name));
            }
            Fact::Point { point, at: Some(at) } => self.tell_of_command(Event::Point { point, at }),
            Fact::Team { team, at, men, shock, is_pinned, is_carrying, is_afloat } => {
                self.places[self.side][team] = at;
                let mut having = vec![plural(men, "step")];
                having.extend((shock > 0).then(|| format!("{shock} shock")));
                having.extend((is_carrying || is_afloat).then(|| "a boat".to_owned()));
                let verb = if is_pinned { "is pinned" } else { "is" };
                let text = format!("{verb} at {}, with {}", self.place(at), listed(&having));
                self.action("position", Teams::only(team), &[at], &text);
            }
            Fact::Lost(team) => _ = self.action("position", Teams::only(team), &[], "has been lost"),
            Fact::Left(team) => _ = self.action("position", Teams::only(team), &[], "has left the table"),
            Fact::Leader { leader, at, with } => {
                self.tell_of_command(Event::LeaderPlaced { leader, at, with })
            }
            Fact::Boats { .. } | Fact::Score(_) | Fact::Point { .. } | Fact::Markers { .. } => {}
        }
    }
}
