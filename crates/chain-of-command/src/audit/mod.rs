//! Checks a playout from its events alone. It keeps its own record of the table, and works out distances, sight and
//! dice afresh.

mod command;
mod fire;
mod movement;
mod night;
mod position;
mod result;

use super::board::{Board, Team, Teams};
use super::event::{Event, Nerve};
use sandtable_core::scoring::Scorecard;
use sandtable_core::{Check, Observer, Outcome, Side, ensure};
use sandtable_geometry::plane::Point;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Whereabouts {
    #[default]
    Reserve,
    At(Point),
    Lost,
    Returning,
    Exited,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Boat {
    #[default]
    None,
    Carried,
    Afloat,
}

#[derive(Clone, Copy, Default)]
struct Counter {
    whereabouts: Whereabouts,
    men: u8,
    shock: u32,
    /// `None` while it is steady.
    nerve: Option<Nerve>,
    boat: Boat,
    has_acted: bool,
    is_tactical: bool,
    /// The way that it faces, on overwatch.
    watch: Option<Point>,
    /// It has been hit, and its nerve is yet to be checked.
    is_shaken: bool,
}

#[derive(Clone, Copy, Default)]
struct Officer {
    with: Option<Team>,
    is_on: bool,
    has_acted: bool,
    is_stunned: bool,
}

/// What teams that are together have between them.
#[derive(Default)]
struct Pool {
    shock: u32,
    figures: u32,
}

struct Force {
    teams: [Counter; 64],
    leaders: [Officer; 64],
    points: Vec<Option<Point>>,
    morale: i32,
    credit: i32,
    lost: u32,
    /// Morale rolls that are due.
    setbacks: u32,
}

pub(crate) struct Auditor<'a> {
    board: &'a Board,
    forces: [Force; 2],
    clock: command::Clock,
    combat: fire::Combat,
    night: night::Night,
    boats_in_reserve: i32,
    boats_lying: i32,
    beaten: Option<Side>,
    score: Scorecard,
    /// A turn has ended, and its objectives are yet to be paid for.
    is_pay_due: bool,
    progress: position::Progress,
    breach: Option<String>,
}

fn distance(a: Point, b: Point) -> f64 {
    f64::from(a.x - b.x).hypot(f64::from(a.y - b.y))
}

impl<'a> Auditor<'a> {
    pub fn new(board: &'a Board) -> Auditor<'a> {
        let force = |side: Side| Force {
            teams: [Counter::default(); 64],
            leaders: [Officer::default(); 64],
            points: Vec::new(),
            morale: board.armies[side].morale,
            credit: 0,
            lost: 0,
            setbacks: 0,
        };
        Auditor {
            board,
            forces: Side::BOTH.map(force),
            clock: command::Clock::default(),
            combat: fire::Combat::default(),
            night: night::Night::new(board),
            boats_in_reserve: board.boats.count.0.into(),
            boats_lying: 0,
            beaten: None,
            score: board.stakes.scoring.start(),
            is_pay_due: false,
            progress: position::Progress::Unbegun,
            breach: None,
        }
    }

    fn at(&self, side: Side, team: Team) -> Result<Point, String> {
        match self.forces[side].teams[team].whereabouts {
            Whereabouts::At(point) => Ok(point),
            _ => Err("a team that is not on the table takes part".into()),
        }
    }

    /// A side's teams on the table that are within some ticks of a point.
    fn near(&self, side: Side, point: Point, reach: i32) -> Teams {
        self.board.armies[side]
            .all
            .filter(|team| self.at(side, team).is_ok_and(|at| distance(at, point) <= reach.into()))
    }

    /// The shock and the figures of a team and those of its section that are with it.
    fn pool(&self, side: Side, team: Team) -> Result<Pool, String> {
        let group = self.near(side, self.at(side, team)?, self.board.command.together.0)
            & self.board.armies[side].teams[team].mates;
        let force = &self.forces[side];
        let leaders =
            force.leaders.iter().filter(|leader| leader.with.is_some_and(|with| group.has(with))).count()
                as u32;
        let men: u32 = group.iter().map(|team| u32::from(force.teams[team].men)).sum();
        Ok(Pool { shock: group.iter().map(|team| force.teams[team].shock).sum(), figures: men + leaders })
    }

    /// Before anything new is begun, all that the last action owed must have followed.
    fn settle(&mut self) -> Check {
        ensure(self.combat.hits == 0, "hits have no effect")?;
        ensure(self.night.noise.is_none() && !self.night.alarm_is_due, "a noise or an alarm is passed over")?;
        for side in Side::BOTH {
            ensure(self.forces[side].setbacks == 0 || self.beaten.is_some(), "a setback has no morale roll")?;
            for team in self.board.armies[side].all {
                if std::mem::take(&mut self.forces[side].teams[team].is_shaken) && self.at(side, team).is_ok()
                {
                    let Pool { shock, figures } = self.pool(side, team)?;
                    let nerve = self.forces[side].teams[team].nerve;
                    ensure(shock <= figures || nerve.is_some(), "a team stands more shock than it has men")?;
                }
            }
        }
        Ok(())
    }

    fn check(&mut self, side: Side, event: Event) -> Check {
        if let Event::Recalled(fact) = event {
            return self.recall(side, fact);
        }
        self.progress = position::Progress::Playing;
        if matches!(
            event,
            Event::Rolled { .. }
                | Event::Activated { .. }
                | Event::Ordered(_)
                | Event::PhaseEnds
                | Event::Turn(_)
                | Event::Ended { .. }
        ) {
            self.settle()?;
        }
        self.check_score(side, event)?;
        self.check_command(side, event)?;
        self.check_movement(side, event)?;
        self.check_fire(side, event)?;
        self.check_night(side, event)
    }
}

impl Observer<(Side, Event)> for Auditor<'_> {
    fn notice(&mut self, &(side, event): &(Side, Event)) {
        if self.breach.is_none() {
            self.breach = self
                .check(side, event)
                .err()
                .map(|breach| format!("audit: {breach}, in phase {}: {event:?}", self.clock.phase));
        }
    }

    fn verdict(&mut self, outcome: &Outcome) -> Check {
        self.breach
            .clone()
            .map_or_else(|| self.check_outcome(outcome).map_err(|breach| format!("audit: {breach}")), Err)
    }
}

#[cfg(test)]
mod tests;
