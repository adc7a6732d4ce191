//! What a reader should know before trusting a run's figures.

use crate::Simulation;
use crate::runner::Stopped;
use sandtable_core::stats;
use sandtable_core::{Layout, Side, Tally, Variant};
use sandtable_input::{Calibrated, InputError};
use std::fmt;

/// A side that surely wins less often than this almost never wins.
const ALMOST_NEVER: f64 = 0.02;
/// Unfinished games get a warning when they are surely more than this share.
pub(crate) const MANY_UNFINISHED: f64 = 0.1;

/// A warning about a run. It displays as a sentence with no capital and no full stop.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Warning {
    /// Something in the inputs is legal but probably not meant.
    Input(InputError),
    /// These estimates have another value or range than their calibration found.
    EditedSinceCalibration(Vec<String>),
    /// The simulation did not fit the evidence of this calibration.
    Miscalibrated(String),
    /// A variant can never take effect in this scenario.
    Inapplicable {
        variant: String,
        obstacle: String,
    },
    /// A variant could have taken effect, and never did.
    Idle {
        variant: String,
        needs: String,
        has_price: bool,
    },
    /// A variant took effect, and the scenario has no VP to charge for it.
    Unpriced {
        variant: String,
    },
    Interrupted,
    /// The players are the best that a fit had when it was told to stop.
    FitInterrupted,
    /// The fit ran out of budget before its players settled.
    Unsettled,
    Failed,
    Imprecise,
    Refused {
        side: String,
        orders: u64,
    },
    AlmostNeverWins {
        side: String,
    },
    Unfinished {
        advice: String,
    },
    /// An arm of a comparison has the base's inputs.
    SameInputs,
    /// An arm of a comparison has other inputs than the base, and played the same games.
    SamePlayouts,
}

impl Warning {
    /// Those of a run. `wants_precision` says whether it was asked to reach one.
    pub(crate) fn of_run(
        simulation: &Simulation,
        tally: &Tally,
        stopped: Stopped,
        wants_precision: bool,
    ) -> Vec<Warning> {
        let layout = simulation.layout();
        let mut warnings: Vec<Warning> = simulation.warnings().iter().cloned().map(Warning::Input).collect();
        let Calibrated { edited, misfits, .. } = &simulation.inputs().calibrated;
        warnings.extend((!edited.is_empty()).then(|| Warning::EditedSinceCalibration(edited.clone())));
        warnings.extend(misfits.iter().cloned().map(Warning::Miscalibrated));
        warnings
            .extend(layout.variants.iter().filter_map(|variant| Warning::of_variant(variant, layout, tally)));
        warnings.extend(match stopped {
            Stopped::Interrupt => Some(Warning::Interrupted),
            Stopped::Fault => Some(Warning::Failed),
            Stopped::Count | Stopped::Time if wants_precision => Some(Warning::Imprecise),
            _ => None,
        });
        let fit = simulation.fit().filter(|fit| !fit.settled && simulation.fitted_sides().contains(&true));
        warnings.extend(
            fit.map(|fit| if fit.interrupted { Warning::FitInterrupted } else { Warning::Unsettled }),
        );
        let id = |side: Side| layout.sides[side].id.clone();
        for side in Side::BOTH.into_iter().filter(|&side| tally.refused[side] > 0) {
            warnings.push(Warning::Refused { side: id(side), orders: tally.refused[side] });
        }
        for side in Side::BOTH {
            let could_win = tally.wins(layout, Some(side)) + tally.unfinished(layout);
            if stats::wilson(could_win, tally.playouts).high < ALMOST_NEVER {
                warnings.push(Warning::AlmostNeverWins { side: id(side) });
            }
        }
        warnings.extend(Warning::of_unfinished(layout, tally));
        warnings
    }

    fn of_variant(variant: &Variant, layout: &Layout, tally: &Tally) -> Option<Warning> {
        let id = variant.id.clone();
        if let Some(obstacle) = variant.obstacle.clone() {
            return Some(Warning::Inapplicable { variant: id, obstacle });
        }
        let rule =
            layout.rules.iter().position(|rule| rule.id == variant.rule).filter(|_| tally.playouts > 0)?;
        let has_price = variant.price.is_some();
        match tally.rules[rule] {
            0 => Some(Warning::Idle { variant: id, needs: variant.needs.clone(), has_price }),
            _ => (!has_price).then_some(Warning::Unpriced { variant: id }),
        }
    }

    pub(crate) fn of_unfinished(layout: &Layout, tally: &Tally) -> Option<Warning> {
        let are_many = stats::wilson(tally.unfinished(layout), tally.playouts).low > MANY_UNFINISHED;
        are_many.then(|| Warning::Unfinished { advice: cap_advice(layout) })
    }
}

/// What to do about unfinished games, as a command with no capital.
pub fn cap_advice(layout: &Layout) -> String {
    match &layout.caps[..] {
        [] => "raise the cap on a game's length".to_owned(),
        caps => format!("raise `{}`", caps.join("` and `")),
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const UNPRICED: &str = "; it has no price here, as the scenario has no VP table";
        match self {
            Warning::Input(warning) => out.write_str(&warning.cause()),
            Warning::EditedSinceCalibration(paths) => write!(
                out,
                "the calibration is not applied to what has been edited since, so calibrate again: `{}`",
                paths.join("`, `")
            ),
            Warning::Miscalibrated(name) => write!(
                out,
                "the simulation did not fit the evidence of the calibration `{name}`, so its range may miss the truth"
            ),
            Warning::Inapplicable { variant, obstacle } => write!(
                out,
                "the variant `{variant}` is not applicable, so it never took effect and has no price: {obstacle}"
            ),
            Warning::Idle { variant, needs, has_price } => {
                let price = if *has_price { "" } else { UNPRICED };
                write!(out, "the variant `{variant}` never took effect: {needs}{price}")
            }
            Warning::Unpriced { variant } => write!(out, "the variant `{variant}` took effect{UNPRICED}"),
            Warning::Interrupted => {
                out.write_str("the run was interrupted; this reports the playouts that were done")
            }
            Warning::FitInterrupted => out.write_str("the fit was interrupted, and its best players so far were used"),
            Warning::Unsettled => out.write_str(
                "the fit has not settled, as a side was still gaining when its budget ran out, so the players' range is wider",
            ),
            Warning::Failed => out.write_str("a playout failed; this reports those before it"),
            Warning::Imprecise => out.write_str("the run ended before it reached the precision asked for"),
            Warning::Refused { side, orders } => {
                write!(out, "the {side} policy gave {orders} illegal orders, which were refused")
            }
            Warning::AlmostNeverWins { side } => write!(
                out,
                "the {side} side almost never wins; read a replay and doubt the policies and estimates before the scenario"
            ),
            Warning::Unfinished { advice } => write!(
                out,
                "over a tenth of the games were unfinished, and their VP and losses are as they stood at the cap; {advice}"
            ),
            Warning::SameInputs => {
                out.write_str("this changes nothing: its inputs are the same as before")
            }
            Warning::SamePlayouts => {
                out.write_str("this changes nothing: every playout was the same as before")
            }
        }
    }
}
