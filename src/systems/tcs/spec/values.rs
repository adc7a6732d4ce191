//! Small values with a spelling of their own: times and movement points.

use crate::input::spelt;
use serde::Deserialize;
use serde::de::{Deserializer, Error, Visitor};

/// Minutes after midnight, written `0600`, `600` or `06:00`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Time(pub u16);

spelt!(Time, { "type": ["string", "integer"], "examples": ["0600", "06:00"] });
spelt!(Points, { "type": ["number", "string"], "examples": [2, 0.5, "1/3"] });

impl TryFrom<String> for Time {
    type Error = String;

    fn try_from(text: String) -> Result<Time, String> {
        let digits: String = text.split(':').take(2).map(str::trim).collect();
        let has_minutes = text.split(':').nth(1).is_none_or(|minutes| minutes.trim().len() == 2);
        match digits.parse::<u16>() {
            Ok(time @ 1..=99) if digits.len() < 3 => Err(format!(
                "`{text}` is ambiguous: write \"{time:02}00\" for the hour, or \"00{time:02}\" for minutes past midnight"
            )),
            Ok(time @ ..=2400) if time % 100 < 60 && has_minutes => {
                Ok(Time(time / 100 % 24 * 60 + time % 100))
            }
            _ => Err(format!("`{text}` is not a time of day, such as \"0620\"")),
        }
    }
}

impl std::fmt::Display for Time {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:02}{:02}", self.0 / 60, self.0 % 60)
    }
}

/// Movement points in sixths, so that halves and thirds are whole. Written `2`, `0.5` or `"1/3"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Points(pub u8);

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Points, D::Error> {
        struct Spelling;
        impl Visitor<'_> for Spelling {
            type Value = Points;
            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("movement points, such as 2 or \"1/3\"")
            }
            fn visit_f64<E: Error>(self, points: f64) -> Result<Points, E> {
                let sixths = (points * 6.0).round();
                if (1.0..=240.0).contains(&sixths) && (points * 6.0 - sixths).abs() < 0.05 {
                    return Ok(Points(sixths as u8));
                }
                Err(E::custom(format!("{points} is not a number of sixths from 1/6 to 40")))
            }
            fn visit_i64<E: Error>(self, points: i64) -> Result<Points, E> {
                self.visit_f64(points as f64)
            }
            fn visit_str<E: Error>(self, text: &str) -> Result<Points, E> {
                let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
                match [top, bottom].map(|part| part.trim().replace(',', ".").parse::<f64>()) {
                    [Ok(top), Ok(bottom)] => self.visit_f64(top / bottom),
                    _ => Err(E::invalid_value(serde::de::Unexpected::Str(text), &self)),
                }
            }
        }
        deserializer.deserialize_any(Spelling)
    }
}
