//! A scenario with its two players, as the runner sees it.

use super::board::Board;
use super::columns::Column;
use super::event::Event;
use super::policy::Player;
use super::rules::Play;
use super::spec::Spec;
use super::state::State;
use super::view::Policy;
use super::{audit, describe, log, pieces, plug_in};
use sandtable_core::{Audit, Description, Hosted, Observer, Outcome, PlayoutKey, Record, Side};
use sandtable_input::{Inputs, PlugIn, Result, Warnings};

pub struct Battle {
    pub board: Board,
    pub opening: State,
    columns: Vec<Column>,
    players: [Player; 2],
    plug_ins: [Option<PlugIn>; 2],
    description: Description,
}

impl Battle {
    pub fn new(inputs: &Inputs, doubts: &mut Warnings) -> Result<Battle> {
        let spec = Spec::read(inputs)?;
        let board = Board::new(&spec)?;
        let columns = Column::all(&board);
        let player = |side: Side| Player::new(&inputs.policies[side].1, &board, side);
        doubts.extend(board.doubts(&spec));
        Ok(Battle {
            description: Description {
                layout: describe::layout(&inputs.header.title, &spec, &board, &columns),
                scene: describe::scene(&spec, &board),
                kit: pieces::kit(&board),
            },
            players: [player(Side::First)?, player(Side::Second)?],
            plug_ins: inputs.plug_ins.clone(),
            opening: State::new(&board),
            columns,
            board,
        })
    }
}

impl Hosted for Battle {
    type Event = (Side, Event);
    type Seat<'a> = (Box<State>, [Box<dyn Policy + 'a>; 2]);

    fn description(&self) -> &Description {
        &self.description
    }

    fn seat(&self) -> Self::Seat<'_> {
        let policy = |side: Side| plug_in::seat(self.plug_ins[side].as_ref(), self.players[side].seat());
        (Box::new(self.opening.clone()), Side::BOTH.map(policy))
    }

    fn auditor(&self) -> impl Audit<Self::Event> {
        audit::Auditor::new(&self.board)
    }

    fn log<'a>(&'a self, record: &'a mut Record) -> impl Observer<Self::Event> {
        log::Log::new(&self.board, record)
    }

    fn play(
        &self,
        (state, policies): &mut Self::Seat<'_>,
        key: PlayoutKey,
        outcome: &mut Outcome,
        observer: Option<&mut dyn Observer<Self::Event>>,
    ) {
        State::clone_from(state, &self.opening);
        let players = policies.each_mut().map(|policy| {
            policy.start_playout();
            policy.as_mut() as &mut dyn Policy
        });
        Play::new(&self.board, state, key, players, outcome, observer.map(|observer| observer as _))
            .play(&self.columns);
    }
}
