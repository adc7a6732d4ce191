//! A playout's events in words that a player can follow on the table.

use super::board::{ATTACKER, Board, Leader, Team, Teams};
use super::event::{Alarm, BoatNews, Cause, Event, Happening, Manner, Motive, Nerve, Purchase, Wound};
use super::orders::{Actor, Pace};
use super::pieces;
use super::spec::{Cover, Effect, Going};
use sandtable_core::record::{Gesture, Position, plural};
use sandtable_core::{LogEntry, Observer, Record, Side};
use sandtable_geometry::plane::Point;

pub struct Log<'a> {
    board: &'a Board,
    record: &'a mut Record,
    turn: u16,
    /// Where each team is, as far as the events have told.
    places: [[Point; 64]; 2],
    /// The side of the event that is being told.
    side: Side,
    /// For each side's next order.
    reasons: [Option<String>; 2],
}

/// The kinds of entry that can tell of a policy's decision.
const ORDERS: [&str; 13] = [
    "move",
    "fire",
    "deploy",
    "point",
    "watch",
    "covering",
    "rally",
    "transfer",
    "grenade",
    "beam",
    "launch",
    "chain",
    "withdrawal",
];

fn dice(roll: [u8; 3]) -> String {
    roll.iter().filter(|&&die| die > 0).map(u8::to_string).collect::<Vec<_>>().join("+")
}

impl<'a> Log<'a> {
    pub fn new(board: &'a Board, record: &'a mut Record) -> Log<'a> {
        Log {
            board,
            record,
            turn: 0,
            places: [[Point::default(); 64]; 2],
            side: ATTACKER,
            reasons: [None, None],
        }
    }

    /// A section by its name, if these are all of its teams.
    fn names(&self, side: Side, mut teams: Teams) -> String {
        let mut names = Vec::new();
        while let Some(team) = teams.first() {
            let info = &self.board.armies[side].teams[team];
            let is_whole = info.mates.is_within(teams);
            teams -= if is_whole { info.mates } else { Teams::only(team) };
            names.push(if is_whole { info.section.as_str() } else { &info.name });
        }
        names.join(" and ")
    }

    fn enemy(&self, team: Team) -> (String, Point) {
        let side = self.side.enemy();
        (
            format!("{} {}", self.board.armies[side].name, self.board.armies[side].teams[team].name),
            self.places[side][team],
        )
    }

    fn place(&self, point: Point) -> String {
        self.board.ground.table.name(point)
    }

    fn write(&mut self, (depth, kind): (u8, &'static str), points: &[Point], text: String) -> &mut LogEntry {
        let entry = LogEntry {
            turn: self.turn,
            side: (depth > 0).then(|| self.board.armies[self.side].id.clone()),
            reason: ORDERS.contains(&kind).then(|| self.reasons[self.side].take()).flatten(),
            gesture: match kind {
                "move" | "retreat" => Gesture::Move,
                "fire" | "grenade" | "covering" => Gesture::Fire,
                "close_combat" => Gesture::Attack,
                "barrage" => Gesture::Barrage,
                "beam" => Gesture::Sweep,
                _ => Gesture::Plain,
            },
            kind,
            depth,
            text,
            ..self.board.ground.table.entry(points)
        };
        self.record.entries.push_mut(entry)
    }

    /// An entry that starts with the names of some teams.
    fn of(&mut self, how: (u8, &'static str), teams: Teams, points: &[Point], text: &str) -> &mut LogEntry {
        let board = self.board;
        let side = self.side;
        let text = format!("{} {text}", self.names(self.side, teams));
        let entry = self.write(how, points, text);
        entry.units = teams.iter().map(|team| board.armies[side].teams[team].name.clone()).collect();
        entry.pieces = teams.iter().map(|team| pieces::of_team(board, side, team)).collect();
        entry
    }

    fn effect(&mut self, kind: &'static str, team: Team, text: &str) -> &mut LogEntry {
        self.of((3, kind), Teams::only(team), &[self.places[self.side][team]], text)
    }

    fn of_leader(&mut self, how: (u8, &'static str), leader: Leader, text: &str) -> &mut LogEntry {
        let board = self.board;
        let side = self.side;
        let name = &board.armies[side].leaders[leader].name;
        let entry = self.write(how, &[], format!("{name} {text}"));
        entry.units = vec![name.clone()];
        entry.pieces = pieces::of_leader(board, side, leader).into_iter().collect();
        entry
    }

    fn moved(&mut self, teams: Teams, motive: Motive, roll: [u8; 3], path: &[Point]) {
        let end = path[path.len() - 1];
        let is_vehicle = (teams & self.board.armies[self.side].vehicles).any();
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
        let how = if motive == Motive::Retreat { (3, "retreat") } else { (2, "move") };
        self.of(how, teams, path, &format!("{verb} {length:.0}\" to {}{rolled}", self.place(end))).roll =
            Some(roll.iter().sum()).filter(|&sum| sum > 0);
    }

    fn happened(&mut self, happening: Happening) {
        let (points, text) = match happening {
            Happening::Barrage(at) => (vec![at], format!("a stray barrage falls at {}", self.place(at))),
            Happening::Fire(Some(piece)) => {
                let at = self.board.ground.table.layers.rect(piece).centre();
                (vec![at], format!("the building at {} burns", self.place(at)))
            }
            Happening::Fire(None) => (Vec::new(), "a fire finds nothing to burn".into()),
            Happening::Aircraft => {
                (Vec::new(), "aircraft pass, and nobody moves in this phase or the next".into())
            }
            Happening::Forced => {
                (Vec::new(), "an enemy unit is forced on to the table, if one can be".into())
            }
            Happening::Rain => (Vec::new(), "it starts to rain".into()),
            Happening::Heartened => (Vec::new(), "Force Morale rises by 1, if it has fallen".into()),
        };
        self.write(
            (2, if points.is_empty() { "event" } else { "barrage" }),
            &points,
            format!("Random event: {text}"),
        );
    }

    fn boat(&mut self, teams: Teams, news: BoatNews) {
        let (how, text) = match news {
            BoatNews::Left(at) => {
                self.write((2, "boat"), &[at], format!("A boat is left at {}", self.place(at)));
                return;
            }
            BoatNews::PutDown => ((3, "boat"), "leaves its boat"),
            BoatNews::PickedUp => ((3, "boat"), "picks up a boat"),
            BoatNews::Launched => ((2, "launch"), "launches its boat"),
            BoatNews::Landed => ((3, "boat"), "lands, and its boat goes back to the reserve"),
            BoatNews::Sunk => ((3, "boat"), "loses its boat"),
        };
        self.of(how, teams, &[self.places[self.side][teams.lead()]], text);
    }

    fn beam(&mut self, light: usize, roll: u8) {
        let lights = &self.board.lights;
        let lamp = lights.at[light];
        let beam = lights.beams[roll];
        let half = Point::new(beam.y, -beam.x).scaled(lights.width, 2 * lights.length.max(1));
        let text = format!(
            "The searchlight at {} rolls {roll}, and shines towards {}",
            self.place(lamp),
            self.place(lamp + beam)
        );
        self.write((2, "beam"), &[lamp - half, lamp + beam - half, lamp + beam + half, lamp + half], text)
            .roll = Some(roll);
    }

    fn command(&mut self, event: Event) {
        let army = &self.board.armies[self.side];
        let side = self.side;
        match event {
            Event::Turn(turn) => {
                self.turn = turn;
                self.write((0, "turn"), &[], format!("Turn {turn}"));
            }
            Event::TurnEnds { natural } => {
                _ = self.write(
                    (1, "turn_end"),
                    &[],
                    format!("The turn ends{}", if natural { " naturally" } else { "" }),
                )
            }
            Event::Dawn => _ = self.write((2, "dawn"), &[], "Light comes".into()),
            Event::Phase(phase) => _ = self.write((1, "phase"), &[], format!("Phase {phase}: {}", army.name)),
            Event::Rolled { hand, faces } => {
                let each =
                    (1..).zip(faces).flat_map(|(face, count): (u8, u8)| vec![face.to_string(); count.into()]);
                self.write(
                    (2, "command_dice"),
                    &[],
                    format!("Hand {} rolls {}", hand + 1, each.collect::<Vec<_>>().join(" ")),
                );
            }
            Event::Happened(happening) => self.happened(happening),
            Event::Bought(purchase) => {
                let uses = [
                    "ends the turn",
                    "interrupts",
                    "springs an ambush",
                    "moves a jump-off point",
                    "spares a morale roll",
                ];
                let depth = 2 + u8::from(purchase == Purchase::SkipRoll);
                self.write(
                    (depth, "chain"),
                    &[],
                    format!("A {} Chain of Command die {}", army.name, uses[purchase as usize]),
                );
            }
            Event::Point { point, at } => {
                let text = format!("{} jump-off point {} is at {}", army.name, point + 1, self.place(at));
                self.write((2, "point"), &[at], text).pieces =
                    vec![pieces::of_point(self.board, side, point)];
            }
            Event::PointLost { point, captured } => {
                let text = format!(
                    "{} jump-off point {} is {}",
                    army.name,
                    point + 1,
                    if captured { "captured" } else { "given up" }
                );
                self.write((2, "point_lost"), &[], text).pieces =
                    vec![pieces::of_point(self.board, side, point)];
            }
            Event::Delayed { actor, roll } => {
                let teams = match actor {
                    Actor::Team(team) | Actor::Section(team) => army.teams[team].mates,
                    Actor::Leader(leader) => army.leaders[leader].section,
                };
                self.of((2, "delay"), teams, &[], &format!("rolls {roll}, and does not arrive")).roll =
                    Some(roll);
            }
            Event::Placed { teams, at, arrival } => {
                teams.iter().for_each(|team| self.places[side][team] = at);
                let boat =
                    if arrival.is_some_and(|arrival| arrival.with_boat) { ", with a boat" } else { "" };
                self.of(
                    (2, "deploy"),
                    teams,
                    &[at],
                    &format!(
                        "{} at {}{boat}",
                        if self.turn == 0 { "starts" } else { "comes on" },
                        self.place(at)
                    ),
                );
            }
            Event::LeaderPlaced { leader, at, with } if army.seniors.has(leader) => {
                let text = with.map_or(format!("is alone at {}", self.place(at)), |team| {
                    format!("is with {}", army.teams[team].name)
                });
                self.of_leader((2, "leader"), leader, &text);
            }
            Event::Setback { setback, roll, morale } => {
                let (losses, name) = setback.row(&self.board.morale.setbacks);
                let text = format!(
                    "{} Force Morale rolls {roll} for {name}: {} off, to {morale}",
                    army.name, losses[roll].0
                );
                self.write((3, "morale"), &[], text).roll = Some(roll);
            }
            Event::Destroyed => {
                _ = self.write((2, "morale"), &[], format!("The {} side has no units left", army.name))
            }
            Event::Returned(teams) => _ = self.of((2, "return"), teams, &[], "can come on again"),
            Event::Alarm(_) => _ = self.write((2, "alarm"), &[], "The alarm sounds".into()),
            Event::Objective { objective, held } => {
                let text = format!(
                    "{}: {} by the {} side",
                    self.board.objectives[objective].label.name,
                    if held { "won" } else { "lost" },
                    army.name
                );
                self.write((3, "objective"), &[], text);
            }
            Event::Refused(what) => {
                _ = self.write((2, "refused"), &[], format!("An illegal {what} is refused"))
            }
            Event::Ended { beaten } => {
                let text = beaten.map_or("The game reaches its cap, and is unfinished".into(), |side| {
                    format!("The {} side is beaten", self.board.armies[side].name)
                });
                self.write((1, "end"), &[], text);
            }
            _ => {}
        }
    }

    fn action(&mut self, event: Event) {
        match event {
            Event::Withdrew(team) => _ = self.effect("ambush", team, "slips away"),
            Event::Moved { teams, motive, roll, path, points } => {
                self.moved(teams, motive, roll, &path[..points.into()])
            }
            Event::Watching { teams, toward } => {
                _ = self.of(
                    (2, "watch"),
                    teams,
                    &[toward],
                    &format!("goes on overwatch, facing {}", self.place(toward)),
                )
            }
            Event::Covering { teams, aim } => {
                _ = self.of(
                    (2, "covering"),
                    teams,
                    &[aim],
                    &format!("gives covering fire on {}", self.place(aim)),
                )
            }
            Event::Rallied(team) => {
                _ = self.of((2, "rally"), Teams::only(team), &[], "is rallied of 1 shock")
            }
            Event::Transferred { from, to } => {
                self.of(
                    (2, "transfer"),
                    Teams::only(from),
                    &[],
                    &format!("sends a man to {}", self.names(self.side, Teams::only(to))),
                );
            }
            Event::Fired { teams, target, manner, volley, needs, hits } => {
                let bands = volley
                    .dice
                    .iter()
                    .zip(needs)
                    .filter(|&(&dice, _)| dice > 0)
                    .map(|(dice, needs)| format!("{dice} on {needs}+"));
                let (name, at) = self.enemy(target);
                let how = ["", " on the move", " on the move", " from overwatch"][manner as usize];
                let text = format!(
                    "fires{how} at {name}: {} from {}",
                    plural(hits, "hit"),
                    bands.collect::<Vec<_>>().join(" and ")
                );
                self.of((2, "fire"), teams, &[at], &text);
            }
            Event::Threw { team, target, roll, lands } => {
                let (name, at) = self.enemy(target);
                let text =
                    format!("throws at {name}, rolls {roll} and {}", if lands { "hits" } else { "misses" });
                self.of((2, "grenade"), Teams::only(team), &[at], &text).roll = Some(roll);
            }
            Event::AimedAtArmour { team, target, manner, roll, needs } => {
                let (name, at) = self.enemy(target);
                let how = if manner == Manner::Overwatch { " from overwatch" } else { "" };
                let text = format!("fires{how} at {name}, needs {needs} and rolls {roll}");
                self.of((2, "fire"), Teams::only(team), &[at], &text).roll = Some(roll);
            }
            Event::Melee { teams, round, dice, kills, flees } => {
                let result = flees.map_or(format!("{} kills to {}", kills[0], kills[1]), |own| {
                    format!("the {} runs", ["attacker", "defender"][own])
                });
                let text = format!(
                    "fights {}, round {}: {} dice to {}, and {result}",
                    self.names(self.side.enemy(), teams[1]),
                    round + 1,
                    dice[0],
                    dice[1]
                );
                self.of(
                    (2, "close_combat"),
                    teams[0],
                    &[self.places[self.side.enemy()][teams[1].lead()]],
                    &text,
                );
            }
            Event::Boat { teams, news } => self.boat(teams, news),
            Event::Beam { light, roll } => self.beam(light, roll),
            Event::Marked { teams, by_light } => {
                self.of(
                    (2, "marker"),
                    teams,
                    &[],
                    if by_light {
                        "caught in the beam: a marker each"
                    } else {
                        "in a sentry's sight: a marker each"
                    },
                );
            }
            other => self.consequence(other),
        }
    }

    fn consequence(&mut self, event: Event) {
        match event {
            Event::Struck { team, cover, hits, kills, shock } => {
                let cover = match cover {
                    Cover::Open => "the open",
                    Cover::Light => "light cover",
                    Cover::Hard => "hard cover",
                };
                self.effect(
                    "hits",
                    team,
                    &format!(
                        "takes {} in {cover}: {}, {shock} shock",
                        plural(hits, "hit"),
                        plural(kills, "kill")
                    ),
                );
            }
            Event::Shocked { teams, shock } => {
                _ = self.of(
                    (3, "shock"),
                    teams,
                    &[],
                    &format!("takes {shock} shock{}", if teams.has_several() { " a team" } else { "" }),
                )
            }
            Event::Killed { team, men, cause } => {
                let kind = if cause == Cause::Withdrawn { "withdrawal" } else { "loss" };
                self.effect(
                    kind,
                    team,
                    &format!(
                        "loses {} ({})",
                        plural(men, "step"),
                        Cause::IDS[cause as usize].replace('_', " ")
                    ),
                )
                .steps = Some(men.into());
            }
            Event::LeaderHit { leader, wound: Wound::Stunned, .. } => {
                _ = self.of_leader((3, "wound"), leader, "is wounded, and out until the turn ends")
            }
            Event::LeaderHit { leader, wound: Wound::Light, .. } => {
                _ = self.of_leader((3, "wound"), leader, "is wounded, and has an order fewer")
            }
            Event::LeaderGone { leader, cause } => {
                let army = &self.board.armies[self.side];
                if (army.leaders[leader].section & army.vehicles).is_empty() {
                    self.of_leader(
                        (3, "loss"),
                        leader,
                        &format!("is lost ({})", Cause::IDS[cause as usize].replace('_', " ")),
                    )
                    .steps = Some(1);
                }
            }
            Event::Nerve { teams, nerve } => {
                self.of(
                    (3, "nerve"),
                    teams,
                    &[],
                    if nerve == Nerve::Broken {
                        "breaks"
                    } else {
                        ["is no longer pinned", "is pinned"][nerve as usize]
                    },
                );
            }
            Event::Gone(team) => _ = self.effect("gone", team, "is gone"),
            Event::Recycled { section, .. } => {
                _ = self.of((3, "recycled"), section, &[], "will be back in reserve next turn")
            }
            Event::Pierced { target, dice, needs, strikes, saves } => {
                self.effect(
                    "armour",
                    target,
                    &format!(
                        "takes {} from {dice} dice on {needs}+, and saves {saves}",
                        plural(strikes, "strike")
                    ),
                );
            }
            Event::Damaged { team, roll, effect } => {
                self.effect("damage", team, &format!("rolls {roll}: {}", damage(effect))).roll = Some(roll)
            }
            Event::Listened { team, cause, roll, up_to } => {
                let verb = if matches!(cause, Alarm::Sentry | Alarm::Searchlight) { "seen" } else { "heard" };
                let text = roll.map_or(format!("is {verb}"), |roll| {
                    format!("is {verb} on {up_to} or less, and the roll is {roll}")
                });
                self.effect("noise", team, &text).roll = roll;
            }
            other => self.command(other),
        }
    }
}

fn damage(effect: Effect) -> &'static str {
    match effect {
        Effect::Nothing => "no damage",
        Effect::Halts => "it cannot move in its next phase",
        Effect::Reverses => "it reverses",
        Effect::GunnerOut => "it cannot fire in its next phase",
        Effect::CrewOut => "it misses its next phase",
        Effect::Engine => "its speed is halved",
        Effect::Sights => "its sights are damaged",
        Effect::Commander => "its commander is hit",
        Effect::Immobilised => "it is immobilised",
        Effect::MachineGun => "its machine gun is lost",
        Effect::MainGun => "its gun is lost",
        Effect::KnockedOut => "it is knocked out",
        Effect::Explodes => "it blows up",
    }
}

impl Observer<(Side, Event)> for Log<'_> {
    fn notice(&mut self, &(side, event): &(Side, Event)) {
        self.side = side;
        self.action(event);
    }

    fn look(&mut self, describe: &dyn Fn(&mut Position)) {
        self.record.look(describe);
    }

    fn overhear(&mut self, side: Side, reason: &dyn Fn() -> Option<String>) {
        self.reasons[side] = reason();
    }
}
