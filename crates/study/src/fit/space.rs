//! All the policies that a side can be given: the system's stock ones, and `best` with any other figures.

use crate::Simulation;
use indexmap::IndexMap;
use sandtable_core::{Side, StableHash};
use sandtable_input::{
    Effort, InputError, Inputs, Library, Limits, Node, Place, Ranged, Registry, SearchSpec,
};
use serde::{Deserialize, Serialize};

/// What parts the figures of a member, which are kept as one text to be short.
const BETWEEN: &str = ";";

/// A built-in policy with one of these keys knows a scenario, is several policies, is slow, or errs on purpose.
const NOT_STOCK: [&str; 4] = ["plans", "mix", SearchSpec::KEY, "mistakes"];

/// One policy of a side's population.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Member {
    pub name: String,
    /// Its percentage of the side's playouts.
    pub share: u32,
    /// A setting for each of the population's figures. A stock policy has none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    settings: String,
}

impl Member {
    /// The built-in policy of a name.
    pub fn stock(name: &str) -> Member {
        Member { name: name.to_owned(), share: 0, settings: String::new() }
    }
}

/// A side's policies, as they are stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Population {
    pub members: Vec<Member>,
    /// The paths of the figures that the members set.
    figures: String,
}

impl Population {
    /// The same with only those that play.
    pub fn without_idle(mut self) -> Population {
        self.members.retain(|member| member.share > 0);
        self
    }

    /// Those that play.
    pub fn mix(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.share > 0)
    }
}

/// The built-in policies of a system that know no scenario, and what it says of their weights.
pub(crate) struct Stock {
    /// By name, `best` first.
    policies: IndexMap<String, Node>,
    limits: Limits,
}

impl Stock {
    pub fn new(system: &str, registry: &Registry) -> Result<Stock, InputError> {
        let library = Library::policies(&registry.policies, system);
        let nothing = Node::empty_table(&Place::new(Inputs::BEST_POLICY));
        let mut policies = IndexMap::from([(Inputs::BEST_POLICY.to_owned(), nothing)]);
        for name in registry.policy_names(system, Effort::None) {
            // A policy in Rust has no file, and could not be stored.
            let Some(name) = library.built_in(&name) else { continue };
            let (_, mut policy) = library.open(&name)?;
            policy.take("for");
            policy.take("title");
            if name == Inputs::BEST_POLICY || NOT_STOCK.iter().all(|key| policy.get(key).is_none()) {
                policies.insert(name, policy);
            }
        }
        Ok(Stock { policies, limits: Limits::of(system, registry)? })
    }

    pub fn hash(&self, hash: StableHash) -> StableHash {
        let hash = hash.text(&self.limits.literal());
        self.policies.iter().fold(hash, |hash, (name, policy)| hash.text(name).text(&policy.literal()))
    }

    /// Has both sides of some inputs played by `best` until they are fitted, whatever policies they had.
    pub fn stand_in(&self, inputs: &mut Inputs) {
        for side in Side::BOTH {
            inputs.seat(side, Inputs::FITTED_POLICY, self.policies[0].clone());
        }
        inputs.awaits_fit = [true; 2];
    }

    /// A side's policies in a scenario.
    pub fn space(&self, simulation: &Simulation, side: Side) -> Result<Space, InputError> {
        let role = simulation.board()?.role(side);
        let own = |(name, policy): (&String, &Node)| {
            (name.clone(), self.limits.own_part(side, role, policy.clone()))
        };
        let stock: IndexMap<String, Node> = self.policies.iter().map(own).collect();
        let offered = simulation.board()?.choices(side);
        let figures = self.limits.figures(simulation.inputs(), side, role, &stock[0], &offered);
        let weights = self.limits.figures(simulation.inputs(), side, role, &stock[0], &[]).len();
        Ok(Space { system: simulation.inputs().system.name, stock, figures, weights })
    }
}

/// A side's policies in one scenario. A point has each figure's position in its range, from 0 to 1.
pub(crate) struct Space {
    system: &'static str,
    /// By name, `best` first.
    stock: IndexMap<String, Node>,
    /// The weights of `best`, and then the scenario's choices.
    pub figures: Vec<Ranged>,
    /// How many of those are weights.
    pub weights: usize,
}

impl Space {
    pub fn stock(&self) -> impl Iterator<Item = Member> {
        self.stock.keys().map(|name| Member::stock(name))
    }

    pub fn member(&self, name: String, point: &[f64]) -> Member {
        let settings: Vec<String> =
            self.figures.iter().zip(point).map(|(figure, &at)| figure.at(at)).collect();
        Member { name, share: 0, settings: settings.join(BETWEEN) }
    }

    /// The point that is nearest to a member. `None` for a stock policy that has no weights.
    pub fn point(&self, member: &Member) -> Option<Vec<f64>> {
        let policy = self.policy(member).ok()?;
        let own = |figure: &Ranged| figure.position_of(&policy.at(&figure.path)?.as_setting());
        own(self.figures.first()?)?;
        Some(self.figures.iter().map(|figure| own(figure).unwrap_or(figure.position())).collect())
    }

    pub fn policy(&self, member: &Member) -> Result<Node, InputError> {
        if member.settings.is_empty() {
            let missing = || InputError::new(format!("there is no built-in policy `{}`", member.name));
            return self.stock.get(&member.name).cloned().ok_or_else(missing);
        }
        let mut policy = self.stock[0].clone();
        for (figure, setting) in self.figures.iter().zip(member.settings.split(BETWEEN)) {
            if setting != figure.value {
                policy.retune(&figure.path, setting)?;
            }
        }
        Ok(policy)
    }

    pub fn population(&self, members: Vec<Member>) -> Population {
        let paths: Vec<&str> = self.figures.iter().map(|figure| figure.path.as_str()).collect();
        Population { members, figures: paths.join(BETWEEN) }
    }

    /// The members of a population that may be of another scenario, with the figures that this one has.
    pub fn adopt(&self, population: &Population) -> Vec<Member> {
        let adopt = |member: &Member| {
            if member.settings.is_empty() {
                return member.clone();
            }
            let known: IndexMap<&str, &str> =
                population.figures.split(BETWEEN).zip(member.settings.split(BETWEEN)).collect();
            let setting = |figure: &'_ Ranged| {
                known.get(figure.path.as_str()).map_or(figure.value.clone(), |it| (*it).to_owned())
            };
            let settings: Vec<String> = self.figures.iter().map(setting).collect();
            Member { settings: settings.join(BETWEEN), ..member.clone() }
        };
        population.members.iter().map(adopt).collect()
    }

    /// The policy file of a population's mix.
    pub fn mix_file(&self, population: &Population) -> Result<Node, InputError> {
        let mut members = Vec::new();
        for member in self.adopt(population).into_iter().filter(|member| member.share > 0) {
            let policy = self.policy(&member)?;
            members.push(sandtable_input::Member { name: member.name, share: member.share, policy });
        }
        Ok(Node::mix(self.system, members.into_iter()))
    }
}
