//! A calibration's answer, in sentences.

use crate::figures::whole_percent;
use crate::trials::span;
use sandtable_core::stats::Interval;
use sandtable_core::{Layout, Side};
use sandtable_study::calibrate::{Agreement, Calibration, Lesson};

/// A range that loses less than this share of its width is about as it was.
const LITTLE: f64 = 0.1;
/// A range whose half is under this has too little width to lose.
const PINNED: f64 = 0.01;
/// More playtests that would take less than this share off it are not worth playing for that.
const NOTHING: f64 = 0.01;

pub fn headline(study: &Calibration) -> String {
    let has_bands = study.figures.iter().any(|figure| figure.is_band());
    let evidence = if has_bands { "the evidence" } else { "the table" };
    match study.agrees {
        None => "Interrupted".to_owned(),
        Some(true) => format!("The simulation fits {evidence}"),
        Some(false) => format!("The simulation does not fit {evidence}"),
    }
}

fn with_range(score: Interval) -> String {
    format!("{} ({})", whole_percent(score.value), span(score.into()))
}

pub fn grounds(layout: &Layout, study: &Calibration) -> String {
    let side = &layout.sides[Side::First].name;
    let Some(before) = study.before else { return "It had yet to finish its first draws.".to_owned() };
    let mut sentences = study.misfits.clone();
    sentences.push(format!(
        "Over the estimates as they are stated, the {side} side scores {}.",
        with_range(before)
    ));
    if let Some(after) = study.after.filter(|_| !study.estimates.is_empty()) {
        let lost = 1.0 - after.half_width() / before.half_width().max(1e-9);
        let change = match lost {
            _ if before.half_width().max(after.half_width()) < PINNED => "narrow either way".to_owned(),
            LITTLE.. => format!("{} narrower", whole_percent(lost)),
            _ if lost > -LITTLE => "about as wide".to_owned(),
            _ => "wider".to_owned(),
        };
        sentences.push(format!(
            "With the evidence weighed it scores {}, and the range is {change}.",
            with_range(after)
        ));
    }
    let unusual = study.figures.iter().filter(|figure| figure.agreement == Agreement::Unusual);
    let unusual: Vec<String> = unusual.map(|figure| format!("`{}`", figure.name)).collect();
    if !unusual.is_empty() {
        sentences.push(format!("It seldom gives what was noted for {}.", unusual.join(", ")));
    }
    let tests: Vec<_> = study.figures.iter().filter(|figure| figure.is_test).collect();
    if !tests.is_empty() {
        let met = tests.iter().filter(|figure| figure.agreement == Agreement::Fits).count();
        sentences
            .push(format!("Of the bands that were left out as a test, it fits {met} of {}.", tests.len()));
    }
    if !study.misfits.is_empty() {
        sentences.push(
            "Do not rely on these odds: a rule, a value with no range or the way of playing differs from the real one.".to_owned(),
        );
    }
    sentences.join(" ")
}

/// The scenario with some variants.
pub fn setting(variants: &[String]) -> String {
    if variants.is_empty() { "as it stands".to_owned() } else { format!("with {}", variants.join(", ")) }
}

pub fn next_playtest(lesson: &Lesson) -> String {
    let Lesson { games, narrowing, note, variants, .. } = lesson;
    if *narrowing < NOTHING {
        return format!("nothing, as {games} more games would hardly narrow the range");
    }
    let note = note
        .as_ref()
        .map(|column| format!("; after the winner, {column} is most worth noting"))
        .unwrap_or_default();
    format!(
        "{games} more games {} would narrow the range by about {}{note}",
        setting(variants),
        whole_percent(*narrowing)
    )
}
