//! What each unit of the hand in play might do, and what that is worth.

use super::reasons::Reason;
use crate::board::{Team, Teams};
use crate::orders::{Action, Order};
use std::ops::Index;

/// An order that has been worked out in full.
#[derive(Clone, Copy, Debug)]
pub(super) struct Idea {
    pub order: Order,
    pub value: i32,
    pub reason: Reason,
}

impl Idea {
    #[inline]
    pub fn new(teams: Teams, action: Action, value: i32, reason: Reason) -> Idea {
        Idea { order: Order { teams, action }, value, reason }
    }
}

/// What a unit might do, in outline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Task {
    #[default]
    Nothing,
    Deploy,
    Rally,
    Fire(Team),
    Cover(Team),
    /// Overwatch, if an enemy turns out to be near.
    FindWatch,
    /// Overwatch towards an enemy.
    Watch(Team),
    /// A sentry's, before the alarm.
    Look,
    Searchlight(u8),
    /// A move that has not been looked for. Its value is the most that one could be worth.
    FindMove,
    /// One that has been found.
    Move,
}

/// A task, and what it is worth.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bid {
    pub task: Task,
    pub value: i32,
}

impl Bid {
    #[inline]
    pub fn new(task: Task, value: i32) -> Bid {
        Bid { task, value }
    }

    #[inline]
    pub fn improve(&mut self, other: Bid) {
        if other.value > self.value {
            *self = other;
        }
    }

    #[inline]
    pub fn target(self) -> Option<Team> {
        if let Task::Fire(target) = self.task { Some(target) } else { None }
    }
}

/// The bids of teams that are together, or of a section in reserve.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Prospect {
    pub teams: Teams,
    pub best: Bid,
    /// Where the best is a move: the best that is none.
    pub standing: Bid,
    pub shot: Bid,
}

impl Prospect {
    #[inline]
    pub fn choice(&self) -> Choice {
        Choice { teams: self.teams, bid: self.best }
    }
}

/// What some teams are to be told.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub teams: Teams,
    pub bid: Bid,
}

/// The prospects of a hand, each under its first team.
#[derive(Clone)]
pub(super) struct Agenda {
    /// Those that are still to be acted on.
    open: Teams,
    prospects: [Prospect; 64],
}

impl Agenda {
    pub fn new() -> Agenda {
        Agenda { open: Teams::NONE, prospects: [Prospect::default(); 64] }
    }

    #[inline]
    pub fn open(&self) -> Teams {
        self.open
    }

    /// Starts a prospect afresh, with one bid.
    #[inline]
    pub fn start(&mut self, first: Team, teams: Teams, best: Bid) {
        self.prospects[first] = Prospect { teams, best, ..Prospect::default() };
        if best.value > 0 {
            self.open.add(first);
        }
    }

    /// A bid that is no move.
    #[inline]
    pub fn offer(&mut self, first: Team, bid: Bid) {
        if bid.value > self[first].best.value {
            self.prospects[first].best = bid;
            self.open.add(first);
        }
    }

    #[inline]
    pub fn offer_shot(&mut self, first: Team, shot: Bid) {
        self.prospects[first].shot = shot;
        self.offer(first, shot);
    }

    /// The most that a move could be worth. It comes after all other bids.
    #[inline]
    pub fn hope_for_move(&mut self, first: Team, value: i32) {
        let prospect = &mut self.prospects[first];
        if value > prospect.best.value {
            prospect.standing = std::mem::replace(&mut prospect.best, Bid::new(Task::FindMove, value));
            self.open.add(first);
        }
    }

    #[inline]
    pub fn close(&mut self, firsts: Teams) {
        self.open -= firsts;
    }

    /// Gives a prospect another best bid.
    #[inline]
    pub fn revise(&mut self, first: Team, best: Bid) {
        self.prospects[first].best = best;
        self.open -= Teams::only(first).when(best.value <= 0);
    }

    /// The best open prospect of some.
    #[inline]
    pub fn best(&self, firsts: Teams) -> Option<Team> {
        let mut firsts = (self.open & firsts).iter();
        let mut best = firsts.next()?;
        let mut most = self[best].best.value;
        for first in firsts {
            if self[first].best.value > most {
                best = first;
                most = self[first].best.value;
            }
        }
        Some(best)
    }
}

impl Index<Team> for Agenda {
    type Output = Prospect;

    #[inline]
    fn index(&self, first: Team) -> &Prospect {
        &self.prospects[first]
    }
}
