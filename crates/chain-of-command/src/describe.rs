//! A board in the neutral terms that tallies and reports use.

use super::board::stakes::{UNFINISHED, formations, returns};
use super::board::{ATTACKER, Aim, Board, Bridge, Class, DEFENDER, unique};
use super::conditions;
use super::event::{Cause, Rule};
use super::spec::{Cover, Going, Spec, UnitLimit};
use sandtable_core::scene::{Ground, Region, Scene};
use sandtable_core::{Layout, Metric, Named, Side};
use sandtable_geometry::plane::{Point, Rect};

/// Whether the scenario has what a rule needs. A run lists only those that it has.
fn is_in_play(rule: Rule, spec: &Spec, board: &Board) -> bool {
    let armies = &board.armies;
    let surprise = board.night.surprise;
    let attacks_with = |class| surprise && armies[ATTACKER].teams.iter().any(|team| team.class == class);
    let has_vehicles = armies.iter().any(|army| army.vehicles.any());
    let table = &board.ground.table;
    let kinds = || table.kinds.iter().chain([&table.ground]).map(|&kind| &spec.terrain[kind]);
    match rule {
        Rule::SeniorOrders => armies.iter().any(|army| army.seniors.any()),
        Rule::Transfer => armies.iter().any(|army| army.all != army.firsts),
        Rule::EntryLimit => armies.iter().any(|army| army.one_unit_per != UnitLimit::Unlimited),
        Rule::Going => kinds().any(|kind| kind.going >= Going::Heavy),
        Rule::Cover => kinds().any(|kind| kind.cover != Cover::Open),
        Rule::Mortar => armies.iter().any(|army| army.mortars.any()),
        Rule::AntiTank | Rule::Charge | Rule::VehicleDamage | Rule::BailOut => has_vehicles,
        Rule::BoatCarried | Rule::BoatPickedUp | Rule::BoatRowed | Rule::BoatSunk | Rule::BoatRecycled => {
            board.has_boats()
        }
        Rule::Recycling | Rule::ChosenRecycling => armies.iter().any(|army| army.recycled.any()),
        Rule::Dawn => board.night.turns.0 > 0,
        Rule::NoiseVehicle | Rule::NoiseFlatOut => attacks_with(Class::Car),
        Rule::NoiseTank => attacks_with(Class::Tank),
        Rule::NoiseDouble | Rule::NoiseFiring | Rule::NoiseAssault | Rule::Spotting => surprise,
        Rule::Searchlight => surprise && !board.lights.at.is_empty(),
        Rule::Mines => board.ground.minefields.any(),
        Rule::Exit => !board.stakes.exits.is_empty(),
        _ => true,
    }
}

pub(crate) fn layout(title: &str, spec: &Spec, board: &Board) -> Layout {
    let armies = &board.armies;
    let turns = board.limits.turns.0;
    let stakes = &board.stakes;
    let mut layout = Layout {
        title: title.to_owned(),
        edition: spec.edition.clone(),
        sides: armies.each_ref().map(|army| Named { id: army.id.clone(), name: army.name.clone() }),
        levels: stakes.levels.clone(),
        by_conditions: true,
        unfinished: Some(UNFINISHED),
        caps: vec!["limits.phases".into(), "limits.turns".into()],
        vp: Metric {
            id: "margin in Force Morale".into(),
            least: -armies[DEFENDER].morale,
            most: armies[ATTACKER].morale,
            vp_source: None,
        },
        objectives: board.objectives.iter().map(|objective| objective.label.clone()).collect(),
        metrics: board.columns.iter().map(|column| column.metric(board)).collect(),
        rules: Rule::listed(|rule| is_in_play(rule, spec, board)),
        formations: formations(spec, armies),
        returns: returns(spec, armies),
        causes: Cause::IDS.map(String::from).into(),
        turns: std::iter::once("start".to_owned()).chain((1..=turns).map(|turn| turn.to_string())).collect(),
        sites: board.ground.table.sites(),
        vp_title: format!("{} lead in Force Morale", armies[ATTACKER].name),
        glosses: board.columns.iter().map(|column| column.gloss(board)).collect(),
        ..Layout::default()
    };
    if stakes.counts_vp {
        layout = Layout { unfinished: None, caps: Vec::new(), vp: stakes.scoring.vp(), ..layout };
        let is_lead = layout.vp.least < 0;
        layout.vp_title =
            if is_lead { format!("{} lead in VP", armies[ATTACKER].name) } else { String::new() };
        stakes.scoring.describe(&mut layout);
    }
    layout.conditions.extend(conditions::in_words(board));
    add_units(board, &mut layout);
    layout
}

/// In the order in which the armies number them.
fn add_units(board: &Board, layout: &mut Layout) {
    let mut ids = Vec::new();
    for side in Side::BOTH {
        let army = &board.armies[side];
        let mut add = |force: usize, id: &str, name: &str, steps: u8| {
            let force = layout.formations[force].name.clone();
            let label = Named { id: unique(id, &mut ids), name: name.to_owned() };
            layout.add_unit(side, &force, label, steps.into());
        };
        for team in &army.teams {
            add(team.force, &team.id, &team.name, team.men);
        }
        for leader in army.leaders.iter().filter(|leader| leader.unit.is_some()) {
            add(leader.force, &leader.id, &leader.name, 1);
        }
    }
}

pub(crate) fn scene(spec: &Spec, board: &Board) -> Scene {
    let table = &board.ground.table;
    let river = board.ground.river.as_ref();
    let mut scene = table.scene(&spec.table, spec.terrain.iter().map(|(id, kind)| (id, kind.colour)));
    if let Some(river) = river {
        let strip = |west: i32, east: i32| {
            Rect::between(Point::new(west, river.banks[0]), Point::new(east, river.banks[1]))
        };
        let water = scene.grounds.len();
        let grounds = [("river", [0x8d, 0xb8, 0xd6]), ("bridge", [0x8a, 0x6d, 0x4b])];
        scene.grounds.extend(grounds.map(|(name, colour)| Ground { name: name.into(), colour }));
        scene.patches.push(table.patch(water, strip(0, table.size.x)));
        for &Bridge { east, half_width } in &river.bridges {
            scene.patches.push(table.patch(water + 1, strip(east - half_width, east + half_width)));
        }
    }
    let place = |aim| match aim {
        Aim::Point(at) => at,
        Aim::SquadsAcross(_) => Point::new(table.size.x / 2, river.map_or(0, |river| river.banks[DEFENDER])),
    };
    scene.objectives =
        board.objectives.iter().map(|objective| vec![table.drawn(place(objective.aim))]).collect();
    for side in Side::BOTH {
        let army = &board.armies[side];
        let label = |name: &str, &at| (table.drawn(at), name.to_owned());
        let starts = army.teams.iter().filter_map(|team| team.post).chain(army.points.iter().copied());
        scene.counters.extend(starts.map(|at| (table.drawn(at), side)));
        scene.labels.extend(army.points.iter().map(|at| label("jump-off", at)));
        scene
            .labels
            .extend(board.lights.at.iter().filter(|_| side == DEFENDER).map(|at| label("searchlight", at)));
    }
    let ids = spec.scoring.iter().flat_map(|scoring| scoring.exits.keys());
    for ((id, exit), &area) in ids.zip(&board.stakes.scoring.exits).zip(&board.stakes.exits) {
        let sites = table.sites_in(area).collect();
        scene.regions.push(Region {
            name: format!("Exit {}", id.replace('_', " ")),
            side: Some(exit.side),
            sites,
        });
    }
    scene
}
