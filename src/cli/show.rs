//! `sandtable show`.

use super::Exit;
use super::console::Console;
use super::options::{self, Force, Scenario};
use super::output::{Kind, Outputs};
use sandtable_input::{Registry, as_json, as_listing};
use sandtable_report::{Pin, Underlay, reference_map};
use sandtable_study::{Error, Simulation};
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: Scenario,
    /// Draw the map with its hex numbers, zones, set-up and objectives, instead of listing the values
    #[arg(long, value_name = "FILE.svg")]
    map: Option<PathBuf>,
    /// Draw it over a scan of your own map, which is cropped to the play area or has pins
    #[arg(long, value_name = "PICTURE", requires = "map")]
    underlay: Option<PathBuf>,
    /// The scan's pixel, from its top left, at the centre of a hex or sector; give two or three
    #[arg(long, value_name = "HEX=X,Y", requires = "underlay", value_parser = pin)]
    pin: Vec<Pin>,
    #[command(flatten)]
    force: Force,
}

fn pin(text: &str) -> Result<Pin, String> {
    let (site, pixel) = options::pair(text)?;
    let number = |text| options::scaled(text, &[("", 1.0)]).filter(|pixels| pixels.abs() < 1e6);
    let pixel = pixel.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    Ok((site, pixel.ok_or("expected a hex and a pixel, such as 01.01=85,910")?))
}

pub fn show(args: Args, registry: &Registry, console: &mut Console) -> Result<Exit, Error> {
    let simulation = Simulation::load(&args.scenario.request(), registry)?;
    let inputs = simulation.inputs();
    if let Some(path) = &args.map {
        let read = inputs.files.iter().chain(&args.underlay).cloned().collect();
        let map = Outputs::new(console, read, args.force.force).open(path, Kind::MAP)?;
        if map.is_file() && !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) {
            return Err(Error::output(path, "the map is SVG, so its name must end in .svg"));
        }
        let underlay = args.underlay.as_deref().map(|scan| Underlay::open(scan, args.pin)).transpose()?;
        map.write(&reference_map(simulation.layout(), &simulation.description().scene, underlay.as_ref())?)?;
    }
    let values = as_json(&inputs.scenario);
    let document =
        json!({ "scenario": inputs.name, "variants": inputs.variants, "set": inputs.set, "values": values });
    console.answer(&document, |_| {
        if args.map.is_none() { as_listing(&inputs.scenario) } else { String::new() }
    })?;
    Ok(Exit::Done)
}
