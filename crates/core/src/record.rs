//! One playout as it is watched: its log, and how the counters and markers change from line to line.

use super::Side;
use super::scene::Point;
pub use super::stances::Stances;
use serde::Serialize;

/// One event of a replay.
#[derive(Clone, Debug, Default, Serialize)]
pub struct LogEntry {
    /// From 0, which is all that precedes play.
    pub turn: u16,
    /// What sort of event it is, in one word.
    pub kind: &'static str,
    /// The id of the side that acts or suffers.
    pub side: Option<String>,
    /// The names of those concerned.
    pub units: Vec<String>,
    /// The places concerned, in order: a move's path, or a shot's target.
    pub places: Vec<String>,
    /// The dice, as the chart reads them.
    pub roll: Option<u8>,
    /// The steps lost, in a loss.
    pub steps: Option<u32>,
    /// The numbers of an attack or a test.
    #[serde(flatten)]
    pub figures: Figures,
    /// The name of the unit that is attacked, where the attack is on one.
    pub target: Option<String>,
    /// The event in words.
    pub text: String,
    /// Why a policy gave this order.
    pub reason: Option<String>,
    /// How far to indent it: 0 a turn, 1 a phase, 2 an action, 3 its effects.
    #[serde(skip)]
    pub depth: u8,
    /// `units` as places in [`Kit::pieces`].
    #[serde(skip)]
    pub pieces: Vec<usize>,
    /// `places` as sites.
    #[serde(skip)]
    pub sites: Vec<usize>,
    /// On a table, just where the places are.
    #[serde(skip)]
    pub points: Vec<Point>,
    /// How it is drawn.
    #[serde(skip)]
    pub gesture: Gesture,
}

/// The numbers of an attack or a test. An event has those that its rule uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Figures {
    /// What is brought to bear: a strength on a chart, or a number of dice or rounds.
    pub strength: Option<i32>,
    /// The sum of the modifiers.
    pub shift: Option<i32>,
    /// The distance to the target, in the game's own unit.
    pub range: Option<f64>,
    /// The lowest roll that succeeds.
    pub needs: Option<i32>,
    /// The hits that are scored.
    pub hits: Option<i32>,
}

/// As in `1 hit` and `2 hits`.
pub fn plural(count: impl Into<u32>, thing: &str) -> String {
    let count = count.into();
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// How an event is drawn on the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Gesture {
    /// Its pieces and sites are only pointed out.
    #[default]
    Plain,
    /// Along its sites.
    Move,
    /// From its pieces to its site.
    Fire,
    /// Into its last site, from the one before or else from its pieces.
    Attack,
    /// On its site.
    Barrage,
    /// Over all that its points enclose.
    Sweep,
}

/// All that can be put on the map.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Kit {
    /// Every counter of both sides.
    pub pieces: Vec<Piece>,
    /// For each bit of [`Stance::states`]: the letter on the counter, and its meaning.
    pub states: Vec<(char, &'static str)>,
    /// For each bit of [`Position::markings`].
    pub markings: Vec<Marking>,
    /// What a counter's number is.
    pub strength: &'static str,
}

/// A counter.
#[derive(Clone, Debug, Serialize)]
pub struct Piece {
    /// As the log calls it.
    pub name: String,
    /// Whose it is.
    pub side: Side,
    /// Its picture.
    pub symbol: Symbol,
}

/// The picture on a counter.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Symbol {
    /// Men on foot.
    Infantry,
    /// A machine gun and its crew.
    MachineGun,
    /// A mortar and its crew.
    Mortar,
    /// A gun of any kind.
    Gun,
    /// A truck, a carrier or a boat.
    Transport,
    /// A tank or an assault gun.
    Armour,
    /// An officer or an NCO.
    Leader,
    /// A place that belongs to a side.
    Flag,
    /// An artillery observer.
    Observer,
    /// Men on foot who skirmish with missiles.
    Skirmishers,
    /// Horsemen.
    Cavalry,
    /// Chariots.
    Chariots,
    /// Elephants.
    Elephants,
}

/// What tints a site for a while.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Marking {
    /// The side that holds it.
    HeldBy(Side),
    /// Such as smoke.
    Marker {
        /// For the key.
        name: &'static str,
        /// Red, green and blue.
        colour: [u8; 3],
    },
}

/// Where a piece is, and in what state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stance {
    /// `None` off the map.
    pub site: Option<u16>,
    /// East and north of the site's centre, in hundredths of a site.
    pub offset: [i8; 2],
    /// The number on the counter.
    pub strength: u8,
    /// A bit for each of [`Kit::states`].
    pub states: u8,
}

/// A bit for each, the first lowest.
pub fn bits<const N: usize>(each: [bool; N]) -> u8 {
    each.iter().rev().fold(0, |bits, &bit| bits << 1 | u8::from(bit))
}

/// The table at one moment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// In the order of [`Kit::pieces`].
    pub pieces: Stances,
    /// By site.
    pub markings: Vec<u8>,
    /// A bit for each objective that the first side holds.
    pub held: u64,
    /// The first side's total, were the game to end now.
    pub vp: i32,
}

impl Position {
    /// Empties its lists, for a system to describe the table again.
    pub(crate) fn clear(&mut self) {
        self.pieces.clear();
        self.markings.clear();
    }
}

/// The new value of one part of the position, which starts empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// A piece, and where and how it now is.
    Piece(usize, Stance),
    /// A site, and its markings.
    Site(usize, u8),
    /// An objective, and whether the first side holds it.
    Objective(usize, bool),
    /// The first side's total.
    Vp(i32),
}

/// What is kept of a playout.
#[derive(Debug, Default)]
pub struct Record {
    /// The log, in order.
    pub entries: Vec<LogEntry>,
    /// Each with the entry that shows it. Those of one piece or site are in order.
    pub changes: Vec<(usize, Change)>,
    /// The position at the last look, the entry that was then the last, and room for the next look.
    shown: Position,
    last: usize,
    spare: Position,
}

impl Record {
    /// Notes what has changed since the last look. `describe` adds to empty lists.
    ///
    /// Rules tell of a change either before they make it or after. So it goes with the newest entry if
    /// that is about it, and else with the one before.
    pub fn look(&mut self, describe: &dyn Fn(&mut Position)) {
        let Some(entry) = self.entries.last() else { return };
        let now = &mut self.spare;
        let shown = &mut self.shown;
        let newest = self.entries.len() - 1;
        now.clear();
        describe(now);
        shown.markings.resize(now.markings.len(), 0);
        let mut note =
            |is_told, change| self.changes.push((if is_told { newest } else { self.last }, change));
        now.pieces.compare(&shown.pieces, |at, stance| {
            note(entry.pieces.contains(&at), Change::Piece(at, stance));
        });
        if now.markings != shown.markings {
            for (at, &bits) in
                now.markings.iter().enumerate().filter(|&(at, bits)| *bits != shown.markings[at])
            {
                note(entry.depth == 0 || entry.sites.contains(&at), Change::Site(at, bits));
            }
        }
        for at in
            (0..64).take_while(|_| now.held != shown.held).filter(|at| (now.held ^ shown.held) >> at & 1 != 0)
        {
            note(entry.depth > 2, Change::Objective(at, now.held >> at & 1 != 0));
        }
        if now.vp != shown.vp {
            note(entry.depth > 2, Change::Vp(now.vp));
        }
        std::mem::swap(now, shown);
        self.last = newest;
    }
}
