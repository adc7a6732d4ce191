//! One battle by itself, for the odds of an attack: the listed units, two modifiers and the dice.

use super::board::{Charts, Class, MOST_VALUE, Terrain};
use super::policy::PolicyFile;
use super::spec::{Arm, BattleSpec, TroopsSpec};
use sandtable_core::scene::Scene;
use sandtable_core::{
    Formation, Game, Layout, Level, LogEntry, Metric, Named, Outcome, PlayoutKey, Record, Side, Table,
};
use sandtable_input::{InputError, Inputs, name_all};

const ATTACKER: Side = Side::First;
const DEFENDER: Side = Side::Second;

/// One side's part in the battle.
struct Troops {
    /// Each with its value.
    units: Vec<(Class, i32)>,
    modifier: i32,
    strength: i32,
}

pub struct SingleBattle {
    charts: Charts,
    terrain: Terrain,
    troops: [Troops; 2],
    layout: Layout,
}

/// The dice of one battle.
struct Rolls {
    battle: [u8; 2],
    /// By side: what destroys its units, and the die of each that can be destroyed.
    needs: [Option<u8>; 2],
    tests: [[u8; MOST_UNITS]; 2],
}

/// The most slots, with a destroyer and a cruiser outside them.
const MOST_UNITS: usize = super::board::MOST_SLOTS as usize + 2;

impl Troops {
    fn new(spec: &TroopsSpec, charts: &Charts, terrain: Terrain) -> Result<Troops, InputError> {
        let mut units: Vec<(Class, i32)> = Vec::new();
        let is_extra = |class: &Class| {
            class.arm == Arm::Destroyer || class.arm == Arm::Cruiser && !charts.rulings.cruiser_takes_slot
        };
        for name in spec.units.iter() {
            let class = charts.class(name)?;
            let Some(value) = class.values.at(terrain) else {
                let usable = charts
                    .terrains
                    .iter()
                    .enumerate()
                    .filter(|&(at, _)| class.values.at(Terrain::new(at)).is_some());
                let usable: Vec<&str> = usable.map(|(_, name)| name.as_str()).collect();
                let cause = format!(
                    "`{}` cannot be used in `{}` terrain",
                    class.id,
                    charts.terrains[terrain.index()]
                );
                return Err(name
                    .place
                    .error(cause)
                    .help(format!("it has values for `{}`", usable.join("`, `"))));
            };
            let is_second = is_extra(class) && units.iter().any(|(other, _)| other.arm == class.arm);
            name.place.require(!is_second, format!("a side has one `{}` at most", class.id))?;
            units.push((class.clone(), value));
        }
        let slots = units.iter().filter(|(class, _)| !is_extra(class)).count();
        if slots > charts.slots.into() {
            let cause = format!("a side commits {} units at most, and this has {slots}", charts.slots);
            return Err(spec
                .units
                .place
                .error(cause)
                .help("a destroyer is extra; put anything else in the `modifier`"));
        }
        let modifier = spec.modifier.within(-MOST_VALUE, MOST_VALUE)?.into();
        Ok(Troops { strength: modifier + units.iter().map(|(_, value)| value).sum::<i32>(), units, modifier })
    }

    /// Those that can be destroyed.
    fn on_the_ground(&self) -> impl Iterator<Item = &Class> {
        self.units.iter().map(|(class, _)| class).filter(|class| class.arm.is_ground())
    }
}

impl SingleBattle {
    pub fn new(inputs: &Inputs) -> Result<SingleBattle, InputError> {
        let mut spec: BattleSpec = Inputs::body(&inputs.scenario).read()?;
        name_all(&mut spec.sides, |side| &mut side.name);
        // Neither side has anything to decide, but a policy that cannot be read is still bad input.
        inputs.policies.iter().try_for_each(|(_, file)| Inputs::body(file).read::<PolicyFile>().map(drop))?;
        let charts = Charts::new(&spec.terrains, &spec.classes, &spec.combat, spec.rulings)?;
        let terrain = Terrain::new(spec.terrain.among("terrain", &charts.terrains)?);
        let troops =
            [Troops::new(&spec.attacker, &charts, terrain)?, Troops::new(&spec.defender, &charts, terrain)?];
        let sides = Side::BOTH.map(|side| Named {
            id: inputs.header.sides[side].clone(),
            name: spec.sides[side as usize].name.clone(),
        });
        let level =
            |side: Side, from| Level { name: format!("{} wins", sides[side].name), winner: Some(side), from };
        let formation = |side: Side| Formation {
            name: "units".into(),
            side,
            steps: troops[side].on_the_ground().count() as u32,
        };
        let lead = troops[ATTACKER].strength - troops[DEFENDER].strength;
        let luck = 5 * i32::from(charts.dice);
        let layout = Layout {
            title: inputs.header.title.clone(),
            edition: spec.edition.clone(),
            levels: vec![level(DEFENDER, 0), level(ATTACKER, 1)],
            vp: Metric { id: "objectives held".into(), least: 0, most: 1, vp_source: None },
            objectives: vec![Named { id: "sector".into(), name: "The sector".into() }],
            metrics: vec![Metric {
                id: "margin".into(),
                least: lead - luck,
                most: lead + luck,
                vp_source: None,
            }],
            formations: Side::BOTH.map(formation).into(),
            causes: vec!["battle".into()],
            turns: vec!["before".into(), "after".into()],
            sites: 1,
            sides,
            ..Layout::default()
        };
        Ok(SingleBattle { charts, terrain, troops, layout })
    }

    /// Each side's roll to destroy has a stream of its own, so that a change to one side's units pairs well.
    fn fight(&self, key: PlayoutKey, outcome: &mut Outcome) -> Rolls {
        let mut dice = key.dice(0, 1);
        let battle = [self.charts.roll(&mut dice), self.charts.roll(&mut dice)];
        let total = |side: Side| i32::from(battle[side]) + self.troops[side].strength;
        let decision = self.charts.decide(total(ATTACKER) - total(DEFENDER));
        let row = &mut outcome.row;
        let won = decision.attacker_wins;
        row.turns = 1;
        row.level = won.into();
        row.vp = won.into();
        row.objectives = won.into();
        row.metrics.push(total(ATTACKER) - total(DEFENDER));
        outcome.held[1] = won.into();
        outcome.control[0] = Some(if won { ATTACKER } else { DEFENDER });
        let needs = [won, !won].map(|won| self.charts.destroys_on(decision.gap, won));
        let mut rolls = Rolls { battle, needs, tests: Default::default() };
        for (side, needs) in Side::BOTH.into_iter().filter_map(|side| Some((side, needs[side]?))) {
            let mut dice = key.dice(1 + side as u8, 1);
            for (roll, _) in rolls.tests[side].iter_mut().zip(self.troops[side].on_the_ground()) {
                *roll = dice.die();
                if *roll >= needs {
                    outcome.lose(side, side as usize, 0, 0, 1);
                }
            }
        }
        rolls
    }

    /// Checks the outcome against the dice, without the shortcuts of play.
    fn audit(&self, rolls: &Rolls, outcome: &Outcome) -> Result<(), String> {
        let [attack, defence] = Side::BOTH.map(|side| {
            let values =
                self.troops[side].units.iter().filter_map(|(class, _)| class.values.at(self.terrain));
            i32::from(rolls.battle[side]) + self.troops[side].modifier + values.sum::<i32>()
        });
        let won = attack > defence || attack == defence && self.charts.rulings.ties_to_attacker;
        let lost = Side::BOTH.map(|side| {
            let needs = self.charts.destroys_on(attack.abs_diff(defence) as u8, won == (side == ATTACKER));
            rolls.tests[side].iter().filter(|&&roll| needs.is_some_and(|needs| roll >= needs)).count() as u32
        });
        let agrees = (outcome.row.vp, outcome.row.steps_lost) == (won.into(), lost);
        agrees.then_some(()).ok_or_else(|| "the result is not what the dice give".to_owned())
    }

    fn narrate(&self, rolls: &Rolls, log: &mut Vec<LogEntry>) {
        let entry = |kind, side: Side, roll, text| LogEntry {
            turn: 1,
            kind,
            side: Some(self.layout.sides[side].id.clone()),
            roll: Some(roll),
            text,
            depth: 1,
            ..LogEntry::default()
        };
        let text = format!("A battle in {} terrain", self.charts.terrains[self.terrain.index()]);
        log.push(LogEntry { turn: 1, kind: "turn", text, ..LogEntry::default() });
        for (side, troops) in Side::BOTH.into_iter().zip(&self.troops) {
            let parts: String =
                troops.units.iter().map(|(class, value)| format!(", {} {value:+}", class.id)).collect();
            let modifier = if troops.modifier == 0 {
                String::new()
            } else {
                format!(", modifier {:+}", troops.modifier)
            };
            let name = &self.layout.sides[side].name;
            let roll = rolls.battle[side];
            let text =
                format!("{name}: rolls {roll}{parts}{modifier} = {}", i32::from(roll) + troops.strength);
            let units = troops.units.iter().map(|(class, _)| class.id.clone()).collect();
            log.push(LogEntry { units, ..entry("roll", side, roll, text) });
        }
        for (side, needs) in Side::BOTH.into_iter().filter_map(|side| Some((side, rolls.needs[side]?))) {
            for (class, &roll) in self.troops[side].on_the_ground().zip(&rolls.tests[side]) {
                let (kind, fate) =
                    if roll >= needs { ("loss", "is destroyed") } else { ("test", "survives") };
                let text = format!(
                    "{}'s {} rolls {roll} against {needs}+, and {fate}",
                    self.layout.sides[side].name, class.id
                );
                let units = vec![class.id.clone()];
                let steps = (roll >= needs).then_some(1);
                log.push(LogEntry { units, steps, ..entry(kind, side, roll, text) });
            }
        }
    }
}

impl Game for SingleBattle {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn scene(&self) -> Scene {
        Scene::default()
    }

    fn table(&self, audit: bool) -> Box<dyn Table + '_> {
        Box::new(Seat { game: self, audit })
    }

    fn replay(
        &self,
        key: PlayoutKey,
        audit: bool,
        outcome: &mut Outcome,
        record: &mut Record,
    ) -> Result<(), String> {
        let rolls = self.fight(key, outcome);
        self.narrate(&rolls, &mut record.entries);
        if audit { self.audit(&rolls, outcome) } else { Ok(()) }
    }
}

struct Seat<'a> {
    game: &'a SingleBattle,
    audit: bool,
}

impl Table for Seat<'_> {
    fn play(&mut self, key: PlayoutKey, outcome: &mut Outcome) -> Result<(), String> {
        let rolls = self.game.fight(key, outcome);
        if self.audit { self.game.audit(&rolls, outcome) } else { Ok(()) }
    }
}
