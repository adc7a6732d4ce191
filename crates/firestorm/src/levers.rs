//! The design levers of a campaign: its length, its units and their turns, its supply and what scores.

use crate::board::{ALLIED, GERMAN, MOST_ROUNDS};
use sandtable_core::fold;
use sandtable_input::{Dial, Levers, Node};
use std::collections::BTreeMap;

/// The most copies of one unit that are tried.
const MOST_ADDED: i32 = 3;

pub(crate) fn find(levers: &mut Levers) {
    let zones = words_at(levers, "zones_in_play");
    length(levers);
    for formation in levers.entries("formations") {
        if words_at(levers, &format!("{formation}.zone")).iter().any(|zone| zones.contains(zone)) {
            arrivals(levers, &formation);
            counts(levers, &formation);
        }
    }
    for zone in &zones {
        supply(levers, zone, zones.len() > 1);
    }
    objectives(levers);
    levers.thresholds("victory");
}

/// The name or the list of names at a path, in one spelling.
fn words_at(levers: &Levers, path: &str) -> Vec<String> {
    levers.scenario.at(path).into_iter().flat_map(Node::items).map(|item| fold(&item.as_setting())).collect()
}

/// A round that is added has the initiative of the last one listed, and fair weather.
fn length(levers: &mut Levers) {
    let now = levers.last_turn();
    let listed = levers.entries("rounds").len() as i32;
    let is_cut = levers.number("last_round").is_some();
    let stated = |key| Some((key, levers.scenario.at(&format!("rounds.{listed}.{key}"))?.as_setting()));
    let model: Vec<(&str, String)> = ["initiative", "bonus", "ties"].into_iter().filter_map(stated).collect();
    let set = |rounds: i32| {
        let mut set = Vec::new();
        for round in listed + 1..=rounds {
            set.extend(model.iter().map(|(key, value)| (format!("rounds.{round}.{key}"), value.clone())));
        }
        set.extend((is_cut || rounds < listed).then(|| ("last_round".to_owned(), rounds.to_string())));
        set
    };
    levers.dial(Dial {
        now,
        range: (now + 2) / 3..=(3 * now).min(MOST_ROUNDS as i32),
        size: 1.0 / f64::from(now),
        set: &set,
        words: &|rounds| format!("Play {rounds} round{}, not {now}", if rounds == 1 { "" } else { "s" }),
    });
}

fn turn_of(levers: &Levers, unit: &str) -> i32 {
    levers.number(&format!("{unit}.turn")).unwrap_or(0)
}

fn count_of(levers: &Levers, unit: &str) -> i32 {
    levers.number(&format!("{unit}.count")).unwrap_or(1)
}

/// The units of a formation that are on one turn's list move together.
fn arrivals(levers: &mut Levers, formation: &str) {
    let mut lists: BTreeMap<i32, Vec<String>> = BTreeMap::new();
    for unit in levers.entries(&format!("{formation}.units")) {
        if turn_of(levers, &unit) > 0 && count_of(levers, &unit) > 0 {
            lists.entry(turn_of(levers, &unit)).or_default().push(unit);
        }
    }
    let last = levers.last_turn();
    for (now, units) in lists {
        let name = match &units[..] {
            [unit] => levers.name(unit),
            _ => format!("{} (turn {now} reinforcements)", levers.name(formation)),
        };
        levers.dial(Dial {
            now,
            range: 1..=now.max(last),
            // It moves only a part of one side.
            size: 0.5 / f64::from(last),
            set: &|turn| units.iter().map(|unit| (format!("{unit}.turn"), turn.to_string())).collect(),
            words: &|turn| format!("Bring {name} on in turn {turn}, not {now}"),
        });
    }
}

/// For each class in a formation, the count of the unit that is in play soonest.
fn counts(levers: &mut Levers, formation: &str) {
    let layout = levers.layout;
    let mut units = levers.entries(&format!("{formation}.units"));
    units.retain(|unit| levers.scenario.at(&format!("{unit}.at")).is_some());
    units.sort_by_cached_key(|unit| (turn_of(levers, unit), unit.clone()));
    let mut firsts = BTreeMap::new();
    for unit in units {
        firsts.entry(words_at(levers, &format!("{unit}.class"))).or_insert(unit);
    }
    let owner = words_at(levers, &format!("{formation}.side"));
    let side = if owner.contains(&fold(&layout.sides[GERMAN].id)) { GERMAN } else { ALLIED };
    let force = levers.name(formation);
    for unit in firsts.into_values() {
        let now = count_of(levers, &unit);
        let name = levers.name(&unit);
        levers.dial(Dial {
            now,
            range: 0..=now + MOST_ADDED,
            size: 1.0 / f64::from(layout.steps(side).max(1)),
            set: &|count| vec![(format!("{unit}.count"), count.to_string())],
            words: &|count| match count {
                0 => format!("Take {name} out of {force}"),
                _ => format!("Give {force} {count} of {name}, not {now}"),
            },
        });
    }
}

fn supply(levers: &mut Levers, zone: &str, has_others: bool) {
    let stocks = [
        ("opening_supply", "each beach's opening supply points"),
        ("beach_supply", "each beach's supply points a round"),
        ("mulberries", "the Mulberries"),
        ("air", "the air strikes a round"),
        ("cruisers", "the cruiser bombardments a round"),
    ];
    let place = if has_others { format!(" in the {} zone", zone.replace('_', " ")) } else { String::new() };
    for (key, name) in stocks {
        levers.stock(&format!("zones.{zone}.{key}"), &format!("{name}{place}"));
    }
}

/// An objective's worth is a number, or is split by when it is paid and to whom.
fn objectives(levers: &mut Levers) {
    let layout = levers.layout;
    for objective in &layout.objectives {
        let path = format!("objectives.{}", objective.id);
        levers.objective(&path, &objective.name);
        for (key, when) in [("vp", "at the end"), ("each_turn", "each round")] {
            let name = |side: &str| format!("{} (to the {side} side, {when})", objective.name);
            levers.objective(&format!("{path}.{key}"), &name(&layout.sides[ALLIED].name));
            for side in &layout.sides {
                levers.objective(&format!("{path}.{key}.{}", side.id), &name(&side.name));
            }
        }
    }
}
