//! What teams do, in words.

use super::{Depth, Log};
use crate::board::{Team, Teams};
use crate::event::{BoatNews, Event, Manner, Motive};
use crate::orders::Pace;
use crate::spec::Going;
use sandtable_core::LogEntry;
use sandtable_core::record::plural;
use sandtable_geometry::plane::Point;

fn dice(roll: [u8; 3]) -> String {
    roll.iter().filter(|&&die| die > 0).map(u8::to_string).collect::<Vec<_>>().join("+")
}

impl Log<'_> {
    fn moved(&mut self, teams: Teams, motive: Motive, roll: [u8; 3], path: &[Point]) {
        let end = path[path.len() - 1];
        let is_vehicle = teams.meets(self.board.armies[self.side].vehicles);
        teams.iter().for_each(|team| self.places[self.side][team] = end);
        let verb = match motive {
            Motive::March(Pace::Tactical, _) => "creeps",
            Motive::March(Pace::Double, _) if is_vehicle => "goes flat out",
            Motive::March(Pace::Double, _) => "runs",
            Motive::March(..) => "moves",
            Motive::Row => "rows",
            Motive::Retreat => "falls back",
        };
        let going = match motive {
            Motive::March(_, Going::Heavy) => ", in heavy going",
            Motive::March(_, Going::LowObstacle | Going::MediumObstacle) => ", with an obstacle in the way",
            _ => "",
        };
        let length = self.board.ground.table.length(path.windows(2).map(|leg| leg[0].distance(leg[1])).sum());
        let rolled = if roll[0] > 0 { format!(" (rolls {}{going})", dice(roll)) } else { String::new() };
        let text = format!("{verb} {length:.0}\" to {}{rolled}", self.place(end));
        let entry = match motive {
            Motive::Retreat => self.of(Depth::Effect, "retreat", teams, path, &text),
            _ => self.action("move", teams, path, &text),
        };
        entry.roll = Some(roll.iter().sum()).filter(|&sum| sum > 0);
    }

    /// Something that teams do to an enemy team. The range is that from their lead.
    fn attack(&mut self, kind: &'static str, teams: Teams, target: Team, text: &str) -> &mut LogEntry {
        let board = self.board;
        let at = self.enemy_at(target);
        let range = board.ground.table.length(self.places[self.side][teams.lead()].distance(at));
        let name = &board.armies[self.side.enemy()].teams[target].name;
        let entry = self.action(kind, teams, &[at], text);
        entry.figures.range = Some(range);
        entry.target = Some(name.clone());
        entry
    }

    fn boat(&mut self, teams: Teams, news: BoatNews) {
        let at = self.places[self.side][teams.lead()];
        let mut effect = |text| _ = self.of(Depth::Effect, "boat", teams, &[at], text);
        match news {
            BoatNews::PutDown => effect("leaves its boat"),
            BoatNews::PickedUp => effect("picks up a boat"),
            BoatNews::Landed => effect("lands, and its boat goes back to the reserve"),
            BoatNews::Sunk => effect("loses its boat"),
            BoatNews::Launched => _ = self.action("launch", teams, &[at], "launches its boat"),
            BoatNews::Left(at) => {
                self.write(Depth::Action, "boat", &[at], format!("A boat is left at {}", self.place(at)));
            }
        }
    }

    fn beam(&mut self, light: usize, roll: u8) {
        let lights = &self.board.lights;
        let lamp = lights.at[light];
        let beam = lights.beams[roll];
        let end = lamp + beam;
        let half = Point::new(beam.y, -beam.x).scaled(lights.width, 2 * lights.length.max(1));
        let outline = [lamp - half, end - half, end + half, lamp + half];
        let text = format!(
            "The searchlight at {} rolls {roll}, and shines towards {}",
            self.place(lamp),
            self.place(end)
        );
        self.write(Depth::Action, "beam", &outline, text).roll = Some(roll);
    }

    pub(super) fn tell_of_action(&mut self, event: Event) {
        match event {
            Event::Moved { teams, motive, roll, path, points } => {
                self.moved(teams, motive, roll, &path[..points.into()]);
            }
            Event::Watching { teams, toward } => {
                let text = format!("goes on overwatch, facing {}", self.place(toward));
                self.action("watch", teams, &[toward], &text);
            }
            Event::Covering { teams, aim } => {
                let text = format!("gives covering fire on {}", self.place(aim));
                self.action("covering", teams, &[aim], &text);
            }
            Event::Rallied(team) => _ = self.action("rally", Teams::only(team), &[], "is rallied of 1 shock"),
            Event::Transferred { from, to } => {
                let text = format!("sends a man to {}", self.names(self.side, Teams::only(to)));
                self.action("transfer", Teams::only(from), &[], &text);
            }
            Event::Fired { teams, target, manner, volley, needs, hits } => {
                let bands = volley.dice.into_iter().zip(needs).filter(|&(dice, _)| dice > 0);
                let bands: Vec<String> = bands.map(|(dice, needs)| format!("{dice} on {needs}+")).collect();
                let how = match manner {
                    Manner::Standing => "",
                    Manner::Moving | Manner::Driving => " on the move",
                    Manner::Overwatch => " from overwatch",
                };
                let scored = plural(hits, "hit");
                let text = format!(
                    "fires{how} at {}: {scored} from {}",
                    self.enemy_name(target),
                    bands.join(" and ")
                );
                let figures = &mut self.attack("fire", teams, target, &text).figures;
                figures.strength = Some(volley.dice.into_iter().map(i32::from).sum());
                figures.hits = Some(hits.into());
            }
            Event::Threw { team, target, roll, lands } => {
                let result = if lands { "hits" } else { "misses" };
                let text = format!("throws at {}, rolls {roll} and {result}", self.enemy_name(target));
                self.attack("grenade", Teams::only(team), target, &text).roll = Some(roll);
            }
            Event::AimedAtArmour { team, target, manner, roll, needs } => {
                let how = if manner == Manner::Overwatch { " from overwatch" } else { "" };
                let text =
                    format!("fires{how} at {}, needs {needs} and rolls {roll}", self.enemy_name(target));
                let entry = self.attack("fire", Teams::only(team), target, &text);
                entry.roll = Some(roll);
                entry.figures.needs = Some(needs.into());
            }
            Event::Melee { teams: [attackers, defenders], round, dice, kills, flees } => {
                let result = match flees {
                    Some(own) => format!("the {} runs", ["attacker", "defender"][own]),
                    None => format!("{} kills to {}", kills[0], kills[1]),
                };
                let names = self.names(self.side.enemy(), defenders);
                let text = format!(
                    "fights {names}, round {}: {} dice to {}, and {result}",
                    round + 1,
                    dice[0],
                    dice[1]
                );
                let figures = &mut self.attack("close_combat", attackers, defenders.lead(), &text).figures;
                figures.strength = Some(dice[0].into());
                figures.hits = Some(kills[0].into());
            }
            Event::Boat { teams, news } => self.boat(teams, news),
            Event::Beam { light, roll } => self.beam(light, roll),
            Event::Marked { teams, by_light } => {
                let how = if by_light { "caught in the beam" } else { "in a sentry's sight" };
                self.action("marker", teams, &[], &format!("{how}: a marker each"));
            }
            _ => {}
        }
    }
}
