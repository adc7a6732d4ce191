//! Words for op sheets and reserves.

use super::{ACTION, EFFECT, Log, count};
use crate::event::{Command, Ending};
use crate::spec::SheetKind;
use sandtable_core::{LogEntry, Side};

impl Log<'_> {
    pub(super) fn command(&self, side: Side, event: &Command) -> Option<LogEntry> {
        let board = self.board;
        let forces = |forces: &[u16]| {
            forces.iter().map(|&force| board.force(force).name.as_str()).collect::<Vec<_>>().join(", ")
        };
        let (kind, depth, roll, text) = match *event {
            Command::Posted { force, .. } if board.force(force).areas.len() == 1 => return None,
            Command::Posted { force, area } => {
                ("orders", ACTION, None, format!("{} joins {}", forces(&[force]), board.area(area).name))
            }
            Command::Drawn {
                sheet,
                kind,
                ref route,
                forces: ref listed,
                ref reserves,
                size,
                fails_at,
                rally,
            } => {
                let mission = match kind {
                    SheetKind::Move => "move to",
                    SheetKind::HastyDefence => "hasty defence of",
                    SheetKind::Attack => "attack",
                    SheetKind::PreparedDefence => "prepared defence of",
                };
                let places: Vec<&str> = route.iter().map(|&place| board.place(place).name.as_str()).collect();
                let held = if reserves.is_empty() {
                    String::new()
                } else {
                    format!("; in reserve {}", forces(reserves))
                };
                let fails = match rally.map(|cell| self.hex(cell)) {
                    _ if fails_at == 100 => String::new(),
                    Some(hex) => format!("; fails at {fails_at}% lost, to rally at {hex}"),
                    None => format!("; fails at {fails_at}% lost"),
                };
                let text = format!(
                    "Op sheet {sheet} is drawn for {}: {mission} {}; size {size}{held}{fails}",
                    forces(listed),
                    places.join(", then ")
                );
                ("sheet_drawn", ACTION, None, text)
            }
            Command::Rolled { sheet, weighted_turns, prep, needs, roll } => {
                let turns = count(weighted_turns.into(), "weighted turn");
                (
                    "sheet_roll",
                    ACTION,
                    Some(roll),
                    format!(
                        "Op sheet {sheet}, with {turns} and prep rating {prep}, needs {needs}: roll {roll}"
                    ),
                )
            }
            Command::InEffect { sheet } => {
                ("sheet_in_effect", EFFECT, None, format!("Op sheet {sheet} takes effect"))
            }
            Command::Leg { .. } if self.turn == 0 => return None,
            Command::Leg { sheet, place } => (
                "sheet_leg",
                ACTION,
                None,
                format!("Op sheet {sheet} is now for {}", board.place(place).name),
            ),
            Command::Ended { sheet, how } => {
                let how = match how {
                    Ending::Done => "is done, and its forces are unassigned",
                    Ending::Failed => "has failed, and its forces are unassigned",
                    Ending::CalledOff => "is called off, and its forces are unassigned",
                    Ending::Replaced => "has no force left on it",
                    Ending::Discarded => "is discarded",
                };
                ("sheet_ended", ACTION, None, format!("Op sheet {sheet} {how}"))
            }
            Command::Detached { force } => (
                "assignment",
                EFFECT,
                None,
                format!("{} is left without its battalion, unassigned", forces(&[force])),
            ),
            Command::ReserveRoll { force, area, needs, roll } => {
                let to = area.map_or("its op sheet", |area| &board.area(area).name);
                let result = if roll >= needs { "released" } else { "still waits" };
                (
                    "reserve_roll",
                    ACTION,
                    Some(roll),
                    format!(
                        "{} is called from reserve to {to}: needs {needs}, roll {roll}, {result}",
                        forces(&[force])
                    ),
                )
            }
            Command::DugIn(unit) => {
                return Some(self.entry(
                    "dig_in",
                    EFFECT,
                    &[unit],
                    &[],
                    format!("{} digs in", self.unit(unit)),
                ));
            }
        };
        Some(self.by(side, roll, self.entry(kind, depth, &[], &[], text)))
    }
}
