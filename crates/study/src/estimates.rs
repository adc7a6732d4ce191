//! What is unsure in a scenario: each value that has a range, and each table that has other guesses.

use crate::summary::is_estimated;
use indexmap::IndexMap;
use sandtable_core::Dice;
use sandtable_input::{Inputs, Ranged, Request};
use std::sync::Arc;

pub(crate) struct Estimate {
    pub path: String,
    kind: Kind,
    /// For the base and then each arm: whether it has this estimate.
    games: Vec<bool>,
    /// Its setting in each joint draw of a calibration, if it has had one.
    joint: Option<Arc<[String]>>,
}

/// The setting of each of some estimates. `None` leaves one as it is.
pub(crate) type Settings = Vec<Option<String>>;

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
        let values =
            games.iter().zip(&ranged).flat_map(|(game, own)| own.iter().map(move |value| (game, value)));
        for (game, value) in values {
            if estimates.iter().all(|known| known.path != value.path) {
                let games = ranged.iter().map(|own| own.contains(value)).collect();
                estimates.push(Estimate {
                    path: value.path.clone(),
                    kind: Kind::Value(value.clone()),
                    games,
                    joint: game.calibrated.draws.get(&value.path).cloned(),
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
            joint: base.calibrated.draws.get(path).cloned(),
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
        self.ranged().map(|ranged| ranged.value.clone())
    }

    /// The settings that are tried one at a time.
    pub fn ends(&self) -> Vec<String> {
        match &self.kind {
            Kind::Value(value) => value.ends(),
            Kind::Guesses(names) => names.clone(),
        }
    }

    /// The value with its range. `None` for a table.
    pub fn ranged(&self) -> Option<&Ranged> {
        if let Kind::Value(value) = &self.kind { Some(value) } else { None }
    }

    /// Its setting in each joint draw, if it has been calibrated.
    pub fn joint_draws(&self) -> &[String] {
        self.joint.as_deref().unwrap_or_default()
    }

    /// Every estimate at random. Those that have been calibrated take the joint draw of this `number` together.
    pub fn draw_all(estimates: &[Estimate], dice: &mut Dice, number: usize) -> Settings {
        estimates.iter().map(|estimate| estimate.setting(chance(dice), number)).collect()
    }

    /// Its setting in the joint draw of this `number`, or if it has none, for a `chance` from 0 to 1.
    pub fn setting(&self, chance: f64, number: usize) -> Option<String> {
        let joint = self.joint.as_ref().map(|draws| &draws[number % draws.len()]);
        match (&self.kind, joint) {
            (Kind::Value(value), _) => {
                let drawn = joint.cloned().unwrap_or_else(|| value.drawn(chance));
                (drawn != value.value).then_some(drawn)
            }
            (Kind::Guesses(names), Some(name)) => names.contains(name).then(|| name.clone()),
            (Kind::Guesses(names), None) => names.get((chance * (names.len() + 1) as f64) as usize).cloned(),
        }
    }

    /// A request with all the settings made that `game` has a use for.
    pub fn apply_all(estimates: &[Estimate], settings: &Settings, game: usize, request: Request) -> Request {
        let changed = estimates
            .iter()
            .zip(settings)
            .filter_map(|(estimate, setting)| Some((estimate, setting.as_ref()?)));
        changed.fold(request, |request, (estimate, setting)| estimate.apply(setting, game, request))
    }

    /// Where a setting that [`Estimate::setting`] gave lies, from 0 to 1. Any other guess is as far off as can be.
    pub fn position(&self, setting: Option<&str>) -> f64 {
        match &self.kind {
            Kind::Value(value) => {
                setting.and_then(|setting| value.position_of(setting)).unwrap_or(value.position())
            }
            Kind::Guesses(_) => f64::from(setting.is_some()),
        }
    }

    /// As [`Estimate::position`], but each other guess has a number of its own.
    pub fn rank(&self, setting: Option<&str>) -> f64 {
        match &self.kind {
            Kind::Value(_) => self.position(setting),
            Kind::Guesses(names) => {
                names.iter().position(|name| Some(name.as_str()) == setting).map_or(0.0, |at| at as f64 + 1.0)
            }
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

/// A number between 0 and 1, which is neither.
pub(crate) fn chance(dice: &mut Dice) -> f64 {
    (f64::from(dice.below(1 << 24)) + 0.5) / f64::from(1 << 24)
}
