//! A system with turns, formations and an objective, whose estimates evidence can be about.

use super::Nobody;
use indexmap::IndexMap;
use sandtable_core::{
    Choices, Context, Costs, Description, Diagnostics, Dice, Formation, Heading, Layout, Level, Metric,
    Named, Observer, Progress, Record, Side, SideDice, System,
};
use sandtable_input::{InputError, Registry, SystemEntry};
use schemars::JsonSchema;
use serde::Deserialize;

/// The name of its one scenario.
pub const SCENARIO: &str = "toy/skirmish";

const SCENARIO_FILE: &str = r#"
format = 1
system = "skirmish"
source = "estimated"
sides = { red = "Red", blue = "Blue" }
risk.van = { value = 40, range = [10, 70] }
risk.rear = { value = 20, range = [5, 35] }
risk.guard = { value = 30.0, range = [10, 50] }
risk.ambush = { value = false, range = [false, true] }
idle.whim = { value = 1, range = [0, 9] }
idle.mood = { value = "calm", range = ["08.10", "wild"] }
variants.fog = { title = "Fog", patch.fog = true }
variants.wet = { estimate = "idle", patch.idle.rain = 1 }
"#;

/// In each turn each formation rolls this many times to lose a step.
const ROLLS: u32 = 3;
const TURNS: [&str; 5] = ["start", "0600", "0700", "0800", "0900"];
const STEPS: u32 = 4 * ROLLS;

/// One with the skirmish, which has no policies.
pub fn registry() -> Registry {
    let mut registry = Registry::new("test");
    registry.systems.push(SystemEntry::of::<Skirmish>());
    registry.scenarios.files.add("toy/skirmish.toml", SCENARIO_FILE);
    registry
}

/// Red has a van and a rear, and Blue has two guards. Red wins if it loses fewer steps, and holds the hill while it does.
struct Skirmish;

#[derive(Deserialize, JsonSchema)]
struct Spec {
    sides: IndexMap<String, String>,
    risk: Risks,
    /// It hides the estimates: every risk is then 30.
    #[serde(default)]
    fog: bool,
    #[serde(rename = "idle")]
    _idle: IndexMap<String, serde_json::Value>,
}

/// In percent.
#[derive(Deserialize, JsonSchema)]
struct Risks {
    van: u32,
    rear: u32,
    guard: f64,
    /// The van loses all that it can in the first turn.
    ambush: bool,
}

#[derive(Deserialize, JsonSchema)]
struct NoPolicy {}

impl System for Skirmish {
    const NAME: &'static str = "skirmish";
    type Spec = Spec;
    type PolicySpec = NoPolicy;
    type Board = Risks;
    type State = ();
    type Event = ();
    type Streams = SideDice;
    type Player = ();
    type Policy<'a> = ();

    fn compile(spec: Spec, _: &Heading, faults: &mut Diagnostics) -> Option<(Risks, Description)> {
        if spec.risk.van + spec.risk.rear > 100 {
            faults.fault(InputError::new("Red's risks add up to over 100"));
            return None;
        }
        let level = |name: &str, winner, from| Level { name: name.into(), winner: Some(winner), from };
        let formation = |name: &str, side| Formation { name: name.into(), side, steps: STEPS };
        let sides: Vec<Named> = spec.sides.into_iter().map(|(id, name)| Named { id, name }).collect();
        let most = 2 * STEPS as i32;
        let layout = Layout {
            sides: sides.try_into().ok()?,
            levels: vec![level("Blue holds", Side::Second, -most), level("Red wins", Side::First, 1)],
            vp: Metric { least: -most, most, ..Metric::default() },
            objectives: vec![Named { id: "hill".into(), name: "Hill 60".into() }],
            formations: vec![
                formation("Van", Side::First),
                formation("Rear", Side::First),
                formation("Guard", Side::Second),
                formation("Rear", Side::Second),
            ],
            causes: vec!["fire".into()],
            turns: TURNS.map(String::from).into(),
            sites: 1,
            ..Layout::default()
        };
        let risks =
            if spec.fog { Risks { van: 30, rear: 30, guard: 30.0, ambush: false } } else { spec.risk };
        Some((risks, Description { layout, ..Description::default() }))
    }

    fn player(_: &Risks, _: Side, _: NoPolicy, _: &Choices, _: &mut Diagnostics) -> Option<()> {
        Some(())
    }

    fn policy(_: &Risks, _: Side, (): &()) -> Box<()> {
        Box::new(())
    }

    fn start(_: &Risks) {}

    fn advance(risks: &Risks, (): &mut (), cx: &mut Context<Skirmish>) -> Progress {
        for turn in 1..TURNS.len() {
            cx.start_turn(turn as u16);
            let van = if risks.ambush && turn == 1 { 100 } else { risks.van };
            for (formation, risk) in
                [van.into(), risks.rear.into(), risks.guard, risks.guard].into_iter().enumerate()
            {
                let side = Side::BOTH[formation / 2];
                let hits =
                    (0..ROLLS).filter(|_| f64::from(cx.dice.rolls[side].below(1000)) < 10.0 * risk).count();
                cx.outcome.lose(side, formation, 0, 0, hits as u32);
            }
            let row = &mut cx.outcome.row;
            row.vp = row.steps_lost[Side::Second] as i32 - row.steps_lost[Side::First] as i32;
            row.level = (row.vp > 0).into();
            row.objectives = row.level.into();
            cx.outcome.held[turn] = row.objectives;
        }
        Progress::Over
    }

    fn costs(_: &Risks) -> Costs {
        Costs { decision: 0, player: 0, board: 100_000 }
    }

    fn resample(_: &Risks, (): &mut (), _: Side, _: &mut Dice) {}

    fn auditor(_: &Risks) -> impl Observer<()> {
        Nobody
    }

    fn log<'a>(_: &'a Risks, _: &'a mut Record) -> impl Observer<()> + 'a {
        Nobody
    }
}
