//! Plays the many short batches of a fit, and keeps only what a search needs of each game.

use super::news::FitNews;
use crate::error::{Error, Halt};
use crate::runner::{Batch, guarded};
use crate::seeds::Seeds;
use rayon::prelude::*;
use sandtable_core::{Diagnostics, Side};
use sandtable_input::{AnyBoard, AnyPlayer, InputError, Node};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The playouts of one pairing that are handed to a thread at a time.
const CHUNK: u64 = 64;

/// What one playout came to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Played {
    /// By side: 2 for a win and 1 for a draw. An unfinished game gives neither side anything.
    pub halves: [u8; 2],
    pub vp: i32,
    pub steps_lost: [u32; 2],
    pub objectives: u64,
    pub decisions: u64,
    pub hash: u64,
}

impl Played {
    /// A side's score, with an unfinished game as lost.
    pub fn score(&self, side: Side) -> f64 {
        f64::from(self.halves[side]) / 2.0
    }

    /// The first side's score as a summary counts it, with an unfinished game as a draw.
    pub fn reported_score(&self) -> f64 {
        0.5 + (self.score(Side::First) - self.score(Side::Second)) / 2.0
    }

    pub fn is_unfinished(&self) -> bool {
        self.halves == [0, 0]
    }

    /// The steps that the second side lost, less those of the first.
    pub fn exchange(&self) -> f64 {
        f64::from(self.steps_lost[Side::Second]) - f64::from(self.steps_lost[Side::First])
    }
}

/// Some playouts between two players.
pub(super) struct Pairing<'a> {
    pub players: [&'a AnyPlayer; 2],
    pub seeds: Seeds,
    pub playouts: Range<u64>,
}

/// A side's player and its opponent, in the order of the sides.
pub(super) fn facing<'a>(side: Side, own: &'a AnyPlayer, enemy: &'a AnyPlayer) -> [&'a AnyPlayer; 2] {
    if side == Side::First { [own, enemy] } else { [enemy, own] }
}

/// Checks a policy that is no mix against a board.
pub(super) fn load(board: &dyn AnyBoard, side: Side, policy: &Node) -> Result<AnyPlayer, InputError> {
    let mut faults = Diagnostics::default();
    let player = board.single_player(side, policy, &mut faults);
    faults.first_fault(player).map_err(|fault| fault.within("a policy that the fit tried"))
}

/// Where a fit's games are played. It must be used inside the fit's pool of threads.
pub(super) struct Arena<'a> {
    batch: &'a Batch,
    /// The command that plays the fit again, for an error.
    command: String,
    played: AtomicU64,
}

impl<'a> Arena<'a> {
    pub fn new(batch: &'a Batch, command: String) -> Arena<'a> {
        Arena { batch, command, played: AtomicU64::new(0) }
    }

    /// The playouts since this was last asked.
    pub fn take_count(&self) -> u64 {
        self.played.swap(0, Relaxed)
    }

    pub fn tell(&self, news: FitNews) {
        self.batch.fit_listener.tell(news);
    }

    pub fn check_interrupt(&self) -> Result<(), Halt> {
        if self.batch.interrupt.load(Relaxed) { Err(Halt::Interrupted) } else { Ok(()) }
    }

    /// Plays a pairing on this thread.
    pub fn play(&self, board: &dyn AnyBoard, pairing: &Pairing) -> Result<Vec<Played>, Halt> {
        let layout = &board.description().layout;
        let mut games = Vec::with_capacity(pairing.playouts.clone().count());
        let mut in_hand = None;
        for playout in pairing.playouts.clone() {
            self.check_interrupt()?;
            let key = pairing.seeds.key(playout);
            let played = guarded(|| {
                let game = in_hand.get_or_insert_with(|| board.game(pairing.players, key));
                game.restart(key);
                game.play_out()?;
                let row = &game.outcome().row;
                let level = usize::from(row.level);
                let halves = match layout.levels[level].winner {
                    Some(winner) => Side::BOTH.map(|side| 2 * u8::from(side == winner)),
                    None => [u8::from(layout.unfinished != Some(level)); 2],
                };
                games.push(Played {
                    halves,
                    vp: row.vp,
                    steps_lost: row.steps_lost,
                    objectives: row.objectives,
                    decisions: game.decisions(),
                    hash: row.hash(playout),
                });
                Ok(())
            });
            played.map_err(|cause| Error::Fit {
                cause: sandtable_input::printable(&cause),
                command: self.command.clone(),
            })?;
        }
        self.played.fetch_add(games.len() as u64, Relaxed);
        self.tell(FitNews::Played(games.len() as u64));
        Ok(games)
    }

    /// Plays some pairings on every thread, and gives each one's games in order.
    pub fn play_all(&self, board: &dyn AnyBoard, pairings: &[Pairing]) -> Result<Vec<Vec<Played>>, Halt> {
        let play = |pairing: &Pairing| {
            let Range { start, end } = pairing.playouts;
            let firsts: Vec<u64> = (start..end).step_by(CHUNK as usize).collect();
            let chunks = firsts.par_iter().map(|&first| {
                self.play(board, &Pairing { playouts: first..end.min(first + CHUNK), ..*pairing })
            });
            Ok(chunks.collect::<Result<Vec<_>, Halt>>()?.concat())
        };
        pairings.par_iter().map(play).collect()
    }
}

/// The mean and the variance of a figure over some games. Both are 0 without any.
pub(super) fn moments(values: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let count = values.clone().count().max(1) as f64;
    let mean = values.clone().sum::<f64>() / count;
    (mean, values.map(|value| (value - mean) * (value - mean)).sum::<f64>() / count)
}
