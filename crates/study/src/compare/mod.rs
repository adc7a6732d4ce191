//! What a change is worth: each arm against the base on the same seeds, with a verdict and a fair price.

mod arms;
pub(super) mod pairing;

pub use arms::Design;
pub use pairing::{Differences, Sums};

use super::simulation::timed;
use super::{Error, Rate, Run, Simulation, Summary};
use crate::runner::Batch;
use indexmap::IndexMap;
use pairing::{Contrast, Measure, Pairing};
use sandtable_core::stats::{self, Interval};
use sandtable_core::{Layout, Side};
use sandtable_input::Place;
use sandtable_input::Setup;
use serde::{Serialize, Serializer};

/// A change in score of no more than this, either way, is of no practical account.
pub const NEGLIGIBLE: f64 = 0.02;

/// An arm less the base, with its 95% interval.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Diff {
    pub value: f64,
    pub low: f64,
    pub high: f64,
    /// The share of the interval's width that pairing took off, where there is any width.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub narrowed: Option<f64>,
}

impl Diff {
    pub(super) fn new([paired, unpaired]: [Interval; 2]) -> Diff {
        let narrowed =
            (unpaired.half_width() > 0.0).then(|| 1.0 - paired.half_width() / unpaired.half_width());
        Diff { narrowed, ..Diff::plain(paired) }
    }

    fn plain(Interval { value, low, high }: Interval) -> Diff {
        Diff { value, low, high, narrowed: None }
    }

    pub fn interval(&self) -> Interval {
        Interval { value: self.value, low: self.low, high: self.high }
    }
}

#[derive(Debug, Serialize)]
pub struct Delta {
    pub score: Diff,
    pub outcomes: IndexMap<String, Diff>,
    pub vp: Diff,
    pub steps_lost: IndexMap<String, Diff>,
    /// Those that the base and the arm both have.
    pub objectives: IndexMap<String, Diff>,
}

/// In VP paid by its buyer.
#[derive(Debug, Serialize)]
pub struct Price {
    pub printed: u32,
    /// The buyer's mean gain in VP, with the price left out.
    pub fair: Diff,
    pub buyer: String,
    /// The playouts in which any of it was paid, or all of them if some part always is.
    pub paid: Rate,
    /// The change in the first side's score with the price left out.
    pub score_before: Diff,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    NoDifference,
    Favours(Side),
    /// With the playouts that would settle it if the change stayed as it is.
    Undecided(u64),
}

impl Finding {
    /// `change` is that in the score, with its interval widened for the number of arms.
    fn new(change: Interval, playouts: u64) -> Finding {
        if -NEGLIGIBLE <= change.low && change.high <= NEGLIGIBLE {
            return Finding::NoDifference;
        } else if change.low > 0.0 || change.high < 0.0 {
            return Finding::Favours(if change.low > 0.0 { Side::First } else { Side::Second });
        }
        let enough = change.value.abs().max(NEGLIGIBLE - change.value.abs());
        Finding::Undecided(
            ((playouts as f64 * (change.half_width() / enough).powi(2)).ceil() as u64).max(playouts + 1),
        )
    }
}

#[derive(Serialize)]
pub struct Arm<'a> {
    pub name: String,
    #[serde(rename = "summary", serialize_with = "summary_of")]
    pub run: Run<'a>,
    pub delta: Delta,
    /// `no difference`, `favours <side>` or `undecided`.
    pub verdict: String,
    #[serde(skip)]
    pub finding: Finding,
    pub playouts_to_settle: Option<u64>,
    pub price: Option<Price>,
}

/// With one factor: its mean change over all settings of the others. With two: how much more they
/// change together than apart. With more: how much the last changes the interaction of the rest.
#[derive(Debug, Serialize)]
pub struct Effect {
    pub factors: Vec<String>,
    pub score: Diff,
    pub vp: Diff,
}

/// It serialises as `comparison.json`.
#[derive(Serialize)]
pub struct Comparison<'a> {
    format: u32,
    #[serde(serialize_with = "summary_of")]
    pub base: Run<'a>,
    pub arms: Vec<Arm<'a>>,
    /// Empty unless the design is factorial.
    pub effects: Vec<Effect>,
}

fn summary_of<S: Serializer>(run: &Run, serializer: S) -> Result<S::Ok, S::Error> {
    Summary::serialize(&run.summary, serializer)
}

impl<'a> Comparison<'a> {
    /// Checks that each arm can be set against the base. `arms` are those of `design`, loaded.
    pub fn check(base: &Simulation, arms: &[Simulation], design: &Design) -> Result<(), Error> {
        let sides = &base.inputs().header.sides;
        for (arm, (name, _)) in arms.iter().zip(&design.arms) {
            let cause = format!("its sides must be `{}` and `{}`, as the base's are", sides[0], sides[1]);
            Place::new(format!("--arm {name}")).require(arm.inputs().header.sides == *sides, cause)?;
        }
        Ok(())
    }

    pub fn play(
        base: &'a Simulation,
        arms: &'a [Simulation],
        design: &Design,
        batch: &Batch,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Comparison<'a>, Error> {
        let games: Vec<&Setup> =
            std::iter::once(base).chain(arms).map(Simulation::setup).collect::<Result<_, _>>()?;
        let ((played, differences), timing) =
            timed(batch, || Ok(pairing::play(&games, design.factorial, batch, progress)?))?;
        let simulations = std::iter::once(base).chain(arms);
        let mut runs: Vec<Run> = simulations
            .zip(played)
            .map(|(simulation, played)| simulation.conclude(batch, played, timing))
            .collect();
        Ok(Comparison::new(runs.remove(0), runs, design, &differences))
    }

    /// `arms` are the runs of `design`, on the same playouts as `base`.
    pub fn new(
        base: Run<'a>,
        arms: Vec<Run<'a>>,
        design: &Design,
        differences: &Differences,
    ) -> Comparison<'a> {
        let layout = base.simulation.layout();
        let playouts = base.tally.playouts;
        let z = stats::z_for(0.05, arms.len());
        let arms =
            arms.into_iter().zip(&differences.arms).zip(design.names()).map(|((run, pairing), name)| {
                let finding = Finding::new(pairing.sums_of(Measure::Score).score_change(z), playouts);
                Arm {
                    name,
                    delta: delta(layout, pairing),
                    verdict: match finding {
                        Finding::NoDifference => "no difference".to_owned(),
                        Finding::Favours(side) => format!("favours {}", layout.sides[side].id),
                        Finding::Undecided(_) => "undecided".to_owned(),
                    },
                    playouts_to_settle: if let Finding::Undecided(playouts) = finding {
                        Some(playouts)
                    } else {
                        None
                    },
                    price: price(layout, &run, pairing),
                    finding,
                    run,
                }
            });
        let mut effects: Vec<Effect> = (1..differences.contrasts.len())
            .map(|bits| effect(layout, design, bits, &differences.contrasts[bits], playouts))
            .collect();
        effects.sort_by_key(|effect| effect.factors.len());
        Comparison { format: 1, arms: arms.collect(), base, effects }
    }
}

fn delta(layout: &Layout, pairing: &Pairing) -> Delta {
    let diff = |measure| Diff::new(pairing.change(measure));
    let objective = |&(measure, _): &(Measure, _)| match measure {
        Measure::Objective([ours, _]) => Some((layout.objectives[ours].id.clone(), diff(measure))),
        _ => None,
    };
    Delta {
        score: diff(Measure::Score),
        outcomes: [Some(Side::First), Some(Side::Second), None]
            .map(|winner| (layout.winner_id(winner).to_owned(), diff(Measure::Outcome(winner))))
            .into(),
        vp: diff(Measure::Vp),
        steps_lost: Side::BOTH
            .map(|side| (layout.sides[side].id.clone(), diff(Measure::StepsLost(side))))
            .into(),
        objectives: pairing.sums.iter().filter_map(objective).collect(),
    }
}

/// The priced variants that an arm adds. Where both sides buy, it is the net of the side that pays more.
fn price(base: &Layout, run: &Run, pairing: &Pairing) -> Option<Price> {
    let layout = run.simulation.layout();
    let added = || {
        let new =
            layout.variants.iter().filter(|variant| base.variants.iter().all(|known| known.id != variant.id));
        new.filter_map(|variant| Some((variant, variant.price?)))
    };
    let paid =
        added()
            .map(|(variant, _)| {
                if variant.paid_on_use { run.summary.rules[&variant.rule].count } else { run.tally.playouts }
            })
            .max()?;
    let bills = Side::BOTH.map(|side| {
        added().filter(|(variant, _)| variant.buyer == side).map(|(_, price)| price).sum::<u32>()
    });
    let (first, _) = added().next()?;
    let buyer =
        if bills[first.buyer] >= bills[first.buyer.enemy()] { first.buyer } else { first.buyer.enemy() };
    Some(Price {
        printed: bills[buyer] - bills[buyer.enemy()],
        fair: Diff::new(pairing.change(Measure::VpUnpriced).map(|change| change.times([1.0, -1.0][buyer]))),
        buyer: layout.sides[buyer].id.clone(),
        paid: Rate::new(paid, run.tally.playouts),
        score_before: Diff::new(pairing.change(Measure::ScoreUnpriced)),
    })
}

fn effect(layout: &Layout, design: &Design, bits: usize, contrast: &Contrast, playouts: u64) -> Effect {
    let order = bits.count_ones() as i32;
    let vp_span = f64::from(layout.vp.most - layout.vp.least).max(1.0);
    let estimate = |part: usize, unit: f64, span: f64, doubt: i128| {
        let change = stats::mean(playouts, contrast.sums[part], contrast.squares[part] + doubt);
        let change = change.times(unit * 2f64.powi(order - design.asked.len() as i32));
        let most = span * 2f64.powi(order - 1);
        Diff::plain(change.within((-most).min(change.value), most.max(change.value)))
    };
    Effect {
        factors: arms::members(&design.asked, bits).into_iter().map(str::to_owned).collect(),
        // As if one game more had gone each way, so that a score which never moved claims no certainty.
        score: estimate(0, 0.5, 1.0, 2 * 4),
        vp: estimate(1, 1.0, vp_span, 0),
    }
}
