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
use crate::engine::{Game, Layout, Observer, Outcome, PlayoutKey, Record, Side, Table};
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
        Ok(Box::new(TcsGame::new(inputs, doubts)?))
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

    fn seat(&self, audit: bool) -> TcsTable<'_> {
        let policies = Side::BOTH
            .map(|side| plug_in::seat(self.plug_ins[side].as_ref(), self.players[side].seat(&self.board)));
        TcsTable { board: &self.board, state: State::new(&self.board), policies, audit }
    }
}

impl Game for TcsGame {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn scene(&self) -> Scene {
        self.scene.clone()
    }

    fn kit(&self) -> Kit {
        pieces::kit(&self.board)
    }

    fn table(&self, audit: bool) -> Box<dyn Table + '_> {
        Box::new(self.seat(audit))
    }

    fn replay(
        &self,
        key: PlayoutKey,
        audit: bool,
        outcome: &mut Outcome,
        record: &mut Record,
    ) -> std::result::Result<(), String> {
        let mut observers = (Log::new(&self.board, record), Auditor::new(&self.board));
        self.seat(audit).play_observed(key, outcome, Some(&mut observers));
        if audit { observers.1.verdict(outcome).map_err(|breach| breach.to_string()) } else { Ok(()) }
    }
}

struct TcsTable<'a> {
    board: &'a Board,
    state: State,
    policies: [Box<dyn Policy + 'a>; 2],
    audit: bool,
}

impl TcsTable<'_> {
    fn play_observed(
        &mut self,
        key: PlayoutKey,
        outcome: &mut Outcome,
        observer: Option<&mut dyn Observer<Event>>,
    ) {
        let [first, second] = &mut self.policies;
        let observer = observer.map(|observer| observer as _);
        Play::new(self.board, &mut self.state, key, outcome, observer)
            .play([first.as_mut(), second.as_mut()]);
    }
}

impl Table for TcsTable<'_> {
    fn play(&mut self, key: PlayoutKey, outcome: &mut Outcome) -> std::result::Result<(), String> {
        if !self.audit {
            self.play_observed(key, outcome, None);
            return Ok(());
        }
        let mut auditor = Auditor::new(self.board);
        self.play_observed(key, outcome, Some(&mut auditor));
        auditor.verdict(outcome).map_err(|breach| breach.to_string())
    }
}

#[cfg(test)]
mod tests;
