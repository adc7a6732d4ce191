//! A board in the neutral terms that tallies and reports use.

use super::board::{ATTACKER, Army, Battery, BatteryInfo, Board, DEFENDER, formations};
use super::columns::Column;
use super::event::{Cause, Rule};
use super::spec::{GunType, Method, Spec};
use sandtable_core::scene::{Line, Region, Scene, Stroke};
use sandtable_core::scoring::listed;
use sandtable_core::{Layout, Named, Side, fold};
use std::collections::BTreeSet;

/// Whether the scenario has what a rule needs. A run lists only those that it has.
fn is_in_play(rule: Rule, board: &Board) -> bool {
    let any = |holds: &dyn Fn(&Army) -> bool| board.armies.iter().any(holds);
    let has = |holds: &dyn Fn(&BatteryInfo) -> bool| any(&|army| army.guns.batteries.iter().any(holds));
    let uses = |method| has(&|battery| battery.method == method);
    match rule {
        Rule::MortarRange => has(&|battery| battery.kind == GunType::Mortar),
        Rule::Rockets => has(&|battery| battery.kind == GunType::Rocket),
        Rule::Estimate => uses(Method::German),
        Rule::BritishCall => uses(Method::British),
        Rule::AmericanCall | Rule::HigherEchelon | Rule::PlatoonCall => uses(Method::American),
        Rule::Direct => any(&|army| army.guns.direct.any()),
        Rule::Plan | Rule::PlanPhase | Rule::Intelligence => {
            any(&|army| army.may_plan || !army.plan.is_empty())
        }
        Rule::Airburst => has(&|battery| battery.has_airburst),
        Rule::Phosphorus | Rule::Fires => board.artillery.white_phosphorus.0 > 0,
        Rule::Counterbattery | Rule::Displaced => board.counterbattery.allowed,
        Rule::Vehicles | Rule::AntiTank => any(&|army| army.troops.vehicles.any()),
        _ => true,
    }
}

pub fn layout(title: &str, spec: &Spec, board: &Board) -> Layout {
    let [first, second] = board.armies.each_ref().map(|army| &army.guns.nation);
    let mut layout = Layout {
        title: format!("{title} ({first} against {second}, {})", *spec.date),
        edition: spec.edition.clone(),
        sides: board.armies.each_ref().map(|army| army.label.clone()),
        levels: board.levels.clone(),
        vp: board.scoring.vp(),
        objectives: board.objectives.iter().map(|objective| objective.label.clone()).collect(),
        metrics: Column::all().map(|column| column.metric(board)).collect(),
        rules: Rule::listed(|rule| is_in_play(rule, board)),
        formations: formations(&board.armies),
        causes: Cause::IDS.map(String::from).into(),
        turns: std::iter::once("start".to_owned())
            .chain((1..=board.turns).map(|turn| turn.to_string()))
            .collect(),
        sites: board.ground.table.sites(),
        vp_title: vp_title(board),
        glosses: Column::all().map(|column| column.gloss(board)).collect(),
        ..Layout::default()
    };
    add_units(board, &mut layout);
    board.scoring.describe(&mut layout);
    layout.conditions.extend(conditions(board));
    layout
}

/// The total is a lead wherever the second side has VP of its own.
fn vp_title(board: &Board) -> String {
    let scoring = &board.scoring;
    let is_lead = scoring.prizes.iter().any(|prize| prize.at_end[DEFENDER] + prize.each_turn[DEFENDER] > 0)
        || scoring.exits.iter().any(|exit| exit.side == DEFENDER && exit.each > 0);
    if is_lead { format!("{} lead", board.armies[ATTACKER].label.name) } else { String::new() }
}

/// What the words for scoring leave unsaid.
fn conditions(board: &Board) -> Vec<String> {
    let mut sentences = Vec::new();
    for side in Side::BOTH {
        let objectives = board.objectives.iter().zip(&board.scoring.prizes);
        let held = objectives.filter(|(_, prize)| prize.holder == Some(side));
        let names: Vec<&String> = held.map(|(objective, _)| &objective.label.name).collect();
        if !names.is_empty() {
            sentences.push(format!(
                "The {} side starts with {}.",
                board.armies[side].label.name,
                listed(&names)
            ));
        }
    }
    if !board.objectives.is_empty() {
        sentences.push(format!(
            "A side takes an objective when a turn ends with its men on foot within {} m of it, and no enemy so near \
             but observers and gun crews.",
            board.fight.objective_within.0
        ));
    }
    sentences.push(format!("The last turn is turn {}.", board.turns));
    sentences
}

/// In the order of [`Board::number`], and then the batteries that are off the board.
fn add_units(board: &Board, layout: &mut Layout) {
    let mut ids = BTreeSet::new();
    // Two ids can meet, as those of a force `a` of `b_c` and of a force `a_b` of `c` do.
    let mut label = |id: &str, name: String| {
        let mut id = id.to_owned();
        while !ids.insert(fold(&id)) {
            id.push('b');
        }
        Named { id, name }
    };
    for (side, army) in Side::BOTH.into_iter().zip(&board.armies) {
        for unit in army.troops.all() {
            let info = &army.troops.units[unit];
            let gun =
                army.guns.direct.iter().find(|&battery| army.guns.batteries[battery].eyes == Some(unit));
            let force = match (info.force, gun) {
                (Some(force), _) => army.troops.forces[force].name.clone(),
                (None, Some(battery)) => asset_name(army, battery),
                (None, None) => format!("{} observers", army.label.name),
            };
            layout.add_unit(side, &force, label(&info.id, info.name.clone()), info.starts_with.into());
        }
    }
    for (side, army) in Side::BOTH.into_iter().zip(&board.armies) {
        for battery in army.guns.off_board() {
            let info = &army.guns.batteries[battery];
            let name = format!("{} {}", army.label.name, info.name.to_lowercase());
            layout.add_unit(side, &asset_name(army, battery), label(&info.id, name), 0);
        }
    }
}

/// That of the asset which a battery is part of, as in `Blue field batteries`.
fn asset_name(army: &Army, battery: Battery) -> String {
    let asset = &army.guns.assets[army.guns.batteries[battery].asset];
    let noun = if asset.batteries.has_several() { "batteries" } else { "battery" };
    format!("{} {} {noun}", army.label.name, asset.id.replace('_', " "))
}

pub fn scene(spec: &Spec, board: &Board) -> Scene {
    let table = &board.ground.table;
    let mut scene = table.scene(&spec.table, spec.terrain.iter().map(|(id, kind)| (id, kind.colour)));
    scene.objectives = board.objectives.iter().map(|objective| vec![table.drawn(objective.at)]).collect();
    for side in Side::BOTH {
        let army = &board.armies[side];
        for force in &army.troops.forces {
            let starts = board.line(side, force).map(|offset| board.in_line(offset, force.route[0]));
            scene.counters.extend(starts.map(|at| (table.drawn(at), side)));
            let points = force.route.iter().map(|&point| table.drawn(point)).collect();
            scene.lines.extend((force.route.len() > 1).then_some(Line { stroke: Stroke::Route, points }));
        }
        let sites = (0..table.sites()).filter(|&site| army.zone.holds(table.site_centre(site))).collect();
        scene.regions.push(Region {
            name: format!("{} observers", army.label.name),
            side: Some(side),
            sites,
        });
    }
    for ((id, exit), &area) in spec.scoring.exits.keys().zip(&board.scoring.exits).zip(&board.exits) {
        let sites = table.sites_in(area).collect();
        scene.regions.push(Region {
            name: format!("Exit {}", id.replace('_', " ")),
            side: Some(exit.side),
            sites,
        });
    }
    scene
}
