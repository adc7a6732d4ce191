//! The figures of a policy that a search may change.

use super::{Inputs, Library, Node, Ranged, Registry, Result, choices};
use sandtable_core::{Choice, Side};

/// Among a system's policies. It names each side's table, and gives a range for each weight in them.
const LIMITS: &str = "parts/weights";

/// What a system says of its policies' weights. It may say nothing.
pub struct Limits(Option<Node>);

impl Limits {
    /// Those of the system of a name.
    pub fn of(system: &str, registry: &Registry) -> Result<Limits> {
        let library = Library::policies(&registry.policies, system);
        let opened = library.built_in(LIMITS).map(|name| library.open(&name)).transpose()?;
        Ok(Limits(opened.map(|(_, limits)| limits)))
    }

    /// All that it says, for a hash.
    pub fn literal(&self) -> String {
        self.0.as_ref().map(Node::literal).unwrap_or_default()
    }

    /// The key of the table in which a side's weights are, if each side has its own.
    fn table(&self, side: Side) -> Option<String> {
        Some(self.0.as_ref()?.get("tables")?.items().get(side as usize)?.as_setting())
    }

    /// A policy without the weights of the other side. One whose side plays the other's `role` keeps both.
    pub fn own_part(&self, side: Side, role: Side, mut policy: Node) -> Node {
        if role != side {
            return policy;
        }
        if let Some(other) = self.table(side.enemy()).filter(|other| Some(other) != self.table(side).as_ref())
        {
            policy.take(&other);
        }
        policy
    }

    /// The weights of a side's policy: those that the system lists, and any to which the file gives a range.
    fn weights(&self, side: Side, policy: &Node) -> Vec<Ranged> {
        let table = self.table(side).map_or(String::new(), |table| table + ".");
        let mut weights = policy.ranged();
        weights.retain(|weight| weight.path.starts_with(&table));
        let ranges = self.0.as_ref().and_then(|limits| limits.get("ranges"));
        for (keys, ends) in ranges.into_iter().flat_map(Node::leaves) {
            let path = format!("{table}{}", keys.join("."));
            if let (Some(node), Ok(ends)) =
                (policy.at(&path).filter(|node| node.range.is_none()), ends.items().try_into())
            {
                weights.push(Ranged::new(path, node, ends));
            }
        }
        weights
    }

    /// A policy's weights for a side in its `role`, and then what it may choose in a scenario. One with no weights chooses nothing.
    pub fn figures(
        &self,
        inputs: &Inputs,
        side: Side,
        role: Side,
        policy: &Node,
        offered: &[Choice],
    ) -> Vec<Ranged> {
        let mut figures = self.weights(role, policy);
        if !figures.is_empty() {
            let side = &inputs.header.sides[side];
            let chosen = offered.iter().map(|choice| choices::ranged(choice, side, policy));
            let chosen: Vec<Ranged> =
                chosen.filter(|choice| figures.iter().all(|known| known.path != choice.path)).collect();
            figures.extend(chosen);
        }
        figures
    }
}
