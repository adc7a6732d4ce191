//! What is unsure in a scenario: each value that has a range, and each table that has other guesses.

use crate::summary::is_estimated;
use indexmap::IndexMap;
use sandtable_core::Dice;
use sandtable_input::{Inputs, Ranged, Request};

pub(crate) struct Estimate {
    pub path: String,
    kind: Kind,
    /// For the base and then each arm: whether it has this estimate.
    games: Vec<bool>,
}

enum Kind {
    Value(Ranged),
    /// The names of variants.
    Guesses(Vec<String>),
}

impl Estimate {
    /// Those of the base, and then those that only an arm has.
    pub fn all(games: &[&Inputs]) -> Vec<Estimate> {
        let base = games[0];
        let ranged = games.iter().map(|game| game.scenario.ranged()).collect::<Vec<_>>();
        let mut estimates: Vec<Estimate> = Vec::new();
        for value in ranged.iter().flatten() {
            if estimates.iter().all(|known| known.path != value.path) {
                let games = ranged.iter().map(|own| own.contains(value)).collect();
                estimates.push(Estimate {
                    path: value.path.clone(),
                    kind: Kind::Value(value.clone()),
                    games,
                });
            }
        }
        let mut guesses: IndexMap<&str, Vec<String>> = IndexMap::new();
        for (name, path) in &base.header.guesses {
            guesses.entry(path).or_default().push(name.clone());
        }
        // An owner who has typed the table in, or chosen one of the guesses, is not unsure of it.
        guesses.retain(|path, names| {
            base.scenario.at(path).is_some_and(is_estimated)
                && !names.iter().any(|name| base.variants.contains(name))
        });
        estimates.extend(guesses.into_iter().map(|(path, names)| Estimate {
            path: path.to_owned(),
            games: games.iter().map(|game| game.header.patches().any(|name| *name == names[0])).collect(),
            kind: Kind::Guesses(names),
        }));
        estimates
    }

    /// By top-level table: the estimated values that are not varied, as they have no range.
    pub fn unranged(base: &Inputs, estimates: &[Estimate]) -> IndexMap<String, usize> {
        let mut counts = IndexMap::new();
        for (keys, _) in
            base.scenario.leaves().into_iter().filter(|(keys, leaf)| keys.len() > 1 && is_estimated(leaf))
        {
            let path = keys.join(".") + ".";
            if !estimates.iter().any(|estimate| path.starts_with(&format!("{}.", estimate.path))) {
                *counts.entry(keys[0].to_owned()).or_default() += 1;
            }
        }
        counts
    }

    pub fn is_in_base(&self) -> bool {
        self.games[0]
    }

    /// What the scenario has. `None` for a table.
    pub fn value(&self) -> Option<String> {
        if let Kind::Value(value) = &self.kind { Some(value.value.clone()) } else { None }
    }

    /// The settings that are tried one at a time.
    pub fn ends(&self) -> Vec<String> {
        match &self.kind {
            Kind::Value(value) => value.ends(),
            Kind::Guesses(names) => names.clone(),
        }
    }

    /// A setting at random. `None` leaves it as it is.
    pub fn draw(&self, dice: &mut Dice) -> Option<String> {
        match &self.kind {
            Kind::Value(value) => {
                Some(value.drawn((f64::from(dice.below(1 << 24)) + 0.5) / f64::from(1 << 24)))
                    .filter(|drawn| *drawn != value.value)
            }
            Kind::Guesses(names) => names.get(dice.below(names.len() as u32 + 1) as usize).cloned(),
        }
    }

    /// Where a setting that [`Estimate::draw`] gave lies, from 0 to 1. Any other guess is as far off as can be.
    pub fn position(&self, setting: Option<&str>) -> f64 {
        match &self.kind {
            Kind::Value(value) => {
                setting.and_then(|setting| value.position_of(setting)).unwrap_or(value.position())
            }
            Kind::Guesses(_) => f64::from(setting.is_some()),
        }
    }

    /// `game` is 0 for the base, and then each arm.
    pub fn apply(&self, setting: &str, game: usize, request: Request) -> Request {
        match &self.kind {
            _ if !self.games[game] => request,
            Kind::Value(_) => request.set(&self.path, setting),
            Kind::Guesses(_) => request.variant(setting),
        }
    }
}
