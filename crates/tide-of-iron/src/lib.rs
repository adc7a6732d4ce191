//! Tide of Iron: squads of figures and single vehicles on hexes, in rounds of alternating actions.
//!
//! A [`Policy`] makes one side's decisions. It reads the table through a [`View`], and answers with an [`Order`].

mod audit;
mod board;
mod cards;
mod columns;
mod describe;
mod event;
mod levers;
mod log;
mod lookouts;
mod orders;
mod pieces;
mod policy;
mod position;
mod rules;
mod secrets;
mod spec;
mod state;
mod units;
mod view;
mod words;

use board::Board;
use event::Event;
use policy::{Player, PolicyFile};
use rules::{Referee, RoundDice};
use sandtable_core::record::Position;
use sandtable_core::{
    Choice, Choices, Context, Costs, Description, Diagnostics, Dice, Heading, Observer, Progress, Record,
    Side, System,
};
use sandtable_input::SystemEntry;
use spec::Spec;
use state::{Phase, State};

pub use orders::{Attack, Barrage, Order, Placement, Route, Shot, Step, Task};
pub use sandtable_geometry::hex::{Cell, Dir};
pub use units::{UnitId, Units};
pub use view::{
    AttackDice, Bridge, Card, ConcealedUnit, Hex, Manner, Move, Objective, Pace, Policy, Unit, View,
};

/// The rule system.
pub struct TideOfIron;

/// The system as a registry lists it.
#[inline(never)]
pub fn entry() -> SystemEntry {
    SystemEntry::of::<TideOfIron>().with_positions::<TideOfIron>().with_levers(levers::find)
}

impl System for TideOfIron {
    const NAME: &'static str = "tide-of-iron";

    type Spec = Spec;
    type PolicySpec = PolicyFile;
    type Board = Board;
    type State = State;
    type Event = Event;
    type Streams = RoundDice;
    type Player = Player;
    type Policy<'a> = dyn Policy + 'a;

    fn compile(mut spec: Spec, heading: &Heading, faults: &mut Diagnostics) -> Option<(Board, Description)> {
        spec.fill_in_names();
        let board = Board::new(&spec, faults)?;
        faults.warn_of(board.warnings(&spec));
        let description = Description {
            layout: describe::layout(&heading.title, &spec, &board),
            scene: describe::scene(&spec, &board),
            kit: pieces::kit(&board),
        };
        Some((board, description))
    }

    fn player(
        board: &Board,
        side: Side,
        file: PolicyFile,
        choices: &Choices,
        faults: &mut Diagnostics,
    ) -> Option<Player> {
        faults.keep(Player::new(board, side, file, choices))
    }

    fn choices(board: &Board, side: Side) -> Vec<Choice> {
        let objectives = board.stakes.objectives.iter().map(|objective| objective.label.id.as_str());
        let forces = board.roster.forces.iter().filter(|force| force.side == side);
        [Choice::aims(objectives), Choice::leans(forces.map(|force| force.id.as_str()))].concat()
    }

    fn role(board: &Board, side: Side) -> Side {
        board.role(side)
    }

    fn policy<'a>(_: &'a Board, _: Side, player: &'a Player) -> Box<dyn Policy + 'a> {
        player.policy()
    }

    fn start(board: &Board) -> State {
        State::new(board)
    }

    fn advance<'a>(board: &'a Board, state: &mut State, cx: &mut Context<'a, Self>) -> Progress {
        Referee { board, state, cx }.advance()
    }

    fn ended_turn(_: &Board, state: &State, turn: u16) -> Option<u16> {
        (state.now.next == Phase::NewRound).then_some(turn)
    }

    fn resample(board: &Board, state: &mut State, side: Side, dice: &mut Dice) {
        secrets::resample(board, state, side, dice);
    }

    fn costs(board: &Board) -> Costs {
        let hexes = board.terrain.grid().size() as u64;
        Costs { decision: 280 + hexes * 5 / 16, player: 60_000 + 250 * hexes, board: 35_000 * hexes }
    }

    fn auditor(board: &Board) -> impl Observer<Event> {
        audit::Auditor::new(board)
    }

    fn log<'a>(board: &'a Board, record: &'a mut Record) -> impl Observer<Event> + 'a {
        log::Log::new(board, record)
    }

    fn position(board: &Board, state: &State, position: &mut Position) {
        pieces::describe(board, state, position);
    }
}

#[cfg(test)]
mod tests;
