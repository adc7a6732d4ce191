//! A battle as the engine plays it.

use crate::audit::Auditor;
use crate::board::{BOTTOM, Board, TOP};
use crate::describe;
use crate::event::Event;
use crate::log::Log;
use crate::policy::{Player, Policy, PolicyFile};
use crate::rules::{Candidate, Referee};
use crate::spec::Spec;
use crate::state::{Ending, State};
use crate::view::View;
use sandtable_core::record::Position;
use sandtable_core::{
    Choice, Choices, Context, Costs, Description, Diagnostics, Dice, Heading, Observer, Progress, Record,
    Searchable, Side, SideDice, System,
};

/// The share of a banner that a search counts a unit's lost blocks for, all together.
const WOUNDS: f64 = 0.6;
/// What it counts a victory for, in banners besides the margin.
const VICTORY: f64 = 1.5;

/// The rules of Commands & Colors: Ancients.
pub struct Ancients;

impl System for Ancients {
    const NAME: &'static str = "ancients";

    type Spec = Spec;
    type PolicySpec = PolicyFile;
    type Board = Board;
    type State = State;
    type Event = Event;
    type Streams = SideDice;
    type Player = Player;
    type Policy<'a> = dyn Policy + 'a;

    fn compile(spec: Spec, heading: &Heading, faults: &mut Diagnostics) -> Option<(Board, Description)> {
        let mut board = Board::new(&spec, faults)?;
        board.layout = describe::layout(&heading.title, &board);
        let description = Description {
            layout: board.layout.clone(),
            scene: describe::scene(&board),
            kit: describe::kit(&board),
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
        Player::new(file, choices, board, side, faults)
    }

    fn choices(board: &Board, _: Side) -> Vec<Choice> {
        Player::choices(board)
    }

    fn policy<'a>(board: &'a Board, _: Side, player: &'a Player) -> Box<dyn Policy + 'a> {
        player.policy(board)
    }

    fn start(board: &Board) -> State {
        State::new(board)
    }

    /// A cut follows the set-up, and each turn.
    fn advance<'a>(board: &'a Board, state: &mut State, cx: &mut Context<'a, Ancients>) -> Progress {
        Referee::new(board, state, cx).play()
    }

    fn resample(_: &Board, state: &mut State, side: Side, dice: &mut Dice) {
        state.deal_again(side.enemy(), dice);
    }

    fn auditor(board: &Board) -> impl Observer<Event> {
        Auditor::new(board)
    }

    fn log<'a>(board: &'a Board, record: &'a mut Record) -> impl Observer<Event> + 'a {
        Log::new(board, record)
    }

    fn position(board: &Board, state: &State, position: &mut Position) {
        describe::table(View { board, state, side: TOP }, position);
    }

    fn costs(_: &Board) -> Costs {
        Costs { decision: 800, player: 60_000, board: 1_000_000 }
    }
}

impl Searchable for Ancients {
    type Candidate = Candidate;

    fn resume<'a>(
        board: &'a Board,
        state: &mut State,
        candidate: Candidate,
        cx: &mut Context<'a, Ancients>,
    ) -> Progress {
        Referee::new(board, state, cx).resume(candidate)
    }

    /// In banners.
    fn merit(board: &Board, state: &State) -> f64 {
        let view = View { board, state, side: TOP };
        let lost = |unit| 1.0 - f64::from(view.blocks(unit)) / f64::from(view.profile(unit).blocks);
        let wounds = |side| view.units(side).iter().map(lost).sum::<f64>();
        f64::from(view.margin())
            + match state.ending {
                Some(Ending::Won(side)) => [VICTORY, -VICTORY][side],
                _ => WOUNDS * (wounds(BOTTOM) - wounds(TOP)),
            }
    }
}
