//! Small values with a spelling of their own: bands, times, movement points and colours.

use crate::input::At;
use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::{Deserializer, Error, Visitor};

/// A table keyed by the lowest value of each band. It has at least one band.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "IndexMap<String, At<T>>")]
pub struct Bands<T>(Vec<(i16, At<T>)>);

impl<T> TryFrom<IndexMap<String, At<T>>> for Bands<T> {
    type Error = String;

    fn try_from(table: IndexMap<String, At<T>>) -> Result<Self, String> {
        let band = |(key, value): (String, At<T>)| match key.parse() {
            Ok(from) => Ok((from, value)),
            Err(_) => Err(format!("`{key}` is not a whole number; each key is the lowest value of its band")),
        };
        let mut bands: Vec<(i16, At<T>)> = table.into_iter().map(band).collect::<Result<_, _>>()?;
        bands.sort_by_key(|&(from, _)| from);
        match bands.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(format!("two bands start at {}", pair[0].0)),
            None if !(1..=100).contains(&bands.len()) => Err("there must be 1 to 100 bands".into()),
            None => Ok(Bands(bands)),
        }
    }
}

impl<T> Bands<T> {
    /// Each band's lowest value, with what it holds.
    pub fn iter(&self) -> impl Iterator<Item = (i32, &At<T>)> {
        self.0.iter().map(|(from, value)| (i32::from(*from), value))
    }

    /// The number of the band that holds `value`. Values under every band are in the first.
    pub fn position(&self, value: i32) -> usize {
        self.0.partition_point(|&(from, _)| i32::from(from) <= value).saturating_sub(1)
    }

    pub fn at(&self, value: i32) -> &T {
        &self.0[self.position(value)].1
    }

    /// The lowest value of a band.
    pub fn start(&self, band: usize) -> i32 {
        self.0[band].0.into()
    }

    /// A band as a chart prints it: `6`, `7-8` or `101+`.
    pub fn label(&self, band: usize) -> String {
        match (self.start(band), self.0.get(band + 1).map(|&(next, _)| i32::from(next) - 1)) {
            (first, None) => format!("{first}+"),
            (first, Some(last)) if first == last => first.to_string(),
            (first, Some(last)) => format!("{first}-{last}"),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = &At<T>> {
        self.0.iter().map(|(_, value)| value)
    }
}

/// Minutes after midnight, written `0600`, `600` or `06:00`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Time(pub u16);

impl TryFrom<String> for Time {
    type Error = String;

    fn try_from(text: String) -> Result<Time, String> {
        let digits: String = text.split(':').take(2).collect();
        match digits.parse::<u16>() {
            Ok(time) if time < 2400 && time % 100 < 60 && (digits.len() > 2 || time == 0) => {
                Ok(Time(time / 100 * 60 + time % 100))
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

/// Red, green and blue, written `#rrggbb`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub [u8; 3]);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Colour, String> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let [_, colour @ ..] = digits
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .ok_or_else(|| format!("`{text}` is not a colour, such as \"#a9ab72\""))?
            .to_be_bytes();
        Ok(Colour(colour))
    }
}
