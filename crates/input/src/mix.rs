//! A policy file that holds a mix of policies, each with its share of the playouts.

use super::node::{Node, Value};
use super::{At, Diagnostics, InputError, Place};

const MIX: &str = "mix";
const SHARE: &str = "share";
const MOST_MEMBERS: usize = 64;
const MOST_SHARE: u32 = 1_000_000;

/// One policy of a mix.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    /// Its key in the file. A policy that is no mix has none.
    pub name: String,
    /// In proportion to the others'.
    pub share: u32,
    /// A whole policy file.
    pub policy: Node,
}

impl Node {
    /// The policies of this policy file. Each entry of its table `mix` lies over the rest of the file, and without
    /// that table the file is the only one.
    pub fn members(&self, faults: &mut Diagnostics) -> Option<Vec<Member>> {
        let mut common = self.clone();
        let Some(mix) = common.take(MIX) else {
            return Some(vec![Member { name: String::new(), share: 1, policy: common }]);
        };
        let count = mix.entries().count();
        let cause = format!("a mix is a table of 1 to {MOST_MEMBERS} policies");
        faults.keep(mix.place.require((1..=MOST_MEMBERS).contains(&count), cause))?;
        warn_of_unused(&common, &mix, faults);
        faults.keep_all(mix.entries().map(|(name, own)| {
            let mut own = own.clone();
            let share = own.take(SHARE).ok_or_else(|| InputError::missing(SHARE).or_at(&own.place))?;
            let share = share.read::<At<u32>>()?.within(1, MOST_SHARE)?;
            let mut policy = common.clone();
            policy.overlay(own);
            Ok(Member { name: name.to_owned(), share, policy })
        }))
    }

    /// The policy file of a mix, for the system of a name.
    pub fn mix(system: &str, members: impl Iterator<Item = Member>) -> Node {
        let place = Place::new(MIX);
        let mut file = Node::empty_table(&place);
        file.put(&["system"], Node::new(Value::Text(system.to_owned()), &place));
        for Member { name, share, mut policy } in members {
            policy.take("system");
            policy.take("title");
            file.put(&[MIX, &name, SHARE], Node::new(Value::Whole(share.into()), &place));
            file.put(&[MIX, &name], policy);
        }
        file
    }
}

/// Of the user's own values beside a mix that every member replaces.
fn warn_of_unused(common: &Node, mix: &Node, faults: &mut Diagnostics) {
    for (keys, value) in common.leaves().into_iter().filter(|(_, value)| !value.place.is_built_in()) {
        let has_its_own = |member: &Node| keys.iter().try_fold(member, |node, key| node.get(key)).is_some();
        if !keys.is_empty() && mix.entries().all(|(_, member)| has_its_own(member)) {
            let cause = format!("`{}` has no effect, as each policy of the mix has its own", keys.join("."));
            faults.warn(value.place.error(cause).help("change it under `mix`"));
        }
    }
}
