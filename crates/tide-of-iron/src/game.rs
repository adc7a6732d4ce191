//! A scenario with its two players, as the runner sees it.

use super::audit::Auditor;
use super::board::Board;
use super::columns::Column;
use super::event::Event;
use super::log::Log;
use super::policy::Player;
use super::rules::Play;
use super::spec::Spec;
use super::state::State;
use super::view::Policy;
use super::{describe, pieces, plug_in};
use sandtable_core::{Audit, Description, Hosted, Observer, Outcome, PlayoutKey, Record, Side};
use sandtable_input::{Inputs, PlugIn, Result, Warnings};

pub struct Battle {
    pub board: Board,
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
        doubts.extend(board.doubts(&spec));
        Ok(Battle {
            description: Description {
                layout: describe::layout(&inputs.header.title, &spec, &board, &columns),
                scene: describe::scene(&spec, &board),
                kit: pieces::kit(&board),
            },
            players: Player::pair(inputs.policies.each_ref().map(|(_, file)| file), &board)?,
            plug_ins: inputs.plug_ins.clone(),
            columns,
            board,
        })
    }
}

impl Hosted for Battle {
    type Event = Event;
    type Seat<'a> = (State, [Box<dyn Policy + 'a>; 2]);

    fn description(&self) -> &Description {
        &self.description
    }

    fn seat(&self) -> Self::Seat<'_> {
        let policy = |side: Side| plug_in::seat(self.plug_ins[side].as_ref(), self.players[side].seat());
        (State::new(&self.board), Side::BOTH.map(policy))
    }

    fn auditor(&self) -> impl Audit<Event> {
        Auditor::new(&self.board)
    }

    fn log<'a>(&'a self, record: &'a mut Record) -> impl Observer<Event> {
        Log::new(&self.board, record)
    }

    fn play(
        &self,
        (state, [first, second]): &mut Self::Seat<'_>,
        key: PlayoutKey,
        outcome: &mut Outcome,
        observer: Option<&mut dyn Observer<Event>>,
    ) {
        let observer = observer.map(|observer| observer as _);
        state.reset();
        first.start_playout();
        second.start_playout();
        Play::new(&self.board, state, key, [first.as_mut(), second.as_mut()], outcome, observer)
            .play(&self.columns);
    }
}
