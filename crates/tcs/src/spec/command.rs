//! The command chart, and each side's limits on op sheets, as the files give them.

use super::{Bands, Keyed, Name};
use sandtable_input::{At, Roll};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The type of an op sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all, and the schema lists them as plain words")]
pub enum SheetKind {
    Move,
    HastyDefence,
    Attack,
    PreparedDefence,
}

impl SheetKind {
    /// In the order of the command chart.
    pub const ALL: [SheetKind; 4] =
        [SheetKind::Move, SheetKind::HastyDefence, SheetKind::Attack, SheetKind::PreparedDefence];

    /// Whether it is a hasty or a prepared defence.
    #[inline]
    pub fn defends(self) -> bool {
        matches!(self, SheetKind::HastyDefence | SheetKind::PreparedDefence)
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct CommandChart {
    pub dice: Roll,
    pub weights: Weights,
    pub sizes: Sizes,
    pub columns: Columns,
    /// By prep rating plus size: the lowest roll in each column.
    pub table: Bands<Vec<u8>>,
    /// A reserve is released on a die of the prep rating plus this, or more.
    pub reserve_roll: i8,
    /// 1.7: what is added to the dug-in shift of a defence that is prepared during play.
    pub late_defence: i8,
}

/// The weighted turns that a sheet gains in a turn.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Weights {
    pub unassigned: u8,
    pub assigned: u8,
    pub night: u8,
    pub engaged: u8,
    /// A factor, for a sheet of vehicles alone.
    pub vehicles: u8,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Sizes {
    /// The platoons that count as one.
    pub company: At<u8>,
    /// The most that a whole battalion counts.
    pub battalion: u8,
}

/// By type of sheet: the least weighted turns for each column.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Columns {
    #[serde(rename = "move")]
    pub march: At<Vec<u16>>,
    pub hasty_defence: At<Vec<u16>>,
    pub attack: At<Vec<u16>>,
    pub prepared_defence: At<Vec<u16>>,
}

/// One side's command (1.8, 5.1a).
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SideCommand {
    /// By the time from which it holds. Left out, it is 3.
    pub prep: Keyed<u8>,
    /// The most in effect at once. Left out, it is 100.
    pub sheets: At<u8>,
    /// Whether it may write sheets before play, which are in effect from the start. Left out, it may.
    pub sheets_at_start: bool,
    /// The objectives and zones that its higher commander wants taken.
    pub takes: Vec<Name>,
    /// The objectives that it must never leave undefended.
    pub holds: Vec<Name>,
}

impl Default for SideCommand {
    fn default() -> SideCommand {
        SideCommand {
            prep: Keyed::new(),
            sheets: At { value: 100, ..At::default() },
            sheets_at_start: true,
            takes: Vec::new(),
            holds: Vec::new(),
        }
    }
}

/// To whom a formation can be attached without adding to a sheet's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Attaches {
    /// 2.4.
    Anywhere,
    /// 3.5.
    Group,
    /// 3.2: and it can be on no other sheet.
    Regiment,
}
