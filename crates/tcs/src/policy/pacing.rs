//! How much fire an attack will walk into: more as the clock runs down, and none before its platoons have come up.

use super::gunnery::OBSERVED_WITHIN;
use super::tactician::Tactician;
use crate::board::UnitId;
use crate::spec::Class;
use crate::view::View;

/// Hexes a turn that infantry make when they start and end in Fire Mode.
const PACE_UNDER_FIRE: u32 = 3;
/// A platoon this near its place is ready to go in.
const ASSEMBLED_WITHIN: u16 = 6;
/// The harm that each point of `nerve` accepts, and that each of `urgency` does with one turn to spare.
const HARM_TO_NERVE: i32 = 4;
const HARM_TO_URGENCY: i32 = 8;

impl Tactician<'_> {
    /// The turns that a unit in an attack could wait, and still reach its goal in good time.
    #[inline]
    pub(super) fn turns_to_spare(&self, view: View, unit: UnitId) -> Option<u32> {
        let aim = self.aim_of(unit).filter(|aim| aim.attacks)?;
        Some(self.spare_with(view, self.board.grid().distance(view.unit(unit).cell, aim.cell)))
    }

    /// The same, with so many hexes to go.
    #[inline]
    pub(super) fn spare_with(&self, view: View, hexes: u32) -> u32 {
        view.turns_left()
            .saturating_sub(hexes / PACE_UNDER_FIRE + u32::from(self.study.doctrine.movement.hurry))
    }

    /// Whether the clock leaves a unit no time for anything but its goal.
    #[inline]
    pub(super) fn is_pressed(&self, view: View, unit: UnitId) -> bool {
        self.turns_to_spare(view, unit) == Some(0)
    }

    /// Whether troops that the enemy's observers see have the time to go on in Fire Mode, which is slower and safer.
    pub(super) fn goes_to_ground(&self, view: View, unit: UnitId) -> bool {
        let cell = view.unit(unit).cell;
        let has_time = |least: u8| self.turns_to_spare(view, unit).is_some_and(|turns| turns >= least.into());
        !self.board.counter(unit).class.is_vehicle()
            && self.study.doctrine.movement.leisure.is_some_and(has_time)
            && self.board.sight.table.any(cell, view.seen_within(cell).min(OBSERVED_WITHIN), view.enemies())
    }

    /// Counts the platoons that attack each place, and those of them that have come up to it.
    pub(super) fn count_waves(&mut self, view: View) {
        self.waves.clear();
        if self.study.doctrine.movement.wave == 0 {
            return;
        }
        for &id in &self.study.survey.platoons {
            let aim = self.aim_of(id).filter(|aim| aim.attacks && view.unit(id).on_map());
            if let Some(place) = aim.map(|aim| aim.goal.place) {
                let wave = self.waves.get_mut(place);
                wave.platoons += 1;
                wave.assembled +=
                    u16::from(self.board.place(place).distance.at(view.unit(id).cell) <= ASSEMBLED_WITHIN);
            }
        }
    }

    /// Whether a unit is up with an attack whose other platoons are not.
    pub(super) fn awaits_wave(&self, view: View, unit: UnitId) -> bool {
        self.study.doctrine.movement.wave > 0
            && self.aim_of(unit).is_some_and(|aim| {
                let wave = self.waves.get(aim.goal.place);
                let wanted = u32::from(self.study.doctrine.movement.wave) * u32::from(wave.platoons);
                100 * u32::from(wave.assembled) < wanted
                    && self.board.place(aim.goal.place).distance.at(view.unit(unit).cell) <= ASSEMBLED_WITHIN
            })
    }

    /// The most harm that a unit which is not a vehicle accepts on entering one hex, if there is any limit.
    #[inline]
    pub(super) fn tolerance(&self, view: View, unit: UnitId, spare: Option<u32>) -> Option<i32> {
        let movement = &self.study.doctrine.movement;
        let class = self.board.counter(unit).class;
        if movement.nerve == u8::MAX || class == Class::Infantry && spare == Some(0) {
            return None;
        } else if spare != Some(0) && self.awaits_wave(view, unit) || class.is_gun() && movement.guns_post > 0
        {
            return Some(0);
        }
        let for_the_clock =
            spare.map_or(0, |turns| HARM_TO_URGENCY * i32::from(movement.urgency) / turns.max(1) as i32);
        let tolerance = HARM_TO_NERVE * i32::from(movement.nerve) + for_the_clock;
        let thrift = if self.commander.pays_for_losses() { i32::from(movement.thrift) } else { 0 };
        Some(tolerance * 100 / (100 + thrift))
    }
}

/// The platoons of the attacks on one place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wave {
    platoons: u16,
    assembled: u16,
}
