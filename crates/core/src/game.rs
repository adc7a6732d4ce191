//! A game as a value: it can be advanced, copied at any cut, and started again.

use crate::mix::{Member, Mix, draw_member};
use crate::record::Position;
use crate::{Check, Context, Description, Dice, Outcome, PlayoutKey, Progress, Record, Side, System};
use std::any::Any;

/// A compiled scenario. It never changes and holds no players, so all threads and all matches share it.
pub struct Compiled<S: System> {
    /// What the system worked out.
    pub board: S::Board,
    /// The same in neutral terms.
    pub description: Description,
    opening: S::State,
    position: Option<Box<dyn StartingPosition<S>>>,
}

/// A checked position in the middle of a game, from which playouts start.
pub trait StartingPosition<S: System>: Send + Sync {
    /// The turn at whose end it stands.
    fn turn(&self) -> u16;

    /// The name of the member of a side's mix that had been playing, if it gives one.
    fn member(&self, side: Side) -> Option<&str>;

    /// Turns the state of [`System::start`] into the position. The context has counted its turn.
    fn take_up<'a>(&self, board: &'a S::Board, state: &mut S::State, cx: &mut Context<'a, S>);
}

impl<S: System> Compiled<S> {
    /// From what [`System::compile`] gave.
    pub fn new(board: S::Board, description: Description) -> Compiled<S> {
        Compiled { opening: S::start(&board), board, description, position: None }
    }

    /// Has every playout start from a position.
    pub fn start_from(&mut self, position: Box<dyn StartingPosition<S>>) {
        self.description.layout.start_after(position.turn());
        self.position = Some(position);
    }

    /// The position from which every playout starts, if there is one.
    pub fn position(&self) -> Option<&dyn StartingPosition<S>> {
        self.position.as_deref()
    }
}

/// What a policy in Rust is made from, afresh for each playout.
#[non_exhaustive]
pub struct PolicyStart<'a, S: System> {
    /// The scenario.
    pub board: &'a S::Board,
    /// The side that it plays.
    pub side: Side,
    /// The built-in `best` for that side, to fall back on.
    pub best: Box<S::Policy<'a>>,
}

/// Makes a policy in Rust.
pub type MakePolicy<S> =
    dyn for<'a> Fn(PolicyStart<'a, S>) -> Box<<S as System>::Policy<'a>> + Send + Sync + 'static;

/// One game in progress, with its players. A copy plays on exactly as the original would.
pub struct Game<'a, S: System> {
    compiled: &'a Compiled<S>,
    players: [&'a S::Player; 2],
    makers: [Option<&'a MakePolicy<S>>; 2],
    mixes: [Mix<'a, S>; 2],
    /// All that has changed since the start.
    pub state: S::State,
    /// Its dice, policies, observers and outcome.
    pub context: Context<'a, S>,
    progress: Progress,
    /// The position that it has yet to take up.
    position: Option<&'a dyn StartingPosition<S>>,
}

impl<'a, S: System> Game<'a, S> {
    /// The playout of `key`, before anything is set up.
    pub fn new(compiled: &'a Compiled<S>, players: [&'a S::Player; 2], key: PlayoutKey) -> Self {
        let board = &compiled.board;
        let policies = Side::BOTH.map(|side| S::policy(board, side, players[side]));
        Game {
            compiled,
            players,
            makers: [None; 2],
            mixes: Default::default(),
            state: compiled.opening.clone(),
            context: Context::new(board, &compiled.description.layout, key, policies),
            progress: Progress::Playing,
            position: compiled.position(),
        }
    }

    /// Has a side played by one of some players, each with its share, in this playout and in every later one.
    /// The first of them must be the one that the game was made with.
    pub fn mix(&mut self, side: Side, players: impl Iterator<Item = (u32, &'a S::Player)>) {
        let members = players.map(|(share, player)| Member { share, player, idle: None });
        self.mixes[side] = Mix { members: members.collect(), playing: 0 };
        self.draw_player(side);
    }

    fn draw_player(&mut self, side: Side) {
        let Mix { members, playing } = &mut self.mixes[side];
        let drawn = draw_member(members.iter().map(|member| member.share), self.context.key(), side);
        if drawn != *playing {
            let Member { player, idle, .. } = &mut members[drawn];
            let policy = idle.take().unwrap_or_else(|| S::policy(&self.compiled.board, side, player));
            members[*playing].idle = Some(self.context.replace_policy(side, policy));
            *playing = drawn;
        }
    }

    /// Has a side played by a policy in Rust, in this playout and in every later one.
    pub fn hand_over(&mut self, side: Side, maker: &'a MakePolicy<S>) {
        let board = &self.compiled.board;
        let best = S::policy(board, side, self.players[side]);
        self.makers[side] = Some(maker);
        self.context.replace_policy(side, maker(PolicyStart { board, side, best }));
    }
}

impl<S: System> Clone for Game<'_, S> {
    fn clone(&self) -> Self {
        Game { state: self.state.clone(), context: self.context.clone(), mixes: self.mixes.clone(), ..*self }
    }
}

/// A [`Game`] of any system, which is all that the runner and the experiments know of it.
pub trait AnyGame<'a> {
    /// Goes back to the start, for the playout of `key`. With built-in policies it allocates nothing, once
    /// each member of a mix has played.
    fn restart(&mut self, key: PlayoutKey);

    /// Has this playout checked against the rules' invariants. It must be at its start.
    fn audit(&mut self);

    /// Has this playout's events added to `record`. It must be at its start.
    fn record(&mut self, record: &'a mut Record);

    /// Plays to the next cut, if the game is not over.
    fn advance(&mut self) -> Progress;

    /// At a cut: [`System::ended_turn`].
    fn ended_turn(&self) -> Option<u16>;

    /// Plays to the next cut that ends a turn, and gives that turn. It gives `None` once the game is over.
    fn finish_turn(&mut self) -> Option<u16> {
        while self.advance() == Progress::Playing {
            if let Some(turn) = self.ended_turn() {
                return Some(turn);
            }
        }
        None
    }

    /// Describes the table as it stands.
    fn look(&self, position: &mut Position);

    /// Its [`System::State`].
    fn state(&self) -> &dyn Any;

    /// Plays to the end, and gives the first breach that an audit found.
    fn play_out(&mut self) -> Check;

    /// What it has come to so far.
    fn outcome(&self) -> &Outcome;

    /// How many its policies have made so far.
    fn decisions(&self) -> u64;

    /// The same game, players and all, with no one watching.
    fn copy(&self) -> Box<dyn AnyGame<'a> + 'a>;

    /// Takes all dice from here on from `key`, so that copies of one position go their own ways.
    fn reseed(&mut self, key: PlayoutKey);

    /// Draws again what `side` cannot know.
    fn resample(&mut self, side: Side, dice: &mut Dice);
}

impl<'a, S: System> AnyGame<'a> for Game<'a, S> {
    fn restart(&mut self, key: PlayoutKey) {
        self.state.clone_from(&self.compiled.opening);
        self.context.restart(&self.compiled.board, key);
        self.progress = Progress::Playing;
        self.position = self.compiled.position();
        for side in Side::BOTH {
            if let Some(maker) = self.makers[side] {
                self.hand_over(side, maker);
            } else if !self.mixes[side].members.is_empty() {
                self.draw_player(side);
            }
        }
    }

    fn audit(&mut self) {
        self.context.watch(S::auditor(&self.compiled.board));
    }

    fn record(&mut self, record: &'a mut Record) {
        self.context.watch(S::log(&self.compiled.board, record));
    }

    fn advance(&mut self) -> Progress {
        if let Some(position) = self.position.take() {
            self.context.start_turn(position.turn());
            position.take_up(&self.compiled.board, &mut self.state, &mut self.context);
        } else if self.progress == Progress::Playing {
            self.progress = S::advance(&self.compiled.board, &mut self.state, &mut self.context);
        }
        self.progress
    }

    fn ended_turn(&self) -> Option<u16> {
        S::ended_turn(&self.compiled.board, &self.state, self.context.outcome.row.turns)
    }

    fn look(&self, position: &mut Position) {
        position.clear();
        S::position(&self.compiled.board, &self.state, position);
    }

    fn state(&self) -> &dyn Any {
        &self.state
    }

    fn play_out(&mut self) -> Check {
        while self.advance() == Progress::Playing {}
        self.context.verdict()
    }

    fn outcome(&self) -> &Outcome {
        &self.context.outcome
    }

    fn decisions(&self) -> u64 {
        self.context.decisions(&self.compiled.board)
    }

    fn copy(&self) -> Box<dyn AnyGame<'a> + 'a> {
        Box::new(self.clone())
    }

    fn reseed(&mut self, key: PlayoutKey) {
        self.context.reseed(key);
    }

    fn resample(&mut self, side: Side, dice: &mut Dice) {
        S::resample(&self.compiled.board, &mut self.state, side, dice);
    }
}
