//! Classes of unit, the battle roll and the roll to destroy.

use crate::spec::{Arm, BattleRulings, ClassSpec, CombatSpec, TerrainSpec, ValuesSpec};
use sandtable_core::Dice;
use sandtable_input::{At, Keyed, Result, find};

pub const MOST_TERRAINS: usize = 8;
pub const MOST_SLOTS: u8 = 4;
/// No value or modifier is further from 0.
pub const MOST_VALUE: i8 = 20;

/// A kind of ground, by its place in the scenario's table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terrain(u8);

impl Terrain {
    pub fn new(index: usize) -> Terrain {
        Terrain(index as u8)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % MOST_TERRAINS
    }
}

/// What something adds to a roll in each terrain where it can be used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Values([Option<i8>; MOST_TERRAINS]);

impl Values {
    pub fn new(spec: &ValuesSpec, terrains: &[String]) -> Result<Values> {
        let mut values = Values::default();
        for (name, value) in spec {
            let terrain = find("terrain", name, terrains).map_err(|error| error.or_at(&value.place))?;
            values.0[terrain] = Some(value.within(0, MOST_VALUE)?);
        }
        Ok(values)
    }

    #[inline(always)]
    pub fn at(&self, terrain: Terrain) -> Option<i32> {
        self.0[terrain.index()].map(i32::from)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Class {
    pub id: String,
    pub arm: Arm,
    pub mechanised: bool,
    pub values: Values,
}

/// How a battle came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub attacker_wins: bool,
    pub gap: u8,
}

#[derive(Debug)]
pub struct Charts {
    pub terrains: Vec<String>,
    pub classes: Vec<Class>,
    pub slots: u8,
    /// How many each side rolls.
    pub dice: u8,
    pub rulings: BattleRulings,
    /// By gap: what destroys a loser's unit, and a winner's.
    destroy: [[Option<u8>; 2]; 256],
}

impl Charts {
    pub fn new(
        terrains: &At<Keyed<TerrainSpec>>,
        classes: &Keyed<ClassSpec>,
        combat: &CombatSpec,
        rulings: BattleRulings,
    ) -> Result<Charts> {
        let fits = (1..=MOST_TERRAINS).contains(&terrains.len());
        terrains.place.require(fits, format!("there must be 1 to {MOST_TERRAINS} terrains"))?;
        let terrains: Vec<String> = terrains.keys().cloned().collect();
        let class = |(id, class): (&String, &At<ClassSpec>)| {
            let values = Values::new(&class.values, &terrains)?;
            Ok(Class { id: id.clone(), arm: class.arm, mechanised: class.mechanised, values })
        };
        let mut rolls = combat.destroy.values().flat_map(|row| row.loser.iter().chain(&row.winner));
        rolls.try_for_each(|roll| roll.within(1, 6).map(drop))?;
        Ok(Charts {
            classes: classes.iter().map(class).collect::<Result<_>>()?,
            terrains,
            slots: combat.slots.within(1, MOST_SLOTS)?,
            dice: combat.dice.within(1, 2)?,
            rulings,
            destroy: std::array::from_fn(|gap| {
                let row = combat.destroy.at(gap as i32);
                [&row.loser, &row.winner].map(|roll| roll.as_deref().copied())
            }),
        })
    }

    pub fn class(&self, name: &At<String>) -> Result<&Class> {
        Ok(&self.classes[name.among("class", self.classes.iter().map(|class| &class.id))?])
    }

    /// The values of the first class of an arm. With none, that arm is never used.
    pub fn values_of(&self, arm: Arm) -> Values {
        self.classes.iter().find(|class| class.arm == arm).map(|class| class.values).unwrap_or_default()
    }

    /// One side's dice in a battle.
    #[inline]
    pub fn roll(&self, dice: &mut Dice) -> u8 {
        if self.dice == 1 { dice.die() } else { dice.two_dice() }
    }

    /// `lead` is the attacker's total less the defender's.
    #[inline]
    pub fn decide(&self, lead: i32) -> Decision {
        Decision {
            attacker_wins: lead + i32::from(self.rulings.ties_to_attacker) > 0,
            gap: lead.unsigned_abs().min(255) as u8,
        }
    }

    /// The least roll that destroys a unit, if it must roll.
    #[inline]
    pub fn destroys_on(&self, gap: u8, won: bool) -> Option<u8> {
        self.destroy[usize::from(gap)][usize::from(won)]
    }
}
