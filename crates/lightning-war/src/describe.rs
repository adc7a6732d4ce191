//! A board in the neutral terms that tallies and reports use.

use super::board::{Army, BatteryInfo, Board, formations};
use super::columns::Column;
use super::event::{Cause, Rule};
use super::spec::{GunType, Method, Spec};
use sandtable_core::scene::{Line, Region, Scene, Stroke};
use sandtable_core::{Layout, Side};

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
        ..Layout::default()
    };
    board.scoring.describe(&mut layout);
    layout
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
        scene.regions.push(Region { name: format!("Exit {id}"), side: Some(exit.side), sites });
    }
    scene
}
