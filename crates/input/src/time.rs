//! Times of day, as people and spreadsheets spell them.

use super::spelt;
use serde::Deserialize;

/// Minutes after midnight, written `0600`, `600`, `06:00`, `06:00:00` or `6:00 AM`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Time(pub u16);

spelt!(Time, { "type": ["string", "integer"], "examples": ["0600", "06:00", "6:00 AM"] });

/// Each way to end a time on a 12-hour clock, with the hour at which that half of the day starts.
const HALVES: [(&str, u16); 6] = [("am", 0), ("a.m.", 0), ("a.m", 0), ("pm", 12), ("p.m.", 12), ("p.m", 12)];

impl std::str::FromStr for Time {
    type Err = String;

    fn from_str(text: &str) -> Result<Time, String> {
        let malformed = || format!("`{text}` is not a time of day, such as \"0620\" or \"6:20 AM\"");
        let lowered = text.trim().to_lowercase();
        let (clock, half) = HALVES
            .iter()
            .find_map(|&(ending, start)| Some((lowered.strip_suffix(ending)?, Some(start))))
            .unwrap_or((&lowered, None));
        // Without AM or PM, `8.40` may be a spreadsheet's decimal.
        let parts: Vec<&str> =
            clock.split(|mark| mark == ':' || mark == '.' && half.is_some()).map(str::trim).collect();
        let number = |part: &&str| part.parse::<u16>().ok().filter(|_| !part.starts_with('+'));
        let numbers: Option<Vec<u16>> = parts.iter().map(number).collect();
        let numbers =
            numbers.filter(|_| parts[1..].iter().all(|part| part.len() == 2)).ok_or_else(malformed)?;
        let (hour, minute) = match numbers[..] {
            [hour] if parts[0].len() < 3 && half.is_some() => (hour, 0),
            [short] if short > 0 && parts[0].len() < 3 => {
                return Err(format!(
                    "`{text}` is ambiguous: write \"{short:02}00\" for the hour, or \"00{short:02}\" for minutes past midnight"
                ));
            }
            [both] => (both / 100, both % 100),
            [hour, minute] | [hour, minute, 0] => (hour, minute),
            [_, _, _] => return Err(format!("`{text}` has seconds, and times are in whole minutes")),
            _ => return Err(malformed()),
        };
        match half {
            _ if minute >= 60 => Err(malformed()),
            Some(start) if (1..=12).contains(&hour) => Ok(Time((start + hour % 12) * 60 + minute)),
            Some(_) => Err(format!("`{text}` has AM or PM, so its hour must be from 1 to 12")),
            None if hour < 24 || hour == 24 && minute == 0 => Ok(Time(hour % 24 * 60 + minute)),
            None => Err(malformed()),
        }
    }
}

impl TryFrom<String> for Time {
    type Error = String;

    fn try_from(text: String) -> Result<Time, String> {
        text.parse()
    }
}

impl std::fmt::Display for Time {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:02}{:02}", self.0 / 60, self.0 % 60)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_on_either_clock() {
        for (wanted, spellings) in [
            ("1300", &["01:00:00 PM", "13:00:00", "1 PM", "1pm", "1:00\u{202f}PM", "1300", "13:00"][..]),
            ("0840", &["8:40 AM", "8:40am", "8.40 a.m.", "840 AM", "840", "8:40", "08:40:00"]),
            ("2040", &["8.40 p.m.", "8:40\u{a0}P.M."]),
            ("0000", &["12:00 AM", "12 am", "0", "0000", "2400", "24:00"]),
            ("0030", &["12:30 AM", "0:30", "0030"]),
            ("1230", &["12:30 PM", "1230"]),
        ] {
            for text in spellings {
                assert_eq!(text.parse::<Time>().unwrap().to_string(), wanted, "{text}");
            }
        }
    }

    #[test]
    fn what_is_not_plainly_a_time_is_refused_with_the_cause() {
        for (cause, spellings) in [
            ("has seconds", &["13:00:30", "01:00:01 PM"][..]),
            ("from 1 to 12", &["13:00 AM", "13:00 PM", "0:30 PM"]),
            ("ambiguous", &["8", "13"]),
            (
                "not a time",
                &[
                    "",
                    "PM",
                    "8.40",
                    "8:4",
                    "8:60",
                    "2401",
                    "8.4 pm",
                    "13:00:00 UTC",
                    "1:00:00:00",
                    "65535:00",
                ],
            ),
        ] {
            for text in spellings {
                assert!(text.parse::<Time>().unwrap_err().contains(cause), "{text}");
            }
        }
    }
}
