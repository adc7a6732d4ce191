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
    /// The dice that are rolled to put an op sheet into effect.
    pub dice: Roll,
    /// The weighted turns that a draft op sheet gains in a turn. The lowest figure that applies counts.
    pub weights: Weights,
    /// How the size of an op sheet is counted.
    pub sizes: Sizes,
    /// The weighted turns that each type of op sheet needs to reach each column of `table`.
    pub columns: Columns,
    /// The rows, in bands of prep rating plus size. Each lists the lowest roll that puts a sheet into effect, column by
    /// column. Write 0 for a dash.
    pub table: Bands<Vec<u8>>,
    /// A reserve is released when one die is at least the side's prep rating plus this.
    pub reserve_roll: i8,
    /// What is added to the dug-in shift on a defence that was prepared during play. It never counts worse than Fire
    /// Mode.
    pub late_defence: i8,
}

/// The weighted turns that a sheet gains in a turn.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Weights {
    /// The weighted turns gained when all the draft's forces are unassigned.
    pub unassigned: u8,
    /// The weighted turns gained when any of its forces has orders.
    pub assigned: u8,
    /// The weighted turns gained at night.
    pub night: u8,
    /// The weighted turns gained when any of its forces fired or was fired on.
    pub engaged: u8,
    /// The factor by which the gain is multiplied for a sheet of vehicles alone.
    pub vehicles: u8,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Sizes {
    /// How many platoons count as 1 toward the size.
    pub company: At<u8>,
    /// The most that a whole battalion counts toward the size.
    pub battalion: u8,
}

/// By type of sheet: the least weighted turns for each column.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Columns {
    /// The least weighted turns for each column, for a move.
    #[serde(rename = "move")]
    pub march: At<Vec<u16>>,
    /// The least weighted turns for each column, for a hasty defence.
    pub hasty_defence: At<Vec<u16>>,
    /// The least weighted turns for each column, for an attack.
    pub attack: At<Vec<u16>>,
    /// The least weighted turns for each column, for a prepared defence.
    pub prepared_defence: At<Vec<u16>>,
}

/// One side's command (1.8, 5.1a).
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SideCommand {
    /// Its prep rating, by the time from which each figure holds. With a lower rating, op sheets take effect sooner.
    /// Left out, it is 3.
    pub prep: Keyed<u8>,
    /// The most op sheets that it may have in effect at once. Left out, it is 100.
    pub sheets: At<u8>,
    /// Whether it may write sheets before play, which are in effect from the start. Left out, it may.
    pub sheets_at_start: bool,
    /// The objectives and zones that its higher commander wants taken. A policy's `intent` adds to their worth. Left
    /// out, there are none.
    pub takes: Vec<Name>,
    /// The objectives that it must never leave undefended. Left out, there are none.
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
    /// To any op sheet.
    Anywhere,
    /// To a sheet of its own battle group.
    Group,
    /// To a sheet of its own regiment. It can be on no other.
    Regiment,
}
