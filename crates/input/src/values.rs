//! What the files of every system spell alike: ids, bands, colours and plans.

use super::{At, Diagnostics, fold, name_or_id, spelt};
use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::{Error, Unexpected};

/// A table whose keys are ids, in the file's order.
pub type Keyed<T> = IndexMap<String, At<T>>;
/// An id, a hex or other text that is checked later.
pub type Name = At<String>;

/// Fills in the names that a table's entries leave out.
pub fn name_all<T>(table: &mut Keyed<T>, name: fn(&mut T) -> &mut String) {
    table.iter_mut().for_each(|(id, entry)| name_or_id(name(&mut entry.value), id));
}

/// A table keyed by the lowest value of each band. It has at least one band.
#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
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

    /// What the band that holds `value` gives.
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

    /// What each band gives, from the lowest.
    pub fn values(&self) -> impl Iterator<Item = &At<T>> {
        self.0.iter().map(|(_, value)| value)
    }
}

/// How the policy plays: by chance (`random`), or by the figures in its file (`heuristic`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PolicyKind {
    /// It picks among the legal orders by chance.
    Random,
    /// It weighs its choices by the figures in the file.
    Heuristic,
}

/// A whole number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Within<T, const LEAST: i32, const MOST: i32>(pub T);

impl<'de, T: TryFrom<i32>, const LEAST: i32, const MOST: i32> Deserialize<'de> for Within<T, LEAST, MOST> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = i32::deserialize(deserializer)?;
        let fitting = T::try_from(number).ok().filter(|_| (LEAST..=MOST).contains(&number));
        let outside =
            || Error::invalid_value(Unexpected::Signed(number.into()), &&*format!("{LEAST} to {MOST}"));
        fitting.map(Within).ok_or_else(outside)
    }
}

impl<T, const LEAST: i32, const MOST: i32> schemars::JsonSchema for Within<T, LEAST, MOST> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("From{LEAST}To{MOST}").into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": "integer", "minimum": LEAST, "maximum": MOST })
    }
}

/// Red, green and blue, written `#rrggbb`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub [u8; 3]);

spelt!(Colour, { "type": "string", "pattern": "^#[0-9a-fA-F]{6}$" });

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

impl Colour {
    /// For the ground at a place in its list, if it has none. The first is plain, and neighbours differ.
    pub fn spare(at: usize) -> Colour {
        const SPARE: [u32; 7] = [0xe8e4d4, 0xb5c98e, 0xd9b58c, 0x9fc7bd, 0xcdb3c9, 0xe0d184, 0xaab6d1];
        let [_, colour @ ..] = SPARE[if at == 0 { 0 } else { 1 + (at - 1) % 6 }].to_be_bytes();
        Colour(colour)
    }
}

/// Whether a key of a policy names a scenario's id, or a part of one such as `overlord/us-sector`. A folder
/// before the key, as in a built-in name, is ignored.
pub(super) fn is_for(key: &str, scenario: &str) -> bool {
    scenario.split('/').any(|part| key.rsplit('/').next().map(fold) == Some(fold(part)))
}

/// A policy's plan for a scenario's id.
/// Where all its plans are for other scenarios, that is a warning.
pub fn plan_for<'a, T>(
    plans: &'a Keyed<T>,
    scenario: &str,
    side: &str,
    faults: &mut Diagnostics,
) -> Option<&'a T> {
    let plan = plans.iter().rfind(|(id, _)| is_for(id, scenario)).map(|(_, plan)| &plan.value);
    if let Some(first) = plans.values().next().filter(|_| plan.is_none()) {
        let ids = plans.keys().cloned().collect::<Vec<_>>().join(", ");
        let cause = format!(
            "the {side} policy has no plan for the scenario id `{scenario}`, only for {ids}, so it makes its own"
        );
        faults.warn(first.place.error(cause).help("give the scenario an `id`, and file the plan under it"));
    }
    plan
}
