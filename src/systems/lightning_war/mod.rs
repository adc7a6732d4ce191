//! Lightning War: each nation's artillery doctrine, in support of a simple ground fight on a board in metres.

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
mod view;

use crate::engine::record::Kit;
use crate::engine::scene::Scene;
use crate::engine::{Audit, Game, Host, Hosted, Layout, Observer, Outcome, PlayoutKey, Record, Side};
use crate::input::{Doubts, FileKind, Inputs, PlugIn, Result, Schemas, System};
use board::Board;
use describe::Column;
use event::Event;
use policy::{Player, PolicyFile};
use rules::Play;
use spec::Spec;
use state::State;
use view::Policy;

pub struct LightningWar;

impl System for LightningWar {
    fn name(&self) -> &'static str {
        "lightning-war"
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
    opening: State,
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
        let (columns, player) =
            (Column::all(), |side: Side| Player::new(&inputs.policies[side].1, &board, side));
        doubts.extend(board.doubts(&spec));
        Ok(Battle {
            layout: describe::layout(&inputs.header.title, &spec, &board, &columns),
            scene: describe::scene(&spec, &board),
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

#[cfg(test)]
mod tests;
