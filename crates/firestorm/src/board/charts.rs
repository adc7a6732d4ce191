//! Classes of unit, the battle roll and the roll to destroy.

use super::within;
use crate::spec::{Arm, BattleRulings, ClassSpec, CombatSpec, TerrainSpec, ValuesSpec};
use sandtable_core::Dice;
use sandtable_input::{At, Diagnostics, Keyed, Result, find};

pub(crate) const MOST_TERRAINS: usize = 8;
pub(crate) const MOST_SLOTS: u8 = 4;
/// No value or modifier is further from 0.
pub(crate) const MOST_VALUE: i8 = 20;

/// A kind of ground, by its place in the scenario's table. As an enum, it indexes an array with no check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Terrain {
    #[default]
    First,
    Second,
    Third,
    Fourth,
    Fifth,
    Sixth,
    Seventh,
    Eighth,
}

impl Terrain {
    pub(crate) fn new(index: usize) -> Terrain {
        use Terrain::*;
        [First, Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth][index % MOST_TERRAINS]
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self as usize
    }
}

/// What something adds to a roll in each terrain where it can be used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Values([Option<i8>; MOST_TERRAINS]);

impl Values {
    pub(crate) fn new(spec: &ValuesSpec, terrains: &[String], faults: &mut Diagnostics) -> Values {
        let mut values = Values::default();
        for (name, listed) in spec {
            let terrain =
                faults.keep(find("terrain", name, terrains).map_err(|fault| fault.or_at(&listed.place)));
            let value = within(listed, 0, MOST_VALUE, faults);
            if let Some(terrain) = terrain {
                values.0[terrain] = Some(value);
            }
        }
        values
    }

    #[inline]
    pub(crate) fn at(&self, terrain: Terrain) -> Option<i32> {
        self.0[terrain.index()].map(i32::from)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Class {
    pub(crate) id: String,
    pub(crate) arm: Arm,
    pub(crate) mechanised: bool,
    pub(crate) values: Values,
}

/// Two dice, from one draw.
#[inline]
pub(crate) fn die_each(dice: &mut Dice) -> [u8; 2] {
    const FACES: [[u8; 2]; 64] = {
        let mut faces = [[0; 2]; 64];
        let mut pair = 0;
        while pair < 36 {
            faces[pair as usize] = [1 + pair / 6, 1 + pair % 6];
            pair += 1;
        }
        faces
    };
    FACES[usize::from(dice.one_of_36()) % FACES.len()]
}

/// How a battle came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BattleResult {
    pub(crate) attacker_wins: bool,
    pub(crate) gap: u8,
}

#[derive(Debug)]
pub(crate) struct Charts {
    pub(crate) terrains: Vec<String>,
    pub(crate) classes: Vec<Class>,
    pub(crate) slots: u8,
    /// How many each side rolls.
    pub(crate) dice: u8,
    pub(crate) rulings: BattleRulings,
    /// By gap: what destroys a loser's unit, and a winner's.
    destroy: [[Option<u8>; 2]; 256],
}

impl Charts {
    pub(crate) fn new(
        terrains: &At<Keyed<TerrainSpec>>,
        classes: &Keyed<ClassSpec>,
        combat: &CombatSpec,
        rulings: BattleRulings,
        faults: &mut Diagnostics,
    ) -> Option<Charts> {
        let slots = within(&combat.slots, 1, MOST_SLOTS, faults);
        let dice = within(&combat.dice, 1, 2, faults);
        for roll in combat.destroy.values().flat_map(|row| row.loser.iter().chain(&row.winner)) {
            faults.keep(roll.within(1, 6));
        }
        let fits = (1..=MOST_TERRAINS).contains(&terrains.len());
        faults.keep(terrains.place.require(fits, format!("there must be 1 to {MOST_TERRAINS} terrains")))?;
        let terrains: Vec<String> = terrains.keys().cloned().collect();
        let classes = classes.iter().map(|(id, class)| Class {
            id: id.clone(),
            arm: class.arm,
            mechanised: class.mechanised,
            values: Values::new(&class.values, &terrains, faults),
        });
        Some(Charts {
            classes: classes.collect(),
            terrains,
            slots,
            dice,
            rulings,
            destroy: std::array::from_fn(|gap| {
                let row = combat.destroy.at(gap as i32);
                [&row.loser, &row.winner].map(|roll| roll.as_deref().copied())
            }),
        })
    }

    pub(crate) fn class(&self, name: &At<String>) -> Result<&Class> {
        Ok(&self.classes[name.among("class", self.classes.iter().map(|class| &class.id))?])
    }

    /// The values of the first class of an arm. With none, that arm is never used.
    pub(crate) fn values_of(&self, arm: Arm) -> Values {
        self.classes.iter().find(|class| class.arm == arm).map(|class| class.values).unwrap_or_default()
    }

    /// Whether a force is any two units or tokens, and no more.
    #[inline]
    pub(crate) fn has_pairs(&self) -> bool {
        self.slots == 2 && self.rulings.cruiser_takes_slot
    }

    /// One side's dice in a battle.
    #[inline]
    pub(crate) fn roll(&self, dice: &mut Dice) -> u8 {
        if self.dice == 1 { dice.die() } else { dice.two_dice() }
    }

    /// Both sides' dice in a battle.
    #[inline]
    pub(crate) fn rolls(&self, dice: &mut Dice) -> [u8; 2] {
        let first = die_each(dice);
        if self.dice == 1 { first } else { [first, die_each(dice)].map(|[one, other]| one + other) }
    }

    /// `lead` is the attacker's total less the defender's.
    #[inline]
    pub(crate) fn decide(&self, lead: i32) -> BattleResult {
        BattleResult {
            attacker_wins: lead + i32::from(self.rulings.ties_to_attacker) > 0,
            gap: lead.unsigned_abs().min(255) as u8,
        }
    }

    /// The least roll that destroys a unit, if it must roll.
    #[inline]
    pub(crate) fn destroys_on(&self, gap: u8, won: bool) -> Option<u8> {
        self.destroy[usize::from(gap)][usize::from(won)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use sandtable_core::PlayoutKey;

    #[test]
    fn one_draw_gives_every_pair_of_faces() {
        let mut dice = PlayoutKey::new(1, 0).dice(0, 0);
        for faces in (1..=6).flat_map(|one| (1..=6).map(move |other| [one, other])) {
            dice.script(&faces);
            assert_eq!(die_each(&mut dice), faces);
        }
    }
}
