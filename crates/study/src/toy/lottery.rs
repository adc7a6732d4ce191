//! A system whose odds are in its files, so that whole experiments can be tested against them.

use super::Nobody;
use indexmap::IndexMap;
use sandtable_core::{
    Choices, Context, Description, Diagnostics, Dice, Heading, Layout, Level, Metric, Named, Observer,
    Progress, Record, Side, SideDice, System,
};
use sandtable_input::{Effort, Registry, SystemEntry};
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

/// The same, with a game of guessing added. Each side picks 0, 1 or 2, and `best` picks 2, which never pays.
///
/// Red should pick 0 in 30% of the games and Blue in 40%, and Red then wins 48%.
pub fn guessing_registry() -> Registry {
    let mut registry = registry();
    let best = "format = 1\nsystem = \"lottery\"\nskill = 0\nstall = 0\npick = { value = 2, range = [0, 2] }";
    registry.policies.add("lottery/best.toml", best);
    let table = "odds.picks = [[400, -300, 450], [-200, 100, 300], [-400, -400, 0]]\n";
    let doubts = "odds.luck = { value = 0, range = [-300, 300], source = \"estimated\" }\nnotes.whim = { value = 1, range = [0, 9] }\n";
    let file = SCENARIO_FILE.replace(
        "odds = { wins = 500, unfinished = 0, prize = 500, idle = 0 }",
        "odds.wins = 500\nodds.unfinished = 0\nodds.prize = 500\nodds.idle = 0",
    );
    registry.scenarios.files.add("toy/lottery.toml", (file + table + doubts).leak());
    registry.effort = Effort::Quick;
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
    /// Added to `wins`, as is the entry of `picks` for what Red and Blue pick.
    #[serde(default)]
    luck: i32,
    #[serde(default)]
    picks: [[i32; 3]; 3],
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
    #[serde(default)]
    pick: usize,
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

    fn player(_: &Odds, _: Side, player: Player, _: &Choices, _: &mut Diagnostics) -> Option<Player> {
        Some(player)
    }

    fn policy(_: &Odds, _: Side, player: &Player) -> Box<Player> {
        Box::new(*player)
    }

    fn start(_: &Odds) {}

    fn advance(odds: &Odds, (): &mut (), cx: &mut Context<Lottery>) -> Progress {
        let [red, blue] = Side::BOTH.map(|side| *cx.policy(side));
        let mut dice = cx.key().dice(0, 0);
        let wins = odds.wins + odds.luck + odds.picks[red.pick][blue.pick] + red.skill - blue.skill;
        let chances = [odds.unfinished + red.stall + blue.stall, wins, odds.prize];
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
