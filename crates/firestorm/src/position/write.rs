//! Writes down a game that stands at the end of a round.

use super::spec::{AttacksSpec, InvasionDaySpec, PositionSpec, UnitLine, UnitState, VpSpec};
use crate::board::{ALLIED, GERMAN};
use crate::event::Award;
use crate::sets::{Sector, Sectors, UnitId};
use crate::view::View;
use sandtable_core::{Layout, Outcome, Side, UnitRecord};
use sandtable_input::position::holders_table;
use sandtable_input::{At, Keyed, Name};

pub(super) fn position(view: View, layout: &Layout, outcome: &Outcome) -> PositionSpec {
    let View { board, state } = view;
    let map = &board.map;
    let units = board.units().filter_map(|(side, unit)| {
        let number = board.number(side, unit);
        let line = unit_line(view, side, unit, &outcome.units[number])?;
        Some((layout.units[number].label.id.clone(), line.into()))
    });
    let claimant = |sector| Side::BOTH.into_iter().find(|&side| state.claimed(side).has(sector));
    let holder = |sector| {
        let side = if state.held[ALLIED].has(sector) { ALLIED } else { GERMAN };
        Name::from(layout.sides[side].id.clone())
    };
    let objectives: Sectors = map.objectives.iter().copied().collect();
    let attacks =
        |side: Side| AttacksSpec { made: state.attacks[side].into(), won: state.attacks_won[side].into() };
    let due = map.zones_in_play().map(|(at, zone)| (zone.id.clone(), state.mulberries_due[at].into()));
    PositionSpec {
        mulberries: names(view, state.mulberries),
        supply_spent: state.supply_spent.into(),
        units: units.collect(),
        objectives: holders_table(layout, |objective| claimant(map.objectives[objective])),
        sectors: by_sector(view, map.all - objectives, holder),
        supply: by_sector(view, state.depots | map.beaches, |depot| state.stock[depot]),
        mulberries_due: due.collect(),
        vp: vp(view, layout),
        attacks: by_side(layout, attacks),
        invasion_day: invasion_day(view).map(At::from),
    }
}

fn name(view: View, sector: Sector) -> Name {
    view.sector_id(sector).to_owned().into()
}

fn names(view: View, sectors: Sectors) -> Vec<Name> {
    sectors.iter().map(|sector| name(view, sector)).collect()
}

fn by_sector<T>(view: View, sectors: Sectors, value: impl Fn(Sector) -> T) -> Keyed<T> {
    sectors.iter().map(|sector| (view.sector_id(sector).to_owned(), At::from(value(sector)))).collect()
}

fn by_side<T>(layout: &Layout, value: impl Fn(Side) -> T) -> Keyed<T> {
    Side::BOTH.into_iter().map(|side| (layout.sides[side].id.clone(), At::from(value(side)))).collect()
}

/// A unit that invasion day could have brought, and did not, has no line.
fn unit_line(view: View, side: Side, unit: UnitId, record: &UnitRecord) -> Option<UnitLine> {
    let View { board, state } = view;
    let listed = board.unit(side, unit);
    let is_coming = listed.arrives.is_some_and(|round| round > state.round) && !state.early[side].has(unit);
    let mut line = UnitLine::default();
    if let Some(sector) = view.sector_of(side, unit) {
        line.at = Some(name(view, sector));
        line.state = (side == ALLIED && state.stranded.has(unit)).then_some(UnitState::Stranded);
    } else if state.in_play(side).has(unit) {
        line.state = Some(UnitState::Offshore);
    } else if view.pool(side).has(unit) {
        line.state = Some(UnitState::Pool);
    } else if is_coming {
        line.state = Some(UnitState::Coming);
    } else if record.destroyed {
        line.steps = Some(0.into());
    } else if record.entered || listed.home.is_some() {
        line.state = Some(UnitState::Withdrawn);
    } else {
        return None;
    }
    let implied = u32::from(line.steps.is_some());
    line.lost = (record.lost != implied).then(|| At::from(record.lost as u8));
    Some(line)
}

fn vp(view: View, layout: &Layout) -> VpSpec {
    let awarded = |award: Award| view.state.vp[award as usize];
    VpSpec {
        entry_point: awarded(Award::EntryPoint).into(),
        beach_raid: awarded(Award::BeachRaid).into(),
        failed_landing: awarded(Award::FailedLanding).into(),
        unit_cut_off: by_side(layout, |side| awarded([Award::GermanCutOff, Award::AlliedCutOff][side])),
        each_turn: view.state.score.by_turn.into(),
    }
}

fn invasion_day(view: View) -> Option<InvasionDaySpec> {
    let View { board, state } = view;
    (state.round == 0 && !board.invasion.games.is_empty()).then(|| InvasionDaySpec {
        lost_drops: names(view, (board.drop_zones & state.held[ALLIED]) - state.depots),
        batteries: names(view, state.batteries),
    })
}
