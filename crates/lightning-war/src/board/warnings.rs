//! What is legal in a scenario but probably not meant.

use super::{ATTACKER, Aim, Board};
use crate::spec::Spec;
use sandtable_core::Side;
use sandtable_input::{InputError, level_warnings};

impl Board {
    pub fn warnings(&self, spec: &Spec) -> Vec<InputError> {
        let mut totals: Vec<i32> = (0..1 << self.objectives.len()).map(|held| self.vp(held)).collect();
        totals.sort_unstable();
        totals.dedup();
        let mut warnings = level_warnings(&spec.victory, &totals);
        if self.artillery.airburst
            && !self.armies.iter().flat_map(|army| &army.guns.batteries).any(|battery| battery.has_airburst)
        {
            let error =
                spec.date.place.error(format!("no guns here can use airburst fuzes on {}", *spec.date));
            warnings.push(error.help("only a nation with an `airburst_from` can, from that day"));
        }
        let routes = || self.armies[ATTACKER].troops.forces.iter().flat_map(|force| &force.route);
        for (objective, own) in self.objectives.iter().zip(spec.objectives.values()) {
            if !routes().any(|point| point.is_within(self.fight.objective_within.0, objective.at)) {
                warnings.push(
                    own.place
                        .error("no attacker's route has a point at this objective")
                        .help("add its point to a force's `route`"),
                );
            }
        }
        for side in Side::BOTH {
            let army = &self.armies[side];
            let plan = &spec.arm(side).plan;
            for (line, own) in army.plan.iter().zip(plan.values()).filter(|(line, _)| line.turn > self.turns)
            {
                warnings.push(
                    own.place
                        .error(format!("this line starts in turn {}, after the last", line.turn))
                        .help("lower its `turn`"),
                );
            }
            for asset in &army.guns.assets {
                let lines = || {
                    army.plan.iter().zip(plan.values()).filter(|(line, _)| {
                        line.batteries == asset.batteries && line.aim != Aim::Counterbattery
                    })
                };
                let certain: u32 = lines()
                    .filter(|(line, _)| line.until.is_none())
                    .map(|(line, _)| u32::from(line.turns))
                    .sum();
                let has = army.guns.batteries[asset.batteries.lead()].ammunition;
                let is_rocket = (asset.batteries & army.guns.rockets).any();
                if let Some((_, last)) = lines().next_back().filter(|_| certain > has.into() && !is_rocket) {
                    let cause =
                        format!("the plan asks {certain} turns of fire of `{}`, which has {has}", asset.id);
                    warnings.push(
                        last.place.error(cause).help("shorten the plan, or raise the side's `ammunition`"),
                    );
                }
            }
        }
        warnings
    }
}
