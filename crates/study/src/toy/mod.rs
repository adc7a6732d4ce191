//! Systems for tests: one whose whole game is a function of the playout's key, and a lottery that reads files.

use sandtable_core::{
    Choices, Compiled, Context, Description, Diagnostics, Dice, Heading, Layout, Observer, Outcome,
    PlayoutKey, Progress, Record, Side, SideDice, System,
};
use sandtable_input::Setup;

pub mod lottery;
pub mod skirmish;

struct Toy;

struct Nobody;

impl Observer<()> for Nobody {
    fn notice(&mut self, (): &()) {}
}

/// A game that reports what `layout` says, and is played by `play`.
pub fn toy(layout: Layout, play: impl Fn(PlayoutKey, &mut Outcome) + Send + Sync + 'static) -> Setup {
    let description = Description { layout, ..Description::default() };
    Setup::new(Compiled::<Toy>::new(Box::new(play), description), [(), ()])
}

impl System for Toy {
    const NAME: &'static str = "toy";
    type Spec = ();
    type PolicySpec = ();
    type Board = Box<dyn Fn(PlayoutKey, &mut Outcome) + Send + Sync>;
    type State = ();
    type Event = ();
    type Streams = SideDice;
    type Player = ();
    type Policy<'a> = ();

    fn compile((): (), _: &Heading, _: &mut Diagnostics) -> Option<(Self::Board, Description)> {
        None
    }

    fn player(_: &Self::Board, _: Side, (): (), _: &Choices, _: &mut Diagnostics) -> Option<()> {
        Some(())
    }

    fn policy(_: &Self::Board, _: Side, (): &()) -> Box<()> {
        Box::new(())
    }

    fn start(_: &Self::Board) {}

    fn advance(play: &Self::Board, (): &mut (), cx: &mut Context<Toy>) -> Progress {
        play(cx.key(), &mut cx.outcome);
        Progress::Over
    }

    fn resample(_: &Self::Board, (): &mut (), _: Side, _: &mut Dice) {}

    fn auditor(_: &Self::Board) -> impl Observer<()> {
        Nobody
    }

    fn log<'a>(_: &'a Self::Board, _: &'a mut Record) -> impl Observer<()> + 'a {
        Nobody
    }
}
