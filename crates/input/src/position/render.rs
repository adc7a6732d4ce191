//! A position as text, with a line to each unit.

use super::Paused;
use crate::render::dotted;
use sandtable_core::Layout;
use serde::Serialize;
use serde_json::{Map, Value, json};

pub(super) fn text(
    system: &str,
    layout: &Layout,
    paused: &Paused,
    spec: &impl Serialize,
) -> serde_json::Result<String> {
    let sides = layout.sides.iter().zip(paused.members);
    let players: Map<_, _> =
        sides.filter_map(|(side, member)| Some((side.id.clone(), member?.into()))).collect();
    let players = (!players.is_empty()).then_some(players);
    let cover = json!({ "format": 1, "system": system, "title": paused.title, "turn": paused.turn, "players": players });
    let body = serde_json::to_value(spec)?;
    let (tables, values): (Vec<_>, Vec<_>) =
        stated(&cover).chain(stated(&body)).partition(|(_, value)| value.is_object());
    let line = |entry| pair(entry) + "\n";
    let mut text: String = values.into_iter().map(line).collect();
    for (key, table) in tables {
        text += &format!("\n[{}]\n", dotted(&[key]));
        text.extend(stated(table).map(line));
    }
    Ok(text)
}

/// The entries of a table, but for those that have no value.
fn stated(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null())
}

fn pair((key, value): (&String, &Value)) -> String {
    format!("{} = {}", dotted(&[key]), literal(value))
}

fn literal(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(literal).collect::<Vec<_>>().join(", ")),
        Value::Object(_) if stated(value).next().is_none() => "{}".to_owned(),
        Value::Object(_) => format!("{{ {} }}", stated(value).map(pair).collect::<Vec<_>>().join(", ")),
        _ => value.to_string(),
    }
}
