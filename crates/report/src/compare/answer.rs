//! What each arm of a comparison is worth, in a sentence that starts with its name.

use super::digest::{layout, points};
use crate::digest::variant_name;
use crate::figures::{number, roughly, signed};
use crate::verdict::UNPLAYED;
use sandtable_core::Side;
use sandtable_input::{fold, printable};
use sandtable_study::compare::{Arm, Ceiling, Comparison, Finding, Price};

/// With more arms than this, only those that move the odds get a sentence.
const MOST_ANSWERS: usize = 8;

/// One or more sentences with no full stop.
pub fn answers(comparison: &Comparison) -> Vec<String> {
    let arms = &comparison.arms;
    if comparison.base.summary.playouts == 0 {
        return vec![UNPLAYED.to_owned()];
    } else if arms.len() <= MOST_ANSWERS {
        return arms.iter().map(|arm| answer(comparison, arm)).collect();
    }
    let mut moving: Vec<&Arm> =
        arms.iter().filter(|arm| matches!(arm.finding, Finding::Favours(_))).collect();
    moving.sort_by(|a, b| b.delta.score.value.abs().total_cmp(&a.delta.score.value.abs()));
    let verb = if moving.len() == 1 { "moves" } else { "move" };
    let count = format!("{} of {} changes clearly {verb} the odds", moving.len(), arms.len());
    moving.into_iter().take(MOST_ANSWERS).map(|arm| answer(comparison, arm)).chain([count]).collect()
}

pub fn name(comparison: &Comparison, arm: &Arm) -> String {
    in_words(comparison, &arm.name)
}

/// The name of an arm, or of an interaction, with any variants in words.
pub fn in_words(comparison: &Comparison, name: &str) -> String {
    let header = &comparison.base.simulation.inputs().header;
    let is_variant = |part: &str| {
        let applied = comparison.arms.iter().flat_map(|arm| &arm.run.summary.variants);
        header.patches().chain(applied).any(|name| fold(name) == fold(part))
    };
    let parts = name.split(['+', '×']).map(str::trim);
    if parts.clone().all(is_variant) {
        variant_name(&parts.collect::<Vec<_>>().join(" and "))
    } else {
        printable(name)
    }
}

fn answer(comparison: &Comparison, arm: &Arm) -> String {
    let name = name(comparison, arm);
    let hindrance = arm.ceiling.as_ref().map(|ceiling| match ceiling {
        Ceiling::Pinned(side) => {
            format!("the {} side wins nearly every game", layout(comparison).sides[*side].name)
        }
        Ceiling::Vp(source) => {
            format!("the VP for {} are at their limit in nearly every game", source.to_lowercase())
        }
    });
    match (hindrance, &arm.price) {
        (Some(hindrance), _) if arm.finding == Finding::Hidden => {
            let [vp, interval] =
                signed(arm.price.as_ref().map_or(arm.delta.vp, |price| price.fair).interval());
            let whose = if arm.price.is_some() { "its buyer's VP" } else { "the VP" };
            format!(
                "{name}: this scenario cannot show its worth, as {hindrance}; it moves {whose} by {vp} ({interval})"
            )
        }
        (Some(hindrance), Some(price)) => {
            let [fair, interval] = number(price.fair.interval());
            format!(
                "{name} is worth {fair} VP here ({interval}), but this scenario cannot show all its worth, as {hindrance}"
            )
        }
        (_, Some(price)) => priced(&name, price),
        (_, None) => unpriced(comparison, &name, arm),
    }
}

/// A price is a whole number, so it is fair where it is the nearest to a value in a narrow interval.
fn priced(name: &str, price: &Price) -> String {
    let [fair, interval] = number(price.fair.interval());
    let judgement = match f64::from(price.printed) {
        printed if printed > price.fair.high + 0.5 => "too high",
        printed if printed < price.fair.low - 0.5 => "too low",
        _ if price.fair.high - price.fair.low > 2.0 => "not shown to be unfair",
        _ => "fair",
    };
    format!("{name} is worth {fair} VP ({interval}); its printed price of {} is {judgement}", price.printed)
}

fn unpriced(comparison: &Comparison, name: &str, arm: &Arm) -> String {
    let sides = &layout(comparison).sides;
    let [change, interval] = points(&arm.delta.score);
    let moves = format!("{name} moves the {} score by {change} points ({interval})", sides[Side::First].name);
    match arm.finding {
        Finding::Favours(side) => {
            let [gain, interval] = number(arm.delta.score.interval().times([100.0, -100.0][side]));
            format!("{name} favours the {} side, by {gain} points ({interval})", sides[side].name)
        }
        Finding::NoDifference => format!("{name} makes no practical difference to the odds"),
        Finding::Undecided(playouts) => {
            format!("{moves}; about {} playouts would settle it", roughly(playouts))
        }
        Finding::Unfinished => format!("{moves}, which is undecided, as games were left unfinished"),
        _ => format!("{moves}, which is within the luck of fitting"),
    }
}
