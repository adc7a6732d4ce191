//! A campaign in the neutral terms that tallies and reports use.

use super::board::{ALLIED, Battles, Board, GERMAN, Stake};
use super::columns::Column;
use super::event::{Cause, Rule};
use super::sets::{Id, Sector, Sectors};
use super::spec::Spec;
use sandtable_core::scene::{Ground, Line, Point, Scene, Site, Stroke, nearest_part};
use sandtable_core::{Layout, Metric, Named, Side};
use sandtable_input::{Colour, Result};

/// Whether the scenario has what a rule needs. A run lists only those that it has.
fn is_in_play(rule: Rule, board: &Board) -> bool {
    let map = &board.map;
    let day = &board.invasion;
    let has = |test: fn(Stake) -> bool| day.games.iter().any(|game| test(game.stake));
    match rule {
        Rule::AreaGuns => !map.gun_sites.is_empty(),
        Rule::Port | Rule::PortGarrison => !map.ports.is_empty(),
        Rule::Tournament => matches!(board.calendar.battles, Battles::AtOnce(_)),
        Rule::InvasionSupply => has(|stake| matches!(stake, Stake::Beach(_) | Stake::Raid { .. })),
        Rule::LostBeach | Rule::SeaLanding => has(|stake| matches!(stake, Stake::Beach(Some(_)))),
        Rule::Reserves => !day.reserves.is_empty(),
        Rule::LostDrop | Rule::AirborneExploitation => has(|stake| stake == Stake::Drop),
        Rule::Battery => has(|stake| stake == Stake::Battery),
        Rule::Raid => has(|stake| matches!(stake, Stake::Raid { .. })),
        _ => true,
    }
}

pub fn layout(title: &str, spec: &Spec, board: &Board) -> Layout {
    let map = &board.map;
    let most = |side| Column::Vp(side).most(board);
    let objective =
        |&sector: &Sector| Named { id: map.ids[sector.index()].clone(), name: map.name(sector).into() };
    Layout {
        title: title.to_owned(),
        edition: spec.edition.clone(),
        sides: board
            .roster
            .armies
            .each_ref()
            .map(|army| Named { id: army.id.clone(), name: army.name.clone() }),
        levels: board.levels.clone(),
        vp: Metric { id: "lead in points".into(), least: -most(GERMAN), most: most(ALLIED), vp_source: None },
        objectives: map.objectives.iter().map(objective).collect(),
        metrics: Column::ALL.iter().map(|column| column.metric(board)).collect(),
        rules: Rule::listed(|rule| is_in_play(rule, board)),
        formations: board.roster.formations.clone(),
        // A unit can be destroyed in each round's battles, and a German again on the road.
        returns: 2 * u32::from(board.calendar.last_round()),
        causes: Cause::IDS.map(String::from).into(),
        turns: board.calendar.rounds.iter().map(|round| round.name.clone()).collect(),
        sites: map.ids.len(),
        ..Layout::default()
    }
}

pub fn scene(spec: &Spec, board: &Board) -> Result<Scene> {
    let map = &board.map;
    let mut centres: Vec<Point> = Vec::new();
    for at in spec.sectors.values().map(|sector| &sector.at) {
        at.place.require(at.iter().all(|&value| value.abs() <= 1000.0), "a position is within 1000 of 0")?;
        at.place.require(!centres.contains(&at.value.into()), "another sector is drawn here")?;
        centres.push(at.value.into());
    }
    let coast = coast(spec, &centres)?;
    let centre = |sector: Sector| centres[sector.index()];
    let marks = [
        (map.beaches, "beach"),
        (map.fortified, "fortified"),
        (map.defended - map.fortified, "defended"),
        (map.ports, "port"),
        (map.entry_points, "entry"),
    ];
    let site = |sector: Sector| Site {
        index: sector.index(),
        centre: centre(sector),
        outline: nearest_part(&coast, centre(sector), &centres),
        ground: map.terrain[sector].index(),
        height: 0,
        name: Some(map.name(sector).to_owned()),
        number: map.ids[sector.index()].clone(),
        marks: (marks.iter().filter(|(kind, _)| kind.has(sector)).map(|(_, mark)| mark.to_string()))
            .chain((map.vp[sector] > 0).then(|| format!("{} VP", map.vp[sector])))
            .collect(),
    };
    let mut lines = Vec::new();
    for from in map.all {
        for to in map.links.of(from).iter().filter(|to| to.index() > from.index()) {
            let kinds = [(&map.safe_roads, Stroke::MainRoad), (&map.roads, Stroke::Road)];
            let stroke =
                kinds.iter().find(|(kind, _)| kind.of(from).has(to)).map_or(Stroke::Track, |kind| kind.1);
            lines.push(Line { stroke, points: vec![centre(from), centre(to)] });
        }
    }
    let starts = |side: Side| {
        let army = &board.roster.armies[side];
        let homes: Sectors = army.starting.iter().filter_map(|unit| army.units[unit].home).collect();
        homes.iter().map(move |sector| (centre(sector), side))
    };
    let grounds = spec.terrains.iter().enumerate().map(|(at, (id, terrain))| Ground {
        name: id.replace(['_', '-'], " "),
        colour: terrain.colour.unwrap_or(Colour::spare(at)).0,
    });
    Ok(Scene {
        grounds: grounds.collect(),
        sites: map.all.iter().map(site).collect(),
        lines,
        objectives: map.objectives.iter().map(|&sector| vec![centre(sector)]).collect(),
        counters: Side::BOTH.into_iter().flat_map(starts).collect(),
        ..Scene::default()
    })
}

/// The file's outline, or else a box a unit clear of every sector.
fn coast(spec: &Spec, centres: &[Point]) -> Result<Vec<Point>> {
    let drawn = &spec.map.coast;
    if drawn.is_empty() {
        let edge = |pick: fn(f64, f64) -> f64, margin: f64| {
            let (x, y) =
                centres.iter().copied().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))).unwrap_or_default();
            (x + margin, y + margin)
        };
        let low = edge(f64::min, -1.0);
        let high = edge(f64::max, 1.0);
        return Ok(vec![low, (high.0, low.1), high, (low.0, high.1)]);
    }
    let fits = (3..=1000).contains(&drawn.len()) && drawn.iter().flatten().all(|value| value.abs() <= 1000.0);
    drawn.place.require(fits, "an outline has 3 to 1000 points, each within 1000 of 0")?;
    Ok(drawn.iter().map(|&point| point.into()).collect())
}
