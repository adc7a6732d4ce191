//! One playout as text, and as a page on which to watch it.

mod data;

use super::{html, why};
use sandtable_core::{Layout, Row, Side};
use sandtable_input::printable;
use sandtable_study::why::ChanceTrack;
use sandtable_study::{Replay, Simulation};
use serde_json::json;

/// With `reasons`, each order has its policy's under it.
pub fn text(simulation: &Simulation, replay: &Replay, reasons: bool) -> String {
    let layout = simulation.layout();
    let mut text =
        format!("{}\n{}\n", layout.title, printable(&simulation.replay_command(replay.seed, replay.playout)));
    text.extend(drawn(layout, replay).map(|drawn| drawn + "\n"));
    for event in &replay.events {
        let gap = if event.depth == 0 { "\n" } else { "" };
        let indent = "  ".repeat(event.depth.into());
        text += &format!("{gap}{indent}{}\n", event.text);
        text.extend(event.reason.iter().filter(|_| reasons).map(|reason| format!("{indent}  ({reason})\n")));
    }
    text.extend(replay.fault.is_none().then(|| format!("\n{}\n", result(layout, &replay.row).join("\n  "))));
    text
}

/// Which member of each mix plays this game, if either side has a mix.
fn drawn(layout: &Layout, replay: &Replay) -> Option<String> {
    let members = layout.sides.iter().zip(&replay.players);
    let members: Vec<String> =
        members.filter_map(|(side, member)| Some(format!("{} {}", side.name, member.as_ref()?))).collect();
    (!members.is_empty()).then(|| printable(&format!("Drawn from the mixes: {}", members.join(", "))))
}

fn result(layout: &Layout, row: &Row) -> [String; 4] {
    let held = layout.objectives.iter().enumerate().filter(|&(at, _)| row.holds(at));
    let held: Vec<&str> = held.map(|(_, objective)| objective.name.as_str()).collect();
    let lost =
        Side::BOTH.map(|side| format!("{} {}", layout.sides[side].name, row.steps_lost[side])).join(", ");
    let level = &layout.levels[usize::from(row.level)].name;
    let first = &layout.sides[Side::First].name;
    [
        format!("Result after {} turn{}: {level}", row.turns, if row.turns == 1 { "" } else { "s" }),
        format!("{}: {}", layout.vp_name(), row.vp),
        format!("{first} objectives: {}", if held.is_empty() { "none".to_owned() } else { held.join(", ") }),
        format!("Steps lost: {lost}"),
    ]
}

/// Which game it is. `example` is its name among a run's examples, if it is one.
fn caption(simulation: &Simulation, replay: &Replay, example: Option<&str>) -> String {
    let first = &simulation.layout().sides[Side::First].name;
    let role = example.map(|name| format!(", the {name} of its run for the {first} side"));
    let start = simulation
        .inputs()
        .position
        .as_ref()
        .map(|position| format!(", from {}", position.origin.in_words()));
    let Replay { seed, playout, .. } = replay;
    printable(&format!(
        "Game {playout} of seed {seed}{}{}.",
        start.unwrap_or_default(),
        role.unwrap_or_default()
    ))
}

/// Who won, and how.
fn winner(layout: &Layout, row: &Row) -> String {
    let level = &layout.levels[usize::from(row.level)];
    let who = level.winner.map_or("Neither".to_owned(), |side| format!("The {}", layout.sides[side].name));
    format!("{who} side won: {}.", level.name)
}

/// One file that needs no network. `viewer.js` says how it reads the data.
/// An `example` is a run's worst, median or best game, and links back to the report.
pub fn page(
    simulation: &Simulation,
    replay: &Replay,
    track: Option<&ChanceTrack>,
    example: Option<&str>,
) -> Result<String, minijinja::Error> {
    let layout = simulation.layout();
    let ending =
        replay.fault.as_ref().map_or(result(layout, &replay.row).into(), |fault| vec![fault.to_string()]);
    let data = serde_json::to_string(&data::of(simulation.description(), replay, track, ending))
        .expect("every key is a word");
    let scripts = [
        include_str!("drawing.js"),
        include_str!("camera.js"),
        include_str!("board.js"),
        include_str!("key.js"),
        include_str!("history.js"),
        include_str!("track.js"),
        include_str!("viewer.js"),
    ];
    let facts = json!({
        "title": layout.title,
        "caption": caption(simulation, replay, example),
        "winner": replay.fault.is_none().then(|| winner(layout, &replay.row)),
        "report": example.map(|_| html::PAGE),
        "conditions": why::conditions(layout),
        "command": printable(&simulation.replay_command(replay.seed, replay.playout)),
        // In a script, no `<` of the user's may start a tag or a comment.
        "data": data.replace('<', "\\u003c"),
        "style": include_str!("viewer.css"),
        "script": scripts.concat(),
    });
    html::render(include_str!("viewer.html"), &facts)
}
