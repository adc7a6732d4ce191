//! One setting of a larger study, played by itself or with arms, and the little that is kept of it.

use super::compare::{Comparison, Design, Diff};
use super::jobs::Progress;
use super::sweep::Bench;
use super::{Error, Mean, Run, Score, Simulation, Verdict};
use crate::runner::{Batch, Stopped};
use indexmap::IndexMap;
use sandtable_core::Side;
use sandtable_input::{Inputs, Request};
use serde::Serialize;

/// What the whole range of VP counts for beside the score, when settings or policies are ranked.
/// It decides where the odds are pinned, and elsewhere it steadies the ranking.
const VP_WEIGHT: f64 = 0.5;

/// The result of one setting.
#[derive(Clone, Debug, Serialize)]
pub struct Odds {
    pub playouts: u64,
    pub score: Score,
    pub vp: Mean,
    pub steps_lost: IndexMap<String, Mean>,
    pub verdict: String,
    pub fingerprint: String,
    /// By arm.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub arms: IndexMap<String, Worth>,
    #[serde(skip)]
    pub finding: Verdict,
    /// For the first side: its score, and something for its VP.
    #[serde(skip)]
    pub merit: f64,
    #[serde(skip)]
    pub warnings: Vec<String>,
}

/// What an arm changes at one setting.
#[derive(Clone, Debug, Serialize)]
pub struct Worth {
    pub score: Diff,
    /// In VP. Both are `None` where it has no price.
    pub printed: Option<u32>,
    pub fair: Option<Diff>,
}

impl Odds {
    /// `None` if the run was interrupted.
    pub fn new(run: Run) -> Result<Option<Odds>, Error> {
        let finding = run.verdict;
        let simulation = run.simulation;
        let summary = run.into_summary()?;
        let vp = &simulation.layout().vp;
        Ok((summary.stopped != Stopped::Interrupt).then(|| Odds {
            playouts: summary.playouts,
            merit: summary.score.value + VP_WEIGHT * summary.vp.mean / f64::from((vp.most - vp.least).max(1)),
            score: summary.score,
            vp: summary.vp,
            steps_lost: summary.steps_lost,
            verdict: summary.verdict,
            fingerprint: summary.fingerprint,
            arms: IndexMap::new(),
            warnings: simulation.warnings().iter().map(|doubt| doubt.cause()).collect(),
            finding,
        }))
    }

    /// Plays a batch. `None` if it is interrupted.
    pub fn of(simulation: &Simulation, batch: &Batch, progress: Progress) -> Result<Option<Odds>, Error> {
        Odds::new(simulation.play(batch, &mut |rows| {
            progress(rows.len() as u64);
            Ok(())
        })?)
    }

    pub fn merit_for(&self, side: Side) -> f64 {
        [self.merit, -self.merit][side]
    }
}

/// A scenario, and any arms that are to be priced at each setting.
pub struct Trials<'a> {
    pub bench: Bench<'a>,
    design: Design,
}

impl<'a> Trials<'a> {
    /// Checks that each arm loads.
    pub fn new(bench: Bench<'a>, inputs: &Inputs, asked: Vec<String>) -> Result<Trials<'a>, Error> {
        let design = match asked.is_empty() {
            true => Design { asked, factorial: false, arms: Vec::new() },
            false => Design::new(bench.request, inputs, asked, false)?,
        };
        let trials = Trials { bench, design };
        trials.load(true, |_, request| request).map(|_| trials)
    }

    pub fn arms(&self) -> &[String] {
        &self.design.asked
    }

    /// The base and, `with_arms`, each arm. `change` is given each one's place and request.
    pub fn load(
        &self,
        with_arms: bool,
        change: impl Fn(usize, Request) -> Request,
    ) -> Result<Vec<Simulation>, Error> {
        let Bench { registry, request, band } = self.bench;
        let mut loaded = vec![Simulation::load(&change(0, request.clone()), registry)?.with_band(band)];
        for (name, request) in self.design.arms.iter().filter(|_| with_arms) {
            let arm = Simulation::load(&change(loaded.len(), request.clone()), registry);
            loaded.push(arm.map_err(|error| error.within(&format!("--arm {name}")))?);
        }
        Comparison::check(&loaded[0], &loaded[1..], &self.design).map(|()| loaded)
    }

    /// Plays what [`Trials::load`] gave. `None` if it is interrupted.
    pub fn play(
        &self,
        loaded: &[Simulation],
        batch: &Batch,
        progress: Progress,
    ) -> Result<Option<Odds>, Error> {
        if loaded.len() == 1 {
            return Odds::of(&loaded[0], batch, progress);
        }
        let Comparison { base, arms, .. } =
            Comparison::play(&loaded[0], &loaded[1..], &self.design, batch, &mut |more| {
                progress(more * loaded.len() as u64)
            })?;
        let mut worths = IndexMap::new();
        for arm in arms {
            arm.run.into_summary()?;
            let (printed, fair) = arm.price.map(|price| (price.printed, price.fair)).unzip();
            worths.insert(arm.name, Worth { score: arm.delta.score, printed, fair });
        }
        Ok(Odds::new(base)?.map(|odds| Odds { arms: worths, ..odds }))
    }
}

/// The least and the most of something, over the settings of a study.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Extent {
    pub low: f64,
    pub high: f64,
}

impl Extent {
    pub fn of(values: impl Iterator<Item = f64>) -> Option<Extent> {
        values
            .map(|value| Extent { low: value, high: value })
            .reduce(|a, b| Extent { low: a.low.min(b.low), high: a.high.max(b.high) })
    }
}

/// How much an arm's worth depends on the setting.
#[derive(Debug, Serialize)]
pub struct PriceRange {
    pub name: String,
    /// Where it is taken from: the settings as they stand.
    #[serde(flatten)]
    pub worth: Worth,
    pub score_range: Extent,
    pub fair_range: Option<Extent>,
}

impl PriceRange {
    /// For each arm of `central`. `extent` sums up one of its figures over the `settings`.
    pub fn all(
        central: &Odds,
        settings: &[&Odds],
        extent: impl Fn(Vec<sandtable_core::stats::Interval>) -> Option<Extent>,
    ) -> Vec<PriceRange> {
        let range = |(name, worth): (&String, &Worth)| {
            let over = |part: fn(&Worth) -> Option<Diff>| {
                extent(
                    settings.iter().filter_map(|odds| Some(part(odds.arms.get(name)?)?.interval())).collect(),
                )
            };
            Some(PriceRange {
                name: name.clone(),
                worth: worth.clone(),
                score_range: over(|worth| Some(worth.score))?,
                fair_range: over(|worth| worth.fair),
            })
        };
        central.arms.iter().filter_map(range).collect()
    }
}

/// What every study's document starts with.
#[derive(Debug, Serialize)]
pub struct Subject {
    format: u32,
    pub version: &'static str,
    pub scenario: String,
    pub input_hash: String,
    pub variants: Vec<String>,
    pub set: IndexMap<String, String>,
    pub seed: u64,
}

impl Subject {
    pub fn new(inputs: &Inputs, batch: &Batch) -> Subject {
        Subject {
            format: 1,
            version: env!("CARGO_PKG_VERSION"),
            scenario: inputs.name.clone(),
            input_hash: format!("{:016x}", inputs.hash()),
            variants: inputs.variants.clone(),
            set: inputs.set.clone(),
            seed: batch.seed,
        }
    }
}

/// A batch on the `stream`th seed after this one's. Seed and playout are hashed together, so they share no playout.
pub fn reseeded(batch: &Batch, stream: u64) -> Batch {
    Batch { seed: batch.seed.wrapping_add(stream), ..batch.clone() }
}

/// A batch with a `share` of this one's time.
pub fn with_share(batch: &Batch, share: f64) -> Batch {
    Batch { max_time: batch.max_time.map(|time| time.mul_f64(share)), ..batch.clone() }
}
