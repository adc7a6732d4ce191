//! Numbers for people. Decimals follow the interval, and nearly all is never shown as all.

use sandtable_core::stats::Interval;

pub use sandtable_study::{thousands, whole_percent};

/// The decimals that show the first digit of a half-width.
fn decimals(half_width: f64) -> usize {
    if half_width > 0.0 { (-half_width.log10()).ceil().clamp(0.0, 9.0) as usize } else { 0 }
}

/// A number from 0 to 100, with more decimals where it would round to an end that it is not.
fn share(value: f64, least_decimals: usize) -> String {
    if value == 0.0 || value == 100.0 {
        return format!("{value:.0}");
    }
    let honest = |text: &String| !matches!(text.parse::<f64>(), Ok(0.0 | 100.0));
    (least_decimals..12)
        .map(|decimals| format!("{value:.decimals$}"))
        .find(honest)
        .unwrap_or_else(|| value.to_string())
}

/// A rate as a percentage, and its interval.
pub fn percent(rate: Interval) -> [String; 2] {
    let [value, low, high] = [rate.value, rate.low, rate.high]
        .map(|part| share(100.0 * part, decimals(100.0 * rate.half_width())));
    [format!("{value}%"), format!("{low} to {high}")]
}

/// A mean, and its interval.
pub fn number(mean: Interval) -> [String; 2] {
    signed(mean).map(|text| text.replace('+', ""))
}

/// A change, and its interval, with their signs.
pub fn signed(change: Interval) -> [String; 2] {
    let decimals = decimals(change.half_width()).clamp(1, 4);
    let [value, low, high] =
        [change.value, change.low, change.high].map(|part| match format!("{part:+.decimals$}") {
            text if text.parse() == Ok(0.0) => text[1..].to_owned(),
            text => text,
        });
    [value, format!("{low} to {high}")]
}

/// A count of at least 1, rounded up to two digits.
pub fn roughly(count: u64) -> String {
    thousands(count.next_multiple_of(10u64.pow(count.ilog10().saturating_sub(1))))
}

/// An id as words with a capital: `area_fire` as `Area fire`.
pub fn heading(id: &str) -> String {
    let mut name = String::new();
    sandtable_input::name_or_id(&mut name, id);
    name
}

#[cfg(test)]
mod tests {
    use super::*;
    use sandtable_core::stats::wilson;

    #[test]
    fn decimals_follow_the_interval() {
        assert_eq!(percent(wilson(50, 100)), ["50%", "40 to 60"]);
        assert_eq!(percent(wilson(5_120, 10_000)), ["51.2%", "50.2 to 52.2"]);
        assert_eq!(percent(wilson(512_345, 1_000_000)), ["51.23%", "51.14 to 51.33"]);
        assert_eq!(thousands(1_002_030), "1,002,030");
    }

    #[test]
    fn zero_has_no_sign() {
        assert_eq!(number(Interval { value: 0.8, low: -0.01, high: 1.7 }), ["0.8", "0.0 to 1.7"]);
    }

    #[test]
    fn only_all_is_a_hundred_percent() {
        assert_eq!(percent(wilson(2_499, 2_500))[0], "99.96%");
        assert_eq!(percent(wilson(1, 2_500))[0], "0.04%");
        assert_eq!(percent(wilson(1, 1)), ["100%", "21 to 100"]);
    }
}
