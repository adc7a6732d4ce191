//! `sandtable replay`.

use super::options::{self, Chance, Scenario};
use crate::engine::{Layout, Row, Side};
use crate::input::{Shelf, printable};
use crate::report::row_json;
use crate::study::{Error, Simulation};
use serde_json::json;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    /// The playout's number, from 0
    #[arg(long, value_name = "I", value_parser = options::count, allow_negative_numbers = true)]
    playout: u64,
    #[command(flatten)]
    chance: Chance,
}

pub fn replay(args: Args, shelf: &Shelf, json: bool) -> Result<(), Error> {
    let simulation = Simulation::load(&args.scenario.request(), shelf)?;
    let (layout, Chance { seed, audit }) = (simulation.game().layout(), args.chance);
    let replay = simulation.replay(seed, args.playout, audit);
    let row = replay.fault.is_none().then_some(&replay.row);
    if json {
        let outcome = row.map(|row| row_json(layout, args.playout, row));
        super::print_json(&json!({ "seed": seed, "outcome": outcome, "events": replay.events }))?;
    } else {
        let mut text =
            format!("{}\n{}\n", layout.title, printable(&simulation.replay_command(seed, args.playout)));
        for event in &replay.events {
            let gap = if event.depth == 0 { "\n" } else { "" };
            text += &format!("{gap}{}{}\n", "  ".repeat(event.depth.into()), event.text);
        }
        text.extend(row.map(|row| result(layout, row)));
        super::print(&text)?;
    }
    replay.fault.map_or(Ok(()), Err)
}

fn result(layout: &Layout, row: &Row) -> String {
    let held = layout.objectives.iter().enumerate().filter(|&(at, _)| row.holds(at));
    let held: Vec<&str> = held.map(|(_, objective)| objective.name.as_str()).collect();
    let held = if held.is_empty() { "none".to_owned() } else { held.join(", ") };
    let lost =
        Side::BOTH.map(|side| format!("{} {}", layout.sides[side].name, row.steps_lost[side])).join(", ");
    let (level, first) = (&layout.levels[usize::from(row.level)].name, &layout.sides[Side::First].name);
    let plural = if row.turns == 1 { "" } else { "s" };
    format!(
        "\nResult after {} turn{plural}: {level}\n  {first} VP: {}\n  {first} objectives: {held}\n  Steps lost: {lost}\n",
        row.turns, row.vp
    )
}
