//! The Tactical Combat Series: platoons and single vehicles on hexes, in turns of twenty minutes.

mod audit;
mod board;
mod conditions;
mod describe;
mod event;
mod log;
mod orders;
mod pieces;
pub mod plug_in;
mod policy;
mod rules;
mod spec;
mod staff;
mod state;
mod view;

use crate::engine::record::Kit;
use crate::engine::scene::Scene;
use crate::engine::{Audit, Game, Host, Hosted, Layout, Observer, Outcome, PlayoutKey, Record, Side};
use crate::input::{Doubts, FileKind, Inputs, PlugIn, Result, Schemas, System};
use audit::Auditor;
use board::Board;
use event::Event;
use log::Log;
use policy::{Context, Player, PolicyFile};
use rules::{Play, State};
use spec::Spec;
use view::Policy;

pub struct Tcs;

impl System for Tcs {
    fn name(&self) -> &'static str {
        "tcs"
    }

    fn compile(&self, inputs: &Inputs, doubts: &mut Doubts) -> Result<Box<dyn Game>> {
        Ok(Box::new(Host(TcsGame::new(inputs, doubts)?)))
    }

    fn describe(&self, kind: FileKind, schemas: &mut Schemas) {
        match kind {
            FileKind::Scenario => schemas.add::<Spec>(),
            FileKind::Policy => schemas.add::<PolicyFile>(),
        }
    }
}

struct TcsGame {
    board: Board,
    players: [Player; 2],
    layout: Layout,
    scene: Scene,
    plug_ins: [Option<PlugIn>; 2],
}

impl TcsGame {
    fn new(inputs: &Inputs, doubts: &mut Doubts) -> Result<TcsGame> {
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
        Ok(TcsGame {
            players: Player::pair(files, &mut board, context)?,
            plug_ins: inputs.plug_ins.clone(),
            layout,
            scene: describe::scene(&spec, &board),
            board,
        })
    }
}

impl Hosted for TcsGame {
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

#[cfg(test)]
mod tests;
