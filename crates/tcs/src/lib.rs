//! The Tactical Combat Series: platoons and single vehicles on hexes, in turns of twenty minutes.
//!
//! A [`Policy`] plays one side. It sees the game through a [`View`], and gives each [`Order`] to its [`Hq`].

mod audit;
mod board;
mod columns;
mod conditions;
mod describe;
mod dice;
mod event;
mod levers;
mod log;
mod orders;
mod pieces;
mod policy;
mod position;
mod resample;
mod rules;
mod spec;
mod staff;
mod state;
mod view;
mod words;

pub use board::{Board, Light, UnitId};
pub use orders::{Draft, Mission, Order, Pace, Refusal, Shell, Spotter, Watch};
pub use sandtable_geometry::hex::{Cell as Hex, Dir};
pub use spec::{Class, Marker, SheetKind};
pub use staff::Duty;
pub use state::{Phase, State};
pub use view::{Force, Hq, Place, Policy, Sheet, Unit, View};

use sandtable_core::record::Position;
use sandtable_core::{
    Choice, Choices, Context, Costs, Description, Diagnostics, Dice, Heading, Observer, Progress, Record,
    Side, System,
};
use sandtable_input::SystemEntry;

/// Orders a unit a turn, on average, beyond which a policy is stuck.
const ORDERS_A_UNIT_TURN: u64 = 500;

/// The Tactical Combat Series, as a [`System`].
pub struct Tcs;

/// The system as a registry lists it.
#[inline(never)]
pub fn entry() -> SystemEntry {
    SystemEntry::of::<Tcs>().with_positions::<Tcs>().with_levers(levers::find)
}

impl System for Tcs {
    const NAME: &'static str = "tcs";

    type Spec = spec::Spec;
    type PolicySpec = policy::PolicyFile;
    type Board = Board;
    type State = State;
    type Event = event::Event;
    type Streams = dice::TurnDice;
    type Player = policy::Player;
    type Policy<'a> = dyn Policy + 'a;

    fn compile(
        mut spec: spec::Spec,
        heading: &Heading,
        faults: &mut Diagnostics,
    ) -> Option<(Board, Description)> {
        spec.fill_in(faults);
        let board = Board::new(&spec, &heading.variants, faults);
        let rule_ids = describe::check_rule_ids(&spec, faults);
        let (board, ()) = board.zip(rule_ids)?;
        let layout = describe::layout(&heading.title, &spec, &board);
        faults.warn_of(board.warnings(&spec));
        let description =
            Description { layout, scene: describe::scene(&spec, &board), kit: pieces::kit(&board) };
        Some((board, description))
    }

    fn player(
        board: &Board,
        side: Side,
        file: policy::PolicyFile,
        choices: &Choices,
        faults: &mut Diagnostics,
    ) -> Option<policy::Player> {
        policy::Player::new(board, side, file, choices, faults)
    }

    fn choices(board: &Board, side: Side) -> Vec<Choice> {
        policy::offered(board, side)
    }

    fn role(board: &Board, side: Side) -> Side {
        board.role(side)
    }

    fn policy<'a>(board: &'a Board, _: Side, player: &'a policy::Player) -> Box<dyn Policy + 'a> {
        player.policy(board)
    }

    fn start(board: &Board) -> State {
        State::new(board)
    }

    fn advance<'a>(board: &'a Board, state: &mut State, cx: &mut Context<'a, Tcs>) -> Progress {
        rules::Referee { board, state, cx }.advance()
    }

    fn ended_turn(_: &Board, state: &State, turn: u16) -> Option<u16> {
        (state.next == state::Next::Command).then_some(turn)
    }

    fn resample(board: &Board, state: &mut State, side: Side, dice: &mut Dice) {
        resample::redraw_secrets(board, state, side.enemy(), dice);
    }

    fn auditor(board: &Board) -> impl Observer<event::Event> {
        audit::Auditor::new(board)
    }

    fn log<'a>(board: &'a Board, record: &'a mut Record) -> impl Observer<event::Event> + 'a {
        log::Log::new(board, record)
    }

    fn position(board: &Board, state: &State, position: &mut Position) {
        pieces::describe(board, &state.open, position);
    }

    fn most_decisions(board: &Board) -> u64 {
        ORDERS_A_UNIT_TURN * (board.roster.counters.len() * board.schedule.turns.len()) as u64
    }

    fn costs(board: &Board) -> Costs {
        let hexes = board.grid().size() as u64;
        let player = 100_000 + 30 * hexes * board.places.named.len() as u64;
        Costs { decision: 630, player, board: 15_000_000 + 35_000 * hexes }
    }
}

#[cfg(test)]
mod tests;
