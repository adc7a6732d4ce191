//! Plays a scenario, and looks at the playouts with polars: `cargo run --release --example dataframes`.

use sandtable::polars::prelude::ChunkAgg;
use sandtable::{Batch, Request};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let request = Request::new("raging-storm/fighting-micks").variant("naval-gunfire");
    let frames = sandtable::load(&request)?.frames(&Batch::new(500))?;
    println!("{}\n{}", frames.summary.verdict, frames.objectives.select(["name", "rate", "low", "high"])?);

    let wins = frames
        .playouts
        .filter(&frames.playouts["winner"].str()?.iter().map(|side| side == Some("german")).collect())?;
    let cost = wins["steps_lost_german"].i32()?.mean().unwrap_or(0.0);
    println!("The {} German wins cost {cost:.1} steps each", wins.height());
    Ok(())
}
