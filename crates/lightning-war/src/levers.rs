//! What a scenario's designer might edit to move the odds.

use sandtable_core::{Side, fold};
use sandtable_input::{Dial, Levers, Node};

/// The table of each side's artillery.
const ARMS: [&str; 2] = ["attacker", "defender"];
/// A side's percentage of ammunition moves by so many points, since a smaller change is rounded away.
const AMMUNITION_NOTCH: i32 = 10;
const MOST_AMMUNITION: i32 = 1000;

pub fn find(levers: &mut Levers) {
    levers.turns("turns", &|turns| turns.to_string());
    for force in levers.entries("forces") {
        start(levers, &force);
        counts(levers, &force);
    }
    Side::BOTH.into_iter().for_each(|side| artillery(levers, side));
    for objective in levers.entries("objectives") {
        let name = levers.name(&objective);
        prize(levers, &format!("{objective}.vp"), &name);
        prize(levers, &format!("{objective}.each_turn"), &format!("each turn of holding {name}"));
    }
    for exit in levers.entries("scoring.exits") {
        let name = format!("each unit that leaves by {}", levers.name(&exit));
        levers.objective(&format!("{exit}.each"), &name);
    }
    levers.thresholds("victory");
    sudden_end(levers, "scoring.sudden_victory", "more");
    sudden_end(levers, "scoring.sudden_defeat", "less");
}

/// The total at `path` that ends the game early. `beyond` is the way from it in which others do too.
fn sudden_end(levers: &mut Levers, path: &str, beyond: &str) {
    let Some(now) = levers.number(path) else { return };
    let vp = &levers.layout.vp;
    levers.dial(Dial {
        now,
        range: now.min(vp.least)..=now.max(vp.most),
        size: 1.0 / f64::from((vp.most - vp.least).max(1)),
        set: &|total| vec![(path.to_owned(), total.to_string())],
        words: &|total| format!("End the game early at a total of {total} or {beyond}, not {now}"),
    });
}

fn last_key(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

/// The turn in which a force sets off, if it has somewhere to go.
fn start(levers: &mut Levers, force: &str) {
    let route = levers.scenario.at(&format!("{force}.route")).and_then(|route| route.read::<Vec<f64>>().ok());
    if route.is_none_or(|figures| figures.len() <= 2) {
        return;
    }
    let path = format!("{force}.starts");
    let name = levers.name(force);
    let now = levers.number(&path).unwrap_or(0).max(1);
    let last = levers.last_turn();
    levers.dial(Dial {
        now,
        range: 1..=now.max(last),
        // It moves only a part of one side.
        size: 0.5 / f64::from(last),
        set: &|turn| vec![(path.clone(), turn.to_string())],
        words: &|turn| format!("Have {name} set off in turn {turn}, not {now}"),
    });
}

/// One counter's share of those of its side. Steps would make a tank a tenth of a squad.
fn share(levers: &Levers, side: Side) -> f64 {
    let layout = levers.layout;
    let counters =
        layout.units.iter().filter(|unit| unit.steps > 0 && layout.forces[unit.force].side == side);
    1.0 / counters.count() as f64
}

fn counts(levers: &mut Levers, force: &str) {
    let stated = levers.scenario.at(&format!("{force}.side")).map(Node::as_setting).unwrap_or_default();
    let ids = levers.layout.sides.iter().map(|side| &side.id);
    let Ok(side) = sandtable_core::find("side", &stated, ids) else { return };
    let share = share(levers, Side::BOTH[side]);
    let name = levers.name(force);
    for count in levers.entries(&format!("{force}.units")) {
        let kind = levers.name(&format!("units.{}", last_key(&count))).to_lowercase();
        levers.units(&count, &name, &kind, share);
    }
}

/// A nation's own list of guns is a chart, so only a list that the scenario gives has levers of its own.
fn artillery(levers: &mut Levers, side: Side) {
    let arm = ARMS[side];
    let label = &levers.layout.sides[side];
    ammunition(levers, &format!("{arm}.ammunition"), &label.name);
    // The German method has one for each battery, whatever the scenario says.
    let first_observer = fold(&format!("{}_observer_1", label.id));
    if levers.layout.units.iter().any(|unit| fold(&unit.label.id) == first_observer) {
        levers.units(&format!("{arm}.observers"), &label.name, "observer", share(levers, side));
    }
    for asset in levers.entries(&format!("{arm}.guns")) {
        let name = format!("the {} {} asset", label.name, levers.name(&asset).to_lowercase());
        levers.stock(&format!("{asset}.ammunition"), &format!("the turns of fire for {name}"));
        let arrives = format!("{asset}.arrives");
        if let Some(now) = levers.number(&arrives).filter(|&turn| turn > 0) {
            levers.arrival(&arrives, &name, now, &|turn| turn.to_string());
        }
    }
}

/// The percentage of what its guns list.
fn ammunition(levers: &mut Levers, path: &str, side: &str) {
    let Some(now) = levers.number(path) else { return };
    let percent = |notches: i32| now + AMMUNITION_NOTCH * notches;
    let most = (3 * now).clamp(100, MOST_AMMUNITION);
    levers.dial(Dial {
        now: 0,
        range: -now / AMMUNITION_NOTCH..=(most - now) / AMMUNITION_NOTCH,
        // All of a side's shells are taken as half of its strength.
        size: 0.5 * f64::from(AMMUNITION_NOTCH) / f64::from(now.max(AMMUNITION_NOTCH)),
        set: &|notches| vec![(path.to_owned(), percent(notches).to_string())],
        words: &|notches| {
            format!("Give the {side} guns {}% of their ammunition, not {now}%", percent(notches))
        },
    });
}

/// The VP at `path`, which is a number or a table by side.
fn prize(levers: &mut Levers, path: &str, name: &str) {
    levers.objective(path, name);
    for own in levers.entries(path) {
        let side = levers.name(&format!("sides.{}", last_key(&own)));
        levers.objective(&own, &format!("{name}, for {side},"));
    }
}
