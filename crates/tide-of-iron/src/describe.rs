//! A board in the neutral terms that tallies and reports use.

use super::board::{Board, Features, Traits};
use super::columns::{count, has};
use super::event::{Cause, Rule};
use super::spec::{Conveyance, Operation, Spec};
use super::words;
use sandtable_core::scene::{Ground, Line, Region, Scene, Stroke};
use sandtable_core::{Advance, Force, Layout, Metric, Named, Side, SpecialRule};
use sandtable_geometry::hex::Cell;
use sandtable_input::Colour;
use std::collections::BTreeMap;

/// Whether the scenario has what a rule needs. A run lists only those that it has.
fn is_in_play(rule: Rule, board: &Board) -> bool {
    let roster = &board.roster;
    let any = |traits| count(board, traits) > 0;
    let comes = |by| roster.forces.iter().any(|force| force.by == by);
    let may = |card, traits: Traits| {
        roster
            .units()
            .any(|unit| roster.counter(unit).may(card) && (traits.is_empty() || has(board, unit, traits)))
    };
    let map_has = |features| board.terrain.ground.iter().any(|ground| ground.is(features));
    let is_mined =
        board.demolition.allowed && board.stakes.bridges.iter().any(|bridge| bridge.detonator.is_some());
    match rule {
        Rule::Command => board.stakes.command.iter().any(|&(_, pays)| pays > 0),
        Rule::RapidOpFire => any(Traits::MACHINE_GUN),
        Rule::Rally => any(Traits::OFFICER),
        Rule::AreaAttack => any(Traits::MORTAR) || roster.armies.iter().any(|army| !army.cards.is_empty()),
        Rule::VehicleDamage => any(Traits::VEHICLE),
        Rule::ThickArmour => any(Traits::THICK),
        Rule::Concussive | Rule::Buildings => any(Traits::CONCUSSIVE) && map_has(Features::BUILDING),
        Rule::Overrun => any(Traits::TANK),
        Rule::Transport => roster.units().any(|unit| board.profile(roster.counter(unit).profile).carries > 0),
        Rule::GunHauled | Rule::GunCaptured => any(Traits::GUN),
        Rule::AntiTank => any(Traits::ANTI_TANK),
        Rule::Flamethrower => any(Traits::FLAME),
        Rule::Medic => any(Traits::MEDIC),
        Rule::Entrenchment => any(Traits::ENGINEER),
        Rule::DoubleTime => may(Operation::DoubleTime, Traits::empty()),
        Rule::LaySmoke => may(Operation::LaySmoke, Traits::ENGINEER),
        Rule::RazorWire => may(Operation::LayRazorWire, Traits::ENGINEER) || !board.works.wire.is_empty(),
        Rule::Camouflage => may(Operation::Camouflage, Traits::empty()),
        Rule::ConcealedVehicles => may(Operation::Camouflage, Traits::VEHICLE),
        Rule::ParatroopDrift | Rule::LandingLosses => comes(Conveyance::Parachute),
        Rule::RiverLanding => comes(Conveyance::Parachute) && map_has(Features::RIVER),
        Rule::GliderDrift | Rule::GliderCrash => comes(Conveyance::Glider),
        Rule::Reinforcements => {
            roster.forces.iter().any(|force| force.by == Conveyance::Ground && force.round > 0)
        }
        Rule::Weather => roster.forces.iter().any(|force| force.weather.is_some()),
        Rule::Demolition | Rule::LateDemolition | Rule::Detonator => is_mined,
        Rule::Disarming => is_mined && any(Traits::ENGINEER),
        Rule::Bailey | Rule::BaileyLifted => any(Traits::BRIDGING),
        Rule::NarrowRoads | Rule::Pushing => board.roads.narrow && any(Traits::TANK),
        Rule::SoftGround => map_has(Features::SOFT) && any(Traits::VEHICLE),
        Rule::Mines => !board.works.mines.is_empty(),
        Rule::Exit => !board.scoring.exits.is_empty(),
        _ => true,
    }
}

pub(crate) fn layout(title: &str, spec: &Spec, board: &Board) -> Layout {
    let roster = &board.roster;
    let stakes = &board.stakes;
    let rules = Rule::listed(|rule| is_in_play(rule, board)).into_iter();
    let decks = spec
        .decks
        .iter()
        .enumerate()
        .filter(|&(at, _)| roster.armies.iter().any(|army| !army.decks[at].is_empty()));
    let decks = decks.map(|(at, (id, deck))| SpecialRule {
        id: format!("deck_{id}"),
        title: deck.name.clone(),
        bit: Rule::FIRST_DECK + at as u8,
    });
    let advance = stakes.progress.as_ref().map(|progress| Advance {
        subject: Named {
            id: roster.forces[progress.force].id.clone(),
            name: roster.forces[progress.force].name.clone(),
        },
        length: progress.length,
        marks: stakes
            .objectives
            .iter()
            .map(|objective| (progress.miles[objective.cell.index()], objective.label.name.clone()))
            .collect(),
    });
    let scoring = &board.scoring;
    let has_plain_prizes = scoring.prizes.iter().all(|prize| prize.at_end == [1, 0]);
    let counts_objectives = has_plain_prizes && scoring.metrics(&scoring.start()).count() == 0;
    let causes = Cause::IDS.len() - usize::from(board.works.mines.is_empty());
    let mut layout = Layout {
        title: title.to_owned(),
        edition: spec.edition.clone(),
        sides: roster.armies.each_ref().map(|army| Named { id: army.id.clone(), name: army.name.clone() }),
        levels: stakes.ladder(),
        by_conditions: stakes.levels.iter().any(|level| level.needs_ground() || level.at_once),
        advance,
        vp: if counts_objectives {
            Metric { id: "objectives held".into(), ..scoring.vp() }
        } else {
            scoring.vp()
        },
        objectives: stakes.objectives.iter().map(|objective| objective.label.clone()).collect(),
        metrics: board.columns.iter().map(|column| column.metric(board)).collect(),
        rules: rules.chain(decks).collect(),
        formations: roster.formations(&board.profiles),
        returns: roster.returns(&board.profiles, board.rounds),
        causes: Cause::IDS[..causes].iter().map(|&id| id.to_owned()).collect(),
        turns: std::iter::once("start".to_owned())
            .chain((1..=board.rounds).map(|round| format!("round {round}")))
            .collect(),
        sites: board.terrain.grid().size(),
        ..Layout::default()
    };
    add_units(&mut layout, spec, board);
    scoring.describe(&mut layout);
    words::add(&mut layout, spec, board, counts_objectives);
    layout
}

/// The counters in the order of the kit, and then the decks, which stand for guns and aircraft off the map.
fn add_units(layout: &mut Layout, spec: &Spec, board: &Board) {
    let roster = &board.roster;
    let name_of = |force: &super::board::Force| {
        let namesakes =
            roster.forces.iter().filter(|other| other.side == force.side && other.name == force.name);
        if namesakes.count() > 1 {
            format!("{} ({})", force.name, force.id.replace('_', " "))
        } else {
            force.name.clone()
        }
    };
    let names: Vec<String> = roster.forces.iter().map(name_of).collect();
    for (force, name) in roster.forces.iter().zip(&names).filter(|(force, _)| !force.units.is_empty()) {
        layout.forces.push(Force { name: name.clone(), side: force.side, units: Vec::new() });
    }
    for unit in roster.units() {
        let counter = roster.counter(unit);
        let label = Named { id: counter.id.clone(), name: counter.name.clone() };
        if counter.is_booty {
            layout.add_unit(unit.side(), "Captured guns", label, 0);
        } else {
            layout.add_unit(
                unit.side(),
                &names[counter.force],
                label,
                board.profile(counter.profile).steps.into(),
            );
        }
    }
    for (side, deck) in roster.batteries() {
        let id = format!("{}_{}_deck", roster.armies[side].id, spec.decks.keys()[deck]);
        layout.add_unit(side, "Strategy cards", Named { id, name: spec.decks[deck].name.clone() }, 0);
    }
}

pub(crate) fn scene(spec: &Spec, board: &Board) -> Scene {
    let terrain = &board.terrain;
    let stakes = &board.stakes;
    let centre = |cell: &Cell| board.ground(*cell).hex.centre();
    let grounds = spec.terrain.iter().enumerate().map(|(at, (id, kind))| Ground {
        name: id.replace('_', " "),
        colour: kind.colour.unwrap_or(Colour::spare(at)).0,
    });
    let road = |(chain, main): (&Vec<Cell>, bool)| Line {
        stroke: if main { Stroke::MainRoad } else { Stroke::Road },
        points: chain.iter().map(centre).collect(),
    };
    let sites = |cells: &[Cell]| cells.iter().map(|cell| cell.index()).collect::<Vec<_>>();
    let mut regions: Vec<Region> = Vec::new();
    for force in board.roster.forces.iter().filter(|force| !force.zone.is_empty()) {
        let name = if force.round == 0 {
            force.name.clone()
        } else {
            format!("{} from round {}", force.name, force.round)
        };
        match regions
            .iter_mut()
            .find(|other| other.side == Some(force.side) && other.sites == sites(&force.zone))
        {
            Some(shared) => shared.name += &format!(", {name}"),
            None => regions.push(Region { name, side: Some(force.side), sites: sites(&force.zone) }),
        }
    }
    let wanted = stakes.levels.iter().filter_map(|level| {
        Some((&level.level.name, level.tanks.as_ref().filter(|tanks| tanks.cells.len() > 1)?))
    });
    regions.extend(wanted.map(|(name, tanks)| Region {
        name: format!("{} tanks for {name}", tanks.count),
        side: None,
        sites: sites(&tanks.cells),
    }));
    let exits = spec.scoring.exits.keys().zip(&board.scoring.exits).zip(&stakes.exits);
    regions.extend(exits.map(|((id, exit), cells)| Region {
        name: format!("Exit {}", id.replace('_', " ")),
        side: Some(exit.side),
        sites: sites(cells),
    }));
    let works = &board.works;
    let works = [("entrenchment", &works.entrenchments), ("wire", &works.wire), ("mines", &works.mines)];
    let works = works
        .into_iter()
        .flat_map(|(name, cells)| cells.iter().map(move |cell| (centre(cell), name.to_owned())));
    let printed =
        board.roster.units().filter_map(|unit| Some((board.roster.counter(unit).hex?, unit.side())));
    let printed: BTreeMap<Cell, Side> = printed.collect();
    let rest = Scene {
        counters: printed.iter().map(|(cell, &side)| (centre(cell), side)).collect(),
        grounds: grounds.collect(),
        lines: terrain
            .roads
            .iter()
            .zip(spec.map.roads.values().map(|road| road.main))
            .rev()
            .map(road)
            .collect(),
        labels: stakes
            .bridges
            .iter()
            .filter_map(|bridge| Some((centre(&bridge.detonator?), "detonator".to_owned())))
            .chain(works)
            .collect(),
        objectives: stakes.objectives.iter().map(|objective| vec![centre(&objective.cell)]).collect(),
        regions,
        ..Scene::default()
    };
    terrain.atlas.scene(terrain.grid(), |cell| (board.ground(cell).kind.into(), 0), rest)
}
