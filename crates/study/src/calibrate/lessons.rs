//! Which further playtests would teach most about the score.
//!
//! Each is priced by the variance that a linear update on its averages would take out of the score.

use super::draws::Draw;
use super::measure::Measure;
use super::results::Lesson;
use super::sample::{Sample, covariance};
use super::situation::{BASE, SCORE, Situation};
use nalgebra::{DMatrix, DVector};

/// The games that a lesson is for.
const GAMES: usize = 5;
/// A variant is named before the scenario as it stands only if it narrows the range by this much more.
const CLEARLY_MORE: f64 = 0.03;

/// How a situation's usual measures go with the score, from draw to draw.
struct Links {
    /// The covariance of each measure's true mean with the true score.
    with_score: DVector<f64>,
    /// The covariance of their averages in a few games.
    averages: DMatrix<f64>,
    /// The variance of the true score.
    score: f64,
}

impl Links {
    /// True means are told from luck by taking each covariance between two halves of a draw's games.
    fn new(draws: &[&Draw], situation: usize, measures: usize) -> Links {
        let halves = |situation: usize| -> Vec<[Sample; 2]> {
            draws.iter().map(|draw| draw.sample(situation).halves()).collect()
        };
        let means = |halves: &[[Sample; 2]], measure: usize| -> [Vec<f64>; 2] {
            [0, 1].map(|half| halves.iter().map(|both| both[half].mean(measure)).collect())
        };
        let across = |a: &[Vec<f64>; 2], b: &[Vec<f64>; 2]| {
            (covariance(&a[0], &b[1]) + covariance(&a[1], &b[0])) / 2.0
        };
        let score = means(&halves(BASE), SCORE);
        let own = halves(situation);
        let own: Vec<_> = (0..measures).map(|measure| means(&own, measure)).collect();
        let all: Vec<usize> = (0..measures).collect();
        let luck = draws.iter().map(|draw| draw.sample(situation).covariance(&all)).sum::<DMatrix<f64>>()
            / (draws.len() * GAMES) as f64;
        let between = DMatrix::from_fn(measures, measures, |row, column| across(&own[row], &own[column]));
        Links {
            with_score: DVector::from_fn(measures, |measure, _| across(&score, &own[measure])),
            averages: between + luck + DMatrix::identity(measures, measures) * 1e-3,
            score: across(&score, &score),
        }
    }

    /// The share of its width that the range would lose, if these measures were noted.
    fn narrowing(&self, noted: &[usize]) -> f64 {
        let with_score = self.with_score.select_rows(noted);
        let averages = self.averages.select_rows(noted).select_columns(noted).cholesky();
        let taught = averages.map_or(0.0, |averages| with_score.dot(&averages.solve(&with_score)));
        1.0 - (1.0 - taught / self.score).clamp(0.0, 1.0).sqrt()
    }
}

/// One for each of the `candidates`, the best first. There are none where the score does not vary.
pub(super) fn all(situations: &[Situation], candidates: &[usize], draws: &[Draw]) -> Vec<Lesson> {
    let lesson = |&at: &usize| {
        let situation = &situations[at];
        let usual: Vec<usize> = (0..Measure::usual(situation.simulation.layout()).len()).collect();
        let draws: Vec<&Draw> = draws.iter().filter(|draw| draw.has_played(at)).collect();
        let links = (draws.len() > 1).then(|| Links::new(&draws, at, usual.len()))?;
        let by_winner_alone = links.narrowing(&[SCORE]);
        let pairs = usual.iter().skip(1).map(|&measure| (measure, links.narrowing(&[SCORE, measure])));
        let note = pairs
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .filter(|(_, narrowing)| *narrowing > by_winner_alone + 0.005);
        let lesson = Lesson {
            variants: situation.simulation.inputs().variants.clone(),
            games: GAMES,
            narrowing: links.narrowing(&usual).max(by_winner_alone),
            by_winner_alone,
            note: note.map(|(measure, _)| situation.name_of(measure)),
        };
        let merit = lesson.narrowing + if at == BASE { CLEARLY_MORE } else { 0.0 };
        (links.score > 1e-5).then_some((merit, lesson))
    };
    let mut lessons: Vec<(f64, Lesson)> = candidates.iter().filter_map(lesson).collect();
    lessons.sort_by(|a, b| b.0.total_cmp(&a.0));
    lessons.into_iter().map(|(_, lesson)| lesson).collect()
}
