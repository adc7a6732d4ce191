//! Any one number may be zero, or as small or as large as its system allows.

use super::Conformance;
use sandtable_core::{PlayoutKey, System};
use sandtable_input::{Inputs, Node};
use sandtable_study::Simulation;
use sandtable_study::runner::{Batch, guarded};

/// Far from zero, and then nearer. The first that loads starts the search for the limit.
const MAGNITUDES: [i64; 9] = [2_000_000_000, 65_535, 32_767, 1000, 255, 127, 32, 10, 3];
const PLAYOUTS: u64 = 3;

/// A number in a scenario or in a policy, which may be one item of a list.
struct Figure {
    /// The scenario, or a side's policy.
    side: Option<usize>,
    path: String,
    items: Vec<String>,
    at: usize,
}

fn figures(tree: &Node, side: Option<usize>) -> Vec<Figure> {
    let mut figures = Vec::new();
    for (keys, leaf) in tree.leaves().into_iter().filter(|(keys, _)| *keys != ["playouts"]) {
        let items: Vec<String> = leaf.items().iter().map(Node::as_setting).collect();
        let numbers = (0..items.len()).filter(|&at| leaf.items()[at].literal().parse::<f64>().is_ok());
        figures.extend(numbers.map(|at| Figure { side, path: keys.join("."), items: items.clone(), at }));
    }
    figures
}

impl Figure {
    fn setting(&self, value: i64) -> String {
        let mut items = self.items.clone();
        items[self.at] = value.to_string();
        items.join(",")
    }

    fn load(&self, inputs: &Inputs, value: i64) -> Option<Simulation> {
        let mut inputs = inputs.clone();
        let tree = self.side.map_or(&mut inputs.scenario, |side| &mut inputs.policies[side].1);
        tree.retune(&self.path, &self.setting(value)).ok()?;
        Simulation::compile(inputs).ok()
    }

    /// The value furthest from zero with this sign that loads, if the search finds any.
    fn limit(&self, inputs: &Inputs, sign: i64) -> Option<i64> {
        let loads = |magnitude: i64| self.load(inputs, sign * magnitude).is_some();
        if sign < 0 && !loads(1) {
            return None;
        }
        let rung = MAGNITUDES.iter().position(|&magnitude| loads(magnitude))?;
        let mut good = MAGNITUDES[rung];
        let mut bad = if rung == 0 || !loads(good + 1) { good + 1 } else { MAGNITUDES[rung - 1] };
        while bad - good > 1 {
            let middle = good.midpoint(bad);
            *if loads(middle) { &mut good } else { &mut bad } = middle;
        }
        Some(sign * good)
    }

    /// What goes wrong with this value, if it loads.
    fn trouble(&self, inputs: &Inputs, value: i64) -> Option<String> {
        let played = guarded(|| {
            let Some(simulation) = self.load(inputs, value) else { return Ok(()) };
            let batch = Batch::new(PLAYOUTS).with_audit(true).with_threads(1);
            let summary = simulation.run(&batch).map_err(|error| error.to_string())?;
            sandtable_core::ensure(
                summary.refused_orders.values().all(|&count| count == 0),
                "an order was refused",
            )?;
            simulation.replay(1, 0, false).fault.map_or(Ok(()), |fault| Err(fault.to_string()))
        });
        let policies = [&inputs.policies[0].0, &inputs.policies[1].0];
        let file = self.side.map_or("scenario".to_owned(), |side| format!("policy {side}"));
        played.err().map(|cause| {
            format!("{} {policies:?} {file} {}={}: {cause}", inputs.name, self.path, self.setting(value))
        })
    }
}

impl<S: System> Conformance<S> {
    /// It draws some of the numbers of the template and of the shortest built-in scenario. With
    /// `SANDTABLE_CASES=100000` it tries every one.
    pub fn zero_and_extreme_values_are_refused_or_play_within_the_rules(&self) {
        let scenarios = self.typed_scenarios();
        let shortest = scenarios[1..].iter().max_by_key(|scenario| scenario.playouts).unwrap();
        let mut dice = PlayoutKey::new(1944, 0).dice(0, 0);
        let mut troubles = Vec::new();
        for (scenario, cases) in [(&scenarios[0], crate::cases(40)), (shortest, crate::cases(40) / 4)] {
            let pairs = [["best", "best"], ["random", "random"]];
            let [best, random] = pairs.map(|pair| self.harness.resolve(&scenario.played_by(pair)).unwrap());
            let mut untried = figures(&best.scenario, None);
            untried.extend((0..2).flat_map(|side| figures(&best.policies[side].1, Some(side))));
            for _ in 0..untried.len().min(cases as usize) {
                let figure = untried.swap_remove(dice.below(untried.len() as u32) as usize);
                let inputs = if figure.side.is_none() { vec![&random, &best] } else { vec![&best] };
                let mut values = vec![0];
                let searched = guarded(|| {
                    values.extend([-1, 1].into_iter().filter_map(|sign| figure.limit(inputs[0], sign)));
                    Ok(())
                });
                troubles.extend(
                    searched.err().map(|cause| format!("loading an extreme {}: {cause}", figure.path)),
                );
                for value in values {
                    troubles.extend(inputs.iter().filter_map(|inputs| figure.trouble(inputs, value)));
                }
            }
        }
        assert!(troubles.is_empty(), "{}", troubles.join("\n"));
    }
}
