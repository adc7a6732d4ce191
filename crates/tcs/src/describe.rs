//! A board in the neutral terms that tallies and reports use.

use super::board::{Board, Extra, Guns, PlaceKind, Start};
use super::columns::Column;
use super::event::Cause;
use super::spec::{Colour, RoadKind, Spec, TerrainSpec};
use super::words;
use sandtable_core::scene::{Ground, Line, Point, Region, Scene, Stroke};
use sandtable_core::{Formation, Layout, Metric, Named, Side, SpecialRule, Variant};
use sandtable_geometry::hex::{Cell, Dir, Hex};
use sandtable_input::{At, Diagnostics, fold, name_or_id};
use std::collections::HashSet;

/// No two special rules or options may share an id.
pub fn check_rule_ids(spec: &Spec, faults: &mut Diagnostics) -> Option<()> {
    let mut ids = HashSet::new();
    let mut checks = Vec::new();
    for rule in spec.special_rules.values() {
        checks.push(rule.place.require(ids.insert(&rule.id), "another special rule has this id"));
    }
    for option in spec.options.values() {
        checks.push(
            option
                .place
                .require(ids.insert(&option.rule), "a special rule or another option has this `rule`"),
        );
    }
    faults.keep_all(checks).map(drop)
}

pub fn layout(title: &str, spec: &Spec, board: &Board) -> Layout {
    let roster = &board.roster;
    let victory = &board.victory;
    let mut formations: Vec<Formation> = roster
        .formations
        .iter()
        .map(|formation| Formation { name: formation.name.clone(), side: formation.side, steps: 0 })
        .collect();
    for (counter, posting) in roster.counters.iter().zip(&roster.postings) {
        formations[usize::from(counter.formation)].steps += u32::from(posting.steps);
    }
    let specials = spec.special_rules.iter().map(|(&special, rule)| SpecialRule {
        id: rule.id.clone(),
        title: rule.title.clone(),
        bit: special as u8,
    });
    let used =
        board.scoring.extras.iter().zip(spec.options.values()).filter(|(_, option)| option.brings_any());
    let extras = used.map(|(extra, _)| SpecialRule {
        id: extra.rule.clone(),
        title: name_for(&extra.title, &extra.id),
        bit: extra.bit,
    });
    let rules = specials.chain(extras).collect();
    let metrics: Vec<Metric> = board.columns.iter().map(|column| column.metric(board)).collect();
    let times = board.schedule.turns[1..].iter().map(|turn| turn.time.to_string());
    let mut layout = Layout {
        title: title.to_owned(),
        edition: spec.edition.clone(),
        sides: board.armies.each_ref().map(|army| Named { id: army.id.clone(), name: army.name.clone() }),
        levels: victory.levels.clone(),
        by_conditions: !victory.terms.sudden.is_empty(),
        vp: vp(board, &metrics),
        objectives: victory.objectives.iter().map(|objective| objective.label.clone()).collect(),
        metrics,
        prices: board.columns.iter().position(|&column| column == Column::VariantVp),
        variants: board.scoring.extras.iter().map(variant).collect(),
        rules,
        formations,
        returns: 0,
        traces_losses: true,
        has_morale: true,
        causes: Cause::IDS.map(String::from).into(),
        turns: std::iter::once("start".to_owned()).chain(times).collect(),
        sites: board.grid().size(),
        ..Layout::default()
    };
    add_units(board, &mut layout);
    words::describe(spec, board, &mut layout);
    layout
}

/// The counters, and then the guns off the map.
fn add_units(board: &Board, layout: &mut Layout) {
    let roster = &board.roster;
    let mut ids = HashSet::new();
    // Two ids that are made of different parts may yet be spelt alike.
    let mut label = |id: &str, name: &str| {
        let numbered = (2..).map(|number| format!("{id}_{number}"));
        let free = std::iter::once(id.to_owned()).chain(numbered).find(|id| ids.insert(fold(id)));
        Named { id: free.unwrap_or_default(), name: name.to_owned() }
    };
    for force in &roster.forces {
        let namesakes = roster.forces_of(force.side).filter(|(_, other)| other.name == force.name);
        let name = if namesakes.count() > 1 {
            format!("{} ({})", force.name, readable(&force.id))
        } else {
            force.name.clone()
        };
        for posting in force.units().map(|unit| &roster.postings[unit.index()]) {
            layout.add_unit(force.side, &name, label(&posting.id, &posting.name), posting.steps.into());
        }
    }
    for guns in board.guns() {
        let artillery = |side: Side| format!("{} artillery", board.armies[side].name);
        match guns {
            Guns::Battery(side, battery) => {
                let battery = &board.armies[side].batteries[usize::from(battery)];
                layout.add_unit(side, &artillery(side), label(&battery.id, &battery.name), 0);
            }
            Guns::Long(gun) => {
                let gun = &board.long_guns[usize::from(gun)];
                layout.add_unit(gun.side, &gun.name, label(&gun.id, &gun.name), 0);
            }
            Guns::Rockets(side) => layout.add_unit(side, &artillery(side), label("rockets", "Rockets"), 0),
        }
    }
}

/// An id as a name.
fn readable(id: &str) -> String {
    let mut name = String::new();
    name_or_id(&mut name, id);
    name
}

/// A name, unless that is only the id again.
pub fn name_for(name: &str, id: &str) -> String {
    if name == id { readable(id) } else { name.to_owned() }
}

fn vp(board: &Board, metrics: &[Metric]) -> Metric {
    let parts = || metrics.iter().filter(|metric| metric.vp_source.is_some());
    let (least, most) = match board.scoring.has_table {
        true => (parts().map(|part| part.least).sum(), parts().map(|part| part.most).sum()),
        false => (board.victory.terms.vp().least, board.victory.terms.vp().most),
    };
    let counts_hexes = !board.scoring.has_table
        && board.victory.terms.prizes.iter().all(|prize| (prize.at_end, prize.each_turn) == ([1, 0], [0; 2]));
    Metric {
        id: if counts_hexes { "objectives held" } else { "victory points" }.into(),
        least,
        most,
        vp_source: None,
    }
}

fn variant(extra: &Extra) -> Variant {
    let needs = match extra.forces[..] {
        [] => "its guns need daylight, the right weather and a target that the policy thinks worth the risk",
        _ => "its units need an op sheet in effect, a free entry hex and a policy that brings them on",
    };
    Variant {
        id: extra.id.clone(),
        rule: extra.rule.clone(),
        buyer: extra.buyer,
        price: extra.price.map(u32::from),
        paid_on_use: extra.paid_on_use,
        obstacle: extra.obstacle.clone(),
        needs: needs.to_owned(),
    }
}

pub fn scene(spec: &Spec, board: &Board) -> Scene {
    let terrain = &board.terrain;
    let grid = board.grid();
    let centre = |cell: Cell| grid.hex(cell).centre();
    let look = |cell: Cell| (board.ground(cell).terrain.into(), terrain.relief[cell.index()].ground);
    let ground = |(at, (id, kind)): (usize, (&String, &At<TerrainSpec>))| Ground {
        name: id.replace('_', " "),
        colour: kind.colour.unwrap_or(Colour::spare(at)).0,
    };
    let label = |(name, hexes): &(String, Vec<Hex>)| {
        let northmost = terrain.cells(hexes).into_iter().map(centre).max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((northmost, name.clone()))
    };
    let printed = board.roster.postings.iter().zip(&board.roster.counters);
    let mut counters: Vec<(Cell, Side)> =
        printed.filter_map(|(posting, counter)| Some((posting.start.printed()?, counter.side))).collect();
    counters.sort_by_key(|&(cell, _)| cell);
    counters.dedup();
    let rest = Scene {
        grounds: spec.terrain.iter().enumerate().map(ground).collect(),

        lines: lines(board),
        regions: regions(board),
        labels: terrain.labels.iter().filter_map(label).collect(),
        objectives: board
            .victory
            .objectives
            .iter()
            .map(|objective| objective.cells.iter().copied().map(centre).collect())
            .collect(),
        counters: counters.into_iter().map(|(cell, side)| (centre(cell), side)).collect(),
        ..Scene::default()
    };
    terrain.atlas.scene(grid, look, rest)
}

/// The zones, and where each force starts. Forces that start in the same hexes share one.
fn regions(board: &Board) -> Vec<Region> {
    let zones = board.places.named.iter().filter(|place| matches!(place.kind, PlaceKind::Zone(_)));
    let sites = |cells: &[Cell]| cells.iter().map(|cell| cell.index()).collect::<Vec<_>>();
    let mut regions: Vec<Region> = zones
        .map(|zone| Region { name: name_for(&zone.name, &zone.id), side: None, sites: sites(&zone.cells) })
        .collect();
    for force in &board.roster.forces {
        let starts = || force.units().map(|unit| board.roster.postings[unit.index()].start);
        let printed: Option<Vec<Cell>> = starts().map(Start::printed).collect();
        let mut sites = sites(&printed.unwrap_or_else(|| force.zone.iter().collect()));
        sites.dedup();
        let enters = starts().any(|start| start == Start::Enters);
        let name = match board.schedule.turns.get(usize::from(force.arrives)).filter(|_| enters) {
            Some(turn) => format!("{} from {}", force.name, turn.time),
            None => force.name.clone(),
        };
        match regions.iter_mut().find(|other| other.side == Some(force.side) && other.sites == sites) {
            Some(shared) => shared.name += &format!(", {name}"),
            None => regions.push(Region { name, side: Some(force.side), sites }),
        }
    }
    regions
}

fn lines(board: &Board) -> Vec<Line> {
    let terrain = &board.terrain;
    let grid = board.grid();
    let mut lines = Vec::new();
    let mut trace = |stroke, chain: &[Hex]| {
        let stretches = chain.split(|&hex| grid.cell(hex).is_none()).filter(|stretch| stretch.len() > 1);
        lines.extend(
            stretches
                .map(|stretch| Line { stroke, points: stretch.iter().map(|hex| hex.centre()).collect() }),
        );
    };
    for (kind, chain) in terrain.roads.iter().rev() {
        let stroke = match kind {
            RoadKind::Primary => Stroke::MainRoad,
            RoadKind::Secondary => Stroke::Road,
            RoadKind::Tertiary => Stroke::Track,
            RoadKind::Railway => Stroke::Railway,
        };
        trace(stroke, chain);
    }
    trace(Stroke::FrontLine, &terrain.front_line);
    let mut edge = |stroke, ends: [Point; 2]| lines.push(Line { stroke, points: ends.into() });
    for (cell, dir) in grid.cells().flat_map(|cell| Dir::ALL.map(|dir| (cell, dir))) {
        let hex = grid.hex(cell);
        if board.ground(cell).has_crest(dir) && hex < hex.step(dir) {
            edge(Stroke::Crest, hex.edge(dir));
        }
        let leaves =
            |zone: &[Hex]| zone.binary_search(&hex).is_ok() && zone.binary_search(&hex.step(dir)).is_err();
        if terrain.atlas.zones().iter().any(|(_, zone)| leaves(zone)) {
            edge(Stroke::Zone, hex.edge(dir));
        }
    }
    lines
}
