//! The day of a battle.

use sandtable_input::spelt;
use serde::Deserialize;

/// Year, month and day, written `1945-01-10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Date([u16; 3]);

spelt!(Date, { "type": "string", "format": "date" });

impl TryFrom<String> for Date {
    type Error = String;

    fn try_from(text: String) -> Result<Date, String> {
        let parts: Option<Vec<u16>> =
            text.trim().split(['-', '/', '.']).map(|part| part.parse().ok()).collect();
        let Some(&[year @ 1000..=9999, month, day]) = parts.as_deref() else {
            return Err(format!("`{text}` is not a date with its year first, such as 1945-01-10"));
        };
        let days = match month {
            2 => 28 + u16::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
            4 | 6 | 9 | 11 => 30,
            1..=12 => 31,
            _ => 0,
        };
        (1..=days)
            .contains(&day)
            .then_some(Date([year, month, day]))
            .ok_or_else(|| format!("the calendar has no `{text}`"))
    }
}

impl std::fmt::Display for Date {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}-{:02}-{:02}", self.0[0], self.0[1], self.0[2])
    }
}

#[cfg(test)]
mod tests {
    use super::Date;
    use proptest::prelude::*;

    #[test]
    fn only_days_of_the_calendar_with_the_year_first_are_dates() {
        let read = |text: &str| Date::try_from(text.to_owned()).is_ok();
        assert_eq!(
            ["1944-02-29", "1944/6/6", "1945-02-29", "1944-13-01", "06-06-1944", "1944-06", ""].map(read),
            [true, true, false, false, false, false, false]
        );
    }

    proptest! {
        #![proptest_config(sandtable_core::testing::seeded(200))]
        #[test]
        fn dates_read_back_as_written_and_sort_as_their_text(a in "19[34][0-9]-(0[1-9]|1[0-2])-[12][1-8]", b in "19[34][0-9]-(0[1-9]|1[0-2])-[12][1-8]") {
            let [first, second] = [&a, &b].map(|text| Date::try_from(text.clone()).unwrap());
            prop_assert_eq!((first.to_string(), first.cmp(&second)), (a.clone(), a.cmp(&b)));
        }
    }
}
