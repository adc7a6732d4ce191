//! A designer's own op sheets, checked against the scenario.

use super::doctrine::SheetSpec;
use crate::board::{Board, Place, Reach, Start};
use crate::spec::{Attaches, Keyed, Name, SheetKind};
use crate::staff::{Itinerary, SHEET_FORCES};
use sandtable_core::Side;
use sandtable_geometry::hex::Cell;
use sandtable_input::{At, Diagnostics, InputError, Result, find};

#[derive(Clone, Copy, Debug)]
pub enum Trigger {
    /// Whether its side holds an objective.
    Holds(u8, bool),
    StepsLost(usize, u32),
    /// Another sheet of the plan has ended.
    After(usize),
}

#[derive(Debug)]
pub struct PlannedSheet {
    pub kind: SheetKind,
    pub route: Itinerary,
    pub forces: Vec<u16>,
    pub reserves: Vec<u16>,
    pub fails_at: Option<u8>,
    pub rally: Option<Cell>,
    /// The first turn in which it is drawn, and that in which it is rolled for.
    pub drawn_from: u16,
    pub rolled_from: u16,
    pub triggers: Vec<Trigger>,
}

/// One side's sheets of a plan. Each is checked by itself, and then against the others if all are sound.
pub fn read(
    plan: &Keyed<SheetSpec>,
    board: &Board,
    side: Side,
    faults: &mut Diagnostics,
) -> Option<Vec<PlannedSheet>> {
    let mut names = Vec::new();
    let mut sheets = Vec::new();
    for (name, listed) in plan {
        let forces = forces_of_one_side(&listed.forces, board);
        if forces
            .as_ref()
            .is_ok_and(|forces| forces.first().is_none_or(|&force| board.force(force).side != side))
        {
            continue;
        }
        sheets.push(forces.and_then(|forces| sheet(listed, forces, &names, board)));
        names.push(name.as_str());
    }
    let sheets = faults.keep_all(sheets)?;
    let staff = &board.command.sides[side];
    let opens =
        |&at: &usize| staff.sheets_at_start && sheets[at].drawn_from == 0 && sheets[at].triggers.is_empty();
    let one_too_many = (0..sheets.len()).filter(opens).nth(staff.sheets);
    let mut checks = Vec::new();
    for (at, (&name, sheet)) in names.iter().zip(&sheets).enumerate() {
        let listed = &plan[name];
        let crowded = format!("this side may have only {} op sheets in effect at once", staff.sheets);
        checks.push(listed.place.require(one_too_many != Some(at), crowded));
        if let Some(why) = obstacle(sheet, &sheets[..at], board, side) {
            checks.push(Err(listed.place.error(format!("this sheet could never take effect: {why}"))));
        }
        faults.warn_of(warnings(name, listed, sheet, board, side));
    }
    faults.keep_all(checks)?;
    Some(sheets)
}

fn warnings(
    name: &str,
    listed: &At<SheetSpec>,
    sheet: &PlannedSheet,
    board: &Board,
    side: Side,
) -> Vec<InputError> {
    let mut warnings = Vec::new();
    if sheet.drawn_from.max(sheet.rolled_from) > board.schedule.last_turn() {
        let cause = format!(
            "the time of the planned sheet `{name}` falls after the last turn, so its forces wait for it in vain"
        );
        warnings.push(listed.place.error(cause).help("give it an earlier time"));
    }
    let staff = &board.command.sides[side];
    let opens = staff.sheets_at_start && sheet.drawn_from == 0 && sheet.triggers.is_empty();
    if warnings.is_empty()
        && !opens
        && !board.has_time_for_sheet(side, sheet.kind, &sheet.forces, sheet.drawn_from)
    {
        let size = board.sheet_size(&sheet.forces);
        let cause = format!(
            "the planned sheet `{name}` is too large ever to take effect: at a size of {size}, the command chart has no roll for it in the turns that are left"
        );
        warnings
            .push(listed.forces.place.error(cause).help("split it into smaller sheets, or draw it sooner"));
    }
    if let Some((force, leg)) = broken_leg(sheet, board, side) {
        let force = &board.force(force).id;
        let place = &listed.route[leg];
        let cause =
            format!("the map breaks the planned route `{name}`: `{force}` has no way to `{}`", place.value);
        warnings
            .push(place.place.error(cause).help("mend the road or the terrain, or send it somewhere else"));
    }
    warnings
}

/// There are none where all that it names is absent from this game.
fn forces_of_one_side(names: &At<Vec<Name>>, board: &Board) -> Result<Vec<u16>> {
    names.place.require(!names.is_empty(), "name one force or more")?;
    let forces = forces(names, board)?;
    let is_one_side = forces.windows(2).all(|pair| board.force(pair[0]).side == board.force(pair[1]).side);
    names
        .place
        .require(is_one_side && forces.len() <= SHEET_FORCES, "name up to 64 forces, all of one side")?;
    Ok(forces)
}

/// A name is a force's id, or else a formation's.
fn forces(names: &[Name], board: &Board) -> Result<Vec<u16>> {
    let roster = &board.roster;
    let mut forces = Vec::new();
    for name in names {
        let ids = roster
            .forces
            .iter()
            .map(|force| &*force.id)
            .chain(roster.formations.iter().map(|formation| &*formation.id));
        let named =
            name.among("force or formation", ids.chain(board.absent_names.iter().map(String::as_str)))?;
        let is_named = |&force: &u16| {
            [usize::from(force), roster.forces.len() + usize::from(board.force(force).formation)]
                .contains(&named)
        };
        forces.extend((0..roster.forces.len() as u16).filter(is_named));
    }
    forces.sort_unstable();
    forces.dedup();
    Ok(forces)
}

/// The first force that cannot get to a place of its route. Vehicles need only come near, to support the rest.
fn broken_leg(sheet: &PlannedSheet, board: &Board, side: Side) -> Option<(u16, usize)> {
    sheet.forces.iter().filter(|_| !sheet.kind.defends()).find_map(|&force| {
        let counters = || board.force(force).units().map(|unit| board.counter(unit));
        counters().find(|counter| counter.foot > 0 || counter.drive > 0)?;
        let reach = Reach::new(board, side, board.force(force).units());
        let near =
            if counters().all(|counter| counter.foot == 0) { board.rulings.orders_margin.into() } else { 0 };
        let is_cut_off = |&place: &u16| {
            !board
                .grid()
                .cells()
                .any(|cell| board.place(place).distance.at(cell) <= near && reach.has_way_to(cell))
        };
        Some((force, sheet.route.iter().position(is_cut_off)?))
    })
}

/// What the rules have against a sheet, whatever happens in play.
fn obstacle(sheet: &PlannedSheet, earlier: &[PlannedSheet], board: &Board, side: Side) -> Option<String> {
    let place = board.place(sheet.route[0]);
    let margin = u16::from(board.rulings.orders_margin);
    let defends = |force: u16, place: &Place| {
        board.force(force).areas.iter().any(|&area| board.area(area).distance.at(place.centre) == 0)
    };
    for held in board.command.sides[side]
        .holds
        .iter()
        .filter(|&&held| !sheet.kind.defends() || held != sheet.route[0])
    {
        let mut guards = board
            .roster
            .forces_of(side)
            .filter(|&(force, listed)| listed.platoons > 0 && defends(force, board.place(*held)))
            .peekable();
        let relieved = earlier.iter().any(|other| other.kind.defends() && other.route[0] == *held);
        if guards.peek().is_some() && guards.all(|(force, _)| sheet.forces.contains(&force)) && !relieved {
            return Some(format!(
                "it takes away the garrison of {}, which must be held at all costs",
                board.place(*held).name
            ));
        }
    }
    let is_far = |&&force: &&u16| {
        let listed = board.force(force);
        let can_start_there = listed.units().any(|id| match board.roster.postings[id.index()].start {
            Start::At(cell) => place.distance.at(cell) <= margin,
            Start::Free => listed.zone.iter().any(|cell| place.distance.at(cell) <= margin),
            Start::Enters => false,
        });
        sheet.kind.defends() && !can_start_there && earlier.iter().all(|other| !other.forces.contains(&force))
    };
    let far = sheet.forces.iter().find(is_far)?;
    Some(format!(
        "`{}` does not start at {}; give it a move or an attack there first",
        board.force(*far).id,
        place.name
    ))
}

fn sheet(listed: &At<SheetSpec>, own: Vec<u16>, earlier: &[&str], board: &Board) -> Result<PlannedSheet> {
    let most = if listed.mission.defends() { 1 } else { board.rulings.sheet_places.value.into() };
    let count = listed.route.len();
    listed.route.place.require(
        (1..=most).contains(&count),
        format!("this sheet names {count} places, and may name 1 to {most}"),
    )?;
    let route = listed
        .route
        .iter()
        .map(|name| board.places.named_or_hex(&board.terrain, name))
        .collect::<Result<_>>()?;
    let reserves = forces(&listed.reserves, board)?;
    listed
        .place
        .require(reserves.iter().all(|force| own.contains(force)), "`reserves` must be among its `forces`")?;
    if let Some(&guns) = own.iter().find(|&&force| {
        board.attaches(force) == Some(Attaches::Regiment)
            && !own.iter().any(|&host| board.can_host(host, force))
    }) {
        return Err(listed
            .forces
            .place
            .error(format!("`{}` must go with a battalion of its own regiment", board.force(guns).id)));
    }
    let mut triggers = Vec::new();
    for (name, held) in [(&listed.when_held, true), (&listed.when_lost, false)] {
        if let Some(name) = name {
            let objective = name
                .among("objective", board.victory.objectives.iter().map(|objective| &objective.label.id))?;
            name.place.require(
                !matches!(triggers[..], [Trigger::Holds(other, _)] if usize::from(other) == objective),
                "it cannot be both held and lost",
            )?;
            triggers.push(Trigger::Holds(objective as u8, held));
        }
    }
    for (id, steps) in &listed.when_steps_lost {
        let count = find("count of losses", id, board.scoring.counts.iter().map(|count| &count.id));
        triggers
            .push(Trigger::StepsLost(count.map_err(|error| error.or_at(&steps.place))?, steps.value.into()));
    }
    if let Some(name) = &listed.after {
        triggers.push(Trigger::After(name.among("earlier sheet of this side", earlier)?));
    }
    let rally = listed.rally.as_ref().map(|hex| {
        let cell = board.terrain.cell(hex)?;
        let why =
            "a rally point is on its own side of the front line, and in a defence area if that side has any";
        hex.place.require(board.is_rear(board.force(own[0]).side, cell), why).map(|()| cell)
    });
    let rally = rally.transpose()?;
    let turn_at = |time: Option<_>| time.map_or(0, |time| board.schedule.turn_at(time));
    let rolled_from = turn_at(listed.not_before);
    // What is written before play is in effect at once.
    let waits = rolled_from > 0 || listed.mission == SheetKind::PreparedDefence;
    let allowed = own
        .iter()
        .map(|&force| board.force(force).orders_from.max((!board.force(force).areas.is_empty()).into()));
    Ok(PlannedSheet {
        kind: listed.mission,
        route,
        drawn_from: allowed.fold(turn_at(listed.time).max(waits.into()), u16::max),
        forces: own,
        reserves,
        fails_at: listed.fails_at.map(|percent| percent.0),
        rally,
        rolled_from,
        triggers,
    })
}
