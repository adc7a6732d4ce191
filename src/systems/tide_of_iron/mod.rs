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
use crate::engine::{Game, Layout, Observer, Outcome, PlayoutKey, Record, Side, Table};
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
        Ok(Box::new(Battle::new(inputs, doubts)?))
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

    fn seat(&self, audit: bool) -> Seat<'_> {
        let policies =
            Side::BOTH.map(|side| plug_in::seat(self.plug_ins[side].as_ref(), self.players[side].seat()));
        Seat { battle: self, state: State::new(&self.board), policies, audit }
    }
}

impl Game for Battle {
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
        if audit { observers.1.verdict(outcome) } else { Ok(()) }
    }
}

/// One thread's state and players.
struct Seat<'a> {
    battle: &'a Battle,
    state: State,
    policies: [Box<dyn Policy + 'a>; 2],
    audit: bool,
}

impl Seat<'_> {
    fn play_observed(
        &mut self,
        key: PlayoutKey,
        outcome: &mut Outcome,
        observer: Option<&mut dyn Observer<Event>>,
    ) {
        self.state.reset();
        let players = self.policies.each_mut().map(|policy| {
            policy.start_playout();
            policy.as_mut() as &mut dyn Policy
        });
        Play::new(
            &self.battle.board,
            &mut self.state,
            key,
            players,
            outcome,
            observer.map(|observer| observer as _),
        )
        .play(&self.battle.columns);
    }
}

impl Table for Seat<'_> {
    fn play(&mut self, key: PlayoutKey, outcome: &mut Outcome) -> std::result::Result<(), String> {
        let mut auditor = self.audit.then(|| Auditor::new(&self.battle.board));
        self.play_observed(key, outcome, auditor.as_mut().map(|auditor| auditor as _));
        auditor.map_or(Ok(()), |auditor| auditor.verdict(outcome))
    }
}

#[cfg(test)]
mod tests;
