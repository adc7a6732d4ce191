//! Words for what has no counter: artillery, deliveries, towers and the score.

use super::{ACTION, EFFECT, Log, count};
use crate::board::{Shoot, UnitId};
use crate::event::Event;
use crate::orders::{Shell, Spotter};
use crate::staff::{Call, Firing};
use sandtable_core::{LogEntry, Side};
use sandtable_geometry::hex::Cell;

fn unit_of(observer: &Spotter) -> &[UnitId] {
    if let Spotter::Unit(id) = observer { std::slice::from_ref(id) } else { &[] }
}

impl Log<'_> {
    pub(super) fn support(&mut self, event: &Event) -> Option<LogEntry> {
        let board = self.board;
        Some(match *event {
            Event::Prepared { side, plot, roll, shoot, landed } => {
                let text = format!(
                    "{} on {}: {}",
                    self.plotted(side, plot),
                    self.hex(plot.target),
                    self.shoot(roll, shoot, landed)
                );
                self.by(side, roll, self.entry("mission", ACTION, &[], &[plot.target], text))
            }
            Event::Called(side, call) => self.called(side, call),
            Event::Mission { side, batteries, shell, rounds, target, roll, shoot, landed } => {
                let fire = self.fire_of(side, batteries, shell);
                let result = self.shoot(Some(roll), shoot, landed);
                let spent = count(u32::from(rounds) * batteries.count_ones(), "round");
                let text = format!("The {fire} on {}: {result}; {spent} spent", self.hex(target));
                self.by(side, Some(roll), self.entry("mission", ACTION, &[], &[target], text))
            }
            Event::LongGunsReady { gun, roll, count } => {
                let gun = &board.long_guns[usize::from(gun)];
                let text = format!("{}: {count} can fire (roll {roll})", gun.name);
                self.by(gun.side, Some(roll), self.entry("long_guns", 1, &[], &[], text))
            }
            Event::LongShot { gun, target, roll, shoot, landed } => {
                let gun = &board.long_guns[usize::from(gun)];
                let fall = if matches!(shoot, Shoot::Good | Shoot::Bad) {
                    format!(", which falls {}", self.landing(landed))
                } else {
                    String::new()
                };
                let text = format!(
                    "{} on {}: {}{fall}",
                    gun.name,
                    self.hex(target),
                    self.shoot(Some(roll), shoot, landed)
                );
                self.by(gun.side, Some(roll), self.entry("mission", ACTION, &[], &[target], text))
            }
            Event::FriendlyFire => {
                let text = format!(
                    "The rockets fall behind their own front line, which forfeits {} VP",
                    board.scoring.friendly_fire
                );
                self.by(Side::First, None, self.entry("friendly_fire", EFFECT, &[], &[], text))
            }
            Event::Mustered { force, roll, ready } => {
                let force = board.force(force);
                let text = format!("{} has {ready} of {} ready (roll {roll})", force.name, force.units.len());
                self.by(force.side, Some(roll), self.entry("readiness", 1, &[], &[], text))
            }
            Event::Resupplied { side, delivery } => {
                let rounds =
                    board.armies[side].resupply[delivery].1.iter().flatten().map(|&rounds| u32::from(rounds));
                let text = format!("{} artillery receives {}", self.army(side), count(rounds.sum(), "round"));
                self.by(side, None, self.entry("resupply", 1, &[], &[], text))
            }
            Event::Exited { unit, cell } => self.entry(
                "exit",
                ACTION,
                &[unit],
                &[cell],
                format!("{} leaves the map from {}", self.unit(unit), self.hex(cell)),
            ),
            Event::TowerTaken { tower, side } => {
                let tower = &board.towers[usize::from(tower)];
                let text =
                    format!("{} has a {} spotting team from the next turn", tower.name, self.army(side));
                self.by(side, None, self.entry("tower", EFFECT, &[], &[tower.cell], text))
            }
            Event::End { vp, ref metrics, .. } if board.scoring.has_table => {
                self.heading = None;
                let parts = board.columns.iter().zip(metrics).filter(|&(_, &value)| value != 0);
                let parts = parts.filter_map(|(column, value)| {
                    Some(format!("; {} {value:+}", column.metric(board).vp_source?))
                });
                let early = if self.turn < board.schedule.last_turn() { ", which ends the game" } else { "" };
                let text =
                    format!("{} total {vp} VP{early}{}", self.army(Side::First), parts.collect::<String>());
                self.by(Side::First, None, self.entry("score", 0, &[], &[], text))
            }
            _ => return None,
        })
    }

    fn called(&self, side: Side, call: Call) -> LogEntry {
        let (fire, target) = match call {
            Call::Batteries(Firing { mission, batteries, .. }) => {
                (self.fire_of(side, batteries, mission.shell), mission.target)
            }
            Call::LongGun { gun, target, .. } => {
                (format!("a shot from {}", self.board.long_guns[usize::from(gun)].name), target)
            }
        };
        let observer = call.observer();
        let caller = observer.map_or(format!("{} headquarters", self.army(side)), |observer| {
            self.observer(observer).to_owned()
        });
        let text = format!("{caller} calls {fire} on {}", self.hex(target));
        self.by(
            side,
            None,
            self.entry("call", ACTION, observer.as_ref().map_or(&[], unit_of), &[target], text),
        )
    }

    fn fire_of(&self, side: Side, batteries: u64, shell: Shell) -> String {
        let listed = self.board.armies[side].batteries.iter().enumerate();
        let firing = listed.filter(|(at, _)| batteries >> at & 1 != 0);
        let names: Vec<&str> = firing.map(|(_, battery)| battery.name.as_str()).collect();
        let shell = match shell {
            Shell::He => "HE",
            Shell::Fast => "fast fire",
            Shell::Continuous => "continuous fire",
            Shell::Smoke => "smoke",
            Shell::Illum => "illumination",
        };
        format!("{shell} from {}", names.join(" and "))
    }

    fn observer(&self, observer: Spotter) -> &str {
        match observer {
            Spotter::Unit(id) => self.unit(id),
            Spotter::Tower(tower) => &self.board.towers[usize::from(tower)].name,
        }
    }

    fn shoot(&self, roll: Option<u8>, shoot: Shoot, landed: Option<Cell>) -> String {
        let result = match shoot {
            Shoot::None => "no shoot".to_owned(),
            Shoot::Scatter => format!("scatters, and falls {}", self.landing(landed)),
            Shoot::Bad => "bad shoot".to_owned(),
            Shoot::Good => "good shoot".to_owned(),
        };
        roll.map_or(result.clone(), |roll| format!("roll {roll}, {result}"))
    }
}
