//! One playout as text, and as a page on which to watch it.

use super::{charts, html};
use indexmap::IndexSet;
use sandtable_core::record::Change;
use sandtable_core::scene::{MapKind, Point, Scene};
use sandtable_core::{Description, Layout, LogEntry, Row, Side};
use sandtable_input::printable;
use sandtable_study::{Replay, Simulation};
use serde_json::{Value, json};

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
        format!("{first} VP: {}", row.vp),
        format!("{first} objectives: {}", if held.is_empty() { "none".to_owned() } else { held.join(", ") }),
        format!("Steps lost: {lost}"),
    ]
}

/// One file that needs no network. `viewer.js` says how it reads the data.
pub fn page(simulation: &Simulation, replay: &Replay) -> Result<String, minijinja::Error> {
    let Description { layout, scene, kit } = simulation.description();
    let mut reasons = IndexSet::new();
    let mut event = |event: &LogEntry| {
        let side = layout.sides.iter().position(|side| Some(&side.id) == event.side.as_ref());
        let reason = event.reason.clone().map(|reason| reasons.insert_full(reason).0);
        json!([
            event.turn,
            event.depth,
            side,
            event.text,
            reason,
            event.gesture,
            event.pieces,
            event.sites,
            points(&event.points)
        ])
    };
    let events: Vec<Value> = replay.events.iter().map(&mut event).collect();
    let change = |&(at, change): &(usize, Change)| match change {
        Change::Piece(piece, stance) => {
            json!([at, "p", piece, stance.site, stance.strength, stance.states, stance.offset])
        }
        Change::Site(site, bits) => json!([at, "s", site, bits]),
        Change::Objective(objective, held) => json!([at, "o", objective, held]),
        Change::Vp(vp) => json!([at, "v", 0, vp]),
    };
    let ending =
        replay.fault.as_ref().map_or(result(layout, &replay.row).into(), |fault| vec![fault.to_string()]);
    let data = json!({
        "sides": Side::BOTH.map(|side| json!({ "name": layout.sides[side].name, "colour": charts::css_colour(Some(side)) })),
        "turns": layout.turns,
        "levels": if layout.by_conditions { &[][..] } else { &layout.levels[..] },
        "objectives": layout.objectives.iter().map(|objective| &objective.name).collect::<Vec<_>>(),
        "map": map(scene),
        "kit": kit,
        "events": events,
        "reasons": reasons,
        "changes": replay.changes.iter().map(change).collect::<Vec<_>>(),
        "vp": replay.row.vp,
        "ending": ending,
    });
    let facts = json!({
        "title": layout.title,
        "command": printable(&simulation.replay_command(replay.seed, replay.playout)),
        // In a script, no `<` of the user's may start a tag or a comment.
        "data": data.to_string().replace('<', "\\u003c"),
        "style": include_str!("viewer.css"),
        "script": ([include_str!("board.js"), include_str!("viewer.js")].concat()),
    });
    html::render(include_str!("viewer.html"), &facts)
}

/// With y downward and few decimals.
fn point((x, y): Point) -> [f64; 2] {
    [x, -y].map(|part| (part * 100.0).round() / 100.0 + 0.0)
}

fn points(points: &[Point]) -> Vec<[f64; 2]> {
    points.iter().copied().map(point).collect()
}

/// Sites of one shape share it.
fn map(scene: &Scene) -> Value {
    let mut shapes = IndexSet::new();
    let sites = scene.sites.iter().map(|site| {
        let corners = site.outline.iter().map(|&(x, y)| point((x - site.centre.0, y - site.centre.1)));
        let shape =
            shapes.insert_full(corners.map(|[x, y]| format!("{x} {y}")).collect::<Vec<_>>().join(" ")).0;
        json!([
            site.index,
            point(site.centre),
            shape,
            site.ground,
            site.height,
            site.name.as_ref().unwrap_or(&site.number),
            site.marks.join(", ")
        ])
    });
    json!({
        "sites": sites.collect::<Vec<_>>(),
        "shapes": shapes,
        "areas": scene.kind() == MapKind::Areas,
        "tape": scene.tape,
        "grounds": scene.grounds,
        "patches": scene.patches.iter().map(|patch| (patch.ground, points(&patch.outline))).collect::<Vec<_>>(),
        "lines": scene.lines.iter().map(|line| (line.stroke, points(&line.points))).collect::<Vec<_>>(),
        "labels": scene.labels.iter().map(|(at, name)| (point(*at), name)).collect::<Vec<_>>(),
        "objectives": scene.objectives.iter().map(|sites| points(sites)).collect::<Vec<_>>(),
    })
}
