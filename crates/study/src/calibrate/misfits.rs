//! The ways in which the simulation does not fit the evidence, in words.

use super::results::{Agreement, Figure, FigureKind, Playtest};

/// The playtests do not fit if at most this share of made-up tables is as odd as they are.
const ODD_TABLE: f64 = 0.01;
/// The most impossible figures that are named.
const MOST_NAMED: usize = 3;

/// Sentences. `table_chance` is that of a table as odd as the playtests, if there are any.
pub(super) fn all(games: &[Playtest], figures: &[Figure], table_chance: Option<f64>) -> Vec<String> {
    let mut misfits = impossible(games);
    misfits.extend(figures.iter().filter(|figure| figure.agreement == Agreement::Misfit).map(of_figure));
    if misfits.is_empty() && table_chance.is_some_and(|chance| chance <= ODD_TABLE) {
        misfits.push("Taken together, these games are further from what the estimates' ranges give than 99 tables in 100 would be.".to_owned());
    }
    misfits
}

fn impossible(games: &[Playtest]) -> Vec<String> {
    let mut sentences = Vec::new();
    for game in games {
        for (column, noted) in game.noted.iter().filter(|(_, noted)| !noted.is_possible) {
            sentences.push(format!(
                "Line {} has {} for `{column}`, which cannot happen in this scenario.",
                game.line, noted.value
            ));
        }
    }
    if sentences.len() > MOST_NAMED + 1 {
        let more = sentences.split_off(MOST_NAMED).len();
        sentences.push(format!("{more} more figures cannot happen either."));
    }
    sentences
}

fn of_figure(figure: &Figure) -> String {
    let Figure { name, situation, .. } = figure;
    let noted = figure.spell(figure.noted.low, figure.noted.high);
    let simulated = figure.spell(figure.after.low, figure.after.high);
    let name = if situation.is_empty() { format!("`{name}`") } else { format!("`{name}` ({situation})") };
    let left_out = if figure.is_test { ", which was left out as a test," } else { "" };
    match figure.kind {
        FigureKind::Average => {
            format!("The games average {noted} for {name}, where the simulation gives {simulated}.")
        }
        FigureKind::Spread => {
            format!(
                "The games have a standard deviation of {noted} for {name}, where the simulation gives {simulated}."
            )
        }
        FigureKind::Game | FigureKind::Mean => {
            format!("The band {name}{left_out} is {noted}, where the simulation gives {simulated}.")
        }
    }
}

impl Figure {
    /// Its values from one to another, in words. A rate is in percent.
    pub fn spell(&self, low: f64, high: f64) -> String {
        let spell = |value: f64| match (self.is_rate, self.kind) {
            (true, FigureKind::Game) if value == 0.0 => "no".to_owned(),
            (true, FigureKind::Game) if value == 1.0 => "yes".to_owned(),
            (true, _) => format!("{:.0}%", 100.0 * value),
            (false, _) => ((10.0 * value).round() / 10.0 + 0.0).to_string(),
        };
        let link = if self.is_rate && self.kind == FigureKind::Game { "or" } else { "to" };
        let [low, high] = [low, high].map(spell);
        if low == high { low } else { format!("{low} {link} {high}") }
    }
}
