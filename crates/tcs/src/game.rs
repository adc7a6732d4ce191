//! A scenario with its two players, as the runner sees it.

use super::audit::Auditor;
use super::board::Board;
use super::event::Event;
use super::log::Log;
use super::policy::{Context, Player};
use super::rules::{Play, State};
use super::spec::Spec;
use super::view::Policy;
use super::{describe, pieces, plug_in};
use sandtable_core::{Audit, Description, Hosted, Observer, Outcome, PlayoutKey, Record, Side};
use sandtable_input::{Inputs, PlugIn, Result, Warnings};

pub struct Battle {
    pub board: Board,
    players: [Player; 2],
    pub description: Description,
    plug_ins: [Option<PlugIn>; 2],
}

impl Battle {
    pub fn new(inputs: &Inputs, doubts: &mut Warnings) -> Result<Battle> {
        let spec = Spec::read(inputs)?;
        let mut board = Board::new(&spec)?;
        let layout = describe::layout(&inputs.header.title, &spec, &board)?;
        doubts.extend(board.doubts(&spec));
        let absent = inputs
            .header
            .variants
            .iter()
            .map(|(name, _)| name)
            .chain(spec.formations.keys())
            .map(String::as_str)
            .collect();
        let context = Context { scenario: &spec.id, absent, doubts };
        let files = inputs.policies.each_ref().map(|(_, file)| file);
        Ok(Battle {
            players: Player::pair(files, &mut board, context)?,
            plug_ins: inputs.plug_ins.clone(),
            description: Description {
                layout,
                scene: describe::scene(&spec, &board),
                kit: pieces::kit(&board),
            },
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
        let policy =
            |side: Side| plug_in::seat(self.plug_ins[side].as_ref(), self.players[side].seat(&self.board));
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
        Play::new(&self.board, state, key, outcome, observer).play([first.as_mut(), second.as_mut()]);
    }
}
