//! A value to vary and the settings to give it: `a..b`, `a..b:step` or a list.

use sandtable_input::{InputError, Node, Place, Result, printable};
use serde::Serialize;

const MOST_VALUES: i64 = 100_000;
const DAY: i64 = 24 * 60;

/// A value that is varied, and its settings.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Axis {
    /// As `--set` takes it.
    pub path: String,
    /// At least one, as `--set` takes them.
    pub values: Vec<String>,
}

impl Axis {
    /// A range of decimals with no step is cut into `parts`. `scenario` tells whether the value is a time.
    pub(super) fn new(path: &str, text: &str, scenario: &Node, parts: i64) -> Result<Axis> {
        let place = Place::new(format!("--vary {path}={text}"));
        let is_time = |text: &str| {
            text.contains(':') || text.len() == 4 && text.starts_with('0') && !text.contains('.')
        };
        let was_time = scenario.at(path).is_some_and(|now| {
            now.literal().starts_with('"')
                && now.as_setting().len() >= 4
                && minutes(&now.as_setting()).is_some()
        });
        let was_whole = scenario.at(path).is_some_and(|now| now.literal().parse::<i64>().is_ok());
        if let Some(number) =
            text.split("..").flat_map(|end| end.split(':')).find(|end| may_be_thousands(end))
            && was_whole
        {
            let number = number.trim();
            return Err(place.error(format!("`{number}` could be a decimal, or thousands")).help(format!(
                "write {} for thousands, or {number}0 for the decimal",
                number.replace('.', "")
            )));
        }
        let values = match text.split_once("..") {
            Some((low, rest)) if was_time || is_time(low.trim()) => times(low.trim(), rest.trim()),
            Some((low, rest)) => numbers(low.trim(), rest.trim_start_matches('=').trim(), parts),
            // Semicolons part values that are themselves lists.
            None => Ok(text
                .split(if text.contains(';') { ';' } else { ',' })
                .map(|value| printable(value).trim().to_owned())
                .filter(|value| !value.is_empty())
                .collect()),
        };
        let values: Vec<String> = values.map_err(|error| error.or_at(&place))?;
        place.require(!values.is_empty(), "there are no values")?;
        Ok(Axis { path: printable(path), values })
    }

    /// Where each value stands on a chart: itself if all are plain numbers in order, and else its place.
    pub fn positions(&self) -> Vec<f64> {
        let number = |value: &String| {
            value
                .parse()
                .ok()
                .filter(|number: &f64| number.is_finite() && (number.abs() < 1.0 || !value.starts_with('0')))
        };
        let numbers: Option<Vec<f64>> = self.values.iter().map(number).collect();
        numbers
            .filter(|numbers| numbers.is_sorted_by(|a, b| a < b))
            .unwrap_or_else(|| (0..self.values.len()).map(|at| at as f64).collect())
    }
}

/// Whether it is like `10.000`, which is ten thousand in much of the world.
fn may_be_thousands(number: &str) -> bool {
    number.trim().trim_start_matches(['=', '-']).split_once('.').is_some_and(|(whole, rest)| {
        let are_digits = whole.bytes().chain(rest.bytes()).all(|byte| byte.is_ascii_digit());
        are_digits && (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
    })
}

fn malformed() -> InputError {
    InputError::new("this is not a range")
        .help("write `2..8`, `0..40:5`, `0500..0800:20` in minutes, or a list such as `2,4,8`")
}

/// From `low` to `high`, both included.
fn steps(low: i64, high: i64, step: i64) -> Result<impl Iterator<Item = i64>> {
    if low > high || step <= 0 {
        return Err(InputError::new("a range runs from the lower value to the higher, by a step above 0"));
    } else if (high - low) / step >= MOST_VALUES {
        return Err(InputError::new(format!("a range may have at most {MOST_VALUES} values"))
            .help("give a step, as in `0..200:20`"));
    }
    Ok((low..=high).step_by(step as usize))
}

/// Counted in millionths, so that steps do not drift.
fn numbers(low: &str, rest: &str, parts: i64) -> Result<Vec<String>> {
    const ONE: i64 = 1_000_000;
    let read = |text: &str| {
        let number = text.trim().parse::<f64>().ok().filter(|number| number.abs() < 1e9);
        number.map(|number| (number * ONE as f64).round() as i64).ok_or_else(malformed)
    };
    let (high, step) = rest.split_once(':').map_or((rest, None), |(high, step)| (high, Some(step)));
    let is_whole = !low.contains('.') && !high.contains('.');
    let low = read(low)?;
    let high = read(high)?;
    let step = step.map_or(Ok(if is_whole { ONE } else { ((high - low) / parts).max(1) }), read)?;
    Ok(steps(low, high, step)?.map(|value| (value as f64 / ONE as f64).to_string()).collect())
}

fn minutes(time: &str) -> Option<i64> {
    time.parse().ok().map(|sandtable_input::Time(minutes)| minutes.into())
}

/// The step is in minutes, and an hour if it is left out. A range may pass midnight.
fn times(low: &str, rest: &str) -> Result<Vec<String>> {
    let stepped = rest.rsplit_once(':').filter(|(high, _)| high.len() > 2);
    let (high, step) = stepped.map_or((rest, Some(60)), |(high, step)| (high, step.trim().parse().ok()));
    let (Some(low), Some(high), Some(step)) = (minutes(low), minutes(high), step) else {
        return Err(malformed());
    };
    Ok(steps(low, low + (high - low).rem_euclid(DAY), step)?
        .map(|time| format!("{:02}{:02}", time % DAY / 60, time % 60))
        .collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(path: &str, text: &str) -> Result<String> {
        let scenario = sandtable_input::Reader::open_text(
            &sandtable_input::Registry::new("").scenarios,
            "a.toml",
            "format = 1\nclock.first_turn = \"0600\"\nb = 1500",
        )?;
        Ok(Axis::new(path, text, &scenario, 4)?.values.join(" "))
    }

    #[test]
    fn ranges_steps_times_and_lists_give_their_values() {
        for (path, text, expected) in [
            ("a", "-1..2", "-1 0 1 2"),
            ("a", "0..45:20", "0 20 40"),
            ("a", "0.1..0.3:0.1", "0.1 0.2 0.3"),
            ("a", "0.5..1.5", "0.5 0.75 1 1.25 1.5"),
            ("a", "1000..1002", "1000 1001 1002"),
            ("a", "true, false", "true false"),
            ("a", "x,y; z", "x,y z"),
            ("a", "05:20..06:20:20", "0520 0540 0600 0620"),
            ("a", "11:00 AM..1:00 PM", "1100 1200 1300"),
            ("clock.first_turn", "2300..0100", "2300 0000 0100"),
        ] {
            assert_eq!(values(path, text).unwrap(), expected);
        }
        for text in ["3..1", "1..3:0", "1..", "a..b", "", "0..1e300", "0..999999", "nan..1", "0500..2500"] {
            assert!(values("a", text).unwrap_err().to_string().starts_with("--vary a="), "{text}");
        }
    }

    #[test]
    fn a_point_that_may_part_thousands_is_refused_for_a_whole_number() {
        for text in ["1.000..2.000", "0..3000:1.000"] {
            assert!(
                values("b", text).unwrap_err().to_string().contains("write 1000 for thousands"),
                "{text}"
            );
        }
        assert_eq!(values("b", "0.125..0.250:0.125").unwrap(), "0.125 0.25");
        assert_eq!(values("a", "1.000..2.000:1").unwrap(), "1 2");
    }
}
