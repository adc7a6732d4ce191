//! `sandtable show`.

use super::options::Scenario;
use crate::input::{as_json, as_listing};
use crate::report::{terrain_map, write_whole};
use crate::study::Error;
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    /// Draw the play area to an SVG file, instead of listing the values
    #[arg(long, value_name = "FILE.svg")]
    map: Option<PathBuf>,
}

pub fn show(args: Args, json: bool) -> Result<(), Error> {
    let simulation = crate::load(&args.scenario.request())?;
    let (inputs, game) = (simulation.inputs(), simulation.game());
    if let Some(path) = &args.map {
        let failed = |cause: String| Error::Output { path: path.clone(), cause };
        if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) {
            return Err(failed("the map is SVG, so its name must end in .svg".to_owned()));
        }
        write_whole(
            path,
            terrain_map(game.layout(), &game.scene()).map_err(|error| failed(error.to_string()))?.as_bytes(),
        )?;
    }
    if json {
        super::print_json(
            &json!({ "scenario": inputs.name, "variants": inputs.variants, "set": inputs.set, "values": as_json(&inputs.scenario) }),
        )
    } else if args.map.is_none() {
        super::print(&as_listing(&inputs.scenario))
    } else {
        Ok(())
    }
}
