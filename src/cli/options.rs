//! The options that mean the same in every command, and their spellings.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use sandtable_input::{Effort, Request};
use sandtable_study::runner::Batch;
use sandtable_study::{Band, Shard};
use std::hash::BuildHasher;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

const MOST_THREADS: usize = 1024;

/// What to load.
#[derive(clap::Args)]
pub struct Scenario {
    /// A built-in name (see `sandtable list`), a file, or a folder that holds scenario.toml
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    scenario: String,
    /// Apply one of the scenario's variants; repeatable
    #[arg(long, value_name = "NAME")]
    variant: Vec<String>,
    /// Have a side played by a built-in policy or a file; repeatable [default: fitted]
    #[arg(long, value_name = "SIDE=NAME", value_parser = pair)]
    policy: Vec<(String, String)>,
    /// Replace any value that `show` prints, a list by commas; repeatable
    #[arg(long, value_name = "PATH=VALUE", value_parser = pair)]
    set: Vec<(String, String)>,
    #[command(flatten)]
    fit: Fit,
}

impl Scenario {
    pub fn request(self) -> Request {
        let request = self.fit.effort.into_iter().fold(Request::new(self.scenario), Request::fit);
        let request = self.variant.into_iter().fold(request, Request::variant);
        let request =
            self.policy.into_iter().fold(request, |request, (side, name)| request.policy(side, name));
        self.set.into_iter().fold(request, |request, (path, value)| request.set(path, value))
    }
}

/// How hard to fit.
#[derive(clap::Args)]
pub struct Fit {
    /// The effort spent on the policy `fitted`; with none, `best` stands in [default: normal]
    #[arg(long = "fit", value_name = "EFFORT", value_parser = effort(), ignore_case = true, overrides_with = "effort")]
    pub effort: Option<Effort>,
}

fn effort() -> impl TypedValueParser<Value = Effort> {
    PossibleValuesParser::new(Effort::ALL.map(Effort::word))
        .map(|word| Effort::named(&word).unwrap_or(Effort::Normal))
}

#[derive(Clone, Copy, Debug)]
pub struct Seed {
    pub value: u64,
    pub is_drawn: bool,
}

/// Which dice to play with, and whether to check the play.
#[derive(clap::Args)]
pub struct Chance {
    /// A whole number, or `random` to draw one
    #[arg(long, value_name = "S", default_value = "1", value_parser = seed, allow_negative_numbers = true)]
    pub seed: Seed,
    /// Check every event against the rules' invariants; a breach exits 3
    #[arg(long)]
    pub audit: bool,
}

/// Whether to replace what would otherwise be refused.
#[derive(clap::Args)]
pub struct Force {
    /// Replace unfinished or costly work, and files that sandtable did not write or that have been edited
    #[arg(long)]
    pub force: bool,
}

/// How many threads play.
#[derive(clap::Args)]
pub struct Threads {
    /// How many threads play [default: every core]
    #[arg(long, value_name = "T", value_parser = threads, allow_negative_numbers = true)]
    pub threads: Option<NonZeroUsize>,
}

/// Where a command's folder goes.
#[derive(clap::Args)]
pub struct Out {
    /// The folder to write [default: a new one under reports/runs/]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

/// What counts as balanced.
#[derive(clap::Args)]
pub struct Balance {
    /// The first side's scores that count as balanced, in percent
    #[arg(long, value_name = "LOW..HIGH", default_value = "40..60", value_parser = band)]
    pub band: Band,
}

/// Whether a study of several batches keeps their rows.
#[derive(clap::Args)]
pub struct Rows {
    /// Keep a row for each playout, in a Parquet file for each batch
    #[arg(long)]
    pub rows: bool,
    /// Keep no rows, which is the default
    #[arg(long = "no-rows", hide = true, conflicts_with = "rows")]
    _no_rows: bool,
}

/// Changes to price at each setting of a study.
#[derive(clap::Args)]
pub struct Arms {
    /// Also give the range of this arm's effect and fair price, as `compare` spells it; repeatable
    #[arg(long, value_name = "ARM")]
    pub arm: Vec<String>,
    /// A study writes no rows in any case
    #[arg(long = "no-rows", hide = true)]
    _no_rows: bool,
}

pub fn pair(text: &str) -> Result<(String, String), String> {
    let (left, right) = text.split_once('=').ok_or("it needs an `=`")?;
    Ok((left.trim().to_owned(), right.trim().to_owned()))
}

/// A drawn seed is below 2^53, so that JSON readers keep it exactly.
pub fn seed(text: &str) -> Result<Seed, String> {
    if text.eq_ignore_ascii_case("random") {
        return Ok(Seed {
            value: std::hash::RandomState::new().hash_one(std::process::id()) >> 11,
            is_drawn: true,
        });
    }
    let value = text.replace('_', "").parse().map_err(|_| "a seed is a whole number from 0, or `random`")?;
    Ok(Seed { value, is_drawn: false })
}

pub fn shard(text: &str) -> Result<Shard, String> {
    let read = |(number, of): (&str, &str)| Some(Shard { number: count(number).ok()?, of: count(of).ok()? });
    let shard = text.split_once('/').and_then(read).filter(|shard| shard.is_valid());
    shard.ok_or_else(|| format!("expected K/N such as 1/8, with K from 1 to N and N up to {}", Shard::MOST))
}

/// A number and then one of `units`, each with its worth.
pub fn scaled(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.trim().to_lowercase();
    let read =
        |&(unit, worth): &(&str, f64)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * worth);
    units.iter().find_map(read).filter(|number| number.is_finite())
}

/// Much of the world writes ten thousand as `10.000`.
fn refuse_ambiguous(text: &str) -> Result<(), String> {
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let number = text.trim().trim_end_matches(|letter: char| letter.is_alphabetic() || letter == ' ');
    let Some((whole, rest)) = number.split_once('.') else { return Ok(()) };
    let may_lead = (1..=3).contains(&whole.len()) && is_digits(whole) && !whole.starts_with('0');
    if may_lead && rest.split('.').all(|group| group.len() == 3 && is_digits(group)) {
        let thousands = number.replace('.', "");
        return Err(format!(
            "it is ambiguous: its point may be for decimals or for thousands; for thousands, write {thousands}"
        ));
    }
    Ok(())
}

/// `100000`, `100_000`, `100,000`, `100k`, `1M` or `1e6`.
pub fn count(text: &str) -> Result<u64, String> {
    refuse_ambiguous(text)?;
    let grouped = text
        .split(',')
        .skip(1)
        .all(|group| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit()));
    let number =
        scaled(&text.replace(['_', ','], ""), &[("k", 1e3), ("m", 1e6), ("", 1.0)]).filter(|_| grouped);
    let whole = number.filter(|number| {
        (number - number.round()).abs() < 1e-4 && (0.0..=Batch::MOST_PLAYOUTS as f64).contains(number)
    });
    whole
        .map(|number| number.round() as u64)
        .ok_or_else(|| "expected a whole number up to 1e10, such as 100000, 100k or 1M".to_owned())
}

pub fn playouts(text: &str) -> Result<u64, String> {
    Some(count(text)?).filter(|&count| count > 0).ok_or_else(|| "a run needs at least 1 playout".to_owned())
}

/// Percentage points, as a fraction.
pub fn points(text: &str) -> Result<f64, String> {
    let fraction =
        scaled(text, &[("%", 0.01), ("", 0.01)]).filter(|fraction| (1e-5..=0.5).contains(fraction));
    fraction.ok_or_else(|| "expected percentage points from 0.001 to 50, such as 0.5".to_owned())
}

pub fn time(text: &str) -> Result<Duration, String> {
    refuse_ambiguous(text)?;
    let seconds =
        scaled(text, &[("ms", 1e-3), ("s", 1.0), ("min", 60.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)]);
    let time = seconds
        .filter(|&seconds| seconds > 0.0)
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| "expected a time above zero, such as 30, 30s, 5m or 1h".to_owned())
}

pub fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let threads = text.parse::<NonZeroUsize>().ok().filter(|threads| threads.get() <= MOST_THREADS);
    threads.ok_or_else(|| format!("expected 1 to {MOST_THREADS}"))
}

pub fn band(text: &str) -> Result<Band, String> {
    let edge = |text| Some(scaled(text, &[("%", 1.0), ("", 1.0)])? / 100.0);
    let band = text
        .split_once("..")
        .or(text.split_once('-'))
        .and_then(|(low, high)| Band::new(edge(low)?, edge(high)?));
    // Fractions, as the summary gives the band, would read as a band under one percent.
    band.filter(|band| band.high > 0.01)
        .ok_or_else(|| "expected two percentages, the lower first, such as 45..55".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_has_several_spellings() {
        for text in ["100000", "100_000", "100,000", "100k", "100K", "0.1M", "1e5"] {
            assert_eq!(playouts(text), Ok(100_000), "{text}");
        }
        for text in ["0", "-5", "1.5", "1,5k", "1e11", "nan", "inf", "", "many"] {
            assert!(playouts(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_point_before_three_digits_may_be_for_thousands_and_is_refused() {
        for text in ["10.000", "1.000.000", "1.500k", "250.000 "] {
            assert!(playouts(text).unwrap_err().contains("ambiguous"), "{text}");
        }
        assert!(playouts("10.000").unwrap_err().ends_with("write 10000"));
        assert!(time("3.600s").unwrap_err().contains("ambiguous"));
        assert_eq!(["0.001M", "1.5k", "1.000e3"].map(playouts), [Ok(1000), Ok(1500), Ok(1000)]);
    }

    #[test]
    fn times_points_and_bands_read_as_people_write_them() {
        assert_eq!(["90", "90s", "1.5m", "90000ms"].map(time), [(); 4].map(|()| Ok(Duration::from_secs(90))));
        assert_eq!(points("0.5%"), Ok(0.005));
        assert_eq!((band("40..60"), band("40-60%")), (Ok(Band::default()), Ok(Band::default())));
        assert!(
            time("1e300").is_err()
                && points("0").is_err()
                && band("60..40").is_err()
                && band("0.4..0.6").is_err()
        );
        assert!(seed("random").unwrap().value < 1 << 53);
        assert_eq!(shard("03/16"), Ok(Shard { number: 3, of: 16 }));
        assert!(["0/4", "5/4", "1/0", "4", "-1/4", "1/1M", "1/2/3"].iter().all(|text| shard(text).is_err()));
    }
}
