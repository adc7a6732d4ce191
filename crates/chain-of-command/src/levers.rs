//! What a scenario's designer might change to move the odds. No unit has an arrival time: the command dice rule that.

use sandtable_core::fold;
use sandtable_input::{Dial, Levers, Node};
use std::ops::RangeInclusive;

/// A turn lasts about ten phases or more, so a limit of more turns than this share of the phases seldom ends a game.
const PHASES_IN_A_TURN: i32 = 10;

pub(crate) fn find(levers: &mut Levers) {
    for side in levers.entries("sides") {
        morale(levers, &side);
    }
    for force in levers.entries("forces") {
        units(levers, &force);
    }
    if levers.scenario.get("river").is_some() {
        levers.stock("boats.count", "the boats");
    }
    darkness(levers);
    // With no VP the limits only cut a game off, and the objectives decide nothing.
    if levers.scenario.get("victory").is_some() {
        length(levers);
        for path in levers.entries("objectives") {
            objective(levers, &path);
        }
        for path in levers.entries("scoring.exits") {
            let name = format!("each unit that leaves by the exit {}", levers.name(&path));
            levers.objective(&format!("{path}.each"), &name);
        }
        levers.thresholds("victory");
    }
}

/// A whole number at one path.
struct Figure<'a> {
    path: &'a str,
    now: i32,
    range: RangeInclusive<i32>,
    /// Of a change by one.
    size: f64,
}

impl Figure<'_> {
    fn add_to(self, levers: &mut Levers, words: impl Fn(i32) -> String) {
        let Figure { path, now, range, size } = self;
        let set = |value: i32| vec![(path.to_owned(), value.to_string())];
        let words = |value: i32| format!("{}, not {now}", words(value));
        levers.dial(Dial { now, range, size, set: &set, words: &words });
    }
}

fn plural(count: i32) -> &'static str {
    if count == 1 { "" } else { "s" }
}

fn morale(levers: &mut Levers, side: &str) {
    let path = &format!("{side}.morale");
    let Some(now) = levers.number(path) else { return };
    let name = levers.name(side);
    let figure = Figure { path, now, range: (now + 2) / 3..=(2 * now).min(100), size: 1.0 / f64::from(now) };
    figure.add_to(levers, |morale| format!("Give the {name} side a Force Morale of {morale}"));
}

fn side_of(levers: &Levers, force: &str) -> Option<String> {
    levers.scenario.at(&format!("{force}.side")).map(Node::as_setting).map(|side| fold(&side))
}

/// Each section, vehicle and senior leader is taken as an equal share of its side.
fn units(levers: &mut Levers, force: &str) {
    let side = side_of(levers, force);
    let allies = levers.entries("forces").into_iter().filter(|other| side_of(levers, other) == side);
    let counts = allies.flat_map(|ally| levers.entries(&format!("{ally}.units")));
    let total: i32 = counts.filter_map(|path| levers.number(&path)).sum();
    let force_name = levers.name(force);
    for path in levers.entries(&format!("{force}.units")) {
        let id = path.rsplit('.').next().unwrap_or_default();
        let charts = ["sections", "vehicles", "leaders"].map(|chart| format!("{chart}.{id}"));
        let chart = charts.iter().find(|chart| levers.scenario.at(chart).is_some());
        let kind = levers.name(chart.unwrap_or(&path));
        levers.units(&path, &force_name, &kind, 1.0 / f64::from(total.max(1)));
    }
}

fn darkness(levers: &mut Levers) {
    let path = "night.turns";
    let Some(now) = levers.number(path).filter(|&turns| turns > 0) else { return };
    // All of the night is taken as a quarter of a side's strength.
    let figure = Figure { path, now, range: 0..=(3 * now).min(200), size: 0.25 / f64::from(now) };
    figure.add_to(levers, |turns| format!("Let the night last {turns} turn{}", plural(turns)));
}

fn length(levers: &mut Levers) {
    let path = "limits.phases";
    let Some(now) = levers.number(path) else { return };
    let figure = Figure { path, now, range: (now + 2) / 3..=(3 * now).min(2000), size: 1.0 / f64::from(now) };
    figure.add_to(levers, |phases| format!("Play {phases} phase{}", plural(phases)));
    if levers.last_turn() * PHASES_IN_A_TURN <= now {
        levers.turns("limits.turns", &|turns| turns.to_string());
    }
}

fn objective(levers: &mut Levers, objective: &str) {
    let name = levers.name(objective);
    let keys = [("vp", ""), ("each_turn", "each turn of holding ")];
    for (key, when) in keys {
        let path = format!("{objective}.{key}");
        levers.objective(&path, &format!("{when}{name}"));
        for by_side in levers.entries(&path) {
            let side = levers.name(&format!("sides.{}", by_side.rsplit('.').next().unwrap_or_default()));
            levers.objective(&by_side, &format!("{when}{name}, to the {side} side,"));
        }
    }
    // One that states no worth has 1 VP.
    if keys.iter().all(|(key, _)| levers.scenario.at(&format!("{objective}.{key}")).is_none()) {
        let at_stake = levers.layout.vp.most - levers.layout.vp.least;
        let path = &format!("{objective}.vp");
        let figure = Figure { path, now: 1, range: 0..=5, size: 1.0 / f64::from(at_stake.max(1)) };
        figure.add_to(levers, |vp| format!("Make {name} worth {vp} VP"));
    }
}
