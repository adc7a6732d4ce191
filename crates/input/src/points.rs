//! Movement points, as the files spell them.

use super::spelt;
use serde::Deserialize;
use serde::de::{Deserializer, Error, Visitor};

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

spelt!(Points, { "type": ["number", "string"], "examples": [2, 0.5, "1/3"] });
