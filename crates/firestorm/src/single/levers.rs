//! The design levers of a single battle: each side's units and its modifier.

use crate::board::MOST_VALUE;
use sandtable_core::fold;
use sandtable_input::{Dial, Levers, Node};

pub(crate) fn find(levers: &mut Levers) {
    let layout = levers.layout;
    for (table, side) in ["attacker", "defender"].into_iter().zip(&layout.sides) {
        units(levers, &format!("{table}.units"), &side.name);
        modifier(levers, &format!("{table}.modifier"), &side.name);
    }
}

/// The count of each class that a side lists.
fn units(levers: &mut Levers, path: &str, side: &str) {
    let items = levers.scenario.at(path).into_iter().flat_map(Node::items);
    let classes: Vec<String> = items.map(|item| fold(&item.as_setting())).collect();
    let slots = levers.number("combat.slots").unwrap_or(1);
    for (_, class) in classes.iter().enumerate().filter(|&(at, class)| !classes[..at].contains(class)) {
        let others: Vec<&str> = classes.iter().filter(|other| *other != class).map(String::as_str).collect();
        let now = (classes.len() - others.len()) as i32;
        let list = |count: i32| [others.clone(), vec![class.as_str(); count as usize]].concat().join(",");
        levers.dial(Dial {
            now,
            range: 0..=now.max(slots - others.len() as i32),
            size: 1.0 / classes.len() as f64,
            set: &|count| vec![(path.to_owned(), list(count))],
            words: &|count| format!("Give the {side} side {count} of {class}, not {now}"),
        });
    }
}

fn modifier(levers: &mut Levers, path: &str, side: &str) {
    let now = levers.number(path).unwrap_or(0);
    let most = i32::from(MOST_VALUE);
    levers.dial(Dial {
        now,
        range: -most..=most,
        // A point is a face of the die.
        size: 1.0 / 6.0,
        set: &|modifier| vec![(path.to_owned(), modifier.to_string())],
        words: &|modifier| format!("Give the {side} side a modifier of {modifier:+}, not {now:+}"),
    });
}
