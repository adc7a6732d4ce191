//! Words and counts as messages spell them.

use sandtable_input::{name_or_id, printable};

/// A word as a shell needs it.
pub fn quoted(word: &str) -> String {
    let plain = if cfg!(windows) { "-_./=:+\\" } else { "-_./=,:+" };
    match word.chars().all(|c| c.is_alphanumeric() || plain.contains(c)) {
        true => word.to_owned(),
        false if cfg!(windows) => format!("\"{}\"", printable(word).replace('"', "\"\"")),
        false => format!("'{}'", printable(word).replace('\'', r"'\''")),
    }
}

/// `1234567` as `1,234,567`.
pub fn thousands(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        upper => format!("{},{:03}", thousands(upper), number % 1000),
    }
}

/// Only never is 0%, and only always is 100%.
pub fn whole_percent(share: f64) -> String {
    match (100.0 * share).round() {
        0.0 if share > 0.0 => "<1%".to_owned(),
        100.0 if share < 1.0 => ">99%".to_owned(),
        percent => format!("{percent}%"),
    }
}

/// `naval-gunfire` as `Naval gunfire`.
pub fn variant_name(id: &str) -> String {
    let mut name = String::new();
    name_or_id(&mut name, &id.replace('-', "_"));
    name
}
