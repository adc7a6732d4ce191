//! What every system makes of a policy file.

use super::{At, PolicyKind, Result, Within};
use sandtable_core::{MOST_CANDIDATES, SearchBudget, Side};

/// Makes the policy try its best few choices by short playouts before it decides.
#[derive(Clone, Copy, Debug, serde::Deserialize, schemars::JsonSchema)]
pub struct SearchSpec {
    /// The playouts spent on each decision, for all its candidates together.
    playouts: Within<u32, 2, 100_000>,
    /// How many turns each of those playouts lasts after the present turn.
    turns: Within<u16, 0, 1000>,
    /// The most choices that are tried for one decision.
    candidates: Within<usize, 2, { MOST_CANDIDATES as i32 }>,
}

impl SearchSpec {
    /// Its key in a policy's file.
    pub const KEY: &str = "search";

    /// What it allows.
    pub fn budget(self) -> SearchBudget {
        SearchBudget { playouts: self.playouts.0, turns: self.turns.0, candidates: self.candidates.0 }
    }
}

/// The table of weights that a heuristic policy has for a side, under the key `name`. A random policy has none.
pub fn doctrine_of<Doctrine>(
    kind: &At<PolicyKind>,
    table: Option<Doctrine>,
    name: &str,
) -> Result<Option<Doctrine>> {
    match **kind {
        PolicyKind::Random => Ok(None),
        PolicyKind::Heuristic if table.is_some() => Ok(table),
        PolicyKind::Heuristic => {
            Err(kind.place.error(format!("a heuristic policy for this side needs a table `{name}`")))
        }
    }
}

/// The side whose table a side plays by: that of its `role`, unless the file has only its own.
pub fn table_for<Doctrine>(tables: &[Option<Doctrine>; 2], side: Side, role: Side) -> Side {
    if tables[role].is_none() && tables[side].is_some() { side } else { role }
}
