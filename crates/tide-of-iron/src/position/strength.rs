//! What is left of a unit: from its line to its profile, and back.

use super::spec::{Damage, UnitSpec};
use crate::board::{Board, Profile, ProfileId, Traits, counted};
use crate::units::UnitId;
use sandtable_input::{At, Name, Result};

fn damage_of(profile: &Profile) -> Option<Damage> {
    let levels = [(Traits::LIGHT_DAMAGE, Damage::Light), (Traits::HEAVY_DAMAGE, Damage::Heavy)];
    levels.into_iter().find(|&(traits, _)| profile.is(traits)).map(|(_, damage)| damage)
}

/// What a unit is with so many steps, if its losses have come in the usual order.
fn usual(board: &Board, unit: UnitId, steps: u8) -> Option<ProfileId> {
    let reachable = board.profiles.reachable(board.roster.counter(unit).profile);
    reachable.into_iter().find(|&id| board.profile(id).steps == steps)
}

/// The steps by which a unit is under its strength at the start. A captured gun counts for none.
pub(super) fn missing(board: &Board, unit: UnitId, profile: ProfileId) -> u8 {
    let counter = board.roster.counter(unit);
    let missing = board.profile(counter.profile).steps.saturating_sub(board.profile(profile).steps);
    missing * u8::from(!counter.is_booty)
}

pub(super) fn read(board: &Board, unit: UnitId, line: &At<UnitSpec>) -> Result<ProfileId> {
    if line.steps == Some(0) {
        return Ok(ProfileId::GONE);
    }
    let place = &line.place;
    let start = board.roster.counter(unit).profile;
    let is_vehicle = board.profile(start).is(Traits::VEHICLE);
    place.require(is_vehicle || line.damage.is_none(), "only a vehicle has `damage`")?;
    place.require(!is_vehicle || line.figures.is_none(), "only a squad has `figures`")?;
    let reachable = board.profiles.reachable(start);
    let such =
        |fits: &dyn Fn(&Profile) -> bool| reachable.iter().copied().find(|&id| fits(board.profile(id)));
    let most = reachable.iter().map(|&id| board.profile(id).steps).max().unwrap_or(0);
    let too_many = || place.error(format!("this unit cannot have more `steps` than {most}"));
    let by_steps = line.steps.map_or(Ok(start), |steps| usual(board, unit, steps).ok_or_else(too_many))?;
    if let Some(names) = &line.figures {
        let wanted = figures(board, names)?;
        let agrees = line.steps.is_none_or(|steps| usize::from(steps) == wanted.len());
        place.require(agrees, "`steps` is not the number of its `figures`")?;
        let fits = |profile: &Profile| {
            let mut own = profile.figures.clone();
            own.sort_unstable();
            own == wanted
        };
        let cause = "losses and medics cannot leave this squad with these figures; a crew is lost before an officer, and other figures before a crew";
        return such(&fits).ok_or_else(|| place.error(cause));
    }
    if line.damage.is_none() {
        return Ok(by_steps);
    }
    let cause = "this vehicle cannot be in play with such damage: none is repaired, and heavy damage destroys a truck or gun";
    such(&|profile| damage_of(profile) == line.damage).ok_or_else(|| place.error(cause))
}

/// By their places in the files, in order.
fn figures(board: &Board, names: &[Name]) -> Result<Vec<u8>> {
    let mut figures = Vec::new();
    for (count, name) in names.iter().map(counted) {
        let figure = name.among("figure", &board.profiles.figure_ids)?;
        figures.extend(std::iter::repeat_n(figure as u8, count.into()));
    }
    figures.sort_unstable();
    Ok(figures)
}

/// The part of a unit's line that [`read`] takes.
pub(super) fn write(board: &Board, unit: UnitId, id: ProfileId) -> UnitSpec {
    let profile = board.profile(id);
    let is_plain =
        id == ProfileId::GONE || profile.is(Traits::VEHICLE) || usual(board, unit, profile.steps) == Some(id);
    let name = |&figure: &u8| Name::from(board.profiles.figure_ids[usize::from(figure)].clone());
    UnitSpec {
        steps: Some(profile.steps),
        figures: (!is_plain).then(|| profile.figures.iter().map(name).collect()),
        damage: damage_of(profile),
        ..UnitSpec::default()
    }
}
