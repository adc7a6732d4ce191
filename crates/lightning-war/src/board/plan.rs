//! The fire plan that a scenario gives a side.

use super::arsenal::Arsenal;
use super::{Batteries, Ruler, check_each};
use crate::orders::{Aim, Line};
use crate::spec::{PlanSpec, Shell, Spec};
use sandtable_core::{Diagnostics, Side};
use sandtable_input::{At, Name, Result};

const MOST_LINES: usize = 48;

/// Without an `arsenal`, all but the guns of each line are checked.
pub fn read(
    spec: &Spec,
    side: Side,
    arsenal: Option<&Arsenal>,
    ruler: &Ruler,
    faults: &mut Diagnostics,
) -> Option<Vec<Line>> {
    let plan = &spec.arm(side).plan;
    let counted =
        faults.keep(plan.place.require(plan.len() <= MOST_LINES, "a plan may have at most 48 lines"));
    let objective = |name: &Option<Name>| {
        name.as_ref().map(|name| Ok(name.among("objective", spec.objectives.keys())? as u8)).transpose()
    };
    let lines = check_each(plan.values(), |line| {
        let batteries = arsenal.and_then(|arsenal| faults.keep(batteries(arsenal, line)));
        let has_shell = line.shell != Shell::WhitePhosphorus || spec.artillery.white_phosphorus.0 > 0;
        let lack = "there is no white phosphorus: see `artillery.white_phosphorus`";
        let shell = faults.keep(line.place.require(has_shell, lack)).map(|()| line.shell);
        let aim = aim(spec, side, line, ruler, faults);
        let after = faults.keep(objective(&line.after));
        let until = faults.keep(objective(&line.until));
        Some(Line {
            batteries: batteries?,
            aim: aim?,
            turn: line.turn.0,
            turns: line.turns.0,
            after: after?,
            until: until?,
            shell: shell?,
            converged: line.converged,
        })
    });
    counted.and(lines)
}

fn batteries(arsenal: &Arsenal, line: &At<PlanSpec>) -> Result<Batteries> {
    let asset = &arsenal.assets[line.guns.among("asset", arsenal.assets.iter().map(|asset| asset.id))?];
    line.guns.place.require(!asset.gun.direct, "a gun that fires direct takes no part in a plan")?;
    let lacks_fuzes = asset.model.as_ref().is_some_and(|model| !model.has_airburst);
    line.place.require(line.shell != Shell::Airburst || !lacks_fuzes, "these guns have no airburst fuzes")?;
    Ok(asset.batteries)
}

fn aim(spec: &Spec, side: Side, line: &At<PlanSpec>, ruler: &Ruler, faults: &mut Diagnostics) -> Option<Aim> {
    match (&line.at, &line.on, line.counterbattery) {
        (Some(at), None, false) => ruler.point(at, faults).map(Aim::Point),
        (None, Some(force), false) => {
            // A force whose side is misspelt has a fault of its own, and may be the enemy's.
            let is_ours =
                |name: &Name| name.among("side", spec.sides.keys()).is_ok_and(|at| at == side as usize);
            let enemies = spec.forces.iter().filter(|(_, force)| !is_ours(&force.side)).map(|(id, _)| id);
            faults.keep(force.among("enemy force", enemies)).map(Aim::Force)
        }
        (None, None, true) => Some(Aim::Counterbattery),
        _ => {
            faults.fault(line.place.error("a line of a plan has one of `at`, `on` and `counterbattery`"));
            None
        }
    }
}
