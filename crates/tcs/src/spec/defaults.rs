//! What a scenario may leave unsaid: names, and the order of battle above its forces.

use super::{FormationSpec, Keyed, Spec};
use sandtable_input::{At, Diagnostics, InputError, Result, fold, name_all};

const USUAL_MORALE: u8 = 3;

impl Spec {
    /// A force that cannot be given a formation is left without one, and its fault is noted.
    pub(crate) fn fill_in(&mut self, faults: &mut Diagnostics) {
        for (id, option) in &mut self.options {
            let option = &mut option.value;
            for label in [&mut option.rule, &mut option.title].into_iter().filter(|label| label.is_empty()) {
                label.clone_from(id);
            }
            // An option that is nothing but a price must be charged.
            if !option.brings_any() {
                self.scoring.get_or_insert_default();
            }
        }
        for at in 0..self.forces.len() {
            if faults.keep(self.form_up(at)).is_none() {
                self.forces.value[at].value.formation.value.clear();
            }
        }
        name_all(&mut self.sides, |side| &mut side.name);
        name_all(&mut self.formations, |formation| &mut formation.name);
        name_all(&mut self.forces.value, |force| &mut force.name);
        name_all(&mut self.batteries, |battery| &mut battery.name);
        name_all(&mut self.long_guns, |gun| &mut gun.name);
        name_all(&mut self.towers, |tower| &mut tower.name);
        name_all(&mut self.weather.value, |weather| &mut weather.name);
        self.scoring.iter_mut().for_each(|table| name_all(&mut table.losses, |count| &mut count.name));
        // A counter's name follows its force's, so it has no capital.
        for (id, counter) in self.counters.iter_mut().filter(|(_, counter)| counter.name.is_empty()) {
            counter.value.name = id.replace('_', " ");
        }
    }

    /// Puts a force that names only its side into a formation that has the side's id.
    fn form_up(&mut self, force: usize) -> Result<()> {
        let At { value: force, place } = &mut self.forces.value[force];
        let named = match (&force.side, force.formation.is_empty()) {
            (None, false) => return Ok(()),
            (Some(side), true) => side,
            (None, true) => {
                return Err(InputError::missing("side")
                    .or_at(place)
                    .help("give the force a `side` or a `formation`"));
            }
            (Some(side), false) => {
                return Err(side
                    .place
                    .error("a force with a `formation` is on that formation's side")
                    .help("remove `side`"));
            }
        };
        let Some((id, side)) = self.sides.get_index(named.among("side", self.sides.keys())?) else {
            return Ok(());
        };
        force.formation = At { value: id.clone(), place: named.place.clone() };
        let formation = FormationSpec {
            name: side.name.clone(),
            side: named.clone(),
            morale: side.morale.unwrap_or(USUAL_MORALE),
            battalion_morale: 0,
            regiment: None,
            group: None,
            attaches: None,
            units: Keyed::new(),
        };
        let key = self.formations.keys().find(|known| fold(known) == fold(id)).unwrap_or(id).clone();
        let formation =
            self.formations.entry(key).or_insert(At { value: formation, place: side.place.clone() });
        named.place.require(
            fold(&formation.side) == fold(named),
            format!("the formation `{id}` has this side's id, but is the enemy's"),
        )
    }
}
