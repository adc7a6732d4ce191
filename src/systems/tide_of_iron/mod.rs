//! Tide of Iron: squads of figures and single vehicles on hexes, in rounds of alternating actions.

mod audit;
mod board;
mod describe;
mod event;
mod log;
mod orders;
mod pieces;
pub mod plug_in;
mod policy;
mod rules;
mod spec;
mod state;
mod units;
mod view;

use crate::engine::record::Kit;
use crate::engine::scene::Scene;
use crate::engine::{Audit, Game, Host, Hosted, Layout, Observer, Outcome, PlayoutKey, Record, Side};
use crate::input::{Doubts, FileKind, Inputs, PlugIn, Result, Schemas, System};
use audit::Auditor;
use board::Board;
use describe::Column;
use event::Event;
use log::Log;
use policy::{Player, PolicyFile};
use rules::Play;
use spec::Spec;
use state::State;
use view::Policy;

pub struct TideOfIron;

impl System for TideOfIron {
    fn name(&self) -> &'static str {
        "tide-of-iron"
    }

    fn compile(&self, inputs: &Inputs, doubts: &mut Doubts) -> Result<Box<dyn Game>> {
        Ok(Box::new(Host(Battle::new(inputs, doubts)?)))
    }

    fn describe(&self, kind: FileKind, schemas: &mut Schemas) {
        match kind {
            FileKind::Scenario => schemas.add::<Spec>(),
            FileKind::Policy => schemas.add::<PolicyFile>(),
        }
    }
}

struct Battle {
    board: Board,
    columns: Vec<Column>,
    players: [Player; 2],
    plug_ins: [Option<PlugIn>; 2],
    layout: Layout,
    scene: Scene,
}

impl Battle {
    fn new(inputs: &Inputs, doubts: &mut Doubts) -> Result<Battle> {
        let spec = Spec::read(inputs)?;
        let board = Board::new(&spec)?;
        let columns = Column::all(&board);
        doubts.extend(board.doubts(&spec));
        Ok(Battle {
            layout: describe::layout(&inputs.header.title, &spec, &board, &columns),
            scene: describe::scene(&spec, &board),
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

    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn scene(&self) -> Scene {
        self.scene.clone()
    }

    fn kit(&self) -> Kit {
        pieces::kit(&self.board)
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

#[cfg(test)]
mod tests;
