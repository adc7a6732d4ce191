//! All that is computed once: the ground, both sides' troops and guns, and the charts.

mod ground;
mod guns;
mod plan;
mod troops;
mod warnings;

pub use ground::Ground;
pub use guns::{Batteries, Battery, BatteryInfo, Guns};
pub use plan::{Aim, Line};
pub use troops::{Troops, Unit, Units};

use super::spec::{self, Intelligence, Rulings, Shell, Spec, Wind};
use sandtable_core::{Level, Named, Side};
use sandtable_geometry::plane::{Point, Rect};
use sandtable_input::{Result, levels};

/// It comes from the south, and scores the objectives.
pub const ATTACKER: Side = Side::First;
pub const DEFENDER: Side = Side::Second;

pub struct Army {
    pub label: Named,
    pub troops: Troops,
    pub guns: Guns,
    pub plan: Vec<Line>,
    pub zone: Rect,
    pub posts_ready: bool,
    pub registered: Vec<Point>,
    pub may_plan: bool,
    pub surveyed: bool,
    pub intelligence: Intelligence,
}

pub struct Objective {
    pub label: Named,
    pub at: Point,
    pub vp: i32,
}

pub struct Board {
    pub turns: u8,
    pub ground: Ground,
    pub armies: [Army; 2],
    pub objectives: Vec<Objective>,
    pub levels: Vec<Level>,
    pub wind: Wind,
    pub artillery: spec::Artillery,
    pub reload: u8,
    pub calls: spec::Calls,
    pub deviation: spec::Deviation,
    pub effects: spec::Effects,
    pub counterbattery: spec::Counterbattery,
    pub smoke: spec::Smoke,
    pub fight: spec::GroundFight,
    pub rulings: Rulings,
    /// The middles of 256 equally likely slices of a normal curve, in 256ths of its standard deviation.
    pub normal: [i16; 256],
}

impl Board {
    pub fn new(spec: &Spec) -> Result<Board> {
        let ground = Ground::new(spec)?;
        spec.objectives
            .place
            .require((1..=16).contains(&spec.objectives.len()), "there must be 1 to 16 objectives")?;
        let objectives = spec.objectives.iter().map(|(id, objective)| {
            let label = Named { id: id.clone(), name: objective.name.clone() };
            Ok(Objective { label, at: ground.table.point(&objective.at)?, vp: objective.vp.0 })
        });
        Ok(Board {
            turns: spec.turns.0,
            objectives: objectives.collect::<Result<_>>()?,
            armies: [Army::new(spec, ATTACKER, &ground)?, Army::new(spec, DEFENDER, &ground)?],
            levels: levels(&spec.victory, spec.sides.keys())?,
            wind: spec.wind,
            artillery: *spec.artillery,
            reload: spec.rockets.reload.0,
            calls: spec.calls,
            deviation: spec.deviation,
            effects: spec.effects,
            counterbattery: spec.counterbattery,
            smoke: spec.smoke,
            fight: spec.ground.value.clone(),
            rulings: spec.rulings,
            normal: std::array::from_fn(|slice| {
                (256.0 * sandtable_core::stats::normal_quantile((slice as f64 + 0.5) / 256.0)).round() as i16
            }),
            ground,
        })
    }

    /// The first side's total with a bit for each objective that it holds.
    pub fn vp(&self, held: u64) -> i32 {
        self.objectives.iter().enumerate().map(|(at, objective)| objective.vp * (held >> at & 1) as i32).sum()
    }

    /// Whether a battery has a kind of shell at all.
    #[inline(always)]
    pub fn has_shell(&self, battery: &BatteryInfo, shell: Shell) -> bool {
        match shell {
            Shell::Airburst => battery.has_airburst,
            Shell::WhitePhosphorus => self.artillery.white_phosphorus.0 > 0,
            Shell::HighExplosive | Shell::Smoke => true,
        }
    }
}

impl Army {
    fn new(spec: &Spec, side: Side, ground: &Ground) -> Result<Army> {
        let arm = spec.arm(side);
        let mut troops = Troops::new(spec, side, ground)?;
        let guns = Guns::new(spec, side, &mut troops)?;
        arm.registered
            .place
            .require(arm.registered.len() <= 64, "there may be at most 32 registered points")?;
        Ok(Army {
            label: Named {
                id: spec.sides.keys()[side as usize].clone(),
                name: spec.sides[side as usize].name.clone(),
            },
            plan: plan::read(spec, side, ground, &guns)?,
            zone: ground.table.rect(&arm.zone)?,
            posts_ready: arm.posts_ready,
            registered: ground.table.points(&arm.registered)?,
            may_plan: arm.may_plan || guns.method == spec::Method::Soviet,
            surveyed: arm.surveyed,
            intelligence: arm.intelligence,
            troops,
            guns,
        })
    }
}
