//! A run's verdict in words, with its three errors: the dice, the players and the estimates.

use super::digest::{Table, row};
use super::figures::{heading, percent, roughly, thousands, whole_percent};
use super::trials::span;
use sandtable_core::stats::Interval;
use sandtable_core::{Layout, Side};
use sandtable_input::{Effort, printable};
use sandtable_study::{Run, Summary, Verdict, cap_advice};

pub fn verdict_in(layout: &Layout, verdict: Verdict) -> String {
    match verdict {
        Verdict::Balanced => "Balanced".to_owned(),
        Verdict::Favours(side) => format!("Favours the {} side", layout.sides[side].name),
        Verdict::Undecided(_) | Verdict::Close => "Undecided".to_owned(),
        Verdict::Unfinished => UNFINISHED.to_owned(),
        Verdict::Unplayed => UNPLAYED.to_owned(),
    }
}

/// The headline where unfinished games are why there is no verdict.
pub const UNFINISHED: &str = "Undecided, as games were left unfinished";
/// The headline where there is no playout.
pub const UNPLAYED: &str = "No verdict";
/// Its grounds.
pub const NO_PLAYOUTS: &str = "No playout was completed, so there is nothing to judge.";

/// The sentence that ends the grounds under [`UNFINISHED`].
pub fn unfinished_advice(layout: &Layout) -> String {
    format!(
        "An unfinished game could have gone either way, so more playouts will not settle it: {}.",
        cap_advice(layout)
    )
}

/// A summary, with what it takes to put its verdict into words.
#[derive(Clone, Copy)]
pub struct Judged<'a> {
    pub layout: &'a Layout,
    pub summary: &'a Summary,
    pub verdict: Verdict,
}

impl<'a> From<&'a Run<'a>> for Judged<'a> {
    fn from(run: &'a Run<'a>) -> Judged<'a> {
        Judged { layout: run.simulation.layout(), summary: &run.summary, verdict: run.verdict }
    }
}

impl Judged<'_> {
    /// A verdict that the estimates could overturn is not the headline.
    pub fn headline(self) -> String {
        let verdict = verdict_in(self.layout, self.verdict);
        match self.summary.range.estimates.map(span) {
            None => verdict,
            Some(span) if self.summary.holds == Some(true) => {
                format!("{verdict}, over all the estimates ({span})")
            }
            Some(span) if self.verdict.is_decided() => {
                format!("Depends on the estimates, which allow {span}")
            }
            Some(span) => format!("{verdict}, and the estimates allow {span}"),
        }
    }

    /// The side whose colour the headline takes.
    pub fn favoured(self) -> Option<Side> {
        self.verdict.favoured().filter(|_| self.summary.holds != Some(false))
    }

    /// Why the verdict is what it is, and whether it holds.
    pub fn grounds(self) -> String {
        if self.verdict == Verdict::Unplayed {
            return NO_PLAYOUTS.to_owned();
        }
        let sentences = [self.score(), self.advice(), self.estimates()];
        sentences.into_iter().filter(|sentence| !sentence.is_empty()).collect::<Vec<_>>().join(" ")
    }

    fn against_band(self) -> String {
        let band = self.summary.band;
        let [low, high] = [band.low, band.high].map(|edge| (edge * 1e6).round() / 1e4);
        let against = match self.verdict {
            Verdict::Balanced => "inside",
            Verdict::Favours(Side::First) => "above",
            Verdict::Favours(Side::Second) => "below",
            _ => "across an edge of",
        };
        format!("{against} the balanced band of {low} to {high}%")
    }

    fn score(self) -> String {
        let summary = self.summary;
        let name = &self.layout.sides[Side::First].name;
        let [value, interval] = percent(summary.score.interval());
        let [unfinished, _] = percent(summary.unfinished.interval());
        let against = self.against_band();
        if self.verdict == Verdict::Unfinished {
            let ends =
                if summary.players.is_some() { span(summary.range.players) } else { format!("{interval}%") };
            return format!(
                "A cap cut off {unfinished} of the games, so the {name} score could be from {ends}, {against}."
            );
        }
        let opening =
            if summary.range.estimates.is_some() { "With the values as estimated, the" } else { "The" };
        let errors = match summary.players {
            Some(_) => format!("dice {interval}%; players {}", span(summary.range.players)),
            None => format!("95% interval {interval}"),
        };
        let mut sentence = format!("{opening} {name} side scores {value} ({errors}), {against}.");
        if summary.unfinished.count > 0 {
            sentence +=
                &format!(" That allows for the {unfinished} of games that were unfinished going either way.");
        }
        sentence
    }

    /// What would decide it, where it is undecided.
    fn advice(self) -> String {
        match self.verdict {
            Verdict::Unfinished => unfinished_advice(self.layout),
            Verdict::Undecided(Some(playouts)) => {
                format!("About {} playouts would settle it, if the score holds.", roughly(playouts))
            }
            Verdict::Undecided(None) => "It sits on the edge, so more playouts may not settle it.".to_owned(),
            Verdict::Close
                if self.summary.players.as_ref().is_some_and(|players| players.fit == Effort::Thorough) =>
            {
                "More playouts will not settle that, and the fit is already the most thorough.".to_owned()
            }
            Verdict::Close => {
                "More playouts will not settle that, though a more thorough `--fit` may.".to_owned()
            }
            _ => String::new(),
        }
    }

    fn estimates(self) -> String {
        let summary = self.summary;
        let has_estimates = !summary.estimated_inputs.is_empty();
        let names: Vec<String> =
            summary.type_in_first.iter().map(|path| format!("`{}`", printable(path))).collect();
        let lead = if self.verdict.is_decided() {
            "That verdict does not hold over the estimates"
        } else {
            "The estimates matter too"
        };
        match (summary.holds, &summary.players, &names[..]) {
            (Some(true), ..) => String::new(),
            (None, Some(_), _) if summary.position.is_some() => {
                "The players are those of the whole game, and the estimates were not varied.".to_owned()
            }
            (Some(false), _, []) => {
                format!("{lead}, and no one of them stands out; `sandtable sensitivity` tries each.")
            }
            (Some(false), _, [name]) => {
                format!("{lead}: the true value of {name} would do most to settle it.")
            }
            (Some(false), _, [others @ .., last]) => {
                format!(
                    "{lead}: the true values of {} and {last} would do most to settle it.",
                    others.join(", ")
                )
            }
            (None, Some(players), _) if players.gain.len() == 2 && !players.interrupted => {
                if has_estimates { "No value has a range, so the estimates are taken as given." } else { "" }
                    .to_owned()
            }
            (None, ..) if has_estimates => {
                "That is for these policies alone, and the estimates were not varied.".to_owned()
            }
            (None, ..) => "That is for these policies alone.".to_owned(),
        }
    }

    /// How the players were fitted and what each could still gain, or nothing where none was.
    pub fn players(self) -> String {
        let Some(players) = &self.summary.players else { return String::new() };
        let name =
            |id: &String| self.layout.sides.iter().find(|side| side.id == *id).map_or("", |side| &side.name);
        let gain = |(id, gain): (&String, &Interval)| {
            format!("{} {:.1} (up to {:.1})", name(id), 100.0 * gain.value, 100.0 * gain.high)
        };
        let state = match players {
            _ if players.interrupted => "interrupted",
            _ if players.settled => "settled",
            _ => "not settled",
        };
        format!(
            "{} fit{}, {state} after {} round{} and {} playouts. Points still to gain: {}",
            heading(players.fit.word()),
            if players.adapted { ", adapted to the changes" } else { "" },
            players.rounds,
            if players.rounds == 1 { "" } else { "s" },
            thousands(players.playouts),
            players.gain.iter().map(gain).collect::<Vec<_>>().join(", ")
        )
    }

    /// Each fitted side's policies, with their shares.
    pub fn mixes(self) -> Table {
        let sides = self.summary.players.iter().flat_map(|players| &players.mix);
        let rows = sides.flat_map(|(id, mix)| {
            let side = self.layout.sides.iter().find(|side| side.id == *id).map_or("", |side| &side.name);
            mix.iter()
                .map(move |member| row(format!("{side} {}", member.name), [whole_percent(member.share)]))
        });
        Table::new(&["Policy", "Share"], rows)
    }
}
