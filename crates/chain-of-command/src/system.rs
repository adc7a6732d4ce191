//! The rules as the engine sees them.

use crate::audit::Auditor;
use crate::board::Board;
use crate::event::Event;
use crate::log::Log;
use crate::policy::{Player, Policy, PolicyFile};
use crate::rules::{Referee, Streams};
use crate::spec::Spec;
use crate::state::{State, Step};
use crate::{describe, levers, pieces};
use sandtable_core::record::Position;
use sandtable_core::{
    Choice, Choices, Context, Costs, Description, Diagnostics, Dice, Heading, Observer, Progress, Record,
    Side, System,
};
use sandtable_input::SystemEntry;

/// The rule system that files call `chain-of-command`.
pub struct ChainOfCommand;

/// Its line in a registry.
#[inline(never)]
pub fn entry() -> SystemEntry {
    SystemEntry::of::<ChainOfCommand>().with_positions::<ChainOfCommand>().with_levers(levers::find)
}

impl System for ChainOfCommand {
    const NAME: &'static str = "chain-of-command";

    type Spec = Spec;
    type PolicySpec = PolicyFile;
    type Board = Board;
    type State = State;
    type Event = (Side, Event);
    type Streams = Streams;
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
        faults.keep(Player::new(file, choices, board, side))
    }

    fn choices(board: &Board, side: Side) -> Vec<Choice> {
        crate::policy::offered(board, side)
    }

    fn role(board: &Board, side: Side) -> Side {
        board.stakes.role(side)
    }

    fn policy<'a>(board: &'a Board, side: Side, player: &'a Player) -> Box<dyn Policy + 'a> {
        player.policy(board, side)
    }

    fn start(board: &Board) -> State {
        State::new(board)
    }

    fn advance<'a>(board: &'a Board, state: &mut State, cx: &mut Context<'a, Self>) -> Progress {
        Referee::new(board, state, cx).advance()
    }

    fn ended_turn(_: &Board, state: &State, turn: u16) -> Option<u16> {
        matches!(state.next, Step::TurnStart { .. }).then_some(turn)
    }

    /// Nothing is hidden: both players see the whole table, and know each other's reserves and dice.
    fn resample(_board: &Board, _state: &mut State, _side: Side, _dice: &mut Dice) {}

    fn auditor(board: &Board) -> impl Observer<Self::Event> {
        Auditor::new(board)
    }

    fn log<'a>(board: &'a Board, record: &'a mut Record) -> impl Observer<Self::Event> + 'a {
        Log::new(board, record)
    }

    fn position(board: &Board, state: &State, position: &mut Position) {
        pieces::describe(board, state, position);
    }

    /// Far more than a phase can hold. Every legal answer uses something up, and an illegal one ends the questions.
    fn most_decisions(board: &Board) -> u64 {
        10_000 * u64::from(board.limits.phases.0)
    }

    fn costs(_: &Board) -> Costs {
        Costs { decision: 175, player: 80_000, board: 3_000_000 }
    }
}
