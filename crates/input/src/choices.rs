//! The table `choices` of a policy file: by side, kind and subject.

use super::node::{Node, Value};
use super::{At, Diagnostics, Place, Ranged, fold, unknown};
use indexmap::IndexMap;
use sandtable_core::{Choice, Choices};

pub(super) const CHOICES: &str = "choices";

type Table = IndexMap<String, IndexMap<String, IndexMap<String, At<i32>>>>;

/// What a policy file chooses for a side. A scenario may have changed since, so what it does not offer is a warning.
pub(super) fn read(
    file: &Node,
    side: &str,
    offered: impl FnOnce() -> Vec<Choice>,
    faults: &mut Diagnostics,
) -> Option<Choices> {
    let Some(table) = file.get(CHOICES) else { return Some(Choices::default()) };
    let by_side: Table = faults.keep(table.read())?;
    let Some((_, own)) = by_side.iter().find(|(id, _)| fold(id) == fold(side)) else {
        faults.warn(table.place.error(format!("the policy has `choices`, and none for the side `{side}`")));
        return Some(Choices::default());
    };
    let offered = offered();
    let names: Vec<String> = offered.iter().map(name).collect();
    let folded: Vec<String> = names.iter().map(|name| fold(name)).collect();
    let mut chosen = Vec::new();
    for (kind, subjects) in own {
        for (subject, value) in subjects {
            let name = format!("{kind}.{subject}");
            let wanted = fold(&name);
            match folded.iter().position(|offered| *offered == wanted) {
                Some(at) => chosen.push(
                    value.within(-Choice::MOST, Choice::MOST).map(|value| (offered[at].clone(), value)),
                ),
                None => faults.warn(unknown("choice", &name, &names).or_at(&value.place)),
            }
        }
    }
    faults.keep_all(chosen).map(Choices)
}

fn name(choice: &Choice) -> String {
    format!("{}.{}", choice.kind, choice.subject)
}

/// A choice of a side as a figure that can be searched, from where `policy` has it.
pub(super) fn ranged(choice: &Choice, side: &str, policy: &Node) -> Ranged {
    let path = format!("{CHOICES}.{side}.{}", name(choice));
    let whole = |value: i32| Node::new(Value::Whole(value.into()), &Place::default());
    let own = policy.at(&path).cloned().unwrap_or_else(|| whole(0));
    Ranged::new(path, &own, &[-Choice::MOST, Choice::MOST].map(whole))
}
