//! The figures of a policy that training may change.

use super::{Inputs, Library, Ranged, Registry, Result};
use sandtable_core::Side;

/// Among a system's policies. It names each side's table, and gives a range for each weight in them.
const LIMITS: &str = "parts/weights";

impl Inputs {
    /// The weights of a side's policy: those that its system lists, and any to which the file gives a range.
    pub fn weights(&self, side: Side, registry: &Registry) -> Result<Vec<Ranged>> {
        let library = Library::policies(&registry.policies, self.system.name);
        let policy = &self.policies[side].1;
        let mut weights = policy.ranged();
        if library.built_in(LIMITS).is_none() {
            return Ok(weights);
        }
        let (_, limits) = library.open(LIMITS)?;
        let tables = limits.get("tables").and_then(|tables| tables.items().get(side as usize));
        let table = tables.map_or(String::new(), |table| table.as_setting() + ".");
        weights.retain(|weight| weight.path.starts_with(&table));
        for (keys, ends) in limits.get("ranges").into_iter().flat_map(|ranges| ranges.leaves()) {
            let path = format!("{table}{}", keys.join("."));
            if let (Some(node), Ok(ends)) =
                (policy.at(&path).filter(|node| node.range.is_none()), ends.items().try_into())
            {
                weights.push(Ranged::new(path, node, ends));
            }
        }
        Ok(weights)
    }
}
