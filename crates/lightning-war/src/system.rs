//! Lightning War as a [`System`].

use crate::board::Board;
use crate::event::Event;
use crate::policy::{Player, Policy, PolicyFile};
use crate::rules::{Referee, Streams};
use crate::spec::Spec;
use crate::state::{Stage, State};
use crate::{audit, describe, levers, log, pieces, resample};
use sandtable_core::record::Position;
use sandtable_core::{
    Choice, Choices, Context, Costs, Description, Diagnostics, Dice, Heading, Observer, Progress, Record,
    Side, System,
};
use sandtable_input::SystemEntry;

/// The rules of Lightning War.
pub struct LightningWar;

/// The system as a registry lists it. It is never inlined, so that the rules are compiled in this crate.
#[inline(never)]
pub fn entry() -> SystemEntry {
    SystemEntry::of::<LightningWar>().with_positions::<LightningWar>().with_levers(levers::find)
}

impl System for LightningWar {
    const NAME: &'static str = "lightning-war";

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
        board.warn(&spec, faults);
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
        faults.keep(Player::new(&file, choices, board, side))
    }

    fn choices(board: &Board, _: Side) -> Vec<Choice> {
        crate::policy::offered(board)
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
        Referee { board, state, cx }.play_stage()
    }

    fn ended_turn(_: &Board, state: &State, turn: u16) -> Option<u16> {
        (state.next == Stage::Artillery).then_some(turn)
    }

    fn resample(board: &Board, state: &mut State, side: Side, dice: &mut Dice) {
        resample::resample(board, state, side, dice);
    }

    fn auditor(board: &Board) -> impl Observer<Self::Event> {
        audit::Auditor::new(board)
    }

    fn log<'a>(board: &'a Board, record: &'a mut Record) -> impl Observer<Self::Event> + 'a {
        log::Log::new(board, record)
    }

    fn position(board: &Board, state: &State, position: &mut Position) {
        pieces::describe(board, state, position);
    }

    /// A side's batteries and observers need under a hundred orders in a turn.
    fn most_decisions(board: &Board) -> u64 {
        1000 * (u64::from(board.turns) + 1)
    }

    fn costs(board: &Board) -> Costs {
        let units: u64 = board.armies.iter().map(|army| u64::from(army.troops.line.len())).sum();
        Costs { decision: 190 + 10 * units, player: 80_000, board: 5_000_000 }
    }
}
