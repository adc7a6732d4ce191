//! All that is wrong or suspect in a scenario, its variants and its policies.

use super::{Error, Simulation};
use crate::runner::Batch;
use sandtable_input::{At, Checked, Effort, InputError, Inspection, Registry, Request};
use serde::Serialize;

/// The playouts in which a variant must change something.
const TRIALS: u64 = 50;

/// A fault or a warning.
#[derive(Debug, Serialize)]
pub struct Remark {
    /// With its sheet, if it is a workbook.
    pub file: Option<String>,
    /// The line or row, from 1.
    pub line: Option<usize>,
    /// The dotted path in a file, or an option of the command line.
    pub path: Option<String>,
    /// That line, or part of a long one.
    pub excerpt: Option<String>,
    /// What is wrong.
    pub message: String,
    /// What would mend it.
    pub suggestion: Option<String>,
}

impl From<&InputError> for Remark {
    /// It has no excerpt, which takes the file.
    fn from(error: &InputError) -> Remark {
        let place = error.place();
        let (file, line) = place.and_then(|place| place.file_and_line()).unzip();
        let path = place.and_then(|place| if file.is_some() { place.path() } else { Some(place.as_str()) });
        Remark {
            file: file.map(str::to_owned),
            line,
            path: path.map(str::to_owned),
            excerpt: None,
            message: error.cause(),
            suggestion: error.advice(),
        }
    }
}

/// What `sandtable validate` finds.
#[derive(Debug, Serialize)]
pub struct Validation {
    /// It has no fault.
    pub valid: bool,
    /// No file, table or stage of checking was passed over for the faults before it.
    pub complete: bool,
    /// In the order of their files and lines.
    pub faults: Vec<Remark>,
    /// None are sought while there is a fault.
    pub warnings: Vec<Remark>,
}

impl Validation {
    /// Checks a request, and the same with each of its scenario's variants. What has no fault is also
    /// played a little, and a playout that fails is the error.
    pub fn new(request: &Request, registry: &Registry) -> Result<Validation, Error> {
        // Any policy that plays will do, so nothing is fitted.
        let request = request.clone().fit(Effort::None);
        let mut inspection = Inspection::new(&request, registry);
        let warnings = check_and_play(&mut inspection)?;
        let remark = |error: &InputError| Remark { excerpt: inspection.excerpt(error), ..error.into() };
        let faults: Vec<Remark> = inspection.faults().into_iter().map(remark).collect();
        Ok(Validation {
            valid: faults.is_empty(),
            complete: inspection.is_complete(),
            warnings: warnings.iter().filter(|_| faults.is_empty()).map(remark).collect(),
            faults,
        })
    }
}

/// Leaves the faults in `inspection`, and gives the warnings.
fn check_and_play(inspection: &mut Inspection) -> Result<Vec<InputError>, Error> {
    let Some(checked) = inspection.check(None) else { return Ok(Vec::new()) };
    let mut options = checked.inputs.header.variants.clone();
    options.retain(|(name, _)| !checked.inputs.variants.contains(name));
    let mut base = playable(checked).map(|simulation| Base { simulation, fingerprint: None });
    let mut warnings = base.as_ref().map(|base| base.simulation.warnings().to_vec()).unwrap_or_default();
    for (name, title) in &options {
        let varied = inspection.check(Some(name)).and_then(playable);
        if let Some((base, varied)) = base.as_mut().zip(varied).filter(|_| inspection.faults().is_empty()) {
            let is_new = |warning: &&InputError| {
                !base.simulation.warnings().contains(warning) && !warning.is_in_built_in()
            };
            let condition = format!("with the variant `{name}`");
            warnings.extend(
                varied.warnings().iter().filter(is_new).map(|warning| warning.clone().under(&condition)),
            );
            warnings.extend(base.why_idle(&varied, name)?.map(|why| idle_warning(name, title, &why)));
        }
    }
    if let Some(unplayed) = base.filter(|base| base.fingerprint.is_none()) {
        unplayed.simulation.run(&Batch::new(1))?;
    }
    Ok(warnings)
}

fn playable(checked: Checked) -> Option<Simulation> {
    Some(Simulation::new((checked.inputs, checked.setup?, checked.warnings)))
}

fn idle_warning(name: &str, title: &At<String>, why: &str) -> InputError {
    let help = "see what it does with `show --variant`, or take it out with `remove`";
    title.place.error(format!("the variant `{name}` changes nothing: {why}")).help(help)
}

/// The request as it stands, against which each variant is tried.
struct Base {
    simulation: Simulation,
    /// Of its trial playouts, once they have been needed.
    fingerprint: Option<String>,
}

impl Base {
    /// Why the variant `name` changes nothing, if it does not.
    fn why_idle(&mut self, varied: &Simulation, name: &str) -> Result<Option<String>, Error> {
        if varied.inputs().hash() == self.simulation.inputs().hash() {
            return Ok(Some("every value that it sets is the scenario's own".to_owned()));
        }
        let variant = varied.layout().variants.iter().find(|variant| variant.id == name);
        if let Some(obstacle) = variant.and_then(|variant| variant.obstacle.clone()) {
            return Ok(Some(obstacle));
        }
        let trial =
            |simulation: &Simulation| simulation.run(&Batch::new(TRIALS)).map(|summary| summary.fingerprint);
        if self.fingerprint.is_none() {
            self.fingerprint = Some(trial(&self.simulation)?);
        }
        let is_same = self.fingerprint == Some(trial(varied)?);
        Ok(is_same.then(|| format!("{TRIALS} trial playouts ended exactly as they did without it")))
    }
}
