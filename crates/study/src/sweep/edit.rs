//! How a tuned value is put into the user's files.

use crate::quoted;
use sandtable_input::Inputs;
use serde::Serialize;

/// The change that puts a value into the user's files.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Edit {
    /// `None` where the value is not in a file of the user's.
    pub file: Option<String>,
    /// In that file, from 1.
    pub line: Option<usize>,
    /// What to do, in words.
    pub text: String,
}

impl Edit {
    /// That which puts a variant into play.
    pub(crate) fn of_variant(base: &Inputs, name: &str) -> Edit {
        let listed = base.header.variants.iter().find(|(other, _)| other == name);
        let place = listed.map(|(_, title)| &title.place).filter(|place| !place.is_built_in());
        let (file, line) = place.and_then(|place| place.file_and_line()).unzip();
        let at = file
            .zip(line)
            .map(|(file, line)| format!(", or make the changes that {file} lists from line {line}"));
        Edit {
            file: file.map(str::to_owned),
            line,
            text: format!("add `--variant {}`{}", quoted(name), at.unwrap_or_default()),
        }
    }

    pub(crate) fn new(base: &Inputs, path: &str, value: &str) -> Edit {
        let now = base.scenario.at(path);
        let is_text = value.parse::<f64>().is_err() && value.parse::<bool>().is_err()
            || now.is_some_and(|now| now.literal().starts_with('"'));
        let literal = if is_text { serde_json::json!(value).to_string() } else { value.to_owned() };
        let (table, key) = path.rsplit_once('.').unwrap_or(("", path));
        let place = now.filter(|now| !now.place.is_built_in()).and_then(|now| now.place.file_and_line());
        let scenario_file =
            base.scenario.place.file_and_line().filter(|_| !base.scenario.place.is_built_in());
        let text = match (now, place, scenario_file) {
            (Some(now), ..) if now.as_setting() == value => format!("none: `{path}` is {value} already"),
            (Some(now), Some((file, line)), _) if now.place.is_in_spreadsheet() => {
                format!("in {file}, line {line}, change `{path}` from {} to {value}", now.as_setting())
            }
            (Some(now), Some((file, line)), _) => {
                format!("in {file}, line {line}, change `{key} = {}` to `{key} = {literal}`", now.literal())
            }
            (.., Some((file, _))) => format!(
                "in {file}, add `{path} = {literal}` at the top, or `{key} = {literal}` under `[{table}]` if it has that table"
            ),
            _ => format!(
                "add `--set {}`, or write a scenario with `include = \"{}\"` and `{path} = {literal}`",
                quoted(&format!("{path}={value}")),
                base.name
            ),
        };
        let (file, line) = place.unzip();
        Edit { file: file.map(str::to_owned), line, text }
    }
}
