//! A campaign as the engine plays it.

use crate::audit::Auditor;
use crate::board::{ALLIED, Board, GERMAN};
use crate::drawing::Drawing;
use crate::event::Event;
use crate::log::Log;
use crate::orders::Arrow;
use crate::policy::{Player, Policy, PolicyFile};
use crate::rules::{Referee, RoundDice};
use crate::spec::Spec;
use crate::state::{Phase, State};
use crate::view::View;
use crate::{describe, pieces};
use sandtable_core::record::Position;
use sandtable_core::{
    Choice, Choices, Context, Costs, Description, Diagnostics, Dice, Heading, Observer, Progress, Record,
    Searchable, Side, System,
};
use sandtable_geometry::Id;
use sandtable_input::level_warnings;

/// Legal play takes under a fifth of this, even with the most battles and units that a scenario may have.
const MOST_DECISIONS_A_ROUND: u64 = 5000;

/// The rules of a Firestorm campaign.
pub struct Firestorm;

impl System for Firestorm {
    const NAME: &'static str = "firestorm";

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
        spec.cut_rounds(faults);
        spec.copy_units(faults);
        let drawing = Drawing::new(&spec, faults);
        let mut board = Board::new(&spec, faults)?;
        board.warn(&spec, &heading.set, faults);
        let layout = describe::layout(&heading.title, &spec, &board);
        let leads: Vec<i32> = (layout.vp.least..=layout.vp.most).collect();
        faults.warn_of(level_warnings(&spec.victory, &leads));
        let scene = drawing?.scene(&spec, &board);
        let kit = pieces::kit(&board);
        board.layout = layout.clone();
        Some((board, Description { layout, scene, kit }))
    }

    fn player(
        board: &Board,
        side: Side,
        file: PolicyFile,
        choices: &Choices,
        faults: &mut Diagnostics,
    ) -> Option<Player> {
        Player::new(&file, choices, board, side, faults)
    }

    fn choices(board: &Board, _: Side) -> Vec<Choice> {
        Choice::aims(board.map.objectives.iter().map(|&sector| board.map.ids[sector.index()].as_str()))
    }

    fn policy<'a>(board: &'a Board, side: Side, player: &'a Player) -> Box<dyn Policy + 'a> {
        player.policy(board, side)
    }

    fn start(board: &Board) -> State {
        State::new(board)
    }

    fn advance<'a>(board: &'a Board, state: &mut State, cx: &mut Context<'a, Firestorm>) -> Progress {
        match cx.is_watched() {
            true => Referee::<true> { board, state, cx }.play_phase(),
            false => Referee::<false> { board, state, cx }.play_phase(),
        }
    }

    fn ended_turn(_: &Board, state: &State, turn: u16) -> Option<u16> {
        (state.phase == Phase::Weather).then_some(turn)
    }

    /// Nothing is hidden: every unit is face up, and no order is written down beforehand.
    fn resample(_: &Board, _: &mut State, _: Side, _: &mut Dice) {}

    fn auditor(board: &Board) -> impl Observer<Event> {
        Auditor::new(board)
    }

    fn log<'a>(board: &'a Board, record: &'a mut Record) -> impl Observer<Event> + 'a {
        Log::new(board, record)
    }

    fn position(board: &Board, state: &State, position: &mut Position) {
        pieces::describe(View { board, state }, position);
    }

    fn most_decisions(board: &Board) -> u64 {
        MOST_DECISIONS_A_ROUND * board.calendar.rounds.len() as u64
    }

    fn costs(_: &Board) -> Costs {
        Costs { decision: 164, player: 80_000, board: 4_000_000 }
    }
}

impl Searchable for Firestorm {
    type Candidate = Arrow;

    fn resume<'a>(
        board: &'a Board,
        state: &mut State,
        arrow: Arrow,
        cx: &mut Context<'a, Firestorm>,
    ) -> Progress {
        Referee::<false> { board, state, cx }.go_on_from(arrow);
        Progress::Playing
    }

    fn merit(board: &Board, state: &State) -> f64 {
        let view = View { board, state };
        (view.vp(ALLIED) - view.vp(GERMAN)).into()
    }
}
