//! Makes one fit: from the stock policies, or from the players of another.

use super::arena::{Arena, Pairing, Played};
use super::budget::{Budget, Prices};
use super::cache::Entry;
use super::course::{Course, QUIET_ROUNDS};
use super::news::FitNews;
use super::results::{Fit, Luck};
use super::rounds::{Trainer, load_all};
use super::space::{Member, Population, Space};
use crate::error::Halt;
use crate::seeds::Seeds;
use sandtable_core::Side;
use sandtable_core::stats::Interval;
use sandtable_input::{AnyBoard, AnyPlayer, Effort, Inputs};
use serde::{Deserialize, Serialize};

/// The games from which the cost of a playout is told.
const OPENING_GAMES: u64 = 48;
/// A witness has this part of a fit's playouts, within these bounds.
const WITNESS_PART: u64 = 400;
const FEWEST_WITNESSES: u64 = 32;
const MOST_WITNESSES: u64 = 1000;
/// A fit that has not settled answers for the gains of so many rounds, or of its last quarter.
const UNSETTLED_ROUNDS: usize = 3;
/// What a side could gain where no round was finished.
const UNKNOWN: Interval = Interval { value: 0.0, low: 0.0, high: 1.0 };

/// What the cache has of a fit.
#[derive(Serialize, Deserialize)]
pub(super) enum Progress {
    Begun(Box<Course>),
    Done(Box<Fit>),
}

/// One scenario, with all that its fit needs.
pub(super) struct Maker<'a> {
    pub arena: &'a Arena<'a>,
    pub board: &'a dyn AnyBoard,
    pub spaces: [Space; 2],
    pub key: String,
    pub effort: Effort,
    pub seeds: Seeds,
}

impl Maker<'_> {
    /// So many games, each between any two of the members.
    fn play_any(&self, members: &[Vec<Member>; 2], games: u64) -> Result<Vec<Played>, Halt> {
        let evenly = |side: Side| -> Result<AnyPlayer, Halt> {
            let players = load_all(self.board, side, &self.spaces[side], &members[side])?;
            Ok(AnyPlayer::mix(players.iter().map(|player| (1, player))))
        };
        let players = [evenly(Side::First)?, evenly(Side::Second)?];
        let pairing = Pairing {
            players: players.each_ref(),
            seeds: Seeds::new("fit", 0).branch("any", 0),
            playouts: 0..games,
        };
        Ok(self.arena.play_all(self.board, &[pairing])?.concat())
    }

    /// So many games between the stock policies and those with every figure at one end.
    fn play_unlike(&self, games: u64) -> Result<Vec<Played>, Halt> {
        let unlike = self.spaces.each_ref().map(|space| {
            let ends = [0.0, 1.0]
                .map(|end| space.member(Inputs::BEST_POLICY.to_owned(), &vec![end; space.figures.len()]));
            space.stock().chain(ends).collect()
        });
        self.play_any(&unlike, games)
    }

    fn adopt(&self, fit: &Fit) -> [Vec<Member>; 2] {
        Side::BOTH.map(|side| self.spaces[side].adopt(&fit.sides[side]))
    }

    /// In hex: the hash of so many games between a fit's policies, in this scenario, and of some between unlike
    /// ones. Those may use what a change offers, where the fit's own have no use for it yet.
    pub fn witness(&self, fit: &Fit, games: u64) -> Result<String, Halt> {
        let games = [self.play_any(&self.adopt(fit), games)?, self.play_unlike(games / 2)?].concat();
        Ok(format!("{:016x}", games.iter().map(|game| game.hash).fold(0, u64::wrapping_add)))
    }

    /// Some games of `best` against `best`, and what they tell of the costs.
    pub fn opening(&self) -> Result<(Vec<Played>, Prices), Halt> {
        let games =
            self.play_any(&Side::BOTH.map(|_| vec![Member::stock(Inputs::BEST_POLICY)]), OPENING_GAMES)?;
        let prices = Prices::new(self.board.costs(), &games);
        Ok((games, prices))
    }

    /// Whether the rules ask for no decision, and the most unlike policies play just the games that `best` does.
    fn is_all_dice(&self, opening: &[Played]) -> Result<bool, Halt> {
        let is_alike = |(ours, theirs): (&Played, &Played)| ours.hash == theirs.hash;
        Ok(opening.iter().all(|game| game.decisions == 0)
            && self.play_unlike(OPENING_GAMES)?.iter().zip(opening).all(is_alike))
    }

    /// A fit that is interrupted has the mixes of its last whole round, and `entry` keeps its course.
    pub fn make(&self, origin: Option<&Fit>, entry: &Entry, stage: &str) -> Result<Fit, crate::Error> {
        let mut course = match entry.read() {
            Some(Progress::Done(fit)) => return Ok(*fit),
            Some(Progress::Begun(course)) => Some(*course),
            None => None,
        };
        let made = self.finish(origin, &mut course, entry, stage);
        self.arena.tell(FitNews::Ended);
        match made {
            Ok(fit) => {
                entry.write(&Progress::Done(fit.clone().into()));
                Ok(fit)
            }
            Err(Halt::Interrupted) => Ok(Fit { interrupted: true, ..self.sum_up(course.as_ref(), origin) }),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    fn finish(
        &self,
        origin: Option<&Fit>,
        course: &mut Option<Course>,
        entry: &Entry,
        stage: &str,
    ) -> Result<Fit, Halt> {
        if let Some(origin) = origin
            && self.witness(origin, origin.witness.0)? == origin.witness.1
        {
            return Ok(Fit { key: self.key.clone(), ..origin.clone() });
        }
        let (opening, prices) = self.opening()?;
        if self.is_all_dice(&opening)? {
            let nothing = Interval { high: 0.0, ..UNKNOWN };
            let estimates_budget = Budget::new(&prices, Effort::Quick).estimates;
            let fit = Fit { settled: true, gain: [nothing; 2], estimates_budget, ..self.sum_up(None, None) };
            return Ok(Fit { witness: (FEWEST_WITNESSES, self.witness(&fit, FEWEST_WITNESSES)?), ..fit });
        }
        self.arena.take_count();
        let budget = match origin {
            Some(origin) => Budget::adapting(&prices, self.effort, origin.playouts),
            None => Budget::new(&prices, self.effort),
        };
        let course = course.get_or_insert_with(|| match origin {
            Some(origin) => Course::new(self.adopt(origin), &opening, Some(origin)),
            None => Course::new(self.spaces.each_ref().map(|space| space.stock().collect()), &opening, None),
        });
        self.arena.tell(FitNews::Began { stage, playouts: budget.rounds.saturating_sub(course.spent) });
        let trainer = Trainer {
            arena: self.arena,
            board: self.board,
            spaces: &self.spaces,
            prices,
            budget,
            seeds: self.seeds,
        };
        while let Some(allowance) = trainer.allowance(course) {
            *course = trainer.play_round(course.clone(), allowance)?;
            entry.write(&Progress::Begun(course.clone().into()));
        }
        let fit = Fit { estimates_budget: budget.estimates, ..self.sum_up(Some(course), origin) };
        let games = (fit.playouts / WITNESS_PART).clamp(FEWEST_WITNESSES, MOST_WITNESSES);
        Ok(Fit { witness: (games, self.witness(&fit, games)?), ..fit })
    }

    /// The fit as it stands. It keeps the members of each mix, and the last responses for a later fit to start from.
    fn sum_up(&self, course: Option<&Course>, origin: Option<&Fit>) -> Fit {
        let course = course.filter(|course| !course.rounds.is_empty());
        let rounds = course.map_or(&[][..], |course| &course.rounds);
        let settled = course.is_some_and(Course::has_settled);
        let counted = if settled {
            QUIET_ROUNDS
        } else {
            UNSETTLED_ROUNDS.max(rounds.len() / 4).min(rounds.len().div_ceil(2))
        };
        let last = &rounds[rounds.len() - counted..];
        // A short search is no evidence against what a longer one found.
        let gain = |side: Side| {
            let gains = last
                .iter()
                .map(|round| round.gain[side])
                .chain(origin.filter(|_| counted > 0).map(|fit| fit.gain[side]));
            let found = gains.max_by(|a, b| a.high.total_cmp(&b.high)).unwrap_or(UNKNOWN);
            let unseen = course.filter(|_| !settled).map_or(0.0, Course::unseen_gain);
            Interval { high: found.high.max(unseen), ..found }
        };
        let population = |side: Side| -> Population {
            let members = match (course, origin) {
                (Some(course), _) => {
                    let all = &course.members[side];
                    let kept =
                        all.iter().enumerate().filter(|(at, member)| member.share > 0 || at + 2 >= all.len());
                    kept.map(|(_, member)| member.clone()).collect()
                }
                (None, Some(origin)) => self.spaces[side].adopt(&origin.sides[side]),
                (None, None) => {
                    let mut best = Member::stock(Inputs::BEST_POLICY);
                    best.share = 100;
                    vec![best]
                }
            };
            self.spaces[side].population(members)
        };
        let luck = last.iter().map(|round| round.luck.clone()).reduce(|luck, other| luck.or(&other));
        Fit {
            key: self.key.clone(),
            effort: origin.map_or(self.effort, |origin| origin.effort.min(self.effort)),
            sides: Side::BOTH.map(population),
            rounds: rounds.len() as u64,
            playouts: course.map_or(0, |course| course.playouts),
            settled: settled && origin.is_none_or(|origin| origin.settled),
            adapted: origin.is_some(),
            interrupted: false,
            gain: Side::BOTH.map(gain),
            luck: luck.unwrap_or_else(Luck::default),
            estimates_budget: 0,
            witness: (0, String::new()),
            doubt: None,
        }
    }
}
