//! Each figure of the evidence against the simulation, before the evidence is weighed and after.

use super::draws::Draw;
use super::evidence::Band;
use super::likelihood::Block;
use super::playtests::Game;
use super::results::{Agreement, Figure, FigureKind, Scatter};
use super::sample::{self, variance};
use super::situation::{BASE, Situation};
use crate::seeds::Seeds;
use crate::trial::Extent;
use sandtable_core::stats::{self, Interval, Z};

/// How many tables of games are made up, to see how a figure varies.
const TABLES: usize = 10_000;
/// A longer table is stood in for by so many games, whose luck is scaled down.
const LONGEST_TABLE: usize = 100;
/// Fewer games than this say nothing of the spread.
const FEWEST_FOR_SPREAD: usize = 5;
const UNUSUAL: f64 = 0.05;
/// The most chance of calling any figure a misfit, where the simulation is right.
const FALSE_ALARMS: f64 = 0.02;

/// What the simulation gives for a figure, in rising order.
struct Simulated(Vec<f64>);

impl Simulated {
    fn new(values: impl Iterator<Item = f64>) -> Simulated {
        let mut values: Vec<f64> = values.collect();
        values.sort_by(f64::total_cmp);
        Simulated(values)
    }

    fn middle(&self) -> Interval {
        let [low, value, high] = [0.025, 0.5, 0.975].map(|share| stats::quantile(&self.0, share));
        Interval { value, low, high }
    }

    /// Twice the share that reach the band or go beyond, from the side that has most of them.
    fn chance(&self, Extent { low, high }: Extent) -> f64 {
        let up = self.0.len() - self.0.partition_point(|&value| value < low - 1e-9);
        let down = self.0.partition_point(|&value| value <= high + 1e-9);
        (2.0 * up.min(down) as f64 / self.0.len() as f64).min(1.0)
    }
}

/// Sets figures against two sets of draws.
pub(super) struct Comparer<'a> {
    pub situations: &'a [Situation],
    pub before: &'a [Draw],
    pub after: &'a [Draw],
    pub seeds: Seeds,
}

/// One measure of one situation.
#[derive(Clone, Copy)]
struct Column {
    situation: usize,
    measure: usize,
}

impl Column {
    fn by_draw(self, draws: &[Draw]) -> Vec<&[f64]> {
        draws.iter().map(|draw| draw.sample(self.situation).values(self.measure)).collect()
    }

    fn single_games(self, draws: &[Draw]) -> Simulated {
        Simulated::new(self.by_draw(draws).concat().into_iter())
    }
}

fn deviation(values: &[f64]) -> f64 {
    variance(values).sqrt()
}

impl Comparer<'_> {
    /// `blocks` are those of the games.
    pub fn all(&self, games: &[Game], blocks: &[Block], bands: &[Band]) -> Vec<Figure> {
        let mut figures = Vec::new();
        for (column, values) in columns(games, blocks) {
            figures.push(self.of_table(column, &values, FigureKind::Average));
            if values.len() >= FEWEST_FOR_SPREAD
                && self.situations[column.situation].gauge(column.measure).is_count()
            {
                figures.push(self.of_table(column, &values, FigureKind::Spread));
            }
        }
        figures.extend(bands.iter().map(|band| self.of_band(band)));
        let least = FALSE_ALARMS / figures.len() as f64;
        for figure in figures.iter_mut().filter(|figure| figure.chance < least) {
            figure.agreement = Agreement::Misfit;
        }
        figures
    }

    pub fn scatters(&self, games: &[Game], blocks: &[Block]) -> Vec<Scatter> {
        let is_count = |column: &Column| self.situations[column.situation].gauge(column.measure).is_count();
        let scatter = |(column, values): (Column, Vec<f64>)| Scatter {
            name: self.situations[column.situation].name_of(column.measure),
            situation: self.name_of(column.situation),
            values,
            before: column.single_games(self.before).middle(),
            after: column.single_games(self.after).middle(),
        };
        columns(games, blocks).filter(|(column, _)| is_count(column)).map(scatter).collect()
    }

    /// What sets it apart from the base.
    fn name_of(&self, situation: usize) -> String {
        let [own, base] = [situation, BASE].map(|at| self.situations[at].simulation.inputs().labels());
        if situation == BASE {
            String::new()
        } else if own.policies != base.policies {
            own.describe()
        } else if own.scenario == base.scenario && own.set == base.set {
            own.variants.join(", ")
        } else {
            own.scenario_in_words()
        }
    }

    fn figure(
        &self,
        column: Column,
        kind: FigureKind,
        noted: Extent,
        simulate: impl Fn(&[Draw]) -> Simulated,
    ) -> Figure {
        let situation = &self.situations[column.situation];
        let after = simulate(self.after);
        let chance = after.chance(noted);
        Figure {
            name: situation.name_of(column.measure),
            situation: self.name_of(column.situation),
            kind,
            is_rate: situation.gauge(column.measure).is_rate(),
            noted,
            before: simulate(self.before).middle(),
            after: after.middle(),
            chance,
            agreement: if chance < UNUSUAL { Agreement::Unusual } else { Agreement::Fits },
            is_test: false,
            reason: String::new(),
        }
    }

    /// Each table that is made up has as many games as the real one, all from one draw.
    fn of_table(&self, column: Column, values: &[f64], kind: FigureKind) -> Figure {
        let statistic = if kind == FigureKind::Spread { deviation } else { sample::mean };
        let length = values.len().min(LONGEST_TABLE);
        let luck = (length as f64 / values.len() as f64).sqrt();
        let simulate = |draws: &[Draw]| {
            let mut dice = self.seeds.branch("tables", column.situation as u64).dice();
            let by_draw = column.by_draw(draws);
            let whole: Vec<f64> = by_draw.iter().map(|games| statistic(games)).collect();
            Simulated::new((0..TABLES).map(|number| {
                let at = number % by_draw.len();
                let games = by_draw[at];
                let table: Vec<f64> =
                    (0..length).map(|_| games[dice.below(games.len() as u32) as usize]).collect();
                whole[at] + luck * (statistic(&table) - whole[at])
            }))
        };
        let noted = statistic(values);
        self.figure(column, kind, Extent { low: noted, high: noted }, simulate)
    }

    fn of_band(&self, band: &Band) -> Figure {
        let column = Column { situation: band.situation, measure: band.measure };
        let noted = Extent { low: band.ends[0], high: band.ends[1] };
        let means = |draws: &[Draw]| {
            let measured = column.by_draw(draws).into_iter().map(|games| {
                let value = sample::mean(games);
                let luck = Z * deviation(games) / (games.len() as f64).sqrt();
                Interval { value, low: value - luck, high: value + luck }
            });
            Simulated(stats::without_noise(&measured.collect::<Vec<_>>()))
        };
        let figure = match band.is_mean {
            true => self.figure(column, FigureKind::Mean, noted, means),
            false => self.figure(column, FigureKind::Game, noted, |draws| column.single_games(draws)),
        };
        Figure { name: band.name.clone(), is_test: band.is_test, reason: band.reason.clone(), ..figure }
    }
}

/// Each that the games noted, with its values.
fn columns<'a>(games: &'a [Game], blocks: &'a [Block]) -> impl Iterator<Item = (Column, Vec<f64>)> + 'a {
    blocks.iter().flat_map(move |block| {
        block.measures.iter().zip(&block.games).map(move |(&measure, noting)| {
            let values = noting.iter().map(|&at| games[at].noted[&measure]).collect();
            (Column { situation: block.situation, measure }, values)
        })
    })
}
