//! What every system makes of a policy file.

use super::{At, PolicyKind, Result};
use sandtable_core::Side;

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
