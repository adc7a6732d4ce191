//! Turns and phases, command dice, entry and Force Morale, in words.

use super::{Depth, Log};
use crate::event::{Event, Happening, Purchase};
use crate::orders::Actor;
use crate::pieces;

impl Log<'_> {
    fn happened(&mut self, happening: Happening) {
        let point = match happening {
            Happening::Barrage(at) => Some(at),
            Happening::Fire(piece) => piece.map(|piece| self.board.ground.table.layers.rect(piece).centre()),
            _ => None,
        };
        let place = point.map(|point| self.place(point)).unwrap_or_default();
        let text = match happening {
            Happening::Barrage(_) => &format!("a stray barrage falls at {place}"),
            Happening::Fire(Some(_)) => &format!("the building at {place} burns"),
            Happening::Fire(None) => "a fire finds nothing to burn",
            Happening::Aircraft => "aircraft pass, and nobody moves in this phase or the next",
            Happening::Forced => "an enemy unit is forced on to the table, if one can be",
            Happening::Rain => "it starts to rain",
            Happening::Heartened => "Force Morale rises by 1, if it has fallen",
        };
        let kind = if point.is_some() { "barrage" } else { "event" };
        self.write(Depth::Action, kind, point.as_slice(), format!("Random event: {text}"));
    }

    fn bought(&mut self, purchase: Purchase) {
        let deed = match purchase {
            Purchase::EndTurn => "ends the turn",
            Purchase::Interrupt => "interrupts",
            Purchase::Ambush => "springs an ambush",
            Purchase::MovePoint => "moves a jump-off point",
            Purchase::SkipRoll => "spares a morale roll",
        };
        let depth = if purchase == Purchase::SkipRoll { Depth::Effect } else { Depth::Action };
        let text = format!("A {} Chain of Command die {deed}", self.board.armies[self.side].name);
        self.write(depth, "chain", &[], text);
    }

    pub(super) fn tell_of_command(&mut self, event: Event) {
        let board = self.board;
        let side = self.side;
        let army = &board.armies[side];
        match event {
            Event::Turn(turn) => {
                self.turn = turn;
                self.write(Depth::Turn, "turn", &[], format!("Turn {turn}"));
            }
            Event::TurnEnds { natural } => {
                let text = if natural { "The turn ends naturally" } else { "The turn ends" };
                self.write(Depth::Phase, "turn_end", &[], text.into());
            }
            Event::Dawn => _ = self.write(Depth::Action, "dawn", &[], "Light comes".into()),
            Event::Phase(phase) => {
                self.write(Depth::Phase, "phase", &[], format!("Phase {phase}: {}", army.name));
            }
            Event::Rolled { hand, faces } => {
                let each =
                    (1..).zip(faces).flat_map(|(face, count): (u8, u8)| vec![face.to_string(); count.into()]);
                let text = format!("Hand {} rolls {}", hand + 1, each.collect::<Vec<_>>().join(" "));
                self.write(Depth::Action, "command_dice", &[], text);
            }
            Event::Happened(happening) => self.happened(happening),
            Event::Bought(purchase) => self.bought(purchase),
            Event::Point { point, at } => {
                let text = format!("{} jump-off point {} is at {}", army.name, point + 1, self.place(at));
                self.write(Depth::Action, "point", &[at], text).pieces =
                    vec![pieces::of_point(board, side, point)];
            }
            Event::PointLost { point, captured } => {
                let fate = if captured { "captured" } else { "given up" };
                let text = format!("{} jump-off point {} is {fate}", army.name, point + 1);
                self.write(Depth::Action, "point_lost", &[], text).pieces =
                    vec![pieces::of_point(board, side, point)];
            }
            Event::Delayed { actor, roll } => {
                let teams = match actor {
                    Actor::Team(team) | Actor::Section(team) => army.teams[team].mates,
                    Actor::Leader(leader) => army.leaders[leader].section,
                };
                self.action("delay", teams, &[], &format!("rolls {roll}, and does not arrive")).roll =
                    Some(roll);
            }
            Event::Placed { teams, at, arrival } => {
                teams.iter().for_each(|team| self.places[side][team] = at);
                let verb = if self.turn == 0 { "starts" } else { "comes on" };
                let boat =
                    if arrival.is_some_and(|arrival| arrival.with_boat) { ", with a boat" } else { "" };
                self.action("deploy", teams, &[at], &format!("{verb} at {}{boat}", self.place(at)));
            }
            Event::LeaderPlaced { leader, at, with } if army.seniors.has(leader) => {
                let text = match with {
                    Some(team) => format!("is with {}", army.teams[team].name),
                    None => format!("is alone at {}", self.place(at)),
                };
                self.of_leader(Depth::Action, "leader", leader, &text);
            }
            Event::Setback { setback, roll, morale } => {
                let loss = setback.losses(&board.morale.setbacks)[roll].0;
                let cause = setback.name();
                let text =
                    format!("{} Force Morale rolls {roll} for {cause}: {loss} off, to {morale}", army.name);
                self.write(Depth::Effect, "morale", &[], text).roll = Some(roll);
            }
            Event::Destroyed => {
                self.write(Depth::Action, "morale", &[], format!("The {} side has no units left", army.name));
            }
            Event::Returned(teams) => _ = self.action("return", teams, &[], "can come on again"),
            Event::Alarm(_) => _ = self.write(Depth::Action, "alarm", &[], "The alarm sounds".into()),
            Event::Objective(objective) => {
                let name = &board.objectives[objective].label.name;
                self.write(Depth::Effect, "objective", &[], format!("{name}: won by the {} side", army.name));
            }
            Event::Refused(what) => {
                self.write(Depth::Action, "refused", &[], format!("An illegal {what} is refused"));
            }
            Event::Ended { beaten } => {
                let text = match beaten {
                    Some(side) => format!("The {} side is beaten", board.armies[side].name),
                    None if board.stakes.counts_vp => "The game ends, and VP decide it".into(),
                    None => "The game reaches its cap, and is unfinished".into(),
                };
                self.write(Depth::Phase, "end", &[], text);
            }
            _ => {}
        }
    }
}
