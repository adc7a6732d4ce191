//! Makes a [`Game`] of any rules that tell an [`Observer`] what happens: in batches, audits and replays.

use super::record::Kit;
use super::scene::Scene;
use super::{Game, Layout, Observer, Outcome, PlayoutKey, Record, Table};

/// A game in the neutral terms of tallies, maps and replays.
pub struct Description {
    pub layout: Layout,
    pub scene: Scene,
    pub kit: Kit,
}

/// A compiled scenario with its two players.
pub trait Hosted: Send + Sync {
    type Event;
    /// One thread's state and players.
    type Seat<'a>
    where
        Self: 'a;

    fn description(&self) -> &Description;
    fn seat(&self) -> Self::Seat<'_>;
    fn auditor(&self) -> impl Audit<Self::Event>;
    fn log<'a>(&'a self, record: &'a mut Record) -> impl Observer<Self::Event>;

    fn layout(&self) -> &Layout {
        &self.description().layout
    }

    /// Plays from the start.
    fn play(
        &self,
        seat: &mut Self::Seat<'_>,
        key: PlayoutKey,
        outcome: &mut Outcome,
        observer: Option<&mut dyn Observer<Self::Event>>,
    );
}

/// Checks a playout from its events alone.
pub trait Audit<Event>: Observer<Event> {
    /// The first breach, or else whether the outcome is what the events add up to.
    fn verdict(self, outcome: &Outcome) -> Check;
}

/// A breach, in words.
pub type Check = Result<(), String>;

pub fn ensure(holds: bool, breach: &str) -> Check {
    if holds { Ok(()) } else { Err(breach.to_owned()) }
}

struct Seated<'a, H: Hosted> {
    game: &'a H,
    seat: H::Seat<'a>,
    audit: bool,
}

impl<H: Hosted> Table for Seated<'_, H> {
    fn play(&mut self, key: PlayoutKey, outcome: &mut Outcome) -> Check {
        if !self.audit {
            self.game.play(&mut self.seat, key, outcome, None);
            return Ok(());
        }
        let mut auditor = self.game.auditor();
        self.game.play(&mut self.seat, key, outcome, Some(&mut auditor));
        auditor.verdict(outcome)
    }
}

/// A [`Hosted`] game as the runner sees it.
pub struct Host<H>(pub H);

impl<H: Hosted> Game for Host<H> {
    fn layout(&self) -> &Layout {
        self.0.layout()
    }

    fn scene(&self) -> Scene {
        self.0.description().scene.clone()
    }

    fn kit(&self) -> Kit {
        self.0.description().kit.clone()
    }

    fn table(&self, audit: bool) -> Box<dyn Table + '_> {
        Box::new(Seated { game: &self.0, seat: self.0.seat(), audit })
    }

    fn replay(&self, key: PlayoutKey, audit: bool, outcome: &mut Outcome, record: &mut Record) -> Check {
        let mut observers = (self.0.log(record), self.0.auditor());
        self.0.play(&mut self.0.seat(), key, outcome, Some(&mut observers));
        if audit { observers.1.verdict(outcome) } else { Ok(()) }
    }
}
