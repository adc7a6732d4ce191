//! What is legal in a campaign, but probably not meant.

use super::{Battles, Board, Unit};
use crate::sets::Id;
use crate::spec::Spec;
use sandtable_core::Side;
use sandtable_input::{Diagnostics, Place, fold};

impl Board {
    /// `set` has the paths that `--set` replaced.
    pub(crate) fn warn(&self, spec: &Spec, set: &[String], faults: &mut Diagnostics) {
        self.warn_of_islands(spec, faults);
        for side in Side::BOTH {
            self.warn_of_absent_units(side, faults);
        }
        self.warn_of_unused_classes(spec, faults);
        self.warn_of_idle_settings(set, faults);
    }

    fn warn_of_islands(&self, spec: &Spec, faults: &mut Diagnostics) {
        let map = &self.map;
        for sector in map.all - map.links.flood(self.lodgement, map.all) {
            let scores = if map.vp[sector] > 0 { ", so no one can reach that objective" } else { "" };
            let cause = format!("no chain of neighbours leads to {}{scores}", map.name(sector));
            let place = &spec.sectors[sector.index()].place;
            faults.warn(place.error(cause).help("give it `neighbours`, and the map a beach"));
        }
    }

    fn warn_of_absent_units(&self, side: Side, faults: &mut Diagnostics) {
        let army = &self.roster.armies[side];
        let last = self.calendar.last_round();
        let latest = last - u8::from(!self.rulings.arrive_after_battles);
        for unit in army.those(|unit| unit.arrives.is_some_and(|round| round > latest)) {
            let Unit { name, place, .. } = &army.units[unit];
            let cause = format!("the turn for {name} falls after the last round, so it takes no part");
            faults.warn(place.error(cause).help(format!("the last round is {last}")));
        }
        for unit in army.those(|unit| unit.home.is_none()) - self.invasion.brings(side) {
            let Unit { name, place, .. } = &army.units[unit];
            let cause = format!("{name} has no `at`, and no game of invasion day brings it");
            faults.warn(place.error(cause).help("say where it starts"));
        }
    }

    fn warn_of_unused_classes(&self, spec: &Spec, faults: &mut Diagnostics) {
        let classes = &self.charts.classes;
        for (at, class) in classes.iter().enumerate() {
            if !class.arm.is_ground() && classes[..at].iter().any(|other| other.arm == class.arm) {
                let cause = format!(
                    "the class `{}` is never used: a campaign's tokens are of the first class of their arm",
                    class.id
                );
                faults.warn(spec.classes[at].place.error(cause).help("change that class instead"));
            }
        }
    }

    fn warn_of_idle_settings(&self, set: &[String], faults: &mut Diagnostics) {
        let mut warn_if_set = |starts: &[&str], cause: &str| {
            let path = set.iter().find(|path| starts.iter().any(|start| fold(path).starts_with(start)));
            faults.warn_of(path.map(|path| Place::new(format!("--set {path}")).error(cause)));
        };
        if self.invasion.games.is_empty() {
            let cause = "`invasion` has no effect without a variant that plays a game of invasion day";
            warn_if_set(&["invasion."], cause);
        }
        if matches!(self.calendar.battles, Battles::AtOnce(_)) {
            let cause =
                "the number of battles is `battles.at_once_in_each_zone`, so its roll and cap have no effect";
            warn_if_set(&["battles.dice", "battles.plus", "rulings.most_battles"], cause);
        }
    }
}
