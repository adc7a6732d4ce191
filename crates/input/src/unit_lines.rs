//! A force's units, as a table of numbers or as lines such as `3 rifles at 08.05 -1 pinned`.

use super::{At, Keyed, Name, Result, TableOr, spelt};
use serde::Deserialize;

/// `[count] kind [at hex] [-steps lost] [(states)]`. States need no brackets after a hex or a loss.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct UnitLine {
    /// How many there are.
    pub count: u8,
    /// The id of their kind.
    pub counter: String,
    /// Where they start, if the scenario says.
    pub hex: Option<String>,
    /// The steps that they have lost between them.
    pub lost: u8,
    /// Words such as `pinned`, which each system reads in its own way.
    pub states: Vec<String>,
}

spelt!(UnitLine, { "type": "string", "examples": ["3 rifles", "machine_gun at 08.05 -1"] });

/// The type that a schema gives to what [`unit_lines`] reads.
pub type UnitLines = TableOr<Keyed<u8>, Vec<UnitLine>>;

/// Reads a list of lines, or a table of kinds and their numbers.
pub fn unit_lines<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> std::result::Result<Vec<At<UnitLine>>, D::Error> {
    let line = |(counter, At { value: count, place })| At {
        value: UnitLine { count, counter, ..UnitLine::default() },
        place,
    };
    Ok(match TableOr::<Keyed<u8>, _>::deserialize(deserializer)? {
        TableOr::Table(counts) => counts.into_iter().map(line).collect(),
        TableOr::Other(lines) => lines,
    })
}

impl At<UnitLine> {
    fn named(&self, text: &str) -> Name {
        At { value: text.to_owned(), place: self.place.clone() }
    }

    /// The id of its kind, with its place.
    pub fn kind(&self) -> Name {
        self.named(&self.counter)
    }

    /// Its hex, with its place.
    pub fn hex_name(&self) -> Option<Name> {
        self.hex.as_deref().map(|hex| self.named(hex))
    }

    /// Whether it has each of the `known` states. Any other is a fault.
    pub fn states_among<const N: usize>(&self, known: [&str; N]) -> Result<[bool; N]> {
        let mut has = [false; N];
        for state in &self.states {
            has[self.named(state).among("state", known)?] = true;
        }
        Ok(has)
    }

    /// The loss of the unit at a place in the line. They share it as evenly as they can.
    pub fn lost_by(&self, unit: u8) -> u8 {
        self.lost / self.count + u8::from(unit < self.lost % self.count)
    }
}

fn loss_in(word: &str) -> Option<&str> {
    word.trim_matches(['(', ')', ',']).strip_prefix(['-', '−', '–'])
}

impl TryFrom<String> for UnitLine {
    type Error = String;

    fn try_from(text: String) -> std::result::Result<UnitLine, String> {
        let wrong = || format!("`{text}` is not `[count] counter [at hex] [-steps lost]`");
        let words: Vec<&str> = text.split_whitespace().collect();
        let is_at = |at: usize| words[at].eq_ignore_ascii_case("at");
        // A kind may be called `at gun`, so the last `at` that has a word with a digit after it is the hex's.
        let has_hex =
            |&at: &usize| is_at(at) && words[at + 1].contains(|letter: char| letter.is_ascii_digit());
        let last_but_one = words.len().checked_sub(2).filter(|&at| is_at(at));
        let hex_at =
            (0..words.len().saturating_sub(1)).rfind(has_hex).filter(|&at| loss_in(words[at + 1]).is_none());
        let hex_at = hex_at.or(last_but_one.filter(|&at| loss_in(words[at + 1]).is_none()));
        let is_remark = |word: &&str| loss_in(word).is_some() || word.starts_with('(');
        let kind_ends = hex_at.or(words.iter().position(is_remark)).unwrap_or(words.len());
        let mut line =
            UnitLine { count: 1, hex: hex_at.map(|at| words[at + 1].to_owned()), ..UnitLine::default() };
        for word in &words[hex_at.map_or(kind_ends, |at| at + 2)..] {
            match loss_in(word) {
                Some(_) if line.lost > 0 => return Err(wrong()),
                Some(lost) => line.lost = lost.parse().map_err(|_| wrong())?,
                None => line.states.push(word.trim_matches(['(', ')', ',']).to_owned()),
            }
        }
        let mut kind = &words[..kind_ends];
        if let [count, _, ..] = kind
            && let count = count.trim_end_matches(['x', '×'])
            && !count.is_empty()
            && count.bytes().all(|byte| byte.is_ascii_digit())
        {
            line.count =
                count.parse().map_err(|_| format!("{count} is over the limit of 255 units in one line"))?;
            kind = &kind[1..];
        }
        line.counter = kind.join(" ");
        if kind.is_empty() { Err(wrong()) } else { Ok(line) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(sandtable_core::testing::seeded(300))]
        #[test]
        fn a_line_reads_back_as_it_was_written(
            count in 1..=255u8,
            counter in prop::sample::select(vec!["rifles", "at gun", "Panzer IV", "88"]),
            hex in prop::option::of(prop::sample::select(vec!["B08.23", "C7", "101"])),
            lost in 0..9u8,
            states in prop::sample::subsequence(vec!["pinned", "entrenched"], 0..=2),
        ) {
            let at = hex.map_or(String::new(), |hex| format!("at {hex}"));
            let loss = if lost > 0 { format!("-{lost}") } else { String::new() };
            let remarks = if states.is_empty() { String::new() } else { format!("({})", states.join(", ")) };
            let line = UnitLine::try_from(format!("{count} {counter} {at} {loss} {remarks}"));
            let states = states.into_iter().map(String::from).collect();
            prop_assert_eq!(line, Ok(UnitLine { count, counter: counter.into(), hex: hex.map(String::from), lost, states }));
        }
    }
}
