//! How one game went, turn by turn. A batch keeps that of its first playouts, to say when games are decided.

use crate::record::Position;
use crate::{AnyGame, Layout, Progress};
use serde::{Deserialize, Serialize};

/// How a game stands at the end of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Figures", into = "Figures")]
pub struct Standing {
    /// The first side's total, were the game to end now.
    pub vp: i32,
    /// A bit for each objective that the first side holds.
    pub held: u64,
    /// By side, so far.
    pub steps_lost: [u32; 2],
    /// How far the layout's advance has come.
    pub advance: u16,
}

/// A standing as it is stored, with no keys.
type Figures = (i32, u64, u32, u32, u16);

impl From<Figures> for Standing {
    fn from((vp, held, first, second, advance): Figures) -> Standing {
        Standing { vp, held, steps_lost: [first, second], advance }
    }
}

impl From<Standing> for Figures {
    fn from(Standing { vp, held, steps_lost, advance }: Standing) -> Figures {
        (vp, held, steps_lost[0], steps_lost[1], advance)
    }
}

/// One whole game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Course {
    /// Its number.
    pub playout: u64,
    /// Its place in [`Layout::levels`].
    pub level: u8,
    /// In the order of [`Layout::metrics`].
    pub metrics: Vec<i32>,
    /// A bit for each special rule that took effect.
    pub rules: u64,
    /// For each turn from [`Layout::turns_before`] to its last. There is at least one.
    pub standings: Vec<Standing>,
    /// As each eighth of its cuts began, since a turn may be most of a game. Within a turn, only the losses change.
    pub stages: [Standing; Course::STAGES],
}

impl Course {
    /// A batch keeps those of so many of its first playouts.
    pub const MOST_KEPT: u64 = 1_000;

    /// How many parts of equal length a game is cut into.
    pub const STAGES: usize = 8;

    /// Plays a game from its start to its end. `room` is for looking at the table.
    pub fn follow(game: &mut dyn AnyGame, layout: &Layout, playout: u64, room: &mut Position) -> Course {
        let mut standings: Vec<Standing> = Vec::new();
        let mut cuts = Vec::new();
        let mut note = |game: &dyn AnyGame, turn: u16, vp: i32, held: u64| {
            let outcome = game.outcome();
            let advance = outcome.advance.get(usize::from(turn)).copied().unwrap_or(0);
            let standing = Standing { vp, held, steps_lost: outcome.row.steps_lost, advance };
            let at = usize::from(turn - layout.turns_before);
            // A turn that had no pause stands as the one before it did.
            standings.resize(at + 1, standings.last().copied().unwrap_or_default());
            standings[at] = standing;
            standing
        };
        let mut latest = Standing::default();
        while game.advance() == Progress::Playing {
            if let Some(turn) = game.ended_turn() {
                game.look(room);
                latest = note(game, turn, room.vp, game.outcome().held[usize::from(turn)]);
            }
            cuts.push(Standing { steps_lost: game.outcome().row.steps_lost, ..latest });
        }
        let outcome = game.outcome();
        let row = &outcome.row;
        note(game, row.turns, row.vp, row.objectives);
        let stage = |stage: usize| cuts.get(stage * cuts.len() / Course::STAGES).copied().unwrap_or_default();
        let stages = std::array::from_fn(stage);
        Course {
            playout,
            level: row.level,
            metrics: row.metrics.to_vec(),
            rules: outcome.rules,
            standings,
            stages,
        }
    }

    /// The first side's: 1 for a win, 0 for a loss, and else a half.
    pub fn score(&self, layout: &Layout) -> f64 {
        layout.score_of(self.level)
    }

    /// How it stood at the end.
    pub fn ending(&self) -> Standing {
        self.standings.last().copied().unwrap_or_default()
    }

    /// Whether one that was read from a file has the shape of `layout`.
    pub(crate) fn fits(&self, layout: &Layout) -> bool {
        let most = layout.turns.len().saturating_sub(layout.turns_before.into());
        usize::from(self.level) < layout.levels.len()
            && self.metrics.len() == layout.metrics.len()
            && (1..=most).contains(&self.standings.len())
    }
}
