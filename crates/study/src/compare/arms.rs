//! What is compared with the base: the spelling of an arm, and every combination of several.

use crate::Simulation;
use sandtable_input::{InputError, Inputs, Place, Registry, Request, find, fold};
use serde::{Deserialize, Serialize};
use std::path::Path;

const MOST_ARMS: usize = 63;
const MOST_FACTORS: usize = 6;

/// The arms to play, each with its name.
#[derive(Clone, Serialize, Deserialize)]
pub struct Design {
    /// As they were asked for.
    pub asked: Vec<String>,
    /// The arms are then all the combinations of those asked for: arm `i` has each whose bit is set in `i + 1`.
    pub factorial: bool,
    /// Empty in a design that was read from a folder.
    #[serde(skip)]
    pub(crate) arms: Vec<(String, Request)>,
}

impl Design {
    /// With no arm `asked` for, each variant that the base lacks is one.
    pub(crate) fn new(
        base: &Request,
        inputs: &Inputs,
        mut asked: Vec<String>,
        factorial: bool,
    ) -> Result<Design, InputError> {
        if asked.is_empty() {
            let offered = inputs.header.variants.iter().map(|(name, _)| name.clone());
            asked = offered.filter(|name| !inputs.variants.contains(name)).collect();
        }
        let most = if factorial { MOST_FACTORS } else { MOST_ARMS };
        if asked.is_empty() {
            return Err(InputError::new("there is nothing to compare: the scenario has no variant to add")
                .help("give an `--arm`, such as `--arm PATH=VALUE` or `--arm policy:SIDE=NAME`"));
        } else if asked.len() > most {
            return Err(InputError::new(format!("{} arms are over the limit of {most}", asked.len())).help(
                format!(
                    "a comparison has up to {MOST_ARMS} arms, and `--factorial` combines up to {MOST_FACTORS}"
                ),
            ));
        }
        let mut design = Design { asked, factorial, arms: Vec::new() };
        let arm = |arms: Vec<&str>| {
            let mut changes = arms.iter().flat_map(|arm| parts(arm));
            let request = changes.try_fold(base.clone(), |request, part| change(request, part, inputs))?;
            Ok((arms.join("+"), request))
        };
        design.arms = design.subsets().into_iter().map(arm).collect::<Result<_, InputError>>()?;
        Ok(design)
    }

    /// What each arm is made of.
    fn subsets(&self) -> Vec<Vec<&str>> {
        match self.factorial {
            true => {
                (1..1 << self.asked.len().min(MOST_FACTORS)).map(|bits| members(&self.asked, bits)).collect()
            }
            false => self.asked.iter().map(|arm| vec![arm.as_str()]).collect(),
        }
    }

    /// Those of its arms, in order.
    pub fn names(&self) -> Vec<String> {
        self.subsets().iter().map(|arms| arms.join("+")).collect()
    }
}

/// Loads an arm, and checks that it can be set against the base.
pub(crate) fn load_arm(
    name: &str,
    request: &Request,
    base: &Simulation,
    registry: &Registry,
) -> Result<Simulation, InputError> {
    let option = format!("--arm {name}");
    let arm = Simulation::load(request, registry).map_err(|error| error.within(&option))?;
    let sides = &base.inputs().header.sides;
    let cause = format!("its sides must be `{}` and `{}`, as the base's are", sides[0], sides[1]);
    Place::new(option).require(arm.inputs().header.sides == *sides, cause)?;
    Ok(arm)
}

/// Those of `names` whose bit is set.
pub(super) fn members(names: &[String], bits: usize) -> Vec<&str> {
    names.iter().enumerate().filter(|(at, _)| bits >> at & 1 != 0).map(|(_, name)| name.as_str()).collect()
}

/// A file may have a `+` in its name.
fn parts(arm: &str) -> Vec<&str> {
    let file =
        arm.strip_prefix("policy:").and_then(|rest| rest.split_once('=')).map_or(arm, |(_, file)| file);
    if Path::new(file).is_file() { vec![arm] } else { arm.split('+').map(str::trim).collect() }
}

fn change(request: Request, part: &str, inputs: &Inputs) -> Result<Request, InputError> {
    let place = Place::new(format!("--arm {part}"));
    let variant = find("variant", part, inputs.header.patches());
    if let Some(policy) = part.get(..7).filter(|start| fold(start) == "policy:").map(|_| &part[7..]) {
        let (side, name) =
            policy.split_once('=').ok_or_else(|| place.error("write it as `policy:SIDE=NAME`"))?;
        find("side", side, &inputs.header.sides).map_err(|error| error.or_at(&place))?;
        return Ok(request.other_policy(side.trim(), name.trim()));
    }
    match (variant, part.split_once('=')) {
        (Ok(_), _) => Ok(request.variant(part)),
        (_, Some((path, value))) if !Path::new(part).is_file() => Ok(request.set(path.trim(), value.trim())),
        _ if part.contains(['/', '\\']) || fold(part).ends_with(".toml") || Path::new(part).exists() => {
            Ok(request.other_scenario(part))
        }
        (Err(error), _) => Err(error.or_at(&place)),
    }
}
