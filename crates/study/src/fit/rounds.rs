//! The double oracle method, round by round (McMahan and others 2003; Lanctot and others 2017).

use super::arena::{Arena, Pairing, Played, load, moments};
use super::budget::{Allowance, Budget, Prices, Sparring};
use super::course::Course;
use super::equilibrium::percentages;
use super::gains::Tester;
use super::merit::Merit;
use super::news::FitNews;
use super::response::Responder;
use super::results::Round;
use super::space::{Member, Space};
use super::starts::Starts;
use crate::error::Halt;
use crate::seeds::Seeds;
use rayon::prelude::*;
use sandtable_core::Side;
use sandtable_input::{AnyBoard, AnyPlayer};

/// The matrix is played in so many passes, each where the last one left most doubt.
const PASSES: u64 = 3;
/// How widely an explorer looks as it starts afresh, and as it goes on.
const WIDE: f64 = 0.3;
const LESS_WIDE: f64 = 0.225;
/// The explorer starts afresh once in so many rounds.
const EXPLORER_ROUNDS: u64 = 3;
/// With less work than this for a side's searches, the explorer's share goes to the other.
const LEAST_FOR_TWO: u64 = 3_000;
/// The playouts of a matrix that count for as much as the mix that is being adapted.
const EVEN_TRUST: f64 = 300.0;

/// All that a fit's rounds share.
pub(super) struct Trainer<'a> {
    pub arena: &'a Arena<'a>,
    pub board: &'a dyn AnyBoard,
    pub spaces: &'a [Space; 2],
    pub prices: Prices,
    pub budget: Budget,
    pub seeds: Seeds,
}

/// Checks each of a side's members against a board.
pub(super) fn load_all(
    board: &dyn AnyBoard,
    side: Side,
    space: &Space,
    members: &[Member],
) -> Result<Vec<AnyPlayer>, Halt> {
    members.par_iter().map(|member| Ok(load(board, side, &space.policy(member)?)?)).collect()
}

fn mix_of(members: &[Member], players: &[AnyPlayer]) -> AnyPlayer {
    AnyPlayer::mix(members.iter().map(|member| member.share).zip(players).filter(|(share, _)| *share > 0))
}

impl Trainer<'_> {
    /// That of the next round, or `None` if the fit is over. One from nothing does not stop early on a first plateau.
    pub fn allowance(&self, course: &Course) -> Option<Allowance> {
        let has_figures = self.spaces.iter().any(|space| !space.figures.is_empty());
        let may_stop = !has_figures || course.spent >= self.budget.least;
        self.budget.next(course.spent, course.is_restless()).filter(|_| !(may_stop && course.has_settled()))
    }

    fn load(&self, side: Side, members: &[Member]) -> Result<Vec<AnyPlayer>, Halt> {
        load_all(self.board, side, &self.spaces[side], members)
    }

    /// Solves the matrix for each side's mix, searches for responses to those, and measures what they gain.
    /// The responses join the population with no share, so the mixes are always ones that have been tested.
    pub fn play_round(&self, mut course: Course, allowance: Allowance) -> Result<Course, Halt> {
        let number = course.rounds.len() as u64;
        let seeds = self.seeds.branch("round", number);
        let mut players =
            [self.load(Side::First, &course.members[0])?, self.load(Side::Second, &course.members[1])?];
        self.spar(&mut course, &mut players, allowance.sparring, seeds)?;
        self.choose_mixes(&mut course, &players, allowance.matrix)?;
        let mixes = Side::BOTH.map(|side| mix_of(&course.members[side], &players[side]));

        let respond = |side: Side| {
            self.respond(&course, side, &mixes[side.enemy()], allowance, seeds.branch("side", side as u64))
        };
        let responses = [respond(Side::First)?, respond(Side::Second)?];
        let loaded = [self.load(Side::First, &responses[0])?, self.load(Side::Second, &responses[1])?];
        let tester = Tester {
            arena: self.arena,
            board: self.board,
            mixes: mixes.each_ref(),
            merit: course.merit.by_score(),
        };
        let test = tester.test(
            loaded.each_ref().map(Vec::as_slice),
            allowance.gains,
            seeds.branch("test", 0),
            allowance.is_last,
        )?;

        course.merit = Merit::new(&test.mixes);
        for (side, responses) in Side::BOTH.into_iter().zip(responses) {
            course.leaders[side] = responses.get(test.chosen[side]).cloned();
            course.explorers[side] = responses.get(1).cloned();
            course.enrol(side, responses);
        }
        Side::BOTH.into_iter().for_each(|side| course.prune(side));
        let playouts = self.arena.take_count();
        course.playouts += playouts;
        // The searches count their loading too, and what the gains did not need is saved.
        course.spent +=
            playouts.max(allowance.sparring.work() + allowance.matrix + allowance.searches + test.playouts);
        let round = Round {
            number: number + 1,
            playouts: course.playouts,
            score: moments(test.mixes.iter().map(Played::reported_score)).0,
            gain: Side::BOTH.map(|side| test.gain(side)),
            is_full: allowance.is_full,
            is_quiet: allowance.is_full && test.is_quiet(),
            luck: test.luck(self.board.description().layout.objectives.len()),
        };
        self.arena.tell(FitNews::Round(&round));
        course.rounds.push(round);
        Ok(course)
    }

    /// Each side in turn answers the other's mix, which is chosen again each time.
    fn spar(
        &self,
        course: &mut Course,
        players: &mut [Vec<AnyPlayer>; 2],
        sparring: Sparring,
        seeds: Seeds,
    ) -> Result<(), Halt> {
        let round = course.first_round + course.rounds.len() as u64;
        for (number, side) in
            (1..=sparring.responses).flat_map(|number| Side::BOTH.map(|side| (number, side)))
        {
            self.choose_mixes(course, players, sparring.matrix)?;
            let space = &self.spaces[side];
            let Some(starts) = Starts::new(space, &course.members[side]) else { continue };
            let opponent = mix_of(&course.members[side.enemy()], &players[side.enemy()]);
            let seeds = seeds.branch("sparring", number).branch("side", side as u64);
            let point = self.responder(course, side, &opponent).improve(
                starts.favourite(),
                &starts,
                sparring.search,
                seeds,
            )?;
            let response = vec![space.member(format!("round-{round}-quick-{number}"), &point)];
            players[side].extend(self.load(side, &response)?);
            course.enrol(side, response);
        }
        Ok(())
    }

    fn responder<'r>(&'r self, course: &Course, side: Side, opponent: &'r AnyPlayer) -> Responder<'r> {
        Responder {
            arena: self.arena,
            board: self.board,
            side,
            space: &self.spaces[side],
            opponent,
            merit: course.merit,
            prices: self.prices,
        }
    }

    fn choose_mixes(
        &self,
        course: &mut Course,
        players: &[Vec<AnyPlayer>; 2],
        budget: u64,
    ) -> Result<(), Halt> {
        course.matrix.grow(players.each_ref().map(Vec::len));
        // A policy that has yet to be tried is given a fair chance, so that the first pass plays it.
        let mut mixes = Side::BOTH.map(|side| {
            let members = &course.members[side];
            let is_new = |at: usize| !course.matrix.has_played(side, at);
            let chance = |(at, member): (usize, &Member)| {
                f64::from(member.share) / 100.0 + if is_new(at) { 0.2 } else { 0.0 }
            };
            members.iter().enumerate().map(chance).collect()
        });
        for _ in 0..PASSES {
            let top_ups = course.matrix.deal(budget / PASSES, &mixes);
            let pairings = top_ups.iter().map(|more| Pairing {
                players: Side::BOTH.map(|side| &players[side][more.pair[side]]),
                seeds: self.seeds.branch("matrix", 0),
                playouts: more.playouts.clone(),
            });
            let played = self.arena.play_all(self.board, &pairings.collect::<Vec<_>>())?;
            top_ups.iter().zip(played).for_each(|(more, games)| course.matrix.add(more.pair, &games));
            mixes = course.matrix.solve(&course.merit.by_score(), course.tolerance());
            course.guesswork = course.matrix.guesswork(&mixes);
        }
        // Players who adapt leave the mix that they had only as far as the matrix gives them grounds.
        let trust = if course.is_adapting() { budget as f64 / (budget as f64 + EVEN_TRUST) } else { 1.0 };
        for (members, mut mix) in course.members.iter_mut().zip(mixes) {
            for (chance, member) in mix.iter_mut().zip(&*members) {
                *chance = trust * *chance + (1.0 - trust) * f64::from(member.share) / 100.0;
            }
            members.iter_mut().zip(percentages(&mix)).for_each(|(member, share)| member.share = share);
        }
        Ok(())
    }

    /// Two responses: one goes on from the best that the side has, and the explorer looks elsewhere.
    fn respond(
        &self,
        course: &Course,
        side: Side,
        opponent: &AnyPlayer,
        allowance: Allowance,
        seeds: Seeds,
    ) -> Result<Vec<Member>, Halt> {
        let space = &self.spaces[side];
        let Some(starts) = Starts::new(space, &course.members[side]) else { return Ok(Vec::new()) };
        let point_of = |member: &Option<Member>| member.as_ref().and_then(|member| space.point(member));
        let responder = self.responder(course, side, opponent);
        let number = course.rounds.len() as u64;
        let name = format!("round-{}", course.first_round + number);
        let budget = allowance.searches / 2;
        let has_explorer = budget >= LEAST_FOR_TWO && allowance.sparring.responses == 0;
        let budget = if has_explorer { budget / 2 } else { budget };

        let leader = point_of(&course.leaders[side]).unwrap_or_else(|| starts.favourite());
        let improved = responder.improve(leader, &starts, budget, seeds)?;
        let mut responses = vec![space.member(name.clone(), &improved)];
        if has_explorer {
            let seeds = seeds.branch("explorer", 0);
            let last = point_of(&course.explorers[side]).filter(|_| !number.is_multiple_of(EXPLORER_ROUNDS));
            let explored = match last {
                Some(last) => responder.race(&[last], LESS_WIDE, budget, seeds),
                None if course.is_adapting() => responder.race(&[starts.favourite()], WIDE, budget, seeds),
                None => responder.race(&starts.far_points(seeds), WIDE, budget, seeds),
            };
            responses.push(space.member(format!("{name}-explorer"), &explored?));
        }
        Ok(responses)
    }
}
