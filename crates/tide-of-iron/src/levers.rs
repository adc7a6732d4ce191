//! The edits that a scenario's designer might make to move the odds.

use sandtable_core::{Side, find as find_name};
use sandtable_input::{Dial, Levers, UnitLine};
use std::ops::RangeInclusive;

pub(crate) fn find(levers: &mut Levers) {
    levers.turns("turns.rounds", &|rounds| rounds.to_string());
    for force in levers.entries("forces") {
        arrival(levers, &force);
        units(levers, &force);
    }
    for side in levers.entries("sides") {
        let name = format!("the {} side's starting strategy cards", levers.name(&side));
        levers.stock(&format!("{side}.cards"), &name);
    }
    let levels = levers.entries("victory");
    for level in &levels {
        let name = levers.name(level);
        let words = |count, now| format!("Make the tanks that {name} needs {count}, not {now}");
        count(levers, &format!("{level}.tanks.count"), &words);
    }
    for sudden in levers.entries("scoring.sudden") {
        let name = levers.name(&sudden);
        for key in ["objectives", "steps", "exits"] {
            let words = |count, now| format!("Make the {key} that win at once by {name} {count}, not {now}");
            count(levers, &format!("{sudden}.{key}"), &words);
        }
    }
    let edges: Vec<(String, i32)> = (levels.iter().map(|level| format!("{level}.from")))
        .filter_map(|path| Some((path.clone(), levers.number(&path)?)))
        .collect();
    // Where no level needs VP, what scores decides nothing.
    if !edges.is_empty() {
        thresholds(levers, &edges);
        values(levers);
    }
}

/// A force that waits on the weather has no round, so the roll that it first needs is turned instead.
fn arrival(levers: &mut Levers, force: &str) {
    let name = levers.name(force);
    let path = format!("{force}.round");
    if let Some(round) = levers.number(&path).filter(|&round| round > 0) {
        levers.arrival(&path, &name, round, &|round| round.to_string());
    }
    let bands = levers.entries(&format!("{force}.weather"));
    let round_of = |path: &&String| path.rsplit('.').next().and_then(|round| round.parse::<i32>().ok());
    if let Some(first) = bands.iter().min_by_key(round_of) {
        let words = |roll, now| format!("Let {name} first come on a roll of {roll} or more, not {now}");
        // A pip is a sixth of a round's delay.
        let size = 0.5 / 6.0 / f64::from(levers.last_turn());
        number(levers, first, |_| 1..=6, size, &words);
    }
}

fn units(levers: &mut Levers, force: &str) {
    let name = levers.name(force);
    let share = share_of_a_unit(levers, force);
    let path = format!("{force}.units");
    for entry in levers.entries(&path) {
        let kind = kind_name(levers, &entry[path.len() + 1..]);
        levers.units(&entry, &name, &kind, share);
    }
    // A list of lines is replaced whole.
    let lines: Vec<UnitLine> =
        levers.scenario.at(&path).and_then(|node| node.read().ok()).unwrap_or_default();
    for (at, line) in lines.iter().enumerate() {
        let now = i32::from(line.count);
        let kind = kind_name(levers, &line.counter);
        let hex = line.hex.as_ref().map_or(String::new(), |hex| format!(" in {hex}"));
        let set = |count: i32| {
            let each = lines.iter().enumerate();
            let spelt =
                each.map(|(other, line)| spell(line, if other == at { count } else { line.count.into() }));
            vec![(path.clone(), spelt.collect::<Vec<_>>().join(", "))]
        };
        let words = |count| format!("Give {name} {count} of {kind}{hex}, not {now}");
        levers.dial(Dial { now, range: 0..=now + 2, size: share, set: &set, words: &words });
    }
}

/// A line with another count, and with no comma.
fn spell(line: &UnitLine, count: i32) -> String {
    let mut words = vec![count.to_string(), line.counter.clone()];
    words.extend(line.hex.as_ref().map(|hex| format!("at {hex}")));
    words.extend((line.lost > 0).then(|| format!("-{}", line.lost)));
    words.extend((!line.states.is_empty()).then(|| format!("({})", line.states.join(" "))));
    words.join(" ")
}

fn kind_name(levers: &Levers, kind: &str) -> String {
    let squad = format!("squads.{kind}");
    levers.name(&if levers.scenario.at(&squad).is_some() { squad } else { format!("vehicles.{kind}") })
}

/// One over the number of units on a force's side.
fn share_of_a_unit(levers: &Levers, force: &str) -> f64 {
    let layout = levers.layout;
    let id = levers.scenario.at(&format!("{force}.side")).map(|side| side.as_setting()).unwrap_or_default();
    let side = Side::BOTH[find_name("side", &id, layout.sides.iter().map(|side| &side.id)).unwrap_or(0)];
    let own = layout.units.iter().filter(|unit| unit.steps > 0 && layout.forces[unit.force].side == side);
    1.0 / own.count().max(1) as f64
}

/// What objectives and exits pay.
fn values(levers: &mut Levers) {
    for objective in levers.entries("objectives") {
        let name = levers.name(&objective);
        let is_given = |key: &str| levers.scenario.at(&format!("{objective}.{key}")).is_some();
        if !is_given("vp") && !is_given("each_turn") {
            levers.dial(Dial {
                now: 1,
                range: 0..=5,
                size: vp_size(levers),
                set: &|vp| vec![(format!("{objective}.vp"), vp.to_string())],
                words: &|vp| format!("Make {name} worth {vp} VP, not 1"),
            });
        }
        for (key, when, times) in [("vp", "", 1), ("each_turn", " a round", levers.last_turn())] {
            let path = format!("{objective}.{key}");
            let to_side = |entry: String| {
                let side = levers.name(&format!("sides.{}", &entry[path.len() + 1..]));
                (entry, format!(" to the {side} side"))
            };
            let mut worths: Vec<(String, String)> = levers.entries(&path).into_iter().map(to_side).collect();
            worths.push((path, String::new()));
            for (path, whom) in worths {
                let words = |vp, now| format!("Make {name} worth {vp} VP{when}{whom}, not {now}");
                number(levers, &path, |now| 0..=3 * now + 2, vp_size(levers) * f64::from(times), &words);
            }
        }
    }
    for exit in levers.entries("scoring.exits") {
        levers
            .objective(&format!("{exit}.each"), &format!("each unit that leaves by {}", levers.name(&exit)));
    }
}

/// The least totals of the levels, each with its path, move together.
fn thresholds(levers: &mut Levers, edges: &[(String, i32)]) {
    let vp = &levers.layout.vp;
    let lowest = edges.iter().map(|&(_, from)| from).min().unwrap_or(0);
    let highest = edges.iter().map(|&(_, from)| from).max().unwrap_or(0);
    levers.dial(Dial {
        now: 0,
        range: (vp.least + 1 - highest).min(0)..=(vp.most - lowest).max(0),
        size: vp_size(levers),
        set: &|shift| edges.iter().map(|(path, from)| (path.clone(), (from + shift).to_string())).collect(),
        words: &|shift| {
            let verb = if shift > 0 { "Raise" } else { "Lower" };
            format!("{verb} every victory threshold by {} VP", shift.abs())
        },
    });
}

fn vp_size(levers: &Levers) -> f64 {
    1.0 / f64::from((levers.layout.vp.most - levers.layout.vp.least).max(1))
}

/// A count that a victory needs. All of it is taken as half of what is at stake.
fn count(levers: &mut Levers, path: &str, words: &dyn Fn(i32, i32) -> String) {
    if let Some(now) = levers.number(path).filter(|&now| now > 0) {
        number(levers, path, |now| 1..=2 * now + 1, 0.5 / f64::from(now), words);
    }
}

/// The number at a path, if there is one. `words` takes the new value, and then the present one.
fn number(
    levers: &mut Levers,
    path: &str,
    range: fn(i32) -> RangeInclusive<i32>,
    size: f64,
    words: &dyn Fn(i32, i32) -> String,
) {
    let Some(now) = levers.number(path) else { return };
    let set = |value: i32| vec![(path.to_owned(), value.to_string())];
    levers.dial(Dial { now, range: range(now), size, set: &set, words: &|value| words(value, now) });
}
