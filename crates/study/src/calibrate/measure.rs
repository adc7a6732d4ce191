//! What can be noted of a game: a column of its row, or losses and objectives as they stood after a turn.

use crate::columns::{Field, Number, fields};
use sandtable_core::{Casualty, Layout, Outcome, Side};
use sandtable_input::{InputError, Node, Result, find, fold};

/// The column that every playtest has.
pub(super) const WINNER: &str = "winner";
/// What people write for a game that nobody won.
const DRAWS: [&str; 4] = ["draw", "drawn", "tie", "tied"];

/// A figure of one game. It goes by names, since a draw of the estimates may reorder a layout.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Measure {
    pub subject: Subject,
    /// `None` for the end of the game.
    pub turn: Option<u16>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Subject {
    Column(String),
    /// The steps that they lose between them.
    Formations(Vec<(Side, String)>),
    /// The sum of their morales.
    Morale(Vec<(Side, String)>),
}

/// A [`Measure`] in the terms of one layout.
pub(super) struct Gauge<'a> {
    layout: &'a Layout,
    source: Source,
    turn: Option<u16>,
}

enum Source {
    Column(Field),
    Formations(Vec<usize>),
    Morale(Vec<usize>),
}

impl Measure {
    pub fn column(name: &str) -> Measure {
        Measure { subject: Subject::Column(name.to_owned()), turn: None }
    }

    /// The winner, and then all else that people can note without our bookkeeping.
    pub fn usual(layout: &Layout) -> Vec<Measure> {
        let is_usual = |field: &Field| {
            !matches!(field, Field::Playout | Field::Level | Field::Number(Number::Metric(_)))
        };
        fields(layout)
            .into_iter()
            .filter(|(_, field)| is_usual(field))
            .map(|(name, _)| Measure::column(&name))
            .collect()
    }

    /// Each way to head a column, with that column's own name. Those names come first.
    pub fn spellings(layout: &Layout) -> Vec<(String, String)> {
        let mut columns = fields(layout);
        columns.retain(|(_, field)| !matches!(field, Field::Playout));
        let mut spellings: Vec<_> = columns.iter().map(|(name, _)| (name.clone(), name.clone())).collect();
        for (name, field) in columns {
            let others = match field {
                Field::Number(Number::Turns) => vec!["turn".to_owned(), "last_turn".to_owned()],
                Field::Number(Number::Vp) => vec!["vps".to_owned(), "victory_points".to_owned()],
                Field::Number(Number::StepsLost(side)) => {
                    let id = &layout.sides[side].id;
                    vec![format!("losses_{id}"), format!("{id}_losses"), format!("{id}_steps_lost")]
                }
                Field::Held(at) => vec![layout.objectives[at].id.clone(), layout.objectives[at].name.clone()],
                _ => Vec::new(),
            };
            spellings.extend(others.into_iter().map(|other| (other, name.clone())));
        }
        spellings
    }

    /// The column that a heading means.
    pub fn headed(layout: &Layout, heading: &str) -> Result<Measure> {
        let spellings = Measure::spellings(layout);
        let at = find("column", heading, spellings.iter().map(|(spelling, _)| spelling))?;
        Ok(Measure::column(&spellings[at].1))
    }

    /// As results call it.
    pub fn name(&self, layout: &Layout) -> String {
        let listed = |formations: &[(Side, String)]| {
            formations.iter().map(|(_, name)| name.as_str()).collect::<Vec<_>>().join(", ")
        };
        let subject = match &self.subject {
            Subject::Column(name) => name.clone(),
            Subject::Formations(formations) => format!("steps lost by {}", listed(formations)),
            Subject::Morale(formations) => format!("morale of {}", listed(formations)),
        };
        match self.turn.and_then(|turn| layout.turns.get(usize::from(turn))) {
            Some(label) => format!("{subject}, after {label}"),
            None => subject,
        }
    }

    /// `None` if the layout has no such thing.
    pub fn gauge<'a>(&self, layout: &'a Layout) -> Option<Gauge<'a>> {
        let place_of = |(side, name): &(Side, String)| {
            layout.formations.iter().position(|formation| formation.side == *side && formation.name == *name)
        };
        let source = match &self.subject {
            Subject::Column(name) => {
                Source::Column(fields(layout).into_iter().find(|(own, _)| own == name)?.1)
            }
            Subject::Formations(names) => {
                Source::Formations(names.iter().map(place_of).collect::<Option<_>>()?)
            }
            Subject::Morale(_) if !layout.has_morale => return None,
            Subject::Morale(names) => Source::Morale(names.iter().map(place_of).collect::<Option<_>>()?),
        };
        Some(Gauge { layout, source, turn: self.turn })
    }
}

/// The first side's score in a game.
fn score(winner: Option<Side>) -> f64 {
    winner.map_or(0.5, |side| f64::from(side == Side::First))
}

impl Gauge<'_> {
    /// The winner is the first side's score, a level its place from 1, and an objective 1 if the first side holds it.
    pub fn read(&self, outcome: &Outcome) -> f64 {
        let row = &outcome.row;
        let early = self.turn.filter(|&turn| turn < row.turns);
        let lost = |counts: &dyn Fn(&Casualty) -> bool| {
            let in_time =
                outcome.casualties().iter().filter(|loss| early.is_none_or(|turn| loss.turn <= turn));
            f64::from(in_time.filter(|loss| counts(loss)).map(|loss| loss.steps).sum::<u32>())
        };
        match (&self.source, early) {
            (Source::Formations(own), _) => lost(&|loss| own.contains(&(loss.formation as usize))),
            (Source::Morale(own), _) => {
                let morale = outcome.morale(early.unwrap_or(row.turns));
                own.iter().map(|&formation| f64::from(morale[formation])).sum()
            }
            (Source::Column(Field::Number(Number::StepsLost(side))), Some(_)) => {
                lost(&|loss| loss.side == *side)
            }
            (Source::Column(Field::Held(at)), Some(turn)) => {
                (outcome.held[usize::from(turn)] >> at & 1) as f64
            }
            (Source::Column(Field::Held(at)), None) => row.holds(*at).into(),
            (Source::Column(Field::Number(number)), _) => number.of(row).into(),
            (Source::Column(Field::Level), _) => f64::from(row.level) + 1.0,
            (Source::Column(Field::Winner | Field::Playout), _) => {
                score(self.layout.levels[usize::from(row.level)].winner)
            }
        }
    }

    /// Whether it is known turn by turn.
    pub fn has_history(&self) -> bool {
        matches!(
            self.source,
            Source::Formations(_)
                | Source::Morale(_)
                | Source::Column(Field::Held(_) | Field::Number(Number::StepsLost(_)))
        )
    }

    /// Whether it says who won.
    pub fn is_result(&self) -> bool {
        matches!(self.source, Source::Column(Field::Winner | Field::Level))
    }

    /// Whether its mean is a share of the games.
    pub fn is_rate(&self) -> bool {
        matches!(self.source, Source::Column(Field::Winner | Field::Held(_)))
    }

    /// Whether it is written as a number.
    pub fn is_count(&self) -> bool {
        !self.is_rate() && !self.is_result()
    }

    /// The least by which two games can differ in it.
    pub fn step(&self) -> f64 {
        let has_draws = self.layout.levels.iter().any(|level| level.winner.is_none());
        if matches!(self.source, Source::Column(Field::Winner)) && has_draws { 0.5 } else { 1.0 }
    }

    /// Whether the rules allow a game to have this value.
    pub fn allows(&self, value: f64) -> bool {
        let layout = self.layout;
        let [least, most] = match &self.source {
            Source::Column(Field::Number(Number::Vp)) => [layout.vp.least, layout.vp.most],
            Source::Column(Field::Number(Number::Metric(at))) => {
                [layout.metrics[*at].least, layout.metrics[*at].most]
            }
            Source::Column(Field::Number(Number::Turns)) => [0, layout.turns.len() as i32 - 1],
            Source::Column(Field::Number(Number::StepsLost(side))) => {
                [0, layout.most_lost(layout.steps(*side)) as i32]
            }
            Source::Column(Field::Winner) => {
                return layout.levels.iter().any(|level| score(level.winner) == value);
            }
            _ => return true,
        };
        (f64::from(least)..=f64::from(most)).contains(&value)
    }

    /// The value that a cell or a key gives.
    pub fn parse(&self, node: &Node) -> Result<f64> {
        let text = node.as_setting();
        let parsed = match self.source {
            Source::Column(Field::Winner) => self.winner(&text).map(score),
            Source::Column(Field::Level) => {
                find("level", &text, self.layout.levels.iter().map(|level| &level.name))
                    .map(|at| at as f64 + 1.0)
            }
            Source::Column(Field::Held(_)) => match self.winner(&text) {
                Ok(Some(holder)) => Ok(score(Some(holder))),
                _ => node.read::<bool>().map(f64::from).map_err(|error| {
                    error.help(format!(
                        "say whether the {} side held it, or name the side that did",
                        self.layout.sides[0].id
                    ))
                }),
            },
            Source::Column(Field::Number(Number::Turns)) => turn(self.layout, node).map(f64::from),
            _ => node.read::<i32>().map(f64::from),
        };
        parsed.map_err(|error| error.or_at(&node.place))
    }

    /// A side by its id or its name, perhaps in the plural, or a draw.
    fn winner(&self, text: &str) -> Result<Option<Side>> {
        let folded = fold(text);
        let names = |side: &Side| {
            [&self.layout.sides[*side].id, &self.layout.sides[*side].name].map(|name| fold(name))
        };
        let named =
            |wanted: &str| Side::BOTH.into_iter().find(|side| names(side).iter().any(|name| name == wanted));
        match named(&folded).or_else(|| named(folded.strip_suffix('s')?)) {
            None if DRAWS.contains(&folded.as_str()) => Ok(None),
            None => {
                let known = [&self.layout.sides[0].id, &self.layout.sides[1].id, DRAWS[0]];
                Err(sandtable_input::unknown("side", text, &known))
            }
            side => Ok(side),
        }
    }

    /// A value as its column has it.
    pub fn spell(&self, value: f64) -> serde_json::Value {
        match self.source {
            Source::Column(Field::Winner) => {
                self.layout.winner_id(Side::BOTH.into_iter().find(|&side| score(Some(side)) == value)).into()
            }
            Source::Column(Field::Level) => self.layout.levels[value as usize - 1].name.as_str().into(),
            Source::Column(Field::Held(_)) => (value == 1.0).into(),
            _ => (value as i64).into(),
        }
    }
}

/// A turn by its number or by its label, such as `0700`. The number may be past the last.
pub(super) fn turn(layout: &Layout, node: &Node) -> Result<u16> {
    let text = node.as_setting();
    let number = node.read::<u16>().ok().filter(|_| text == "0" || !text.starts_with('0'));
    if let Some(number) = number.filter(|&number| usize::from(number) < layout.turns.len()) {
        return Ok(number);
    }
    let time = text.parse::<sandtable_input::Time>().map_or(text.clone(), |time| time.to_string());
    let is_meant = |at: &usize| [&text, &time].iter().any(|wanted| fold(wanted) == fold(&layout.turns[*at]));
    match ((0..layout.turns.len()).filter(is_meant).collect::<Vec<_>>().as_slice(), number) {
        ([only], _) => Ok(*only as u16),
        ([], Some(number)) => Ok(number),
        ([], None) => Err(sandtable_input::unknown("turn", &text, &layout.turns).or_at(&node.place)),
        _ => Err(InputError::new(format!("several turns are called `{text}`"))
            .help("give its number")
            .or_at(&node.place)),
    }
}
