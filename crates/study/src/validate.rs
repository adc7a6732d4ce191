//! All that is wrong or suspect in a scenario, its variants and its policies.

use super::{Error, Simulation};
use crate::runner::Batch;
use sandtable_input::{At, InputError, Inspection, Registry, Request};
use serde::Serialize;

/// The playouts in which a variant must change something.
const TRIALS: u64 = 50;

/// A fault or a warning.
#[derive(Debug, Serialize)]
pub struct Remark {
    pub file: Option<String>,
    pub line: Option<usize>,
    /// The dotted path in a file, or an option of the command line.
    pub path: Option<String>,
    pub excerpt: Option<String>,
    pub message: String,
    pub suggestion: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Validation {
    pub valid: bool,
    /// Whether all of it could be checked, for the faults in it.
    pub complete: bool,
    pub faults: Vec<Remark>,
    /// None are sought while there is a fault.
    pub warnings: Vec<Remark>,
}

impl Validation {
    /// What has no fault is also played a little. A playout that fails is the error.
    pub fn new(request: &Request, registry: &Registry) -> Result<Validation, Error> {
        let mut inspection = Inspection::new(registry);
        let mut doubts = Vec::new();
        if let Some(base) = inspection.inspect(request).map(Simulation::new) {
            let is_sound = inspection.faults().is_empty();
            let mut trial = None;
            doubts.extend_from_slice(base.warnings());
            for (name, title) in base
                .inputs()
                .header
                .variants
                .iter()
                .filter(|(name, _)| !base.inputs().variants.contains(name))
            {
                let Some(varied) = inspection.inspect(&request.clone().variant(name)).map(Simulation::new)
                else {
                    continue;
                };
                if inspection.faults().is_empty() {
                    let is_new =
                        |doubt: &&InputError| !base.warnings().contains(doubt) && !doubt.is_in_built_in();
                    doubts.extend(
                        varied
                            .warnings()
                            .iter()
                            .filter(is_new)
                            .map(|doubt| doubt.clone().under(&format!("with the variant `{name}`"))),
                    );
                    doubts.extend(idleness(&base, &varied, (name, title), &mut trial)?);
                }
            }
            if is_sound && trial.is_none() {
                base.run(&Batch::new(1))?;
            }
        }
        let faults = inspection.faults();
        let remark = |error: &InputError| {
            let (place, at) = (error.place(), error.place().and_then(|place| place.file_and_line()));
            Remark {
                file: at.map(|(file, _)| file.to_owned()),
                line: at.map(|(_, line)| line),
                path: place
                    .and_then(|place| if at.is_some() { place.path() } else { Some(place.as_str()) })
                    .map(str::to_owned),
                excerpt: inspection.excerpt(error),
                message: error.cause(),
                // The excerpt quotes the line already.
                suggestion: error
                    .advice()
                    .and_then(|help| help.split(": the line reads").next().map(str::to_owned)),
            }
        };
        Ok(Validation {
            valid: faults.is_empty(),
            complete: !inspection.cut_short,
            warnings: doubts.iter().filter(|_| faults.is_empty()).map(remark).collect(),
            faults: faults.iter().map(remark).collect(),
        })
    }
}

/// Why a variant changes nothing, if it does not. `trial` keeps the fingerprint of the base's trial playouts.
fn idleness(
    base: &Simulation,
    varied: &Simulation,
    (name, title): (&str, &At<String>),
    trial: &mut Option<String>,
) -> Result<Option<InputError>, Error> {
    let fingerprint =
        |simulation: &Simulation| simulation.run(&Batch::new(TRIALS)).map(|summary| summary.fingerprint);
    let option = varied.layout().variants.iter().find(|variant| variant.id == name);
    let why = if varied.inputs().hash() == base.inputs().hash() {
        "every value that it sets is the scenario's own".to_owned()
    } else if let Some(obstacle) = option.and_then(|option| option.obstacle.clone()) {
        obstacle
    } else {
        let plain = trial.take().map_or_else(|| fingerprint(base), Ok)?;
        if *trial.insert(plain) != fingerprint(varied)? {
            return Ok(None);
        }
        format!("{TRIALS} trial playouts ended exactly as they did without it")
    };
    let help = "see what it does with `show --variant`, or take it out with `remove`";
    Ok(Some(title.place.error(format!("the variant `{name}` changes nothing: {why}")).help(help)))
}
