//! A scenario's design levers: the edits that its designer might make to move the odds.

use crate::{LevelSpec, Node};
use sandtable_core::{Layout, name_or_id};
use std::ops::RangeInclusive;

/// The most edits of one lever.
const MOST_NOTCHES: i32 = 8;

/// One change to a scenario.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edit {
    /// Each path with its new value, as `--set` takes them.
    pub set: Vec<(String, String)>,
    /// The variant that it puts into play.
    pub variant: Option<String>,
    /// What to do, as in `Play 9 turns, not 8`.
    pub words: String,
    /// How much it changes, as a share of the game's length, of a side's strength or of the VP at stake.
    pub size: f64,
}

/// Edits of one thing in one direction, the smallest first.
pub type Lever = Vec<Edit>;

/// A whole number in a scenario, which can be turned up or down.
pub struct Dial<'a> {
    /// Its present value.
    pub now: i32,
    /// The values that are worth trying. One that the scenario then refuses is passed over.
    pub range: RangeInclusive<i32>,
    /// The [`Edit::size`] of a change by one.
    pub size: f64,
    /// The [`Edit::set`] that gives it a value.
    pub set: &'a dyn Fn(i32) -> Vec<(String, String)>,
    /// The [`Edit::words`] for a value.
    pub words: &'a dyn Fn(i32) -> String,
}

/// Gathers the levers of a scenario. Its methods word and size the usual ones alike for every system.
pub struct Levers<'a> {
    /// The scenario's values.
    pub scenario: &'a Node,
    /// What they compile to.
    pub layout: &'a Layout,
    /// Those so far.
    pub found: Vec<Lever>,
}

/// Spells a turn or a count as the scenario's files do.
pub type Spelling<'a> = &'a dyn Fn(i32) -> String;

impl Levers<'_> {
    /// The whole number at a path.
    pub fn number(&self, path: &str) -> Option<i32> {
        self.scenario.at(path)?.read().ok()
    }

    /// What reports call the entry at a path: its `name`, or else its key.
    pub fn name(&self, path: &str) -> String {
        let mut name = self.scenario.at(&format!("{path}.name")).map(Node::as_setting).unwrap_or_default();
        name_or_id(&mut name, path.rsplit('.').next().unwrap_or(path));
        name
    }

    /// The path of each entry of the table at a path.
    pub fn entries(&self, path: &str) -> Vec<String> {
        let entries = self.scenario.at(path).into_iter().flat_map(Node::entries);
        entries.map(|(key, _)| format!("{path}.{key}")).collect()
    }

    /// The number of the last turn.
    pub fn last_turn(&self) -> i32 {
        self.layout.turns.len() as i32 - 1
    }

    /// Adds a lever for each direction of a dial. A long way is gone in steps that grow.
    pub fn dial(&mut self, dial: Dial) {
        for end in [*dial.range.start(), *dial.range.end()] {
            let room = (end - dial.now).abs();
            let distance = |notch: i32| notch.max(room * notch * notch / MOST_NOTCHES.pow(2));
            let edit = |distance: i32| {
                let value = dial.now + distance * (end - dial.now).signum();
                let size = dial.size * f64::from(distance);
                Edit { set: (dial.set)(value), variant: None, words: (dial.words)(value), size }
            };
            let lever: Lever = (1..=MOST_NOTCHES.min(room)).map(distance).map(edit).collect();
            self.found.extend((!lever.is_empty()).then_some(lever));
        }
    }

    /// The game's length. `spell` gives the value at `path` for a number of turns.
    pub fn turns(&mut self, path: &str, spell: Spelling) {
        let now = self.last_turn();
        self.dial(Dial {
            now,
            range: (now + 2) / 3..=3 * now,
            size: 1.0 / f64::from(now.max(1)),
            set: &|turns| vec![(path.to_owned(), spell(turns))],
            words: &|turns| format!("Play {turns} turn{}, not {now}", if turns == 1 { "" } else { "s" }),
        });
    }

    /// The turn in which something comes into play. `spell` gives the value at `path` for a turn.
    pub fn arrival(&mut self, path: &str, name: &str, now: i32, spell: Spelling) {
        let last = self.last_turn();
        self.dial(Dial {
            now,
            range: now.min(1)..=now.max(last),
            // It moves only a part of one side.
            size: 0.5 / f64::from(last.max(1)),
            set: &|turn| vec![(path.to_owned(), spell(turn))],
            words: &|turn| format!("Bring {name} on in turn {turn}, not {now}"),
        });
    }

    /// The count at `path` of one kind of unit in a force. One such unit is `share` of its side's strength.
    pub fn units(&mut self, path: &str, force: &str, kind: &str, share: f64) {
        let Some(now) = self.number(path) else { return };
        self.dial(Dial {
            now,
            range: 0..=2 * now + 3,
            size: share,
            set: &|count| vec![(path.to_owned(), count.to_string())],
            words: &|count| format!("Give {force} {count} of {kind}, not {now}"),
        });
    }

    /// The stock of ammunition or supply at `path`. `name` is as in `Blue 105mm shells`.
    pub fn stock(&mut self, path: &str, name: &str) {
        let Some(now) = self.number(path) else { return };
        self.dial(Dial {
            now,
            range: 0..=3 * now + 2,
            // All of a stock is taken as a quarter of a side's strength.
            size: 0.25 / f64::from(now.max(2)),
            set: &|count| vec![(path.to_owned(), count.to_string())],
            words: &|count| format!("Allow {count} of {name}, not {now}"),
        });
    }

    fn vp_size(&self) -> f64 {
        1.0 / f64::from((self.layout.vp.most - self.layout.vp.least).max(1))
    }

    /// The VP at `path` that an objective is worth.
    pub fn objective(&mut self, path: &str, name: &str) {
        let Some(now) = self.number(path).filter(|&vp| vp >= 0) else { return };
        self.dial(Dial {
            now,
            range: 0..=3 * now + 2,
            size: self.vp_size(),
            set: &|vp| vec![(path.to_owned(), vp.to_string())],
            words: &|vp| format!("Make {name} worth {vp} VP, not {now}"),
        });
    }

    /// All the edges between the levels of the table of [`LevelSpec`]s at `path`, which move together.
    pub fn thresholds(&mut self, path: &str) {
        let read = |path: String| Some((self.scenario.at(&path)?.read::<LevelSpec>().ok()?, path));
        let mut levels: Vec<(LevelSpec, String)> = self.entries(path).into_iter().filter_map(read).collect();
        levels.sort_by_key(|(level, _)| level.from);
        let Some((second, _)) = levels.get(1) else { return };
        let lowest_edge = i32::from(second.from);
        let highest_edge = i32::from(levels[levels.len() - 1].0.from);
        let set = |shift: i32| {
            let mut set = Vec::new();
            for (at, (level, path)) in levels.iter().enumerate() {
                let from = i32::from(level.from);
                let new_from = if at == 0 { from.min(lowest_edge + shift - 1) } else { from + shift };
                set.extend((new_from != from).then(|| (format!("{path}.from"), new_from.to_string())));
                let Some(to) = level.to.as_ref().map(|to| i32::from(to.value)) else { continue };
                let new_to = if at + 1 == levels.len() { to.max(new_from) } else { to + shift };
                set.extend((new_to != to).then(|| (format!("{path}.to"), new_to.to_string())));
            }
            set
        };
        let vp = &self.layout.vp;
        self.dial(Dial {
            now: 0,
            range: (vp.least + 1 - highest_edge).min(0)..=(vp.most - lowest_edge).max(0),
            size: self.vp_size(),
            set: &set,
            words: &|shift| {
                let verb = if shift > 0 { "Raise" } else { "Lower" };
                format!("{verb} every victory threshold by {} VP", shift.abs())
            },
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Reader, Registry};
    use sandtable_core::Metric;

    fn found(text: &str, pull: impl Fn(&mut Levers)) -> Vec<Lever> {
        let scenario =
            Reader::open_text(&Registry::new("").scenarios, "s", &format!("format = 1\n{text}")).unwrap();
        let layout = Layout { vp: Metric { most: 4, ..Metric::default() }, ..Layout::default() };
        let mut levers = Levers { scenario: &scenario, layout: &layout, found: Vec::new() };
        pull(&mut levers);
        levers.found
    }

    fn spelt(edit: &Edit) -> String {
        edit.set.iter().map(|(path, value)| format!("{path}={value} ")).collect()
    }

    #[test]
    fn a_dial_goes_each_way_to_its_end_in_steps_that_grow() {
        let levers = found("shells = 100", |levers| levers.stock("shells", "shells"));
        let values =
            |lever: &Lever| lever.iter().map(|edit| edit.set[0].1.clone()).collect::<Vec<_>>().join(" ");
        assert_eq!(values(&levers[0]), "99 94 86 75 61 44 24 0");
        assert_eq!(levers[1][7].words, "Allow 302 of shells, not 100");
    }

    #[test]
    fn thresholds_move_together_and_leave_no_gap() {
        let table = "victory.won = { from = 2, to = 4, winner = 'a' }\nvictory.lost = { from = 0, to = 1, winner = 'b' }";
        let levers = found(table, |levers| levers.thresholds("victory"));
        let all: Vec<String> = levers.concat().iter().map(spelt).collect();
        let edge = |vp: i32| format!("victory.lost.to={} victory.won.from={vp} ", vp - 1);
        assert_eq!(all, [1, 3, 4].map(edge));
    }
}
