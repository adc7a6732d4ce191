//! The one trait that a set of rules implements, whether it is built in or from another crate.

use crate::record::{Kit, Position, Record};
use crate::scene::Scene;
use crate::{Choice, Choices, Context, Diagnostics, Dice, Layout, Observer, Side, Streams};
use dyn_clone::DynClone;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

/// A set of rules. Files are read as a [`Spec`](System::Spec), which compiles to a [`Board`](System::Board), on
/// which a [`State`](System::State) is advanced from cut to cut.
pub trait System: Sized + 'static {
    /// The name that its files give as their `system`.
    const NAME: &'static str;

    /// What a scenario's files say, less the keys that every scenario has: `system`, `title` and `playouts`.
    type Spec: DeserializeOwned + JsonSchema;
    /// What a policy's file says. Where the system has no policy called `best`, the default is an empty table.
    type PolicySpec: DeserializeOwned + JsonSchema;
    /// All that is worked out once from a scenario. It holds no policy, so players change at no cost to it.
    type Board: Send + Sync;
    /// All that changes in a game, with its turn and phase.
    ///
    /// Each playout starts with [`Clone::clone_from`], so a state that holds vectors implements that by hand.
    type State: Clone + Send + Sync;
    /// What the rules tell an [`Observer`].
    type Event;
    /// A turn's dice, by purpose.
    type Streams: Streams;
    /// What is worked out once from a policy's file. All threads share it.
    type Player: Send + Sync;
    /// The trait object that makes one side's decisions in one game, built in or not.
    type Policy<'a>: ?Sized + DynClone + 'a;

    /// Checks a scenario. It gives `None` only with a fault in `faults`, which also takes the warnings.
    fn compile(
        spec: Self::Spec,
        heading: &Heading,
        faults: &mut Diagnostics,
    ) -> Option<(Self::Board, Description)>;

    /// Checks one side's policy file against the board. It gives `None` only with a fault in `faults`.
    fn player(
        board: &Self::Board,
        side: Side,
        spec: Self::PolicySpec,
        choices: &Choices,
        faults: &mut Diagnostics,
    ) -> Option<Self::Player>;

    /// What a side's policy may choose in this scenario, besides its weights. Fits search these too.
    fn choices(_board: &Self::Board, _side: Side) -> Vec<Choice> {
        Vec::new()
    }

    /// The side whose table of weights a side plays by in this scenario: the first's to attack, and the second's to defend.
    fn role(_board: &Self::Board, side: Side) -> Side {
        side
    }

    /// A player's policy for one thread, which is used for one game after another.
    fn policy<'a>(board: &'a Self::Board, side: Side, player: &'a Self::Player) -> Box<Self::Policy<'a>>;

    /// The state before anything is set up or rolled.
    fn start(board: &Self::Board) -> Self::State;

    /// Plays to the next cut: the end of a phase or of an activation. The last call fills in the outcome's row.
    fn advance<'a>(board: &'a Self::Board, state: &mut Self::State, cx: &mut Context<'a, Self>) -> Progress;

    /// The turn that has just ended, if this cut is the first since then. Turn 0 is all that precedes play.
    /// `turn` is the last that [`Context::start_turn`] counted. By default, each cut ends that turn.
    fn ended_turn(_board: &Self::Board, _state: &Self::State, turn: u16) -> Option<u16> {
        Some(turn)
    }

    /// Draws again all that `side` cannot know, such as the enemy's plans, so that what comes out does not
    /// depend on what was there. It is called at a cut.
    fn resample(board: &Self::Board, state: &mut Self::State, side: Side, dice: &mut Dice);

    /// Checks a game from its events alone, and gives the first breach as its [`Observer::verdict`].
    fn auditor(board: &Self::Board) -> impl Observer<Self::Event>;

    /// Puts a game's events into words for a replay.
    fn log<'a>(board: &'a Self::Board, record: &'a mut Record) -> impl Observer<Self::Event> + 'a;

    /// Adds the counters and markers to an empty `position`, for a replay's map.
    fn position(_board: &Self::Board, _state: &Self::State, _position: &mut Position) {}

    /// The decisions in one game beyond which a policy is taken to be stuck.
    fn most_decisions(_board: &Self::Board) -> u64 {
        1_000_000
    }

    /// What its work costs. A fit may not look at the clock, so its budget is counted in these.
    fn costs(_board: &Self::Board) -> Costs {
        Costs { decision: 1_000, player: 50_000, board: 5_000_000 }
    }
}

/// Rough times, in nanoseconds on one core of an ordinary machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Costs {
    /// A playout's, for each decision in it.
    pub decision: u64,
    /// That of reading a policy, and of [`System::player`].
    pub player: u64,
    /// That of reading a scenario, and of [`System::compile`].
    pub board: u64,
}

/// Whether a game goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It stands at a cut, where it can be copied.
    Playing,
    /// Its outcome is complete.
    Over,
}

/// What a system may know of a scenario besides its spec.
#[derive(Clone, Debug, Default)]
pub struct Heading {
    /// For reports.
    pub title: String,
    /// The names of the variants on offer, whether they are in play or not.
    pub variants: Vec<String>,
    /// The paths of the values that `--set` replaced.
    pub set: Vec<String>,
}

/// A scenario in the neutral terms of tallies, maps and replays.
#[derive(Clone, Debug, Default)]
pub struct Description {
    /// What its playouts report.
    pub layout: Layout,
    /// Its map, which may be empty.
    pub scene: Scene,
    /// The counters and markers that a replay shows.
    pub kit: Kit,
}

/// For a policy that leaves a decision to its fallback, and has none.
#[cold]
pub fn no_fallback() -> ! {
    std::panic::resume_unwind(Box::new("a policy leaves a decision to its `fallback`, and has none"))
}
