//! What is legal in a scenario but probably not meant.

use super::{ATTACKER, Board, Conditions, Force, Mobility, POINT, Traits};
use crate::spec::{Conveyance, Spec};
use crate::units::UnitId;
use sandtable_core::Level;
use sandtable_geometry::hex::{Cell, Field};
use sandtable_input::InputError;

impl Board {
    /// The first round by whose end a unit could be at the goal of a field, with nothing in its way.
    pub(crate) fn earliest(&self, unit: UnitId, field: &Field) -> Option<u32> {
        let counter = self.roster.counter(unit);
        let force = &self.roster.forces[counter.force];
        let nearest = self
            .roster
            .zone(unit)
            .iter()
            .map(|&cell| field.at(cell))
            .min()
            .filter(|&far| far != Field::UNREACHABLE)?;
        let speed = u32::from(self.profile(counter.profile).movement) * u32::from(POINT);
        let waits = u32::from(force.round.saturating_sub(self.rulings.arrive_before_actions.into()));
        (speed > 0 || nearest == 0).then(|| waits + u32::from(nearest).div_ceil(speed.max(1)))
    }

    fn crowding(&self, force: &Force) -> Option<String> {
        let army = &self.roster.armies[force.side];
        let hexes =
            force.zone.iter().filter(|&&cell| self.terrain.bears(cell, Mobility::Foot)).count() as u32;
        let free = force.units - self.roster.printed[force.side];
        let standing = if force.mounts.is_empty() { free } else { free - army.squads };
        let fits = standing.len() <= hexes * u32::from(self.movement.stack.0)
            && (standing - army.squads).len() <= hexes * u32::from(self.movement.stack_vehicles.0);
        (!fits && force.by == Conveyance::Ground).then(|| {
            format!("`{}` does not fit in its zone, so some of it will come a round or more late", force.id)
        })
    }

    pub(crate) fn warnings(&self, spec: &Spec) -> Vec<InputError> {
        let mut warnings = Vec::new();
        let stakes = &self.stakes;
        for (force, given) in self.roster.forces.iter().zip(spec.forces.values()) {
            if force.round >= self.rounds + u8::from(self.rulings.arrive_before_actions) {
                let cause = format!("`{}` arrives after the last round", force.id);
                warnings.push(given.place.error(cause).help("bring it sooner, or add to `turns.rounds`"));
            }
            warnings.extend(
                self.crowding(force)
                    .zip(given.zone.as_ref())
                    .map(|(cause, zone)| zone.place.error(cause).help("give it a larger zone")),
            );
        }
        let attackers = || {
            self.roster.units().filter(|&unit| unit.side() == ATTACKER && !self.roster.counter(unit).is_booty)
        };
        let fields = |cells: &[Cell]| Mobility::ALL.map(|mobility| self.terrain.field(cells, mobility));
        let in_time = |unit: UnitId, fields: &[Field; 3]| {
            let field = &fields[self.profile(self.roster.counter(unit).profile).mobility as usize];
            self.earliest(unit, field).is_some_and(|round| round <= self.rounds.into())
        };
        let objectives = stakes.objectives.iter().zip(&self.scoring.prizes);
        for ((objective, prize), given) in objectives.zip(spec.objectives.values()) {
            let fields = fields(&[objective.cell]);
            if prize.holder != Some(ATTACKER) && !attackers().any(|unit| in_time(unit, &fields)) {
                let cause = format!("no unit of the first side can reach `{}` in time", objective.label.id);
                warnings.push(
                    given.place.error(cause).help("check the roads and bridges, or add to `turns.rounds`"),
                );
            }
        }
        for (conditions, given) in stakes.levels.iter().zip(spec.victory.values()) {
            let Some(tanks) = &conditions.tanks else { continue };
            let fields = fields(&tanks.cells);
            let able = tanks.units.of(ATTACKER).filter(|&unit| in_time(unit, &fields)).count();
            let most = able.min(
                tanks.cells.len() * usize::from(self.movement.stack_vehicles.0.min(self.movement.stack.0)),
            );
            if most < tanks.count as usize {
                let cause = format!(
                    "`{}` needs {} tanks, and at most {most} can be there in time",
                    conditions.level.name, tanks.count
                );
                warnings.push(
                    given.place.error(cause).help("ask for fewer, or check the roads and `turns.rounds`"),
                );
            }
        }
        let totals = self.scoring.totals();
        let sets_vp =
            |(conditions, _): &(&Conditions, _)| conditions.needs_vp && self.scoring.sudden.is_empty();
        for (conditions, given) in stakes.levels.iter().zip(spec.victory.values()).filter(sets_vp) {
            let Level { name, from, .. } = &conditions.level;
            let (least, most) = (totals[0], totals[totals.len() - 1]);
            let cause = match () {
                () if *from > most => format!("`{name}` needs {from} VP, and only {most} can be scored"),
                () if *from <= least && !conditions.needs_ground() => {
                    format!(
                        "`{name}` needs {from} VP, and at least {least} are always scored, so no level before it can be the result"
                    )
                }
                () => continue,
            };
            warnings.push(given.place.error(cause).help("change its `from`, or what scores"));
        }
        if stakes.levels.iter().all(|conditions| !conditions.needs_vp)
            && self.scoring.metrics(&self.scoring.start()).count() > 0
        {
            let cause = "no level of `victory` needs VP, so losses, exits, turns and prices decide nothing";
            warnings.push(
                spec.victory.place.error(cause).help("give the levels their least totals, as in `from = 5`"),
            );
        }
        let pays = stakes.command.iter().any(|&(_, pays)| pays > 0);
        for (bridge, given) in stakes.bridges.iter().zip(spec.bridges.values()) {
            if bridge.detonator.is_some() && self.demolition.allowed && !pays {
                let cause = format!("nothing pays command, so `{}` can never be blown", bridge.label.id);
                warnings.push(given.place.error(cause).help("add `command = { pays = 2, hexes = [...] }`"));
            }
        }
        for (army, given) in self.roster.armies.iter().zip(spec.sides.values()) {
            let is_dear = army.cards.iter().all(|card| card.spec.cost.0 > 0);
            if !army.cards.is_empty() && is_dear && !pays {
                let cause = format!("nothing pays command, so the {} side can never play a card", army.name);
                warnings.push(given.place.error(cause).help("add `command = { pays = 2, hexes = [...] }`"));
            }
        }
        for (force, given) in self.roster.forces.iter().zip(spec.forces.values()) {
            let has_gun = force
                .units
                .of(force.side)
                .any(|unit| self.profile(self.roster.counter(unit).profile).is(Traits::GUN));
            if has_gun && self.roster.armies[force.side].squads.is_empty() {
                warnings.push(
                    given
                        .place
                        .error("a gun fires only with a squad in its hex, and this side has none")
                        .help("add a squad"),
                );
            }
        }
        warnings
    }
}
