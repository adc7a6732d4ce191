//! What is legal in a scenario but probably not meant.

use super::Board;
use crate::orders::Aim;
use crate::spec::Spec;
use sandtable_core::{Diagnostics, Side};
use sandtable_input::level_warnings;

impl Board {
    pub(crate) fn warn(&self, spec: &Spec, found: &mut Diagnostics) {
        if self.scoring.sudden.is_empty() {
            found.warn_of(level_warnings(&spec.victory, &self.scoring.totals()));
        }
        self.warn_of_idle_fuzes(spec, found);
        self.warn_of_stray_objectives(spec, found);
        self.warn_of_stray_exits(spec, found);
        for side in Side::BOTH {
            self.warn_of_late_lines(spec, side, found);
            self.warn_of_too_few_shells(spec, side, found);
        }
    }

    fn warn_of_idle_fuzes(&self, spec: &Spec, found: &mut Diagnostics) {
        let mut batteries = self.armies.iter().flat_map(|army| &army.guns.batteries);
        if self.artillery.airburst == Some(true) && !batteries.any(|battery| battery.has_airburst) {
            let warning =
                spec.date.place.error(format!("no guns here can use airburst fuzes on {}", *spec.date));
            found.warn(warning.help("only a nation with an `airburst_from` can, from that day"));
        }
    }

    fn warn_of_stray_objectives(&self, spec: &Spec, found: &mut Diagnostics) {
        let objectives = self.objectives.iter().zip(&self.scoring.prizes);
        for ((objective, prize), own) in objectives.zip(spec.objectives.values()) {
            let takers = Side::BOTH.into_iter().filter(|&side| prize.holder != Some(side));
            let mut routes =
                takers.flat_map(|side| &self.armies[side].troops.forces).flat_map(|force| &force.route);
            if !routes.any(|point| point.is_within(self.fight.objective_within.0, objective.at)) {
                let warning = own.place.error("no attacker's route has a point at this objective");
                found.warn(warning.help("add its point to a force's `route`"));
            }
        }
    }

    fn warn_of_stray_exits(&self, spec: &Spec, found: &mut Diagnostics) {
        for ((exit, area), own) in self.scoring.exits.iter().zip(&self.exits).zip(spec.scoring.exits.values())
        {
            let mut routes = self.armies[exit.side].troops.forces.iter().flat_map(|force| &force.route);
            if !routes.any(|&point| area.holds(point)) {
                let warning = own.place.error("no route of this side has a point in this exit");
                found.warn(warning.help("end a force's `route` there"));
            }
        }
    }

    fn warn_of_late_lines(&self, spec: &Spec, side: Side, found: &mut Diagnostics) {
        for line in spec.arm(side).plan.values().filter(|line| line.turn.0 > self.turns) {
            let warning =
                line.place.error(format!("this line starts in turn {}, after the last", line.turn.0));
            found.warn(warning.help("lower its `turn`"));
        }
    }

    /// Rockets fire only when they have reloaded, so a long line asks little of them.
    fn warn_of_too_few_shells(&self, spec: &Spec, side: Side, found: &mut Diagnostics) {
        let army = &self.armies[side];
        for asset in army.guns.assets.iter().filter(|asset| !asset.batteries.meets(army.guns.rockets)) {
            let lines = army.plan.iter().zip(spec.arm(side).plan.values());
            let mut lines = lines
                .filter(|(line, _)| line.batteries == asset.batteries && line.aim != Aim::Counterbattery);
            let certain = lines.clone().filter(|(line, _)| line.until.is_none());
            let asked: u32 = certain.map(|(line, _)| u32::from(line.turns)).sum();
            let has = army.guns.batteries[asset.batteries.lead()].ammunition;
            if let Some((_, last)) = lines.next_back().filter(|_| asked > has.into()) {
                let cause = format!("the plan asks {asked} turns of fire of `{}`, which has {has}", asset.id);
                found
                    .warn(last.place.error(cause).help("shorten the plan, or raise the side's `ammunition`"));
            }
        }
    }
}
