//! The names and bounds of all that a scenario's playouts report.

use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

/// One of the two players. VP and objectives are counted for the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// The first of the scenario's `sides`.
    #[default]
    First,
    /// The other.
    Second,
}

impl Side {
    /// In order.
    pub const BOTH: [Side; 2] = [Side::First, Side::Second];

    /// The other side.
    #[inline]
    pub fn enemy(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;
    #[inline]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

/// An id for scripts and a name for people.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Named {
    /// As files and columns spell it.
    pub id: String,
    /// As reports show it.
    pub name: String,
}

/// A level of victory. It has no winner when it is a draw.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Level {
    /// As reports show it.
    pub name: String,
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// The lowest VP total that reaches it.
    pub from: i32,
}

impl Level {
    /// The place of a VP total among levels in rising order. A total under them all is the lowest.
    pub fn place_of(levels: &[Level], vp: i32) -> usize {
        levels.partition_point(|level| level.from <= vp).saturating_sub(1)
    }

    /// The place of a side's greatest victory among levels in rising order.
    pub fn greatest_of<'a>(levels: impl IntoIterator<Item = &'a Level>, side: Side) -> Option<usize> {
        let won = levels.into_iter().enumerate().filter(|(_, level)| level.winner == Some(side));
        let mut places = won.map(|(at, _)| at);
        if side == Side::First { places.last() } else { places.next() }
    }
}

/// A body of troops whose losses are counted apart.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Formation {
    /// As reports show it.
    pub name: String,
    /// Whose it is.
    pub side: Side,
    /// Those that it has at the start.
    pub steps: u32,
}

/// A counter, a team or a battery, whose deeds are counted apart.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unit {
    /// Its id is its key in a position, and no other unit has it.
    pub label: Named,
    /// Its place in [`Layout::forces`].
    pub force: usize,
    /// Those that it has at the start. Guns off the map have none.
    pub steps: u32,
}

/// Some units that the scenario lists together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Force {
    /// As reports show it.
    pub name: String,
    /// Whose it is.
    pub side: Side,
    /// As places in [`Layout::units`].
    pub units: Vec<usize>,
}

/// How reports show a metric whose id does not say enough.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Gloss {
    /// The metric's id.
    pub metric: String,
    /// In place of the id.
    pub title: String,
    /// Where its values are codes and no quantity: each value, with its meaning.
    pub codes: Vec<(i32, String)>,
}

/// A whole number that each playout reports, and the bounds that it keeps to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Metric {
    /// The name of its column.
    pub id: String,
    /// The least that it can be.
    pub least: i32,
    /// The most that it can be.
    pub most: i32,
    /// Where it is a part of the first side's VP: that part's name. Such parts add up to the total.
    pub vp_source: Option<String>,
}

/// A variant that is in play and whose use is counted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variant {
    /// As `--variant` spells it.
    pub id: String,
    /// The id of the special rule that counts its use, if any does.
    pub rule: String,
    /// The side that gains by it, and pays for it.
    pub buyer: Side,
    /// The VP that its buyer pays. `None` where none is charged.
    pub price: Option<u32>,
    /// It is paid only in playouts in which the variant takes effect.
    pub paid_on_use: bool,
    /// Why it can never take effect in this scenario.
    pub obstacle: Option<String>,
    /// What else would explain its never taking effect.
    pub needs: String,
}

/// A rule whose use is counted, and its bit in [`super::Outcome::rules`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SpecialRule {
    /// Its key in a summary.
    pub id: String,
    /// What it is, in a few words.
    pub title: String,
    /// Under 64.
    pub bit: u8,
}

/// Declares an enum `Rule`, whose value is its bit, with the id and title of each.
#[macro_export]
macro_rules! special_rules {
    ($($rule:ident $id:literal $title:literal,)*) => {
        /// A special rule whose use is counted.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Rule {
            $($rule,)*
        }

        impl Rule {
            /// Those that a scenario has a use for.
            pub fn listed(is_in_play: impl Fn(Rule) -> bool) -> Vec<$crate::SpecialRule> {
                let all = [$((Rule::$rule, $id, $title),)*].into_iter().filter(|&(rule, ..)| is_in_play(rule));
                all.map(|(rule, id, title)| $crate::SpecialRule { id: id.into(), title: title.into(), bit: rule as u8 })
                    .collect()
            }
        }
    };
}

/// A road along which the first side's progress is followed from turn to turn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Advance {
    /// Who or what advances.
    pub subject: Named,
    /// In hexes.
    pub length: u16,
    /// Places on the way, each with its distance from the start.
    pub marks: Vec<(u16, String)>,
}

/// What the numbers in an [`super::Outcome`] stand for.
///
/// Run folders store it, so a field that they may lack takes its default.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    /// The scenario's.
    pub title: String,
    /// The game and the edition of the rules that are played.
    pub edition: String,
    /// In the scenario's order.
    pub sides: [Named; 2],
    /// From the worst for the first side to the best.
    pub levels: Vec<Level>,
    /// Whether conditions decide the level, and VP only count what is held.
    pub by_conditions: bool,
    /// The place among the levels of the one for a game that a cap cut off before the rules ended it.
    pub unfinished: Option<usize>,
    /// The paths of the values that set that cap, for the advice to raise it.
    pub caps: Vec<String>,
    /// The road along which progress is followed, if there is one.
    pub advance: Option<Advance>,
    /// Its id says what VP count, in words.
    pub vp: Metric,
    /// At most 64.
    pub objectives: Vec<Named>,
    /// At most [`super::Row::MOST_METRICS`].
    pub metrics: Vec<Metric>,
    /// The special rules whose use is counted.
    pub rules: Vec<SpecialRule>,
    /// The variants in play whose use is counted.
    pub variants: Vec<Variant>,
    /// The place among the metrics of what the variants' prices add to the first side's VP.
    pub prices: Option<usize>,
    /// The bodies of troops of both sides.
    pub formations: Vec<Formation>,
    /// How many times a lost step can come back, to be lost again.
    pub returns: u32,
    /// The ways in which a step can be lost.
    pub causes: Vec<String>,
    /// Whether some losses follow from another cause, as a rout does from fire, and are traced back to it.
    pub traces_losses: bool,
    /// Whether a formation has a morale of its own, which is noted after each turn.
    pub has_morale: bool,
    /// A label for turn 0, which is all that precedes play, and for each turn.
    pub turns: Vec<String>,
    /// How many places the map has.
    pub sites: usize,
    /// Those of both sides, each added by [`Layout::add_unit`].
    pub units: Vec<Unit>,
    /// What those belong to.
    pub forces: Vec<Force>,
    /// What scores and what wins, in whole sentences. Reports add the VP that each level needs, where VP decide.
    pub conditions: Vec<String>,
    /// What reports call the first side's total, where that is not just its VP. Such as `Allied lead`.
    pub vp_title: String,
    /// For the metrics that need one.
    pub glosses: Vec<Gloss>,
    /// Where playouts start from a position: the turn at whose end it stands.
    pub turns_before: u16,
    /// Playouts start from a position, and the last of the causes is for the steps that were lost before it.
    pub has_position: bool,
}

impl Layout {
    /// Whether an [`super::Outcome`] and a [`super::Tally`] have room for it, and each of its ranges holds a value.
    pub fn is_sound(&self) -> bool {
        self.objectives.len() <= 64
            && self.metrics.len() <= super::Row::MOST_METRICS
            && self.metrics.iter().chain([&self.vp]).all(|metric| metric.least <= metric.most)
            && !self.levels.is_empty()
            && self.unfinished.is_none_or(|level| level < self.levels.len())
            && usize::from(self.turns_before) < self.turns.len()
            && self.units.iter().all(|unit| unit.force < self.forces.len())
            && self.forces.iter().flat_map(|force| &force.units).all(|&unit| unit < self.units.len())
    }

    /// Adds the next unit, to the side's force of this name.
    pub fn add_unit(&mut self, side: Side, force: &str, label: Named, steps: u32) {
        let known = self.forces.iter().rposition(|other| other.side == side && other.name == force);
        let force = known.unwrap_or_else(|| {
            self.forces.push(Force { name: force.to_owned(), side, units: Vec::new() });
            self.forces.len() - 1
        });
        self.forces[force].units.push(self.units.len());
        self.units.push(Unit { label, force, steps });
    }

    /// Makes it that of playouts which start at the end of a turn.
    pub fn start_after(&mut self, turn: u16) {
        self.turns_before = turn;
        if !std::mem::replace(&mut self.has_position, true) {
            self.causes.push("before_the_position".to_owned());
        }
    }

    /// What reports call the first side's total.
    pub fn vp_name(&self) -> String {
        if self.vp_title.is_empty() {
            format!("{} VP", self.sides[Side::First].name)
        } else {
            self.vp_title.clone()
        }
    }

    /// All the steps that a side has.
    pub fn steps(&self, side: Side) -> u32 {
        self.formations.iter().filter(|formation| formation.side == side).map(|f| f.steps).sum()
    }

    /// The most losses that so many steps can suffer.
    pub fn most_lost(&self, steps: u32) -> u32 {
        steps * (1 + self.returns)
    }

    /// The level that a VP total gives, where VP decide it.
    pub fn level_of(&self, vp: i32) -> Option<&Level> {
        self.levels.get(Level::place_of(&self.levels, vp)).filter(|_| !self.by_conditions)
    }

    /// The first side's score in a game that ends at a level: 1 for a win, 0 for a loss, and else a half.
    pub fn score_of(&self, level: u8) -> f64 {
        self.levels[usize::from(level)].winner.map_or(0.5, |side| [1.0, 0.0][side])
    }

    /// What reports call a metric, and what its values mean where they are codes.
    pub fn gloss(&self, metric: &Metric) -> Gloss {
        let stated = self.glosses.iter().find(|gloss| gloss.metric == metric.id);
        let mut gloss = stated.cloned().unwrap_or_default();
        if gloss.title.is_empty() {
            gloss.title = metric.vp_source.clone().unwrap_or_default();
        }
        crate::name_or_id(&mut gloss.title, &metric.id);
        gloss
    }

    /// A turn's number, with its label where that says more: `3 (0740)`.
    pub fn turn_name(&self, turn: usize) -> String {
        match self.turns.get(turn) {
            Some(label) if !label.is_empty() && *label != turn.to_string() => format!("{turn} ({label})"),
            _ => turn.to_string(),
        }
    }

    /// A side's id, or `draw`.
    pub fn winner_id(&self, winner: Option<Side>) -> &str {
        winner.map_or("draw", |side| &self.sides[side].id)
    }
}
