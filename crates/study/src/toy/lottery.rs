//! A system whose odds are in its files, so that whole experiments can be tested against them.

use super::Nobody;
use indexmap::IndexMap;
use sandtable_core::{
    Context, Description, Diagnostics, Dice, Heading, Layout, Level, Metric, Named, Observer, Progress,
    Record, Side, SideDice, System,
};
use sandtable_input::{Registry, SystemEntry};
use schemars::JsonSchema;
use serde::Deserialize;
use std::cell::Cell;

/// The name of its one scenario.
pub const SCENARIO: &str = "toy/lottery";

const SCENARIO_FILE: &str = r#"
format = 1
system = "lottery"
playouts = 1000
sides = { red = "Red", blue = "Blue" }
odds = { wins = 500, unfinished = 0, prize = 500, idle = 0 }
variants.generous.patch.odds.wins = 700
"#;

thread_local! {
    /// How often this thread has compiled a scenario.
    pub static COMPILES: Cell<u32> = const { Cell::new(0) };
}

/// One with the lottery, and the policies `best` and `random`.
pub fn registry() -> Registry {
    let mut registry = Registry::new("test");
    registry.systems.push(SystemEntry::of::<Lottery>());
    registry.scenarios.files.add("toy/lottery.toml", SCENARIO_FILE);
    let best = "format = 1\nsystem = \"lottery\"\nskill = { value = 0, range = [0, 100] }\nstall = { value = 0, range = [0, 1000] }";
    registry.policies.add("lottery/best.toml", best);
    registry.policies.add("lottery/random.toml", "format = 1\nsystem = \"lottery\"\nskill = -200\nstall = 0");
    registry
}

struct Lottery;

#[derive(Deserialize, JsonSchema)]
struct Spec {
    sides: IndexMap<String, String>,
    odds: Odds,
    /// It has no effect.
    #[serde(default, rename = "notes")]
    _notes: IndexMap<String, u32>,
}

/// Chances in 1,000.
#[derive(Deserialize, JsonSchema)]
struct Odds {
    /// That Red wins a game that is finished.
    wins: i32,
    unfinished: i32,
    /// That Red gets its 1 VP. An unfinished game always gives it.
    prize: i32,
    /// It has no effect.
    #[serde(rename = "idle")]
    _idle: i32,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
struct Player {
    /// Added to the side's chance of winning.
    skill: i32,
    /// Added to the chance that the game is unfinished.
    stall: i32,
}

impl System for Lottery {
    const NAME: &'static str = "lottery";
    type Spec = Spec;
    type PolicySpec = Player;
    type Board = Odds;
    type State = ();
    type Event = ();
    type Streams = SideDice;
    type Player = Player;
    type Policy<'a> = Player;

    fn compile(spec: Spec, _: &Heading, _: &mut Diagnostics) -> Option<(Odds, Description)> {
        COMPILES.set(COMPILES.get() + 1);
        let level = |name: &str, winner| Level { name: name.into(), winner, from: 0 };
        let sides: Vec<Named> = spec.sides.into_iter().map(|(id, name)| Named { id, name }).collect();
        let layout = Layout {
            sides: sides.try_into().ok()?,
            levels: vec![
                level("Blue", Some(Side::Second)),
                level("Cut off", None),
                level("Red", Some(Side::First)),
            ],
            by_conditions: true,
            unfinished: Some(1),
            caps: vec!["odds.cap".into()],
            vp: Metric { most: 1, ..Metric::default() },
            turns: vec!["start".into()],
            ..Layout::default()
        };
        Some((spec.odds, Description { layout, ..Description::default() }))
    }

    fn player(_: &Odds, _: Side, player: Player, _: &mut Diagnostics) -> Option<Player> {
        Some(player)
    }

    fn policy(_: &Odds, _: Side, player: &Player) -> Box<Player> {
        Box::new(*player)
    }

    fn start(_: &Odds) {}

    fn advance(odds: &Odds, (): &mut (), cx: &mut Context<Lottery>) -> Progress {
        let [red, blue] = Side::BOTH.map(|side| *cx.policy(side));
        let mut dice = cx.key().dice(0, 0);
        let chances =
            [odds.unfinished + red.stall + blue.stall, odds.wins + red.skill - blue.skill, odds.prize];
        let [is_cut_off, is_won, has_prize] = chances.map(|chance| (dice.below(1000) as i32) < chance);
        cx.outcome.row.level = if is_cut_off { 1 } else { 2 * u8::from(is_won) };
        cx.outcome.row.vp = i32::from(is_cut_off || has_prize);
        Progress::Over
    }

    fn resample(_: &Odds, (): &mut (), _: Side, _: &mut Dice) {}

    fn auditor(_: &Odds) -> impl Observer<()> {
        Nobody
    }

    fn log<'a>(_: &'a Odds, _: &'a mut Record) -> impl Observer<()> + 'a {
        Nobody
    }
}
