//! Rule systems from other crates. `examples/risk.rs` has one.
//!
//! A system implements [`Rules`] and joins a [`Catalog`](crate::Catalog). It then has includes, variants,
//! `--set`, spreadsheets, every command and every report. Its scenarios are files that state `system`,
//! two `sides` and the `victory` levels as any other does. The rest of each file is its own.

use sandtable_core::scene::Scene;
use sandtable_core::{
    Dice, Formation, Game, Layout, Level, LogEntry, Metric, Named, Outcome, PlayoutKey, Record, Row, Side,
    Table,
};
use sandtable_input::{
    At, FileKind, InputError, Inputs, Keyed, LevelSpec, Node, Schemas, System, Warnings, level_warnings,
    levels, name_or_id,
};
use serde::de::DeserializeOwned;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

/// A set of rules with one scenario loaded. It never changes, so all threads share it.
pub trait Rules: Sized + Send + Sync + 'static {
    /// The name that its files give as their `system`.
    const SYSTEM: &'static str;

    /// Reads and checks a scenario.
    fn load(files: &Files) -> Result<Self, InputError>;

    /// What its playouts report.
    fn outline(&self) -> Outline;

    /// Plays one game, with no chance but the playout's dice. A panic is reported with the seed and playout.
    fn play(&self, playout: &mut Playout);
}

/// A scenario and its policies, with all includes and changes made.
pub struct Files<'a> {
    inputs: &'a Inputs,
    own: Node,
}

impl Files<'_> {
    /// All the scenario's keys but those that every system has. A key that `T` lacks is an error.
    pub fn scenario<T: DeserializeOwned>(&self) -> Result<T, InputError> {
        self.own.read()
    }

    /// A side's policy file. Where none was asked for, it is an empty table.
    pub fn policy<T: DeserializeOwned>(&self, side: Side) -> Result<T, InputError> {
        Inputs::body(&self.inputs.policies[side].1).read()
    }

    /// An error that names the file and line of the scenario's value at a dotted path.
    pub fn error(&self, path: &str, cause: impl std::fmt::Display) -> InputError {
        self.own.at(path).unwrap_or(&self.own).place.error(cause)
    }
}

/// The names and bounds of what a playout reports. A playout that leaves them is a fault.
#[derive(Clone, Debug)]
pub struct Outline {
    turns: u16,
    vp: RangeInclusive<i16>,
    steps: [u16; 2],
    objectives: Vec<String>,
    metrics: Vec<(String, RangeInclusive<i16>)>,
}

impl Outline {
    /// The most turns, the first side's possible VP, and the steps that each side can lose.
    pub fn new(turns: u16, vp: RangeInclusive<i16>, steps: [u16; 2]) -> Outline {
        Outline { turns, vp, steps, objectives: Vec::new(), metrics: Vec::new() }
    }

    /// Adds one of up to 64 objectives, which are numbered from 0. The second side starts with each.
    #[must_use]
    pub fn objective(mut self, id: impl Into<String>) -> Outline {
        self.objectives.push(id.into());
        self
    }

    /// Adds one of up to 32 counts, which are numbered from 0. Each starts at its least value.
    #[must_use]
    pub fn metric(mut self, id: impl Into<String>, values: RangeInclusive<i16>) -> Outline {
        self.metrics.push((id.into(), values));
        self
    }
}

/// One game in progress. It starts in turn 0, which is all that precedes play.
pub struct Playout<'a> {
    key: PlayoutKey,
    dice: [Dice; 2],
    outcome: &'a mut Outcome,
    log: Option<&'a mut Vec<LogEntry>>,
}

impl Playout<'_> {
    /// Starts the next turn, with fresh dice.
    pub fn next_turn(&mut self) {
        let row = &mut self.outcome.row;
        self.outcome.held[usize::from(row.turns)] = row.objectives;
        row.turns += 1;
        let turn = row.turns;
        self.dice = [0, 1].map(|side| self.key.dice(side, turn));
        self.log.iter_mut().for_each(|log| {
            log.push(LogEntry { turn, kind: "turn", text: format!("Turn {turn}"), ..LogEntry::default() })
        });
    }

    /// A side's own stream of dice, so that a change to one side leaves the other's rolls alone.
    pub fn dice(&mut self, side: Side) -> &mut Dice {
        &mut self.dice[side]
    }

    /// Counts a loss.
    pub fn lose(&mut self, side: Side, steps: u16) {
        self.outcome.lose(side, side as usize, 0, 0, steps.into());
    }

    /// Gives an objective to a side.
    pub fn take(&mut self, objective: usize, side: Side) {
        let held = &mut self.outcome.row.objectives;
        *held = *held & !(1 << objective) | u64::from(side == Side::First) << objective;
    }

    /// Adds to the first side's VP, which decide the level of victory.
    pub fn score(&mut self, vp: i32) {
        self.outcome.row.vp += vp;
    }

    /// Sets a count.
    pub fn measure(&mut self, metric: usize, value: i32) {
        self.outcome.row.metrics[metric] = value;
    }

    /// Adds a line to the replay. In a batch, `text` is not called.
    pub fn note(&mut self, text: impl FnOnce() -> String) {
        if let Some(log) = &mut self.log {
            log.push(LogEntry {
                turn: self.outcome.row.turns,
                kind: "note",
                text: sandtable_input::printable(&text()),
                depth: 1,
                ..LogEntry::default()
            });
        }
    }
}

/// Outside rules as one of the catalog's systems.
pub(crate) struct Outside<R>(pub PhantomData<R>);

#[derive(serde::Deserialize)]
struct SideSpec {
    #[serde(default)]
    name: String,
}

impl<R: Rules> System for Outside<R> {
    fn name(&self) -> &'static str {
        R::SYSTEM
    }

    fn is_outside(&self) -> bool {
        true
    }

    fn compile(&self, inputs: &Inputs, doubts: &mut Warnings) -> Result<Box<dyn Game>, InputError> {
        let mut own = Inputs::body(&inputs.scenario);
        let mut take =
            |key| own.take(key).ok_or_else(|| InputError::missing(key).or_at(&inputs.scenario.place));
        let (sides, victory): (Keyed<SideSpec>, At<Keyed<LevelSpec>>) =
            (take("sides")?.read()?, take("victory")?.read()?);
        let rules = R::load(&Files { inputs, own })?;
        let Outline { turns, vp, steps, objectives, metrics } = rules.outline();
        let fits = objectives.len() <= 64
            && metrics.len() <= Row::MOST_METRICS
            && metrics.iter().map(|(_, values)| values).chain([&vp]).all(|values| !values.is_empty());
        inputs
            .scenario
            .place
            .require(fits, "its outline has over 64 objectives or 32 metrics, or an empty range")?;
        doubts.extend(level_warnings(&victory, &vp.clone().map(i32::from).collect::<Vec<_>>()));
        let named = |id: &String, mut name: String| {
            name_or_id(&mut name, id);
            Named { id: id.clone(), name }
        };
        let metric = |(id, values): (String, RangeInclusive<i16>)| Metric {
            id,
            least: (*values.start()).into(),
            most: (*values.end()).into(),
            vp_source: None,
        };
        let layout = Layout {
            title: inputs.header.title.clone(),
            sides: Side::BOTH
                .map(|side| named(&inputs.header.sides[side], sides[side as usize].name.clone())),
            levels: levels(&victory, sides.keys())?,
            vp: metric(("victory points".into(), vp)),
            objectives: objectives.iter().map(|id| named(id, String::new())).collect(),
            metrics: metrics.into_iter().map(metric).collect(),
            formations: Side::BOTH
                .map(|side| Formation { name: "all".into(), side, steps: steps[side].into() })
                .into(),
            causes: vec!["combat".into()],
            turns: (0..=turns).map(|turn| turn.to_string()).collect(),
            sites: 1,
            ..Layout::default()
        };
        Ok(Box::new(Loaded { rules, layout }))
    }

    fn describe(&self, _: FileKind, _: &mut Schemas) {}
}

struct Loaded<R> {
    rules: R,
    layout: Layout,
}

impl<R: Rules> Loaded<R> {
    fn play_one(&self, key: PlayoutKey, outcome: &mut Outcome, log: Option<&mut Vec<LogEntry>>) {
        outcome.row.metrics = self.layout.metrics.iter().map(|metric| metric.least).collect();
        self.rules.play(&mut Playout { key, dice: [0, 1].map(|side| key.dice(side, 0)), outcome, log });
        let row = &mut outcome.row;
        outcome.held[usize::from(row.turns)..].fill(row.objectives);
        row.level = Level::place_of(&self.layout.levels, row.vp) as u8;
    }
}

impl<R: Rules> Game for Loaded<R> {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn scene(&self) -> Scene {
        Scene::default()
    }

    fn table(&self, _: bool) -> Box<dyn Table + '_> {
        Box::new(self)
    }

    fn replay(
        &self,
        key: PlayoutKey,
        _: bool,
        outcome: &mut Outcome,
        record: &mut Record,
    ) -> Result<(), String> {
        self.play_one(key, outcome, Some(&mut record.entries));
        Ok(())
    }
}

impl<R: Rules> Table for &Loaded<R> {
    fn play(&mut self, key: PlayoutKey, outcome: &mut Outcome) -> Result<(), String> {
        self.play_one(key, outcome, None);
        Ok(())
    }
}
