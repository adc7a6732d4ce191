//! What every system makes of a policy file.

use super::{At, PolicyKind, Result};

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
