//! All that a game has besides its board and state: dice, policies, observers and the outcome.

use crate::{Check, Dice, Layout, Observer, Outcome, PlayoutKey, Side, System};

/// A turn's dice, in a stream for each purpose, so that two arms share each kind of luck for as long as they can.
pub trait Streams: Clone {
    /// The streams of one turn, each from [`PlayoutKey::dice`].
    fn new(key: PlayoutKey, turn: u16) -> Self;

    /// The dice of a side's policy, which are never the game's.
    fn policy(&mut self, side: Side) -> &mut Dice;
}

/// The streams of a small game: one for each side's rolls, and one for each policy.
#[derive(Clone, Debug)]
pub struct SideDice {
    /// By side.
    pub rolls: [Dice; 2],
    policies: [Dice; 2],
}

impl Streams for SideDice {
    fn new(key: PlayoutKey, turn: u16) -> SideDice {
        let dice = |purpose| key.dice(purpose, turn);
        SideDice { rolls: [dice(0), dice(1)], policies: [dice(2), dice(3)] }
    }

    fn policy(&mut self, side: Side) -> &mut Dice {
        &mut self.policies[side]
    }
}

/// What [`System::advance`] plays with. A copy has the same dice and policies, and no observers.
pub struct Context<'a, S: System> {
    /// This turn's.
    pub dice: S::Streams,
    /// What the game has come to so far.
    pub outcome: Outcome,
    key: PlayoutKey,
    policies: [Box<S::Policy<'a>>; 2],
    observers: Vec<Box<dyn Observer<S::Event> + 'a>>,
    decisions_left: u64,
}

impl<'a, S: System> Context<'a, S> {
    /// For the playout of `key`, before its first turn.
    pub fn new(
        board: &S::Board,
        layout: &Layout,
        key: PlayoutKey,
        policies: [Box<S::Policy<'a>>; 2],
    ) -> Self {
        Context {
            dice: S::Streams::new(key, 0),
            outcome: Outcome::new(layout),
            key,
            policies,
            observers: Vec::new(),
            decisions_left: S::most_decisions(board),
        }
    }

    /// Starts another playout with the same policies, and without allocating.
    pub fn restart(&mut self, board: &S::Board, key: PlayoutKey) {
        self.outcome.clear();
        self.observers.clear();
        self.decisions_left = S::most_decisions(board);
        self.reseed(key);
    }

    /// Takes all dice from here on from `key`.
    pub fn reseed(&mut self, key: PlayoutKey) {
        self.key = key;
        self.dice = S::Streams::new(key, self.outcome.row.turns);
    }

    /// The root of this playout's dice, for a stream that is needed only now and then.
    #[inline]
    pub fn key(&self) -> PlayoutKey {
        self.key
    }

    /// Counts a turn, and takes up its dice.
    #[inline]
    pub fn start_turn(&mut self, turn: u16) {
        self.outcome.row.turns = turn;
        self.dice = S::Streams::new(self.key, turn);
    }

    /// Has a side's policy make a decision, with its own dice.
    #[inline]
    pub fn ask<T>(&mut self, side: Side, question: impl FnOnce(&mut S::Policy<'a>, &mut Dice) -> T) -> T {
        self.count_decision();
        question(&mut self.policies[side], self.dice.policy(side))
    }

    /// Counts a decision against the cap, for rules that take orders without [`Context::ask`].
    #[inline]
    pub fn count_decision(&mut self) {
        match self.decisions_left.checked_sub(1) {
            Some(left) => self.decisions_left = left,
            None => stuck(),
        }
    }

    /// How many this playout has had.
    pub fn decisions(&self, board: &S::Board) -> u64 {
        S::most_decisions(board) - self.decisions_left
    }

    /// A side's policy, to be told something that takes no decision.
    #[inline]
    pub fn policy(&mut self, side: Side) -> &mut S::Policy<'a> {
        &mut self.policies[side]
    }

    /// Puts another policy in a side's place, and gives the one that was there.
    #[inline]
    pub fn replace_policy(&mut self, side: Side, policy: Box<S::Policy<'a>>) -> Box<S::Policy<'a>> {
        std::mem::replace(&mut self.policies[side], policy)
    }

    /// Counts an illegal order, and tells of it with `event`.
    #[cold]
    pub fn refuse(&mut self, board: &S::Board, state: &S::State, side: Side, event: S::Event) {
        self.outcome.refused[side] = self.outcome.refused[side].saturating_add(1);
        self.tell(board, state, || event);
    }

    /// Counts the special rule of this bit, if it `took_effect`.
    #[inline]
    pub fn count_rule(&mut self, bit: u8, took_effect: bool) {
        self.outcome.rules |= u64::from(took_effect) << bit;
    }

    /// Adds an observer for the rest of this playout.
    pub fn watch(&mut self, observer: impl Observer<S::Event> + 'a) {
        self.observers.push(Box::new(observer));
    }

    /// Has something played that the observers are not to hear of, and that the outcome then forgets.
    pub fn unobserved(&mut self, play: impl FnOnce(&mut Self)) {
        let observers = std::mem::take(&mut self.observers);
        let turn = self.outcome.row.turns;
        play(self);
        self.observers = observers;
        self.outcome.clear();
        self.start_turn(turn);
    }

    /// Whether anyone is listening.
    #[inline]
    pub fn is_watched(&self) -> bool {
        !self.observers.is_empty()
    }

    /// Tells the observers what has happened. In a batch, `event` is not called.
    #[inline]
    pub fn tell(&mut self, board: &S::Board, state: &S::State, event: impl FnOnce() -> S::Event) {
        if self.is_watched() {
            self.notify(board, state, &event());
        }
    }

    #[cold]
    #[inline(never)]
    fn notify(&mut self, board: &S::Board, state: &S::State, event: &S::Event) {
        for observer in &mut self.observers {
            observer.notice(event);
            observer.look(&|position| S::position(board, state, position));
        }
    }

    /// Passes on why a side's policy decides as it does. In a batch, `reason` is not called.
    #[inline]
    pub fn explain(&mut self, side: Side, reason: impl Fn(&S::Policy<'a>) -> Option<String>) {
        if self.is_watched() {
            std::hint::cold_path();
            for observer in &mut self.observers {
                observer.overhear(side, &|| reason(&self.policies[side]));
            }
        }
    }

    /// The first breach that any observer finds in the finished game.
    pub fn verdict(&mut self) -> Check {
        self.observers.iter_mut().try_for_each(|observer| observer.verdict(&self.outcome))
    }
}

impl<S: System> Clone for Context<'_, S> {
    fn clone(&self) -> Self {
        Context {
            dice: self.dice.clone(),
            outcome: self.outcome.clone(),
            key: self.key,
            policies: self.policies.each_ref().map(|policy| dyn_clone::clone_box(&**policy)),
            observers: Vec::new(),
            decisions_left: self.decisions_left,
        }
    }
}

/// Unwinds to the runner, since a stuck policy cannot be trusted to return.
#[cold]
fn stuck() -> ! {
    std::panic::resume_unwind(Box::new("a policy is stuck: it gives orders without end"))
}
