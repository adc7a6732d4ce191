//! Which estimates a calibration moved, and which its evidence cannot see.

use crate::account::Part;
use crate::charts::spans::{self, Key, Span};
use crate::digest::{Table, row};
use crate::figures::whole_percent;
use crate::frames;
use polars::prelude::{Column, DataFrame, PolarsResult};
use sandtable_core::stats::Interval;
use sandtable_input::printable;
use sandtable_study::calibrate::{Bearing, Belief, Calibration, Shift};

fn having(study: &Calibration, bearing: Bearing) -> Vec<&Shift> {
    study.estimates.iter().filter(|shift| shift.bearing == bearing).collect()
}

/// Empty where there are no estimates.
pub fn count(study: &Calibration) -> String {
    let [moved, unmoved, unseen] =
        [Bearing::Moved, Bearing::Unmoved, Bearing::Unseen].map(|bearing| having(study, bearing).len());
    match study.estimates[..] {
        [] => String::new(),
        _ => {
            format!("{moved} moved, {unmoved} stayed much as they were, and the evidence cannot see {unseen}")
        }
    }
}

pub fn parts(study: &Calibration) -> Vec<Part> {
    let moved = having(study, Bearing::Moved);
    let spans: Vec<Span> = moved.iter().filter_map(|shift| span(shift)).collect();
    let title = "Each range, or the share of the draws that has a setting";
    let mut parts = Vec::from_iter((!moved.is_empty()).then(|| Part {
        heading: "The estimates that moved",
        chart: Some(("estimates", spans::chart(title, &Key { band: "", mark: "" }, &spans))),
        table: Table::new(
            &["Estimate that moved", "Setting", "Before", "After"],
            moved.iter().flat_map(|shift| lines(shift)),
        ),
        ..Part::default()
    }));
    let others = [
        (
            Bearing::Unmoved,
            "The estimates that stayed",
            "The evidence depends on these, and leaves each much as it was.",
        ),
        (
            Bearing::Unseen,
            "The estimates that the evidence cannot see",
            "It depends on each of these too little to tell, so they keep their ranges.",
        ),
    ];
    for (bearing, heading, text) in others {
        let shifts = having(study, bearing);
        let line = |shift: &&Shift| row(&shift.path, [stated(&shift.before)]);
        let table = Table::new(&["Estimate", "Is"], shifts.iter().map(line));
        parts.extend((!shifts.is_empty()).then(|| Part {
            heading,
            text: text.to_owned(),
            table,
            is_detail: true,
            ..Part::default()
        }));
    }
    parts
}

fn interval(belief: &Belief) -> Option<Interval> {
    Some(Interval { value: belief.value.as_f64()?, low: belief.low?, high: belief.high? })
}

/// A setting's share of the draws, before and after.
fn shares_of(shift: &Shift, setting: &str) -> [f64; 2] {
    [&shift.before, &shift.after].map(|belief| belief.shares.get(setting).copied().unwrap_or(0.0))
}

/// Where there are few settings, it is the share of the one that gained most.
fn span(shift: &Shift) -> Option<Span> {
    let gain = |setting: &String| {
        let [before, after] = shares_of(shift, setting);
        after - before
    };
    let (name, unit, [before, after]) =
        match shift.before.shares.keys().max_by(|a, b| gain(a).total_cmp(&gain(b))) {
            Some(setting) => {
                let bar = |share: f64| Interval { value: share, low: 0.0, high: share }.times(100.0);
                (format!("{} = {setting}", shift.path), "%", shares_of(shift, setting).map(bar))
            }
            None => (shift.path.clone(), "", [interval(&shift.before)?, interval(&shift.after)?]),
        };
    Some(Span { name, unit, before, after, band: None, marks: Vec::new() })
}

/// One for each setting where there are few, and else one for the range.
fn lines(shift: &Shift) -> Vec<Vec<String>> {
    if shift.before.shares.is_empty() {
        return vec![row(&shift.path, [String::new(), stated(&shift.before), stated(&shift.after)])];
    }
    let line = |(at, setting): (usize, &String)| {
        let shares = shares_of(shift, setting).map(whole_percent);
        row(if at == 0 { &shift.path } else { "" }, [printable(setting)].into_iter().chain(shares))
    };
    shift.before.shares.keys().enumerate().map(line).collect()
}

/// A whole number as it is, and any other to three digits.
fn short(number: f64) -> f64 {
    if number.fract() == 0.0 { number } else { format!("{number:.2e}").parse().unwrap_or(number) }
}

fn setting(belief: &Belief) -> String {
    belief
        .value
        .as_f64()
        .map_or_else(|| belief.value.as_str().unwrap_or_default().to_owned(), |number| number.to_string())
}

fn stated(belief: &Belief) -> String {
    match interval(belief) {
        Some(Interval { value, low, high }) => {
            format!("{} ({} to {})", short(value), short(low), short(high))
        }
        None => printable(&setting(belief)),
    }
}

pub fn frame(study: &Calibration) -> PolarsResult<DataFrame> {
    let shifts = || study.estimates.iter();
    let bearing = |shift: &Shift| match shift.bearing {
        Bearing::Moved => "moved",
        Bearing::Unmoved => "unmoved",
        Bearing::Unseen => "unseen",
    };
    let mut columns = vec![
        frames::text("path", shifts().map(|shift| shift.path.as_str())),
        frames::text("bearing", shifts().map(bearing)),
        Column::new("change".into(), shifts().map(|shift| shift.change).collect::<Vec<_>>()),
    ];
    let before: Vec<&Belief> = shifts().map(|shift| &shift.before).collect();
    let after: Vec<&Belief> = shifts().map(|shift| &shift.after).collect();
    for (name, beliefs) in [("before", before), ("after", after)] {
        columns.extend([
            Column::new(name.into(), beliefs.iter().map(|belief| setting(belief)).collect::<Vec<_>>()),
            Column::new(
                format!("{name}_low").into(),
                beliefs.iter().map(|belief| belief.low).collect::<Vec<_>>(),
            ),
            Column::new(
                format!("{name}_high").into(),
                beliefs.iter().map(|belief| belief.high).collect::<Vec<_>>(),
            ),
        ]);
    }
    frames::table(columns)
}
