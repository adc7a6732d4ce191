//! A campaign with its two players, as the runner sees it.

use super::audit::Auditor;
use super::board::{Battles, Board};
use super::describe;
use super::event::Event;
use super::log::Log;
use super::policy::Player;
use super::rules::Play;
use super::spec::Spec;
use super::state::State;
use super::view::Policy;
use crate::engine::scene::Scene;
use crate::engine::{Game, Layout, LogEntry, Observer, Outcome, PlayoutKey, Side, Table};
use crate::input::{InputError, Inputs, fold};

pub struct Campaign {
    pub board: Board,
    opening: State,
    players: [Player; 2],
    layout: Layout,
    scene: Scene,
    warnings: Vec<String>,
}

impl Campaign {
    pub fn new(inputs: &Inputs) -> Result<Campaign, InputError> {
        let (spec, mut warnings): (Spec, _) = (Inputs::body(&inputs.scenario).read()?, Vec::new());
        let board = Board::new(&spec, &mut warnings)?;
        let is_set = |table: &str| inputs.set.keys().any(|path| fold(path).starts_with(table));
        if board.invasion.games.is_empty() && is_set("invasion.") {
            warnings
                .push("`invasion` has no effect without a variant that plays a game of invasion day".into());
        }
        if matches!(board.calendar.battles, Battles::AtOnce(_))
            && ["battles.dice", "battles.plus", "rulings.most_battles"].into_iter().any(is_set)
        {
            warnings.push(
                "the number of battles is `battles.at_once_in_each_zone`, so its roll and cap have no effect"
                    .into(),
            );
        }
        let mut player =
            |side: Side| Player::new(&inputs.policies[side].1, &board, side, &spec.id, &mut warnings);
        Ok(Campaign {
            players: [player(Side::First)?, player(Side::Second)?],
            opening: State::new(&board),
            layout: describe::layout(&inputs.header.title, &spec, &board),
            scene: describe::scene(&spec, &board)?,
            warnings,
            board,
        })
    }

    pub fn seat(&self, audit: bool) -> Seat<'_> {
        let policies = self.players.each_ref().map(|player| player.seat(&self.board));
        Seat { game: self, state: self.opening, policies, audit }
    }
}

impl Game for Campaign {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    fn scene(&self) -> Scene {
        self.scene.clone()
    }

    fn table(&self, audit: bool) -> Box<dyn Table + '_> {
        Box::new(self.seat(audit))
    }

    fn replay(
        &self,
        key: PlayoutKey,
        audit: bool,
        outcome: &mut Outcome,
        log: &mut Vec<LogEntry>,
    ) -> Result<(), String> {
        let mut observers = (Log::new(&self.board, log), Auditor::new(&self.board));
        self.seat(audit).play_observed(key, outcome, Some(&mut observers));
        if audit { observers.1.verdict(outcome) } else { Ok(()) }
    }
}

/// One thread's state and players.
pub struct Seat<'a> {
    game: &'a Campaign,
    state: State,
    policies: [Box<dyn Policy + 'a>; 2],
    audit: bool,
}

impl Seat<'_> {
    pub fn play_observed(
        &mut self,
        key: PlayoutKey,
        outcome: &mut Outcome,
        observer: Option<&mut dyn Observer<Event>>,
    ) {
        let [first, second] = &mut self.policies;
        let observer = observer.map(|observer| observer as _);
        self.state = self.game.opening;
        Play::new(
            &self.game.board,
            &mut self.state,
            key,
            [first.as_mut(), second.as_mut()],
            outcome,
            observer,
        )
        .play();
    }
}

impl Table for Seat<'_> {
    fn play(&mut self, key: PlayoutKey, outcome: &mut Outcome) -> Result<(), String> {
        if !self.audit {
            self.play_observed(key, outcome, None);
            return Ok(());
        }
        let mut auditor = Auditor::new(&self.game.board);
        self.play_observed(key, outcome, Some(&mut auditor));
        auditor.verdict(outcome)
    }
}
