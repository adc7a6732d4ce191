//! Choosing among a policy's candidates by playing each of them on for a while.

use crate::{Context, Dice, Layout, PlayoutKey, Progress, Side, System};
use arrayvec::ArrayVec;

/// The most candidates that are tried for one decision.
pub const MOST_CANDIDATES: usize = 8;
/// A candidate replaces the policy's own choice only if it does better by so many standard errors.
const DOUBT: f64 = 1.0;

/// What a policy might choose, with its own choice first.
pub type Candidates<S> = ArrayVec<<S as Searchable>::Candidate, MOST_CANDIDATES>;

/// A system whose games can be played on from the middle of a decision.
pub trait Searchable: System {
    /// One answer to a decision.
    type Candidate: Copy;

    /// Carries out an answer in the state in which it was asked for, and plays to the next cut.
    /// The context is new, and its policies have been told of nothing.
    fn resume<'a>(
        board: &'a Self::Board,
        state: &mut Self::State,
        candidate: Self::Candidate,
        cx: &mut Context<'a, Self>,
    ) -> Progress;

    /// How well the first side stands at a cut or at the end, in any unit.
    fn merit(board: &Self::Board, state: &Self::State) -> f64;
}

/// How much a search does for one decision.
#[derive(Clone, Copy, Debug)]
pub struct SearchBudget {
    /// For all its candidates together.
    pub playouts: u32,
    /// How many turns after the present one a playout lasts.
    pub turns: u16,
    /// The most that it tries, which is at most [`MOST_CANDIDATES`].
    pub candidates: usize,
}

/// One side's means of trying things out. It allocates nothing once it is made.
pub struct Search<'a, S: Searchable> {
    board: &'a S::Board,
    side: Side,
    /// What it may do.
    pub budget: SearchBudget,
    state: S::State,
    cx: Context<'a, S>,
}

/// What a candidate has gained over the policy's own choice, on the same dice.
#[derive(Clone, Copy, Default)]
struct Gains {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Gains {
    fn add(&mut self, gain: f64) {
        self.count += 1.0;
        self.sum += gain;
        self.squares += gain * gain;
    }

    fn are_clear(self) -> bool {
        let spread = (self.squares - self.sum * self.sum / self.count).max(0.0);
        self.sum > DOUBT * spread.sqrt()
    }
}

impl<'a, S: Searchable> Search<'a, S> {
    /// `policies` play both sides in its playouts. So it knows nothing of the enemy that it really faces.
    pub fn new(
        board: &'a S::Board,
        layout: &Layout,
        side: Side,
        budget: SearchBudget,
        policies: [Box<S::Policy<'a>>; 2],
    ) -> Self {
        let cx = Context::new(board, layout, PlayoutKey::new(0, 0), policies);
        Search { board, side, budget, state: S::start(board), cx }
    }

    /// The place of the best of some candidates, of which there is at least one. They share half the budget, and the rest goes to
    /// the best of them against the first. All meet the same dice and the same guesses at what is secret.
    pub fn choose(
        &mut self,
        state: &S::State,
        turn: u16,
        candidates: &Candidates<S>,
        dice: &mut Dice,
    ) -> usize {
        let count = candidates.len() as u32;
        if count == 1 {
            return 0;
        }
        let seed = dice.below(u32::MAX).into();
        let heats = self.budget.playouts / 2 / count;
        let finals = (self.budget.playouts - heats * count) / 2;
        let mut gains = [Gains::default(); MOST_CANDIDATES];
        let mut rivals = 1..candidates.len();
        for round in 0..heats + finals {
            if round == heats {
                let best =
                    rivals.clone().max_by(|&a, &b| gains[a].sum.total_cmp(&gains[b].sum).then(b.cmp(&a)));
                rivals = best.map_or(0..0, |best| best..best + 1);
            }
            let key = PlayoutKey::new(seed, round.into());
            let own = self.play(state, turn, candidates[0], key);
            for rival in rivals.clone() {
                gains[rival].add(self.play(state, turn, candidates[rival], key) - own);
            }
        }
        rivals.find(|&rival| gains[rival].are_clear()).unwrap_or(0)
    }

    /// The merit for its own side of one short playout.
    fn play(&mut self, state: &S::State, turn: u16, candidate: S::Candidate, key: PlayoutKey) -> f64 {
        let Search { board, side, budget, state: copy, cx } = self;
        copy.clone_from(state);
        S::resample(board, copy, *side, &mut key.dice(u8::MAX, 0));
        cx.restart(board, key);
        cx.start_turn(turn);
        let last = turn.saturating_add(budget.turns);
        let mut progress = S::resume(board, copy, candidate, cx);
        while progress == Progress::Playing
            && S::ended_turn(board, copy, cx.outcome.row.turns).is_none_or(|ended| ended < last)
        {
            progress = S::advance(board, copy, cx);
        }
        S::merit(board, copy) * [1.0, -1.0][*side]
    }
}

impl<S: Searchable> Clone for Search<'_, S> {
    fn clone(&self) -> Self {
        Search { state: self.state.clone(), cx: self.cx.clone(), ..*self }
    }
}
