//! A checked single battle, and what its playouts report.

use super::{ATTACKER, DEFENDER};
use crate::board::{Charts, Class, MOST_VALUE, Terrain};
use crate::spec::{Arm, BattleSpec, TroopsSpec};
use sandtable_core::{Diagnostics, Formation, Gloss, Layout, Level, Metric, Named, Side, name_or_id};
use sandtable_input::{Name, Result};
use std::ops::Range;

pub(crate) struct Battle {
    pub(super) charts: Charts,
    pub(super) terrain: Terrain,
    pub(super) sides: [Named; 2],
    pub(super) troops: [Troops; 2],
}

/// One side's part in the battle.
pub(super) struct Troops {
    pub(super) units: Vec<Unit>,
    pub(super) modifier: i32,
    /// All that the side adds to its roll.
    pub(super) strength: i32,
}

pub(super) struct Unit {
    pub(super) class: Class,
    /// In the battle's terrain.
    pub(super) value: i32,
}

impl Unit {
    fn new(name: &Name, class: &Class, charts: &Charts, terrain: Terrain) -> Result<Unit> {
        let value = class.values.at(terrain).ok_or_else(|| {
            let terrains = charts.terrains.iter().enumerate();
            let usable = terrains.filter(|&(at, _)| class.values.at(Terrain::new(at)).is_some());
            let usable: Vec<&str> = usable.map(|(_, name)| name.as_str()).collect();
            let cause =
                format!("`{}` cannot be used in `{}` terrain", class.id, charts.terrains[terrain.index()]);
            name.place.error(cause).help(format!("it has values for `{}`", usable.join("`, `")))
        })?;
        Ok(Unit { class: class.clone(), value })
    }
}

impl Troops {
    /// Without a `terrain`, it checks only the names and the modifier.
    fn new(
        spec: &TroopsSpec,
        charts: &Charts,
        terrain: Option<Terrain>,
        faults: &mut Diagnostics,
    ) -> Option<Troops> {
        let classes = faults.keep_all(spec.units.iter().map(|name| charts.class(name)));
        let modifier = faults.keep(spec.modifier.within(-MOST_VALUE, MOST_VALUE));
        let classes = classes?;
        let terrain = terrain?;
        let named = spec.units.iter().zip(&classes);
        let units = faults.keep_all(named.map(|(name, class)| Unit::new(name, class, charts, terrain)));
        faults.keep(check_slots(spec, &classes, charts))?;
        let units = units?;
        let modifier = i32::from(modifier?);
        let strength = modifier + units.iter().map(|unit| unit.value).sum::<i32>();
        Some(Troops { units, modifier, strength })
    }

    /// The places in the list of the units that can be destroyed.
    pub(super) fn on_the_ground(&self) -> impl Iterator<Item = usize> {
        (0..self.units.len()).filter(|&unit| self.units[unit].class.arm.is_ground())
    }
}

/// The units fit the slots, and there is at most one ship of each kind outside them.
fn check_slots(spec: &TroopsSpec, classes: &[&Class], charts: &Charts) -> Result<()> {
    let takes_slot = |class: &Class| match class.arm {
        Arm::Destroyer => false,
        Arm::Cruiser => charts.rulings.cruiser_takes_slot,
        _ => true,
    };
    for (at, class) in classes.iter().enumerate().filter(|(_, class)| !takes_slot(class)) {
        let is_first = classes[..at].iter().all(|other| other.arm != class.arm);
        spec.units[at].place.require(is_first, format!("a side has one `{}` at most", class.id))?;
    }
    let slots = classes.iter().filter(|class| takes_slot(class)).count();
    let cause = format!("a side commits {} units at most, and this has {slots}", charts.slots);
    let fits = spec.units.place.require(slots <= charts.slots.into(), cause);
    fits.map_err(|fault| fault.help("a destroyer is extra; put anything else in the `modifier`"))
}

impl Battle {
    pub(super) fn new(spec: &BattleSpec, faults: &mut Diagnostics) -> Option<Battle> {
        let charts = Charts::new(&spec.terrains, &spec.classes, &spec.combat, spec.rulings, faults)?;
        let terrain = faults.keep(spec.terrain.among("terrain", &charts.terrains)).map(Terrain::new);
        // Charts with a fault cannot say what fits in the slots or the terrain.
        let terrain = terrain.filter(|_| faults.faults().is_empty());
        let [attacker, defender] =
            [&spec.attacker, &spec.defender].map(|troops| Troops::new(troops, &charts, terrain, faults));
        let sides = Side::BOTH.map(|side| {
            let Some((id, listed)) = spec.sides.get_index(side as usize) else { return Named::default() };
            let mut name = listed.name.clone();
            name_or_id(&mut name, id);
            Named { id: id.clone(), name }
        });
        Some(Battle { charts, terrain: terrain?, sides, troops: [attacker?, defender?] })
    }

    /// The attacker's strength less the defender's.
    pub(super) fn lead(&self) -> i32 {
        self.troops[ATTACKER].strength - self.troops[DEFENDER].strength
    }

    /// The places of a side's units in the layout.
    pub(super) fn numbers(&self, side: Side) -> Range<usize> {
        let first = if side == ATTACKER { 0 } else { self.troops[ATTACKER].units.len() };
        first..first + self.troops[side].units.len()
    }

    /// Each is known by its side and class, and any after the first of a class by its number too.
    fn add_units(&self, layout: &mut Layout, side: Side) {
        let units = &self.troops[side].units;
        for (at, Unit { class, .. }) in units.iter().enumerate() {
            let number = units[..=at].iter().filter(|other| other.class.id == class.id).count();
            let mut label =
                Named { id: format!("{}_{}", self.sides[side].id, class.id), name: String::new() };
            name_or_id(&mut label.name, &class.id);
            if number > 1 {
                label.id += &format!("_{number}");
                label.name += &format!(" ({number})");
            }
            layout.add_unit(side, &self.sides[side].name, label, class.arm.is_ground().into());
        }
    }

    fn conditions(&self) -> Vec<String> {
        let [attacker, defender] = self.sides.each_ref().map(|side| &side.name);
        let [attack, defence] = self.troops.each_ref().map(|troops| troops.strength);
        let dice = if self.charts.dice == 1 { "a die" } else { "two dice" };
        let takes_ties = if self.charts.rulings.ties_to_attacker { attacker } else { defender };
        vec![
            format!(
                "Each side rolls {dice}. The {attacker} side adds {attack}, and the {defender} side adds {defence}."
            ),
            format!("The higher total wins the sector, and the {takes_ties} side wins a tie."),
        ]
    }

    pub(super) fn layout(&self, title: &str, edition: &str) -> Layout {
        let level = |side: Side, from| Level {
            name: format!("{} wins", self.sides[side].name),
            winner: Some(side),
            from,
        };
        let formation = |side: Side| Formation {
            name: "units".into(),
            side,
            steps: self.troops[side].on_the_ground().count() as u32,
        };
        let luck = 5 * i32::from(self.charts.dice);
        let margin = Metric {
            id: "margin".into(),
            least: self.lead() - luck,
            most: self.lead() + luck,
            vp_source: None,
        };
        let [attacker, defender] = self.sides.each_ref().map(|side| &side.name);
        let gloss = Gloss {
            metric: margin.id.clone(),
            title: format!("{attacker} total less {defender} total"),
            codes: Vec::new(),
        };
        let mut layout = Layout {
            title: title.to_owned(),
            edition: edition.to_owned(),
            sides: self.sides.clone(),
            levels: vec![level(DEFENDER, 0), level(ATTACKER, 1)],
            vp: Metric { id: "objectives held".into(), least: 0, most: 1, vp_source: None },
            objectives: vec![Named { id: "sector".into(), name: "The sector".into() }],
            metrics: vec![margin],
            formations: Side::BOTH.map(formation).into(),
            causes: vec!["battle".into()],
            turns: vec!["before".into(), "after".into()],
            sites: 1,
            conditions: self.conditions(),
            vp_title: "Sectors taken".into(),
            glosses: vec![gloss],
            ..Layout::default()
        };
        for side in Side::BOTH {
            self.add_units(&mut layout, side);
        }
        layout
    }
}
