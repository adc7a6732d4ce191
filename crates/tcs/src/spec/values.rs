//! Times of day, as the files spell them.

use sandtable_input::spelt;
use serde::Deserialize;

/// Minutes after midnight, written `0600`, `600` or `06:00`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Time(pub u16);

spelt!(Time, { "type": ["string", "integer"], "examples": ["0600", "06:00"] });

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
