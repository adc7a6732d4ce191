//! Carries out `last_round` and each unit's `count`, so that all later checks see plain tables.

use super::{Spec, UnitSpec};
use crate::sets::MOST;
use sandtable_input::{At, Diagnostics, Keyed, fold};

impl Spec {
    /// Drops the rounds after `last_round`.
    pub(crate) fn cut_rounds(&mut self, faults: &mut Diagnostics) {
        let listed = u8::try_from(self.rounds.len()).unwrap_or(u8::MAX);
        if let Some(last) = self.last_round.as_ref().and_then(|last| faults.keep(last.within(1, listed))) {
            self.rounds.value.truncate(last.into());
        }
    }

    /// Gives each formation as many of each unit as its `count` says. The units have their names.
    pub(crate) fn copy_units(&mut self, faults: &mut Diagnostics) {
        for formation in self.formations.values_mut() {
            if formation.units.values().any(|unit| unit.count.is_some()) {
                formation.value.units = copied(&formation.units, faults);
            }
        }
    }
}

fn copied(listed: &Keyed<UnitSpec>, faults: &mut Diagnostics) -> Keyed<UnitSpec> {
    let mut units = Keyed::new();
    for (id, unit) in listed {
        let count =
            unit.count.as_ref().and_then(|count| faults.keep(count.within(0, MOST as u8))).unwrap_or(1);
        units.extend((count > 0).then(|| (id.clone(), unit.clone())));
        for number in 2..=count {
            let id = format!("{id}_copy_{number}");
            let is_new = listed.keys().all(|other| fold(other) != fold(&id));
            faults.keep(
                unit.place.require(is_new, format!("a copy needs the id `{id}`, which another unit has")),
            );
            let copy = UnitSpec { name: format!("{} ({number})", unit.name), ..unit.value.clone() };
            units.insert(id, At { value: copy, place: unit.place.clone() });
        }
    }
    units
}
